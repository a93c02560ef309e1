//! Resolves references by nearness, so that prod and staging twins never mix.

mod index;
mod link;
mod lookup;
mod previous;
mod relations;
mod sorted;
mod unit;

pub use index::{Index, Library};
pub use link::Link;
pub use lookup::Scope;
pub use unit::{Key, Unit};
