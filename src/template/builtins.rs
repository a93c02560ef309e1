//! The functions that every Go template has.

use std::cmp::Ordering;

use super::format;
use super::function::Reads::{Copies, Surface};
use super::function::{Function, function, not_followed};
use super::value::{Form, Returned, Value, stops, unknown};

pub fn find(name: &str) -> Option<&'static Function> {
    FUNCTIONS.iter().find(|function| function.name == name)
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
        equals_any(&args[0], &args[1..]).map(Value::from)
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
        let mut line = format::joined(args, format::space, format::copy);
        line.push_added("\n");
        Ok(line.into())
    }),
    function("printf", "sa*", Copies, |args, work| {
        Ok(format::printf(&args[0], &args[1..], work)?.into())
    }),
    not_followed("call"),
    not_followed("html"),
    not_followed("js"),
    not_followed("slice"),
    not_followed("urlquery"),
];

fn equals_any(left: &Value, candidates: &[Value]) -> Returned<bool> {
    for right in candidates {
        let is_equal = match (&left.form, &right.form) {
            _ if left.is_unknown() || right.is_unknown() => return unknown(),
            _ if left.is_nil() || right.is_nil() => left.is_nil() && right.is_nil(),
            (Form::Bool(left), Form::Bool(right)) => left == right,
            _ => order(left, right)?.is_eq(),
        };
        if is_equal {
            return Ok(true);
        }
    }
    Ok(false)
}

fn order(left: &Value, right: &Value) -> Returned<Ordering> {
    match (&left.form, &right.form) {
        (Form::Int(left) | Form::Int64(left), Form::Int(right) | Form::Int64(right)) => {
            Ok(left.cmp(right))
        }
        (Form::Float(left), Form::Float(right)) => {
            Ok(left.partial_cmp(right).unwrap_or(Ordering::Less))
        }
        (Form::Text(left), Form::Text(right)) => Ok(left.cmp(right)),
        (Form::Version(_), Form::Version(_)) => unknown(),
        _ if left.is_unknown() || right.is_unknown() => unknown(),
        _ => stops(format!(
            "it compares {} with {}",
            left.type_name(),
            right.type_name()
        )),
    }
}

fn length(value: &Value) -> Returned {
    let length = match &value.form {
        Form::Text(text) => text.len(),
        Form::List(items) => items.len(),
        Form::Map(map) if !map.borrow().is_open() => map.borrow().entries.len(),
        Form::Files(files) => files.len(),
        Form::Map(_) | Form::Vague { .. } | Form::Unknown(_) => return unknown(),
        _ => return stops(format!("it takes the length of {}", value.type_name())),
    };
    Ok(Form::Int(length as i64).into())
}

fn index(holder: Value, key: &Value) -> Returned {
    let found = match (&holder.form, &key.form) {
        _ if holder.is_unknown() || key.is_unknown() => return unknown(),
        (Form::Map(map), Form::Text(key)) => {
            let map = map.borrow();
            Some(map.get(key).unwrap_or(if map.holds_strings {
                "".into()
            } else {
                map.absent(key, Form::Nil)
            }))
        }
        (Form::List(items), Form::Int(at) | Form::Int64(at)) => items.get(*at as usize).cloned(),
        (Form::Text(text), Form::Int(at) | Form::Int64(at)) => text
            .as_bytes()
            .get(*at as usize)
            .map(|&byte| Form::Int(byte.into()).into()),
        (Form::Files(_), _) => return unknown(),
        (Form::Map(_) | Form::List(_) | Form::Text(_), _) => {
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
