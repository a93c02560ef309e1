//! Gives each file an id, reads it when it is needed, and keeps as few as it can.

use std::ffi::OsStr;
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use rustc_hash::FxHashMap;

use super::files::Files;
use crate::model::File;
use crate::settings::Settings;
use crate::source::{FileId, Text};

/// Text that stays from the survey until its file is loaded. A file past this is read again.
const HELD_BYTES: usize = 48 << 20;
/// Text that stays parsed. A tree takes about eight times the room of its text.
const KEPT_BYTES: usize = 12 << 20;

pub struct Store<'a> {
    pub files: &'a dyn Files,
    pub settings: &'a Settings,
    first_id: u32,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Paths are normalized, so their bytes will do, and those are quicker to hash.
    ids: FxHashMap<Box<OsStr>, FileId>,
    slots: Vec<Slot>,
    built_after_rendering: FxHashMap<Box<OsStr>, bool>,
    held_bytes: usize,
    kept_bytes: usize,
}

struct Slot {
    path: Arc<Path>,
    file: Weak<File>,
    /// Given up at the next `open`.
    held: Option<Arc<File>>,
    kept: Option<Arc<File>>,
}

impl<'a> Store<'a> {
    /// The ids of two stores must not meet, so each starts at its own.
    pub fn new(files: &'a dyn Files, settings: &'a Settings, first_id: u32) -> Self {
        Self {
            files,
            settings,
            first_id,
            state: Mutex::default(),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn position(&self, id: FileId) -> usize {
        id.0.wrapping_sub(self.first_id) as usize
    }

    pub fn id(&self, path: &Path) -> FileId {
        let mut state = self.state();
        if let Some(&id) = state.ids.get(path.as_os_str()) {
            return id;
        }
        let id = FileId(self.first_id + state.slots.len() as u32);
        let path: Arc<Path> = path.into();
        state.ids.insert(path.as_os_str().into(), id);
        state.slots.push(Slot {
            path,
            file: Weak::new(),
            held: None,
            kept: None,
        });
        id
    }

    pub fn path(&self, id: FileId) -> Option<Arc<Path>> {
        Some(self.state().slots.get(self.position(id))?.path.clone())
    }

    /// The file, perhaps not yet parsed.
    pub fn open(&self, id: FileId) -> io::Result<Arc<File>> {
        let position = self.position(id);
        let path = {
            let mut state = self.state();
            let slot = state
                .slots
                .get_mut(position)
                .ok_or(io::ErrorKind::NotFound)?;
            if let Some(file) = slot.held.take() {
                state.held_bytes -= file.text.as_str().len();
                return Ok(file);
            }
            if let Some(file) = slot.file.upgrade() {
                return Ok(file);
            }
            slot.path.clone()
        };
        let text = Text::decode(self.files.read(&path)?);
        let variables = self.settings.variables_for(&[&path]);
        let file = Arc::new(File::new(id, path, text, variables));
        let mut state = self.state();
        // Another thread may have read it meanwhile.
        let file = state.slots[position].file.upgrade().unwrap_or(file);
        state.slots[position].file = Arc::downgrade(&file);
        Ok(file)
    }

    /// Remembers what `look` finds out about a folder, since each of its files asks.
    pub fn is_built_after_rendering(&self, folder: &Path, look: impl Fn() -> bool) -> bool {
        let folder = folder.as_os_str();
        let known = self.state().built_after_rendering.get(folder).copied();
        known.unwrap_or_else(|| {
            let answer = look();
            self.state()
                .built_after_rendering
                .insert(folder.into(), answer);
            answer
        })
    }

    /// Keeps a file's text until it is next opened, if there is room.
    pub fn hold(&self, file: Arc<File>) {
        let (mut state, position) = (self.state(), self.position(file.id));
        if state.held_bytes < HELD_BYTES && state.slots[position].held.is_none() {
            state.held_bytes += file.text.as_str().len();
            state.slots[position].held = Some(file);
        }
    }

    /// Keeps a parsed file to the end of the run, if there is room. Says whether it is kept.
    pub fn keep(&self, file: &Arc<File>) -> bool {
        let (mut state, position) = (self.state(), self.position(file.id));
        if state.kept_bytes < KEPT_BYTES && state.slots[position].kept.is_none() {
            state.kept_bytes += file.text.as_str().len();
            state.slots[position].kept = Some(file.clone());
        }
        state.slots[position].kept.is_some()
    }
}
