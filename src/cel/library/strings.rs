//! Functions of text. Positions count characters.

use regex::Regex;

use super::Called;
use crate::cel::value::{Evaluated, Stop, Value, fails};
use crate::cel::work::Work;
use crate::grammar::go_regex::{self, Fault};

/// What compiling a regular expression counts as.
const REGEX_STEPS: usize = 100;

pub fn call<'a>(name: &str, arguments: &[Value<'a>], work: &mut Work) -> Called<'a> {
    use Value::{Bool, Int, List, Text};
    let [Text(text), rest @ ..] = arguments else {
        return Ok(None);
    };
    // A count is optional, and a negative one means no bound.
    let most = match rest.last() {
        Some(Int(count)) => usize::try_from(*count).unwrap_or(usize::MAX),
        _ => usize::MAX,
    };
    let length = || text.chars().count() as i64;
    let position = |offset: Option<usize>| {
        Int(offset.map_or(-1, |offset| text[..offset].chars().count() as i64))
    };
    Ok(Some(match (name, rest) {
        ("size" | ".size", []) => Int(length()),
        (".contains", [Text(part)]) => Bool(text.contains(&**part)),
        (".startsWith", [Text(part)]) => Bool(text.starts_with(&**part)),
        (".endsWith", [Text(part)]) => Bool(text.ends_with(&**part)),
        (".indexOf", [Text(part)]) => position(text.find(&**part)),
        (".lastIndexOf", [Text(part)]) => position(text.rfind(&**part)),
        (".lowerAscii", []) => Value::text(text.to_ascii_lowercase()),
        (".upperAscii", []) => Value::text(text.to_ascii_uppercase()),
        (".trim", []) => Value::text(text.trim().to_owned()),
        (".charAt", [Int(at)]) => substring(text, *at, at.saturating_add(1).min(length()))?,
        (".substring", [Int(start)]) => substring(text, *start, length())?,
        (".substring", [Int(start), Int(end)]) => substring(text, *start, *end)?,
        (".replace", [Text(old), Text(new), ..]) => {
            work.take_bytes(text.matches(&**old).count().saturating_mul(new.len()))?;
            Value::text(text.replacen(&**old, new, most))
        }
        (".split", [Text(separator)]) if separator.is_empty() => {
            list(text.matches(|_| true), work)?
        }
        (".split", [Text(separator), ..]) if !separator.is_empty() => {
            list(text.splitn(most, &**separator), work)?
        }
        ("matches" | ".matches", [Text(pattern)]) => Bool(regex(pattern, work)?.is_match(text)),
        (".find", [Text(pattern)]) => Value::text(
            regex(pattern, work)?
                .find(text)
                .map_or("", |found| found.as_str())
                .to_owned(),
        ),
        (".findAll", [Text(pattern), ..]) => list(
            regex(pattern, work)?
                .find_iter(text)
                .take(most)
                .map(|found| found.as_str()),
            work,
        )?,
        (".format", [List(values)]) => format(text, &work.read_all(values)?)?,
        _ => return Ok(None),
    }))
}

fn substring<'a>(text: &str, start: i64, end: i64) -> Evaluated<'a> {
    if start < 0 || start > end || end > text.chars().count() as i64 {
        return fails("it cuts a string out of range");
    }
    Ok(Value::text(
        text.chars()
            .take(end as usize)
            .skip(start as usize)
            .collect::<String>(),
    ))
}

fn list<'a, 't>(parts: impl Iterator<Item = &'t str>, work: &mut Work) -> Evaluated<'a> {
    parts
        .map(|part| work.take(1).map(|()| Value::text(part.to_owned())))
        .collect()
}

fn regex<'a>(pattern: &str, work: &mut Work) -> Evaluated<'a, Regex> {
    work.take(REGEX_STEPS)?;
    match go_regex::compile(pattern) {
        Ok(regex) => Ok(regex),
        Err(Fault::Invalid(fault)) => fails(format!("its regular expression has {fault}")),
        Err(Fault::Beyond) => Err(Stop::Unknown),
    }
}

/// Follows `%s` and `%d` of plain values, which is what messages use.
fn format<'a>(mut template: &str, values: &[Value]) -> Evaluated<'a> {
    let mut out = String::new();
    let mut values = values.iter();
    while let Some((text, rest)) = template.split_once('%') {
        let (verb, rest) = rest.split_at_checked(1).ok_or(Stop::Unknown)?;
        out += text;
        out += &match (verb, if verb == "%" { None } else { values.next() }) {
            ("%", _) => "%".to_owned(),
            ("s", Some(Value::Text(text))) => text.to_string(),
            ("s", Some(Value::Bool(flag))) => flag.to_string(),
            ("s" | "d", Some(Value::Int(number))) => number.to_string(),
            _ => return Err(Stop::Unknown),
        };
        template = rest;
    }
    Ok(Value::text(out + template))
}
