//! The outside world: folders, standard input, Git, and the configuration file.

mod config;
mod disk;
pub mod git;
pub mod stdin;
pub mod variables;
mod walk;

pub use config::{Config, FailOn};
pub use disk::{Disk, replace_file};
