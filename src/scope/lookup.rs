//! Looks objects up from one unit: in it first, then in the nearest others.

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::rc::Rc;

use super::index::Library;
use super::link::Link;
use super::unit::{Key, Unit};
use crate::grammar::names;
use crate::limits;
use crate::model::{Object, Part, Read, Skip};
use crate::view::ObjectRef;

#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub path: &'a Path,
    pub unit: &'a Unit,
}

pub struct Scope<'a> {
    /// The home unit first, then each that a lookup has reached.
    visited: RefCell<Vec<Place<'a>>>,
    pub(super) others: Option<&'a dyn Library>,
    pub(super) previous: Option<&'a dyn Library>,
    /// The links that led nowhere.
    misses: Rc<RefCell<Vec<Link>>>,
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
            visited: RefCell::new(vec![Place { path, unit: home }]),
            others,
            previous,
            misses: Rc::default(),
            choice: Cell::new(0),
            choices: Cell::new(1),
        }
    }

    /// The same surroundings, around any reading of the home unit. Its misses count here too.
    pub fn with_home<'b>(&self, home: &'b Unit) -> Scope<'b>
    where
        'a: 'b,
    {
        Scope {
            misses: self.misses.clone(),
            ..Scope::new(
                self.visited.borrow()[0].path,
                home,
                self.others,
                self.previous,
            )
        }
    }

    pub fn home(&self) -> &'a Unit {
        self.visited.borrow()[0].unit
    }

    pub fn misses(&self, matters: &dyn Fn(&Link) -> bool) -> Vec<Link> {
        let all = self.misses.borrow();
        let mut misses: Vec<Link> = all.iter().filter(|link| matters(link)).cloned().collect();
        misses.sort();
        misses.dedup();
        misses
    }

    pub fn has_missed(&self, matters: &dyn Fn(&Link) -> bool) -> bool {
        self.misses.borrow().iter().any(matters)
    }

    /// Runs `check` once for each candidate of the references that turn out to have several.
    pub fn for_each_choice<T>(&self, mut check: impl FnMut() -> T) -> (T, Vec<T>) {
        self.choices.set(1);
        self.choice.set(0);
        let first = check();
        let mut others = Vec::new();
        while others.len() + 1 < self.choices.get() {
            self.choice.set(others.len() + 1);
            others.push(check());
        }
        self.choice.set(0);
        (first, others)
    }

    /// Whether a lookup of the running check has had several candidates.
    pub fn has_choices(&self) -> bool {
        self.choices.get() > 1
    }

    /// The target of a reference in `from`. Absence is never proven: it may be in the cluster already.
    pub fn find(&self, from: &Object, target: &ObjectRef) -> Read<&'a Object> {
        let unit = self.place_of(from).unit;
        let key = Key::identity(target.kind, &target.name);
        let mut own = unit.in_namespace(key, target.namespace);
        // Most targets lie in the same file, once.
        if let (Some(only), None) = (own.next(), own.next())
            && target.matches(only)
        {
            return Ok(only);
        }
        if unit.with_key(key).next().is_none() {
            let may_be_meant = |object: &Object| {
                object.name.is_empty() || names::may_be_equal(&object.name, &target.name)
            };
            if unit
                .of_kind(target.kind)
                .take(limits::CANDIDATES)
                .any(may_be_meant)
            {
                return Err(Skip::Unknown);
            }
        }
        let link = Link::with_key(key, target);
        self.choose(&self.all(from, link, &|object| target.matches(object)))
    }

    pub(super) fn choose(&self, candidates: &[&'a Object]) -> Read<&'a Object> {
        if candidates.is_empty() || candidates.len() > limits::CANDIDATES {
            return Err(Skip::Unknown);
        }
        self.choices.set(self.choices.get().max(candidates.len()));
        Ok(candidates[self.choice.get() % candidates.len()])
    }

    pub(super) fn place_of(&self, object: &Object) -> Place<'a> {
        let visited = self.visited.borrow();
        *visited
            .iter()
            .find(|place| place.unit.holds(object))
            .unwrap_or(&visited[0])
    }

    /// The accepted objects that a link leads to, from the nearest place that has any.
    pub(super) fn all(
        &self,
        from: &Object,
        link: Link,
        accept: &dyn Fn(&Object) -> bool,
    ) -> Vec<&'a Object> {
        let home = self.place_of(from);
        let own = home.unit.in_namespace(link.key, link.namespace.as_deref());
        let mut found: Vec<_> = own.filter(|object| accept(object)).collect();
        if let (true, Some(library)) = (found.is_empty(), self.others) {
            found = self.in_nearest_ring(library, from, &link, accept);
            if found.iter().any(|object| object.is_base) {
                found = self.as_built(library, found, &link, accept);
            }
        }
        if found.is_empty() || (link.is_by_name() && found.len() > limits::CANDIDATES) {
            self.miss(link);
        }
        found
    }

    fn in_nearest_ring(
        &self,
        library: &'a dyn Library,
        from: &Object,
        link: &Link,
        accept: &dyn Fn(&Object) -> bool,
    ) -> Vec<&'a Object> {
        let home = self.place_of(from).path;
        let mut found = Vec::new();
        let mut take = |position| {
            if !belongs_to_a_twin(library, position, from, home, link.key) {
                let objects = self.enter(library, position, link);
                found.extend(objects.filter(|object| accept(object)));
            }
            !found.is_empty()
        };
        library.index().search_rings(link.key, home, &mut take);
        found
    }

    /// Puts in the place of each kustomize base what its builds make of it. One that no build keeps stays, opaque.
    fn as_built(
        &self,
        library: &'a dyn Library,
        found: Vec<&'a Object>,
        link: &Link,
        accept: &dyn Fn(&Object) -> bool,
    ) -> Vec<&'a Object> {
        let (mut bases, mut found): (Vec<&Object>, Vec<&Object>) =
            found.into_iter().partition(|object| object.is_base);
        // A build that is as near as its base is the one that is meant.
        bases.retain(|base| found.iter().all(|built| built.root.span != base.root.span));
        let holders = library.index().holders(link.key);
        if bases.is_empty() || holders.len() > limits::UNITS_IN_A_RING {
            return [found, bases].concat();
        }
        for position in holders {
            for built in self.enter(library, position, link) {
                let is_of_a_base =
                    !built.is_base && bases.iter().any(|base| base.root.span == built.root.span);
                if is_of_a_base
                    && accept(built)
                    && !found.iter().any(|known| known.root.same_value(&built.root))
                {
                    found.push(built);
                }
            }
        }
        bases.retain(|base| found.iter().all(|built| built.root.span != base.root.span));
        [found, bases].concat()
    }

    /// The objects of another unit that a link may lead to. Lookups from them then start there.
    fn enter(
        &self,
        library: &'a dyn Library,
        position: usize,
        link: &Link,
    ) -> impl Iterator<Item = &'a Object> + use<'a> {
        let unit = library.unit(position);
        let mut visited = self.visited.borrow_mut();
        if !visited.iter().any(|place| std::ptr::eq(place.unit, unit)) {
            visited.push(Place {
                path: library.index().path(position),
                unit,
            });
        }
        unit.in_namespace(link.key, link.namespace.as_deref())
    }

    /// Whether any unit, however far away, has an object of this kind and name.
    pub fn exists_anywhere(&self, target: &ObjectRef) -> bool {
        let link = Link::to(target);
        let exists = self.home().with_key(link.key).next().is_some()
            || self
                .others
                .is_some_and(|others| others.index().holders(link.key).len() > 0);
        if !exists {
            self.miss(link);
        }
        exists
    }

    fn miss(&self, link: Link) {
        let mut misses = self.misses.borrow_mut();
        // Several rules in a row ask for the same target.
        if misses.last() != Some(&link) {
            misses.push(link);
        }
    }
}

/// Whether the unit at `position` is part of another copy of the cluster that `from` is in.
fn belongs_to_a_twin(
    library: &dyn Library,
    position: usize,
    from: &Object,
    home: &Path,
    key: Key,
) -> bool {
    let unit = library.unit(position);
    // A class or its template may be shared, so a twin beside one proves nothing.
    let is_from_class = Part::of(&from.kind_name) == Part::Class;
    let is_shared = |target: &Object| {
        Part::of(&target.kind_name) == Part::Class
            || (is_from_class && Part::is_template(&target.kind_name))
    };
    let twin = Key::of(from);
    let mut beside = unit.in_namespace(twin, from.namespace.as_deref());
    (beside.next().is_some() || library.index().has_nearer_twin(position, twin, home))
        && !unit.with_key(key).all(is_shared)
}
