//! Values as Go's `fmt` and `encoding/json` write them.

use std::fmt::Write;

use super::traced::{HOLE, Traced};
use super::value::{Form, Returned, Trace, Value, beyond, unknown};
use super::work::Work;
use crate::grammar::{go, placeholder};
use crate::source::Span;

pub const NO_VALUE: &str = "<no value>";

/// `%v`
pub fn plain(value: &Value) -> String {
    match &value.form {
        Form::Missing | Form::Nil => "<nil>".to_owned(),
        Form::Unknown(hole) => hole.to_string(),
        Form::Bool(flag) => flag.to_string(),
        Form::Int(number) | Form::Int64(number) => number.to_string(),
        Form::Float(number) => go::float_text(*number),
        Form::Text(text) | Form::Vague { text, .. } => text.to_string(),
        Form::Version(version) => version.to_string(),
        Form::Files(_) => "map[]".to_owned(),
        Form::List(items) => format!(
            "[{}]",
            items.iter().map(plain).collect::<Vec<_>>().join(" ")
        ),
        Form::Map(map) => {
            let map = map.borrow();
            let pairs = (map.entries.iter())
                .map(|(key, slot)| format!("{key}:{}", plain(&slot.value)))
                .chain(map.opening.map(|more| more.to_string()));
            format!("map[{}]", pairs.collect::<Vec<_>>().join(" "))
        }
    }
}

/// `%v`, with its sources.
pub fn write_plain(value: &Value, out: &mut Traced, action: Option<Span>) {
    if value.is_text() {
        value.copy_part(0..value.text().len(), out, action);
    } else {
        write_as(&plain(value), value, out, action);
    }
}

/// Adds a text that stands for the whole of a value.
pub fn write_as(text: &str, value: &Value, out: &mut Traced, action: Option<Span>) {
    let mut provenance = value
        .trace
        .of_part(0..value.text().len())
        .provenance(action);
    provenance.value = provenance.value.or_else(|| value.origin());
    out.push(text, provenance);
}

/// `%q`
pub fn write_quoted(value: &Value, out: &mut Traced) {
    let text = plain(value);
    let mut escaped = String::new();
    for character in text.chars() {
        let code = u32::from(character);
        let _ = match character {
            '"' | '\\' => write!(escaped, "\\{character}"),
            '\x07'..='\r' => write!(escaped, "\\{}", char::from(b"abtnvfr"[code as usize - 7])),
            _ if character.is_ascii_control() => write!(escaped, "\\x{code:02x}"),
            _ if character != ' ' && (character.is_control() || character.is_whitespace()) => {
                write!(escaped, "\\u{code:04x}")
            }
            _ => escaped.write_char(character),
        };
    }
    out.push_added("\"");
    if escaped == text {
        write_plain(value, out, None);
    } else {
        write_as(&escaped, value, out, None);
    }
    out.push_added("\"");
}

/// Writes each value with `write`, and what `between` gives between each two.
pub fn joined<'a>(
    values: impl IntoIterator<Item = &'a Value>,
    between: impl Fn(&Value, &Value, &mut Traced),
    write: impl Fn(&Value, &mut Traced),
) -> Traced {
    let mut out = Traced::default();
    let mut previous = None;
    for value in values {
        if let Some(previous) = previous.replace(value) {
            between(previous, value, &mut out);
        }
        write(value, &mut out);
    }
    out
}

/// `toString`
pub fn to_string(value: &Value) -> Value {
    match value.form {
        Form::Text(_) | Form::Vague { .. } => value.clone(),
        Form::List(_) | Form::Map(_) => joined([value], space, copy).into(),
        _ => Value::from(plain(value))
            .with_trace(value.trace.clone())
            .vague_if_it_holds(HOLE),
    }
}

pub fn copy(value: &Value, out: &mut Traced) {
    write_plain(value, out, None);
}

pub fn space(_: &Value, _: &Value, out: &mut Traced) {
    out.push_added(" ");
}

/// `Sprint` puts a space between two operands if neither is a string.
pub fn print(values: &[Value]) -> Traced {
    let between = |left: &Value, right: &Value, out: &mut Traced| {
        if !left.is_text() && !right.is_text() {
            out.push_added(" ");
        }
    };
    joined(values, between, copy)
}

pub fn printf(format: &Value, values: &[Value], work: &mut Work) -> Returned<Traced> {
    let mut out = Traced::default();
    let mut values = values.iter();
    let (whole, mut done) = (format.text(), 0);
    while let Some((text, rest)) = whole[done..].split_once('%') {
        format.copy_part(done..done + text.len(), &mut out, None);
        let (options, rest) = rest.split_at(
            rest.find(|c: char| !c.is_ascii_digit() && !"-.".contains(c))
                .unwrap_or(rest.len()),
        );
        let Some(verb) = rest.chars().next().filter(|verb| "%vsqdtf".contains(*verb)) else {
            return beyond("one of its `printf` verbs");
        };
        done = whole.len() - rest.len() + 1;
        if verb == '%' {
            out.push_added("%");
        } else if let Some(value) = values.next() {
            write_formatted(verb, options, value, &mut out, work)?;
        } else {
            out.push_added(&format!("%!{verb}(MISSING)"));
        }
    }
    format.copy_part(done..whole.len(), &mut out, None);
    for (position, extra) in values.clone().enumerate() {
        out.push_added(if position == 0 { "%!(EXTRA " } else { ", " });
        write_as(&typed(extra)?, extra, &mut out, None);
    }
    out.push_added(if values.len() > 0 { ")" } else { "" });
    Ok(out)
}

/// `options` holds the flags, width and precision, as in `-8.2`.
fn write_formatted(
    verb: char,
    options: &str,
    value: &Value,
    out: &mut Traced,
    work: &mut Work,
) -> Returned<()> {
    match (verb, &value.form, options) {
        (_, Form::Vague { .. } | Form::Unknown(_), _) if !options.is_empty() => return unknown(),
        ('v', _, "") | ('s', Form::Text(_) | Form::Vague { .. }, "") => copy(value, out),
        ('q', Form::Text(_) | Form::Vague { .. } | Form::Unknown(_), "") => {
            write_quoted(value, out)
        }
        (_, Form::Unknown(_), _) => copy(value, out),
        _ => write_as(&formatted(verb, options, value, work)?, value, out, None),
    }
    Ok(())
}

fn formatted(verb: char, options: &str, value: &Value, work: &mut Work) -> Returned<String> {
    let (width, precision) = match options.split_once('.') {
        Some((width, precision)) => (width, Some(precision.parse::<u16>().unwrap_or(0))),
        None => (options, None),
    };
    let text = match (verb, &value.form, precision) {
        ('f', Form::Float(number), _) => format!("{number:.*}", precision.map_or(6, usize::from)),
        ('s', Form::Text(text), Some(most)) => text.chars().take(most.into()).collect(),
        (_, _, Some(_)) => return beyond("a `printf` precision"),
        ('v', ..)
        | ('s', Form::Text(_) | Form::Version(_), _)
        | ('d', Form::Int(_) | Form::Int64(_), _)
        | ('t', Form::Bool(_), _) => plain(value),
        ('s', Form::List(items), _) if items.iter().all(Value::is_text) => plain(value),
        ('q', Form::Int(_) | Form::Int64(_), _) => return beyond("`%q` of a number"),
        _ if options.is_empty() => format!("%!{verb}({})", typed(value)?),
        _ => return beyond("a `printf` width on the wrong type"),
    };
    let columns: usize = width.trim_start_matches('-').parse().unwrap_or(0);
    work.make_text(columns.max(text.len()))?;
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
    let name = match value.form {
        Form::Missing | Form::Nil => return Ok(plain(value)),
        Form::Bool(_) => "bool",
        Form::Int(_) => "int",
        Form::Int64(_) => "int64",
        Form::Float(_) => "float64",
        Form::Text(_) => "string",
        Form::Vague { .. } | Form::Unknown(_) => return unknown(),
        _ => return beyond("`printf` of a list or a map"),
    };
    Ok(format!("{name}={}", plain(value)))
}

/// With a `margin`, on indented lines. Go escapes what could end an HTML script, unless it is told not to.
pub fn json(value: &Value, margin: Option<usize>, escapes_html: bool) -> Value {
    let mut writer = JsonWriter {
        out: Traced::default(),
        escapes_html,
    };
    writer.value(value, margin);
    writer.out.into()
}

struct JsonWriter {
    out: Traced,
    escapes_html: bool,
}

impl JsonWriter {
    fn value(&mut self, value: &Value, margin: Option<usize>) {
        let inner = margin.map(|margin| margin + 2);
        let text = match &value.form {
            Form::List(items) if !items.is_empty() => {
                for (position, item) in items.iter().enumerate() {
                    self.mark(if position == 0 { "[" } else { "," }, inner);
                    self.value(item, inner);
                }
                self.mark("", margin);
                return self.out.push_added("]");
            }
            Form::Map(map) if !map.borrow().entries.is_empty() => {
                for (position, (key, slot)) in map.borrow().entries.iter().enumerate() {
                    self.mark(if position == 0 { "{" } else { "," }, inner);
                    self.string(key, &slot.key);
                    self.out
                        .push_added(if margin.is_some() { ": " } else { ":" });
                    self.value(&slot.value, inner);
                }
                if let Some(more) = map.borrow().opening {
                    self.out.push_added(&format!(",\"{more}\":null"));
                }
                self.mark("", margin);
                return self.out.push_added("}");
            }
            Form::List(_) => "[]".into(),
            Form::Map(map) => map
                .borrow()
                .opening
                .map_or("{}".into(), |it| it.to_string()),
            Form::Missing | Form::Nil => "null".into(),
            Form::Float(number) if number.abs() < 1e21 => number.to_string(),
            // A value that is only `${NAME}` may turn out to be of any type, so it must not become a string.
            Form::Vague { text, .. } if is_one_placeholder(text) => text.to_string(),
            Form::Text(_) | Form::Vague { .. } | Form::Version(_) | Form::Files(_) => {
                return self.string(&plain(value), &value.trace);
            }
            _ => plain(value),
        };
        self.out.push(&text, value.trace.provenance(None));
    }

    fn mark(&mut self, mark: &str, margin: Option<usize>) {
        self.out.push_added(mark);
        if let Some(margin) = margin {
            self.out.push_added(&format!("\n{:margin$}", ""));
        }
    }

    fn string(&mut self, text: &str, trace: &Trace) {
        let mut quoted = serde_json::Value::from(text).to_string();
        if self.escapes_html && quoted.contains(['<', '>', '&']) {
            quoted = quoted
                .replace('<', "\\u003c")
                .replace('>', "\\u003e")
                .replace('&', "\\u0026");
        }
        let provenance = trace.of_part(0..text.len()).provenance(None);
        self.out.push(&quoted, provenance);
    }
}

fn is_one_placeholder(text: &str) -> bool {
    let found = placeholder::find(text).unwrap_or_default();
    found.first() == Some(&(0..text.len()))
}
