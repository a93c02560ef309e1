//! Which of a repository's ConfigMaps and Secrets a Flux Kustomization reads.
//! A repository for several management clusters has several of one name.

use std::hash::{BuildHasher, Hash};
use std::path::{Path, PathBuf};

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::expand::flux::Supplier;

/// How an object gets to a cluster.
#[derive(Clone)]
pub struct Route {
    /// Its own file, or the kustomization or Flux build that yields it.
    pub origin: PathBuf,
    /// The outermost Flux Kustomization above it, if there is one.
    pub tree: Option<Tree>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tree {
    pub number: usize,
    /// It is all that one management cluster has.
    pub is_bootstrap: bool,
}

/// The fields count in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Nearness {
    is_in_same_tree: bool,
    shared_folders: usize,
}

#[derive(Clone, Copy, Hash)]
enum Circle {
    Tree(Tree),
    /// Whatever is in no management cluster's tree, and so may be in any.
    Loose,
    All,
}

impl Route {
    fn is_bootstrapped(&self) -> bool {
        self.tree.is_some_and(|tree| tree.is_bootstrap)
    }
}

/// Positions by a key, and by each folder above their routes, so that the nearest are found at once.
#[derive(Default)]
pub struct RouteIndex(FxHashMap<u64, Vec<usize>>);

fn slot(key: impl Hash, circle: Circle, folder: &Path) -> u64 {
    FxBuildHasher.hash_one((key, circle, folder.as_os_str()))
}

impl RouteIndex {
    pub fn add(&mut self, key: impl Hash, route: &Route, position: usize) {
        let loose = (!route.is_bootstrapped()).then_some(Circle::Loose);
        for circle in [route.tree.map(Circle::Tree), loose, Some(Circle::All)]
            .into_iter()
            .flatten()
        {
            for folder in route.origin.ancestors() {
                self.0
                    .entry(slot(&key, circle, folder))
                    .or_default()
                    .push(position);
            }
        }
    }

    /// Those that may be in the same cluster as `from`, and are nearest to it.
    fn nearest(&self, key: impl Hash, from: &Route) -> Option<(Nearness, &[usize])> {
        let wider = if from.is_bootstrapped() {
            Circle::Loose
        } else {
            Circle::All
        };
        let mut circles = from.tree.map(Circle::Tree).into_iter().chain([wider]);
        circles.find_map(|circle| {
            from.origin.ancestors().find_map(|folder| {
                let positions = self.0.get(&slot(&key, circle, folder))?;
                let nearness = Nearness {
                    is_in_same_tree: matches!(circle, Circle::Tree(_)),
                    shared_folders: folder.iter().count(),
                };
                Some((nearness, &positions[..]))
            })
        })
    }
}

pub struct Supplied {
    pub supplier: Supplier,
    pub route: Route,
}

/// The Kustomization that looks for a supplier.
pub struct Lookup<'a> {
    pub name: &'a str,
    pub namespace: Option<&'a str>,
    pub route: &'a Route,
    /// All Kustomizations by name and namespace. Those that share its own are in other clusters.
    pub kustomizations: &'a RouteIndex,
}

/// Which namespace a supplier is filed under. One that names none may be in any.
#[derive(Hash)]
enum Filed<'a> {
    In(Option<&'a str>),
    Anywhere,
}

#[derive(Default)]
pub struct VariableSources {
    all: Vec<Supplied>,
    index: RouteIndex,
}

impl VariableSources {
    pub fn add(&mut self, supplier: Supplier, route: &Route) {
        let (kind, name) = (supplier.kind.as_str(), supplier.name.as_str());
        for filed in [Filed::In(supplier.namespace.as_deref()), Filed::Anywhere] {
            self.index.add((kind, name, filed), route, self.all.len());
        }
        let route = route.clone();
        self.all.push(Supplied { supplier, route });
    }

    pub fn retain(&mut self, keep: &dyn Fn(&Supplied) -> bool) {
        for supplied in std::mem::take(self).all.into_iter().filter(keep) {
            self.add(supplied.supplier, &supplied.route);
        }
    }

    /// The nearest one; `None` if there is none, or if several that differ are equally near.
    pub fn find(&self, kind: &str, name: &str, lookup: &Lookup) -> Option<&Supplier> {
        let places = match lookup.namespace {
            Some(_) => vec![Filed::In(lookup.namespace), Filed::In(None)],
            None => vec![Filed::Anywhere],
        };
        let near = |filed| self.index.nearest((kind, name, filed), lookup.route);
        let found: Vec<_> = places.into_iter().filter_map(near).collect();
        let nearest = found.iter().map(|(nearness, _)| *nearness).max()?;
        let tied = found.iter().filter(|(nearness, _)| *nearness == nearest);
        let mut tied = tied
            .flat_map(|(_, positions)| *positions)
            .map(|&position| &self.all[position]);
        let best = tied.next()?;
        let is_disputed = tied.any(|other| !other.supplier.has_same_values(&best.supplier));
        let rival = lookup
            .kustomizations
            .nearest((lookup.name, lookup.namespace), &best.route);
        let is_anothers = rival.is_some_and(|(nearness, _)| nearness > nearest);
        (!is_disputed && !is_anothers && best.supplier.name == name).then_some(&best.supplier)
    }
}
