//! How much of the repository a project has in view, and what the repository's rules want to know of it.

use std::path::Path;

use smol_str::SmolStr;

use super::open::Project;
use super::unit_source::Source;
use crate::limits;
use crate::parallel;
use crate::rules::repository::Interests;
use crate::source::FileId;

const CLUSTER: &str = "kind: Cluster";
const PROXY: &str = "kind: HelmChartProxy";

fn has_line(text: &str, wanted: &str) -> bool {
    text.lines().any(|line| line.trim_end() == wanted)
}

impl Project<'_> {
    /// A change may take away the last object of a kind, so the old state's kinds count too.
    pub fn interests(&self) -> Interests {
        *self.interests.get_or_init(|| self.interests_so_far())
    }

    /// While the project is being opened.
    pub(super) fn interests_so_far(&self) -> Interests {
        Interests::of(&|kind| {
            self.may_have_kind(kind) || self.old.as_ref().is_some_and(|old| old.may_have_kind(kind))
        })
    }

    pub fn may_have_kind(&self, kind: &str) -> bool {
        self.survey.kinds.contains(kind) || self.builds.kinds.contains(kind)
    }

    /// The kinds whose CRD is in the repository.
    pub fn defined_kinds(&self) -> Vec<SmolStr> {
        self.survey
            .crds
            .iter()
            .map(|crd| crd.kind().clone())
            .collect()
    }

    /// A change to a Cluster or to a HelmChartProxy may uninstall a chart, and neither names the other.
    /// So each brings in those of `files` that hold the other.
    pub(super) fn add_counterparts(&mut self, files: &[FileId]) {
        let Some(previous) = self.request.previous.filter(|_| !self.is_whole) else {
            return;
        };
        let mut given = String::new();
        for path in self.requested_paths().iter().take(limits::NEAR_NEIGHBOURS) {
            for state in [self.store.files, previous.files] {
                given += &String::from_utf8_lossy(&state.read(path).unwrap_or_default());
            }
        }
        let has_proxies = self.survey.kinds.contains("HelmChartProxy");
        let (wanted, most) = match [PROXY, CLUSTER].map(|line| has_line(&given, line)) {
            [true, _] => (CLUSTER, limits::NEIGHBOURS),
            // With a proxy in each Cluster's file, the given files have their own.
            [false, true] if has_proxies => (PROXY, limits::NEAR_NEIGHBOURS),
            _ => return,
        };
        let holds_one = |id: &FileId| {
            self.store
                .open(*id)
                .is_ok_and(|file| has_line(file.text.as_str(), wanted))
        };
        let found = parallel::filter(files, holds_one);
        if found.len() <= most {
            self.add(self.plan(&found, false));
        }
    }

    /// Whether each of the files that names our APIs is checked, by itself or in a build.
    pub(super) fn has_units_for(&self, files: &[FileId]) -> bool {
        let is_unit = |path: &Path| Source::position(&self.sources, path).is_some();
        let is_in_view = |&id: &FileId| match self.store.path(id) {
            _ if self.builds.consumed.contains(&id) => {
                self.builds.readers_of(&[id]).into_iter().all(is_unit)
            }
            Some(path) => is_unit(&path) || !self.store.names_our_api(&path),
            None => true,
        };
        files.iter().all(is_in_view)
    }
}
