//! Which kustomization uses which files, so that patches are known as patches.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::faults::faults;
use super::kustomization::{Kustomization, Round, Source};
use super::{Reader, generators};
use crate::model::Finding;
use crate::yaml::Node;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    Patch,
    /// A manifest or another kustomization.
    Resource,
}

#[derive(Clone, Default)]
pub struct Graph {
    /// What each kustomization names.
    uses: BTreeMap<PathBuf, Vec<(PathBuf, Use)>>,
    /// The kustomizations that name each file.
    users: BTreeMap<PathBuf, Vec<(PathBuf, Use)>>,
    /// The kustomizations that read each file for its values or settings. It has no role in their builds.
    readers: BTreeMap<PathBuf, Vec<PathBuf>>,
    /// The kustomizations that kustomize refuses.
    pub faults: BTreeMap<PathBuf, Vec<Finding>>,
}

impl Graph {
    /// Reads the kustomizations, and those that they name in turn.
    pub fn new(mut pending: Vec<PathBuf>, reader: &dyn Reader) -> Self {
        let mut graph = Self::default();
        let mut seen = BTreeSet::new();
        let most = pending.len() + crate::limits::KUSTOMIZATION_VISITS;
        // A symbolic link can make a folder its own base under ever longer names.
        for _ in 0..crate::limits::KUSTOMIZATION_DEPTH {
            pending.retain(|path| seen.insert(path.clone()));
            // The given ones are all read. A build that reaches past this reports its own limit.
            pending.truncate(most.saturating_sub(graph.uses.len()));
            let read: Vec<_> = pending
                .par_drain(..)
                .filter_map(|path| {
                    let faults = faults(&*reader.file(&path)?);
                    let read = Kustomization::read(&path, reader);
                    Some((
                        read.map(|own| (named_by(&own, reader), read_by(&own, reader))),
                        faults,
                        path,
                    ))
                })
                .collect();
            for (named, faults, path) in read {
                if !faults.is_empty() {
                    graph.faults.insert(path.clone(), faults);
                }
                let Some((named, read)) = named else {
                    continue;
                };
                for file in read {
                    graph.readers.entry(file).or_default().push(path.clone());
                }
                for (file, how) in &named {
                    graph
                        .users
                        .entry(file.clone())
                        .or_default()
                        .push((path.clone(), *how));
                    pending.extend(super::is_kustomization(file).then(|| file.clone()));
                }
                graph.uses.insert(path, named);
            }
        }
        graph
    }

    /// Adds a build that no kustomization file describes.
    pub fn add_build(&mut self, path: &Path, resources: &[PathBuf]) {
        for resource in resources {
            let users = self.users.entry(resource.clone()).or_default();
            users.push((path.to_owned(), Use::Resource));
        }
        let named = resources.iter().map(|file| (file.clone(), Use::Resource));
        self.uses.insert(path.to_owned(), named.collect());
    }

    pub fn is_empty(&self) -> bool {
        self.uses.is_empty()
    }

    /// Each kustomization file, whether or not it can be read.
    pub fn kustomizations(&self) -> impl Iterator<Item = &Path> {
        let unread = self
            .faults
            .keys()
            .filter(|path| !self.uses.contains_key(*path));
        let all = self.uses.keys().chain(unread).map(PathBuf::as_path);
        all.filter(|path| super::is_kustomization(path))
    }

    /// Whether it is a build that no other uses.
    pub fn is_top(&self, path: &Path) -> bool {
        self.uses.contains_key(path) && !self.users.contains_key(path)
    }

    pub fn named_by(&self, kustomization: &Path) -> impl Iterator<Item = &Path> {
        let named = self.uses.get(kustomization).into_iter().flatten();
        named.map(|(path, _)| path.as_path())
    }

    pub fn faults_of(&self, kustomization: &Path) -> &[Finding] {
        self.faults.get(kustomization).map_or(&[], Vec::as_slice)
    }

    pub fn use_of(&self, file: &Path) -> Option<Use> {
        self.users.get(file)?.iter().map(|(_, how)| *how).max()
    }

    /// The top-level kustomizations that reach any of the files. A cycle has no top, so one of its members stands in.
    pub fn roots<'a>(&'a self, files: impl IntoIterator<Item = &'a Path>) -> BTreeSet<&'a Path> {
        let with_readers = |file: &'a Path| {
            let readers = self.readers.get(file).into_iter().flatten();
            readers.map(PathBuf::as_path).chain([file])
        };
        let above = closure(&self.users, files.into_iter().flat_map(with_readers));
        let kustomizations = || {
            above
                .iter()
                .copied()
                .filter(|path| self.uses.contains_key(*path))
        };
        let mut roots: BTreeSet<_> = kustomizations()
            .filter(|path| !self.users.contains_key(*path))
            .collect();
        let mut reached = self.reach(roots.iter().copied());
        for path in kustomizations() {
            if !reached.contains(path) {
                roots.insert(path);
                reached.extend(self.reach([path]));
            }
        }
        roots
    }

    /// The kustomizations and every file that they use, at any depth.
    pub fn reach<'a>(
        &'a self,
        kustomizations: impl IntoIterator<Item = &'a Path>,
    ) -> BTreeSet<&'a Path> {
        closure(&self.uses, kustomizations)
    }
}

fn closure<'a>(
    edges: &'a BTreeMap<PathBuf, Vec<(PathBuf, Use)>>,
    start: impl IntoIterator<Item = &'a Path>,
) -> BTreeSet<&'a Path> {
    let mut pending: Vec<&Path> = start.into_iter().collect();
    let mut reached = BTreeSet::new();
    while let Some(path) = pending.pop() {
        if reached.insert(path) {
            pending.extend(
                edges
                    .get(path)
                    .into_iter()
                    .flatten()
                    .map(|(next, _)| next.as_path()),
            );
        }
    }
    reached
}

fn named_by(kustomization: &Kustomization, reader: &dyn Reader) -> Vec<(PathBuf, Use)> {
    let sources = kustomization
        .resources()
        .chain(kustomization.list("components"))
        .filter_map(|entry| match kustomization.source(entry, reader) {
            Source::File(path) | Source::Kustomization(path) => Some((path, Use::Resource)),
            Source::Unavailable => None,
        });
    let patches = [Round::First, Round::AfterRenaming, Round::Last]
        .into_iter()
        .flat_map(|round| kustomization.patches(round, reader));
    sources
        .chain(patches.filter_map(|patch| {
            Some((patch.path.filter(|path| reader.is_file(path))?, Use::Patch))
        }))
        .collect()
}

/// The files of its generators, replacements and configurations.
fn read_by(kustomization: &Kustomization, reader: &dyn Reader) -> Vec<PathBuf> {
    let mut entries = kustomization.list("configurations").to_vec();
    let replacements = kustomization.list("replacements").iter();
    entries.extend(replacements.filter_map(|entry| entry.get("path").cloned()));
    for generator in generators::KINDS
        .iter()
        .flat_map(|(key, _)| kustomization.list(key))
    {
        let lists = ["envs", "files"]
            .into_iter()
            .filter_map(|key| generator.get(key));
        for entry in lists.flat_map(Node::items) {
            let (_, path) = generators::key_and_path(entry.text().unwrap_or_default());
            entries.push(Node::string(path, entry.span));
        }
    }
    let file = |entry: &Node| match kustomization.source(entry, reader) {
        Source::File(path) => Some(path),
        _ => None,
    };
    entries.iter().filter_map(file).collect()
}
