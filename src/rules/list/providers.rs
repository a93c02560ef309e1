//! The rules that only providers' objects have. Their other checks are in the rows of the general rules.

use super::kinds::{MACHINE_MAKERS, POOLS};
use crate::model::Kind::*;
use crate::rules::providers::{self, aws_machines, checks, machines, pairings, ports};
use crate::rules::rule::Check::{Args, Given, Object, Update};
use crate::rules::rule::rules;

rules! {
    "closed-port" Admission NeverStale [Object(&[Cluster], ports::of_cluster)];
    "machine-image" Admission NeverStale [
        Object(MACHINE_MAKERS, machines::image_version),
        Object(MACHINE_MAKERS, machines::image_format),
        Object(POOLS, aws_machines::eks_image),
        Object(&[Other], aws_machines::secrets_manager),
        Object(&[Cluster], machines::topology_image_version),
    ];
    "provider-id" Admission NeverStale [
        Object(&[Cluster], machines::provider_id_in_cluster),
        Object(&[ClusterClass], machines::provider_id_in_class),
        Given(&["provider-id"], &Args(machines::provider_id_form)),
    ];
    "provider-pairing" Admission NeverStale [
        Object(&[Cluster], pairings::endpoint_owner),
        Object(&[Cluster], pairings::absent_cloud_controller),
        Object(MACHINE_MAKERS, aws_machines::user_data_size),
    ];
    "provider-rule" Admission [
        Object(&[Other], checks::rows),
        Object(&[Other], providers::own_checks),
        Update(&[Other], providers::own_update_checks),
    ];
    "unused-template" Admission NeverStale [Object(POOLS, pairings::unused_template)];
}
