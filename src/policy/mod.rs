//! A team's own rules, written as ValidatingAdmissionPolicies and run as the API server runs them.

mod admitted;
mod hints;
mod load;
mod matching;
mod request;
mod run;
mod spec;

pub use hints::hints;
pub use load::{Fault, load};
pub use request::Request;
pub use run::Lookups;
pub use spec::Policies;
