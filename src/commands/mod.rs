//! What each command does with a project. None does I/O of its own.

mod fix;
mod flux;
mod lint;
mod migrate;
mod plan;
mod releases;
mod render;
mod unit;
mod upgrade;

pub use fix::{Rewritten, fix, lint};
pub use migrate::{Migration, migrate};
pub use plan::{LocatedReason, PlanReport, PlannedChange, plan};
pub use render::{Rendered, render};
pub use upgrade::{ClusterId, Upgrade, upgrade};
