//! sprig's arithmetic, conversions and versions.

use std::rc::Rc;

use crate::grammar::go;
use crate::grammar::version::{Release, Version};
use crate::template::constraint;
use crate::template::format::plain;
use crate::template::function::Reads::Content;
use crate::template::function::{Function, function};
use crate::template::value::{Form, Returned, Value, beyond, stops};
use crate::template::work::{Dialect, Work};

pub static FUNCTIONS: &[Function] = &[
    function("int", "a", Content, |args, _| {
        Ok(Form::Int(integer(&args[0])).into())
    }),
    function("int64", "a", Content, |args, _| {
        Ok(Form::Int64(integer(&args[0])).into())
    }),
    function("atoi", "s", Content, |args, _| {
        Ok(Form::Int(args[0].text().parse().unwrap_or(0)).into())
    }),
    function("float64", "a", Content, |args, _| {
        Ok(Form::Float(float(&args[0])).into())
    }),
    function("floor", "a", Content, |args, _| {
        Ok(Form::Float(float(&args[0]).floor()).into())
    }),
    function("ceil", "a", Content, |args, _| {
        Ok(Form::Float(float(&args[0]).ceil()).into())
    }),
    function("add", "a*", Content, |args, _| {
        fold(args, i64::wrapping_add)
    }),
    function("add1", "a", Content, |args, _| {
        Ok(Form::Int64(integer(&args[0]).wrapping_add(1)).into())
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
        Ok(Form::Float(args.iter().map(float).fold(f64::MIN, f64::max)).into())
    }),
    function("minf", "aa*", Content, |args, _| {
        Ok(Form::Float(args.iter().map(float).fold(f64::MAX, f64::min)).into())
    }),
    function("addf", "a*", Content, |args, _| decimal(args, |a, b| a + b)),
    function("add1f", "a", Content, |args, _| {
        Ok(Form::Float(float(&args[0]) + 1.0).into())
    }),
    function("subf", "aa*", Content, |args, _| {
        decimal(args, |a, b| a - b)
    }),
    function("mulf", "aa*", Content, |args, _| {
        decimal(args, |a, b| a * b)
    }),
    function("divf", "aa*", Content, |args, _| {
        match args[1..].iter().any(|it| float(it) == 0.0) {
            true => stops("it divides by zero"),
            false => decimal(args, |a, b| a / b),
        }
    }),
    function("round", "ai", Content, |args, _| {
        let scale = 10f64.powi(integer(&args[1]) as i32);
        Ok(Form::Float((float(&args[0]) * scale).round() / scale).into())
    }),
    function("toDecimal", "a", Content, |args, _| {
        Ok(Form::Int64(i64::from_str_radix(&plain(&args[0]), 8).unwrap_or(0)).into())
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
        Ok(Form::Version(Rc::new(version(&args[0])?)).into())
    }),
    function(
        "semverCompare",
        "ss",
        Content,
        |args, work| match constraint::allows(args[0].text(), &version(&args[1])?, library_of(work))
        {
            Some(is_allowed) => Ok(is_allowed.into()),
            None => beyond("its version constraint"),
        },
    ),
];

/// sprig reads whatever is no number as zero, and a leading zero as octal.
pub fn integer(value: &Value) -> i64 {
    match &value.form {
        Form::Int(number) | Form::Int64(number) => *number,
        Form::Float(number) => *number as i64,
        Form::Bool(flag) => i64::from(*flag),
        Form::Text(text) => {
            let whole = text.trim_end_matches('0').strip_suffix('.').unwrap_or(text);
            go::integer(whole)
                .and_then(|number| number.try_into().ok())
                .unwrap_or(0)
        }
        _ => 0,
    }
}

fn float(value: &Value) -> f64 {
    match &value.form {
        Form::Float(number) => *number,
        Form::Text(text) => text.parse().unwrap_or(0.0),
        _ => integer(value) as f64,
    }
}

fn fold(args: &[Value], operation: fn(i64, i64) -> i64) -> Returned {
    Ok(Form::Int64(args.iter().map(integer).reduce(operation).unwrap_or(0)).into())
}

/// sprig reckons in decimals, where 0.1 and 0.2 make 0.3.
fn decimal(args: &[Value], operation: fn(f64, f64) -> f64) -> Returned {
    let result = args.iter().map(float).reduce(operation).unwrap_or(0.0);
    let rounded: f64 = format!("{result:.13e}").parse().unwrap_or(result);
    let is_noise = (rounded - result).abs() <= result.abs() * f64::EPSILON * 2.0;
    Ok(Form::Float(if is_noise { rounded } else { result }).into())
}

/// The release of Cluster API whose library of versions is in use. Helm has the newer one.
fn library_of(work: &Work) -> Release {
    match work.dialect {
        Dialect::ClusterApi(release) => release,
        Dialect::Helm { .. } => Release::v1(12),
    }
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
        work.allocate(size_of::<Value>())?;
        numbers.push(Form::Int(next).into());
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
