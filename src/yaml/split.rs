//! Cuts a stream into documents by lines, before any parsing, as kubectl does.

use std::ops::Range;

use crate::source::Marker;

pub struct Piece {
    pub range: Range<usize>,
    /// Text after this piece's closing `---` that is no comment; kubectl refuses it.
    pub bad_separator: Option<Range<usize>>,
}

pub fn pieces(text: &str) -> Vec<Piece> {
    let bytes = text.as_bytes();
    let first = text.starts_with("---").then_some(0);
    static SEPARATOR: Marker = Marker::new("\n---");
    let later = SEPARATOR.places_in(text).map(|at| at + 1);
    let mut pieces = Vec::new();
    let mut start = 0;
    for at in first.into_iter().chain(later) {
        let next = memchr::memchr(b'\n', &bytes[at..]).map_or(text.len(), |length| at + length + 1);
        let line = text[at..next].trim_end();
        let rest = line[3..].trim_start();
        let bad_separator =
            (!rest.is_empty() && !rest.starts_with('#')).then_some(at..at + line.len());
        pieces.push(Piece {
            range: start..at,
            bad_separator,
        });
        start = next;
    }
    pieces.push(Piece {
        range: start..text.len(),
        bad_separator: None,
    });
    pieces
}

/// The first line in `text` that is neither blank, a comment nor a `...` marker.
pub fn first_content(text: &str) -> Option<Range<usize>> {
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let content = line.strip_prefix("...").unwrap_or(line).trim_start();
        if !content.is_empty() && !content.starts_with('#') {
            let at = start + line.len() - content.len();
            return Some(at..at + content.trim_end().len());
        }
        start += line.len();
    }
    None
}
