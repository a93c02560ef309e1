//! The work that evaluation has done, and the operations that go through a whole value.

use std::cmp::Ordering;

use super::value::{Evaluated, Stop, Value, fails};
use crate::limits;

/// Text of this length costs as much as one step.
const BYTES_PER_STEP: usize = 16;

/// Counted steps, which bound the memory as well as the time.
#[derive(Default)]
pub struct Work {
    steps: usize,
}

impl Work {
    pub(super) fn take(&mut self, steps: usize) -> Result<(), Stop> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > limits::CEL_STEPS {
            Err(Stop::Limit)
        } else {
            Ok(())
        }
    }

    pub(super) fn take_bytes(&mut self, bytes: usize) -> Result<(), Stop> {
        self.take(bytes / BYTES_PER_STEP)
    }

    /// Pays for a value that is made or looked at, and reads it if it is data.
    pub(super) fn read<'a>(&mut self, value: Value<'a>) -> Evaluated<'a> {
        let is_data = matches!(value, Value::Data(..));
        let value = value.read()?;
        match &value {
            Value::Text(text) => self.take_bytes(text.len())?,
            Value::Bytes(bytes) => self.take_bytes(bytes.len())?,
            Value::List(items) if is_data => self.take(items.len())?,
            _ => {}
        }
        self.take(1).map(|()| value)
    }

    pub(super) fn read_all<'a>(&mut self, items: &[Value<'a>]) -> Evaluated<'a, Vec<Value<'a>>> {
        items.iter().map(|item| self.read(item.clone())).collect()
    }

    /// Pays for a copy of some items, and leaves them unread.
    pub(super) fn copy<'a>(&mut self, items: &[Value<'a>]) -> Evaluated<'a, Vec<Value<'a>>> {
        for item in items {
            self.take(1)?;
            if let Value::Text(text) = item {
                self.take_bytes(text.len())?;
            }
        }
        Ok(items.to_vec())
    }

    /// The keys and values of a map. A null in a document counts as absent, since the server drops it.
    pub(super) fn entries<'a>(
        &mut self,
        map: &Value<'a>,
    ) -> Evaluated<'a, Vec<(Value<'a>, Value<'a>)>> {
        let mut entries = Vec::new();
        match map {
            Value::Map(pairs) => entries = pairs.to_vec(),
            Value::Data(field, shape) => {
                field.closed().map_err(|_| Stop::Unknown)?;
                for child in field.entries() {
                    let key = child.key().str().map_err(|_| Stop::Unknown)?;
                    if child.is_set().map_err(|_| Stop::Unknown)? {
                        entries.push((
                            Value::text(key),
                            Value::Data(child, shape.and_then(|shape| shape.child(key))),
                        ));
                    }
                }
            }
            other => return fails(format!("{} is not a map", other.type_name())),
        }
        self.take(entries.len()).map(|()| entries)
    }

    pub(super) fn equal<'a>(&mut self, left: &Value<'a>, right: &Value<'a>) -> Evaluated<'a, bool> {
        let (left, right) = (self.read(left.clone())?, self.read(right.clone())?);
        Ok(match (&left, &right) {
            (Value::Null, Value::Null) | (Value::Optional(None), Value::Optional(None)) => true,
            (Value::Optional(Some(left)), Value::Optional(Some(right))) => {
                self.equal(left, right)?
            }
            (Value::List(left), Value::List(right)) => {
                left.len() == right.len() && self.equal_lists(left, right)?
            }
            (Value::Map(_) | Value::Data(..), Value::Map(_) | Value::Data(..)) => {
                self.equal_maps(&left, &right)?
            }
            (Value::Type(left), Value::Type(right))
            | (Value::Format(left), Value::Format(right)) => left == right,
            (Value::Url(left), Value::Url(right)) => left == right,
            (Value::Ip(left), Value::Ip(right)) => left == right,
            (Value::Cidr(left), Value::Cidr(right)) => {
                left.address == right.address && left.prefix == right.prefix
            }
            _ => order(&left, &right) == Some(Ordering::Equal),
        })
    }

    fn equal_lists<'a>(&mut self, left: &[Value<'a>], right: &[Value<'a>]) -> Evaluated<'a, bool> {
        let mut verdict = Verdict::all();
        for (left, right) in left.iter().zip(right) {
            if verdict.is_settled_by(self.equal(left, right))? {
                break;
            }
        }
        verdict.outcome
    }

    fn equal_maps<'a>(&mut self, left: &Value<'a>, right: &Value<'a>) -> Evaluated<'a, bool> {
        let (left, right) = (self.entries(left)?, self.entries(right)?);
        if left.len() != right.len() {
            return Ok(false);
        }
        let mut verdict = Verdict::all();
        for (key, value) in &left {
            let is_equal = match self.find(&right, key)? {
                Some(other) => self.equal(value, &other),
                None => Ok(false),
            };
            if verdict.is_settled_by(is_equal)? {
                break;
            }
        }
        verdict.outcome
    }

    pub(super) fn find<'a>(
        &mut self,
        entries: &[(Value<'a>, Value<'a>)],
        wanted: &Value<'a>,
    ) -> Evaluated<'a, Option<Value<'a>>> {
        self.take(entries.len() / BYTES_PER_STEP)?;
        Ok(entries
            .iter()
            .find(|(key, _)| order(key, wanted) == Some(Ordering::Equal))
            .map(|(_, value)| value.clone()))
    }

    /// Whether all, or any, of `wanted` are among `items`.
    pub(super) fn contains_each<'a>(
        &mut self,
        mut verdict: Verdict,
        items: &[Value<'a>],
        wanted: &[Value<'a>],
    ) -> Evaluated<'a, bool> {
        self.take(wanted.len())?;
        for item in wanted {
            if verdict.is_settled_by(self.contains(items, item))? {
                break;
            }
        }
        verdict.outcome
    }

    pub(super) fn contains<'a>(
        &mut self,
        items: &[Value<'a>],
        wanted: &Value<'a>,
    ) -> Evaluated<'a, bool> {
        let mut verdict = Verdict::any();
        for item in items {
            if verdict.is_settled_by(self.equal(item, wanted))? {
                break;
            }
        }
        verdict.outcome
    }
}

/// `&&` or `||` over many operands. One that decides it wins over any that fail or are unknown.
pub struct Verdict {
    decisive: bool,
    pub outcome: Result<bool, Stop>,
}

impl Verdict {
    pub fn all() -> Self {
        Self {
            decisive: false,
            outcome: Ok(true),
        }
    }

    pub fn any() -> Self {
        Self {
            decisive: true,
            outcome: Ok(false),
        }
    }

    pub fn is_settled_by(&mut self, operand: Result<bool, Stop>) -> Result<bool, Stop> {
        match operand {
            Err(Stop::Limit) => return Err(Stop::Limit),
            Ok(value) if value == self.decisive => self.outcome = Ok(value),
            Ok(_) => {}
            // What is unknown may yet decide, so it outweighs a failure.
            Err(Stop::Unknown) => self.outcome = Err(Stop::Unknown),
            Err(failure) if self.outcome.is_ok() => self.outcome = Err(failure),
            Err(_) => {}
        }
        Ok(self.outcome == Ok(self.decisive))
    }
}

/// `None` if the two cannot be compared.
pub fn order(left: &Value, right: &Value) -> Option<Ordering> {
    let whole = |value: &Value| match value {
        Value::Int(number) => Some(i128::from(*number)),
        Value::Uint(number) => Some(i128::from(*number)),
        _ => None,
    };
    match (left, right) {
        (Value::Bool(left), Value::Bool(right)) => Some(left.cmp(right)),
        (Value::Text(left), Value::Text(right)) => Some(left.cmp(right)),
        (Value::Bytes(left), Value::Bytes(right)) => Some(left.cmp(right)),
        (Value::Semver(left), Value::Semver(right)) => Some(left.cmp_precedence(right)),
        (Value::Duration(left), Value::Duration(right))
        | (Value::Timestamp(left), Value::Timestamp(right))
        | (Value::Quantity(left), Value::Quantity(right)) => Some(left.cmp(right)),
        (Value::Double(left), Value::Double(right)) => left.partial_cmp(right),
        (Value::Double(left), _) => left.partial_cmp(&(whole(right)? as f64)),
        (_, Value::Double(right)) => (whole(left)? as f64).partial_cmp(right),
        _ => Some(whole(left)?.cmp(&whole(right)?)),
    }
}
