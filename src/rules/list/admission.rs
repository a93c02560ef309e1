//! The rules on what Cluster API's webhooks refuse.

use super::kinds::{ANY, CONTROL_PLANES, MACHINES, POOLS, SELECTING_POOLS, TOPOLOGIES};
use crate::model::Kind::*;
use crate::rules::admission::{
    addons, autoscaler, bootstrap, cluster, control_plane, health, machines, metadata, naming,
    older, rollout,
};
use crate::rules::class::{definitions, patches, templates, topology, values};
use crate::rules::rule::Check::{Given, Kubeadm, Object};
use crate::rules::rule::rules;
use crate::rules::skew;

rules! {
    "autoscaler" Admission [
        Object(POOLS, autoscaler::pool),
        Object(TOPOLOGIES, autoscaler::workers),
        Object(&[Cluster], topology::replicas_or_autoscaler),
    ];
    "bootstrap-content" Admission [
        Given(&["contentFrom", "passwdFrom", "exec"], &Kubeadm(bootstrap::sources)),
        Given(&["files"], &Kubeadm(bootstrap::file_paths)),
    ];
    "certificate-validity" Admission [
        Kubeadm(control_plane::certificate_validity),
        Object(CONTROL_PLANES, older::expiry_days),
    ];
    "class-patch" Admission [Object(&[ClusterClass], patches::patches)];
    "class-patch-discarded" Admission [Object(&[ClusterClass], patches::discarded)];
    "class-template" Admission [
        Object(&[ClusterClass], templates::references),
        Object(&[ClusterClass], templates::older_reference),
        Object(&[ClusterClass], templates::unrendered_variables),
    ];
    "class-variable" Admission [Object(&[ClusterClass], definitions::variables)];
    "class-versions" Admission [
        Object(&[ClusterClass], templates::versions),
        Object(&[Cluster], topology::version_is_offered),
    ];
    "disk-partitions" Admission [Given(&["diskSetup"], &Kubeadm(bootstrap::partitions))];
    "drain-rule" Admission [Object(&[MachineDrainRule], addons::drain_rule)];
    "extension-config" Admission [Object(&[ExtensionConfig], addons::extension)];
    "health-check" Admission [
        Object(&[MachineHealthCheck, Cluster, ClusterClass], health::settings),
        Object(TOPOLOGIES, health::has_machines),
        Object(&[Cluster], health::enabled_is_defined),
    ];
    "health-timeout" Admission [Given(&["timeouts"], &Kubeadm(control_plane::health_timeouts))];
    "ignition" Admission [Given(&["format", "ignition"], &Kubeadm(bootstrap::ignition))];
    "image-tag" Admission [Given(&["imageTag"], &Kubeadm(control_plane::image_tags))];
    "invalid-value" Admission [Object(POOLS, machines::replica_count)];
    "ip-address" Admission [Object(&[IPAddress], addons::ip_address), Object(&[IPAddress], addons::ip_address_pool)];
    "machine-taints" Admission [
        Object(MACHINES, machines::taints),
        Object(CONTROL_PLANES, machines::taints),
        Object(TOPOLOGIES, machines::taints),
    ];
    "metadata" Admission [Object(ANY, metadata::name), Object(ANY, metadata::labels_and_annotations)];
    "missing-reference" Admission [
        Object(MACHINES, machines::bootstrap_source),
        Object(&[KubeadmControlPlane], control_plane::machine_reference),
        Object(&[Cluster], cluster::has_parts),
    ];
    "naming-template" Admission [
        Object(SELECTING_POOLS, naming::templates),
        Object(CONTROL_PLANES, naming::templates),
        Object(&[ClusterClass], naming::templates),
    ];
    "pool-cluster-name" Admission [Object(POOLS, machines::one_cluster)];
    "preflight-annotation" Admission [Object(SELECTING_POOLS, machines::preflight_annotation)];
    "reference-namespace" Admission [Object(
        &[Cluster, ClusterClass, KubeadmControlPlane, Machine, MachineHealthCheck, MachinePool],
        older::reference_namespaces,
    )];
    "rollout-strategy" Admission [
        Object(CONTROL_PLANES, rollout::control_plane),
        Object(&[MachineDeployment, Cluster, ClusterClass], rollout::deployments),
    ];
    "topology" Admission [
        Object(&[Cluster], topology::names_a_class),
        Object(&[Cluster], topology::upgrade_concurrency),
        Object(&[Cluster], topology::worker_classes),
    ];
    "topology-variable" Admission [Object(&[Cluster], values::variables), Object(&[Cluster], older::definition_from)];
    "version-skew" Admission AnyRelease [Object(POOLS, skew::pool_version)];
}
