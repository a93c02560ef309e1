//! Merge patches. Kustomize has no schema for these kinds, so a list is replaced whole.

use rustc_hash::FxHashSet;

use super::quotes;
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

#[derive(Default)]
pub struct Merger {
    /// The user's OpenAPI file may merge lists in ways that are not known here.
    pub has_schema: bool,
    /// The base still has the quotes that its author wrote.
    pub has_needless_quotes: bool,
    pub replaced: Vec<Replaced>,
}

impl Merger {
    pub fn merge(&mut self, base: &mut Node, patch: &Node) {
        if patch.is_open() {
            base.open();
        }
        for entry in patch.entries().filter(|entry| entry.key != "$patch") {
            let value = &entry.value;
            if value.is_null() || directive(value) == Some("delete") {
                base.remove(&entry.key);
                continue;
            }
            let mut new = match base.get_mut(&entry.key) {
                Some(old)
                    if old.is_map() && value.is_map() && directive(value) != Some("replace") =>
                {
                    self.merge(old, value);
                    continue;
                }
                _ => without_directives(value),
            };
            if let Some(old) = base.get(&entry.key) {
                let is_unknown = matches!(old.value, Value::Unknown(_));
                if (self.has_schema && value.is_list() && (old.is_list() || is_unknown))
                    || (is_unknown && value.is_map())
                {
                    open_all(&mut new);
                } else if let Some(quoted) =
                    quotes::in_place_of(old, value, self.has_needless_quotes)
                {
                    new = quoted;
                } else {
                    self.note_losses(old, entry);
                }
            }
            base.put(entry.with_value(new));
        }
    }

    fn note_losses(&mut self, old: &Node, entry: &Entry) {
        let new = entry.value.items();
        let is_deliberate = new.is_empty() || new.iter().any(|item| directive(item).is_some());
        let dropped = if is_deliberate {
            0
        } else {
            dropped_items(old.items(), new)
        };
        if dropped > 0 {
            self.replaced.push(Replaced {
                key: entry.key.to_string(),
                key_span: entry.key_span,
                base_span: old.items()[0].span,
                dropped,
            });
        }
    }
}

/// Whatever it is merged with may add to it at any depth.
fn open_all(node: &mut Node) {
    if node.is_map() || node.is_list() {
        node.open();
        node.items_mut().iter_mut().for_each(open_all);
        node.entries_mut()
            .for_each(|entry| open_all(&mut entry.value));
    }
}

/// How many items are lost, if the new list looks like an addition: it keeps or restates none of the old.
fn dropped_items(old: &[Node], new: &[Node]) -> usize {
    let key = |item: &Node| {
        ["path", "name", "device"]
            .into_iter()
            .find_map(|key| item.text_at(key))
            .map(str::to_owned)
    };
    let identity = |item: &Node| key(item).unwrap_or_else(|| item.to_json().to_string());
    let kept: FxHashSet<String> = new.iter().map(identity).collect();
    let kept_lines: FxHashSet<&str> = new.iter().flat_map(lines).collect();
    // A script that comes again with half of its lines has been edited, not forgotten.
    let is_restated = |script: &Node| {
        let again = lines(script)
            .filter(|line| kept_lines.contains(line))
            .count();
        again > 0 && 2 * again >= lines(script).count()
    };
    let lost: Vec<&Node> = old
        .iter()
        .filter(|item| !kept.contains(&identity(item)) && !is_restated(item))
        .collect();
    if lost.len() == old.len() {
        lost.len()
    } else if new.len() * 2 <= old.len() {
        // A patch that names only some of the keyed items was written for a merge by key.
        lost.iter().filter(|item| key(item).is_some()).count()
    } else {
        0
    }
}

fn lines(script: &Node) -> impl Iterator<Item = &str> {
    let lines = script.text().unwrap_or_default().lines();
    lines.map(str::trim).filter(|line| !line.is_empty())
}

fn without_directives(node: &Node) -> Node {
    let mut clean = node.clone();
    if node.is_map() {
        clean.value = Value::Map([].into());
        Merger::default().merge(&mut clean, node);
    } else if node.items().iter().any(|item| directive(item).is_some()) {
        clean.edit_items(|items| items.retain(|item| directive(item).is_none()));
    }
    clean
}
