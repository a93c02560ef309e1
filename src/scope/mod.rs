//! Resolves references by nearness, so that prod and staging twins never mix.

mod index;
mod lookup;
mod relations;
mod unit;

pub use index::{Index, Library};
pub use lookup::{Miss, Scope};
pub use unit::{Key, Unit};
