//! Files, the objects in them, cursors into those, and findings about them.

mod field;
mod file;
mod finding;
mod kind;
mod object;
mod path;

pub use field::{Field, OrDefault, Outcome, Read, Skip, each};
pub use file::{File, Unchecked};
pub use finding::{Finding, Fix, Severity};
pub use kind::{Dialect, Kind, is_cluster_api_group};
pub use object::{Object, ObjectName, Origin};
pub use path::{Path, Segment};
