//! A count for each rule and cause, in place of the findings.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use serde::Serialize;

use crate::diagnostics::{Diagnostic, Report};
use crate::grammar::spelling::counted;

/// Findings whose messages differ only in the names and numbers that they quote.
#[derive(Serialize)]
pub struct Cause<'a> {
    rule: &'a str,
    severity: &'static str,
    /// The message, with `…` wherever the findings differ.
    cause: String,
    count: usize,
    files: usize,
    fixable: usize,
}

/// A message's words. Each quoted text is one, and so is each number.
fn words(message: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut rest = message;
    while !rest.is_empty() {
        let end = match rest.strip_prefix('`') {
            Some(quoted) => quoted.find('`').map_or(rest.len(), |at| at + 2),
            None if rest.starts_with([' ', ',']) => 1,
            None => rest.find([' ', ',', '`']).unwrap_or(rest.len()),
        };
        words.push(&rest[..end]);
        rest = &rest[end..];
    }
    words
}

/// A message without its names and numbers, or the plurals that go with numbers.
fn wording(message: &str) -> Vec<&str> {
    let mut wording = words(message);
    for word in &mut wording {
        let may_vary = word.starts_with('`') || word.contains(|c: char| c.is_ascii_digit());
        *word = if may_vary {
            ""
        } else {
            word.trim_end_matches('s')
        };
    }
    wording
}

/// The most frequent first.
pub fn causes(report: &Report) -> Vec<Cause<'_>> {
    let mut groups: BTreeMap<_, Vec<&Diagnostic>> = BTreeMap::new();
    for diagnostic in &report.diagnostics {
        let key = (
            Reverse(diagnostic.severity),
            diagnostic.rule,
            wording(&diagnostic.message),
        );
        groups.entry(key).or_default().push(diagnostic);
    }
    let mut causes: Vec<Cause> = groups.values().map(|alike| cause_of(alike)).collect();
    causes.sort_by_key(|cause| Reverse(cause.count));
    causes
}

fn cause_of<'a>(alike: &[&'a Diagnostic]) -> Cause<'a> {
    let mut shared = words(&alike[0].message);
    for other in alike {
        for (kept, word) in shared.iter_mut().zip(words(&other.message)) {
            if kept.trim_end_matches('s') != word.trim_end_matches('s') {
                *kept = "…";
            }
        }
    }
    let files: BTreeSet<&str> = alike
        .iter()
        .map(|found| found.location.file.as_str())
        .collect();
    Cause {
        rule: alike[0].rule.as_str(),
        severity: alike[0].severity.name(),
        cause: shared.concat(),
        count: alike.len(),
        files: files.len(),
        fixable: alike.iter().filter(|found| !found.edits.is_empty()).count(),
    }
}

pub fn write(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let causes = causes(report);
    let width = causes
        .first()
        .map_or(0, |most| most.count.to_string().len());
    for Cause {
        rule,
        severity,
        cause,
        count,
        files,
        fixable,
    } in causes
    {
        write!(
            out,
            "{count:width$} {severity}[{rule}]: {cause} ({}",
            counted(files, "file")
        )?;
        if fixable > 0 {
            write!(out, ", {fixable} fixable")?;
        }
        writeln!(out, ")")?;
    }
    Ok(())
}
