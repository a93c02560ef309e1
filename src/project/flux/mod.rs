//! The Flux Kustomizations of a repository, as builds.

mod discover;
mod facts;
mod faults;
mod ignores;
mod listing;
mod settle;
mod source;
mod supply;

use std::path::PathBuf;
use std::ptr;

use rustc_hash::FxHashSet;

use self::discover::Discovery;
pub use self::ignores::FILE_NAME as IGNORE_FILE;
use self::listing::Listing;
use self::settle::Found;
use super::build::{Build, Recipe};
use super::builds::Builds;
use super::deployer::Deployer;
use super::files::Repository;
use super::store::Store;
use crate::expand::flux::{Deployment, GROUP};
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
        // One whose kind is misspelt or garbled is wanted too, so that it does not pass unseen.
        let may_be_one = kind.len() < 4 || kind[..4].eq_ignore_ascii_case("kust");
        let list = match kind {
            "ConfigMap" | "Secret" | "GitRepository" => &mut self.others,
            _ if may_be_one && file.contains(GROUP) => &mut self.kustomizations,
            _ => return,
        };
        if list.last() != Some(&file.id) {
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
    has_ours: bool,
    repository: &Repository,
    store: &Store,
    graph: &mut Graph,
    builds: &mut Builds,
) {
    if !seen.has_any() {
        return;
    }
    let mut discovery = Discovery::new(seen, repository, store, graph);
    discovery.run();
    builds
        .findings
        .extend(discovery.first_past_limit.map(excess));
    let mut listing = Listing::new(store, graph);
    let found = settle::settle(&discovery.applied, &discovery.supply, &mut listing, store);
    builds
        .deployers
        .extend(found.iter().map(|found| found.deployer.clone()));
    builds.applies_clusters |= found.iter().any(|found| found.contents.has_cluster);
    if has_ours {
        let files = seen
            .kustomizations
            .iter()
            .filter_map(|&id| store.parsed(id).ok());
        for file in files {
            builds.findings.extend(listing::syntax_error(&file));
            builds
                .findings
                .extend(file.objects().iter().filter_map(faults::of_kind));
        }
        builds.findings.extend(faults_that_matter(&found));
    }
    let (mut changing, mut plain) = (Vec::new(), Vec::new());
    for mut found in found {
        if let Some(deployment) = found
            .deployment
            .as_ref()
            .filter(|_| found.contents.has_release)
        {
            let (recipe, deployer) = (
                Recipe::Flux(deployment.clone().into()),
                found.deployer.clone(),
            );
            let build = Build::new(recipe, Some(deployer), found.inputs.clone());
            builds
                .with_releases
                .push((found.deployer.origin.to_path_buf(), build));
        }
        let matters =
            found.contents.names_our_api || (store.is_compared && found.contents.has_namespace);
        match found.deployment.take().filter(|_| matters) {
            Some(deployment) if deployment.changes_anything() => changing.push((found, deployment)),
            Some(deployment) => plain.push((found, deployment)),
            None => {}
        }
    }
    // What Flux applies as it is stays in its own units, unless other builds use it as a base too.
    loop {
        for (found, deployment) in changing {
            add_build(found, deployment, store, graph, builds);
        }
        let shares_a_base = |(_, deployment): &mut (Found, Deployment)| {
            deployment
                .target
                .resources
                .iter()
                .any(|path| graph.use_of(path).is_some())
        };
        changing = plain.extract_if(.., shares_a_base).collect();
        if changing.is_empty() {
            break;
        }
    }
    for (found, deployment) in plain {
        for unit in deployment.target.resources {
            builds.apply(unit, &found.deployer);
        }
    }
}

/// The faults of the Kustomizations that apply something of ours, of those above them, and of those that lead nowhere.
fn faults_that_matter(all: &[Found]) -> Vec<Finding> {
    let ours = all.iter().filter(|found| found.contents.names_our_api);
    let above = ours.flat_map(|found| found.deployer.lineage());
    let above: FxHashSet<*const Deployer> = above.map(ptr::from_ref).collect();
    let matters =
        |found: &&Found| above.contains(&ptr::from_ref(&*found.deployer)) || found.is_lost;
    all.iter()
        .filter(matters)
        .flat_map(|found| found.deployer.faults.clone())
        .collect()
}

fn add_build(
    mut found: Found,
    deployment: Deployment,
    store: &Store,
    graph: &mut Graph,
    builds: &mut Builds,
) {
    let top = deployment.kustomization(store);
    found.inputs.extend(top.map(|top| top.root.span));
    let path = found.deployer.origin.to_path_buf();
    let build = Build::new(
        Recipe::Flux(deployment.into()),
        Some(found.deployer),
        found.inputs,
    );
    builds.add(path, build, store, graph);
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
