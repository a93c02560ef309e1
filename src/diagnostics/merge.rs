//! One fault gives one finding, however many Clusters or overlays met it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use crate::check::Found;
use crate::model::{Basis, Finding, RuleId, Segment};
use crate::source::Span;

/// Of the many Clusters or overlays that share a fault, this many are named.
const MOST_ALIKE: usize = 3;

pub struct Merged {
    pub findings: Vec<(Finding, Origins)>,
    pub suppressed: usize,
}

/// Each unit that gave a finding, by its position, with the Cluster that met the fault there.
pub type Origins = BTreeSet<(usize, Option<SmolStr>)>;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    span: Span,
    rule: RuleId,
    /// Several fields may be missing from one map.
    missing_key: Option<SmolStr>,
}

fn place(finding: &Finding) -> Place {
    let missing_key = match finding.path.as_ref().and_then(|path| path.0.last()) {
        Some(Segment::Key(key)) if finding.rule == RuleId::REQUIRED_FIELD => Some(key.clone()),
        _ => None,
    };
    Place {
        span: finding.span,
        rule: finding.rule,
        missing_key,
    }
}

/// One field may hold several faults of one kind, such as two unknown gates in one flag.
fn fault(finding: &Finding) -> (&str, &str) {
    (&finding.message.code, &finding.message.fault)
}

/// Keeps the best-informed findings of each place, with the related places of all.
pub fn merge(mut found: Vec<Found>) -> Merged {
    found.sort_by_cached_key(|found| {
        let finding = &found.finding;
        let basis = finding.basis.map_or(Basis::InUse, |(_, basis)| basis);
        let preference = (
            found.is_suppressed,
            Reverse((finding.severity, basis)),
            finding.written_at.is_some(),
        );
        (place(finding), preference, found.unit, found.subject)
    });
    let mut merged = Merged {
        findings: Vec::new(),
        suppressed: 0,
    };
    for group in found.chunk_by(|a, b| place(&a.finding) == place(&b.finding)) {
        let group = &group[..group.partition_point(|found| !found.is_suppressed)];
        let Some(best) = group.first() else {
            merged.suppressed += 1;
            continue;
        };
        let mut origins: FxHashMap<&str, Origins> = FxHashMap::default();
        for found in group {
            let of_fault = origins.entry(&found.finding.message.code).or_default();
            of_fault.insert((found.unit, found.cluster.clone()));
        }
        let mut alike: FxHashMap<_, Vec<&Finding>> = FxHashMap::default();
        for found in group {
            alike
                .entry(fault(&found.finding))
                .or_default()
                .push(&found.finding);
        }
        for found in group
            .iter()
            .filter(|found| (found.unit, found.subject) == (best.unit, best.subject))
        {
            if let Some(alike) = alike.remove(&fault(&found.finding)) {
                let finding = Finding {
                    related: related_places(&alike),
                    ..found.finding.clone()
                };
                let origins = origins[&*finding.message.code].clone();
                merged.findings.push((finding, origins));
            }
        }
    }
    merged
}

fn related_places(alike: &[&Finding]) -> Vec<(Span, String)> {
    let mut related = Vec::new();
    let mut spans = FxHashSet::default();
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    for (span, label) in alike.iter().flat_map(|finding| &finding.related) {
        let count = counts.entry(label).or_default();
        if *count < MOST_ALIKE && spans.insert(*span) {
            *count += 1;
            related.push((*span, label.clone()));
        }
    }
    related
}
