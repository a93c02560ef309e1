//! Finds the files around the requested ones that they need, by name and without parsing the rest.

use std::path::Path;

use memchr::memmem::Finder;
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::discovery;
use super::load::Loader;
use super::outline::Outline;
use super::request::Request;
use super::role::FileRole;
use super::unit_source::Source;
use super::units::guarded;
use crate::expand::kustomize::Reader;
use crate::limits;
use crate::parallel;
use crate::scope::Key;
use crate::source::FileId;

/// With more words than this, one pass over a text is quicker than a search for each.
const FEW_WORDS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Nothing,
    Near,
    Far,
}

impl Reach {
    pub fn most_files(self) -> Option<usize> {
        match self {
            Self::Nothing => None,
            Self::Near => Some(limits::NEAR_NEIGHBOURS),
            Self::Far => Some(limits::NEIGHBOURS),
        }
    }

    /// How far to look at first.
    pub fn needed(request: &Request, sources: &[Source], loader: Loader) -> Self {
        if request.looks_far
            || !request.deleted.is_empty()
            || request.files.len() > limits::NEAR_NEIGHBOURS
        {
            return Self::Far;
        }
        let store = loader.store;
        let folders: FxHashSet<&Path> = request
            .files
            .iter()
            .flat_map(|path| path.ancestors().skip(1))
            .collect();
        let has_kustomization = |folder: &&Path| {
            store.files.is_in_repository(folder) && store.kustomization_in(folder).is_some()
        };
        if folders.iter().any(has_kustomization) {
            return Self::Far;
        }
        let mut reach = Self::Nothing;
        for file in sources.iter().flat_map(|source| store.open(source.id)) {
            // A JSON patch names no API, and only some kustomization can tell what it is for.
            if !file.may_matter() && file.contains("/spec/") {
                return Self::Far;
            }
            if discovery::may_take_part(&file) {
                return Self::Far;
            }
            if file.may_matter() {
                reach = Self::Near;
            }
            store.hold(file);
        }
        reach
    }
}

pub struct Neighbours {
    pub sources: Vec<Source>,
    /// With them the requested files make whole clusters, so that files further off have little to add.
    pub is_settled: bool,
}

/// Outlines in, units out. `plan` gives the units that check some files.
pub fn gather(
    requested: &[Source],
    mut candidates: Vec<FileId>,
    loader: Loader,
    plan: &dyn Fn(&[FileId]) -> Vec<Source>,
) -> Neighbours {
    let mut sources: Vec<Source> = Vec::new();
    if candidates.is_empty() {
        return Neighbours {
            sources,
            is_settled: false,
        };
    }
    let mut known: FxHashSet<FileId> = requested.iter().map(|source| source.id).collect();
    let mut outlines = outlines_of(requested, loader);
    let mut first_fresh = 0;
    // The keys of the requested units, and of the units that refer to those.
    let mut referred: FxHashSet<Key> = FxHashSet::default();
    for round in 0..limits::LINKS_IN_A_CHAIN {
        let mut needles = Needles::default();
        for outline in &outlines[first_fresh..] {
            for link in &outline.links {
                needles.add(
                    &link.name,
                    if link.kind.is_empty() {
                        "clusterName"
                    } else {
                        &link.kind
                    },
                );
            }
            if round == 0
                || outline
                    .links
                    .iter()
                    .any(|link| referred.contains(&link.key))
            {
                referred.extend(&outline.defines);
                outline
                    .names
                    .iter()
                    .for_each(|name| needles.add(name, "cluster.x-k8s.io"));
            }
        }
        if needles.words.is_empty() {
            break;
        }
        let is_hit = |&id: &FileId| {
            let Ok(file) = loader.store.open(id) else {
                return false;
            };
            // Any variable may have been filled in with any of the words.
            let is_hit = needles.are_in(file.text.as_str())
                || (file.has_given_variables() && file.names_our_api());
            loader.store.hold(file);
            is_hit
        };
        let mut verdicts = parallel::map(&candidates, is_hit).into_iter();
        let hits: Vec<FileId>;
        (hits, candidates) = candidates
            .into_iter()
            .partition(|_| verdicts.next() == Some(true));
        let mut fresh = plan(&hits);
        fresh.retain(|source| {
            !matches!(source.role, FileRole::Patch | FileRole::Preview) && known.insert(source.id)
        });
        first_fresh = outlines.len();
        outlines.extend(outlines_of(&fresh, loader));
        sources.extend(fresh);
    }
    Neighbours {
        sources,
        is_settled: is_settled(&outlines[..requested.len()], &outlines),
    }
}

fn outlines_of(sources: &[Source], loader: Loader) -> Vec<Outline> {
    let outline = |source: &Source| {
        let loaded = guarded(source, || loader.read(source));
        for file in &loaded.files {
            loader.store.keep(file);
        }
        loaded.outline()
    };
    parallel::map(sources, outline)
}

fn is_settled(requested: &[Outline], all: &[Outline]) -> bool {
    if !requested.iter().any(|outline| outline.holds.anything) {
        return true;
    }
    let defined: FxHashSet<Key> = all
        .iter()
        .flat_map(|outline| outline.defines.iter().copied())
        .collect();
    let mut links = all.iter().flat_map(|outline| &outline.links);
    let has_workers = all
        .iter()
        .any(|outline| outline.holds.workers || outline.holds.topology);
    all.iter().any(|outline| outline.holds.cluster)
        && has_workers
        && !requested.iter().any(|outline| outline.holds.shared)
        && links.all(|link| !link.is_essential() || defined.contains(&link.key))
}

/// Words to look for, each with the texts of which one must be in the same file.
#[derive(Default)]
struct Needles {
    words: FxHashMap<SmolStr, Vec<SmolStr>>,
    /// Each word holds what one of these finds, as long as the words are few.
    finders: Vec<Finder<'static>>,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '-' | '.' | '_'))
        .filter(|word| !word.is_empty())
}

impl Needles {
    fn add(&mut self, name: &str, companion: &str) {
        // A name with a variable may be spelt in several ways, all of which have its first word.
        if let Some(word) = words(name).next() {
            // A cluster's objects are mostly named after it, and one search then serves for all.
            let is_covered = self
                .finders
                .iter()
                .any(|it| it.find(word.as_bytes()).is_some());
            if self.words.len() < FEW_WORDS && !is_covered {
                let finder = Finder::new(word).into_owned();
                self.finders
                    .retain(|longer| finder.find(longer.needle()).is_none());
                self.finders.push(finder);
            }
            let companions = self.words.entry(word.into()).or_default();
            if !companions.iter().any(|known| known == companion) {
                companions.push(companion.into());
            }
        }
    }

    fn are_in(&self, text: &str) -> bool {
        let finds = |finder: &Finder| finder.find(text.as_bytes()).is_some();
        if self.words.len() <= FEW_WORDS && !self.finders.iter().any(finds) {
            return false;
        }
        let mut seen = FxHashSet::default();
        let mut companions = words(text)
            .filter_map(|word| self.words.get(word))
            .flatten();
        companions.any(|companion| seen.insert(companion) && text.contains(companion.as_str()))
    }
}
