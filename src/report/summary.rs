//! The closing lines: what was checked, and what was not.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use crate::diagnostics::{Report, printable};
use crate::grammar::spelling::counted;
use crate::model::{Assumed, CLUSTER_API, Evidence, SetAside, Unresolved};
use crate::model::{Severity, Unchecked};

fn reason(why: &Unchecked) -> String {
    match why {
        Unchecked::Template(engine) => format!("{engine} template"),
        Unchecked::Encrypted => "encrypted with SOPS".to_owned(),
        Unchecked::NoSchema => "provider kind with no CRD".to_owned(),
        Unchecked::Unapplied(what) => (*what).to_owned(),
        Unchecked::PassedOver => "not a .yaml, .yml or .json file".to_owned(),
        Unchecked::Unmade(what) | Unchecked::Outside(what) => (*what).to_owned(),
        Unchecked::NoChart => "release or dependency whose chart was not given".to_owned(),
        Unchecked::LinkOut => "link out of the repository".to_owned(),
        Unchecked::LinkedFolder => "link to a folder; name it to check it".to_owned(),
        Unchecked::Unrelated => "not Cluster API or kubeadm".to_owned(),
    }
}

fn releases(assumed: &Assumed) -> String {
    const UNPINNED: &str = "since none is pinned; --capi-version sets it";
    let release = assumed.release;
    let product = match assumed.product {
        CLUSTER_API => "Cluster API",
        provider => provider,
    };
    match assumed.evidence {
        Evidence::Given => format!("{product} {release}, as set"),
        Evidence::Pinned(ref file) => {
            format!("{product} {release}, which {} pins", printable(file))
        }
        Evidence::Range(Some(oldest)) if oldest >= release => {
            format!("{product} {release}, the newest known, {UNPINNED}")
        }
        Evidence::Range(Some(oldest)) => format!("{product} {oldest} to {release}, {UNPINNED}"),
        Evidence::Range(None) => format!("any {product} up to {release}, {UNPINNED}"),
    }
}

pub fn write(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let summary = &report.summary;
    let mut reasons: BTreeMap<&Unchecked, usize> = BTreeMap::new();
    summary
        .skipped
        .iter()
        .for_each(|skipped| *reasons.entry(&skipped.why).or_default() += 1);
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
    if let Some(compared) = summary.compared {
        write!(out, ", {compared} compared with the old state")?;
    }
    let parts = [
        (
            summary.fragments,
            format!(
                "{} that no kustomization uses",
                counted(summary.fragments, "patch file")
            ),
        ),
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
        (summary.baselined, "in the baseline"),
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
            "note: to check a template, pipe its rendered output in with `capilint -`"
        )?;
    }
    write_kinds_without_schema(out, report)?;
    if reasons.contains_key(&Unchecked::NoChart) {
        writeln!(
            out,
            "note: `capilint get charts` lists the charts that are missing; --charts supplies them"
        )?;
    }
    if reasons.contains_key(&Unchecked::PassedOver) {
        writeln!(
            out,
            "note: to check files with other endings, list them under `include` in .capilint.yaml"
        )?;
    }
    if summary.mended > 0 {
        writeln!(
            out,
            "note: {} of the baseline no longer found; --write-baseline drops what is fixed",
            counted(summary.mended, "finding")
        )?;
    }
    for assumed in summary.assumed() {
        writeln!(out, "note: checked for {}", releases(assumed))?;
    }
    if let Some(first) = report
        .diagnostics
        .iter()
        .find(|diagnostic| !diagnostic.rule.is_policy())
    {
        writeln!(
            out,
            "note: `capilint explain {}` says more about a rule",
            first.rule
        )?;
    }
    if summary.deprecated > 0 {
        writeln!(
            out,
            "note: Cluster API v1beta1 is deprecated; `capilint migrate --to v1beta2` moves it ({})",
            counted(summary.deprecated, "object")
        )?;
    }
    Ok(())
}

fn write_kinds_without_schema(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    const MOST_NAMED: usize = 8;
    let mut kinds = BTreeSet::new();
    for skipped in &report.summary.skipped {
        if let (Unchecked::NoSchema, Some((kind, _))) = (&skipped.why, &skipped.what)
            && !kind.is_empty()
        {
            kinds.insert(kind.as_str());
        }
    }
    if kinds.is_empty() {
        return Ok(());
    }
    let mut names = Vec::from_iter(kinds.iter().copied().take(MOST_NAMED)).join(", ");
    if kinds.len() > MOST_NAMED {
        names += &format!(" and {} more", kinds.len() - MOST_NAMED);
    }
    let names = printable(&names);
    writeln!(
        out,
        "note: there is no built-in schema for {names}; --crds would check them"
    )
}

/// Each thing that was skipped, and why.
pub fn write_details(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    for skipped in &report.summary.skipped {
        let mut place = skipped.file.as_deref().unwrap_or_default().to_owned();
        if let Some(line) = skipped.line {
            place += &format!(":{line}");
        }
        if let Some((kind, name)) = &skipped.what {
            place += format!(" {kind} {name}").trim_end();
        }
        writeln!(
            out,
            "skipped {}: {}",
            printable(&place),
            reason(&skipped.why)
        )?;
    }
    for SetAside { file, line, doubt } in &report.summary.set_aside {
        let text = format!("unknown {file}:{line}: {doubt}");
        writeln!(out, "{}", printable(&text))?;
    }
    for Unresolved { file, kind, name } in &report.summary.unresolved {
        writeln!(
            out,
            "{}",
            printable(&format!("unresolved in {file}: {kind} {name}"))
        )?;
    }
    Ok(())
}
