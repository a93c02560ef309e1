//! The API endpoint, which by contract an infrastructure cluster or a control plane may hold.

use super::frozen::{edits, refusing_row};
use super::networks::{ClusterRange, cluster_ranges};
use super::place::BuiltIn;
use crate::grammar::net;
use crate::model::{Field, Object, OrDefault, Outcome, Part, Read, Skip, each};
use crate::rules::Context;
use crate::view::{Hosted, Kubeadm, Reference};

const DEFAULT_PORT: i64 = 6443;

pub fn changed(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    if !matches!(
        Part::of(&new.kind_name),
        Part::InfrastructureCluster | Part::ControlPlane
    ) {
        return Ok(());
    }
    for edit in edits(new, old, cx) {
        let is_refused =
            BuiltIn::of(new, cx).is_ok_and(|known| refusing_row(known, old, &edit).is_some());
        let is_endpoint = edit.is_under(["spec", "controlPlaneEndpoint"].into_iter());
        // A first assignment is no change, and neither is leaving out what a controller filled in.
        if is_endpoint && edit.was_set && !is_refused && edit.field(new).has_content()? {
            cx.warn(
                "changed-endpoint",
                edit.field(new),
                "certificates and kubeconfigs keep the old endpoint, so after this change new machines cannot join",
                "restore the old value, or create a new cluster",
            )
            .related(edit.field(old), "the old value");
        }
    }
    Ok(())
}

/// A host, and the field that names it.
pub struct Endpoint<'a> {
    pub field: Field<'a>,
    pub host: &'a str,
    pub port: Read<i64>,
}

impl<'a> Endpoint<'a> {
    fn in_spec(holder: &'a Object) -> Read<Self> {
        let endpoint = holder.spec().get("controlPlaneEndpoint");
        let field = endpoint.get("host");
        Ok(Self {
            field,
            host: field.filled()?,
            port: endpoint.get("port").int().or_default(DEFAULT_PORT),
        })
    }

    fn in_kubeadm(control_plane: &'a Object) -> Read<Self> {
        let kubeadm = Kubeadm::inside(control_plane).ok_or(Skip::Absent)?;
        let field = kubeadm.cluster.get("controlPlaneEndpoint");
        let text = field.filled()?;
        let port = net::split_host_port(text).map(|(_, port)| port.parse());
        Ok(Self {
            field,
            host: net::host_of(text),
            port: port.map_or(Ok(DEFAULT_PORT), |port| port.map_err(|_| Skip::Unknown)),
        })
    }

    fn in_hosted(control_plane: &'a Object) -> Read<Self> {
        let (field, port) = Hosted::of(control_plane)?.endpoint();
        let host = field.filled()?;
        Ok(Self { field, host, port })
    }

    /// The Cluster's own, or else that of its infrastructure cluster or its control plane.
    pub fn of(
        cluster: &'a Object,
        infrastructure: Option<&'a Object>,
        control_plane: Option<&'a Object>,
    ) -> Read<Self> {
        Self::in_spec(cluster)
            .or_else(|_| Self::in_spec(infrastructure.ok_or(Skip::Unknown)?))
            .or_else(|_| {
                let control_plane = control_plane.ok_or(Skip::Unknown)?;
                Self::in_spec(control_plane)
                    .or_else(|_| Self::in_kubeadm(control_plane))
                    .or_else(|_| Self::in_hosted(control_plane))
            })
    }
}

pub fn inside_a_range(cluster: &Object, cx: &mut Context) -> Outcome {
    let network = cluster.spec().get("clusterNetwork");
    // The Cluster's own endpoint is checked with its ranges.
    if !network.is_set()?
        || cluster
            .spec()
            .at("controlPlaneEndpoint.host")
            .has_content()?
    {
        return Ok(());
    }
    let [infrastructure, control_plane] = ["infrastructureRef", "controlPlaneRef"].map(|key| {
        cx.scope
            .target(Reference(cluster.spec().get(key)))
            .into_iter()
            .next()
    });
    let endpoint = Endpoint::of(cluster, infrastructure, control_plane)?;
    let address = net::parse_ip(endpoint.host).ok_or(Skip::Absent)?;
    each(cluster_ranges(cluster), |found| {
        let ClusterRange {
            holder,
            block,
            range,
        } = found?;
        if range.contains(address) {
            let message = format!(
                "the API endpoint lies inside the range {range}, so a {holder} can be given its address"
            );
            let help = "choose a range that is clear of the machines' network";
            cx.warn("endpoint-in-range", endpoint.field, message, help)
                .related(block, "the range");
        }
        Ok(())
    })
}
