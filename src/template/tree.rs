//! A parsed template.

use std::collections::BTreeMap;

use super::function::Function;
use super::value::Value;

#[derive(Default)]
pub struct Tree {
    pub body: Vec<Statement>,
    /// What `define` and `block` name.
    pub named: BTreeMap<String, Vec<Statement>>,
    /// Whether it calls a function that changes a map in place.
    pub edits_maps: bool,
}

pub enum Statement {
    Text(String),
    Action(Pipeline),
    Control(Control, Block),
    Include {
        name: String,
        argument: Option<Pipeline>,
    },
    Break,
    Continue,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Control {
    If,
    With,
    Range,
}

pub struct Block {
    pub head: Pipeline,
    pub body: Vec<Statement>,
    pub otherwise: Vec<Statement>,
}

#[derive(Default)]
pub struct Pipeline {
    /// The variables before `:=` or `=`.
    pub variables: Vec<String>,
    pub declares: bool,
    /// Each is an operand and its arguments, and is never empty.
    pub commands: Vec<Vec<Operand>>,
}

/// A term, and the fields that are read from it in turn.
pub struct Operand {
    pub term: Term,
    pub fields: Vec<String>,
}

pub enum Term {
    Dot,
    Variable(String),
    Constant(Value),
    Function(Function),
    Group(Pipeline),
}
