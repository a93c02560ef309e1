//! One object that two deployers give to one cluster.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::context::Reports;
use super::facts::names::Named;
use super::whole::{Applier, Repository};
use crate::scope::Key;

type Copy<'a> = (&'a Named, &'a Applier);

pub fn applied(repository: &Repository, cx: &mut Reports) {
    let mut first: FxHashMap<_, Copy> = FxHashMap::default();
    // Two builds of one base share many objects, and one finding says it all.
    let mut pairs: BTreeMap<_, [Copy; 2]> = BTreeMap::new();
    for named in candidates(repository) {
        let appliers = repository.units[&named.spot.unit].appliers.iter();
        for applier in appliers.filter(|applier| !applier.is_suspended) {
            let identity = (&applier.site, &named.kind, &named.namespace, &named.name);
            let (earlier, rival) = *first.entry(identity).or_insert((named, applier));
            let key = [rival, applier].map(|it| (&it.title, &it.namespace));
            let differs = earlier.content != named.content;
            // Equal copies of a shared class or template do no harm while both stay.
            if key[0] != key[1] && (differs || named.kind == "Cluster") {
                let copies = [(earlier, rival), (named, applier)];
                let pair = pairs.entry(key).or_insert(copies);
                if differs && pair[0].0.content == pair[1].0.content {
                    *pair = copies;
                }
            }
        }
    }
    for [(earlier, rival), (named, applier)] in pairs.into_values() {
        let effect = match earlier.content == named.content {
            true => "either can prune it with its machines",
            false => "each undoes the other's changes, or fails on a field that is immutable",
        };
        let message = format!(
            "the {} and the {} both apply the {} `{}` to one cluster, so {effect}",
            rival.title, applier.title, named.kind, named.name
        );
        let help = "apply it from one place, or give each copy a name or a namespace of its own";
        cx.warn("two-deployers", &named.spot, message, help)
            .related(earlier.spot.span, "the other copy")
            .related(rival.name_span, "applied by this")
            .related(applier.name_span, "and by this");
    }
}

/// The applied objects that have a namesake or several deployers. They are few, so the search stays small.
fn candidates(repository: &Repository) -> impl Iterator<Item = &Named> {
    let applied = repository
        .facts
        .named
        .iter()
        .filter(|it| it.content.is_some());
    let key = |named: &Named| Key::identity(&named.kind, &named.name);
    let mut keys: Vec<Key> = applied.clone().map(key).collect();
    keys.sort_unstable();
    let runs = keys.chunk_by(|a, b| a == b).filter(|run| run.len() > 1);
    let shared: FxHashSet<Key> = runs.map(|run| run[0]).collect();
    applied.filter(move |named| {
        shared.contains(&key(named)) || repository.units[&named.spot.unit].appliers.len() > 1
    })
}
