//! What a change does to the machines: which are created, deleted, replaced or scaled, and why.

mod add_ons;
mod blame;
mod census;
mod entry;
mod expanded;
mod fate;
mod inventory;
mod pairing;
mod plain;
mod removals;
mod run;
mod side;
mod succession;
mod topology;
mod unfollowed;
mod verdict;
mod warnings;

pub use add_ons::Uninstall;
pub use census::Census;
pub use entry::{Action, Entry, Group, Reason};
pub use inventory::{Listed, Machinery, inventory};
pub use run::between;
pub use unfollowed::unfollowed;
pub use warnings::warnings;
