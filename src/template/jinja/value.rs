//! Python's values, each with the place where it was written.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use crate::source::{Provenance, Span};
use crate::template::guesses::{Claim, Condition, identity};
use crate::template::traced::{HOLE, Hole, Traced};

/// So many bytes of text cost as much as one step.
const BYTES_PER_STEP: usize = 8;

#[derive(Clone)]
pub struct Value {
    pub kind: Kind,
    pub at: Option<Span>,
    /// The steps that it takes to go through all of it.
    pub weight: usize,
}

#[derive(Clone)]
pub enum Kind {
    /// With the condition that stands for its truth, and whether it is true when that holds.
    Unknown(Condition, bool),
    /// A key that a known map lacks.
    Undefined,
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    /// It may have holes.
    Text(Rc<Traced>),
    List(Rc<[Value]>),
    Map(Rc<[(Value, Value)]>),
}

impl From<Kind> for Value {
    fn from(kind: Kind) -> Self {
        let inner = match &kind {
            Kind::Text(text) => text.as_str().len() / BYTES_PER_STEP + text.map().size(),
            Kind::List(items) => items.iter().map(|it| it.weight).sum(),
            Kind::Map(pairs) => pairs.iter().map(|(key, it)| key.weight + it.weight).sum(),
            _ => 0,
        };
        Self {
            kind,
            at: None,
            weight: inner + 1,
        }
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Kind::Bool(truth).into()
    }
}

impl From<Traced> for Value {
    fn from(text: Traced) -> Self {
        let at = text.map().values().next();
        Self::from(Kind::Text(text.into())).placed(at)
    }
}

impl FromIterator<Value> for Value {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        Kind::List(items.into_iter().collect()).into()
    }
}

impl Hash for Value {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        std::mem::discriminant(&self.kind).hash(hasher);
        match &self.kind {
            Kind::Unknown(condition, sense) => (condition, sense).hash(hasher),
            Kind::Undefined | Kind::None => {}
            Kind::Bool(truth) => truth.hash(hasher),
            Kind::Int(number) => number.hash(hasher),
            Kind::Float(number) => number.to_bits().hash(hasher),
            Kind::Text(text) => text.as_str().hash(hasher),
            Kind::List(items) => items.hash(hasher),
            Kind::Map(pairs) => pairs.hash(hasher),
        }
    }
}

impl Value {
    /// The same cause gives the same unknown.
    pub fn unknown(cause: impl Hash) -> Self {
        Self::claim(identity(cause), Claim::IsTrue)
    }

    pub fn claim(subject: u64, claim: Claim) -> Self {
        Kind::Unknown(Condition { subject, claim }, true).into()
    }

    /// What claims about it are made of.
    pub fn subject(&self) -> u64 {
        match self.kind {
            Kind::Unknown(
                Condition {
                    subject,
                    claim: Claim::IsTrue,
                },
                true,
            ) => subject,
            _ => identity(self),
        }
    }

    pub fn text(text: &str, at: Option<Span>) -> Self {
        let mut traced = Traced::default();
        traced.push(text, shown_from(at));
        traced.into()
    }

    pub fn map(pairs: impl IntoIterator<Item = (Value, Value)>) -> Self {
        Kind::Map(pairs.into_iter().collect()).into()
    }

    pub fn placed(self, at: Option<Span>) -> Self {
        Self {
            at: self.at.or(at),
            ..self
        }
    }

    /// `None` unless it is a text with no holes.
    pub fn as_str(&self) -> Option<&str> {
        match &self.kind {
            Kind::Text(text) if !text.as_str().contains(HOLE) => Some(text.as_str()),
            _ => None,
        }
    }

    pub fn as_int(&self) -> Option<i64> {
        match self.kind {
            Kind::Int(number) => Some(number),
            Kind::Bool(truth) => Some(truth.into()),
            _ => None,
        }
    }

    pub fn as_float(&self) -> Option<f64> {
        match self.kind {
            Kind::Float(number) => Some(number),
            _ => self.as_int().map(|number| number as f64),
        }
    }

    pub fn as_pairs(&self) -> Option<&[(Value, Value)]> {
        match &self.kind {
            Kind::Map(pairs) => Some(pairs),
            _ => None,
        }
    }

    /// What a loop over it goes through.
    pub fn items(&self) -> Option<Rc<[Value]>> {
        match &self.kind {
            Kind::List(items) => Some(items.clone()),
            Kind::Map(pairs) => Some(pairs.iter().map(|(key, _)| key.clone()).collect()),
            _ => None,
        }
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self.kind, Kind::Unknown(..))
    }

    /// Whether nothing in it is unknown.
    pub fn is_known(&self) -> bool {
        match &self.kind {
            Kind::Unknown(..) | Kind::Undefined => false,
            Kind::Text(_) => self.as_str().is_some(),
            Kind::List(items) => items.iter().all(Self::is_known),
            Kind::Map(pairs) => pairs
                .iter()
                .all(|(key, it)| key.is_known() && it.is_known()),
            _ => true,
        }
    }

    /// Whether it is true, or else the condition on which that depends.
    pub fn truth(&self) -> Result<bool, (Condition, bool)> {
        Ok(match &self.kind {
            Kind::Unknown(condition, sense) => return Err((*condition, *sense)),
            Kind::Undefined | Kind::None => false,
            Kind::Bool(truth) => *truth,
            Kind::Int(number) => *number != 0,
            Kind::Float(number) => *number != 0.0,
            Kind::Text(_) => match self.as_str() {
                Some(text) => !text.is_empty(),
                None => return Self::unknown(self).truth(),
            },
            Kind::List(items) => !items.is_empty(),
            Kind::Map(pairs) => !pairs.is_empty(),
        })
    }

    pub fn negated(&self) -> Self {
        match self.truth() {
            Ok(truth) => (!truth).into(),
            Err((condition, sense)) => Kind::Unknown(condition, !sense).into(),
        }
    }

    /// Python's `str`.
    pub fn to_text(&self) -> Traced {
        let mut out = Traced::default();
        self.write(&mut out, false);
        out
    }

    /// With `is_quoted`, Python's `repr`.
    pub fn write(&self, out: &mut Traced, is_quoted: bool) {
        let own = shown_from(self.at);
        match &self.kind {
            Kind::Unknown(..) | Kind::Undefined => out.push_hole(Hole::of(self), None),
            Kind::None => out.push("None", own),
            Kind::Bool(truth) => out.push(if *truth { "True" } else { "False" }, own),
            Kind::Int(number) => out.push(&number.to_string(), own),
            Kind::Float(number) => out.push(&format!("{number:?}"), own),
            Kind::Text(text) if !is_quoted => out.append(text),
            Kind::Text(text) => {
                let text = text.as_str().replace('\\', "\\\\").replace('\n', "\\n");
                let quoted = match text.contains('\'') && !text.contains('"') {
                    true => format!("\"{text}\""),
                    false => format!("'{}'", text.replace('\'', "\\'")),
                };
                out.push(&quoted, own);
            }
            Kind::List(items) => {
                out.push("[", own);
                for (position, item) in items.iter().enumerate() {
                    out.push_added(if position > 0 { ", " } else { "" });
                    item.write(out, true);
                }
                out.push("]", own);
            }
            Kind::Map(pairs) => {
                out.push("{", own);
                for (position, (key, item)) in pairs.iter().enumerate() {
                    out.push_added(if position > 0 { ", " } else { "" });
                    key.write(out, true);
                    out.push_added(": ");
                    item.write(out, true);
                }
                out.push("}", own);
            }
        }
    }
}

/// Other templates and tasks may read the same variable, so no fix edits one.
pub fn shown_from(value: Option<Span>) -> Provenance {
    Provenance {
        value,
        ..Provenance::default()
    }
}

/// Those of a filter, a test or a call.
#[derive(Default, Hash)]
pub struct Arguments<'a> {
    pub positional: Vec<Value>,
    pub named: Vec<(&'a str, Value)>,
}

impl Arguments<'_> {
    pub fn get(&self, position: usize, name: &str) -> Option<&Value> {
        let named = || self.named.iter().find(|(own, _)| *own == name);
        self.positional.get(position).or_else(|| Some(&named()?.1))
    }

    pub fn text(&self, position: usize) -> Option<&str> {
        self.positional.get(position)?.as_str()
    }

    /// `None` if it is given and unknown.
    pub fn flag(&self, position: usize, name: &str) -> Option<bool> {
        self.get(position, name)
            .map_or(Some(false), |it| it.truth().ok())
    }

    pub fn count(&self) -> usize {
        self.positional.len() + self.named.len()
    }

    pub fn weight(&self) -> usize {
        let named = self.named.iter().map(|(_, value)| value);
        self.positional
            .iter()
            .chain(named)
            .map(|it| it.weight)
            .sum()
    }
}
