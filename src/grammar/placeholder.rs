//! The `${NAME}` syntax of clusterctl and Flux: finding placeholders and evaluating them.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::limits;

use crate::source::Marker;

/// Starts the placeholder that a template prints for what cannot be known.
pub const HOLE: &str = "${UNKNOWN_";

pub type Variables = BTreeMap<String, String>;

/// A placeholder that is nested too deeply, by its offset.
#[derive(Debug, PartialEq, Eq)]
pub struct TooDeep(pub usize);

/// The outermost placeholders in `text`. An escaped `$${NAME}` is one too: the node fills it in.
pub fn find(text: &str) -> Result<Vec<Range<usize>>, TooDeep> {
    let bytes = text.as_bytes();
    let mut found = Vec::new();
    let mut from = 0;
    static OPENING: Marker = Marker::new("${");
    while let Some(start) = OPENING.first_in(&bytes[from..]).map(|at| from + at) {
        let name = text[start + 2..].trim_start_matches(' ').bytes().next();
        if !name
            .is_some_and(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'#' | b'!'))
        {
            from = start + 2;
            continue;
        }
        let (end, closed) = match closing_brace(bytes, start, b"\n\r")? {
            (end, false) => default_of_lines(text, start).map_or((end, false), |end| (end, true)),
            closed => closed,
        };
        if closed {
            let escaped = bytes[from..start]
                .iter()
                .rev()
                .take_while(|&&byte| byte == b'$')
                .count()
                % 2;
            found.push(start - escaped..end);
        }
        from = end;
    }
    Ok(found)
}

/// The end of a placeholder that starts a line and whose default is several lines of one document.
fn default_of_lines(text: &str, start: usize) -> Option<usize> {
    let before = text[..start].trim_end_matches(' ');
    if !before.is_empty() && !before.ends_with('\n') {
        return None;
    }
    let reach = text.len().min(start + limits::VARIABLE_DEFAULT_BYTES);
    let (end, closed) = closing_brace(&text.as_bytes()[..reach], start, b"").ok()?;
    let placeholder = text.get(start..end).filter(|_| closed)?;
    default_in(name_and_operator(placeholder)?.1)?;
    (!placeholder.contains("\n---")).then_some(end)
}

/// Where the placeholder at `start` ends, and whether it closed before any of `stops`.
fn closing_brace(bytes: &[u8], start: usize, stops: &[u8]) -> Result<(usize, bool), TooDeep> {
    let mut depth = 0;
    for (at, byte) in bytes.iter().enumerate().skip(start + 1) {
        match byte {
            b'{' if depth == limits::VARIABLE_DEPTH => return Err(TooDeep(start)),
            b'{' => depth += 1,
            b'}' if depth == 1 => return Ok((at + 1, true)),
            b'}' => depth -= 1,
            _ if stops.contains(byte) => return Ok((at, false)),
            _ => {}
        }
    }
    Ok((bytes.len(), false))
}

/// Whether a text holds a `${NAME}`. `${1}` is a group of a regular expression.
pub fn is_in(text: &str) -> bool {
    let mut after_marks = text.split("${").skip(1);
    after_marks.any(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// Splits `${NAME:=default}` into `NAME` and `:=default`.
fn name_and_operator(placeholder: &str) -> Option<(&str, &str)> {
    let inner = placeholder
        .strip_prefix("${")?
        .strip_suffix('}')?
        .trim_start_matches(' ');
    let end = inner
        .find(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .unwrap_or(inner.len());
    let (name, operator) = inner.split_at(end);
    Some((
        name,
        if operator.trim().is_empty() {
            ""
        } else {
            operator
        },
    ))
}

fn default_in(operator: &str) -> Option<&str> {
    [":=", ":-", "="]
        .iter()
        .find_map(|mark| operator.strip_prefix(mark))
}

/// The default of a scalar that is one placeholder and nothing else.
pub fn sole_default(text: &str) -> Option<&str> {
    let whole = find(text)
        .ok()?
        .first()
        .is_some_and(|range| range.len() == text.len());
    default_in(name_and_operator(text).filter(|_| whole)?.1)
}

/// Rewrites each placeholder in `text`.
pub fn replace(text: &str, mut rewrite: impl FnMut(&str) -> String) -> String {
    let mut out = String::new();
    let mut copied = 0;
    for range in find(text).unwrap_or_default() {
        out += &text[copied..range.start];
        copied = range.end;
        out += &rewrite(&text[range]);
    }
    out + &text[copied..]
}

/// `text` with each variable reduced to its name, so that `${ A }` and `${A:=x}` compare equal.
pub fn canonical(text: &str) -> String {
    replace(text, |placeholder| match name_and_operator(placeholder) {
        Some((name, operator)) if operator.is_empty() || default_in(operator).is_some() => {
            format!("${{{name}}}")
        }
        _ => placeholder.to_owned(),
    })
}

/// The value of one placeholder, or `None` while a variable that it needs is unset.
pub fn evaluate(placeholder: &str, variables: &Variables) -> Option<String> {
    Substitutions::new(variables).evaluate(placeholder)
}

/// Fills placeholders in, and counts the text that it makes: each replacement inside another multiplies it.
pub struct Substitutions<'a> {
    variables: &'a Variables,
    made: usize,
}

impl<'a> Substitutions<'a> {
    pub fn new(variables: &'a Variables) -> Self {
        Self { variables, made: 0 }
    }

    pub fn is_exhausted(&self) -> bool {
        self.made > limits::FILE_BYTES
    }

    /// `None` if the value is not known, or the limit is passed.
    pub fn evaluate(&mut self, placeholder: &str) -> Option<String> {
        let (name, operator) = name_and_operator(placeholder)?;
        if name.is_empty() {
            let value = self.variables.get(operator.strip_prefix('#')?)?;
            return Some(value.chars().count().to_string());
        }
        let value = self.variables.get(name)?;
        self.spend(value.len())?;
        if let Some(default) = default_in(operator) {
            return Some(if value.is_empty() {
                self.expand(default)
            } else {
                value.clone()
            });
        }
        let operator = self.expand(operator);
        if let Some((old, new)) = operator
            .strip_prefix("//")
            .and_then(|operands| operands.split_once('/'))
        {
            self.spend(value.matches(old).count().saturating_mul(new.len()))?;
        }
        if operator.contains("${") {
            None
        } else {
            apply(value, &operator)
        }
    }

    fn expand(&mut self, text: &str) -> String {
        replace(text, |inner| {
            self.evaluate(inner).unwrap_or_else(|| inner.to_owned())
        })
    }

    fn spend(&mut self, bytes: usize) -> Option<()> {
        self.made = self.made.saturating_add(bytes);
        (!self.is_exhausted()).then_some(())
    }
}

fn apply(value: &str, operator: &str) -> Option<String> {
    let first = value.chars().next().map_or(0, char::len_utf8);
    let doubled = |mark: char| {
        operator[1..]
            .strip_prefix(mark)
            .map_or((&operator[1..], false), |rest| (rest, true))
    };
    Some(match operator {
        "" => value.to_owned(),
        "^^" => value.to_uppercase(),
        ",," => value.to_lowercase(),
        "^" => value[..first].to_uppercase() + &value[first..],
        "," => value[..first].to_lowercase() + &value[first..],
        _ if operator.starts_with('#') => trim(value, doubled('#'), true)?.to_owned(),
        _ if operator.starts_with('%') => trim(value, doubled('%'), false)?.to_owned(),
        _ if operator.starts_with('/') => substitute(value, &operator[1..])?,
        _ => slice(value, operator.strip_prefix(':')?)?.to_owned(),
    })
}

fn trim<'a>(value: &'a str, (pattern, longest): (&str, bool), prefix: bool) -> Option<&'a str> {
    let glob = globset::GlobBuilder::new(pattern)
        .build()
        .ok()?
        .compile_matcher();
    let mut rests = (0..=value.len())
        .filter(|&at| value.is_char_boundary(at))
        .filter_map(|at| {
            let (head, tail) = value.split_at(at);
            let (cut, rest) = if prefix { (head, tail) } else { (tail, head) };
            glob.is_match(cut).then_some(rest)
        });
    Some(
        if longest == prefix {
            rests.next_back()
        } else {
            rests.next()
        }
        .unwrap_or(value),
    )
}

fn substitute(value: &str, operands: &str) -> Option<String> {
    let mode = operands
        .chars()
        .next()
        .filter(|mark| matches!(mark, '/' | '#' | '%'));
    let operands = &operands[mode.map_or(0, char::len_utf8)..];
    let (at, _) = operands
        .match_indices('/')
        .find(|(at, _)| !operands[..*at].ends_with('\\'))?;
    let [old, new] = [&operands[..at], &operands[at + 1..]].map(|text| text.replace("\\/", "/"));
    let (old, new) = (old.as_str(), new.as_str());
    Some(match mode {
        Some('/') => value.replace(old, new),
        Some('#') => value
            .strip_prefix(old)
            .map_or(value.to_owned(), |rest| format!("{new}{rest}")),
        Some(_) => value
            .strip_suffix(old)
            .map_or(value.to_owned(), |rest| format!("{rest}{new}")),
        None => value.replacen(old, new, 1),
    })
}

fn slice<'a>(value: &'a str, operands: &str) -> Option<&'a str> {
    let (start, length) = match operands.split_once(':') {
        Some((start, length)) => (start, length.parse().ok()?),
        None => (operands, usize::MAX),
    };
    let start = start.parse::<usize>().ok()?.min(value.len());
    value.get(start..start.saturating_add(length).min(value.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_nested_and_escaped_placeholders_only() {
        let text = "$A $(B) ${ C } $${D} ${E:=${F}-x} ${} ${G\n}";
        let found: Vec<_> = find(text)
            .unwrap()
            .into_iter()
            .map(|range| &text[range])
            .collect();
        assert_eq!(found, ["${ C }", "$${D}", "${E:=${F}-x}"]);
    }

    #[test]
    fn a_default_may_span_lines_where_it_starts_one() {
        let text = "${A:-a:\n  b: ${B}\n}\nc: ${C:-\n}\n${D:-\n---\n}";
        let found = find(text).unwrap().into_iter().map(|range| &text[range]);
        assert_eq!(found.collect::<Vec<_>>(), ["${A:-a:\n  b: ${B}\n}"]);
    }

    #[test]
    fn operators_match_clusterctl() {
        let variables = Variables::from([
            ("V".into(), "v1.33.4".into()),
            ("EMPTY".into(), String::new()),
            ("PATH".into(), "clusters/eu/oak".into()),
        ]);
        for (placeholder, value) in [
            ("${ V }", "v1.33.4"),
            ("${V%.*}", "v1.33"),
            ("${V%%.*}", "v1"),
            ("${V#v}", "1.33.4"),
            ("${V##*.}", "4"),
            ("${V:1:4}", "1.33"),
            ("${V//./-}", "v1-33-4"),
            ("${V/#v/r}", "r1.33.4"),
            ("${V^}", "V1.33.4"),
            ("${PATH##*/}", "oak"),
            (r"${PATH//\//-}", "clusters-eu-oak"),
            ("${#V}", "7"),
            ("${EMPTY:=${V}-x}", "v1.33.4-x"),
        ] {
            assert_eq!(
                evaluate(placeholder, &variables).as_deref(),
                Some(value),
                "{placeholder}"
            );
        }
        for placeholder in ["${UNSET:=x}", "$${V}", "${V[@]}"] {
            assert_eq!(evaluate(placeholder, &variables), None, "{placeholder}");
        }
    }
}
