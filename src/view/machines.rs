//! Machines, and the kinds that hold a template for them.

use super::layout::Layout;
use super::reference::Reference;
use crate::grammar::duration;
use crate::model::{Field, Kind, Object, Read, Skip, keys};

/// A Machine, MachineDeployment, MachineSet or MachinePool.
#[derive(Clone, Copy)]
pub struct Machines<'a>(pub &'a Object);

impl<'a> Machines<'a> {
    pub const POOLS: &'static [Kind] =
        &[Kind::MachineDeployment, Kind::MachineSet, Kind::MachinePool];
    pub const KINDS: &'static [Kind] = &[
        Kind::MachineDeployment,
        Kind::MachineSet,
        Kind::MachinePool,
        Kind::Machine,
    ];

    /// The map that holds each Machine's `metadata` and `spec`.
    pub fn template(self) -> Field<'a> {
        if self.0.kind == Kind::Machine {
            self.0.root()
        } else {
            self.0.root().down(keys!["spec", "template"])
        }
    }

    pub fn machine_spec(self) -> Field<'a> {
        self.0.root().down(match self.0.kind {
            Kind::Machine => keys!["spec"],
            _ => keys!["spec", "template", "spec"],
        })
    }

    pub fn labels(self) -> Field<'a> {
        self.template().down(keys!["metadata", "labels"])
    }

    pub fn version(self) -> Field<'a> {
        self.machine_spec().get("version")
    }

    pub fn replicas(self) -> Field<'a> {
        self.0.spec().get("replicas")
    }

    pub fn bootstrap(self) -> Reference<'a> {
        Reference(self.machine_spec().down(keys!["bootstrap", "configRef"]))
    }

    pub fn infrastructure(self) -> Reference<'a> {
        Reference(self.machine_spec().down(keys!["infrastructureRef"]))
    }

    /// Whether another object made this one, and answers for it.
    pub fn is_owned(self) -> bool {
        self.0
            .root()
            .down(keys!["metadata", "ownerReferences"])
            .items()
            .any(|owner| owner.get("kind").text() != Ok("Cluster"))
    }

    /// Whether the skip-preflight-checks annotation names `check`, or all of them.
    pub fn skips_preflight(object: &Object, check: &str) -> Read<bool> {
        match object.annotation(Self::SKIP_PREFLIGHT).str() {
            Ok(list) => Ok(list
                .split(',')
                .any(|name| name.trim() == check || name.trim() == "All")),
            Err(Skip::Absent) => Ok(false),
            Err(skip) => Err(skip),
        }
    }

    pub const SKIP_PREFLIGHT: &'static str = "machineset.cluster.x-k8s.io/skip-preflight-checks";
    pub const CLUSTER_LABEL: &'static str = "cluster.x-k8s.io/cluster-name";
    pub const CONTROL_PLANE_LABEL: &'static str = "cluster.x-k8s.io/control-plane";
    pub const MIN_SIZE: &'static str =
        "cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size";
    pub const MAX_SIZE: &'static str =
        "cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size";
}

/// How a MachineDeployment replaces machines: in its spec, a topology entry or a worker class.
#[derive(Clone, Copy)]
pub struct Rollout<'a>(pub Field<'a>);

impl<'a> Rollout<'a> {
    pub fn strategy(self) -> Field<'a> {
        Layout::Deployment.at(self.0, "rollout.strategy")
    }

    pub fn max_in_flight(self) -> Field<'a> {
        if self.0.object.kind == Kind::MachineDeployment {
            Layout::Deployment.at(self.0, "remediation.maxInFlight")
        } else {
            Layout::TopologyWorker.at(self.0, "healthCheck.remediation.maxInFlight")
        }
    }
}

/// A length of time, written as `10m` or as a number of seconds.
pub fn seconds(field: Field) -> Read<f64> {
    match field.int() {
        Ok(seconds) => Ok(seconds as f64),
        Err(_) => duration::seconds(field.str()?).ok_or(Skip::Unknown),
    }
}
