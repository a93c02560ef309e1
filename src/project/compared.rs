//! The units that each of two states needs for the other's sake.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use super::deployer::Deployer;
use super::open::Project;
use super::unit_source::Source;
use super::units::guarded;
use crate::expand::kustomize::is_kustomization;
use crate::limits;
use crate::parallel;
use crate::source::FileId;

/// A unit that one state adds may be a base in the other, whose builds are then needed in turn.
const ROUNDS: usize = 3;

impl Project<'_> {
    /// A given file may change what is applied far from it. Both states then need those units.
    pub(super) fn match_units(&mut self, old: &mut Self) {
        let mut wanted = self.redeployed(old);
        let mut seen = BTreeSet::new();
        for _ in 0..ROUNDS {
            let sources = self.sources.iter().chain(&old.sources);
            let builds = sources.filter(|source| source.is_requested && source.build.is_some());
            wanted.extend(builds.map(|source| source.path.to_path_buf()));
            wanted.retain(|path| seen.insert(path.clone()));
            self.add_units(&wanted, true);
            old.add_units(&wanted, true);
        }
        let tenants = self.tenants_of_lost_namespaces(old);
        self.add_units(&tenants, false);
        old.add_units(&tenants, false);
    }

    fn add_units(&mut self, paths: &BTreeSet<PathBuf>, is_requested: bool) {
        let is_missing = |path: &&PathBuf| match Source::position(&self.sources, path) {
            Some(position) => is_requested && !self.sources[position].is_requested,
            None => self.builds.at(path).is_some() || self.store.files.is_file(path),
        };
        let missing = paths.iter().filter(is_missing);
        let ids: Vec<FileId> = missing.map(|path| self.store.id(path)).collect();
        if ids.is_empty() {
            return;
        }
        let mut sources = self.plan(&ids, is_requested);
        // Of two for one unit, the first stays.
        if is_requested {
            std::mem::swap(&mut sources, &mut self.sources);
        }
        self.add(sources);
    }

    /// The units that other deployers apply than before, where a given file has a say in that.
    fn redeployed(&self, old: &Self) -> BTreeSet<PathBuf> {
        let mut units = BTreeSet::new();
        if self.builds.deployers.is_empty() && old.builds.deployers.is_empty() {
            return units;
        }
        let given = [self, old].map(|state| state.requested_paths());
        let given = given.iter().flatten().map(|path| &**path);
        // These decide which of the files below them are built.
        let is_a_list =
            |path: &&Path| is_kustomization(path) || super::discovery::is_a_list_of_files(path);
        let folders: FxHashSet<&Path> = given
            .clone()
            .filter(is_a_list)
            .filter_map(Path::parent)
            .collect();
        for (state, other) in [(self, old), (old, self)] {
            let steering = state.graph.reach(
                state
                    .graph
                    .roots(given.clone())
                    .into_iter()
                    .chain(given.clone()),
            );
            let is_steered = |deployer: &Arc<Deployer>| {
                let mut files = deployer
                    .lineage()
                    .flat_map(Deployer::files)
                    .filter_map(|id| state.store.path(id));
                files.any(|path| steering.contains(&*path))
            };
            for (unit, deployers) in state.builds.applied() {
                let others = other.builds.deployers_of(unit);
                let is_same = deployers.len() == others.len()
                    && deployers
                        .iter()
                        .zip(others)
                        .all(|(a, b)| a.is_called_like(b));
                let is_listed =
                    |path: &Path| path.ancestors().any(|folder| folders.contains(folder));
                let place = state.builds.at(unit).and_then(|build| build.place());
                if place.is_some_and(is_listed)
                    || (!is_same && (is_listed(unit) || deployers.iter().any(is_steered)))
                {
                    units.insert(unit.to_owned());
                }
            }
        }
        units
    }

    fn namespaces(&self) -> FxHashSet<SmolStr> {
        let of_unit = |source: &Source| {
            let objects = guarded(source, || self.loader().read(source)).unit.objects;
            objects
                .into_iter()
                .filter(|object| object.is_namespace())
                .map(|object| object.name)
        };
        let given = Vec::from_iter(self.sources.iter().filter(|source| source.is_requested));
        FxHashSet::from_iter(parallel::flat_map(&given, |source| of_unit(source)))
    }

    /// The files around the given ones that may put something in a Namespace which those no longer have.
    fn tenants_of_lost_namespaces(&self, old: &Self) -> BTreeSet<PathBuf> {
        if !old.survey.kinds.contains("Namespace") {
            return BTreeSet::new();
        }
        let around = self.store.files.surroundings(limits::NEIGHBOURS);
        if around.is_empty() {
            return BTreeSet::new();
        }
        let lost = &old.namespaces() - &self.namespaces();
        let names_one = |path: &PathBuf| {
            let file = self.store.open(self.store.id(path));
            file.is_ok_and(|file| lost.iter().any(|name| file.contains(name)))
        };
        BTreeSet::from_iter(parallel::filter(&around, |path| {
            !lost.is_empty() && names_one(path)
        }))
    }

    /// Whether an old unit was only a file then, and is now taken up by something that was there already.
    pub(super) fn takes_up(&self, unit: &Source, old: &Self) -> bool {
        if !unit.deployers.is_empty() || !old.builds.deployers_of(&unit.path).is_empty() {
            return false;
        }
        let mut builds = self.graph.roots([&*unit.path]);
        builds.remove(&*unit.path);
        let was_a_build = |path: &&Path| {
            old.builds.at(path).is_some()
                || (old.graph.is_top(path) && old.store.files.is_file(path))
        };
        if builds.iter().any(was_a_build) {
            return true;
        }
        let mut units = builds.into_iter().chain([&*unit.path]);
        old.builds.is_closed() && units.any(|path| !self.builds.deployers_of(path).is_empty())
    }
}
