//! The default command: every unit checked once, and one report of what was found.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashSet;

use super::repository::{Gathered, Noted};
use super::unit::{self, UnitFindings};
use super::{charts, deployed, flux, outside, releases, twins};
use crate::check::Found;
use crate::diagnostics::{self, Report, Results, UnitResult};
use crate::limits;
use crate::model::{Basis, RuleId, Severity, Skipped, Summary, Unchecked, Unresolved};
use crate::plan::{self, Census};
use crate::project::{
    FileRole, Files, Project, Request, Visit, Workspace, is_program, unread_language,
};
use crate::rules::repository::Repository;
use crate::rules::{self, Registry, Rule};
use crate::settings::Settings;
use crate::source::Span;

/// Its fixes are as the rules offer them, and `fix::lint` keeps only those that hold. The workspace is there if
/// some fix needs a proof.
pub fn lint_unproved(
    request: &Request,
    settings: &Settings,
    files: &dyn Files,
) -> (Report, Option<Workspace>) {
    let project = Project::open(request, settings, files);
    let report = lint_project(&project);
    let offers_fixes = report
        .diagnostics
        .iter()
        .any(|found| !found.edits.is_empty());
    // A pin or an overlay anywhere in the repository may excuse an error, or be broken by a fix.
    if project.searched_nearby_only && (offers_fixes || report.count(Severity::Error) > 0) {
        let far = Request {
            looks_far: true,
            ..request.clone()
        };
        drop(project);
        return lint_unproved(&far, settings, files);
    }
    (report, offers_fixes.then(|| project.workspace()))
}

pub fn lint_project(project: &Project) -> Report {
    lint_watched(project, &|_| true, &|_, _| {})
}

/// What the rules that compare whole states need of the old one.
struct OldState<'p> {
    project: &'p Project<'p>,
    /// Empty unless deletions are sought.
    units: Vec<Census>,
    facts: Repository,
}

impl<'p> OldState<'p> {
    fn of(project: &'p Project<'p>, takes_census: bool) -> Self {
        let note = |it: &Visit| {
            let noted = Noted::of_unchecked(it.source, it.loaded, it.scope, project);
            (takes_census.then(|| Census::of(it)), noted)
        };
        let (units, noted): (Vec<_>, Vec<_>) = project.visit(&note).into_iter().unzip();
        Self {
            project,
            units: units.into_iter().flatten().collect(),
            facts: Gathered::new(noted.into_iter().flatten(), project).repository,
        }
    }
}

/// Runs only the rules that are on and wanted. `watch` is shown each unit's findings before they are weighed and merged.
pub fn lint_watched(
    project: &Project,
    is_wanted: &dyn Fn(&Rule) -> bool,
    watch: &(dyn Fn(&Visit, &UnitResult) + Sync),
) -> Report {
    let runs = |rule: &Rule| project.settings.is_on(rule.id) && is_wanted(rule);
    let needs_old = rules::all()
        .iter()
        .any(|rule| rule.compares_whole_states() && runs(rule));
    let finds_deletions = project.settings.is_on(RuleId::DELETION);
    let old = project.old.as_deref().filter(|_| needs_old);
    let old = old.map(|old| OldState::of(old, finds_deletions));
    let census = |visit: &Visit, result: &UnitResult| {
        watch(visit, result);
        (finds_deletions && old.is_some()).then(|| Census::of(visit))
    };
    let old_facts = old.as_ref().map(|old| &old.facts);
    let (mut results, units, facts) =
        check_units(project, &Registry::new(&runs), old_facts, &census);
    // These belong to no unit.
    let mut overall = UnitResult::default();
    if finds_deletions && let Some(old) = old {
        let states = [project, old.project];
        let findings = plan::warnings(units, old.units, states, [&facts, &old.facts]);
        overall
            .checked
            .found
            .extend(findings.into_iter().map(Found::from));
    }
    overall
        .checked
        .found
        .extend(project.faults().into_iter().map(Found::from));
    results.add(project.sources().len(), overall);
    let mut report = diagnostics::report(results, project);
    report.summary.skipped.extend(passed_over(project));
    report.summary.skipped.extend(charts::skipped(project));
    report.summary.skipped.extend(outside::skipped(project));
    report
}

/// The results of the units and of the repository's rules, whatever else `note` takes from the units in the
/// order of their paths, and their facts. `old` has those of the old state.
pub fn check_units<T: Send>(
    project: &Project,
    registry: &Registry,
    old: Option<&Repository>,
    note: &(dyn Fn(&Visit, &UnitResult) -> Option<T> + Sync),
) -> (Results, Vec<T>, Repository) {
    // The templates that some other file's machines use, each until its own file is checked.
    let in_use = Mutex::new(FxHashSet::default());
    let in_use = || in_use.lock().unwrap_or_else(PoisonError::into_inner);
    let is_in_use = |template: Span| in_use().remove(&template);
    let check = |visit: &Visit| {
        // A bug that one file trips must not hide the findings in all the others.
        let result = catch_unwind(AssertUnwindSafe(|| {
            lint_unit(visit, project, registry, &is_in_use)
        }));
        let (result, facts) = result.unwrap_or_else(|_| {
            let name = project.name(&visit.source.path);
            let unreadable = Some(format!("cannot read {name}: {}", limits::BUG));
            (
                UnitResult {
                    unreadable,
                    ..UnitResult::default()
                },
                None,
            )
        });
        let noted = note(visit, &result);
        (result, noted, facts)
    };
    let gathered = Mutex::new((Results::default(), BTreeMap::new(), Gathered::default()));
    project.visit_each(&check, &|position, (result, noted, facts)| {
        let source = &project.sources()[position];
        for &(template, basis) in &result.checked.covered {
            if basis == Basis::InUse && source.build.is_none() && template.file != source.id {
                in_use().insert(template);
            }
        }
        let (results, notes, all_facts) =
            &mut *gathered.lock().unwrap_or_else(PoisonError::into_inner);
        results.add(position, result);
        notes.extend(noted.map(|noted| (position, noted)));
        if let Some(facts) = facts {
            all_facts.add(facts);
        }
    });
    let (mut results, notes, facts) = gathered
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner);
    let facts = facts.finish(project);
    for found in facts.check(old, registry, project) {
        let (position, mut result) = (found.unit, UnitResult::default());
        result.checked.found.push(found);
        results.add(position, result);
    }
    (results, notes.into_values().collect(), facts.repository)
}

fn lint_unit(
    visit: &Visit,
    project: &Project,
    registry: &Registry,
    is_in_use: &dyn Fn(Span) -> bool,
) -> (UnitResult, Option<Noted>) {
    let (source, loaded) = (visit.source, visit.loaded);
    // Only a check of its own shows which of a template's suppressions may be stale.
    let may_suppress = || {
        loaded
            .files
            .iter()
            .any(|it| diagnostics::may_hold_suppressions(it))
    };
    let UnitFindings {
        mut checked,
        undecided,
        noted,
    } = unit::check(visit, project, registry, &|it| {
        is_in_use(it) && !may_suppress()
    });
    let check_again = |visit: &Visit| unit::check(visit, project, registry, &|_| false).checked;
    let mut result = UnitResult::default();
    if source.is_requested && !source.excerpt().is_some_and(|it| it.is_repeat) {
        result.summary = Some(summary(visit, project));
        result.unreadable = loaded
            .unreadable
            .as_ref()
            .map(|why| format!("cannot read {}: {why}", project.name(&source.path)));
    }
    releases::weigh(&mut checked, visit, project, &check_again);
    deployed::weigh(&mut checked, visit);
    twins::merge(&mut checked, project);
    flux::trace(&mut checked, visit, project, &check_again);
    for file in &loaded.files {
        let has_suppressions = diagnostics::may_hold_suppressions(file);
        if has_suppressions {
            result.suppressing.push(file.id);
        }
        if has_suppressions || !checked.found.is_empty() {
            project.store.keep(file);
        }
    }
    let values = loaded.made_text().and_then(|text| text.made.as_ref());
    for id in values.iter().flat_map(|made| &made.values) {
        let may_suppress = project
            .store
            .open(*id)
            .is_ok_and(|file| diagnostics::may_hold_suppressions(&file));
        result.suppressing.extend(may_suppress.then_some(*id));
    }
    if !result.suppressing.is_empty() {
        result.undecided = undecided;
    }
    if loaded.role == FileRole::Build {
        result.built = loaded.files.iter().map(|file| file.id).collect();
    }
    result.checked = checked;
    (result, noted)
}

fn summary(visit: &Visit, project: &Project) -> Summary {
    let (loaded, scope) = (visit.loaded, visit.scope);
    let mut summary = loaded.summary.clone();
    let is_linked = !loaded.role.is_partial() && visit.source.excerpt().is_none();
    let unresolved = scope.misses(&|link| is_linked && link.is_essential() && link.is_by_name());
    if !summary.skipped.is_empty() || !unresolved.is_empty() {
        let file: Arc<str> = project.name(visit.source.shown_path()).into();
        summary
            .skipped
            .iter_mut()
            .for_each(|skipped| skipped.file = Some(file.clone()));
        let unresolved = unresolved.into_iter();
        summary.unresolved = unresolved
            .map(|link| Unresolved {
                file: file.clone(),
                kind: link.kind,
                name: link.name,
            })
            .collect();
    }
    let objects = &loaded.unit.objects;
    if loaded.role != FileRole::Base && objects.iter().any(|object| object.kind.is_cluster_api()) {
        let floor = releases::floor::of(objects);
        summary
            .releases
            .insert(project.assumed_release(visit.source, floor));
    }
    summary
        .releases
        .extend(project.assumed_providers(visit.source, objects));
    if project.old.is_some() && loaded.role.is_applied() {
        let compared = objects
            .iter()
            .filter(|object| object.has_schema && scope.previous(object).is_ok());
        summary.compared = Some(compared.count());
    }
    summary
}

/// The files that a walk left out for their ending, although they name one of our APIs, or as links.
fn passed_over(project: &Project) -> Vec<Skipped> {
    let mut skipped = Vec::new();
    // A script is read if it holds a manifest at all.
    for path in project
        .request
        .passed_over
        .iter()
        .filter(|path| !is_program(path))
    {
        let id = project.store.id(path);
        let is_ours = || {
            project
                .store
                .open(id)
                .is_ok_and(|file| file.names_our_api())
        };
        if !project.builds.consumed.contains(&id) && is_ours() {
            skipped.push(Skipped {
                why: unread_language(path).map_or(Unchecked::PassedOver, Unchecked::Template),
                file: Some(project.name(path).into()),
                what: None,
                line: None,
            });
        }
    }
    let links = project
        .request
        .links_out
        .iter()
        .map(|path| (path, Unchecked::LinkOut));
    let folders = project.request.linked_folders.iter();
    for (path, why) in links.chain(folders.map(|path| (path, Unchecked::LinkedFolder))) {
        skipped.push(Skipped {
            why,
            file: Some(project.name(path).into()),
            what: None,
            line: None,
        });
    }
    skipped
}

#[cfg(test)]
mod tests {
    use std::path::{Path, PathBuf};

    use super::*;
    use crate::project::Overlay;

    /// Notes each file that is read.
    struct Memory(BTreeMap<PathBuf, String>, Mutex<Vec<PathBuf>>);

    impl Files for Memory {
        fn read(&self, path: &Path) -> std::io::Result<Vec<u8>> {
            self.1.lock().unwrap().push(path.to_owned());
            let text = self.0.get(path).ok_or(std::io::ErrorKind::NotFound)?;
            Ok(text.clone().into())
        }

        fn is_file(&self, path: &Path) -> bool {
            self.0.contains_key(path)
        }
    }

    #[test]
    fn a_workspace_checks_an_edit_with_its_neighbours_and_reads_no_other_file() {
        let healthy = include_str!("../../testdata/healthy/cluster-v1beta2.yaml");
        let mut texts = BTreeMap::new();
        for (number, document) in healthy.split("---\n").enumerate() {
            let path = PathBuf::from(format!("/a/{number}.yaml"));
            texts.insert(path, document.to_owned());
        }
        let is_control_plane = |text: &&String| text.contains("\nkind: KubeadmControlPlane\n");
        let (path, text) = texts
            .iter()
            .find(|(_, text)| is_control_plane(text))
            .unwrap();
        let (path, lowered) = (
            path.clone(),
            text.replace("version: v1.34.", "version: v1.33."),
        );
        let other = "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\n";
        texts.insert("/b/other.yaml".into(), other.to_owned());
        let request = Request {
            files: texts.keys().map(|path| path.as_path().into()).collect(),
            ..Request::default()
        };
        let (files, settings) = (Memory(texts, Mutex::default()), Settings::default());
        let project = Project::open(&request, &settings, &files);
        assert!(lint_project(&project).diagnostics.is_empty());
        let workspace = project.workspace();

        files.1.lock().unwrap().clear();
        let mut overlay = Overlay::new(&files);
        overlay.edited.insert(path.clone(), lowered.into());
        let narrow = request.narrowed([path.as_path().into()].into_iter().collect());
        let report = lint_project(&workspace.changed(&narrow, &settings, &overlay));
        let places: Vec<_> = report
            .diagnostics
            .iter()
            .map(|found| &found.location.path)
            .collect();
        assert!(
            matches!(places[..], [pool] if **pool != *path),
            "{places:?}"
        );
        assert!(!files.1.lock().unwrap().contains(&"/b/other.yaml".into()));
    }
}
