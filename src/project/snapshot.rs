//! Every unit of a project at once, for the commands that hold one state against another.

use std::path::Path;

use super::loaded::Loaded;
use super::open::Project;
use super::role::FileRole;
use super::unit_source::Source;
use super::units::guarded;
use crate::parallel;
use crate::scope::{Index, Key, Library, Scope, Unit};

/// The objects are as they are written: no schema has made their faulty values unknown.
pub struct Snapshot<'a> {
    pub project: &'a Project<'a>,
    /// Sorted by path, and in step with `loaded`.
    pub sources: Vec<Source>,
    pub loaded: Vec<Loaded>,
    index: Index,
}

impl<'a> Snapshot<'a> {
    pub fn of(project: &'a Project<'a>) -> Self {
        Self::new(project, true)
    }

    /// With the deployers' variables left as they are written.
    pub fn unfilled(project: &'a Project<'a>) -> Self {
        Self::new(project, false)
    }

    fn new(project: &'a Project<'a>, fills_variables: bool) -> Self {
        let read = |source: &Source| {
            let mut loaded = guarded(source, || project.loader().read(source));
            if let Some(build) = &source.build
                && build.deployer.is_some()
                && !fills_variables
            {
                loaded.unit = build.run_unfilled(&project.store).unit;
            }
            // A lookup gives what the builds make of a base, and the base itself if none keeps its name.
            if loaded.role == FileRole::Base {
                for base in &mut loaded.unit.objects {
                    base.is_base = true;
                }
            }
            loaded
        };
        let mut sources = [&project.sources[..], &project.bases].concat();
        sources.sort_by(|a, b| a.path.cmp(&b.path));
        let loaded: Vec<Loaded> = parallel::map(&sources, read);
        let defines = |loaded: &Loaded| match loaded.role.is_partial() {
            true => Vec::new(),
            false => loaded.unit.keys().collect(),
        };
        let defines: Vec<Vec<Key>> = loaded.iter().map(defines).collect();
        let paths = sources.iter().map(|source| source.path.clone());
        Self {
            index: Index::new(paths.zip(defines.iter().map(Vec::as_slice))),
            project,
            sources,
            loaded,
        }
    }

    pub fn position(&self, path: &Path) -> Option<usize> {
        self.sources
            .binary_search_by(|source| (*source.path).cmp(path))
            .ok()
    }

    pub fn scope_with_past<'s>(&'s self, position: usize, old: &'s Self) -> Scope<'s> {
        Scope::new(
            &self.sources[position].path,
            self.unit(position),
            Some(self),
            Some(old),
        )
    }

    pub fn scope(&self, position: usize) -> Scope<'_> {
        Scope::new(
            &self.sources[position].path,
            self.unit(position),
            Some(self),
            None,
        )
    }
}

impl Library for Snapshot<'_> {
    fn index(&self) -> &Index {
        &self.index
    }

    fn is_requested(&self, position: usize) -> bool {
        self.sources[position].is_requested
    }

    fn unit(&self, position: usize) -> &Unit {
        &self.loaded[position].unit
    }
}
