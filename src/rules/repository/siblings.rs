//! Clusters that lack the CNI or the cloud controller that their siblings get.

use rustc_hash::FxHashMap;

use super::context::Reports;
use super::facts::add_ons::{self, AddOn};
use super::facts::clusters::Details;
use super::selection::{self, Resources};
use super::whole::{Repository, Selected};
use crate::contents::add_ons::Supplies;

/// A Cluster is held against this many siblings.
const MOST_TRIED: usize = 200;

/// Something that a kubeadm cluster needs, and that only an add-on brings.
struct Need {
    what: &'static str,
    effect: &'static str,
    is_met_by: fn(&Supplies) -> bool,
    /// Siblings have the same answer; `None` for a Cluster that does not have the need.
    group: fn(&Details) -> Option<&str>,
}

const NEEDS: [Need; 2] = [
    Need {
        what: "CNI",
        effect: "its nodes stay NotReady",
        is_met_by: |supplies| supplies.cni.is_some(),
        group: |cluster| cluster.nodes.as_ref().map(|_| ""),
    },
    Need {
        what: "cloud controller",
        effect: "its nodes keep the uninitialized taint and get no provider ID",
        is_met_by: |supplies| supplies.has_cloud_controller,
        group: |cluster| {
            cluster.nodes.as_ref()?.waits_for_cloud?;
            cluster.infrastructure_kind.as_deref()
        },
    },
];

pub fn lacking(repository: &Repository, cx: &mut Reports) {
    let add_ons = &repository.facts.add_ons;
    if !repository.around.is_whole || add_ons.is_empty() {
        return;
    }
    let supplies = Resources::new(repository).supplies();
    for need in &NEEDS {
        let meets = |it: &&Selected| (need.is_met_by)(&supplies[it.add_on]);
        let mut served: FxHashMap<_, Vec<_>> = FxHashMap::default();
        let mut unserved = Vec::new();
        for (cluster, selected) in selection::all(repository) {
            let Some(group) = (need.group)(cluster) else {
                continue;
            };
            let group = (group, &cluster.held.object.namespace);
            match selected.iter().filter(meets).max_by_key(|it| it.is_certain) {
                Some(by) if by.is_certain => served
                    .entry(group)
                    .or_default()
                    .push((cluster, selected, by.add_on)),
                None if !is_served_otherwise(repository, cluster) => {
                    unserved.push((group, cluster, selected))
                }
                _ => {}
            }
        }
        for (group, cluster, own) in unserved {
            let mut siblings = served.get(&group).into_iter().flatten().take(MOST_TRIED);
            let sibling = siblings.find(|(_, theirs, by)| {
                // An add-on that only this Cluster gets may be its own way to the same end.
                let is_shared =
                    |it: &Selected| theirs.iter().any(|other| other.add_on == it.add_on);
                let by = &add_ons[*by];
                own.iter().all(is_shared)
                    && repository.are_together(by.held.unit, cluster.held.unit)
                    && !opts_out(cluster, by)
            });
            if let Some((sibling, _, by)) = sibling {
                let by = &add_ons[*by];
                let message = format!(
                    "no add-on gives this Cluster a {}, as one does `{}`, so {}",
                    need.what, sibling.held.object.name, need.effect
                );
                let help = format!("give it the labels that the {} selects", by.title());
                let code = need.what.to_lowercase().replace(' ', "-");
                cx.warn(&code, &cluster.held.at(cluster.held.name()), message, help)
                    .related(by.selector_field().span(), "the selector that misses it");
            }
        }
    }
}

fn is_served_otherwise(repository: &Repository, cluster: &Details) -> bool {
    let name = cluster.held.object.name.as_str();
    let mut destinations = repository.around.destinations.iter();
    cluster
        .nodes
        .as_ref()
        .is_some_and(|it| it.may_install_add_ons)
        || cluster.held.name().str().is_err()
        || destinations.any(|it| it.contains(name) || it.contains(['$', '?', '{']))
}

/// Another value of the label, such as `cni: none`, is a choice.
fn opts_out(cluster: &Details, add_on: &AddOn) -> bool {
    let mut requirements = add_on.selector.iter().flatten();
    let object = &cluster.held.object;
    requirements.any(|it| {
        add_ons::holds(it, object) != Ok(true) && add_ons::label(object, &it.key) != Ok(None)
    })
}
