//! Holds a value against a shape, as the API server does. One walker serves the built-in
//! kinds, provider CRDs and ClusterClass variables.

mod blur;
pub mod cel;
mod defaults;
mod hints;
mod mismatch;
mod scalars;
mod walk;

pub use blur::{without_broken_settings, without_doubts};
pub use defaults::with_defaults;
pub use mismatch::name as type_name;
pub use walk::check;

use crate::model::{Doubt, Field, Fix, Path};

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
