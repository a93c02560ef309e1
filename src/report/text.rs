//! The readable report.

use std::io::{self, Write};

use owo_colors::{OwoColorize, Style};

use super::snippet::{self, Label};
use crate::diagnostics::{Diagnostic, Report, printable};
use crate::model::{BUILT_BY, Severity};

pub fn style(color: bool, style: Style) -> Style {
    if color { style } else { Style::new() }
}

pub fn severity_style(color: bool, severity: Severity) -> Style {
    style(
        color,
        if severity == Severity::Error {
            Style::new().red().bold()
        } else {
            Style::new().yellow().bold()
        },
    )
}

pub fn write(out: &mut dyn Write, report: &Report, color: bool) -> io::Result<()> {
    for diagnostic in &report.diagnostics {
        let title = format!("{}[{}]", diagnostic.severity.name(), diagnostic.rule);
        let title = title.style(severity_style(color, diagnostic.severity));
        writeln!(
            out,
            "{title}: {}",
            diagnostic.message.style(style(color, Style::new().bold()))
        )?;
        snippets(out, diagnostic, color)?;
        for note in notes(diagnostic) {
            writeln!(
                out,
                "  {} {note}",
                "note:".style(style(color, Style::new().bold()))
            )?;
        }
        let fixable = if diagnostic.edits.is_empty() {
            ""
        } else {
            " (--fix does this)"
        };
        let help = "help:".style(style(color, Style::new().cyan().bold()));
        writeln!(out, "  {help} {}{fixable}\n", diagnostic.help)?;
    }
    Ok(())
}

/// One snippet for each file, the finding's own first.
fn snippets(out: &mut dyn Write, diagnostic: &Diagnostic, color: bool) -> io::Result<()> {
    let subject = match &diagnostic.object {
        Some(object) => format!(
            "in {} {}",
            object.kind,
            object.name.as_deref().unwrap_or("")
        ),
        None => "here".to_owned(),
    };
    let highlight = if diagnostic.severity == Severity::Error {
        Style::new().red()
    } else {
        Style::new().yellow()
    };
    let mut labels = vec![Label {
        location: &diagnostic.location,
        text: subject.trim_end(),
        style: style(color, highlight),
    }];
    for (location, text) in diagnostic
        .related
        .iter()
        .filter(|(_, text)| text != BUILT_BY)
    {
        labels.push(Label {
            location,
            text,
            style: style(color, Style::new().cyan()),
        });
    }
    while let Some(file) = labels.first().map(|label| &label.location.file) {
        let (in_file, rest) = labels
            .into_iter()
            .partition(|label| label.location.file == *file);
        snippet::write(out, in_file, color)?;
        labels = rest;
    }
    Ok(())
}

fn notes(diagnostic: &Diagnostic) -> Vec<String> {
    let mut notes = Vec::new();
    let builds = diagnostic
        .related
        .iter()
        .filter(|(_, text)| text == BUILT_BY);
    let builds: Vec<String> = builds
        .map(|(location, _)| printable(&location.file))
        .collect();
    if diagnostic.spares_some_builds && !builds.is_empty() {
        notes.push(format!("as built by {}", builds.join(", ")));
    }
    notes.extend(
        diagnostic
            .doubt
            .iter()
            .map(|doubt| format!("only a warning, since {doubt}")),
    );
    notes.extend(
        diagnostic
            .not_fixed
            .map(|reason| format!("--fix leaves this, since {reason}")),
    );
    notes
}
