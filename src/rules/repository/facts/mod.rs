//! What a unit leaves behind for the repository's rules: a few words of most objects, and more only of those
//! that some other kind in the repository bears on.

pub mod add_ons;
pub mod clusters;
pub mod names;
mod noter;
pub mod pools;
pub mod providers;

pub use noter::{Facts, Interests, Noter};
