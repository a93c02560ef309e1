//! The subnets that a provider makes for a cluster's machines, against the cluster's own ranges.

use crate::grammar::net::Cidr;
use crate::model::{Field, Object, Outcome, Read, Skip, each};
use crate::rules::Context;
use crate::view::Reference;

/// The fields that hold the machines' subnets. On AWS and Azure, working clusters share those with their own ranges.
fn subnets(infrastructure: &Object) -> Vec<Field<'_>> {
    let spec = infrastructure.spec();
    let listed = |list, key| spec.at(list).items().map(move |item| item.get(key));
    match infrastructure.kind_name.as_str() {
        "OpenStackCluster" => listed("managedSubnets", "cidr")
            .chain([spec.get("nodeCidr")])
            .collect(),
        "HetznerCluster" if spec.at("hcloudNetwork.enabled").bool() == Ok(true) => {
            vec![spec.at("hcloudNetwork.subnetCidrBlock")]
        }
        "GCPCluster" => listed("network.subnets", "cidrBlock").collect(),
        _ => Vec::new(),
    }
}

/// One of a Cluster's pod and Service ranges.
pub struct ClusterRange<'a> {
    /// What gets its addresses from it: a `pod` or a `Service`.
    pub holder: &'static str,
    pub block: Field<'a>,
    pub range: Cidr,
}

pub fn cluster_ranges(cluster: &Object) -> impl Iterator<Item = Read<ClusterRange<'_>>> {
    let network = cluster.spec().get("clusterNetwork");
    [("pods", "pod"), ("services", "Service")]
        .into_iter()
        .flat_map(move |(key, holder)| {
            network
                .get(key)
                .get("cidrBlocks")
                .items()
                .map(move |block| {
                    let range = Cidr::parse(block.str()?).ok_or(Skip::Unknown)?;
                    Ok(ClusterRange {
                        holder,
                        block,
                        range,
                    })
                })
        })
}

pub fn node_ranges(cluster: &Object, cx: &mut Context) -> Outcome {
    cluster.spec().get("clusterNetwork").node()?;
    let reference = Reference(cluster.spec().get("infrastructureRef"));
    each(subnets(cx.scope.target(reference)?), |field| {
        let subnet = Cidr::parse(field.str()?).ok_or(Skip::Absent)?;
        each(cluster_ranges(cluster), |found| {
            let ClusterRange {
                holder,
                block,
                range,
            } = found?;
            if range.overlaps(subnet) {
                let message = format!(
                    "the range {range} overlaps the machines' subnet {subnet}, so a {holder} and a node can get one address"
                );
                let help = "choose a range outside the nodes' network";
                cx.warn("holds-nodes", block, message, help)
                    .related(field, "the machines' subnet");
            }
            Ok(())
        })
    })
}
