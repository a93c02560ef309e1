//! Builds kustomizations in memory. Nothing is fetched or executed: what cannot be applied
//! makes whatever it could touch unknown.

mod build;
mod faults;
mod field_path;
mod field_spec;
mod generators;
mod graph;
mod keys;
mod kustomization;
mod merge;
mod missed;
mod patches;
mod quotes;
mod replacements;
mod resource;
mod select;
mod transformers;
mod vars;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use build::{Built, Filled, build, build_from, missing_file};
pub use graph::{Graph, Use};

pub use kustomization::{Kustomization, Outside, Patch, Round};
pub use merge::has_directive;
pub use quotes::drop_quotes;

use crate::model::File;
use crate::source::paths;
use crate::yaml::Node;

pub const FILE_NAMES: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

pub fn is_kustomization(path: &Path) -> bool {
    let name = paths::file_name(path);
    FILE_NAMES.iter().any(|known| known.as_bytes() == name)
}

pub trait Reader: Sync {
    fn file(&self, path: &Path) -> Option<Arc<File>>;
    fn is_file(&self, path: &Path) -> bool;

    fn without_links(&self, path: PathBuf) -> PathBuf;

    /// Told of each patch and the resource that it selects, just before it is applied.
    fn saw_patch(&self, _resource: &Node, _patch: &Node, _target: Option<&Node>) {}

    /// Whether a build takes in a file's objects.
    fn matters(&self, file: &File) -> bool {
        file.may_matter()
    }

    fn kustomization_in(&self, folder: &Path) -> Option<PathBuf> {
        FILE_NAMES
            .iter()
            .map(|name| folder.join(name))
            .find(|path| self.is_file(path))
    }
}
