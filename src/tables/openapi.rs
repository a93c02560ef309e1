//! Reads the OpenAPI schemas of CRDs and ClusterClass variables.

use std::sync::Arc;

use super::shape::{Bound, Format, Pattern, Property, Shape, Type};
use crate::yaml::{Node, Number};

/// Whatever is unknown or malformed in the schema puts no bound on a value.
pub fn from_openapi(schema: &Node) -> Shape {
    read(schema, false)
}

/// A branch of `allOf` and the like only adds conditions: it declares no fields of its own.
fn read(schema: &Node, is_branch: bool) -> Shape {
    let flag = |key| {
        schema
            .get(key)
            .is_some_and(|node| node.as_bool() == Some(true) || node.is_unknown())
    };
    let text = |key| {
        schema
            .get(key)
            .filter(|node| !node.is_unknown())
            .and_then(Node::as_str)
    };
    let number = |key| schema.get(key)?.as_number().map(Number::float);
    let size = |keys: [&str; 3]| {
        keys.into_iter()
            .find_map(|key| usize::try_from(schema.get(key)?.as_int()?).ok())
    };
    let list = |key| schema.get(key).map_or(&[][..], Node::items);
    let branches = |key| list(key).iter().map(|branch| read(branch, true)).collect();
    let kind = match text("type") {
        _ if flag("x-kubernetes-int-or-string") => Type::IntOrString,
        Some("boolean") => Type::Boolean,
        Some("integer") => Type::Integer,
        Some("number") => Type::Number,
        Some("string") => Type::String,
        Some("array") => Type::List,
        Some("object") => Type::Map,
        _ => Type::Any,
    };
    let properties = properties(schema, is_branch);
    let element = schema
        .get("items")
        .or(schema.get("additionalProperties"))
        .filter(|node| node.is_map());
    let element = element.map(|element| Arc::new(read(element, is_branch)));
    let rules = schema.get("x-kubernetes-validations").cloned();
    Shape {
        kind,
        format: text("format").and_then(Format::named),
        keeps_unknown_fields: is_branch
            || kind == Type::Any
            || [
                "x-kubernetes-preserve-unknown-fields",
                "x-kubernetes-embedded-resource",
                "additionalProperties",
            ]
            .into_iter()
            .any(flag)
            || schema
                .get("properties")
                .is_some_and(|properties| properties.is_open() || properties.is_unknown()),
        nullable: flag("nullable"),
        min_size: size(["minLength", "minItems", "minProperties"]),
        max_size: size(["maxLength", "maxItems", "maxProperties"]),
        minimum: number("minimum").map(|value| Bound {
            value,
            exclusive: flag("exclusiveMinimum"),
        }),
        maximum: number("maximum").map(|value| Bound {
            value,
            exclusive: flag("exclusiveMaximum"),
        }),
        multiple_of: number("multipleOf"),
        choices: schema
            .get("enum")
            .filter(|choices| !choices.holds_unknown())
            .map(|choices| choices.items().to_vec())
            .unwrap_or_default(),
        pattern: schema
            .get("pattern")
            .and_then(Node::as_str)
            .map(Pattern::new),
        list_keys: list("x-kubernetes-list-map-keys")
            .iter()
            .filter_map(Node::as_str)
            .map(Into::into)
            .collect(),
        unique_items: text("x-kubernetes-list-type") == Some("set")
            || schema.get("uniqueItems").and_then(Node::as_bool) == Some(true),
        default: schema.get("default").cloned(),
        all_of: branches("allOf"),
        any_of: branches("anyOf"),
        one_of: branches("oneOf"),
        not: schema
            .get("not")
            .filter(|not| not.is_map() && !not.holds_unknown())
            .map(|not| Arc::new(read(not, true))),
        has_rules: rules.is_some()
            || properties
                .iter()
                .map(|property| &property.shape)
                .chain(&element)
                .any(|shape| shape.has_rules),
        elsewhen: Vec::new(),
        rules,
        element,
        properties,
    }
}

fn properties(schema: &Node, is_branch: bool) -> Vec<Property> {
    let declared = schema.get("properties").into_iter().flat_map(Node::entries);
    let mut properties: Vec<Property> = declared
        .map(|entry| Property::new(&entry.key, false, Arc::new(read(&entry.value, is_branch))))
        .collect();
    for name in schema
        .get("required")
        .map_or(&[][..], Node::items)
        .iter()
        .filter_map(Node::as_str)
    {
        match properties.iter_mut().find(|property| property.name == name) {
            Some(property) => property.required = true,
            None => properties.push(Property::new(name, true, Arc::new(Shape::of(Type::Any)))),
        }
    }
    properties
}
