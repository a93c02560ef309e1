//! The rules on what is inside a node's files, its flags together, its certificates, and kind.

use crate::model::Kind::LocalCluster;
use crate::rules::inside::{
    admission, audit, authentication, authorization, certificates, combinations, credentials,
    encryption, files, kind, kind_patches, kubelet, patches, scheduler, static_pods,
};
use crate::rules::rule::Check::{Args, Flags, Kubeadm, Object};
use crate::rules::rule::rules;

rules! {
    "admission-config" Boot [Kubeadm(admission::configuration)];
    "audit-policy" Boot [Kubeadm(audit::policy)];
    "authentication-config" Boot [Kubeadm(authentication::configuration)];
    "authorization-config" Boot [Kubeadm(authorization::configuration)];
    "certificate" Boot NeverStale [
        Kubeadm(certificates::in_secrets),
        Kubeadm(certificates::in_etcd_files),
        Args(certificates::in_flagged_files),
    ];
    "credential-provider" Boot [Args(credentials::configuration)];
    "encryption-config" Boot [Kubeadm(encryption::configuration)];
    "etcd-peer-port" Boot [Kubeadm(certificates::peer_port)];
    "file-content" Boot [Kubeadm(files::sources)];
    "file-syntax" Boot [Kubeadm(files::syntax)];
    "flag-combination" Boot [
        Args(combinations::under_kubeadm),
        Flags(combinations::elsewhere),
        Object(&[LocalCluster], kind::runtime_config),
    ];
    "kind-config" Admission [Object(&[LocalCluster], kind::fields)];
    "kind-patch" Admission [Object(&[LocalCluster], kind_patches::patches)];
    "kube-vip-address" Boot [Kubeadm(static_pods::kube_vip_address)];
    "kubeadm-patch" Boot [Kubeadm(patches::files), Kubeadm(patches::folder_is_set)];
    "kubelet-config" Boot NeedsVersion [Kubeadm(kubelet::under_kubeadm), Flags(kubelet::elsewhere)];
    "misnamed-file" Boot [Args(files::near_misses)];
    "scheduler-config" Boot [Kubeadm(scheduler::configuration)];
    "static-pod" Boot [Kubeadm(static_pods::pods)];
}
