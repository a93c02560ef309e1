//! Hands each unit to a command once, as soon as all that it links to is at hand.
//!
//! A unit whose links resolve inside it goes first and is dropped, then the units of a folder whose
//! links resolve there. That keeps the memory flat. Only the rest waits for the index of all units.

use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::load::{Loaded, Source};
use super::open::Project;
use super::outline::Outline;
use super::units::{Units, guarded};
use crate::rules::Versions;
use crate::scope::{Index, Key, Library, Link, Scope};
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

    /// The same Flux build with the values of its Secrets filled in; `None` if it reads none.
    pub fn with_secrets<T>(&self, visitor: &dyn Fn(&Visit) -> T) -> Option<T> {
        let build = self.source.flux.as_deref()?;
        let values = build.deployment.values.revealed()?;
        let mut build = build.clone();
        build.deployment.values = values;
        let source = Source {
            flux: Some(build.into()),
            ..self.source.clone()
        };
        Some(self.with_source(source, visitor))
    }

    fn with_source<T>(&self, source: Source, visitor: impl FnOnce(&Visit) -> T) -> T {
        let loaded = self.project.loader().load(&source);
        let scope = self.scope.with_home(&loaded.unit);
        visitor(&Visit {
            source: &source,
            loaded: &loaded,
            scope: &scope,
            project: self.project,
        })
    }
}

/// One unit on its way through.
struct Progress<T> {
    defines: Vec<Key>,
    links: Vec<Link>,
    /// Held while its folder is visited, and then only if it waits and there is room.
    loaded: Option<Box<Loaded>>,
    result: Option<T>,
}

impl<T> Progress<T> {
    fn new() -> Self {
        Self {
            defines: Vec::new(),
            links: Vec::new(),
            loaded: None,
            result: None,
        }
    }
}

impl Project<'_> {
    /// The visitor's result for each unit, neighbours included, in the order of their paths.
    pub fn visit<T: Send>(&self, visitor: &(dyn Fn(&Visit) -> T + Sync)) -> Vec<T> {
        let tally = &self.request.tally;
        tally.total.fetch_add(self.sources.len(), Relaxed);
        let visitor = &|visit: &Visit| {
            tally.done.fetch_add(1, Relaxed);
            visitor(visit)
        };
        let mut units: Vec<Progress<T>> = self.sources.iter().map(|_| Progress::new()).collect();
        let mut rest = &mut units[..];
        let folders = self
            .sources
            .chunk_by(|a, b| paths::are_siblings(&a.path, &b.path));
        let folders: Vec<_> = folders
            .filter_map(|folder| Some((folder, rest.split_off_mut(..folder.len())?)))
            .collect();
        folders
            .into_par_iter()
            .for_each(|(folder, units)| self.visit_folder(folder, units, visitor));
        let waiting: Vec<usize> = (0..units.len())
            .filter(|&position| units[position].result.is_none())
            .collect();
        if !waiting.is_empty() {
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
                let visit = |&position: &usize| {
                    let (source, loaded) = (&self.sources[position], library.loaded(position));
                    let old = old.as_ref().map(|old| old as &dyn Library);
                    let scope = Scope::new(&source.path, &loaded.unit, Some(&library), old);
                    visitor(&Visit {
                        source,
                        loaded,
                        scope: &scope,
                        project: self,
                    })
                };
                let results: Vec<T> = batch.par_iter().map(visit).collect();
                for (&position, result) in batch.iter().zip(results) {
                    units[position].result = Some(result);
                }
            }
        }
        units.into_iter().filter_map(|unit| unit.result).collect()
    }

    /// The index of every unit, with each file kept for the lookups to come.
    fn index(&self) -> Index {
        let defines = |source: &Source| {
            let loaded = guarded(source, || self.loader().read(source));
            self.keep(&loaded);
            loaded.outline().defines
        };
        let defines: Vec<Vec<Key>> = self.sources.par_iter().map(defines).collect();
        index_of(&self.sources, defines.iter().map(Vec::as_slice))
    }

    fn visit_folder<T: Send>(
        &self,
        folder: &[Source],
        units: &mut [Progress<T>],
        visitor: &(dyn Fn(&Visit) -> T + Sync),
    ) {
        // Pairing with an old state has to see every new unit.
        let is_small = folder.len() <= MOST_IN_FOLDER && self.old.is_none();
        let visit = |(position, unit): (usize, &mut Progress<T>)| {
            *unit = self.visit_alone(&folder[position], visitor);
            if !is_small {
                self.wait(unit);
            }
        };
        units
            .par_iter_mut()
            .enumerate()
            .with_min_len(8)
            .for_each(visit);
        if is_small {
            if units.iter().any(|unit| unit.result.is_none()) {
                self.visit_together(folder, units, visitor);
            }
            units.iter_mut().for_each(|unit| self.wait(unit));
        }
    }

    fn visit_alone<T>(&self, source: &Source, visitor: &dyn Fn(&Visit) -> T) -> Progress<T> {
        let loaded = guarded(source, || self.loader().load(source));
        let Outline {
            defines,
            mut links,
            holds,
            ..
        } = loaded.outline();
        links.retain(|link| self.may_resolve(link));
        let is_ready = links.is_empty() && (self.old.is_none() || defines.is_empty());
        let result = if is_ready {
            self.visit_early(source, &loaded, None, visitor)
        } else {
            None
        };
        // A part of a cluster that needs nothing, such as a template, is needed by the files beside it.
        let is_needed = result.is_none() || (holds.anything && !holds.cluster);
        Progress {
            defines,
            links,
            loaded: is_needed.then(|| Box::new(loaded)),
            result,
        }
    }

    /// A folder's own files are the nearest ring of each of them, so they answer as the whole index would.
    fn visit_together<T>(
        &self,
        folder: &[Source],
        units: &mut [Progress<T>],
        visitor: &dyn Fn(&Visit) -> T,
    ) {
        let index = index_of(folder, units.iter().map(|unit| &unit.defines[..]));
        let mut links = units.iter().flat_map(|unit| &unit.links);
        if self.has_builds() || links.any(|link| index.holders(link.key).len() == 0) {
            return;
        }
        let library = Units::new(self.loader(), folder, &index);
        for (position, unit) in units.iter_mut().enumerate() {
            if let Some(loaded) = unit.loaded.take() {
                library.put(position, loaded);
            }
        }
        for (position, unit) in units.iter_mut().enumerate() {
            if unit.result.is_none() {
                unit.result = self.visit_early(
                    &folder[position],
                    library.loaded(position),
                    Some(&library),
                    visitor,
                );
            }
        }
        for (unit, loaded) in units.iter_mut().zip(library.into_loaded()) {
            unit.loaded = loaded;
        }
    }

    /// `None` if a lookup that the outline did not foresee led out of sight. The unit then waits after all.
    fn visit_early<T>(
        &self,
        source: &Source,
        loaded: &Loaded,
        others: Option<&dyn Library>,
        visitor: &dyn Fn(&Visit) -> T,
    ) -> Option<T> {
        let scope = Scope::new(&source.path, &loaded.unit, others, None);
        let result = visitor(&Visit {
            source,
            loaded,
            scope: &scope,
            project: self,
        });
        let is_complete =
            loaded.role.is_partial() || !scope.has_missed(&|link| self.may_resolve(link));
        is_complete.then_some(result)
    }

    /// Drops what a unit no longer needs, or what there is no room for.
    fn wait<T>(&self, unit: &mut Progress<T>) {
        unit.links = Vec::new();
        unit.loaded
            .take_if(|loaded| unit.result.is_some() || !self.keep(loaded));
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
