//! A Cluster's variable values against its class's definitions.

use crate::grammar::spelling;
use crate::limits;
use crate::model::{Field, Object, OrDefault, Outcome, Skip, each};
use crate::rules::Context;
use crate::schema::{self, Breach, Violation};
use crate::tables::{Shape, from_openapi};
use crate::view::{Class, Topology};

/// Refuses whatever in `value` the shape, or its CEL rules, does not allow.
pub(super) fn fits(value: Field, shape: &Shape, old: Option<Field>, cx: &mut Context) {
    if value.is_set() == Ok(true) {
        refuse_breaches(value, schema::check(value, shape, None), shape, old, cx);
    }
}

/// The same for an example or a choice, in which a field that is not declared passes.
pub(super) fn fits_unpruned(sample: Field, shape: &Shape, cx: &mut Context) {
    if sample.is_set() == Ok(true) {
        let mut violations = schema::check(sample, shape, None);
        violations.retain(|violation| violation.breach != Breach::UnknownField);
        refuse_breaches(sample, violations, shape, None, cx);
    }
}

/// The rules run only on a value that fits the rest of its schema.
fn refuse_breaches<'a>(
    value: Field<'a>,
    mut violations: Vec<Violation<'a>>,
    shape: &Shape,
    old: Option<Field>,
    cx: &mut Context,
) {
    if violations.is_empty() {
        let verdicts = schema::cel::check(value, shape, old.and_then(Field::written));
        if let Some(field) = verdicts.exhausted_at {
            let message = format!(
                "the rules on this value take more than {} steps, so the rest was not checked",
                limits::CEL_STEPS
            );
            cx.past_limit(
                "steps",
                field,
                message,
                "make the rules in its schema do less",
            );
        }
        violations = verdicts.violations;
    }
    for violation in violations {
        let finding = cx
            .refuse(
                violation.code,
                violation.field,
                &violation.fault,
                violation.help,
            )
            .with_doubt(violation.doubt.clone());
        if let Some(fix) = violation.fix {
            finding.fix(violation.field, fix);
        }
    }
}

pub fn variables(cluster: &Object, cx: &mut Context) -> Outcome {
    let topology = Topology::of(cluster)?;
    let class = cx.scope.class(topology)?;
    let old_values = cx
        .scope
        .previous(cluster)
        .and_then(Topology::of)
        .map(Topology::variables);
    let _ = each(topology.variables().items(), |variable| {
        let old = old_values
            .and_then(|values| values.item_named("name", variable.get("name").str()?))
            .map(|old| old.get("value"));
        value(variable, class, old.into_iter().next(), cx)
    });
    let owners = topology
        .workers()
        .map(|entry| entry.field)
        .chain([topology.control_plane()]);
    let _ = each(
        owners.flat_map(|owner| Topology::overrides(owner).items()),
        |variable| value(variable, class, None, cx),
    );
    each(class.variables().items(), |definition| {
        let name = definition.get("name").str()?;
        let is_needed = definition.get("required").bool()?
            && !definition.at("schema.openAPIV3Schema.default").is_set()?;
        let is_misspelt = || {
            topology
                .variables()
                .items()
                .flat_map(|variable| variable.get("name").str())
                .any(|given| meant(given, class) == Some(name))
        };
        if is_needed
            && topology
                .variables()
                .item_named("name", name)
                .optional()?
                .is_none()
            && !is_misspelt()
        {
            cx.refuse(
                "required",
                topology.variables(),
                format!("the class requires the variable `{name}`, which has no default"),
                format!("add `{name}` to `spec.topology.variables`; an override does not count"),
            )
            .related(definition.get("name"), "it is defined here");
        }
        Ok(())
    })
}

fn defined_names<'a>(class: Class<'a>) -> impl Iterator<Item = &'a str> + Clone {
    class
        .variables()
        .items()
        .flat_map(|definition| definition.get("name").str())
}

/// The defined name that an undefined one was meant to be.
fn meant<'a>(given: &str, class: Class<'a>) -> Option<&'a str> {
    spelling::nearest(given, defined_names(class)).filter(|name| *name != given)
}

fn value(variable: Field, class: Class, old: Option<Field>, cx: &mut Context) -> Outcome {
    let name = variable.get("name");
    match class
        .variables()
        .item_named("name", name.str()?)
        .optional()?
    {
        Some(definition) => {
            let schema = definition.at("schema.openAPIV3Schema");
            let before = cx.found.len();
            if !variable.get("value").is_set()? && !schema.get("default").is_set()? {
                cx.refuse(
                    "no-value",
                    variable.get("value"),
                    "this variable has neither a value nor a default",
                    "set `value`, or delete the entry",
                );
            }
            fits(
                variable.get("value"),
                &from_openapi(schema.node()?),
                old,
                cx,
            );
            for finding in &mut cx.found[before..] {
                finding.related(definition.get("name"), "the variable is defined here");
            }
        }
        None if class.has_hidden_variables() => return Err(Skip::Unknown),
        None => {
            cx.refuse(
                "undefined",
                name,
                format!("the class defines no variable `{}`", name.str()?),
                spelling::suggest(name.str()?, defined_names(class)),
            )
            .related(class.variables(), "the class's variables");
        }
    }
    Ok(())
}
