//! sprig's functions of lists, its defaults, and its tests of types.

use super::numbers::integer;
use crate::template::format::{self, plain};
use crate::template::function::Reads::{AndBuilds, Content, Copies, Surface};
use crate::template::function::{Function, function};
use crate::template::value::{Form, Returned, Value, beyond, stops, unknown};
use crate::template::work::Work;

pub static FUNCTIONS: &[Function] = &[
    function("default", "aa*", Surface, |args, _| match args.get(1) {
        Some(given) if given.is_true()? => Ok(given.clone()),
        _ => Ok(args[0].clone()),
    }),
    function("empty", "a", Surface, |args, _| {
        Ok((!args[0].is_true()?).into())
    }),
    function("coalesce", "a*", Surface, |args, _| {
        Ok(first_that_is(true, args)?.cloned().unwrap_or(Value::NIL))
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
    function("typeOf", "a", Surface, |args, _| {
        Ok(go_type(&args[0])?.into())
    }),
    function("typeIs", "sa", Surface, |args, _| {
        Ok((go_type(&args[1])? == args[0].text()).into())
    }),
    function("typeIsLike", "sa", Surface, |args, _| {
        Ok((go_type(&args[1])? == args[0].text()).into())
    }),
    function("deepEqual", "aa", Content, |args, _| {
        Ok((args[0] == args[1]).into())
    }),
    function("deepCopy", "a", Copies, |args, work| {
        let copy = args[0].deep_copy();
        work.allocate(size(&copy) * 3 * size_of::<Value>())?;
        Ok(copy)
    }),
    function("list", "a*", AndBuilds, |args, _| {
        Ok(args.iter().cloned().collect())
    }),
    function("tuple", "a*", AndBuilds, |args, _| {
        Ok(args.iter().cloned().collect())
    }),
    function("append", "aa", AndBuilds, |args, work| {
        joined(&[items(&args[0])?, &args[1..]], work)
    }),
    function("push", "aa", AndBuilds, |args, work| {
        joined(&[items(&args[0])?, &args[1..]], work)
    }),
    function("prepend", "aa", AndBuilds, |args, work| {
        joined(&[&args[1..], items(&args[0])?], work)
    }),
    function("concat", "a*", AndBuilds, |args, work| {
        joined(&args.iter().map(items).collect::<Returned<Vec<_>>>()?, work)
    }),
    function("first", "a", Surface, |args, _| {
        Ok(items(&args[0])?.first().cloned().unwrap_or(Value::NIL))
    }),
    function("last", "a", Surface, |args, _| {
        Ok(items(&args[0])?.last().cloned().unwrap_or(Value::NIL))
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
    function("chunk", "ia", Copies, |args, _| {
        match usize::try_from(integer(&args[0])) {
            Ok(size @ 1..) => {
                let chunks = items(&args[1])?.chunks(size);
                Ok(chunks
                    .map(|chunk| chunk.iter().cloned().collect::<Value>())
                    .collect())
            }
            _ => stops("it cuts a list into chunks of no items"),
        }
    }),
    function("toStrings", "a", Copies, |args, _| {
        Ok(texts(&args[0])?.into_iter().collect())
    }),
    function("sortAlpha", "a", Content, |args, _| {
        let mut words = if args[0].is_nil() {
            vec![plain(&args[0]).into()]
        } else {
            texts(&args[0])?
        };
        words.sort_by(|a, b| a.text().cmp(b.text()));
        Ok(words.into_iter().collect())
    }),
    function("join", "sa", Copies, |args, work| {
        let words = texts(&args[1])?;
        work.make_text(words.len() * args[0].text().len())?;
        Ok(format::joined(
            &words,
            |_, _, out| format::copy(&args[0], out),
            format::copy,
        )
        .into())
    }),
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
    Ok(match &value.form {
        Form::Missing | Form::Nil => "invalid",
        Form::Bool(_) => "bool",
        Form::Int(_) => "int",
        Form::Float(_) => "float64",
        Form::Text(_) => "string",
        Form::List(_) => "slice",
        Form::Map(_) => "map",
        Form::Int64(_) => "int64",
        Form::Version(_) | Form::Files(_) => return beyond("that value's kind"),
        Form::Vague { .. } | Form::Unknown(_) => return unknown(),
    })
}

fn go_type(value: &Value) -> Returned<&'static str> {
    Ok(match kind(value)? {
        "invalid" => "<nil>",
        "slice" => "[]interface {}",
        "map" => "map[string]interface {}",
        scalar => scalar,
    })
}

fn items(value: &Value) -> Returned<&[Value]> {
    match &value.form {
        Form::List(items) => Ok(items),
        Form::Vague { .. } | Form::Unknown(_) => unknown(),
        _ => stops(format!("a function of lists gets {}", value.type_name())),
    }
}

/// The text of each item that is set. Anything but a list counts as one item.
fn texts(value: &Value) -> Returned<Vec<Value>> {
    let all = match &value.form {
        Form::List(items) => items,
        Form::Vague {
            may_be_empty: true, ..
        }
        | Form::Unknown(_) => return unknown(),
        _ => std::slice::from_ref(value),
    };
    Ok(all
        .iter()
        .filter(|item| !item.is_nil())
        .map(format::to_string)
        .collect())
}

fn joined(lists: &[&[Value]], work: &mut Work) -> Returned {
    work.fits(lists.iter().map(|items| size_of_val(*items)).sum::<usize>() / 8)?;
    Ok(lists.concat().into_iter().collect())
}

/// The number of values in one that has been examined.
fn size(value: &Value) -> usize {
    1 + match &value.form {
        Form::List(items) => items.iter().map(size).sum(),
        Form::Map(map) => map
            .borrow()
            .entries
            .values()
            .map(|slot| size(&slot.value))
            .sum(),
        _ => 0,
    }
}

fn slice(args: &[Value], _: &mut Work) -> Returned {
    let all = items(&args[0])?;
    let start = args.get(1).map_or(0, integer) as usize;
    let end = args.get(2).map_or(all.len(), |end| integer(end) as usize);
    match all.get(start..end) {
        _ if all.is_empty() => Ok(Value::NIL),
        Some(part) => Ok(part.iter().cloned().collect()),
        // Go lets a slice reach into its list's spare room.
        None => beyond("a slice past the end of its list"),
    }
}

fn unique(args: &[Value], _: &mut Work) -> Returned {
    let mut seen = std::collections::BTreeSet::new();
    Ok(items(&args[0])?
        .iter()
        .filter(|item| {
            seen.insert((
                item.type_name(),
                format::json(item, None, false).text().to_owned(),
            ))
        })
        .cloned()
        .collect())
}
