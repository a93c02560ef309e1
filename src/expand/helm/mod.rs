//! Helm charts, rendered as `helm template` renders them. Nothing is fetched or executed.

mod bundle;
mod chart;
mod compiled;
mod context;
mod package;
mod release;
mod schema;
mod schema_cost;
mod set;
mod unread;
mod values;

pub use bundle::Bundle;
pub use chart::{CHART_FILE, ChartName, Wanted};
pub use package::{Fault, Offer, Package, is_archive};
pub use release::{Cluster, Release, missing_values_file};
pub use set::fault_in as fault_in_assignments;
pub use values::Layer;
