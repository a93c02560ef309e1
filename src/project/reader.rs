//! The store as builds and reports see it: files that are parsed, or known to be templates.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::role;
use super::store::Store;
use crate::expand::kustomize::Reader;
use crate::model::File;
use crate::source::{FileId, Text};

impl Store<'_> {
    pub fn parsed(&self, id: FileId) -> io::Result<Arc<File>> {
        let file = self.open(id)?;
        self.parse(&file);
        Ok(file)
    }

    pub(super) fn parse(&self, file: &File) {
        file.parse_with(&|| role::parse_unless_template(file, self.files));
    }
}

impl Reader for Store<'_> {
    fn without_links(&self, path: PathBuf) -> PathBuf {
        self.files.without_links(path)
    }

    fn file(&self, path: &Path) -> Option<Arc<File>> {
        let file = self.parsed(self.id(path)).ok()?;
        self.keep(&file);
        Some(file)
    }

    fn is_file(&self, path: &Path) -> bool {
        self.files.is_file(path)
    }

    fn matters(&self, file: &File) -> bool {
        file.may_matter() || (self.is_compared && file.may_hold_a_namespace())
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
            Some(build) if file.contains("${") => build,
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
