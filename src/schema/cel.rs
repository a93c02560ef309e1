//! The CEL rules of CRDs and class variables. A rule that cannot be run is counted, never failed.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use kube_cel::{CompiledSchema, ErrorKind};
use rustc_hash::FxHashMap;
use serde_json::json;

use super::{Breach, Violation, subject, with_defaults};
use crate::model::Field;
use crate::source::Span;
use crate::tables::{Shape, Type};
use crate::yaml::Node;

/// The parser recurses, and comprehensions have no cost limit here.
const LONGEST_RULE: usize = 4096;
const LARGEST_VALUE: usize = 64 << 10;
const MOST_STEPS: usize = 1_000_000;

#[derive(Default)]
pub struct Verdicts<'a> {
    pub violations: Vec<Violation<'a>>,
    pub skipped: usize,
}

/// Runs every rule at or below `field`. Rules that compare with `oldSelf` need `old`.
pub fn check<'a>(field: Field<'a>, shape: &Shape, old: Option<&Node>) -> Verdicts<'a> {
    let mut verdicts = Verdicts::default();
    visit(field, shape, old, &mut verdicts);
    verdicts
}

fn visit<'a>(field: Field<'a>, shape: &Shape, old: Option<&Node>, verdicts: &mut Verdicts<'a>) {
    let Some(node) = field.node().ok().filter(|_| shape.has_rules) else {
        return;
    };
    for rule in shape.rules.iter().flat_map(Node::items) {
        let text = rule.text_at("rule").unwrap_or_default();
        if text.contains("oldSelf") && old.is_none() {
            continue;
        }
        match run(
            rule,
            &with_defaults(node, shape),
            old.map(|old| with_defaults(old, shape)),
        ) {
            None => verdicts.skipped += 1,
            Some(true) => {}
            Some(false) => {
                let fault = match rule.text_at("message") {
                    Some(message) => format!(
                        "{} breaks a rule of its schema ({})",
                        subject(field),
                        message.trim()
                    ),
                    None => format!("{} breaks a rule of its schema", subject(field)),
                };
                let condition = text.split_whitespace().collect::<Vec<_>>().join(" ");
                verdicts.violations.push(Violation::new(
                    field,
                    Breach::Rule,
                    fault,
                    format!("write a value for which `{condition}` holds"),
                ));
            }
        }
    }
    for child in field.entries() {
        if let Some(inner) = shape.child(child.name()) {
            visit(
                child,
                inner,
                old.and_then(|old| old.get(child.name())),
                verdicts,
            );
        }
    }
    if let Some(element) = &shape.element {
        field
            .items()
            .for_each(|item| visit(item, element, None, verdicts));
    }
}

/// Whether the rule holds; `None` if that cannot be told.
fn run(rule: &Node, value: &Node, old: Option<Node>) -> Option<bool> {
    let text = rule.get("rule")?.as_str()?;
    if value.holds_unknown()
        || old.as_ref().is_some_and(Node::holds_unknown)
        || rule.get("optionalOldSelf").is_some()
    {
        return None;
    }
    let json = value.to_json();
    let written = json.to_string();
    // The crate measures strings in bytes, and CEL in characters.
    if written.len() > LARGEST_VALUE || (text.contains("size") && !written.is_ascii()) {
        return None;
    }
    let compiled = compile(text).filter(|_| is_affordable(text, value))?;
    let old = old.as_ref().map(Node::to_json);
    match catch_unwind(AssertUnwindSafe(|| {
        kube_cel::validate_compiled(&compiled, &json, old.as_ref())
    }))
    .ok()?
    {
        Ok(()) => Some(true),
        Err(errors) => errors
            .as_slice()
            .iter()
            .all(|error| error.kind == ErrorKind::ValidationFailure)
            .then_some(false),
    }
}

/// Assumes the worst: that every loop of the rule runs inside the last, over the longest list in sight.
fn is_affordable(rule: &str, value: &Node) -> bool {
    fn longest(node: &Node) -> usize {
        let children = node.children();
        let own = node.text().map_or(children.clone().count(), |text| {
            if text.len() > 256 { text.len() } else { 1 }
        });
        children.map(longest).fold(own, usize::max)
    }
    let loops: usize = [".all(", ".exists", ".filter(", ".map("]
        .iter()
        .map(|call| rule.matches(call).count())
        .sum();
    let literal = rule
        .split('[')
        .skip(1)
        .map(|rest| rest.split(']').next().unwrap_or(rest).matches(',').count() + 1)
        .max();
    let length = longest(value).max(literal.unwrap_or(1));
    !rule.contains("range(")
        && length
            .checked_pow(loops as u32)
            .is_some_and(|steps| steps <= MOST_STEPS)
}

fn compile(rule: &str) -> Option<Arc<CompiledSchema>> {
    static COMPILED: LazyLock<Mutex<FxHashMap<String, Option<Arc<CompiledSchema>>>>> =
        LazyLock::new(Mutex::default);
    let compile = || {
        catch_unwind(|| {
            Arc::new(kube_cel::compile_schema(
                &json!({"x-kubernetes-validations": [{"rule": rule}]}),
            ))
        })
        .ok()
    };
    let is_modest = rule.len() <= LONGEST_RULE && rule.matches(['(', '[', '{']).count() <= 200;
    let mut compiled = COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
    compiled
        .entry(rule.to_owned())
        .or_insert_with(|| is_modest.then(compile).flatten())
        .clone()
}

/// What CEL's type checker would refuse in a rule, where that shows without one.
pub fn type_fault(rule: &str, shape: &Shape) -> Option<String> {
    let is_closed =
        shape.kind == Type::Map && shape.element.is_none() && !shape.keeps_unknown_fields;
    let mut code = rule.split(['\'', '"']).step_by(2).filter(|_| {
        is_closed && !(rule.contains('\'') && rule.contains('"')) && !rule.contains(['\\', '/'])
    });
    let undeclared = code.find_map(|code| {
        code.match_indices("self.").find_map(|(at, _)| {
            let rest = &code[at + "self.".len()..];
            let (name, after) = rest.split_at(
                rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')
                    .unwrap_or(rest.len()),
            );
            // Names with `__` are escaped forms of others.
            let is_field =
                !name.is_empty() && !name.contains("__") && !after.trim_start().starts_with('(');
            let is_self =
                !code[..at].ends_with(|c: char| c.is_ascii_alphanumeric() || c == '.' || c == '_');
            (is_self && is_field && shape.property(name).is_none()).then_some(name)
        })
    });
    if let Some(name) = undeclared {
        return Some(format!(
            "this rule reads `self.{name}`, which its schema does not declare"
        ));
    }
    let (compiled, sample) = (
        compile(rule).filter(|_| is_affordable(rule, &Node::unknown(Span::default())))?,
        sample_of(shape),
    );
    let errors = catch_unwind(AssertUnwindSafe(|| {
        kube_cel::validate_compiled(&compiled, &sample, Some(&sample))
    }))
    .ok()?
    .err()?;
    errors
        .as_slice()
        .iter()
        .any(|error| error.kind == ErrorKind::InvalidResult)
        .then(|| "this rule gives something other than true or false".to_owned())
}

fn sample_of(shape: &Shape) -> serde_json::Value {
    match shape.kind {
        Type::Boolean => json!(true),
        Type::Integer | Type::IntOrString => json!(1),
        Type::Number => json!(1.5),
        Type::String => json!("a"),
        Type::List => shape
            .element
            .iter()
            .map(|element| sample_of(element))
            .collect(),
        Type::Map => shape
            .properties
            .iter()
            .map(|property| (property.name.to_string(), sample_of(&property.shape)))
            .collect(),
        Type::Any => json!(true),
    }
}

/// Whether an expression is certainly not CEL. The crate lacks the optional syntax (`.?`), so that passes.
pub fn is_malformed(expression: &str) -> bool {
    let is_newer_syntax = expression.contains(".?")
        || expression.contains("[?")
        || expression.contains("{?")
        || expression.contains('`');
    let has_two_variables = expression
        .split('(')
        .skip(1)
        .any(|call| call.splitn(3, ',').count() == 3);
    !is_newer_syntax
        && !has_two_variables
        && compile(expression).is_some_and(|compiled| compiled.has_errors())
}
