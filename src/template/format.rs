//! Values as Go's `fmt` and `encoding/json` write them.

use std::fmt::Write;

use super::function::Work;
use super::value::{Returned, Value, beyond, unknown};
use crate::grammar::go;

pub const NO_VALUE: &str = "<no value>";

/// What an action writes.
pub fn printed(value: &Value) -> String {
    if value.is_nil() {
        NO_VALUE.to_owned()
    } else {
        plain(value)
    }
}

/// `%v`
pub fn plain(value: &Value) -> String {
    match value {
        Value::Missing | Value::Nil | Value::Unknown => "<nil>".to_owned(),
        Value::Bool(flag) => flag.to_string(),
        Value::Int(number) | Value::Int64(number) => number.to_string(),
        Value::Float(number) => go::float_text(*number),
        Value::Text(text) | Value::Vague { text, .. } => text.to_string(),
        Value::Version(version) => version.to_string(),
        Value::List(items) => format!(
            "[{}]",
            items.iter().map(plain).collect::<Vec<_>>().join(" ")
        ),
        Value::Map(map) => {
            let map = map.borrow();
            let pairs = map
                .entries
                .iter()
                .map(|(key, value)| format!("{key}:{}", plain(value)));
            format!("map[{}]", pairs.collect::<Vec<_>>().join(" "))
        }
    }
}

/// `%q`
pub fn quoted(text: &str) -> String {
    let mut out = String::from('"');
    for character in text.chars() {
        let code = u32::from(character);
        let _ = match character {
            '"' | '\\' => write!(out, "\\{character}"),
            '\x07'..='\r' => write!(out, "\\{}", char::from(b"abtnvfr"[code as usize - 7])),
            _ if character.is_ascii_control() => write!(out, "\\x{code:02x}"),
            _ if character != ' ' && (character.is_control() || character.is_whitespace()) => {
                write!(out, "\\u{code:04x}")
            }
            _ => write!(out, "{character}"),
        };
    }
    out + "\""
}

/// `Sprint` puts a space between two operands if neither is a string.
pub fn print(values: &[Value]) -> String {
    let is_text = |value: &Value| matches!(value, Value::Text(_) | Value::Vague { .. });
    let mut out = String::new();
    for (position, value) in values.iter().enumerate() {
        if position > 0 && !is_text(value) && !is_text(&values[position - 1]) {
            out.push(' ');
        }
        out += &plain(value);
    }
    out
}

pub fn printf(mut format: &str, values: &[Value], work: &mut Work) -> Returned<String> {
    let mut out = String::new();
    let mut values = values.iter();
    while let Some((text, rest)) = format.split_once('%') {
        out += text;
        let (options, rest) = rest.split_at(
            rest.find(|c: char| !c.is_ascii_digit() && !"-.".contains(c))
                .unwrap_or(rest.len()),
        );
        let Some(verb) = rest.chars().next().filter(|verb| "%vsqdtf".contains(*verb)) else {
            return beyond("one of its `printf` verbs");
        };
        format = &rest[1..];
        if verb == '%' {
            out.push('%');
        } else if let Some(value) = values.next() {
            out += &formatted(verb, options, value, work)?;
        } else {
            let _ = write!(out, "%!{verb}(MISSING)");
        }
    }
    out += format;
    let extra = values.map(typed).collect::<Returned<Vec<_>>>()?;
    if !extra.is_empty() {
        let _ = write!(out, "%!(EXTRA {})", extra.join(", "));
    }
    Ok(out)
}

/// `options` holds the flags, width and precision, as in `-8.2`.
fn formatted(verb: char, options: &str, value: &Value, work: &mut Work) -> Returned<String> {
    if !options.is_empty() && value.is_unknown() {
        return unknown();
    }
    let (width, precision) = match options.split_once('.') {
        Some((width, precision)) => (width, Some(precision.parse::<u16>().unwrap_or(0))),
        None => (options, None),
    };
    let text = match (verb, value, precision) {
        ('f', Value::Float(number), _) => format!("{number:.*}", precision.map_or(6, usize::from)),
        (_, _, Some(_)) => return beyond("a `printf` precision"),
        ('v', ..)
        | ('s', Value::Text(_) | Value::Vague { .. } | Value::Version(_), _)
        | ('d', Value::Int(_) | Value::Int64(_), _)
        | ('t', Value::Bool(_), _) => plain(value),
        ('q', Value::Text(_) | Value::Vague { .. }, _) => quoted(value.text()),
        ('q', Value::Int(_), _) => return beyond("`%q` of a number"),
        _ if options.is_empty() => format!("%!{verb}({})", typed(value)?),
        _ => return beyond("a `printf` width on the wrong type"),
    };
    let columns: usize = width.trim_start_matches('-').parse().unwrap_or(0);
    work.make_text(columns)?;
    let padding = columns.saturating_sub(text.chars().count());
    Ok(match (width.chars().next(), text.strip_prefix('-')) {
        (Some('-'), _) => text + &" ".repeat(padding),
        (Some('0'), Some(digits)) if verb != 's' => format!("-{}{digits}", "0".repeat(padding)),
        (Some('0'), _) => "0".repeat(padding) + &text,
        _ => " ".repeat(padding) + &text,
    })
}

/// How `fmt` shows an operand that does not fit its verb.
fn typed(value: &Value) -> Returned<String> {
    let name = match value {
        Value::Missing | Value::Nil => return Ok(plain(value)),
        Value::Bool(_) => "bool",
        Value::Int(_) => "int",
        Value::Int64(_) => "int64",
        Value::Float(_) => "float64",
        Value::Text(_) => "string",
        Value::Vague { .. } | Value::Unknown => return unknown(),
        _ => return beyond("`printf` of a list or a map"),
    };
    Ok(format!("{name}={}", plain(value)))
}

pub fn to_json(value: &Value) -> serde_json::Value {
    match value {
        Value::Missing | Value::Nil | Value::Unknown => serde_json::Value::Null,
        Value::Bool(flag) => (*flag).into(),
        Value::Int(number) | Value::Int64(number) => (*number).into(),
        Value::Float(number) if number.fract() == 0.0 && number.abs() < 9e18 => {
            (*number as i64).into()
        }
        Value::Float(number) => (*number).into(),
        Value::Text(_) | Value::Vague { .. } | Value::Version(_) => plain(value).into(),
        Value::List(items) => items.iter().map(to_json).collect(),
        Value::Map(map) => map
            .borrow()
            .entries
            .iter()
            .map(|(key, value)| (key.clone(), to_json(value)))
            .collect(),
    }
}

/// Go escapes what could end an HTML script, unless it is told not to.
pub fn escape_html(json: &str) -> String {
    json.replace('<', "\\u003c")
        .replace('>', "\\u003e")
        .replace('&', "\\u0026")
}
