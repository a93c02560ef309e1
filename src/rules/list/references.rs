//! The rules on references and selectors.

use super::kinds::{ANY, MACHINE_MAKERS, MACHINES, REFERRERS, SELECTING_POOLS, SELECTORS};
use crate::model::Kind::*;
use crate::rules::providers::{self, links};
use crate::rules::rule::Check::Object;
use crate::rules::rule::rules;
use crate::rules::{references, selectors};

rules! {
    "cluster-secret" Admission [
        Object(&[ClusterResourceSet], references::resource_set_secrets),
        Object(&[Secret], references::kubeconfig_secret),
    ];
    "duplicate-object" Admission [Object(ANY, references::identity)];
    "health-threshold" Admission [
        Object(&[MachineHealthCheck], selectors::health_threshold),
        Object(&[Cluster], selectors::topology_health_threshold),
    ];
    "kustomize-rename" Admission NeverStale [Object(REFERRERS, references::left_behind_by_rename)];
    "reference-kind" Admission [
        Object(MACHINES, references::kinds),
        Object(&[Cluster, KubeadmControlPlane, Other], references::kinds),
    ];
    "reference-name" Admission NeverStale [
        Object(REFERRERS, references::names),
        Object(&[Other], links::names),
        Object(MACHINE_MAKERS, providers::own_references),
    ];
    "selector" Admission [
        Object(SELECTORS, selectors::syntax),
        Object(&[ClusterResourceSet, MachineHealthCheck], selectors::not_empty),
        Object(SELECTING_POOLS, selectors::matches_template),
    ];
    "selector-ownership" Admission [Object(SELECTING_POOLS, selectors::keeps_its_machines)];
}
