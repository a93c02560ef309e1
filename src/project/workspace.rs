//! What opening a repository works out, kept so that a few files can be checked again and again.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::files::Files;
use super::open::{Layout, Project};
use super::outline::Keys;
use super::request::Request;
use super::store::{FileIds, Store};
use super::survey::Survey;
use super::unit_source::Source;
use super::units::guarded;
use crate::expand::kustomize::is_kustomization;
use crate::limits;
use crate::parallel;
use crate::scope::Key;
use crate::settings::Settings;
use crate::source::FileId;

/// It borrows nothing and holds no file's tree, so it can outlive the files that it was made from.
pub struct Workspace {
    ids: FileIds,
    layout: Layout,
    /// The files that were asked for when it was made.
    seen: FxHashSet<FileId>,
    sources: Vec<Source>,
    /// In step with `sources`.
    keys: Arc<[Keys]>,
    /// Each key with the position of a unit that defines it, and of one that links to it. Both are sorted.
    definers: Vec<(Key, usize)>,
    referrers: Vec<(Key, usize)>,
}

impl Project<'_> {
    /// It costs little after a visit, which leaves each unit's keys behind.
    pub fn workspace(&self) -> Workspace {
        let keys = self.keys.get_or_init(|| self.keys_of(&self.sources).into());
        let sorted = |of: fn(&Keys) -> &[Key]| {
            let mut pairs = Vec::new();
            for (position, keys) in keys.iter().enumerate() {
                pairs.extend(of(keys).iter().map(|&key| (key, position)));
            }
            pairs.sort_unstable();
            pairs
        };
        Workspace {
            ids: self.store.file_ids(),
            layout: self.layout(),
            seen: self.requested.clone(),
            sources: self.sources.clone(),
            keys: keys.clone(),
            definers: sorted(|keys| &keys.defines),
            referrers: sorted(|keys| &keys.links),
        }
    }

    fn keys_of(&self, sources: &[Source]) -> Vec<Keys> {
        let keys = |source: &Source| {
            let outline = guarded(source, || self.loader().read(source)).outline();
            Keys {
                links: outline.links.iter().map(|link| link.key).collect(),
                defines: outline.defines,
            }
        };
        parallel::map(sources, keys)
    }
}

impl Workspace {
    /// The units that read the request's files, with their neighbours, as `files` has them now.
    /// The request must name every file that has changed since this was made: see `Request::narrowed`.
    pub fn changed<'a>(
        &self,
        request: &'a Request<'a>,
        settings: &'a Settings,
        files: &'a dyn Files,
    ) -> Project<'a> {
        let store = Store::with_ids(files, settings, self.ids.clone());
        let changed = store.ids(&request.files);
        // A file that is only asked about changes nothing, unless it was not seen.
        let edited: FxHashSet<PathBuf> = files.edited().into_iter().collect();
        let mut suspects = store.paths(&changed);
        suspects.retain(|(id, path)| edited.contains(&**path) || !self.seen.contains(id));
        if self.is_outdated_by(&Vec::from_iter(suspects.iter().map(|(id, _)| *id)), &store) {
            return Project::open(request, settings, files);
        }
        let mut project = Project::with_layout(request, store, self.layout.clone(), &changed);
        let neighbours = self.neighbours(&project.sources, project.keys_of(&project.sources));
        project.add(neighbours);
        project.open_previous();
        project
    }

    /// Whether the files bear on others in more ways than links do, or did so before.
    fn is_outdated_by(&self, changed: &[FileId], store: &Store) -> bool {
        let (before, now) = (&self.layout.survey, Survey::of(changed, store));
        let was_a_clue =
            before.clues.has_any() && before.clues.files().any(|id| changed.contains(&id));
        let is_new_or_shapes_builds = store.paths(changed).iter().any(|(_, path)| {
            is_kustomization(path) || self.position(path).is_none() || !store.files.is_file(path)
        });
        was_a_clue
            || is_new_or_shapes_builds
            || now.clues.has_any()
            || (before.clues.has_any() && now.clues.files().next().is_some())
            || !self.layout.builds.readers_of(changed).is_empty()
            || !now.bearing.is_empty()
            || changed.iter().any(|id| before.bearing.contains(id))
            || !now.kinds.is_subset(&before.kinds)
    }

    fn position(&self, path: &Path) -> Option<usize> {
        Source::position(&self.sources, path)
    }

    /// The units that refer to the changed ones, and then those that any of them refers to.
    fn neighbours(&self, changed: &[Source], now: Vec<Keys>) -> Vec<Source> {
        let positions = changed
            .iter()
            .filter_map(|source| self.position(&source.path));
        let mut reached: BTreeSet<usize> = positions.collect();
        let before = reached.iter().map(|&position| &self.keys[position]);
        let defined = now.iter().chain(before).flat_map(|keys| &keys.defines);
        let defined = defined.copied().collect();
        self.follow(defined, &self.referrers, |keys| &keys.defines, &mut reached);
        let before = reached.iter().map(|&position| &self.keys[position]);
        let linked = now.iter().chain(before).flat_map(|keys| &keys.links);
        let linked = linked.copied().collect();
        self.follow(linked, &self.definers, |keys| &keys.links, &mut reached);
        let neighbour = |position: usize| Source {
            is_requested: false,
            ..self.sources[position].clone()
        };
        reached.into_iter().map(neighbour).collect()
    }

    fn follow(
        &self,
        mut keys: FxHashSet<Key>,
        units: &[(Key, usize)],
        onward: fn(&Keys) -> &[Key],
        reached: &mut BTreeSet<usize>,
    ) {
        for _ in 0..limits::LINKS_IN_A_CHAIN {
            for key in std::mem::take(&mut keys) {
                let first = units.partition_point(|(own, _)| *own < key);
                for (_, position) in units[first..].iter().take_while(|(own, _)| *own == key) {
                    if reached.insert(*position) {
                        keys.extend(onward(&self.keys[*position]));
                    }
                }
            }
        }
    }
}
