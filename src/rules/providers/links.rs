//! The references that a provider's table lists: to identities, Secrets, pools and the like.

use super::place::BuiltIn;
use super::site::Site;
use crate::model::{Field, Kind, Object, OrDefault, Outcome, Read, Skip, each};
use crate::rules::{Context, references};
use crate::tables::providers::Verb;
use crate::view::{ObjectRef, Reference};

pub fn names(object: &Object, cx: &mut Context) -> Outcome {
    let built_in = BuiltIn::of(object, cx)?;
    if object.is_from_class() {
        return Ok(());
    }
    let rows = built_in.rows();
    each(
        rows.filter(|row| matches!(row.verb, Verb::Refers | Verb::Owns)),
        |row| {
            each(built_in.places(row), |place| {
                if !Site::new(built_in, place).meets(&row.conditions)? {
                    return Ok(());
                }
                let (name, wanted) = target(place.field, row.operands.first().copied())?;
                let has_peers = cx.scope.home().of_kind(wanted.kind).next().is_some();
                if row.verb == Verb::Owns && !has_peers {
                    left_out(name, &wanted, cx);
                } else {
                    references::misspelt(name, &wanted, cx);
                }
                Ok(())
            })
        },
    )
}

/// The references of an object that no class's patch may yet replace.
pub fn final_targets<'a>(object: &'a Object, cx: &Context) -> Vec<(Field<'a>, ObjectRef<'a>)> {
    let mut targets = Vec::new();
    let Ok(built_in) = BuiltIn::of(object, cx) else {
        return targets;
    };
    let rows = built_in.rows();
    for row in rows.filter(|row| matches!(row.verb, Verb::Refers | Verb::Owns)) {
        for place in built_in.places(row) {
            if Site::new(built_in, place).meets(&row.conditions) == Ok(true)
                && !built_in.awaits_patches(cx)
            {
                targets.extend(target(place.field, row.operands.first().copied()));
            }
        }
    }
    targets
}

/// A reference is a name alone, or a map with a name and perhaps a kind and a namespace.
pub fn target<'a>(field: Field<'a>, kind: Option<&'a str>) -> Read<(Field<'a>, ObjectRef<'a>)> {
    let is_map = field.node()?.is_map();
    let name = if is_map {
        Reference(field).name()
    } else {
        field
    };
    let (written_kind, namespace) = if is_map {
        (
            field.get("kind").filled().optional()?,
            field.get("namespace").filled(),
        )
    } else {
        (None, Err(Skip::Absent))
    };
    let wanted = ObjectRef {
        group: None,
        kind: written_kind.or(kind).ok_or(Skip::Absent)?,
        name: Object::comparable(name.text()?),
        // Identities and their Secrets often live in a namespace of their own.
        namespace: namespace.into_iter().next(),
    };
    if wanted.name.is_empty() {
        return Err(Skip::Absent);
    }
    Ok((name, wanted))
}

/// An object that belongs with its cluster, where the cluster is written out and lacks it.
fn left_out(name: Field, wanted: &ObjectRef, cx: &mut Context) {
    let home = cx.scope.home();
    let has_cluster = home.of_kind(Kind::Cluster.name()).next().is_some();
    if home.is_whole && has_cluster && !name.has_placeholder() && !cx.scope.exists_anywhere(wanted)
    {
        let message = format!(
            "no {} is called `{}` here, so unless the cluster already has it, these machines wait for ever",
            wanted.kind, wanted.name
        );
        cx.warn(
            "no-target",
            name,
            message,
            format!("add the {} beside its cluster", wanted.kind),
        );
    }
}
