//! `capilint get clusters`: what the repository applies, and by whom.

use super::plan::unreadable;
use crate::diagnostics::{Location, Locator};
use crate::plan::{self, Listed};
use crate::project::{Files, Project, Request, Snapshot};
use crate::settings::Settings;

pub struct Inventory {
    pub clusters: Vec<ListedCluster>,
    /// A message for each given file that could not be read.
    pub unreadable: Vec<String>,
}

pub struct ListedCluster {
    pub facts: Listed,
    pub location: Location,
    /// The folder of its management cluster, as reports name it.
    pub management: Option<String>,
}

pub fn get_clusters(request: &Request, settings: &Settings, files: &dyn Files) -> Inventory {
    // Whatever applies a cluster may lie anywhere in the repository.
    let request = Request {
        looks_far: true,
        ..request.clone()
    };
    let project = Project::open(&request, settings, files);
    let state = Snapshot::of(&project);
    let mut locator = Locator::new(&project);
    let locate = |facts: Listed| {
        let folder = facts
            .deployer
            .as_ref()
            .and_then(|own| own.management.as_deref());
        Some(ListedCluster {
            location: locator.location(facts.name_span)?,
            management: folder.map(|folder| project.name(folder)),
            facts,
        })
    };
    Inventory {
        clusters: plan::inventory(&state)
            .into_iter()
            .filter_map(locate)
            .collect(),
        unreadable: unreadable(&state, &mut locator),
    }
}
