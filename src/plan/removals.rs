//! Whether an object that the new state lacks is really gone, and the lint's warnings if it is.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::entry::Group;
use super::pairing::{Pairing, Subject};
use crate::model::{Finding, Message, RuleId, Severity};
use crate::project::{FileRole, Loaded, Previous, Project, Source, Visit};
use crate::scope::Scope;

/// Leaves in `removed` what pruning would really delete.
pub fn settle(pairing: &mut Pairing, project: &Project) {
    // A file that is dropped from a kustomization or from Flux is still on disk, but is no longer applied.
    let was_used = |path: &Path| {
        project
            .old
            .as_ref()
            .is_some_and(|old| old.graph.use_of(path).is_some())
    };
    pairing.kept.retain(|&[new, old]| {
        let keeps_its_build =
            project.store.files.is_file(&old.unit) && project.graph.use_of(&old.unit).is_none();
        let left_flux = old.is_deployed && !new.is_deployed;
        let is_dropped =
            new.unit != old.unit && was_used(&new.unit) && (keeps_its_build || left_flux);
        if is_dropped {
            pairing.removed.push(old);
        }
        !is_dropped
    });
    pairing.removed.retain(|subject| subject.is_requested);
    match project.request.previous {
        Some(previous) if previous.revision.is_some() => {
            forget_moved(&mut pairing.removed, previous, project)
        }
        // A dump holds more than the given paths do.
        _ => pairing.removed.retain(|subject| !subject.is_live),
    }
}

/// Leaves out what has moved to a file outside the given paths.
fn forget_moved(removed: &mut Vec<&Subject>, previous: Previous, project: &Project) {
    if removed.is_empty() {
        return;
    }
    let names: FxHashSet<&str> = removed
        .iter()
        .map(|subject| subject.name.as_str())
        .collect();
    let arrivals = |path: &PathBuf| {
        let id = project.store.id(path);
        let file = project
            .store
            .open(id)
            .ok()
            .filter(|file| !project.is_requested(id) && file.names_our_api())?;
        let mut objects = project.store.parsed(file.id).ok()?.objects();
        objects.retain(|object| names.contains(object.name.as_str()));
        // What the file held before is another environment's object of the same name.
        if !objects.is_empty() && previous.files.is_file(path) {
            let old = &project.old.as_ref()?.store;
            let former = old.parsed(old.id(path)).ok()?.objects();
            objects.retain(|object| {
                !former
                    .iter()
                    .any(|old| old.kind_name == object.kind_name && old.name == object.name)
            });
        }
        Some(
            objects
                .into_iter()
                .map(|object| (object.kind_name, object.name)),
        )
    };
    let around = project.store.files.surroundings(crate::limits::NEIGHBOURS);
    let arrived: FxHashSet<_> = around
        .par_iter()
        .filter_map(arrivals)
        .flatten_iter()
        .collect();
    removed.retain(|subject| !arrived.contains(&(subject.kind.clone(), subject.name.clone())));
}

/// The subjects of one unit.
pub struct Census {
    pub subjects: Vec<Subject>,
    /// The unit's path, if it may hold more than could be read.
    pub unread: Option<Arc<Path>>,
}

impl Census {
    pub fn of(visit: &Visit) -> Self {
        Self::new(visit.source, visit.loaded, visit.scope)
    }

    pub fn new(source: &Source, loaded: &Loaded, scope: &Scope) -> Self {
        let is_applied = loaded.role.is_applied();
        let is_ours =
            loaded.role == FileRole::Build || loaded.files.iter().all(|file| file.names_our_api());
        let is_unread = is_applied && source.is_requested && !loaded.unit.is_whole && is_ours;
        let objects = if is_applied {
            &loaded.unit.objects[..]
        } else {
            &[]
        };
        Self {
            subjects: Subject::all_in(objects, source, scope),
            unread: is_unread.then(|| source.path.clone()),
        }
    }
}

/// The subjects of one state.
pub struct Subjects {
    pub all: Vec<Subject>,
    unread: FxHashSet<Arc<Path>>,
}

impl Subjects {
    pub fn new(units: Vec<Census>) -> Self {
        Self {
            unread: units
                .iter()
                .filter_map(|unit| unit.unread.clone())
                .collect(),
            all: units.into_iter().flat_map(|unit| unit.subjects).collect(),
        }
    }

    /// Whether this state may still have an old subject that it does not show.
    pub fn may_hide(&self, old: &Subject, project: &Project) -> bool {
        match project
            .request
            .previous
            .and_then(|previous| previous.revision)
        {
            Some(_) => self.unread.contains(&old.unit),
            None => !self.unread.is_empty(),
        }
    }
}

/// The lint's warnings on a Cluster that is deleted, and on a pool that is renamed.
pub fn warnings(new: Vec<Census>, old: Vec<Census>, project: &Project) -> Vec<Finding> {
    let (new, old) = (Subjects::new(new), Subjects::new(old));
    let mut pairing = Pairing::new(&new.all, &old.all);
    settle(&mut pairing, project);
    pairing.removed.retain(|gone| !new.may_hide(gone, project));
    let renames = pairing.renames();
    let mut findings = Vec::new();
    for &gone in &pairing.removed {
        let successor = renames.get(&gone.name_span);
        let (message, help) = match (&gone.group, successor) {
            (Group::Cluster, Some(_)) => (
                format!(
                    "this takes the place of the Cluster `{}`, so pruning deletes that one with its machines and its etcd data",
                    gone.name
                ),
                "restore the old name and namespace: a Cluster cannot be renamed",
            ),
            (Group::Cluster, None) => (
                format!(
                    "the Cluster `{}` is gone, so pruning deletes it with its machines and its etcd data",
                    gone.name
                ),
                "restore it, unless that is what you want; `capilint plan` counts the machines",
            ),
            (Group::Pool(name), Some(_)) if gone.machines != Some(0) => (
                format!(
                    "this takes the place of the pool `{name}`, so pruning drains all of that one's machines at once, with no rolling update"
                ),
                "keep the old name, or add the new pool first and remove the old one in a later change",
            ),
            _ => continue,
        };
        let code = if successor.is_some() {
            "renamed"
        } else {
            "gone"
        };
        let place = successor.map_or(gone.name_span, |new| new.name_span);
        let mut finding = Finding::at_span(
            RuleId::DELETION,
            Severity::Warning,
            place,
            Message::new(code, message, help),
        );
        if successor.is_some() {
            finding
                .related
                .push((gone.name_span, "the old name".to_owned()));
        }
        findings.push(finding);
    }
    findings
}
