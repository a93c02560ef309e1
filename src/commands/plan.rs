//! `capilint plan`: the machines that a change touches, each with its reasons at their lines.

use crate::diagnostics::{Location, Locator, sentence};
use crate::model::{self, Finding, Message, RuleId, Severity, Unchecked};
use crate::plan::{self, Action, Group, Reason};
use crate::project::{Files, Project, Request, Snapshot};
use crate::settings::Settings;

#[derive(Default)]
pub struct PlanReport {
    pub changes: Vec<PlannedChange>,
    pub untouched_clusters: usize,
    /// A message for each given file that could not be read, in either state.
    pub unreadable: Vec<String>,
    /// The given files that name our APIs and are templates, of which a plan can say nothing.
    pub templates: usize,
    /// Whether either state holds any Cluster API object.
    pub found_objects: bool,
}

/// All its text is safe to print.
pub struct PlannedChange {
    pub cluster: String,
    pub namespace: Option<String>,
    /// The file or kustomization that holds it, which tells Clusters of one name apart.
    pub unit: String,
    pub group: Group,
    pub action: Action,
    pub machines: Option<u64>,
    pub reasons: Vec<LocatedReason>,
}

pub struct LocatedReason {
    pub location: Location,
    pub path: Option<String>,
    pub message: String,
}

pub fn plan(request: &Request, settings: &Settings, files: &dyn Files) -> PlanReport {
    // A class or a base may reach Clusters anywhere in the repository.
    let request = Request {
        looks_far: true,
        ..request.clone()
    };
    let project = Project::open(&request, settings, files);
    let Some(old) = &project.old else {
        return PlanReport::default();
    };
    let (new, old) = rayon::join(|| Snapshot::of(&project), || Snapshot::of(old));
    let plan = plan::between(&new, &old);
    let mut locator = Locator::new(&project);
    let mut changes = Vec::new();
    for entry in plan.entries {
        let effect = entry.effect;
        changes.push(PlannedChange {
            cluster: sentence(&entry.cluster.name),
            namespace: entry.cluster.namespace.as_deref().map(sentence),
            unit: sentence(&project.name(&entry.unit)),
            group: match effect.group {
                Group::Pool(name) => Group::Pool(sentence(&name).into()),
                group => group,
            },
            action: effect.action,
            machines: effect.machines,
            reasons: effect
                .reasons
                .iter()
                .filter_map(|reason| locate(reason, &mut locator))
                .collect(),
        });
    }
    let mut objects = new
        .loaded
        .iter()
        .chain(&old.loaded)
        .flat_map(|loaded| &loaded.unit.objects);
    PlanReport {
        changes,
        templates: templates(&new),
        untouched_clusters: plan.untouched_clusters,
        found_objects: objects.any(|object| model::is_cluster_api_group(&object.group)),
        unreadable: [
            unreadable(&new, &mut locator),
            unreadable(&old, &mut locator),
        ]
        .concat(),
    }
}

fn locate(reason: &Reason, locator: &mut Locator) -> Option<LocatedReason> {
    let opened = locator.open(reason.span.file)?;
    let root = opened
        .file
        .as_ref()
        .and_then(|file| file.root_at(reason.span.start));
    let missing = reason.missing_key.as_deref().filter(|key| !key.is_empty());
    let path = root.map(|root| model::Path::to_span(root, reason.span).with_keys(missing));
    let mut words = Finding::at_span(
        RuleId::DELETION,
        Severity::Warning,
        reason.span,
        Message::new("reason", &reason.message, ""),
    );
    locator.mask(&mut words);
    Some(LocatedReason {
        location: locator.location(reason.span)?,
        path: path.map(|path| sentence(&path.to_string())),
        message: sentence(&words.message.to_string()),
    })
}

fn templates(state: &Snapshot) -> usize {
    let given = state
        .sources
        .iter()
        .zip(&state.loaded)
        .filter(|(source, _)| source.is_requested);
    let skipped = given.flat_map(|(_, loaded)| &loaded.summary.skipped);
    skipped
        .filter(|skipped| matches!(skipped.why, Unchecked::Template(_)))
        .count()
}

fn unreadable(state: &Snapshot, locator: &mut Locator) -> Vec<String> {
    let mut faults = Vec::new();
    for (source, loaded) in state
        .sources
        .iter()
        .zip(&state.loaded)
        .filter(|(source, _)| source.is_requested)
    {
        if let Some(why) = &loaded.unreadable {
            faults.push(format!(
                "cannot read {}: {why}",
                state.project.name(&source.path)
            ));
        }
        let findings = loaded.checked.found.iter().map(|found| &found.finding);
        let mut fatal = findings
            .filter(|finding| [RuleId::YAML_SYNTAX, RuleId::INPUT_LIMIT].contains(&finding.rule));
        if let Some(finding) = fatal.next()
            && let Some(place) = locator.location(finding.span)
        {
            faults.push(format!(
                "cannot read {}:{}: {}",
                place.file,
                place.start.line,
                sentence(&finding.message.to_string())
            ));
        }
    }
    faults
}
