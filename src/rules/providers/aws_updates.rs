//! AWS: the changes that a cluster and an EKS control plane refuse.

use crate::grammar::spelling;
use crate::model::{Field, Object, OrDefault, Outcome, Skip, each};
use crate::rules::Context;
use crate::view;

/// An EKS cluster may only move to the right.
const AUTHENTICATION_MODES: [&str; 3] = ["config_map", "api_and_config_map", "api"];
const MANAGED_BY: &str = "cluster.x-k8s.io/managed-by";
const CLEAN_UP_TASKS: &str = "aws.cluster.x-k8s.io/external-resource-tasks-gc";
const KNOWN_TASKS: [&str; 3] = ["load-balancer", "security-group", "target-group"];

pub fn check(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    let checks: &[fn(Field, Field, &mut Context) -> Outcome] = match new.kind_name.as_str() {
        "AWSCluster" => &[
            load_balancer_type,
            health_check_protocol,
            added_load_balancer,
            taken_over,
            clean_up_tasks,
        ],
        "AWSManagedControlPlane" => &[downgrade, authentication_mode],
        _ => &[],
    };
    each(checks, |check| check(new.spec(), old.spec(), cx))
}

fn load_balancer_type(new: Field, old: Field, cx: &mut Context) -> Outcome {
    let [kind, before] =
        [new, old].map(|spec| spec.at("controlPlaneLoadBalancer.loadBalancerType"));
    if (kind.str()? == "disabled") != (before.str().or_default("classic")? == "disabled") {
        cx.refuse(
            "load-balancer-type",
            kind,
            "a load balancer cannot change to or from `disabled`",
            "restore the old type",
        )
        .related(before, "the old type");
    }
    Ok(())
}

fn health_check_protocol(new: Field, old: Field, cx: &mut Context) -> Outcome {
    each(
        [
            "controlPlaneLoadBalancer",
            "secondaryControlPlaneLoadBalancer",
        ],
        |key| {
            let [balancer, former] = [new, old].map(|spec| spec.get(key));
            let [protocol, before] =
                [balancer, former].map(|holder| holder.get("healthCheckProtocol"));
            // An apply leaves alone what only a dump has.
            if old.object.is_live() {
                protocol.node()?;
            }
            if former.get("loadBalancerType").str()? != "classic"
                && protocol.str().optional()? != before.str().optional()?
            {
                let fault = "only a classic load balancer can change its health check protocol";
                cx.refuse(
                    "health-check-protocol",
                    protocol,
                    fault,
                    "restore the old protocol",
                )
                .related(before, "the old protocol");
            }
            Ok(())
        },
    )
}

fn downgrade(new: Field, old: Field, cx: &mut Context) -> Outcome {
    let (version, before) = (new.get("version"), old.get("version"));
    let from = view::release(before)?;
    if view::release(version)? < from {
        cx.refuse(
            "downgrade",
            version,
            format!("an EKS cluster cannot go down from {from}"),
            "restore the old version",
        )
        .related(before, "the old version");
    }
    Ok(())
}

fn authentication_mode(new: Field, old: Field, cx: &mut Context) -> Outcome {
    let [mode, before] = [new, old].map(|spec| spec.at("accessConfig.authenticationMode"));
    let rank = |field: Field| {
        let text = field.str()?;
        AUTHENTICATION_MODES
            .iter()
            .position(|&known| known == text)
            .ok_or(Skip::Unknown)
    };
    if rank(mode)? < rank(before)? {
        let fault = format!(
            "the authentication mode cannot go back from `{}`",
            before.str()?
        );
        cx.refuse("authentication-mode", mode, fault, "restore the old mode")
            .related(before, "the old mode");
    }
    Ok(())
}

/// The webhook takes a missing load balancer for one that faces the internet.
fn added_load_balancer(new: Field, old: Field, cx: &mut Context) -> Outcome {
    let [balancer, former] = [new, old].map(|spec| spec.get("secondaryControlPlaneLoadBalancer"));
    let scheme = balancer.get("scheme");
    if scheme.str()? == "internal" && !former.is_set()? {
        let fault = "an internal load balancer cannot be added to a cluster that exists";
        let help = "leave it out, or create a new cluster that has it";
        cx.refuse("added-load-balancer", scheme, fault, help);
    }
    Ok(())
}

fn taken_over(new: Field, old: Field, cx: &mut Context) -> Outcome {
    let [mark, before] = [new, old].map(|spec| spec.object.annotation(MANAGED_BY));
    if !old.object.is_live() && before.is_set()? && !mark.is_set()? {
        let fault = "infrastructure that is managed elsewhere cannot be handed to the provider";
        cx.refuse("taken-over", mark, fault, format!("restore `{MANAGED_BY}`"))
            .related(before, "the old annotation");
    }
    Ok(())
}

fn clean_up_tasks(new: Field, _: Field, cx: &mut Context) -> Outcome {
    let field = new.object.annotation(CLEAN_UP_TASKS);
    let mut tasks = field.filled()?.split(',');
    if let Some(task) = tasks.find(|task| !KNOWN_TASKS.contains(task)) {
        let fault = format!("there is no clean-up task `{task}`");
        cx.refuse(
            "clean-up-task",
            field,
            fault,
            spelling::suggest(task, KNOWN_TASKS),
        );
    }
    Ok(())
}
