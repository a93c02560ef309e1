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
use crate::rules::rule::Check::{Args, ControlPlane, Flags, Kubeadm, Object};
use crate::rules::rule::rules;
use crate::rules::{documents, etcd, node};

rules! {
    "address-overlap" Boot [
        Object(&[Cluster], addresses::overlap_in_cluster),
        Object(&[Cluster], endpoints::inside_a_range),
        Object(&[Cluster], networks::node_ranges),
        ControlPlane(addresses::overlap_in_file),
        Kubeadm(dns::cluster_dns),
    ];
    "address-range" Boot [
        Object(&[Cluster], cluster::ranges_parse),
        ControlPlane(addresses::syntax),
        ControlPlane(addresses::service_size),
        ControlPlane(addresses::pod_size),
        ControlPlane(addresses::pod_capacity),
        ControlPlane(server_network::address_family),
    ];
    "admission-plugin" Boot NeedsVersion [Flags(flag_values::admission_plugins)];
    "advertise-address" Boot [ControlPlane(hazards::advertise_address)];
    "anonymous-auth" Boot [ControlPlane(hazards::anonymous_auth)];
    "api-endpoint" Boot [
        ControlPlane(node::cluster::control_plane_endpoint),
        Object(&[Cluster], node::cluster::inherited_endpoint),
        Kubeadm(node::cluster::local_endpoints),
    ];
    "bootstrap-token" Admission [Kubeadm(discovery::token_form)];
    "certificate-names" Boot [ControlPlane(node::cluster::certificate_names)];
    "cloud-init" Boot [
        Kubeadm(cloud_init::encoded_variables),
        Kubeadm(cloud_init::file_owners),
        Kubeadm(user_data::jinja_syntax),
        Object(&[Other], user_data::raw_cloud_config),
    ];
    "duplicate-arg" Admission AnyRelease [Args(flags::duplicates)];
    "duplicate-key" Admission [Object(ANY, documents::duplicate_keys)];
    "etcd-disk" Boot [ControlPlane(hazards::etcd_disk)];
    "etcd-quorum" Boot AnyRelease [
        ControlPlane(etcd::quorum),
        ControlPlane(etcd::endpoint_quorum),
        Object(&[Scale], etcd::scale_quorum),
        Object(&[Cluster], etcd::topology_quorum),
        Object(&[Cluster], contract::even_topology),
        Object(&[Other], contract::even_replicas),
    ];
    "external-etcd" Boot AnyRelease NeedsVersion [
        ControlPlane(etcd::one_mode),
        ControlPlane(etcd::misplaced_settings),
        ControlPlane(etcd::client_files),
        ControlPlane(etcd::endpoints),
        ControlPlane(etcd::colliding_paths),
        ControlPlane(etcd::custom_ca_before_1_16),
    ];
    "feature-gate" Boot NeedsVersion [
        Flags(gates::in_flags),
        ControlPlane(gates::in_component_configs),
        ControlPlane(gates::of_kubeadm),
        Object(&[LocalCluster], kind::feature_gates),
    ];
    "flag-value" Boot [Flags(flag_values::values)];
    "frozen-registry" Boot [ControlPlane(node::cluster::frozen_registry)];
    "ignored-setting" Boot [Kubeadm(ignored::sections)];
    "image-repository" Boot [ControlPlane(node::cluster::image_repositories)];
    "in-tree-cloud-provider" Boot [Flags(flags::cloud_provider)];
    "join-credentials" Boot [Kubeadm(discovery::token_settings), Kubeadm(discovery::discovery)];
    "kube-proxy-config" Boot [ControlPlane(kube_proxy::values)];
    "kube-vip-kubeconfig" Boot NeedsVersion [ControlPlane(kube_vip::kubeconfig)];
    "kubeadm-documents" Admission [Kubeadm(documents::kinds_once)];
    "kubeadm-option" Boot [
        Kubeadm(registration::choices),
        Kubeadm(registration::skipped_phases),
        ControlPlane(node::cluster::key_type),
    ];
    "kubeadm-path" Boot [Kubeadm(node::cluster::absolute_paths)];

    "node-drift" Boot [
        Kubeadm(drift::cloud_provider),
        ControlPlane(drift::provider_id),
        ControlPlane(drift::bind_ports),
    ];
    "node-labels" Boot AnyRelease [
        Flags(labels::node_labels),
        Args(labels::undefined_variables),
        Object(&[LocalCluster], kind::node_labels),
    ];
    "node-registration" Boot [Kubeadm(registration::node_name), Kubeadm(registration::runtime_socket)];
    "node-taints" Boot [Flags(labels::taint_flag), Kubeadm(labels::taint_fields)];
    "script-variable" Admission [Kubeadm(substitution::script_variables)];
    "shared-node-value" Boot [Kubeadm(drift::shared_node_name), Kubeadm(drift::shared_node_address)];
    "unknown-flag" Boot NeedsVersion [
        Flags(flags::names),
        Args(flags::missing_names),
        ControlPlane(flags::etcd_image),
    ];
    "unmounted-file" Boot [Args(mounts::file_flags), ControlPlane(mounts::path_types)];
    "version-format" Boot [
        Object(MACHINES, machines::version_format),
        Object(&[Cluster, KubeadmControlPlane], machines::version_format),
        ControlPlane(node::cluster::version),
    ];
}
