//! Finds manifests in folders, honouring `.gitignore` and the user's excludes.

use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use walkdir::{DirEntry, WalkDir};

use super::ignores::{Ignores, Tracked};
use crate::project::{Presence, TEMPLATE_ENDINGS, is_script, unread_language};
use crate::source::paths;

pub const CONFIG_NAME: &str = ".capilint.yaml";

pub fn is_manifest(path: &Path) -> bool {
    let name = paths::file_name(path);
    let has_ending = |ending: &str| {
        name.len() > ending.len()
            && name[name.len() - ending.len()..].eq_ignore_ascii_case(ending.as_bytes())
    };
    let is_yaml = [".yaml", ".yml", ".json"].into_iter().any(has_ending);
    (is_yaml && name != CONFIG_NAME.as_bytes()) || name == b"Kustomization"
}

/// What a folder with these files amounts to.
pub fn presence_among(files: impl Iterator<Item = impl AsRef<Path>>) -> Presence {
    let mut files = files.peekable();
    if files.peek().is_none() {
        Presence::Missing
    } else if files.any(|file| is_manifest(file.as_ref())) {
        Presence::Other
    } else {
        Presence::NoManifests
    }
}

fn is_passed_over(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| TEMPLATE_ENDINGS.iter().any(|known| ending == *known))
        || unread_language(path).is_some()
}

/// Reads globs as `.gitignore` does: one with no `/` inside matches at any depth.
pub(super) fn glob_set(patterns: &[String]) -> Result<GlobSet, String> {
    let mut set = GlobSetBuilder::new();
    for pattern in patterns {
        let trimmed = pattern.trim_end_matches('/');
        let glob = if trimmed.contains('/') {
            trimmed.trim_start_matches("./").to_owned()
        } else {
            format!("**/{trimmed}")
        };
        set.add(
            GlobBuilder::new(&glob)
                .literal_separator(true)
                .build()
                .map_err(|error| format!("`{pattern}` is not a glob: {}", error.kind()))?,
        );
    }
    set.build().map_err(|error| error.to_string())
}

#[derive(Default)]
pub struct Globs {
    /// Each set of globs, with the folder that it is relative to.
    globs: Vec<(PathBuf, GlobSet)>,
}

impl Globs {
    pub fn add(&mut self, folder: &Path, patterns: &[String]) -> Result<(), String> {
        if !patterns.is_empty() {
            self.globs.push((folder.to_owned(), glob_set(patterns)?));
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.globs.is_empty()
    }

    /// Whether a glob matches the path or a folder above it, counting from the glob's own folder or else from `root`.
    pub fn cover(&self, path: &Path, root: &Path) -> bool {
        self.globs.iter().any(|(folder, globs)| {
            let relative = path
                .strip_prefix(folder)
                .or(path.strip_prefix(root))
                .unwrap_or(path);
            relative
                .ancestors()
                .any(|part| !part.as_os_str().is_empty() && globs.is_match(part))
                || (!path.starts_with(folder) && globs.is_match(path))
        })
    }
}

/// A file that a walk met.
pub struct Met {
    pub path: PathBuf,
    pub is_link: bool,
    /// A link to a folder, which a walk does not follow.
    pub is_folder: bool,
}

pub struct Walker<'a> {
    pub excludes: &'a Globs,
    pub includes: &'a Globs,
    /// Paths that hold something other than the manifests to lint.
    pub reserved: &'a [PathBuf],
    /// Folders that have been walked already.
    pub covered: &'a [PathBuf],
    /// Leave out links and nested repositories, which lead out of this one.
    pub stays_inside: bool,
    pub tracked: &'a Tracked,
}

impl Walker<'_> {
    pub fn takes(&self, path: &Path, root: &Path) -> bool {
        is_manifest(path) || self.includes.cover(path, root)
    }

    /// The manifests, the scripts, and the files that are passed over for their ending, below `root`, each folder's own files first. Links to folders are never followed.
    /// At most `most_entries` entries of any kind are looked at.
    pub fn walk(
        &self,
        root: &Path,
        most_entries: usize,
    ) -> impl Iterator<Item = Result<Met, (PathBuf, String)>> {
        let mut ignores = Ignores::above(root, self.tracked);
        let by_name = |a: &DirEntry, b: &DirEntry| {
            (a.file_type().is_dir(), a.path().as_os_str())
                .cmp(&(b.file_type().is_dir(), b.path().as_os_str()))
        };
        let entries = WalkDir::new(root)
            .sort_by(by_name)
            .into_iter()
            .filter_entry(move |entry| {
                let (path, is_folder) = (
                    entry.path(),
                    entry.file_type().is_dir() || entry.depth() == 0,
                );
                ignores.leave_to(entry.depth());
                let is_skipped = || {
                    let is_other_tree = || {
                        entry.file_name() == ".git"
                            || self.covered.iter().any(|folder| folder == path)
                            || (self.stays_inside && path.join(".git").exists())
                    };
                    (is_folder && is_other_tree())
                        || ignores.cover(path, is_folder)
                        || self.excludes.cover(path, root)
                        || self.reserved.iter().any(|other| other == path)
                };
                let is_wanted = entry.depth() == 0
                    || !(is_folder
                        || self.takes(path, root)
                        || is_passed_over(path)
                        || is_script(path))
                    || !is_skipped();
                if is_wanted && is_folder {
                    ignores.enter(path, entry.depth());
                }
                is_wanted
            });
        entries
            .take(most_entries)
            .filter_map(move |entry| match entry {
                Ok(entry)
                    if entry.depth() > 0 && entry.path_is_symlink() && entry.path().is_dir() =>
                {
                    let is_wanted = !self.stays_inside && !self.excludes.cover(entry.path(), root);
                    is_wanted.then(|| {
                        Ok(Met {
                            is_link: true,
                            is_folder: true,
                            path: entry.into_path(),
                        })
                    })
                }
                Ok(entry) => {
                    let is_file = entry.file_type().is_file()
                        || (entry.path_is_symlink()
                            && !self.stays_inside
                            && entry.path().is_file());
                    (is_file
                        && (self.takes(entry.path(), root)
                            || is_passed_over(entry.path())
                            || is_script(entry.path())))
                    .then(|| {
                        Ok(Met {
                            is_link: entry.path_is_symlink(),
                            is_folder: false,
                            path: entry.into_path(),
                        })
                    })
                }
                Err(error) => Some(Err((
                    error.path().unwrap_or(root).to_owned(),
                    error
                        .io_error()
                        .map_or_else(|| error.to_string(), ToString::to_string),
                ))),
            })
    }
}
