//! The builds that no kustomization file describes, and which deployer applies which unit.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::build::Build;
use super::deployer::Deployer;
use crate::expand::helm::Wanted;
use crate::expand::kustomize::{Graph, Reader};
use crate::model::Finding;
use crate::source::{FileId, Span};

#[derive(Clone, Default)]
pub struct Builds {
    /// Each under a path of its own, such as `clusters/prod.yaml/flux-system.prod`.
    by_path: FxHashMap<PathBuf, Arc<Build>>,
    /// The builds that each file is an input of.
    readers: FxHashMap<FileId, Vec<PathBuf>>,
    /// The builds that share some inputs, by the address of that list, and the groups of each such file.
    groups: FxHashMap<usize, Vec<PathBuf>>,
    groups_of: FxHashMap<FileId, Vec<usize>>,
    /// Templates and values, which are checked only through the builds that read them.
    pub consumed: FxHashSet<FileId>,
    /// The kinds that templates spell out.
    pub kinds: FxHashSet<SmolStr>,
    /// The charts that come from a registry and were not given.
    pub wanted: Vec<Wanted>,
    /// The releases whose chart cannot be had for any other reason.
    pub elsewhere: Vec<Span>,
    /// During the search: the Flux builds that hold Applications or HelmReleases.
    pub(super) with_releases: Vec<(PathBuf, Build)>,
    /// Every deployer, also those that apply nothing of ours.
    pub deployers: Vec<Arc<Deployer>>,
    /// By unit.
    applied_by: FxHashMap<PathBuf, Vec<Arc<Deployer>>>,
    /// What went wrong in the search, such as a limit.
    pub findings: Vec<Finding>,
    /// Some deployer applies a Cluster.
    pub applies_clusters: bool,
    /// The repository shows where some management cluster is bootstrapped from.
    pub has_managements: bool,
    has_blind_spot: bool,
}

impl Builds {
    /// No file may lie at `path`, and it must be the same in an earlier state.
    pub fn add(&mut self, path: PathBuf, build: Build, reader: &dyn Reader, graph: &mut Graph) {
        if build.rendering().is_none() {
            graph.add_build(&path, &build.resources(reader));
        }
        if let Some(files) = &build.shared {
            let group = files.as_ptr().addr();
            if self.is_new_group(files) {
                for file in files.iter() {
                    self.groups_of.entry(*file).or_default().push(group);
                }
            }
            self.groups.entry(group).or_default().push(path.clone());
        }
        for input in build.inputs() {
            let readers = self.readers.entry(input.file).or_default();
            readers.push(path.clone());
        }
        if let Some(deployer) = &build.deployer {
            self.apply(path.clone(), deployer);
        }
        self.by_path.insert(path, Arc::new(build));
    }

    /// Whether no build so far shares these inputs.
    pub fn is_new_group(&self, files: &Arc<[FileId]>) -> bool {
        !self.groups.contains_key(&files.as_ptr().addr())
    }

    pub fn all(&self) -> impl Iterator<Item = &Build> {
        self.by_path.values().map(|build| &**build)
    }

    /// Notes that a deployer applies a unit as it is: a file, or a top-level kustomization.
    pub fn apply(&mut self, unit: PathBuf, deployer: &Arc<Deployer>) {
        let deployers = self.applied_by.entry(unit).or_default();
        deployers.push(deployer.clone());
    }

    pub fn at(&self, path: &Path) -> Option<&Arc<Build>> {
        self.by_path.get(path)
    }

    pub fn deployers_of(&self, unit: &Path) -> &[Arc<Deployer>] {
        if self.applied_by.is_empty() {
            return &[];
        }
        self.applied_by.get(unit).map_or(&[], Vec::as_slice)
    }

    /// Each unit that some deployer applies.
    pub fn applied(&self) -> impl Iterator<Item = (&Path, &[Arc<Deployer>])> {
        self.applied_by
            .iter()
            .map(|(unit, deployers)| (unit.as_path(), &deployers[..]))
    }

    /// Whether Clusters get to their management cluster through deployers, all of which are known.
    /// A file that none of them applies is then only a file.
    pub fn is_closed(&self) -> bool {
        self.applies_clusters && !self.has_blind_spot
    }

    pub fn is_input(&self, file: FileId) -> bool {
        self.readers.contains_key(&file) || self.groups_of.contains_key(&file)
    }

    /// Works out what holds of all deployers, once the last is listed.
    pub(super) fn finish(&mut self) {
        self.has_managements = self.deployers.iter().any(|own| own.management.is_some());
        self.has_blind_spot = self.deployers.iter().any(|own| own.may_apply_any_file);
    }

    /// The builds whose settings or variables are in any of the files.
    pub fn readers_of(&self, files: &[FileId]) -> BTreeSet<&Path> {
        if self.by_path.is_empty() {
            return BTreeSet::new();
        }
        let readers = files.iter().filter_map(|file| self.readers.get(file));
        let groups = files.iter().filter_map(|file| self.groups_of.get(file));
        let groups: FxHashSet<&usize> = groups.flatten().collect();
        let sharers = groups.into_iter().map(|group| &self.groups[group]);
        readers
            .chain(sharers)
            .flatten()
            .map(PathBuf::as_path)
            .collect()
    }

    /// For an old state: marks the hidden values that have changed since.
    pub fn note_changes_in(&mut self, newer: &Self) {
        for (path, old) in &mut self.by_path {
            if let Some(new) = newer.by_path.get(path) {
                Arc::make_mut(old).note_changes_in(new);
            }
        }
    }
}
