//! Values of the wrong type, and how YAML came to read them so.

use super::{Breach, Violation, subject};
use crate::grammar::spelling::alternatives;
use crate::model::{Doubt, Field, Fix, Kind};
use crate::tables::{Format, Shape, Type};
use crate::yaml::{Marks, Node, Value};

pub fn name(shape: &Shape) -> &'static str {
    match (shape.kind, shape.format) {
        (_, Some(Format::Duration)) => "a duration such as `5m`",
        (Type::Any, _) => "a value",
        (Type::Boolean, _) => "`true` or `false`",
        (Type::Integer, _) => "a whole number",
        (Type::Number, _) => "a number",
        (Type::String, _) => "a string",
        (Type::IntOrString, _) => "a whole number or a string",
        (Type::List, _) => "a list",
        (Type::Map, _) => "a map",
    }
}

/// What to write for a value of this shape.
pub fn describe(shape: &Shape) -> String {
    let required: Vec<_> = shape
        .properties
        .iter()
        .filter(|property| property.required)
        .map(|property| format!("`{}`", property.name))
        .collect();
    match (&required[..], &shape.choices[..]) {
        ([], []) => name(shape).to_owned(),
        ([], choices) => alternatives(choices.iter().filter_map(Node::text)),
        (required, _) => format!("a map with {}", required.join(", ")),
    }
}

pub fn fits(node: &Node, shape: &Shape) -> bool {
    match (shape.kind, &node.value) {
        (Type::Integer | Type::IntOrString, Value::Number(_)) => node.as_int().is_some(),
        (Type::Any, _)
        | (Type::Boolean, Value::Bool(_))
        | (Type::Number, Value::Number(_))
        | (Type::String | Type::IntOrString, Value::String(_))
        | (Type::List, Value::List(_))
        | (Type::Map, Value::Map(_)) => true,
        _ => false,
    }
}

#[cold]
pub fn explain<'a>(field: Field<'a>, node: &Node, shape: &Shape) -> Violation<'a> {
    let (subject, wanted) = (subject(field), name(shape));
    let text = node.text().unwrap_or_default();
    let mut fault = format!("{subject} must be {wanted}, not {}", node.type_name());
    let (mut code, mut fix) = ("type", None);

    let lost_its_quotes = node.marks.has(Marks::FILLED) && node.as_str().is_none();
    let help = match (shape.kind, &node.value) {
        _ if lost_its_quotes => {
            fault = format!("kustomize drops the quotes around this variable, and then {fault}");
            "put quotes inside the variable's value, or write the value here".to_owned()
        }
        (Type::String, Value::Number(_)) if shape.format == Some(Format::Duration) => {
            format!("add a unit, as in `{text}s`")
        }
        (Type::String | Type::IntOrString, Value::Bool(_) | Value::Number(_)) => {
            fault = format!(
                "YAML reads the unquoted `{text}` as {} ({}), but {subject} must be {wanted}",
                node.type_name(),
                node.to_json()
            );
            code = "unquoted";
            let (help, quoting_is_right) = quoting_help(field, text, shape);
            fix = quoting_is_right.then_some(Fix::Quote(node.span));
            help
        }
        (Type::String, Value::Map(_)) if field.name().is_empty() => {
            "quote the whole item: YAML reads `: ` as the start of a map".to_owned()
        }
        (Type::List, Value::Map(_)) | (Type::Map, Value::List(_)) if field.is_args() => {
            fault += &format!(", in {}", field.object.version);
            fix = Some(Fix::ReshapeArgs(field.span()));
            let form = if shape.kind == Type::List {
                "`- name: flag` with `value: \"text\"` below it"
            } else {
                "`flag: \"text\"`"
            };
            format!("write each argument as {form}")
        }
        (Type::Integer, Value::Number(_)) => {
            fault = format!("{subject} must be {wanted}, not `{text}`");
            "round it".to_owned()
        }
        (Type::Boolean, Value::String(_))
            if !node.marks.has(Marks::QUOTED) && is_needlessly_quoted(node, shape) =>
        {
            fault = format!("kustomize writes `{text}` in quotes, and then {fault}");
            "write `true` or `false`".to_owned()
        }
        (Type::Integer | Type::Number | Type::Boolean, Value::String(_))
            if is_needlessly_quoted(node, shape) =>
        {
            "remove the quotes".to_owned()
        }
        (Type::List, Value::Map(_) | Value::String(_)) => "start each item with `- `".to_owned(),
        (Type::Map, Value::List(_)) => {
            "drop the leading `- `, and indent the keys under it".to_owned()
        }
        (_, Value::Null) => format!("delete it, or write {}", describe(shape)),
        _ => format!("write {}", describe(shape)),
    };
    let doubt = if lost_its_quotes {
        Some(Doubt::FilledBeforeKustomize)
    } else {
        node.marks
            .has(Marks::BRACES)
            .then_some(Doubt::TemplateEngine)
    };
    Violation {
        fix,
        doubt,
        ..Violation::new(code, field, Breach::WrongType, fault, help)
    }
}

/// What to write for a number or a boolean that must be a string, and whether quotes alone keep its meaning.
fn quoting_help(field: Field, text: &str, shape: &Shape) -> (String, bool) {
    if shape.kind != Type::String {
        return (
            "write a whole number, or a percentage such as `25%`".to_owned(),
            false,
        );
    }
    if field.name().to_ascii_lowercase().ends_with("version")
        && text.starts_with("1.")
        && field.object.kind != Kind::Other
    {
        return (format!("write all three numbers, as in `v{text}.0`"), false);
    }
    // 420 may be the decimal of 0644, or a mode of its own.
    if field.name() == "permissions"
        && !(text.starts_with('0') && text.bytes().all(|digit| digit.is_ascii_digit()))
    {
        return (
            "write the mode in octal and in quotes, as in \"0644\"".to_owned(),
            false,
        );
    }
    if let Ok(value) = field.bool()
        && crate::grammar::go::boolean(text).is_none()
        && field.path().to_string().contains("xtraArgs")
    {
        return (format!("write \"{value}\""), false);
    }
    (format!("write \"{text}\""), true)
}

fn is_needlessly_quoted(node: &Node, shape: &Shape) -> bool {
    let bare = crate::yaml::parse_value(node.text().unwrap_or_default(), node.span);
    bare.is_ok_and(|bare| {
        if shape.kind == Type::Boolean {
            bare.as_bool().is_some()
        } else {
            bare.as_number().is_some()
        }
    })
}
