//! Edits that a ClusterResourceSet never applies.

use rustc_hash::{FxHashMap, FxHashSet};

use super::context::Reports;
use super::selection::{self, Resources};
use super::whole::Repository;
use crate::model::OrDefault;
use crate::scope::Key;

pub fn edited(repository: &Repository, old: &Repository, cx: &mut Reports) {
    // Only the Clusters that were there before have the old content.
    let mut served = FxHashMap::default();
    for (cluster, add_on) in selection::pairs(old) {
        served.entry(add_on).or_insert(&cluster.held.object.name);
    }
    let staying = selection::clusters(repository).map(|it| &it.held.object.name);
    let staying: FxHashSet<_> = staying.collect();
    let (before, now) = (Resources::new(old), Resources::new(repository));
    let mut applied: FxHashMap<_, (Vec<u64>, &str)> = FxHashMap::default();
    for (position, set) in old.facts.add_ons.iter().enumerate() {
        let Some(cluster) = served.get(&position).filter(|it| staying.contains(**it)) else {
            continue;
        };
        for resource in before.of(set) {
            let key = (
                Key::of(&set.held.object),
                Key::identity(&resource.kind, &resource.name),
                &resource.namespace,
            );
            applied
                .entry(key)
                .or_insert((Vec::new(), cluster))
                .0
                .extend(resource.content);
        }
    }
    for set in &repository.facts.add_ons {
        let strategy = set.spec().get("strategy");
        if strategy.str().or_default("ApplyOnce") != Ok("ApplyOnce") {
            continue;
        }
        for resource in now.of(set) {
            let key = (
                Key::of(&set.held.object),
                Key::identity(&resource.kind, &resource.name),
                &resource.namespace,
            );
            if let (Some((contents, cluster)), Some(content)) =
                (applied.get(&key), resource.content)
                && !contents.is_empty()
                && !contents.contains(&content)
            {
                let message = format!(
                    "the {} applies this only once, so the edit never reaches `{cluster}` or any other running cluster",
                    set.title()
                );
                let help = "apply it to those clusters yourself, or replace the set by one with `strategy: Reconcile`";
                cx.warn("apply-once", &resource.spot, message, help)
                    .related(set.held.name().span(), "its strategy is ApplyOnce");
            }
        }
    }
}
