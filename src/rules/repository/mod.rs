//! The rules on faults between files that need not refer to each other. Each unit leaves its `Facts` as it is
//! checked, and these rules run once, on the facts of all units.

pub(super) mod add_ons;
pub(super) mod cni;
mod context;
pub(super) mod endpoints;
mod facts;
pub(super) mod installed;
mod losses;
pub(super) mod once;
pub(super) mod pools;
mod selection;
pub(super) mod siblings;
mod spot;
pub(super) mod targets;
pub(super) mod twice;
pub(super) mod values;
mod whole;

pub use context::{Reported, Reports};
pub use facts::{Facts, Interests, Noter};
pub use losses::{Cause, Loss, lost_add_ons};
pub use whole::{Applier, Placement, Repository, Site, Surroundings};
