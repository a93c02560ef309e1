//! How Helm's YAML writer spells a string.

use std::fmt::Write;

use crate::yaml;

/// A line is folded at its first space past this column.
const WIDTH: usize = 80;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Plain,
    Single,
    Double,
    Literal,
}

#[derive(Clone, Copy)]
pub struct Position {
    pub column: usize,
    /// The margin of any further lines.
    pub margin: usize,
    /// A key stays on one line.
    pub is_key: bool,
}

pub fn spell(text: &str, position: Position) -> String {
    match style(text, position.is_key) {
        Style::Plain => folded(text, "", position),
        Style::Single => folded(&text.replace('\'', "''"), "'", position),
        Style::Double => escaped(text, position),
        Style::Literal => literal(text, position.margin),
    }
}

fn is_printable(c: char) -> bool {
    matches!(c, '\n' | ' '..='~' | '\u{A0}'..='\u{FFFD}')
        && !matches!(c, '\u{2028}' | '\u{2029}' | '\u{FEFF}')
}

fn style(text: &str, is_key: bool) -> Style {
    if !text.chars().all(is_printable) {
        return Style::Double;
    }
    if text.contains('\n') {
        let ends_a_line_in_space = text.ends_with(' ') || text.contains(" \n");
        return if is_key || ends_a_line_in_space {
            Style::Double
        } else {
            Style::Literal
        };
    }
    if reads_as_another_type(text) {
        return Style::Double;
    }
    let is_syntax = text.starts_with(|c| " #,[]{}&*!|>'\"%@`".contains(c))
        || ["---", "...", "? ", "- "]
            .iter()
            .any(|it| text.starts_with(it))
        || matches!(text, "?" | "-")
        || text.ends_with([' ', ':'])
        || text.contains(": ")
        || text.contains(" #");
    if is_syntax {
        Style::Single
    } else {
        Style::Plain
    }
}

fn reads_as_another_type(text: &str) -> bool {
    !yaml::reads_as_string(text) || is_in_base_60(text) || is_time(text)
}

fn are_digits(text: &str, lengths: std::ops::RangeInclusive<usize>) -> bool {
    lengths.contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Such as `12:30`, which older parsers read as a number.
fn is_in_base_60(text: &str) -> bool {
    let is_number = |part: &str| part.bytes().all(|it| it.is_ascii_digit() || it == b'_');
    let text = text.strip_prefix(['+', '-']).unwrap_or(text);
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let Some((first, rest)) = whole.split_once(':') else {
        return false;
    };
    let is_place = |part: &str| are_digits(part, 1..=2) && (part.len() == 1 || part < "60");
    is_number(first) && is_number(fraction) && rest.split(':').all(is_place)
}

fn is_time(text: &str) -> bool {
    use chrono::{DateTime, NaiveDate, NaiveDateTime};
    text.split_once('-')
        .is_some_and(|(year, _)| are_digits(year, 4..=4))
        && (NaiveDate::parse_from_str(text, "%Y-%m-%d").is_ok()
            || NaiveDateTime::parse_from_str(text, "%Y-%m-%d %H:%M:%S%.f").is_ok()
            || (DateTime::parse_from_rfc3339(text).is_ok() && !text.contains(' ')))
}

struct Line {
    text: String,
    position: Position,
}

impl Line {
    fn push(&mut self, text: &str) {
        self.text += text;
        self.position.column += text.chars().count();
    }

    fn is_full(&self) -> bool {
        !self.position.is_key && self.position.column > WIDTH
    }

    fn fold(&mut self) {
        let _ = write!(self.text, "\n{:1$}", "", self.position.margin);
        self.position.column = self.position.margin;
    }
}

fn folded(text: &str, quote: &str, position: Position) -> String {
    let mut line = Line {
        text: String::with_capacity(text.len() + 2),
        position,
    };
    line.push(quote);
    let mut previous: Option<&str> = None;

    for word in text.split(' ') {
        if let Some(previous) = previous {
            // Only a lone space between two words may become a line break.
            if line.is_full() && !previous.is_empty() && !word.is_empty() {
                line.fold();
            } else {
                line.push(" ");
            }
        }
        line.push(word);
        previous = Some(word);
    }
    line.push(quote);
    line.text
}

fn escaped(text: &str, position: Position) -> String {
    let mut line = Line {
        text: String::new(),
        position,
    };
    line.push("\"");
    for (at, character) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + character.len_utf8()..]);
        let may_fold = !before.is_empty() && !before.ends_with(' ') && !after.is_empty();
        match character {
            ' ' if may_fold && line.is_full() => {
                line.fold();
                line.push(if after.starts_with(' ') { "\\" } else { "" });
            }
            '"' | '\\' | '\n' => line.push(&escape(character)),
            _ if is_printable(character) => line.push(character.encode_utf8(&mut [0; 4])),
            _ => line.push(&escape(character)),
        }
    }
    line.text + "\""
}

fn escape(character: char) -> String {
    let code = u32::from(character);
    match character {
        '"' | '\\' => format!("\\{character}"),
        '\0' => "\\0".into(),
        '\x07'..='\r' => format!("\\{}", char::from(b"abtnvfr"[code as usize - 7])),
        '\x1b' => "\\e".into(),
        '\u{85}' => "\\N".into(),
        '\u{2028}' => "\\L".into(),
        '\u{2029}' => "\\P".into(),
        '\0'..='\u{FF}' => format!("\\x{code:02X}"),
        '\0'..='\u{FFFF}' => format!("\\u{code:04X}"),
        _ => format!("\\U{code:08X}"),
    }
}

/// Without the line break that ends its last line.
fn literal(text: &str, margin: usize) -> String {
    let mut out = String::from("|");
    if text.starts_with([' ', '\n']) {
        out.push('2');
    }
    if !text.ends_with('\n') {
        out.push('-');
    } else if text == "\n" || text.ends_with("\n\n") {
        out.push('+');
    }
    for line in text.split_terminator('\n') {
        let margin = if line.is_empty() { 0 } else { margin };
        let _ = write!(out, "\n{:margin$}{line}", "");
    }
    out
}
