//! Values as templates see them, and the conversions that template functions make.

use gtmpl_ng::{FuncError, Value};
use serde_json::Value as Json;

use crate::yaml::{self, Node};

pub const NEEDS_VARIABLE: &str = "it depends on a `${…}` value";

pub type Returned<T = Value> = Result<T, FuncError>;

pub fn failure(reason: &str) -> FuncError {
    FuncError::Generic(reason.to_owned())
}

pub fn from_node(node: &Node) -> Value {
    match &node.value {
        yaml::Value::Null => Value::Nil,
        yaml::Value::Bool(_) => Value::Bool(node.as_bool() == Some(true)),
        yaml::Value::Number(_) => node.as_int().map_or_else(
            || node.as_number().map_or(0.0, yaml::Number::float).into(),
            Value::from,
        ),
        // The engine calls a function that it finds in a map, which stops the template there.
        yaml::Value::Unknown(text) if text.is_empty() => Value::Function(gtmpl_ng::Function {
            f: |_| Err(failure(NEEDS_VARIABLE)),
        }),
        yaml::Value::String(text) | yaml::Value::Unknown(text) => text.as_str().into(),
        yaml::Value::List(items) => Value::Array(items.iter().map(from_node).collect()),
        yaml::Value::Map(_) => Value::Map(
            node.entries()
                .map(|entry| (entry.key.to_string(), from_node(&entry.value)))
                .collect(),
        ),
    }
}

pub fn to_json(value: &Value) -> Returned<Json> {
    Ok(match value {
        Value::NoValue | Value::Nil => Json::Null,
        Value::Bool(flag) => (*flag).into(),
        Value::String(text) => text.as_str().into(),
        Value::Number(number) => number
            .as_i64()
            .map_or_else(|| number.as_f64().into(), Json::from),
        Value::Array(items) => items.iter().map(to_json).collect::<Returned<_>>()?,
        Value::Map(map) | Value::Object(map) => {
            let sorted: std::collections::BTreeMap<_, _> = map.iter().collect();
            Json::Object(
                sorted
                    .into_iter()
                    .map(|(key, value)| Ok((key.clone(), to_json(value)?)))
                    .collect::<Returned<_>>()?,
            )
        }
        _ => return Err(failure(NEEDS_VARIABLE)),
    })
}

/// Fails if a value holds a placeholder, for functions whose result depends on the content.
pub fn known(value: &Value) -> Returned<&Value> {
    match value {
        Value::String(text) if text.contains("${") => return Err(failure(NEEDS_VARIABLE)),
        Value::Function(_) => return Err(failure(NEEDS_VARIABLE)),
        Value::Array(items) => items.iter().try_for_each(|item| known(item).map(drop))?,
        _ => {}
    }
    Ok(value)
}

pub fn text(value: &Value) -> Returned<&str> {
    match known(value)? {
        Value::String(text) => Ok(text),
        _ => Err(failure("a function got something other than a string")),
    }
}

pub fn list(value: &Value) -> Returned<&[Value]> {
    match value {
        Value::Array(items) => Ok(items),
        Value::NoValue | Value::Nil => Ok(&[]),
        _ => known(value).and(Err(failure("a function got something other than a list"))),
    }
}

pub fn map(value: &Value) -> Returned<&std::collections::HashMap<String, Value>> {
    match value {
        Value::Map(map) | Value::Object(map) => Ok(map),
        _ => known(value).and(Err(failure("a function got something other than a map"))),
    }
}

/// Sprig reads whatever is no number as zero.
pub fn integer(value: &Value) -> Returned<i64> {
    Ok(match known(value)? {
        Value::Number(number) => number
            .as_i64()
            .or(number.as_f64().map(|float| float as i64))
            .unwrap_or(0),
        Value::String(text) => text.parse().unwrap_or(0),
        Value::Bool(flag) => i64::from(*flag),
        _ => 0,
    })
}

pub fn is_empty(value: &Value) -> bool {
    match value {
        Value::Bool(flag) => !flag,
        Value::String(text) => text.is_empty(),
        Value::Number(number) => number.as_f64() == Some(0.0) || number.as_i64() == Some(0),
        Value::Array(items) => items.is_empty(),
        Value::Map(map) | Value::Object(map) => map.is_empty(),
        other => matches!(other, Value::NoValue | Value::Nil),
    }
}
