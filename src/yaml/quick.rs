//! A fast reader for the plain block style that most manifests use. It gives up on anything
//! unusual or wrong, and the full parser starts over; a test holds the two to the same tree.

use std::ops::Range;

use smol_str::SmolStr;

use super::builder::{Builder, mark_losses, may_be_any_type};
use super::node::{Entry, Marks, Node, Value};
use super::{runs, scalar};
use crate::grammar::stand_in;
use crate::limits;
use crate::source::Span;

/// What a `SmolStr` holds with no allocation. Its constructor for that is inlined, and the general one is not.
const INLINE_BYTES: usize = 23;
/// libyaml takes nothing longer for a key.
const LONGEST_KEY: usize = 1000;

/// The root of `piece`, which begins at `base`; `None` if the reader gave up.
pub fn parse(piece: &str, base: usize, builder: &mut Builder) -> Option<Node> {
    let is_odd = |byte: u8| !(b' '..=b'~').contains(&byte) & (byte != b'\n');
    if !piece.ends_with('\n')
        || piece
            .as_bytes()
            .chunks(256)
            .any(|chunk| chunk.iter().fold(false, |odd, &byte| odd | is_odd(byte)))
    {
        return None;
    }
    let mut reader = Reader {
        text: piece,
        at: 0,
        line: 0,
        end: 0,
        base,
        depth: 0,
        nodes: builder.nodes + 1,
        unknown_values: builder.unknown_values,
        entries: Vec::with_capacity(32),
        items: Vec::with_capacity(8),
        builder,
    };
    reader.next_content();
    if reader.at == piece.len() || reader.column() != 0 {
        return None;
    }
    let root = reader.map().filter(|_| reader.at == piece.len())?;
    (builder.nodes, builder.unknown_values) = (reader.nodes, reader.unknown_values);
    Some(root)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// As most scalars are: unquoted, from a letter on, all letters, digits and `-./`, and no keyword.
    /// Such a word is a string, unless it has capitals that mark it as a placeholder.
    Word {
        has_capitals: bool,
    },
    Plain,
    Quoted,
}

#[derive(Clone, Copy)]
struct Scalar<'a> {
    text: &'a str,
    style: Style,
    start: usize,
    end: usize,
}

struct Reader<'a, 'b> {
    /// Printable ASCII that ends with a newline.
    text: &'a str,
    at: usize,
    /// Where the current line starts.
    line: usize,
    /// Where the last value ended, and with it each block collection that is over.
    end: usize,
    base: usize,
    depth: usize,
    /// The builder's counts, which it gets back only if all goes well.
    nodes: usize,
    unknown_values: usize,
    /// The children of all the open collections.
    entries: Vec<Entry>,
    items: Vec<Node>,
    builder: &'a Builder<'b>,
}

#[inline(always)]
fn small_string(text: &str) -> SmolStr {
    if text.len() <= INLINE_BYTES {
        SmolStr::new_inline(text)
    } else {
        SmolStr::new(text)
    }
}

impl<'a> Reader<'a, '_> {
    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(b'\n')
    }

    fn is_blank(&self, at: usize) -> bool {
        matches!(self.byte(at), b' ' | b'\n')
    }

    fn column(&self) -> usize {
        self.at - self.line
    }

    fn continues_at(&self, indent: usize) -> bool {
        self.at < self.text.len() && self.column() == indent
    }

    fn is_deeper(&self, indent: usize) -> bool {
        self.at < self.text.len() && self.column() > indent
    }

    fn at_dash(&self) -> bool {
        self.byte(self.at) == b'-' && self.is_blank(self.at + 1)
    }

    fn line_end(&self, from: usize) -> usize {
        memchr::memchr(b'\n', &self.text.as_bytes()[from..])
            .map_or(self.text.len(), |length| from + length)
    }

    #[inline(always)]
    fn skip_spaces(&mut self) {
        self.at += runs::spaces(self.text.as_bytes().get(self.at..).unwrap_or_default());
    }

    /// Moves past spaces, comments and line ends.
    #[inline(always)]
    fn next_content(&mut self) {
        loop {
            self.skip_spaces();
            match self.text.as_bytes().get(self.at) {
                Some(b'#') => self.at = self.line_end(self.at) + 1,
                Some(b'\n') => self.at += 1,
                _ => return,
            }
            self.line = self.at;
        }
    }

    /// Moves to the next line with content if nothing more is on this one, and else to what is.
    #[inline(always)]
    fn leave_line(&mut self) -> bool {
        match self.text.as_bytes()[self.at..] {
            [b'\n', ..] => (self.at, self.line) = (self.at + 1, self.at + 1),
            [b' ', b'a'..=b'z', ..] => {
                self.at += 1;
                return false;
            }
            _ => {
                self.skip_spaces();
                let is_comment = self.byte(self.at) == b'#' && self.byte(self.at - 1) == b' ';
                if !is_comment && self.byte(self.at) != b'\n' {
                    return false;
                }
            }
        }
        self.next_content();
        true
    }

    fn in_file(&self, scalar: Scalar) -> Range<usize> {
        self.base + scalar.start..self.base + scalar.end
    }

    #[inline(always)]
    fn key(&self, scalar: Scalar) -> Option<(SmolStr, Span)> {
        if !self.at_colon() || scalar.end - scalar.start > LONGEST_KEY {
            return None;
        }
        if let Style::Word { .. } = scalar.style {
            let span = self.builder.span(self.in_file(scalar));
            return Some((small_string(scalar.text), span));
        }
        let node = self.typed(scalar, true)?;
        if node.is_unknown() || scalar.text.starts_with("...") {
            return None;
        }
        Some((node.value.into_key()?, node.span))
    }

    #[inline(always)]
    fn node(&mut self, scalar: Scalar) -> Option<Node> {
        self.end = scalar.end;
        if let Style::Word { has_capitals } = scalar.style
            && !(has_capitals && stand_in::is_marked(scalar.text))
        {
            let (span, substituted) = self.builder.place(self.in_file(scalar));
            return Some(Node {
                value: Value::String(small_string(scalar.text)),
                span,
                marks: Marks::NONE.with(Marks::INDIRECT, substituted),
            });
        }
        let node = self.typed(scalar, false)?;
        self.unknown_values += usize::from(matches!(node.value, Value::Unknown(_)));
        Some(node)
    }

    #[inline(never)]
    fn typed(&self, scalar: Scalar, is_key: bool) -> Option<Node> {
        let (is_quoted, range) = (scalar.style == Style::Quoted, self.in_file(scalar));
        let typed = self
            .builder
            .typed(scalar.text, is_quoted, range, None, is_key);
        typed.ok()
    }

    fn count(&mut self, nodes: usize) -> Option<()> {
        self.nodes += nodes;
        (self.nodes <= limits::NODES_PER_FILE).then_some(())
    }

    fn open(&mut self) -> Option<()> {
        self.depth += 1;
        (self.depth <= limits::YAML_DEPTH).then_some(())
    }

    #[inline(always)]
    fn close(&mut self, value: Value, start: usize, marks: Marks) -> Node {
        self.depth -= 1;
        let span = self.builder.span(self.base + start..self.base + self.end);
        Node { value, span, marks }
    }

    /// The entries from `first` on, unless a key is repeated.
    fn take_entries(&mut self, first: usize) -> Option<Value> {
        let entries = &mut self.entries[first..];
        if entries.len() > 1 && mark_losses(entries, &[]) {
            return None;
        }
        Some(Value::Map(self.entries.drain(first..).collect()))
    }

    fn map(&mut self) -> Option<Node> {
        let first_key = self.scalar(false)?;
        self.map_from(first_key)
    }

    fn map_from(&mut self, first_key: Scalar) -> Option<Node> {
        let (indent, first) = (first_key.start - self.line, self.entries.len());
        self.open()?;
        let mut written = first_key;
        loop {
            let (key, span) = self.key(written)?;
            self.at += 1;
            let value = self.value(indent, true)?;
            self.entries.push(Entry::new(key, span, value));
            self.count(2)?;
            if !self.continues_at(indent) {
                break;
            }
            written = self.scalar(false)?;
        }
        if self.is_deeper(indent) {
            return None;
        }
        let value = self.take_entries(first)?;
        Some(self.close(value, first_key.start, Marks::NONE))
    }

    fn at_colon(&self) -> bool {
        self.byte(self.at) == b':' && self.is_blank(self.at + 1)
    }

    fn list(&mut self) -> Option<Node> {
        let (indent, start, first) = (self.column(), self.at, self.items.len());
        self.open()?;
        while self.continues_at(indent) && self.at_dash() {
            self.at += 1;
            let item = self.value(indent, false)?;
            self.items.push(item);
            self.count(1)?;
        }
        if self.is_deeper(indent) {
            return None;
        }
        let value = Value::List(self.items.drain(first..).collect());
        Some(self.close(value, start, Marks::NONE))
    }

    /// Reads what follows a key's colon or an item's dash.
    #[inline(always)]
    fn value(&mut self, indent: usize, after_key: bool) -> Option<Node> {
        let mark_end = self.at;
        if self.leave_line() {
            return match (self.is_deeper(indent), self.at_dash()) {
                (true, true) => self.list(),
                (true, false) => self.map(),
                (false, true) if after_key && self.continues_at(indent) => self.list(),
                (false, _) => self.node(Scalar {
                    text: "",
                    style: Style::Plain,
                    start: mark_end,
                    end: mark_end,
                }),
            };
        }
        let node = match self.byte(self.at) {
            b'|' => return self.literal(indent),
            b'[' | b'{' => self.flow()?,
            _ => {
                let scalar = self.scalar(false)?;
                if !after_key && self.at_colon() {
                    return self.map_from(scalar);
                }
                self.node(scalar)?
            }
        };
        self.leave_line().then_some(node)
    }

    /// Reads a scalar that lies on one line.
    #[inline(always)]
    fn scalar(&mut self, in_flow: bool) -> Option<Scalar<'a>> {
        let (start, rest) = (self.at, &self.text.as_bytes()[self.at..]);
        let (length, has_capitals) = runs::word(rest);
        let is_over = matches!(rest[length..], [b'\n', ..] | [b':', b' ' | b'\n', ..]);
        let word = &self.text[start..start + length];
        let (text, style) = if is_over && rest[0].is_ascii_alphabetic() && !scalar::is_keyword(word)
        {
            self.at += length;
            (word, Style::Word { has_capitals })
        } else {
            self.any_scalar(in_flow)?
        };
        Some(Scalar {
            text,
            style,
            start,
            end: self.at,
        })
    }

    #[inline(never)]
    fn any_scalar(&mut self, in_flow: bool) -> Option<(&'a str, Style)> {
        let start = self.at;
        let first = self.byte(start);
        if matches!(first, b'"' | b'\'') {
            let length = memchr::memchr2(first, b'\n', &self.text.as_bytes()[start + 1..])?;
            let inner = &self.text[start + 1..start + 1 + length];
            self.at = start + length + 2;
            let is_simple = self.byte(self.at - 1) == first
                && self.byte(self.at) != b'\''
                && (first == b'\'' || !inner.contains('\\'));
            return is_simple.then_some((inner, Style::Quoted));
        }
        let is_negative = first == b'-' && self.byte(start + 1).is_ascii_alphanumeric();
        if !(first.is_ascii_alphanumeric()
            || matches!(first, b'/' | b'_' | b'.' | b'$')
            || is_negative)
        {
            return None;
        }
        let mut at = start;
        loop {
            match self.byte(at) {
                b'\n' => break,
                b':' if self.is_blank(at + 1) => break,
                b'#' if self.byte(at - 1) == b' ' => break,
                b',' | b']' | b'}' if in_flow => break,
                b':' | b'?' | b'[' | b'{' if in_flow => return None,
                _ => at += 1,
            }
        }
        let value = self.text[start..at].trim_ascii_end();
        self.at = start + value.len();
        Some((value, Style::Plain))
    }

    /// Reads a `[ ]` or `{ }` that closes on its own line.
    fn flow(&mut self) -> Option<Node> {
        let (start, is_map) = (self.at, self.byte(self.at) == b'{');
        let (closer, first) = if is_map {
            (b'}', self.entries.len())
        } else {
            (b']', self.items.len())
        };
        self.open()?;
        self.at += 1;
        self.skip_spaces();
        while self.byte(self.at) != closer {
            if is_map {
                self.flow_entry()?;
            } else {
                // A placeholder may stand for any number of items.
                let item = self.flow_value().filter(|item| !may_be_any_type(item))?;
                self.items.push(item);
                self.count(1)?;
            }
            self.skip_spaces();
            if self.byte(self.at) != closer {
                (self.byte(self.at) == b',').then(|| self.at += 1)?;
                self.skip_spaces();
            }
        }
        self.at += 1;
        self.end = self.at;
        let value = if is_map {
            self.take_entries(first)?
        } else {
            Value::List(self.items.drain(first..).collect())
        };
        Some(self.close(value, start, Marks::FLOW))
    }

    fn flow_entry(&mut self) -> Option<()> {
        let written = self.scalar(true)?;
        let (key, span) = self.key(written)?;
        self.at += 1;
        self.skip_spaces();
        let value = self.flow_value()?;
        self.entries.push(Entry::new(key, span, value));
        self.count(2)
    }

    fn flow_value(&mut self) -> Option<Node> {
        if matches!(self.byte(self.at), b'[' | b'{') {
            return self.flow();
        }
        let scalar = self.scalar(true)?;
        self.node(scalar)
    }

    /// Reads a `|` or `|-` block whose first line has text.
    fn literal(&mut self, indent: usize) -> Option<Node> {
        let start = self.at;
        let strip = self.byte(start + 1) == b'-';
        let mut at = start + 1 + usize::from(strip);
        (self.byte(at) == b'\n').then(|| at += 1)?;
        let spaces = |line: &str| line.len() - line.trim_start_matches(' ').len();
        let margin = spaces(&self.text[at..]);
        if margin <= indent || self.byte(at + margin) == b'\n' {
            return None;
        }
        let mut value = String::new();
        while at < self.text.len() {
            let line = &self.text[at..self.line_end(at)];
            if spaces(line) < margin.min(line.len()) {
                break;
            }
            value += line.get(margin..).unwrap_or_default();
            value.push('\n');
            at += line.len() + 1;
        }
        value.truncate(value.trim_end_matches('\n').len() + usize::from(!strip));
        let node = self.node(Scalar {
            text: &value,
            style: Style::Quoted,
            start,
            end: start + self.text[start..at].trim_end().len(),
        })?;
        (self.at, self.line) = (at, at);
        self.next_content();
        Some(node)
    }
}
