//! What the author of a document meant, as a hash that is blind to exactly the slips that fixes mend:
//! missing quotes, a key's letter case, the shape of arguments and their dashes, and exact duplicates.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashSet;

use crate::model::{Dialect, Object};
use crate::yaml::Node;

pub fn of(root: &Node) -> u64 {
    let (group, version) =
        Object::split_api_version(root.text_at("apiVersion").unwrap_or_default());
    of_value(root, Dialect::of(group, version).is_older())
}

/// `has_maps`: this API version keeps arguments in maps, so that their order means nothing.
fn of_value(node: &Node, has_maps: bool) -> u64 {
    if node.is_list() {
        return of_list(node.items().iter().map(|item| of_value(item, has_maps)));
    }
    if !node.is_map() {
        return hash(node.text());
    }
    let mut entries: Vec<u64> = Vec::new();
    for entry in node.entries() {
        let key = entry.key.to_ascii_lowercase();
        let value = if key.ends_with("extraargs") && entry.value.text().is_none() {
            of_arguments(&entry.value, has_maps)
        } else {
            of_value(&entry.value, has_maps)
        };
        entries.push(hash((key, value)));
    }
    entries.sort_unstable();
    hash(("map", entries))
}

fn of_arguments(arguments: &Node, has_maps: bool) -> u64 {
    let mut pairs: Vec<(&str, Option<&Node>)> = Vec::new();
    pairs.extend(
        arguments
            .entries()
            .map(|entry| (entry.key.as_str(), Some(&entry.value))),
    );
    for item in arguments.items() {
        let field = |name: &str| {
            let entry = item
                .entries()
                .find(|entry| entry.key.eq_ignore_ascii_case(name));
            entry.map(|entry| &entry.value)
        };
        pairs.push(match field("name").and_then(Node::text) {
            Some(name) if item.entries().count() <= 2 => (name, field("value")),
            _ => ("", Some(item)),
        });
    }
    // The server stores a map in the order of its names.
    if has_maps || arguments.is_map() {
        pairs.sort_by_key(|(name, _)| *name);
    }
    of_list(pairs.into_iter().map(|(name, value)| {
        hash((
            name.trim_start_matches('-'),
            value.map(|value| of_value(value, has_maps)),
        ))
    }))
}

/// An item that repeats an earlier one adds nothing.
fn of_list(items: impl Iterator<Item = u64>) -> u64 {
    let mut seen = FxHashSet::default();
    hash((
        "list",
        Vec::from_iter(items.filter(|item| seen.insert(*item))),
    ))
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
