//! The CEL rules in a variable's schema: their form, types and cost.

use crate::cel::{self, Fault, Type};
use crate::grammar::spelling;
use crate::limits;
use crate::model::{Field, Outcome, Read, Skip, each};
use crate::rules::Context;
use crate::tables::{Shape, from_openapi};

const REASONS: [&str; 4] = [
    "FieldValueInvalid",
    "FieldValueForbidden",
    "FieldValueRequired",
    "FieldValueDuplicate",
];
const COST_HELP: &str = "bound the lists, maps and strings that it goes through with `maxItems`, `maxProperties` and `maxLength`";

/// Where a schema lies in the variable's schema.
#[derive(Clone, Copy)]
pub struct Place {
    pub is_nested: bool,
    pub in_list: bool,
    /// How many values it can describe; `None` below a list or a map with no bound.
    pub occurrences: Option<u64>,
}

/// Checks the rules of one schema, and gives their cost.
pub fn check(schema: Field, place: Place, cx: &mut Context) -> u64 {
    let rules = schema.get("x-kubernetes-validations");
    let (Ok(node), Ok(_)) = (schema.node(), rules.node()) else {
        return 0;
    };
    let shape = from_openapi(node);
    let is_known = !has_gaps(schema);
    let mut cost: u64 = 0;
    for rule in rules.items() {
        let _ = form(rule, place, is_known.then_some(&shape), cx);
        for key in ["rule", "messageExpression"] {
            if let Ok(own) = expression(rule.get(key), place, is_known.then_some(&shape), cx) {
                cost = cost.saturating_add(own);
            }
        }
    }
    cost
}

/// Whether a part of the schema that decides a type or a size is not known.
fn has_gaps(schema: Field) -> bool {
    let mut children = schema
        .get("properties")
        .entries()
        .chain([schema.get("items"), schema.get("additionalProperties")]);
    let keys = [
        "type",
        "format",
        "maxItems",
        "maxLength",
        "maxProperties",
        "properties",
        "enum",
    ];
    let is_gap = |field: Field| {
        field.is_set().is_err()
            || field
                .node()
                .is_ok_and(|node| node.is_unknown() || node.is_open())
    };
    is_gap(schema)
        || keys.into_iter().any(|key| is_gap(schema.get(key)))
        || children.any(|child| child.node().is_ok_and(|node| node.is_map()) && has_gaps(child))
}

/// The variable's rules together may cost ten times what one may.
pub fn check_total(schema: Field, cost: u64, cx: &mut Context) {
    if cost > cel::MOST_TOTAL_COST {
        cx.refuse(
            "total-cost",
            schema,
            "the rules of this variable could together cost more than Kubernetes allows",
            COST_HELP,
        );
    }
}

fn form(rule: Field, place: Place, shape: Option<&Shape>, cx: &mut Context) -> Outcome {
    let [expression, message, path, reason] =
        ["rule", "message", "fieldPath", "reason"].map(|key| rule.get(key));
    let _ = each(
        [expression, rule.get("messageExpression"), message, path],
        |field| {
            let (name, text) = (field.name(), field.template()?);
            let lines = if name == "fieldPath" {
                text
            } else {
                text.trim()
            };
            if text.trim().is_empty() && (!text.is_empty() || name == "rule") {
                cx.refuse(
                    "blank",
                    field,
                    format!("`{name}` is blank"),
                    "fill it in, or delete it",
                );
            } else if matches!(name, "message" | "fieldPath") && lines.contains(['\n', '\r']) {
                cx.refuse(
                    "line-break",
                    field,
                    format!("`{name}` has a line break"),
                    "write it on one line",
                );
            } else if name == "fieldPath" && shape.is_some_and(|shape| !is_declared(text, shape)) {
                cx.refuse(
                    "field-path",
                    field,
                    "this path names no field of the schema",
                    "write one like `.size`, relative to this schema",
                );
            }
            Ok(())
        },
    );
    // At the top, the class's own schema lists the reasons.
    if place.is_nested && reason.filled().is_ok_and(|name| !REASONS.contains(&name)) {
        cx.refuse(
            "reason",
            reason,
            "this is not a validation reason",
            spelling::suggest(reason.str()?, REASONS),
        );
    }
    if expression.template()?.trim().contains('\n') && !message.has_content()? {
        cx.refuse(
            "no-message",
            expression,
            "a rule of several lines needs a message",
            "add `message`",
        );
    }
    Ok(())
}

fn is_declared(path: &str, shape: &Shape) -> bool {
    match path.strip_prefix('.') {
        _ if path.is_empty() || path.contains('[') => true,
        Some(keys) => keys.split('.').try_fold(shape, Shape::child).is_some(),
        None => false,
    }
}

/// Checks a `rule` or a `messageExpression`, and gives its cost if that is within the limit.
fn expression(field: Field, place: Place, shape: Option<&Shape>, cx: &mut Context) -> Read<u64> {
    let is_rule = field.name() == "rule";
    let text = field.template()?;
    if text.trim().is_empty() {
        return Err(Skip::Absent);
    }
    let parsed = match cel::parse(text) {
        Ok(parsed) => parsed,
        Err(Fault::Refused(fault)) => {
            cx.refuse(
                "format",
                field,
                format!("this {fault}"),
                "check its operators, quotes and brackets",
            );
            return Err(Skip::Absent);
        }
        Err(Fault::TooLong) => {
            let message = format!(
                "this expression is longer than {} bytes, so it was not checked",
                limits::CEL_BYTES
            );
            cx.past_limit(
                "expression-length",
                field,
                message,
                "split it into several rules",
            );
            return Err(Skip::Absent);
        }
    };
    if is_rule && place.in_list && parsed.mentions("oldSelf") {
        cx.refuse(
            "old-value",
            field,
            "an item of a list has no old value to compare with",
            "move the rule up to the list, or drop `oldSelf`",
        );
    }
    let shape = shape.ok_or(Skip::Unknown)?;
    let (wanted, described) = if is_rule {
        ("bool", "true or false")
    } else {
        ("string", "a string")
    };
    let help = format!(
        "write an expression over `self` and the fields that this schema declares, which gives {described}"
    );
    let occurrences = if is_rule {
        place
            .occurrences
            .unwrap_or_else(|| cel::most_occurrences(shape))
    } else {
        1
    };
    match cel::check(
        &parsed,
        &["self", "oldSelf"].map(|name| (name, Type::of(shape), Some(shape))),
    ) {
        Err(fault) => cx.refuse(
            "expression",
            field,
            format!("this expression {fault}"),
            help,
        ),
        Ok(checked) if !checked.kind.is_exactly(wanted) => cx.refuse(
            "result-type",
            field,
            format!("this expression gives {}, not {described}", checked.kind),
            help,
        ),
        Ok(checked) if checked.cost().saturating_mul(occurrences) > cel::MOST_COST => cx.refuse(
            "cost",
            field,
            "at worst this expression could cost more than Kubernetes allows",
            COST_HELP,
        ),
        Ok(checked) => return Ok(checked.cost() * occurrences),
    };
    Err(Skip::Absent)
}
