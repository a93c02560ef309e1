//! What to hide in a document that could be read.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::hidden::{Hidden, Secrecy};
use super::patterns;
use crate::source::Span;
use crate::yaml::{Node, Value};

/// What says which object or which file is meant. These are shown whatever holds them.
pub const IDENTITY_KEYS: [&str; 12] = [
    "apiGroup",
    "apiVersion",
    "bases",
    "components",
    "group",
    "kind",
    "name",
    "namespace",
    "op",
    "path",
    "resources",
    "version",
];

/// Whether a key, however it is cased, holds file content or commands.
pub fn holds_content(key: &str) -> bool {
    let key = key.to_ascii_lowercase();
    [
        "content",
        "contents",
        "additionalconfig",
        "data",
        "inline",
        "args",
        "env",
    ]
    .contains(&key.as_str())
        || ["commands", "command", "userdata", "script"]
            .iter()
            .any(|ending| key.ends_with(ending))
}

pub fn is_secret(node: &Node) -> bool {
    let mut entries = node.written_entries().iter();
    entries.any(|entry| {
        entry.key == "kind" && matches!(entry.value.text(), Some("Secret" | "SecretList"))
    })
}

pub fn names_a_secret(text: &str) -> bool {
    let is_kind = |(at, _): (usize, &str)| {
        text[at + 4..]
            .trim_start_matches(['"', '\'', '\\', ':', ' ', '\t'])
            .starts_with("Secret")
            && !is_in_a_reference(&text[..at])
    };
    text.match_indices("kind").any(is_kind) || text.contains("stringData")
}

/// Whether the key that follows this text starts a line, within a map such as `identityRef`.
fn is_in_a_reference(before: &str) -> bool {
    const MOST_FIELDS: usize = 5;
    let above = before.trim_end_matches(' ');
    let indent = before.len() - above.len();
    let is_outer = |line: &&str| line.len() - line.trim_start().len() < indent;
    above.ends_with('\n')
        && (above.lines().rev().take(MOST_FIELDS).find(is_outer))
            .is_some_and(|parent| parent.trim_end().ends_with("Ref:"))
}

pub fn hide(node: &Node, extent: Range<usize>, hidden: &mut Hidden) {
    // A reference to a Secret has a kind too, and nothing to hide.
    if is_secret(node)
        && node
            .written_entries()
            .iter()
            .any(|entry| !IDENTITY_KEYS.contains(&entry.key.as_str()))
    {
        return hide_secret(node, extent, hidden);
    }
    if let Some(text) = node.text() {
        // A patch or a template in a string may carry anything.
        let is_document = text.trim_end().contains('\n')
            || text.contains("content") && text.contains(':')
            || text.contains("Commands");
        if names_a_secret(text) {
            hidden.add(node.span.range(), Secrecy::Credential);
        } else if is_document && !text.starts_with("/spec") {
            hidden.add(node.span.range(), Secrecy::Content);
        }
    }
    // In `{name: …, value: …}` and in a JSON patch, a sibling says what the value is.
    let subject = node
        .text_at("name")
        .or(node.text_at("path"))
        .unwrap_or_default();
    for entry in node.written_entries() {
        // A class's variable has its default in its schema.
        if entry.key == "schema" && patterns::names_a_credential(subject) {
            hide_defaults(&entry.value, hidden);
        }
        let is_value = entry.key == "value" || entry.key == "template" || entry.key == "valueFrom";
        let names = if is_value {
            subject
        } else {
            entry.key.as_str()
        };
        let names_a_credential =
            patterns::names_a_credential(names.rsplit('/').next().unwrap_or(names));
        let is_reference = entry.value.is_map() && !is_value;
        if names_a_credential && is_reference {
            hide_defaults(&entry.value, hidden);
        }
        if entry.key == "literals"
            || entry.key == "stringData"
            || (names_a_credential && !is_reference)
        {
            hide_scalars(&entry.value, Secrecy::Credential, hidden);
        } else if names.split('/').any(holds_content) {
            hide_content(&entry.value, hidden);
        } else {
            hide(&entry.value, entry.value.span.range(), hidden);
        }
    }
    for item in node.items() {
        hide(item, item.span.range(), hidden);
    }
}

/// Hides the values that a schema gives.
fn hide_defaults(schema: &Node, hidden: &mut Hidden) {
    for entry in schema.written_entries() {
        match entry.key.as_str() {
            "default" | "enum" | "example" => {
                hide_scalars(&entry.value, Secrecy::Credential, hidden)
            }
            _ => hide_defaults(&entry.value, hidden),
        }
    }
}

/// A command with `: ` in it reads as a map, so its keys go too.
fn hide_content(node: &Node, hidden: &mut Hidden) {
    if node.is_list() {
        node.items()
            .iter()
            .for_each(|item| hide_content(item, hidden));
    } else {
        hidden.add(node.span.range(), Secrecy::Content);
    }
}

fn hide_scalars(node: &Node, secrecy: Secrecy, hidden: &mut Hidden) {
    let is_small = matches!(&node.value, Value::Number(digits) if digits.len() <= 4)
        && secrecy == Secrecy::Unlisted;
    if node
        .text()
        .is_some_and(|text| !is_small && !patterns::is_harmless_value(text))
    {
        hidden.add(node.span.range(), secrecy);
    }
    node.written_children()
        .for_each(|child| hide_scalars(child, secrecy, hidden));
}

/// Hides the values under the keys at these spans.
pub fn hide_under_keys(node: &Node, keys: &FxHashSet<Span>, hidden: &mut Hidden) {
    if keys.is_empty() {
        return;
    }
    for entry in node.written_entries() {
        if keys.contains(&entry.key_span) {
            hide_scalars(&entry.value, Secrecy::Unlisted, hidden);
        }
    }
    node.written_children()
        .for_each(|child| hide_under_keys(child, keys, hidden));
}

/// With no schema to go by, every key is an unknown one.
pub fn hide_unlisted(node: &Node, hidden: &mut Hidden) {
    if node.text().is_some() {
        return hide_scalars(node, Secrecy::Unlisted, hidden);
    }
    let is_identity = |key: &str, value: &Node| {
        IDENTITY_KEYS.contains(&key) && value.children().all(|child| child.text().is_some())
    };
    for entry in node
        .written_entries()
        .iter()
        .filter(|entry| entry.value.is_map() || !is_identity(&entry.key, &entry.value))
    {
        hide_unlisted(&entry.value, hidden);
    }
    node.items()
        .iter()
        .for_each(|item| hide_unlisted(item, hidden));
}

/// Hides all of a Secret but what identifies it. Its annotations may hold a copy of the data.
fn hide_secret(secret: &Node, extent: Range<usize>, hidden: &mut Hidden) {
    let metadata = secret
        .get("metadata")
        .map_or(&[][..], Node::written_entries);
    let data =
        ["data", "stringData"].map(|key| secret.get(key).map_or(&[][..], Node::written_entries));
    let key_of = |span: Span| span.start as usize..span.end as usize + 1;
    let mut shown: Vec<Range<usize>> = data
        .concat()
        .iter()
        .map(|entry| key_of(entry.key_span))
        .collect();
    for entry in secret.written_entries().iter().chain(metadata) {
        match entry.key.as_str() {
            "apiVersion" | "kind" | "labels" | "name" | "namespace" | "type" => {
                shown.push(entry.key_span.to(entry.value.span).range())
            }
            "annotations" | "data" | "metadata" | "stringData" => {
                shown.push(key_of(entry.key_span))
            }
            _ => {}
        }
    }
    shown.sort_by_key(|range| range.start);
    let mut from = extent.start;
    for range in shown {
        hidden.add(from..range.start, Secrecy::Credential);
        from = from.max(range.end);
    }
    hidden.add(from..extent.end, Secrecy::Credential);
}
