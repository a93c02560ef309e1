//! The parts of a file that no excerpt may show.

use std::ops::Range;

use crate::model::File;
use crate::source::Text;
use crate::yaml::Node;

/// Keys whose value is a credential wherever they stand.
const CREDENTIALS: [&str; 6] = [
    "certificateKey",
    "literals",
    "passwd",
    "stringData",
    "tlsBootstrapToken",
    "token",
];

/// Sorted ranges that do not overlap.
pub fn hidden_ranges(file: &File) -> Vec<Range<usize>> {
    let text = file.text.as_str();
    let mut hidden = Vec::new();
    let mut read_up_to = 0;
    // Text that did not parse has no structure to go by, so all of it goes if it may hold a secret.
    let hide_unread = |range: Range<usize>, hidden: &mut Vec<Range<usize>>| {
        let mut start = range.start;
        for piece in text.get(range).unwrap_or_default().split_inclusive("\n---") {
            hide_text(piece, start, hidden);
            start += piece.len();
        }
    };
    for document in file.stream().map_or(&[][..], |stream| &stream.documents) {
        let root = &document.root;
        let extent = if is_secret(root) {
            document.extent
        } else {
            root.span
        };
        hide_unread(read_up_to..extent.start as usize, &mut hidden);
        hide_tree(root, extent.range(), &mut hidden);
        read_up_to = extent.end as usize;
    }
    hide_unread(read_up_to..text.len(), &mut hidden);
    hidden.sort_by_key(|range| range.start);
    hidden.dedup_by(|next, last| {
        let touches = next.start <= last.end;
        last.end = if touches {
            last.end.max(next.end)
        } else {
            last.end
        };
        touches
    });
    hidden
}

/// Whether any part of a text would be hidden.
pub fn holds_credentials(text: &Text) -> bool {
    let mut hidden = Vec::new();
    hide_text(text.as_str(), 0, &mut hidden);
    !hidden.is_empty()
}

fn is_secret(node: &Node) -> bool {
    node.written_entries().iter().any(|entry| {
        entry.key == "kind" && matches!(entry.value.text(), Some("Secret" | "SecretList"))
    })
}

fn names_a_secret(text: &str) -> bool {
    let is_kind = |(at, _): (usize, &str)| {
        text[at + 4..]
            .trim_start_matches(['"', '\'', '\\', ':', ' ', '\t'])
            .starts_with("Secret")
    };
    text.match_indices("kind").any(is_kind) || text.contains("stringData")
}

fn hide_text(text: &str, offset: usize, hidden: &mut Vec<Range<usize>>) {
    if names_a_secret(text) {
        return hidden.push(offset..offset + text.len());
    }
    let mut start = offset;
    for line in text.split_inclusive('\n') {
        let value = CREDENTIALS
            .iter()
            .filter_map(|key| Some(line.find(&format!("{key}:"))? + key.len() + 1))
            .min();
        hidden.extend(value.map(|at| start + at..start + line.len()));
        start += line.len();
    }
}

fn hide_tree(node: &Node, extent: Range<usize>, hidden: &mut Vec<Range<usize>>) {
    // A reference to a Secret has a kind too, and nothing to hide.
    if is_secret(node)
        && node.written_entries().iter().any(|entry| {
            !["kind", "name", "namespace", "apiVersion", "apiGroup"].contains(&entry.key.as_str())
        })
    {
        return hide_secret(node, extent, hidden);
    }
    if node.text().is_some_and(names_a_secret) {
        hidden.push(node.span.range());
    }
    for entry in node.written_entries() {
        if CREDENTIALS.contains(&entry.key.as_str()) && !entry.value.is_unknown() {
            hidden.push(entry.value.span.range());
        } else {
            hide_tree(&entry.value, entry.value.span.range(), hidden);
        }
    }
    node.items()
        .iter()
        .for_each(|item| hide_tree(item, item.span.range(), hidden));
}

/// Hides all of a Secret but what identifies it. Its annotations may hold a copy of the data.
fn hide_secret(secret: &Node, extent: Range<usize>, hidden: &mut Vec<Range<usize>>) {
    let metadata = secret
        .get("metadata")
        .map_or(&[][..], Node::written_entries);
    let mut shown: Vec<Range<usize>> = Vec::new();
    for entry in secret.written_entries().iter().chain(metadata) {
        match entry.key.as_str() {
            "apiVersion" | "kind" | "labels" | "name" | "namespace" | "type" => {
                shown.push(entry.key_span.to(entry.value.span).range())
            }
            "annotations" | "data" | "metadata" | "stringData" => {
                shown.push(entry.key_span.start as usize..entry.key_span.end as usize + 1)
            }
            _ => {}
        }
    }
    shown.sort_by_key(|range| range.start);
    let mut from = extent.start;
    for range in shown
        .into_iter()
        .chain(std::iter::once(extent.end..extent.end))
    {
        hidden.extend((from < range.start).then_some(from..range.start));
        from = from.max(range.end);
    }
}
