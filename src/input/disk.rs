//! The files on disk, with whatever came through a pipe laid over them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::git;
use super::walk::{Globs, Walker};
use crate::limits;
use crate::project::Files;

/// A repository may hold many other files for each manifest.
const ENTRIES_PER_MANIFEST: usize = 10;

#[derive(Default)]
pub struct Disk {
    pub excludes: Globs,
    pub includes: Globs,
    /// Paths that hold the old state.
    pub reserved: Vec<PathBuf>,
    /// The files that were asked for, one by one or through a folder.
    pub files: BTreeSet<PathBuf>,
    pub named: BTreeSet<PathBuf>,
    pub folders: Vec<PathBuf>,
    /// Files that a walk left out for their ending.
    pub passed_over: Vec<PathBuf>,
    pub faults: Vec<(PathBuf, String)>,
    /// What can be read only once.
    pub piped: BTreeMap<PathBuf, Vec<u8>>,
    /// The folder of each path that was given, with the outermost folder to search for its neighbours.
    homes: BTreeMap<PathBuf, PathBuf>,
    /// Whether some path lies outside any Git repository, so that nothing bounds what it may name.
    is_unbounded: bool,
}

impl Disk {
    /// Adds a file, or the manifests in a folder.
    pub fn add(&mut self, path: PathBuf, working_folder: &Path) {
        match fs::metadata(&path) {
            Ok(metadata) if metadata.is_dir() => {
                let walker = Walker {
                    excludes: &self.excludes,
                    includes: &self.includes,
                    reserved: &self.reserved,
                    covered: &[],
                    stays_inside: false,
                };
                let mut files = Vec::new();
                for found in walker.walk(&path, usize::MAX) {
                    match found {
                        Ok(file) if walker.takes(&file, &path) => files.push(file),
                        Ok(file) => self.passed_over.push(file),
                        Err(fault) => self.faults.push(fault),
                    }
                }
                self.files.append(&mut files.into_iter().collect());
                self.add_home(&path, working_folder);
                self.folders.push(path);
            }
            Ok(_) if self.excludes.cover(&path, path.parent().unwrap_or(&path)) => {}
            Ok(metadata) if metadata.is_file() => {
                self.add_home(path.parent().unwrap_or(&path), working_folder);
                self.named.insert(path.clone());
                self.files.insert(path);
            }
            // A shell's `<(command)` has a writer. Any other pipe or device could block for ever.
            Ok(_)
                if ["/dev/fd", "/dev/stdin", "/proc/self/fd"]
                    .iter()
                    .any(|start| path.starts_with(start)) =>
            {
                match fs::File::open(&path).and_then(read_capped) {
                    Ok(bytes) => self.add_piped(path, bytes),
                    Err(error) => self.faults.push((path, error.to_string())),
                }
            }
            Ok(_) => self
                .faults
                .push((path, "it is not a regular file".to_owned())),
            Err(error) => self.faults.push((path, error.to_string())),
        }
    }

    pub fn add_piped(&mut self, path: PathBuf, bytes: Vec<u8>) {
        self.named.insert(path.clone());
        self.files.insert(path.clone());
        self.piped.insert(path, bytes);
    }

    pub fn add_home(&mut self, folder: &Path, working_folder: &Path) {
        if !self.homes.contains_key(folder) {
            let repository = git::repository_root(folder);
            self.is_unbounded |= repository.is_none();
            // The root and the home folder hold far more than one project.
            let is_project = working_folder.parent().is_some()
                && std::env::home_dir().as_deref() != Some(working_folder);
            let fallback = if is_project && folder.starts_with(working_folder) {
                working_folder
            } else {
                folder
            };
            let outermost = repository.unwrap_or_else(|| fallback.to_owned());
            self.homes.insert(folder.to_owned(), outermost);
        }
    }

    fn may_read(&self, path: &Path) -> bool {
        self.is_unbounded || self.files.contains(path) || self.is_in_repository(path)
    }
}

/// Reads one byte past the limit, so that going over it shows.
pub(super) fn read_capped(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source
        .take(limits::FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if let Some(bytes) = self.piped.get(path) {
            return if bytes.len() > limits::FILE_BYTES {
                Err(io::ErrorKind::FileTooLarge.into())
            } else {
                Ok(bytes.clone())
            };
        }
        let metadata = fs::metadata(path)?;
        match metadata.len() {
            _ if !metadata.is_file() || !self.may_read(path) => Err(io::Error::other(
                "it is not a regular file of this repository",
            )),
            length if length > limits::FILE_BYTES as u64 => Err(io::ErrorKind::FileTooLarge.into()),
            _ => fs::read(path),
        }
    }

    fn is_file(&self, path: &Path) -> bool {
        self.piped.contains_key(path)
            || (path.is_file() && (self.may_read(path) || path.ends_with("Chart.yaml")))
    }

    fn surroundings(&self, most: usize) -> Vec<PathBuf> {
        let mut covered = self.folders.clone();
        let mut found = Vec::new();
        let mut rings: Vec<(usize, &Path)> = self
            .homes
            .iter()
            .flat_map(|(home, outermost)| {
                home.ancestors()
                    .take_while(move |folder| folder.starts_with(outermost))
                    .enumerate()
            })
            .collect();
        rings.sort();
        for (_, folder) in rings {
            if found.len() < most && !covered.iter().any(|done| folder.starts_with(done)) {
                let walker = Walker {
                    excludes: &self.excludes,
                    includes: &self.includes,
                    reserved: &self.reserved,
                    covered: &covered,
                    stays_inside: true,
                };
                found.extend(
                    walker
                        .walk(folder, most * ENTRIES_PER_MANIFEST)
                        .flatten()
                        .filter(|file| walker.takes(file, folder))
                        .take(most - found.len()),
                );
                covered.push(folder.to_owned());
            }
        }
        found
    }

    fn is_in_repository(&self, path: &Path) -> bool {
        self.homes
            .values()
            .any(|outermost| path.starts_with(outermost))
    }
}

/// Replaces a file's content in one step, keeping its mode and any link to it.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = fs::canonicalize(path)?;
    let permissions = fs::metadata(&target)?.permissions();
    if permissions.readonly() {
        return Err(io::Error::new(
            io::ErrorKind::PermissionDenied,
            "it is read-only",
        ));
    }
    let mut draft = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
    draft.write_all(bytes)?;
    draft.as_file().set_permissions(permissions)?;
    draft.as_file().sync_all()?;
    draft
        .persist(&target)
        .map(drop)
        .map_err(|failure| failure.error)
}
