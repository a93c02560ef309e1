//! The tree that every document is read into.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;
use smol_str::SmolStr;

use super::key::{Digest, Key, keys_in};
use super::scalar::{self, Number};
use crate::grammar::stand_in;
use crate::source::Span;

/// A value and the place where it was written. Children are shared, so a clone is cheap.
#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    pub span: Span,
    pub marks: Marks,
}

/// Scalars keep their spelling, since `1.30` and `0644` do not read as they look.
#[derive(Clone, Debug)]
pub enum Value {
    Null,
    Bool(SmolStr),
    Number(SmolStr),
    String(SmolStr),
    /// Filled in later, by a variable or a patch that cannot be evaluated. Holds the text, if any.
    Unknown(SmolStr),
    List(Arc<[Node]>),
    Map(Arc<[Entry]>),
}

impl Value {
    /// What an unquoted scalar is read as.
    pub(super) fn of_plain(text: &str) -> Self {
        match text {
            _ if scalar::is_null(text) => Self::Null,
            _ if scalar::boolean(text).is_some() => Self::Bool(text.into()),
            _ if scalar::number(text).is_some() => Self::Number(text.into()),
            _ => Self::String(text.into()),
        }
    }

    /// The string that a scalar becomes as a map key.
    pub(super) fn into_key(self) -> Option<SmolStr> {
        match self {
            Self::String(text) | Self::Unknown(text) => Some(text),
            Self::Bool(text) => Some(scalar::boolean(&text)?.to_string().into()),
            Self::Number(text) => Some(scalar::number(&text)?.to_string().into()),
            Self::Null | Self::List(_) | Self::Map(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks(u8);

impl Marks {
    pub const NONE: Self = Self(0);
    /// A quoted or block scalar: a string whatever it holds.
    pub const QUOTED: Self = Self(1);
    /// A map or list to which more may be added.
    pub const OPEN: Self = Self(2);
    /// The text at the span is not simply this value (an alias, an anchor, a substitution), so no fix may edit it.
    pub const INDIRECT: Self = Self(4);
    /// Written in `[ ]` or `{ }`.
    pub const FLOW: Self = Self(8);
    /// A string holding `{{` or `{%`, which some template engine will rewrite.
    pub const BRACES: Self = Self(16);
    /// A map with a lost entry in it or below it.
    pub const LOSSY: Self = Self(32);

    /// A quoted scalar into which a variable's value was put.
    pub const FILLED: Self = Self(64);
    /// It has an anchor, so it may be used elsewhere in its file.
    pub const ANCHOR: Self = Self(128);

    pub fn has(self, mark: Self) -> bool {
        self.0 & mark.0 != 0
    }

    pub fn with(self, mark: Self, wanted: bool) -> Self {
        if wanted { Self(self.0 | mark.0) } else { self }
    }
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// Change it with `rename`, which keeps `digest` in step.
    pub key: SmolStr,
    digest: Digest,
    pub key_span: Span,
    pub value: Node,
    /// Why kubectl drops this entry, if it does.
    pub lost: Option<Loss>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// The same key is written again below.
    Repeated,
    /// A `<<` below brings the same key.
    MergedOver,
    /// It came from a `<<`, and a key below replaces it, as its author meant.
    Overridden,
}

impl Entry {
    #[inline]
    pub fn new(key: impl Into<SmolStr>, key_span: Span, value: Node) -> Self {
        let key = key.into();
        Self {
            digest: Digest::of(&key),
            key,
            key_span,
            value,
            lost: None,
        }
    }

    pub fn with_value(&self, value: Node) -> Self {
        Self {
            key: self.key.clone(),
            value,
            ..*self
        }
    }

    pub fn rename(&mut self, key: impl Into<SmolStr>) {
        self.key = key.into();
        self.digest = Digest::of(&self.key);
    }

    pub fn digest(&self) -> Digest {
        self.digest
    }

    #[inline]
    pub fn has_key_of(&self, other: &Self) -> bool {
        self.digest == other.digest && (self.digest.is_whole() || self.key == other.key)
    }

    pub fn key_is_unknown(&self) -> bool {
        stand_in::has_substitution(&self.key)
    }
}

impl Node {
    pub fn new(value: Value, span: Span) -> Self {
        Self {
            value,
            span,
            marks: Marks::NONE,
        }
    }

    /// A string that no file spells out, shown at `span`.
    pub fn string(text: &str, span: Span) -> Self {
        let marks = Marks::INDIRECT
            .with(Marks::QUOTED, true)
            .with(Marks::BRACES, scalar::has_braces(text));
        let value = if text.contains("${") {
            Value::Unknown(text.into())
        } else {
            Value::String(text.into())
        };
        Self { value, span, marks }
    }

    pub fn unknown(span: Span) -> Self {
        Self::new(Value::Unknown(SmolStr::default()), span)
    }

    pub fn map(entries: Vec<Entry>, span: Span) -> Self {
        Self::new(Value::Map(entries.into()), span)
    }

    pub fn list(items: Vec<Node>, span: Span) -> Self {
        Self::new(Value::List(items.into()), span)
    }

    #[inline]
    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    #[inline]
    pub fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_))
    }

    #[inline]
    pub fn is_list(&self) -> bool {
        matches!(self.value, Value::List(_))
    }

    /// Whether the value is yet to be filled in, by a variable or a template.
    #[inline]
    pub fn is_unknown(&self) -> bool {
        matches!(self.value, Value::Unknown(_)) || self.marks.has(Marks::BRACES)
    }

    /// Whether it is unknown and has a text: one with a variable, a template action or a stand-in.
    pub fn has_placeholder(&self) -> bool {
        self.is_unknown() && self.text().is_some()
    }

    #[inline]
    pub fn is_open(&self) -> bool {
        self.marks.has(Marks::OPEN)
    }

    /// The text of a string, braces and all.
    #[inline]
    pub fn as_str(&self) -> Option<&str> {
        match &self.value {
            Value::String(text) => Some(text),
            _ => None,
        }
    }

    /// The text of any scalar as it was written, placeholders included.
    #[inline]
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Bool(text) | Value::Number(text) | Value::String(text) => Some(text),
            Value::Unknown(text) if !text.is_empty() => Some(text),
            _ => None,
        }
    }

    pub fn as_bool(&self) -> Option<bool> {
        match &self.value {
            Value::Bool(text) => scalar::boolean(text),
            _ => None,
        }
    }

    pub fn as_number(&self) -> Option<Number> {
        match &self.value {
            Value::Number(text) => scalar::number(text),
            _ => None,
        }
    }

    pub fn as_int(&self) -> Option<i64> {
        self.as_number()?.whole()
    }

    #[inline]
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            _ => &[],
        }
    }

    /// Every entry as written, lost ones included.
    #[inline]
    pub fn written_entries(&self) -> &[Entry] {
        match &self.value {
            Value::Map(entries) => entries,
            _ => &[],
        }
    }

    /// The entries that kubectl keeps.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.written_entries()
            .iter()
            .filter(|entry| entry.lost.is_none())
    }

    #[inline]
    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entry_at(Key::new(key))
    }

    #[inline]
    pub fn entry_at(&self, Key { digest, text: key }: Key) -> Option<&Entry> {
        if digest.is_whole() {
            self.entry_by_digest(digest)
        } else {
            self.entry_by_long_key(digest, key)
        }
    }

    fn entry_by_digest(&self, digest: Digest) -> Option<&Entry> {
        self.written_entries().iter().find(|entry| {
            debug_assert_eq!(entry.digest, Digest::of(&entry.key));
            entry.digest == digest && entry.lost.is_none()
        })
    }

    fn entry_by_long_key(&self, digest: Digest, key: &str) -> Option<&Entry> {
        let mut entries = self.written_entries().iter();
        entries.find(|entry| entry.digest == digest && entry.lost.is_none() && entry.key == key)
    }

    /// The string at `key`, if nothing in it is left to fill in.
    #[inline]
    pub fn known_str(&self, key: &str) -> Option<&str> {
        let value = &self.entry(key)?.value;
        value.as_str().filter(|_| !value.is_unknown())
    }

    /// The value at `key`, unless it is null.
    #[inline]
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entry(key)
            .map(|entry| &entry.value)
            .filter(|value| !value.is_null())
    }

    /// The value at a dotted path.
    pub fn at(&self, path: &str) -> Option<&Node> {
        keys_in(path).try_fold(self, Node::get)
    }

    pub fn text_at(&self, path: &str) -> Option<&str> {
        self.at(path)?.text()
    }

    /// How messages name the type of this value.
    pub fn type_name(&self) -> &'static str {
        match self.value {
            Value::Null => "null",
            Value::Bool(_) => "a boolean",
            Value::Number(_) => "a number",
            Value::String(_) => "a string",
            Value::Unknown(_) => "a variable",
            Value::List(_) => "a list",
            Value::Map(_) => "a map",
        }
    }

    /// A list's items, or the values that kubectl keeps of a map.
    pub fn children(&self) -> impl Iterator<Item = &Node> + Clone {
        self.items()
            .iter()
            .chain(self.entries().map(|entry| &entry.value))
    }

    /// The same with lost values too.
    pub fn written_children(&self) -> impl Iterator<Item = &Node> {
        self.items()
            .iter()
            .chain(self.written_entries().iter().map(|entry| &entry.value))
    }

    /// The last child of a written map or list that starts at or before an offset, with its entry in a map.
    pub fn child_at(&self, offset: u32) -> Option<(Option<&Entry>, &Node)> {
        let (items, entries) = (self.items(), self.written_entries());
        if let Some(index) = items
            .partition_point(|item| item.span.start <= offset)
            .checked_sub(1)
        {
            return Some((None, &items[index]));
        }
        let entry = &entries[entries
            .partition_point(|entry| entry.key_span.start <= offset)
            .checked_sub(1)?];
        Some((Some(entry), &entry.value))
    }

    /// The number of values in the tree. A long scalar counts as many, since every reader pays for its length.
    pub fn size(&self) -> usize {
        1 + self.text().map_or(0, |text| text.len() / 256)
            + self.written_children().map(Node::size).sum::<usize>()
    }

    pub fn depth(&self) -> usize {
        self.written_children()
            .map(|child| child.depth() + 1)
            .max()
            .unwrap_or(0)
    }

    /// Whether this node or any below it is unknown or open.
    pub fn holds_unknown(&self) -> bool {
        self.is_unknown() || self.is_open() || self.children().any(Node::holds_unknown)
    }

    /// Whether this scalar, or any below this node, has such a text.
    pub fn has_any_text(&self, test: &impl Fn(&str) -> bool) -> bool {
        match &self.value {
            Value::List(items) => items.iter().any(|item| item.has_any_text(test)),
            Value::Map(_) => self.entries().any(|entry| entry.value.has_any_text(test)),
            _ => self.text().is_some_and(test),
        }
    }

    /// The same whatever the order of keys.
    pub fn content_hash(&self) -> u64 {
        let items = self.items().iter().map(Self::content_hash);
        let start = items.fold(FxBuildHasher.hash_one(self.text()), |sum, item| {
            FxBuildHasher.hash_one((sum, item))
        });
        let pair = |entry: &Entry| FxBuildHasher.hash_one((&entry.key, entry.value.content_hash()));
        self.entries().map(pair).fold(start, u64::wrapping_add)
    }

    /// Equality of values, whatever their spelling, key order and place.
    pub fn same_value(&self, other: &Node) -> bool {
        match (&self.value, &other.value) {
            (Value::Null, Value::Null) => true,
            (Value::Bool(_), Value::Bool(_)) => self.as_bool() == other.as_bool(),
            (Value::Number(_), Value::Number(_)) => {
                self.as_number().map(Number::float) == other.as_number().map(Number::float)
            }
            (Value::String(a), Value::String(b)) | (Value::Unknown(a), Value::Unknown(b)) => a == b,
            (Value::List(a), Value::List(b)) => {
                a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| a.same_value(b))
            }
            (Value::Map(_), Value::Map(_)) => {
                self.entries().count() == other.entries().count()
                    && self.entries().all(|a| {
                        other
                            .entry(&a.key)
                            .is_some_and(|b| a.value.same_value(&b.value))
                    })
            }
            _ => false,
        }
    }
}
