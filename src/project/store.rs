//! Gives each file an id, reads it when it is needed, and keeps as few as it can.

use std::borrow::Borrow;
use std::ffi::OsStr;
use std::hash::{Hash, Hasher};
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use rustc_hash::FxHashMap;

use super::files::Files;
use crate::expand::made::Maker;
use crate::model::File;
use crate::settings::Settings;
use crate::source::{FileId, PathSet, Provenance, Text};

/// Files that stay from the survey until they are loaded. A file past this is read again.
const HELD_BYTES: usize = 32 << 20;
/// Text that stays parsed. A tree takes about eight times the room of its text.
const KEPT_BYTES: usize = 12 << 20;

pub struct Store<'a> {
    pub files: &'a dyn Files,
    pub settings: &'a Settings,
    /// The run has two states. Namespaces then matter too, since to lose one is to lose all that is in it.
    pub is_compared: bool,
    /// The repository has ClusterResourceSets, whose ConfigMaps then matter too.
    pub has_resource_sets: bool,
    ids: FileIds,
    state: Mutex<State>,
}

/// Stores that share these can share spans.
#[derive(Clone)]
pub struct FileIds(Arc<Mutex<Names>>);

#[derive(Default)]
struct Names {
    first_id: u32,
    ids: FxHashMap<Name, FileId>,
    paths: Vec<Arc<Path>>,
    /// For the paths at which a made text lies, and no file.
    makers: FxHashMap<FileId, Arc<dyn Maker>>,
}

#[derive(Default)]
struct State {
    /// The files that have been handed out, so that each is parsed once while anything uses it.
    open: FxHashMap<FileId, Weak<File>>,
    /// The size at which `open` is next cleared of the files that nothing uses.
    open_limit: usize,
    /// Each is given up at its next `open`.
    held: FxHashMap<FileId, Arc<File>>,
    held_bytes: usize,
    kept: FxHashMap<FileId, Arc<File>>,
    kept_bytes: usize,
}

/// Paths are normalized, so their bytes will do, and those are quicker to hash.
#[derive(Eq)]
struct Name(Arc<Path>);

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_os_str() == other.0.as_os_str()
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.as_os_str().hash(hasher);
    }
}

impl Borrow<OsStr> for Name {
    fn borrow(&self) -> &OsStr {
        self.0.as_os_str()
    }
}

impl Names {
    fn add(&mut self, path: Arc<Path>) -> FileId {
        *self.ids.entry(Name(path.clone())).or_insert_with(|| {
            let id = FileId(self.first_id + self.paths.len() as u32);
            self.paths.push(path);
            id
        })
    }
}

impl State {
    /// The file to use: another thread may have read it meanwhile.
    fn hand_out(&mut self, file: Arc<File>) -> Arc<File> {
        if self.open.len() > self.open_limit {
            self.open.retain(|_, file| file.strong_count() > 0);
            self.open_limit = 2 * self.open.len() + 256;
        }
        let known = self.open.entry(file.id).or_default();
        let file = known.upgrade().unwrap_or(file);
        *known = Arc::downgrade(&file);
        file
    }
}

fn room_of(file: &File) -> usize {
    let map = file
        .made
        .as_ref()
        .map_or(0, |made| made.map.size() * size_of::<Provenance>());
    size_of::<File>() + file.text.as_str().len() + map
}

impl<'a> Store<'a> {
    /// The ids of two stores must not meet, so each starts at its own.
    pub fn new(files: &'a dyn Files, settings: &'a Settings, first_id: u32) -> Self {
        let names = Names {
            first_id,
            ..Names::default()
        };
        Self::with_ids(files, settings, FileIds(Arc::new(names.into())))
    }

    pub fn with_ids(files: &'a dyn Files, settings: &'a Settings, ids: FileIds) -> Self {
        Self {
            files,
            settings,
            is_compared: false,
            has_resource_sets: false,
            ids,
            state: Mutex::default(),
        }
    }

    pub fn file_ids(&self) -> FileIds {
        self.ids.clone()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn names(&self) -> MutexGuard<'_, Names> {
        self.ids.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn id(&self, path: &Path) -> FileId {
        let known = self.names().ids.get(path.as_os_str()).copied();
        known.unwrap_or_else(|| self.names().add(path.into()))
    }

    pub fn ids(&self, paths: &PathSet) -> Vec<FileId> {
        let mut names = self.names();
        names.ids.reserve(paths.len());
        names.paths.reserve(paths.len());
        paths.iter().map(|path| names.add(path.clone())).collect()
    }

    pub fn path(&self, id: FileId) -> Option<Arc<Path>> {
        let names = self.names();
        let position = id.0.wrapping_sub(names.first_id) as usize;
        names.paths.get(position).cloned()
    }

    pub fn paths(&self, ids: &[FileId]) -> Vec<(FileId, Arc<Path>)> {
        ids.iter()
            .filter_map(|&id| Some((id, self.path(id)?)))
            .collect()
    }

    /// From now on, `path` opens as the text that `maker` makes.
    pub fn add_maker(&self, path: &Path, maker: Arc<dyn Maker>) {
        let id = self.id(path);
        self.names().makers.insert(id, maker);
        let mut state = self.state();
        state.open.remove(&id);
        state.kept.remove(&id);
    }

    pub fn maker(&self, id: FileId) -> Option<Arc<dyn Maker>> {
        self.names().makers.get(&id).cloned()
    }

    /// The file, perhaps not yet parsed. A made text is made again if it has been dropped.
    pub fn open(&self, id: FileId) -> io::Result<Arc<File>> {
        let mut state = self.state();
        if let Some(file) = state.held.remove(&id) {
            state.held_bytes -= room_of(&file);
            return Ok(state.hand_out(file));
        }
        if let Some(file) = state.open.get(&id).and_then(Weak::upgrade) {
            return Ok(file);
        }
        drop(state);
        let path = self.path(id).ok_or(io::ErrorKind::NotFound)?;
        let (text, made) = match self.maker(id).map(|maker| maker.make(self)) {
            Some((text, made)) => (Text::made(text), Some(made.into())),
            None => (Text::decode(self.files.read(&path)?), None),
        };
        let variables = self.settings.variables_for(&[&path]);
        let mut file = File::new(id, path, text, variables);
        file.made = made;
        let file = Arc::new(file);
        Ok(self.state().hand_out(file))
    }

    /// Keeps a file's text until it is next opened, if there is room.
    pub fn hold(&self, file: Arc<File>) {
        let mut state = self.state();
        if state.held_bytes < HELD_BYTES && !state.held.contains_key(&file.id) {
            state.held_bytes += room_of(&file);
            state.open.remove(&file.id);
            state.held.insert(file.id, file);
        }
    }

    /// Keeps a parsed file to the end of the run, if there is room. Says whether it is kept.
    pub fn keep(&self, file: &Arc<File>) -> bool {
        let mut state = self.state();
        if state.kept_bytes < KEPT_BYTES && !state.kept.contains_key(&file.id) {
            state.kept_bytes += file.text.as_str().len();
            state.kept.insert(file.id, file.clone());
        }
        state.kept.contains_key(&file.id)
    }
}
