//! The objects that topologies expand to, or that kustomizations build, as YAML.

use crate::diagnostics::Locator;
use crate::expand::topology;

use crate::model::{File, Kind, Object, Severity, is_cluster_api_group};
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
    /// Why a chart gives nothing.
    pub failure: Option<String>,
}

/// What a lone template or a script gives, once for each set of variables.
fn first_outcome(visit: &Visit, project: &Project) -> Option<Rendered> {
    visit.source.excerpt().filter(|it| it.course == 0)?;
    let text = visit.loaded.made_text()?;
    Some(Rendered {
        title: project.name(visit.source.shown_path()),
        unknowns: text
            .made
            .as_ref()?
            .gaps
            .iter()
            .map(|gap| gap.to_string())
            .collect(),
        documents: vec![text.text.as_str().to_owned()],
        failure: None,
    })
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
        if builds_only && let Some(outcome) = first_outcome(visit, &project) {
            return vec![outcome];
        }
        if !visit.source.is_requested || !visit.loaded.role.is_applied() {
            return Vec::new();
        }
        let name = project.name(&visit.source.path);
        if let Some(text) = visit.loaded.made_text() {
            let failure = failure(text, &project);
            if failure.is_some() || (builds_only && settings.release.is_some()) {
                let documents = vec![text.text.as_str().to_owned()];
                return vec![Rendered {
                    title: name,
                    documents,
                    failure,
                    unknowns: text
                        .made
                        .iter()
                        .flat_map(|made| &made.gaps)
                        .map(|gap| gap.to_string())
                        .collect(),
                }];
            }
        }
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

/// The first error that kept a text from being made.
fn failure(text: &File, project: &Project) -> Option<String> {
    let mut findings = text.made.as_ref()?.findings.iter();
    let error =
        findings.find(|it| it.severity == Severity::Error && text.text.as_str().is_empty())?;
    let found = Locator::new(project).diagnostic(error.clone())?;
    Some(format!(
        "{}:{}: {}",
        found.location.file, found.location.start.line, found.message
    ))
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
        failure: None,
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
                failure: None,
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
        failure: None,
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
