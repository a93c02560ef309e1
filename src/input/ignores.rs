//! What Git ignores: whatever an ignore file matches, unless it is tracked.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound::{Included, Unbounded};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::git;

pub const IGNORE_FILE: &str = ".gitignore";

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

/// What holds inside one folder.
#[derive(Clone)]
pub struct Ignores<'a> {
    /// The ignore files in force, outermost first.
    files: Vec<Arc<Gitignore>>,
    /// The folder is ignored, and was entered for the tracked files in it.
    is_ignored: bool,
    repository: Option<Arc<Path>>,
    tracked: &'a Tracked,
}

impl<'a> Ignores<'a> {
    /// Without the ignore file of `root` itself.
    pub fn above(root: &Path, tracked: &'a Tracked) -> Self {
        let mut ignores = Self {
            files: Vec::new(),
            is_ignored: false,
            repository: git::repository_root(root).map(Arc::from),
            tracked,
        };
        if let Some(repository) = ignores.repository.clone() {
            ignores.read(&repository, ".git/info/exclude");
            let parents: Vec<&Path> = root
                .ancestors()
                .skip(1)
                .take_while(|folder| folder.starts_with(&repository))
                .collect();
            for folder in parents.into_iter().rev() {
                ignores.read(folder, IGNORE_FILE);
            }
        }
        ignores
    }

    pub fn read(&mut self, folder: &Path, name: &str) {
        let file = folder.join(name);
        if file.is_file() {
            let mut builder = GitignoreBuilder::new(folder);
            // Like Git, go by the lines that can be read.
            let _ = builder.add(file);
            let rules = builder.build().ok().filter(|rules| !rules.is_empty());
            self.files.extend(rules.map(Arc::new));
        }
    }

    /// For a subfolder, without its own ignore file.
    pub fn below(&self, folder: &Path) -> Self {
        Self {
            is_ignored: self.is_ignored || self.matches(folder, true),
            ..self.clone()
        }
    }

    pub fn cover(&self, path: &Path, is_folder: bool) -> bool {
        let is_tracked = |repository: &Arc<Path>| self.tracked.has_any_within(path, repository);
        (self.is_ignored || self.matches(path, is_folder))
            && !self.repository.as_ref().is_some_and(is_tracked)
    }

    fn matches(&self, path: &Path, is_folder: bool) -> bool {
        self.files
            .iter()
            .rev()
            .map(|rules| rules.matched(path, is_folder))
            .find(|verdict| !verdict.is_none())
            .is_some_and(|verdict| verdict.is_ignore())
    }
}
