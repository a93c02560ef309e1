//! The closing lines: what was checked, and what was not.

use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::engine::{Report, printable};
use crate::grammar::spelling::counted;
use crate::model::{Severity, Unchecked};

fn reason(why: &Unchecked) -> String {
    match why {
        Unchecked::Template(engine) => format!("{engine} template"),
        Unchecked::Encrypted => "encrypted with SOPS".to_owned(),
        Unchecked::NoSchema => "provider kind with no CRD".to_owned(),
        Unchecked::Unrelated => "not Cluster API or kubeadm".to_owned(),
    }
}

pub fn write(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let summary = &report.summary;
    let mut reasons: BTreeMap<&Unchecked, usize> = BTreeMap::new();
    summary
        .skipped
        .iter()
        .for_each(|(_, skipped)| *reasons.entry(&skipped.why).or_default() += 1);
    let fixable = report
        .diagnostics
        .iter()
        .filter(|diagnostic| !diagnostic.edits.is_empty())
        .count();
    let why: Vec<String> = reasons
        .iter()
        .map(|(why, count)| format!("{}: {count}", reason(why)))
        .collect();

    write!(
        out,
        "{} checked in {}",
        counted(summary.checked, "object"),
        counted(summary.files, "file")
    )?;
    let parts = [
        (
            summary.skipped.len(),
            format!("{} skipped ({})", summary.skipped.len(), why.join("; ")),
        ),
        (
            summary.unknown_values,
            format!("{} unknown", counted(summary.unknown_values, "value")),
        ),
        (
            summary.unresolved.len(),
            format!(
                "{} unresolved",
                counted(summary.unresolved.len(), "reference")
            ),
        ),
        (
            summary.skipped_cel_rules,
            format!("{} not run", counted(summary.skipped_cel_rules, "CEL rule")),
        ),
    ];
    parts
        .iter()
        .filter(|(count, _)| *count > 0)
        .try_for_each(|(_, part)| write!(out, ", {part}"))?;
    write!(
        out,
        ".\n{}, {}",
        counted(report.count(Severity::Error), "error"),
        counted(report.count(Severity::Warning), "warning")
    )?;
    let parts = [
        (summary.suppressed, "suppressed"),
        (fixable, "fixable with --fix"),
    ];
    parts
        .iter()
        .filter(|(count, _)| *count > 0)
        .try_for_each(|(count, what)| write!(out, ", {count} {what}"))?;
    writeln!(out, ".")?;

    if reasons
        .keys()
        .any(|why| matches!(why, Unchecked::Template(_)))
    {
        writeln!(
            out,
            "note: to check a template, pipe its rendered output in, as in `helm template . | capilint`"
        )?;
    }
    if summary.deprecated > 0 {
        writeln!(
            out,
            "note: Cluster API v1beta1 is deprecated; plan the move to v1beta2 ({})",
            counted(summary.deprecated, "object")
        )?;
    }
    Ok(())
}

/// Each thing that was skipped, and why.
pub fn write_details(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    for (file, skipped) in &report.summary.skipped {
        let line = skipped
            .line
            .map(|line| format!(":{line}"))
            .unwrap_or_default();
        let what = skipped
            .what
            .as_ref()
            .filter(|what| !what.is_empty())
            .map(|what| format!(" {what}"))
            .unwrap_or_default();
        writeln!(
            out,
            "{}",
            printable(&format!(
                "skipped {file}{line}{what}: {}",
                reason(&skipped.why)
            ))
        )?;
    }
    report
        .summary
        .unresolved
        .iter()
        .try_for_each(|(file, target)| {
            writeln!(
                out,
                "{}",
                printable(&format!("unresolved in {file}: {target}"))
            )
        })
}
