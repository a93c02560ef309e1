//! Finds manifests in folders, honouring `.gitignore` and the user's excludes.

use std::fs::{self, FileType};
use std::io;
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

use super::ignores::{IGNORE_FILE, Ignores, Tracked};
use crate::parallel;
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

/// A path that could not be read, and why.
pub type Fault = (PathBuf, String);

/// All that a whole walk gives.
#[derive(Default)]
pub struct Walked {
    pub met: Vec<Met>,
    pub faults: Vec<Fault>,
    /// The folders that hold nothing but manifests and folders.
    pub plain_folders: Vec<PathBuf>,
}

enum Entry<'a> {
    Met(Met),
    Folder(PathBuf, Ignores<'a>),
    LeftOut,
}

/// A folder's files and then its folders, each by name. Its ignore file is added to `ignores`.
fn list(folder: &Path, ignores: &mut Ignores) -> io::Result<Vec<(PathBuf, FileType)>> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        entries.push((entry.path(), entry.file_type()?));
    }
    entries.sort_unstable_by(|a, b| {
        (a.1.is_dir(), a.0.as_os_str()).cmp(&(b.1.is_dir(), b.0.as_os_str()))
    });
    if entries
        .iter()
        .any(|(path, _)| paths::file_name(path) == IGNORE_FILE.as_bytes())
    {
        ignores.read(folder, IGNORE_FILE);
    }
    Ok(entries)
}

/// A walk meets the manifests, the scripts, and the files that are passed over for their ending, each folder's
/// own files first. It never follows a link to a folder.
impl<'a> Walker<'a> {
    pub fn takes(&self, path: &Path, root: &Path) -> bool {
        is_manifest(path) || self.includes.cover(path, root)
    }

    pub fn walk_all(&self, root: &Path) -> Walked {
        self.walk_below(root, Ignores::above(root, self.tracked), root)
    }

    fn walk_below(&self, folder: &Path, mut ignores: Ignores<'a>, root: &Path) -> Walked {
        let mut walked = Walked::default();
        let entries = match list(folder, &mut ignores) {
            Ok(entries) => entries,
            Err(error) => {
                walked.faults.push((folder.to_owned(), error.to_string()));
                return walked;
            }
        };
        if entries
            .iter()
            .all(|(path, kind)| kind.is_dir() || is_manifest(path))
        {
            walked.plain_folders.push(folder.to_owned());
        }
        let mut folders = Vec::new();
        for (path, kind) in entries {
            match self.judge(path, kind, &ignores, root) {
                Entry::Met(met) => walked.met.push(met),
                Entry::Folder(path, ignores) => folders.push((path, ignores)),
                Entry::LeftOut => {}
            }
        }
        let walk =
            |(path, ignores): &(PathBuf, Ignores<'a>)| self.walk_below(path, ignores.clone(), root);
        for below in parallel::map(&folders, walk) {
            walked.met.extend(below.met);
            walked.faults.extend(below.faults);
            walked.plain_folders.extend(below.plain_folders);
        }
        walked
    }

    /// The paths that a walk meets first, for as long as `take` wants more. At most `most_entries` entries of any
    /// kind are looked at, and what cannot be read is passed over.
    pub fn walk_some(
        &self,
        root: &Path,
        most_entries: usize,
        take: &mut dyn FnMut(PathBuf) -> bool,
    ) {
        let mut waiting = vec![(root.to_owned(), Ignores::above(root, self.tracked))];
        let mut seen = 0;
        while let Some((folder, mut ignores)) = waiting.pop() {
            let first_below = waiting.len();
            for (path, kind) in list(&folder, &mut ignores).unwrap_or_default() {
                seen += 1;
                let wants_more = match self.judge(path, kind, &ignores, root) {
                    Entry::Met(met) => take(met.path),
                    Entry::Folder(path, ignores) => {
                        waiting.push((path, ignores));
                        true
                    }
                    Entry::LeftOut => true,
                };
                if !wants_more || seen >= most_entries {
                    return;
                }
            }
            waiting[first_below..].reverse();
        }
    }

    fn judge(
        &self,
        path: PathBuf,
        kind: FileType,
        ignores: &Ignores<'a>,
        root: &Path,
    ) -> Entry<'a> {
        let is_left_out = |path: &Path| {
            ignores.cover(path, kind.is_dir())
                || self.excludes.cover(path, root)
                || self.reserved.iter().any(|other| other == path)
        };
        if kind.is_dir() {
            let is_other_tree = paths::file_name(&path) == b".git"
                || self.covered.contains(&path)
                || (self.stays_inside && path.join(".git").exists());
            if is_other_tree || is_left_out(&path) {
                return Entry::LeftOut;
            }
            let ignores = ignores.below(&path);
            return Entry::Folder(path, ignores);
        }
        let is_link = kind.is_symlink();
        let is_named_so = self.takes(&path, root) || is_passed_over(&path) || is_script(&path);
        if (is_link && self.stays_inside) || (is_named_so && is_left_out(&path)) {
            return Entry::LeftOut;
        }
        let is_folder = is_link && path.is_dir();
        let is_met = if is_folder {
            !self.excludes.cover(&path, root)
        } else {
            is_named_so && (kind.is_file() || (is_link && path.is_file()))
        };
        if !is_met {
            return Entry::LeftOut;
        }
        Entry::Met(Met {
            path,
            is_link,
            is_folder,
        })
    }
}
