//! From the trees of files to a template's values.

use super::traced::{HOLE, Hole};
use super::value::{Form, Map, Slot, Trace, Value};
use crate::grammar::placeholder;
use crate::source::Span;
use crate::yaml::{self, Node};

/// What a `${NAME}` in a string is to the template that reads it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Placeholders {
    /// Text, as in a file that nothing fills in.
    Text,
    /// The same, unless it is all of the value: a script is then likely to fill it in.
    Whole,
    /// Filled in before the template runs, and printed as holes.
    Holes,
    /// Filled in before the template runs, and printed as they are.
    Kept { may_be_empty: bool },
}

#[derive(Clone, Copy)]
pub struct Conversion<'a> {
    pub placeholders: Placeholders,
    pub trace: &'a dyn Fn(Span) -> Trace,
}

impl Conversion<'_> {
    /// Each value leads to its own place in its file.
    pub fn of_file(placeholders: Placeholders) -> Self {
        Self {
            placeholders,
            trace: &Trace::Written,
        }
    }

    pub fn value(self, node: &Node) -> Value {
        let form = match &node.value {
            yaml::Value::Null => Form::Nil,
            yaml::Value::Bool(_) => Form::Bool(node.as_bool() == Some(true)),
            yaml::Value::Number(_) => {
                Form::Float(node.as_number().map_or(0.0, yaml::Number::float))
            }
            yaml::Value::String(text) if !node.is_unknown() => Form::Text(text.clone()),
            yaml::Value::Unknown(text) if text.is_empty() => Form::Unknown(Hole::default()),
            yaml::Value::String(text) | yaml::Value::Unknown(text) => self.uncertain(text),
            yaml::Value::List(_) if node.is_open() => {
                Value::unknown(node.to_json().to_string()).form
            }
            yaml::Value::List(items) => {
                Form::List(items.iter().map(|item| self.value(item)).collect())
            }
            yaml::Value::Map(_) => Value::from(self.map(node)).form,
        };
        let trace = (self.trace)(node.span);
        Value { form, trace }
    }

    pub fn map(self, node: &Node) -> Map {
        let mut map = Map::default();
        for entry in node.entries() {
            let key = &entry.key;
            let mut value = self.value(&entry.value);
            // A null may have no text, and a map or a list is best shown by its key.
            if entry.value.text().is_none() {
                value.trace = (self.trace)(entry.key_span);
            }
            let slot = Slot::new((self.trace)(entry.key_span), value);
            map.entries.insert(key.clone(), slot);
        }
        let mut odd_keys = node
            .entries()
            .filter(|entry| entry.key_is_unknown())
            .peekable();
        let is_open = match (odd_keys.peek(), self.placeholders) {
            (None, _) => node.is_open(),
            (Some(_), Placeholders::Text | Placeholders::Whole) => {
                odd_keys.any(|entry| entry.key.contains(HOLE))
            }
            (Some(_), _) => true,
        };
        map.opening = is_open.then(|| Hole::of(map.entries.keys().collect::<Vec<_>>()));
        map
    }

    /// A string in which the YAML reader has seen a placeholder, braces or a stand-in.
    fn uncertain(self, text: &str) -> Form {
        let as_hole = |name: &str| match name.starts_with(HOLE) {
            true => name.to_owned(),
            false => Hole::of(name).to_string(),
        };
        match self.placeholders {
            Placeholders::Kept { may_be_empty } => Form::vague(text, may_be_empty),
            Placeholders::Holes => {
                let text = Value::from(placeholder::replace(text, as_hole));
                text.vague_if_it_holds(HOLE).form
            }
            Placeholders::Whole if placeholder::replace(text, |_| String::new()).is_empty() => {
                Form::vague(&as_hole(text), true)
            }
            Placeholders::Text | Placeholders::Whole => {
                Value::from(text).vague_if_it_holds(HOLE).form
            }
        }
    }
}
