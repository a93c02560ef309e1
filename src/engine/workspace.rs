//! Reads files through the caller's source, and keeps as few of them as it can.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use rustc_hash::FxHashMap;

use crate::expand::kustomize::Reader;
use crate::grammar::placeholder::Variables;
use crate::model::File;
use crate::source::{FileId, Text};
use crate::tables::Crd;

/// Where files come from: a disk, a Git revision or an editor's buffers.
pub trait Files: Sync {
    /// Fails with `FileTooLarge` past the size limit.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
    fn is_file(&self, path: &Path) -> bool;

    /// At most `most` other manifests of the same repository, the nearest first.
    fn surroundings(&self, _most: usize) -> Vec<PathBuf> {
        Vec::new()
    }

    /// Whether a folder lies within the repository of the requested files.
    fn is_in_repository(&self, _folder: &Path) -> bool {
        false
    }
}

/// Text that stays parsed whether or not it seems needed, and text that stays because it does.
/// A tree takes about eight times the room of its text; a file past these is parsed again if need be.
const KEPT_ANYWAY: usize = 1 << 20;
const KEPT_AT_MOST: usize = 12 << 20;

pub struct Workspace<'a> {
    pub files: &'a dyn Files,
    variables: Arc<Variables>,
    first_id: u32,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    ids: FxHashMap<Arc<Path>, FileId>,
    slots: Vec<(Arc<Path>, Weak<File>)>,
    kept: FxHashMap<FileId, Arc<File>>,
    kept_bytes: usize,
}

impl<'a> Workspace<'a> {
    /// The ids of two workspaces must not meet, so each starts at its own.
    pub fn new(files: &'a dyn Files, variables: Arc<Variables>, first_id: u32) -> Self {
        Self {
            files,
            variables,
            first_id,
            state: Mutex::default(),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn id(&self, path: &Path) -> FileId {
        let mut state = self.state();
        if let Some(&id) = state.ids.get(path) {
            return id;
        }
        let (id, path) = (
            FileId(self.first_id + state.slots.len() as u32),
            Arc::<Path>::from(path),
        );
        state.slots.push((path.clone(), Weak::new()));
        state.ids.insert(path, id);
        id
    }

    pub fn path(&self, id: FileId) -> Option<Arc<Path>> {
        Some(
            self.state()
                .slots
                .get(id.0.checked_sub(self.first_id)? as usize)?
                .0
                .clone(),
        )
    }

    pub fn load(&self, path: &Path) -> io::Result<Arc<File>> {
        let id = self.id(path);
        let slot = (id.0 - self.first_id) as usize;
        if let Some(file) = self.state().slots[slot].1.upgrade() {
            return Ok(file);
        }
        let is_chart_folder = |folder: &Path| {
            folder.ends_with("templates")
                && self.files.is_file(&folder.with_file_name("Chart.yaml"))
        };
        let text = Text::decode(self.files.read(path)?);
        let file = Arc::new(File::new(
            id,
            path.to_owned(),
            text,
            path.ancestors().skip(1).any(is_chart_folder),
            self.variables.clone(),
        ));
        let mut state = self.state();
        // Another thread may have read it meanwhile.
        let file = state.slots[slot].1.upgrade().unwrap_or(file);
        state.slots[slot].1 = Arc::downgrade(&file);
        Ok(file)
    }

    pub fn keep(&self, file: &Arc<File>, is_needed: bool) {
        let mut state = self.state();
        let has_room = state.kept_bytes < if is_needed { KEPT_AT_MOST } else { KEPT_ANYWAY };
        if has_room && state.kept.insert(file.id, file.clone()).is_none() {
            state.kept_bytes += file.text.as_str().len();
        }
    }
}

impl Reader for Workspace<'_> {
    fn file(&self, path: &Path) -> Option<Arc<File>> {
        let file = self.load(path).ok()?;
        self.keep(&file, true);
        Some(file)
    }

    fn is_file(&self, path: &Path) -> bool {
        self.files.is_file(path)
    }
}

/// The CustomResourceDefinitions in one file.
pub fn definitions(bytes: Vec<u8>) -> Vec<Crd> {
    let file = File::new(
        FileId(u32::MAX),
        PathBuf::new(),
        Text::decode(bytes),
        false,
        Arc::default(),
    );
    file.objects().iter().flat_map(Crd::all_in).collect()
}
