//! Operators, tests and subscripts. Each gives `None` for what it cannot work out.

use std::cmp::Ordering;

use minijinja::machinery::ast::BinOpKind;

use super::value::{Arguments, Kind, Value};
use crate::limits;
use crate::template::guesses::{Claim, identity};

pub fn equals(left: &Value, right: &Value) -> Value {
    match (left.is_known(), right.is_known()) {
        (true, true) => is_same(left, right).into(),
        (true, false) => equals(right, left),
        (false, true) => match right.kind {
            Kind::Bool(true) => left.negated().negated(),
            Kind::Bool(false) => left.negated(),
            _ if right.as_str() == Some("") => left.negated(),
            _ => Value::claim(left.subject(), Claim::Equals(identity(right))),
        },
        (false, false) => Value::unknown(("==", identity(left).wrapping_add(identity(right)))),
    }
}

pub fn is_same(left: &Value, right: &Value) -> bool {
    match (left.as_float(), right.as_float()) {
        (Some(left), Some(right)) => left == right,
        _ => identity(left) == identity(right),
    }
}

/// `operator` is one of `==`, `!=`, `<`, `<=`, `>` and `>=`.
pub fn compare(left: &Value, operator: &str, right: &Value) -> Option<Value> {
    match operator {
        "==" => return Some(equals(left, right)),
        "!=" => return Some(equals(left, right).negated()),
        _ => {}
    }
    if let (true, Some(bound)) = (left.is_unknown(), right.as_int()) {
        // As in `list | length > 0`.
        return Some(match (operator, bound) {
            (">", 0) | (">=", 1) => left.negated().negated(),
            ("<=", 0) | ("<", 1) => left.negated(),
            _ => bounded(left, operator, [bound, 0, 0]),
        });
    }
    Some(satisfies(order(left, right)?, operator).into())
}

pub fn order(left: &Value, right: &Value) -> Option<Ordering> {
    match (left.as_str(), right.as_str()) {
        (Some(left), Some(right)) => Some(left.cmp(right)),
        _ => left.as_float()?.partial_cmp(&right.as_float()?),
    }
}

fn satisfies(order: Ordering, operator: &str) -> bool {
    match order {
        _ if operator == "!=" => order.is_ne(),
        Ordering::Less => operator.contains('<'),
        Ordering::Equal => operator.contains('='),
        Ordering::Greater => operator.contains('>'),
    }
}

fn bounded(subject: &Value, operator: &str, [major, minor, patch]: [i64; 3]) -> Value {
    let is_past = matches!(operator, ">" | "<=");
    let claim = Claim::AtLeast([major, minor, patch, is_past.into()]);
    let at_least = Value::claim(subject.subject(), claim);
    if operator.starts_with('>') {
        at_least
    } else {
        at_least.negated()
    }
}

pub fn contains(container: &Value, wanted: &Value) -> Option<Value> {
    if let Some(text) = container.as_str() {
        return Some(text.contains(wanted.as_str()?).into());
    }
    let items = container.items()?;
    match &items[..] {
        [] => Some(false.into()),
        [only] => Some(equals(wanted, only)),
        _ if !wanted.is_known() || wanted.weight > limits::JINJA_CHAIN => None,
        _ if items.iter().any(|it| is_same(it, wanted)) => Some(true.into()),
        _ => items.iter().all(Value::is_known).then(|| false.into()),
    }
}

pub fn concatenate(left: &Value, right: &Value) -> Value {
    let mut text = left.to_text();
    right.write(&mut text, false);
    text.into()
}

pub fn arithmetic(left: &Value, operator: &BinOpKind, right: &Value) -> Option<Value> {
    match (&left.kind, operator, &right.kind) {
        (Kind::Text(_), BinOpKind::Add, Kind::Text(_) | Kind::Unknown(..))
        | (Kind::Unknown(..), BinOpKind::Add, Kind::Text(_)) => {
            return Some(concatenate(left, right));
        }
        (Kind::List(left), BinOpKind::Add, Kind::List(right)) => {
            return Some(left.iter().chain(right.iter()).cloned().collect());
        }
        _ => {}
    }
    let kind = match (left.as_int().zip(right.as_int()), operator) {
        (Some((a, b)), BinOpKind::Add) => Kind::Int(a.checked_add(b)?),
        (Some((a, b)), BinOpKind::Sub) => Kind::Int(a.checked_sub(b)?),
        (Some((a, b)), BinOpKind::Mul) => Kind::Int(a.checked_mul(b)?),
        (Some((a, b @ 1..)), BinOpKind::FloorDiv) => Kind::Int(a.div_euclid(b)),
        (Some((a, b @ 1..)), BinOpKind::Rem) => Kind::Int(a.rem_euclid(b)),
        (Some((a, b)), BinOpKind::Pow) => Kind::Int(a.checked_pow(b.try_into().ok()?)?),
        _ => Kind::Float(match (left.as_float()?, operator, right.as_float()?) {
            (a, BinOpKind::Add, b) => a + b,
            (a, BinOpKind::Sub, b) => a - b,
            (a, BinOpKind::Mul, b) => a * b,
            (a, BinOpKind::Div, b) if b != 0.0 => a / b,
            _ => return None,
        }),
    };
    Some(Value::from(kind).placed(left.at).placed(right.at))
}

/// `container[key]` and `container.key`.
pub fn member(container: &Value, key: &Value) -> Option<Value> {
    match &container.kind {
        Kind::Undefined => Some(container.clone()),
        Kind::Map(pairs) if key.is_known() => {
            match pairs.iter().rfind(|(own, _)| is_same(own, key)) {
                Some((_, value)) => Some(value.clone()),
                None => pairs
                    .iter()
                    .all(|(own, _)| own.is_known())
                    .then(|| Kind::Undefined.into()),
            }
        }
        Kind::List(items) => {
            let index = key.as_int()?;
            let index = if index < 0 {
                index + items.len() as i64
            } else {
                index
            };
            items.get(usize::try_from(index).ok()?).cloned()
        }
        _ => None,
    }
}

pub fn slice(whole: &Value, start: Option<&Value>, stop: Option<&Value>) -> Option<Value> {
    let range = |length: usize| {
        let bound = |given: Option<&Value>, default: usize| match given.map(Value::as_int) {
            None => Some(default),
            Some(None) => None,
            Some(Some(index @ 0..)) => Some(length.min(index as usize)),
            Some(Some(index)) => Some(length.saturating_sub(index.unsigned_abs() as usize)),
        };
        let start = bound(start, 0)?;
        Some(start..bound(stop, length)?.max(start))
    };
    match (&whole.kind, whole.as_str()) {
        (Kind::List(items), _) => Some(items[range(items.len())?].iter().cloned().collect()),
        (_, Some(text)) if text.is_ascii() => {
            Some(Value::text(&text[range(text.len())?], whole.at))
        }
        _ => None,
    }
}

fn operator_named(name: &str) -> Option<&'static str> {
    Some(match name {
        "==" | "=" | "eq" | "equalto" => "==",
        "!=" | "<>" | "ne" => "!=",
        "<" | "lt" | "lessthan" => "<",
        "<=" | "le" => "<=",
        ">" | "gt" | "greaterthan" => ">",
        ">=" | "ge" => ">=",
        _ => return None,
    })
}

pub fn test(name: &str, value: &Value, arguments: &Arguments) -> Option<Value> {
    let first = arguments.positional.first();
    let kind = &value.kind;
    let holds = match name {
        "defined" if value.is_unknown() => {
            return Some(Value::claim(value.subject(), Claim::IsDefined));
        }
        "undefined" => return Some(test("defined", value, arguments)?.negated()),
        "version" | "version_compare" => return version(value, arguments),
        "in" => return contains(first?, value),
        "contains" => return contains(value, first?),
        "truthy" if first.is_none() => return Some(value.negated().negated()),
        "falsy" if first.is_none() => return Some(value.negated()),
        _ if operator_named(name).is_some() => {
            return compare(value, operator_named(name)?, first?);
        }
        _ if value.is_unknown() => return None,
        "defined" => !matches!(kind, Kind::Undefined),
        "none" => matches!(kind, Kind::None),
        "true" => matches!(kind, Kind::Bool(true)),
        "false" => matches!(kind, Kind::Bool(false)),
        "boolean" => matches!(kind, Kind::Bool(_)),
        "number" => value.as_float().is_some(),
        "string" => matches!(kind, Kind::Text(_)),
        "mapping" => matches!(kind, Kind::Map(_)),
        "iterable" | "sequence" => matches!(kind, Kind::Text(_) | Kind::List(_) | Kind::Map(_)),
        _ => return None,
    };
    Some(holds.into())
}

/// Ansible's loose comparison, for versions that are only numbers after any `v`.
fn version(value: &Value, arguments: &Arguments) -> Option<Value> {
    let parts = |value: &Value| {
        let text = value.to_text();
        let numbers = text.as_str().trim_start_matches('v').split('.');
        let numbers: Option<Vec<i64>> = numbers.map(|part| part.parse().ok()).collect();
        Some((text.as_str().starts_with('v'), numbers?))
    };
    let given = arguments
        .get(1, "operator")
        .map_or(Some("eq"), Value::as_str);
    let (operator, bound) = (operator_named(given?)?, arguments.positional.first()?);
    let (has_letter, numbers) = parts(bound)?;
    if value.is_known() {
        let own = parts(value).filter(|own| own.0 == has_letter)?;
        return Some(satisfies(own.1.cmp(&numbers), operator).into());
    }
    let padded = [0, 1, 2].map(|at| numbers.get(at).copied().unwrap_or(0));
    match operator {
        "==" | "!=" => compare(value, operator, bound),
        _ => Some(bounded(value, operator, padded)),
    }
}
