//! Below an unknown value an operation leaves no trace, so the schema never gets to see its path.

use super::values::Fault;
use crate::expand::json_patch::Pointer;
use crate::grammar::spelling;
use crate::grammar::version::Release;
use crate::model::{Message, Object, RuleId, Severity};
use crate::tables::{Catalog, Served};
use crate::yaml::Node;

/// A key of such a path that the template's kind does not have. `patched` is the template so far.
pub fn fault(pointer: &Pointer, patched: &Node, template: &Object, capi: Release) -> Option<Fault> {
    let mut node = Some(patched);
    let known_depth = pointer.keys.iter().position(|key| {
        node = node.and_then(|node| node.get(key));
        node.is_some_and(Node::is_unknown)
    })?;
    let Served::Yes { shape, exact: true } = Catalog::default().served(template, Some(capi)) else {
        return None;
    };
    let mut shape = &*shape;
    for (depth, key) in pointer.keys.iter().enumerate() {
        if let Some(child) = shape.child(key).or(shape.step("[]")) {
            shape = child;
            continue;
        }
        if depth <= known_depth || shape.properties.is_empty() || key.contains('$') {
            return None;
        }
        let names = shape
            .properties
            .iter()
            .map(|property| property.name.as_str());
        let fault = format!("there is no field `{key}` here");
        return Some(Fault {
            rule: RuleId::UNKNOWN_FIELD,
            severity: Severity::Error,
            message: Message::of_fault("unknown-field", fault, spelling::suggest(key, names))
                .so("the topology controller cannot create the object"),
        });
    }
    None
}
