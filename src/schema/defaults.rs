//! What the API server does to a value before it validates it.

use crate::tables::Shape;
use crate::yaml::{Entry, Node};

/// `node` with its nulls dropped and the shape's defaults filled in.
pub fn with_defaults(node: &Node, shape: &Shape) -> Node {
    if node.is_null() {
        return shape
            .default
            .as_ref()
            .filter(|default| !default.is_null())
            .map_or_else(|| node.clone(), |default| with_defaults(default, shape));
    }
    let filled = |value: &Node, shape: Option<&Shape>| {
        shape.map_or_else(|| value.clone(), |shape| with_defaults(value, shape))
    };
    let value = if node.is_list() {
        Node::list(
            node.items()
                .iter()
                .map(|item| filled(item, shape.element.as_deref()))
                .collect(),
            node.span,
        )
        .value
    } else if node.is_map() {
        let kept = node.entries().filter(|entry| !entry.value.is_null());
        let kept =
            kept.map(|entry| entry.with_value(filled(&entry.value, shape.child(&entry.key))));
        let missing = shape
            .properties
            .iter()
            .filter(|property| node.get(&property.name).is_none() && !node.is_open());
        let added = missing.filter_map(|property| {
            let default = property.shape.default.as_ref()?;
            Some(Entry::new(
                property.name.clone(),
                default.span,
                with_defaults(default, &property.shape),
            ))
        });
        Node::map(kept.chain(added).collect(), node.span).value
    } else {
        node.value.clone()
    };
    Node {
        value,
        span: node.span,
        marks: node.marks,
    }
}
