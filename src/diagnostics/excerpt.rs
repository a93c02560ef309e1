//! A few lines around a finding: clipped, escaped and with secrets hidden.

use std::ops::Range;

use super::redact::{Hidden, Secrecy, split_key, without_credentials};
use crate::source::Text;

const WIDTH: usize = 160;
/// How much of a long line is shown before the place.
const LEAD: usize = 60;

#[derive(Clone, Debug, Default)]
pub struct Excerpt {
    pub first_line: usize,
    pub lines: Vec<String>,
    /// The bytes of its own line that the finding is about.
    pub highlight: Range<usize>,
}

/// Characters that move a terminal's cursor, or reorder or hide the text around them.
pub fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
        || matches!(c, '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}')
}

/// `text` with every unsafe character spelt out.
pub fn printable(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unsafe(c) {
            out.extend(c.escape_default())
        } else {
            out.push(c)
        }
    }
    out
}

/// A text that may quote what users wrote, made fit for output: with no credential, no unsafe character and
/// no overlong word.
pub fn sentence(text: &str) -> String {
    const LONGEST: usize = 700;
    let clip = |part: &str, most: usize| {
        part.char_indices()
            .nth(most)
            .map_or_else(|| part.to_owned(), |(at, _)| format!("{}…", &part[..at]))
    };
    let clipped: Vec<String> = without_credentials(text)
        .split('`')
        .take(LONGEST)
        .enumerate()
        .map(|(index, part)| clip(part, if index % 2 == 1 { WIDTH } else { LONGEST }))
        .collect();
    printable(&clip(&clipped.join("`"), 2 * LONGEST))
}

impl Excerpt {
    /// Hides the place itself, which is on `line`.
    pub fn hide_highlight(&mut self, line: usize) {
        if let Some(text) = self.lines.get_mut(line - self.first_line) {
            text.replace_range(self.highlight.clone(), &"*".repeat(self.highlight.len()));
        }
    }
}

/// `place` lies within one line.
pub fn around(text: &Text, place: Range<usize>, hidden: &Hidden) -> Excerpt {
    let line = text.line_of(place.start);
    let has_text =
        |line: usize| (1..=text.line_count()).contains(&line) && !text.line(line).is_empty();
    let first_line = if has_text(line - 1) { line - 1 } else { line };
    let last_line = if has_text(line + 1) { line + 1 } else { line };
    let mut excerpt = Excerpt {
        first_line,
        ..Excerpt::default()
    };
    for current in first_line..=last_line {
        let (drawn, highlight) = draw_line(text.as_str(), text.line_range(current), &place, hidden);
        if current == line {
            excerpt.highlight = highlight;
        }
        excerpt.lines.push(drawn);
    }
    excerpt
}

/// The line as it is shown, and the bytes of that which stand for `place`.
fn draw_line(
    source: &str,
    whole: Range<usize>,
    place: &Range<usize>,
    hidden: &Hidden,
) -> (String, Range<usize>) {
    let is_own = whole.start <= place.start && place.start <= whole.end;
    let mut drawn = String::new();
    let mut start = whole.start;
    if is_own && place.start > whole.start + WIDTH - 20 {
        start = (place.start - LEAD..=place.start)
            .find(|&at| source.is_char_boundary(at))
            .unwrap_or(start);
        drawn.push('…');
    }
    // Inside a document that is written as content, the keys show where the place is.
    let content = hidden.content_around(place);
    let body = source[whole.clone()].trim_start_matches([' ', '-']);
    let key_end = whole.end - split_key(body).1.len();
    let is_hidden = |at: usize| {
        let around = |secrecy| hidden.overlapping(at..at + 1, secrecy);
        let is_needed = content
            .is_some_and(|content| content.contains(&at) && (place.contains(&at) || at < key_end));
        let is_pointed_at =
            |range: &Range<usize>| range.start <= place.start && place.start <= range.end;
        around(Secrecy::Credential).is_some()
            || (around(Secrecy::Content).is_some() && !is_needed)
            || around(Secrecy::Unlisted).is_some_and(|range| !is_pointed_at(range))
    };
    let (mut from, mut to, mut shown) = (None, None, start);
    for (offset, c) in source[start..whole.end.max(start)]
        .char_indices()
        .take(WIDTH)
    {
        let at = start + offset;
        from = from.or((at >= place.start).then_some(drawn.len()));
        to = to.or((at >= place.end).then_some(drawn.len()));
        match c {
            ' ' => drawn.push(' '),
            '\t' => drawn.push('→'),
            _ if is_hidden(at) && !is_block_header(source, at) => drawn.push('*'),
            _ if is_unsafe(c) => drawn.extend(c.escape_default()),
            _ => drawn.push(c),
        }
        shown = at + c.len_utf8();
    }
    let highlight = from.unwrap_or(drawn.len())..to.unwrap_or(drawn.len());
    if shown < whole.end {
        drawn.push('…');
    }
    (drawn, highlight)
}

/// Whether the character at `at` is the `|` or `>` that opens a block, or the sign after it.
pub fn is_block_header(source: &str, at: usize) -> bool {
    let after = source[at..].trim_start_matches(['|', '>', '-', '+']);
    let sign = source[..source.len() - after.len()].trim_end_matches(['-', '+']);
    after.len() < source.len() - at
        && after.starts_with(['\n', '\r'])
        && (sign.ends_with(" |") || sign.ends_with(" >"))
}
