//! Fields that cannot change once an object exists.

use super::certain_changes;
use crate::model::{Field, Object, OrDefault, Outcome};
use crate::rules::Context;
use crate::view::{self, ChangeKind, Kubeadm, Reference, Stored};

const RECREATE: &str = "restore the old value, or create a new object under another name";

fn keeps(new: &Object, old: &Object, path: &str, cx: &mut Context) {
    for change in certain_changes(new, old, path) {
        cx.refuse(
            "changed",
            change.new,
            format!("`{path}` cannot change"),
            RECREATE,
        )
        .related(change.old, "the old value");
    }
}

/// The same for a field that only v1beta1 has.
fn keeps_as_written(new: Field, old: Field, cx: &mut Context) {
    for change in view::changes(&Stored::written(new), &Stored::written(old), "") {
        if change.is_certain() {
            let fault = format!("`{}` cannot change before Cluster API 1.11", new.name());
            cx.refuse("changed-in-old-release", change.new, fault, RECREATE)
                .related(change.old, "the old value");
        }
    }
}

pub fn cluster_name(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    let before = old.spec().get("clusterName").filled()?;
    if new.spec().get("clusterName").text() != Ok(before) {
        keeps(new, old, "spec.clusterName", cx);
    }
    Ok(())
}

pub fn resource_set(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    let [strategy, before] = [new, old].map(|set| set.spec().get("strategy"));
    if strategy.filled().or_default("ApplyOnce")? != before.filled().or_default("ApplyOnce")? {
        cx.refuse("strategy", strategy, "the strategy cannot change", RECREATE)
            .related(before, "the old value");
    }
    keeps(new, old, "spec.clusterSelector", cx);
    Ok(())
}

pub fn ip_spec(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    keeps(new, old, "spec", cx);
    Ok(())
}

pub fn cluster_parts(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    let (topology, had_topology) = (
        new.spec().get("topology"),
        old.spec().get("topology").is_set()?,
    );
    match (topology.is_set()?, had_topology) {
        (false, true) => {
            _ = cx
                .refuse(
                    "topology-removed",
                    topology,
                    "a Cluster's topology cannot be removed",
                    "restore it",
                )
                .related(old.spec().get("topology"), "the old topology")
        }
        (true, false)
            if !new
                .annotation("unsafe.topology.cluster.x-k8s.io/disable-update-class-name-check")
                .is_set()? =>
        {
            cx.refuse(
                "topology-added",
                topology,
                "a topology cannot be added to a Cluster that exists",
                "create a new Cluster from the class",
            );
        }
        // The controller sets the references of a topology, and an apply leaves them alone.
        (true, _) => {}
        (false, false) if !cx.capi_is_at_least(10) => {}
        (false, false) => {
            for key in ["controlPlaneRef", "infrastructureRef"] {
                if old.spec().get(key).is_set()? && !new.spec().get(key).is_set()? {
                    cx.refuse(
                        "removed",
                        new.spec().get(key),
                        format!("`{key}` cannot be removed"),
                        "restore it",
                    )
                    .related(Reference(old.spec().get(key)).name(), "the old reference");
                }
            }
        }
    }
    Ok(())
}

pub fn control_plane(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    if new.root.same_value(&old.root) {
        return Ok(());
    }
    let [settings, former] =
        [new, old].map(|object| Stored::of(object).take("spec.kubeadmConfigSpec"));
    for key in [
        "clusterConfiguration",
        "initConfiguration",
        "joinConfiguration",
    ] {
        let (section, before) = (settings.at(key), former.at(key));
        let is_gone = section.is_empty() && section.field.has_content() == Ok(false);
        if is_gone && !before.is_empty() && before.field.has_content() == Ok(true) {
            cx.refuse(
                "removed-whole",
                section.field,
                format!("`{key}` cannot be removed as a whole"),
                "keep at least one setting in it",
            )
            .related(before.field, "the old section");
        }
    }
    let [cluster, before] =
        [new, old].map(|object| object.spec().at("kubeadmConfigSpec.clusterConfiguration"));
    cluster.node()?;
    for key in [
        "controlPlaneEndpoint",
        "certificatesDir",
        "caCertificateValidityPeriodDays",
    ] {
        if cluster.get(key).text() != before.get(key).text() {
            keeps(
                new,
                old,
                &format!("spec.kubeadmConfigSpec.clusterConfiguration.{key}"),
                cx,
            );
        }
    }
    if !cx.capi_is_at_least(11) {
        for key in ["clusterName", "kubernetesVersion", "networking"] {
            keeps_as_written(cluster.get(key), before.get(key), cx);
        }
        let local = cluster.at("etcd.local");
        let stays_stacked = !cluster.at("etcd.external").is_set()?;
        if stays_stacked && before.at("etcd.local").is_set()? && !local.is_set()? {
            cx.refuse(
                "local-etcd-removed",
                local,
                "`etcd.local` cannot be removed as a whole before Cluster API 1.11",
                "keep it as `local: {}`",
            )
            .related(before.at("etcd.local"), "the old section");
        }
    }
    Ok(())
}

pub fn etcd_mode(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    let Some((new, old)) = Kubeadm::inside(new).zip(Kubeadm::inside(old)) else {
        return Ok(());
    };
    if new.has_external_etcd()? != old.has_external_etcd()? {
        cx.refuse(
            "etcd-kind",
            new.external_etcd(),
            "a control plane cannot switch between stacked and external etcd",
            "create a new cluster, and restore a backup into it",
        )
        .related(old.external_etcd(), "the old setting");
    }
    Ok(())
}

pub fn control_plane_template(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    let [spec, before] =
        [new, old].map(|template| Stored::without_defaults(template).take("spec.template.spec"));
    for change in view::changes(&spec, &before, "") {
        // v1beta1's map of arguments has no order, and the conversion keeps the list's.
        let is_only_converted = change.kind == ChangeKind::Reordered
            && change.new.is_args()
            && new.dialect != old.dialect;
        if change.is_certain() && !is_only_converted {
            let help = "copy it to a new KubeadmControlPlaneTemplate with another name, and point the class at that";
            cx.refuse(
                "template",
                change.new,
                "a control plane template cannot change",
                help,
            )
            .related(change.old, "the old template");
        }
    }
    Ok(())
}
