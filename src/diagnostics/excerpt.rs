//! A few lines around a finding: clipped, escaped and with secrets hidden.

use std::ops::Range;

use crate::source::Text;

const WIDTH: usize = 160;
/// How much of a long line is shown before the place.
const LEAD: usize = 60;

#[derive(Clone, Debug, Default)]
pub struct Excerpt {
    pub first_line: usize,
    pub text: String,
    /// The bytes of `text` that the finding is about.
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

/// A printable text with any overlong word cut short, since messages quote what users wrote.
pub fn sentence(text: &str) -> String {
    const LONGEST: usize = 700;
    let clip = |part: &str, most: usize| {
        part.char_indices()
            .nth(most)
            .map_or_else(|| part.to_owned(), |(at, _)| format!("{}…", &part[..at]))
    };
    let clipped: Vec<String> = text
        .split('`')
        .take(LONGEST)
        .enumerate()
        .map(|(index, part)| clip(part, if index % 2 == 1 { WIDTH } else { LONGEST }))
        .collect();
    printable(&clip(&clipped.join("`"), 2 * LONGEST))
}

/// `place` lies within one line. `hidden` is sorted.
pub fn around(text: &Text, place: Range<usize>, hidden: &[Range<usize>]) -> Excerpt {
    let source = text.as_str();
    let line = text.line_of(place.start);
    let has_text =
        |line: &usize| (1..=text.line_count()).contains(line) && !text.line(*line).is_empty();
    let first_line = Some(line - 1).filter(has_text).unwrap_or(line);
    let mut excerpt = Excerpt {
        first_line,
        ..Excerpt::default()
    };
    for current in first_line..=Some(line + 1).filter(has_text).unwrap_or(line) {
        let whole = text.line_range(current);
        let is_far = current == line && place.start > whole.start + WIDTH - 20;
        let start = if is_far {
            (place.start - LEAD..=place.start)
                .find(|&at| source.is_char_boundary(at))
                .unwrap_or(whole.start)
        } else {
            whole.start
        };
        excerpt.text += if is_far { "…" } else { "" };
        let mut marks = [None, None];
        let mut shown = start;
        for (at, c) in source[start..whole.end.max(start)]
            .char_indices()
            .take(WIDTH)
            .map(|(at, c)| (start + at, c))
        {
            for (mark, edge) in marks.iter_mut().zip([place.start, place.end]) {
                *mark = mark.or((at >= edge).then_some(excerpt.text.len()));
            }
            let is_hidden = hidden
                .get(hidden.partition_point(|range| range.end <= at))
                .is_some_and(|range| range.contains(&at));
            match c {
                ' ' | '\t' => excerpt.text.push(if c == ' ' { ' ' } else { '→' }),
                _ if is_hidden => excerpt.text.push('*'),
                _ if is_unsafe(c) => excerpt.text.extend(c.escape_default()),
                _ => excerpt.text.push(c),
            }
            shown = at + c.len_utf8();
        }
        if current == line {
            let [from, to] = marks.map(|mark| mark.unwrap_or(excerpt.text.len()));
            excerpt.highlight = from..to;
        }
        excerpt.text += if shown < whole.end { "…\n" } else { "\n" };
    }
    excerpt
}
