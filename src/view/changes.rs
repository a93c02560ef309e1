//! The one comparison of an old value with a new one. It finds every difference, and says where it
//! cannot tell.

use std::collections::BTreeSet;
use std::fmt::{self, Write};
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::stored::{Stored, Value};
use crate::grammar::placeholder;
use crate::model::{Field, Object};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangeKind {
    Changed,
    Added,
    Removed,
    /// The same items, in another order.
    Reordered,
    /// The two may or may not be the same.
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Change<'a> {
    pub kind: ChangeKind,
    /// The way from the compared values to this one, such as `files[/etc/motd].owner`. It holds no value.
    pub label: String,
    /// For a removed value: the place that lacks it.
    pub new: Field<'a>,
    pub old: Field<'a>,
}

impl Change<'_> {
    pub fn is_certain(&self) -> bool {
        self.kind != ChangeKind::Unknown
    }
}

impl fmt::Display for Change<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let verb = match self.kind {
            ChangeKind::Changed => "changed",
            ChangeKind::Added => "added",
            ChangeKind::Removed => "removed",
            ChangeKind::Reordered => "reordered",
            ChangeKind::Unknown => "may have changed",
        };
        write!(out, "{} {verb}", self.label)
    }
}

/// Every difference below a dotted path of two objects. The path has v1beta2's names, and the
/// objects may be in different API versions.
pub fn changes_at<'a>(new: &'a Object, old: &'a Object, path: &'a str) -> Vec<Change<'a>> {
    changes(
        &Stored::of(new).take(path),
        &Stored::of(old).take(path),
        path,
    )
}

/// Every difference between two values. Labels start with `label`.
pub fn changes<'a>(new: &Stored<'a>, old: &Stored<'a>, label: &str) -> Vec<Change<'a>> {
    let mut comparison = Comparison {
        label: label.to_owned(),
        found: Vec::new(),
    };
    comparison.values(new, old);
    comparison.found
}

struct Comparison<'a> {
    label: String,
    found: Vec<Change<'a>>,
}

impl<'a> Comparison<'a> {
    fn note(&mut self, kind: ChangeKind, new: Field<'a>, old: Field<'a>) {
        self.found.push(Change {
            kind,
            label: self.label.clone(),
            new,
            old,
        });
    }

    fn values(&mut self, new: &Stored<'a>, old: &Stored<'a>) {
        let kind = match (&new.value, &old.value) {
            (Value::Map(_), Value::Map(_) | Value::Absent) | (Value::Absent, Value::Map(_)) => {
                return self.maps(new, old);
            }
            (Value::List(items), Value::List(before)) => {
                return self.lists(new, old, items, before);
            }
            (Value::Opaque, _) | (_, Value::Opaque) => ChangeKind::Unknown,
            (Value::Pending(a) | Value::Text(a), Value::Pending(b) | Value::Text(b)) if a == b => {
                return;
            }
            (Value::Number(a), Value::Number(b)) if a == b => return,
            (Value::Bool(a), Value::Bool(b)) if a == b => return,
            _ if new.is_empty() && old.is_empty() => return,
            _ if may_be_equal(new, old) => ChangeKind::Unknown,
            _ if old.is_empty() => ChangeKind::Added,
            _ if new.is_empty() => ChangeKind::Removed,
            _ => ChangeKind::Changed,
        };
        self.note(kind, new.field, old.field);
    }

    fn maps(&mut self, new: &Stored<'a>, old: &Stored<'a>) {
        let mut keys = BTreeSet::new();
        for side in [new, old] {
            if let Value::Map(members) = &side.value {
                keys.extend(members.keys().copied());
            }
        }
        let length = self.label.len();
        for key in keys {
            if length > 0 {
                self.label.push('.');
            }
            // A command with `: ` in it reads as a map, and may hold a credential.
            self.label
                .push_str(if key.contains(' ') { "***" } else { key });
            match (member(new, key), member(old, key)) {
                (Some(now), Some(before)) => self.values(now, before),
                (Some(now), None) => self.values(now, &old.missing(key)),
                (None, Some(before)) => self.values(&new.missing(key), before),
                (None, None) => {}
            }
            self.label.truncate(length);
        }
        if hides_members(new) || hides_members(old) {
            self.note(ChangeKind::Unknown, new.field, old.field);
        }
    }

    fn lists(
        &mut self,
        new: &Stored<'a>,
        old: &Stored<'a>,
        items: &[Stored<'a>],
        before: &[Stored<'a>],
    ) {
        let first = self.found.len();
        match (positions_by_name(items), positions_by_name(before)) {
            (Some(names), Some(former)) => {
                self.named_items([new, old], [items, before], [&names, &former]);
            }
            _ => self.unnamed_items([new, old], items, before),
        }
        if new.is_open || old.is_open {
            let may_differ = self.found.len() > first || hides_members(new) || hides_members(old);
            self.found.truncate(first);
            if may_differ {
                self.note(ChangeKind::Unknown, new.field, old.field);
            }
        }
    }

    fn named_items(
        &mut self,
        [new, old]: [&Stored<'a>; 2],
        [items, before]: [&[Stored<'a>]; 2],
        [names, former]: [&FxHashMap<&str, usize>; 2],
    ) {
        let length = self.label.len();
        let mut kept = Vec::new();
        for (item, name) in items.iter().zip(items.iter().filter_map(item_name)) {
            _ = write!(self.label, "[{name}]");
            match former.get(name) {
                Some(&position) => {
                    kept.push(position);
                    self.values(item, &before[position]);
                }
                None => self.note(ChangeKind::Added, item.field, old.field),
            }
            self.label.truncate(length);
        }
        for (item, name) in before.iter().zip(before.iter().filter_map(item_name)) {
            if !names.contains_key(name) {
                _ = write!(self.label, "[{name}]");
                self.note(ChangeKind::Removed, new.field, item.field);
                self.label.truncate(length);
            }
        }
        if !kept.is_sorted() {
            self.note(ChangeKind::Reordered, new.field, old.field);
        }
    }

    fn unnamed_items(
        &mut self,
        [new, old]: [&Stored<'a>; 2],
        mut items: &[Stored<'a>],
        mut before: &[Stored<'a>],
    ) {
        // One inserted item must not make every later one look changed.
        if items.len() != before.len() {
            while let ([rest @ .., last], [former @ .., was]) = (items, before)
                && changes(last, was, "").is_empty()
            {
                (items, before) = (rest, former);
            }
        }
        let length = self.label.len();
        for position in 0..items.len().max(before.len()) {
            _ = write!(self.label, "[{position}]");
            match (items.get(position), before.get(position)) {
                (Some(item), Some(was)) => self.values(item, was),
                (Some(item), None) => self.note(ChangeKind::Added, item.field, old.field),
                (None, _) => self.note(ChangeKind::Removed, new.field, before[position].field),
            }
            self.label.truncate(length);
        }
    }
}

fn member<'s, 'a>(map: &'s Stored<'a>, key: &str) -> Option<&'s Stored<'a>> {
    match &map.value {
        Value::Map(members) => members.get(key),
        _ => None,
    }
}

/// Whether it is open for another reason than a variable, which is the same on both sides if its text is.
fn hides_members(collection: &Stored) -> bool {
    let has_variable = || match &collection.value {
        Value::Map(members) => members.keys().any(|key| key.contains('{')),
        Value::List(items) => items.iter().any(|item| {
            let name = member(item, "name").unwrap_or(item);
            matches!(name.value, Value::Pending(_))
        }),
        _ => false,
    };
    collection.is_open && !collection.field.object.partial && !has_variable()
}

fn item_name<'s>(item: &'s Stored) -> Option<&'s str> {
    let keys = ["name", "path", "class"];
    match &keys.iter().find_map(|key| member(item, key))?.value {
        Value::Text(name) => Some(name),
        _ => None,
    }
}

/// `None` unless each item has a name of its own.
fn positions_by_name<'s>(items: &'s [Stored]) -> Option<FxHashMap<&'s str, usize>> {
    let mut positions = FxHashMap::default();
    for (position, item) in items.iter().enumerate() {
        if positions.insert(item_name(item)?, position).is_some() {
            return None;
        }
    }
    Some(positions)
}

/// Whether two values that are written differently could be the same once they are filled in.
fn may_be_equal(a: &Stored, b: &Stored) -> bool {
    let (a, b) = match (&a.value, &b.value) {
        (Value::Pending(a), Value::Pending(b)) => (Pattern::of(a), Pattern::of(b)),
        (Value::Pending(a), Value::Text(b)) | (Value::Text(b), Value::Pending(a)) => {
            (Pattern::of(a), Pattern::around(b, Vec::new()))
        }
        (Value::Pending(text), _) | (_, Value::Pending(text)) => {
            let pattern = Pattern::of(text);
            return pattern.start.is_empty() && pattern.end.is_empty();
        }
        _ => return a.is_open || b.is_open,
    };
    a.gaps != b.gaps
        && (a.start.starts_with(b.start) || b.start.starts_with(a.start))
        && (a.end.ends_with(b.end) || b.end.ends_with(a.end))
}

/// A text, split at the parts that something else fills in before it is applied.
struct Pattern<'t> {
    start: &'t str,
    gaps: Vec<&'t str>,
    end: &'t str,
}

impl<'t> Pattern<'t> {
    fn of(text: &'t str) -> Self {
        // cloud-init fills these in on the node, so the management cluster stores them as they are.
        const ON_THE_NODE: [&str; 4] = ["ds.", "v1.", "local_hostname", "instance_id"];
        let mut ranges = placeholder::find(text).unwrap_or_default();
        let mut from = 0;
        while let Some(start) = text[from..].find("{{").map(|at| from + at) {
            from = text[start..]
                .find("}}")
                .map_or(text.len(), |at| start + at + 2);
            let inner = text[start + 2..from].trim_start();
            if !ON_THE_NODE.iter().any(|name| inner.starts_with(name)) {
                ranges.push(start..from);
            }
        }
        // A stand-in or a template's statement may become anything.
        if text.contains("{%") || (ranges.is_empty() && from == 0) {
            ranges.push(0..text.len());
        }
        Self::around(text, ranges)
    }

    fn around(text: &'t str, ranges: Vec<Range<usize>>) -> Self {
        let first = ranges.iter().map(|range| range.start).min();
        let last = ranges.iter().map(|range| range.end).max();
        Self {
            start: &text[..first.unwrap_or(text.len())],
            end: &text[last.unwrap_or(0)..],
            gaps: ranges.into_iter().map(|range| &text[range]).collect(),
        }
    }
}
