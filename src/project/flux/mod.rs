//! The Flux Kustomizations of a repository, as builds.

mod discover;
mod facts;
mod source;
mod supply;

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use self::discover::{Discovery, Found};
use super::build::{Build, Recipe};
use super::builds::Builds;
use super::files::Repository;
use super::store::Store;
use crate::expand::flux::GROUP;
use crate::expand::kustomize::{Graph, Reader};
use crate::limits;
use crate::model::{File, Finding, Message, RuleId, Severity};
use crate::source::{FileId, Span};
use crate::yaml::{Document, Node};

/// The files in which the survey saw what Flux builds are made from.
#[derive(Clone, Default)]
pub struct FluxFiles {
    kustomizations: Vec<FileId>,
    /// ConfigMaps, Secrets and GitRepositories.
    others: Vec<FileId>,
}

impl FluxFiles {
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

/// Finds each Flux Kustomization, and what it applies.
pub fn find(
    seen: &FluxFiles,
    repository: &Repository,
    store: &Store,
    graph: &mut Graph,
    builds: &mut Builds,
) {
    if !seen.has_any() {
        return;
    }
    let mut is_ours: FxHashMap<PathBuf, bool> = FxHashMap::default();
    let mut discovery = Discovery::new(seen, repository, store, graph);
    let mut found = discovery.run();
    builds
        .findings
        .extend(discovery.first_past_limit.map(excess));
    let deployers = found.iter().map(|found| found.deployer.clone());
    builds.deployers.extend(deployers);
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
        add_build(found, store, graph, builds);
    }
    // What Flux applies as it is stays in its own units, unless other builds use it as a base too.
    for found in plain {
        let resources = &found.deployment.target.resources;
        if resources.iter().any(|path| graph.use_of(path).is_some()) {
            add_build(found, store, graph, builds);
            continue;
        }
        for unit in resources {
            builds.apply(unit.clone(), &found.deployer);
        }
    }
}

fn add_build(mut found: Found, store: &Store, graph: &mut Graph, builds: &mut Builds) {
    let top = found.deployment.kustomization(store);
    found.inputs.extend(top.map(|top| top.root.span));
    let recipe = Recipe::Flux(found.deployment.into());
    let build = Build::new(recipe, Some(found.deployer), found.inputs);
    builds.add(found.path, build, store, graph);
}

fn excess(first_past_limit: Span) -> Finding {
    let message = format!(
        "there are more than {} Flux Kustomizations, so this one and the rest were not followed",
        limits::FLUX_KUSTOMIZATIONS
    );
    Finding::at_span(
        RuleId::INPUT_LIMIT,
        Severity::Error,
        first_past_limit,
        Message::new(
            "flux-kustomizations",
            message,
            "exclude some of them, or split the repository",
        ),
    )
}

fn names_our_api(path: &Path, store: &Store) -> bool {
    let Ok(file) = store.open(store.id(path)) else {
        return false;
    };
    let is_ours = file.names_our_api();
    store.hold(file);
    is_ours
}
