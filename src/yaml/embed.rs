//! A document inside a string, read with the spans that its values have in the file around it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Entry, Marks, Node, Stream, Value};
use crate::grammar::placeholder::Variables;
use crate::source::Span;

/// Leads from a place in a string's value to the place where that text is written.
pub struct OffsetMap {
    /// Sorted by their place in the value.
    lines: Vec<Line>,
    /// Where text is shown that has no line of its own, such as decoded or folded text.
    fallback: Span,
    /// Every line is written exactly as it reads, so that a fix may edit it.
    is_exact: bool,
}

/// One line, without its indentation and its line break.
struct Line {
    in_value: Range<usize>,
    in_file: Range<usize>,
    /// False if a variable was filled in.
    is_same: bool,
}

/// Each line that is not blank, trimmed, with its offset.
fn trimmed_lines(text: &str) -> Vec<(usize, &str)> {
    let mut lines = Vec::with_capacity(16);
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let content = line.trim_start();
        if !content.is_empty() {
            lines.push((start + line.len() - content.len(), content.trim_end()));
        }
        start += line.len();
    }
    lines
}

impl OffsetMap {
    /// Shows all of a value at one place.
    pub fn at(fallback: Span) -> Self {
        Self {
            lines: Vec::new(),
            fallback,
            is_exact: false,
        }
    }

    /// `written` is the text of the file at `scalar`, from which `value` was read or rendered.
    pub fn new(value: &str, scalar: Span, written: &str, fallback: Span) -> Self {
        if !written.starts_with('|') {
            return Self::at(fallback);
        }
        let inner = trimmed_lines(value);
        let outer = &trimmed_lines(written)[1..];
        let line = |(at, text): (usize, &str), (offset, source): (usize, &str)| {
            let start = scalar.start as usize + offset;
            Line {
                in_value: at..at + text.len(),
                in_file: start..start + source.len(),
                is_same: text == source,
            }
        };
        let pairs = || inner.iter().copied().zip(outer.iter().copied());
        let is_the_block = inner.len() == outer.len()
            && pairs().all(|(inner, outer)| inner.1 == outer.1 || outer.1.contains("${"));
        let lines: Vec<Line> = if is_the_block {
            pairs().map(|(inner, outer)| line(inner, outer)).collect()
        } else {
            // A template made the value, so only a line that it spells out once can be found.
            let mut offsets: FxHashMap<&str, Option<usize>> = FxHashMap::default();
            for &(offset, text) in outer {
                let only = offsets.entry(text).and_modify(|only| *only = None);
                only.or_insert(Some(offset));
            }
            let find = |&(at, text): &(usize, &str)| {
                Some(line((at, text), ((*offsets.get(text)?)?, text)))
            };
            inner.iter().filter_map(find).collect()
        };
        Self {
            is_exact: is_the_block && lines.iter().all(|line| line.is_same),
            lines,
            fallback,
        }
    }

    /// The last line that starts at or before `offset`.
    fn line_before(&self, offset: usize) -> Option<&Line> {
        let count = self
            .lines
            .partition_point(|line| line.in_value.start <= offset);
        self.lines[..count].last()
    }

    /// Where a range of the value is written.
    pub fn span(&self, range: Range<usize>) -> Span {
        let first = self.line_before(range.start);
        let Some(first) = first.filter(|line| range.start <= line.in_value.end) else {
            return self.fallback;
        };
        if !first.is_same {
            return Span::new(self.fallback.file, first.in_file.start, first.in_file.start);
        }
        let shifted = |line: &Line, offset: usize| {
            (line.in_file.start + (offset - line.in_value.start)).min(line.in_file.end)
        };
        let last = self.line_before(range.end).unwrap_or(first);
        Span::new(
            self.fallback.file,
            shifted(first, range.start),
            shifted(last, range.end),
        )
    }

    /// Where the line at or before an offset ends, for a fault that lies between lines.
    pub fn point(&self, offset: usize) -> Span {
        let Some(line) = self.line_before(offset) else {
            return self.fallback;
        };
        let offset = offset.min(line.in_value.end);
        self.span(offset..offset)
    }

    /// Reads the value, or a text of the same length in which some of it is covered.
    pub fn parse(&self, value: &str) -> Stream {
        let mut stream = super::parse(value, self.fallback.file, 0, &Variables::new());
        // Moving the spans copies what aliases share, so the tree must not outgrow its text.
        let size: usize = stream.documents.iter().map(|it| it.root.size()).sum();
        let is_small = size <= crate::limits::COPIED_NODES + value.len();
        for document in &mut stream.documents {
            document.extent = self.span(document.extent.range());
            document.root = if is_small {
                self.moved(&document.root)
            } else {
                Node::unknown(self.fallback)
            };
        }
        for problem in &mut stream.problems {
            problem.span = self.point(problem.span.start as usize);
            problem.context = None;
        }
        stream.comment_only.clear();
        stream
    }

    fn moved(&self, node: &Node) -> Node {
        let moved_entry = |entry: &Entry| {
            let mut moved = entry.with_value(self.moved(&entry.value));
            moved.key_span = self.span(entry.key_span.range());
            moved
        };
        let value = match &node.value {
            Value::List(items) => Value::List(items.iter().map(|item| self.moved(item)).collect()),
            Value::Map(entries) => Value::Map(entries.iter().map(moved_entry).collect()),
            scalar => scalar.clone(),
        };
        Node {
            value,
            span: self.span(node.span.range()),
            marks: node.marks.with(Marks::INDIRECT, !self.is_exact),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::FileId;

    /// The written text that the value at `path` is shown at.
    fn shown<'a>(written: &'a str, value: &str, path: &str) -> &'a str {
        let scalar = Span::new(FileId(0), 0, written.len());
        let map = OffsetMap::new(value, scalar, written, Span::new(FileId(0), 0, 1));
        let stream = map.parse(value);
        &written[stream
            .documents
            .last()
            .unwrap()
            .root
            .at(path)
            .unwrap()
            .span
            .range()]
    }

    #[test]
    fn a_block_keeps_its_lines_however_it_is_saved() {
        let value = "a: 1\n---\n\nb:\n  c: two\n";
        for written in [
            "|\n  a: 1\n  ---\n\n  b:\n    c: two\n",
            "|2- # note\r\n      a: 1\r\n      ---\r\n   \r\n      b:\r\n        c: two\r\n",
        ] {
            assert_eq!(shown(written, value, "b.c"), "two");
        }
    }

    #[test]
    fn a_template_shows_the_lines_that_it_spells_out() {
        let written = "|\n  - content: |\n      a: {{ .a }}\n      b: two\n";
        assert_eq!(shown(written, "a: 1\nb: two\n", "b"), "two");
        assert_eq!(shown(written, "a: 1\nb: two\n", "a"), "|");
    }
}
