//! Finds each Flux Kustomization as it reaches a cluster. An overlay or another Flux Kustomization
//! often sets its path or its variables, so they are built too, from the outermost inward.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::FluxFiles;
use super::ignores::Ignores;
use super::source::{BOOTSTRAP, Reached, Sources};
use super::supply::{Lookup, Route, RouteIndex, Tree, VariableSources};
use super::{facts, faults};
use crate::expand::flux::{self, Deployment, Supplier, Target, Values};
use crate::expand::kustomize::{self, Built, Graph, Kustomization, Reader};
use crate::limits;
use crate::model::{Doubt, File, Finding, Object};
use crate::project::build::add_each_file;
use crate::project::deployer::Deployer;
use crate::project::files::Repository;
use crate::project::reader::NarrowReader;
use crate::project::store::Store;
use crate::source::{FileId, Span};

/// A Flux Kustomization on its way to a cluster.
struct Pending {
    object: Object,
    route: Route,
    /// The position of the one that applies it.
    parent: Option<usize>,
    /// Where the Flux Kustomizations above it are written.
    parents: Vec<Span>,
    /// What has a say in those.
    inherited: Vec<Span>,
}

pub struct Applied<'a> {
    /// The order in which it was found, and the same of its parent.
    pub number: usize,
    pub parent: Option<usize>,
    pub object: Object,
    pub file: Arc<File>,
    pub deployer: Deployer,
    /// The cluster that its parent applies it to, if that is not the management cluster.
    pub runs_in: Option<SmolStr>,
    pub reached: Option<(Target, Rc<Ignores<'a>>)>,
    /// All the Kustomizations that it applies could be seen.
    pub is_whole: bool,
    pub is_parent: bool,
    /// Its own faults hide what it is meant to apply.
    pub is_lost: bool,
    pub route: Route,
    pub inherited: Vec<Span>,
}

impl Applied<'_> {
    fn fail(&mut self, mut fault: Finding) {
        fault.doubt_if(!self.deployer.reads_this_branch, Doubt::SourceMayDiffer);
        self.deployer.faults.push(fault);
        self.deployer.unfollowed = Some("its folder holds several management clusters");
        (self.reached, self.is_lost) = (None, true);
    }
}

enum Outcome {
    Applied {
        children: Vec<Pending>,
        is_whole: bool,
    },
    /// It applies nothing, and what lies in its folder is left to others.
    Failed(Box<Finding>),
}

pub struct Discovery<'a> {
    reader: NarrowReader<'a>,
    repository: &'a Repository<'a>,
    graph: &'a Graph,
    pub supply: VariableSources,
    pub applied: Vec<Applied<'a>>,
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
            reader: NarrowReader { store, wanted },
            repository,
            graph,
            supply: VariableSources::default(),
            applied: Vec::new(),
            managed: FxHashSet::default(),
            encrypted: FxHashMap::default(),
            first_past_limit: None,
        }
    }

    pub fn run(&mut self) {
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
            return;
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
            .retain(|applied| is_outermost(&applied.route, applied.object.written_at()));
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
            let built = kustomize::build_from(&top, &self.reader);
            self.add_generated(&built, &route);
            let objects = self.objects_of(&built);
            found.extend(self.take_in(objects, &route));
        }
        found
    }

    fn add_generated(&mut self, built: &Built, route: &Route) {
        for (object, before_hash) in &built.generated {
            for supplier in Supplier::generated(object, before_hash) {
                self.supply.add(supplier, route);
            }
        }
    }

    /// A build leaves encrypted objects out, but their keys still say which variables they set.
    fn objects_of(&mut self, built: &Built) -> Vec<Object> {
        let generated: FxHashSet<Span> = built
            .generated
            .iter()
            .map(|(own, _)| own.written_at())
            .collect();
        let mut objects = built.unit.objects.clone();
        objects.retain(|object| !generated.contains(&object.written_at()));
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
    fn descend(&mut self, outermost: Pending, sources: &Sources<'a>) {
        let store = self.reader.store;
        let top = outermost.object.root.span;
        let mut seen = FxHashSet::default();
        let mut queue = VecDeque::from([outermost]);
        while let Some(pending) = queue.pop_front() {
            let (object, written) = (&pending.object, pending.object.written_at());
            if self.applied.len() >= limits::FLUX_KUSTOMIZATIONS {
                self.first_past_limit.get_or_insert(written);
                return;
            }
            if pending.parents.contains(&written)
                || !seen.insert((written, object.name.clone(), object.namespace.clone()))
            {
                continue;
            }
            let Ok(file) = store.parsed(written.file) else {
                continue;
            };
            let mut applied = self.follow(&pending, file, sources);
            if let Some((target, _)) = &applied.reached {
                let deployment = Deployment {
                    object: object.clone(),
                    file: applied.file.clone(),
                    target: target.clone(),
                    values: values_of(object, &pending.route, &RouteIndex::default(), &self.supply),
                };
                let inner = Route {
                    origin: path_of(object, &pending.route.origin),
                    tree: pending.route.tree,
                };
                let children = match self.apply(&deployment, &inner, top) {
                    Outcome::Applied { children, is_whole } => {
                        applied.is_whole = is_whole;
                        children
                    }
                    Outcome::Failed(fault) => {
                        applied.fail(*fault);
                        Vec::new()
                    }
                };
                applied.is_parent = !children.is_empty();
                queue.extend(children.into_iter().map(|child| Pending {
                    parent: Some(applied.number),
                    parents: [&pending.parents[..], &[written]].concat(),
                    inherited: [&pending.inherited[..], &inputs_of(&deployment)].concat(),
                    ..child
                }));
            }
            self.applied.push(applied);
        }
    }

    /// Reads a Kustomization's own settings, and finds where its path leads.
    fn follow(&self, pending: &Pending, file: Arc<File>, sources: &Sources<'a>) -> Applied<'a> {
        let object = &pending.object;
        let above = pending
            .parent
            .map(|number| Arc::new(self.applied[number].deployer.clone()));
        let runs_in = above.as_ref().and_then(|above| above.destination.clone());
        let mut deployer = facts::deployer(object, above);
        deployer
            .settings
            .extend(sources.object_for(object).map(|source| source.root.clone()));
        // Another cluster has sources of its own, whatever they are called.
        deployer.reads_this_branch = runs_in.is_none() && sources.is_this_branch(object);
        deployer.faults = faults::of_settings(object);
        let mut reached = None;
        match sources.follow(object, &file.path) {
            Reached::Folder(target, ignores) => {
                if pending.parent.is_none() && object.name == BOOTSTRAP {
                    deployer.management = Some(target.folder.as_path().into());
                }
                reached = Some((target, ignores));
            }
            Reached::Nothing { meant } => {
                // One that no management cluster here is given may be an example for another repository.
                let is_certain = deployer.reads_this_branch && deployer.management.is_some();
                deployer.unfollowed = Some("its folder is not in this repository");
                if is_certain || meant.is_some() {
                    let mut fault = faults::missing_path(object, meant.as_deref());
                    fault.doubt_if(!deployer.reads_this_branch, Doubt::SourceMayDiffer);
                    deployer.faults.push(fault);
                }
            }
            Reached::Elsewhere => deployer.unfollowed = Some("its source is another repository"),
            Reached::Unknown(why) => {
                (deployer.unfollowed, deployer.may_apply_any_file) = (Some(why), true)
            }
        }
        Applied {
            number: self.applied.len(),
            parent: pending.parent,
            object: object.clone(),
            file,
            is_lost: reached.is_none() && deployer.may_fail(),
            deployer,
            runs_in,
            reached,
            is_whole: false,
            is_parent: false,
            route: pending.route.clone(),
            inherited: pending.inherited.clone(),
        }
    }

    /// Takes in what a Flux Kustomization applies. `top` is where the outermost above it is written.
    fn apply(&mut self, deployment: &Deployment, route: &Route, top: Span) -> Outcome {
        let Some(kustomization) = deployment.kustomization(&self.reader) else {
            return Outcome::Applied {
                children: Vec::new(),
                is_whole: false,
            };
        };
        let mut built = kustomize::build_from(&kustomization, &self.reader);
        deployment.finish(&mut built);
        let objects = self.objects_of(&built);
        if let Some(fault) = faults::of_several_roots(&deployment.object, &objects) {
            return Outcome::Failed(fault.into());
        }
        let spans = objects.iter().map(|object| object.root.span);
        for written in spans.chain(built.generated.iter().map(|(own, _)| own.written_at())) {
            // A bootstrap Kustomization applies itself too.
            if written != top {
                self.managed.insert(written);
            }
        }
        self.add_generated(&built, route);
        Outcome::Applied {
            children: self.take_in(objects, route),
            is_whole: built.unit.is_whole,
        }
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

pub fn values_of(
    object: &Object,
    route: &Route,
    kustomizations: &RouteIndex,
    supply: &VariableSources,
) -> Values {
    let lookup = Lookup {
        namespace: object.namespace.as_deref(),
        name: &object.name,
        route,
        kustomizations,
    };
    Values::of(&object.root, &|kind, name| supply.find(kind, name, &lookup))
}

/// A path below which no file can lie, and that is the same in an earlier state.
pub fn path_of(object: &Object, origin: &Path) -> PathBuf {
    let name = format!(
        "{}.{}",
        object.namespace.as_deref().unwrap_or("default"),
        object.name
    );
    origin.join(name.replace(['/', '\\'], "-"))
}

pub fn inputs_of(deployment: &Deployment) -> Vec<Span> {
    let mut inputs = vec![deployment.name_span()];
    add_each_file(&deployment.object.root, &mut inputs);
    inputs.extend(deployment.values.spans());
    inputs.dedup_by_key(|span| span.file);
    inputs
}
