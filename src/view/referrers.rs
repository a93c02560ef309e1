//! Where each kind keeps its references.

use super::class::Class;
use super::machines::Machines;
use super::reference::Reference;
use crate::model::{Kind, Object};

impl<'a> Reference<'a> {
    /// The infrastructure, bootstrap, control plane and template references of an object.
    pub fn all_in(object: &'a Object) -> Vec<Self> {
        let spec = object.spec();
        let mut references = match object.kind {
            Kind::Cluster => vec![
                Self(spec.get("infrastructureRef")),
                Self(spec.get("controlPlaneRef")),
            ],
            Kind::KubeadmControlPlane => vec![Self::control_plane_machines(object)],
            Kind::ClusterClass => Class(object)
                .templates()
                .into_iter()
                .map(|used| used.reference)
                .collect(),
            kind if Machines::KINDS.contains(&kind) => {
                vec![
                    Machines(object).bootstrap(),
                    Machines(object).infrastructure(),
                ]
            }
            Kind::Other => Self::provider_machines(object).into_iter().collect(),
            _ => Vec::new(),
        };
        references.retain(|reference| reference.0.node().is_ok());
        references
    }
}
