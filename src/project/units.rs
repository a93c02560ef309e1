//! The units that lookups can reach beyond their own.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;

use super::load::Loader;
use super::loaded::Loaded;
use super::unit_source::Source;
use crate::scope::{Index, Library, Unit};

/// Each unit is loaded when it is first reached, and stays for as long as this does.
pub struct Units<'a> {
    loader: Loader<'a>,
    sources: &'a [Source],
    index: &'a Index,
    loaded: Vec<OnceLock<Box<Loaded>>>,
}

impl<'a> Units<'a> {
    pub fn new(loader: Loader<'a>, sources: &'a [Source], index: &'a Index) -> Self {
        Self {
            loader,
            sources,
            index,
            loaded: sources.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    /// Hands over a unit that is loaded already.
    pub fn put(&self, position: usize, loaded: Box<Loaded>) {
        self.loaded[position].get_or_init(|| loaded);
    }

    pub fn loaded(&self, position: usize) -> &Loaded {
        let source = &self.sources[position];
        self.loaded[position].get_or_init(|| Box::new(guarded(source, || self.loader.load(source))))
    }

    pub fn into_loaded(self) -> impl Iterator<Item = Option<Box<Loaded>>> {
        self.loaded.into_iter().map(OnceLock::into_inner)
    }
}

impl Library for Units<'_> {
    fn index(&self) -> &Index {
        self.index
    }

    fn is_requested(&self, position: usize) -> bool {
        self.sources[position].is_requested
    }

    fn unit(&self, position: usize) -> &Unit {
        &self.loaded(position).unit
    }
}

/// A bug that one file trips must not hide the findings in all the others.
pub fn guarded(source: &Source, load: impl FnOnce() -> Loaded) -> Loaded {
    catch_unwind(AssertUnwindSafe(load)).unwrap_or_else(|_| {
        let mut loaded = Loaded::new(source.role);
        loaded.unreadable = Some(crate::limits::BUG.to_owned());
        loaded
    })
}
