//! Which unit holds which keys, and which of those units are nearest to another.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::sorted::run_of;
use super::unit::{Key, Unit};
use crate::limits;
use crate::source::paths;

/// The units of one state of the repository, each loaded when it is first needed.
pub trait Library: Sync {
    fn index(&self) -> &Index;
    fn unit(&self, position: usize) -> &Unit;
    /// False for a unit that is only there as a neighbour.
    fn is_requested(&self, position: usize) -> bool;
}

#[derive(Default)]
pub struct Index {
    /// Each unit's file or kustomization, sorted, so that a folder's units lie together.
    paths: Vec<Arc<Path>>,
    keys: Vec<(Key, u32)>,
    /// The same, with the holders of each key sorted by their paths read from the end.
    by_path_end: OnceLock<Vec<(Key, u32)>>,
}

impl Index {
    /// `units` must be sorted by path.
    pub fn new<'a>(units: impl Iterator<Item = (Arc<Path>, &'a [Key])>) -> Self {
        let mut index = Self::default();
        for ((path, keys), position) in units.zip(0..) {
            index.paths.push(path);
            index.keys.extend(keys.iter().map(|&key| (key, position)));
        }
        index.keys.sort_unstable();
        index.keys.dedup();
        index
    }

    pub fn path(&self, position: usize) -> &Path {
        &self.paths[position]
    }

    fn entries(&self, key: Key) -> &[(Key, u32)] {
        run_of(&self.keys, key, |&(key, _)| key)
    }

    pub fn holders(&self, key: Key) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.entries(key)
            .iter()
            .map(|&(_, position)| position as usize)
    }

    /// The holders of `key` at or below `folder`.
    pub fn holders_within(
        &self,
        key: Key,
        folder: &Path,
    ) -> impl ExactSizeIterator<Item = usize> + Clone {
        let entries = self.entries(key);
        let path = |&(_, position): &(Key, u32)| self.path(position as usize);
        let first = entries.partition_point(|entry| paths::order(path(entry), folder).is_lt());
        let count = entries[first..].partition_point(|entry| paths::is_within(path(entry), folder));
        entries[first..first + count]
            .iter()
            .map(|&(_, position)| position as usize)
    }

    /// The holders of `key`; of very many, those whose paths end most like `path`.
    pub fn holders_like(&self, key: Key, path: &Path) -> Vec<usize> {
        const EITHER_SIDE: usize = 8;
        if self.holders(key).len() <= 2 * EITHER_SIDE {
            return self.holders(key).collect();
        }
        let from_end = |position: u32| self.path(position as usize).iter().rev();
        let sorted = self.by_path_end.get_or_init(|| {
            let mut keys = self.keys.clone();
            keys.sort_by(|a, b| a.0.cmp(&b.0).then_with(|| from_end(a.1).cmp(from_end(b.1))));
            keys
        });
        let at = sorted.partition_point(|own| {
            own.0
                .cmp(&key)
                .then_with(|| from_end(own.1).cmp(path.iter().rev()))
                .is_lt()
        });
        let around = &sorted[at.saturating_sub(EITHER_SIDE)..sorted.len().min(at + EITHER_SIDE)];
        around
            .iter()
            .filter(|own| own.0 == key)
            .map(|own| own.1 as usize)
            .collect()
    }

    /// Shows `take` the holders of `key` in rings around `home`: its folder's own files, what lies below that
    /// folder, and then the same for each parent. It stops after a ring once `take` says that it has any.
    pub fn search_rings(&self, key: Key, home: &Path, take: &mut dyn FnMut(usize) -> bool) {
        // Most keys have one holder, and then it does not matter how near that is.
        if let &[(_, only)] = self.entries(key) {
            if !paths::is_within(self.path(only as usize), home) {
                take(only as usize);
            }
            return;
        }
        let mut unmet = self.holders(key).len() - self.holders_within(key, home).len();
        let (mut inner, mut has_any) = (home, false);
        while unmet > 0
            && let Some(folder) = inner.parent()
        {
            let fresh = self
                .holders_within(key, folder)
                .filter(|&position| !paths::is_within(self.path(position), inner));
            let (beside, below): (Vec<_>, Vec<_>) =
                fresh.partition(|&position| paths::are_siblings(self.path(position), inner));
            (inner, unmet) = (folder, unmet - beside.len() - below.len());
            for ring in [beside, below] {
                if has_any || ring.len() > limits::UNITS_IN_A_RING {
                    return;
                }
                for position in ring {
                    has_any = take(position);
                }
            }
            if has_any {
                return;
            }
        }
    }

    /// Whether the unit at `position` has a twin of an object nearer to it than `home` is.
    /// It then belongs to another copy of the cluster.
    pub fn has_nearer_twin(&self, position: usize, twin: Key, home: &Path) -> bool {
        if self
            .holders(twin)
            .all(|holder| paths::order(self.path(holder), home).is_eq())
        {
            return false;
        }
        let own_side = self
            .path(position)
            .ancestors()
            .take_while(|folder| !paths::is_within(home, folder))
            .last();
        own_side.is_some_and(|side| self.holders_within(twin, side).len() > 0)
    }
}
