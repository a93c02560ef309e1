//! Control planes that run as pods in another cluster.

use crate::model::{Field, Object, OrDefault, Read, Skip};

const K0SMOTRON_PORT: i64 = 30443;

/// A control plane whose `replicas` counts pods, and no machines.
#[derive(Clone, Copy)]
pub struct Hosted<'a>(&'a Object);

impl<'a> Hosted<'a> {
    pub fn has_kind(kind: &str) -> bool {
        ["KamajiControlPlane", "K0smotronControlPlane", "VCluster"].contains(&kind)
    }

    pub fn of(object: &'a Object) -> Read<Self> {
        match Self::has_kind(&object.kind_name) {
            true => Ok(Self(object)),
            false => Err(Skip::Absent),
        }
    }

    /// The address that it asks for, and its port if the control plane alone decides that.
    pub fn endpoint(self) -> (Field<'a>, Read<i64>) {
        let spec = self.0.spec();
        match self.0.kind_name.as_str() {
            "K0smotronControlPlane" => (
                spec.get("externalAddress"),
                spec.at("service.apiPort").int().or_default(K0SMOTRON_PORT),
            ),
            _ => (spec.at("network.serviceAddress"), Err(Skip::Absent)),
        }
    }
}
