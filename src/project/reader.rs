//! The store as builds and reports see it: files that are parsed, or known to be templates.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::role;
use super::store::Store;
use crate::expand::kustomize::Reader;
use crate::model::File;
use crate::source::FileId;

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
    fn file(&self, path: &Path) -> Option<Arc<File>> {
        let file = self.parsed(self.id(path)).ok()?;
        self.keep(&file);
        Some(file)
    }

    fn is_file(&self, path: &Path) -> bool {
        self.files.is_file(path)
    }
}
