//! The files on disk, with whatever came through a pipe laid over them.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::ignores::Tracked;
use super::walk::{Globs, Walker, is_manifest};
use super::{bounds, git};
use crate::limits;
use crate::project::{Files, Presence, is_program, is_script};
use crate::source::PathSet;

/// A repository may hold many other files for each manifest.
const ENTRIES_PER_MANIFEST: usize = 10;

#[derive(Default)]
pub struct Disk {
    pub excludes: Globs,
    pub includes: Globs,
    /// Paths that hold the old state.
    pub reserved: Vec<PathBuf>,
    /// The files that were asked for, one by one or through a folder.
    pub files: PathSet,
    pub named: PathSet,
    /// Given as values, and so readable wherever they lie.
    pub values: PathSet,
    pub folders: Vec<PathBuf>,
    /// Files that a walk left out for their ending.
    pub passed_over: Vec<PathBuf>,
    pub links_out: Vec<PathBuf>,
    pub linked_folders: Vec<PathBuf>,
    pub faults: Vec<(PathBuf, String)>,
    /// What can be read only once.
    pub piped: BTreeMap<PathBuf, Vec<u8>>,
    /// Only stdin was given, with no file that it stands for.
    pub is_stream: bool,
    /// Met in any walk. They may pin a release.
    scripts: Mutex<BTreeSet<PathBuf>>,
    /// The folder of each path that was given, with the outermost folder to search for its neighbours.
    homes: BTreeMap<PathBuf, PathBuf>,
    /// Those outermost folders, each once.
    roots: BTreeSet<PathBuf>,
    /// Whether some path lies outside any Git repository, so that nothing bounds what it may name.
    is_unbounded: bool,
    /// For each folder that was looked into: whether it really lies in the repository.
    real_folders: Mutex<FxHashMap<OsString, bool>>,
    /// Those in which a walk found only manifests and folders.
    plain_folders: FxHashSet<OsString>,
    tracked: Tracked,
    hidden: OnceLock<BTreeSet<PathBuf>>,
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
                    tracked: &self.tracked,
                };
                let walked = walker.walk_all(&path);
                let mut files = Vec::with_capacity(walked.met.len());
                for met in walked.met {
                    let is_taken = walker.takes(&met.path, &path);
                    if met.is_folder {
                        // What lies in the walked folder is checked under its own name.
                        if !bounds::is_inside(&met.path, &path) {
                            self.linked_folders.push(met.path);
                        }
                    } else if !is_taken && is_script(&met.path) {
                        self.note_script(&met.path);
                        self.passed_over
                            .extend(is_program(&met.path).then_some(met.path));
                    } else if met.is_link
                        && bounds::leaves_its_repository(&met.path)
                        && !bounds::leaves_its_repository(&path)
                    {
                        self.links_out.push(met.path);
                    } else if is_taken {
                        files.push(met.path.into());
                    } else {
                        self.passed_over.push(met.path);
                    }
                }
                self.faults.extend(walked.faults);
                self.plain_folders
                    .extend(walked.plain_folders.into_iter().map(OsString::from));
                self.files.append(files.into_iter().collect());
                self.add_home(&path, working_folder);
                self.folders.push(path);
            }
            Ok(_) if self.excludes.cover(&path, path.parent().unwrap_or(&path)) => {}
            Ok(metadata) if metadata.is_file() => {
                self.add_home(path.parent().unwrap_or(&path), working_folder);
                self.named.insert(&path);
                self.files.insert(&path);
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

    fn note_script(&self, path: &Path) {
        if is_script(path) {
            let mut scripts = self.scripts.lock().unwrap_or_else(PoisonError::into_inner);
            scripts.insert(path.to_owned());
        }
    }

    /// A path among those that were asked for.
    pub fn first_input(&self) -> Option<&Path> {
        self.folders
            .first()
            .map(PathBuf::as_path)
            .or(self.files.first())
    }

    pub fn add_piped(&mut self, path: PathBuf, bytes: Vec<u8>) {
        self.named.insert(&path);
        self.files.insert(&path);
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
            self.roots.insert(outermost.clone());
            self.homes.insert(folder.to_owned(), outermost);
        }
    }

    /// Whether the commit may have files at or below a path that are not checked out.
    fn may_hide(&self, path: &Path) -> bool {
        let of_roots = || {
            self.roots
                .iter()
                .flat_map(|root| git::hidden_paths(root))
                .collect()
        };
        let hidden = self.hidden.get_or_init(of_roots);
        let first_below = hidden.range(path.to_owned()..).next();
        path.ancestors().any(|above| hidden.contains(above))
            || first_below.is_some_and(|below| below.starts_with(path))
    }

    /// Whether a path that was not asked for is a regular file that a repository's own files may name.
    fn may_read(&self, path: &Path) -> bool {
        let Ok(metadata) = fs::symlink_metadata(path) else {
            return false;
        };
        if self.is_unbounded {
            return metadata.is_file() || path.is_file();
        }
        let is_inside = |path: &Path| {
            self.roots
                .iter()
                .any(|root| path.starts_with(root) && bounds::is_inside(path, root))
        };
        if metadata.is_symlink() {
            return path.is_file() && is_inside(path);
        }
        let (Some(folder), true) = (path.parent(), metadata.is_file()) else {
            return false;
        };
        let verdicts = || {
            self.real_folders
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        let known = verdicts().get(folder.as_os_str()).copied();
        known.unwrap_or_else(|| {
            let verdict = is_inside(folder);
            verdicts().insert(folder.into(), verdict);
            verdict
        })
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
        if !self.files.contains(path) && !self.values.contains(path) && !self.may_read(path) {
            return Err(io::Error::other(
                "it is not a regular file of this repository",
            ));
        }
        let file = fs::File::open(path)?;
        let length = file.metadata()?.len();
        if length > limits::FILE_BYTES as u64 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let mut bytes = Vec::with_capacity(length as usize);
        file.take(length).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn is_file(&self, path: &Path) -> bool {
        self.files.contains(path)
            || self.may_read(path)
            || (path.ends_with("Chart.yaml") && path.is_file())
    }

    /// One listing is quicker than a lookup for each name.
    fn holds_any(&self, folder: &Path, names: &[String]) -> bool {
        if self.plain_folders.contains(folder.as_os_str())
            && !names.iter().any(|name| is_manifest(name.as_ref()))
        {
            return false;
        }
        let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.any(|entry| {
            let found = entry.file_name();
            names.iter().any(|name| found == **name) && self.is_file(&entry.path())
        })
    }

    fn presence(&self, path: &Path) -> Presence {
        if !self.is_in_repository(path) {
            return Presence::Other;
        }
        let entries = walkdir::WalkDir::new(path).into_iter().flatten();
        let files = entries.filter(|entry| !entry.file_type().is_dir());
        match super::walk::presence_among(files.map(walkdir::DirEntry::into_path)) {
            Presence::Other => Presence::Other,
            _ if self.may_hide(path) => Presence::Other,
            // An empty folder may yet get a file that keeps it in Git.
            Presence::Missing if path.is_dir() => Presence::NoManifests,
            presence => presence,
        }
    }

    fn entries(&self, folder: &Path) -> Vec<(String, bool)> {
        let is_inside = |path: &Path| self.roots.iter().any(|root| bounds::is_inside(path, root));
        if !is_inside(folder) {
            return Vec::new();
        }
        let entry = |entry: fs::DirEntry| {
            let mut kind = entry.file_type().ok()?;
            if kind.is_symlink() && is_inside(&entry.path()) {
                kind = fs::metadata(entry.path()).ok()?.file_type();
            }
            let name = entry.file_name().into_string().ok()?;
            (kind.is_dir() || kind.is_file()).then_some((name, kind.is_dir()))
        };
        let listed = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut entries: Vec<_> = listed.filter_map(entry).collect();
        entries.sort();
        entries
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
                    tracked: &self.tracked,
                };
                walker.walk_some(folder, most * ENTRIES_PER_MANIFEST, &mut |file| {
                    self.note_script(&file);
                    if walker.takes(&file, folder) {
                        found.push(file);
                    }
                    found.len() < most
                });
                covered.push(folder.to_owned());
            }
        }
        found
    }

    fn scripts(&self) -> Vec<PathBuf> {
        let scripts = self.scripts.lock().unwrap_or_else(PoisonError::into_inner);
        scripts.iter().cloned().collect()
    }

    fn excluded(&self) -> Vec<PathBuf> {
        if self.excludes.is_empty() {
            return Vec::new();
        }
        let walker = Walker {
            excludes: &Globs::default(),
            includes: &self.includes,
            reserved: &self.reserved,
            covered: &[],
            stays_inside: true,
            tracked: &self.tracked,
        };
        let mut excluded = Vec::new();
        for root in &self.roots {
            walker.walk_some(
                root,
                limits::NEIGHBOURS * ENTRIES_PER_MANIFEST,
                &mut |path| {
                    if walker.takes(&path, root) && self.excludes.cover(&path, root) {
                        excluded.push(path);
                    }
                    true
                },
            );
        }
        excluded
    }

    fn is_excluded(&self, path: &Path) -> bool {
        let mut roots = self.roots.iter().filter(|root| path.starts_with(root));
        roots.any(|root| self.excludes.cover(path, root))
    }

    fn without_links(&self, path: PathBuf) -> PathBuf {
        let Some(root) = self.roots.iter().find(|root| path.starts_with(root)) else {
            return path;
        };
        // The repository itself may lie behind a link.
        let mut below_root = path.ancestors().take_while(|part| part != root);
        if !below_root.any(Path::is_symlink) {
            return path;
        }
        let (Ok(real), Ok(real_root)) = (fs::canonicalize(&path), fs::canonicalize(root)) else {
            return path;
        };
        real.strip_prefix(real_root)
            .map_or(path, |inner| root.join(inner))
    }

    fn is_in_repository(&self, path: &Path) -> bool {
        self.roots.iter().any(|root| path.starts_with(root))
    }

    fn remotes(&self, root: &Path) -> Vec<String> {
        git::remotes(root)
    }
}
