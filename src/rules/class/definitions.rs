//! A class's variable definitions and their schemas.

use super::validations::{self, Place};
use super::{unique_names, values};
use crate::grammar::{go_regex, spelling};
use crate::model::{Field, Object, OrDefault, Outcome, each};
use crate::rules::Context;
use crate::rules::admission::metadata;

use crate::tables::from_openapi;
use crate::view::{Class, Layout};

const TYPES: [&str; 6] = ["array", "boolean", "integer", "number", "object", "string"];

pub fn variables(class: &Object, cx: &mut Context) -> Outcome {
    let variables = Class(class).variables();
    unique_names(variables, "variable", cx);
    each(variables.items(), |variable| {
        let name = variable.get("name");
        if name
            .str()
            .is_ok_and(|text| text == "builtin" || text.contains('.'))
        {
            cx.refuse(
                "name",
                name,
                "a variable cannot be called `builtin`, or have a dot in its name",
                "choose another name",
            );
        }
        let _ = metadata::contents(
            Layout::Variable.at(variable, "deprecatedV1Beta1Metadata"),
            cx,
        );
        let root = variable.at("schema.openAPIV3Schema");
        let cost = schema(
            root,
            Place {
                is_nested: false,
                in_list: false,
                occurrences: Some(1),
            },
            cx,
        );
        validations::check_total(root, cost, cx);
        Ok(())
    })
}

/// Checks a schema and those below it, and gives the cost of all their rules.
fn schema(field: Field, place: Place, cx: &mut Context) -> u64 {
    let Some(node) = field.written().filter(|node| node.is_map()) else {
        return 0;
    };
    let before = cx.found.len();
    let nested = Place {
        is_nested: true,
        ..place
    };
    let repeated = |bound: &'static str| {
        let times = field.get(bound).int().into_iter().next();
        let occurrences = place
            .occurrences
            .zip(times)
            .map(|(own, times)| own.saturating_mul(times.max(0) as u64));
        Place {
            occurrences,
            ..nested
        }
    };
    let values = field.get("additionalProperties");
    let mut children: Vec<(Field, Place)> = field
        .get("properties")
        .entries()
        .map(|child| (child, nested))
        .collect();
    children.push((values, repeated("maxProperties")));
    children.push((
        field.get("items"),
        Place {
            in_list: true,
            ..repeated("maxItems")
        },
    ));
    let mut cost: u64 = 0;
    for (child, place) in children {
        cost = cost.saturating_add(schema(child, place, cx));
    }
    let _ = metadata::contents(field.get("x-metadata"), cx);
    let _ = each([declared_type, branches, pattern], |check| check(field, cx));
    cost = cost.saturating_add(validations::check(field, place, cx));
    if field.get("properties").has_content() == Ok(true)
        && values.node().is_ok_and(|node| node.is_map())
    {
        cx.refuse(
            "both-properties",
            values,
            "a schema cannot have both `properties` and `additionalProperties`",
            "keep one of the two",
        );
    }
    // Sample values mean nothing against a schema that is itself wrong.
    if cx.found.len() == before {
        let shape = from_openapi(node);
        values::fits(field.get("default"), &shape, None, cx);
        for sample in field.get("enum").items().chain([field.get("example")]) {
            values::fits_unpruned(sample, &shape, cx);
        }
    }
    cost
}

fn declared_type(schema: Field, cx: &mut Context) -> Outcome {
    let field = schema.get("type");
    let is_free = |key| schema.get(key).bool().or_default(false);
    match field.filled().optional()? {
        None if !is_free("x-kubernetes-int-or-string")?
            && !is_free("x-kubernetes-preserve-unknown-fields")? =>
        {
            cx.refuse(
                "no-type",
                field,
                "this schema has no `type`",
                format!("set it to {}", spelling::alternatives(TYPES)),
            )
        }
        Some(name) if !TYPES.contains(&name) => cx.refuse(
            "unknown-type",
            field,
            format!("`{name}` is not a schema type"),
            spelling::suggest(name, TYPES),
        ),
        Some("array") if !schema.get("items").is_set()? => cx.refuse(
            "no-items",
            schema.get("items"),
            "this array's schema has no `items`",
            "add the schema of its items",
        ),
        _ => return Ok(()),
    };
    Ok(())
}

/// A branch may only add conditions, so that the value's structure is clear without it.
fn branches(schema: Field, cx: &mut Context) -> Outcome {
    let allows_types = schema
        .get("x-kubernetes-int-or-string")
        .bool()
        .or_default(false)?;
    let listed = ["allOf", "anyOf", "oneOf"]
        .into_iter()
        .flat_map(|key| schema.get(key).items());
    let mut pending: Vec<Field> = listed.chain([schema.get("not")]).collect();
    while let Some(branch) = pending.pop() {
        for keyword in
            ["type", "default", "description", "additionalProperties"].map(|key| branch.get(key))
        {
            if keyword.has_content() == Ok(true) && !(allows_types && keyword.name() == "type") {
                cx.refuse(
                    "nested-keyword",
                    keyword,
                    format!(
                        "`{}` cannot stand inside `allOf`, `anyOf`, `oneOf` or `not`",
                        keyword.name()
                    ),
                    "move it to the schema around them",
                );
            }
        }
        pending.extend(
            branch
                .get("properties")
                .entries()
                .chain([branch.get("items")])
                .filter(|child| child.written().is_some()),
        );
    }
    Ok(())
}

fn pattern(schema: Field, cx: &mut Context) -> Outcome {
    let field = schema.get("pattern");
    if let Some(fault) = go_regex::syntax_fault(field.template()?) {
        cx.refuse(
            "pattern",
            field,
            format!("this is not a regular expression that Go can compile: it has {fault}"),
            "use RE2 syntax",
        );
    }
    Ok(())
}
