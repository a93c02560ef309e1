//! Makes one report of every unit's findings: one fault gives one finding, however often it was met.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::diagnostic::{self, Report};
use super::locate::Locator;
use super::session::Session;
use super::suppress::Suppressions;
use crate::check::{Found, doubt};
use crate::model::Basis;
use crate::model::Finding;
use crate::model::RuleId;
use crate::source::{FileId, Span, display_name};

/// Of the many Clusters or overlays that share a fault, this many are named.
const MOST_ALIKE: usize = 3;

pub fn report(mut session: Session) -> Report {
    let mut report = Report::default();
    let mut found = Vec::new();
    let mut covered: FxHashMap<Span, Basis> = FxHashMap::default();
    let mut undecided: BTreeMap<FileId, Vec<RuleId>> = BTreeMap::new();
    report.summary.files = session.requested.len();
    for (unit, (path, (_, outcome))) in std::mem::take(&mut session.outcomes)
        .into_iter()
        .enumerate()
    {
        if session.requested.contains(&path) {
            let name = display_name(&path, &session.request.working_folder);
            let sought = outcome
                .misses
                .iter()
                .filter_map(|miss| miss.sought.as_ref());
            let unresolved =
                sought.filter(|(kind, _)| kind.starts_with(char::is_uppercase) && kind != "Secret");
            report.summary.unresolved.extend(
                unresolved.map(|(kind, target)| (name.clone(), format!("{kind} {target}"))),
            );
            report.unreadable.extend(
                outcome
                    .unreadable
                    .map(|reason| format!("cannot read {name}: {reason}")),
            );
            report.summary.add(&name, outcome.summary);
        }
        for (subject, insight) in outcome.judged.covered {
            covered
                .entry(subject)
                .and_modify(|best| *best = insight.max(*best))
                .or_insert(insight);
        }
        outcome
            .undecided
            .into_iter()
            .for_each(|(file, rules)| undecided.entry(file).or_default().extend(rules));
        found.extend(
            outcome
                .judged
                .found
                .into_iter()
                .map(|found| Found { unit, ..found }),
        );
    }
    crate::check::settle_claims(&mut found);
    found.retain(|found| {
        found.finding.basis.is_none_or(|(subject, insight)| {
            covered.get(&subject).is_none_or(|&best| best <= insight)
        })
    });
    found.retain(|found| is_ours_to_report(&found.finding, &session));

    let mut locator = Locator::new(&session);
    let mut suppressions = Suppressions::default();
    let mut kept = Vec::new();
    found.sort_by_key(|found| found.finding.span.file);
    for mut found in found {
        if doubt::is_about_a_stand_in(&found.finding) {
            continue;
        }
        doubt::lower(&mut found.finding);
        let Some(opened) = locator.open(found.finding.span.file) else {
            continue;
        };
        let Some(severity) =
            session
                .settings
                .severity(found.finding.rule, &opened.path, found.finding.severity)
        else {
            continue;
        };
        found.finding.severity = severity;
        let is_suppressed = suppressions.cover(&found, opened.file.as_deref());
        kept.push((is_suppressed, found.unit, found));
    }
    let (findings, suppressed) = merge(kept);
    report.summary.suppressed = suppressed;
    report.diagnostics.extend(
        findings
            .into_iter()
            .filter_map(|finding| locator.diagnostic(finding)),
    );

    for (id, undecided) in undecided {
        let Some(opened) = locator
            .open(id)
            .filter(|opened| session.requested.contains(&*opened.path))
        else {
            continue;
        };
        let could_run = |rule: RuleId| {
            !undecided.contains(&rule)
                && session
                    .settings
                    .severity(rule, &opened.path, crate::model::Severity::Error)
                    .is_some()
        };
        for mut finding in opened
            .file
            .iter()
            .flat_map(|file| suppressions.faults(file, &could_run))
        {
            if let Some(severity) =
                session
                    .settings
                    .severity(finding.rule, &opened.path, finding.severity)
            {
                finding.severity = severity;
                report.diagnostics.extend(locator.diagnostic(finding));
            }
        }
    }
    diagnostic::finish(&mut report.diagnostics);
    report
}

/// A finding belongs to the first of its files that is being checked, by this run or by another of its batch.
fn is_ours_to_report(finding: &Finding, session: &Session) -> bool {
    let spans = [finding.span]
        .into_iter()
        .chain(finding.related.iter().map(|(span, _)| *span));
    let mut paths = spans.filter_map(|span| session.workspace.path(span.file));
    let is_others = |path: &Path| {
        session
            .request
            .left_to_others
            .is_some_and(|is_theirs| is_theirs(path))
    };
    // The old state cannot be edited, so a finding there is no use to anyone.
    session.workspace.path(finding.span.file).is_some()
        && paths
            .find(|path| session.requested.contains(&**path) || is_others(path))
            .is_some_and(|path| session.requested.contains(&*path))
}

/// Keeps the best judgement of each place, with the related places of all. Returns those and how many were suppressed.
fn merge(mut found: Vec<(bool, usize, Found)>) -> (Vec<Finding>, usize) {
    let place = |found: &Found| {
        let finding = &found.finding;
        // Several fields may be missing from one map.
        let missing = finding
            .path
            .as_ref()
            .and_then(|path| path.0.last())
            .filter(|_| finding.rule == RuleId::REQUIRED_FIELD)
            .map(|key| format!("{key:?}"));
        (finding.span, finding.rule, missing)
    };
    found.sort_by_cached_key(|(is_suppressed, unit, found)| {
        let insight = found
            .finding
            .basis
            .map_or(Basis::InUse, |(_, insight)| insight);
        (
            place(found),
            *is_suppressed,
            Reverse((found.finding.severity, insight)),
            found.finding.written_at.is_some(),
            *unit,
            found.subject,
        )
    });
    let mut findings = Vec::new();
    let mut suppressed = 0;
    for group in
        found.chunk_by(|(.., a), (.., b)| a.finding.span == b.finding.span && place(a) == place(b))
    {
        let (is_suppressed, best_unit, best) = &group[0];
        if *is_suppressed {
            suppressed += 1;
            continue;
        }
        let mut messages = FxHashSet::default();
        let same_judgement = group.iter().filter(|(is_suppressed, unit, found)| {
            !is_suppressed && unit == best_unit && found.subject == best.subject
        });
        for (.., found) in
            same_judgement.filter(|(.., found)| messages.insert(&found.finding.message))
        {
            let mut finding = found.finding.clone();
            let alike = group.iter().filter(|(is_suppressed, _, other)| {
                !is_suppressed && other.finding.message == finding.message
            });
            let mut spans = FxHashSet::default();
            let related = alike
                .flat_map(|(.., other)| &other.finding.related)
                .filter(|(span, _)| spans.insert(*span));
            let mut counts: FxHashMap<String, usize> = FxHashMap::default();
            let has_room = |(_, label): &&(Span, String)| {
                *counts
                    .entry(label.clone())
                    .and_modify(|count| *count += 1)
                    .or_insert(1)
                    <= MOST_ALIKE
            };
            finding.related = related.filter(has_room).cloned().collect();
            findings.push(finding);
        }
    }
    (findings, suppressed)
}
