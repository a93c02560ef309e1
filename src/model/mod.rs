//! Files, the objects in them, cursors into those, and findings about them.

mod field;
mod file;
mod finding;
mod kind;
mod object;
mod path;
mod read;

pub use crate::yaml::Loss;
pub use field::{Field, LostKey};
pub use file::{File, Unchecked};
pub use finding::{Finding, Fix, Severity};
pub use kind::{Dialect, Kind, is_cluster_api_group};
pub use object::{Object, ObjectName, Origin};
pub use path::{Path, Segment};
pub use read::{OrDefault, Outcome, Read, Skip, any, each};
