//! The rules: a file for each topic, and one list.

// A skip must reach the caller, or an unknown value would be taken for an absent one.
#![deny(clippy::disallowed_methods)]

mod admission;
mod class;
mod context;
mod documents;
mod etcd;
mod inside;
mod list;
mod live;
mod node;
mod operator;
mod pages;
mod providers;
mod references;
mod registry;
pub mod repository;
mod rule;
mod selectors;
mod skew;
mod structure;
mod update;

pub use context::{Context, Versions};
pub use list::{all, find, id, lookup};
pub use registry::Registry;
pub use rule::{Property, Rule, Stage};
pub use structure::validate_schema;
