//! Every rule. To add one, write its function and its page, and add a line here.

use super::Check::{Args, Kubeadm, Object, Update};
use super::admission::{
    addons, bootstrap, cluster, control_plane, health, machines, metadata, naming, rollout,
};
use super::class::{definitions, patches, templates, topology, values};
use super::node::{
    self, addresses, cloud_init, component_configs, discovery, drift, flag_values, flags, gates,
    hazards, labels, mounts, registration,
};
use super::update::{self, harm, immutable, versions};
use super::{Rule, Stage, documents, etcd, live, references, selectors, skew};
use crate::model::Kind::{self, *};

const ANY: &[Kind] = &[];
const CONTROL_PLANES: &[Kind] = &[KubeadmControlPlane, KubeadmControlPlaneTemplate];
const POOLS: &[Kind] = &[MachineDeployment, MachineSet, MachinePool];
const SELECTING_POOLS: &[Kind] = &[MachineDeployment, MachineSet];
const MACHINES: &[Kind] = &[Machine, MachineDeployment, MachineSet, MachinePool];
const TOPOLOGIES: &[Kind] = &[Cluster, ClusterClass];
const REFERRERS: &[Kind] = &[
    Cluster,
    ClusterClass,
    KubeadmControlPlane,
    Machine,
    MachineDeployment,
    MachineHealthCheck,
    MachineSet,
    MachinePool,
];
const SELECTORS: &[Kind] = &[
    ClusterResourceSet,
    ExtensionConfig,
    MachineDeployment,
    MachineDrainRule,
    MachineHealthCheck,
    MachineSet,
];

/// The rules that still run on an API version that is no longer served.
pub const CORE: [&str; 8] = [
    "control-plane-without-node",
    "duplicate-arg",
    "etcd-quorum",
    "external-etcd",
    "node-labels",
    "scale-up-blocked",
    "unowned-arg-update",
    "version-skew",
];

/// The rules that can say little without a Kubernetes version.
pub const VERSIONED: [&str; 6] = [
    "admission-plugin",
    "external-etcd",
    "feature-gate",
    "kube-vip-kubeconfig",
    "kubelet-config",
    "unknown-flag",
];

macro_rules! rules {
    ($($id:literal $stage:ident $checks:expr;)+) => {
        pub static RULES: &[Rule] = &[$(
            Rule {
                id: $id,
                stage: Stage::$stage,
                checks: &$checks,
                page: include_str!(concat!("../../rules/", $id, ".md")),
            },
        )+];
    };
}

rules! {
    "address-overlap" Boot [Object(&[Cluster], addresses::overlap_in_cluster), Kubeadm(addresses::overlap_in_file)];
    "address-range" Boot [
        Object(&[Cluster], cluster::ranges_parse),
        Kubeadm(addresses::syntax),
        Kubeadm(addresses::service_size),
        Kubeadm(addresses::pod_size),
    ];
    "admission-plugin" Boot [Kubeadm(flag_values::admission_plugins)];
    "anonymous-auth" Boot [Kubeadm(hazards::anonymous_auth)];
    "api-endpoint" Boot [
        Kubeadm(node::cluster::control_plane_endpoint),
        Object(&[Cluster], node::cluster::inherited_endpoint),
        Kubeadm(node::cluster::local_endpoints),
    ];
    "api-version" Input [];
    "autoscaler" Admission [
        Object(POOLS, machines::autoscaler_sizes),
        Object(TOPOLOGIES, machines::autoscaler_sizes),
        Object(&[Cluster], topology::replicas_or_autoscaler),
    ];
    "bootstrap-content" Admission [Kubeadm(bootstrap::sources), Kubeadm(bootstrap::file_paths)];
    "bootstrap-token" Admission [Kubeadm(discovery::token_form)];
    "certificate-names" Boot [Kubeadm(node::cluster::certificate_names)];
    "certificate-validity" Admission [Kubeadm(control_plane::certificate_validity)];
    "class-compatibility" Admission [
        Update(&[ClusterClass], update::class::edited),
        Update(&[Cluster], update::class::rebased),
    ];
    "class-patch" Admission [Object(&[ClusterClass], patches::patches)];
    "class-patch-failure" Input [];
    "class-patch-replaces-list" Input [];
    "class-template" Admission [Object(&[ClusterClass], templates::references)];
    "class-variable" Admission [Object(&[ClusterClass], definitions::variables)];
    "class-versions" Admission [
        Object(&[ClusterClass], templates::versions),
        Object(&[Cluster], topology::version_is_offered),
    ];
    "cloud-init" Boot [Kubeadm(cloud_init::encoded_variables), Kubeadm(cloud_init::file_owners)];
    "cluster-secret" Admission [
        Object(&[ClusterResourceSet], references::resource_set_secrets),
        Object(&[Secret], references::kubeconfig_secret),
    ];
    "control-plane-without-node" Admission [Object(&[Cluster], live::initialized_without_node)];
    "coredns-upgrade" Admission [Update(&[KubeadmControlPlane], versions::coredns)];
    "crd-rule" Input [];
    "disk-partitions" Admission [Kubeadm(bootstrap::partitions)];
    "disruptive-change" Admission [Update(&[Cluster], harm::cluster_network)];
    "drain-rule" Admission [Object(&[MachineDrainRule], addons::drain_rule)];
    "dropped-text" Input [];
    "duplicate-arg" Admission [Args(flags::duplicates)];
    "duplicate-item" Input [];
    "duplicate-key" Admission [Object(ANY, documents::duplicate_keys)];
    "duplicate-object" Admission [Object(ANY, references::identity)];
    "etcd-disk" Boot [Kubeadm(hazards::etcd_disk)];
    "etcd-quorum" Boot [
        Kubeadm(etcd::quorum),
        Kubeadm(etcd::endpoint_quorum),
        Object(&[Scale], etcd::scale_quorum),
        Object(&[Cluster], etcd::topology_quorum),
    ];
    "extension-config" Admission [Object(&[ExtensionConfig], addons::extension)];
    "external-etcd" Boot [
        Kubeadm(etcd::one_mode),
        Kubeadm(etcd::misplaced_settings),
        Kubeadm(etcd::client_files),
        Kubeadm(etcd::endpoints),
        Kubeadm(etcd::colliding_paths),
        Kubeadm(etcd::custom_ca_before_1_16),
    ];
    "feature-gate" Boot [Args(gates::in_flags), Kubeadm(gates::in_component_configs), Kubeadm(gates::of_kubeadm)];
    "flag-value" Boot [Args(flag_values::values)];
    "frozen-registry" Boot [Kubeadm(node::cluster::frozen_registry)];
    "health-check" Admission [
        Object(&[MachineHealthCheck, Cluster, ClusterClass], health::settings),
        Object(TOPOLOGIES, health::has_machines),
        Object(&[Cluster], health::enabled_is_defined),
    ];
    "health-threshold" Admission [
        Object(&[MachineHealthCheck], selectors::health_threshold),
        Object(&[Cluster], selectors::topology_health_threshold),
    ];
    "health-timeout" Admission [Kubeadm(control_plane::health_timeouts)];
    "ignition" Admission [Kubeadm(bootstrap::ignition)];
    "ignored-setting" Boot [Kubeadm(drift::ignored_sections)];
    "image-repository" Boot [Kubeadm(node::cluster::image_repositories)];
    "image-tag" Admission [Kubeadm(control_plane::image_tags)];
    "immutable-field" Admission [
        Update(MACHINES, immutable::cluster_name),
        Update(&[MachineHealthCheck, ClusterResourceSetBinding], immutable::cluster_name),
        Update(&[ClusterResourceSet], immutable::resource_set),
        Update(&[IPAddress, IPAddressClaim], immutable::ip_spec),
        Update(&[Cluster], immutable::cluster_parts),
        Update(&[KubeadmControlPlane], immutable::control_plane),
        Update(&[KubeadmControlPlane], immutable::etcd_mode),
        Update(&[KubeadmControlPlaneTemplate], immutable::control_plane_template),
    ];
    "in-tree-cloud-provider" Boot [Args(flags::cloud_provider)];
    "ineffective-change" Admission [Update(SELECTING_POOLS, harm::bootstrap_edited_in_place)];
    "input-limit" Input [];
    "invalid-value" Admission [Object(POOLS, machines::replica_count)];
    "ip-address" Admission [Object(&[IPAddress], addons::ip_address), Object(&[IPAddress], addons::ip_address_pool)];
    "join-credentials" Boot [Kubeadm(discovery::token_settings), Kubeadm(discovery::discovery)];
    "kube-proxy-config" Boot [Kubeadm(component_configs::kube_proxy)];
    "kube-vip-kubeconfig" Boot [Kubeadm(hazards::kube_vip)];
    "kubeadm-documents" Admission [Kubeadm(documents::kinds_once)];
    "kubeadm-option" Boot [
        Kubeadm(registration::choices),
        Kubeadm(registration::skipped_phases),
        Kubeadm(node::cluster::key_type),
    ];
    "kubeadm-path" Boot [Kubeadm(node::cluster::absolute_paths)];
    "kubelet-config" Boot [Kubeadm(component_configs::kubelet)];
    "kustomize-build" Input [];
    "kustomize-list-replaced" Input [];
    "kustomize-rename" Admission [Object(REFERRERS, references::left_behind_by_rename)];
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
    "node-drift" Boot [Kubeadm(drift::cloud_provider), Kubeadm(drift::bind_ports)];
    "node-labels" Boot [Args(labels::node_labels)];
    "node-registration" Boot [Kubeadm(registration::node_name), Kubeadm(registration::runtime_socket)];
    "node-taints" Boot [Args(labels::taint_flag), Kubeadm(labels::taint_fields)];
    "pool-cluster-name" Admission [Object(POOLS, machines::one_cluster)];
    "preflight-annotation" Admission [Object(SELECTING_POOLS, machines::preflight_annotation)];
    "reference-kind" Admission [
        Object(MACHINES, references::kinds),
        Object(&[Cluster, KubeadmControlPlane], references::kinds),
    ];
    "reference-name" Admission [Object(REFERRERS, references::names)];
    "required-field" Input [];
    "rollout-strategy" Admission [
        Object(CONTROL_PLANES, rollout::control_plane),
        Object(&[MachineDeployment, Cluster, ClusterClass], rollout::deployments),
    ];
    "scale-up-blocked" Admission [Object(&[MachineSet], live::blocked_scale_up)];
    "selector" Admission [
        Object(SELECTORS, selectors::syntax),
        Object(&[ClusterResourceSet, MachineHealthCheck], selectors::not_empty),
        Object(SELECTING_POOLS, selectors::matches_template),
    ];
    "selector-ownership" Admission [Object(SELECTING_POOLS, selectors::keeps_its_machines)];
    "shared-node-value" Boot [Kubeadm(drift::shared_node_name), Kubeadm(drift::shared_node_address)];
    "suppression" Input [];
    "topology" Admission [
        Object(&[Cluster], topology::names_a_class),
        Object(&[Cluster], topology::upgrade_concurrency),
        Object(&[Cluster], topology::worker_classes),
    ];
    "topology-variable" Admission [Object(&[Cluster], values::variables)];
    "unknown-field" Input [];
    "unknown-flag" Boot [Args(flags::names)];
    "unknown-kind" Input [];
    "unmounted-file" Boot [Args(mounts::file_flags), Kubeadm(mounts::path_types)];
    "unowned-arg-update" Admission [
        Update(CONTROL_PLANES, live::changed_arg_on_unowned_spec),
        Update(&[KubeadmConfig, KubeadmConfigTemplate], live::changed_arg_on_unowned_spec),
    ];
    "version-change" Admission [
        Update(&[KubeadmControlPlane], versions::control_plane),
        Update(&[Cluster], versions::topology),
    ];
    "version-format" Boot [
        Object(MACHINES, machines::version_format),
        Object(&[Cluster, KubeadmControlPlane], machines::version_format),
        Kubeadm(node::cluster::version),
    ];
    "version-skew" Admission [Object(POOLS, skew::pool_version)];
    "wrong-type" Input [];
    "yaml-syntax" Input [];
}
