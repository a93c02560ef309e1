//! The one place that names each kind of deployer, and each kind of build that must be searched for.

use std::path::PathBuf;

use super::builds::Builds;
use super::files::Repository;
use super::flux::{self, FluxFiles};
use super::store::Store;
use crate::expand::kustomize::Graph;
use crate::model::File;
use crate::source::FileId;

/// The files in which the survey saw what builds are made from.
#[derive(Clone, Default)]
pub struct Clues {
    flux: FluxFiles,
}

impl Clues {
    /// Told of each kind that a file's text names.
    pub fn note(&mut self, kind: &str, file: &File) {
        self.flux.note(kind, file);
    }

    /// Told of the kustomization files, which the survey passes over.
    pub fn note_kustomizations(&mut self, paths: &[PathBuf], store: &Store) {
        self.flux.note_misnamed(paths, store);
    }

    /// Whether there is anything to search for. The whole repository is then looked at.
    pub fn has_any(&self) -> bool {
        self.flux.has_any()
    }

    /// The files that the search starts from, in this state and in an earlier one.
    pub fn files(&self) -> impl Iterator<Item = FileId> {
        self.flux.files()
    }

    pub fn join(&mut self, other: Self) {
        self.flux.join(other.flux);
    }
}

/// Whether a file shows by itself that a build far away may have to do with it.
pub fn may_take_part(file: &File) -> bool {
    flux::may_take_part(file)
}

/// Finds the deployers and their builds, and adds those to the graph.
pub fn find(clues: &Clues, repository: &Repository, store: &Store, graph: &mut Graph) -> Builds {
    let mut builds = Builds::default();
    flux::find(&clues.flux, repository, store, graph, &mut builds);
    builds
}
