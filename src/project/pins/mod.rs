//! The releases that a repository pins, wherever it installs Cluster API and its providers from.

mod chart;
mod included;
mod objects;
mod pin;
mod script;

pub use chart::{in_values, may_hold_values};
pub use objects::{PROVIDER_LABEL, in_go_module, in_object, may_be_clusterctl_config};
pub use pin::{Pin, Product, nearest};
pub use script::{in_script, is_script, kubernetes_in, may_run_clusterctl};
