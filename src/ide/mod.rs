//! What an editor asks about a place in a file. It knows offsets, and nothing of the protocol.

mod actions;
mod change;
mod complete;
mod context;
mod cursor;
mod definition;
mod hover;
mod names;
mod state;

pub use actions::{Action, fix_all, quick_fixes};
pub use complete::{Completion, CompletionKind, complete};
pub use definition::definitions;
pub use hover::hover;
pub use state::State;
