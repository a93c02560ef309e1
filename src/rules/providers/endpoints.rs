//! The API endpoint, which by contract an infrastructure cluster or a control plane may hold.

use super::frozen::{edits, refusing_row};
use super::place::BuiltIn;
use crate::grammar::net;
use crate::model::{Claim, Field, Object, OrDefault, Outcome, Part, Read, Skip, each};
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
            BuiltIn::of(new, cx).is_ok_and(|known| refusing_row(known, &edit).is_some());
        let is_endpoint = edit.is_under(["spec", "controlPlaneEndpoint"].into_iter());
        // A first assignment is no change, and neither is leaving out what a controller filled in.
        if is_endpoint && edit.was_set && !is_refused && edit.field(new).has_content()? {
            cx.warn("changed-endpoint", 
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
struct Endpoint<'a> {
    field: Field<'a>,
    host: &'a str,
    port: Read<i64>,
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

    /// The endpoint of a Cluster that names none itself.
    fn of_parts(cluster: &Object, cx: &Context<'a>) -> Read<Self> {
        let part = |key| cx.scope.target(Reference(cluster.spec().get(key)));
        part("infrastructureRef")
            .and_then(Self::in_spec)
            .or_else(|_| {
                let control_plane = part("controlPlaneRef")?;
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
    let endpoint = Endpoint::of_parts(cluster, cx)?;
    let address = net::parse_ip(endpoint.host).ok_or(Skip::Absent)?;
    each(
        [("pods", "pod"), ("services", "Service")],
        |(key, holder)| {
            for (block, range) in Kubeadm::cluster_ranges(network.get(key).get("cidrBlocks"))? {
                if range.contains(address) {
                    let message = format!(
                        "the API endpoint lies inside the range {range}, so a {holder} can be given its address"
                    );
                    cx.warn(
                        "endpoint-in-range",
                        endpoint.field,
                        message,
                        "choose a range that is clear of the machines' network",
                    )
                    .related(block, "the range");
                }
            }
            Ok(())
        },
    )
}

/// Each Cluster claims its endpoint; the finding is kept only if another claims it too.
pub fn shared(cluster: &Object, cx: &mut Context) -> Outcome {
    let name = cluster.metadata().get("name").str()?;
    let endpoint = Endpoint::in_spec(cluster).or_else(|_| Endpoint::of_parts(cluster, cx))?;
    let is_local = match net::parse_ip(endpoint.host) {
        Some(address) => address.is_loopback() || address.is_unspecified(),
        None => !endpoint.host.contains('.'),
    };
    if is_local {
        return Ok(());
    }
    let value = format!("{}:{}", endpoint.host, endpoint.port?);
    let message = format!(
        "another Cluster has the endpoint {value} too, so two control planes claim one address"
    );
    cx.warn(
        "shared",
        endpoint.field,
        message,
        "give each Cluster an address of its own",
    )
    .claim = Some(Box::new(Claim {
        value: value.into(),
        owner: name.into(),
    }));
    Ok(())
}
