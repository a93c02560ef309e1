//! The texts that one template gives as its unknown conditions are guessed this way and that.

use std::sync::Arc;

use crate::source::Span;

/// One way through a template.
#[derive(Debug, Default)]
pub struct Course {
    /// The identity of each condition, and how it was guessed.
    pub guesses: Vec<(u64, bool)>,
    /// The stretches of the template that it wrote, sorted. Each says whether its document could be read in full.
    pub written: Vec<(Span, bool)>,
}

impl Course {
    /// Whether the document with this place could be read; `None` if the place was not written.
    pub fn reads(&self, place: Span) -> Option<bool> {
        let before = self
            .written
            .partition_point(|(it, _)| (it.file, it.start) <= (place.file, place.start));
        let (stretch, is_sound) = self.written[..before].last()?;
        (stretch.file == place.file && place.start < stretch.end).then_some(*is_sound)
    }
}

/// What sets a text from a lone template or a script apart from a chart's.
#[derive(Clone, Debug, Default)]
pub struct Excerpt {
    /// All of its template's, for one set of variables.
    pub courses: Arc<[Course]>,
    /// The position of its own.
    pub course: usize,
    /// Another text has the same objects, and the summary counts those.
    pub is_repeat: bool,
    /// It seems to be a patch.
    pub is_partial: bool,
    /// Its template has a twin for another API version.
    pub has_twin: bool,
}
