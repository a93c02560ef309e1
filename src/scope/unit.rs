//! The objects that are applied together: one file, or what one kustomization builds.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use smol_str::SmolStr;

use super::sorted::run_of;
use crate::model::{Kind, Object};
use crate::view::Machines;

/// What an object can be looked up by. Keys may collide, so a hit is always checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u64);

impl Key {
    pub fn identity(kind: &str, name: &str) -> Self {
        Self(FxBuildHasher.hash_one((kind, name)))
    }

    pub fn of(object: &Object) -> Self {
        Self::identity(&object.kind_name, &object.name)
    }

    fn of_kind(kind: &str) -> Self {
        Self(FxBuildHasher.hash_one(kind))
    }

    /// The Cluster whose control plane has this name.
    pub fn cluster_of(control_plane: &str) -> Self {
        Self::identity("owner of", control_plane)
    }

    /// The machines and pools of a Cluster.
    pub fn members_of(cluster: &str) -> Self {
        Self::identity("member of", cluster)
    }

    /// The topology Clusters of a class.
    pub fn users_of(class: &str) -> Self {
        Self::identity("user of", class)
    }

    fn all_for(object: &Object) -> impl Iterator<Item = Self> {
        let key = |path, key: fn(&str) -> Self| {
            let name = object.root.get("spec")?.text_at(path)?;
            Some(key(&Object::comparable(name)))
        };
        let more = match object.kind {
            Kind::Cluster => [
                key("controlPlaneRef.name", Self::cluster_of),
                key("topology.classRef.name", Self::users_of)
                    .or_else(|| key("topology.class", Self::users_of)),
            ],
            kind if Machines::KINDS.contains(&kind) => [key("clusterName", Self::members_of), None],
            _ => [None, None],
        };
        [Self::of(object)]
            .into_iter()
            .chain(more.into_iter().flatten())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Keyed {
    key: Key,
    /// A hash of the object's namespace, or 0 if it matches any.
    namespace: u32,
    position: u32,
}

fn namespace_hash(namespace: Option<&str>) -> u32 {
    namespace.map_or(0, |name| Key::identity("", name).0 as u32 | 1)
}

#[derive(Debug, Default)]
pub struct Unit {
    pub objects: Vec<Object>,
    /// Sorted.
    keys: Vec<Keyed>,
    /// The positions of the objects, sorted by the key of their kind.
    by_kind: Vec<(Key, u32)>,
    /// False if part of it could not be read or applied, so that more objects or other names may exist.
    pub is_whole: bool,
    /// Each object that a kustomization renamed: its kind, former name and position.
    pub renamed: Vec<(SmolStr, SmolStr, usize)>,
}

impl Unit {
    pub fn new(objects: Vec<Object>, is_whole: bool) -> Self {
        let mut keys = Vec::with_capacity(2 * objects.len());
        for (object, position) in objects.iter().zip(0..) {
            if !object.name.is_empty() {
                let namespace = namespace_hash(object.namespace.as_deref());
                keys.extend(Key::all_for(object).map(|key| Keyed {
                    key,
                    namespace,
                    position,
                }));
            }
        }
        keys.sort_unstable();
        let kinds = objects.iter().map(|it| Key::of_kind(&it.kind_name));
        let mut by_kind: Vec<(Key, u32)> = kinds.zip(0..).collect();
        by_kind.sort_unstable();
        Self {
            objects,
            keys,
            by_kind,
            is_whole,
            renamed: Vec::new(),
        }
    }

    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.keys.iter().map(|keyed| keyed.key)
    }

    pub fn with_key(&self, key: Key) -> impl Iterator<Item = &Object> + Clone {
        self.in_namespace(key, None)
    }

    /// The objects with a key that may be in a namespace; with none given, all of them.
    pub fn in_namespace(
        &self,
        key: Key,
        namespace: Option<&str>,
    ) -> impl Iterator<Item = &Object> + Clone + use<'_> {
        let with_key = run_of(&self.keys, key, |keyed| keyed.key);
        let placed = |hash: u32| run_of(with_key, hash, |keyed| keyed.namespace);
        let is_within =
            |keyed: &Keyed| self.objects[keyed.position as usize].shares_namespace(namespace);
        let (own, unplaced) = match namespace {
            Some(_) if with_key.len() > 1 => (placed(namespace_hash(namespace)), placed(0)),
            _ if with_key.iter().take(1).all(is_within) => (with_key, &[][..]),
            _ => (&[][..], &[][..]),
        };
        own.iter()
            .chain(unplaced)
            .map(|keyed| &self.objects[keyed.position as usize])
    }

    pub fn of_kind<'a>(&'a self, kind: &str) -> impl Iterator<Item = &'a Object> + Clone {
        let run = run_of(&self.by_kind, Key::of_kind(kind), |&(key, _)| key).iter();
        let objects = run.map(|&(_, position)| &self.objects[position as usize]);
        objects.filter(move |object| object.kind_name == kind)
    }

    pub fn holds(&self, object: &Object) -> bool {
        self.objects
            .as_ptr_range()
            .contains(&std::ptr::from_ref(object))
    }
}
