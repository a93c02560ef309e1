//! YAML's literal blocks, found by indentation, since the text around them need not parse.

use std::ops::Range;

use crate::template::Traced;

fn margin_of(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

fn least_margin(text: &str) -> usize {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    lines.map(margin_of).min().unwrap_or(0)
}

/// Some whole lines, without the indentation that they share.
pub fn without_margin(text: &Traced, lines: Range<usize>) -> Traced {
    let margin = least_margin(&text.as_str()[lines.clone()]);
    text.outdented(lines, margin, &[' ', '\t'])
}

pub fn has_top_key(text: &str, key: &str) -> bool {
    let lines = || {
        text.lines()
            .filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#'))
    };
    let margin = lines().map(margin_of).min().unwrap_or(0);
    lines().any(|line| {
        line[margin..]
            .strip_prefix(key)
            .is_some_and(|it| it.starts_with(':'))
    })
}

/// The text of each block that has an `apiVersion` and whose key is wanted. An item's key is `-`.
pub fn blocks(text: &Traced, is_wanted: &dyn Fn(&str) -> bool) -> Vec<Traced> {
    let mut found = Vec::new();
    let mut lines = text.as_str().split_inclusive('\n').peekable();
    while let Some(line) = lines.next() {
        let header = line.trim_end().trim_end_matches(['+', '-']);
        let Some(before) = header.strip_suffix(" |") else {
            continue;
        };
        let key = before.trim_start_matches([' ', '-']);
        let (key, margin) = match key.trim_end().strip_suffix(':') {
            Some(name) => (name, before.len() - key.len()),
            None => ("-", margin_of(line)),
        };
        let start = text.range_of(line).end;
        let mut end = start;
        while let Some(inner) = lines.next_if(|it| it.trim().is_empty() || margin_of(it) > margin) {
            end += inner.len();
        }
        if is_wanted(key) && text.as_str()[start..end].contains("apiVersion") {
            found.push(without_margin(text, start..end));
        }
    }
    found
}
