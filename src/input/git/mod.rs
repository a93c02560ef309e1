//! The user's `git`. It only reads: the work tree and the index are not touched.

mod command;
mod revision;
mod tree;

pub use command::{
    changed_files, hidden_paths, remotes, repository_root, start_of_change, tracked_despite_ignores,
};
pub use revision::Revision;
