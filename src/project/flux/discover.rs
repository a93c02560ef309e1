//! Finds each Flux Kustomization as it reaches a cluster. An overlay or another Flux Kustomization
//! often sets its path or its variables, so they are built too, from the outermost inward.

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::FluxFiles;
use super::facts;
use super::source::{BOOTSTRAP, Sources};
use super::supply::{Lookup, Route, Tree, VariableSources};
use crate::expand::flux::{self, Deployment, Supplier, Values};
use crate::expand::kustomize::{self, Built, Graph, Kustomization, Reader};
use crate::limits;
use crate::model::{File, Object};
use crate::project::deployer::Deployer;
use crate::project::files::Repository;
use crate::project::store::Store;
use crate::source::{FileId, Span};
use crate::yaml::Node;

pub struct Found {
    pub path: PathBuf,
    pub deployment: Deployment,
    pub deployer: Arc<Deployer>,
    pub inputs: Vec<Span>,
}

/// A Flux Kustomization on its way to a cluster.
struct Pending {
    object: Object,
    route: Route,
    parent: Option<Arc<Deployer>>,
    /// Where the Flux Kustomizations above it are written.
    parents: Vec<Span>,
    /// What has a say in those.
    inherited: Vec<Span>,
}

struct Applied {
    deployer: Arc<Deployer>,
    deployment: Deployment,
    route: Route,
    inherited: Vec<Span>,
}

/// Gives builds only the files that hold Flux's own objects or its variables.
struct FluxReader<'a> {
    store: &'a Store<'a>,
    wanted: BTreeSet<FileId>,
}

impl Reader for FluxReader<'_> {
    fn without_links(&self, path: PathBuf) -> PathBuf {
        self.store.without_links(path)
    }

    fn file(&self, path: &Path) -> Option<Arc<File>> {
        let id = self.store.id(path);
        if self.wanted.contains(&id) {
            return self.store.file(path);
        }
        // Most are never parsed.
        let file = self.store.open(id).ok()?;
        self.store.hold(file.clone());
        Some(file)
    }

    fn is_file(&self, path: &Path) -> bool {
        self.store.is_file(path)
    }

    fn matters(&self, file: &File) -> bool {
        self.wanted.contains(&file.id)
    }
}

pub struct Discovery<'a> {
    reader: FluxReader<'a>,
    repository: &'a Repository<'a>,
    graph: &'a Graph,
    supply: VariableSources,
    applied: Vec<Applied>,
    /// Where the objects are written that some Flux Kustomization applies.
    managed: FxHashSet<Span>,
    /// By file, since one file may be part of every build.
    encrypted: FxHashMap<FileId, Vec<Object>>,
    pub first_past_limit: Option<Span>,
}

impl<'a> Discovery<'a> {
    pub fn new(
        seen: &FluxFiles,
        repository: &'a Repository<'a>,
        store: &'a Store<'a>,
        graph: &'a Graph,
    ) -> Self {
        let wanted = seen.files().collect();
        Self {
            reader: FluxReader { store, wanted },
            repository,
            graph,
            supply: VariableSources::default(),
            applied: Vec::new(),
            managed: FxHashSet::default(),
            encrypted: FxHashMap::default(),
            first_past_limit: None,
        }
    }

    pub fn run(&mut self) -> Vec<Found> {
        let store = self.reader.store;
        let mut paths: Vec<Arc<Path>> = self
            .reader
            .wanted
            .iter()
            .filter_map(|&id| store.path(id))
            .collect();
        paths.sort();
        let files: Vec<Arc<File>> = paths.iter().filter_map(|path| store.file(path)).collect();
        let Some(first) = files.first() else {
            return Vec::new();
        };
        let mut objects: Vec<Object> = files.iter().flat_map(|file| file.objects()).collect();
        objects.retain(|object| object.kind_name == "GitRepository");
        let sources = Sources::new(self.repository, objects, &first.path);

        let mut outermost = self.without_flux(&files);
        outermost.sort_by_key(|pending| pending.object.name != BOOTSTRAP);
        let mut tops: Vec<Span> = Vec::new();
        for mut pending in outermost {
            let written = pending.object.root.span;
            if !self.managed.contains(&written) {
                let tree = Tree {
                    number: tops.len(),
                    is_bootstrap: pending.object.name == BOOTSTRAP,
                };
                tops.push(written);
                pending.route.tree = Some(tree);
                self.descend(pending, &sources);
            }
        }
        // What another Flux Kustomization applies reaches the cluster only as that one makes it.
        let is_outermost = |route: &Route, written: Span| match route.tree {
            Some(tree) => !self.managed.contains(&tops[tree.number]),
            None => !self.managed.contains(&written),
        };
        self.supply
            .retain(&|supplied| is_outermost(&supplied.route, supplied.supplier.span));
        self.applied
            .retain(|applied| is_outermost(&applied.route, applied.deployment.object.root.span));
        with_final_values(&self.applied, &self.supply)
    }

    /// Takes in the objects as they are written, or as kustomize alone builds them.
    fn without_flux(&mut self, files: &[Arc<File>]) -> Vec<Pending> {
        let mut found = Vec::new();
        for file in files
            .iter()
            .filter(|file| self.graph.use_of(&file.path).is_none())
        {
            let route = Route {
                origin: file.path.to_path_buf(),
                tree: None,
            };
            found.extend(self.take_in(file.objects(), &route));
        }
        let mut starts: Vec<&Path> = files.iter().map(|file| &*file.path).collect();
        for path in self
            .repository
            .paths
            .iter()
            .filter(|path| kustomize::is_kustomization(path))
        {
            if self
                .reader
                .file(path)
                .is_some_and(|file| file.contains("Generator"))
            {
                starts.push(path);
            }
        }
        for root in self.graph.roots(starts) {
            let Some(top) = Kustomization::read(root, &self.reader) else {
                continue;
            };
            let route = Route {
                origin: root.to_owned(),
                tree: None,
            };
            for supplier in flux::generated_by(&top, &self.reader) {
                self.supply.add(supplier, &route);
            }
            let built = kustomize::build_from(&top, &self.reader);
            let objects = self.objects_of(&built);
            found.extend(self.take_in(objects, &route));
        }
        found
    }

    /// A build leaves encrypted objects out, but their keys still say which variables they set.
    fn objects_of(&mut self, built: &Built) -> Vec<Object> {
        let mut objects = built.unit.objects.clone();
        for file in &built.files {
            let encrypted = self.encrypted.entry(file.id);
            objects.extend_from_slice(encrypted.or_insert_with(|| encrypted_objects(file)));
        }
        objects
    }

    /// Keeps the suppliers among some objects, and gives the Flux Kustomizations.
    fn take_in(&mut self, objects: Vec<Object>, route: &Route) -> Vec<Pending> {
        let mut found = Vec::new();
        for object in objects {
            if let Some(supplier) = Supplier::of(&object) {
                self.supply.add(supplier, route);
            } else if flux::is_kustomization(&object) {
                found.push(Pending {
                    object,
                    route: route.clone(),
                    parent: None,
                    parents: Vec::new(),
                    inherited: Vec::new(),
                });
            }
        }
        found
    }

    /// Follows one outermost Flux Kustomization, and those that it applies in turn.
    fn descend(&mut self, outermost: Pending, sources: &Sources) {
        let store = self.reader.store;
        let top = outermost.object.root.span;
        let mut seen = FxHashSet::default();
        let mut queue = VecDeque::from([outermost]);
        while let Some(Pending {
            object,
            route,
            parent,
            mut parents,
            inherited,
        }) = queue.pop_front()
        {
            let written = object.root.span;
            if self.applied.len() >= limits::FLUX_KUSTOMIZATIONS {
                self.first_past_limit.get_or_insert(written);
                return;
            }
            if parents.contains(&written)
                || !seen.insert((written, object.name.clone(), object.namespace.clone()))
            {
                continue;
            }
            let Ok(file) = store.parsed(written.file) else {
                continue;
            };
            let Some(target) = sources.target(&object, &file.path) else {
                continue;
            };
            let mut deployer = facts::deployer(&object, parent);
            if deployer.parent.is_none() && object.name == BOOTSTRAP {
                deployer.management = Some(target.folder.as_path().into());
            }
            let deployer = Arc::new(deployer);
            let values = values_of(&object, &route, &[], &self.supply);
            let deployment = Deployment {
                object,
                file,
                target,
                values,
            };
            let inner = Route {
                origin: path_of(&deployment, &route.origin),
                tree: route.tree,
            };
            parents.push(written);
            for child in self.apply(&deployment, &inner, top) {
                let inherited = [&inherited[..], &inputs_of(&deployment)].concat();
                queue.push_back(Pending {
                    parent: Some(deployer.clone()),
                    parents: parents.clone(),
                    inherited,
                    ..child
                });
            }
            self.applied.push(Applied {
                deployer,
                deployment,
                route,
                inherited,
            });
        }
    }

    /// Takes in what a Flux Kustomization applies. `top` is where the outermost above it is written.
    fn apply(&mut self, deployment: &Deployment, route: &Route, top: Span) -> Vec<Pending> {
        let Some(kustomization) = deployment.kustomization(&self.reader) else {
            return Vec::new();
        };
        let mut built = kustomize::build_from(&kustomization, &self.reader);
        deployment.finish(&mut built);
        let objects = self.objects_of(&built);
        let generated = flux::generated_by(&kustomization, &self.reader);
        let spans = objects.iter().map(|object| object.root.span);
        for written in spans.chain(generated.iter().map(|supplier| supplier.span)) {
            // A bootstrap Kustomization applies itself too.
            if written != top {
                self.managed.insert(written);
            }
        }
        for supplier in generated {
            self.supply.add(supplier, route);
        }
        self.take_in(objects, route)
    }
}

fn encrypted_objects(file: &File) -> Vec<Object> {
    if !file.contains("sops:") {
        return Vec::new();
    }
    let mut objects = file.objects();
    objects.retain(|object| object.root.get("sops").is_some());
    objects
}

fn values_of(
    object: &Object,
    route: &Route,
    namesakes: &[&Route],
    supply: &VariableSources,
) -> Values {
    let lookup = Lookup {
        namespace: object.namespace.as_deref(),
        route,
        namesakes,
    };
    Values::of(&object.root, &|kind, name| supply.find(kind, name, &lookup))
}

/// A path below which no file can lie, and that is the same in an earlier state.
fn path_of(deployment: &Deployment, origin: &Path) -> PathBuf {
    let object = &deployment.object;
    let name = format!(
        "{}.{}",
        object.namespace.as_deref().unwrap_or("default"),
        object.name
    );
    origin.join(name.replace(['/', '\\'], "-"))
}

fn inputs_of(deployment: &Deployment) -> Vec<Span> {
    fn add_each_file(node: &Node, inputs: &mut Vec<Span>) {
        if inputs.iter().all(|known| known.file != node.span.file) {
            inputs.push(node.span);
        }
        for child in node.children() {
            add_each_file(child, inputs);
        }
    }
    let mut inputs = vec![deployment.name_span()];
    add_each_file(&deployment.object.root, &mut inputs);
    inputs.extend(deployment.values.spans());
    inputs.dedup_by_key(|span| span.file);
    inputs
}

/// Only now are all ConfigMaps and Secrets known.
fn with_final_values(applied: &[Applied], supply: &VariableSources) -> Vec<Found> {
    let mut namesakes: FxHashMap<_, Vec<&Route>> = FxHashMap::default();
    let mut copies: FxHashMap<_, usize> = FxHashMap::default();
    for Applied {
        deployment: Deployment { object, .. },
        route,
        ..
    } in applied
    {
        namesakes
            .entry((&object.name, &object.namespace))
            .or_default()
            .push(route);
        *copies
            .entry((object.root.span, &object.name, &object.namespace))
            .or_default() += 1;
    }
    let mut found: Vec<Found> = Vec::new();
    for Applied {
        deployer,
        deployment,
        route,
        inherited,
    } in applied
    {
        let object = &deployment.object;
        let identity = (&object.name, &object.namespace);
        let deployment = Deployment {
            values: values_of(object, route, &namesakes[&identity], supply),
            ..deployment.clone()
        };
        let inputs = [&inputs_of(&deployment), &inherited[..]].concat();
        // One that several overlays share lies with each of them, and any other with its file.
        let is_shared = copies[&(object.root.span, &object.name, &object.namespace)] > 1;
        let origin = if is_shared {
            &route.origin
        } else {
            &*deployment.file.path
        };
        found.push(Found {
            path: path_of(&deployment, origin),
            deployment,
            deployer: deployer.clone(),
            inputs,
        });
    }
    found
}
