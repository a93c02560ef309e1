//! Which files to look at. All paths are absolute and normalized.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files::Files;
use super::tally::Tally;
use crate::source::PathSet;

#[derive(Clone, Default)]
pub struct Request<'a> {
    /// Named one by one, or met in a walk.
    pub files: PathSet,
    /// The folders that were walked.
    pub folders: Vec<PathBuf>,
    /// The files that were named one by one.
    pub named: PathSet,
    /// Files that the change deletes, which only the old state has.
    pub deleted: PathSet,
    /// Files that a walk left out for their ending, such as `.yaml.j2` or `.sh`. Some are read as templates.
    pub passed_over: Vec<PathBuf>,
    /// Only `files` are asked for, and not the templates among `passed_over`.
    pub is_narrowed: bool,
    /// Links that a walk met and did not follow, since they lead out of the repository.
    pub links_out: Vec<PathBuf>,
    /// Links to folders that lie outside the walk.
    pub linked_folders: Vec<PathBuf>,
    /// All that was asked for is stdin, and it stands for no file of the repository.
    pub is_stream: bool,
    /// Kustomizations to build even if others use them. Every file in them counts as requested.
    pub builds: Vec<PathBuf>,
    /// Whether to look through the whole repository even where the nearest files seem to settle everything.
    pub looks_far: bool,
    /// Files that may be neighbours, besides those that the source of files finds around.
    pub around: Vec<PathBuf>,
    /// The files that other runs in the same batch answer for, so that no finding is given twice.
    pub left_to_others: Option<&'a (dyn Fn(&Path) -> bool + Sync)>,
    pub tally: Arc<Tally>,
    pub previous: Option<Previous<'a>>,
    /// Reports name files relative to this.
    pub working_folder: PathBuf,
    /// Fingerprints name files relative to this, so that they are the same from any working folder.
    pub repository: Option<PathBuf>,
}

#[derive(Clone, Copy)]
pub struct Previous<'a> {
    pub files: &'a dyn Files,
    /// The old manifests; for a revision, only those that have since been deleted or moved.
    pub paths: &'a [PathBuf],
    /// For an earlier state of the same tree: its name, such as a Git revision.
    pub revision: Option<&'a str>,
    /// The values that variables had then.
    pub settings: &'a crate::settings::Settings,
}

impl Request<'_> {
    /// The same for a few files, with all the others as their neighbours.
    pub fn narrowed(&self, files: PathSet) -> Self {
        let given = self.files.iter().map(|path| path.to_path_buf());
        Self {
            named: files.clone(),
            files,
            looks_far: true,
            is_narrowed: true,
            around: given.chain(self.around.iter().cloned()).collect(),
            left_to_others: None,
            ..self.clone()
        }
    }

    /// False if only builds are asked for.
    pub fn has_paths(&self) -> bool {
        !self.files.is_empty() || !self.deleted.is_empty() || !self.folders.is_empty()
    }

    /// Whether a path was given, or lies in a folder that was.
    pub fn covers(&self, path: &Path) -> bool {
        self.files.contains(path)
            || self.deleted.contains(path)
            || self.folders.iter().any(|folder| path.starts_with(folder))
    }
}
