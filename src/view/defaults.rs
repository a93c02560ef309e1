//! Applies the table of what the server stores to an object's tree.

use crate::grammar::version::Release;
use crate::model::Object;
use crate::source::Span;
use crate::tables::moves::EACH;
use crate::tables::stored::{self, Condition, Row, Verb};
use crate::yaml::{Entry, Node};

/// Gives `root`, which is the object's tree, what the server and Cluster API's webhooks fill in and drop.
pub fn admit(object: &Object, root: &mut Node, capi: Release, exists: bool) {
    for row in stored::rows_for(object).filter(|row| row.releases.contains(capi)) {
        if !row.condition.as_ref().is_none_or(|term| holds(term, root)) {
            continue;
        }
        match row.verb {
            Verb::Default => fill(root, row, &|place| Node::from_json(&row.json(), place)),
            Verb::Unknown => fill(root, row, &Node::unknown),
            Verb::Later if exists => fill(root, row, &Node::unknown),
            Verb::Copy => copy(root, row),
            Verb::Prefix => prefix(root, row),
            Verb::Zero => drop_zero(root, row),
            _ => {}
        }
    }
}

fn value_at<'n>(root: &'n Node, keys: &[&str]) -> Option<&'n Node> {
    keys.iter().try_fold(root, |node, key| node.get(key))
}

fn holds(condition: &Condition, root: &Node) -> bool {
    let is_met = value_at(root, &condition.keys)
        .is_some_and(|value| condition.text.is_none() || value.text() == condition.text);
    is_met != condition.is_negated
}

/// Calls `edit` with each map that holds the last key, the place that shows that map, and the key.
fn each_parent(node: &mut Node, place: Span, keys: &[&str], edit: &dyn Fn(&mut Node, Span, &str)) {
    match keys {
        [] => {}
        [key] if node.is_map() => edit(node, place, key),
        [EACH, rest @ ..] => {
            for item in node.items_mut() {
                each_parent(item, item.span, rest, edit);
            }
        }
        [key, rest @ ..] => {
            if let Some(place) = node.entry(key).map(|entry| entry.key_span)
                && let Some(child) = node.get_mut(key)
            {
                each_parent(child, place, rest, edit);
            }
        }
    }
}

fn fill(root: &mut Node, row: &Row, value: &dyn Fn(Span) -> Node) {
    each_parent(root, root.span, &row.keys, &|parent, place, key| {
        if !parent.is_open() && parent.get(key).is_none_or(Node::is_null) {
            parent.put(Entry::new(key, place, value(place)));
        }
    });
}

fn copy(root: &mut Node, row: &Row) {
    if value_at(root, &row.keys).is_none()
        && let Some(value) = value_at(root, &stored::keys(row.operand)).cloned()
    {
        root.set_keys(&row.keys, value);
    }
}

fn prefix(root: &mut Node, row: &Row) {
    each_parent(root, root.span, &row.keys, &|parent, _, key| {
        if let Some(value) = parent.get_mut(key).filter(|value| !value.is_unknown())
            && let Some(text) = value.as_str()
            && !text.is_empty()
            && !text.starts_with(row.operand)
        {
            *value = Node::string(&format!("{}{text}", row.operand), value.span);
        }
    });
}

fn drop_zero(root: &mut Node, row: &Row) {
    let is_zero = |value: &Node| {
        let is_collection = (value.is_map() || value.is_list()) && !value.is_open();
        (is_collection && value.children().next().is_none())
            || value.as_bool() == Some(false)
            || value.as_int() == Some(0)
            || value.as_str() == Some("")
    };
    each_parent(root, root.span, &row.keys, &|parent, _, key| {
        if parent.get(key).is_some_and(is_zero) {
            parent.remove(key);
        }
    });
}
