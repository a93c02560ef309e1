//! What turns templates and values into a text of manifests.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::kustomize::Reader;
use crate::model::{File, Made};
use crate::source::FileId;

/// The store calls it whenever the text is needed and has been dropped, so it must give the same each time.
pub trait Maker: Send + Sync {
    fn make(&self, inputs: &dyn Inputs) -> (String, Made);
}

/// The files of one state of a repository.
pub trait Inputs: Reader {
    /// Any path has one, whether or not a file lies there.
    fn id(&self, path: &Path) -> FileId;
    fn parsed(&self, id: FileId) -> io::Result<Arc<File>>;
    fn bytes(&self, path: &Path) -> io::Result<Vec<u8>>;
    /// The names in a folder, and whether each is a folder. Beyond the repository there are none.
    fn entries(&self, folder: &Path) -> Vec<(String, bool)>;
}
