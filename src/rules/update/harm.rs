//! Edits that are accepted, and then do harm or nothing.

use super::changed;
use crate::model::{Kind, Object, Outcome, each};
use crate::rules::Context;
use crate::view::Machines;

pub fn cluster_network(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    const ENDPOINT: &str =
        "certificates and kubeconfigs keep the old endpoint, so new machines cannot join";
    const RANGE: &str =
        "running nodes, pods and Services keep the old value, so new machines disagree with them";
    let settings = [
        ("controlPlaneEndpoint.host", ENDPOINT),
        ("controlPlaneEndpoint.port", ENDPOINT),
        ("clusterNetwork.pods.cidrBlocks", RANGE),
        ("clusterNetwork.services.cidrBlocks", RANGE),
        ("clusterNetwork.serviceDomain", RANGE),
    ];
    each(settings, |(path, effect)| {
        let (field, before) = (new.spec().at(path), old.spec().at(path));
        // A first assignment is no change, and neither is leaving out what a controller filled in.
        if before.has_content()?
            && before.int() != Ok(0)
            && field.has_content()?
            && field.int() != Ok(0)
            && let Some(place) = changed(field, before)
        {
            cx.warn(
                place,
                format!("this change is accepted, but {effect}"),
                "restore the old value, or create a new cluster",
            )
            .related(before, "the old value");
        }
        Ok(())
    })
}

pub fn bootstrap_edited_in_place(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    let (pool, before) = (Machines(new), Machines(old));
    let rolls = changed(pool.machine_spec(), before.machine_spec()).is_some_and(|place| {
        !["Timeout", "Seconds"]
            .iter()
            .any(|end| place.name().ends_with(end))
    }) || changed(
        new.spec().either("rollout.after", "rolloutAfter"),
        old.spec().either("rollout.after", "rolloutAfter"),
    )
    .is_some();
    if rolls || pool.is_owned() || pool.replicas().int() == Ok(0) {
        return Ok(());
    }
    let template = cx.scope.target(pool.bootstrap())?;
    let former = cx.scope.previous(template)?;
    let [spec, old_spec] = [template, former].map(|template| template.spec().at("template.spec"));
    if let Some(place) =
        changed(spec, old_spec).filter(|_| template.kind == Kind::KubeadmConfigTemplate)
    {
        let message = "this template changes under the same name, so no machine is replaced and only later ones get the change";
        cx.warn(
            place,
            message,
            "give the template a new name, and point the pool at it",
        )
        .related(pool.bootstrap().name(), "the pool that uses it");
    }
    Ok(())
}
