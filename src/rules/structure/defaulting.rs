//! What Cluster API's defaulting webhooks put right before the schema is applied.

use crate::grammar::version::Release;
use crate::model::{Dialect, Kind, Origin};
use crate::schema::{Breach, Violation};

/// Whether a defaulting webhook, or the topology controller, puts it right before the schema is applied.
pub fn is_excused(violation: &Violation, capi: Release) -> bool {
    let object = violation.field.object;
    let is_empty_map = violation.breach == Breach::Empty
        && violation.field.written().is_some_and(|node| node.is_map());
    let is_lacking = violation.breach == Breach::Missing || is_empty_map;
    let is_blank = violation.field.str() == Ok("");
    if object.kind == Kind::Other && !object.is_from_class() {
        return false;
    }
    // That round trip certainly drops an optional string that is empty.
    if is_blank
        && capi < Release::v1(11)
        && violation.breach == Breach::Empty
        && is_lost_in_round_trip(violation, capi)
    {
        return true;
    }
    // A null from a class's patch has a finding of its own.
    let holds_a_null = || {
        violation
            .field
            .entries()
            .any(|entry| entry.is_set() == Ok(false))
    };
    if is_empty_map && matches!(object.origin, Origin::Topology(_)) && holds_a_null() {
        return true;
    }
    let path = violation.field.path().to_string();
    let is_strategy_type =
        path.ends_with("strategy.type") || path.ends_with("rolloutStrategy.type");
    match object.kind {
        // A provider's webhook may drop empty maps and lists, as v1beta1's conversion does. With no
        // Cluster, nothing shows that the template is ever used.
        _ if object.origin == Origin::Class
            || (object.is_from_class()
                && (object.kind == Kind::Other || object.dialect.is_older())) =>
        {
            (violation.breach == Breach::Empty && !is_blank) || is_strategy_type
        }
        Kind::KubeadmControlPlane => {
            (is_strategy_type && violation.breach != Breach::WrongType)
                || (is_empty_map && path.starts_with("spec.rollout") && !path.contains("before"))
        }
        Kind::MachineDeployment | Kind::MachineSet
            if path == "spec.selector" || path == "spec.template.metadata" =>
        {
            is_lacking
        }
        Kind::MachineDeployment => {
            (is_lacking || is_blank) && (is_strategy_type || path.starts_with("spec.rollout"))
        }
        // A variable with no value takes its class's default.
        Kind::Cluster => {
            violation.breach == Breach::Missing
                && path.contains("variables")
                && path.ends_with("].value")
        }
        // A class had a defaulter until 1.11, and its round trip wrote the zero value.
        Kind::ClusterClass => {
            is_lacking && capi < Release::v1(11) && violation.field.name() == "required"
        }
        Kind::MachineHealthCheck => is_empty_map && path == "spec.checks",
        Kind::ClusterResourceSet => is_blank && path == "spec.strategy",
        _ => false,
    }
}

/// A v1beta1 object with a defaulter makes a round trip through Go types, which fills or drops zero values.
pub fn is_lost_in_round_trip(violation: &Violation, capi: Release) -> bool {
    let field = violation.field;
    // Until 1.11 every kind had one, and it dropped every optional field that was empty.
    if capi < Release::v1(11)
        && field.object.kind.is_cluster_api()
        && violation.breach == Breach::Empty
    {
        return ![
            "",
            "class",
            "clusterName",
            "key",
            "kind",
            "name",
            "path",
            "unhealthyConditions",
        ]
        .contains(&field.name());
    }
    let kinds = [
        Kind::Machine,
        Kind::MachineDeployment,
        Kind::MachineSet,
        Kind::MachinePool,
        Kind::MachineHealthCheck,
    ];
    field.dialect() == Dialect::CapiV1Beta1
        && kinds.contains(&field.object.kind)
        && match violation.breach {
            Breach::Missing => ["infrastructureRef", "timeout"].contains(&field.name()),
            Breach::Empty => {
                ["failureDomain", "providerID", "version", "unhealthyRange"].contains(&field.name())
            }
            _ => false,
        }
}
