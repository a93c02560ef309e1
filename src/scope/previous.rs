//! Pairs an object with its old state.

use std::path::Path;

use super::index::Library;
use super::lookup::Scope;
use super::unit::Key;
use crate::model::{Object, Read, Skip};
use crate::view::ObjectRef;

/// How alike two paths are. The fields count in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    is_same: bool,
    shared_folders: usize,
    common_end: usize,
}

/// What is looked for in the old state.
struct Search<'s> {
    key: Key,
    namespace: Option<&'s str>,
    accept: &'s dyn Fn(&Object) -> bool,
}

impl Search<'_> {
    fn in_unit<'a>(&self, library: &'a dyn Library, position: usize) -> Vec<&'a Object> {
        let objects = library
            .unit(position)
            .in_namespace(self.key, self.namespace);
        objects.filter(|object| (self.accept)(object)).collect()
    }
}

impl<'a> Scope<'a> {
    pub fn has_previous(&self) -> bool {
        self.previous.is_some()
    }

    /// The old state of an object: the one at the same place, or the only one that fits.
    pub fn previous(&self, object: &Object) -> Read<&'a Object> {
        if self.previous.is_none() {
            return Err(Skip::Unknown);
        }
        self.find_previous(object, &ObjectRef::like(object))
    }

    /// What `target` named in the old state, as seen from the place of `from`.
    pub fn find_previous(&self, from: &Object, target: &ObjectRef) -> Read<&'a Object> {
        let key = Key::identity(target.kind, &target.name);
        let mut found = self.previous_with(from, key, target.namespace, &|old| target.matches(old));
        // Two namespaces that both match a manifest without one leave the pairing open.
        if found.len() > 1 {
            found.retain(|old| old.namespace.as_deref() == target.namespace);
        }
        match found[..] {
            [only] => Ok(only),
            _ => Err(Skip::Unknown),
        }
    }

    /// The accepted old objects with a key, from the old unit that best matches the unit of `from`.
    pub(super) fn previous_with(
        &self,
        from: &Object,
        key: Key,
        namespace: Option<&str>,
        accept: &dyn Fn(&Object) -> bool,
    ) -> Vec<&'a Object> {
        let Some(previous) = self.previous else {
            return Vec::new();
        };
        if from.name.is_empty() {
            return Vec::new();
        }
        let search = Search {
            key,
            namespace,
            accept,
        };
        let (home, old) = (self.place_of(from).path, previous.index());
        if let Some(same) = old.holders_within(key, home).next() {
            return search.in_unit(previous, same);
        }
        let mut ranked = Vec::new();
        for position in old.holders_like(key, home) {
            if !search.in_unit(previous, position).is_empty() {
                ranked.push((likeness(home, old.path(position)), position));
            }
        }
        ranked.sort_unstable();
        let Some((best, position)) = ranked.pop() else {
            return Vec::new();
        };
        let is_tied = ranked.last().is_some_and(|(second, _)| *second == best);
        if is_tied || self.best_rival(&search, home, old.path(position)) >= Some(best) {
            return Vec::new();
        }
        search.in_unit(previous, position)
    }

    /// The best claim of any other new unit on an old one.
    fn best_rival(&self, search: &Search, home: &Path, old_path: &Path) -> Option<Likeness> {
        let (others, old) = (self.others?, self.previous?.index());
        let mut best = None;
        for position in others.index().holders_like(search.key, old_path) {
            let path = others.index().path(position);
            let is_unpaired =
                others.is_requested(position) && old.holders_within(search.key, path).len() == 0;
            if path != home
                && (path == old_path || is_unpaired)
                && search
                    .in_unit(others, position)
                    .iter()
                    .any(|twin| !twin.partial)
            {
                best = best.max(Some(likeness(path, old_path)));
            }
        }
        best
    }
}

fn likeness(a: &Path, b: &Path) -> Likeness {
    let folders = a.parent().into_iter().flatten();
    let ends = a.iter().rev().zip(b.iter().rev());
    Likeness {
        is_same: a == b,
        shared_folders: folders
            .filter(|name| b.iter().any(|other| other == *name))
            .count(),
        common_end: ends.take_while(|(a, b)| a == b).count(),
    }
}
