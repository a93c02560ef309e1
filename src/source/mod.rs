//! The user's files: their paths and their text.

mod map;
mod marker;
mod message;
pub mod paths;
mod text;

pub use map::{How, Provenance, SourceMap};
pub use marker::Marker;
pub use message::Message;
pub use paths::{PathSet, display_name, normalize};
pub use text::{FileId, Position, Span, Text};
