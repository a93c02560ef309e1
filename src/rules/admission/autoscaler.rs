//! The size annotations by which the cluster autoscaler takes a pool over.

use super::topology_parts;
use crate::grammar::spelling::counted;
use crate::model::{Field, Kind, Object, Outcome, Read, Skip, each};
use crate::rules::Context;
use crate::view::Machines;

const KEYS: [&str; 2] = [Machines::MIN_SIZE, Machines::MAX_SIZE];

pub fn pool(pool: &Object, cx: &mut Context) -> Outcome {
    let annotations = pool.metadata().get("annotations");
    misplaced(pool, cx);
    annotations.node()?;
    other_prefixes(annotations, cx);
    let [min, max] = KEYS.map(|key| annotations.get(key));
    if min.is_set()? != max.is_set()? {
        let (present, missing) = if min.is_set()? {
            (min, Machines::MAX_SIZE)
        } else {
            (max, Machines::MIN_SIZE)
        };
        cx.warn(
            "one-size",
            present.key(),
            "the autoscaler needs both sizes, so it ignores this pool",
            format!("add `{missing}`"),
        );
    }
    // A pool with no replicas takes them from the sizes; a MachinePool does from 1.8.
    let replicas = Machines(pool).replicas();
    let is_read_at_admission = replicas.is_set() == Ok(false)
        && min.is_set()?
        && max.is_set()?
        && (pool.kind != Kind::MachinePool || cx.capi_is_at_least(8));
    let has_room = sizes(annotations, is_read_at_admission, cx)?;
    if has_room && !pool.is_live() && !Machines(pool).is_owned() {
        let message = format!(
            "the autoscaler manages this pool, and each apply puts it back to {}",
            counted(replicas.int()?.max(0) as usize, "machine")
        );
        cx.warn(
            "replicas",
            replicas,
            message,
            "delete `replicas`: a new pool then starts at its minimum size",
        )
        .related(min.key(), "the autoscaler's annotation");
    }
    Ok(())
}

/// The autoscaler reads only the pool's own annotations. Beside those, a copy elsewhere does no harm.
fn misplaced(pool: &Object, cx: &mut Context) {
    let is_size = |entry: &Field| {
        entry.name().ends_with("-size") && entry.name().contains("autoscaler-node-group-m")
    };
    let (annotations, machines) = (pool.metadata().get("annotations"), Machines(pool));
    let places = [
        machines.template().at("metadata.annotations"),
        machines.labels(),
        pool.metadata().get("labels"),
    ];
    if let Some(size) = places.into_iter().flat_map(Field::entries).find(is_size)
        && annotations.closed() == Ok(())
        && !annotations.entries().any(|entry| is_size(&entry))
        && !machines.is_owned()
    {
        let message = "the autoscaler reads its sizes only from the pool's own annotations, so the pool is not scaled";
        let help = format!(
            "put `{}` and its `max-size` under `metadata.annotations`",
            Machines::MIN_SIZE
        );
        cx.warn("misplaced", size.key(), message, help);
    }
}

/// A topology entry and its class may each hold one of the pair.
pub fn workers(object: &Object, cx: &mut Context) -> Outcome {
    each(topology_parts(object).1, |worker| {
        let annotations = worker.metadata().get("annotations");
        annotations.node()?;
        other_prefixes(annotations, cx);
        sizes(annotations, false, cx).map(drop)
    })
}

fn other_prefixes(annotations: Field, cx: &mut Context) {
    let name = |key| str::rsplit(key, '/').next();
    for meant in KEYS
        .into_iter()
        .filter(|key| annotations.get(key).is_set() == Ok(false))
    {
        for annotation in annotations
            .entries()
            .filter(|annotation| name(annotation.name()) == name(meant))
        {
            cx.warn("prefix", 
                annotation.key(),
                "the autoscaler does not read this prefix unless it is configured to, so the pool is not scaled",
                format!("write `{meant}`"),
            );
        }
    }
}

/// Checks the two sizes, and says whether they leave the autoscaler a choice.
fn sizes(annotations: Field, is_read_at_admission: bool, cx: &mut Context) -> Read<bool> {
    let [min, max] = KEYS.map(|key| annotations.get(key));
    let [least, most] = [min, max].map(|field| size(field, is_read_at_admission, cx));
    if least? > most? {
        cx.warn(
            "minimum-above-maximum",
            min,
            "the minimum size is above the maximum, so the autoscaler ignores the pool",
            "lower it, or raise the maximum",
        )
        .related(max, "the maximum");
    }
    Ok(least? < most?)
}

fn size(field: Field, is_read_at_admission: bool, cx: &mut Context) -> Read<i32> {
    if let Ok(size) = field.str()?.parse() {
        return Ok(size);
    }
    let (fault, help) = (
        "this size is not a whole number",
        "write digits in quotes, as in \"3\"",
    );
    if is_read_at_admission {
        cx.refuse("size", field, fault, help);
    } else {
        cx.warn(
            "ignored-size",
            field,
            format!("{fault}, so the autoscaler ignores the pool"),
            help,
        );
    }
    Err(Skip::Absent)
}
