//! What Ansible would give a template: the variables of roles, inventories and plays. Nothing is run.

mod inventory;
mod layout;
mod listing;
mod tasks;
mod variables;

pub use layout::Layout;
pub use listing::{Listing, may_hold_variables, role_of, root_of};
pub use variables::Host;
