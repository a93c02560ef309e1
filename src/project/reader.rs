//! The store as builds and reports see it: files that are parsed, or known to be templates.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::role;
use super::store::Store;
use crate::expand::kustomize::Reader;
use crate::expand::made::Inputs;
use crate::model::File;
use crate::source::{FileId, Text};

impl Store<'_> {
    pub fn parsed(&self, id: FileId) -> io::Result<Arc<File>> {
        let file = self.open(id)?;
        self.parse(&file);
        Ok(file)
    }

    pub(super) fn parse(&self, file: &File) {
        if file.made.is_none() {
            file.parse_with(&|| role::parse_unless_template(file, self.files));
        }
    }

    pub(super) fn names_our_api(&self, path: &Path) -> bool {
        let Ok(file) = self.open(self.id(path)) else {
            return false;
        };
        let is_ours = file.names_our_api();
        self.hold(file);
        is_ours
    }
}

impl Reader for Store<'_> {
    fn without_links(&self, path: PathBuf) -> PathBuf {
        self.files.without_links(path)
    }

    fn file(&self, path: &Path) -> Option<Arc<File>> {
        let file = self.parsed(self.id(path)).ok()?;
        // A made text serves one build, so to keep it would gain nothing.
        if file.made.is_none() {
            self.keep(&file);
        }
        Some(file)
    }

    fn is_file(&self, path: &Path) -> bool {
        self.files.is_file(path) || self.maker(self.id(path)).is_some()
    }

    fn matters(&self, file: &File) -> bool {
        file.may_matter()
            || (self.is_compared && file.may_hold_a_namespace())
            || (self.has_resource_sets && file.contains("kind: ConfigMap"))
    }
}

impl Inputs for Store<'_> {
    fn id(&self, path: &Path) -> FileId {
        Store::id(self, path)
    }

    fn parsed(&self, id: FileId) -> io::Result<Arc<File>> {
        Store::parsed(self, id)
    }

    fn bytes(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.files.read(path)
    }

    fn entries(&self, folder: &Path) -> Vec<(String, bool)> {
        self.files.entries(folder)
    }
}

/// Gives builds only the files that hold deployers or what those name.
pub struct NarrowReader<'a> {
    pub store: &'a Store<'a>,
    pub wanted: FxHashSet<FileId>,
}

impl Reader for NarrowReader<'_> {
    fn file(&self, path: &Path) -> Option<Arc<File>> {
        let id = self.store.id(path);
        if self.wanted.contains(&id) {
            return self.store.file(path);
        }
        // Most are never parsed.
        let file = self.store.open(id).ok()?;
        self.store.hold(file.clone());
        Some(file)
    }

    fn is_file(&self, path: &Path) -> bool {
        self.store.is_file(path)
    }

    fn without_links(&self, path: PathBuf) -> PathBuf {
        self.store.without_links(path)
    }

    fn matters(&self, file: &File) -> bool {
        self.wanted.contains(&file.id)
    }
}

/// Reads the files of one build with the variables that are configured for that build's folder too.
pub struct BuildReader<'a> {
    store: &'a Store<'a>,
    /// `None` if the build has no variables of its own.
    build: Option<&'a Path>,
}

impl<'a> BuildReader<'a> {
    pub fn new(store: &'a Store<'a>, build: &'a Path) -> Self {
        Self {
            store,
            build: store
                .settings
                .overrides_variables_for(build)
                .then_some(build),
        }
    }
}

impl Reader for BuildReader<'_> {
    fn without_links(&self, path: PathBuf) -> PathBuf {
        self.store.without_links(path)
    }

    fn file(&self, path: &Path) -> Option<Arc<File>> {
        let file = self.store.file(path)?;
        let build = match self.build {
            Some(build) if file.contains("${") && file.made.is_none() => build,
            _ => return Some(file),
        };
        let text = Text::decode(file.text.as_str().into());
        let variables = self.store.settings.variables_for(&[path, build]);
        let again = File::new(file.id, file.path.clone(), text, variables);
        self.store.parse(&again);
        Some(Arc::new(again))
    }

    fn is_file(&self, path: &Path) -> bool {
        self.store.is_file(path)
    }

    fn matters(&self, file: &File) -> bool {
        self.store.matters(file)
    }
}
