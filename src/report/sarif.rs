//! SARIF 2.1.0, within what GitHub code scanning accepts.

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde_json::{Value, json};

use super::Options;
use crate::diagnostics::{Diagnostic, Location, Report};
use crate::model::RuleId;
use crate::rules::{self, Rule};

/// GitHub refuses a run with more.
const MOST_RESULTS: usize = 25_000;
const LONGEST_DESCRIPTION: usize = 1024;

pub fn write(out: &mut dyn Write, report: &Report, options: Options) -> io::Result<()> {
    let mut diagnostics: Vec<&Diagnostic> = report.diagnostics.iter().collect();
    if diagnostics.len() > MOST_RESULTS {
        diagnostics.sort_by_key(|diagnostic| std::cmp::Reverse(diagnostic.severity));
        diagnostics.truncate(MOST_RESULTS);
    }
    let notifications = report
        .unreadable
        .iter()
        .map(|fault| json!({"level": "error", "message": {"text": literal(fault)}}));
    let policies: BTreeSet<RuleId> = diagnostics
        .iter()
        .map(|diagnostic| diagnostic.rule)
        .filter(|id| id.is_policy())
        .collect();
    let ids: Vec<RuleId> = rules::all()
        .iter()
        .map(|rule| rule.id)
        .chain(policies)
        .collect();
    let run = json!({
        "tool": {"driver": {
            "name": "capilint",
            "semanticVersion": env!("CARGO_PKG_VERSION"),
            "rules": Value::from_iter(ids.iter().map(|&id| rules::find(id).map_or_else(|| policy(id), rule))),
        }},
        "columnKind": "unicodeCodePoints",
        "invocations": [{
            "executionSuccessful": report.unreadable.is_empty(),
            "toolExecutionNotifications": Value::from_iter(notifications),
        }],
        "results": Value::from_iter(diagnostics.into_iter().map(|diagnostic| result(diagnostic, &ids, options))),
    });
    super::write_json(
        out,
        &json!({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}),
    )
}

fn rule(rule: &Rule) -> Value {
    let page = rule.page();
    let description: String = page
        .description()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .chars()
        .take(LONGEST_DESCRIPTION)
        .collect();
    json!({
        "id": rule.id.as_str(),
        "name": rule.id.as_str(),
        "shortDescription": {"text": page.summary},
        "fullDescription": {"text": description},
        "help": {"text": page.body, "markdown": page.body},
        "defaultConfiguration": {"level": page.severity.name()},
    })
}

fn policy(id: RuleId) -> Value {
    let text = json!({"text": format!("The team's own rule {id}, a ValidatingAdmissionPolicy")});
    json!({"id": id.as_str(), "name": id.as_str(), "shortDescription": text, "fullDescription": text, "help": text})
}

fn result(diagnostic: &Diagnostic, ids: &[RuleId], options: Options) -> Value {
    let related = diagnostic
        .related
        .iter()
        .filter(|(location, _)| !location.is_previous)
        .zip(1..);
    // GitHub shows a related location only where the message links to it.
    let links: String = related
        .clone()
        .map(|((_, label), id)| format!("\n[{label}]({id})"))
        .collect();
    let related = related.map(|((location, label), id)| {
        json!({"id": id, "physicalLocation": physical(location, options), "message": {"text": label}})
    });
    json!({
        "ruleId": diagnostic.rule.as_str(),
        "ruleIndex": ids.iter().position(|&id| id == diagnostic.rule),
        "level": diagnostic.severity.name(),
        "message": {"text": literal(&super::message_with_help(diagnostic)) + &links},
        "locations": [{"physicalLocation": physical(&diagnostic.location, options)}],
        "relatedLocations": Value::from_iter(related),
        "partialFingerprints": {"capilint/v1": diagnostic.fingerprint},
    })
}

/// Keeps a user's text from being read as a placeholder or a link.
fn literal(text: &str) -> String {
    let text = text.replace('{', "{{").replace('}', "}}");
    if text.contains("](") {
        text.replace('\\', "\\\\")
            .replace('[', "\\[")
            .replace(']', "\\]")
    } else {
        text
    }
}

fn physical(location: &Location, options: Options) -> Value {
    let name = options.hosted_name(location);
    let encode = |byte: u8| {
        if byte.is_ascii_alphanumeric() || b"-._~/".contains(&byte) {
            char::from(byte).to_string()
        } else {
            format!("%{byte:02X}")
        }
    };
    let scheme = if name.starts_with('/') { "file://" } else { "" };
    let (start, end) = (location.start, location.end);
    json!({
        "artifactLocation": {"uri": scheme.to_owned() + &name.bytes().map(encode).collect::<String>()},
        "region": {"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column},
    })
}
