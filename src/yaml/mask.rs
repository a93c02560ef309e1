//! Makes a text with placeholders parse. clusterctl substitutes before it parses, and `[${A}]`
//! is not YAML, so variables with a value are filled in and the rest are covered with filler.

use std::borrow::Cow;
use std::ops::Range;

use crate::grammar::delimiters;
use crate::grammar::placeholder::{self, Substitutions, TooDeep, Variables};

/// Opens each filler. It is from the private use area, and shorter than any placeholder.
const FILLER: char = '\u{E000}';

/// The limit that a variable passes, with its offset.
#[derive(Debug)]
pub enum Excess {
    Depth(usize),
    Size(usize),
}

pub struct Masked<'a> {
    /// What the parser reads.
    pub text: Cow<'a, str>,
    /// `text` with the placeholders still legible.
    unmasked: Cow<'a, str>,
    fillers: Vec<Range<usize>>,
    /// Each substitution, as its range in `text` and in the file.
    substitutions: Vec<(Range<usize>, Range<usize>)>,
}

impl<'a> Masked<'a> {
    pub fn new(written: &'a str, variables: &Variables) -> Result<Self, Excess> {
        let mut fillers = placeholder::find(written).map_err(|TooDeep(at)| Excess::Depth(at))?;
        let mut unmasked = Cow::Borrowed(written);
        let mut substitutions = Vec::new();
        if !variables.is_empty() && !fillers.is_empty() {
            let mut text = String::new();
            let mut copied = 0;
            let mut values = Substitutions::new(variables);
            for range in fillers {
                let value = values.evaluate(&written[range.clone()]);
                if values.is_exhausted() {
                    return Err(Excess::Size(range.start));
                }
                let Some(value) = value else { continue };
                text += &written[copied..range.start];
                copied = range.end;
                substitutions.push((text.len()..text.len() + value.len(), range));
                text += &value;
            }
            text += &written[copied..];
            fillers = placeholder::find(&text).map_err(|_| Excess::Depth(0))?;
            unmasked = Cow::Owned(text);
        }
        let mut actions = delimiters::foreign_values(&unmasked);
        if !actions.is_empty() {
            fillers.append(&mut actions);
            fillers.sort_by_key(|filler| filler.start);
            fillers.dedup_by(|inner, outer| inner.start < outer.end);
        }
        let text = if fillers.is_empty() {
            unmasked.clone()
        } else {
            Cow::Owned(cover(&unmasked, &fillers))
        };
        Ok(Self {
            text,
            unmasked,
            fillers,
            substitutions,
        })
    }

    /// Puts the placeholders back into the scalar read from `range`; `None` if it has none.
    pub fn restore(&self, range: Range<usize>, value: &str) -> Option<String> {
        if self.fillers.is_empty() || !value.contains(FILLER) {
            return None;
        }
        let first = self
            .fillers
            .partition_point(|filler| filler.start < range.start);
        let mut out = String::new();
        let mut rest = value;
        for filler in self.fillers[first..]
            .iter()
            .take_while(|filler| filler.end <= range.end)
        {
            let Some(at) = rest.find(FILLER) else { break };
            out += &rest[..at];
            out += &self.unmasked[filler.clone()];
            rest = rest.get(at + filler.len()..).unwrap_or_default();
        }
        Some(out + rest)
    }

    /// The range in the file that a range of `text` came from, and whether a variable was filled in there.
    #[inline]
    pub fn written_range(&self, range: Range<usize>) -> (Range<usize>, bool) {
        if self.substitutions.is_empty() {
            (range, false)
        } else {
            self.before_substitution(range)
        }
    }

    fn before_substitution(&self, range: Range<usize>) -> (Range<usize>, bool) {
        let before_start = self
            .substitutions
            .partition_point(|(new, _)| new.start <= range.start);
        let before_end = self
            .substitutions
            .partition_point(|(new, _)| new.start < range.end);
        let last = |count: usize| count.checked_sub(1).map(|index| &self.substitutions[index]);
        let (start, inside) = match last(before_start) {
            Some((new, old)) if range.start < new.end => (old.start, true),
            Some((new, old)) => (old.end + range.start - new.end, false),
            None => (range.start, false),
        };
        let end = last(before_end).map_or(range.end, |(new, old)| {
            old.end + range.end.saturating_sub(new.end)
        });
        (start..end.max(start), inside || before_end > before_start)
    }

    /// The piece of `text` with every line blanked that a placeholder stands for, or may turn into a
    /// comment; `None` if it has none.
    pub fn without_placeholder_lines(&self, piece: Range<usize>) -> Option<String> {
        let is_placeholder = |line: &str| {
            line.trim()
                .strip_prefix(FILLER)
                .map(|rest| rest.trim_start_matches('_'))
                .is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '#']))
        };
        let lines = self.text[piece].split_inclusive('\n');
        lines.clone().any(is_placeholder).then(|| {
            lines
                .map(|line| {
                    if is_placeholder(line) {
                        " ".repeat(line.len() - 1) + "\n"
                    } else {
                        line.to_owned()
                    }
                })
                .collect()
        })
    }
}

fn cover(text: &str, placeholders: &[Range<usize>]) -> String {
    let mut out = String::with_capacity(text.len());
    for range in placeholders {
        out += &text[out.len()..range.start];
        out.push(FILLER);
        out.extend(std::iter::repeat_n('_', range.len() - FILLER.len_utf8()));
    }
    let rest = &text[out.len()..];
    out + rest
}
