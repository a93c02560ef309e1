//! The objects that topologies expand to, or that kustomizations build, as YAML.

use crate::expand::topology;

use crate::model::{Kind, Object, is_cluster_api_group};
use crate::project::{FileRole, Files, Project, Request, Visit};

use crate::settings::Settings;

use crate::view::Topology;
use crate::yaml::{self, Node};

/// One Cluster's expansion, or one build.
pub struct Rendered {
    pub title: String,
    /// What could not be known.
    pub unknowns: Vec<String>,
    pub documents: Vec<String>,
}

/// With `builds_only`, gives each kustomization's Cluster API objects as they are before any class is expanded.
pub fn render(
    request: &Request,
    settings: &Settings,
    files: &dyn Files,
    builds_only: bool,
) -> Vec<Rendered> {
    let project = Project::open(request, settings, files);
    let rendered = project.visit(&|visit| {
        if !visit.source.is_requested || !visit.loaded.role.is_applied() {
            return Vec::new();
        }
        let name = project.name(&visit.source.path);
        if builds_only {
            return Vec::from_iter(build(visit, name, &project));
        }
        let clusters = visit
            .loaded
            .unit
            .objects
            .iter()
            .filter(|object| object.kind == Kind::Cluster);
        clusters
            .filter_map(|cluster| expand(cluster, &name, visit))
            .collect()
    });
    rendered.into_iter().flatten().collect()
}

fn build(visit: &Visit, title: String, project: &Project) -> Option<Rendered> {
    if visit.loaded.role != FileRole::Build {
        return None;
    }
    // The visit's own objects have their faulty values made unknown.
    let unit = project.as_written(visit.source);
    let ours = unit
        .objects
        .iter()
        .filter(|object| is_cluster_api_group(&object.group));
    let unknowns =
        (!unit.is_whole).then(|| "parts of it are remote, generated or missing".to_owned());
    Some(Rendered {
        title,
        unknowns: Vec::from_iter(unknowns),
        documents: ours.map(document).collect(),
    })
}

fn expand(cluster: &Object, file: &str, visit: &Visit) -> Option<Rendered> {
    Topology::of(cluster).ok()?;
    let title = format!("Cluster {} ({file})", cluster.name);
    let (scope, capi) = (visit.scope, visit.source.versions.capi);
    let (expansion, other_choices) =
        scope.for_each_choice(|| topology::of_cluster(cluster, scope, capi));
    let expansion = match expansion {
        Ok(expansion) => expansion,
        Err(reason) => {
            return Some(Rendered {
                title,
                unknowns: vec![reason],
                documents: Vec::new(),
            });
        }
    };
    let mut unknowns = expansion.unknowns.clone();
    let failures = expansion
        .findings
        .iter()
        .filter(|finding| finding.is_certain_error());
    unknowns.extend(failures.map(|finding| finding.message.to_string()));
    if !other_choices.is_empty() {
        unknowns.push(
            "the class or a template has several candidates, and the first is shown".to_owned(),
        );
    }
    let documents = expansion.objects().into_iter().map(document);
    Some(Rendered {
        title,
        unknowns,
        documents: documents.collect(),
    })
}

fn document(object: &Object) -> String {
    let mut root = object.root.clone();
    hide_open_lists(&mut root);
    yaml::to_yaml(&root)
}

/// A list that may get more items would read as if it were complete.
fn hide_open_lists(node: &mut Node) {
    if node.is_list() && node.is_open() {
        node.make_unknown();
    } else if node.holds_unknown() {
        node.items_mut().iter_mut().for_each(hide_open_lists);
        node.entries_mut()
            .for_each(|entry| hide_open_lists(&mut entry.value));
    }
}
