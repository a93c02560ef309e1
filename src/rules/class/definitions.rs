//! A class's variable definitions and their schemas.

use super::{unique_names, values};
use crate::grammar::spelling;
use crate::model::{Field, Object, OrDefault, Outcome, each};
use crate::rules::Context;
use crate::rules::admission::metadata;
use crate::schema::cel;
use crate::tables::from_openapi;
use crate::view::{Class, Layout};

const TYPES: [&str; 6] = ["array", "boolean", "integer", "number", "object", "string"];
const REASONS: [&str; 4] = [
    "FieldValueInvalid",
    "FieldValueForbidden",
    "FieldValueRequired",
    "FieldValueDuplicate",
];

/// Where a schema lies in the variable's schema.
#[derive(Clone, Copy, Default)]
struct Place {
    is_nested: bool,
    in_list: bool,
}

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
                name,
                "a variable cannot be called `builtin`, or have a dot in its name",
                "choose another name",
            );
        }
        let _ = metadata::contents(
            Layout::Variable.at(variable, "deprecatedV1Beta1Metadata"),
            cx,
        );
        schema(variable.at("schema.openAPIV3Schema"), Place::default(), cx)
    })
}

fn schema(field: Field, place: Place, cx: &mut Context) -> Outcome {
    if !field.node()?.is_map() {
        return Ok(());
    }
    let before = cx.found.len();
    let nested = Place {
        is_nested: true,
        ..place
    };
    let _ = each(
        field
            .get("properties")
            .entries()
            .chain([field.get("additionalProperties")]),
        |child| schema(child, nested, cx),
    );
    let _ = schema(
        field.get("items"),
        Place {
            in_list: true,
            ..nested
        },
        cx,
    );
    let _ = metadata::contents(field.get("x-metadata"), cx);
    let _ = each([declared_type, branches, pattern], |check| check(field, cx));
    let _ = each(field.get("x-kubernetes-validations").items(), |rule| {
        validation(rule, field, place, cx)
    });
    if field.get("properties").has_content()?
        && field
            .get("additionalProperties")
            .node()
            .is_ok_and(|node| node.is_map())
    {
        cx.refuse(
            field.get("additionalProperties"),
            "a schema cannot have both `properties` and `additionalProperties`",
            "keep one of the two",
        );
    }
    // Sample values mean nothing against a schema that is itself wrong.
    if cx.found.len() == before {
        let shape = from_openapi(field.node()?);
        for sample in [field.get("default"), field.get("example")]
            .into_iter()
            .chain(field.get("enum").items())
        {
            values::fits(sample, &shape, None, cx);
        }
    }
    Ok(())
}

fn declared_type(schema: Field, cx: &mut Context) -> Outcome {
    let field = schema.get("type");
    let is_free = |key| schema.get(key).bool().or_default(false);
    match field.filled().optional()? {
        None if !is_free("x-kubernetes-int-or-string")?
            && !is_free("x-kubernetes-preserve-unknown-fields")? =>
        {
            cx.refuse(
                field,
                "this schema has no `type`",
                format!("set it to {}", spelling::alternatives(TYPES)),
            )
        }
        Some(name) if !TYPES.contains(&name) => cx.refuse(
            field,
            format!("`{name}` is not a schema type"),
            spelling::suggest(name, TYPES),
        ),
        Some("array") if !schema.get("items").is_set()? => cx.refuse(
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
    let text = field.template()?;
    // Go is laxer than this engine about braces and escapes, so only faults that they share count.
    let shared = [
        "look-around",
        "backreferences",
        "unclosed group",
        "unopened group",
        "invalid character class range",
    ];
    let fault = regex::Regex::new(text).err().map(|error| error.to_string());
    let is_open_class =
        |fault: &String| fault.contains("unclosed character class") && !text.contains(']');
    if fault.is_some_and(|fault| {
        shared.iter().any(|kind| fault.contains(kind))
            || is_open_class(&fault)
            || text.starts_with(['*', '+', '?'])
    }) {
        cx.refuse(
            field,
            "this is not a regular expression that Go can compile",
            "use RE2 syntax, which has no look-around or backreferences",
        );
    }
    Ok(())
}

fn validation(rule: Field, schema: Field, place: Place, cx: &mut Context) -> Outcome {
    let [expression, message, message_expression, reason, path] = [
        "rule",
        "message",
        "messageExpression",
        "reason",
        "fieldPath",
    ]
    .map(|key| rule.get(key));
    for field in [expression, message, message_expression, path] {
        let Ok(text) = field.template() else { continue };
        let is_code = matches!(field.name(), "rule" | "messageExpression");
        let lines = if field.name() == "fieldPath" {
            text
        } else {
            text.trim()
        };
        if text.trim().is_empty() && (!text.is_empty() || field.name() == "rule") {
            cx.refuse(
                field,
                format!("`{}` is blank", field.name()),
                "fill it in, or delete it",
            );
        } else if !is_code && lines.contains(['\n', '\r']) {
            cx.refuse(
                field,
                format!("`{}` has a line break", field.name()),
                "write it on one line",
            );
        } else if is_code && !text.is_empty() && cel::is_malformed(text) {
            cx.refuse(
                field,
                "this is not a CEL expression",
                "check its operators, quotes and brackets",
            );
        } else if field.name() == "fieldPath" && !text.is_empty() && !is_declared(text, schema) {
            cx.refuse(
                field,
                "this path names no field of the schema",
                "write one like `.size`, relative to this schema",
            );
        }
    }
    if place.is_nested && reason.filled().is_ok_and(|name| !REASONS.contains(&name)) {
        cx.refuse(
            reason,
            "this is not a validation reason",
            spelling::suggest(reason.str()?, REASONS),
        );
    }
    let text = expression.template()?;
    if text.trim().contains('\n') && !message.has_content()? && !message_expression.has_content()? {
        cx.refuse(
            expression,
            "a rule of several lines needs a message",
            "add `message`",
        );
    }
    if let Some(fault) = schema
        .written()
        .filter(|node| !node.holds_unknown())
        .and_then(|node| cel::type_fault(text, &from_openapi(node)))
    {
        cx.refuse(
            expression,
            fault,
            "write a condition over `self` and the fields that this schema declares",
        );
    }
    if place.in_list && text.contains("oldSelf") {
        cx.refuse(
            expression,
            "an item of a list has no old value to compare with",
            "move the rule up to the list, or drop `oldSelf`",
        );
    }
    Ok(())
}

fn is_declared(path: &str, schema: Field) -> bool {
    let Some(node) = schema.written().filter(|_| !path.contains('[')) else {
        return true;
    };
    let shape = from_openapi(node);
    let keys = path.strip_prefix('.').map(|keys| keys.split('.'));
    node.holds_unknown()
        || keys
            .and_then(|mut keys| keys.try_fold(&shape, |shape, key| shape.child(key)))
            .is_some()
}
