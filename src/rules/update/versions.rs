//! Upgrades and downgrades of Kubernetes and CoreDNS.

use std::cmp::Ordering;

use crate::grammar::version::{self, Version};
use crate::model::{Doubt, Field, Object, Outcome, Read, Skip};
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
                "incomparable",
                new,
                format!("`{text}` cannot be compared with the old version"),
                "write three numbers, as in `v1.33.4`",
            );
            Err(Skip::Absent)
        }
        _ => Err(Skip::Unknown),
    }
}

fn one_minor_at_a_time(new: Field, old: Field, doubt: Option<Doubt>, cx: &mut Context) -> Outcome {
    let (to, from) = (view::release(new)?, view::release(old)?);
    if to.minors_after(from) > 1 {
        cx.refuse(
            "skipped-minor",
            new,
            format!("an upgrade from {from} to {to} skips a minor"),
            format!("upgrade to {} first, and let it finish", from.next()),
        )
        .related(old, "the old version")
        .with_doubt(doubt);
    }
    Ok(())
}

pub fn control_plane(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    let [field, before] = [new, old].map(|control_plane| control_plane.spec().get("version"));
    // Until 1.10 only the three numbers were read, so any suffix passed.
    if cx.capi_is_at_least(11) {
        parse_both(field, before, cx)?;
    }
    let (to, from) = (view::release(field)?, view::release(before)?);
    if to < from {
        let message = format!(
            "this takes the control plane from {from} back to {to}; it is accepted, but kubeadm and \
                etcd do not support it and the rollout may stall"
        );
        cx.warn(
            "control-plane-downgrade",
            field,
            message,
            format!("stay on {from}, or restore a backup into a new cluster"),
        )
        .related(before, "the old version");
    }
    one_minor_at_a_time(field, before, None, cx)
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
    let goes_down = if cx.capi_is_at_least(11) {
        (to.major, to.minor, to.patch) < (from.major, from.minor, from.patch)
    } else {
        version::compare_with_build(&to, &from) == Some(Ordering::Less)
    };
    if goes_down {
        cx.refuse(
            "topology-downgrade",
            field,
            format!("a topology's version cannot go down from {from}"),
            "restore the old version",
        )
        .related(before, "the old version");
        return Ok(());
    }
    for cluster in [old, new] {
        let hooks = cluster.annotation("runtime.cluster.x-k8s.io/pending-hooks");
        let is_pending = hooks
            .str()
            .is_ok_and(|names| names.contains("AfterClusterUpgrade"));
        if is_pending && cx.capi_is_at_least(12) {
            cx.refuse(
                "pending-hook",
                field,
                "the last upgrade's AfterClusterUpgrade hook is still pending",
                "wait for that upgrade to finish",
            )
            .related(hooks, "the pending hooks");
            return Ok(());
        }
    }
    let doubt = match plans_upgrades(topology, cx) {
        Ok(true) => return Ok(()),
        Err(_) if cx.capi_is_at_least(12) => Some(Doubt::ClassMayAllowJump),
        _ => None,
    };
    one_minor_at_a_time(field, before, doubt, cx)
}

/// From 1.12 a class can lead a Cluster through several minors.
fn plans_upgrades(topology: Topology, cx: &Context) -> Read<bool> {
    let class = cx.scope.class(topology)?.0.spec();
    Ok(class.get("kubernetesVersions").has_content()? || class.get("upgrade").has_content()?)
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
    let mut known = tables::coredns_versions();
    let last = tables::last_coredns_version(cx.versions.capi);
    known.retain(|version| last.as_ref().is_none_or(|last| version <= last));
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
    // The table grows with each patch release of Cluster API, until that minor's end of life.
    let is_certain = to < from
        || last.is_some()
        || known
            .last()
            .is_some_and(|newest| (to.major, to.minor) < (newest.major, newest.minor));
    cx.refuse("downgrade", 
        tag,
        fault,
        "choose a later version that it knows, or manage CoreDNS yourself with the skip-coredns annotation",
    )
    .related(before, "the old tag")
    .doubt_if(!is_certain, Doubt::LaterPatchRelease);
    Ok(())
}
