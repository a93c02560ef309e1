//! What is wrong with a unit: the enabled rules, run over each object and each node's settings.

pub mod clusterctl;
mod distributions;
pub mod documents;
pub mod doubt;
mod found;
mod kind;
mod nodes;
mod policies;
mod run;
mod subjects;
mod topology;
mod topology_update;
pub mod waiver;

pub use found::{Checked, Found};
pub use run::Checker;
pub use subjects::check_unit;
