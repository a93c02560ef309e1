//! The Common Expression Language as Kubernetes has it, for the rules of CRDs and class variables
//! and for policies. The `cel` crate parses. Types, cost and evaluation are here, since they need a
//! schema, unknown values and a bound on work.

mod breaches;
mod check;
mod cost;
mod evaluate;
mod gaps;
mod library;
mod signatures;
#[cfg(test)]
mod tests;
mod tree;
mod types;
mod value;
mod work;

pub use check::check;
pub use cost::{MOST_COST, MOST_TOTAL_COST, most_occurrences};
pub use evaluate::{Evaluator, Variable};
pub use tree::{Expr, Fault, parse};
pub use types::Type;
pub use value::{Stop, Value};
pub use work::Work;
