//! What Argo CD and Flux's helm-controller delete, and what they leave.

use std::sync::Arc;

use crate::model::Object;
use crate::project::deployer::{Deployer, Marks, Tool};
use crate::yaml::Node;

const FINALIZER: &str = "resources-finalizer.argocd.argoproj.io";

static ARGO: Tool = Tool {
    name: "Argo CD",
    is_server_side: false,
    marks: argo_marks,
};

static ARGO_SERVER_SIDE: Tool = Tool {
    is_server_side: true,
    ..ARGO
};

/// An ApplicationSet owns its Applications outright, whatever they ask.
static ARGO_SETS: Tool = Tool {
    marks: |_| Marks::default(),
    ..ARGO
};

/// Only its newest releases apply on the server.
static HELM: Tool = Tool {
    name: "Flux",
    is_server_side: false,
    marks: |object| Marks {
        is_kept: keeps_for_helm(object),
        ..Marks::default()
    },
};

fn annotation<'a>(object: &'a Object, name: &str) -> Option<&'a str> {
    object.root.at("metadata.annotations")?.get(name)?.text()
}

fn keeps_for_helm(object: &Object) -> bool {
    annotation(object, "helm.sh/resource-policy") == Some("keep")
}

fn argo_marks(object: &Object) -> Marks {
    let options = annotation(object, "argocd.argoproj.io/sync-options").unwrap_or_default();
    let has = |option: &str| options.split(',').any(|own| own.trim() == option);
    Marks {
        is_never_pruned: has("Prune=false"),
        outlives_deployer: has("Delete=false") || keeps_for_helm(object),
        is_ignored: annotation(object, "argocd.argoproj.io/hook") == Some("Skip"),
        is_forced: has("Force=true") && has("Replace=true"),
        ..Marks::default()
    }
}

fn texts<'a>(object: &'a Object, path: &str) -> impl Iterator<Item = &'a str> {
    let items = object.root.at(path).map_or(&[][..], Node::items);
    items.iter().filter_map(Node::text)
}

/// What decides the objects that it applies.
fn settings(object: &Object, paths: &[&str]) -> Vec<Node> {
    let found = paths.iter().filter_map(|path| object.root.at(path));
    found.cloned().collect()
}

pub fn application(object: &Object, parent: Option<Arc<Deployer>>) -> Deployer {
    let root = &object.root;
    let has_option = |option| texts(object, "spec.syncPolicy.syncOptions").any(|it| it == option);
    let tool = if has_option("ServerSideApply=true") {
        &ARGO_SERVER_SIDE
    } else {
        &ARGO
    };
    let mut deployer = Deployer::new(tool, object, parent);
    // Without automated pruning a person may still sync with it, but sees what will go.
    let prunes = root.at("spec.syncPolicy.automated.prune");
    deployer.prunes =
        prunes.is_some_and(|it| it.as_bool() != Some(false)) && !has_option("Prune=false");
    deployer.cascades = texts(object, "metadata.finalizers").any(|it| it.starts_with(FINALIZER));
    let destination = root
        .text_at("spec.destination.name")
        .filter(|it| !it.is_empty());
    let destination = destination.or(root.text_at("spec.destination.server"));
    let is_own = |it: &&str| *it == "in-cluster" || it.contains("://kubernetes.default");
    if let Some(other) = destination.filter(|it| !is_own(it)) {
        deployer.destination = Some(other.into());
    }
    deployer.settings = settings(object, &["spec.source", "spec.sources", "spec.destination"]);
    deployer
}

pub fn application_set(object: &Object, parent: Option<Arc<Deployer>>) -> Deployer {
    let mut deployer = Deployer::new(&ARGO_SETS, object, parent);
    let policy = object.root.text_at("spec.syncPolicy.applicationsSync");
    deployer.prunes = !matches!(policy, Some("create-only" | "create-update"));
    deployer.cascades = true;
    deployer
}

pub fn helm_release(object: &Object, parent: Option<Arc<Deployer>>) -> Deployer {
    let root = &object.root;
    let mut deployer = Deployer::new(&HELM, object, parent);
    deployer.is_suspended = root.at("spec.suspend").and_then(Node::as_bool) == Some(true);
    deployer.prunes = true;
    deployer.cascades = !deployer.is_suspended;
    if let Some(other) = root.at("spec.kubeConfig") {
        let name = other.children().find_map(|it| it.text_at("name"));
        deployer.destination = Some(name.unwrap_or("?").into());
    }
    deployer.settings = settings(object, &["spec"]);
    deployer
}
