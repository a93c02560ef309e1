//! The filters and methods of texts.

use regex::RegexBuilder;

use super::value::{Arguments, Kind, Value};
use crate::limits;
use crate::template::traced::Traced;

const PATTERN_BYTES: usize = 1 << 18;

/// What works on the text of any value, holes and all.
pub fn reshape(name: &str, value: &Value, arguments: &Arguments) -> Option<Value> {
    let text = value.to_text();
    let reshaped = match name {
        "indent" => {
            let width = arguments.get(0, "width").map_or(Some(4), Value::as_int)?;
            let width = usize::try_from(width).ok()?;
            let (first, blank) = (arguments.flag(1, "first")?, arguments.flag(2, "blank")?);
            indent(&text, width, first, blank)?
        }
        "trim" | "strip" if arguments.count() == 0 => {
            text.part(text.range_of(text.as_str().trim()))
        }
        "string" => text,
        "comment" if arguments.count() == 0 => {
            let lines = text.as_str().replace('\n', "\n# ");
            return Some(Value::text(&format!("#\n# {lines}\n#"), None));
        }
        _ => return None,
    };
    Some(reshaped.into())
}

fn indent(text: &Traced, width: usize, first: bool, blank: bool) -> Option<Traced> {
    if width.saturating_mul(text.as_str().lines().count() + 1) > limits::TEMPLATE_OUTPUT_BYTES {
        return None;
    }
    let (mut out, margin) = (Traced::default(), " ".repeat(width));
    for (position, line) in text.as_str().split('\n').enumerate() {
        if position > 0 {
            out.push_added("\n");
        }
        if (position == 0 && first) || (position > 0 && (blank || !line.is_empty())) {
            out.push_added(&margin);
        }
        out.copy_from(text, text.range_of(line));
    }
    Some(out)
}

/// What needs the whole text.
pub fn apply(name: &str, value: &Value, arguments: &Arguments) -> Option<Value> {
    if !value.is_known() || !arguments.named.is_empty() {
        return None;
    }
    let traced = value.to_text();
    let text = traced.as_str();
    let is_in = |c: char| arguments.text(0).is_some_and(|set| set.contains(c));
    let made = match (name, arguments.count()) {
        ("lower", 0) => text.to_lowercase(),
        ("upper", 0) => text.to_uppercase(),
        ("basename", 0) => text.rsplit('/').next()?.to_owned(),
        ("dirname", 0) => text
            .rsplit_once('/')
            .filter(|it| !it.0.is_empty())?
            .0
            .to_owned(),
        ("quote", 0) => shell_quoted(text),
        ("strip" | "lstrip" | "rstrip", 1) if arguments.text(0)?.len() > usize::from(u8::MAX) => {
            return None;
        }
        ("strip", 1) => text.trim_matches(is_in).to_owned(),
        ("lstrip", 1) => text.trim_start_matches(is_in).to_owned(),
        ("rstrip", 1) => text.trim_end_matches(is_in).to_owned(),
        ("replace" | "regex_replace", _) if may_grow_too_long(text, arguments) => return None,
        ("replace", 2) => text.replace(arguments.text(0)?, arguments.text(1)?),
        ("regex_replace", 1) => substitute(text, arguments.text(0)?, "")?,
        ("regex_replace", 2) => substitute(text, arguments.text(0)?, arguments.text(1)?)?,
        ("startswith", 1) => return Some(text.starts_with(arguments.text(0)?).into()),
        ("endswith", 1) => return Some(text.ends_with(arguments.text(0)?).into()),
        ("split", 0) => {
            return Some(
                text.split_whitespace()
                    .map(|it| Value::text(it, value.at))
                    .collect(),
            );
        }
        ("split", 1) => {
            let parts = text.split(arguments.text(0).filter(|it| !it.is_empty())?);
            return Some(parts.map(|it| Value::text(it, value.at)).collect());
        }
        ("int", 0) => {
            let whole = value.as_float().map(|it| it as i64).or(text.parse().ok());
            return Some(Value::from(Kind::Int(whole?)).placed(value.at));
        }
        _ => return None,
    };
    Some(Value::text(&made, value.at))
}

fn may_grow_too_long(text: &str, arguments: &Arguments) -> bool {
    let new = arguments.text(1).unwrap_or_default();
    text.len().saturating_mul(new.len()) > limits::TEMPLATE_OUTPUT_BYTES
}

fn shell_quoted(text: &str) -> String {
    let is_safe = |c: char| c.is_ascii_alphanumeric() || "_@%+=:,./-".contains(c);
    match !text.is_empty() && text.chars().all(is_safe) {
        true => text.to_owned(),
        false => format!("'{}'", text.replace('\'', "'\"'\"'")),
    }
}

/// `re.sub`, where the two dialects agree.
fn substitute(text: &str, pattern: &str, replacement: &str) -> Option<String> {
    let pattern = RegexBuilder::new(pattern)
        .size_limit(PATTERN_BYTES)
        .build()
        .ok()?;
    let differs =
        pattern.is_match("") || text.contains('\n') || replacement.contains(char::is_control);
    if differs || text.len() > limits::VARIABLE_DEFAULT_BYTES {
        return None;
    }
    let escaped = replacement.replace('$', "$$");
    let mut parts = escaped.split('\\');
    let mut converted = parts.next()?.to_owned();
    for part in parts {
        let group = part.chars().next().filter(char::is_ascii_digit)?;
        converted += &format!("${{{group}}}{}", &part[1..]);
    }
    Some(pattern.replace_all(text, converted).into_owned())
}
