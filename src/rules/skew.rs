//! The version of a pool against that of its control plane, as the MachineSet preflight checks have it.

use super::Context;
use crate::grammar::spelling::counted;
use crate::grammar::version::Release;
use crate::model::{Field, Kind, Object, Outcome, Read};
use crate::view::{self, Machines, Topology};

pub fn pool_version(pool: &Object, cx: &mut Context) -> Outcome {
    let machines = Machines(pool);
    // Its owner is judged instead; an old MachineSet keeps its old version.
    if machines.is_owned() {
        return Ok(());
    }
    let version = machines.version();
    let own = view::release(version)?;
    let leader = control_plane_version(pool, cx)?;
    let theirs = view::release(leader)?;
    let behind = theirs.minors_after(own);
    let allowed = if theirs < Release::v1(28) { 2 } else { 3 };
    let has_preflight = pool.kind != Kind::MachinePool;
    let held = if has_preflight {
        "new machines are put on hold"
    } else {
        "their kubelets are outside the supported skew"
    };
    let template = cx.scope.target(machines.bootstrap());
    let skips = |check| -> Read<bool> {
        Ok(has_preflight
            && (Machines::skips_preflight(pool, check)?
                || template.map_or(Ok(false), |template| {
                    Machines::skips_preflight(template, check)
                })?))
    };
    let finding = if !(0..=allowed).contains(&behind) && !skips("KubernetesVersionSkew")? {
        if behind < 0 {
            cx.error(
                version,
                format!(
                    "these workers run {own}, newer than their control plane's {theirs}, so {held}"
                ),
                format!("upgrade the control plane first, or use {theirs} here"),
            )
        } else {
            let message = format!(
                "these workers run {own}, {} behind their control plane's {theirs} where {allowed} are \
                    allowed, so {held}",
                counted(behind, "minor")
            );
            cx.error(version, message, format!("upgrade them to {theirs}"))
        }
    } else if behind != 0
        && has_preflight
        && machines.bootstrap().kind().str()? == "KubeadmConfigTemplate"
        && !skips("KubeadmVersionSkew")?
    {
        let message = format!(
            "these workers run {own} and their control plane {theirs}; kubeadm joins only on the same minor, so {held}"
        );
        cx.warn(
            version,
            message,
            format!("move them to {theirs} before they next scale up or are repaired"),
        )
    } else {
        return Ok(());
    };
    finding.related(leader, "the control plane's version");
    Ok(())
}

fn control_plane_version<'a>(pool: &Object, cx: &Context<'a>) -> Read<Field<'a>> {
    let cluster = cx.scope.cluster(pool)?;
    match Topology::of(cluster) {
        Ok(topology) if !cluster.is_live() => Ok(topology.version()),
        _ => Ok(cx.scope.control_plane(cluster)?.spec().get("version")),
    }
}
