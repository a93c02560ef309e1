//! What each command does with a project. None does I/O of its own.

mod charts;
mod deployed;
mod fix;
mod flux;
mod get;
mod lint;
mod migrate;
mod outside;
mod plan;
mod releases;
mod render;
mod repository;
mod twins;
mod unit;
mod upgrade;

pub use charts::{MissingChart, get_charts};
pub use fix::{Rewritten, fix, fix_file, lint};
pub use get::{ListedCluster, get_clusters};
pub use lint::lint_project;
pub use migrate::{Migration, migrate};
pub use plan::{LocatedReason, PlanReport, PlannedChange, PlannedUninstall, plan};
pub use render::{Rendered, render};
pub use upgrade::{ClusterId, Goal, Upgrade, upgrade};
