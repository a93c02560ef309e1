//! Makes deployers of the Flux Kustomizations that were found, now that all of them and their variables are known.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::discover::{Applied, inputs_of, path_of, values_of};
use super::faults::{self, Neighbourhood};
use super::listing::{Contents, Listing};
use super::supply::{RouteIndex, VariableSources};
use crate::expand::flux::Deployment;
use crate::project::deployer::Deployer;
use crate::project::store::Store;
use crate::source::Span;

pub struct Found {
    pub deployer: Arc<Deployer>,
    /// `None` if its path cannot be followed.
    pub deployment: Option<Deployment>,
    pub contents: Contents,
    /// Its own faults hide what it is meant to apply.
    pub is_lost: bool,
    pub inputs: Vec<Span>,
}

/// The cluster that a Kustomization runs in: its management cluster, or one that its parent applies to.
type Home<'a> = (Option<&'a Path>, Option<&'a str>);

fn home<'a>(applied: &'a Applied) -> Home<'a> {
    (
        applied.deployer.management.as_deref(),
        applied.runs_in.as_deref(),
    )
}

fn neighbourhoods<'a>(all: &'a [Applied<'a>]) -> FxHashMap<Home<'a>, Neighbourhood<'a>> {
    let mut homes: FxHashMap<Home, Neighbourhood> = FxHashMap::default();
    for applied in all {
        let (management, runs_in) = home(applied);
        let around = homes.entry((management, runs_in)).or_default();
        let namespaces = around.names.entry(&applied.object.name).or_default();
        namespaces.push(applied.object.namespace.as_deref());
        around.is_open |= management.is_none()
            || runs_in.is_some()
            || !applied.is_whole
            || applied.object.name.contains("${");
    }
    homes
}

/// Each of `all` comes after its parent.
pub fn settle(
    all: &[Applied],
    supply: &VariableSources,
    listing: &mut Listing,
    store: &Store,
) -> Vec<Found> {
    let mut kustomizations = RouteIndex::default();
    let mut copies: FxHashMap<_, usize> = FxHashMap::default();
    for (position, Applied { object, route, .. }) in all.iter().enumerate() {
        kustomizations.add(
            (object.name.as_str(), object.namespace.as_deref()),
            route,
            position,
        );
        *copies
            .entry((object.written_at(), &object.name, &object.namespace))
            .or_default() += 1;
    }
    let homes = neighbourhoods(all);
    let mut by_number: FxHashMap<usize, Arc<Deployer>> = FxHashMap::default();
    let mut found = Vec::new();
    for applied in all {
        let object = &applied.object;
        let mut deployer = applied.deployer.clone();
        deployer.parent = applied
            .parent
            .and_then(|number| by_number.get(&number).cloned());
        // One that several overlays share lies with each of them, and any other with its file.
        let is_shared = copies[&(object.written_at(), &object.name, &object.namespace)] > 1;
        let origin: PathBuf = path_of(
            object,
            if is_shared {
                &applied.route.origin
            } else {
                &applied.file.path
            },
        );
        deployer.origin = origin.into();
        deployer
            .faults
            .extend(faults::of_dependencies(object, &homes[&home(applied)]));
        let (mut contents, mut inputs) = (Contents::default(), Vec::new());
        let deployment = applied.reached.as_ref().map(|(target, ignores)| {
            let deployment = Deployment {
                object: object.clone(),
                file: applied.file.clone(),
                target: target.clone(),
                values: values_of(object, &applied.route, &kustomizations, supply),
            };
            let resources = deployment.resources(store);
            contents = listing.contents(&resources);
            let mut in_files = listing.faults(
                &deployment,
                &resources,
                ignores,
                contents.names_our_api || applied.is_parent,
            );
            faults::weigh(&mut in_files, &deployer);
            deployer.faults.extend(in_files);
            deployer
                .faults
                .extend(deployment.values.faults.iter().cloned());
            deployer.fills_variables = deployment.values.may_substitute;
            inputs = [&inputs_of(&deployment), &applied.inherited[..]].concat();
            deployment
        });
        let deployer = Arc::new(deployer);
        by_number.insert(applied.number, deployer.clone());
        found.push(Found {
            deployer,
            deployment,
            contents,
            is_lost: applied.is_lost,
            inputs,
        });
    }
    found
}
