//! One state of a repository: the files that were asked for, their neighbours, and the old state.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::files::Files;
use super::flux::{Flux, Repository};
use super::load::{Loader, Source};
use super::neighbours::{self, Reach};
use super::pins;
use super::request::{Previous, Request};
use super::role::{self, FileRole};
use super::store::Store;
use super::survey::Survey;
use crate::expand::kustomize::{Graph, is_kustomization};
use crate::limits;
use crate::model::{Finding, Message, RuleId, Severity};
use crate::scope::Link;
use crate::settings::Settings;
use crate::source::{FileId, paths};
use crate::tables::Catalog;

const FIRST_OLD_ID: u32 = 1 << 31;

pub struct Project<'a> {
    pub request: &'a Request<'a>,
    pub settings: &'a Settings,
    pub store: Store<'a>,
    pub catalog: Catalog,
    pub graph: Graph,
    /// The state that changes are measured against.
    pub old: Option<Box<Project<'a>>>,
    /// Whether the search for neighbours stopped short of the whole repository.
    pub is_near_sighted: bool,
    /// Sorted by path.
    pub(super) sources: Vec<Source>,
    /// An old state keeps its kustomize bases apart, since no object is paired with one.
    pub(super) bases: Vec<Source>,
    /// The files that findings must touch to be reported.
    requested: FxHashSet<FileId>,
    pub(super) survey: Survey,
    pub(super) flux: Flux,
    /// Every manifest and kustomization that is known of, if the repository uses Flux.
    listing: BTreeSet<PathBuf>,
    searched_for_modules: FxHashSet<OsString>,
}

impl<'a> Project<'a> {
    pub fn open(request: &'a Request<'a>, settings: &'a Settings, files: &'a dyn Files) -> Self {
        let mut project = Self::new(request, settings, Store::new(files, settings, 0));
        let own = request.files.iter().filter(|path| is_kustomization(path));
        let own = own.map(|path| path.to_path_buf());
        let own: Vec<PathBuf> = own.chain(request.builds.iter().cloned()).collect();
        project.graph = Graph::new(own.clone(), &project.store);
        let built = project
            .graph
            .reach(request.builds.iter().map(PathBuf::as_path));
        let mut requested = project.store.ids(&request.files);
        requested.extend(built.into_iter().map(|path| project.store.id(path)));
        project.requested = requested.iter().copied().collect();
        project.look_at(&requested);
        project.sources = project.plan(&requested, true);
        if !request.files.is_empty() {
            project.add_neighbours(&requested, &own);
        }
        project.old = request
            .previous
            .map(|previous| Box::new(project.open_old(previous)));
        project
    }

    /// Says so if there are more Flux Kustomizations than are followed.
    pub fn excess_of_flux(&self) -> Option<Finding> {
        let message = format!(
            "there are more than {} Flux Kustomizations, so this one and the rest were not followed",
            limits::FLUX_KUSTOMIZATIONS
        );
        Some(Finding::at_span(
            RuleId::INPUT_LIMIT,
            Severity::Error,
            self.flux.first_past_limit?,
            Message::new(
                "flux-kustomizations",
                message,
                "exclude some of them, or split the repository",
            ),
        ))
    }

    fn new(request: &'a Request<'a>, settings: &'a Settings, store: Store<'a>) -> Self {
        Self {
            request,
            settings,
            store,
            catalog: settings.catalog.clone(),
            graph: Graph::default(),
            old: None,
            is_near_sighted: false,
            sources: Vec::new(),
            bases: Vec::new(),
            requested: FxHashSet::default(),
            survey: Survey::default(),
            flux: Flux::default(),
            listing: BTreeSet::new(),
            searched_for_modules: FxHashSet::default(),
        }
    }

    /// The old state has no neighbours of its own: it is what was passed, or what the new units were then.
    fn open_old(&self, previous: Previous<'a>) -> Self {
        let store = Store::new(previous.files, previous.settings, FIRST_OLD_ID);
        let mut old = Self::new(self.request, previous.settings, store);
        old.catalog = self.catalog.clone();
        old.survey.pins = self.survey.pins.clone();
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
            // A build of today may have been plain files then.
            let builds = self.sources.iter().filter(|source| source.flux.is_some());
            let built = self.graph.reach(builds.map(|source| &*source.path));
            paths.extend(
                built
                    .into_iter()
                    .filter(|path| previous.files.is_file(path)),
            );
        }
        let kustomizations = listing.iter().filter(|path| is_kustomization(path));
        old.graph = Graph::new(kustomizations.cloned().collect(), &old.store);
        let (mut given, mut around) = (Vec::new(), Vec::new());
        for path in paths {
            let is_given = previous.revision.is_none()
                || self.request.covers(path)
                || self.is_requested(self.store.id(path));
            if is_given { &mut given } else { &mut around }.push(old.store.id(path));
        }
        old.requested = given.iter().copied().collect();
        let mut surveyed = [&given[..], &around[..]].concat();
        // The files that Flux reads today are the ones that it read then, but for those that are given.
        let with_flux = self
            .survey
            .flux
            .files()
            .filter_map(|id| self.store.path(id));
        surveyed.extend(
            with_flux
                .filter(|path| listing.contains(&**path))
                .map(|path| old.store.id(&path)),
        );
        let survey = Survey::of(&surveyed, &old.store);
        (old.survey.kinds, old.survey.flux) = (survey.kinds, survey.flux);
        old.find_flux(&|| listing.clone(), self.store.files);
        old.flux.note_changes_in(&self.flux);
        old.sources = old.plan(&given, true);
        let mut around = old.plan(&around, false);
        // One template may serve a thousand Flux builds, of which few are looked at today.
        let is_unneeded = |path: &Path| {
            self.flux.build_at(path).is_some()
                && self
                    .sources
                    .binary_search_by(|new| (*new.path).cmp(path))
                    .is_err()
        };
        around.retain(|source| !is_unneeded(&source.path));
        old.add(around);
        let sources = std::mem::take(&mut old.sources).into_iter();
        (old.sources, old.bases) = sources.partition(|source| source.role.is_applied());
        old.bases.retain(|source| source.role == FileRole::Base);
        old
    }

    /// Looks near first, and through the whole repository unless that settles every question.
    fn add_neighbours(&mut self, requested: &[FileId], own_kustomizations: &[PathBuf]) {
        let mut reach = Reach::needed(self.request, &self.sources, self.loader());
        while let Some(most) = reach.most_files() {
            let mut around = self.store.files.surroundings(most);
            self.is_near_sighted = reach == Reach::Near && around.len() == most;
            around.extend(self.request.around.iter().cloned());
            around.retain(|path| !self.request.files.contains(path));
            if around.is_empty() && !self.is_near_sighted && !self.survey.flux.has_any() {
                return;
            }
            let (kustomizations, others): (Vec<_>, Vec<_>) =
                around.into_iter().partition(|path| is_kustomization(path));
            let candidates: Vec<FileId> = others.iter().map(|path| self.store.id(path)).collect();
            self.look_at(&candidates);
            if !kustomizations.is_empty() {
                self.graph =
                    Graph::new([own_kustomizations, &kustomizations].concat(), &self.store);
                self.survey.flux.note_misnamed(&kustomizations, &self.store);
            }
            // A Flux Kustomization may lie anywhere, and so may what it reads.
            if self.is_near_sighted && self.survey.flux.has_any() {
                reach = Reach::Far;
                continue;
            }
            let files = &self.request.files;
            let listing = || {
                let around = kustomizations.iter().chain(&others).cloned();
                files
                    .iter()
                    .map(|path| path.to_path_buf())
                    .chain(around)
                    .collect()
            };
            self.find_flux(&listing, self.store.files);
            self.sources = self.plan(requested, true);
            let found = neighbours::gather(&self.sources, candidates, self.loader(), &|files| {
                self.plan(files, false)
            });
            self.add(found.sources);
            if found.is_settled || !self.is_near_sighted {
                return;
            }
            reach = Reach::Far;
        }
    }

    fn find_flux(&mut self, listing: &dyn Fn() -> BTreeSet<PathBuf>, checkout: &dyn Files) {
        if !self.survey.flux.has_any() {
            return;
        }
        self.listing = listing();
        let repository = Repository {
            files: self.store.files,
            paths: &self.listing,
            checkout,
        };
        self.flux = Flux::find(&self.survey.flux, &repository, &self.store, &mut self.graph);
    }

    /// Takes in the CRDs, pins and kinds of some files.
    fn look_at(&mut self, files: &[FileId]) {
        let paths = self.store.paths(files);
        let mut folders: Vec<&Path> = Vec::new();
        for siblings in paths.chunk_by(|a, b| paths::are_siblings(&a.1, &b.1)) {
            for folder in siblings[0].1.ancestors().skip(1) {
                if !self.store.files.is_in_repository(folder)
                    || !self.searched_for_modules.insert(folder.into())
                {
                    break;
                }
                folders.push(folder);
            }
        }
        // A CRD or a pin in a test's data says nothing of the cluster.
        let applied = paths
            .iter()
            .filter(|(_, path)| role::unapplied(path, self.request, self.store.files).is_none());
        let files: Vec<FileId> = applied.map(|(id, _)| *id).collect();
        let mut survey = Survey::of(&files, &self.store);
        let modules = folders.into_par_iter().with_min_len(16);
        let pinned: Vec<_> = modules
            .map(|folder| pins::in_go_module(folder, self.store.files))
            .collect();
        survey.pins.extend(pinned.into_iter().flatten());
        // Only a copy that was asked for is trusted over the built-in tables.
        if files.iter().any(|&id| self.is_requested(id)) {
            survey.crds.append(&mut survey.core_crds);
        }
        self.survey = std::mem::take(&mut self.survey).join(survey);
        self.catalog = self.settings.catalog.clone();
        self.catalog.add(self.survey.crds.clone());
    }

    fn add(&mut self, sources: Vec<Source>) {
        self.sources.extend(sources);
        // The sort is stable, so a unit that was requested stays so.
        self.sources.sort_by(|a, b| paths::order(&a.path, &b.path));
        self.sources.dedup_by_key(|source| source.id);
    }

    pub(super) fn loader(&self) -> Loader<'_> {
        Loader {
            store: &self.store,
            catalog: &self.catalog,
        }
    }

    /// A unit's objects before any schema has made their faulty values unknown.
    pub fn as_written(&self, source: &Source) -> crate::scope::Unit {
        self.loader().read(source).unit
    }

    /// Whether any other unit could hold a link's target.
    pub(super) fn may_resolve(&self, link: &Link) -> bool {
        self.sources.len() > 1
            && (link.kind.is_empty() || self.survey.kinds.contains(&link.kind) || self.has_builds())
    }

    /// A build may bring in files that were not surveyed, and stands in for bases that lie elsewhere.
    pub(super) fn has_builds(&self) -> bool {
        !self.graph.is_empty()
    }

    /// Whether a file was asked for, by itself, through a folder or through `--kustomize`.
    pub fn is_requested(&self, file: FileId) -> bool {
        self.requested.contains(&file)
    }

    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    pub fn requested_files(&self) -> usize {
        self.requested.len()
    }

    /// The name that reports give a file.
    pub fn name(&self, path: &Path) -> String {
        crate::source::display_name(path, &self.request.working_folder)
    }
}
