//! Functions of lists, sets and maps.

use std::cmp::Ordering;

use super::{Called, operators};
use crate::cel::value::{Evaluated, Stop, Value, fails};
use crate::cel::work::{Verdict, Work, order};

pub fn call<'a>(name: &str, arguments: &[Value<'a>], work: &mut Work) -> Called<'a> {
    use Value::{Bool, Int, List, Text};
    Ok(Some(match (name, arguments) {
        ("size" | ".size", [List(items)]) => Int(items.len() as i64),
        ("size" | ".size", [Value::Bytes(bytes)]) => Int(bytes.len() as i64),
        ("size" | ".size", [map @ (Value::Map(_) | Value::Data(..))]) => {
            Int(work.entries(map)?.len() as i64)
        }
        ("@in", [item, List(items)]) => Bool(work.contains(items, item)?),
        (".indexOf", [List(items), item]) => {
            Int(positions(items, item, work)?.first().map_or(-1, |&at| at))
        }
        (".lastIndexOf", [List(items), item]) => {
            Int(positions(items, item, work)?.last().map_or(-1, |&at| at))
        }
        (".join", [List(items)]) => join(items, "", work)?,
        (".join", [List(items), Text(separator)]) => join(items, separator, work)?,
        (".first", [List(items)]) => items
            .first()
            .cloned()
            .map_or(Value::Optional(None), Value::some),
        (".last", [List(items)]) => items
            .last()
            .cloned()
            .map_or(Value::Optional(None), Value::some),
        (".reverse", [List(items)]) => work.copy(items)?.into_iter().rev().collect(),
        (".slice", [List(items), Int(start), Int(end)]) => {
            match items.get(*start as usize..*end as usize) {
                Some(part) => work.copy(part)?.into_iter().collect(),
                None => return fails("it slices a list out of range"),
            }
        }
        (".sort", [List(items)]) => sorted(
            work.read_all(items)?
                .into_iter()
                .map(|item| (item.clone(), item))
                .collect(),
        )?,
        (".isSorted", [List(items)]) => {
            let items = comparable(items, work)?;
            Bool(items.is_sorted_by(|left, right| compare(left, right).is_le()))
        }
        (".min" | ".max", [List(items)]) => {
            let items = comparable(items, work)?.into_iter();
            let extreme = if name == ".min" {
                items.min_by(compare)
            } else {
                items.max_by(compare)
            };
            extreme.map_or_else(
                || fails("it takes the least or greatest of an empty list"),
                Ok,
            )?
        }
        (".sum", [List(items)]) => {
            let mut items = work.read_all(items)?.into_iter();
            let mut sum = items.next().ok_or(Stop::Unknown)?;
            for item in items {
                sum = operators::call("_+_", &[sum, item], work)?.ok_or(Stop::Unknown)?;
            }
            sum
        }
        (".distinct", [List(items)]) => {
            let mut kept = Vec::new();
            for item in items.iter() {
                if !work.contains(&kept, item)? {
                    kept.push(item.clone());
                }
            }
            kept.into_iter().collect()
        }
        (".flatten", [List(items)]) => {
            let mut flat = Vec::new();
            for item in work.read_all(items)? {
                match item {
                    List(inner) => flat.extend(work.copy(&inner)?),
                    other => flat.push(other),
                }
            }
            flat.into_iter().collect()
        }
        ("lists.range", [Int(count @ 0..)]) => {
            work.take(*count as usize)?;
            (0..*count).map(Int).collect()
        }
        ("sets.contains", [List(all), List(part)]) => {
            Bool(work.contains_each(Verdict::all(), all, part)?)
        }
        ("sets.equivalent", [List(left), List(right)]) => Bool(
            work.contains_each(Verdict::all(), left, right)?
                && work.contains_each(Verdict::all(), right, left)?,
        ),
        ("sets.intersects", [List(left), List(right)]) => {
            Bool(work.contains_each(Verdict::any(), left, right)?)
        }
        _ => return Ok(None),
    }))
}

fn positions<'a>(
    items: &[Value<'a>],
    wanted: &Value<'a>,
    work: &mut Work,
) -> Evaluated<'a, Vec<i64>> {
    let mut found = Vec::new();
    for (position, item) in (0..).zip(items) {
        if work.equal(item, wanted)? {
            found.push(position);
        }
    }
    Ok(found)
}

fn join<'a>(items: &[Value<'a>], separator: &str, work: &mut Work) -> Evaluated<'a> {
    work.take_bytes(items.len().saturating_mul(separator.len()))?;
    let mut words = Vec::new();
    for item in work.read_all(items)? {
        match item {
            Value::Text(word) => words.push(word),
            other => {
                return fails(format!(
                    "it joins {}, which is no string",
                    other.type_name()
                ));
            }
        }
    }
    Ok(Value::text(words.join(separator)))
}

fn compare(left: &Value, right: &Value) -> Ordering {
    order(left, right).unwrap_or(Ordering::Equal)
}

fn are_comparable<'v, 'a: 'v>(mut values: impl Iterator<Item = &'v Value<'a>>) -> bool {
    let Some(first) = values.next() else {
        return true;
    };
    values.all(|value| order(first, value).is_some())
}

fn comparable<'a>(items: &[Value<'a>], work: &mut Work) -> Evaluated<'a, Vec<Value<'a>>> {
    let items = work.read_all(items)?;
    if are_comparable(items.iter()) {
        Ok(items)
    } else {
        Err(Stop::Unknown)
    }
}

/// The second of each pair, in the order of the first.
pub fn sorted<'a>(mut pairs: Vec<(Value<'a>, Value<'a>)>) -> Evaluated<'a> {
    if !are_comparable(pairs.iter().map(|(key, _)| key)) {
        return Err(Stop::Unknown);
    }
    pairs.sort_by(|(left, _), (right, _)| compare(left, right));
    Ok(pairs.into_iter().map(|(_, value)| value).collect())
}
