//! Paths into a document, in its own field names.

use std::fmt;

use smol_str::SmolStr;

use crate::source::Span;
use crate::yaml::Node;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Segment {
    Key(SmolStr),
    Index(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Path(pub Vec<Segment>);

impl Path {
    /// The path to this very node. Cursors carry no path, since most are never reported.
    pub fn to_node(root: &Node, target: &Node) -> Self {
        let mut path = Vec::new();
        // In a written document the spans lead the way; aliases and patches can break that.
        if !search(root, target, true, &mut path) {
            search(root, target, false, &mut path);
        }
        Self(path)
    }

    /// The path to the innermost key or value that covers `span`.
    pub fn to_span(root: &Node, span: Span) -> Self {
        let mut path = Vec::new();
        let mut node = root;
        while node.span != span || path.is_empty() {
            let entries = node.written_entries();
            if let Some(entry) = entries
                .iter()
                .find(|entry| entry.key_span.contains(span) || entry.value.span.contains(span))
            {
                path.push(Segment::Key(entry.key.clone()));
                node = &entry.value;
            } else if let Some(index) = node
                .items()
                .iter()
                .position(|item| item.span.contains(span))
            {
                path.push(Segment::Index(index));
                node = &node.items()[index];
            } else {
                break;
            }
        }
        Self(path)
    }

    pub fn with_keys<'k>(mut self, keys: impl IntoIterator<Item = &'k str>) -> Self {
        self.0
            .extend(keys.into_iter().map(|key| Segment::Key(key.into())));
        self
    }

    pub fn starts_with(&self, other: &Self) -> bool {
        self.0.starts_with(&other.0)
    }
}

fn search(node: &Node, target: &Node, by_span: bool, path: &mut Vec<Segment>) -> bool {
    if std::ptr::eq(node, target) {
        return true;
    }
    let mut descend = |child: &Node, segment: Segment| {
        path.push(segment);
        search(child, target, by_span, path) || path.pop().is_none()
    };
    let (items, entries) = (node.items(), node.written_entries());
    if by_span {
        let item = items
            .partition_point(|item| item.span.start <= target.span.start)
            .checked_sub(1);
        let entry = entries
            .partition_point(|entry| entry.value.span.start <= target.span.start)
            .checked_sub(1);
        return item.is_some_and(|index| descend(&items[index], Segment::Index(index)))
            || entry.is_some_and(|index| {
                descend(
                    &entries[index].value,
                    Segment::Key(entries[index].key.clone()),
                )
            });
    }
    items
        .iter()
        .enumerate()
        .any(|(index, item)| descend(item, Segment::Index(index)))
        || entries
            .iter()
            .any(|entry| descend(&entry.value, Segment::Key(entry.key.clone())))
}

impl fmt::Display for Path {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_simple = |key: &str| {
            !key.is_empty()
                && key
                    .chars()
                    .all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_')
        };
        for (index, segment) in self.0.iter().enumerate() {
            match segment {
                Segment::Index(position) => write!(out, "[{position}]")?,
                // A command with `: ` in it reads as a map, and may hold a credential.
                Segment::Key(key)
                    if key.contains(' ') && matches!(self.0[..index], [.., Segment::Index(_)]) =>
                {
                    out.write_str("[\"***\"]")?
                }
                Segment::Key(key) if !is_simple(key) => {
                    write!(out, "[{}]", serde_json::Value::from(key.as_str()))?
                }
                Segment::Key(key) if index == 0 => out.write_str(key)?,
                Segment::Key(key) => write!(out, ".{key}")?,
            }
        }
        Ok(())
    }
}
