//! A parsed template. It holds nothing of any run, so that threads can share it.

use std::sync::Arc;

use smol_str::SmolStr;

use super::function::Function;
use super::value::{Form, Value};
use crate::source::Span;

pub type Body = Arc<[Statement]>;

#[derive(Clone, Default)]
pub struct Tree {
    pub body: Body,
    /// What `define` and `block` name, in the order written.
    pub named: Vec<(SmolStr, Body)>,
    /// Whether it calls a function that changes a map in place.
    pub edits_maps: bool,
}

pub struct Statement {
    /// Its text, or the action that opens it.
    pub span: Span,
    pub kind: Kind,
}

pub enum Kind {
    Text(Box<str>),
    Action(Pipeline),
    Control(Control, Block),
    Include {
        name: SmolStr,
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
    pub variables: Vec<SmolStr>,
    pub declares: bool,
    /// Each is an operand and its arguments, and is never empty.
    pub commands: Vec<Vec<Operand>>,
}

/// A term, and the fields that are read from it in turn.
pub struct Operand {
    pub term: Term,
    pub fields: Vec<SmolStr>,
}

pub enum Term {
    Dot,
    Variable(SmolStr),
    Constant(Constant),
    Function(&'static Function),
    Group(Pipeline),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    Nil,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(SmolStr),
    /// A number or a string that Go has and capilint lacks.
    Beyond,
}

impl Constant {
    pub fn value(&self) -> Value {
        Value::new(match self {
            Self::Nil => Form::Nil,
            Self::Bool(flag) => Form::Bool(*flag),
            Self::Int(number) => Form::Int(*number),
            Self::Float(number) => Form::Float(*number),
            Self::Beyond => Form::Unknown(Default::default()),
            Self::Text(text) => Form::Text(text.clone()),
        })
    }
}
