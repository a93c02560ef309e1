//! What Git ignores: whatever an ignore file matches, unless it is tracked.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound::{Included, Unbounded};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::git;

/// For each repository: the tracked files that its ignore files match. Git is asked once, and only if need be.
#[derive(Default)]
pub struct Tracked(Mutex<BTreeMap<PathBuf, BTreeSet<PathBuf>>>);

impl Tracked {
    fn has_any_within(&self, path: &Path, repository: &Path) -> bool {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let files = known
            .entry(repository.to_owned())
            .or_insert_with(|| git::tracked_despite_ignores(repository));
        let next = files.range::<Path, _>((Included(path), Unbounded)).next();
        next.is_some_and(|file| file.starts_with(path))
    }
}

pub struct Ignores<'a> {
    /// The ignore files in force, outermost first, each with the depth below which it applies.
    files: Vec<(usize, Gitignore)>,
    /// The depth of an ignored folder that was entered for the tracked files in it.
    ignored_folder: Option<usize>,
    repository: Option<PathBuf>,
    tracked: &'a Tracked,
}

impl<'a> Ignores<'a> {
    pub fn above(root: &Path, tracked: &'a Tracked) -> Self {
        let mut ignores = Self {
            files: Vec::new(),
            ignored_folder: None,
            repository: git::repository_root(root),
            tracked,
        };
        if let Some(repository) = ignores.repository.clone() {
            ignores.read(&repository, ".git/info/exclude", 0);
            let parents: Vec<&Path> = root
                .ancestors()
                .skip(1)
                .take_while(|folder| folder.starts_with(&repository))
                .collect();
            parents
                .into_iter()
                .rev()
                .for_each(|folder| ignores.read(folder, ".gitignore", 0));
        }
        ignores
    }

    fn read(&mut self, folder: &Path, name: &str, depth: usize) {
        let file = folder.join(name);
        if file.is_file() {
            let mut builder = GitignoreBuilder::new(folder);
            // Like Git, go by the lines that can be read.
            let _ = builder.add(file);
            self.files.extend(
                builder
                    .build()
                    .ok()
                    .filter(|rules| !rules.is_empty())
                    .map(|rules| (depth, rules)),
            );
        }
    }

    pub fn enter(&mut self, folder: &Path, depth: usize) {
        if depth > 0 && self.ignored_folder.is_none() && self.matches(folder, true) {
            self.ignored_folder = Some(depth);
        }
        self.read(folder, ".gitignore", depth + 1);
    }

    pub fn leave_to(&mut self, depth: usize) {
        self.files.retain(|(from, _)| *from <= depth);
        self.ignored_folder.take_if(|folder| *folder >= depth);
    }

    pub fn cover(&self, path: &Path, is_folder: bool) -> bool {
        let is_tracked = |repository: &PathBuf| self.tracked.has_any_within(path, repository);
        (self.ignored_folder.is_some() || self.matches(path, is_folder))
            && !self.repository.as_ref().is_some_and(is_tracked)
    }

    fn matches(&self, path: &Path, is_folder: bool) -> bool {
        self.files
            .iter()
            .rev()
            .map(|(_, rules)| rules.matched(path, is_folder))
            .find(|verdict| !verdict.is_none())
            .is_some_and(|verdict| verdict.is_ignore())
    }
}
