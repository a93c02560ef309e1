//! Makes unknown whatever a violation casts doubt on, so that one mistake gives one finding.

use std::collections::BTreeMap;

use smol_str::SmolStr;

use super::{Breach, Violation};
use crate::model::{Fix, Object, Path, Segment};
use crate::source::Span;
use crate::yaml::{Entry, Node};

/// The doubted places as a tree, so that a map with many of them is gone through once.
#[derive(Default)]
struct Places {
    is_faulty: bool,
    /// A misspelt or misplaced field was meant to be here.
    is_meant: bool,
    /// Where the first violation at or below it is.
    span: Option<Span>,
    keys: BTreeMap<SmolStr, Places>,
    items: BTreeMap<usize, Places>,
}

impl Places {
    fn at(&mut self, path: &Path, span: Span) -> &mut Self {
        path.0.iter().fold(self, |places, segment| {
            let below = match segment {
                Segment::Key(key) => places.keys.entry(key.clone()).or_default(),
                Segment::Index(index) => places.items.entry(*index).or_default(),
            };
            below.span.get_or_insert(span);
            below
        })
    }

    fn blur(mut self, node: &mut Node) {
        if self.is_faulty {
            return node.make_unknown();
        }
        if self.is_meant {
            node.open();
        }
        for (index, places) in self.items {
            if let Some(item) = node.items_mut().get_mut(index) {
                places.blur(item);
            }
        }
        if self.keys.is_empty() {
            return;
        }
        for entry in node.entries_mut().filter(|entry| !entry.value.is_null()) {
            if let Some(places) = self.keys.remove(&entry.key) {
                places.blur(&mut entry.value);
            }
        }
        for (key, places) in self.keys {
            let span = places.span.unwrap_or(node.span);
            node.put(Entry::new(key, span, Node::unknown(span)));
        }
    }
}

pub fn without_doubts(object: &Object, violations: &[Violation]) -> Object {
    let mut places = Places::default();
    for violation in violations {
        let (field, span) = (violation.field, violation.field.span());
        let is_collection = field
            .written()
            .is_some_and(|node| node.is_list() || node.is_map());
        match violation.breach {
            Breach::UnknownField => violation
                .meant
                .iter()
                .for_each(|path| places.at(path, span).is_meant = true),
            Breach::Duplicate | Breach::Rule => {}
            // Arguments read the same in either shape.
            Breach::WrongType if matches!(violation.fix, Some(Fix::ReshapeArgs(_))) => {}
            Breach::Empty | Breach::BadValue if is_collection => {}
            _ => places.at(&field.path(), span).is_faulty = true,
        }
    }
    let mut root = object.root.clone();
    places.blur(&mut root);
    Object {
        root,
        ..object.clone()
    }
}

/// The object with the settings that broke a CEL rule made unknown. A built-in table has the same
/// rules as rows, which would report them again.
pub fn without_broken_settings(object: &Object, violations: &[Violation]) -> Object {
    let mut places = Places::default();
    let spec = object.spec().path();
    for Violation { field, .. } in violations {
        if field.path().starts_with(&spec) {
            places.at(&field.path(), field.span()).is_faulty = true;
        }
    }
    let mut root = object.root.clone();
    places.blur(&mut root);
    Object {
        root,
        ..object.clone()
    }
}
