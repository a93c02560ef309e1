//! What a node is given inside strings: files and Secrets decoded, patches applied, certificates read.

pub mod add_ons;
pub mod certificates;
mod containerd;
mod documents;
pub mod kind;
mod merge;
pub mod patches;
mod text;

pub use containerd::Registries;
pub use documents::Language;
pub use merge::merge;
pub use text::{Content, Unreadable, looks_encoded, secret_named};
