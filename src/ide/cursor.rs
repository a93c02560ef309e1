//! Where an offset lies in a document, going by indentation and brackets alone, since the text may be unfinished.

use std::ops::Range;

use crate::tables::moves::EACH;

/// Stands at the offset while the text is scanned.
const MARK: char = '\u{1}';

/// A key, or `[]` for an item of a list.
#[derive(Clone, PartialEq)]
struct Step {
    name: String,
    /// Tells one item of a list from the next.
    serial: usize,
    column: usize,
}

/// A key with its value, or a word with no colon.
struct Pair {
    holder: Vec<Step>,
    key: Option<String>,
    value: String,
}

pub struct Cursor {
    pairs: Vec<Pair>,
    own: usize,
    /// Whether it is in a key that has its colon already.
    pub is_in_key: bool,
    /// The name or value that it is in, which may be empty.
    pub word: Range<usize>,
}

impl Cursor {
    /// `None` in a comment or a block of text.
    pub fn at(text: &str, offset: usize) -> Option<Self> {
        let (before, after) = text.split_at_checked(offset)?;
        let start = before.rfind("\n---").map_or(0, |at| at + 1);
        let end = after.find("\n---").unwrap_or(after.len());
        let mut scanner = Scanner::default();
        for line in format!("{}{MARK}{}", &before[start..], &after[..end]).lines() {
            scanner.line(line);
        }
        let mut pairs = scanner.pairs;
        let key_has_mark = |pair: &Pair| pair.key.as_ref().is_some_and(|key| key.contains(MARK));
        let own = pairs
            .iter()
            .position(|pair| key_has_mark(pair) || pair.value.contains(MARK))?;
        let is_in_key = key_has_mark(&pairs[own]);
        let pair = &mut pairs[own];
        for part in pair.key.iter_mut().chain([&mut pair.value]) {
            *part = unquoted(&part.replace(MARK, "")).to_owned();
        }
        let is_part = |c: char| c.is_alphanumeric() || "-_./".contains(c);
        let word = before.trim_end_matches(is_part).len()
            ..text.len() - after.trim_start_matches(is_part).len();
        Some(Self {
            pairs,
            own,
            is_in_key,
            word,
        })
    }

    /// The keys that lead to the map or list item that it is in.
    pub fn holder(&self) -> Vec<&str> {
        self.pairs[self.own]
            .holder
            .iter()
            .map(|step| step.name.as_str())
            .collect()
    }

    /// The key of its line; `None` if there is no colon yet.
    pub fn key(&self) -> Option<&str> {
        self.pairs[self.own].key.as_deref()
    }

    /// The keys that lead to its value.
    pub fn path(&self) -> Vec<&str> {
        self.holder().into_iter().chain(self.key()).collect()
    }

    pub fn value(&self) -> &str {
        &self.pairs[self.own].value
    }

    /// The other keys, with their values, of the map that the first `depth` keys of `holder` lead to.
    pub fn entries_at(&self, depth: usize) -> impl Iterator<Item = (&str, &str)> {
        let holder = &self.pairs[self.own].holder[..depth];
        let others = self
            .pairs
            .iter()
            .enumerate()
            .filter(move |(at, pair)| *at != self.own && pair.holder == holder);
        others.filter_map(|(_, pair)| Some((pair.key.as_deref()?, pair.value.as_str())))
    }

    pub fn value_at(&self, depth: usize, key: &str) -> Option<&str> {
        self.entries_at(depth)
            .find(|(own, _)| *own == key)
            .map(|(_, value)| value)
    }

    pub fn sibling(&self, key: &str) -> Option<&str> {
        self.value_at(self.pairs[self.own].holder.len(), key)
    }
}

#[derive(Default)]
struct Scanner {
    pairs: Vec<Pair>,
    steps: Vec<Step>,
    serial: usize,
    /// The column of the key or dash whose block of text is being passed over.
    block: Option<usize>,
}

impl Scanner {
    fn enter(&mut self, name: &str, column: usize) {
        self.serial += 1;
        self.steps.push(Step {
            name: unquoted(&name.replace(MARK, "")).to_owned(),
            serial: self.serial,
            column,
        });
    }

    fn note(&mut self, key: Option<&str>, value: &str) {
        self.pairs.push(Pair {
            holder: self.steps.clone(),
            key: key.map(|key| unquoted(key).to_owned()),
            value: unquoted(value).to_owned(),
        });
    }

    fn line(&mut self, line: &str) {
        let line = line.split(" #").next().unwrap_or(line).trim_end();
        let mut rest = line.trim_start();
        let column = |rest: &str| line.len() - rest.len();
        if rest.is_empty()
            || rest.starts_with('#')
            || self.block.is_some_and(|parent| column(rest) > parent)
        {
            return;
        }
        while let Some(item) = rest
            .strip_prefix('-')
            .filter(|item| item.is_empty() || item.starts_with(' '))
        {
            // A list may stand at the column of its key.
            let dash = column(rest);
            self.steps
                .retain(|step| step.column < dash || (step.column == dash && step.name != EACH));
            self.enter(EACH, dash);
            rest = item.trim_start();
        }
        let start = column(rest);
        self.steps.retain(|step| step.column < start);
        let (key, value) = split_key(rest);
        let parent = key
            .map(|_| start)
            .or(self.steps.last().map(|step| step.column));
        self.block = parent.filter(|_| value.starts_with(['|', '>']));
        let is_in_brackets = value.starts_with(['{', '[']);
        self.note(key, if is_in_brackets { "" } else { value });
        if let Some(key) = key {
            self.enter(key, start);
        }
        if is_in_brackets {
            self.brackets(value);
        }
    }

    fn brackets(&mut self, text: &str) {
        let depth = self.steps.len();
        // For each open bracket: how many steps there were before it.
        let mut open = Vec::new();
        for piece in text.split_inclusive(['{', '[', ',', '}', ']']) {
            let body = piece.trim_end_matches(['{', '[', ',', '}', ']']);
            let (key, value) = split_key(body.trim());
            if !body.trim().is_empty() {
                self.note(key, value);
            }
            let before = self.steps.len();
            match &piece[body.len()..] {
                sign @ ("{" | "[") if open.len() < crate::limits::YAML_DEPTH => {
                    open.push(before);
                    key.into_iter()
                        .chain((sign == "[").then_some(EACH))
                        .for_each(|name| self.enter(name, usize::MAX));
                }
                "}" | "]" => self.steps.truncate(open.pop().unwrap_or(depth)),
                "," if self.steps[depth..]
                    .last()
                    .is_some_and(|step| step.name == EACH)
                    && key.is_none() =>
                {
                    self.steps.pop();
                    self.enter(EACH, usize::MAX);
                }
                _ => {}
            }
        }
        self.steps.truncate(depth);
    }
}

fn split_key(text: &str) -> (Option<&str>, &str) {
    let ends_key = |(at, _): &(usize, &str)| {
        text[at + 1..].is_empty() || text[at + 1..].starts_with([' ', MARK])
    };
    match text.match_indices(':').find(ends_key) {
        Some((at, _)) if !text.starts_with(['{', '[']) => {
            (Some(&text[..at]), text[at + 1..].trim())
        }
        _ => (None, text),
    }
}

fn unquoted(text: &str) -> &str {
    text.trim_matches(['"', '\''])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn path(text: &str) -> Option<String> {
        let cursor = Cursor::at(&text.replace('¦', ""), text.find('¦')?)?;
        Some(cursor.path().join("."))
    }

    #[test]
    fn unfinished_text_has_a_path() {
        for (text, wanted) in [
            ("x: 1\n---\na:\n  b:\n  - c: 1\n    ¦\nd: [", Some("a.b.[]")),
            ("a:\n  - b: 1\n  - c: x¦", Some("a.[].c")),
            ("a:\n  b: 1\n¦", Some("")),
            ("a: {b: [{c: 1}, {d: ¦", Some("a.b.[].d")),
            ("a: {b: {c: 1}, ¦}", Some("a")),
            ("a: |\n  b: ¦", None),
            ("a: 1 # ¦", None),
        ] {
            assert_eq!(path(text).as_deref(), wanted, "{text}");
        }
    }
}
