//! What each command does with a project. None does I/O of its own.

mod fix;
mod lint;
mod releases;
mod render;
mod unit;

pub use fix::{Rewritten, fix, lint};
pub use render::{Rendered, render};
