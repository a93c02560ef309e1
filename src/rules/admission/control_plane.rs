//! Settings that only a control plane's webhook looks at.

use super::control_plane_spec;
use crate::grammar::version;
use crate::model::{Kind, Object, OrDefault, Outcome, each};
use crate::rules::Context;
use crate::view::{Kubeadm, Layout, Reference, Role};

const DEFAULT_CA_DAYS: i64 = 3650;

pub fn machine_reference(control_plane: &Object, cx: &mut Context) -> Outcome {
    let reference = Reference::control_plane_machines(control_plane);
    reference.0.node()?;
    // In v1beta2 the schema requires all three.
    each(
        [reference.group_field(), reference.kind(), reference.name()]
            .into_iter()
            .filter(|_| control_plane.dialect.is_older()),
        |part| {
            if !part.has_content()? {
                cx.refuse(
                    "machine-reference",
                    part,
                    format!("the machine template's reference has no `{}`", part.name()),
                    "give its `apiVersion`, `kind` and `name`",
                );
            }
            Ok(())
        },
    )
}

pub fn certificate_validity(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let leaf = kubeadm.cluster.get("certificateValidityPeriodDays");
    let days = leaf.int()?;
    let host = kubeadm.host;
    let spec = control_plane_spec(host);
    // A template with no strategy is let through, and the control plane made from it is not.
    let is_unchecked = host.kind == Kind::KubeadmControlPlaneTemplate
        && !host.dialect.is_older()
        && !spec.at("rollout.strategy").has_content()?;
    let mut report = |fault: String, help: &str, other| {
        if is_unchecked {
            cx.warn(
                "template-validity",
                leaf,
                format!("{fault}, so a control plane made from this template is refused"),
                help,
            )
        } else {
            cx.refuse("validity", leaf, fault, help)
        }
        .related(other, "set here");
    };
    let (ca, renewal) = (
        kubeadm.cluster.get("caCertificateValidityPeriodDays"),
        Layout::ControlPlane.at(spec, "rollout.before.certificatesExpiryDays"),
    );
    if kubeadm.role != Role::ControlPlane {
        return Ok(());
    }
    if days > ca.int().or_default(DEFAULT_CA_DAYS)? {
        report(
            "certificates would outlive their CA".to_owned(),
            "shorten this, or lengthen `caCertificateValidityPeriodDays`",
            ca,
        );
    } else if days <= renewal.int()? {
        report(
            format!(
                "certificates that last {days} days are due for renewal as soon as they are made"
            ),
            "lengthen this, or lower `certificatesExpiryDays`",
            renewal,
        );
    }
    Ok(())
}

pub fn image_tags(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let dns = kubeadm.cluster.at("dns.imageTag");
    each(
        [(dns, true), (kubeadm.local_etcd().get("imageTag"), false)]
            .into_iter()
            .filter(|_| kubeadm.role == Role::ControlPlane),
        |(field, is_dns)| {
            let tag = field.filled()?;
            if !tag
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
            {
                cx.refuse(
                    "invalid-tag",
                    field,
                    format!("`{tag}` is not a valid image tag"),
                    "use letters, digits and `-_.`; write `_` for `+`",
                );
            } else if is_dns && !is_coredns_version(tag, cx) {
                cx.refuse(
                    "coredns-version",
                    field,
                    format!("the CoreDNS tag `{tag}` is not a version"),
                    "write one like `v1.12.1`",
                );
            }
            Ok(())
        },
    )
}

/// Until 1.10 the webhook wants three numbers, and lets anything follow them.
fn is_coredns_version(tag: &str, cx: &Context) -> bool {
    if cx.capi_is_at_least(11) {
        version::tolerant(&tag.replace('_', "+")).is_some()
    } else {
        version::is_loose(tag)
    }
}

pub fn health_timeouts(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let [init, join] = [kubeadm.init, kubeadm.join]
        .map(|section| section.at("timeouts.controlPlaneComponentHealthCheckSeconds"));
    if kubeadm.role == Role::ControlPlane && init.int().optional()? != join.int().optional()? {
        let (set, other) = if init.is_set()? {
            (init, join)
        } else {
            (join, init)
        };
        cx.refuse(
            "differing-timeouts",
            set,
            "this timeout differs between `initConfiguration` and `joinConfiguration`",
            "write the same value in both",
        )
        .related(other, "the other one");
    }
    Ok(())
}
