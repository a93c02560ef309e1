//! The hidden parts of one file.

use std::ops::Range;

/// How firmly a text is hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Secrecy {
    /// Nothing says what it is. Shown where a finding points at it.
    Unlisted,
    /// File content or a command. Only a part of it that a finding points at is shown.
    Content,
    /// Never shown.
    Credential,
}

/// For each secrecy, sorted ranges that do not overlap.
#[derive(Default)]
pub struct Hidden([Vec<Range<usize>>; 3]);

impl Hidden {
    pub(super) fn add(&mut self, range: Range<usize>, secrecy: Secrecy) {
        if !range.is_empty() {
            self.0[secrecy as usize].push(range);
        }
    }

    pub(super) fn finish(mut self) -> Self {
        for ranges in &mut self.0 {
            ranges.sort_by_key(|range| range.start);
            ranges.dedup_by(|next, last| {
                let overlaps = next.start < last.end;
                if overlaps {
                    last.end = last.end.max(next.end);
                }
                overlaps
            });
        }
        self
    }

    /// The first range of this secrecy that overlaps `place`.
    pub fn overlapping(&self, place: Range<usize>, secrecy: Secrecy) -> Option<&Range<usize>> {
        let ranges = &self.0[secrecy as usize];
        let first = ranges.get(ranges.partition_point(|range| range.end <= place.start))?;
        (first.start < place.end).then_some(first)
    }

    /// The ranges of this secrecy that start within `place`.
    pub(super) fn within(&self, place: Range<usize>, secrecy: Secrecy) -> &[Range<usize>] {
        let ranges = &self.0[secrecy as usize];
        let first = |offset| ranges.partition_point(|range| range.start < offset);
        &ranges[first(place.start)..first(place.end)]
    }

    /// The content that `place` is a part of, unless it is all of it.
    pub fn content_around(&self, place: &Range<usize>) -> Option<&Range<usize>> {
        let content = self.overlapping(place.start..place.start + 1, Secrecy::Content)?;
        (content.start < place.start).then_some(content)
    }

    /// Whether a finding at `place` must keep quiet about the value there.
    pub(super) fn hides_all_of(&self, place: Range<usize>) -> bool {
        let is_whole_content = self.overlapping(place.clone(), Secrecy::Content).is_some()
            && self.content_around(&place).is_none();
        is_whole_content || self.overlapping(place, Secrecy::Credential).is_some()
    }
}
