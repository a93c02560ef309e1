//! The user's `git`. It only reads: the work tree and the index are not touched.

mod command;
mod revision;
mod tree;

pub use command::{changed_files, remotes, repository_root};
pub use revision::Revision;
