//! What a change does to the machines: which are created, deleted, replaced or scaled, and why.

mod blame;
mod entry;
mod expanded;
mod pairing;
mod plain;
mod removals;
mod run;
mod side;
mod topology;
mod verdict;

pub use entry::{Action, Entry, Group, Reason};
pub use removals::{Census, warnings};
pub use run::between;
