//! Makes one report of every unit's results.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::diagnostic::{Diagnostic, Reach, Report};
use super::excerpt::sentence;
use super::fingerprint;
use super::locate::Locator;
use super::merge::{self, Origins};
use super::resolve::resolve;
use super::results::Results;
use super::suppress::Suppressions;
use crate::check::{Checked, Found, doubt};
use crate::model::{Basis, Finding, RuleId, SetAside, Severity, Summary};
use crate::project::{FileRole, Project};
use crate::source::{FileId, Span};

pub fn report(mut results: Results, project: &Project) -> Report {
    let mut report = Report::default();
    report.summary.files = project.requested_files();
    report.summary.compared = project.old.as_ref().map(|_| 0);
    report.summary.add(results.take_summary());
    report.unreadable.extend(results.unreadable.into_values());
    let Checked { mut found, covered } = results.checked;
    found.sort_by_cached_key(|found| found.unit);
    keep_best_informed(&mut found, &covered);
    resolve(&mut found, project);
    found.retain(|found| is_ours_to_report(&found.finding, project));

    let mut locator = Locator::new(project);
    let mut suppressions = Suppressions::default();
    found.sort_by_cached_key(|found| found.finding.span.file);
    set_aside(&mut found, &mut locator, &mut report.summary);
    found.retain_mut(|found| {
        let Some(opened) = locator.open(found.finding.span.file) else {
            return false;
        };
        found.is_suppressed = suppressions.cover(found, opened.file.as_deref());
        set_severity(&mut found.finding, project)
    });
    let merged = merge::merge(found);
    report.summary.suppressed = merged.suppressed;
    report.diagnostics = locate(merged.findings, &results.builds_of, project);
    for (id, undecided) in results.undecided {
        if project.is_requested(id)
            && let Some(opened) = locator.open(id)
        {
            let could_run = |rule: RuleId| {
                !undecided.contains(&rule)
                    && project
                        .settings
                        .severity(rule, &opened.path, Severity::Error)
                        .is_some()
            };
            let mut faults = opened
                .file
                .as_ref()
                .map(|file| suppressions.faults(file, &could_run))
                .unwrap_or_default();
            faults.retain_mut(|finding| set_severity(finding, project));
            report.diagnostics.extend(
                faults
                    .into_iter()
                    .filter_map(|finding| locator.diagnostic(finding)),
            );
        }
    }
    fingerprint::sort_and_assign(
        &mut report.diagnostics,
        project.request.repository.as_deref(),
    );
    report
}

/// Takes out the findings on values that turn out to be unknown, and counts those values.
fn set_aside(found: &mut Vec<Found>, locator: &mut Locator, summary: &mut Summary) {
    let mut values = BTreeMap::new();
    found.retain_mut(|Found { finding, .. }| {
        doubt::weigh_stand_in(finding);
        let reason = finding.doubt.take_if(|doubt| doubt::sets_aside(doubt));
        reason
            .map(|reason| values.insert(finding.span, reason))
            .is_none()
    });
    summary.unknown_values += values.len();
    for (span, doubt) in values {
        summary
            .set_aside
            .extend(locator.location(span).map(|at| SetAside {
                file: at.file,
                line: at.start.line,
                doubt,
            }));
    }
}

/// `findings` are sorted by file.
fn locate(
    findings: Vec<(Finding, Origins)>,
    builds_of: &FxHashMap<FileId, usize>,
    project: &Project,
) -> Vec<Diagnostic> {
    let of_file =
        |locator: &mut Locator, findings: &[(Finding, Origins)]| {
            let mut diagnostics = Vec::new();
            for (finding, origins) in findings {
                let units: FxHashSet<usize> = origins.iter().map(|(unit, _)| *unit).collect();
                let builds = builds_of.get(&finding.span.file);
                diagnostics.extend(locator.diagnostic(finding.clone()).map(|diagnostic| {
                    Diagnostic {
                        spares_some_builds: builds.is_some_and(|builds| units.len() < *builds),
                        reaches: reaches(origins, project),
                        ..diagnostic
                    }
                }));
            }
            diagnostics
        };
    let files: Vec<_> = findings
        .chunk_by(|a, b| a.0.span.file == b.0.span.file)
        .collect();
    let located: Vec<_> = files
        .into_par_iter()
        .map_init(|| Locator::new(project), of_file)
        .collect();
    located.into_iter().flatten().collect()
}

fn reaches(origins: &Origins, project: &Project) -> BTreeSet<Reach> {
    let reach = |(unit, cluster): &(usize, Option<SmolStr>)| {
        let build = project
            .sources()
            .get(*unit)
            .filter(|unit| unit.role == FileRole::Build);
        (
            build.map(|unit| unit.path.clone()),
            cluster.as_deref().map(sentence),
        )
    };
    origins
        .iter()
        .map(reach)
        .filter(|reach| *reach != (None, None))
        .collect()
}

/// Drops what was found in a template, a base or a patch that was also checked with more in view.
fn keep_best_informed(found: &mut Vec<Found>, covered: &[(Span, Basis)]) {
    let mut best: FxHashMap<Span, Basis> = found
        .iter()
        .filter_map(|found| found.finding.basis)
        .collect();
    if best.is_empty() {
        return;
    }
    for (root, basis) in covered {
        if let Some(best) = best.get_mut(root) {
            *best = (*best).max(*basis);
        }
    }
    found.retain(|found| {
        found
            .finding
            .basis
            .is_none_or(|(root, basis)| basis >= best[&root])
    });
}

/// A finding belongs to the first of its files that is being checked, by this run or by another of its batch.
fn is_ours_to_report(finding: &Finding, project: &Project) -> bool {
    // The old state cannot be edited, so a finding there is no use to anyone, unless it has no other place.
    if project.store.path(finding.span.file).is_none() {
        return finding.rule == RuleId::DELETION;
    }
    for span in [finding.span]
        .into_iter()
        .chain(finding.related.iter().map(|(span, _)| *span))
    {
        if project.is_requested(span.file) || is_given_and_deleted(span.file, project) {
            return true;
        }
        if let (Some(path), Some(is_theirs)) = (
            project.store.path(span.file),
            project.request.left_to_others,
        ) && is_theirs(&path)
        {
            return false;
        }
    }
    false
}

fn is_given_and_deleted(file: FileId, project: &Project) -> bool {
    let path = project.old.as_ref().and_then(|old| old.store.path(file));
    path.is_some_and(|path| project.request.covers(&path) && !project.store.files.is_file(&path))
}

/// Applies the finding's doubt, and then the user's level. Returns false if the rule is off there.
fn set_severity(finding: &mut Finding, project: &Project) -> bool {
    doubt::lower(finding);
    let file = finding.span.file;
    let path = project
        .store
        .path(file)
        .or_else(|| project.old.as_ref()?.store.path(file));
    let Some(severity) = path.and_then(|path| {
        project
            .settings
            .severity(finding.rule, &path, finding.severity)
    }) else {
        return false;
    };
    finding.severity = severity;
    if severity == Severity::Error {
        finding.doubt = None;
    }
    true
}
