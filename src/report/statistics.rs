//! A count for each rule and cause, in place of the findings.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use serde::Serialize;

use crate::diagnostics::{Diagnostic, Report};
use crate::grammar::spelling::counted;

/// The findings of one rule that have the same code.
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

/// The words that two messages share, with `…` for the rest.
fn in_common<'a>(own: &[&'a str], other: &[&str]) -> Vec<&'a str> {
    let is_same = |(a, b): &(&&str, &&str)| a.trim_end_matches('s') == b.trim_end_matches('s');
    let pairs = own.iter().zip(other);
    if own.len() == other.len() {
        return pairs
            .map(|pair| if is_same(&pair) { *pair.0 } else { "…" })
            .collect();
    }
    let start = pairs.take_while(is_same).count();
    let ends = own[start..].iter().rev().zip(other[start..].iter().rev());
    let end = own.len() - ends.take_while(is_same).count();
    [&own[..start], &["…"], &own[end..]].concat()
}

/// The most frequent first.
pub fn causes(report: &Report) -> Vec<Cause<'_>> {
    let mut groups: BTreeMap<_, Vec<&Diagnostic>> = BTreeMap::new();
    for diagnostic in &report.diagnostics {
        let key = (
            Reverse(diagnostic.severity),
            diagnostic.rule,
            &diagnostic.code,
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
        shared = in_common(&shared, &words(&other.message));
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
