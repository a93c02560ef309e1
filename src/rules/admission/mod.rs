//! What Cluster API's webhooks and CEL rules refuse on create, after their defaulting.

pub mod addons;
pub mod autoscaler;
pub mod bootstrap;
pub mod cluster;
pub mod control_plane;
pub mod health;
pub mod machines;
pub mod metadata;
pub mod naming;
pub mod older;
pub mod rollout;

use crate::model::{Field, Kind, Object};
use crate::view::{Class, Topology, Worker};

/// The spec of a KubeadmControlPlane or of its template.
fn control_plane_spec(object: &Object) -> Field<'_> {
    object
        .root()
        .at(if object.kind == Kind::KubeadmControlPlane {
            "spec"
        } else {
            "spec.template.spec"
        })
}

/// The control plane entry and the worker entries of a class or of a Cluster's topology.
fn topology_parts(object: &Object) -> (Field<'_>, Vec<Worker<'_>>) {
    match Topology::of(object) {
        Ok(topology) => (topology.control_plane(), topology.workers().collect()),
        Err(_) if object.kind == Kind::ClusterClass => (
            Class(object).control_plane(),
            Class(object).workers().collect(),
        ),
        Err(_) => (object.root().nothing(), Vec::new()),
    }
}
