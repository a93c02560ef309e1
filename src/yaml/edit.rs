//! Changes to a tree. Each copies only the path that it touches.

use std::sync::Arc;

use super::node::{Entry, Marks, Node, Value};
use crate::source::Span;

impl Node {
    pub fn entries_mut(&mut self) -> impl Iterator<Item = &mut Entry> {
        let entries: &mut [Entry] = match &mut self.value {
            Value::Map(entries) => Arc::make_mut(entries),
            _ => &mut [],
        };
        entries.iter_mut().filter(|entry| entry.lost.is_none())
    }

    pub fn items_mut(&mut self) -> &mut [Node] {
        match &mut self.value {
            Value::List(items) => Arc::make_mut(items),
            _ => &mut [],
        }
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        self.entry(key)?;
        self.entries_mut()
            .find(|entry| entry.key == key)
            .map(|entry| &mut entry.value)
    }

    pub fn at_mut(&mut self, path: &str) -> Option<&mut Node> {
        path.split('.')
            .try_fold(self, |node, key| node.get_mut(key))
    }

    /// Adds or replaces an entry. Null becomes a map; any other value is left alone.
    pub fn put(&mut self, entry: Entry) {
        if let Some(old) = self.entries_mut().find(|old| old.key == entry.key) {
            *old = entry;
        } else if self.is_map() || self.is_null() {
            self.value = Value::Map(
                self.written_entries()
                    .iter()
                    .cloned()
                    .chain([entry])
                    .collect(),
            );
        }
    }

    /// The value at `key`, made an empty map shown at `span` if there is none.
    pub fn child_or_map(&mut self, key: &str, span: Span) -> Option<&mut Node> {
        if self.get(key).is_none() {
            let mut child = Node::map(Vec::new(), span);
            child.marks = Marks::INDIRECT.with(Marks::OPEN, self.is_open());
            self.put(Entry::new(key, span, child));
        }
        self.get_mut(key)
    }

    /// Sets the value at a dotted path, making the maps on the way.
    pub fn set(&mut self, path: &str, value: Node) {
        self.set_keys(&path.split('.').collect::<Vec<_>>(), value);
    }

    pub fn set_keys(&mut self, keys: &[&str], value: Node) {
        let Some((last, parents)) = keys.split_last() else {
            return;
        };
        if let Some(parent) = parents
            .iter()
            .try_fold(self, |node, key| node.child_or_map(key, value.span))
        {
            parent.put(Entry::new(*last, value.span, value));
        }
    }

    pub fn remove(&mut self, key: &str) -> Option<Entry> {
        let removed = self.entry(key)?.clone();
        self.value = Value::Map(
            self.written_entries()
                .iter()
                .filter(|entry| entry.key != key)
                .cloned()
                .collect(),
        );
        Some(removed)
    }

    pub fn edit_items(&mut self, edit: impl FnOnce(&mut Vec<Node>)) {
        let mut items = self.items().to_vec();
        edit(&mut items);
        self.value = Value::List(items.into());
    }

    pub fn make_unknown(&mut self) {
        *self = Node::unknown(self.span);
    }

    pub fn open(&mut self) {
        self.marks = self.marks.with(Marks::OPEN, true);
    }

    /// A copy that shares nothing and that no fix may edit, all of it shown at `place` if one is given.
    pub fn indirect_copy(&self, place: Option<Span>) -> Node {
        let value = match &self.value {
            Value::List(items) => {
                Value::List(items.iter().map(|item| item.indirect_copy(place)).collect())
            }
            Value::Map(entries) => Value::Map(
                entries
                    .iter()
                    .map(|entry| {
                        let mut copy = entry.with_value(entry.value.indirect_copy(place));
                        copy.key_span = place.unwrap_or(entry.key_span);
                        copy
                    })
                    .collect(),
            ),
            scalar => scalar.clone(),
        };
        Node {
            value,
            span: place.unwrap_or(self.span),
            marks: self.marks.with(Marks::INDIRECT, true),
        }
    }
}
