//! What to hide in text that did not parse, going by its lines alone.

use std::ops::Range;

use super::hidden::{Hidden, Secrecy};
use super::{patterns, tree};

pub fn hide(text: &str, range: Range<usize>, hidden: &mut Hidden) {
    let mut start = range.start;
    for piece in text.get(range).unwrap_or_default().split_inclusive("\n---") {
        if tree::names_a_secret(piece) {
            hidden.add(start..start + piece.len(), Secrecy::Credential);
        } else {
            hide_lines(piece, start, hidden);
        }
        start += piece.len();
    }
}

fn hide_lines(piece: &str, mut start: usize, hidden: &mut Hidden) {
    // The column of the key whose block of content or commands is being read.
    let mut block: Option<usize> = None;
    for line in piece.split_inclusive('\n') {
        let indent = line.len() - line.trim_start().len();
        let body = line.trim_start_matches([' ', '\t', '-']);
        let column = line.len() - body.len();
        let end = start + line.trim_end().len();
        let is_item = line.trim_start().starts_with("- ");
        if block
            .is_some_and(|key| indent > key || (indent == key && is_item) || body.trim().is_empty())
        {
            // No finding can need this text: it is not known where a value in it starts.
            hidden.add(start + column..end, Secrecy::Credential);
        } else if !body.starts_with('#') {
            let (key, value) = split_key(body);
            let value_start = start + line.len() - value.len();
            let is_private =
                tree::holds_content(key) || patterns::names_a_credential(key) && key != "secret";
            block = (is_private || value.starts_with(['|', '>'])).then_some(column);
            if is_private {
                hidden.add(value_start..end, Secrecy::Credential);
            } else if !tree::IDENTITY_KEYS.contains(&key) && !patterns::is_harmless_value(value) {
                hidden.add(value_start..end, Secrecy::Unlisted);
            }
            // On a line of JSON or flow YAML, content may start anywhere.
            let inner = ["content\":", "content:", "Commands\":", "Commands:"]
                .iter()
                .filter_map(|key| Some(value.find(key)? + key.len()));
            if let Some(at) = inner.min() {
                hidden.add(value_start + at..end, Secrecy::Credential);
            }
        }
        start += line.len();
    }
}

/// A line's key, and what follows it. A line with no key is all value.
pub fn split_key(body: &str) -> (&str, &str) {
    let is_word = |key: &str| {
        key.chars()
            .all(|c| c.is_ascii_alphanumeric() || "-_./\"".contains(c))
    };
    match body.split_once(':') {
        Some((key, value))
            if is_word(key)
                && (key.ends_with('"')
                    || value.is_empty()
                    || value.starts_with([' ', '\r', '\n'])) =>
        {
            (key.trim_matches('"'), value.trim_start_matches(' '))
        }
        _ => ("", body),
    }
}
