//! The user's `git`. It only reads: the work tree and the index are not touched.

mod command;
mod revision;
mod tree;

pub use command::{changed_files, remotes, repository_root, tracked_despite_ignores};
pub use revision::Revision;
