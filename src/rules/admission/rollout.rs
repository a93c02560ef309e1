//! Rollout strategies of control planes and MachineDeployments.

use super::{control_plane_spec, topology_parts};
use crate::grammar::duration::percentage;
use crate::model::{Field, Kind, Object, OrDefault, Outcome, each};
use crate::rules::Context;
use crate::view::{Layout, PoolKind, Rollout};

pub fn control_plane(object: &Object, cx: &mut Context) -> Outcome {
    let spec = control_plane_spec(object);
    let strategy = Layout::ControlPlane.at(spec, "rollout.strategy");
    let kind = strategy.get("type");
    // v1beta2 has the type in its schema. From 1.11 a control plane's defaulter overwrites it; before
    // that, and for a template, only an empty one is filled in.
    let is_kept = object.kind == Kind::KubeadmControlPlaneTemplate || !cx.capi_is_at_least(11);
    if is_kept
        && object.dialect.is_older()
        && kind.filled().is_ok_and(|name| name != "RollingUpdate")
    {
        cx.refuse(
            "strategy-type",
            kind,
            "a control plane's strategy must have the type `RollingUpdate`",
            "write `type: RollingUpdate`",
        );
    }
    let surge = strategy.at("rollingUpdate.maxSurge");
    // The webhook reads a percentage, or any other text, as zero.
    let count = surge
        .int()
        .or_else(|_| surge.str().map(|text| text.parse().unwrap_or_default()))?;
    if !(0..=1).contains(&count) {
        cx.refuse(
            "surge",
            surge,
            format!("a control plane cannot surge by {count}"),
            "use 1, or 0 to remove a machine first",
        );
    } else if count == 0
        && object.kind == Kind::KubeadmControlPlane
        && (1..3).contains(&spec.get("replicas").int().or_default(1)?)
    {
        cx.refuse(
            "scale-in",
            surge,
            format!(
                "`{}` removes a machine first, which needs at least 3 replicas",
                surge.text()?
            ),
            "use `maxSurge: 1`",
        )
        .related(spec.get("replicas"), "the replica count");
    }
    Ok(())
}

pub fn deployments(object: &Object, cx: &mut Context) -> Outcome {
    if object.kind == Kind::MachineDeployment {
        return deployment(Rollout(object.spec()), cx);
    }
    each(
        topology_parts(object)
            .1
            .into_iter()
            .filter(|worker| worker.kind == PoolKind::Deployment),
        |worker| deployment(Rollout(worker.field), cx),
    )
}

fn deployment(rollout: Rollout, cx: &mut Context) -> Outcome {
    let strategy = rollout.strategy();
    let (surge, unavailable) = (
        strategy.at("rollingUpdate.maxSurge"),
        strategy.at("rollingUpdate.maxUnavailable"),
    );
    let _ = each([surge, unavailable, rollout.max_in_flight()], |amount| {
        count_or_percentage(amount, cx)
    });
    if !cx.capi_is_at_least(11) || surge.int()? != 0 {
        return Ok(());
    }
    let (fault, help) = (
        "`maxSurge` and `maxUnavailable` are both 0, which leaves a rollout no room",
        "set one of them to at least 1",
    );
    let has_default = || Ok(strategy.get("type").str().or_default("")? != "OnDelete");
    match unavailable.int().optional()? {
        Some(0) => cx
            .refuse("bounds", surge, fault, help)
            .related(unavailable, "0 as well"),
        None if has_default()? && rollout.0.object.kind == Kind::MachineDeployment => cx.refuse(
            "default-bounds",
            surge,
            format!("by default, {fault}"),
            help,
        ),
        None if has_default()? => cx.warn(
            "admitted-bounds",
            surge,
            format!(
                "this is admitted, but by default {fault}, so the pool made from it is refused"
            ),
            help,
        ),
        _ => return Ok(()),
    };
    Ok(())
}

pub fn count_or_percentage(amount: Field, cx: &mut Context) -> Outcome {
    let text = amount.str()?;
    if percentage(text).is_none() {
        cx.refuse(
            "percentage",
            amount,
            format!("the string \"{text}\" is not a percentage"),
            "write a number without quotes, or a percentage such as `25%`",
        );
    }
    Ok(())
}
