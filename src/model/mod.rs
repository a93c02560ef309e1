//! Files, the objects in them, cursors into those, and findings about them.

mod doubt;
mod field;
mod file;
mod finding;
mod kind;
mod made;
mod object;
mod outcomes;
mod part;
mod path;
mod read;
mod rule_id;
mod summary;

pub use crate::source::Message;
pub use crate::yaml::Loss;
pub use doubt::Doubt;
pub(crate) use field::keys;
pub use field::{Field, LostKey};
pub use file::{File, names_our_api};
pub use finding::{BUILT_BY, Basis, Finding, Fix, Severity};
pub use kind::{Dialect, Kind, is_cluster_api_group, is_provider_group};
pub use object::{Object, ObjectId, ObjectName, Origin};
pub use outcomes::{Course, Excerpt};
pub use part::Part;
pub use path::{Path, Segment};
pub use read::{OrDefault, Outcome, Read, Skip, any, each, take_unknown_met};
pub use rule_id::RuleId;

pub use made::{IN_THIS_RELEASE, Made};
pub use summary::{
    Assumed, CLUSTER_API, Evidence, SetAside, Skipped, Summary, Unchecked, Unresolved,
};
