//! The version of a pool against that of its control plane, as the MachineSet preflight checks have it.

use super::Context;
use crate::grammar::spelling::counted;
use crate::grammar::version::Release;
use crate::model::{Field, Kind, Object, Outcome, Read};
use crate::view::{self, Machines, Resize, Size, Topology, rollouts};

pub fn pool_version(pool: &Object, cx: &mut Context) -> Outcome {
    let machines = Machines(pool);
    // Its owner is checked instead; an old MachineSet keeps its old version.
    if machines.is_owned() {
        return Ok(());
    }
    let version = machines.version();
    let own = view::release(version)?;
    let cluster = cx.scope.cluster(pool)?;
    let leader = control_plane_version(cluster, cx)?;
    let theirs = view::release(leader)?;
    let behind = theirs.minors_after(own);
    let allowed = if theirs < Release::v1(28) { 2 } else { 3 };
    // The checks are behind a gate that is off until 1.9, and know only the skew of three from 1.11.
    let has_preflight = pool.kind != Kind::MachinePool && cx.capi_is_at_least(9);
    let passes_preflight = behind == 3 && cx.capi_is_at_least(11);
    let effect = if has_preflight && !passes_preflight {
        "new machines are put on hold"
    } else {
        "their kubelets are outside the supported skew"
    };
    let is_off = !(0..=allowed).contains(&behind) && !skips(pool, "KubernetesVersionSkew", cx)?;
    let finding = if is_off && behind < 0 {
        let message = format!(
            "these workers run {own}, newer than their control plane's {theirs}, so {effect}"
        );
        cx.error(
            "newer",
            version,
            message,
            format!("upgrade the control plane first, or use {theirs} here"),
        )
    } else if is_off {
        let message = format!(
            "these workers run {own}, {} behind their control plane's {theirs} where {allowed} are allowed, so {effect}",
            counted(behind, "minor")
        );
        cx.error(
            "too-old",
            version,
            message,
            format!("upgrade them to {theirs}"),
        )
    } else if is_left_for_later(pool, leader, cx) {
        return Ok(());
    } else if behind != 0
        && machines.bootstrap().kind().str()? == "KubeadmConfigTemplate"
        && !skips(pool, "KubeadmVersionSkew", cx)?
    {
        let effect = if has_preflight {
            "new machines are put on hold"
        } else {
            "new machines may fail to join"
        };
        let message = format!(
            "these workers run {own} and their control plane {theirs}; kubeadm joins only on the same minor, so {effect}"
        );
        cx.warn(
            "kubeadm-minor",
            version,
            message,
            format!("move them to {theirs} before they next scale up or are repaired"),
        )
    } else if has_preflight
        && must_match(pool, cluster, cx)?
        && version.str()?.trim_start_matches('v') != leader.str()?.trim_start_matches('v')
    {
        let message = "in a Cluster with a topology a pool needs the very version of the control plane, so new machines are put on hold";
        cx.warn(
            "topology",
            version,
            message,
            format!(
                "write `{}`, or move the pool into the topology",
                leader.str()?
            ),
        )
    } else {
        return Ok(());
    };
    finding.related(leader, "the control plane's version");
    Ok(())
}

/// Whether this change is the first step of an upgrade: it raises the control plane from the pool's
/// release, and asks the pool for no new machine.
fn is_left_for_later(pool: &Object, leader: Field, cx: &Context) -> bool {
    let (Ok(old_pool), Ok(old_leader)) =
        (cx.scope.previous(pool), cx.scope.previous(leader.object))
    else {
        return false;
    };
    let former =
        Topology::of(old_leader).map_or(old_leader.spec().get("version"), Topology::version);
    let grows = match Size::of(pool).change_from(Size::of(old_pool)) {
        Resize::None => false,
        Resize::Known { from, to } => to > from,
        Resize::FromAutoscaled | Resize::Unknown => true,
    };
    former.text() != leader.text()
        && view::release(former) == view::release(Machines(pool).version())
        && !grows
        && !rollouts::may_replace_machines(pool, old_pool, cx.versions.capi)
}

/// Whether ControlPlaneVersionSkew, which arrives in 1.10, applies.
fn must_match(pool: &Object, cluster: &Object, cx: &Context) -> Read<bool> {
    Ok(cx.capi_is_at_least(10)
        && cluster.spec().get("topology").is_set()?
        && !skips(pool, "ControlPlaneVersionSkew", cx)?)
}

fn skips(pool: &Object, check: &str, cx: &Context) -> Read<bool> {
    if pool.kind == Kind::MachinePool {
        return Ok(false);
    }
    // From 1.14 a pool with no annotation of its own takes its bootstrap template's.
    if cx.capi_is_at_least(14)
        && !pool.annotation(Machines::SKIP_PREFLIGHT).has_content()?
        && let Ok(template) = cx.scope.target(Machines(pool).bootstrap())
    {
        return Machines::skips_preflight(template, check);
    }
    Machines::skips_preflight(pool, check)
}

fn control_plane_version<'a>(cluster: &'a Object, cx: &Context<'a>) -> Read<Field<'a>> {
    match Topology::of(cluster) {
        Ok(topology) if !cluster.is_live() => Ok(topology.version()),
        _ => Ok(cx.scope.control_plane(cluster)?.spec().get("version")),
    }
}
