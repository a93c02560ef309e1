//! Which of a repository's ConfigMaps and Secrets a Flux Kustomization reads.
//! A repository for several management clusters has several of one name.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use crate::expand::flux::Supplier;

/// How an object gets to a cluster.
#[derive(Clone)]
pub struct Route {
    /// Its own file, or the kustomization or Flux build that yields it.
    pub origin: PathBuf,
    /// The outermost Flux Kustomization above it, if there is one.
    pub tree: Option<Tree>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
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

impl Route {
    /// `None` if the two lead to different clusters.
    fn nearness(&self, other: &Route) -> Option<Nearness> {
        if let (Some(a), Some(b)) = (self.tree, other.tree)
            && a != b
            && a.is_bootstrap
            && b.is_bootstrap
        {
            return None;
        }
        Some(Nearness {
            is_in_same_tree: self.tree.is_some() && self.tree == other.tree,
            shared_folders: shared_folders(&self.origin, &other.origin),
        })
    }
}

fn shared_folders(a: &Path, b: &Path) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

pub struct Supplied {
    pub supplier: Supplier,
    pub route: Route,
}

/// The Kustomization that looks for a supplier.
pub struct Lookup<'a> {
    pub namespace: Option<&'a str>,
    pub route: &'a Route,
    /// The routes of all Kustomizations with its name and namespace, which are in other clusters.
    pub namesakes: &'a [&'a Route],
}

#[derive(Default)]
pub struct VariableSources {
    by_name: FxHashMap<SmolStr, Vec<Supplied>>,
}

impl VariableSources {
    pub fn add(&mut self, supplier: Supplier, route: &Route) {
        let named = self.by_name.entry(supplier.name.clone()).or_default();
        named.push(Supplied {
            supplier,
            route: route.clone(),
        });
    }

    pub fn retain(&mut self, keep: &dyn Fn(&Supplied) -> bool) {
        for named in self.by_name.values_mut() {
            named.retain(keep);
        }
    }

    /// The nearest one; `None` if there is none, or if several that differ are equally near.
    pub fn find(&self, kind: &str, name: &str, lookup: &Lookup) -> Option<&Supplier> {
        let mut ranked = Vec::new();
        for supplied in self.by_name.get(name)? {
            let namespaces = supplied.supplier.namespace.as_deref().zip(lookup.namespace);
            if supplied.supplier.kind == kind && namespaces.is_none_or(|(a, b)| a == b) {
                ranked.push((supplied.route.nearness(lookup.route), supplied));
            }
        }
        let nearest = ranked.iter().filter_map(|(nearness, _)| *nearness).max()?;
        ranked.retain(|(nearness, _)| *nearness == Some(nearest));
        let (_, best) = ranked[0];
        let is_disputed = ranked
            .iter()
            .any(|(_, other)| !other.supplier.has_same_values(&best.supplier));
        let is_anothers = lookup
            .namesakes
            .iter()
            .any(|route| best.route.nearness(route) > Some(nearest));
        (!is_disputed && !is_anothers).then_some(&best.supplier)
    }
}
