//! The builds that no kustomization file describes, and which deployer applies which unit.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::build::Build;
use super::deployer::Deployer;
use crate::expand::kustomize::{Graph, Reader};
use crate::model::Finding;
use crate::source::FileId;

#[derive(Clone, Default)]
pub struct Builds {
    /// Each under a path of its own, such as `clusters/prod.yaml/flux-system.prod`.
    by_path: BTreeMap<PathBuf, Arc<Build>>,
    /// The builds that each file is an input of.
    readers: FxHashMap<FileId, Vec<PathBuf>>,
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
        graph.add_build(&path, &build.resources(reader));
        for input in build.inputs() {
            let readers = self.readers.entry(input.file).or_default();
            readers.push(path.clone());
        }
        if let Some(deployer) = &build.deployer {
            self.apply(path.clone(), deployer);
        }
        self.by_path.insert(path, Arc::new(build));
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
        self.readers.contains_key(&file)
    }

    /// Works out what holds of all deployers, once the last is listed.
    pub(super) fn finish(&mut self) {
        self.has_managements = self.deployers.iter().any(|own| own.management.is_some());
        self.has_blind_spot = self.deployers.iter().any(|own| own.may_apply_any_file);
    }

    /// The builds whose settings or variables are in any of the files.
    pub fn readers_of(&self, files: &[FileId]) -> BTreeSet<&Path> {
        if self.readers.is_empty() {
            return BTreeSet::new();
        }
        let readers = files.iter().filter_map(|file| self.readers.get(file));
        readers.flatten().map(PathBuf::as_path).collect()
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
