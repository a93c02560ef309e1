//! Merge patches. Kustomize has no schema for these kinds, so a list is replaced whole.

use crate::source::Span;
use crate::yaml::{Entry, Node, Value};

/// A list of the base that a patch's list replaced, dropping items.
pub struct Replaced {
    pub key: String,
    pub key_span: Span,
    pub base_span: Span,
    pub dropped: usize,
}

pub fn directive(node: &Node) -> Option<&str> {
    node.get("$patch")?.as_str()
}

/// Whether a document holds a `$patch` key, which only a patch can.
pub fn has_directive(node: &Node) -> bool {
    directive(node).is_some() || node.children().any(has_directive)
}

/// With `has_schema`, the user's OpenAPI file may merge lists in ways that are not known here.
pub fn merge(base: &mut Node, patch: &Node, has_schema: bool, replaced: &mut Vec<Replaced>) {
    if patch.is_open() {
        base.open();
    }
    for entry in patch.entries().filter(|entry| entry.key != "$patch") {
        let value = &entry.value;
        if value.is_null() || directive(value) == Some("delete") {
            base.remove(&entry.key);
            continue;
        }
        match base.get_mut(&entry.key) {
            Some(old) if old.is_map() && value.is_map() && directive(value) != Some("replace") => {
                merge(old, value, has_schema, replaced)
            }
            Some(old)
                if (has_schema && old.is_list() && value.is_list())
                    || (matches!(old.value, Value::Unknown(_)) && value.is_map()) =>
            {
                *old = without_directives(value);
                old.open();
            }
            old => {
                let is_deliberate = value.items().is_empty()
                    || value.items().iter().any(|item| directive(item).is_some());
                let dropped = old
                    .as_ref()
                    .filter(|_| !is_deliberate)
                    .map_or(0, |old| dropped_items(old, value));
                if let Some(old) = old.filter(|_| dropped > 0) {
                    replaced.push(Replaced {
                        key: entry.key.to_string(),
                        key_span: entry.key_span,
                        base_span: old.items()[0].span,
                        dropped,
                    });
                }
                base.put(Entry {
                    value: without_directives(value),
                    ..entry.clone()
                });
            }
        }
    }
}

/// How many items are lost, if the new list looks like an addition: it keeps or restates none of the old.
fn dropped_items(old: &Node, new: &Node) -> usize {
    let identity = |item: &Node| {
        ["path", "name", "device"]
            .into_iter()
            .find_map(|key| item.text_at(key))
            .map(str::to_owned)
    };
    let same = |a: &Node, b: &Node| {
        a.same_value(b) || (identity(a).is_some() && identity(a) == identity(b))
    };
    let is_restated = old
        .items()
        .iter()
        .take(200)
        .any(|old| new.items().iter().take(200).any(|new| same(old, new)));
    let keyed_losses = || {
        old.items()
            .iter()
            .take(200)
            .filter(|old| {
                identity(old).is_some() && !new.items().iter().take(200).any(|new| same(old, new))
            })
            .count()
    };
    match is_restated {
        false => old.items().len(),
        // A patch that names only some of the keyed items was written for a merge by key.
        true if new.items().len() * 2 <= old.items().len() => keyed_losses(),
        true => 0,
    }
}

fn without_directives(node: &Node) -> Node {
    let mut clean = node.clone();
    if node.is_map() {
        clean.value = Value::Map([].into());
        merge(&mut clean, node, false, &mut Vec::new());
    } else if node.items().iter().any(|item| directive(item).is_some()) {
        clean.edit_items(|items| items.retain(|item| directive(item).is_none()));
    }
    clean
}
