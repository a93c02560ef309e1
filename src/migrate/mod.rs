//! Moves manifests to the next API version, by editing their text.
//!
//! `gather` reads the objects and says which edits each needs, and which must move together.
//! `apply` makes those edits in a file. The command then checks the result, and holds back what fails.

mod apply;
mod arguments;
mod class;
mod convert;
mod gather;
mod meaning;
mod objects;
mod operation;
mod overlays;
mod patch_text;
mod rewrite;
mod state;
mod unfollowed;
mod work;

pub use meaning::differences;
pub use state::State;
pub use work::{Piece, Refusal, Target};
