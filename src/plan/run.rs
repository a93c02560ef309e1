//! Holds one state of a repository against another.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::add_ons::{self, Uninstall};
use super::census::{Clusters, Subject, SubjectId, Subjects};
use super::entry::{Action, Effect, Entry, Group, Reason};
use super::fate::{Fate, Fates};
use super::removals::{Outcome, Removal};
use super::side::Side;
use super::verdict::Assumptions;
use super::{plain, topology};
use crate::model::ObjectId;
use crate::parallel;
use crate::project::{FileRole, Snapshot};
use crate::rules::repository::Repository;
use crate::scope::{Library, Scope};
use crate::source::Span;

pub struct Plan {
    /// Deletions first, then by Cluster.
    pub entries: Vec<Entry>,
    pub uninstalls: Vec<Uninstall>,
    pub untouched_clusters: usize,
}

/// `refused` holds the objects whose update the management cluster calls invalid, each with the place of its fault.
/// With the `facts` of both states, it follows add-ons too.
pub fn between<'a>(
    new: &Snapshot<'a>,
    old: &Snapshot<'a>,
    refused: &FxHashMap<ObjectId, Span>,
    facts: Option<[&Repository; 2]>,
) -> Plan {
    let (mut now, mut before) = (Subjects::of(new), Subjects::of(old));
    now.keep_real_in_both(&mut before, [new.project, old.project]);
    let fates = Fates::new(new.project, old.project, &now);
    let mut outcome = Outcome::new(&now, &before, &fates);
    outcome.force(refused);
    let (clusters, former_clusters) = (Clusters::new(&now.all), Clusters::new(&before.all));
    let created = Wholes::new(outcome.added.iter().copied(), &clusters, &now.all);
    let [deleted, spared] = [true, false].map(|is_deleted| {
        let removals = outcome.removed.iter();
        let removals = removals.filter(|gone| matches!(gone.fate, Fate::Kept(_)) != is_deleted);
        Wholes::new(
            removals.map(|gone| gone.subject),
            &former_clusters,
            &before.all,
        )
    });
    let compare = |&[now, before]: &[&Subject; 2]| {
        if created.cover(now) || deleted.cover(before) {
            return Vec::new();
        }
        let mut effects = effects(now, new, Some(before), old);
        hold(&mut effects, obstacle(now, Some(before), &fates));
        effects
    };
    let mut found = parallel::map(&outcome.kept, |pair| (pair[0], compare(pair)));
    // Old manifests may hold a class and none of its Clusters, which it reaches all the same.
    found.extend(parallel::flat_map(&outcome.neighbours, |&user| {
        (user.group == Group::Cluster).then(|| (user, effects(user, new, None, old)))
    }));
    for &subject in &outcome.added {
        let is_shown = match created.cluster_of(subject) {
            Some(cluster) => cluster.id == subject.id && !subject.is_unfilled(),
            None => true,
        };
        if is_shown {
            let mut effects = vec![created.effect(subject, Action::Create, "is new")];
            hold(&mut effects, obstacle(subject, None, &fates));
            found.push((subject, effects));
        }
    }
    for gone in &outcome.removed {
        let is_kept = matches!(gone.fate, Fate::Kept(_));
        let whole = deleted.cluster_of(gone.subject);
        let whole = whole.or(spared.cluster_of(gone.subject).filter(|_| is_kept));
        if whole.is_none_or(|cluster| cluster.id == gone.subject.id && !cluster.is_unfilled()) {
            let wholes = if is_kept { &spared } else { &deleted };
            found.push((gone.subject, vec![removal(gone, wholes)]));
        }
    }

    found.retain(|(_, effects)| !effects.is_empty());
    let touched = found.iter().filter_map(|(subject, _)| clusters.of(subject));
    let touched: FxHashSet<SubjectId> = touched.map(|cluster| cluster.id).collect();
    let kept = outcome.kept.iter().map(|pair| pair[0]);
    let untouched =
        kept.filter(|subject| subject.group == Group::Cluster && !touched.contains(&subject.id));
    Plan {
        untouched_clusters: untouched.filter(|cluster| cluster.is_requested).count(),
        entries: entries(found),
        uninstalls: facts.map_or(Vec::new(), |facts| {
            add_ons::uninstalls(facts, &fates, now.unread.is_empty())
        }),
    }
}

fn hold(effects: &mut [Effect], obstacle: Option<Reason>) {
    for effect in effects {
        effect.held_by = obstacle.clone().or(effect.held_by.take());
    }
}

/// Why the new state of a subject does not reach the management cluster.
fn obstacle<'a>(now: &'a Subject, before: Option<&Subject>, fates: &Fates<'a>) -> Option<Reason> {
    let at_name = |what: &str| Some(Reason::at(now.name_span, what));
    let Some(deployer) = fates.deployer(now) else {
        let is_closed = fates.project.builds.is_closed() || now.deployer.is_some();
        // One that is there already is applied by other means.
        return at_name("nothing in the repository applies it")
            .filter(|_| is_closed && before.is_none());
    };
    if now.marks.is_ignored || (now.marks.is_frozen && before.is_some()) {
        return at_name(&format!(
            "a label or an annotation tells {} to leave it alone",
            deployer.tool.name
        ));
    }
    fates.halt(
        deployer,
        before.and_then(|before| before.deployer.as_deref()),
    )
}

fn entries(found: Vec<(&Subject, Vec<Effect>)>) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (subject, effects) in found {
        entries.extend(effects.into_iter().map(|effect| Entry {
            cluster: subject.cluster.clone(),
            unit: subject.unit.clone(),
            position: subject.id.0.index,
            deployer: subject.deployer.clone(),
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
            object: &scope.home().objects[subject.id.0.index],
            scope,
            is_rebuilt,
        });
    let assumptions = Assumptions::of(&new.sources[position]);
    let mut effects = match now.group {
        Group::Cluster => topology::compare(side, old_side, assumptions),
        Group::ControlPlane => plain::control_plane(side, old_side, assumptions),
        Group::Pool(_) => plain::pool(side, old_side, assumptions),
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

fn removal(gone: &Removal, wholes: &Wholes) -> Effect {
    let what = match gone.successor {
        _ if matches!(gone.fate, Fate::Unknown(_)) => "may be deleted".to_owned(),
        Some(new) if new.name == gone.subject.name => {
            let namespace = new.cluster.namespace.as_deref().unwrap_or_default();
            format!("is gone; moved to the namespace {namespace}?")
        }
        Some(new) => format!("is gone; renamed to {}?", new.name),
        None => gone.what.clone(),
    };
    let mut effect = wholes.effect(gone.subject, Action::Delete, &what);
    match gone.fate.clone() {
        Fate::Deleted(cause) => effect.reasons.extend(cause),
        Fate::Kept(reason) => effect.held_by = Some(reason),
        Fate::Unknown(reason) => {
            (effect.action, effect.machines) = (Action::Unknown, None);
            effect.reasons.push(reason);
        }
    }
    effect
}

/// The Clusters that come or go as a whole, each with the sum of its machines.
struct Wholes<'a, 's> {
    clusters: &'a Clusters<'s>,
    machines: FxHashMap<SubjectId, Option<u64>>,
}

impl<'a, 's> Wholes<'a, 's> {
    fn new(
        unpaired: impl Iterator<Item = &'s Subject>,
        clusters: &'a Clusters<'s>,
        all: &'s [Subject],
    ) -> Self {
        let unpaired = unpaired.filter(|subject| subject.group == Group::Cluster);
        let mut machines: FxHashMap<_, _> =
            unpaired.map(|cluster| (cluster.id, Some(0_u64))).collect();
        if !machines.is_empty() {
            for subject in all {
                if let Some(sum) = clusters
                    .of(subject)
                    .and_then(|cluster| machines.get_mut(&cluster.id))
                {
                    *sum = sum
                        .zip(subject.machines)
                        .and_then(|(sum, count)| sum.checked_add(count));
                }
            }
        }
        Self { clusters, machines }
    }

    /// The one among them that a subject is, or is a part of.
    fn cluster_of(&self, subject: &'s Subject) -> Option<&'s Subject> {
        let cluster = match subject.group {
            Group::Cluster => subject,
            _ => self.clusters.of(subject)?,
        };
        self.machines.contains_key(&cluster.id).then_some(cluster)
    }

    fn cover(&self, subject: &'s Subject) -> bool {
        self.cluster_of(subject).is_some()
    }

    /// The effect on an object that comes or goes.
    fn effect(&self, subject: &Subject, action: Action, what: &str) -> Effect {
        Effect {
            group: subject.group.clone(),
            action,
            machines: self
                .machines
                .get(&subject.id)
                .copied()
                .unwrap_or(subject.machines),
            reasons: vec![Reason::at(
                subject.name_span,
                format!("the {} {what}", subject.kind),
            )],
            held_by: None,
        }
    }
}
