//! Changes judged against the old state.

pub mod class;
pub mod harm;
pub mod immutable;
pub mod machines;
pub mod support;
pub mod versions;

use crate::model::Object;
use crate::view::{self, Change};

/// The certain differences below a path, which has v1beta2's names.
fn certain_changes<'a>(new: &'a Object, old: &'a Object, path: &'a str) -> Vec<Change<'a>> {
    let is_untouched = new.dialect == old.dialect && new.root.same_value(&old.root);
    if is_untouched {
        return Vec::new();
    }
    let mut changes = view::changes_at(new, old, path);
    changes.retain(Change::is_certain);
    changes
}
