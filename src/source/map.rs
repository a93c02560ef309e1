//! Where each byte of a made text came from.

use std::ops::Range;

use super::text::Span;

/// What a stretch of made text stands on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Provenance {
    /// The template's own text, or the action that printed it.
    pub template: Option<Span>,
    /// Where the value that it shows was written.
    pub value: Option<Span>,
    pub how: How,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum How {
    /// The text at `template`, byte for byte.
    Literal,
    /// The value's own text, perhaps cut, quoted or indented. A fix may edit the value.
    Copied,
    /// Worked out, as a sum or a checksum is.
    #[default]
    Derived,
}

impl Provenance {
    pub fn literal(text: Span) -> Self {
        Self {
            template: Some(text),
            value: None,
            how: How::Literal,
        }
    }

    /// What an action prints of its own.
    pub fn action(action: Span) -> Self {
        Self {
            template: Some(action),
            ..Self::default()
        }
    }

    /// That of a part of the stretch, counted from its start.
    fn narrowed(self, part: Range<usize>) -> Self {
        match self.template {
            Some(text) if self.how == How::Literal => {
                let start = text.start as usize;
                Self::literal(Span::new(text.file, start + part.start, start + part.end))
            }
            _ => self,
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Run {
    end: u32,
    provenance: Provenance,
}

/// The stretches of a text, in order. An empty one stands for an action that printed nothing.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    runs: Vec<Run>,
}

impl SourceMap {
    /// The number of stretches.
    pub fn size(&self) -> usize {
        self.runs.len()
    }

    fn start_of(&self, position: usize) -> usize {
        position
            .checked_sub(1)
            .map_or(0, |before| self.runs[before].end as usize)
    }

    /// Adds a stretch of so many bytes.
    pub fn push(&mut self, length: usize, provenance: Provenance) {
        let is_printed = provenance.template.is_some() && provenance.how != How::Literal;
        if length == 0 && provenance.value.is_none() && !is_printed {
            return;
        }
        let end = (self.start_of(self.runs.len()) + length) as u32;
        match self.runs.last_mut() {
            Some(last) if last.provenance == provenance && provenance.how != How::Literal => {
                last.end = end
            }
            _ => self.runs.push(Run { end, provenance }),
        }
    }

    /// The stretches that meet a range, each cut to it. Empty ones at either of its ends count.
    pub fn within(&self, range: Range<usize>) -> impl Iterator<Item = (Range<usize>, Provenance)> {
        let first = self
            .runs
            .partition_point(|run| (run.end as usize) < range.start);
        (first..self.runs.len())
            .map(|at| (self.start_of(at), self.runs[at]))
            .take_while(move |(start, _)| *start <= range.end)
            .filter_map(move |(start, run)| {
                let end = run.end as usize;
                let cut = start.max(range.start)..end.min(range.end);
                let provenance = run.provenance.narrowed(cut.start - start..cut.end - start);
                (start == end || !cut.is_empty()).then_some((cut, provenance))
            })
    }

    /// Where the values that the text shows were written.
    pub fn values(&self) -> impl Iterator<Item = Span> {
        self.runs.iter().filter_map(|run| run.provenance.value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::FileId;

    #[test]
    fn a_range_gives_its_part_of_literal_text_and_empty_values_at_its_end() {
        let at = |start, end| Span::new(FileId(1), start, end);
        let value = Provenance {
            value: Some(at(90, 95)),
            ..Provenance::action(at(16, 30))
        };
        let mut map = SourceMap::default();
        map.push(6, Provenance::literal(at(10, 16)));
        map.push(0, value);
        map.push(4, Provenance::literal(at(30, 34)));
        assert_eq!(
            map.within(2..6).collect::<Vec<_>>(),
            [(2..6, Provenance::literal(at(12, 16))), (6..6, value)]
        );
    }
}
