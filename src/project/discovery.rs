//! The one place that names each kind of deployer, and each kind of build that must be searched for.

use std::path::{Path, PathBuf};

use super::builds::Builds;
use super::charts::{self, ChartFiles};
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
    charts: ChartFiles,
    /// Some file holds Cluster API or kubeadm objects. Without any, no build is our business.
    pub has_ours: bool,
}

impl Clues {
    /// Told of each kind that a file's text names.
    pub fn note(&mut self, kind: &str, file: &File) {
        self.flux.note(kind, file);
        self.charts.note(kind, file);
        let may_be_ours = || {
            ["Cluster", "Config", "ControlPlane", "Machine"]
                .iter()
                .any(|part| kind.contains(part))
        };
        self.has_ours = self.has_ours || (may_be_ours() && file.names_our_api());
    }

    /// Told of each file, whatever it holds.
    pub fn note_file(&mut self, file: &File) {
        self.charts.note_file(file);
    }

    /// Told of the kustomization files, which the survey passes over.
    pub fn note_kustomizations(&mut self, paths: &[PathBuf], store: &Store) {
        self.flux.note_misnamed(paths, store);
    }

    /// Whether there is anything to search for. The whole repository is then looked at.
    pub fn has_any(&self) -> bool {
        self.flux.has_any() || self.charts.has_any()
    }

    /// The files that the search starts from, in this state and in an earlier one.
    pub fn files(&self) -> impl Iterator<Item = FileId> {
        self.flux.files().chain(self.charts.files())
    }

    pub fn join(&mut self, other: Self) {
        self.flux.join(other.flux);
        self.charts.join(other.charts);
        self.has_ours |= other.has_ours;
    }
}

/// Whether a file shows by itself that a build far away may have to do with it.
pub fn may_take_part(file: &File) -> bool {
    flux::may_take_part(file) || charts::may_take_part(file) || is_a_list_of_files(&file.path)
}

/// Whether it tells a deployer which of the files below it to leave out.
pub fn is_a_list_of_files(path: &Path) -> bool {
    path.ends_with(flux::IGNORE_FILE)
}

/// Finds the deployers and their builds, and adds those to the graph.
pub fn find(clues: &Clues, repository: &Repository, store: &Store, graph: &mut Graph) -> Builds {
    if let Some(release) = &store.settings.release {
        return charts::given(release, store, graph);
    }
    let mut builds = Builds::default();
    flux::find(
        &clues.flux,
        clues.has_ours,
        repository,
        store,
        graph,
        &mut builds,
    );
    charts::find(&clues.charts, repository, store, graph, &mut builds);
    builds.finish();
    builds
}
