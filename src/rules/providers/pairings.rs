//! Parts of a cluster that are each valid, and do not work together.

use super::machines::Group;
use crate::model::{Field, Object, OrDefault, Outcome, Part, Read, Skip, each};
use crate::rules::Context;
use crate::scope::Key;
use crate::view::{Kubeadm, Machines, Reference};

const MANAGED_BY: &str = "cluster.x-k8s.io/managed-by";
/// Hosted control planes, each with an infrastructure that publishes an endpoint of its own unless it is told not to.
const RIVAL_ENDPOINTS: [(&str, &str); 3] = [
    ("KamajiControlPlane", "KubevirtCluster"),
    ("KamajiControlPlane", "PacketCluster"),
    ("K0smotronControlPlane", "KubevirtCluster"),
];

fn parts(cluster: &Object) -> [Reference<'_>; 2] {
    ["controlPlaneRef", "infrastructureRef"].map(|key| Reference(cluster.spec().get(key)))
}

pub fn endpoint_owner(cluster: &Object, cx: &mut Context) -> Outcome {
    let [control_plane, infrastructure] = parts(cluster);
    if !RIVAL_ENDPOINTS.contains(&(control_plane.kind().str()?, infrastructure.kind().str()?)) {
        return Ok(());
    }
    let infrastructure = cx.scope.target(infrastructure)?;
    let has_endpoint =
        |object: &Object| object.spec().at("controlPlaneEndpoint.host").has_content();
    let annotation = infrastructure.annotation(MANAGED_BY);
    if !annotation.is_set()? && !has_endpoint(infrastructure)? && !has_endpoint(cluster)? {
        let message = format!(
            "this {} publishes an endpoint for control plane machines, and a hosted control plane has none, so nothing answers there",
            infrastructure.kind_name
        );
        cx.warn(
            "endpoint-owner",
            annotation,
            message,
            format!(
                "add the annotation `{MANAGED_BY}`, so that the control plane gives the endpoint"
            ),
        )
        .related(control_plane.kind(), "the hosted control plane");
    }
    Ok(())
}

/// The setting, written or not, by which a control plane's kubelets wait for a cloud controller.
fn awaited_controller(control_plane: &Object) -> Read<(Field<'_>, &'static str)> {
    let (field, default, help) = match (Kubeadm::inside(control_plane), &*control_plane.kind_name) {
        (Some(kubeadm), _) => (
            kubeadm.init_kubelet_args().get("cloud-provider")?.value,
            "",
            "delete the flag",
        ),
        (None, "KThreesControlPlane") => {
            let server = control_plane.spec().at("kthreesConfigSpec.serverConfig");
            // k3s has a controller of its own, which its provider turns off by default.
            if !server
                .get("disableCloudController")
                .bool()
                .or_default(true)?
            {
                return Err(Skip::Absent);
            }
            (
                server.get("cloudProviderName"),
                "external",
                "write `serverConfig.cloudProviderName: ''`",
            )
        }
        _ => return Err(Skip::Absent),
    };
    (field.str().or_default(default)? == "external")
        .then_some((field, help))
        .ok_or(Skip::Absent)
}

pub fn absent_cloud_controller(cluster: &Object, cx: &mut Context) -> Outcome {
    let [control_plane, infrastructure] = parts(cluster);
    if infrastructure.kind().str()? != "Metal3Cluster" {
        return Ok(());
    }
    let (field, help) = awaited_controller(cx.scope.target(control_plane)?)?;
    let spec = cx.scope.target(infrastructure)?.spec();
    let denials = [("cloudProviderEnabled", false), ("noCloudProvider", true)];
    if let Some((key, _)) = denials
        .iter()
        .find(|(key, value)| spec.get(key).bool() == Ok(*value))
    {
        let message = "the kubelets wait for an external cloud controller and the Metal3Cluster says that there is none, so the nodes stay tainted";
        cx.warn(
            "no-cloud-controller",
            field,
            message,
            format!("{help}, or run a cloud controller"),
        )
        .related(spec.get(key), "there is none");
    }
    Ok(())
}

/// A pool that was copied from another group of machines, and still names that one's template.
pub fn unused_template(pool: &Object, cx: &mut Context) -> Outcome {
    let (machines, home) = (Machines(pool), cx.scope.home());
    each(
        [machines.infrastructure(), machines.bootstrap()],
        |reference| {
            let used = reference.wanted()?;
            if used.name == pool.name || !Part::is_template(used.kind) || !home.is_whole {
                return Ok(());
            }
            let mut namesakes =
                home.in_namespace(Key::identity(used.kind, &pool.name), used.namespace);
            let own = namesakes.next().ok_or(Skip::Absent)?;
            let cluster = cx.scope.cluster(pool)?;
            let leader = Group::of(cx.scope.control_plane(cluster)?)
                .and_then(|it| it.infrastructure.wanted());
            let others = cx.scope.members(pool, &cluster.name);
            let references = others
                .iter()
                .flat_map(|other| [other.infrastructure(), other.bootstrap()]);
            let is_in_use = references
                .flat_map(Reference::wanted)
                .chain(leader.clone())
                .any(|it| it.matches(own));
            let owner = if leader
                .is_ok_and(|leader| leader.kind == used.kind && leader.name == used.name)
            {
                "the control plane's"
            } else if others.iter().any(|other| other.0.name == used.name) {
                "another pool's"
            } else {
                return Ok(());
            };
            if !is_in_use {
                let message = format!(
                    "this pool uses {owner} {}, and nothing uses the one that has the pool's own name",
                    used.kind
                );
                cx.warn(
                    "unused",
                    reference.name(),
                    message,
                    format!("write `{}`, or delete that template", pool.name),
                )
                .related(own.metadata().get("name"), "the unused template");
            }
            Ok(())
        },
    )
}
