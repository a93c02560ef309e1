//! The releases of a repository's charts, and what else Argo CD applies, as builds.

mod facts;
mod search;
mod shelf;
mod supply;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use self::search::{Findings, Home, Pending, Search, is_deployer};
use self::shelf::{Planned, Shelf, past_limit};
use self::supply::Supply;
use super::build::{Build, Recipe};
use super::builds::Builds;
use super::files::Repository;
use super::reader::NarrowReader;
use super::store::Store;
use crate::expand::argo;
use crate::expand::flux::HELM_GROUP;
use crate::expand::helm::{CHART_FILE, ChartName, Layer, Release, is_archive};
use crate::expand::kustomize::{self, Graph, Reader};
use crate::expand::places::{Places, repository_name};
use crate::limits;
use crate::model::{File, Finding, Message, RuleId, Severity};
use crate::settings::GivenRelease;
use crate::source::{FileId, Span};
use crate::yaml::Node;

/// The files in which the survey saw what releases are made from.
#[derive(Clone, Default)]
pub struct ChartFiles {
    /// Applications, ApplicationSets and HelmReleases.
    deployers: Vec<FileId>,
    /// What a HelmRelease may name.
    others: Vec<FileId>,
    /// Each `Chart.yaml`.
    charts: Vec<FileId>,
}

impl ChartFiles {
    pub fn note(&mut self, kind: &str, file: &File) {
        let list = match kind {
            "Application" | "ApplicationSet" if file.contains(argo::GROUP) => &mut self.deployers,
            "HelmRelease" if file.contains(HELM_GROUP) => &mut self.deployers,
            _ if supply::KINDS.contains(&kind) => &mut self.others,
            _ => return,
        };
        if list.last() != Some(&file.id) {
            list.push(file.id);
        }
    }

    pub fn note_file(&mut self, file: &File) {
        if file
            .path
            .as_os_str()
            .as_encoded_bytes()
            .ends_with(CHART_FILE.as_bytes())
            && file.path.ends_with(CHART_FILE)
        {
            self.charts.push(file.id);
        }
    }

    pub fn has_any(&self) -> bool {
        !self.deployers.is_empty() || !self.charts.is_empty()
    }

    pub fn files(&self) -> impl Iterator<Item = FileId> {
        let lists = [&self.deployers, &self.others, &self.charts];
        lists.into_iter().flatten().copied()
    }

    pub fn join(&mut self, other: Self) {
        self.deployers.extend(other.deployers);
        self.others.extend(other.others);
        self.charts.extend(other.charts);
    }
}

/// Whether a file may be a release, a part of a chart, or values: those have no mark but that they are no manifest.
pub fn may_take_part(file: &File) -> bool {
    let text = file.text.as_str();
    let has_kind =
        text.starts_with("kind:") || text.contains("\nkind:") || text.contains("\"kind\"");
    let is_in = |name: &str| file.path.iter().any(|part| part == name);
    (!has_kind && !is_in(".github"))
        || is_in("templates")
        || is_archive(&file.path)
        || file.may_hold_a_release()
        || file.contains("source.toolkit.fluxcd.io")
        || (file.contains("kind: ConfigMap") && file.contains("values.yaml"))
}

/// The one release that `--helm` asks for.
pub fn given(given: &GivenRelease, store: &Store, graph: &mut Graph) -> Builds {
    let mut builds = Builds::default();
    let first_file = given.first_file();
    let start = Span::new(store.id(&first_file), 0, 0);
    let flags = Span::new(store.id(&first_file.join("flags")), 0, 0);
    let bundle = match Shelf::new(store).get(&ChartName::Local(given.chart.clone())) {
        Some(Ok(bundle)) => bundle,
        Some(Err(fault)) => {
            builds.findings.extend(past_limit(&fault, start));
            builds.elsewhere.push(start);
            return builds;
        }
        None => return builds,
    };
    let mut release = Release::new(bundle, start, flags);
    release.cluster = given.cluster;
    release
        .layers
        .extend(given.values.iter().map(|path| Layer::File(store.id(path))));
    release.layers.extend(
        given
            .assignments
            .iter()
            .map(|(text, keeps_text)| Layer::Set {
                text: text.clone(),
                keeps_text: *keeps_text,
                spans: [flags; 2],
            }),
    );
    let [name, namespace] =
        [&given.name, &given.namespace].map(|it| Some(Node::string(it.as_ref()?, flags)));
    release.name = name.unwrap_or(release.name);
    release.namespace = namespace.clone().unwrap_or(release.namespace);
    let planned = Planned {
        namespace,
        ..Planned::new(first_file.join("release"), release)
    };
    planned.add(store, graph, &mut builds);
    builds
}

/// Finds each release and each Application's folder, after the Flux Kustomizations.
pub fn find(
    seen: &ChartFiles,
    repository: &Repository,
    store: &Store,
    graph: &mut Graph,
    builds: &mut Builds,
) {
    if !seen.has_any() || store.settings.leaves_releases {
        return;
    }
    let reader = NarrowReader {
        store,
        wanted: seen.deployers.iter().chain(&seen.others).copied().collect(),
    };
    let files = |ids: &[FileId]| {
        let mut paths = store.paths(ids);
        paths.sort_by(|a, b| a.1.cmp(&b.1));
        paths.dedup();
        let files = paths.into_iter().filter_map(|(_, path)| store.file(&path));
        files
            .filter(|file| !is_in_a_chart(&file.path, repository))
            .collect::<Vec<_>>()
    };
    let holders = files(&seen.deployers);
    let mut written = Supply::default();
    if holders.iter().any(|file| file.contains(HELM_GROUP)) {
        for file in files(&seen.others) {
            written.add(&file.objects(), &file.path);
        }
    }
    let is_in_repository = |path: &Path| {
        repository.files.is_in_repository(path) || repository.checkout.is_in_repository(path)
    };
    let mut places = Places {
        inputs: store,
        paths: repository.paths,
        is_in_repository: &is_in_repository,
        last_found: Default::default(),
        own_names: written
            .bootstrap_urls()
            .filter_map(repository_name)
            .collect(),
    };
    if let Some(root) = holders
        .first()
        .and_then(|it| places.roots(&it.path).first().copied())
    {
        let remotes = repository.checkout.remotes(root);
        places
            .own_names
            .extend(remotes.iter().filter_map(|url| repository_name(url)));
    }
    let mut search = Search {
        store,
        places: &places,
        reader: &reader,
        written: &written,
        shelf: Shelf::new(store),
        managed: FxHashSet::default(),
        taken_paths: FxHashSet::default(),
        first_past_limit: None,
    };
    let found = follow_all(&mut search, &holders, graph, builds);
    builds.findings.extend(search.first_past_limit.map(excess));
    let releases = commit(found, store, graph, builds);
    let charts = store.paths(&seen.charts);
    let mut folders: Vec<&Path> = charts
        .iter()
        .filter_map(|(_, path)| path.parent())
        .collect();
    folders.sort();
    folders.dedup();
    search
        .shelf
        .add_previews(&folders, &releases, graph, builds);
    for planned in releases {
        if planned.release.bundle.may_deploy || planned.may_matter(store) {
            planned.add(store, graph, builds);
        }
    }
}

fn is_in_a_chart(path: &Path, repository: &Repository) -> bool {
    let mut templates = path
        .ancestors()
        .filter(|folder| folder.ends_with("templates"));
    templates.any(|folder| {
        repository
            .paths
            .contains(&folder.with_file_name(CHART_FILE))
    })
}

fn follow_all(
    search: &mut Search,
    holders: &[Arc<File>],
    graph: &Graph,
    builds: &mut Builds,
) -> Vec<Findings> {
    let mut found = Vec::new();
    for (path, build) in std::mem::take(&mut builds.with_releases) {
        let home = Home {
            parent: build.deployer.clone(),
            inherited: build.inputs().into(),
            ..Home::new(&path)
        };
        for pending in search.take_in(build.run(search.reader), home) {
            search.managed.insert(pending.0.root.span);
            found.push(search.descend(pending));
        }
    }
    let mut outermost: Vec<Pending> = Vec::new();
    for file in holders
        .iter()
        .filter(|file| graph.use_of(&file.path).is_none())
    {
        let objects = file.objects().into_iter().filter(is_deployer);
        outermost.extend(objects.map(|object| (object, Home::new(&file.path))));
    }
    let roots = graph.roots(holders.iter().map(|file| &*file.path));
    for root in roots
        .into_iter()
        .filter(|it| kustomize::is_kustomization(it))
    {
        outermost.extend(search.take_in(kustomize::build(root, search.reader), Home::new(root)));
    }
    let mut trees = Vec::new();
    for pending in outermost {
        let written = pending.0.root.span;
        if !search.managed.contains(&written) {
            trees.push((written, search.descend(pending)));
        }
    }
    // What another deployer applies reaches the cluster only as that one makes it.
    trees.retain(|(written, _)| !search.managed.contains(written));
    found.extend(trees.into_iter().map(|(_, tree)| tree));
    found
}

/// Adds all but the releases, which it gives.
fn commit(
    found: Vec<Findings>,
    store: &Store,
    graph: &mut Graph,
    builds: &mut Builds,
) -> Vec<Planned> {
    let (mut releases, mut shared) = (Vec::new(), FxHashSet::default());
    let mut is_ours: FxHashMap<PathBuf, bool> = FxHashMap::default();
    for mut tree in found {
        builds.deployers.append(&mut tree.deployers);
        builds.wanted.append(&mut tree.wanted);
        builds.elsewhere.append(&mut tree.elsewhere);
        builds.findings.append(&mut tree.faults);
        releases.append(&mut tree.releases);
        shared.extend(tree.foreign_values);
        for (path, manifests, deployer, inputs) in tree.folders {
            let resources = manifests.inputs(store);
            let reached = graph.reach(resources.iter().map(PathBuf::as_path));
            let matters = reached.into_iter().any(|it| {
                *is_ours
                    .entry(it.to_owned())
                    .or_insert_with(|| store.names_our_api(it))
            });
            if matters {
                let build = Build::new(Recipe::Argo(manifests.into()), Some(deployer), inputs);
                builds.add(path, build, store, graph);
            }
        }
    }
    // A key that one chart does not read may be meant for another.
    let mut first_reader = FxHashMap::default();
    for planned in &releases {
        let chart = Arc::as_ptr(&planned.release.bundle);
        let files = planned.values_files();
        shared.extend(files.filter(|id| *first_reader.entry(*id).or_insert(chart) != chart));
    }
    for planned in &mut releases {
        let own: Vec<FileId> = planned
            .values_files()
            .filter(|id| shared.contains(id))
            .collect();
        planned.release.shared_files.extend(own);
    }
    releases
}

fn excess(first_past_limit: Span) -> Finding {
    let message = format!(
        "there are more than {} Applications and releases, or more than {} levels of them, so this one and the rest were not followed",
        limits::RELEASES,
        limits::CHART_DEPTH
    );
    let message = Message::new(
        "releases",
        message,
        "exclude some of them, or end the recursion",
    );
    Finding::at_span(
        RuleId::INPUT_LIMIT,
        Severity::Error,
        first_past_limit,
        message,
    )
}
