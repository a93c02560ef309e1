//! JSON merge patches, and the part of a strategic merge that a Pod needs.

use rustc_hash::FxHashMap;

use crate::model::{Field, Object};
use crate::yaml::{Entry, Node};

/// The lists of a Pod that a strategic patch merges item by item, with the key that pairs the items.
pub fn merge_key(list: &str) -> Option<&'static str> {
    match list {
        "containers" | "initContainers" | "env" | "volumes" | "imagePullSecrets" => Some("name"),
        "volumeMounts" => Some("mountPath"),
        "ports" => Some("containerPort"),
        "hostAliases" => Some("ip"),
        _ => None,
    }
}

/// Lays one configuration over another, as a JSON merge patch does.
pub fn merge(target: &mut Object, patch: Field) {
    match patch.written() {
        Some(node) if !patch.object.partial => merge_nodes(&mut target.root, node, false),
        _ => target.root.make_unknown(),
    }
}

pub fn merge_nodes(target: &mut Node, patch: &Node, is_strategic: bool) {
    if !patch.is_map() {
        *target = patch.clone();
        return;
    }
    if is_strategic && patch.entries().any(|entry| entry.key.starts_with('$')) {
        return target.make_unknown();
    }
    // What is laid over an unknown value is certain, and the rest stays unknown.
    let is_open = target.is_unknown() || target.is_open() || patch.is_open();
    let mut entries: Vec<Option<Entry>> = target.entries().cloned().map(Some).collect();
    let keys = target.entries().map(|entry| entry.key.clone());
    let positions: FxHashMap<_, usize> = keys.zip(0..).collect();
    for entry in patch.entries() {
        let old = positions.get(&entry.key).and_then(|&at| entries[at].take());
        if entry.value.is_null() {
            continue;
        }
        let mut value = match old {
            Some(old) => old.value,
            None if is_open => Node::unknown(entry.value.span),
            None => Node::map(Vec::new(), entry.value.span),
        };
        match merge_key(&entry.key) {
            Some(key) if is_strategic && entry.value.is_list() => {
                merge_items(&mut value, &entry.value, key)
            }
            _ => merge_nodes(&mut value, &entry.value, is_strategic),
        }
        entries.push(Some(Entry::new(entry.key.clone(), entry.key_span, value)));
    }
    *target = Node::map(entries.into_iter().flatten().collect(), patch.span);
    if is_open {
        target.open();
    }
}

fn merge_items(target: &mut Node, patch: &Node, key: &str) {
    let is_open = target.is_unknown() || target.is_open();
    let mut items = target.items().to_vec();
    let names = target.items().iter().map(|item| item.text_at(key));
    let positions: FxHashMap<_, usize> = names.zip(0..).collect();
    let mut added = Vec::new();
    for item in patch.items() {
        match positions.get(&item.text_at(key)) {
            Some(&at) => merge_nodes(&mut items[at], item, true),
            None => added.push(item.clone()),
        }
    }
    // Where a new item lands among the old ones is not worked out.
    let is_reordered = !added.is_empty() && !items.is_empty();
    items.append(&mut added);
    *target = Node::list(items, patch.span);
    if is_open || is_reordered {
        target.open();
    }
}
