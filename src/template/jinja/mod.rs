//! Jinja as Ansible renders it. minijinja parses, and this evaluates: its own evaluator cannot call a value
//! unknown, or say where a text came from. Whatever Python would refuse, or is not built in here, is unknown.

mod compare;
mod dump;
mod expressions;
mod filters;
mod parse;
mod run;
mod statements;
mod strings;
#[cfg(test)]
mod tests;
mod value;

pub use parse::{Jinja, Whitespace, with_bracketed_tuples};
pub use run::{Definition, Session, Surroundings};
