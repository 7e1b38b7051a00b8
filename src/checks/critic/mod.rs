//! A second model reports on the writing, and this code decides.

mod rubric;

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::Outcome;
use super::quotes::{Quote, Seeker};
use crate::config::Critic;
use crate::draft::Draft;
use crate::evidence::source::{Origin, Source};
use crate::report::{Finding, Item, Rule, Status};
use crate::text::{Span, excerpt};
pub use rubric::{Rubric, material};

#[derive(Deserialize)]
struct Answer {
    passes: Option<bool>,
    score: Option<u8>,
    #[serde(default)]
    comment: String,
    quote: Option<String>,
}

enum Mark {
    Passes(bool),
    Score(u8),
}

/// The model's answer to one check of the rubric.
pub struct Point {
    id: String,
    mark: Mark,
    comment: String,
    quote: String,
}

/// Reads a reply, which must answer every check. The error is fit to be sent back to the model.
pub fn read_reply(reply: &str, rubric: &Rubric) -> Result<Vec<Point>> {
    // Models wrap their JSON in fences and remarks.
    let json = reply
        .find('{')
        .zip(reply.rfind('}'))
        .and_then(|(start, end)| reply.get(start..=end))
        .context("it holds no JSON object")?;
    let mut answers: BTreeMap<String, serde_json::Value> =
        serde_json::from_str(json).context("it is not valid JSON")?;
    let checks = rubric
        .hard_fail
        .iter()
        .map(|check| (&check.id, true))
        .chain(rubric.dimension.iter().map(|check| (&check.id, false)));
    let point = |(id, is_hard_fail): (&String, bool)| {
        let answer: Answer =
            serde_json::from_value(answers.remove(id).with_context(|| format!("it has no answer for \"{id}\""))?)
                .with_context(|| format!("its answer for \"{id}\" is malformed"))?;
        let mark = match is_hard_fail {
            true => {
                answer.passes.map(Mark::Passes).with_context(|| format!("\"{id}\" needs \"passes\": true or false"))?
            }
            false => answer
                .score
                .filter(|score| (1..=5).contains(score))
                .map(Mark::Score)
                .with_context(|| format!("\"{id}\" needs a \"score\" from 1 to 5"))?,
        };
        Ok(Point {
            id: id.clone(),
            mark,
            comment: excerpt(&answer.comment, 400),
            quote: answer.quote.unwrap_or_default(),
        })
    };
    checks.map(point).collect()
}

pub fn scores(points: &[Point]) -> BTreeMap<String, u8> {
    points
        .iter()
        .filter_map(|point| if let Mark::Score(score) = point.mark { Some((point.id.clone(), score)) } else { None })
        .collect()
}

pub fn incomplete(cause: &anyhow::Error) -> Outcome {
    let finding =
        Finding::new(Rule::CriticIncomplete, Span::default(), format!("the critic gave no usable critique: {cause:#}"));
    Outcome {
        items: vec![Item::new(Status::Unverified, Span::default())],
        findings: vec![finding.help("run it again, with a longer --timeout or another model")],
    }
}

pub fn judge(draft: &Draft, points: &[Point], limits: &Critic) -> Outcome {
    let prose = Source::new(&draft.path, draft.prose.text.clone(), Origin::Local);
    let quotes: Vec<Quote> =
        points.iter().map(|point| Quote { text: point.quote.clone(), lead_in: String::new() }).collect();
    let seeker = Seeker::new(&quotes);
    // `None` for a point whose quotation is not in the draft. One about something missing has an empty span.
    let place = |index: usize| match points[index].quote.contains(char::is_alphanumeric) {
        true => seeker.find_anywhere(index, &prose).map(|found| draft.prose.to_file(found.span)),
        false => Some(Span::default()),
    };
    let placed: Vec<(&Point, Option<Span>)> =
        points.iter().enumerate().map(|(index, point)| (point, place(index))).collect();
    let hard_fails =
        placed.iter().filter(|(point, span)| matches!(point.mark, Mark::Passes(false)) && span.is_some()).count();
    let (mut outcome, mut counted) = (Outcome::default(), Vec::new());
    for (Point { id, mark, comment, quote }, span) in placed {
        let is_adverse = matches!(mark, Mark::Passes(false))
            || matches!(mark, Mark::Score(score) if f64::from(*score) < limits.min_mean.max(limits.min_score.into()));
        if let (Mark::Score(score), true) = (mark, span.is_some() || !is_adverse) {
            counted.push(f64::from(*score));
        }
        let (status, finding) = match (span, mark) {
            (None, _) => (
                Status::Skipped,
                Some((
                    Rule::CriticUnfounded,
                    format!("{id}: the critic quotes “{}”, which is not in the draft", excerpt(quote, 120)),
                )),
            ),
            (_, Mark::Passes(false)) if hard_fails > limits.max_hard_fails => {
                (Status::Failed, Some((Rule::CriticHardFail, format!("{id}: {comment}"))))
            }
            (_, Mark::Score(score)) if *score < limits.min_score => {
                (Status::Failed, Some((Rule::CriticLowScore, format!("{id} scores {score} of 5: {comment}"))))
            }
            _ => (Status::Ok, is_adverse.then(|| (Rule::CriticRemark, format!("{id}: {comment}")))),
        };
        let help = if span.is_some() {
            "revise the draft, then run the critic again"
        } else {
            "this point is unfounded, and cannot block"
        };
        outcome.items.push(Item::new(status, span.unwrap_or_default()).because(format!("{id}: {comment}")));
        outcome
            .findings
            .extend(finding.map(|(rule, message)| Finding::new(rule, span.unwrap_or_default(), message).help(help)));
    }
    let mean = counted.iter().sum::<f64>() / counted.len() as f64;
    if mean < limits.min_mean {
        let finding = Finding::new(
            Rule::CriticLowScore,
            Span::default(),
            format!("the mean score is {mean:.2}, below {}", limits.min_mean),
        );
        outcome.findings.push(finding.help("revise the draft, then run the critic again"));
    }
    let invented = outcome.items.iter().filter(|item| item.status == Status::Skipped).count();
    let has_real_quotation = outcome.items.iter().any(|item| !item.span.bytes().is_empty());
    // One slip is forgiven. A critic that only invents has not read the draft, and its praise is worth nothing.
    if !has_real_quotation && invented >= points.len().min(3) {
        outcome.findings.extend(incomplete(&anyhow::anyhow!("none of its quotations is in the draft")).findings);
    }
    outcome
}

/// The family that a model's name gives away: "anthropic/claude-x" and "claude-y" are one.
pub fn family(model: &str) -> String {
    const KIN: [(&str, &[&str]); 8] = [
        ("claude", &["anthropic", "sonnet", "opus", "haiku"]),
        ("gpt", &["openai", "chatgpt", "o", "codex"]),
        ("gemini", &["google", "gemma", "palm"]),
        ("llama", &["meta", "codellama", "tinyllama"]),
        ("mistral", &["mistralai", "mixtral", "ministral", "codestral", "magistral"]),
        ("qwen", &["qwq", "alibaba"]),
        ("deepseek", &[]),
        ("grok", &["xai"]),
    ];
    let lower = model.to_lowercase();
    let (vendor, name) = lower.rsplit_once('/').unwrap_or(("", &lower));
    let mut words = name
        .split(|c: char| !c.is_alphabetic())
        .chain(vendor.split(|c: char| !c.is_alphabetic()))
        .filter(|word| !word.is_empty());
    let first = words.clone().next().unwrap_or(&lower);
    let known = |word: &str| {
        KIN.iter()
            .find(|(family, others)| *family == word || others.contains(&word) && (word.len() > 1 || word == first))
            .map(|(family, _)| *family)
    };
    words.find_map(known).unwrap_or(first).to_owned()
}
