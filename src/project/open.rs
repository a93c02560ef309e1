//! One state of a repository: the files that were asked for, their neighbours, and the old state.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::build::Build;
use super::builds::Builds;
use super::discovery;
use super::files::{Files, Repository};
use super::load::Loader;
use super::neighbours::{self, Reach};
use super::outline::Keys;
use super::pins::{self, Pin};
use super::request::Request;
use super::role;
use super::store::Store;
use super::survey::Survey;
use super::unit_source::Source;
use crate::expand::kustomize::{Graph, is_kustomization};
use crate::grammar::version::Release;
use crate::limits;
use crate::model::Finding;
use crate::parallel;
use crate::rules::repository::Interests;
use crate::scope::Link;
use crate::settings::Settings;
use crate::source::{FileId, Span, Text, paths};
use crate::tables::Catalog;

/// For each folder, the newest Kubernetes release that is named at or below it, and the file that names it.
pub(super) type NamedReleases = FxHashMap<PathBuf, (Release, PathBuf)>;

pub struct Project<'a> {
    pub request: &'a Request<'a>,
    pub settings: &'a Settings,
    pub store: Store<'a>,
    pub catalog: Catalog,
    pub graph: Arc<Graph>,
    pub builds: Arc<Builds>,
    /// The state that changes are measured against.
    pub old: Option<Box<Project<'a>>>,
    /// Whether the search for neighbours stopped short of the whole repository.
    pub searched_nearby_only: bool,
    /// Every unit of the repository that names our APIs is among the sources.
    pub is_whole: bool,
    /// Sorted by path.
    pub(super) sources: Vec<Source>,
    /// An old state keeps its kustomize bases apart, since no object is paired with one.
    pub(super) bases: Vec<Source>,
    /// The files that findings must touch to be reported.
    pub(super) requested: FxHashSet<FileId>,
    pub(super) survey: Arc<Survey>,
    /// Every manifest and kustomization that is known of, if the repository has a deployer.
    pub(super) listing: Arc<BTreeSet<PathBuf>>,
    /// The folders that were searched for a go.mod, and the scripts that were read.
    searched_for_pins: FxHashSet<OsString>,
    pub(super) interests: OnceLock<Interests>,
    /// In step with `sources`.
    pub(super) keys: OnceLock<Arc<[Keys]>>,
    pub(super) kubernetes: OnceLock<NamedReleases>,
}

/// What is known of a repository as a whole, which an edit to a plain manifest leaves as it is.
#[derive(Clone)]
pub(super) struct Layout {
    catalog: Catalog,
    graph: Arc<Graph>,
    pub builds: Arc<Builds>,
    pub survey: Arc<Survey>,
    listing: Arc<BTreeSet<PathBuf>>,
    searched_nearby_only: bool,
}

impl<'a> Project<'a> {
    pub fn open(request: &'a Request<'a>, settings: &'a Settings, files: &'a dyn Files) -> Self {
        let mut project = Self::new(request, settings, Store::new(files, settings, 0));
        let own = request.files.iter().filter(|path| is_kustomization(path));
        let own = own.map(|path| path.to_path_buf());
        let own: Vec<PathBuf> = own.chain(request.builds.iter().cloned()).collect();
        project.graph = Graph::new(own.clone(), &project.store).into();
        let built = project
            .graph
            .reach(request.builds.iter().map(PathBuf::as_path));
        let mut requested = project.store.ids(&request.files);
        requested.extend(built.into_iter().map(|path| project.store.id(path)));
        if let Some(release) = &settings.release {
            project.find_builds(&BTreeSet::new, files);
            let inputs = project.builds.all().flat_map(Build::all_inputs);
            requested.extend(inputs.map(|input| input.file));
            requested.push(project.store.id(&release.first_file()));
        }
        project.requested = requested.iter().copied().collect();
        project.look_at(&requested);
        let stands_alone = !request.has_paths() || request.is_stream;
        if stands_alone {
            project.look_around_for_pins();
        }
        project.sources = project.plan(&requested, true);
        if settings.release.is_some() {
            project.sources.retain(Source::is_made_up);
        }
        if !stands_alone {
            project.add_neighbours(&requested, &own);
        }
        project.add_templates();
        project.open_previous();
        project
    }

    /// Only the units that read `requested`, with no search.
    pub(super) fn with_layout(
        request: &'a Request<'a>,
        store: Store<'a>,
        layout: Layout,
        requested: &[FileId],
    ) -> Self {
        let mut project = Self {
            catalog: layout.catalog,
            graph: layout.graph,
            builds: layout.builds,
            survey: layout.survey,
            listing: layout.listing,
            searched_nearby_only: layout.searched_nearby_only,
            requested: requested.iter().copied().collect(),
            ..Self::new(request, store.settings, store)
        };
        project.store.has_resource_sets = project.interests_so_far().resource_sets;
        project.sources = project.plan(requested, true);
        project
    }

    pub(super) fn layout(&self) -> Layout {
        Layout {
            catalog: self.catalog.clone(),
            graph: self.graph.clone(),
            builds: self.builds.clone(),
            survey: self.survey.clone(),
            listing: self.listing.clone(),
            searched_nearby_only: self.searched_nearby_only,
        }
    }

    pub(super) fn new(
        request: &'a Request<'a>,
        settings: &'a Settings,
        mut store: Store<'a>,
    ) -> Self {
        store.is_compared = request.previous.is_some();
        Self {
            request,
            settings,
            store,
            catalog: settings.catalog.clone(),
            graph: Arc::default(),
            builds: Arc::default(),
            old: None,
            searched_nearby_only: false,
            is_whole: false,
            sources: Vec::new(),
            bases: Vec::new(),
            requested: FxHashSet::default(),
            survey: Arc::default(),
            listing: Arc::default(),
            interests: OnceLock::new(),
            keys: OnceLock::new(),
            kubernetes: OnceLock::new(),
            searched_for_pins: FxHashSet::default(),
        }
    }

    /// Looks near first, and through the whole repository unless that settles every question.
    fn add_neighbours(&mut self, requested: &[FileId], own_kustomizations: &[PathBuf]) {
        let mut reach = Reach::needed(self.request, &self.sources, self.loader());
        while let Some(most) = reach.most_files() {
            let mut around = self.store.files.surroundings(most);
            self.searched_nearby_only = reach == Reach::Near && around.len() == most;
            let is_cut_short = around.len() == most;
            around.extend(self.request.around.iter().cloned());
            around.retain(|path| !self.request.files.contains(path));
            let has_new_scripts = self.new_scripts().next().is_some();
            if around.is_empty()
                && !has_new_scripts
                && !self.searched_nearby_only
                && !self.survey.clues.has_any()
            {
                self.is_whole = !is_cut_short;
                return;
            }
            let (kustomizations, others): (Vec<_>, Vec<_>) =
                around.into_iter().partition(|path| is_kustomization(path));
            let candidates: Vec<FileId> = others.iter().map(|path| self.store.id(path)).collect();
            self.look_at(&candidates);
            if !kustomizations.is_empty() {
                self.graph =
                    Graph::new([own_kustomizations, &kustomizations].concat(), &self.store).into();
                let clues = &mut Arc::make_mut(&mut self.survey).clues;
                clues.note_kustomizations(&kustomizations, &self.store);
            }
            // A deployer may lie anywhere, and so may what it reads.
            if self.searched_nearby_only && self.survey.clues.has_any() {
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
            self.find_builds(&listing, self.store.files);
            self.sources = self.plan(requested, true);
            let found =
                neighbours::gather(&self.sources, candidates.clone(), self.loader(), &|files| {
                    self.plan(files, false)
                });
            self.add(found.sources);
            self.is_whole = !is_cut_short && self.has_units_for(&candidates);
            if found.is_settled || !self.searched_nearby_only {
                self.add_counterparts(&candidates);
                return;
            }
            reach = Reach::Far;
        }
    }

    pub(super) fn find_builds(
        &mut self,
        listing: &dyn Fn() -> BTreeSet<PathBuf>,
        checkout: &dyn Files,
    ) {
        if !self.survey.clues.has_any() && self.settings.release.is_none() {
            return;
        }
        self.listing = listing().into();
        let repository = Repository {
            files: self.store.files,
            paths: &self.listing,
            checkout,
        };
        let graph = Arc::make_mut(&mut self.graph);
        self.builds = discovery::find(&self.survey.clues, &repository, &self.store, graph).into();
    }

    /// Takes in the CRDs, pins and kinds of some files.
    fn look_at(&mut self, files: &[FileId]) {
        let paths = self.store.paths(files);
        let mut folders: Vec<&Path> = Vec::new();
        for siblings in paths.chunk_by(|a, b| paths::are_siblings(&a.1, &b.1)) {
            for folder in siblings[0].1.ancestors().skip(1) {
                if !self.store.files.is_in_repository(folder)
                    || !self.searched_for_pins.insert(folder.into())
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
        let in_module = |folder: &&Path| pins::in_go_module(folder, self.store.files);
        survey.pins.extend(parallel::flat_map(&folders, in_module));
        survey.pins.extend(self.pins_in_new_scripts());
        let known = Arc::unwrap_or_clone(std::mem::take(&mut self.survey));
        self.survey = known.join(survey).into();
        self.catalog = self.settings.catalog.clone();
        self.catalog.add_found(&self.survey.crds);
        self.store.has_resource_sets = self.interests_so_far().resource_sets;
    }

    fn new_scripts(&self) -> impl Iterator<Item = PathBuf> {
        let scripts = self.store.files.scripts().into_iter();
        scripts.filter(|path| !self.searched_for_pins.contains(path.as_os_str()))
    }

    fn pins_in_new_scripts(&mut self) -> Vec<Pin> {
        let scripts: Vec<PathBuf> = self.new_scripts().collect();
        self.searched_for_pins
            .extend(scripts.iter().map(OsString::from));
        let files = self.store.files;
        let pins = |path: &PathBuf| match files.read(path) {
            Ok(bytes) if role::unapplied(path, self.request, files).is_none() => {
                pins::in_script(Text::decode(bytes).as_str(), &path.as_path().into(), files)
            }
            _ => Vec::new(),
        };
        parallel::flat_map(&scripts, pins)
    }

    /// A stream or a `--kustomize` build has no neighbours, but goes to the repository's management cluster.
    fn look_around_for_pins(&mut self) {
        let most = if self.request.looks_far {
            limits::NEIGHBOURS
        } else {
            limits::NEAR_NEIGHBOURS
        };
        let mut around = self.store.files.surroundings(most);
        self.searched_nearby_only = !self.request.looks_far && around.len() == most;
        around.retain(|path| role::unapplied(path, self.request, self.store.files).is_none());
        let around: Vec<FileId> = around.iter().map(|path| self.store.id(path)).collect();
        let mut pins = Survey::of(&around, &self.store).pins;
        pins.extend(self.pins_in_new_scripts());
        Arc::make_mut(&mut self.survey).pins.extend(pins);
    }

    pub(super) fn add(&mut self, sources: Vec<Source>) {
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
            && (link.kind.is_empty()
                || self.survey.kinds.contains(&link.kind)
                || self.builds.kinds.contains(&link.kind)
                || self.has_builds())
    }

    /// A build may bring in files that were not surveyed, and stands in for bases that lie elsewhere.
    pub(super) fn has_builds(&self) -> bool {
        !self.graph.is_empty()
    }

    /// Whether a file was asked for, by itself, through a folder or through `--kustomize`.
    pub fn is_requested(&self, file: FileId) -> bool {
        self.requested.contains(&file)
    }

    /// The files that were asked for, and those that the change deletes.
    pub fn requested_paths(&self) -> Vec<Arc<Path>> {
        let paths = self.requested.iter().filter_map(|&id| self.store.path(id));
        paths.chain(self.request.deleted.iter().cloned()).collect()
    }

    /// What is wrong with the kustomizations and the deployers, and so belongs to no unit.
    pub fn faults(&self) -> Vec<Finding> {
        let mut faults = self.builds.findings.clone();
        let told: FxHashSet<Span> = faults.iter().map(|fault| fault.span).collect();
        // One that cannot be read does not say what it builds.
        faults.extend(self.survey.faults.iter().cloned());
        if self.survey.clues.has_ours {
            let own = self.graph.faults.values().flatten();
            faults.extend(own.filter(|fault| !told.contains(&fault.span)).cloned());
        }
        faults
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
