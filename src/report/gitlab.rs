//! GitLab's Code Quality report.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::Options;
use crate::diagnostics::Report;
use crate::model::Severity;

pub fn write(out: &mut dyn Write, report: &Report, options: Options) -> io::Result<()> {
    let issues = report.diagnostics.iter().map(|diagnostic| {
        json!({
            "description": super::message_with_help(diagnostic),
            "check_name": diagnostic.rule.as_str(),
            "fingerprint": diagnostic.fingerprint,
            "severity": if diagnostic.severity == Severity::Error { "major" } else { "minor" },
            "location": {
                "path": options.hosted_name(&diagnostic.location),
                "lines": {"begin": diagnostic.location.start.line},
            },
        })
    });
    super::write_json(out, &Value::from_iter(issues))
}
