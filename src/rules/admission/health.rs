//! Health checks, standing alone or inside a class or a topology.

use super::rollout::count_or_percentage;
use super::topology_parts;
use crate::model::{Field, Kind, Object, Outcome, Read, each};
use crate::rules::Context;
use crate::view::{self, Class, HealthCheck, Slot, Topology};

const RESERVED_CONDITIONS: [&str; 5] = [
    "Ready",
    "Available",
    "HealthCheckSucceeded",
    "OwnerRemediated",
    "ExternallyRemediated",
];

pub fn settings(object: &Object, cx: &mut Context) -> Outcome {
    if object.kind == Kind::MachineHealthCheck {
        return values(HealthCheck(object.spec()), cx);
    }
    let (control_plane, workers) = topology_parts(object);
    each(
        workers
            .iter()
            .map(|worker| worker.field)
            .chain([control_plane]),
        |part| values(HealthCheck::of(part), cx),
    )
}

fn values(check: HealthCheck, cx: &mut Context) -> Outcome {
    check.0.node()?;
    for condition in check
        .machine_conditions()
        .items()
        .map(|condition| condition.get("type"))
    {
        if let Some(name) = condition
            .str()
            .into_iter()
            .find(|name| RESERVED_CONDITIONS.contains(name))
        {
            cx.refuse(
                "circular-condition",
                condition,
                format!("the Machine condition `{name}` depends on the health check itself"),
                "watch another condition, or the node's",
            );
        }
    }
    let timeout = check.startup_timeout();
    if view::seconds(timeout).is_ok_and(|seconds| seconds.trunc() != 0.0 && seconds < 30.0) {
        cx.refuse(
            "short-startup",
            timeout,
            "a node cannot be given less than 30 seconds to start",
            "allow at least 30 seconds, or 0 to switch the check off",
        );
    }
    count_or_percentage(check.threshold(), cx)
}

pub fn has_machines(object: &Object, cx: &mut Context) -> Outcome {
    let check = HealthCheck::of(topology_parts(object).0);
    if !check.is_defined()? {
        return Ok(());
    }
    let class = if object.kind == Kind::ClusterClass {
        Class(object)
    } else {
        cx.scope.class(Topology::of(object)?)?
    };
    if !class
        .control_plane()
        .get("machineInfrastructure")
        .is_set()?
        && !class
            .template(Slot::ControlPlaneMachines)
            .reference
            .0
            .is_set()?
    {
        cx.refuse(
            "no-machines",
            check.0,
            "this control plane has no machines to check",
            "give the class a `controlPlane.machineInfrastructure`, or delete the health check",
        );
    }
    Ok(())
}

pub fn enabled_is_defined(cluster: &Object, cx: &mut Context) -> Outcome {
    let topology = Topology::of(cluster)?;
    let class = cx.scope.class(topology)?;
    let workers = topology.workers().map(|entry| {
        (
            entry.field,
            class.worker_for(entry).map(|worker| worker.field),
        )
    });
    each(
        workers.chain([(topology.control_plane(), Ok(class.control_plane()))]),
        |(entry, inherited): (Field, Read<Field>)| {
            let check = HealthCheck::of(entry);
            if check.enabled().bool()?
                && !check.is_defined()?
                && !HealthCheck::of(inherited?).is_defined()?
            {
                cx.refuse("undefined", 
                    check.enabled(),
                    "this health check is enabled, but neither the Cluster nor its class defines it",
                    "define its checks here or in the class",
                )
                .related(inherited?, "the class's entry");
            }
            Ok(())
        },
    )
}
