//! States that only a dump of a running cluster shows.

use super::Context;
use crate::grammar::version;
use crate::model::{Field, Kind, Object, OrDefault, Outcome};
use crate::view::{Kubeadm, Machines};

pub fn blocked_scale_up(set: &Object, cx: &mut Context) -> Outcome {
    let replicas = Machines(set).replicas();
    if !set.is_live() || replicas.int()? <= set.root().at("status.replicas").int().or_default(0)? {
        return Ok(());
    }
    let control_plane = cx.scope.control_plane(cx.scope.cluster(set)?)?;
    if !control_plane.is_live() || Machines::skips_preflight(set, "ControlPlaneIsStable")? {
        return Ok(());
    }
    let (wanted, running) = (
        control_plane.spec().get("version"),
        control_plane.root().at("status.version"),
    );
    let wanted_version = version::tolerant(wanted.str()?);
    let state = match running.filled().optional()? {
        None => "is still provisioning",
        Some(running) if version::tolerant(running) < wanted_version => "is being upgraded",
        Some(_) => return Ok(()),
    };
    let message = format!(
        "this MachineSet wants more machines, but its control plane {state}, so none is created until that ends"
    );
    cx.warn(
        "blocked",
        replicas,
        message,
        "if it lasts, find out what holds the control plane up",
    )
    .related(running, "the control plane's status");
    Ok(())
}

pub fn initialized_without_node(cluster: &Object, cx: &mut Context) -> Outcome {
    let status = cluster.root().get("status");
    status.node()?;
    let condition = status
        .get("conditions")
        .item_named("type", "ControlPlaneInitialized");
    let condition = condition
        .into_iter()
        .find(|condition| condition.get("status").str() == Ok("True"));
    let flag = Some(status.at("initialization.controlPlaneInitialized"))
        .filter(|flag| flag.bool() == Ok(true));
    let Some(mark) = condition.or(flag) else {
        return Ok(());
    };
    let mut machines = cx.scope.members(cluster, &cluster.name);
    machines.retain(|machine| {
        machine.0.kind == Kind::Machine
            && machine.0.label(Machines::CONTROL_PLANE_LABEL).is_set() == Ok(true)
    });
    let lacks_node =
        |machine: &Machines| machine.0.root().at("status.nodeRef").is_set() == Ok(false);
    if let Some(first) = machines.first().filter(|_| machines.iter().all(lacks_node)) {
        let message = "the Cluster counts as initialized, but no control plane Machine has a node, so new \
            machines try to join a control plane that is not there";
        cx.warn("no-node", 
            mark,
            message,
            "read the first machine's kubelet log; if it never registered, fix the cause and create the cluster anew",
        )
        .related(first.0.metadata().get("name"), "this Machine has no node");
    }
    Ok(())
}

/// Server-side apply keys the list by name and value, and removes only entries that the applier owns.
pub fn changed_arg_on_unowned_spec(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    let managers = old.metadata().get("managedFields");
    let owns_spec = |manager: Field| manager.at("fieldsV1").get("f:spec").is_set() != Ok(false);
    let (Some(new), Some(old)) = (Kubeadm::inside(new), Kubeadm::inside(old)) else {
        return Ok(());
    };
    if !new.host.dialect.refuses_repeated_args()
        || managers.items().len() == 0
        || managers.items().any(owns_spec)
    {
        return Ok(());
    }
    for (args, before) in new
        .all_args()
        .flat_map(|args| old.all_args().map(move |before| (args, before)))
    {
        let is_same_list =
            args.component == before.component && args.field.path() == before.field.path();
        for arg in args.iter().filter(|_| is_same_list) {
            let (Ok(name), Ok(value)) = (arg.flag(), arg.value.str()) else {
                continue;
            };
            if before
                .value(&name)
                .is_ok_and(|old_value| old_value != value)
            {
                let message = format!(
                    "`{name}` changes, but no manager owns this object's `spec`, so server-side apply adds \
                        a second entry and is refused"
                );
                cx.warn("unowned", 
                    arg.value,
                    message,
                    "apply the object unchanged first to take ownership, or change it with `kubectl edit`",
                )
                .related(managers, "no manager lists `f:spec`");
            }
        }
    }
    Ok(())
}
