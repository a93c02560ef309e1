//! Holds one state of a repository against another.

use std::collections::BTreeSet;
use std::path::Path;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::entry::{Action, Effect, Entry, Group, Reason};
use super::pairing::{Pairing, Subject};
use super::removals::{Census, Subjects};
use super::side::Side;
use super::verdict::Assumptions;
use super::{plain, removals, topology};
use crate::model::ObjectId;
use crate::project::{FileRole, Snapshot};
use crate::scope::{Library, Scope};
use crate::source::Span;

pub struct Plan {
    /// Deletions first, then by Cluster.
    pub entries: Vec<Entry>,
    pub untouched_clusters: usize,
}

pub fn between<'a>(new: &Snapshot<'a>, old: &Snapshot<'a>) -> Plan {
    let (census, former) = (subjects_of(new), subjects_of(old).all);
    let subjects = &census.all;
    let mut pairing = Pairing::new(subjects, &former);
    let (added, neighbours): (Vec<_>, Vec<_>) = pairing
        .added
        .into_iter()
        .partition(|subject| subject.is_requested);
    pairing.added = added;
    removals::settle(&mut pairing, new.project);
    let (clusters, former_clusters) = (Clusters::new(subjects), Clusters::new(&former));
    let created = clusters.whole(&pairing.added, subjects);
    let deleted = former_clusters.whole(&pairing.removed, &former);
    let compare = |&[now, before]: &[&Subject; 2]| {
        let is_covered = clusters.is_in(&created, now) || former_clusters.is_in(&deleted, before);
        if is_covered {
            Vec::new()
        } else {
            effects(now, new, Some(before), old)
        }
    };
    let mut found: Vec<(&Subject, Vec<Effect>)> = pairing
        .kept
        .par_iter()
        .map(|pair| (pair[0], compare(pair)))
        .collect();
    // Old manifests may hold a class and none of its Clusters, which it reaches all the same.
    let users = neighbours
        .par_iter()
        .filter(|subject: &&&Subject| subject.group == Group::Cluster);
    found.par_extend(users.map(|&cluster| (cluster, effects(cluster, new, None, old))));
    for &subject in &pairing.added {
        if subject.group == Group::Cluster || !clusters.is_in(&created, subject) {
            found.push((
                subject,
                vec![whole(
                    subject,
                    Action::Create,
                    &created,
                    "is new".to_owned(),
                )],
            ));
        }
    }
    let renames = pairing.renames();
    for &subject in &pairing.removed {
        if subject.group == Group::Cluster || !former_clusters.is_in(&deleted, subject) {
            let effect = if census.may_hide(subject, new.project) {
                let what = "may be gone, but part of the new state cannot be read".to_owned();
                whole(subject, Action::Unknown, &deleted, what)
            } else {
                let what = removal(subject, renames.get(&subject.name_span).copied());
                whole(subject, Action::Delete, &deleted, what)
            };
            found.push((subject, vec![effect]));
        }
    }

    found.retain(|(_, effects)| !effects.is_empty());
    let touched: FxHashSet<ObjectId> = found
        .iter()
        .filter_map(|(subject, _)| clusters.of(subject))
        .map(|cluster| cluster.id)
        .collect();
    let kept = pairing.kept.iter().map(|pair| pair[0]);
    let untouched =
        kept.filter(|subject| subject.group == Group::Cluster && !touched.contains(&subject.id));
    Plan {
        untouched_clusters: untouched.filter(|cluster| cluster.is_requested).count(),
        entries: entries(found),
    }
}

fn entries(found: Vec<(&Subject, Vec<Effect>)>) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (subject, effects) in found {
        entries.extend(effects.into_iter().map(|effect| Entry {
            cluster: subject.cluster.clone(),
            unit: subject.unit.clone(),
            position: subject.id.index,
            effect,
        }));
    }
    entries.sort_by_cached_key(|entry| {
        (
            entry.effect.action,
            entry.cluster.clone(),
            entry.effect.group.clone(),
            entry.unit.clone(),
        )
    });
    entries
}

fn subjects_of(state: &Snapshot) -> Subjects {
    let census = |position: usize| {
        Census::new(
            &state.sources[position],
            &state.loaded[position],
            &state.scope(position),
        )
    };
    Subjects::new(
        (0..state.sources.len())
            .into_par_iter()
            .map(census)
            .collect(),
    )
}

/// What happens to the machines of one subject. With no old state of its own, it meets the old state as it is.
fn effects(now: &Subject, new: &Snapshot, before: Option<&Subject>, old: &Snapshot) -> Vec<Effect> {
    let Some(position) = new.position(&now.unit) else {
        return Vec::new();
    };
    let former = before.and_then(|before| old.position(&before.unit));
    let scope = new.scope(position);
    let old_scope = match former {
        Some(former) => old.scope(former),
        None => Scope::new(&now.unit, new.unit(position), Some(old), None),
    };
    let is_rebuilt = new.loaded[position].role == FileRole::Build
        && former.is_some_and(|former| texts(new, position) != texts(old, former));
    let [side, old_side] =
        [(&scope, now), (&old_scope, before.unwrap_or(now))].map(|(scope, subject)| Side {
            object: &scope.home().objects[subject.id.index],
            scope,
            is_rebuilt,
        });
    let assumptions = Assumptions::of(&new.sources[position]);
    let mut effects = match now.group {
        Group::Cluster => topology::compare(side, old_side, assumptions),
        Group::ControlPlane => Vec::from_iter(plain::control_plane(side, old_side, assumptions)),
        Group::Pool(_) => Vec::from_iter(plain::pool(side, old_side, assumptions)),
    };
    // A neighbour's own edits lie outside the given paths.
    let is_given =
        |span: Span| new.project.is_requested(span.file) || old.project.is_requested(span.file);
    effects.retain(|effect| {
        now.is_requested || effect.reasons.iter().any(|reason| is_given(reason.span))
    });
    effects
}

fn texts<'s>(state: &'s Snapshot, position: usize) -> BTreeSet<&'s str> {
    state.loaded[position]
        .files
        .iter()
        .map(|file| file.text.as_str())
        .collect()
}

fn removal(subject: &Subject, successor: Option<&Subject>) -> String {
    match successor {
        Some(new) if new.name == subject.name => {
            let namespace = new.cluster.namespace.as_deref().unwrap_or_default();
            format!("is gone; moved to the namespace {namespace}?")
        }
        Some(new) => format!("is gone; renamed to {}?", new.name),
        None => "is gone".to_owned(),
    }
}

/// The effect on an object that comes or goes.
fn whole(subject: &Subject, action: Action, wholes: &Wholes, what: String) -> Effect {
    let machines = wholes.get(&subject.id).copied().unwrap_or(subject.machines);
    Effect {
        group: subject.group.clone(),
        action,
        machines: machines.filter(|_| action != Action::Unknown),
        reasons: vec![Reason {
            span: subject.name_span,
            missing_key: None,
            message: format!("the {} {what}", subject.kind),
        }],
    }
}

/// The machines of each Cluster that comes or goes as a whole.
type Wholes = FxHashMap<ObjectId, Option<u64>>;

/// The Clusters of one state, by name and by each folder above them.
struct Clusters<'s>(FxHashMap<(&'s str, &'s Path), Vec<&'s Subject>>);

impl<'s> Clusters<'s> {
    fn new(subjects: &'s [Subject]) -> Self {
        let mut clusters: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for cluster in subjects
            .iter()
            .filter(|subject| subject.group == Group::Cluster)
        {
            for folder in cluster.unit.ancestors() {
                clusters
                    .entry((cluster.name.as_str(), folder))
                    .or_default()
                    .push(cluster);
            }
        }
        Self(clusters)
    }

    /// The nearest Cluster that has the name that a subject gives.
    fn of(&self, subject: &'s Subject) -> Option<&'s Subject> {
        let shares_namespace =
            |cluster: &&Subject| match (&cluster.cluster.namespace, &subject.cluster.namespace) {
                (Some(own), Some(other)) => own == other,
                _ => true,
            };
        let near = subject
            .unit
            .ancestors()
            .filter_map(|folder| self.0.get(&(subject.cluster.name.as_str(), folder)));
        near.flatten().copied().find(shares_namespace)
    }

    fn is_in(&self, wholes: &Wholes, subject: &'s Subject) -> bool {
        self.of(subject)
            .is_some_and(|cluster| wholes.contains_key(&cluster.id))
    }

    fn whole(&self, unpaired: &[&'s Subject], all: &'s [Subject]) -> Wholes {
        let clusters = unpaired
            .iter()
            .filter(|subject| subject.group == Group::Cluster);
        let mut wholes: Wholes = clusters.map(|cluster| (cluster.id, Some(0))).collect();
        if wholes.is_empty() {
            return wholes;
        }
        for subject in all {
            if let Some(sum) = self
                .of(subject)
                .and_then(|cluster| wholes.get_mut(&cluster.id))
            {
                *sum = sum
                    .zip(subject.machines)
                    .and_then(|(sum, count)| sum.checked_add(count));
            }
        }
        wholes
    }
}
