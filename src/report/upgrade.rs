//! What stands in the way of an upgrade, by the release that brings it and by cause.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use rustc_hash::FxHashSet;

use crate::commands::{ClusterId, Upgrade};
use crate::diagnostics::Diagnostic;
use crate::grammar::spelling::counted;
use crate::grammar::version::Release;
use crate::model::{CLUSTER_API, Kind, Severity};
use crate::tables::management::MOST_MINORS;
use crate::tables::{self, support};

/// How many places one cause shows. The other formats have them all.
const MOST_PLACES: usize = 3;

#[derive(Default)]
struct Cause<'a> {
    findings: Vec<&'a Diagnostic>,
    clusters: FxHashSet<&'a ClusterId>,
}

pub fn write_text(out: &mut dyn Write, upgrade: &Upgrade, is_quiet: bool) -> io::Result<()> {
    for &release in &upgrade.steps {
        let mut causes: BTreeMap<_, Cause> = BTreeMap::new();
        for (finding, clusters) in upgrade.report.diagnostics.iter().zip(&upgrade.clusters) {
            if finding.release == Some(release) {
                let cause = causes
                    .entry((Reverse(finding.severity), finding.rule, &finding.message))
                    .or_default();
                cause.findings.push(finding);
                cause.clusters.extend(clusters);
            }
        }
        match upgrade.product {
            None => writeln!(out, "Kubernetes {release}{}", needs(release))?,
            Some(CLUSTER_API) if release > tables::newest_release(Kind::Cluster) => writeln!(
                out,
                "Cluster API {release} (only upstream's plans for it are known)"
            )?,
            Some(CLUSTER_API) => writeln!(out, "Cluster API {release}")?,
            Some(provider) => writeln!(out, "{provider} {release}")?,
        }
        if causes.is_empty() {
            writeln!(out, "  nothing new")?;
        }
        for cause in causes.values() {
            write_cause(out, cause)?;
        }
    }
    if is_quiet {
        return Ok(());
    }
    let Some(last) = upgrade.steps.last() else {
        return writeln!(out, "every cluster is at that release or past it");
    };
    if upgrade.product == Some(CLUSTER_API) && upgrade.steps.len() > MOST_MINORS {
        writeln!(
            out,
            "one upgrade may add three minors, so stop at {} first",
            upgrade.steps[MOST_MINORS - 1]
        )?;
    }
    let held_up: FxHashSet<&ClusterId> = upgrade.clusters.iter().flatten().collect();
    let [errors, warnings] =
        [Severity::Error, Severity::Warning].map(|severity| upgrade.report.count(severity));
    let (errors, warnings) = (counted(errors, "error"), counted(warnings, "warning"));
    writeln!(
        out,
        "{errors} and {warnings} on the way to {last}, in {}",
        counted(held_up.len(), "cluster")
    )
}

fn needs(kubernetes: Release) -> String {
    match support::cluster_api_for(kubernetes) {
        Some(capi) => format!(" (supported from Cluster API {capi})"),
        None if kubernetes > support::newest_kubernetes() => {
            " (no Cluster API release in the built-in table supports it yet)".to_owned()
        }
        None => String::new(),
    }
}

fn write_cause(out: &mut dyn Write, cause: &Cause) -> io::Result<()> {
    let first = cause.findings[0];
    let message = super::message_with_doubt(first);
    writeln!(
        out,
        "  {}[{}]: {message}",
        first.severity.name(),
        first.rule
    )?;
    let places = cause.findings.iter().take(MOST_PLACES);
    let mut places = places
        .map(|finding| super::place(&finding.location))
        .collect::<Vec<_>>()
        .join(", ");
    if cause.findings.len() > MOST_PLACES {
        places += &format!(" and {} more", cause.findings.len() - MOST_PLACES);
    }
    match cause.clusters.len() {
        0 => writeln!(out, "    {places}")?,
        count => writeln!(out, "    {}: {places}", counted(count, "cluster"))?,
    }
    writeln!(out, "    help: {}", first.help)
}
