//! Which units check some files: in which roles, and for which releases.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::build::{Build, Recipe};
use super::open::Project;
use super::releases::folder_of;
use super::role::{self, FileRole};
use super::unit_source::Source;
use crate::expand::kustomize::is_kustomization;
use crate::parallel;
use crate::rules::Versions;
use crate::source::{FileId, paths};

impl Project<'_> {
    fn role_of(&self, path: &Path) -> FileRole {
        FileRole::of(path, &self.graph, self.request, self.store.files)
    }

    /// The units that check some files: each file in its role, and each top-level build that reaches one.
    pub(super) fn plan(&self, files: &[FileId], is_requested: bool) -> Vec<Source> {
        let paths = self.store.paths(files);
        let mut builds: Vec<&Path> = self.request.builds.iter().map(PathBuf::as_path).collect();
        builds.retain(|path| is_requested && self.store.files.is_file(path));
        if !self.graph.is_empty() && self.request.has_paths() {
            builds.extend(self.graph.roots(paths.iter().map(|(_, path)| &**path)));
        }
        builds.extend(self.builds.readers_of(files));
        let builds = builds
            .into_iter()
            .map(|path| (self.store.id(path), Arc::from(path)));
        let manifests = paths
            .iter()
            .filter(|(id, path)| !is_kustomization(path) && !self.builds.consumed.contains(id))
            .cloned();
        let mut units: Vec<(FileId, Arc<Path>)> = manifests.chain(builds).collect();
        units.sort_by(|a, b| paths::order(&a.1, &b.1));
        units.dedup_by_key(|(id, _)| *id);
        let runs: Vec<_> = units
            .chunk_by(|a, b| paths::are_siblings(&a.1, &b.1))
            .collect();
        // Subfolders part a folder's files into many runs, and it must be listed only once.
        let folders: FxHashSet<&Path> = runs.iter().map(|run| folder_of(&run[0].1)).collect();
        let is_of_patches = |folder: &&Path| role::is_folder_of_patches(folder, self.store.files);
        let of_patches =
            FxHashSet::from_iter(parallel::filter(&Vec::from_iter(folders), is_of_patches));
        let unpinned = Arc::new(self.settings.versions_for(&[], Versions::newest()));
        let sources = parallel::map(&runs, |run| {
            self.plan_siblings(run, &of_patches, &unpinned, is_requested)
        });
        let mut all = Vec::with_capacity(units.len());
        all.extend(sources.into_iter().flatten());
        all
    }

    fn plan_siblings(
        &self,
        units: &[(FileId, Arc<Path>)],
        folders_of_patches: &FxHashSet<&Path>,
        unpinned: &Arc<Versions>,
        is_requested: bool,
    ) -> Vec<Source> {
        let folder = folder_of(&units[0].1);
        let is_in_folder_of_patches = folders_of_patches.contains(folder);
        // An overlay lies beside its base, or in the next folder.
        let is_near = |overlay: &Path| folder.starts_with(folder_of(folder_of(overlay)));
        let overlaid = self
            .survey
            .overlaid
            .iter()
            .filter(|(_, overlay)| is_near(overlay));
        let overlaid_kinds: Box<[_]> = overlaid.map(|(kind, _)| kind.clone()).collect();
        let pins = self.pinned_for_folder(folder);
        let (pinned, has_far_pin) = (pins.versions(), pins.has_any_far_from(folder));
        let usual = match self.survey.pins[..] {
            [] => unpinned.clone(),
            _ => Arc::new(self.settings.versions_for(&[], pinned)),
        };
        let mut last = usual.clone();
        let mut sources = Vec::with_capacity(units.len());
        for (id, path) in units {
            let mut build = self.builds.at(path).cloned();
            let role = match &build {
                Some(build) if build.rendering().is_some_and(|it| it.is_preview) => {
                    FileRole::Preview
                }
                Some(_) => FileRole::Build,
                None => self.role_of(path),
            };
            if role == FileRole::Build && build.is_none() {
                let recipe = Recipe::Kustomize(path.clone());
                build = Some(Build::new(recipe, None, Vec::new()).into());
            }
            let mut source = Source {
                id: *id,
                path: path.clone(),
                role,
                is_requested,
                is_in_folder_of_patches,
                overlaid_kinds: overlaid_kinds.clone(),
                versions: usual.clone(),
                build,
                deployers: self.builds.deployers_of(path).to_vec(),
            };
            let may_differ =
                has_far_pin || !source.deployers.is_empty() || self.settings.varies_by_path();
            if may_differ {
                let pinned = if has_far_pin {
                    self.pinned(&source).versions()
                } else {
                    pinned
                };
                let mut own = self.settings.versions_for(&source.places(), pinned);
                own.server_side |= source.deployers.iter().any(|by| by.tool.is_server_side);
                if own != *last {
                    last = Arc::new(own);
                }
                source.versions = last.clone();
            }
            sources.push(source);
        }
        sources
    }
}
