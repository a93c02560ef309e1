//! Where files come from: a disk, a Git revision, or either with some files replaced.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

pub trait Files: Sync {
    /// Fails with `FileTooLarge` past the size limit.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    fn is_file(&self, path: &Path) -> bool;

    /// Whether a folder holds a file with one of these names.
    fn holds_any(&self, folder: &Path, names: &[String]) -> bool {
        names.iter().any(|name| self.is_file(&folder.join(name)))
    }

    /// What the repository has at or below a path.
    fn presence(&self, _path: &Path) -> Presence {
        Presence::Other
    }

    /// The names in a folder, sorted, and whether each is a folder. Links count only within the repository.
    fn entries(&self, _folder: &Path) -> Vec<(String, bool)> {
        Vec::new()
    }

    /// At most `most` other manifests of the same repository, the nearest first.
    fn surroundings(&self, _most: usize) -> Vec<PathBuf> {
        Vec::new()
    }

    /// The scripts and Terraform files that the walks so far have met.
    fn scripts(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// The files whose text is not the one that is stored.
    fn edited(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// The repository's manifests that the user's excludes keep out of the report. An edit still reaches them.
    fn excluded(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// Whether the user's excludes cover a file of any kind.
    fn is_excluded(&self, _path: &Path) -> bool {
        false
    }

    /// The name of a file with every link followed, so that two ways to it give one file.
    fn without_links(&self, path: PathBuf) -> PathBuf {
        path
    }

    /// Whether a folder lies within the repository of the requested files.
    fn is_in_repository(&self, _folder: &Path) -> bool {
        false
    }

    /// The URLs of the remotes of the Git repository at `root`. They may hold credentials.
    fn remotes(&self, _root: &Path) -> Vec<String> {
        Vec::new()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Missing,
    NoManifests,
    /// There are manifests, or there may be some that are not checked out.
    Other,
}

/// One state of the repository.
pub struct Repository<'a> {
    pub files: &'a dyn Files,
    /// The manifests and kustomizations that it is known to hold.
    pub paths: &'a BTreeSet<PathBuf>,
    /// Today's files, which know where the repository begins and where it was cloned from.
    pub checkout: &'a dyn Files,
}

/// Other files as they would be after some edits.
#[derive(Clone)]
pub struct Overlay<'a> {
    pub below: &'a dyn Files,
    pub edited: BTreeMap<PathBuf, Vec<u8>>,
}

impl<'a> Overlay<'a> {
    pub fn new(below: &'a dyn Files) -> Self {
        Self {
            below,
            edited: BTreeMap::new(),
        }
    }
}

impl Files for Overlay<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self.edited.get(path) {
            Some(bytes) => Ok(bytes.clone()),
            None => self.below.read(path),
        }
    }

    fn is_file(&self, path: &Path) -> bool {
        self.edited.contains_key(path) || self.below.is_file(path)
    }

    fn presence(&self, path: &Path) -> Presence {
        match self.edited.keys().any(|edited| edited.starts_with(path)) {
            true => Presence::Other,
            false => self.below.presence(path),
        }
    }

    fn entries(&self, folder: &Path) -> Vec<(String, bool)> {
        let mut entries = self.below.entries(folder);
        for inner in self
            .edited
            .keys()
            .filter_map(|path| path.strip_prefix(folder).ok())
        {
            let name = inner.iter().next().unwrap_or_default().to_string_lossy();
            entries.push((name.into_owned(), inner.iter().count() > 1));
        }
        entries.sort();
        entries.dedup();
        entries
    }

    fn surroundings(&self, most: usize) -> Vec<PathBuf> {
        self.below.surroundings(most)
    }

    fn scripts(&self) -> Vec<PathBuf> {
        self.below.scripts()
    }

    fn edited(&self) -> Vec<PathBuf> {
        self.edited
            .keys()
            .cloned()
            .chain(self.below.edited())
            .collect()
    }

    fn excluded(&self) -> Vec<PathBuf> {
        self.below.excluded()
    }

    fn is_excluded(&self, path: &Path) -> bool {
        self.below.is_excluded(path)
    }

    fn without_links(&self, path: PathBuf) -> PathBuf {
        self.below.without_links(path)
    }

    fn is_in_repository(&self, folder: &Path) -> bool {
        self.below.is_in_repository(folder)
    }

    fn remotes(&self, root: &Path) -> Vec<String> {
        self.below.remotes(root)
    }
}
