//! Values as Go's templates see them, each with the place where it was written.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use smol_str::SmolStr;

use super::traced::{Hole, Traced};
use crate::grammar::placeholder;
use crate::grammar::version::Version;
use crate::source::{FileId, How, Provenance, SourceMap, Span};

pub const NEEDS_VARIABLE: &str = "it depends on a value that is not known";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// Go would not parse it either.
    Syntax(String),
    /// Go stops as it runs the template. The reason never quotes a value.
    Stops(String),
    /// It goes past one of capilint's limits.
    Limit(String),
    /// Its output cannot be known here, for this reason.
    Unknown(String),
}

pub type Returned<T = Value> = Result<T, Failure>;

pub fn stops<T>(reason: impl Into<String>) -> Returned<T> {
    Err(Failure::Stops(reason.into()))
}

pub fn unknown<T>() -> Returned<T> {
    Err(Failure::Unknown(NEEDS_VARIABLE.to_owned()))
}

/// For what Go does and capilint does not follow.
pub fn beyond<T>(what: &str) -> Returned<T> {
    Err(Failure::Unknown(format!(
        "capilint does not work out {what}"
    )))
}

#[derive(Clone, Debug)]
pub struct Value {
    pub form: Form,
    pub trace: Trace,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// A key that is not there. Unlike `Nil`, it has every field, and each is missing too.
    Missing,
    Nil,
    Bool(bool),
    Int(i64),
    /// What sprig's arithmetic gives. A function that takes an `int` refuses it.
    Int64(i64),
    /// Every number among the variables is one, since they pass through JSON.
    Float(f64),
    Text(SmolStr),
    List(Rc<[Value]>),
    Map(Rc<RefCell<Map>>),
    Version(Rc<Version>),
    /// A chart's `.Files`.
    Files(Arc<[Attachment]>),
    /// Text with a placeholder, which may be copied but not examined.
    Vague {
        text: SmolStr,
        may_be_empty: bool,
    },
    Unknown(Hole),
}

/// A file of a chart that is no template.
#[derive(Clone, Debug, PartialEq)]
pub struct Attachment {
    pub name: SmolStr,
    pub file: FileId,
    /// `None` if it is not text.
    pub text: Option<SmolStr>,
}

/// Where a value came from.
#[derive(Clone, Debug, Default)]
pub enum Trace {
    /// From the action that holds it.
    #[default]
    None,
    /// From text of a template that was read back, as by `fromYaml`.
    Spelled(Span),
    Written(Span),
    /// Worked out from the value there.
    Derived(Span),
    /// A text whose parts have different sources.
    Spliced(Rc<SourceMap>),
}

impl Trace {
    /// Where the first value in it was written.
    pub fn origin(&self) -> Option<Span> {
        match self {
            Self::None | Self::Spelled(_) => None,
            Self::Written(span) | Self::Derived(span) => Some(*span),
            Self::Spliced(map) => map.values().next(),
        }
    }

    /// What stands behind a text that shows the value as a whole.
    pub fn provenance(&self, action: Option<Span>) -> Provenance {
        let (template, how) = match self {
            Self::Spelled(span) => (Some(*span), How::Derived),
            Self::Written(_) => (action, How::Copied),
            _ => (action, How::Derived),
        };
        Provenance {
            template,
            value: self.origin(),
            how,
        }
    }

    /// That of a range of a text, taken as one value.
    pub fn of_part(&self, range: Range<usize>) -> Self {
        let Self::Spliced(map) = self else {
            return self.clone();
        };
        let mut found = Self::None;
        for (_, provenance) in map.within(range) {
            match (provenance.value, provenance.template, &found) {
                (Some(value), ..) if provenance.how == How::Copied => return Self::Written(value),
                (Some(value), ..) => return Self::Derived(value),
                (None, Some(template), Self::None) => found = Self::Spelled(template),
                _ => {}
            }
        }
        found
    }
}

#[derive(Clone, Debug, Default)]
pub struct Map {
    pub entries: BTreeMap<SmolStr, Slot>,
    /// Keys that a null has deleted, and where it stands.
    pub deleted: Vec<(SmolStr, Span)>,
    /// Set if it may have more keys, whose values it then names.
    pub opening: Option<Hole>,
    /// `index` gives an empty string for a key that such a map lacks.
    pub holds_strings: bool,
    pub usage: Cell<Usage>,
    /// The first few keys that were asked for and are not there.
    pub asked_for: RefCell<Vec<SmolStr>>,
}

#[derive(Clone, Debug)]
pub struct Slot {
    pub key: Trace,
    pub value: Value,
    pub is_read: Cell<bool>,
}

/// The most that a run has done with a map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Usage {
    #[default]
    None,
    SomeKeys,
    EachKey,
    /// All that it holds, to any depth.
    Whole,
}

impl Slot {
    pub fn new(key: Trace, value: Value) -> Self {
        Self {
            key,
            value,
            is_read: Cell::new(false),
        }
    }
}

impl Map {
    pub fn is_open(&self) -> bool {
        self.opening.is_some()
    }

    pub fn note(&self, usage: Usage) {
        self.usage.set(self.usage.get().max(usage));
    }

    pub fn get(&self, key: &str) -> Option<Value> {
        const MOST_NOTED: usize = 32;
        self.note(Usage::SomeKeys);
        if let Some(slot) = self.entries.get(key) {
            slot.is_read.set(true);
            return Some(slot.value.clone());
        }
        let mut asked_for = self.asked_for.borrow_mut();
        if asked_for.len() < MOST_NOTED && !asked_for.iter().any(|known| known == key) {
            asked_for.push(key.into());
        }
        self.peek(key)
    }

    /// The same, but it does not count as a use.
    pub fn peek(&self, key: &str) -> Option<Value> {
        match self.entries.get(key) {
            Some(slot) => Some(slot.value.clone()),
            None => self.opening.map(|opening| Value::unknown((opening, key))),
        }
    }

    /// What is read at a key that the map lacks. It leads to the null that deleted the key, if one did.
    pub fn absent(&self, key: &str, form: Form) -> Value {
        let deleted = self.deleted.iter().find(|(name, _)| name == key);
        let trace = deleted.map_or(Trace::None, |(_, null)| Trace::Written(*null));
        Value { form, trace }
    }

    pub fn insert(&mut self, key: &str, value: impl Into<Value>) {
        self.entries
            .insert(key.into(), Slot::new(Trace::None, value.into()));
    }

    /// Each key as a value, with what it holds.
    pub fn pairs(&self) -> impl Iterator<Item = (Value, &Value)> {
        self.entries.iter().map(|(key, slot)| {
            let key = Value {
                form: Form::Text(key.clone()),
                trace: slot.key.clone(),
            };
            (key, &slot.value)
        })
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        let mut pairs = self.entries.iter().zip(&other.entries);
        self.entries.len() == other.entries.len()
            && pairs.all(|(a, b)| a.0 == b.0 && a.1.value == b.1.value)
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.form == other.form
    }
}

impl Value {
    pub const NIL: Self = Self::new(Form::Nil);
    pub const MISSING: Self = Self::new(Form::Missing);

    pub const fn new(form: Form) -> Self {
        Self {
            form,
            trace: Trace::None,
        }
    }

    pub fn unknown(cause: impl std::hash::Hash) -> Self {
        Self::new(Form::Unknown(Hole::of(cause)))
    }

    pub fn with_trace(self, trace: Trace) -> Self {
        Self { trace, ..self }
    }

    /// Makes a text vague if it holds the mark of a placeholder.
    pub fn vague_if_it_holds(mut self, mark: &str) -> Self {
        if let Form::Text(text) = &self.form
            && text.contains(mark)
            && placeholder::is_in(text)
        {
            self.form = Form::vague(text, true);
        }
        self
    }

    pub fn is_nil(&self) -> bool {
        matches!(self.form, Form::Missing | Form::Nil)
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self.form, Form::Vague { .. } | Form::Unknown(_))
    }

    pub fn is_text(&self) -> bool {
        matches!(self.form, Form::Text(_) | Form::Vague { .. })
    }

    pub fn as_map(&self) -> Option<&RefCell<Map>> {
        match &self.form {
            Form::Map(map) => Some(map),
            _ => None,
        }
    }

    /// Whether `if` takes its first branch.
    pub fn is_true(&self) -> Returned<bool> {
        Ok(match &self.form {
            Form::Missing | Form::Nil => false,
            Form::Bool(flag) => *flag,
            Form::Int(number) | Form::Int64(number) => *number != 0,
            Form::Float(number) => *number != 0.0,
            Form::Text(text) => !text.is_empty(),
            Form::List(items) => !items.is_empty(),
            Form::Files(files) => !files.is_empty(),
            Form::Map(map) if !map.borrow().entries.is_empty() => true,
            Form::Map(map) if !map.borrow().is_open() => false,
            Form::Version(_)
            | Form::Vague {
                may_be_empty: false,
                ..
            } => true,
            Form::Map(_) | Form::Vague { .. } | Form::Unknown(_) => return unknown(),
        })
    }

    /// The text of an argument that its function's signature has shown to be a string.
    pub fn text(&self) -> &str {
        match &self.form {
            Form::Text(text) | Form::Vague { text, .. } => text,
            _ => "",
        }
    }

    /// Adds a range of its text to `out`.
    pub fn copy_part(&self, range: Range<usize>, out: &mut Traced, action: Option<Span>) {
        match &self.trace {
            Trace::Spliced(map) => out.push_part((self.text(), map), range, action),
            whole => out.push(&self.text()[range], whole.provenance(action)),
        }
    }

    /// `part` must be a slice of its text.
    pub fn part(&self, part: &str) -> Self {
        if !matches!(self.trace, Trace::Spliced(_)) {
            return Self::from(part).with_trace(self.trace.clone());
        }
        let start = part.as_ptr().addr() - self.text().as_ptr().addr();
        let mut out = Traced::default();
        self.copy_part(start..start + part.len(), &mut out, None);
        out.into()
    }

    /// A copy that shares no map. Its depth must be bounded.
    pub fn deep_copy(&self) -> Self {
        let copy: Self = match &self.form {
            Form::List(items) => items.iter().map(Self::deep_copy).collect(),
            Form::Map(map) => {
                let mut copy = map.borrow().clone();
                for slot in copy.entries.values_mut() {
                    slot.value = slot.value.deep_copy();
                }
                copy.into()
            }
            _ => return self.clone(),
        };
        copy.with_trace(self.trace.clone())
    }

    /// Where the first value in it was written. Its depth must be bounded.
    pub fn origin(&self) -> Option<Span> {
        self.trace.origin().or_else(|| match &self.form {
            Form::List(items) => items.iter().find_map(Self::origin),
            Form::Map(map) => (map.borrow().entries.values())
                .find_map(|slot| slot.value.origin().or(slot.key.origin())),
            _ => None,
        })
    }

    /// How messages name the type.
    pub fn type_name(&self) -> &'static str {
        match self.form {
            Form::Missing | Form::Nil => "a value that is not set",
            Form::Bool(_) => "a boolean",
            Form::Int(_) => "an integer",
            Form::Int64(_) => "an int64",
            Form::Float(_) => "a float",
            Form::Text(_) | Form::Vague { .. } => "a string",
            Form::List(_) => "a list",
            Form::Map(_) | Form::Files(_) => "a map",
            Form::Version(_) => "a version",
            Form::Unknown(_) => "a variable",
        }
    }
}

impl Form {
    pub fn vague(text: &str, may_be_empty: bool) -> Self {
        let is_bare = placeholder::replace(text, |_| String::new()).is_empty();
        Self::Vague {
            text: text.into(),
            may_be_empty: may_be_empty && is_bare,
        }
    }
}

impl From<Form> for Value {
    fn from(form: Form) -> Self {
        Self::new(form)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::new(Form::Text(text.into()))
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<Traced> for Value {
    fn from(traced: Traced) -> Self {
        let (text, map) = traced.into_parts();
        Self::from(text).with_trace(Trace::Spliced(Rc::new(map)))
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::new(Form::Bool(flag))
    }
}

impl From<Map> for Value {
    fn from(map: Map) -> Self {
        Self::new(Form::Map(Rc::new(RefCell::new(map))))
    }
}

impl FromIterator<Value> for Value {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        Self::new(Form::List(items.into_iter().collect()))
    }
}
