//! The list of rules, and what `render` prints.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::commands::Rendered;
use crate::diagnostics::printable;
use crate::rules;

pub fn write_rules(out: &mut dyn Write) -> io::Result<()> {
    let width = rules::all()
        .iter()
        .map(|rule| rule.id.as_str().len())
        .max()
        .unwrap_or(0);
    rules::all().iter().try_for_each(|rule| {
        let page = rule.page();
        writeln!(
            out,
            "{:width$}  {:7}  {}",
            rule.id.as_str(),
            page.severity.name(),
            page.summary
        )
    })
}

pub fn write_rules_json(out: &mut dyn Write) -> io::Result<()> {
    let rules = rules::all().iter().map(|rule| {
        let page = rule.page();
        json!({"id": rule.id.as_str(), "severity": page.severity.name(), "summary": page.summary})
    });
    super::write_json(out, &Value::from_iter(rules))
}

pub fn write_rendered(out: &mut dyn Write, rendered: &[Rendered]) -> io::Result<()> {
    for part in rendered {
        writeln!(out, "---\n# {}", printable(&part.title))?;
        part.unknowns
            .iter()
            .try_for_each(|unknown| writeln!(out, "# unknown: {}", printable(unknown)))?;
        out.write_all(part.documents.join("---\n").as_bytes())?;
    }
    Ok(())
}
