//! The functions that every Go template has.

use std::cmp::Ordering;

use super::format;
use super::function::Reads::{Copies, Surface};
use super::function::{Function, function, not_followed};
use super::value::{Returned, Value, stops, unknown};

pub fn find(name: &str) -> Option<Function> {
    FUNCTIONS
        .iter()
        .find(|function| function.name == name)
        .copied()
}

static FUNCTIONS: &[Function] = &[
    // The run has already returned any earlier argument that decides these two.
    function("and", "aa*", Surface, |args, _| {
        Ok(args[args.len() - 1].clone())
    }),
    function("or", "aa*", Surface, |args, _| {
        Ok(args[args.len() - 1].clone())
    }),
    function("not", "a", Surface, |args, _| {
        Ok((!args[0].is_true()?).into())
    }),
    function("eq", "aaa*", Surface, |args, _| {
        equals_any(&args[0], &args[1..]).map(Value::Bool)
    }),
    function("ne", "aa", Surface, |args, _| {
        Ok((!equals_any(&args[0], &args[1..])?).into())
    }),
    function("lt", "aa", Surface, |args, _| {
        Ok(order(&args[0], &args[1])?.is_lt().into())
    }),
    function("le", "aa", Surface, |args, _| {
        Ok(order(&args[0], &args[1])?.is_le().into())
    }),
    function("gt", "aa", Surface, |args, _| {
        Ok(order(&args[0], &args[1])?.is_gt().into())
    }),
    function("ge", "aa", Surface, |args, _| {
        Ok(order(&args[0], &args[1])?.is_ge().into())
    }),
    function("len", "a", Surface, |args, _| length(&args[0])),
    function("index", "aa*", Surface, |args, _| {
        args[1..].iter().try_fold(args[0].clone(), index)
    }),
    function("print", "a*", Copies, |args, _| {
        Ok(format::print(args).into())
    }),
    function("println", "a*", Copies, |args, _| {
        Ok((args.iter().map(format::plain).collect::<Vec<_>>().join(" ") + "\n").into())
    }),
    function("printf", "sa*", Copies, |args, work| {
        Ok(format::printf(args[0].text(), &args[1..], work)?.into())
    }),
    not_followed("call"),
    not_followed("html"),
    not_followed("js"),
    not_followed("slice"),
    not_followed("urlquery"),
];

fn equals_any(left: &Value, candidates: &[Value]) -> Returned<bool> {
    for right in candidates {
        let is_equal = match (left, right) {
            _ if left.is_unknown() || right.is_unknown() => return unknown(),
            _ if left.is_nil() || right.is_nil() => left.is_nil() && right.is_nil(),
            (Value::Bool(left), Value::Bool(right)) => left == right,
            _ => order(left, right)?.is_eq(),
        };
        if is_equal {
            return Ok(true);
        }
    }
    Ok(false)
}

fn order(left: &Value, right: &Value) -> Returned<Ordering> {
    match (left, right) {
        (Value::Int(left) | Value::Int64(left), Value::Int(right) | Value::Int64(right)) => {
            Ok(left.cmp(right))
        }
        (Value::Float(left), Value::Float(right)) => {
            Ok(left.partial_cmp(right).unwrap_or(Ordering::Less))
        }
        (Value::Text(left), Value::Text(right)) => Ok(left.cmp(right)),
        (Value::Version(_), Value::Version(_)) => unknown(),
        _ if left.is_unknown() || right.is_unknown() => unknown(),
        _ => stops(format!(
            "it compares {} with {}",
            left.type_name(),
            right.type_name()
        )),
    }
}

fn length(value: &Value) -> Returned {
    let length = match value {
        Value::Text(text) => text.len(),
        Value::List(items) => items.len(),
        Value::Map(map) if !map.borrow().is_open => map.borrow().entries.len(),
        Value::Map(_) | Value::Vague { .. } | Value::Unknown => return unknown(),
        other => return stops(format!("it takes the length of {}", other.type_name())),
    };
    Ok(Value::Int(length as i64))
}

fn index(holder: Value, key: &Value) -> Returned {
    let found = match (&holder, key) {
        _ if holder.is_unknown() || key.is_unknown() => return unknown(),
        (Value::Map(map), Value::Text(key)) => {
            let map = map.borrow();
            Some(map.get(key).unwrap_or(if map.holds_strings {
                "".into()
            } else {
                Value::Nil
            }))
        }
        (Value::List(items), Value::Int(at) | Value::Int64(at)) => items.get(*at as usize).cloned(),
        (Value::Text(text), Value::Int(at) | Value::Int64(at)) => text
            .as_bytes()
            .get(*at as usize)
            .map(|&byte| Value::Int(byte.into())),
        (Value::Map(_) | Value::List(_) | Value::Text(_), _) => {
            return stops(format!(
                "it indexes {} with {}",
                holder.type_name(),
                key.type_name()
            ));
        }
        _ => return stops(format!("it indexes {}", holder.type_name())),
    };
    found.map_or_else(
        || stops(format!("it indexes past the end of {}", holder.type_name())),
        Ok,
    )
}
