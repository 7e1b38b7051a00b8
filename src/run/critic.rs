//! Asks the critic model about one draft, and makes an ordinary report of its reply.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};

use super::Desk;
use crate::checks::critic::{self, Point, Rubric};
use crate::config::{Checker, files};
use crate::draft::Draft;
use crate::evidence::records::Records;
use crate::gate::Gate;
use crate::net::chat::{Chat, Message};
use crate::report::{Critique, DraftReport, Locator};

pub struct Request<'a> {
    pub model: &'a str,
    pub writer_model: &'a str,
    pub allow_same_family: bool,
    pub brief: Option<&'a Path>,
    pub time_limit: Duration,
}

pub fn critique(desk: &Desk<'_>, gate: &Gate<'_>, draft: &Draft, request: &Request<'_>) -> Result<DraftReport> {
    let (family, settings) = (critic::family(request.model), &desk.config.settings.critic);
    ensure!(
        request.allow_same_family || family != critic::family(request.writer_model),
        "the critic and the writer are both of the {family} family, and would share blind spots; choose another model, or pass --allow-same-family"
    );
    let rubric = Rubric::load(settings.rubric.as_deref())?;
    let brief = request.brief.map(|path| files::read_text(path).with_context(|| files::shown(path))).transpose()?;
    let mut critique = Critique {
        model: request.model.to_owned(),
        writer_model: request.writer_model.to_owned(),
        ..Critique::default()
    };
    let points = match desk.config.network.offline {
        true => Err(anyhow!("--offline opens no socket")),
        false => ask(
            &Chat::from_environment(request.model, request.time_limit)?,
            &rubric,
            critic::material(draft, brief.as_deref()),
            &mut critique,
        ),
    };
    critique.scores = points.as_deref().map(critic::scores).unwrap_or_default();
    let outcome =
        points.map_or_else(|cause| critic::incomplete(&cause), |points| critic::judge(draft, &points, settings));

    let (locator, mut report) = (Locator::new(draft), DraftReport::on(draft));
    let (mut check, findings) = outcome.finish(Checker::Critic, draft, &locator);
    check.critique = Some(critique);
    check.relied_on = desk.relied_on(Checker::Critic, draft, &desk.evidence(draft, &[], &Records::default())?);
    report.checks.insert(Checker::Critic, check);
    report.findings = findings;
    gate.judge(draft, &locator, &mut report);
    Ok(report)
}

/// One call, and one more to repair a malformed reply.
fn ask(chat: &Chat, rubric: &Rubric, material: String, critique: &mut Critique) -> Result<Vec<Point>> {
    let mut messages =
        vec![Message { role: "system", content: rubric.instructions() }, Message { role: "user", content: material }];
    loop {
        let reply = chat.complete(&messages, &rubric.reply_schema())?;
        critique.prompt_tokens += reply.prompt_tokens;
        critique.completion_tokens += reply.completion_tokens;
        match critic::read_reply(&reply.content, rubric) {
            Err(fault) if messages.len() == 2 => {
                let repair =
                    format!("That reply cannot be used: {fault}. Send the whole JSON object again, corrected.");
                messages.extend([
                    Message { role: "assistant", content: reply.content },
                    Message { role: "user", content: repair },
                ]);
            }
            points => return points.context("its reply was malformed twice"),
        }
    }
}
