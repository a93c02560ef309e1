//! The cursor that rules read objects through. It exists even where the key does not, and
//! every read can be skipped with `?`, so that an unknown value silences only those who read it.

use super::kind::{Dialect, Kind};
use super::object::Object;
use super::path::Path;
use super::read::{OrDefault, Outcome, Read, Skip, any, each, note_unknown};
use crate::grammar::{placeholder, stand_in};
use crate::source::Span;
use crate::yaml::{Entry, Key, Loss, Marks, Node, Value, keys_in};

/// A path for `Field::down`, with the digests of its keys worked out by the compiler.
macro_rules! keys {
    ($($key:literal),+) => { const { &[$($crate::yaml::Key::new($key)),+] } };
}
pub(crate) use keys;

#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    pub object: &'a Object,
    /// The value, or the nearest one above it that exists.
    node: &'a Node,
    /// The entry that holds `node`, if a map does.
    entry: Option<&'a Entry>,
    state: State<'a>,
    /// `node`, or the alias above it. Spans lead from the root as far as this.
    landmark: &'a Node,
}

#[derive(Clone, Copy, Debug)]
enum State<'a> {
    Value,
    /// The key of the entry, read as a string.
    Key,
    /// Below `node`, starting with this key.
    Missing(&'a str, Skip),
}

/// A value that a later one with the same key replaces.
pub struct LostKey<'a> {
    pub lost: Field<'a>,
    pub kept: Field<'a>,
    pub why: Loss,
    pub is_same_value: bool,
}

impl<'a> Field<'a> {
    #[inline]
    pub(super) fn root(object: &'a Object) -> Self {
        Self {
            object,
            node: &object.root,
            entry: None,
            state: State::Value,
            landmark: &object.root,
        }
    }

    #[inline]
    pub fn get(self, key: &'a str) -> Self {
        if !matches!(self.state, State::Value) {
            return self;
        }
        match self.node.entry(key) {
            Some(entry) => self.enter(entry),
            None => self.lacking(key),
        }
    }

    /// The field at a dotted path.
    #[inline]
    pub fn at(self, dotted: &'a str) -> Self {
        match self.state {
            State::Value => self.follow(keys_in(dotted).map(Key::new)),
            _ => self,
        }
    }

    /// The same for a path from `keys!`, which is quicker where every object comes by.
    #[inline]
    pub fn down(self, keys: &[Key<'a>]) -> Self {
        match self.state {
            State::Value => self.follow(keys.iter().copied()),
            _ => self,
        }
    }

    #[inline(never)]
    fn follow(mut self, keys: impl Iterator<Item = Key<'a>>) -> Self {
        for key in keys {
            match self.node.entry_at(key) {
                Some(entry) => self = self.enter(entry),
                None => return self.lacking(key.text),
            }
        }
        self
    }

    #[inline]
    fn lacking(self, key: &'a str) -> Self {
        let is_closed = (self.node.is_map() || self.node.is_null())
            && !self.node.is_open()
            && !self.object.partial;
        let skip = if is_closed {
            Skip::Absent
        } else {
            Skip::Unknown
        };
        Self {
            state: State::Missing(key, skip),
            ..self
        }
    }

    #[inline]
    pub fn enter(self, entry: &'a Entry) -> Self {
        self.child(&entry.value, Some(entry))
    }

    #[inline]
    fn child(self, node: &'a Node, entry: Option<&'a Entry>) -> Self {
        let landmark = if self.node.marks.has(Marks::INDIRECT) {
            self.landmark
        } else {
            node
        };
        Self {
            object: self.object,
            node,
            entry,
            state: State::Value,
            landmark,
        }
    }

    /// A field that is certainly not there, shown at this one's place.
    pub fn nothing(self) -> Self {
        Self {
            state: State::Missing("", Skip::Absent),
            ..self
        }
    }

    pub fn dialect(self) -> Dialect {
        self.object.dialect
    }

    /// The node, null and unknown ones included.
    #[inline]
    pub fn written(self) -> Option<&'a Node> {
        matches!(self.state, State::Value).then_some(self.node)
    }

    /// The node, unless it is null: the server drops those.
    #[inline]
    pub fn node(self) -> Read<&'a Node> {
        match self.state {
            State::Missing(_, Skip::Absent) => Err(Skip::Absent),
            State::Missing(_, Skip::Unknown) => {
                note_unknown();
                Err(Skip::Unknown)
            }
            _ if self.node.is_null() => Err(Skip::Absent),
            _ => {
                if self.node.is_unknown() || self.node.is_open() {
                    note_unknown();
                }
                Ok(self.node)
            }
        }
    }

    /// Whether the text holds a variable, a template action or a stand-in.
    pub fn has_placeholder(self) -> bool {
        match (self.state, self.entry) {
            (State::Key, Some(entry)) => entry.key_is_unknown(),
            _ => self.node().is_ok_and(Node::has_placeholder),
        }
    }

    /// `false` only for proven absence. A variable counts as set, unless nothing at all is known of it.
    pub fn is_set(self) -> Read<bool> {
        match self.node().optional()? {
            Some(Node {
                value: Value::Unknown(text),
                ..
            }) if text.is_empty() => Err(Skip::Unknown),
            Some(node) if may_become_null(node) => Err(Skip::Unknown),
            node => Ok(node.is_some()),
        }
    }

    /// Whether the field holds anything but Go's zero value: `{}`, `[]` and `""` do not count.
    pub fn has_content(self) -> Read<bool> {
        let Some(node) = self.node().optional()? else {
            return Ok(false);
        };
        match &node.value {
            Value::Unknown(text)
                if text.is_empty() || (text.starts_with("${") && text.ends_with('}')) =>
            {
                Err(Skip::Unknown)
            }
            Value::String(text) => Ok(!text.is_empty()),
            Value::List(items) if items.is_empty() => self.closed().map(|()| false),
            Value::Map(_) => any(self
                .entries()
                .map(Self::has_content)
                .chain([self.closed().map(|()| false)])),
            _ => Ok(true),
        }
    }

    /// Succeeds if `items` or `entries` yields all that there will be.
    pub fn closed(self) -> Outcome {
        match self.node().optional()? {
            Some(node) if !self.is_closed_node(node) => Err(Skip::Unknown),
            _ => Ok(()),
        }
    }

    /// Whether `closed` holds, which this finds out without reading an unknown value.
    pub fn is_closed(self) -> bool {
        match self.state {
            State::Missing(_, skip) => skip == Skip::Absent,
            _ => self.node.is_null() || self.is_closed_node(self.node),
        }
    }

    fn is_closed_node(self, node: &Node) -> bool {
        !node.is_open() && (node.is_list() || (node.is_map() && !self.object.partial))
    }

    /// A string with nothing left to fill in.
    pub fn str(self) -> Read<&'a str> {
        match (self.state, &self.node.value, self.entry) {
            (State::Value, Value::String(text), _) if !self.node.is_unknown() => Ok(text),
            (State::Key, _, Some(entry)) if !entry.key_is_unknown() => Ok(&entry.key),
            (State::Key, _, Some(_)) => Err(Skip::Unknown),
            _ => self.node().and(Err(Skip::Unknown)),
        }
    }

    /// A string that is not empty: Go cannot tell `""` from a missing field.
    #[inline]
    pub fn filled(self) -> Read<&'a str> {
        self.str().and_then(|text| {
            if text.is_empty() {
                Err(Skip::Absent)
            } else {
                Ok(text)
            }
        })
    }

    /// The text of any scalar, with its placeholders and braces.
    pub fn text(self) -> Read<&'a str> {
        match (self.state, self.entry) {
            (State::Key, Some(entry)) => Ok(&entry.key),
            _ => self.node()?.text().ok_or(Skip::Unknown),
        }
    }

    /// A string whose braces are meant literally, such as a Go template.
    pub fn template(self) -> Read<&'a str> {
        self.node()?.as_str().ok_or(Skip::Unknown)
    }

    pub fn int(self) -> Read<i64> {
        self.node()?.as_int().ok_or(Skip::Unknown)
    }

    pub fn bool(self) -> Read<bool> {
        self.node()?.as_bool().ok_or(Skip::Unknown)
    }

    /// The items written so far; none if this is no list.
    pub fn items(self) -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + Clone {
        let items = self.written().map_or(&[][..], Node::items);
        items.iter().map(move |node| self.child(node, None))
    }

    pub fn item(self, index: usize) -> Option<Self> {
        Some(self.child(self.written()?.items().get(index)?, None))
    }

    /// The values written so far; none if this is no map.
    pub fn entries(self) -> impl Iterator<Item = Self> + Clone {
        let entries = self.written().map_or(&[][..], Node::written_entries);
        entries
            .iter()
            .filter(|entry| entry.lost.is_none())
            .map(move |entry| self.enter(entry))
    }

    /// Whether a key is lost in this value or below it.
    pub fn has_lost_keys(self) -> bool {
        self.written()
            .is_some_and(|node| node.marks.has(Marks::LOSSY))
    }

    /// The entries of this map that kubectl drops.
    pub fn lost_keys(self) -> Vec<LostKey<'a>> {
        if !self.has_lost_keys() {
            return Vec::new();
        }
        let kept: rustc_hash::FxHashMap<&str, Self> =
            self.entries().map(|value| (value.name(), value)).collect();
        let describe = |entry: &'a Entry| {
            let (why, &kept) = entry.lost.zip(kept.get(entry.key.as_str()))?;
            Some(LostKey {
                lost: self.enter(entry),
                kept,
                why,
                is_same_value: kept.node.same_value(&entry.value),
            })
        };
        self.node
            .written_entries()
            .iter()
            .filter_map(describe)
            .collect()
    }

    /// The item whose `key` is `name`. Absence is proven only if every item is known.
    pub fn item_named(self, key: &'a str, name: &str) -> Read<Self> {
        if let Some(item) = self.items().find(|item| item.get(key).text() == Ok(name)) {
            return Ok(item);
        }
        self.closed()?;
        each(self.items(), |item| item.get(key).str().map(drop))?;
        Err(if stand_in::has_placeholder(name) {
            Skip::Unknown
        } else {
            Skip::Absent
        })
    }

    /// A cursor on this field's key.
    pub fn key(self) -> Self {
        match (self.state, self.entry) {
            (State::Value, Some(_)) => Self {
                state: State::Key,
                ..self
            },
            _ => self,
        }
    }

    pub(super) fn is_key(self) -> bool {
        matches!(self.state, State::Key)
    }

    /// The last key of the path; empty for a list item.
    pub fn name(self) -> &'a str {
        match self.state {
            State::Missing(key, _) => key,
            _ => self.entry.map_or("", |entry| &entry.key),
        }
    }

    /// Whether this is an `extraArgs` or `kubeletExtraArgs` of a kind that capilint knows.
    pub fn is_args(self) -> bool {
        self.object.kind != Kind::Other && matches!(self.name(), "extraArgs" | "kubeletExtraArgs")
    }

    /// The place to show: a scalar's value, else the key, else the first key of a list item.
    pub fn span(self) -> Span {
        let is_scalar = matches!(self.state, State::Value)
            && !self.node.is_map()
            && !self.node.is_list()
            && !self.node.is_null();
        match self.entry {
            _ if is_scalar => self.node.span,
            Some(entry) => entry.key_span,
            None if self.node.marks.has(Marks::FLOW)
                && !std::ptr::eq(self.node, &self.object.root) =>
            {
                self.node.span
            }
            None => self
                .node
                .entries()
                .next()
                .map_or(self.node.span, |first| first.key_span),
        }
    }

    /// The span of the value, or of the nearest value above a missing one.
    pub fn value_span(self) -> Span {
        match (self.state, self.entry) {
            (State::Key, Some(entry)) => entry.key_span,
            _ => self.node.span,
        }
    }

    /// The key and value together, or the list item.
    pub fn whole_span(self) -> Span {
        self.entry
            .map_or(self.node.span, |entry| entry.key_span.to(self.node.span))
    }

    pub fn missing_key(self) -> Option<&'a str> {
        if let State::Missing(key, _) = self.state {
            Some(key)
        } else {
            None
        }
    }

    /// Whether the text at this field's span is this value and no other, so that a fix may change it.
    pub fn is_editable(self) -> bool {
        self.missing_key().is_none() && !self.node.marks.has(Marks::INDIRECT)
    }

    pub fn path(self) -> Path {
        let parts = [
            Path::to_node(&self.object.root, self.landmark).0,
            Path::to_node(self.landmark, self.node).0,
        ];
        Path(parts.concat()).with_keys(self.missing_key().filter(|key| !key.is_empty()))
    }
}

/// A template writes `${ID:=null}` for a field that it leaves out unless the variable is set.
fn may_become_null(node: &Node) -> bool {
    match &node.value {
        Value::Unknown(text) if !node.marks.has(Marks::QUOTED) => {
            matches!(placeholder::sole_default(text), Some("" | "null" | "~"))
        }
        _ => false,
    }
}
