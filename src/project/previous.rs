//! Opens the old state that a project's changes are measured against.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::open::Project;
use super::request::Previous;
use super::role::FileRole;
use super::store::Store;
use super::survey::Survey;
use crate::expand::kustomize::{Graph, is_kustomization};
use crate::source::FileId;

const FIRST_OLD_ID: u32 = 1 << 31;

impl<'a> Project<'a> {
    pub(super) fn open_previous(&mut self) {
        let Some(previous) = self.request.previous else {
            return;
        };
        let mut old = self.open_old(previous);
        if previous.revision.is_some() {
            self.match_units(&mut old);
            let sources = std::mem::take(&mut old.sources).into_iter();
            old.sources = sources
                .filter(|unit| !unit.role.is_applied() || !self.takes_up(unit, &old))
                .collect();
        }
        let sources = std::mem::take(&mut old.sources).into_iter();
        (old.sources, old.bases) = sources.partition(|source| source.role.is_applied());
        old.bases.retain(|source| source.role == FileRole::Base);
        self.old = Some(old.into());
    }

    /// The old state has no neighbours of its own: it is what was passed, or what the new units were then.
    fn open_old(&self, previous: Previous<'a>) -> Self {
        let store = Store::new(previous.files, previous.settings, FIRST_OLD_ID);
        let mut old = Self::new(self.request, previous.settings, store);
        old.catalog = self.catalog.clone();
        let mut paths: BTreeSet<&Path> = previous.paths.iter().map(PathBuf::as_path).collect();
        if previous.revision.is_some() {
            paths.extend(
                self.sources
                    .iter()
                    .map(|source| &*source.path)
                    .filter(|path| previous.files.is_file(path)),
            );
        }
        let mut listing: BTreeSet<PathBuf> = paths.iter().map(|path| path.to_path_buf()).collect();
        if previous.revision.is_some() {
            let today = self
                .listing
                .iter()
                .filter(|path| previous.files.is_file(path));
            listing.extend(today.cloned());
            // Templates and values are no units today, and may have had other readers then.
            let given = self.request.files.iter().map(|path| &**path);
            let consumed = given.filter(|path| self.builds.consumed.contains(&self.store.id(path)));
            paths.extend(consumed.filter(|path| previous.files.is_file(path)));
            // A build of today may have been plain files then.
            let builds = self.sources.iter().filter(|source| source.is_made_up());
            let built = self.graph.reach(builds.map(|source| &*source.path));
            paths.extend(
                built
                    .into_iter()
                    .filter(|path| previous.files.is_file(path)),
            );
        }
        let kustomizations = listing.iter().filter(|path| is_kustomization(path));
        old.graph = Graph::new(kustomizations.cloned().collect(), &old.store).into();
        let (mut given, mut around) = (Vec::new(), Vec::new());
        for path in paths {
            let is_given = previous.revision.is_none()
                || self.request.covers(path)
                || self.is_requested(self.store.id(path));
            if is_given { &mut given } else { &mut around }.push(old.store.id(path));
        }
        old.requested = given.iter().copied().collect();
        let mut surveyed = [&given[..], &around[..]].concat();
        // The files that deployers read today are the ones that they read then, but for those that are given.
        let clues = self.survey.clues.files();
        let clues = clues.filter_map(|id| self.store.path(id));
        surveyed.extend(
            clues
                .filter(|path| listing.contains(&**path))
                .map(|path| old.store.id(&path)),
        );
        old.survey = Arc::new(Survey {
            pins: self.survey.pins.clone(),
            ..Survey::of(&surveyed, &old.store)
        });
        if previous.revision.is_some() && old.survey.clues.has_any() && self.listing.is_empty() {
            // The last deployer is gone, so today's files were not listed.
            let given = self.request.files.iter().map(|path| path.to_path_buf());
            let today = given.chain(self.store.files.surroundings(crate::limits::NEIGHBOURS));
            listing.extend(today.filter(|path| previous.files.is_file(path)));
            old.look_at_all(&listing);
        }
        old.find_builds(&|| listing.clone(), self.store.files);
        Arc::make_mut(&mut old.builds).note_changes_in(&self.builds);
        old.store.has_resource_sets = self.store.has_resource_sets;
        old.sources = old.plan(&given, true);
        let mut around = old.plan(&around, false);
        // One template may serve a thousand builds, of which few are looked at today.
        let is_unneeded = |path: &Path| {
            self.builds.at(path).is_some()
                && self
                    .sources
                    .binary_search_by(|new| (*new.path).cmp(path))
                    .is_err()
        };
        around.retain(|source| !is_unneeded(&source.path));
        old.add(around);
        old.drop_templates();
        old
    }

    /// For an old state: takes in the kustomizations and the clues of all these files.
    fn look_at_all(&mut self, listing: &BTreeSet<PathBuf>) {
        let kustomizations = listing.iter().filter(|path| is_kustomization(path));
        self.graph = Graph::new(kustomizations.cloned().collect(), &self.store).into();
        let files: Vec<FileId> = listing.iter().map(|path| self.store.id(path)).collect();
        Arc::make_mut(&mut self.survey).clues = Survey::of(&files, &self.store).clues;
    }
}
