//! Runs the CEL rules of CRDs and class variables. A rule that cannot be run is counted, never failed.

use super::{Breach, Violation, subject, with_defaults};
use crate::cel::{self, Evaluator, Stop, Value, Work};
use crate::model::{Field, Object, Origin};
use crate::tables::Shape;
use crate::yaml::Node;

#[derive(Default)]
pub struct Verdicts<'a> {
    pub violations: Vec<Violation<'a>>,
    pub skipped: usize,
    /// The value whose rule used up the steps that all the rules share.
    pub exhausted_at: Option<Field<'a>>,
}

/// Runs every rule at or below `field`. Rules that compare with `oldSelf` need `old`.
pub fn check<'a>(field: Field<'a>, shape: &Shape, old: Option<&Node>) -> Verdicts<'a> {
    let mut run = Run::default();
    if let (Ok(node), true) = (field.node(), shape.has_rules) {
        // The server fills in the defaults first.
        let filled = |node| Object::new(with_defaults(node, shape), Origin::Written);
        let (new, old) = (filled(node), old.map(filled));
        run.visit(field, new.root(), old.as_ref().map(Object::root), shape);
    }
    run.verdicts
}

#[derive(Default)]
struct Run<'a> {
    verdicts: Verdicts<'a>,
    work: Work,
}

impl<'a> Run<'a> {
    /// `filled` is the value of `field` with its defaults.
    fn visit(&mut self, field: Field<'a>, filled: Field, old: Option<Field>, shape: &Shape) {
        if !shape.has_rules || field.node().is_err() {
            return;
        }
        let old = old.filter(|old| old.node().is_ok());
        for rule in shape.rules.iter().flat_map(Node::items) {
            self.apply(rule, field, filled, old, shape);
        }
        for child in field.entries() {
            let name = child.name();
            if let Some(inner) = shape.child(name) {
                self.visit(child, filled.get(name), old.map(|old| old.get(name)), inner);
            }
        }
        if let Some(element) = &shape.element {
            for (item, filled) in field.items().zip(filled.items()) {
                self.visit(item, filled, None, element);
            }
        }
    }

    fn apply(
        &mut self,
        rule: &Node,
        field: Field<'a>,
        filled: Field,
        old: Option<Field>,
        shape: &Shape,
    ) {
        let text = rule.get("rule").and_then(Node::as_str).unwrap_or_default();
        let parsed = if self.verdicts.exhausted_at.is_none() {
            cel::parse(text).ok()
        } else {
            None
        };
        let Some(expression) = parsed else {
            self.verdicts.skipped += 1;
            return;
        };
        let old = match old {
            // With no old state, the object may or may not be new.
            _ if rule.get("optionalOldSelf").is_some() => Value::Unknown,
            Some(old) => Value::Data(old, Some(shape)),
            None if expression.mentions("oldSelf") => return,
            None => Value::Null,
        };
        let scope = vec![("self", Value::Data(filled, Some(shape))), ("oldSelf", old)];
        let mut evaluator = Evaluator::new(scope, &mut self.work);
        let fault = match evaluator.holds(&expression) {
            Ok(true) => return,
            Ok(false) => match rule.text_at("message") {
                Some(message) => format!(
                    "{} breaks a rule of its schema ({})",
                    subject(field),
                    message.trim()
                ),
                None => format!("{} breaks a rule of its schema", subject(field)),
            },
            // A rule that does not compile is its schema's fault, and no value's.
            Err(Stop::Fails(reason)) if compiles(&expression, shape) => format!(
                "a rule of the schema fails on {} when {reason}",
                subject(field)
            ),
            Err(stop) => {
                self.verdicts.skipped += 1;
                if stop == Stop::Limit {
                    self.verdicts.exhausted_at = Some(field);
                }
                return;
            }
        };
        let condition = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let help = format!("write a value for which `{condition}` holds");
        self.verdicts
            .violations
            .push(Violation::new("rule", field, Breach::Rule, fault, help));
    }
}

fn compiles(expression: &cel::Expr, shape: &Shape) -> bool {
    cel::check(
        expression,
        &["self", "oldSelf"].map(|name| (name, cel::Type::of(shape), Some(shape))),
    )
    .is_ok()
}
