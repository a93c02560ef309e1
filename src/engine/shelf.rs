//! The units that lookups can reach beyond their own.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::prepare::Preparer;
use super::task::Task;
use crate::scope::{Index, Key, Library, Unit};

/// Every unit of one state, each prepared again when a lookup first reaches it.
pub struct Shelf<'a> {
    preparer: Preparer<'a>,
    requested: &'a BTreeSet<PathBuf>,
    index: Index,
    units: Vec<(Task, OnceLock<Box<Unit>>)>,
}

impl<'a> Shelf<'a> {
    pub fn new(
        preparer: Preparer<'a>,
        requested: &'a BTreeSet<PathBuf>,
        units: Vec<(&Path, Task, &[Key])>,
    ) -> Self {
        let index = Index::new(units.iter().map(|&(path, _, keys)| (path, keys)));
        Self {
            preparer,
            requested,
            index,
            units: units
                .iter()
                .map(|&(_, task, _)| (task, OnceLock::new()))
                .collect(),
        }
    }
}

impl Library for Shelf<'_> {
    fn index(&self) -> &Index {
        &self.index
    }

    fn is_requested(&self, position: usize) -> bool {
        self.requested.contains(self.index.path(position))
    }

    fn unit(&self, position: usize) -> &Unit {
        let (task, unit) = &self.units[position];
        unit.get_or_init(|| Box::new(self.preparer.prepare(self.index.path(position), *task).unit))
    }
}
