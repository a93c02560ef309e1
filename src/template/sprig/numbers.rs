//! sprig's arithmetic, conversions and versions.

use std::rc::Rc;

use crate::grammar::go;
use crate::grammar::version::Version;
use crate::template::constraint;
use crate::template::function::Reads::Content;
use crate::template::function::{Function, Work, function};
use crate::template::value::{Returned, Value, beyond, stops};

pub static FUNCTIONS: &[Function] = &[
    function("int", "a", Content, |args, _| {
        Ok(Value::Int(integer(&args[0])))
    }),
    function("int64", "a", Content, |args, _| {
        Ok(Value::Int64(integer(&args[0])))
    }),
    function("atoi", "s", Content, |args, _| {
        Ok(Value::Int(args[0].text().parse().unwrap_or(0)))
    }),
    function("float64", "a", Content, |args, _| {
        Ok(Value::Float(float(&args[0])))
    }),
    function("floor", "a", Content, |args, _| {
        Ok(Value::Float(float(&args[0]).floor()))
    }),
    function("ceil", "a", Content, |args, _| {
        Ok(Value::Float(float(&args[0]).ceil()))
    }),
    function("add", "a*", Content, |args, _| {
        fold(args, i64::wrapping_add)
    }),
    function("add1", "a", Content, |args, _| {
        Ok(Value::Int64(integer(&args[0]).wrapping_add(1)))
    }),
    function("sub", "aa", Content, |args, _| {
        fold(args, i64::wrapping_sub)
    }),
    function("mul", "aa*", Content, |args, _| {
        fold(args, i64::wrapping_mul)
    }),
    function("div", "aa", Content, |args, _| {
        divide(args, i64::wrapping_div)
    }),
    function("mod", "aa", Content, |args, _| {
        divide(args, i64::wrapping_rem)
    }),
    function("max", "aa*", Content, |args, _| fold(args, i64::max)),
    function("biggest", "aa*", Content, |args, _| fold(args, i64::max)),
    function("min", "aa*", Content, |args, _| fold(args, i64::min)),
    function("maxf", "aa*", Content, |args, _| {
        Ok(Value::Float(
            args.iter().map(float).fold(f64::MIN, f64::max),
        ))
    }),
    function("minf", "aa*", Content, |args, _| {
        Ok(Value::Float(
            args.iter().map(float).fold(f64::MAX, f64::min),
        ))
    }),
    function("until", "i", Content, |args, work| {
        let count = integer(&args[0]);
        sequence(0, count, count.signum(), work)
    }),
    function("untilStep", "iii", Content, |args, work| {
        sequence(
            integer(&args[0]),
            integer(&args[1]),
            integer(&args[2]),
            work,
        )
    }),
    function("semver", "s", Content, |args, _| {
        Ok(Value::Version(Rc::new(version(&args[0])?)))
    }),
    function(
        "semverCompare",
        "ss",
        Content,
        |args, work| match constraint::allows(args[0].text(), &version(&args[1])?, work.capi) {
            Some(is_allowed) => Ok(is_allowed.into()),
            None => beyond("its version constraint"),
        },
    ),
];

/// sprig reads whatever is no number as zero, and a leading zero as octal.
pub fn integer(value: &Value) -> i64 {
    match value {
        Value::Int(number) | Value::Int64(number) => *number,
        Value::Float(number) => *number as i64,
        Value::Bool(flag) => i64::from(*flag),
        Value::Text(text) => {
            let whole = text.trim_end_matches('0').strip_suffix('.').unwrap_or(text);
            go::integer(whole)
                .and_then(|number| number.try_into().ok())
                .unwrap_or(0)
        }
        _ => 0,
    }
}

fn float(value: &Value) -> f64 {
    match value {
        Value::Float(number) => *number,
        Value::Text(text) => text.parse().unwrap_or(0.0),
        other => integer(other) as f64,
    }
}

fn fold(args: &[Value], operation: fn(i64, i64) -> i64) -> Returned {
    Ok(Value::Int64(
        args.iter().map(integer).reduce(operation).unwrap_or(0),
    ))
}

fn divide(args: &[Value], operation: fn(i64, i64) -> i64) -> Returned {
    if integer(&args[1]) == 0 {
        stops("it divides by zero")
    } else {
        fold(args, operation)
    }
}

fn sequence(start: i64, stop: i64, step: i64, work: &mut Work) -> Returned {
    let mut numbers = Vec::new();
    let mut next = start;
    while (step > 0 && next < stop) || (step < 0 && next > stop) {
        work.take(1)?;
        numbers.push(Value::Int(next));
        next = next.saturating_add(step);
    }
    Ok(numbers.into_iter().collect())
}

fn version(value: &Value) -> Returned<Version> {
    let text = value.text();
    match constraint::parse(text) {
        Some(version) => Ok(version),
        None if text
            .trim_start_matches('v')
            .starts_with(|c: char| c.is_ascii_digit()) =>
        {
            beyond("such a version")
        }
        None => stops("it reads a version from a text that is none"),
    }
}
