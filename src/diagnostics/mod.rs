//! Turns findings into diagnostics: selects, suppresses and merges them, and gives each a place
//! and an excerpt that are safe to print.

pub mod baseline;
mod collect;
mod diagnostic;
pub mod edits;
mod excerpt;
mod fingerprint;
mod locate;
mod made;
mod merge;
mod outcomes;
pub mod patch;
mod redact;
mod resolve;
mod results;
mod suppress;

pub use collect::report;
pub use diagnostic::{Diagnostic, Location, Reach, Report};
pub use results::{Results, UnitResult};

pub use excerpt::{is_unsafe, printable, sentence};
pub use fingerprint::sort_and_assign;
pub use locate::Locator;
pub use redact::keep_secret;
pub use suppress::may_be_in as may_hold_suppressions;
