//! The objects that topologies expand to, or that kustomizations build, as YAML.

use crate::expand::topology;
use crate::model::RuleId;
use crate::model::{Kind, Object, is_cluster_api_group};
use crate::project::{FileRole, Files, Project, Request, Visit};
use crate::scope::Scope;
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
            .filter_map(|cluster| expand(cluster, &name, visit.scope))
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
        documents: ours.map(|object| yaml::to_yaml(&object.root)).collect(),
    })
}

fn expand<'a>(cluster: &'a Object, file: &str, scope: &Scope<'a>) -> Option<Rendered> {
    let topology = Topology::of(cluster).ok()?;
    let title = format!("Cluster {} ({file})", cluster.name);
    let class_name = topology.class_name().text().unwrap_or("?");
    let (class, other_choices) = scope.for_each_choice(|| scope.class(topology));
    let Some(class) = class.ok().filter(|_| other_choices.is_empty()) else {
        let reason = if other_choices.is_empty() {
            "is not among the inputs"
        } else {
            "has several candidates"
        };
        return Some(Rendered {
            title,
            unknowns: vec![format!("ClusterClass `{class_name}` {reason}")],
            documents: Vec::new(),
        });
    };
    if class.0.spec().is_set().is_err() {
        let unknown = format!(
            "ClusterClass `{class_name}` is changed by overlays or plugins that cannot be told from here"
        );
        return Some(Rendered {
            title,
            unknowns: vec![unknown],
            documents: Vec::new(),
        });
    }
    let (expansion, other_choices) =
        scope.for_each_choice(|| topology::expand(class, Some(topology), scope));
    let mut unknowns = expansion.unknowns.clone();
    unknowns.extend(
        expansion
            .findings
            .iter()
            .filter(|finding| finding.rule == RuleId::CLASS_PATCH_FAILURE)
            .map(|finding| finding.message.clone()),
    );
    unknowns.extend(
        (!other_choices.is_empty())
            .then(|| "a template has several candidates, and the first is shown".to_owned()),
    );
    let objects: Vec<Node> = topology::objects(&expansion, class, topology);
    Some(Rendered {
        title,
        unknowns,
        documents: objects.iter().map(yaml::to_yaml).collect(),
    })
}
