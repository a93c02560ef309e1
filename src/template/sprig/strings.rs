//! sprig's functions of text: trimming, quoting, case and paths.

use super::numbers::integer;
use crate::template::format::{self, copy};
use crate::template::function::Reads::{Content, Copies};
use crate::template::function::{Function, function};
use crate::template::traced::Traced;
use crate::template::value::{Map, Returned, Trace, Value, beyond, stops, unknown};
use crate::template::work::Work;

pub static FUNCTIONS: &[Function] = &[
    function("fail", "s", Copies, |_, _| stops("it reaches `fail`")),
    function("toString", "a", Copies, |args, _| {
        Ok(format::to_string(&args[0]))
    }),
    function("cat", "a*", Copies, |args, _| Ok(words(args, copy))),
    function("quote", "a*", Copies, |args, _| {
        Ok(words(args, format::write_quoted))
    }),
    function("squote", "a*", Copies, |args, _| {
        Ok(words(args, |word, out| {
            out.push_added("'");
            copy(word, out);
            out.push_added("'");
        }))
    }),
    function("indent", "is", Copies, |args, work| indent("", args, work)),
    function("nindent", "is", Copies, |args, work| {
        indent("\n", args, work)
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
    function("untitle", "s", Content, |args, _| {
        Ok(untitle(args[0].text()).into())
    }),
    function("camelcase", "s", Content, |args, _| {
        // Digits part no words here.
        let words = simple_words(args[0].text(), |c| {
            c.is_ascii_lowercase() || c.is_ascii_digit()
        })?;
        Ok(String::from_iter(words.iter().map(|word| title(word))).into())
    }),
    function("snakecase", "s", Content, |args, _| {
        Ok(simple_words(args[0].text(), char::is_lowercase)?
            .join("_")
            .into())
    }),
    function("kebabcase", "s", Content, |args, _| {
        Ok(simple_words(args[0].text(), char::is_lowercase)?
            .join("-")
            .into())
    }),
    function("trim", "s", Copies, |args, work| {
        match args[0].is_unknown() && !work.is_helm() {
            true => unknown(),
            false => Ok(args[0].part(args[0].text().trim())),
        }
    }),
    function("trimAll", "ss", Content, trim_all),
    function("trimall", "ss", Content, trim_all),
    function("trimPrefix", "ss", Content, |args, _| {
        let whole = args[1].text();
        Ok(args[1].part(whole.strip_prefix(args[0].text()).unwrap_or(whole)))
    }),
    function("trimSuffix", "ss", Content, |args, _| {
        let whole = args[1].text();
        Ok(args[1].part(whole.strip_suffix(args[0].text()).unwrap_or(whole)))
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
        Ok(if whole.contains(old) {
            whole.replace(old, new).into()
        } else {
            args[2].clone()
        })
    }),
    function("substr", "iis", Content, |args, _| {
        substring(&args[2], integer(&args[0]), integer(&args[1]))
    }),
    function("trunc", "is", Content, |args, _| {
        match (integer(&args[0]), &args[1]) {
            (count @ 0.., whole) => substring(whole, 0, count),
            (count, whole) => substring(whole, (whole.text().len() as i64 + count).max(0), -1),
        }
    }),
    function("splitList", "ss", Content, |args, work| {
        Ok(split(&args[1], args[0].text(), -1, work)?
            .into_iter()
            .collect())
    }),
    function("split", "ss", Content, |args, work| {
        Ok(numbered(split(&args[1], args[0].text(), -1, work)?))
    }),
    function("splitn", "sis", Content, |args, work| {
        Ok(numbered(split(
            &args[2],
            args[0].text(),
            integer(&args[1]),
            work,
        )?))
    }),
    function("base", "s", Content, |args, _| {
        Ok(base(args[0].text()).into())
    }),
    function("dir", "s", Content, |args, _| {
        Ok(clean(args[0].text().trim_end_matches(|c| c != '/')).into())
    }),
    function("clean", "s", Content, |args, _| {
        Ok(clean(args[0].text()).into())
    }),
    function("ext", "s", Content, |args, _| {
        let name = args[0].text().rsplit('/').next().unwrap_or_default();
        Ok(name.rfind('.').map_or("", |dot| &name[dot..]).into())
    }),
    function("isAbs", "s", Content, |args, _| {
        Ok(args[0].text().starts_with('/').into())
    }),
];

/// The values that are set, with spaces between them.
fn words(values: &[Value], write: fn(&Value, &mut Traced)) -> Value {
    let set = values.iter().filter(|value| !value.is_nil());
    let mut out = format::joined(set, format::space, write);
    // What prints as nothing still leads to its null.
    for unset in values.iter().filter(|value| value.is_nil()) {
        out.push("", unset.trace.provenance(None));
    }
    out.into()
}

fn repeated(text: &str, count: &Value, work: &mut Work) -> Returned<String> {
    let Ok(count) = usize::try_from(integer(count)) else {
        return stops("it repeats a text a negative number of times");
    };
    work.make_text(count.saturating_mul(text.len()))?;
    Ok(text.repeat(count))
}

fn indent(start: &str, args: &[Value], work: &mut Work) -> Returned {
    let (margin, text) = (repeated(" ", &args[0], work)?, args[1].text());
    work.make_text(margin.len() * text.lines().count())?;
    if !matches!(args[1].trace, Trace::Spliced(_)) {
        let lines = text.replace('\n', &format!("\n{margin}"));
        return Ok(Value::from(format!("{start}{margin}{lines}")).with_trace(args[1].trace.clone()));
    }
    work.allocate(text.lines().count() * size_of::<Value>())?;
    let mut out = Traced::default();
    out.push_added(start);
    let mut done = 0;
    for line in text.split('\n') {
        let end = text.len().min(done + line.len() + 1);
        out.push_added(&margin);
        args[1].copy_part(done..end, &mut out, None);
        done = end;
    }
    Ok(out.into())
}

fn untitle(text: &str) -> String {
    let mut out = String::new();
    for word in text.split_inclusive(char::is_whitespace) {
        let mut characters = word.chars();
        out.extend(characters.next().into_iter().flat_map(char::to_lowercase));
        out += characters.as_str();
    }
    out
}

/// The words of `one_two`, `one-two` or `oneTwo`, in lower case. Runs of capitals are not followed.
fn simple_words(text: &str, is_small: fn(char) -> bool) -> Returned<Vec<String>> {
    let mut words = vec![String::new()];
    for character in text.chars() {
        let last = words.len() - 1;
        let is_within_word = words[last].len() > 1;
        match character {
            _ if is_small(character) => words[last].push(character),
            'A'..='Z' if words[last].is_empty() => words[last].push(character.to_ascii_lowercase()),
            'A'..='Z' if is_within_word => words.push(character.to_ascii_lowercase().into()),
            '_' | '-' | ' ' if !words[last].is_empty() => words.push(String::new()),
            _ => return beyond("the case of such a text"),
        }
    }
    Ok(words)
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
    Ok(args[1].part(args[1].text().trim_matches(|c| cut.contains(&c))))
}

fn substring(value: &Value, start: i64, end: i64) -> Returned {
    let whole = value.text();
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
        Some(part) => Ok(value.part(part)),
        None => beyond("a cut inside a character"),
    }
}

/// A negative count means no bound.
pub fn most(count: i64) -> usize {
    usize::try_from(count).unwrap_or(usize::MAX)
}

fn split(value: &Value, separator: &str, count: i64, work: &mut Work) -> Returned<Vec<Value>> {
    let whole = value.text();
    let pieces = whole.matches(separator).count();
    work.take(pieces)?;
    work.allocate(pieces * 3 * size_of::<Value>())?;
    Ok(match separator {
        "" if count < 0 => whole
            .split_inclusive(|_| true)
            .map(|piece| value.part(piece))
            .collect(),
        "" => return beyond("a bounded split at nothing"),
        _ => whole
            .splitn(most(count), separator)
            .map(|piece| value.part(piece))
            .collect(),
    })
}

fn numbered(parts: Vec<Value>) -> Value {
    let mut map = Map {
        holds_strings: true,
        ..Map::default()
    };
    for (index, part) in parts.into_iter().enumerate() {
        map.insert(&format!("_{index}"), part);
    }
    map.into()
}

/// Go's `path.Clean`.
fn clean(path: &str) -> String {
    let root = if path.starts_with('/') { "/" } else { "" };
    let mut names: Vec<&str> = Vec::new();
    for name in path.split('/') {
        match name {
            "" | "." => {}
            ".." if names.pop_if(|last| *last != "..").is_some() || root == "/" => {}
            _ => names.push(name),
        }
    }
    match format!("{root}{}", names.join("/")) {
        cleaned if cleaned.is_empty() => ".".into(),
        cleaned => cleaned,
    }
}

fn base(path: &str) -> &str {
    match path.rsplit('/').find(|name| !name.is_empty()) {
        Some(name) => name,
        None if path.is_empty() => ".",
        None => "/",
    }
}
