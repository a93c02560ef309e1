//! Reads a made text in which holes stand for whole lines. Each opens only the map or the list that its
//! indentation puts it in.

use std::ops::Range;

use super::{Entry, Marks, Node, Stream, Value};
use crate::grammar::placeholder::{self, HOLE, Variables};
use crate::source::{FileId, Span};

/// With more in one text, each would cost a copy of its path for little gain.
const MOST_HOLES: usize = 2000;

pub fn parse_with_holes(text: &str, file: FileId, variables: &Variables) -> Stream {
    let holes = lines_of_holes(text);
    if holes.is_empty() || holes.len() > MOST_HOLES {
        return super::parse(text, file, 0, variables);
    }
    let mut blanked = String::with_capacity(text.len());
    for hole in &holes {
        blanked += &text[blanked.len()..hole.start];
        blanked.extend(std::iter::repeat_n(' ', hole.len()));
    }
    blanked += &text[blanked.len()..];
    let mut stream = super::parse(&blanked, file, 0, variables);
    stream.unknown_values += holes.len();
    for range in holes {
        let hole = Hole {
            whole: text,
            span: Span::new(file, range.start, range.end),
        };
        let mut documents = stream.documents.iter_mut();
        if let Some(document) = documents.find(|it| it.extent.contains(hole.span)) {
            hole.fill(&mut document.root, None);
        }
    }
    stream
}

/// The lines that hold nothing but holes, without their blanks.
fn lines_of_holes(text: &str) -> Vec<Range<usize>> {
    if !text.contains(HOLE) {
        return Vec::new();
    }
    let is_hole = |line: &&str| {
        line.starts_with(HOLE)
            && placeholder::replace(line, |_| String::new())
                .trim()
                .is_empty()
    };
    let range = |line: &str| {
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        start..start + line.len()
    };
    text.lines()
        .map(str::trim)
        .filter(is_hole)
        .map(range)
        .collect()
}

struct Hole<'a> {
    whole: &'a str,
    span: Span,
}

impl Hole<'_> {
    fn column_of(&self, span: Span) -> usize {
        let before = self.whole.get(..span.start as usize).unwrap_or_default();
        before.len() - before.rfind('\n').map_or(0, |at| at + 1)
    }

    fn text(&self) -> &str {
        &self.whole[self.span.range()]
    }

    fn as_node(&self) -> Node {
        Node::new(Value::Unknown(self.text().into()), self.span)
    }

    /// `node` is the last value that starts before the hole. `margin` is the column of its key or its dash.
    fn fill(&self, node: &mut Node, margin: Option<usize>) {
        let (column, own) = (self.column_of(self.span), self.column_of(node.span));
        let is_block = (node.is_map() || node.is_list()) && !node.marks.has(Marks::FLOW);
        let goes_on = node.span.end > self.span.start;
        if !is_block {
            // A list may be level with its key.
            if goes_on || margin.is_some_and(|it| it < column || (it == column && node.is_null())) {
                let text = [node.text().unwrap_or_default(), self.text()].concat();
                node.value = Value::Unknown(text.into());
            }
        } else if own > column && goes_on {
            // What follows may belong to a key within the hole.
            node.value = self.as_node().value;
        } else if own <= column {
            self.fill_last_child(node, own);
            if own == column {
                self.add_to(node);
            }
        }
    }

    fn fill_last_child(&self, node: &mut Node, margin: usize) {
        let start = self.span.start;
        if let Some(entry) = node
            .entries_mut()
            .take_while(|it| it.key_span.start < start)
            .last()
        {
            return self.fill(&mut entry.value, Some(margin));
        }
        let items = node.items_mut().iter_mut();
        if let Some(item) = items.take_while(|it| it.span.start < start).last() {
            self.fill(item, Some(margin));
        }
    }

    /// The hole's name stays in the tree, so that a plan can tell whether it has changed.
    fn add_to(&self, node: &mut Node) {
        let start = self.span.start;
        if node.is_list() {
            let position = node.items().partition_point(|it| it.span.start < start);
            node.edit_items(|items| items.insert(position, self.as_node()));
        } else if node.entry(self.text()).is_none() {
            let mut entries = node.written_entries().to_vec();
            let position = entries.partition_point(|it| it.key_span.start < start);
            entries.insert(position, Entry::new(self.text(), self.span, self.as_node()));
            node.value = Value::Map(entries.into());
        }
        node.open();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Node {
        let text = text.replace('?', "${UNKNOWN_1}");
        let stream = parse_with_holes(&text, FileId(0), &Variables::new());
        stream.documents[0].root.clone()
    }

    #[test]
    fn a_hole_opens_only_what_it_is_in() {
        let root = read("a:\n  b:\n    c: 1\n  ?\nd:\n  ?\ne: |\n  text\n  ?\nf:\n  - 1\n  ?\n");
        let is_open = |path| root.at(path).unwrap().is_open();
        assert_eq!(
            ["", "a", "a.b", "f"].map(is_open),
            [false, true, false, true]
        );
        assert!(
            ["d", "e"]
                .iter()
                .all(|key| root.get(key).unwrap().is_unknown())
        );
    }

    #[test]
    fn lines_that_may_belong_to_a_hole_are_unknown() {
        assert!(
            read("a:\n  b: 1\n?\n  c: 2\n")
                .get("a")
                .unwrap()
                .is_unknown()
        );
    }
}
