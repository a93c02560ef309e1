//! A team's own rules, written as ValidatingAdmissionPolicies and run as the API server runs them.

mod admitted;
mod load;
mod matching;
mod run;
mod spec;

pub use admitted::Request;
pub use load::{Fault, load};
pub use run::Lookups;
pub use spec::Policies;
