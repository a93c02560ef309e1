//! The readable report. miette draws the snippets, each from a small window that is already clipped and escaped.

use std::fmt;
use std::io::{self, Write};

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    SourceCode, SourceSpan, SpanContents,
};
use owo_colors::{OwoColorize, Style};

use crate::diagnostics::{Location, Report, printable};
use crate::model::Severity;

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
    let handler = |highlight| {
        let mut theme = if color {
            GraphicalTheme::unicode()
        } else {
            GraphicalTheme::unicode_nocolor()
        };
        theme.styles.highlights = vec![style(color, highlight)];
        GraphicalReportHandler::new_themed(theme)
            .with_links(false)
            .with_wrap_lines(false)
            .with_context_lines(1)
    };
    let [for_errors, for_warnings, for_related] = [
        Style::new().red(),
        Style::new().yellow(),
        Style::new().cyan(),
    ]
    .map(handler);
    for diagnostic in &report.diagnostics {
        let title = format!("{}[{}]", diagnostic.severity.name(), diagnostic.rule);
        writeln!(
            out,
            "{}: {}",
            title.style(severity_style(color, diagnostic.severity)),
            diagnostic.message.style(style(color, Style::new().bold()))
        )?;
        let subject = diagnostic
            .object
            .as_ref()
            .map(|object| format!("{} {}", object.kind, object.name.as_deref().unwrap_or("")));
        let label = subject.map_or("here".to_owned(), |subject| {
            format!("in {}", subject.trim_end())
        });
        snippet(
            out,
            if diagnostic.severity == Severity::Error {
                &for_errors
            } else {
                &for_warnings
            },
            &diagnostic.location,
            &label,
        )?;
        for (location, label) in &diagnostic.related {
            snippet(out, &for_related, location, label)?;
        }
        if let Some(doubt) = &diagnostic.doubt {
            writeln!(
                out,
                "  {} only a warning, since {doubt}",
                "note:".style(style(color, Style::new().bold()))
            )?;
        }
        let fixable = if diagnostic.edits.is_empty() {
            ""
        } else {
            " (--fix does this)"
        };
        writeln!(
            out,
            "  {} {}{fixable}\n",
            "help:".style(style(color, Style::new().cyan().bold())),
            diagnostic.help
        )?;
    }
    Ok(())
}

fn snippet(
    out: &mut dyn Write,
    handler: &GraphicalReportHandler,
    location: &Location,
    label: &str,
) -> io::Result<()> {
    let mut drawn = String::new();
    if location.excerpt.text.trim().is_empty()
        || handler
            .render_report(&mut drawn, &Snippet { location, label })
            .is_err()
    {
        return writeln!(out, "  at {}", super::place(location));
    }
    // The title is written above, in the form that compilers use.
    drawn
        .lines()
        .skip_while(|line| !line.contains('╭'))
        .try_for_each(|line| writeln!(out, "{line}"))
}

#[derive(Debug)]
struct Snippet<'a> {
    location: &'a Location,
    label: &'a str,
}

impl fmt::Display for Snippet<'_> {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}

impl std::error::Error for Snippet<'_> {}

impl miette::Diagnostic for Snippet<'_> {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(std::iter::once(
            LabeledSpan::new_primary_with_span(
                Some(self.label.to_owned()),
                self.location.excerpt.highlight.clone(),
            ),
        )))
    }
}

impl SourceCode for Snippet<'_> {
    /// miette asks without context for the position in the header, and with it for the lines to draw.
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        lines_before: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let Location {
            excerpt,
            start,
            file,
            ..
        } = self.location;
        let (line, column) = if lines_before == 0 {
            (start.line, start.column)
        } else {
            (excerpt.first_line, 1)
        };
        let text = &excerpt.text;
        Ok(Box::new(MietteSpanContents::new_named(
            printable(file),
            text.as_bytes(),
            (0..text.len()).into(),
            line - 1,
            column - 1,
            text.lines().count(),
        )))
    }
}
