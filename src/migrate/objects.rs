//! Which objects move, and which would lose their meaning if they did.

use super::class;
use super::work::{Edit, Refusal, Target, Work};
use crate::model::{Field, Kind, Object};
use crate::scope::Scope;
use crate::view::{Class, Kubeadm, Slot, Topology};

/// For an object as it is applied: written in a plain file, or built by a kustomization.
pub fn gather(object: &Object, scope: &Scope, target: Target, work: &mut Work) {
    let piece = object.root.span;
    if target == Target::V1Beta2 && object.kind == Kind::ClusterClass {
        class::gather(Class(object), scope, work);
    }
    if target == Target::V1Beta2 && object.kind == Kind::Cluster {
        class_settings(object, scope, work);
    }
    if !target.covers(object.kind) || !object.dialect.is_older() {
        return;
    }
    work.edit(piece, piece, Edit::Object(object.kind));
    let version = object.root().get("apiVersion");
    let refusal = if !target.moves(object) {
        let message = format!(
            "{} is too old to be converted to {} in one step",
            object.version,
            target.version()
        );
        Some(Refusal::at(
            version,
            message,
            "move it to the version in between first",
        ))
    } else if object
        .metadata()
        .get("uid")
        .text()
        .is_ok_and(|uid| !uid.is_empty())
    {
        let message = "this is a dump of a live object, whose status cannot be converted here";
        Some(Refusal::at(
            version,
            message,
            "fetch it again in the new version, as in `kubectl get clusters.v1beta2.cluster.x-k8s.io`",
        ))
    } else if object.kind == Kind::KubeadmControlPlane {
        lost_setting(
            object,
            scope.owner(object).ok(),
            object.spec().get("version"),
        )
    } else {
        None
    };
    work.refusals
        .extend(refusal.map(|refusal| (piece, refusal)));
}

/// Holds a class's control plane template against one of the Clusters that use it.
fn class_settings(cluster: &Object, scope: &Scope, work: &mut Work) {
    if let Ok(topology) = Topology::of(cluster)
        && let Ok(class) = scope.class(topology)
        && let Ok(template) = scope.target(class.template(Slot::ControlPlane).reference)
        && let Some(refusal) = lost_setting(template, Some(cluster), topology.version())
    {
        work.refuse(template.root.span, refusal);
    }
}

/// A setting that v1beta2 drops, unless the Cluster or the control plane says the same.
fn lost_setting(
    control_plane: &Object,
    cluster: Option<&Object>,
    version: Field,
) -> Option<Refusal> {
    let settings = Kubeadm::inside(control_plane)?.cluster;
    let stated = |path| {
        let field = cluster?.root().at(path);
        let mut parts: Vec<&str> = field.items().filter_map(|item| item.text().ok()).collect();
        parts.extend(field.text());
        Some(parts.join(",")).filter(|text| !text.is_empty())
    };
    for (key, home, default) in [
        (
            "networking.podSubnet",
            "spec.clusterNetwork.pods.cidrBlocks",
            "",
        ),
        (
            "networking.serviceSubnet",
            "spec.clusterNetwork.services.cidrBlocks",
            "10.96.0.0/12",
        ),
        (
            "networking.dnsDomain",
            "spec.clusterNetwork.serviceDomain",
            "cluster.local",
        ),
        ("clusterName", "metadata.name", ""),
    ] {
        let own = settings.at(key);
        let text = own.text().unwrap_or_default();
        let is_same = Object::comparable(text)
            == Object::comparable(&stated(home).unwrap_or(default.to_owned()));
        if text.is_empty() || is_same || (key == "clusterName" && cluster.is_none()) {
            continue;
        }
        let fault = match (cluster, stated(home)) {
            (None, _) => "the Cluster is not among the inputs",
            (_, None) => "the Cluster does not state it",
            _ => "the Cluster states another value",
        };
        let message = format!("v1beta2 has no `{key}`, and {fault}");
        let help = format!("make the Cluster's `{home}` say what the nodes use, and delete this");
        return Some(Refusal::at(own, message, help));
    }
    let own = settings.get("kubernetesVersion");
    let bare = |field: Field| {
        Some(Object::comparable(
            field.text().ok()?.trim_start_matches('v'),
        ))
    };
    if bare(own).is_some_and(|text| !text.is_empty()) && bare(own) != bare(version) {
        let message =
            "v1beta2 has no `kubernetesVersion`, and the control plane states another version";
        return Some(Refusal::at(
            own,
            message,
            "make the two agree, or delete this",
        ));
    }
    None
}
