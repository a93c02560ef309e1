//! Values as Go's templates see them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::grammar::placeholder;
use crate::grammar::version::Version;
use crate::yaml::{self, Node};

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

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A key that is not there. Unlike `Nil`, it has every field, and each is missing too.
    Missing,
    Nil,
    Bool(bool),
    Int(i64),
    /// What sprig's arithmetic gives. A function that takes an `int` refuses it.
    Int64(i64),
    /// Every number among the variables is one, since they pass through JSON.
    Float(f64),
    Text(Rc<str>),
    List(Rc<[Value]>),
    Map(Rc<RefCell<Map>>),
    Version(Rc<Version>),
    /// Text with a placeholder, which may be copied but not examined.
    Vague {
        text: Rc<str>,
        may_be_empty: bool,
    },
    Unknown,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Map {
    pub entries: BTreeMap<String, Value>,
    /// It may have more keys.
    pub is_open: bool,
    /// `index` gives an empty string for a key that such a map lacks.
    pub holds_strings: bool,
}

impl Map {
    pub fn get(&self, key: &str) -> Option<Value> {
        match self.entries.get(key) {
            None if self.is_open => Some(Value::Unknown),
            found => found.cloned(),
        }
    }
}

impl Value {
    pub fn from_node(node: &Node, may_be_empty: bool) -> Self {
        match &node.value {
            yaml::Value::Null => Self::Nil,
            yaml::Value::Bool(_) => Self::Bool(node.as_bool() == Some(true)),
            yaml::Value::Number(_) => {
                Self::Float(node.as_number().map_or(0.0, yaml::Number::float))
            }
            yaml::Value::String(text) if node.is_unknown() => Self::vague(text, may_be_empty),
            yaml::Value::String(text) => Self::Text(text.as_str().into()),
            yaml::Value::Unknown(text) if text.is_empty() => Self::Unknown,
            yaml::Value::Unknown(text) => Self::vague(text, may_be_empty),
            yaml::Value::List(_) if node.is_open() => Self::Unknown,
            yaml::Value::List(items) => items
                .iter()
                .map(|item| Self::from_node(item, may_be_empty))
                .collect(),
            yaml::Value::Map(_) => {
                let mut map = Map {
                    is_open: node.is_open(),
                    ..Map::default()
                };
                for entry in node.entries() {
                    map.is_open |= entry.key_is_unknown();
                    map.entries.insert(
                        entry.key.to_string(),
                        Self::from_node(&entry.value, may_be_empty),
                    );
                }
                map.into()
            }
        }
    }

    fn vague(text: &str, may_be_empty: bool) -> Self {
        let is_bare = placeholder::replace(text, |_| String::new()).is_empty();
        Self::Vague {
            text: text.into(),
            may_be_empty: may_be_empty && is_bare,
        }
    }

    pub fn is_nil(&self) -> bool {
        matches!(self, Self::Missing | Self::Nil)
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self, Self::Vague { .. } | Self::Unknown)
    }

    /// Whether `if` takes its first branch.
    pub fn is_true(&self) -> Returned<bool> {
        Ok(match self {
            Self::Missing | Self::Nil => false,
            Self::Bool(flag) => *flag,
            Self::Int(number) | Self::Int64(number) => *number != 0,
            Self::Float(number) => *number != 0.0,
            Self::Text(text) => !text.is_empty(),
            Self::List(items) => !items.is_empty(),
            Self::Map(map) if !map.borrow().entries.is_empty() => true,
            Self::Map(map) if !map.borrow().is_open => false,
            Self::Version(_)
            | Self::Vague {
                may_be_empty: false,
                ..
            } => true,
            Self::Map(_) | Self::Vague { .. } | Self::Unknown => return unknown(),
        })
    }

    /// The text of an argument that its function's signature has shown to be a string.
    pub fn text(&self) -> &str {
        match self {
            Self::Text(text) | Self::Vague { text, .. } => text,
            _ => "",
        }
    }

    /// How messages name the type.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Missing | Self::Nil => "a value that is not set",
            Self::Bool(_) => "a boolean",
            Self::Int(_) => "an integer",
            Self::Int64(_) => "an int64",
            Self::Float(_) => "a float",
            Self::Text(_) | Self::Vague { .. } => "a string",
            Self::List(_) => "a list",
            Self::Map(_) => "a map",
            Self::Version(_) => "a version",
            Self::Unknown => "a variable",
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        if placeholder::is_in(text) {
            Self::vague(text, true)
        } else {
            Self::Text(text.into())
        }
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Bool(flag)
    }
}

impl From<Map> for Value {
    fn from(map: Map) -> Self {
        Self::Map(Rc::new(RefCell::new(map)))
    }
}

impl FromIterator<Value> for Value {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        Self::List(items.into_iter().collect())
    }
}
