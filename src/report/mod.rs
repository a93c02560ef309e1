//! The output formats, each with its own wire types and its own escaping.

pub mod charts;
pub mod clusters;
mod diff;
mod github;
mod gitlab;
mod json;
mod junit;
pub mod pages;
pub mod plan;
mod plan_rows;
mod sarif;
mod short;
mod snippet;
mod statistics;
pub mod summary;
mod table;
mod text;
pub mod upgrade;

use std::io::{self, Write};
use std::path::Path;

pub use diff::write as write_diff;

use crate::diagnostics::{Diagnostic, Location, Report};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Each finding with its source lines
    #[default]
    Text,
    /// One line for each finding
    Short,
    /// The JSON report
    Json,
    /// SARIF 2.1.0, for GitHub code scanning
    Sarif,
    /// GitHub Actions annotations
    Github,
    /// GitLab Code Quality
    Gitlab,
    /// JUnit XML
    Junit,
    /// A pull request comment
    Markdown,
}

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub color: bool,
    /// Gives a file's path from the root of its repository, as hosted services want it.
    pub repository_path: &'a dyn Fn(&Path) -> Option<String>,
}

impl Options<'_> {
    fn hosted_name(self, location: &Location) -> String {
        (self.repository_path)(&location.path).unwrap_or_else(|| location.file.clone())
    }
}

pub fn write(
    out: &mut dyn Write,
    format: Format,
    report: &Report,
    options: Options,
) -> io::Result<()> {
    match format {
        Format::Text => text::write(out, report, options.color),
        Format::Short => short::write(out, report, options.color),
        Format::Json => json::write(out, report),
        Format::Sarif => sarif::write(out, report, options),
        Format::Github => github::write(out, report, options),
        Format::Gitlab => gitlab::write(out, report, options),
        Format::Junit => junit::write(out, report),
        Format::Markdown => Err(io::Error::other("only a plan is written as markdown")),
    }
}

pub fn write_statistics(out: &mut dyn Write, format: Format, report: &Report) -> io::Result<()> {
    match format {
        Format::Json => json::write_statistics(out, report),
        _ => statistics::write(out, report),
    }
}

/// The message and the help as one text, for formats that have room for only one.
fn message_with_help(diagnostic: &Diagnostic) -> String {
    format!(
        "{} (help: {})",
        message_with_doubt(diagnostic),
        diagnostic.help
    )
}

fn message_with_doubt(diagnostic: &Diagnostic) -> String {
    match &diagnostic.doubt {
        Some(doubt) => format!("{} (only a warning, since {doubt})", diagnostic.message),
        None => diagnostic.message.clone(),
    }
}

/// `file:line:column`, safe to print.
fn place(location: &Location) -> String {
    format!(
        "{}:{}:{}",
        crate::diagnostics::printable(&location.file),
        location.start.line,
        location.start.column
    )
}

/// Writes JSON in which even a file name holds no character that a terminal acts on.
fn write_json(out: &mut dyn Write, value: &impl serde::Serialize) -> io::Result<()> {
    let json = serde_json::to_string_pretty(value)?;
    let is_raw = |c: char| c > '~' && crate::diagnostics::is_unsafe(c);
    for piece in json.split_inclusive(is_raw) {
        match piece.chars().next_back().filter(|&last| is_raw(last)) {
            Some(last) => write!(
                out,
                "{}\\u{:04x}",
                &piece[..piece.len() - last.len_utf8()],
                last as u32
            )?,
            None => out.write_all(piece.as_bytes())?,
        }
    }
    writeln!(out)
}
