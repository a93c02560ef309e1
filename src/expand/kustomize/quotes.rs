//! Where kustomize's output does not read as its input would. It reads YAML 1.2, where kubectl reads
//! 1.1, and chooses its own quotes.

use crate::grammar::placeholder;
use crate::yaml::{self, Loss, Marks, Node, Value};

/// Rereads a manifest or a merge patch as kustomize does: `yes` and `on` are strings, and a map's own
/// keys win over those of a `<<`, wherever that is.
pub fn reread(node: &mut Node) {
    if !reads_otherwise(node) {
        return;
    }
    if let Value::Bool(word) = &node.value {
        // A variable's value is put in after the build, and an alias cannot be told from one.
        node.value = if node.marks.has(Marks::INDIRECT) {
            Value::Unknown(word.clone())
        } else {
            Value::String(word.clone())
        };
    }
    let own: Vec<_> = node
        .written_entries()
        .iter()
        .filter(|entry| entry.lost == Some(Loss::MergedOver))
        .cloned()
        .collect();
    for entry in own {
        node.remove(&entry.key);
        node.put(yaml::Entry::new(entry.key, entry.key_span, entry.value));
    }
    node.items_mut().iter_mut().for_each(reread);
    node.entries_mut()
        .for_each(|entry| reread(&mut entry.value));
}

fn reads_otherwise(node: &Node) -> bool {
    match &node.value {
        Value::Bool(word) => {
            !word.eq_ignore_ascii_case("true") && !word.eq_ignore_ascii_case("false")
        }
        _ => node.marks.has(Marks::LOSSY) || node.children().any(reads_otherwise),
    }
}

/// What a merge patch's scalar becomes in place of `old`, whose quotes stay. After a JSON patch, only
/// those are left that the text needs.
pub fn in_place_of(old: &Node, new: &Node, has_needless_quotes: bool) -> Option<Node> {
    let (Value::Bool(text) | Value::Number(text)) = &new.value else {
        return None;
    };
    let needs_quotes = || {
        old.text().is_some_and(|text| {
            yaml::parse_value(text, old.span).is_ok_and(|bare| bare.as_str().is_none())
        })
    };
    (old.marks.has(Marks::QUOTED) && (has_needless_quotes || needs_quotes()))
        .then(|| Node::string(text, new.span))
}

/// Every annotation is written as a string, however it was spelt.
pub fn quote_annotations(root: &mut Node) {
    let is_bare =
        |value: &Node| matches!(value.value, Value::Bool(_) | Value::Number(_) | Value::Null);
    if root
        .at("metadata.annotations")
        .is_some_and(|annotations| annotations.children().any(is_bare))
        && let Some(annotations) = root.at_mut("metadata.annotations")
    {
        for entry in annotations
            .entries_mut()
            .filter(|entry| is_bare(&entry.value) && !entry.value.marks.has(Marks::FILLED))
        {
            entry.value = Node::string(entry.value.text().unwrap_or_default(), entry.value.span);
        }
    }
}

/// Kustomize writes `"${PORT}"` without its quotes, and variables are filled in after that.
pub fn drop_quotes(node: &mut Node) {
    if let Some(bare) = unquoted(node) {
        *node = bare;
    } else if has_quoted_variable(node) {
        node.items_mut().iter_mut().for_each(drop_quotes);
        node.entries_mut()
            .for_each(|entry| drop_quotes(&mut entry.value));
    }
}

fn has_quoted_variable(node: &Node) -> bool {
    unquoted(node).is_some() || node.children().any(has_quoted_variable)
}

fn unquoted(node: &Node) -> Option<Node> {
    match &node.value {
        Value::Unknown(text)
            if node.marks.has(Marks::QUOTED)
                && placeholder::is_in(text)
                && !text.contains(['\n', '"', '\''])
                && !text.contains(": ") =>
        {
            Some(Node {
                marks: Marks::INDIRECT,
                ..node.clone()
            })
        }
        Value::String(text) if node.marks.has(Marks::FILLED) && !text.contains('\n') => {
            let bare = yaml::parse_value(text, node.span)
                .ok()
                .filter(|bare| matches!(bare.value, Value::Bool(_) | Value::Number(_)))?;
            Some(Node {
                marks: bare.marks.with(Marks::FILLED, true),
                ..bare
            })
        }
        _ => None,
    }
}
