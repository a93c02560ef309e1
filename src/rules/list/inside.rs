//! The rules on what is inside a node's files, its flags together, its certificates, and kind.

use crate::model::Kind::{LocalCluster, Other};
use crate::rules::inside::{
    admission, audit, authentication, authorization, certificates, combinations, containerd,
    credentials, encryption, files, kind, kind_patches, kubelet, patches, scheduler,
    server_network, static_pods, talos,
};
use crate::rules::rule::Check::{Args, ControlPlane, Flags, Kubeadm, Object};
use crate::rules::rule::rules;

rules! {
    "admission-config" Boot [ControlPlane(admission::configuration)];
    "audit-policy" Boot [ControlPlane(audit::policy)];
    "authentication-config" Boot [ControlPlane(authentication::configuration)];
    "authorization-config" Boot [ControlPlane(authorization::configuration)];
    "certificate" Boot NeverStale [
        ControlPlane(certificates::in_secrets),
        ControlPlane(certificates::in_etcd_files),
        Args(certificates::in_flagged_files),
    ];
    "containerd-config" Boot [Kubeadm(containerd::in_files), Object(&[LocalCluster], containerd::in_kind)];
    "credential-provider" Boot [Args(credentials::configuration)];
    "encryption-config" Boot [ControlPlane(encryption::configuration)];
    "etcd-peer-port" Boot [ControlPlane(certificates::peer_port)];
    "file-content" Boot [Kubeadm(files::sources), Kubeadm(files::emptied)];
    "file-syntax" Boot [Kubeadm(files::syntax)];
    "flag-combination" Boot [
        Args(combinations::under_kubeadm),
        Flags(combinations::elsewhere),
        Object(&[LocalCluster], kind::runtime_config),
    ];
    "host-dns" Boot [ControlPlane(server_network::service_names)];
    "kind-config" Admission [Object(&[LocalCluster], kind::fields)];
    "kind-patch" Admission [Object(&[LocalCluster], kind_patches::patches)];
    "kube-vip-address" Boot [ControlPlane(static_pods::kube_vip_address)];
    "kubeadm-patch" Boot [Kubeadm(patches::files), Kubeadm(patches::folder_is_set)];
    "kubelet-config" Boot NeedsVersion [Kubeadm(kubelet::under_kubeadm), Flags(kubelet::elsewhere)];
    "misnamed-file" Boot [Args(files::near_misses)];
    "scheduler-config" Boot [ControlPlane(scheduler::configuration)];
    "static-pod" Boot [Kubeadm(static_pods::pods)];
    "talos-patch" Admission [Object(&[Other], talos::patches)];
}
