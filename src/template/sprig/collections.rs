//! sprig's functions of lists and maps, and its defaults.

use std::cell::RefCell;

use super::numbers::integer;
use crate::template::format::plain;
use crate::template::function::Reads::{AndEdits, Content, Copies, Surface};
use crate::template::function::{Function, Work, function};
use crate::template::value::{Map, Returned, Value, beyond, stops, unknown};

pub static FUNCTIONS: &[Function] = &[
    function("default", "aa*", Surface, |args, _| match args.get(1) {
        Some(given) if given.is_true()? => Ok(given.clone()),
        _ => Ok(args[0].clone()),
    }),
    function("empty", "a", Surface, |args, _| {
        Ok((!args[0].is_true()?).into())
    }),
    function("coalesce", "a*", Surface, |args, _| {
        Ok(first_that_is(true, args)?.cloned().unwrap_or(Value::Nil))
    }),
    function("any", "a*", Surface, |args, _| {
        Ok(first_that_is(true, args)?.is_some().into())
    }),
    function("all", "a*", Surface, |args, _| {
        Ok(first_that_is(false, args)?.is_none().into())
    }),
    function("ternary", "aab", Surface, |args, _| {
        Ok(args[usize::from(!args[2].is_true()?)].clone())
    }),
    function("kindOf", "a", Surface, |args, _| Ok(kind(&args[0])?.into())),
    function("kindIs", "sa", Surface, |args, _| {
        Ok((kind(&args[1])? == args[0].text()).into())
    }),
    function("deepEqual", "aa", Content, |args, _| {
        Ok((args[0] == args[1]).into())
    }),
    function("deepCopy", "a", Copies, |args, _| Ok(deep_copy(&args[0]))),
    function("list", "a*", Surface, |args, _| {
        Ok(args.iter().cloned().collect())
    }),
    function("tuple", "a*", Surface, |args, _| {
        Ok(args.iter().cloned().collect())
    }),
    function("append", "aa", Surface, |args, work| {
        joined(&[items(&args[0])?, &args[1..]], work)
    }),
    function("push", "aa", Surface, |args, work| {
        joined(&[items(&args[0])?, &args[1..]], work)
    }),
    function("prepend", "aa", Surface, |args, work| {
        joined(&[&args[1..], items(&args[0])?], work)
    }),
    function("concat", "a*", Surface, |args, work| {
        joined(&args.iter().map(items).collect::<Returned<Vec<_>>>()?, work)
    }),
    function("first", "a", Surface, |args, _| {
        Ok(items(&args[0])?.first().cloned().unwrap_or(Value::Nil))
    }),
    function("last", "a", Surface, |args, _| {
        Ok(items(&args[0])?.last().cloned().unwrap_or(Value::Nil))
    }),
    function("rest", "a", Copies, |args, _| {
        Ok(items(&args[0])?.iter().skip(1).cloned().collect())
    }),
    function("initial", "a", Copies, |args, _| {
        Ok(items(&args[0])?
            .iter()
            .rev()
            .skip(1)
            .rev()
            .cloned()
            .collect())
    }),
    function("reverse", "a", Copies, |args, _| {
        Ok(items(&args[0])?.iter().rev().cloned().collect())
    }),
    function("slice", "aa*", Content, slice),
    function("compact", "a", Content, |args, _| {
        Ok(items(&args[0])?
            .iter()
            .filter(|item| item.is_true() == Ok(true))
            .cloned()
            .collect())
    }),
    function("uniq", "a", Content, unique),
    function("without", "aa*", Content, |args, _| {
        Ok(items(&args[0])?
            .iter()
            .filter(|item| !args[1..].contains(item))
            .cloned()
            .collect())
    }),
    // An integer is never among a variable's numbers, which are floats.
    function("has", "aa", Content, |args, _| {
        Ok((!args[1].is_nil() && items(&args[1])?.contains(&args[0])).into())
    }),
    function("toStrings", "a", Copies, |args, _| {
        Ok(texts(&args[0])?.into_iter().map(Value::from).collect())
    }),
    function("sortAlpha", "a", Content, |args, _| {
        let mut words = if args[0].is_nil() {
            vec![plain(&args[0])]
        } else {
            texts(&args[0])?
        };
        words.sort();
        Ok(words.into_iter().map(Value::from).collect())
    }),
    function("join", "sa", Copies, |args, work| {
        let words = texts(&args[1])?;
        work.make_text(words.len() * args[0].text().len())?;
        Ok(words.join(args[0].text()).into())
    }),
    function("dict", "a*", Surface, dictionary),
    function("get", "ms", Surface, |args, _| {
        Ok(map(&args[0])?
            .borrow()
            .get(args[1].text())
            .unwrap_or("".into()))
    }),
    function("hasKey", "ms", Surface, |args, _| {
        match map(&args[0])?.borrow().get(args[1].text()) {
            Some(Value::Unknown) => unknown(),
            found => Ok(found.is_some().into()),
        }
    }),
    function("set", "msa", AndEdits, |args, _| {
        map(&args[0])?
            .borrow_mut()
            .entries
            .insert(args[1].text().to_owned(), args[2].clone());
        Ok(args[0].clone())
    }),
    function("unset", "ms", AndEdits, |args, _| {
        map(&args[0])?.borrow_mut().entries.remove(args[1].text());
        Ok(args[0].clone())
    }),
    // Go gives the keys in any order, and this is one of them.
    function("keys", "m*", Copies, |args, _| {
        let mut keys = Vec::new();
        for holder in args {
            keys.extend(
                map(holder)?
                    .borrow()
                    .entries
                    .keys()
                    .map(|key| Value::from(key.as_str())),
            );
        }
        Ok(keys.into_iter().collect())
    }),
    function("pluck", "sm*", Content, |args, _| {
        let maps = args[1..].iter().map(map).collect::<Returned<Vec<_>>>()?;
        Ok(maps
            .iter()
            .filter_map(|map| map.borrow().get(args[0].text()))
            .collect())
    }),
    function("pick", "ms*", Content, |args, _| select(args, true)),
    function("omit", "ms*", Content, |args, _| select(args, false)),
    function("dig", "aaaa*", Surface, dig),
];

fn first_that_is(wanted: bool, values: &[Value]) -> Returned<Option<&Value>> {
    for value in values {
        if value.is_true()? == wanted {
            return Ok(Some(value));
        }
    }
    Ok(None)
}

fn kind(value: &Value) -> Returned<&'static str> {
    Ok(match value {
        Value::Missing | Value::Nil => "invalid",
        Value::Bool(_) => "bool",
        Value::Int(_) => "int",
        Value::Float(_) => "float64",
        Value::Text(_) => "string",
        Value::List(_) => "slice",
        Value::Map(_) => "map",
        Value::Int64(_) | Value::Version(_) => return beyond("that value's kind"),
        Value::Vague { .. } | Value::Unknown => return unknown(),
    })
}

fn items(value: &Value) -> Returned<&[Value]> {
    match value {
        Value::List(items) => Ok(items),
        Value::Vague { .. } | Value::Unknown => unknown(),
        other => stops(format!("a function of lists gets {}", other.type_name())),
    }
}

fn map(value: &Value) -> Returned<&RefCell<Map>> {
    match value {
        Value::Map(map) => Ok(map),
        Value::Vague { .. } | Value::Unknown => unknown(),
        other => stops(format!("a function of maps gets {}", other.type_name())),
    }
}

/// The text of each item that is set. Anything but a list counts as one item.
fn texts(value: &Value) -> Returned<Vec<String>> {
    let all = match value {
        Value::List(items) => items,
        Value::Vague {
            may_be_empty: true, ..
        } => return unknown(),
        other => std::slice::from_ref(other),
    };
    Ok(all
        .iter()
        .filter(|item| !item.is_nil())
        .map(plain)
        .collect())
}

fn joined(lists: &[&[Value]], work: &mut Work) -> Returned {
    /// Copying this many items counts as one step.
    const ITEMS_PER_STEP: usize = 16;
    work.take(lists.iter().map(|items| items.len()).sum::<usize>() / ITEMS_PER_STEP)?;
    Ok(lists.concat().into_iter().collect())
}

fn deep_copy(value: &Value) -> Value {
    match value {
        Value::List(items) => items.iter().map(deep_copy).collect(),
        Value::Map(map) => {
            let mut copy = map.borrow().clone();
            copy.entries
                .values_mut()
                .for_each(|child| *child = deep_copy(child));
            copy.into()
        }
        other => other.clone(),
    }
}

fn slice(args: &[Value], _: &mut Work) -> Returned {
    let all = items(&args[0])?;
    let start = args.get(1).map_or(0, integer) as usize;
    let end = args.get(2).map_or(all.len(), |end| integer(end) as usize);
    match all.get(start..end) {
        _ if all.is_empty() => Ok(Value::Nil),
        Some(part) => Ok(part.iter().cloned().collect()),
        // Go lets a slice reach into its list's spare room.
        None => beyond("a slice past the end of its list"),
    }
}

fn unique(args: &[Value], _: &mut Work) -> Returned {
    let mut seen = std::collections::BTreeSet::new();
    Ok(items(&args[0])?
        .iter()
        .filter(|item| seen.insert(format!("{item:?}")))
        .cloned()
        .collect())
}

fn dictionary(args: &[Value], work: &mut Work) -> Returned {
    let mut map = Map::default();
    for pair in args.chunks(2) {
        work.examine(&pair[0], false)?;
        map.entries
            .insert(plain(&pair[0]), pair.get(1).cloned().unwrap_or("".into()));
    }
    Ok(map.into())
}

/// The map with only, or without, the keys that follow it.
fn select(args: &[Value], keeps_listed: bool) -> Returned {
    let mut selected = map(&args[0])?.borrow().clone();
    selected
        .entries
        .retain(|key, _| args[1..].iter().any(|listed| listed.text() == key) == keeps_listed);
    Ok(selected.into())
}

fn dig(args: &[Value], _: &mut Work) -> Returned {
    let (keys, last) = args.split_at(args.len() - 2);
    let mut value = last[1].clone();
    for key in keys {
        let found = match key {
            Value::Text(key) => map(&value)?.borrow().get(key),
            _ if key.is_unknown() => return unknown(),
            _ => return stops(format!("`dig` needs a string and gets {}", key.type_name())),
        };
        match found {
            Some(child) => value = child,
            None => return Ok(last[0].clone()),
        }
    }
    Ok(value)
}
