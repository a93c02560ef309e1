//! The rules on what a node is given.

use super::kinds::{ANY, MACHINES};
use crate::model::Kind::*;
use crate::rules::admission::{cluster, machines};
use crate::rules::inside::{kind, server_network};
use crate::rules::node::{
    addresses, cloud_init, discovery, dns, drift, flag_values, flags, gates, hazards, ignored,
    kube_proxy, kube_vip, labels, mounts, registration, substitution, user_data,
};
use crate::rules::providers::{contract, endpoints, networks};
use crate::rules::rule::Check::{Args, ControlPlane, Flags, Given, Kubeadm, Object};
use crate::rules::rule::rules;
use crate::rules::{documents, etcd, node};

rules! {
    "address-overlap" Boot [
        Object(&[Cluster], addresses::overlap_in_cluster),
        Object(&[Cluster], endpoints::inside_a_range),
        Object(&[Cluster], networks::node_ranges),
        ControlPlane(addresses::overlap_in_file),
        Given(&["cluster-dns"], &Kubeadm(dns::cluster_dns)),
    ];
    "address-range" Boot [
        Object(&[Cluster], cluster::ranges_parse),
        ControlPlane(addresses::syntax),
        ControlPlane(addresses::service_size),
        ControlPlane(addresses::pod_size),
        ControlPlane(addresses::pod_capacity),
        Given(&["advertise-address", "advertiseAddress"], &ControlPlane(server_network::address_family)),
    ];
    "admission-plugin" Boot NeedsVersion [
        Given(&["enable-admission-plugins", "disable-admission-plugins"], &Flags(flag_values::admission_plugins)),
    ];
    "advertise-address" Boot [ControlPlane(hazards::advertise_address)];
    "anonymous-auth" Boot [Given(&["anonymous-auth"], &ControlPlane(hazards::anonymous_auth))];
    "api-endpoint" Boot [
        ControlPlane(node::cluster::control_plane_endpoint),
        Object(&[Cluster], node::cluster::inherited_endpoint),
        Given(&["localAPIEndpoint"], &Kubeadm(node::cluster::local_endpoints)),
    ];
    "bootstrap-token" Admission [Given(&["bootstrapTokens"], &Kubeadm(discovery::token_form))];
    "certificate-names" Boot [ControlPlane(node::cluster::certificate_names)];
    "cloud-init" Boot [
        Given(&["encoding"], &Kubeadm(cloud_init::encoded_variables)),
        Given(&["users"], &Kubeadm(cloud_init::file_owners)),
        Kubeadm(user_data::jinja_syntax),
        Object(&[Other], user_data::raw_cloud_config),
    ];
    "duplicate-arg" Admission AnyRelease [Args(flags::duplicates)];
    "duplicate-key" Admission [Object(ANY, documents::duplicate_keys)];
    "etcd-disk" Boot [ControlPlane(hazards::etcd_disk)];
    "etcd-quorum" Boot AnyRelease [
        ControlPlane(etcd::quorum),
        Given(&["external"], &ControlPlane(etcd::endpoint_quorum)),
        Object(&[Scale], etcd::scale_quorum),
        Object(&[Cluster], etcd::topology_quorum),
        Object(&[Cluster], contract::even_topology),
        Object(&[Other], contract::even_replicas),
    ];
    "external-etcd" Boot AnyRelease NeedsVersion [
        Given(&["external"], &ControlPlane(etcd::one_mode)),
        ControlPlane(etcd::misplaced_settings),
        Given(&["external"], &ControlPlane(etcd::client_files)),
        Given(&["external"], &ControlPlane(etcd::endpoints)),
        Given(&["external"], &ControlPlane(etcd::colliding_paths)),
        ControlPlane(etcd::custom_ca_before_1_16),
    ];
    "feature-gate" Boot NeedsVersion [
        Given(&["feature-gates"], &Flags(gates::in_flags)),
        ControlPlane(gates::in_component_configs),
        ControlPlane(gates::of_kubeadm),
        Object(&[LocalCluster], kind::feature_gates),
    ];
    "flag-value" Boot [Flags(flag_values::values)];
    "frozen-registry" Boot [Given(&["imageRepository"], &ControlPlane(node::cluster::frozen_registry))];
    "ignored-setting" Boot [Kubeadm(ignored::sections)];
    "image-repository" Boot [Given(&["imageRepository"], &ControlPlane(node::cluster::image_repositories))];
    "in-tree-cloud-provider" Boot [Flags(flags::cloud_provider)];
    "join-credentials" Boot [
        Given(&["certificateKey", "bootstrapTokens"], &Kubeadm(discovery::token_settings)),
        Given(&["discovery"], &Kubeadm(discovery::discovery)),
    ];
    "kube-proxy-config" Boot [ControlPlane(kube_proxy::values)];
    "kube-vip-kubeconfig" Boot NeedsVersion [ControlPlane(kube_vip::kubeconfig)];
    "kubeadm-documents" Admission [Kubeadm(documents::kinds_once)];
    "kubeadm-option" Boot [
        Given(&["ignorePreflightErrors", "imagePullPolicy"], &Kubeadm(registration::choices)),
        Given(&["skipPhases"], &Kubeadm(registration::skipped_phases)),
        Given(&["encryptionAlgorithm"], &ControlPlane(node::cluster::key_type)),
    ];
    "kubeadm-path" Boot [
        Given(&["certificatesDir", "dataDir", "caCertPath"], &Kubeadm(node::cluster::absolute_paths)),
    ];

    "node-drift" Boot [
        Kubeadm(drift::cloud_provider),
        ControlPlane(drift::provider_id),
        ControlPlane(drift::bind_ports),
    ];
    "node-labels" Boot AnyRelease [
        Given(&["node-labels"], &Flags(labels::node_labels)),
        Given(&["node-labels"], &Args(labels::undefined_variables)),
        Object(&[LocalCluster], kind::node_labels),
    ];
    "node-registration" Boot [
        Kubeadm(registration::node_name),
        Given(&["criSocket"], &Kubeadm(registration::runtime_socket)),
    ];
    "node-taints" Boot [
        Given(&["register-with-taints"], &Flags(labels::taint_flag)),
        Given(&["taints"], &Kubeadm(labels::taint_fields)),
    ];
    "script-variable" Admission [Kubeadm(substitution::script_variables)];
    "shared-node-value" Boot [
        Kubeadm(drift::shared_node_name),
        Kubeadm(drift::shared_node_address),
    ];
    "unknown-flag" Boot NeedsVersion [
        Flags(flags::names),
        Args(flags::missing_names),
        ControlPlane(flags::etcd_image),
    ];
    "unmounted-file" Boot [Args(mounts::file_flags), Given(&["pathType"], &ControlPlane(mounts::path_types))];
    "version-format" Boot [
        Object(MACHINES, machines::version_format),
        Object(&[Cluster, KubeadmControlPlane], machines::version_format),
        ControlPlane(node::cluster::version),
    ];
}
