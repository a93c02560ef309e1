//! The rules on changes, and on dumps of a running cluster.

use super::kinds::{CONTROL_PLANES, MACHINE_MAKERS, MACHINES, REFERRERS, SELECTING_POOLS};
use crate::model::Kind::*;
use crate::rules::providers::{contract, endpoints, frozen};
use crate::rules::rule::Check::{Object, Update};
use crate::rules::rule::rules;
use crate::rules::update::{harm, immutable, machines, support, versions};
use crate::rules::{live, update};

rules! {
    "argument-order" Admission [
        Update(&[KubeadmControlPlane], machines::argument_order),
        Object(&[ClusterClass], machines::argument_order_in_class),
    ];
    "class-compatibility" Admission [
        Update(&[ClusterClass], update::class::edited),
        Update(&[Cluster], update::class::rebased),
    ];
    "control-plane-without-node" Admission AnyRelease [Object(&[Cluster], live::initialized_without_node)];
    "coredns-upgrade" Admission [Update(&[KubeadmControlPlane], versions::coredns)];
    "deletion" Input NeverStale [];
    "disruptive-change" Admission [
        Update(&[Cluster], harm::cluster_network),
        Update(&[Cluster], harm::cluster_parts),
        Update(&[Other], endpoints::changed),
    ];
    "immutable-field" Admission GuardsMadeObjects [
        Update(MACHINES, immutable::cluster_name),
        Update(&[MachineHealthCheck, ClusterResourceSetBinding], immutable::cluster_name),
        Update(&[ClusterResourceSet], immutable::resource_set),
        Update(&[IPAddress, IPAddressClaim], immutable::ip_spec),
        Update(&[Cluster], immutable::cluster_parts),
        Update(&[KubeadmControlPlane], immutable::control_plane),
        Update(&[KubeadmControlPlane], immutable::etcd_mode),
        Update(&[KubeadmControlPlaneTemplate], immutable::control_plane_template),
        Update(&[Other], frozen::fields),
        Update(&[Other], frozen::removed_sections),
        Update(&[Other], frozen::removed_items),
        Update(&[Other], frozen::added_sections),
    ];
    "ineffective-change" Admission [
        Update(SELECTING_POOLS, harm::bootstrap_edited_in_place),
        Update(MACHINE_MAKERS, contract::template_edited_in_place),
    ];
    "kubernetes-support" Admission NeverStale [
        Object(&[Cluster, KubeadmControlPlane, MachineDeployment, MachinePool], support::kubernetes_release),
    ];
    "removed-reference" Admission NeverStale [Object(REFERRERS, machines::removed_target)];
    "replicas-removed" Admission [
        Update(&[Cluster, KubeadmControlPlane, MachineDeployment, MachinePool], machines::replicas_removed),
    ];
    "scale-up-blocked" Admission AnyRelease [Object(&[MachineSet], live::blocked_scale_up)];
    "unowned-arg-update" Admission AnyRelease [
        Update(CONTROL_PLANES, live::changed_arg_on_unowned_spec),
        Update(&[KubeadmConfig, KubeadmConfigTemplate], live::changed_arg_on_unowned_spec),
    ];
    "version-change" Admission [
        Update(&[KubeadmControlPlane], versions::control_plane),
        Update(&[Cluster], versions::topology),
        Update(&[Other], contract::skipped_minor),
    ];
}
