//! Cuts a traced text into parts that still know where they came from.

use std::ops::Range;

use super::traced::{Hole, Traced};
use crate::source::{FileId, Provenance, Span};

impl Traced {
    /// A whole file, as it is written.
    pub fn of_file(text: &str, file: FileId) -> Self {
        let mut traced = Self::default();
        traced.push(text, Provenance::literal(Span::new(file, 0, text.len())));
        traced
    }

    pub fn copy_from(&mut self, other: &Self, range: Range<usize>) {
        self.push_part((other.as_str(), other.map()), range, None);
    }

    pub fn part(&self, range: Range<usize>) -> Self {
        let mut part = Self::default();
        part.copy_from(self, range);
        part
    }

    /// Where a slice of its own text lies.
    pub fn range_of(&self, slice: &str) -> Range<usize> {
        let start = slice.as_ptr().addr() - self.as_str().as_ptr().addr();
        start..start + slice.len()
    }

    /// The place in a template that a range starts with.
    pub fn place_of(&self, range: Range<usize>) -> Option<Span> {
        let mut parts = self.map().within(range);
        parts.find(|(part, _)| !part.is_empty())?.1.template
    }

    pub fn push_hole(&mut self, hole: Hole, action: Option<Span>) {
        let provenance = action.map(Provenance::action).unwrap_or_default();
        self.push(&hole.to_string(), provenance);
    }

    /// Some whole lines, each without as many as `margin` of the `blanks` that it starts with.
    pub fn outdented(&self, lines: Range<usize>, margin: usize, blanks: &[char]) -> Self {
        let mut out = Self::default();
        for line in self.as_str()[lines].split_inclusive('\n') {
            let own = line.len() - line.trim_start_matches(blanks).len();
            out.copy_from(self, self.range_of(&line[own.min(margin)..]));
        }
        out
    }
}
