//! Holds a value against a shape, as the API server does. One walker serves the built-in
//! kinds, provider CRDs and ClusterClass variables.

pub mod cel;
mod defaults;
mod hints;
mod mismatch;
mod scalars;
mod walk;

pub use defaults::with_defaults;
pub use walk::check;

use crate::model::{Doubt, Field, Fix, Object, Path, Segment};
use crate::yaml::{Entry, Node};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    UnknownField,
    WrongType,
    Missing,
    /// Too few characters, items or entries.
    Empty,
    NotAChoice,
    BadValue,
    Duplicate,
    Rule,
}

#[derive(Debug)]
pub struct Violation<'a> {
    pub field: Field<'a>,
    pub breach: Breach,
    pub code: &'static str,
    pub fault: String,
    pub help: String,
    pub related: Option<(Field<'a>, &'static str)>,
    pub fix: Option<Fix>,
    /// Where the author meant an unknown field to go.
    pub meant: Vec<Path>,
    /// Set if it depends on what a variable or a patch will do.
    pub doubt: Option<Doubt>,
}

impl<'a> Violation<'a> {
    fn new(
        code: &'static str,
        field: Field<'a>,
        breach: Breach,
        fault: String,
        help: impl Into<String>,
    ) -> Self {
        Self {
            field,
            breach,
            code,
            fault,
            help: help.into(),
            related: None,
            fix: None,
            meant: Vec::new(),
            doubt: None,
        }
    }
}

/// How messages name a field.
fn subject(field: Field) -> String {
    match field.name() {
        "" => "this item".to_owned(),
        name => format!("`{name}`"),
    }
}

/// The object with everything that the violations cast doubt on made unknown, so that one
/// mistake gives one finding.
pub fn without_doubts(object: &Object, violations: &[Violation]) -> Object {
    let mut root = object.root.clone();
    for violation in violations {
        let is_collection = violation
            .field
            .written()
            .is_some_and(|node| node.is_list() || node.is_map());
        match violation.breach {
            Breach::UnknownField => violation
                .meant
                .iter()
                .for_each(|path| blur(&mut root, &path.0, false, violation)),
            Breach::Duplicate | Breach::Rule => {}
            // Arguments read the same in either shape.
            Breach::WrongType if matches!(violation.fix, Some(Fix::ReshapeArgs(_))) => {}
            Breach::Empty | Breach::BadValue if is_collection => {}
            _ => blur(&mut root, &violation.field.path().0, true, violation),
        }
    }
    Object {
        root,
        ..object.clone()
    }
}

fn blur(node: &mut Node, path: &[Segment], overwrite: bool, violation: &Violation) {
    let span = violation.field.span();
    match path.split_first() {
        None if overwrite => node.make_unknown(),
        None => node.open(),
        Some((Segment::Index(index), rest)) => node
            .items_mut()
            .get_mut(*index)
            .into_iter()
            .for_each(|item| blur(item, rest, overwrite, violation)),
        Some((Segment::Key(key), rest)) => match node.get(key) {
            Some(_) => node
                .get_mut(key)
                .into_iter()
                .for_each(|child| blur(child, rest, overwrite, violation)),
            None => node.put(Entry::new(key.clone(), span, Node::unknown(span))),
        },
    }
}
