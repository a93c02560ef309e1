//! Where each kind keeps its references.

use super::class::Class;
use super::machines::Machines;
use super::reference::Reference;
use crate::model::{Kind, Object};

impl<'a> Reference<'a> {
    /// The infrastructure, bootstrap, control plane and template references of an object.
    pub fn all_in(object: &'a Object) -> impl Iterator<Item = Self> {
        let mut of_class = Vec::new();
        let own = match object.kind {
            Kind::Cluster => [
                Some(Self(object.spec().get("infrastructureRef"))),
                Some(Self(object.spec().get("controlPlaneRef"))),
            ],
            Kind::KubeadmControlPlane => [Some(Self::control_plane_machines(object)), None],
            Kind::ClusterClass => {
                of_class = Class(object).templates();
                [None, None]
            }
            kind if Machines::KINDS.contains(&kind) => [
                Some(Machines(object).bootstrap()),
                Some(Machines(object).infrastructure()),
            ],
            Kind::Other => [Self::provider_machines(object).ok(), None],
            _ => [None, None],
        };
        let of_class = of_class.into_iter().map(|used| used.reference);
        let all = own.into_iter().flatten().chain(of_class);
        all.filter(|reference| reference.0.node().is_ok())
    }
}
