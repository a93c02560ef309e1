//! What admission refuses in a ClusterClass, and in a topology against its class.

mod builtins;
pub mod definitions;
pub mod patches;
pub mod templates;
pub mod topology;
mod validations;
pub mod values;

use rustc_hash::FxHashMap;

use super::Context;
use crate::model::Field;

/// Refuses each name that an earlier item has too.
fn unique_names(list: Field, noun: &str, cx: &mut Context) {
    let mut seen = FxHashMap::default();
    for name in list.items().map(|item| item.get("name")) {
        if let Some(first) = name
            .text()
            .into_iter()
            .find_map(|text| seen.insert(text, name))
        {
            cx.refuse(
                "repeated-name",
                name,
                format!("two {noun}s have this name"),
                "rename or delete one",
            )
            .related(first, "the first is here");
        }
    }
}
