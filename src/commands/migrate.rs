//! `capilint migrate`: edit in memory, check the result three ways, and hold back whatever fails.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::fix::Rewritten;
use super::lint::lint_project;
use crate::diagnostics::{self, Diagnostic, Locator, Report};
use crate::grammar::version::Release;
use crate::migrate::{self, Piece, Refusal, State, Target};
use crate::model::{self, Kind, Object, RuleId, Severity};
use crate::plan::{self, Entry};
use crate::project::{Files, Overlay, Project, Request, Snapshot};
use crate::scope::Library;
use crate::settings::Settings;
use crate::source::Span;
use crate::view::{Kubeadm, Topology};

/// Holding one group back can change the result for another. Past this many checks, all is held.
const ROUNDS: usize = 8;
const FIRST_WITH_V1BETA2: Release = Release::v1(11);
const BY_HAND: &str = "move it by hand, and check the result with `capilint` and `capilint plan`";

pub struct Migration {
    pub files: BTreeMap<PathBuf, Rewritten>,
    /// What needs a person.
    pub report: Report,
    pub moved: usize,
    pub left: usize,
    /// The objects of other providers, which are not converted.
    pub providers: usize,
    /// The templates and configurations that lose their `networking`, and have no one Cluster to be held against.
    pub lost_networking: usize,
    /// The given or pinned release, if it cannot read the result.
    pub too_old_release: Option<Release>,
    pub found_objects: bool,
}

pub fn migrate(
    request: &Request,
    settings: &Settings,
    files: &dyn Files,
    target: Target,
) -> Migration {
    // An overlay or a class anywhere in the repository may depend on what moves.
    let request = Request {
        looks_far: true,
        around: files.excluded(),
        ..request.clone()
    };
    // Values are copied from one file to another, and a variable must arrive as a variable.
    let mut settings = settings.clone();
    settings.leaves_releases = true;
    settings.variables = Default::default();
    settings
        .overrides
        .iter_mut()
        .for_each(|layer| layer.variables.clear());
    let project = Project::open(&request, &settings, files);
    let oldest = project
        .sources()
        .iter()
        .map(|source| source.versions.capi)
        .min();
    let too_old_release =
        oldest.filter(|release| target == Target::V1Beta2 && *release < FIRST_WITH_V1BETA2);
    if too_old_release.is_none() {
        return migrate_project(&project, files, target);
    }
    let mut settings = settings.clone();
    settings.oldest_capi = Some(FIRST_WITH_V1BETA2);
    Migration {
        too_old_release,
        ..migrate_project(&Project::open(&request, &settings, files), files, target)
    }
}

fn migrate_project(project: &Project, files: &dyn Files, target: Target) -> Migration {
    let old = Snapshot::unfilled(project);
    let mut state = State::new(&old, target);
    let mut overlay = Overlay::new(files);
    overlay.edited = state.files();
    let before = (!overlay.edited.is_empty()).then(|| lint_project(project));
    for round in 0.. {
        let Some(before) = before.as_ref().filter(|_| !overlay.edited.is_empty()) else {
            break;
        };
        let migrated = Project::open(project.request, project.settings, &overlay);
        let check = Check {
            old: &old,
            new: &Snapshot::unfilled(&migrated),
            state: &state,
        };
        let failures = check.failures(before);
        if failures.is_empty() {
            break;
        }
        for (mut pieces, refusal) in failures {
            if round == ROUNDS {
                pieces = state.moving().map(|(piece, _)| piece).collect();
            }
            pieces
                .into_iter()
                .for_each(|piece| state.hold(piece, refusal.clone()));
        }
        overlay.edited = state.files();
    }
    let [moved, left] = state.counts();
    let loses_networking = |object: &&Object| {
        let settings = Kubeadm::inside(object).filter(|_| {
            matches!(
                object.kind,
                Kind::KubeadmControlPlaneTemplate | Kind::KubeadmConfig
            )
        });
        settings
            .is_some_and(|settings| settings.cluster.get("networking").has_content() == Ok(true))
            && state.is_moving(object.root.span)
    };
    let written = old
        .loaded
        .iter()
        .flat_map(|loaded| &loaded.unit.objects)
        .filter(|object| object.origin == model::Origin::Written);
    let lost_networking = written.filter(loses_networking).count();
    let given = old
        .sources
        .iter()
        .zip(&old.loaded)
        .filter(|(source, _)| source.is_requested);
    let mut report = report(state.into_refusals(), project);
    let (mut providers, mut found_objects) = (0, false);
    for (source, loaded) in given {
        let name = project.name(&source.path);
        report.unreadable.extend(
            loaded
                .unreadable
                .as_ref()
                .map(|why| format!("cannot read {name}: {why}")),
        );
        for object in loaded
            .unit
            .objects
            .iter()
            .filter(|object| object.origin == model::Origin::Written)
        {
            let is_providers =
                object.kind == Kind::Other && model::is_cluster_api_group(&object.group);
            providers += usize::from(is_providers && target == Target::V1Beta2);
            found_objects |=
                is_providers || object.kind.is_cluster_api() || object.kind.is_node_file();
        }
    }
    report.summary.checked = moved + left;
    let rewritten = |(path, new): (PathBuf, Vec<u8>)| {
        let text = &project.store.parsed(project.store.id(&path)).ok()?.text;
        let old = text.encode(text.as_str())?;
        Some((path, Rewritten { old, new }))
    };
    Migration {
        files: overlay.edited.into_iter().filter_map(rewritten).collect(),
        report,
        moved,
        left,
        providers,
        lost_networking,
        too_old_release: None,
        found_objects,
    }
}

fn report(refusals: Vec<Refusal>, project: &Project) -> Report {
    let mut locator = Locator::new(project);
    let findings = refusals.into_iter().map(Refusal::into_finding);
    let mut report = Report {
        diagnostics: findings
            .filter_map(|finding| locator.diagnostic(finding))
            .collect(),
        ..Report::default()
    };
    report.summary.files = project.requested_files();
    diagnostics::sort_and_assign(
        &mut report.diagnostics,
        project.request.repository.as_deref(),
    );
    report
}

/// The pieces to hold back, and why.
type Failure = (Vec<Piece>, Refusal);

struct Check<'c, 'a> {
    old: &'c Snapshot<'a>,
    new: &'c Snapshot<'a>,
    state: &'c State<'a>,
}

impl Check<'_, '_> {
    /// One fault tends to fail the later checks too, so they wait until the earlier ones pass.
    fn failures(&self, before: &Report) -> Vec<Failure> {
        let mut failures = self.changed_meanings();
        if failures.is_empty() {
            let after = lint_project(self.new.project);
            failures.extend(
                new_errors(before, &after)
                    .into_iter()
                    .filter_map(|error| self.blame_error(error)),
            );
        }
        if failures.is_empty() {
            let plan = plan::between(self.new, self.old, &Default::default(), None);
            failures.extend(
                plan.entries
                    .iter()
                    .filter_map(|entry| self.blame_entry(entry)),
            );
        }
        failures
    }

    /// Every file and build must give the objects that it gave.
    fn changed_meanings(&self) -> Vec<Failure> {
        let mut failures = Vec::new();
        for (source, loaded) in self.old.sources.iter().zip(&self.old.loaded) {
            let Some(position) = self
                .new
                .position(&source.path)
                .filter(|_| loaded.role.is_applied())
            else {
                continue;
            };
            let mut migrated = self.new.unit(position).objects.iter();
            for old in &loaded.unit.objects {
                let fault = match migrated
                    .next()
                    .filter(|new| new.kind == old.kind && new.name == old.name)
                {
                    // A deployer holds patches that move too. Its build shows what they mean.
                    Some(_)
                        if old.kind == Kind::Other
                            && !self.state.moving_within(old.root.span).is_empty() =>
                    {
                        None
                    }
                    Some(new) => migrate::differences(new, old)
                        .first()
                        .map(|change| (change.old.span(), change.to_string())),
                    None => Some((old.root().span(), "the object is lost".to_owned())),
                };
                if let Some((place, fault)) = fault {
                    let message = format!(
                        "moving this would change what {} gives: {fault}",
                        self.old.project.name(&source.path)
                    );
                    let help = "write aliases and merge keys out and delete repeated keys, or move it by hand";
                    failures.extend(self.blame(
                        &[old.root.span],
                        &source.path,
                        Refusal::new(place, message, help),
                    ));
                    break;
                }
            }
        }
        failures
    }

    fn blame_error(&self, error: &Diagnostic) -> Option<Failure> {
        let path = &error.location.path;
        let is_meant = |object: &Object| {
            error.object.as_ref().is_some_and(|meant| {
                meant.kind == object.kind_name
                    && Object::comparable(meant.name.as_deref().unwrap_or_default()) == object.name
            })
        };
        let store = &self.old.project.store;
        let objects = store.parsed(store.id(path)).ok()?.objects();
        let object = objects
            .iter()
            .find(|object| is_meant(object))
            .or(objects.first());
        let root = object.map_or(Span::new(store.id(path), 0, 0), |object| object.root.span);
        let at = error
            .path
            .as_ref()
            .map(|path| format!(" at `{path}`"))
            .unwrap_or_default();
        let message = format!("moving this would give a new error{at}: {}", error.message);
        let place = object.map_or(root, |object| object.root().span());
        self.blame(
            &[root],
            path,
            Refusal::new(place, message, error.help.clone()),
        )
    }

    fn blame_entry(&self, entry: &Entry) -> Option<Failure> {
        let position = self.old.position(&entry.unit)?;
        let object = self.old.unit(position).objects.get(entry.position)?;
        let class =
            Topology::of(object).and_then(|topology| self.old.scope(position).class(topology));
        let templates = class.into_iter().flat_map(|class| class.templates());
        let mut suspects: Vec<Span> = templates
            .map(|used| used.reference.0.value_span())
            .collect();
        suspects.push(object.root.span);
        let reason = entry
            .effect
            .reasons
            .first()
            .map_or("", |reason| &reason.message);
        let message = format!(
            "moving this could replace machines of the Cluster `{}`: {reason}",
            entry.cluster.name
        );
        let place = class.map_or(object, |class| class.0).root().span();
        self.blame(
            &suspects,
            &entry.unit,
            Refusal::new(place, message, BY_HAND),
        )
    }

    /// The moving pieces in the first of `suspects` that has any; else those of the unit, else all.
    fn blame(&self, suspects: &[Span], unit: &Path, refusal: Refusal) -> Option<Failure> {
        for &suspect in suspects {
            let mut edits = self.state.moving_within(suspect);
            // What was rewritten inside an object, such as a class's patches, is the likelier fault.
            if edits.len() > 1 {
                edits.retain(|(_, place)| *place != suspect);
            }
            if !edits.is_empty() {
                return Some((edits.into_iter().map(|(piece, _)| piece).collect(), refusal));
            }
            if self.state.is_moving(suspect) {
                return Some((vec![suspect], refusal));
            }
        }
        let files = self
            .old
            .position(unit)
            .map_or(&[][..], |position| &self.old.loaded[position].files);
        let wholes = files
            .iter()
            .map(|file| Span::new(file.id, 0, file.text.as_str().len()));
        let mut edits: Vec<_> = wholes
            .flat_map(|whole| self.state.moving_within(whole))
            .collect();
        if edits.is_empty() {
            edits.extend(self.state.moving());
        }
        Some((edits.into_iter().map(|(piece, _)| piece).collect(), refusal))
    }
}

/// The errors of each rule that has more of them in an object than it had.
fn new_errors<'r>(before: &'r Report, after: &'r Report) -> Vec<&'r Diagnostic> {
    let errors = |report: &'r Report| {
        report
            .diagnostics
            .iter()
            .filter(|error| error.severity == Severity::Error)
    };
    let key = |error: &'r Diagnostic| -> (&Path, RuleId, _) {
        (
            &error.location.path,
            error.rule,
            error
                .object
                .as_ref()
                .map(|object| (&object.kind, &object.name)),
        )
    };
    let mut allowed: FxHashMap<_, usize> = FxHashMap::default();
    for error in errors(before) {
        *allowed.entry(key(error)).or_default() += 1;
    }
    let mut new = Vec::new();
    for error in errors(after) {
        match allowed.get_mut(&key(error)) {
            Some(count @ 1..) => *count -= 1,
            _ => new.push(error),
        }
    }
    new
}
