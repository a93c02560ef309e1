//! The charts of a repository, each read once, and the builds of their releases.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::expand::helm::{Bundle, CHART_FILE, ChartName, Fault, Layer, Offer, Release};
use crate::expand::kustomize::Graph;
use crate::model::{File, Finding, Message, RuleId, Severity};
use crate::parallel;
use crate::project::build::{Build, Recipe};
use crate::project::builds::Builds;
use crate::project::deployer::Deployer;
use crate::project::made::Rendering;
use crate::project::store::Store;
use crate::source::{FileId, Span};
use crate::yaml::Node;

pub struct Shelf<'a> {
    store: &'a Store<'a>,
    bundles: FxHashMap<PathBuf, Result<Arc<Bundle>, Fault>>,
}

impl<'a> Shelf<'a> {
    pub fn new(store: &'a Store<'a>) -> Self {
        let bundles = FxHashMap::default();
        Self { store, bundles }
    }

    /// `None` if it comes from a registry, and was not given.
    pub fn get(&mut self, chart: &ChartName) -> Option<Result<Arc<Bundle>, Fault>> {
        let (store, offers) = (self.store, &self.store.settings.charts);
        let (path, offer) = match chart {
            ChartName::Local(path) => (path, None),
            ChartName::Remote(wanted) => {
                let offer = Offer::best(
                    offers,
                    &wanted.name,
                    wanted.version.as_deref().unwrap_or_default(),
                )?;
                (&offer.package.path, Some(offer))
            }
        };
        if !self.bundles.contains_key(path) {
            let bundle = match offer {
                Some(offer) => Bundle::offered(offer, store, offers),
                None => Bundle::at(path, store, offers),
            };
            self.bundles.insert(path.clone(), bundle.map(Arc::new));
        }
        Some(self.bundles[path].clone())
    }

    /// Checks each chart that no release uses, on its defaults and on its values for chart-testing.
    pub fn add_previews(
        &self,
        listed: &[&Path],
        deployed: &[Planned],
        graph: &mut Graph,
        builds: &mut Builds,
    ) {
        let store = self.store;
        let mut used: FxHashSet<&Path> = FxHashSet::default();
        for bundle in distinct(deployed.iter().map(|planned| &planned.release.bundle)) {
            used.extend(bundle.folders.iter().map(|folder| &**folder));
        }
        let all: FxHashSet<&Path> = listed.iter().copied().collect();
        let is_subchart = |folder: &Path| {
            let charts = folder.parent().filter(|it| it.ends_with("charts"));
            charts
                .and_then(Path::parent)
                .is_some_and(|it| all.contains(it))
        };
        let load = |folder: &&'_ Path| {
            let known = self.bundles.get(*folder).cloned();
            let bundle = known
                .unwrap_or_else(|| Bundle::at(folder, store, &store.settings.charts).map(Arc::new));
            let matters = |it: &Arc<Bundle>| it.names_our_api || !it.wanted.is_empty();
            let is_kept = bundle
                .as_ref()
                .ok()
                .is_none_or(|it| matters(it) && !it.is_library());
            is_kept.then(|| (folder.to_path_buf(), bundle))
        };
        let lone = Vec::from_iter(
            listed
                .iter()
                .filter(|it| !used.contains(**it) && !is_subchart(it)),
        );
        for (folder, bundle) in parallel::flat_map(&lone, |&it| load(it)) {
            let chart_file = folder.join(CHART_FILE);
            let start = Span::new(store.id(&chart_file), 0, 0);
            match bundle {
                Ok(bundle) if bundle.names_our_api => {
                    for planned in previews(&bundle, &folder, start, store) {
                        planned.add(store, graph, builds);
                    }
                }
                Ok(bundle) => builds.wanted.extend(bundle.wanted.iter().cloned()),
                Err(fault) => builds.findings.extend(past_limit(&fault, start)),
            }
        }
    }
}

fn distinct<'a>(bundles: impl Iterator<Item = &'a Arc<Bundle>>) -> Vec<&'a Arc<Bundle>> {
    let mut seen = FxHashSet::default();
    bundles.filter(|it| seen.insert(Arc::as_ptr(it))).collect()
}

fn previews(bundle: &Arc<Bundle>, folder: &Path, start: Span, store: &Store) -> Vec<Planned> {
    let names = store.files.entries(&folder.join("ci")).into_iter();
    let tests = names.filter(|(name, _)| name.ends_with("-values.yaml"));
    let tests = tests.map(|(name, _)| Some(folder.join("ci").join(name)));
    let planned = |values: Option<PathBuf>| {
        let path = values
            .clone()
            .unwrap_or_else(|| folder.join(CHART_FILE))
            .join("preview");
        let flags = Span::new(store.id(&path.join("flags")), 0, 0);
        let release = Release {
            // Short and plain, so that it breaks no rule on the names that are made from it.
            name: Node::string("demo", flags),
            layers: values.iter().map(|it| Layer::File(store.id(it))).collect(),
            is_preview: true,
            ..Release::new(bundle.clone(), start, flags)
        };
        Planned::new(path, release)
    };
    [None].into_iter().chain(tests).map(planned).collect()
}

pub fn past_limit(fault: &Fault, span: Span) -> Option<Finding> {
    let Fault::Limit(excess) = fault else {
        return None;
    };
    let help = "leave files out with .helmignore, or exclude the chart";
    let message = Message::new(
        "chart-size",
        format!("this chart has {excess}, so it was not checked"),
        help,
    );
    Some(Finding::at_span(
        RuleId::INPUT_LIMIT,
        Severity::Error,
        span,
        message,
    ))
}

/// A release on its way to become a build.
#[derive(Clone)]
pub struct Planned {
    pub path: PathBuf,
    pub release: Release,
    pub namespace: Option<Node>,
    pub patched_by: Option<(Node, Arc<File>)>,
    pub deployer: Option<Arc<Deployer>>,
    /// The files besides the chart's and the values' that have a say in it.
    pub inputs: Vec<Span>,
}

impl Planned {
    pub fn new(path: PathBuf, release: Release) -> Self {
        Self {
            path,
            release,
            namespace: None,
            patched_by: None,
            deployer: None,
            inputs: Vec::new(),
        }
    }

    pub fn values_files(&self) -> impl DoubleEndedIterator<Item = FileId> {
        self.release.layers.iter().filter_map(Layer::file)
    }

    /// Whether its chart or its values name one of our APIs.
    pub fn may_matter(&self, store: &Store) -> bool {
        fn names_our_api(node: &Node) -> bool {
            let is_ours = |text: &str| {
                text.contains("cluster.x-k8s.io/v") || text.contains("kubeadm.k8s.io/v")
            };
            node.text().is_some_and(is_ours) || node.children().any(names_our_api)
        }
        self.release.bundle.names_our_api
            || self.release.layers.iter().any(|layer| match layer {
                Layer::File(id) => store.open(*id).is_ok_and(|file| file.names_our_api()),
                Layer::Inline(values, _) => names_our_api(values),
                _ => false,
            })
    }

    /// Lets the store make its text.
    pub fn into_build(mut self, store: &Store) -> Build {
        let files: Vec<Span> = self.values_files().map(|id| Span::new(id, 0, 0)).collect();
        let rendering = Rendering {
            path: self.path.as_path().into(),
            is_preview: self.release.is_preview,
            namespace: self.namespace,
            patched_by: self.patched_by,
            place: files.last().and_then(|last| store.path(last.file)),
        };
        self.inputs.extend(files);
        let shared = self.release.bundle.files.clone();
        store.add_maker(&self.path, Arc::new(self.release));
        Build::new(Recipe::Made(rendering.into()), self.deployer, self.inputs).sharing(shared)
    }

    pub fn add(self, store: &Store, graph: &mut Graph, builds: &mut Builds) {
        let bundle = self.release.bundle.clone();
        builds.consumed.extend(self.values_files());
        if builds.is_new_group(&bundle.files) {
            builds.consumed.extend(&bundle.consumed);
            builds.wanted.extend(bundle.wanted.iter().cloned());
            builds.kinds.extend(bundle.kinds.iter().cloned());
        }
        builds.add(self.path.clone(), self.into_build(store), store, graph);
    }
}
