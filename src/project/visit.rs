//! Hands each unit to a command once, as soon as all that it links to is at hand.
//!
//! A unit whose links resolve inside it goes first and is dropped, then the units of a folder whose
//! links resolve there. That keeps the memory flat. Only the rest waits for the index of all units.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::loaded::Loaded;
use super::open::Project;
use super::outline::{Keys, Outline};
use super::role::FileRole;
use super::unit_source::Source;
use super::units::{Units, guarded};
use crate::parallel;
use crate::rules::Versions;
use crate::scope::{Index, Key, Library, Scope};
use crate::source::paths;

/// This many waiting units share the units that they load, which bounds the memory.
const BATCH: usize = 4096;
/// A larger folder is not held in memory as a whole.
const MOST_IN_FOLDER: usize = 256;

pub struct Visit<'v> {
    pub source: &'v Source,
    pub loaded: &'v Loaded,
    pub scope: &'v Scope<'v>,
    project: &'v Project<'v>,
    turn: Turn,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Turn {
    /// Lookups reach only the unit itself, or its folder.
    Early,
    Last,
}

impl Visit<'_> {
    /// The same unit as other releases would read it.
    pub fn with_versions<T>(&self, versions: Versions, visitor: impl FnOnce(&Visit) -> T) -> T {
        let source = Source {
            versions: versions.into(),
            ..self.source.clone()
        };
        self.with_source(source, visitor)
    }

    /// The same build with the values of its Secrets filled in; `None` if it reads none.
    pub fn with_secrets<T>(&self, visitor: &dyn Fn(&Visit) -> T) -> Option<T> {
        let source = Source {
            build: Some(self.source.build.as_ref()?.revealed()?.into()),
            ..self.source.clone()
        };
        Some(self.with_source(source, visitor))
    }

    /// False if a lookup that the outline did not foresee led out of sight. The unit then waits after all.
    fn was_enough(&self) -> bool {
        self.turn == Turn::Last
            || self.loaded.role.is_partial()
            || self.loaded.role == FileRole::Preview
            || !self
                .scope
                .has_missed(&|link| self.project.may_resolve(link))
    }

    fn with_source<T>(&self, source: Source, visitor: impl FnOnce(&Visit) -> T) -> T {
        let loaded = self.project.loader().load(&source);
        let scope = self.scope.with_home(&loaded.unit);
        visitor(&Visit {
            source: &source,
            loaded: &loaded,
            scope: &scope,
            ..*self
        })
    }
}

/// Visits the unit at a position, and says whether that was enough.
type Visitor<'a> = &'a (dyn Fn(usize, &Visit) -> bool + Sync);

/// One unit on its way through.
#[derive(Default)]
struct Progress {
    defines: Vec<Key>,
    links: Vec<Key>,
    /// Held while its folder is visited, and then only if it waits and there is room.
    loaded: Option<Box<Loaded>>,
    /// It could be visited alone, but comes after its folder's other units, which may do part of its work.
    goes_last: bool,
    is_done: bool,
}

impl Progress {
    fn needs_others(&self) -> bool {
        !self.is_done && !self.goes_last
    }
}

/// The units of one folder.
struct Folder<'a> {
    first_position: usize,
    sources: &'a [Source],
    units: &'a mut [Progress],
}

impl Project<'_> {
    /// The visitor's result for each unit, neighbours included, in the order of their paths.
    pub fn visit<T: Send>(&self, visitor: &(dyn Fn(&Visit) -> T + Sync)) -> Vec<T> {
        let results: Vec<Mutex<Option<T>>> =
            self.sources.iter().map(|_| Mutex::new(None)).collect();
        self.visit_each(visitor, &|position, result| {
            *results[position]
                .lock()
                .unwrap_or_else(PoisonError::into_inner) = Some(result);
        });
        results
            .into_iter()
            .filter_map(|result| result.into_inner().ok()?)
            .collect()
    }

    /// Gives `take` each unit's position and result as they come, in any order.
    pub fn visit_each<T>(
        &self,
        visitor: &(dyn Fn(&Visit) -> T + Sync),
        take: &(dyn Fn(usize, T) + Sync),
    ) {
        let tally = &self.request.tally;
        tally.total.fetch_add(self.sources.len(), Relaxed);
        self.visit_all(&|position, visit| {
            let result = visitor(visit);
            let was_enough = visit.was_enough();
            if was_enough {
                tally.done.fetch_add(1, Relaxed);
                take(position, result);
            }
            was_enough
        });
    }

    fn visit_all(&self, visitor: Visitor) {
        let mut units: Vec<Progress> = self.sources.iter().map(|_| Progress::default()).collect();
        let (mut folders, mut rest) = (Vec::new(), &mut units[..]);
        for sources in self
            .sources
            .chunk_by(|a, b| paths::are_siblings(&a.path, &b.path))
        {
            let first_position = self.sources.len() - rest.len();
            let units;
            (units, rest) = rest.split_at_mut(sources.len());
            folders.push(Folder {
                first_position,
                sources,
                units,
            });
        }
        folders
            .into_par_iter()
            .for_each(|folder| self.visit_folder(folder, visitor));
        self.visit_waiting(&mut units, visitor);
        let keys = |Progress { defines, links, .. }| Keys { defines, links };
        self.keys
            .get_or_init(|| units.into_iter().map(keys).collect());
    }

    fn visit_waiting(&self, units: &mut [Progress], visitor: Visitor) {
        let waiting: Vec<usize> = (0..units.len())
            .filter(|&position| !units[position].is_done)
            .collect();
        if waiting.is_empty() {
            return;
        }
        let index = index_of(&self.sources, units.iter().map(|unit| &unit.defines[..]));
        let old_index = self.old.as_ref().map(|old| old.index());
        for batch in waiting.chunks(BATCH) {
            let library = Units::new(self.loader(), &self.sources, &index);
            let old = self.old.as_ref().zip(old_index.as_ref());
            let old = old.map(|(old, index)| Units::new(old.loader(), &old.sources, index));
            for &position in batch {
                if let Some(loaded) = units[position].loaded.take() {
                    library.put(position, loaded);
                }
            }
            parallel::for_each(batch.len(), &|at| {
                let position = batch[at];
                let (source, loaded) = (&self.sources[position], library.loaded(position));
                let old = old.as_ref().map(|old| old as &dyn Library);
                let scope = &Scope::new(&source.path, &loaded.unit, Some(&library), old);
                visitor(position, &self.new_visit(source, loaded, scope, Turn::Last));
            });
        }
    }

    /// The index of every unit, with each file kept for the lookups to come.
    fn index(&self) -> Index {
        let defines = |source: &Source| {
            let loaded = guarded(source, || self.loader().read(source));
            self.keep(&loaded);
            loaded.outline().defines
        };
        let defines = parallel::map(&self.sources, defines);
        index_of(&self.sources, defines.iter().map(Vec::as_slice))
    }

    fn visit_folder(&self, mut folder: Folder, visitor: Visitor) {
        // Pairing with an old state has to see every new unit.
        let is_small = folder.sources.len() <= MOST_IN_FOLDER && self.old.is_none();
        let visit = |(offset, unit): (usize, &mut Progress)| {
            *unit = self.visit_alone(folder.first_position + offset, is_small, visitor);
            if !is_small {
                self.wait(unit);
            }
        };
        folder
            .units
            .par_iter_mut()
            .enumerate()
            .with_min_len(8)
            .for_each(visit);
        if !is_small {
            return;
        }
        if folder.units.iter().any(Progress::needs_others) {
            self.visit_together(&mut folder, visitor);
        }
        for (position, unit) in (folder.first_position..).zip(folder.units) {
            if let (true, Some(loaded)) = (unit.goes_last, &unit.loaded) {
                unit.is_done = self.visit_early(position, loaded, None, visitor);
            }
            self.wait(unit);
        }
    }

    fn visit_alone(&self, position: usize, may_go_last: bool, visitor: Visitor) -> Progress {
        let source = &self.sources[position];
        let loaded = guarded(source, || self.loader().load(source));
        let Outline {
            defines,
            mut links,
            holds,
            ..
        } = loaded.outline();
        links.retain(|link| self.may_resolve(link));
        let is_ready = links.is_empty() && (self.old.is_none() || defines.is_empty());
        // A part of a cluster that needs nothing, such as a template, is needed by the files beside it.
        let is_a_part = holds.anything && !holds.cluster;
        let goes_last = is_ready && is_a_part && may_go_last && !self.has_builds();
        let is_done = is_ready && !goes_last && self.visit_early(position, &loaded, None, visitor);
        Progress {
            defines,
            links: links.iter().map(|link| link.key).collect(),
            loaded: (!is_done || is_a_part).then(|| Box::new(loaded)),
            goes_last,
            is_done,
        }
    }

    /// A folder's own files are the nearest ring of each of them, so they answer as the whole index would.
    fn visit_together(&self, folder: &mut Folder, visitor: Visitor) {
        let index = index_of(
            folder.sources,
            folder.units.iter().map(|unit| &unit.defines[..]),
        );
        let mut links = folder.units.iter().flat_map(|unit| &unit.links);
        if self.has_builds() || links.any(|&key| index.holders(key).len() == 0) {
            return;
        }
        let library = Units::new(self.loader(), folder.sources, &index);
        for (offset, unit) in folder.units.iter_mut().enumerate() {
            if let Some(loaded) = unit.loaded.take() {
                library.put(offset, loaded);
            }
        }
        for (offset, unit) in folder.units.iter_mut().enumerate() {
            if unit.needs_others() {
                let position = folder.first_position + offset;
                unit.is_done =
                    self.visit_early(position, library.loaded(offset), Some(&library), visitor);
            }
        }
        for (unit, loaded) in folder.units.iter_mut().zip(library.into_loaded()) {
            unit.loaded = loaded;
        }
    }

    fn visit_early(
        &self,
        position: usize,
        loaded: &Loaded,
        others: Option<&dyn Library>,
        visitor: Visitor,
    ) -> bool {
        let source = &self.sources[position];
        let scope = &Scope::new(&source.path, &loaded.unit, others, None);
        visitor(
            position,
            &self.new_visit(source, loaded, scope, Turn::Early),
        )
    }

    fn new_visit<'v>(
        &'v self,
        source: &'v Source,
        loaded: &'v Loaded,
        scope: &'v Scope<'v>,
        turn: Turn,
    ) -> Visit<'v> {
        Visit {
            source,
            loaded,
            scope,
            project: self,
            turn,
        }
    }

    /// Drops what a unit no longer needs, or what there is no room for.
    fn wait(&self, unit: &mut Progress) {
        unit.loaded
            .take_if(|loaded| unit.is_done || !self.keep(loaded));
    }

    fn keep(&self, loaded: &Loaded) -> bool {
        loaded.unit.objects.is_empty() || loaded.files.iter().all(|file| self.store.keep(file))
    }
}

fn index_of<'s>(sources: &'s [Source], defines: impl Iterator<Item = &'s [Key]>) -> Index {
    Index::new(
        sources
            .iter()
            .map(|source| source.path.clone())
            .zip(defines),
    )
}
