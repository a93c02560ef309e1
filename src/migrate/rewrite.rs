//! The new form of a JSON patch operation.

pub use crate::grammar::pointer::{keys_of, pointer};
use crate::model::Kind;
use crate::yaml::Node;

pub type Keys = Vec<String>;

/// The new form of one operation.
#[derive(Clone, Debug, PartialEq)]
pub struct Rewrite {
    /// Operations to put before it, each adding an empty map or list.
    pub parents: Vec<Parent>,
    pub op: String,
    pub path: String,
    pub value: NewValue,
}

impl Rewrite {
    pub fn changes(&self, operation: &Node) -> bool {
        let is_same = |key, text: &str| operation.text_at(key) == Some(text);
        !(self.parents.is_empty()
            && self.value == NewValue::Same
            && is_same("op", &self.op)
            && is_same("path", &self.path))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parent {
    pub path: String,
    pub is_list: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum NewValue {
    Same,
    /// The literal value, which lies at this older path, gets the table's moves.
    Converted {
        kind: Kind,
        path: Keys,
    },
    Argument(Argument),
    Arguments(Vec<Argument>),
    /// The operation becomes a `remove`, which has no value.
    None,
    /// The whole operation goes.
    Needless,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    pub name: String,
    pub source: Source,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Literal(String),
    Variable(String),
    Template(String),
}

pub fn owned(keys: &[&str]) -> Keys {
    keys.iter().map(|key| (*key).to_owned()).collect()
}

pub fn borrowed(keys: &[String]) -> Vec<&str> {
    keys.iter().map(String::as_str).collect()
}
