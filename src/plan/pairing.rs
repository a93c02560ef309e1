//! Pairs the Clusters, control planes and pools of two states, wherever their files have moved.

use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::entry::{ClusterName, Group};
use crate::model::{Kind, Object, ObjectId, Part, is_cluster_api_group};
use crate::project::Source;
use crate::scope::Scope;
use crate::source::Span;
use crate::view::{Machines, Size, Topology};

/// An object that has machines, in brief.
#[derive(Clone, Debug)]
pub struct Subject {
    pub kind: SmolStr,
    pub name: SmolStr,
    pub group: Group,
    pub cluster: ClusterName,
    /// For a Cluster without a topology: none of its own.
    pub machines: Option<u64>,
    pub id: ObjectId,
    /// Its file or build.
    pub unit: Arc<Path>,
    pub name_span: Span,
    pub is_requested: bool,
    pub is_live: bool,
    /// A Flux Kustomization applies it.
    pub is_deployed: bool,
}

impl Subject {
    /// The subjects among the objects of one unit.
    pub fn all_in(objects: &[Object], source: &Source, scope: &Scope) -> Vec<Self> {
        let subjects = objects.iter().enumerate();
        subjects
            .filter_map(|(position, object)| Self::of(object, position, source, scope))
            .collect()
    }

    fn of(object: &Object, position: usize, source: &Source, scope: &Scope) -> Option<Self> {
        let is_control_plane = is_cluster_api_group(&object.group)
            && Part::of(&object.kind_name) == Part::ControlPlane
            && !Part::is_template(&object.kind_name);
        let (group, cluster) = match object.kind {
            Kind::Cluster => (Group::Cluster, object.name.clone()),
            kind if Machines::KINDS.contains(&kind) && !Machines(object).is_owned() => {
                let cluster = object
                    .spec()
                    .get("clusterName")
                    .text()
                    .unwrap_or(&object.name);
                (
                    Group::Pool(object.name.clone()),
                    Object::comparable(cluster),
                )
            }
            _ if is_control_plane => (Group::ControlPlane, owner_name(object, scope)),
            _ => return None,
        };
        // A dump also holds what the topology controller made, which its Cluster answers for.
        let is_derived = object.kind != Kind::Cluster
            && object.label("topology.cluster.x-k8s.io/owned").is_set() == Ok(true);
        if is_derived || object.name.is_empty() {
            return None;
        }
        let machines = match (object.kind, Topology::of(object)) {
            (Kind::Cluster, Ok(topology)) => super::topology::machines(topology, scope),
            (Kind::Cluster, _) => Some(0),
            _ => Size::of(object).machines(),
        };
        Some(Self {
            kind: object.kind_name.clone(),
            name: object.name.clone(),
            group,
            cluster: ClusterName {
                name: cluster,
                namespace: object.namespace.clone(),
            },
            machines,
            unit: source.path.clone(),
            id: ObjectId {
                unit: source.id,
                index: position,
            },
            name_span: object.metadata().get("name").span(),
            is_requested: source.is_requested,
            is_live: object.is_live(),
            is_deployed: source.is_made_up(),
        })
    }
}

fn owner_name(control_plane: &Object, scope: &Scope) -> SmolStr {
    match (
        scope.owner(control_plane),
        control_plane.label(Machines::CLUSTER_LABEL).text(),
    ) {
        (Ok(cluster), _) => cluster.name.clone(),
        (_, Ok(name)) => Object::comparable(name),
        _ => control_plane.name.clone(),
    }
}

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

impl<'s> Pairing<'s> {
    /// Several environments may use the same names, so those with the likest paths are paired first.
    pub fn new(new: &'s [Subject], old: &'s [Subject]) -> Self {
        let mut pairing = Self {
            kept: Vec::new(),
            added: new.iter().collect(),
            removed: old.iter().collect(),
        };
        let deepest = old
            .iter()
            .map(|subject| subject.unit.iter().count())
            .max()
            .unwrap_or(0);
        for must_share_namespace in [true, false] {
            for count in (0..=deepest).rev() {
                pairing.pair(Nearness::File(count + 1), must_share_namespace);
                pairing.pair(Nearness::Folder(count), must_share_namespace);
            }
        }
        pairing
    }

    fn pair(&mut self, nearness: Nearness, must_share_namespace: bool) {
        if self.added.is_empty() || self.removed.is_empty() {
            return;
        }
        let key = |subject: &'s Subject| {
            let namespace = must_share_namespace.then_some(&subject.cluster.namespace);
            (
                &subject.kind,
                &subject.name,
                namespace,
                nearness.of(&subject.unit),
            )
        };
        let mut waiting: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        for (position, old) in self.removed.iter().enumerate().rev() {
            waiting.entry(key(old)).or_default().push(position);
        }
        let mut is_paired = vec![false; self.removed.len()];
        self.added.retain(|&new| {
            let Some(candidates) = waiting.get_mut(&key(new)) else {
                return true;
            };
            // A manifest without a namespace may be applied to any.
            let fits = |&position: &usize| {
                let old = self.removed[position];
                let is_open = new.cluster.namespace.is_none() || old.cluster.namespace.is_none();
                // A neighbour is only there to be looked up, and claims no other file's past.
                let may_claim = new.is_requested || new.unit == old.unit;
                (must_share_namespace || is_open) && may_claim
            };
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
    pub fn renames(&self) -> FxHashMap<Span, &'s Subject> {
        let mut renames = FxHashMap::default();
        for is_near in [true, false] {
            let key = |subject: &'s Subject| {
                let cluster = (subject.group != Group::Cluster).then_some(&subject.cluster);
                (&subject.kind, cluster, is_near.then_some(&subject.unit))
            };
            let mut sides: FxHashMap<_, [Vec<&Subject>; 2]> = FxHashMap::default();
            for (side, subjects) in [&self.added, &self.removed].into_iter().enumerate() {
                for &subject in subjects.iter().filter(|subject| subject.is_requested) {
                    sides.entry(key(subject)).or_default()[side].push(subject);
                }
            }
            for [added, removed] in sides.into_values() {
                if added.len() == removed.len()
                    && (added.len() == 1 || removed[0].group != Group::Cluster)
                {
                    for (new, old) in added.into_iter().zip(removed) {
                        renames.entry(old.name_span).or_insert(new);
                    }
                }
            }
        }
        renames
    }
}
