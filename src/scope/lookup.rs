//! Looks objects up from one unit: in it first, then in the nearest others.

use std::cell::{Cell, RefCell};
use std::path::Path;

use smol_str::SmolStr;

use super::index::Library;
use super::unit::{Key, Unit};
use crate::grammar::names;
use crate::model::{Object, Read, Skip};
use crate::view::ObjectRef;

/// With more candidates than this, a reference counts as unresolved.
const MOST_CANDIDATES: usize = 8;

/// A lookup that found nothing.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Miss {
    pub key: Key,
    /// The kind and the name to search other files for; `None` if the target is not worth a search.
    pub sought: Option<(SmolStr, SmolStr)>,
}

pub struct Scope<'a> {
    /// The home unit first, then each that a lookup has reached.
    visited: RefCell<Vec<(&'a Path, &'a Unit)>>,
    others: Option<&'a dyn Library>,
    previous: Option<&'a dyn Library>,
    misses: RefCell<Vec<Miss>>,
    /// Which of several candidates lookups give, and the most that any has had.
    choice: Cell<usize>,
    choices: Cell<usize>,
}

impl<'a> Scope<'a> {
    pub fn new(
        path: &'a Path,
        home: &'a Unit,
        others: Option<&'a dyn Library>,
        previous: Option<&'a dyn Library>,
    ) -> Self {
        Self {
            visited: RefCell::new(vec![(path, home)]),
            others,
            previous,
            misses: RefCell::default(),
            choice: Cell::new(0),
            choices: Cell::new(1),
        }
    }

    pub fn home(&self) -> &'a Unit {
        self.visited.borrow()[0].1
    }

    pub fn take_misses(&self) -> Vec<Miss> {
        let mut misses = self.misses.take();
        misses.sort();
        misses.dedup();
        misses
    }

    /// Runs `check` once for each candidate of the references that turn out to have several.
    pub fn for_each_choice<T>(&self, mut check: impl FnMut() -> T) -> (T, Vec<T>) {
        self.choices.set(1);
        let mut run = |choice| {
            self.choice.set(choice);
            check()
        };
        let first = run(0);
        (
            first,
            (1..)
                .take_while(|&choice| choice < self.choices.get())
                .map(run)
                .collect(),
        )
    }

    /// The target of a reference in `from`. Absence is never proven: it may be in the cluster already.
    pub fn find(&self, from: &Object, wanted: &ObjectRef) -> Read<&'a Object> {
        let unit = self.place_of(from).1;
        let key = Key::identity(wanted.kind, &wanted.name);
        let may_be_meant = |object: &Object| {
            names::may_be_equal(&object.name, &wanted.name) || object.name.is_empty()
        };
        if unit.with_key(key).next().is_none()
            && unit
                .of_kind(wanted.kind)
                .take(MOST_CANDIDATES)
                .any(may_be_meant)
        {
            return Err(Skip::Unknown);
        }
        // Provider templates are seldom needed, and nearly every file refers to some.
        let is_sought = wanted.kind.starts_with("Cluster")
            || wanted.kind.starts_with("Kubeadm")
            || wanted.kind.contains("ControlPlane");
        let sought = (is_sought || wanted.kind == "Secret")
            .then(|| (wanted.kind.into(), wanted.name.clone()));
        self.choose(&self.all(from, Miss { key, sought }, |object| wanted.matches(object)))
    }

    pub(super) fn choose(&self, candidates: &[&'a Object]) -> Read<&'a Object> {
        if candidates.is_empty() || candidates.len() > MOST_CANDIDATES {
            return Err(Skip::Unknown);
        }
        self.choices.set(self.choices.get().max(candidates.len()));
        Ok(candidates[self.choice.get() % candidates.len()])
    }

    fn place_of(&self, object: &Object) -> (&'a Path, &'a Unit) {
        let visited = self.visited.borrow();
        visited
            .iter()
            .find(|(_, unit)| unit.holds(object))
            .copied()
            .unwrap_or(visited[0])
    }

    /// The accepted objects with a key, from the nearest place that has any.
    pub(super) fn all(
        &self,
        from: &Object,
        miss: Miss,
        accept: impl Fn(&Object) -> bool,
    ) -> Vec<&'a Object> {
        let (path, unit) = self.place_of(from);
        let key = miss.key;
        let mut found: Vec<_> = unit.with_key(key).filter(|object| accept(object)).collect();
        let library = self.others.filter(|_| found.is_empty());
        for (library, ring) in library.into_iter().flat_map(|library| {
            library
                .index()
                .rings(key, path)
                .map(move |ring| (library, ring))
        }) {
            let index = library.index();
            if ring.len() > 64 * MOST_CANDIDATES {
                break;
            }
            // A class or a template may be shared, so a twin beside one proves nothing.
            let is_foreign = |position| {
                let unit = library.unit(position);
                let is_shared = unit.with_key(key).all(|object| {
                    object.kind_name.ends_with("Class")
                        || (object.kind_name.ends_with("Template")
                            && from.kind_name.ends_with("Class"))
                });
                let has_twin = unit
                    .with_key(Key::of(from))
                    .any(|twin| twin.shares_namespace(from.namespace.as_deref()));
                !is_shared && (has_twin || index.has_nearer_twin(position, Key::of(from), path))
            };
            for position in ring.into_iter().filter(|&position| !is_foreign(position)) {
                let unit = library.unit(position);
                found.extend(unit.with_key(key).filter(|object| accept(object)));
                let mut visited = self.visited.borrow_mut();
                if !visited.iter().any(|(_, known)| std::ptr::eq(*known, unit)) {
                    visited.push((index.path(position), unit));
                }
            }
            if !found.is_empty() {
                break;
            }
        }
        // A kustomize base stands in only where none of its own builds is as near.
        if found.iter().any(|object| object.partial) {
            let built: Vec<_> = found
                .iter()
                .filter(|object| !object.partial)
                .map(|object| object.root.span)
                .collect();
            found.retain(|object| !object.partial || !built.contains(&object.root.span));
        }
        if found.is_empty() {
            self.misses.borrow_mut().push(miss);
        }
        found
    }

    /// Whether any unit, however far away, has an object of this kind and name.
    pub fn exists_anywhere(&self, wanted: &ObjectRef) -> bool {
        let key = Key::identity(wanted.kind, &wanted.name);
        let exists = self.home().with_key(key).next().is_some()
            || self
                .others
                .is_some_and(|others| others.index().holders(key).len() > 0);
        if !exists {
            self.misses.borrow_mut().push(Miss {
                key,
                sought: Some((wanted.kind.into(), wanted.name.clone())),
            });
        }
        exists
    }

    /// The old state of an object: the one at the same place, or the only one that fits.
    pub fn previous(&self, object: &Object) -> Read<&'a Object> {
        self.find_previous(object, &ObjectRef::like(object))
    }

    /// What `wanted` named in the old state, as seen from the place of `from`.
    pub fn find_previous(&self, from: &Object, wanted: &ObjectRef) -> Read<&'a Object> {
        let key = Key::identity(wanted.kind, &wanted.name);
        let mut found = self.previous_with(from, key, |old| wanted.matches(old));
        // Two namespaces that both match a manifest without one leave the pairing open.
        if found.len() > 1 {
            found.retain(|old| old.namespace.as_deref() == wanted.namespace);
        }
        if let [only] = found[..] {
            Ok(only)
        } else {
            Err(Skip::Unknown)
        }
    }

    /// The accepted old objects with a key, from the old unit that best matches the unit of `from`.
    pub(super) fn previous_with(
        &self,
        from: &Object,
        key: Key,
        accept: impl Fn(&Object) -> bool,
    ) -> Vec<&'a Object> {
        let Some(previous) = self.previous.filter(|_| !from.name.is_empty()) else {
            return Vec::new();
        };
        let home = self.place_of(from).0;
        let old = previous.index();
        let objects = |position| {
            previous
                .unit(position)
                .with_key(key)
                .filter(|object| accept(object))
        };
        if let Some(same) = old.holders_within(key, home).next() {
            return objects(same).collect();
        }
        // The best claim of any other new unit on an old one.
        let rivals = |old_path: &Path| {
            let others = self.others?;
            let claims = others.index().holders(key).filter(|&position| {
                let path = others.index().path(position);
                let is_free =
                    others.is_requested(position) && old.holders_within(key, path).len() == 0;
                let has_twin = || {
                    others
                        .unit(position)
                        .with_key(key)
                        .any(|twin| accept(twin) && !twin.partial)
                };
                path != home && (path == old_path || is_free) && has_twin()
            });
            claims
                .map(|position| likeness(others.index().path(position), old_path))
                .max()
        };
        let candidates = old
            .holders(key)
            .filter(|&position| objects(position).next().is_some());
        let mut ranked: Vec<_> = candidates
            .map(|position| (likeness(home, old.path(position)), position))
            .collect();
        ranked.sort_unstable_by(|a, b| b.cmp(a));
        match ranked[..] {
            [(best, _), (second, _), ..] if best == second => Vec::new(),
            [(best, position), ..] if rivals(old.path(position)) < Some(best) => {
                objects(position).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// How alike two paths are: the names that they share, then the length of their common end.
fn likeness(a: &Path, b: &Path) -> (bool, usize, usize) {
    let shared_folders = a
        .parent()
        .into_iter()
        .flatten()
        .filter(|name| b.iter().any(|other| other == *name))
        .count();
    (
        a == b,
        shared_folders,
        a.iter()
            .rev()
            .zip(b.iter().rev())
            .take_while(|(a, b)| a == b)
            .count(),
    )
}
