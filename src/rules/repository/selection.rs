//! Which add-ons select which Clusters, and what they bring.

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::facts::add_ons::{self, AddOn, Resource};
use super::facts::clusters::Details;
use super::whole::{Repository, Selected};
use crate::contents::add_ons::Supplies;
use crate::grammar::stand_in;
use crate::model::Object;
use crate::scope::Key;

/// No more add-ons than this are kept for one Cluster.
pub const MOST_ADD_ONS: usize = 256;

/// Every Cluster with its details, in step with `Repository::selected`.
pub fn clusters(repository: &Repository) -> impl Iterator<Item = &Details> + Clone {
    let clusters = repository.facts.clusters.iter();
    clusters.filter_map(|cluster| cluster.details.as_deref())
}

/// Each Cluster with the add-ons that may select it.
pub fn all(repository: &Repository) -> impl Iterator<Item = (&Details, &[Selected])> + Clone {
    let selected = repository.selected.get_or_init(|| select(repository));
    clusters(repository).zip(selected.iter().map(Vec::as_slice))
}

/// Each Cluster with each add-on that certainly selects it.
pub fn pairs(repository: &Repository) -> impl Iterator<Item = (&Details, usize)> {
    all(repository).flat_map(|(cluster, selected)| {
        let certain = selected.iter().filter(|it| it.is_certain);
        certain.map(move |it| (cluster, it.add_on))
    })
}

/// Where to look for the add-ons of a Cluster: by their namespace, and by a label that they ask for.
type Shelf<'a> = FxHashMap<Option<&'a str>, Vec<usize>>;

fn select(repository: &Repository) -> Vec<Vec<Selected>> {
    let add_ons = &repository.facts.add_ons;
    // A fleet may have an add-on for each Cluster, so not every pair can be tried.
    let mut by_key: FxHashMap<Option<&str>, FxHashMap<&str, Shelf>> = FxHashMap::default();
    for (position, add_on) in add_ons.iter().enumerate() {
        let mut requirements = add_on.selector.iter().flatten();
        let pair = requirements.find_map(|it| Some((it.key.as_str(), it.sole_value()?)));
        let (key, value) = pair.filter(|it| !stand_in::has_placeholder(it.1)).unzip();
        let shelf = by_key
            .entry(key)
            .or_default()
            .entry(value.unwrap_or_default())
            .or_default();
        let namespace = add_on.held.object.namespace.as_deref();
        shelf.entry(namespace).or_default().push(position);
    }
    let of_cluster = |cluster: &Details| {
        let object = &cluster.held.object;
        let mut shelves: Vec<&Shelf> = Vec::new();
        let keys: FxHashSet<Option<&str>> = match add_ons::label_keys(object) {
            Ok(keys) => keys.into_iter().map(Some).chain([None]).collect(),
            Err(_) => by_key.keys().copied().collect(),
        };
        for (key, by_value) in keys.iter().filter_map(|key| by_key.get_key_value(key)) {
            match key.map(|key| add_ons::label(object, key)) {
                Some(Ok(None)) => {}
                Some(Ok(Some(value))) if !stand_in::has_placeholder(&value) => {
                    shelves.extend(by_value.get(value.as_str()));
                }
                _ => shelves.extend(by_value.values()),
            }
        }
        let mut candidates: Vec<usize> = Vec::new();
        for shelf in shelves {
            match object.namespace.as_deref() {
                None => candidates.extend(shelf.values().flatten()),
                own => {
                    candidates.extend([own, None].iter().filter_map(|it| shelf.get(it)).flatten())
                }
            }
        }
        candidates.sort_unstable();
        let verdict = |add_on| selected(repository, add_on, cluster);
        Vec::from_iter(
            candidates
                .into_iter()
                .filter_map(verdict)
                .take(MOST_ADD_ONS),
        )
    };
    clusters(repository).map(of_cluster).collect()
}

fn selected(repository: &Repository, add_on: usize, cluster: &Details) -> Option<Selected> {
    let own = &repository.facts.add_ons[add_on];
    let (unit, verdict) = (own.held.unit, own.selects(&cluster.held.object));
    (verdict != Ok(false) && repository.may_meet(unit, cluster.held.unit)).then(|| Selected {
        add_on,
        is_certain: verdict == Ok(true) && repository.are_together(unit, cluster.held.unit),
    })
}

/// The ConfigMaps and Secrets of a repository, by kind, name and namespace.
pub struct Resources<'a> {
    repository: &'a Repository,
    by_name: FxHashMap<(Key, Option<SmolStr>), Vec<&'a Resource>>,
}

impl<'a> Resources<'a> {
    pub fn new(repository: &'a Repository) -> Self {
        let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for resource in &repository.facts.resources {
            let key = Key::identity(&resource.kind, &resource.name);
            by_name
                .entry((key, resource.namespace.clone()))
                .or_default()
                .push(resource);
        }
        Self {
            repository,
            by_name,
        }
    }

    /// Those that a ClusterResourceSet certainly applies: its own unit's, or else the only ones that fit.
    pub fn of(&self, set: &AddOn) -> Vec<&'a Resource> {
        let (unit, object) = (set.held.unit, &set.held.object);
        let mut found = Vec::new();
        for entry in set.spec().get("resources").items() {
            let [kind, name] =
                ["kind", "name"].map(|key| entry.get(key).text().unwrap_or_default());
            let key = Key::identity(kind, &Object::comparable(name));
            let named = self
                .by_name
                .get(&(key, object.namespace.clone()))
                .into_iter()
                .flatten();
            let fitting = Vec::from_iter(
                named
                    .copied()
                    .filter(|it| self.repository.are_together(unit, it.spot.unit)),
            );
            let own = fitting.iter().find(|it| it.spot.unit == unit);
            found.extend(own.or(fitting.first().filter(|_| fitting.len() == 1)));
        }
        found
    }

    /// What each add-on installs, in step with the add-ons.
    pub fn supplies(&self) -> Vec<Supplies> {
        let of_add_on = |add_on: &AddOn| {
            let mut supplies =
                Supplies::of_chart(add_on.spec().get("chartName").str().unwrap_or_default());
            for resource in self.of(add_on) {
                supplies.add(&resource.supplies);
            }
            supplies
        };
        self.repository
            .facts
            .add_ons
            .iter()
            .map(of_add_on)
            .collect()
    }
}
