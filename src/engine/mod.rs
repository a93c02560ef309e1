//! Lints a set of files: plans the work, runs the rules, and merges, suppresses and sorts what
//! they find. It does no I/O of its own.

mod diagnostic;

mod edits;
mod excerpt;
mod fix;
mod locate;
mod merge;
mod neighbours;
mod prepare;
mod redact;
mod render;
mod session;
mod settings;
mod shelf;

mod summary;
mod suppress;
mod task;
mod workspace;

pub use diagnostic::{Diagnostic, Location, Report};
pub use excerpt::{is_unsafe, printable};
pub use fix::fix;
pub use redact::holds_credentials;
pub use render::{Rendered, render};
pub use settings::{Level, Override, Previous, Request, Settings};
pub use workspace::{Files, definitions};

pub fn lint(request: &Request, settings: &Settings, files: &dyn Files) -> Report {
    let mut session = session::Session::open(request, settings, files);
    session.link();
    merge::report(session)
}
