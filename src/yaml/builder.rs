//! Builds the tree from a parser's events: types scalars, expands aliases and applies merge keys.

use std::ops::Range;

use base64::Engine;
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::mask::Masked;
use super::node::{Entry, Loss, Marks, Node, Value};
use super::problem::Problem;
use super::scalar;
use crate::grammar::stand_in;
use crate::limits;
use crate::source::{FileId, Span};

pub type Built<T = ()> = Result<T, Box<Problem>>;

/// The anchor and tag written before a node.
#[derive(Default)]
pub struct Properties {
    pub anchor: Option<String>,
    pub tag: Option<String>,
}

struct Frame {
    is_map: bool,
    start: usize,
    end: usize,
    marks: Marks,
    anchor: Option<String>,
    /// Where this collection's children begin in the builder's stacks.
    first_child: usize,
    key: Option<Key>,
    /// The entries that came from a `<<`.
    merged: Vec<Range<usize>>,
}

struct Key {
    text: SmolStr,
    span: Span,
    merges: bool,
}

pub struct Builder<'a> {
    file: FileId,
    masked: &'a Masked<'a>,
    /// Where the masked text begins in its file.
    offset: usize,
    frames: Vec<Frame>,
    items: Vec<Node>,
    entries: Vec<Entry>,
    anchors: FxHashMap<String, Node>,
    root: Option<Node>,
    pub nodes: usize,
    alias_nodes: usize,
    pub unknown_values: usize,
}

impl<'a> Builder<'a> {
    pub fn new(file: FileId, masked: &'a Masked<'a>, offset: usize) -> Self {
        Self {
            file,
            masked,
            offset,
            frames: Vec::new(),
            items: Vec::new(),
            entries: Vec::new(),
            anchors: FxHashMap::default(),
            root: None,
            nodes: 0,
            alias_nodes: 0,
            unknown_values: 0,
        }
    }

    /// Ends a document and returns its root, if it got that far.
    pub fn finish(&mut self) -> Option<Node> {
        self.frames.clear();
        self.items.clear();
        self.entries.clear();
        self.anchors.clear();
        self.root.take()
    }

    pub fn has_root(&self) -> bool {
        self.root.is_some()
    }

    pub fn in_flow(&self) -> bool {
        self.frames
            .last()
            .is_some_and(|frame| frame.marks.has(Marks::FLOW))
    }

    #[inline]
    pub fn span(&self, range: Range<usize>) -> Span {
        self.place(range).0
    }

    /// With whether a variable was filled in there.
    #[inline]
    pub fn place(&self, range: Range<usize>) -> (Span, bool) {
        let (range, substituted) = self.masked.written_range(range);
        (
            Span::new(
                self.file,
                self.offset + range.start,
                self.offset + range.end,
            ),
            substituted,
        )
    }

    pub fn scalar(
        &mut self,
        text: &str,
        quoted: bool,
        range: Range<usize>,
        properties: Properties,
    ) -> Built {
        let (end, tag) = (range.end, properties.tag.as_deref());
        let mut node = self.typed(text, quoted, range, tag, self.expects_key())?;
        self.unknown_values += usize::from(matches!(node.value, Value::Unknown(_)));
        if let Some(name) = properties.anchor {
            node.marks = node.marks.with(Marks::INDIRECT, true);
            self.anchor(name, &mut node);
        }
        self.add(node, end)
    }

    /// What a scalar means.
    pub fn typed(
        &self,
        text: &str,
        quoted: bool,
        range: Range<usize>,
        tag: Option<&str>,
        is_key: bool,
    ) -> Built<Node> {
        let (span, substituted) = self.place(range.clone());
        let tag = tag.map(|tag| tag.strip_prefix("tag:yaml.org,2002:").unwrap_or("str"));
        let is_string = tag.map_or(quoted, |tag| {
            !matches!(tag, "int" | "float" | "bool" | "null")
        });
        let value = match self.masked.restore(range, text) {
            Some(restored) => Value::Unknown(restored.into()),
            None if tag == Some("binary") => decode_binary(text, span)?,
            None if !is_key && stand_in::is_marked(text) => Value::Unknown(text.into()),
            None if is_string => Value::String(text.into()),
            None if scalar::is_not_finite(text) => {
                return Err(Problem::syntax(
                    "number",
                    span,
                    "this number has no JSON form",
                    "quote it, or write a finite number",
                ));
            }
            None => Value::of_plain(text),
        };
        let marks = Marks::NONE
            .with(Marks::QUOTED, is_string)
            .with(Marks::FILLED, quoted && substituted)
            .with(Marks::BRACES, scalar::has_braces(text))
            .with(Marks::INDIRECT, substituted || tag.is_some());
        Ok(Node { value, span, marks })
    }

    fn expects_key(&self) -> bool {
        self.frames
            .last()
            .is_some_and(|frame| frame.is_map && frame.key.is_none())
    }

    pub fn alias(&mut self, anchor: &str, range: Range<usize>) -> Built {
        let span = self.span(range.clone());
        let Some(node) = self.anchors.get(anchor) else {
            let help = "define the anchor above it in the same document, or quote a value that starts with `*`";
            return Err(Problem::syntax(
                "alias",
                span,
                "this alias names no finished anchor",
                help,
            ));
        };
        self.alias_nodes += node.size();
        if self.alias_nodes > limits::ALIAS_NODES_PER_FILE {
            let fault = format!(
                "aliases expand this file by more than {} values",
                limits::ALIAS_NODES_PER_FILE
            );
            return Err(Problem::limit(
                "aliases",
                span,
                &fault,
                "nest fewer aliases inside one another",
            ));
        }
        self.check_depth(node.depth(), range.clone())?;
        let copy = Node {
            span,
            ..node.indirect_copy(None)
        };
        self.add(copy, range.end)
    }

    pub fn open(
        &mut self,
        is_map: bool,
        flow: bool,
        start: usize,
        anchor: Option<String>,
    ) -> Built {
        self.check_depth(1, start..start)?;
        self.frames.push(Frame {
            is_map,
            start,
            end: start,
            marks: Marks::NONE
                .with(Marks::FLOW, flow)
                .with(Marks::INDIRECT, anchor.is_some()),
            anchor,
            first_child: if is_map {
                self.entries.len()
            } else {
                self.items.len()
            },
            key: None,
            merged: Vec::new(),
        });
        Ok(())
    }

    /// Closes the innermost collection. A block collection ends with its last child, a flow one at `end`.
    pub fn close(&mut self, end: usize) -> Built {
        let Some(frame) = self.frames.pop() else {
            return Ok(());
        };
        let end = if frame.marks.has(Marks::FLOW) {
            end.max(frame.end)
        } else {
            frame.end
        };
        let mut marks = frame.marks;
        let value = if frame.is_map {
            let entries = &mut self.entries[frame.first_child..];
            marks = marks.with(Marks::LOSSY, mark_losses(entries, &frame.merged));
            Value::Map(self.entries.drain(frame.first_child..).collect())
        } else {
            Value::List(self.items.drain(frame.first_child..).collect())
        };
        let span = self.span(frame.start..end);
        let mut node = Node { value, span, marks };
        if let Some(name) = frame.anchor {
            self.anchor(name, &mut node);
        }
        self.add(node, end)
    }

    fn check_depth(&self, more: usize, range: Range<usize>) -> Built {
        if self.frames.len() + more > limits::YAML_DEPTH {
            return Err(too_deep(self.span(range)));
        }
        Ok(())
    }

    fn anchor(&mut self, name: String, node: &mut Node) {
        // An edit inside an anchored node would also change every alias of it.
        if !self.frames.iter().any(|frame| frame.anchor.is_some()) {
            *node = node.indirect_copy(None);
        }
        self.anchors.insert(name, node.clone());
        node.marks = node.marks.with(Marks::ANCHOR, true);
    }

    fn add(&mut self, node: Node, end: usize) -> Built {
        self.nodes += 1;
        if self.nodes > limits::NODES_PER_FILE {
            return Err(too_many(node.span));
        }
        let Some(frame) = self.frames.last_mut() else {
            self.root = Some(node);
            return Ok(());
        };
        frame.end = frame.end.max(end);
        frame.marks = frame.marks.with(Marks::LOSSY, node.marks.has(Marks::LOSSY));
        if !frame.is_map {
            // `[${KEYS}]` may stand for any number of items.
            let is_open = may_be_any_type(&node) && frame.marks.has(Marks::FLOW);
            frame.marks = frame.marks.with(Marks::OPEN, is_open);
            self.items.push(node);
            return Ok(());
        }
        match frame.key.take() {
            None => {
                frame.marks = frame.marks.with(Marks::OPEN, node.is_unknown());
                frame.key = Some(key(node)?);
            }
            Some(key) if key.merges => frame.merge(node, &mut self.entries)?,
            Some(key) => self.entries.push(Entry::new(key.text, key.span, node)),
        }
        Ok(())
    }
}

impl Frame {
    /// Takes in the value of a `<<`.
    #[cold]
    fn merge(&mut self, node: Node, entries: &mut Vec<Entry>) -> Built {
        if may_be_any_type(&node) {
            self.marks = self.marks.with(Marks::OPEN, true);
            return Ok(());
        }
        let start = entries.len() - self.first_child;
        let maps = if node.is_list() {
            node.items()
        } else {
            std::slice::from_ref(&node)
        };
        // The first map of a list wins, so it is applied last.
        for map in maps.iter().rev() {
            if !map.is_map() {
                return Err(Problem::syntax(
                    "merge",
                    map.span,
                    "`<<` can only merge maps",
                    "point the alias at a map",
                ));
            }
            self.marks = self.marks.with(Marks::OPEN, map.is_open());
            entries.extend(map.entries().cloned());
        }
        self.merged.push(start..entries.len() - self.first_child);
        Ok(())
    }
}

pub fn may_be_any_type(node: &Node) -> bool {
    matches!(node.value, Value::Unknown(_)) && !node.marks.has(Marks::QUOTED)
}

#[cold]
fn too_deep(span: Span) -> Box<Problem> {
    let fault = format!(
        "this document nests more than {} levels deep",
        limits::YAML_DEPTH
    );
    Problem::limit("depth", span, &fault, "flatten it, or exclude the file")
}

#[cold]
fn too_many(span: Span) -> Box<Problem> {
    let fault = format!(
        "this file holds more than {} values",
        limits::NODES_PER_FILE
    );
    Problem::limit("nodes", span, &fault, "split it into several files")
}

fn key(node: Node) -> Built<Key> {
    let merges = node.as_str() == Some("<<") && !node.marks.has(Marks::QUOTED);
    let (span, is_map) = (node.span, node.is_map());
    match node.value.into_key() {
        Some(text) => Ok(Key { text, span, merges }),
        None if is_map => Err(Problem::syntax(
            "braces",
            span,
            "YAML reads an unquoted `{{ … }}` as a map used as a key",
            "quote it: '{{ … }}'",
        )),
        None => Err(Problem::syntax(
            "key",
            span,
            "this key is empty, null or a list",
            "write a string as the key, quoted if need be",
        )),
    }
}

/// Marks each entry that a later one replaces, and says whether there was any.
pub fn mark_losses(entries: &mut [Entry], merged: &[Range<usize>]) -> bool {
    let distinct = entries.len() <= 24
        && (1..entries.len()).all(|later| {
            entries[..later]
                .iter()
                .all(|entry| !entry.has_key_of(&entries[later]))
        });
    if distinct {
        return false;
    }
    let is_merged = |index: usize| {
        merged
            .get(merged.partition_point(|range| range.end <= index))
            .is_some_and(|range| range.contains(&index))
    };
    let mut latest = FxHashMap::default();
    for index in 0..entries.len() {
        if let Some(earlier) = latest.insert(entries[index].key.clone(), index) {
            entries[earlier].lost = Some(match (is_merged(earlier), is_merged(index)) {
                (true, _) => Loss::Overridden,
                (false, true) => Loss::MergedOver,
                (false, false) => Loss::Repeated,
            });
        }
    }
    latest.len() < entries.len()
}

fn decode_binary(text: &str, span: Span) -> Built<Value> {
    let packed: String = text.split_whitespace().collect();
    match base64::engine::general_purpose::STANDARD.decode(packed) {
        Ok(bytes) => Ok(Value::String(
            String::from_utf8_lossy(&bytes).as_ref().into(),
        )),
        Err(_) => Err(Problem::syntax(
            "binary",
            span,
            "this `!!binary` value is not base64",
            "encode it, or drop the tag",
        )),
    }
}
