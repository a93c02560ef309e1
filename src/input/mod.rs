//! The outside world: folders, standard input, Git, and the configuration file.

pub mod bounds;
mod config;
mod disk;
mod env_file;
pub mod git;
mod ignores;
pub mod stdin;
pub mod variables;
mod walk;
mod write;

pub use config::{Config, FailOn};
pub use disk::Disk;
pub use walk::is_manifest;
pub use write::{create_file, replace_file, writable_target};
