//! `capilint plan`: the machines that a change touches, each with its reasons at their lines.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::{deployed, lint, repository};
use crate::diagnostics::{Diagnostic, Location, Locator, sentence};
use crate::model::{self, Finding, Message, ObjectId, RuleId, Severity, Unchecked};
use crate::plan::{self, Action, Entry, Group, Reason};
use crate::project::{Files, Project, Request, Snapshot};
use crate::rules::Rule;
use crate::settings::Settings;
use crate::source::Span;

#[derive(Default)]
pub struct PlanReport {
    pub changes: Vec<PlannedChange>,
    /// What does not happen, or not yet. The last reason of each says why.
    pub held: Vec<PlannedChange>,
    /// The charts that leave running clusters, with one entry for each cause.
    pub uninstalled: Vec<PlannedUninstall>,
    /// The lint's errors that the old state did not have.
    pub refused: Vec<Diagnostic>,
    /// Each changed file that could not be followed, with the reason.
    pub not_compared: Vec<(String, String)>,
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
    /// Its management cluster, or else what holds it, which tells Clusters of one name apart.
    pub unit: String,
    pub management: Option<String>,
    pub group: Group,
    pub action: Action,
    pub machines: Option<u64>,
    pub reasons: Vec<LocatedReason>,
}

/// All its text is safe to print.
pub struct PlannedUninstall {
    pub add_on: String,
    /// Each with its namespace.
    pub clusters: Vec<(String, Option<String>)>,
    pub reason: LocatedReason,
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
    let (refused, refused_updates) = refusals(&project, old);
    let (new, old) = rayon::join(|| Snapshot::of(&project), || Snapshot::of(old));
    let facts = [&new, &old].map(repository::of_snapshot);
    let plan = plan::between(&new, &old, &refused_updates, Some(facts.each_ref()));
    let mut locator = Locator::new(&project);
    let entries = plan.entries.into_iter();
    let (held, changes): (Vec<_>, Vec<_>) =
        entries.partition(|entry| entry.effect.held_by.is_some());
    let [held, changes] = [held, changes].map(|entries| {
        Vec::from_iter(
            entries
                .into_iter()
                .map(|entry| planned(entry, &project, &mut locator)),
        )
    });
    let unfollowed = plan::unfollowed(&new, &old).into_iter();
    let not_compared =
        unfollowed.map(|(path, why)| (sentence(&project.name(&path)), sentence(&why)));
    let mut objects = new
        .loaded
        .iter()
        .chain(&old.loaded)
        .flat_map(|loaded| &loaded.unit.objects);
    PlanReport {
        changes,
        held,
        uninstalled: Vec::from_iter(
            plan.uninstalls
                .iter()
                .filter_map(|it| uninstall(it, &mut locator)),
        ),
        refused,
        not_compared: not_compared.collect(),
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

/// The errors that the change brings, and the objects whose update is refused.
fn refusals(new: &Project, old: &Project) -> (Vec<Diagnostic>, FxHashMap<ObjectId, Span>) {
    let updates = Mutex::new(FxHashMap::default());
    // The rules on whole states only warn, and cost a pass over the old one.
    let may_refuse = |rule: &Rule| !rule.compares_whole_states() || new.settings.raises(rule.id);
    let report = lint::lint_watched(new, &may_refuse, &|visit, result| {
        let refused = deployed::refused_updates(&result.checked, visit);
        updates
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .extend(refused);
    });
    let mut errors = report.diagnostics;
    errors.retain(|found| found.severity == Severity::Error);
    if !errors.is_empty() {
        // Files move and lines shift, so an error goes by its object and its words.
        let identity = |own: &Diagnostic| (own.rule, own.object.clone(), own.message.clone());
        let mut known: FxHashMap<_, usize> = FxHashMap::default();
        let is_broken = |rule: &Rule| errors.iter().any(|error| error.rule == rule.id);
        for error in lint::lint_watched(old, &is_broken, &|_, _| {}).diagnostics {
            *known.entry(identity(&error)).or_default() +=
                usize::from(error.severity == Severity::Error);
        }
        errors.retain(|error| match known.get_mut(&identity(error)) {
            Some(count @ 1..) => {
                *count -= 1;
                false
            }
            _ => true,
        });
    }
    (
        errors,
        updates.into_inner().unwrap_or_else(PoisonError::into_inner),
    )
}

fn planned(entry: Entry, project: &Project, locator: &mut Locator) -> PlannedChange {
    let (effect, deployer) = (entry.effect, entry.deployer.as_deref());
    let name = |path| sentence(&project.name(path));
    let management = deployer.and_then(|own| own.management.as_deref()).map(name);
    let reasons = effect.reasons.iter().chain(&effect.held_by);
    PlannedChange {
        cluster: sentence(&entry.cluster.name),
        namespace: entry.cluster.namespace.as_deref().map(sentence),
        unit: management
            .clone()
            .unwrap_or_else(|| name(deployer.map_or(&entry.unit, |own| &own.origin))),
        management,
        reasons: reasons
            .filter_map(|reason| locate(reason, locator))
            .collect(),
        group: match effect.group {
            Group::Pool(name) => Group::Pool(sentence(&name).into()),
            group => group,
        },
        action: effect.action,
        machines: effect.machines,
    }
}

fn uninstall(lost: &plan::Uninstall, locator: &mut Locator) -> Option<PlannedUninstall> {
    let reason = Reason::at(lost.warning.span, lost.warning.message.to_string());
    let name = |(name, namespace): &(String, Option<String>)| {
        (sentence(name), namespace.as_deref().map(sentence))
    };
    Some(PlannedUninstall {
        add_on: sentence(&lost.add_on),
        clusters: lost.clusters.iter().map(name).collect(),
        reason: locate(&reason, locator)?,
    })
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

/// A message for each given file of a state that cannot be read.
pub fn unreadable(state: &Snapshot, locator: &mut Locator) -> Vec<String> {
    let mut faults = Vec::new();
    let mut overall = state.project.faults();
    overall.retain(|fault| state.project.is_requested(fault.span.file));
    let mut fatal = Vec::from_iter(overall.iter().filter(|fault| is_fatal(fault)));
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
        let mut findings = loaded.checked.found.iter().map(|found| &found.finding);
        fatal.extend(findings.find(|finding| is_fatal(finding)));
    }
    for finding in fatal {
        if let Some(place) = locator.location(finding.span) {
            let why = sentence(&finding.message.to_string());
            faults.push(format!(
                "cannot read {}:{}: {why}",
                place.file, place.start.line
            ));
        }
    }
    faults.dedup();
    faults
}

fn is_fatal(finding: &Finding) -> bool {
    [RuleId::YAML_SYNTAX, RuleId::INPUT_LIMIT].contains(&finding.rule)
}
