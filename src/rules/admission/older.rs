//! What the webhooks refused until Cluster API 1.10, and v1beta2 has no place for.

use crate::model::{Kind, Object, Outcome, each};
use crate::rules::Context;
use crate::view::{Reference, Topology};

/// The shortest notice that a control plane may have of its certificates' end.
const LEAST_EXPIRY_DAYS: i64 = 7;

pub fn reference_namespaces(object: &Object, cx: &mut Context) -> Outcome {
    if cx.capi_is_at_least(11) {
        return Ok(());
    }
    let references = match object.kind {
        Kind::MachineHealthCheck => vec![Reference(object.spec().get("remediationTemplate"))],
        _ => Reference::all_in(object).collect(),
    };
    let own = object.metadata().get("namespace");
    each(references, |reference| {
        let namespace = reference.0.get("namespace");
        if namespace.filled()? != own.filled()? {
            cx.refuse(
                "other-namespace",
                namespace,
                "this reference leads to another namespace",
                "move its target beside this object, and delete `namespace`",
            )
            .related(own, "the object's namespace");
        }
        Ok(())
    })
}

pub fn definition_from(cluster: &Object, cx: &mut Context) -> Outcome {
    if !cx.capi_is_at_least(8) || cx.capi_is_at_least(11) {
        return Ok(());
    }
    let topology = Topology::of(cluster)?;
    let owners = topology
        .workers()
        .map(|entry| entry.field)
        .chain([topology.control_plane()]);
    let overrides = owners.flat_map(|owner| Topology::overrides(owner).items());
    each(topology.variables().items().chain(overrides), |variable| {
        let source = variable.get("definitionFrom");
        source.filled()?;
        cx.refuse(
            "definition-from",
            source,
            "`definitionFrom` is retired",
            "delete it, and give each variable one definition",
        );
        Ok(())
    })
}

/// From 1.11 the schema has this bound.
pub fn expiry_days(control_plane: &Object, cx: &mut Context) -> Outcome {
    let days = super::control_plane_spec(control_plane).at("rolloutBefore.certificatesExpiryDays");
    if !cx.capi_is_at_least(11) && days.int()? < LEAST_EXPIRY_DAYS {
        cx.refuse(
            "renewal",
            days,
            "this leaves too little time to renew the certificates",
            format!("use at least {LEAST_EXPIRY_DAYS}"),
        );
    }
    Ok(())
}
