//! The links between Cluster API objects, followed through a scope.

use super::link::Link;
use super::lookup::Scope;
use super::unit::Key;
use crate::model::{Kind, Object, Read};
use crate::view::{Class, Machines, ObjectRef, Reference, Slot, Topology};

impl<'a> Scope<'a> {
    pub fn target(&self, reference: Reference) -> Read<&'a Object> {
        self.find(reference.0.object, &reference.wanted()?)
    }

    /// The Cluster that an object names in `spec.clusterName`.
    pub fn cluster(&self, member: &Object) -> Read<&'a Object> {
        self.find(
            member,
            &ObjectRef::named(Kind::Cluster, member.spec().get("clusterName"))?,
        )
    }

    pub fn control_plane(&self, cluster: &Object) -> Read<&'a Object> {
        self.target(Reference(cluster.spec().get("controlPlaneRef")))
    }

    /// The Cluster that refers to a control plane.
    pub fn owner(&self, control_plane: &Object) -> Read<&'a Object> {
        let refers = |cluster: &Object| {
            Reference(cluster.spec().get("controlPlaneRef"))
                .wanted()
                .is_ok_and(|wanted| wanted.matches(control_plane))
        };
        self.choose(&self.all(control_plane, Link::owner_of(control_plane), &refers))
    }

    pub fn class(&self, topology: Topology) -> Read<Class<'a>> {
        self.find(topology.0.object, &topology.class()?).map(Class)
    }

    /// Whether a Cluster's control plane is kubeadm's, going by the kind that it or its class names.
    pub fn runs_kubeadm(&self, cluster: &Object) -> Read<bool> {
        let reference = match Topology::of(cluster) {
            Ok(topology) => self.class(topology)?.template(Slot::ControlPlane).reference,
            Err(_) => Reference(cluster.spec().get("controlPlaneRef")),
        };
        Ok(reference
            .kind()
            .str()?
            .starts_with(Kind::KubeadmControlPlane.name()))
    }

    /// The Machines and pools of a Cluster that lie nearest to `from`.
    pub fn members(&self, from: &Object, cluster: &str) -> Vec<Machines<'a>> {
        let is_member = |object: &Object| {
            Machines::KINDS.contains(&object.kind)
                && object.shares_namespace(from.namespace.as_deref())
        };
        self.all(from, Link::members_of(cluster, from), &is_member)
            .into_iter()
            .map(Machines)
            .collect()
    }

    /// The Clusters that used a class in the old state and that the new state does not show.
    pub fn unseen_users(&self, class: &Object) -> Vec<&'a Object> {
        let uses = |cluster: &Object| {
            Topology::of(cluster)
                .and_then(Topology::class)
                .is_ok_and(|wanted| wanted.matches(class))
        };
        let mut users = self.previous_with(class, Key::users_of(&class.name), None, &uses);
        users.retain(|cluster| {
            cluster.is_live() && !self.exists_anywhere(&ObjectRef::like(cluster))
        });
        users
    }
}
