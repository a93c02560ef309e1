//! Sets of kinds that several rows share.

use crate::model::Kind::{self, *};

pub const ANY: &[Kind] = &[];
pub const CONTROL_PLANES: &[Kind] = &[KubeadmControlPlane, KubeadmControlPlaneTemplate];
pub const POOLS: &[Kind] = &[MachineDeployment, MachineSet, MachinePool];
pub const SELECTING_POOLS: &[Kind] = &[MachineDeployment, MachineSet];
pub const MACHINES: &[Kind] = &[Machine, MachineDeployment, MachineSet, MachinePool];
/// What may make machines from a template: any provider's control plane is of another kind.
pub const MACHINE_MAKERS: &[Kind] = &[
    KubeadmControlPlane,
    MachineDeployment,
    MachineSet,
    MachinePool,
    Other,
];
pub const TOPOLOGIES: &[Kind] = &[Cluster, ClusterClass];
pub const REFERRERS: &[Kind] = &[
    Cluster,
    ClusterClass,
    KubeadmControlPlane,
    Machine,
    MachineDeployment,
    MachineHealthCheck,
    MachineSet,
    MachinePool,
    Other,
];
pub const SELECTORS: &[Kind] = &[
    ClusterResourceSet,
    ExtensionConfig,
    MachineDeployment,
    MachineDrainRule,
    MachineHealthCheck,
    MachineSet,
];
