//! The units that lookups can reach beyond their own.

use std::path::Path;
use std::sync::OnceLock;

use super::prepare::Preparer;
use super::task::Task;
use crate::scope::{Index, Key, Library, Unit};

/// Every unit of one state, each prepared again when a lookup first reaches it.
pub struct Shelf<'a> {
    preparer: Preparer<'a>,
    index: Index,
    units: Vec<(Task, OnceLock<Box<Unit>>)>,
}

impl<'a> Shelf<'a> {
    pub fn new(preparer: Preparer<'a>, units: Vec<(&Path, Task, &[Key])>) -> Self {
        let index = Index::new(units.iter().map(|&(path, _, keys)| (path, keys)));
        Self { preparer, index, units: units.iter().map(|&(_, task, _)| (task, OnceLock::new())).collect() }
    }
}

impl Library for Shelf<'_> {
    fn index(&self) -> &Index {
        &self.index
    }

    fn unit(&self, position: usize) -> &Unit {
        let (task, unit) = &self.units[position];
        unit.get_or_init(|| Box::new(self.preparer.prepare(self.index.path(position), *task).unit))
    }
}
