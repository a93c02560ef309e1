//! The part that a kind plays in a cluster. Any provider's kinds show it by Cluster API's naming contract.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Cluster,
    Class,
    ControlPlane,
    /// A bootstrap configuration.
    Bootstrap,
    /// A provider's side of a Cluster.
    InfrastructureCluster,
    /// A provider's side of a Machine or a MachinePool.
    InfrastructureMachine,
    Other,
}

impl Part {
    /// The part of a kind, or of the objects that a template kind makes.
    pub fn of(kind: &str) -> Self {
        match Self::made_from(kind).unwrap_or(kind) {
            "Cluster" => Self::Cluster,
            "ClusterClass" => Self::Class,
            "Machine" | "MachinePool" | "ExtensionConfig" => Self::Other,
            kind if kind.ends_with("ControlPlane") => Self::ControlPlane,
            kind if kind.ends_with("Config") => Self::Bootstrap,
            kind if kind.ends_with("Cluster") => Self::InfrastructureCluster,
            kind if kind.ends_with("Machine") || kind.ends_with("MachinePool") => {
                Self::InfrastructureMachine
            }
            _ => Self::Other,
        }
    }

    /// The kind of the objects that a template kind makes; `None` if it is no template.
    pub fn made_from(kind: &str) -> Option<&str> {
        kind.strip_suffix("Template")
            .filter(|made| !made.is_empty())
    }

    pub fn is_template(kind: &str) -> bool {
        Self::made_from(kind).is_some()
    }
}
