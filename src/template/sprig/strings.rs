//! sprig's functions of text: trimming, quoting, encodings and regular expressions.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use regex::{NoExpand, Regex};

use super::numbers::integer;
use crate::grammar::go_regex::{self, Fault};
use crate::grammar::placeholder;
use crate::source::Span;
use crate::template::format::{self, escape_html, plain, to_json};
use crate::template::function::Reads::{Content, Copies};
use crate::template::function::{Function, Work, function};
use crate::template::value::{Map, Returned, Value, beyond, stops};
use crate::yaml::Node;

/// What compiling a regular expression counts as.
const REGEX_STEPS: usize = 100;

pub static FUNCTIONS: &[Function] = &[
    function("fail", "s", Copies, |_, _| stops("it reaches `fail`")),
    function(
        "toString",
        "a",
        Copies,
        |args, _| Ok(plain(&args[0]).into()),
    ),
    function("cat", "a*", Copies, |args, _| Ok(words(args, plain))),
    function("quote", "a*", Copies, |args, _| {
        Ok(words(args, |word| format::quoted(&plain(word))))
    }),
    function("squote", "a*", Copies, |args, _| {
        Ok(words(args, |word| format!("'{}'", plain(word))))
    }),
    function("indent", "is", Copies, |args, work| {
        Ok(indent(args, work)?.into())
    }),
    function("nindent", "is", Copies, |args, work| {
        Ok(format!("\n{}", indent(args, work)?).into())
    }),
    function("lower", "s", Content, |args, _| {
        Ok(args[0].text().to_lowercase().into())
    }),
    function("upper", "s", Content, |args, _| {
        Ok(args[0].text().to_uppercase().into())
    }),
    function("title", "s", Content, |args, _| {
        Ok(title(args[0].text()).into())
    }),
    function("nospace", "s", Content, |args, _| {
        Ok(args[0].text().replace(char::is_whitespace, "").into())
    }),
    function("trim", "s", Content, |args, _| {
        Ok(args[0].text().trim().into())
    }),
    function("trimAll", "ss", Content, trim_all),
    function("trimall", "ss", Content, trim_all),
    function("trimPrefix", "ss", Content, |args, _| {
        Ok(args[1]
            .text()
            .strip_prefix(args[0].text())
            .unwrap_or(args[1].text())
            .into())
    }),
    function("trimSuffix", "ss", Content, |args, _| {
        Ok(args[1]
            .text()
            .strip_suffix(args[0].text())
            .unwrap_or(args[1].text())
            .into())
    }),
    function("contains", "ss", Content, |args, _| {
        Ok(args[1].text().contains(args[0].text()).into())
    }),
    function("hasPrefix", "ss", Content, |args, _| {
        Ok(args[1].text().starts_with(args[0].text()).into())
    }),
    function("hasSuffix", "ss", Content, |args, _| {
        Ok(args[1].text().ends_with(args[0].text()).into())
    }),
    function("plural", "ssi", Content, |args, _| {
        Ok(args[usize::from(integer(&args[2]) != 1)].clone())
    }),
    function("repeat", "is", Copies, |args, work| {
        Ok(repeated(args[1].text(), &args[0], work)?.into())
    }),
    function("replace", "sss", Content, |args, work| {
        let [old, new, whole] = [&args[0], &args[1], &args[2]].map(Value::text);
        work.make_text(whole.matches(old).count() * new.len())?;
        Ok(whole.replace(old, new).into())
    }),
    function("substr", "iis", Content, |args, _| {
        substring(args[2].text(), integer(&args[0]), integer(&args[1]))
    }),
    function("trunc", "is", Content, |args, _| {
        match (integer(&args[0]), args[1].text()) {
            (count @ 0.., whole) => substring(whole, 0, count),
            (count, whole) => substring(whole, (whole.len() as i64 + count).max(0), -1),
        }
    }),
    function("splitList", "ss", Content, |args, work| {
        Ok(split(args[1].text(), args[0].text(), -1, work)?
            .into_iter()
            .collect())
    }),
    function("split", "ss", Content, |args, work| {
        Ok(numbered(split(args[1].text(), args[0].text(), -1, work)?))
    }),
    function("splitn", "sis", Content, |args, work| {
        Ok(numbered(split(
            args[2].text(),
            args[0].text(),
            integer(&args[1]),
            work,
        )?))
    }),
    function("base", "s", Content, |args, _| {
        Ok(base(args[0].text()).into())
    }),
    function("ext", "s", Content, |args, _| {
        let name = args[0].text().rsplit('/').next().unwrap_or_default();
        Ok(name.rfind('.').map_or("", |dot| &name[dot..]).into())
    }),
    function("isAbs", "s", Content, |args, _| {
        Ok(args[0].text().starts_with('/').into())
    }),
    function("b64enc", "s", Content, |args, _| {
        Ok(STANDARD.encode(args[0].text()).into())
    }),
    function("b64dec", "s", Content, |args, _| {
        match STANDARD
            .decode(args[0].text().replace(['\r', '\n'], ""))
            .map(String::from_utf8)
        {
            Ok(Ok(text)) => Ok(text.into()),
            _ => beyond("`b64dec` of what is not text in base64"),
        }
    }),
    function("toJson", "a", Copies, |args, _| {
        Ok(unquote_variables(&escape_html(&to_json(&args[0]).to_string())).into())
    }),
    function("toPrettyJson", "a", Copies, |args, _| {
        Ok(unquote_variables(&escape_html(&format!("{:#}", to_json(&args[0])))).into())
    }),
    function("toRawJson", "a", Copies, |args, _| {
        Ok(unquote_variables(&to_json(&args[0]).to_string()).into())
    }),
    function("fromJson", "s", Content, |args, work| {
        work.take(args[0].text().len() / 2)?;
        match serde_json::from_str(args[0].text()) {
            Ok(json) => Ok(Value::from_node(
                &Node::from_json(&json, Span::default()),
                true,
            )),
            Err(_) => beyond("`fromJson` of what is not JSON"),
        }
    }),
    function("regexQuoteMeta", "s", Content, |args, _| {
        Ok(quote_meta(args[0].text()).into())
    }),
    function("regexMatch", "ss", Content, |args, work| {
        match regex(&args[0], work) {
            Ok(pattern) => Ok(pattern.is_match(args[1].text()).into()),
            Err(_) if go_regex::syntax_fault(args[0].text()).is_some() => Ok(false.into()),
            Err(failure) => Err(failure),
        }
    }),
    function("regexFind", "ss", Content, |args, work| {
        Ok(regex(&args[0], work)?
            .find(args[1].text())
            .map_or("", |found| found.as_str())
            .into())
    }),
    function("regexFindAll", "ssi", Content, |args, work| {
        let pattern = regex_for_each_match(args, work)?;
        Ok(pattern
            .find_iter(args[1].text())
            .take(most(integer(&args[2])))
            .map(|found| found.as_str().into())
            .collect())
    }),
    function("regexSplit", "ssi", Content, |args, work| {
        let pattern = regex_for_each_match(args, work)?;
        if pattern
            .find_iter(args[1].text())
            .any(|found| found.is_empty())
        {
            return beyond("`regexSplit` at an empty match");
        }
        Ok(pattern
            .splitn(args[1].text(), most(integer(&args[2])))
            .map(Value::from)
            .collect())
    }),
    function("regexReplaceAll", "sss", Content, |args, work| {
        Ok(regex_to_replace(args, work)?
            .replace_all(args[1].text(), args[2].text())
            .as_ref()
            .into())
    }),
    function("regexReplaceAllLiteral", "sss", Content, |args, work| {
        Ok(regex_to_replace(args, work)?
            .replace_all(args[1].text(), NoExpand(args[2].text()))
            .as_ref()
            .into())
    }),
];

/// The values that are set, with spaces between them.
fn words(values: &[Value], write: fn(&Value) -> String) -> Value {
    values
        .iter()
        .filter(|value| !value.is_nil())
        .map(write)
        .collect::<Vec<_>>()
        .join(" ")
        .into()
}

fn repeated(text: &str, count: &Value, work: &mut Work) -> Returned<String> {
    let Ok(count) = usize::try_from(integer(count)) else {
        return stops("it repeats a text a negative number of times");
    };
    work.make_text(count.saturating_mul(text.len()))?;
    Ok(text.repeat(count))
}

fn indent(args: &[Value], work: &mut Work) -> Returned<String> {
    let (margin, text) = (repeated(" ", &args[0], work)?, args[1].text());
    work.make_text(margin.len() * text.lines().count())?;
    Ok(format!(
        "{margin}{}",
        text.replace('\n', &format!("\n{margin}"))
    ))
}

fn title(text: &str) -> String {
    let mut out = String::new();
    let mut starts_word = true;
    for character in text.chars() {
        if starts_word {
            out.extend(character.to_uppercase());
        } else {
            out.push(character);
        }
        starts_word = !character.is_alphanumeric() && character != '_';
    }
    out
}

fn trim_all(args: &[Value], _: &mut Work) -> Returned {
    let cut: std::collections::BTreeSet<char> = args[0].text().chars().collect();
    Ok(args[1].text().trim_matches(|c| cut.contains(&c)).into())
}

fn substring(whole: &str, start: i64, end: i64) -> Returned {
    let length = whole.len() as i64;
    let end = if start >= 0 && (end < 0 || end > length) {
        length
    } else {
        end
    };
    let start = start.max(0);
    if start > end || end > length {
        return stops("it cuts a string past its end");
    }
    match whole.get(start as usize..end as usize) {
        Some(part) => Ok(part.into()),
        None => beyond("a cut inside a character"),
    }
}

/// A negative count means no bound.
fn most(count: i64) -> usize {
    usize::try_from(count).unwrap_or(usize::MAX)
}

fn split(whole: &str, separator: &str, count: i64, work: &mut Work) -> Returned<Vec<Value>> {
    if separator.is_empty() {
        return beyond("a split at nothing");
    }
    work.take(whole.matches(separator).count())?;
    Ok(whole
        .splitn(most(count), separator)
        .map(Value::from)
        .collect())
}

fn numbered(parts: Vec<Value>) -> Value {
    let entries = parts
        .into_iter()
        .enumerate()
        .map(|(index, part)| (format!("_{index}"), part));
    Map {
        entries: entries.collect(),
        is_open: false,
        holds_strings: true,
    }
    .into()
}

fn base(path: &str) -> &str {
    match path.rsplit('/').find(|name| !name.is_empty()) {
        Some(name) => name,
        None if path.is_empty() => ".",
        None => "/",
    }
}

fn quote_meta(text: &str) -> String {
    let mut out = String::new();
    for character in text.chars() {
        if r"\.+*?()|[]{}^$".contains(character) {
            out.push('\\');
        }
        out.push(character);
    }
    out
}

fn regex(pattern: &Value, work: &mut Work) -> Returned<Regex> {
    work.take(REGEX_STEPS)?;
    match go_regex::compile(pattern.text()) {
        Ok(regex) => Ok(regex),
        Err(Fault::Invalid(fault)) => stops(format!("its regular expression has {fault}")),
        Err(Fault::Beyond) => beyond("its regular expression"),
    }
}

/// The first argument as a pattern, once its matches in the second are paid for.
fn regex_for_each_match(args: &[Value], work: &mut Work) -> Returned<Regex> {
    let pattern = regex(&args[0], work)?;
    for _ in pattern.find_iter(args[1].text()) {
        work.take(1)?;
    }
    Ok(pattern)
}

fn regex_to_replace(args: &[Value], work: &mut Work) -> Returned<Regex> {
    let pattern = regex_for_each_match(args, work)?;
    let (whole, new) = (args[1].text(), args[2].text());
    work.make_text(
        pattern.find_iter(whole).count() * new.len() + whole.len() * new.matches('$').count(),
    )?;
    Ok(pattern)
}

/// A value that is only `${NAME}` may turn out to be of any type, so JSON must not make it a string.
fn unquote_variables(json: &str) -> String {
    let mut out = String::new();
    let mut copied = 0;
    for range in placeholder::find(json).unwrap_or_default() {
        let Some(before) = json[copied..range.start].strip_suffix('"') else {
            continue;
        };
        let is_value = json[range.end..].starts_with('"') && !json[range.end..].starts_with("\":");
        if is_value && !before.ends_with('\\') {
            out += before;
            out += &json[range.clone()];
            copied = range.end + 1;
        }
    }
    out + &json[copied..]
}
