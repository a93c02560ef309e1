//! What is in the repository: its files, the role of each, and the units that they make.
//! It reads through the `Files` trait, and does no I/O of its own.

mod build;
mod builds;
mod charts;
mod compared;
mod deployer;
mod discovery;
mod files;
mod flux;
mod form;
mod generated;
mod load;
mod made;
mod neighbours;
mod open;
mod outline;
mod pins;
mod raise;
mod reader;
mod releases;
mod request;
mod role;
mod snapshot;
mod sources;
mod store;
mod survey;
mod tally;
mod templates;
mod units;
mod visit;
mod workspace;

pub use build::{Build, Recipe};
pub use deployer::{Deployer, Marks};
pub use files::{Files, Overlay, Presence};
pub use form::{is_program, unread_language};
pub use load::{Loaded, Source};
pub use open::Project;
pub use pins::is_script;
pub use raise::version_path;
pub use request::{Previous, Request};
pub use role::{FileRole, TEMPLATE_ENDINGS};
pub use snapshot::Snapshot;
pub use survey::{definitions, holds_objects};
pub use tally::Tally;
pub use visit::Visit;
pub use workspace::Workspace;
