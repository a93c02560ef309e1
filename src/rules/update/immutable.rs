//! Fields that cannot change once an object exists.

use super::{changed, difference};
use crate::model::{Field, Kind, Object, OrDefault, Outcome, each};
use crate::rules::Context;
use crate::view::{Kubeadm, Reference};

const RECREATE: &str = "restore the old value, or create a new object under another name";

fn keeps(new: Field, old: Field, cx: &mut Context) -> Outcome {
    if let Some(place) = changed(new, old) {
        cx.refuse(place, format!("`{}` cannot change", new.path()), RECREATE)
            .related(old, "the old value");
    }
    Ok(())
}

pub fn cluster_name(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    old.spec().get("clusterName").filled()?;
    keeps(
        new.spec().get("clusterName"),
        old.spec().get("clusterName"),
        cx,
    )
}

pub fn resource_set(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    let [strategy, before] = [new, old].map(|set| set.spec().get("strategy"));
    if strategy.filled().or_default("ApplyOnce")? != before.filled().or_default("ApplyOnce")? {
        cx.refuse(strategy, "the strategy cannot change", RECREATE)
            .related(before, "the old value");
    }
    keeps(
        new.spec().get("clusterSelector"),
        old.spec().get("clusterSelector"),
        cx,
    )
}

pub fn ip_spec(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    keeps(new.spec(), old.spec(), cx)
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
                topology,
                "a topology cannot be added to a Cluster that exists",
                "create a new Cluster from the class",
            );
        }
        // The controller sets the references of a topology, and an apply leaves them alone.
        (true, _) => {}
        (false, false) => {
            for key in ["controlPlaneRef", "infrastructureRef"] {
                if old.spec().get(key).is_set()? && !new.spec().get(key).is_set()? {
                    cx.refuse(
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
    let Some((new, old)) = Kubeadm::inside(new).zip(Kubeadm::inside(old)) else {
        return Ok(());
    };
    for (section, before) in [
        (new.cluster, old.cluster),
        (new.init, old.init),
        (new.join, old.join),
    ] {
        // Settings that v1beta2 dropped or moved may have been all that the section held.
        let is_migration = section.dialect() != before.dialect();
        if before.has_content() == Ok(true) && section.has_content() == Ok(false) && !is_migration {
            cx.refuse(
                section,
                format!("`{}` cannot be removed as a whole", before.name()),
                "keep at least one setting in it",
            )
            .related(before, "the old section");
        }
    }
    new.cluster.node()?;
    each(
        [
            "controlPlaneEndpoint",
            "certificatesDir",
            "caCertificateValidityPeriodDays",
        ],
        |key| keeps(new.cluster.get(key), old.cluster.get(key), cx),
    )
}

pub fn etcd_mode(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    let Some((new, old)) = Kubeadm::inside(new).zip(Kubeadm::inside(old)) else {
        return Ok(());
    };
    if new.has_external_etcd()? != old.has_external_etcd()? {
        cx.refuse(
            new.external_etcd(),
            "a control plane cannot switch between stacked and external etcd",
            "create a new cluster, and restore a backup into it",
        )
        .related(old.external_etcd(), "the old setting");
    }
    Ok(())
}

pub fn control_plane_template(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    let [spec, before] = [new, old].map(|template| template.spec().at("template.spec"));
    if let Some(place) = difference(spec, before, &is_former_default) {
        let help = format!(
            "copy it to a new {} with another name, and point the class at that",
            Kind::KubeadmControlPlaneTemplate.name()
        );
        cx.refuse(place, "a control plane template cannot change", help)
            .related(before, "the old template");
    }
    Ok(())
}

/// Values that older releases filled in, which may be spelt out or dropped.
fn is_former_default(field: Field) -> bool {
    const DEFAULTS: [(&str, &str); 5] = [
        ("apiVersion", "client.authentication.k8s.io/v1"),
        ("format", "cloud-config"),
        ("imagePullPolicy", "IfNotPresent"),
        ("maxSurge", "1"),
        ("type", "RollingUpdate"),
    ];
    field
        .text()
        .is_ok_and(|text| DEFAULTS.contains(&(field.name(), text)))
}
