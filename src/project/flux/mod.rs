//! The Flux Kustomizations of a repository, as builds.

mod discover;
mod source;
mod supply;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::discover::{Discovery, Found};
pub use self::source::Repository;
use super::store::Store;
use crate::expand::flux::{Deployment, GROUP};
use crate::expand::kustomize::{Graph, Reader};
use crate::model::File;
use crate::source::{FileId, Span};
use crate::yaml::{Document, Node};

/// The files in which the survey saw what Flux builds are made from.
#[derive(Default)]
pub struct Sightings {
    kustomizations: Vec<FileId>,
    /// ConfigMaps, Secrets and GitRepositories.
    others: Vec<FileId>,
}

impl Sightings {
    pub fn note(&mut self, kind: &str, file: &File) {
        let list = match kind {
            "Kustomization" => &mut self.kustomizations,
            "ConfigMap" | "Secret" | "GitRepository" => &mut self.others,
            _ => return,
        };
        if list.last() != Some(&file.id) && (kind != "Kustomization" || file.contains(GROUP)) {
            list.push(file.id);
        }
    }

    /// A Flux Kustomization is often saved as kustomization.yaml, which the survey passes over.
    pub fn note_misnamed(&mut self, kustomizations: &[PathBuf], store: &Store) {
        for file in kustomizations.iter().filter_map(|path| store.file(path)) {
            if file
                .stream()
                .is_ok_and(|stream| stream.documents.iter().any(is_flux_document))
            {
                self.kustomizations.push(file.id);
            }
        }
    }

    pub fn has_any(&self) -> bool {
        !self.kustomizations.is_empty()
    }

    pub fn files(&self) -> impl Iterator<Item = FileId> {
        self.kustomizations.iter().chain(&self.others).copied()
    }

    pub fn join(&mut self, other: Self) {
        self.kustomizations.extend(other.kustomizations);
        self.others.extend(other.others);
    }
}

fn is_flux_document(document: &Document) -> bool {
    document
        .root
        .text_at("apiVersion")
        .is_some_and(|version| version.starts_with(GROUP))
}

/// Whether a file shows by itself that a Flux Kustomization far away may have to do with it.
pub fn may_take_part(file: &File) -> bool {
    file.contains(GROUP)
        || (file.contains("${") && file.names_our_api())
        || ((file.contains("ConfigMap") || file.contains("Secret")) && may_supply_variables(file))
}

/// Flux refuses a ConfigMap or a Secret with any key that is not a variable's name.
fn may_supply_variables(file: &File) -> bool {
    let is_name = |key: &str| key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    // The file's own tree is parsed later, once it is known whether it is a template.
    let stream = file.parse();
    stream.documents.iter().any(|document| {
        let root = &document.root;
        let maps = [root.get("data"), root.get("stringData")];
        let mut entries = maps
            .into_iter()
            .flatten()
            .flat_map(Node::entries)
            .peekable();
        matches!(root.text_at("kind"), Some("ConfigMap" | "Secret"))
            && root.text_at("type").is_none_or(|kind| kind == "Opaque")
            && entries.peek().is_some()
            && entries.all(|entry| is_name(&entry.key))
    })
}

#[derive(Clone)]
pub struct FluxBuild {
    pub deployment: Deployment,
    /// A place in each file, besides the manifests, that has a say in what it builds.
    pub inputs: Vec<Span>,
}

#[derive(Default)]
pub struct Flux {
    /// Each under a path of its own, such as `clusters/prod.yaml/flux-system.prod`.
    builds: BTreeMap<PathBuf, Arc<FluxBuild>>,
    /// The builds that each file is an input of.
    readers: FxHashMap<FileId, Vec<PathBuf>>,
    /// The Flux Kustomization from which on none was followed.
    pub first_past_limit: Option<Span>,
}

impl Flux {
    /// Finds the builds, and adds them to the graph.
    pub fn find(
        seen: &Sightings,
        repository: &Repository,
        store: &Store,
        graph: &mut Graph,
    ) -> Self {
        let mut flux = Self::default();
        let mut is_ours: FxHashMap<PathBuf, bool> = FxHashMap::default();
        let mut discovery = Discovery::new(seen, repository, store, graph);
        let mut found = discovery.run();
        flux.first_past_limit = discovery.first_past_limit;
        found.retain(|found| {
            let resources = found.deployment.resources(store);
            let reached = graph.reach(resources.iter().map(PathBuf::as_path));
            reached.into_iter().any(|path| {
                *is_ours
                    .entry(path.to_owned())
                    .or_insert_with(|| names_our_api(path, store))
            })
        });
        let (changing, plain): (Vec<Found>, Vec<Found>) = found
            .into_iter()
            .partition(|found| found.deployment.changes_anything());
        for found in changing {
            flux.add(found, store, graph);
        }
        // What Flux applies as it is needs no build, unless other builds use it as a base too.
        for found in plain {
            let resources = &found.deployment.target.resources;
            if resources.iter().any(|path| graph.use_of(path).is_some()) {
                flux.add(found, store, graph);
            }
        }
        flux
    }

    fn add(&mut self, found: Found, store: &Store, graph: &mut Graph) {
        let Found {
            path,
            deployment,
            mut inputs,
        } = found;
        graph.add_build(&path, &deployment.resources(store));
        inputs.extend(deployment.kustomization(store).map(|top| top.root.span));
        inputs.sort();
        inputs.dedup_by_key(|span| span.file);
        for input in &inputs {
            self.readers
                .entry(input.file)
                .or_default()
                .push(path.clone());
        }
        self.builds
            .insert(path, Arc::new(FluxBuild { deployment, inputs }));
    }

    pub fn build_at(&self, path: &Path) -> Option<&Arc<FluxBuild>> {
        self.builds.get(path)
    }

    /// The builds whose settings or variables are in any of the files.
    pub fn readers_of(&self, files: &[FileId]) -> BTreeSet<&Path> {
        if self.builds.is_empty() {
            return BTreeSet::new();
        }
        let readers = files.iter().filter_map(|file| self.readers.get(file));
        readers.flatten().map(PathBuf::as_path).collect()
    }

    /// For an old state: marks the hidden values that have changed since.
    pub fn note_changes_in(&mut self, newer: &Self) {
        for (path, old) in &mut self.builds {
            if let Some(new) = newer.builds.get(path) {
                let values = &mut Arc::make_mut(old).deployment.values;
                values.note_changes_in(&new.deployment.values);
            }
        }
    }
}

fn names_our_api(path: &Path, store: &Store) -> bool {
    let Ok(file) = store.open(store.id(path)) else {
        return false;
    };
    let is_ours = file.names_our_api();
    store.hold(file);
    is_ours
}
