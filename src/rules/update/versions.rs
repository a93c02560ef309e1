//! Upgrades and downgrades of Kubernetes and CoreDNS.

use crate::grammar::version::{self, Version};
use crate::model::{Field, Object, Outcome, Read, Skip};
use crate::rules::Context;
use crate::tables;
use crate::view::{self, Kubeadm, Topology};

/// Both versions, or a finding if the new one cannot be compared.
fn parse_both(new: Field, old: Field, cx: &mut Context) -> Read<(Version, Version)> {
    let (text, before) = (new.str()?, old.str()?);
    match (version::tolerant(text), version::tolerant(before)) {
        _ if text == before => Err(Skip::Absent),
        (Some(new), Some(old)) => Ok((new, old)),
        (None, _) if version::is_loose(text) && !cx.capi_is_at_least(14) => {
            cx.refuse(
                new,
                format!("`{text}` cannot be compared with the old version"),
                "write three numbers, as in `v1.33.4`",
            );
            Err(Skip::Absent)
        }
        _ => Err(Skip::Unknown),
    }
}

fn one_minor_at_a_time(new: Field, old: Field, cx: &mut Context) -> Outcome {
    let (to, from) = (view::release(new)?, view::release(old)?);
    if to.minors_after(from) > 1 {
        cx.refuse(
            new,
            format!("an upgrade from {from} to {to} skips a minor"),
            format!("upgrade to {} first, and let it finish", from.next()),
        )
        .related(old, "the old version");
    }
    Ok(())
}

pub fn control_plane(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    let [field, before] = [new, old].map(|control_plane| control_plane.spec().get("version"));
    parse_both(field, before, cx)?;
    let (to, from) = (view::release(field)?, view::release(before)?);
    if to < from {
        let message = format!(
            "this takes the control plane from {from} back to {to}; it is accepted, but kubeadm and \
                etcd do not support it and the rollout may stall"
        );
        cx.warn(
            field,
            message,
            format!("stay on {from}, or restore a backup into a new cluster"),
        )
        .related(before, "the old version");
    }
    one_minor_at_a_time(field, before, cx)
}

pub fn topology(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    let topology = Topology::of(new)?;
    let (field, before) = (topology.version(), Topology::of(old)?.version());
    if new
        .annotation("unsafe.topology.cluster.x-k8s.io/disable-update-version-check")
        .is_set()?
    {
        return Ok(());
    }
    let (to, from) = parse_both(field, before, cx)?;
    let hooks =
        [old, new].map(|cluster| cluster.annotation("runtime.cluster.x-k8s.io/pending-hooks"));
    if to.cmp_precedence(&from).is_lt() {
        cx.refuse(
            field,
            format!("a topology's version cannot go down from {from}"),
            "restore the old version",
        )
        .related(before, "the old version");
    } else if let Some(pending) = hooks.into_iter().find(|hooks| {
        hooks
            .str()
            .is_ok_and(|names| names.contains("AfterClusterUpgrade"))
    }) {
        cx.refuse(
            field,
            "the last upgrade's AfterClusterUpgrade hook is still pending",
            "wait for that upgrade to finish",
        )
        .related(pending, "the pending hooks");
    } else {
        let plans_upgrades = cx.scope.class(topology).and_then(|class| {
            Ok(class.0.spec().get("kubernetesVersions").has_content()?
                || class.0.spec().get("upgrade").has_content()?)
        });
        let before_count = cx.found.len();
        if plans_upgrades != Ok(true) {
            one_minor_at_a_time(field, before, cx)?;
        }
        // From 1.12 a class that is not in view may allow the jump.
        let is_certain = plans_upgrades == Ok(false) || !cx.capi_is_at_least(12);
        for finding in &mut cx.found[before_count..] {
            finding.doubt_if(
                !is_certain,
                "the class is not among the inputs, and may allow the jump",
            );
        }
    }
    Ok(())
}

pub fn coredns(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    let Some((settings, old_settings)) = Kubeadm::inside(new).zip(Kubeadm::inside(old)) else {
        return Ok(());
    };
    let [tag, before] = [settings, old_settings].map(|kubeadm| kubeadm.cluster.at("dns.imageTag"));
    let parse = |field: Field| {
        version::tolerant(&field.filled()?.replace('_', "+"))
            .map(|read| Version::new(read.major, read.minor, read.patch))
            .ok_or(Skip::Unknown)
    };
    let (to, from) = (parse(tag)?, parse(before)?);
    if to == from
        || new
            .annotation("controlplane.cluster.x-k8s.io/skip-coredns")
            .is_set()?
    {
        return Ok(());
    }
    let known = tables::coredns_versions();
    let fault = match [&from, &to]
        .into_iter()
        .find(|version| !known.contains(version))
    {
        _ if to < from => format!("CoreDNS cannot go down from {from}"),
        Some(unknown) => {
            format!("Cluster API cannot migrate a Corefile to or from CoreDNS {unknown}")
        }
        None => return Ok(()),
    };
    // The table grows with each patch release of Cluster API.
    let is_certain = to < from
        || known
            .last()
            .is_some_and(|newest| (to.major, to.minor) < (newest.major, newest.minor));
    cx.refuse(
        tag,
        fault,
        "choose a later version that it knows, or manage CoreDNS yourself with the skip-coredns annotation",
    )
    .related(before, "the old tag")
    .doubt_if(!is_certain, "a later patch release of Cluster API may know this version");
    Ok(())
}
