//! The filters, methods and functions that kubeadm's templates commonly use. Any other gives `None`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::compare;
use super::dump::Dump;
use super::strings;
use super::value::{Arguments, Kind, Value};
use crate::limits;
use crate::template::guesses::identity;

pub fn filter(name: &str, value: &Value, arguments: &Arguments) -> Option<Value> {
    match name {
        "default" | "d" => default(value, arguments),
        "mandatory" | "safe" => Some(value.clone()),
        // As a condition it is the same as the value.
        "bool" | "length" | "count" | "list" | "int" | "string" | "lower" | "trim"
            if value.is_unknown() =>
        {
            Some(value.clone())
        }
        "bool" => {
            let text = value.is_known().then(|| value.to_text())?;
            let is_true = ["true", "yes", "on", "1"].contains(&&*text.as_str().to_lowercase());
            Some(Value::from(is_true).placed(value.at))
        }
        "ternary" if arguments.count() == 2 => arguments
            .positional
            .get(usize::from(!value.truth().ok()?))
            .cloned(),
        "length" | "count" => {
            let length = value.as_str().map(|text| text.chars().count());
            Some(Kind::Int(length.or_else(|| Some(value.items()?.len()))? as i64).into())
        }
        "to_yaml" | "to_nice_yaml" | "to_json" => dump(name, value, arguments),
        "indent" | "trim" | "string" | "comment" => strings::reshape(name, value, arguments),
        _ if value.as_pairs().is_some() => of_map(name, value, arguments),
        _ if value.items().is_some() => of_list(name, &value.items()?, arguments),
        _ => strings::apply(name, value, arguments),
    }
}

pub fn method(name: &str, value: &Value, arguments: &Arguments) -> Option<Value> {
    match (name, &value.kind) {
        ("items" | "keys" | "values" | "get", Kind::Map(_)) => of_map(name, value, arguments),
        ("join", Kind::Text(_)) => join(&arguments.positional.first()?.items()?, value),
        ("strip", Kind::Text(_)) if arguments.count() == 0 => {
            strings::reshape(name, value, arguments)
        }
        (_, Kind::Text(_)) => strings::apply(name, value, arguments),
        _ => None,
    }
}

pub fn function(name: &str, arguments: &Arguments) -> Option<Value> {
    match (name, &arguments.positional[..]) {
        ("dict" | "namespace", []) => {
            let pairs = arguments.named.iter();
            Some(Value::map(
                pairs.map(|(key, it)| (Value::text(key, None), it.clone())),
            ))
        }
        ("range", [stop]) => range(0, stop.as_int()?),
        ("range", [start, stop]) => range(start.as_int()?, stop.as_int()?),
        _ => None,
    }
}

fn range(start: i64, stop: i64) -> Option<Value> {
    let is_small = stop.checked_sub(start)? <= limits::TEMPLATE_STEPS as i64;
    is_small.then(|| (start..stop).map(|it| Kind::Int(it).into()).collect())
}

fn default(value: &Value, arguments: &Arguments) -> Option<Value> {
    let other = arguments.get(0, "default_value").cloned();
    let other = other.unwrap_or_else(|| Value::text("", None));
    match value.kind {
        Kind::Undefined => Some(other),
        // With a default that is false, it is true just when the value is.
        Kind::Unknown(..) => (other.truth() == Ok(false)).then(|| value.clone()),
        _ if arguments.flag(1, "boolean")? && !value.truth().ok()? => Some(other),
        _ => Some(value.clone()),
    }
}

fn dump(name: &str, value: &Value, arguments: &Arguments) -> Option<Value> {
    let is_nice = name == "to_nice_yaml";
    let indent = arguments.get(0, "indent").map(Value::as_int);
    let indent = indent.unwrap_or(Some(if is_nice { 4 } else { 2 }));
    let is_followed =
        |(option, _): &(&str, Value)| ["indent", "sort_keys", "width"].contains(option);
    let sorts_keys = arguments
        .get(usize::MAX, "sort_keys")
        .map(|it| it.truth().ok());
    let mut dump = Dump {
        indent: indent.filter(|it| (2..10).contains(it))? as usize,
        has_flow_leaves: !is_nice,
        sorts_keys: sorts_keys.unwrap_or(Some(name != "to_json"))?,
        ..Dump::default()
    };
    match name {
        _ if !arguments.named.iter().all(is_followed)
            || value.weight > limits::JINJA_CHAIN * 10 =>
        {
            return None;
        }
        "to_json" => dump.flow(value, true, false),
        _ => dump.yaml(value, 0),
    }
    Some(dump.out.into())
}

fn of_map(name: &str, map: &Value, arguments: &Arguments) -> Option<Value> {
    let pairs = map.as_pairs()?;
    let pair = |(key, value): &(Value, Value)| Value::from_iter([key.clone(), value.clone()]);
    Some(match (name, arguments.count()) {
        ("items", 0) => pairs.iter().map(pair).collect(),
        ("values", 0) => pairs.iter().map(|(_, value)| value.clone()).collect(),
        ("keys", 0) => map.items()?.iter().cloned().collect(),
        ("get", 1 | 2) => match compare::member(map, arguments.positional.first()?)? {
            Value {
                kind: Kind::Undefined,
                ..
            } => arguments.get(1, "").cloned().unwrap_or(Kind::None.into()),
            value => value,
        },
        ("dictsort", 0) => {
            let mut sorted: Vec<_> = pairs.iter().collect();
            sorted.sort_by_cached_key(|(key, _)| key.to_text().as_str().to_lowercase());
            sorted.into_iter().map(pair).collect()
        }
        ("dict2items", 0) => {
            let named = |name, value: &Value| (Value::text(name, None), value.clone());
            let item = |(key, value): &(Value, Value)| {
                Value::map([named("key", key), named("value", value)])
            };
            pairs.iter().map(item).collect()
        }
        ("combine", _) if arguments.named.is_empty() => {
            let others: Option<Vec<_>> = arguments.positional.iter().map(Value::as_pairs).collect();
            let (mut combined, mut positions) = (Vec::new(), FxHashMap::default());
            for pair in pairs.iter().chain(others?.into_iter().flatten()) {
                let position = *positions.entry(identity(&pair.0)).or_insert(combined.len());
                combined.splice(position..combined.len().min(position + 1), [pair.clone()]);
            }
            Value::map(combined)
        }
        _ => return of_list(name, &map.items()?, arguments),
    })
}

fn join(items: &[Value], separator: &Value) -> Option<Value> {
    if items.len().saturating_mul(separator.weight) > limits::TEMPLATE_STEPS {
        return None;
    }
    let mut text = Value::text("", None).to_text();
    for (position, item) in items.iter().enumerate() {
        if position > 0 {
            separator.write(&mut text, false);
        }
        item.write(&mut text, false);
    }
    Some(text.into())
}

fn of_list(name: &str, items: &[Value], arguments: &Arguments) -> Option<Value> {
    let is_known = items.iter().all(Value::is_known);
    let first = arguments.positional.first();
    Some(match (name, arguments.count()) {
        ("list", 0) => items.iter().cloned().collect(),
        ("first", 0) => items.first()?.clone(),
        ("last", 0) => items.last()?.clone(),
        ("join", 0) => join(items, &Value::text("", None))?,
        ("join", 1) => join(items, first?)?,
        ("unique", 0) if is_known => {
            let mut seen = FxHashSet::default();
            let is_new = |it: &&Value| seen.insert(it.to_text().as_str().to_lowercase());
            items.iter().filter(is_new).cloned().collect()
        }
        ("sort", 0) if items.iter().all(|it| it.as_str().is_some()) => {
            let mut sorted = items.to_vec();
            sorted.sort_by_cached_key(|it| it.as_str().map(str::to_lowercase));
            sorted.into_iter().collect()
        }
        ("map", 1) if first.is_none() => {
            let key = arguments
                .get(0, "attribute")
                .filter(|it| it.as_str().is_some_and(|it| !it.contains('.')))?;
            let members = items.iter().map(|it| compare::member(it, key));
            members.collect::<Option<_>>()?
        }
        ("select" | "reject", 0) => {
            let mut kept = Vec::new();
            for item in items {
                if item.truth().ok()? == (name == "select") {
                    kept.push(item.clone());
                }
            }
            kept.into_iter().collect()
        }
        _ => return None,
    })
}
