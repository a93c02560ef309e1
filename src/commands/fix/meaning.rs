//! What the author of a document meant, as a hash that is blind to exactly the slips that fixes mend:
//! missing quotes, a key's letter case, the shape of arguments and their dashes, and exact duplicates.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashSet;

use crate::yaml::Node;

pub fn of(node: &Node) -> u64 {
    if node.is_list() {
        return of_list(node.items().iter().map(of));
    }
    if !node.is_map() {
        return hash(node.text());
    }
    let mut entries: Vec<u64> = Vec::new();
    for entry in node.entries() {
        let key = entry.key.to_ascii_lowercase();
        let value = if key.ends_with("extraargs") {
            of_arguments(&entry.value)
        } else {
            of(&entry.value)
        };
        entries.push(hash((key, value)));
    }
    entries.sort_unstable();
    hash(("map", entries))
}

fn of_arguments(arguments: &Node) -> u64 {
    let argument =
        |name: &str, value: Option<&Node>| hash((name.trim_start_matches('-'), value.map(of)));
    if arguments.is_map() {
        return of_list(
            arguments
                .entries()
                .map(|entry| argument(&entry.key, Some(&entry.value))),
        );
    }
    if !arguments.is_list() {
        return of(arguments);
    }
    of_list(arguments.items().iter().map(|item| {
        let field = |name: &str| {
            item.entries()
                .find(|entry| entry.key.eq_ignore_ascii_case(name))
                .map(|entry| &entry.value)
        };
        match field("name").and_then(Node::text) {
            Some(name) if item.entries().count() <= 2 => argument(name, field("value")),
            _ => of(item),
        }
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
