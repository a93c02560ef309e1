//! The rules on what is inside a node's files, its flags together, its certificates, and kind.

use crate::model::Kind::{LocalCluster, Other};
use crate::rules::inside::{
    admission, audit, authentication, authorization, certificates, combinations, containerd,
    credentials, encryption, files, kind, kind_patches, kubelet, patches, scheduler,
    server_network, static_pods, talos,
};
use crate::rules::rule::Check::{Args, ControlPlane, Flags, Given, Kubeadm, Object};
use crate::rules::rule::rules;

rules! {
    "admission-config" Boot [
        Given(&["admission-control-config-file", "enable-admission-plugins"], &ControlPlane(admission::configuration)),
    ];
    "audit-policy" Boot [Given(&["audit-policy-file"], &ControlPlane(audit::policy))];
    "authentication-config" Boot [
        Given(&["authentication-config"], &ControlPlane(authentication::configuration)),
    ];
    "authorization-config" Boot [
        Given(&["authorization-config"], &ControlPlane(authorization::configuration)),
    ];
    "certificate" Boot NeverStale [
        ControlPlane(certificates::in_secrets),
        Given(&["external"], &ControlPlane(certificates::in_etcd_files)),
        Given(&["files"], &Args(certificates::in_flagged_files)),
    ];
    "containerd-config" Boot [
        Given(&["files"], &Kubeadm(containerd::in_files)),
        Object(&[LocalCluster], containerd::in_kind),
    ];
    "credential-provider" Boot [
        Given(&["image-credential-provider-config"], &Args(credentials::configuration)),
    ];
    "encryption-config" Boot [
        Given(&["encryption-provider-config"], &ControlPlane(encryption::configuration)),
    ];
    "etcd-peer-port" Boot [Given(&["external"], &ControlPlane(certificates::peer_port))];
    "file-content" Boot [
        Given(&["files"], &Kubeadm(files::sources)),
        Given(&["files"], &Kubeadm(files::emptied)),
    ];
    "file-syntax" Boot [Given(&["files"], &Kubeadm(files::syntax))];
    "flag-combination" Boot [
        Args(combinations::under_kubeadm),
        Flags(combinations::elsewhere),
        Object(&[LocalCluster], kind::runtime_config),
    ];
    "host-dns" Boot [ControlPlane(server_network::service_names)];
    "kind-config" Admission [Object(&[LocalCluster], kind::fields)];
    "kind-patch" Admission [Object(&[LocalCluster], kind_patches::patches)];
    "kube-vip-address" Boot [Given(&["files"], &ControlPlane(static_pods::kube_vip_address))];
    "kubeadm-patch" Boot [
        Given(&["patches"], &Kubeadm(patches::files)),
        Given(&["files"], &Kubeadm(patches::folder_is_set)),
    ];
    "kubelet-config" Boot NeedsVersion [Kubeadm(kubelet::under_kubeadm), Flags(kubelet::elsewhere)];
    "misnamed-file" Boot [Given(&["files"], &Args(files::near_misses))];
    "scheduler-config" Boot [Given(&["config"], &ControlPlane(scheduler::configuration))];
    "static-pod" Boot [Given(&["files"], &Kubeadm(static_pods::pods))];
    "talos-patch" Admission [Object(&[Other], talos::patches)];
}
