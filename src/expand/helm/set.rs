//! The syntax of `--set`: `a.b[0]=x,c={y,z}`.

use crate::source::Span;
use crate::template::{Form, HOLE, Map, Slot, Trace, Value};

/// As in Helm.
const LAST_INDEX: usize = 65_536;
const MOST_STEPS: usize = 30;

pub enum Step {
    Key(String),
    Index(usize),
}

/// The text up to the first of `stops` that no backslash escapes, and that mark.
fn until(rest: &mut std::str::Chars, stops: &str) -> (String, Option<char>) {
    let mut text = String::new();
    while let Some(next) = rest.next() {
        match next {
            '\\' => text.extend(rest.next()),
            _ if stops.contains(next) => return (text, Some(next)),
            _ => text.push(next),
        }
    }
    (text, None)
}

/// The steps before an `=`.
pub fn path(rest: &mut std::str::Chars) -> Option<Vec<Step>> {
    let mut steps = Vec::new();
    while steps.len() < MOST_STEPS {
        let (key, mark) = until(rest, "=.[,");
        if !key.is_empty() {
            steps.push(Step::Key(key));
        }
        match (mark?, steps.is_empty()) {
            (',', _) | (_, true) => return None,
            ('=', _) => return Some(steps),
            ('[', _) => {
                let index = until(rest, "]").0.parse().ok()?;
                steps.push(Step::Index(Some(index).filter(|it| *it <= LAST_INDEX)?));
            }
            _ => {}
        }
    }
    None
}

/// Helm keeps `1.30` and `0644` as text.
pub fn typed(text: &str, keeps_text: bool) -> Value {
    let number = text
        .parse()
        .ok()
        .filter(|_| text == "0" || !text.starts_with('0'));
    match (text.to_ascii_lowercase().as_str(), number) {
        _ if keeps_text => Value::from(text).vague_if_it_holds(HOLE),
        ("true", _) => true.into(),
        ("false", _) => false.into(),
        ("null", _) => Value::NIL,
        (_, Some(number)) => Form::Int64(number).into(),
        _ => typed(text, true),
    }
}

/// Makes each assignment in `text`; `None` at the first that is malformed.
pub fn assign(text: &str, keeps_text: bool, spans: [Span; 2], values: &mut Value) -> Option<()> {
    let [key, written] = spans.map(Trace::Written);
    let scalar = |text: &str| typed(text, keeps_text).with_trace(written.clone());
    let mut rest = text.chars();
    while !rest.as_str().is_empty() {
        let steps = path(&mut rest)?;
        let value = if let Some(list) = rest.as_str().strip_prefix('{') {
            rest = list.chars();
            let mut items = Vec::new();
            loop {
                let (item, mark) = until(&mut rest, ",}");
                items.push(scalar(&item));
                if mark? == '}' {
                    break;
                }
            }
            until(&mut rest, ",");
            Value::from_iter(items).with_trace(written.clone())
        } else {
            scalar(&until(&mut rest, ",").0)
        };
        put(values, &steps, value, &key);
    }
    Some(())
}

/// What is wrong with the text of a `--set`.
pub fn fault_in(text: &str) -> Option<&'static str> {
    let done = assign(text, false, Default::default(), &mut Map::default().into());
    done.is_none()
        .then_some("write it as KEY=VALUE, as in Helm")
}

pub fn put(holder: &mut Value, steps: &[Step], value: Value, key: &Trace) {
    let Some((step, rest)) = steps.split_first() else {
        *holder = value;
        return;
    };
    match step {
        Step::Key(name) => {
            if holder.as_map().is_none() {
                let opening = match holder.form {
                    Form::Unknown(hole) => Some(hole),
                    _ => None,
                };
                let map = Map {
                    opening,
                    ..Map::default()
                };
                *holder = Value::from(map).with_trace(key.clone());
            }
            if let Some(map) = holder.as_map() {
                let mut map = map.borrow_mut();
                let mut child = map.peek(name).unwrap_or(Value::NIL);
                put(&mut child, rest, value, key);
                map.entries
                    .insert(name.into(), Slot::new(key.clone(), child));
            }
        }
        Step::Index(_) if holder.is_unknown() => {}
        Step::Index(index) => {
            let mut items = match &holder.form {
                Form::List(items) => items.to_vec(),
                _ => Vec::new(),
            };
            items.resize(items.len().max(index + 1), Value::NIL);
            put(&mut items[*index], rest, value, key);
            *holder = Value::from_iter(items).with_trace(key.clone());
        }
    }
}
