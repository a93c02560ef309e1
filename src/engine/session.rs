//! One run. Each unit is first linted alone and dropped; only those with a reference that
//! another unit can answer are linted again, with the others in view.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::neighbours;
use super::prepare::{Prepared, Preparer};
use super::settings::{Previous, Request, Settings};
use super::shelf::Shelf;
use super::summary::Summary;
use super::task::{self, Plan, Task};
use super::workspace::{Files, Workspace};
use crate::check::{self, Checked as Judged, Checker};
use crate::expand::kustomize::{Graph, is_kustomization};
use crate::model::{Basis, Kind, RuleId};
use crate::rules::Context;
use crate::rules::Registry;
use crate::scope::{Key, Library, Miss, Scope};
use crate::source::FileId;
use crate::tables::{Catalog, Crd};

const FIRST_PREVIOUS_ID: u32 = 1 << 31;

/// What is kept of a unit once it has been linted.
#[derive(Default)]
pub struct Outcome {
    pub judged: Judged,
    pub summary: Summary,
    pub keys: Vec<Key>,
    pub misses: Vec<Miss>,
    pub offers: neighbours::Offers,
    /// For each file with suppressions in it: the rules that met something unknown.
    pub undecided: Vec<(FileId, Vec<RuleId>)>,
    pub unreadable: Option<String>,
    crds: Vec<Crd>,
}

pub struct Session<'a> {
    pub request: &'a Request<'a>,
    pub settings: &'a Settings,
    pub workspace: Workspace<'a>,
    pub old_workspace: Option<Workspace<'a>>,
    /// The files that findings must touch to be reported.
    pub requested: BTreeSet<PathBuf>,
    pub graph: Graph,
    pub outcomes: BTreeMap<PathBuf, (Task, Outcome)>,
    catalog: Catalog,
    registry: Registry,
}

impl<'a> Session<'a> {
    /// Lints each requested unit alone, and then each neighbour that one of them needs.
    pub fn open(request: &'a Request<'a>, settings: &'a Settings, files: &'a dyn Files) -> Self {
        let workspace = Workspace::new(files, settings.variables.clone(), 0);
        let kustomizations = request
            .files
            .iter()
            .filter(|path| is_kustomization(path))
            .chain(&request.builds);
        let graph = Graph::new(kustomizations.cloned().collect(), &workspace);
        let mut requested = request.files.clone();
        requested.extend(
            graph
                .reach(request.builds.iter().map(PathBuf::as_path))
                .into_iter()
                .map(Path::to_owned),
        );
        let old_workspace = request.previous.map(|previous| {
            Workspace::new(
                previous.files,
                settings.variables.clone(),
                FIRST_PREVIOUS_ID,
            )
        });
        let mut session = Self {
            request,
            settings,
            workspace,
            old_workspace,
            requested,
            graph,
            outcomes: BTreeMap::new(),
            catalog: settings.catalog.clone(),
            registry: Registry::new(&|rule| settings.is_on(rule.id)),
        };
        session.run_requested();
        if request.wants_neighbours {
            neighbours::gather(&mut session);
        }
        let met: Vec<Crd> = session
            .outcomes
            .values_mut()
            .flat_map(|(_, outcome)| std::mem::take(&mut outcome.crds))
            .collect();
        if session.catalog.add(met) {
            let plan = std::mem::take(&mut session.outcomes)
                .into_iter()
                .map(|(path, (task, _))| (path, task))
                .collect();
            session.run(plan);
        }
        session
    }

    pub fn run_requested(&mut self) {
        let roots = (self.request.files.is_empty()).then_some(&self.request.builds[..]);
        let mut plan = task::plan(
            self.requested.iter().map(PathBuf::as_path),
            &self.graph,
            roots,
        );
        plan.extend(
            self.request
                .builds
                .iter()
                .map(|path| (path.clone(), Task::Build)),
        );
        self.outcomes
            .retain(|path, (task, _)| plan.get(path) == Some(task));
        self.run(plan);
    }

    /// Runs the tasks that have not run yet, and returns their paths.
    pub fn run(&mut self, plan: Plan) -> Vec<PathBuf> {
        let pending: Vec<_> = plan
            .into_iter()
            .filter(|(path, _)| !self.outcomes.contains_key(path))
            .collect();
        let lint = |(path, task): (PathBuf, Task)| {
            let outcome = self.lint(&path, task, None, None);
            (path, (task, outcome))
        };
        let done: Vec<_> = pending.into_par_iter().map(lint).collect();
        let paths = done.iter().map(|(path, _)| path.clone()).collect();
        self.outcomes.extend(done);
        paths
    }

    pub fn preparer(&self) -> Preparer<'_> {
        Preparer {
            workspace: &self.workspace,
            catalog: &self.catalog,
            versions: self.settings.versions,
        }
    }

    pub fn shelf(&self) -> Shelf<'_> {
        Shelf::new(
            self.preparer(),
            &self.requested,
            self.outcomes
                .iter()
                .map(|(path, (task, outcome))| (path.as_path(), *task, &outcome.keys[..]))
                .collect(),
        )
    }

    /// Lints again each unit that has something to learn from the others, or from the old state.
    pub fn link(&mut self) {
        if self.outcomes.len() < 2 && self.request.previous.is_none() {
            return;
        }
        let shelf = self.shelf();
        let old = self
            .request
            .previous
            .zip(self.old_workspace.as_ref())
            .map(|(previous, workspace)| self.old_shelf(previous, workspace));
        let can_learn = |outcome: &Outcome| {
            let has_past = || {
                old.as_ref().is_some_and(|old| {
                    outcome
                        .keys
                        .iter()
                        .any(|&key| old.index().holders(key).len() > 0)
                })
            };
            outcome
                .misses
                .iter()
                .any(|miss| shelf.index().holders(miss.key).len() > 0)
                || has_past()
        };
        let pending: Vec<_> = self
            .outcomes
            .iter()
            .filter(|(_, (task, outcome))| {
                matches!(task, Task::Plain | Task::Build) && can_learn(outcome)
            })
            .collect();
        let relint = |(path, (task, _)): (&PathBuf, &(Task, Outcome))| {
            (
                path.clone(),
                (
                    *task,
                    self.lint(
                        path,
                        *task,
                        Some(&shelf),
                        old.as_ref().map(|old| old as &dyn Library),
                    ),
                ),
            )
        };
        let done: Vec<_> = pending.into_par_iter().map(relint).collect();
        drop((shelf, old));
        self.outcomes.extend(done);
    }

    fn old_shelf<'s>(&'s self, previous: Previous, workspace: &'s Workspace<'s>) -> Shelf<'s> {
        let mirrored = self
            .outcomes
            .keys()
            .filter(|path| previous.revision.is_some() && previous.files.is_file(path));
        let paths: BTreeSet<&Path> = previous
            .paths
            .iter()
            .chain(mirrored)
            .map(PathBuf::as_path)
            .collect();
        let graph = Graph::new(
            paths
                .iter()
                .filter(|path| is_kustomization(path))
                .map(|path| path.to_path_buf())
                .collect(),
            workspace,
        );
        let preparer = Preparer {
            workspace,
            ..self.preparer()
        };
        let mut plan = task::plan(paths.iter().copied(), &graph, None);
        plan.retain(|_, task| matches!(task, Task::Plain | Task::Build));
        let index = |(path, task): (&PathBuf, &Task)| {
            let prepared = preparer.prepare(path, *task);
            prepared
                .files
                .iter()
                .for_each(|file| workspace.keep(file, true));
            targets(&prepared, *task)
        };
        let keys: Vec<Vec<Key>> = plan.par_iter().map(index).collect();
        Shelf::new(
            preparer,
            &self.requested,
            plan.iter()
                .zip(&keys)
                .map(|((path, task), keys)| (path.as_path(), *task, &keys[..]))
                .collect(),
        )
    }

    /// A bug that one file trips must not hide the findings in all the others.
    fn lint(
        &self,
        path: &Path,
        task: Task,
        others: Option<&dyn Library>,
        previous: Option<&dyn Library>,
    ) -> Outcome {
        catch_unwind(AssertUnwindSafe(|| {
            self.lint_unit(path, task, others, previous)
        }))
        .unwrap_or_else(|_| Outcome {
            unreadable: Some("it trips a bug in capilint; please report it".to_owned()),
            ..Outcome::default()
        })
    }

    fn lint_unit(
        &self,
        path: &Path,
        task: Task,
        others: Option<&dyn Library>,
        previous: Option<&dyn Library>,
    ) -> Outcome {
        let mut prepared = self.preparer().prepare(path, task);
        let judged = Judged {
            found: std::mem::take(&mut prepared.found),
            covered: prepared
                .applied
                .iter()
                .map(|&patch| (patch, Basis::InUse))
                .collect(),
        };
        let scope = Scope::new(path, &prepared.unit, others, previous);
        let sources = |id| self.workspace.load(&self.workspace.path(id)?).ok();
        let mut checker = Checker::new(
            Context::new(&scope, self.settings.versions, &sources),
            &self.registry,
            &self.catalog,
            judged,
        );
        if task != Task::Base {
            let all = prepared.unit.objects.iter().zip(&prepared.is_checked);
            let objects: Vec<_> = all
                .filter(|(object, is_checked)| {
                    **is_checked
                        || object.kind == Kind::Secret
                        || crate::model::is_cluster_api_group(&object.group)
                })
                .map(|(object, _)| object)
                .collect();
            check::check_unit(&mut checker, &objects);
        }
        let Checker {
            cx,
            checked: mut judged,
            ..
        } = checker;
        if task == Task::Patch {
            for found in judged.found.iter_mut().filter(|found| found.subject > 0) {
                let mut roots = prepared.unit.objects.iter().map(|object| object.root.span);
                found.finding.basis = roots
                    .find(|root| root.contains(found.finding.span))
                    .map(|root| (root, Basis::Alone));
            }
        }
        judged.cap();
        // What a plain file's own pools cover matters to no other unit.
        let is_alone = |(subject, _): &(crate::source::Span, Basis)| {
            task == Task::Plain && judged.found.is_empty() && prepared.files[0].id == subject.file
        };
        judged.covered = judged
            .covered
            .iter()
            .copied()
            .filter(|covered| {
                !is_alone(covered) || prepared.unit.of_kind("ClusterClass").next().is_some()
            })
            .collect();
        let misses = if task == Task::Patch {
            Vec::new()
        } else {
            scope.take_misses()
        };
        let suppressing = prepared
            .files
            .iter()
            .filter(|file| super::suppress::may_be_in(file));
        let undecided: Vec<_> = suppressing
            .map(|file| {
                (
                    file.id,
                    cx.undecided
                        .iter()
                        .copied()
                        .collect::<BTreeSet<_>>()
                        .into_iter()
                        .collect(),
                )
            })
            .collect();
        let offers = if task == Task::Patch {
            neighbours::Offers::default()
        } else {
            neighbours::Offers::of(&prepared.unit)
        };
        let is_needed = !judged.found.is_empty()
            || !undecided.is_empty()
            || !offers.is_whole_cluster
            || self.request.previous.is_some();
        prepared
            .files
            .iter()
            .filter(|_| !prepared.unit.objects.is_empty() || !judged.found.is_empty())
            .for_each(|file| self.workspace.keep(file, is_needed));
        let keys = targets(&prepared, task);
        Outcome {
            judged,
            keys,
            misses,
            offers,
            undecided,
            summary: prepared.summary,
            unreadable: prepared.unreadable,
            crds: prepared.crds,
        }
    }
}

/// The keys under which other units can find this one's objects.
fn targets(prepared: &Prepared, task: Task) -> Vec<Key> {
    if task == Task::Patch {
        Vec::new()
    } else {
        prepared.unit.keys().collect()
    }
}
