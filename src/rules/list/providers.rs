//! The rules that only providers' objects have. Their other checks are in the rows of the general rules.

use super::kinds::MACHINE_MAKERS;
use crate::model::Kind::*;
use crate::rules::providers::{self, checks, endpoints, machines};
use crate::rules::rule::Check::{Object, Update};
use crate::rules::rule::rules;

rules! {
    "machine-image" Admission NeverStale [
        Object(MACHINE_MAKERS, machines::image_version),
        Object(MACHINE_MAKERS, machines::image_format),
        Object(&[Cluster], machines::topology_image_version),
    ];
    "provider-id" Admission NeverStale [
        Object(&[Cluster], machines::provider_id_in_cluster),
        Object(&[ClusterClass], machines::provider_id_in_class),
    ];
    "provider-rule" Admission [
        Object(&[Other], checks::rows),
        Object(&[Other], providers::own_checks),
        Update(&[Other], providers::own_update_checks),
    ];
    "shared-endpoint" Admission NeverStale Repository [Object(&[Cluster], endpoints::shared)];
}
