//! Pairs the Clusters, control planes and pools of two states, wherever their files have moved.

use std::ffi::OsStr;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::census::{Subject, SubjectId};
use super::entry::Group;
use super::fate::Fates;
use super::succession::Handle;

#[derive(Default)]
pub struct Pairing<'s> {
    /// The new state of each, then its old one.
    pub kept: Vec<[&'s Subject; 2]>,
    pub added: Vec<&'s Subject>,
    pub removed: Vec<&'s Subject>,
}

/// How much of two units' paths must agree.
#[derive(Clone, Copy)]
enum Nearness {
    /// This many names at the end of the path.
    File(usize),
    /// The same, without the file's own name.
    Folder(usize),
}

impl Nearness {
    fn of(self, path: &Path) -> Vec<&OsStr> {
        match self {
            Self::File(count) => path.iter().rev().take(count).collect(),
            Self::Folder(count) => path.iter().rev().skip(1).take(count).collect(),
        }
    }
}

#[derive(Clone, Copy)]
struct Terms<'a> {
    must_share_deployer: bool,
    must_share_namespace: bool,
    fates: &'a Fates<'a>,
}

impl Terms<'_> {
    fn allow(self, new: &Subject, old: &Subject) -> bool {
        // A manifest without a namespace may be applied to any.
        let is_open = new.cluster.namespace.is_none() || old.cluster.namespace.is_none();
        // A neighbour is only there to be looked up, and claims no other file's past.
        let may_claim = new.is_requested || new.unit == old.unit;
        let fits = match new.deployer.as_ref().zip(old.deployer.as_ref()) {
            Some((now, before)) if self.must_share_deployer => {
                now.destination == before.destination && self.fates.succession.of(before).is_some()
            }
            Some((now, before)) => self.fates.succession.shares_site(now, before),
            None => may_claim && !self.must_share_deployer,
        };
        fits && (self.must_share_namespace || is_open)
    }
}

impl<'s> Pairing<'s> {
    /// Several environments may use the same names, so those with the likest paths are paired first.
    pub fn new(new: &'s [Subject], old: &'s [Subject], fates: &Fates) -> Self {
        let mut pairing = Self {
            kept: Vec::new(),
            added: new.iter().collect(),
            removed: old.iter().collect(),
        };
        let deepest = old.iter().map(|subject| subject.unit.iter().count());
        let deepest = deepest.max().unwrap_or(0);
        let has_deployers = old.iter().any(|subject| subject.deployer.is_some());
        for must_share_deployer in [true, false] {
            if must_share_deployer && !has_deployers {
                continue;
            }
            for must_share_namespace in [true, false] {
                let terms = Terms {
                    must_share_deployer,
                    must_share_namespace,
                    fates,
                };
                for count in (0..=deepest).rev() {
                    pairing.pair(Nearness::File(count + 1), terms);
                    pairing.pair(Nearness::Folder(count), terms);
                }
            }
        }
        pairing
    }

    fn pair(&mut self, nearness: Nearness, terms: Terms) {
        if self.added.is_empty() || self.removed.is_empty() {
            return;
        }
        let key = |subject: &'s Subject, deployer: Option<Handle>| {
            (
                &subject.kind,
                &subject.name,
                terms
                    .must_share_namespace
                    .then_some(&subject.cluster.namespace),
                deployer.filter(|_| terms.must_share_deployer),
                nearness.of(&subject.unit),
            )
        };
        let mut waiting: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        for (position, old) in self.removed.iter().enumerate().rev() {
            let successor = old
                .deployer
                .as_ref()
                .and_then(|own| terms.fates.succession.of(own));
            waiting
                .entry(key(old, successor.map(Handle::of)))
                .or_default()
                .push(position);
        }
        let mut is_paired = vec![false; self.removed.len()];
        self.added.retain(|&new| {
            let deployer = new.deployer.as_ref().map(Handle::of);
            let Some(candidates) = waiting.get_mut(&key(new, deployer)) else {
                return true;
            };
            let fits = |&position: &usize| terms.allow(new, self.removed[position]);
            let Some(found) = candidates.iter().rposition(fits) else {
                return true;
            };
            let position = candidates.remove(found);
            is_paired[position] = true;
            self.kept.push([new, self.removed[position]]);
            false
        });
        let mut is_paired = is_paired.into_iter();
        self.removed.retain(|_| is_paired.next() == Some(false));
    }

    /// For each removed subject, an added one that may be the same under another name.
    pub fn renames(&self) -> FxHashMap<SubjectId, &'s Subject> {
        let mut renames = FxHashMap::default();
        for is_near in [true, false] {
            let key = |subject: &'s Subject| {
                let cluster = (subject.group != Group::Cluster).then_some(&subject.cluster);
                (&subject.kind, cluster, is_near.then_some(&subject.unit))
            };
            let mut sides: FxHashMap<_, [Vec<&Subject>; 2]> = FxHashMap::default();
            for (side, subjects) in [&self.added, &self.removed].into_iter().enumerate() {
                for &subject in subjects.iter().filter(|subject| {
                    subject.is_requested
                        && !(subject.is_unfilled() && subject.group == Group::Cluster)
                }) {
                    sides.entry(key(subject)).or_default()[side].push(subject);
                }
            }
            for [added, removed] in sides.into_values() {
                if added.len() == removed.len()
                    && (added.len() == 1 || removed[0].group != Group::Cluster)
                {
                    for (new, old) in added.into_iter().zip(removed) {
                        renames.entry(old.id).or_insert(new);
                    }
                }
            }
        }
        renames
    }
}
