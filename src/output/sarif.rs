//! SARIF 2.1.0, within the rules of GitHub's code scanning.

use serde_json::{Value, json};

use super::ci::repository_path;
use super::{View, in_full, shown};
use crate::report::{Rule, Severity};
use crate::text::lines::Lines;

/// GitHub refuses a run with more.
const MOST_RESULTS: usize = 25_000;

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Error | Severity::Unverified => "error",
        Severity::Warning => "warning",
        Severity::Note => "note",
    }
}

fn artifact(path: &str) -> Value {
    json!({"uri": crate::text::urls::encode(&repository_path(path))})
}

fn message(text: &str) -> Value {
    json!({"text": text.replace('{', "{{").replace('}', "}}").replace('[', "\\[").replace(']', "\\]")})
}

pub fn log(view: &View<'_>) -> Value {
    let rule = |rule: &Rule| {
        json!({"id": rule.id(), "shortDescription": {"text": rule.summary()}, "fullDescription": {"text": rule.summary()},
               "help": {"text": rule.explanation(), "markdown": rule.explanation()}, "defaultConfiguration": {"level": level(rule.severity())}})
    };
    let mut results: Vec<(Severity, Value)> = Vec::new();
    for (draft, report) in view.checked {
        let lines = Lines::new(&draft.text);
        for finding in shown(report, view.verbose).into_iter().map(|shown| shown.finding) {
            let [(start_line, start_column), (end_line, end_column)] = [finding.span.start, finding.span.end]
                .map(|offset| if draft.format.has_lines() { lines.position(offset) } else { (1, 1) });
            let region = json!({"startLine": start_line, "startColumn": start_column, "endLine": end_line, "endColumn": end_column});
            results.push((finding.severity, json!({
                "ruleId": finding.rule.id(), "level": level(finding.severity), "message": message(&in_full(finding)),
                "locations": [{"physicalLocation": {"artifactLocation": artifact(&report.path), "region": region}}],
                "partialFingerprints": {"primaryLocationLineHash": finding.fingerprint},
            })));
        }
    }
    let mut notes: Vec<Value> = view
        .unreadable
        .iter()
        .map(|draft| json!({"level": "error", "message": message(&format!("{}: {}", draft.path, draft.message))}))
        .collect();
    if results.len() > MOST_RESULTS {
        notes.push(json!({"level": "warning", "message": message(&format!("only the gravest {MOST_RESULTS} of {} results are listed", results.len()))}));
        results.sort_by_key(|&(severity, _)| severity);
        results.truncate(MOST_RESULTS);
    }
    let mut log = json!({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [{
        "tool": {"driver": {"name": "factdesk", "version": env!("CARGO_PKG_VERSION"), "rules": Rule::ALL.iter().map(rule).collect::<Vec<_>>()}},
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": view.unreadable.is_empty(), "toolExecutionNotifications": notes}],
    }]});
    log["runs"][0]["results"] = results.into_iter().map(|(_, result)| result).collect();
    log
}
