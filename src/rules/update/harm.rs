//! Edits that are accepted, and then do harm or nothing.

use super::certain_changes;
use crate::model::{Kind, Object, Outcome, each};
use crate::rules::Context;
use crate::view::{Layout, Machines, rollouts};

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

pub fn bootstrap_edited_in_place(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    let pool = Machines(new);
    let [date, former_date] =
        [new, old].map(|pool| Layout::Deployment.at(pool.spec(), "rollout.after").text());
    let may_roll =
        date != former_date || !rollouts::machine_changes(new, old, cx.versions.capi).is_empty();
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
