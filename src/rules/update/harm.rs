//! Edits that are accepted, and then do harm or nothing.

use super::certain_changes;
use crate::model::{Kind, Object, Outcome, each};
use crate::rules::Context;
use crate::view::{Machines, Reference, rollouts};

pub fn cluster_network(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    const ENDPOINT: &str =
        "certificates and kubeconfigs keep the old endpoint, so new machines cannot join";
    const RANGE: &str =
        "running nodes, pods and Services keep the old value, so new machines disagree with them";
    let settings = [
        ("spec.controlPlaneEndpoint.host", ENDPOINT),
        ("spec.controlPlaneEndpoint.port", ENDPOINT),
        ("spec.clusterNetwork.pods.cidrBlocks", RANGE),
        ("spec.clusterNetwork.services.cidrBlocks", RANGE),
        ("spec.clusterNetwork.serviceDomain", RANGE),
    ];
    each(settings, |(path, effect)| {
        let (field, before) = (new.root().at(path), old.root().at(path));
        // A first assignment is no change, and neither is leaving out what a controller filled in.
        if before.has_content()?
            && before.int() != Ok(0)
            && field.has_content()?
            && field.int() != Ok(0)
            && let Some(change) = certain_changes(new, old, path).first()
        {
            cx.warn(
                "disruptive",
                change.new,
                format!("this change is accepted, but {effect}"),
                "restore the old value, or create a new cluster",
            )
            .related(before, "the old value");
        }
        Ok(())
    })
}

/// A control plane holds the etcd members, and an infrastructure cluster the network and the endpoint.
pub fn cluster_parts(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    let parts = [
        (
            "controlPlaneRef",
            "control plane",
            "its machines and its etcd",
        ),
        (
            "infrastructureRef",
            "infrastructure",
            "its network and its load balancer",
        ),
    ];
    each(parts, |(key, part, lost)| {
        let [name, before] = [new, old].map(|cluster| Reference(cluster.spec().get(key)).name());
        if name.filled()? != before.filled()? && !new.spec().get("topology").is_set()? {
            let message = format!(
                "the Cluster gets a new {part}, and once the old one is pruned, {lost} are deleted"
            );
            cx.warn(
                "replaced-part",
                name,
                message,
                "restore the old name; an object cannot be renamed",
            )
            .related(before, "the old name");
        }
        Ok(())
    })
}

pub fn bootstrap_edited_in_place(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    let pool = Machines(new);
    let may_roll = rollouts::may_replace_machines(new, old, cx.versions.capi);
    if may_roll || pool.is_owned() || pool.replicas().int() == Ok(0) {
        return Ok(());
    }
    let template = cx.scope.target(pool.bootstrap())?;
    let former = cx.scope.previous(template)?;
    if template.kind != Kind::KubeadmConfigTemplate || template.root.same_value(&former.root) {
        return Ok(());
    }
    let mut edits = rollouts::template_changes(template, former);
    edits.retain(|edit| edit.is_certain() && !edit.label.starts_with("spec.template.metadata"));
    // One warning says it for the whole template.
    let first = edits.iter().min_by_key(|edit| edit.new.span().start);
    if let Some(edit) = first {
        let message = "this template changes under the same name, so no machine is replaced and only later ones get the change";
        cx.warn(
            "template-changed",
            edit.new,
            message,
            "give the template a new name, and point the pool at it",
        )
        .related(pool.bootstrap().name(), "the pool that uses it");
    }
    Ok(())
}
