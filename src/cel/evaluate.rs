//! Evaluates an expression. An unknown value silences only what depends on it.

use std::borrow::Cow;
use std::rc::Rc;

use cel::common::ast::LiteralValue;

use super::gaps::outside_gaps;
use super::library;
use super::tree::{Element, Expr, Loop, LoopKind};
use super::types::{self, TYPE_NAMES};
use super::value::{Evaluated, Stop, Value, fails};
use super::work::{Verdict, Work};
use crate::model::{Field, Object, Skip};
use crate::tables::Shape;

/// One of a policy's `variables`.
pub struct Variable {
    pub name: String,
    pub expression: Expr,
}

/// A variable's value, with the field that was read last for it.
type Memo<'a> = (Evaluated<'a>, Option<Field<'a>>);

pub struct Evaluator<'a, 'w> {
    pub(super) scope: Vec<(&'a str, Value<'a>)>,
    /// Each is worked out when it is first read.
    variables: Vec<(&'a Variable, Option<Memo<'a>>)>,
    /// How much of the scope a variable sees.
    globals: usize,
    work: &'w mut Work,
    subject: Option<&'a Object>,
    /// The field of the subject that was read last, which is the one that decided the value.
    pub last_read: Option<Field<'a>>,
}

impl<'a, 'w> Evaluator<'a, 'w> {
    pub fn new(scope: Vec<(&'a str, Value<'a>)>, work: &'w mut Work) -> Self {
        Self {
            globals: scope.len(),
            scope,
            variables: Vec::new(),
            work,
            subject: None,
            last_read: None,
        }
    }

    pub fn for_policy(self, subject: &'a Object, variables: &'a [Variable]) -> Self {
        Self {
            subject: Some(subject),
            variables: variables.iter().map(|variable| (variable, None)).collect(),
            ..self
        }
    }

    pub fn holds(&mut self, expression: &'a Expr) -> Evaluated<'a, bool> {
        match self.value(expression)? {
            Value::Bool(holds) => Ok(holds),
            other => fails(format!(
                "{} stands where true or false must",
                other.type_name()
            )),
        }
    }

    pub fn value(&mut self, expression: &'a Expr) -> Evaluated<'a> {
        let value = self.unread(expression)?;
        if let Value::Data(field, _) = value {
            self.note(field);
        }
        self.work.read(value)
    }

    fn note(&mut self, field: Field<'a>) {
        if self
            .subject
            .is_some_and(|subject| std::ptr::eq(subject, field.object))
        {
            self.last_read = Some(field);
        }
    }

    fn unread(&mut self, expression: &'a Expr) -> Evaluated<'a> {
        match expression {
            Expr::Constant(literal) => Ok(Value::constant(literal)),
            Expr::Name(name) => self.name(name),
            Expr::Select(operand, name) if self.is_variables(operand) => self.variable(name),
            Expr::Select(operand, name) => {
                let holder = self.value(operand)?;
                self.member(holder, Value::text(name), false)
            }
            Expr::Has(operand, name) => {
                let holder = match self.value(operand)? {
                    Value::Optional(None) | Value::Null => return Ok(Value::Bool(false)),
                    Value::Optional(Some(inner)) => self.work.read(Value::clone(&inner))?,
                    holder => holder,
                };
                Ok(Value::Bool(
                    self.lookup(&holder, &Value::text(name))?.is_some(),
                ))
            }
            Expr::List(items) => {
                let items = items
                    .iter()
                    .map(|item| self.element(item))
                    .collect::<Result<Vec<_>, _>>()?;
                Ok(items.into_iter().flatten().collect())
            }
            Expr::Map(entries) => {
                let mut pairs = Vec::new();
                for (key, entry) in entries {
                    let key = self.value(key)?;
                    pairs.extend(self.element(entry)?.map(|value| (key, value)));
                }
                Ok(Value::Map(pairs.into()))
            }
            Expr::Call(name, arguments) => self.call(name, arguments),
            Expr::Loop(inner) => self.repetition(inner),
        }
    }

    fn name(&self, name: &str) -> Evaluated<'a> {
        match self.scope.iter().rfind(|(own, _)| *own == name) {
            Some((_, value)) => Ok(value.clone()),
            None => TYPE_NAMES
                .into_iter()
                .find(|known| *known == name)
                .map(Value::Type)
                .ok_or(Stop::Unknown),
        }
    }

    fn is_variables(&self, operand: &Expr) -> bool {
        matches!(operand, Expr::Name(name) if name == "variables" && self.name(name).is_err())
    }

    fn variable(&mut self, name: &str) -> Evaluated<'a> {
        let position = self
            .variables
            .iter()
            .position(|(variable, _)| variable.name == name)
            .ok_or(Stop::Unknown)?;
        let (variable, memo) = self.variables[position].clone();
        let (value, read) = memo.unwrap_or_else(|| {
            let locals = self.scope.split_off(self.globals);
            let earlier = self.last_read.take();
            let value = self.value(&variable.expression);
            self.scope.extend(locals);
            (value, std::mem::replace(&mut self.last_read, earlier))
        });
        self.variables[position].1 = Some((value.clone(), read));
        self.last_read = read.or(self.last_read);
        value
    }

    fn element(&mut self, element: &'a Element) -> Evaluated<'a, Option<Value<'a>>> {
        Ok(match self.value(&element.value)? {
            Value::Optional(inner) if element.is_optional => inner.map(Rc::unwrap_or_clone),
            value => Some(value),
        })
    }

    /// `holder.key` or `holder[key]`, or the same with a `?`. What follows an optional is optional too.
    fn member(&mut self, holder: Value<'a>, key: Value<'a>, is_optional: bool) -> Evaluated<'a> {
        match holder {
            Value::Optional(None) => Ok(holder),
            Value::Null if is_optional => Ok(Value::Optional(None)),
            Value::Optional(Some(inner)) => {
                let inner = self.work.read(Value::clone(&inner))?;
                self.member(inner, key, true)
            }
            _ => match (self.lookup(&holder, &key)?, key) {
                (found, _) if is_optional => Ok(Value::Optional(found.map(Rc::new))),
                (Some(found), _) => Ok(found),
                (None, Value::Text(_)) => fails("it reads a key that is not there"),
                (None, _) => fails("it reads an item that is not there"),
            },
        }
    }

    fn lookup(&mut self, holder: &Value<'a>, key: &Value<'a>) -> Evaluated<'a, Option<Value<'a>>> {
        match (holder, key) {
            (Value::Data(map, shape), Value::Text(key)) => self.child(*map, *shape, key),
            (Value::Data(..), _) => Ok(None),
            (Value::Map(entries), _) => self.work.find(entries, key),
            (Value::List(items), Value::Int(index)) => Ok(usize::try_from(*index)
                .ok()
                .and_then(|index| items.get(index).cloned())),
            (Value::List(_), Value::Uint(_) | Value::Double(_)) => Err(Stop::Unknown),
            (Value::Null, _) => fails("it reads a field of null"),
            // `has` and `?` of a scalar differ between releases.
            _ => Err(Stop::Unknown),
        }
    }

    fn child(
        &mut self,
        map: Field<'a>,
        shape: Option<&'a Shape>,
        key: &Cow<'a, str>,
    ) -> Evaluated<'a, Option<Value<'a>>> {
        let is_object = shape.is_some_and(|shape| shape.element.is_none());
        let name = if is_object {
            types::unescaped(key)
        } else {
            Cow::from(&**key)
        };
        self.work.take_bytes(map.entries().count())?;
        let child = match (map.entries().find(|child| child.name() == name), key) {
            (Some(child), _) => child,
            // A key that holds a variable may turn out to be this one.
            (None, _) if map.entries().any(|child| child.key().str().is_err()) => {
                return Err(Stop::Unknown);
            }
            (None, Cow::Borrowed(key)) if name == *key => map.get(key),
            (None, _) => return map.closed().map(|()| None).map_err(|_| Stop::Unknown),
        };
        self.note(child);
        match child.is_set() {
            Ok(true) => Ok(Some(Value::Data(
                child,
                shape.and_then(|shape| shape.child(&name)),
            ))),
            Ok(false) | Err(Skip::Absent) => Ok(None),
            Err(Skip::Unknown) => Err(Stop::Unknown),
        }
    }

    fn call(&mut self, name: &str, arguments: &'a [Expr]) -> Evaluated<'a> {
        match (name, arguments) {
            ("_&&_", _) => self.logical(Verdict::all(), arguments),
            ("_||_", _) => self.logical(Verdict::any(), arguments),
            ("_?_:_", [condition, yes, no]) => {
                let branch = if self.holds(condition)? { yes } else { no };
                self.value(branch)
            }
            (".or" | ".orValue", [optional, fallback]) => match self.value(optional)? {
                Value::Optional(None) => self.value(fallback),
                Value::Optional(Some(inner)) if name == ".orValue" => Ok(Value::clone(&inner)),
                Value::Optional(inner) => Ok(Value::Optional(inner)),
                _ => Err(Stop::Unknown),
            },
            (".contains", [text, part]) if self.surely_contains(text, part) => {
                Ok(Value::Bool(true))
            }
            _ => {
                let values = arguments
                    .iter()
                    .map(|argument| self.value(argument))
                    .collect::<Result<Vec<_>, _>>()?;
                match (name, &values[..]) {
                    ("_[_]" | "_[?_]" | "_?._", [holder, key]) => {
                        self.member(holder.clone(), key.clone(), name != "_[_]")
                    }
                    ("@in", [key, map @ (Value::Map(_) | Value::Data(..))]) => {
                        Ok(Value::Bool(self.lookup(map, key)?.is_some()))
                    }
                    _ => library::call(name, &values, self.work),
                }
            }
        }
    }

    /// Whether a text with gaps in it holds a constant, whatever fills the gaps.
    fn surely_contains(&mut self, text: &'a Expr, part: &'a Expr) -> bool {
        // Anything but a name or a field could be costly to work out twice.
        let (Expr::Name(_) | Expr::Select(..), Expr::Constant(LiteralValue::String(part))) =
            (text, part)
        else {
            return false;
        };
        let Ok(Value::Data(field, _)) = self.unread(text) else {
            return false;
        };
        self.note(field);
        let written = field.text().unwrap_or_default();
        field.has_placeholder()
            && self.work.take_bytes(written.len()).is_ok()
            && outside_gaps(written).any(|piece| piece.contains(part.inner()))
    }

    fn logical(&mut self, mut verdict: Verdict, operands: &'a [Expr]) -> Evaluated<'a> {
        let mut failed_at = None;
        for operand in operands {
            let holds = self.holds(operand);
            if holds.is_err() {
                failed_at = failed_at.or(self.last_read);
            }
            if verdict.is_settled_by(holds)? {
                break;
            }
        }
        if verdict.outcome.is_err() {
            self.last_read = failed_at;
        }
        verdict.outcome.map(Value::Bool)
    }

    /// Each round's key and value, and the two in the order of the loop's names.
    pub(super) fn rounds(
        &mut self,
        inner: &'a Loop,
    ) -> Evaluated<'a, Vec<(Value<'a>, Value<'a>, [Value<'a>; 2])>> {
        let range = self.value(&inner.range)?;
        let pairs: Vec<_> = match &range {
            Value::List(items) => (0..).map(Value::Int).zip(items.iter().cloned()).collect(),
            Value::Optional(value) => value
                .iter()
                .map(|value| (Value::Null, Value::clone(value)))
                .collect(),
            _ => self.work.entries(&range)?,
        };
        self.work.take(pairs.len())?;
        let is_key_first =
            matches!(range, Value::Map(_) | Value::Data(..)) || inner.names.len() == 2;
        let round = |(key, value): (Value<'a>, Value<'a>)| {
            let bound = if is_key_first {
                [key.clone(), value.clone()]
            } else {
                [value.clone(), key.clone()]
            };
            (key, value, bound)
        };
        Ok(pairs.into_iter().map(round).collect())
    }

    pub(super) fn bind(&mut self, inner: &'a Loop, values: [Value<'a>; 2]) {
        self.scope
            .extend(inner.names.iter().map(String::as_str).zip(values));
    }

    fn repetition(&mut self, inner: &'a Loop) -> Evaluated<'a> {
        let rounds = self.rounds(inner)?;
        let mut verdict = if inner.kind == LoopKind::All {
            Verdict::all()
        } else {
            Verdict::any()
        };
        let mut results = Vec::new();
        let outer = self.scope.len();
        for (key, value, bound) in rounds {
            self.bind(inner, bound);
            let result = self.round(inner);
            self.scope.truncate(outer);
            if !matches!(inner.kind, LoopKind::All | LoopKind::Exists) {
                results.extend(result?.map(|result| Round { key, value, result }));
                continue;
            }
            let holds = result.and_then(|result| match result {
                Some(Value::Bool(holds)) => Ok(holds),
                _ => fails("a loop's condition is neither true nor false"),
            });
            if verdict.is_settled_by(holds)? {
                break;
            }
        }
        match inner.kind {
            LoopKind::All | LoopKind::Exists => verdict.outcome.map(Value::Bool),
            kind => self.gather(kind, results),
        }
    }

    /// The body's value, unless the filter leaves this round out.
    fn round(&mut self, inner: &'a Loop) -> Evaluated<'a, Option<Value<'a>>> {
        match &inner.filter {
            Some(filter) if !self.holds(filter)? => Ok(None),
            _ => self.value(&inner.body).map(Some),
        }
    }

    fn gather(&mut self, kind: LoopKind, rounds: Vec<Round<'a>>) -> Evaluated<'a> {
        let mut results = rounds.iter().map(|round| round.result.clone());
        Ok(match kind {
            LoopKind::ExistsOne => Value::Bool(
                results
                    .filter(|result| matches!(result, Value::Bool(true)))
                    .count()
                    == 1,
            ),
            LoopKind::Optional => Value::Optional(results.next().map(Rc::new)),
            LoopKind::FlatOptional => results.next().unwrap_or(Value::Optional(None)),
            LoopKind::MapValues => Value::Map(
                rounds
                    .into_iter()
                    .map(|round| (round.key, round.result))
                    .collect(),
            ),
            LoopKind::MapEntries => {
                let mut entries = Vec::new();
                for result in results {
                    entries.extend(self.work.entries(&result)?);
                }
                Value::Map(entries.into())
            }
            LoopKind::SortBy => library::sorted(
                rounds
                    .into_iter()
                    .map(|round| (round.result, round.value))
                    .collect(),
            )?,
            LoopKind::List | LoopKind::All | LoopKind::Exists => results.collect(),
        })
    }
}

struct Round<'a> {
    key: Value<'a>,
    value: Value<'a>,
    result: Value<'a>,
}
