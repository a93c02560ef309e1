//! Operators, conversions and optionals.

use super::Called;
use crate::cel::value::{self, BILLION, Evaluated, Stop, Value, fails};
use crate::cel::work::{Verdict, Work, order};
use crate::grammar::go;

pub fn call<'a>(name: &str, arguments: &[Value<'a>], work: &mut Work) -> Called<'a> {
    use Value::{Bool, Double, Duration, Int, Optional};
    Ok(Some(match (name, arguments) {
        ("!_", [Bool(flag)]) => Bool(!flag),
        ("-_", [Int(_)]) => arithmetic("_-_", &Int(0), &arguments[0], work)?,
        ("-_", [Double(number)]) => Double(-number),
        ("_==_", [left, right]) => Bool(equal(left, right, work)?),
        ("_!=_", [left, right]) => Bool(!equal(left, right, work)?),
        ("_<_" | "_<=_" | "_>_" | "_>=_", [left, right]) => match order(left, right) {
            Some(order) if order.is_eq() => Bool(name.contains('=')),
            Some(order) => Bool(order.is_lt() == name.contains('<')),
            None if left.type_name() == "double" || right.type_name() == "double" => {
                return Err(Stop::Unknown);
            }
            None => {
                return fails(format!(
                    "it compares {} with {}",
                    left.type_name(),
                    right.type_name()
                ));
            }
        },
        ("_+_" | "_-_" | "_*_" | "_/_" | "_%_", [left, right]) => {
            arithmetic(name, left, right, work)?
        }
        ("dyn", [value]) => value.clone(),
        // An object with a schema has a type of its own.
        ("type", [Value::Data(_, Some(_))]) => return Err(Stop::Unknown),
        ("type", [value]) => Value::Type(value.type_name()),
        (
            "bool" | "bytes" | "double" | "duration" | "int" | "string" | "timestamp" | "uint",
            [value],
        ) => convert(name, value)?,
        (".getHours", [Duration(length)]) => Int((length / BILLION / 3600) as i64),
        (".getMinutes", [Duration(length)]) => Int((length / BILLION / 60) as i64),
        (".getSeconds", [Duration(length)]) => Int((length / BILLION) as i64),
        ("optional.none", []) => Optional(None),
        ("optional.of", [value]) => Value::some(value.clone()),
        (".hasValue", [Optional(inner)]) => Bool(inner.is_some()),
        (".value", [Optional(Some(inner))]) => Value::clone(inner),
        (".value", [Optional(None)]) => return fails("it takes the value of an empty optional"),
        _ => return Ok(None),
    }))
}

fn equal<'a>(left: &Value<'a>, right: &Value<'a>, work: &mut Work) -> Evaluated<'a, bool> {
    let is_equal = work.equal(left, right)?;
    // A schema may make a list a set, whose order does not count.
    if let (false, Value::List(left), Value::List(right)) = (is_equal, left, right)
        && left.len() == right.len()
        && left
            .iter()
            .chain(right.iter())
            .any(|item| matches!(item, Value::Data(_, Some(_))))
        && work.contains_each(Verdict::all(), left, right)?
    {
        return Err(Stop::Unknown);
    }
    Ok(is_equal)
}

fn arithmetic<'a>(
    operator: &str,
    left: &Value<'a>,
    right: &Value<'a>,
    work: &mut Work,
) -> Evaluated<'a> {
    use Value::{Bytes, Double, Duration, Int, List, Text, Timestamp, Uint};
    let whole = |left: i128, right: i128| match operator {
        "_+_" => left.checked_add(right),
        "_-_" => left.checked_sub(right),
        "_*_" => left.checked_mul(right),
        "_/_" => left.checked_div(right),
        _ => left.checked_rem(right),
    };
    let is_sum = matches!(operator, "_+_" | "_-_");
    let result = match (operator, left, right) {
        (_, Int(left), Int(right)) => whole((*left).into(), (*right).into())
            .and_then(|result| result.try_into().ok())
            .map(Int),
        (_, Uint(left), Uint(right)) => whole((*left).into(), (*right).into())
            .and_then(|result| result.try_into().ok())
            .map(Uint),
        ("_+_", Double(left), Double(right)) => Some(Double(left + right)),
        ("_-_", Double(left), Double(right)) => Some(Double(left - right)),
        ("_*_", Double(left), Double(right)) => Some(Double(left * right)),
        ("_/_", Double(left), Double(right)) => Some(Double(left / right)),
        (_, Duration(left), Duration(right)) if is_sum => whole(*left, *right).map(Duration),
        (_, Timestamp(left), Duration(right)) if is_sum => whole(*left, *right).map(Timestamp),
        ("_+_", Duration(left), Timestamp(right)) => whole(*left, *right).map(Timestamp),
        ("_-_", Timestamp(left), Timestamp(right)) => whole(*left, *right).map(Duration),
        ("_+_", Text(left), Text(right)) => Some(Value::text(format!("{left}{right}"))),
        ("_+_", Bytes(left), Bytes(right)) => Some(Bytes([&**left, right].concat().into())),
        ("_+_", List(left), List(right)) => Some(
            work.copy(left)?
                .into_iter()
                .chain(work.copy(right)?)
                .collect(),
        ),
        _ => {
            return fails(format!(
                "it applies `{}` to {} and {}",
                operator.trim_matches('_'),
                left.type_name(),
                right.type_name()
            ));
        }
    };
    result.map_or_else(|| fails("it divides by zero, or a number overflows"), Ok)
}

fn convert<'a>(target: &str, value: &Value<'a>) -> Evaluated<'a> {
    use Value::{Bool, Bytes, Double, Duration, Int, Text, Timestamp, Uint};
    let converted = match (target, value) {
        _ if target == value.type_name() => Some(value.clone()),
        ("bool", Text(text)) => go::boolean(text).map(Bool),
        ("bytes", Text(text)) => Some(Bytes(text.as_bytes().into())),
        ("double", Int(number)) => Some(Double(*number as f64)),
        ("double", Uint(number)) => Some(Double(*number as f64)),
        ("double", Text(text)) => text.parse().ok().map(Double),
        ("int", Uint(number)) => (*number).try_into().ok().map(Int),
        ("int", Double(number)) => (*number as i128).try_into().ok().map(Int),
        ("int", Text(text)) => text.parse().ok().map(Int),
        ("int", Timestamp(moment)) => (moment / BILLION).try_into().ok().map(Int),
        ("uint", Int(number)) => (*number).try_into().ok().map(Uint),
        ("uint", Double(number)) => (*number as i128).try_into().ok().map(Uint),
        ("uint", Text(text)) => text.parse().ok().map(Uint),
        ("duration", Text(text)) => value::parse_duration(text),
        ("timestamp", Text(text)) => value::parse_timestamp(text),
        ("string", Bytes(bytes)) => String::from_utf8(bytes.to_vec()).ok().map(Value::text),
        ("string", Bool(flag)) => Some(Value::text(flag.to_string())),
        ("string", Int(number)) => Some(Value::text(number.to_string())),
        ("string", Uint(number)) => Some(Value::text(number.to_string())),
        ("string", Double(number)) => Some(Value::text(go::float_text(*number))),
        ("string", Duration(length)) if length % BILLION == 0 => {
            Some(Value::text(format!("{}s", length / BILLION)))
        }
        ("string", Value::Ip(address)) => Some(Value::text(address.to_string())),
        ("string", Value::Cidr(range)) => {
            Some(Value::text(format!("{}/{}", range.address, range.prefix)))
        }
        _ => return Err(Stop::Unknown),
    };
    converted.map_or_else(
        || {
            fails(format!(
                "`{target}` gets a {} that it cannot convert",
                value.type_name()
            ))
        },
        Ok,
    )
}
