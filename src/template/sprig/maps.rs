//! sprig's functions of maps.

use std::cell::RefCell;

use crate::template::format::plain;
use crate::template::function::Reads::{AndBuilds, AndEdits, Surface};
use crate::template::function::{Function, cause, function};
use crate::template::value::{Form, Map, Returned, Slot, Usage, Value, stops, unknown};
use crate::template::work::{Work, within_depth};

pub static FUNCTIONS: &[Function] = &[
    function("dict", "a*", AndBuilds, dictionary),
    function("get", "ms", Surface, |args, _| {
        let found = map(&args[0])?.borrow().get(args[1].text());
        Ok(found.unwrap_or("".into()))
    }),
    function("hasKey", "ms", Surface, |args, _| {
        match map(&args[0])?.borrow().get(args[1].text()) {
            Some(found) if matches!(found.form, Form::Unknown(_)) => unknown(),
            found => Ok(found.is_some().into()),
        }
    }),
    function("set", "msa", AndEdits, |args, work| {
        put(&args[0], &args[1], Some(&args[2]), work)
    }),
    function("unset", "ms", AndEdits, |args, work| {
        put(&args[0], &args[1], None, work)
    }),
    function("merge", "mm*", AndEdits, |args, work| {
        merge_all(args, false, work)
    }),
    function("mergeOverwrite", "mm*", AndEdits, |args, work| {
        merge_all(args, true, work)
    }),
    // Go gives the keys in any order, and this is one of them.
    function("keys", "m*", AndBuilds, |args, work| {
        let mut keys = Vec::new();
        for holder in args {
            keys.extend(closed(holder, work)?.pairs().map(|(key, _)| key));
        }
        Ok(keys.into_iter().collect())
    }),
    function("values", "m", AndBuilds, |args, work| {
        let all = closed(&args[0], work)?;
        Ok(all.pairs().map(|(_, value)| value.clone()).collect())
    }),
    function("pluck", "sm*", AndBuilds, |args, _| {
        let maps = args[1..].iter().map(map).collect::<Returned<Vec<_>>>()?;
        let found = maps.iter().map(|map| map.borrow().get(args[0].text()));
        Ok(found.flatten().collect())
    }),
    function("pick", "ms*", AndBuilds, |args, work| {
        select(args, true, work)
    }),
    function("omit", "ms*", AndBuilds, |args, work| {
        select(args, false, work)
    }),
    function("dig", "aaaa*", Surface, dig),
];

fn map(value: &Value) -> Returned<&RefCell<Map>> {
    match &value.form {
        Form::Map(map) => Ok(map),
        Form::Vague { .. } | Form::Unknown(_) => unknown(),
        _ => stops(format!("a function of maps gets {}", value.type_name())),
    }
}

/// A map of which every key is known, and is about to be used.
fn closed<'a>(value: &'a Value, work: &mut Work) -> Returned<std::cell::Ref<'a, Map>> {
    let map = map(value)?.borrow();
    map.note(Usage::EachKey);
    work.take(map.entries.len())?;
    if map.is_open() { unknown() } else { Ok(map) }
}

fn slot(key: &Value, value: Value) -> Slot {
    Slot::new(key.trace.of_part(0..key.text().len()), value)
}

fn dictionary(args: &[Value], work: &mut Work) -> Returned {
    let mut map = Map::default();
    for pair in args.chunks(2) {
        work.examine(&pair[0], false)?;
        let value = pair.get(1).cloned().unwrap_or("".into());
        map.entries
            .insert(plain(&pair[0]).into(), slot(&pair[0], value));
    }
    Ok(map.into())
}

/// Sets a key, or with no value removes it.
fn put(holder: &Value, key: &Value, value: Option<&Value>, work: &mut Work) -> Returned {
    let target = map(holder)?;
    work.allocate(key.text().len() + 2 * size_of::<Slot>())?;
    if key.is_unknown() {
        let opening = cause(key, work, 0)?;
        target.borrow_mut().opening = Some(opening);
        return Ok(holder.clone());
    }
    let value = match value {
        _ if work.is_guessing => Some(Value::unknown(cause(value.unwrap_or(key), work, 0)?)),
        value => value.cloned(),
    };
    let entries = &mut target.borrow_mut().entries;
    match value {
        Some(value) => entries.insert(key.text().into(), slot(key, value)),
        None => entries.remove(key.text()),
    };
    Ok(holder.clone())
}

fn merge_all(args: &[Value], overwrites: bool, work: &mut Work) -> Returned {
    for source in &args[1..] {
        merge(&args[0], source, overwrites, 0, work)?;
    }
    Ok(args[0].clone())
}

/// Without `overwrites`, only what is missing or empty in `target` is replaced. Maps are shared, not copied.
fn merge(
    target: &Value,
    source: &Value,
    overwrites: bool,
    depth: usize,
    work: &mut Work,
) -> Returned<()> {
    within_depth(depth)?;
    let into = map(target)?;
    into.borrow().note(Usage::Whole);
    work.adopt(target)?;
    // The source may be the target itself.
    let from = match source.as_map() {
        Some(from) => {
            from.borrow().note(Usage::Whole);
            from.borrow().clone()
        }
        None => Map {
            opening: Some(cause(source, work, 0)?),
            ..Map::default()
        },
    };
    work.take(from.entries.len())?;
    if let Some(opening) = from.opening {
        let mut into = into.borrow_mut();
        work.take(into.entries.len())?;
        into.opening = Some(opening);
        for (key, slot) in &mut into.entries {
            let is_filled = !overwrites && slot.value.is_text() && slot.value.is_true() == Ok(true);
            if !is_filled && !from.entries.contains_key(key) {
                slot.value = Value::unknown((opening, key));
            }
        }
    }
    for (key, mut slot) in from.entries {
        let old = into.borrow().get(&key);
        let replaces = match &old {
            Some(old) if old.as_map().is_some() && slot.value.as_map().is_some() => {
                merge(old, &slot.value, overwrites, depth + 1, work)?;
                continue;
            }
            _ if overwrites => true,
            _ if slot.value.is_nil() => false,
            Some(old) => old.is_true() == Ok(false),
            None => true,
        };
        if replaces {
            if work.is_guessing {
                slot.value = Value::unknown(cause(&slot.value, work, 0)?);
            }
            work.allocate(2 * size_of::<Slot>())?;
            into.borrow_mut().entries.insert(key, slot);
        }
    }
    Ok(())
}

/// The map with only, or without, the keys that follow it.
fn select(args: &[Value], keeps_listed: bool, work: &mut Work) -> Returned {
    let source = map(&args[0])?.borrow();
    source.note(Usage::EachKey);
    work.take(source.entries.len() * args.len() / 8)?;
    let mut selected = source.clone();
    selected
        .entries
        .retain(|key, _| args[1..].iter().any(|listed| listed.text() == key) == keeps_listed);
    Ok(selected.into())
}

fn dig(args: &[Value], _: &mut Work) -> Returned {
    let (keys, last) = args.split_at(args.len() - 2);
    let mut value = last[1].clone();
    for key in keys {
        let found = match &key.form {
            Form::Text(key) => map(&value)?.borrow().get(key),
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
