//! Which subjects come, stay and go, once the deployers have had their say.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::census::{Subject, Subjects};
use super::entry::{Group, Reason};
use super::fate::{Fate, Fates};
use super::pairing::Pairing;
use crate::model::ObjectId;
use crate::parallel;
use crate::project::{Deployer, Project};
use crate::source::Span;

pub struct Removal<'s> {
    pub subject: &'s Subject,
    /// What has become of it, such as "is gone".
    pub what: String,
    pub fate: Fate,
    /// A new subject that may be the same under another name.
    pub successor: Option<&'s Subject>,
    /// It is meant to stay, under another deployer.
    pub is_handed_over: bool,
}

impl<'s> Removal<'s> {
    fn new(subject: &'s Subject, what: impl Into<String>, fate: Fate) -> Self {
        Self {
            subject,
            what: what.into(),
            fate,
            successor: None,
            is_handed_over: false,
        }
    }
}

#[derive(Default)]
pub struct Outcome<'s> {
    /// The new state of each, then its old one.
    pub kept: Vec<[&'s Subject; 2]>,
    pub added: Vec<&'s Subject>,
    /// Those that have no old state, and were not asked for.
    pub neighbours: Vec<&'s Subject>,
    pub removed: Vec<Removal<'s>>,
}

impl<'s> Outcome<'s> {
    pub fn new(new: &'s Subjects, old: &'s Subjects, fates: &Fates) -> Self {
        let mut outcome = Self::of(&new.all, &old.all, new, fates);
        let namespaces = Self::of(&new.namespaces, &old.namespaces, new, fates);
        outcome.delete_with(&namespaces.removed, new);
        outcome
    }

    fn of(new: &'s [Subject], old: &'s [Subject], state: &Subjects, fates: &Fates) -> Self {
        let mut pairing = Pairing::new(new, old, fates);
        let mut outcome = Self::default();
        let is_neighbour = |subject: &mut &Subject| !subject.is_requested;
        outcome.neighbours = pairing.added.extract_if(.., is_neighbour).collect();
        for [now, before] in std::mem::take(&mut pairing.kept) {
            let was_only_a_file = fates.deployer(before).is_none()
                && (before.deployer.is_some() || fates.old.builds.is_closed());
            if was_only_a_file && fates.deployer(now).is_some() {
                pairing.added.push(now);
                continue;
            }
            match departure(now, before, fates) {
                Some(removal) => outcome.removed.push(removal),
                None => outcome.kept.push([now, before]),
            }
        }
        outcome
            .removed
            .retain(|removal| removal.subject.is_requested);
        pairing
            .removed
            .retain(|subject| subject.is_requested && !fates.is_hidden_by_failure(subject));
        match fates.project.request.previous {
            Some(previous) if previous.revision.is_some() => {
                forget_moved(&mut pairing.removed, fates)
            }
            // A dump holds more than the given paths do.
            _ => pairing.removed.retain(|subject| !subject.is_live),
        }
        let renames = pairing.renames();
        let others = others_by_name(new, &pairing.removed);
        for &subject in &pairing.removed {
            let mut fate = fate_of(subject, state, fates);
            if let (Fate::Deleted(_), Some(rival)) = (&fate, rival(subject, &others, fates)) {
                let message =
                    format!("the {rival} applies it too, and the last to have done so decides");
                fate = Fate::Unknown(Reason::at(rival.name_span, message));
            }
            outcome.removed.push(Removal {
                successor: renames
                    .get(&subject.id)
                    .copied()
                    .filter(|new| may_succeed(new, subject, fates)),
                ..Removal::new(subject, "is gone", fate)
            });
        }
        outcome.added = pairing.added;
        outcome
    }

    /// Kubernetes deletes all that is in a Namespace, however it is marked.
    fn delete_with(&mut self, namespaces: &[Removal<'s>], new: &Subjects) {
        let remaining: FxHashSet<&str> =
            new.namespaces.iter().map(|own| own.name.as_str()).collect();
        let mut pruned: FxHashMap<&str, Vec<&Removal>> = FxHashMap::default();
        for gone in namespaces
            .iter()
            .filter(|gone| !matches!(gone.fate, Fate::Kept(_)))
        {
            pruned.entry(&gone.subject.name).or_default().push(gone);
        }
        let with_namespace = |subject: &'s Subject| {
            let name = subject.cluster.namespace.as_deref()?;
            let holds = |gone: &&&Removal| match (&gone.subject.deployer, &subject.deployer) {
                (Some(_), Some(_)) => gone.subject.shares_site_with(subject),
                (None, None) if gone.subject.is_built => gone.subject.unit == subject.unit,
                (None, None) => !remaining.contains(name),
                _ => false,
            };
            let gone = pruned.get(name)?.iter().find(holds)?;
            let cause = Reason::at(
                gone.subject.name_span,
                format!("the Namespace {}", gone.what),
            );
            let fate = match gone.fate {
                Fate::Deleted(_) => Fate::Deleted(Some(cause)),
                _ => Fate::Unknown(cause),
            };
            (subject.group == Group::Cluster)
                .then(|| Removal::new(subject, "loses its Namespace", fate))
        };
        for removal in &mut self.removed {
            if let (Fate::Kept(_), Some(deleted)) = (&removal.fate, with_namespace(removal.subject))
            {
                *removal = deleted;
            }
        }
        self.kept.retain(|&[_, before]| {
            let removal = with_namespace(before);
            let is_kept = removal.is_none();
            self.removed.extend(removal);
            is_kept
        });
    }

    /// Deletes each object whose deployer forces an update that is refused.
    pub fn force(&mut self, refused: &FxHashMap<ObjectId, Span>) {
        self.kept.retain(|&[now, before]| {
            let deployer = now.deployer.as_ref().filter(|own| own.forces_on(now.marks));
            let Some((deployer, &fault)) = deployer.zip(refused.get(&now.id.0)) else {
                return true;
            };
            let cause = Reason::at(
                fault,
                format!("the {deployer} forces an update that is refused"),
            );
            let fate = Fate::Deleted(Some(cause));
            self.removed
                .push(Removal::new(before, "is deleted, to be created anew", fate));
            false
        });
    }
}

fn may_succeed(new: &Subject, old: &Subject, fates: &Fates) -> bool {
    match (fates.deployer(new), fates.deployer(old)) {
        (Some(now), Some(before)) => fates.succession.shares_site(now, before),
        (now, before) => now.is_some() == before.is_some() || !fates.project.builds.is_closed(),
    }
}

/// What befalls a subject that is in both states, if it has left whatever applied it.
fn departure<'s>(now: &'s Subject, before: &'s Subject, fates: &Fates) -> Option<Removal<'s>> {
    let Some(old) = fates.deployer(before) else {
        let is_dropped = fates.deployer(now).is_none() && is_dropped(now, before, fates);
        return is_dropped.then(|| Removal::new(before, "is gone", Fate::Deleted(None)));
    };
    let Some(heir) = fates.deployer(now) else {
        let what = format!("is no longer applied by the {old}");
        return Some(Removal::new(
            before,
            what,
            fates.of_leaving(old, before.marks),
        ));
    };
    let (what, fate) = if fates
        .succession
        .of(old)
        .is_some_and(|same| Arc::ptr_eq(same, heir))
    {
        let cause = fates.of_handover(old).filter(|_| !before.marks.is_kept)?;
        (format!("may lose the {old}"), Fate::Deleted(Some(cause)))
    } else {
        let what = format!("leaves the {old}, and the {heir} may take it over too late");
        (what, fates.of_leaving(old, before.marks))
    };
    (!matches!(fate, Fate::Kept(_))).then(|| Removal {
        is_handed_over: true,
        ..Removal::new(before, what, fate)
    })
}

/// A file that a kustomization no longer lists is still on disk, but is no longer applied.
fn is_dropped(now: &Subject, before: &Subject, fates: &Fates) -> bool {
    let project = fates.project;
    now.unit != before.unit
        && fates.old.graph.use_of(&now.unit).is_some()
        && project.store.files.is_file(&before.unit)
        && project.graph.use_of(&before.unit).is_none()
}

/// For a subject that the new state lacks.
fn fate_of(gone: &Subject, new: &Subjects, fates: &Fates) -> Fate {
    let project = fates.project;
    let was_closed = fates.old.builds.is_closed();
    let fate = match fates.deployer(gone) {
        Some(old) => fates.of_leaving(old, gone.marks),
        None if was_closed || gone.deployer.is_some() || gone.is_unrendered() => Fate::Kept(
            Reason::at(gone.name_span, "nothing in the repository applied it"),
        ),
        None => Fate::Deleted(None),
    };
    let may_be_hidden = match project
        .request
        .previous
        .and_then(|previous| previous.revision)
    {
        Some(_) => new.unread.contains(&gone.unit),
        None => !new.unread.is_empty(),
    };
    match fate {
        Fate::Deleted(None) if may_be_hidden => Fate::Unknown(Reason::at(
            gone.name_span,
            "part of the new state cannot be read",
        )),
        fate => fate,
    }
}

type ByName<'s> = FxHashMap<&'s str, Vec<&'s Subject>>;

/// The deployed subjects that have the name of a removed one.
fn others_by_name<'s>(new: &'s [Subject], removed: &[&'s Subject]) -> ByName<'s> {
    let mut others: ByName = removed
        .iter()
        .map(|gone| (gone.name.as_str(), Vec::new()))
        .collect();
    for subject in new.iter().filter(|subject| subject.deployer.is_some()) {
        if let Some(namesakes) = others.get_mut(subject.name.as_str()) {
            namesakes.push(subject);
        }
    }
    others
}

/// Another deployer that gives the same management cluster the same object.
fn rival<'s>(gone: &Subject, others: &ByName<'s>, fates: &Fates) -> Option<&'s Arc<Deployer>> {
    let old = gone
        .deployer
        .as_ref()
        .filter(|old| old.management.is_some())?;
    let namesakes = others.get(gone.name.as_str())?.iter();
    let twins = namesakes.filter(|own| own.kind == gone.kind && own.cluster == gone.cluster);
    let mut deployers = twins.filter_map(|twin| fates.deployer(twin));
    deployers.find(|now| now.management.is_some() && fates.succession.shares_site(now, old))
}

/// An object that is new in a file outside the given paths.
struct Arrival {
    kind: SmolStr,
    name: SmolStr,
    namespace: Option<SmolStr>,
    file: PathBuf,
}

/// Leaves out what has moved to a file outside the given paths.
fn forget_moved(removed: &mut Vec<&Subject>, fates: &Fates) {
    if removed.is_empty() {
        return;
    }
    let project = fates.project;
    let names: FxHashSet<&str> = removed
        .iter()
        .map(|subject| subject.name.as_str())
        .collect();
    let around = project.store.files.surroundings(crate::limits::NEIGHBOURS);
    let arrivals = parallel::flat_map(&around, |path| arrivals_in(path, &names, project));
    let mut by_name: FxHashMap<SmolStr, Vec<Arrival>> = FxHashMap::default();
    for arrival in arrivals.into_iter().flatten() {
        by_name
            .entry(arrival.name.clone())
            .or_default()
            .push(arrival);
    }
    removed.retain(|gone| {
        let mut namesakes = by_name.get(&gone.name).into_iter().flatten();
        !namesakes.any(|arrival| is_the_same(arrival, gone, fates))
    });
}

fn is_the_same(arrival: &Arrival, gone: &Subject, fates: &Fates) -> bool {
    let project = fates.project;
    let builds = project.graph.roots([arrival.file.as_path()]);
    // A build may give it any namespace.
    let namespaces = arrival
        .namespace
        .as_ref()
        .zip(gone.cluster.namespace.as_ref());
    if arrival.kind != gone.kind || (builds.is_empty() && namespaces.is_some_and(|(a, b)| a != b)) {
        return false;
    }
    let Some(old) = fates.deployer(gone) else {
        return true;
    };
    let units = builds.into_iter().chain([arrival.file.as_path()]);
    let mut deployers = units.flat_map(|unit| project.builds.deployers_of(unit));
    let successor = fates.succession.of(old);
    successor.is_some_and(|now| deployers.any(|own| Arc::ptr_eq(own, now)))
}

fn arrivals_in(path: &Path, names: &FxHashSet<&str>, project: &Project) -> Option<Vec<Arrival>> {
    let id = project.store.id(path);
    let file = project.store.open(id).ok()?;
    if project.is_requested(id) || !(file.names_our_api() || file.may_hold_a_namespace()) {
        return None;
    }
    let mut objects = project.store.parsed(id).ok()?.objects();
    objects.retain(|object| names.contains(object.name.as_str()));
    // What the file held before is another environment's object of the same name.
    let old = &project.old.as_ref()?.store;
    if !objects.is_empty() && old.files.is_file(path) {
        let former = old.parsed(old.id(path)).ok()?.objects();
        objects.retain(|object| {
            !former
                .iter()
                .any(|old| old.kind_name == object.kind_name && old.name == object.name)
        });
    }
    let arrivals = objects.into_iter().map(|object| Arrival {
        kind: object.kind_name,
        name: object.name,
        namespace: object.namespace,
        file: path.to_owned(),
    });
    Some(arrivals.collect())
}
