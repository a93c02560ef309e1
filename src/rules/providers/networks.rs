//! The subnets that a provider makes for a cluster's machines, against the cluster's own ranges.

use crate::grammar::net::Cidr;
use crate::model::{Field, Object, Outcome, each};
use crate::rules::Context;
use crate::view::{Kubeadm, Reference};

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

pub fn node_ranges(cluster: &Object, cx: &mut Context) -> Outcome {
    let network = cluster.spec().get("clusterNetwork");
    network.node()?;
    let reference = Reference(cluster.spec().get("infrastructureRef"));
    each(subnets(cx.scope.target(reference)?), |field| {
        let Some(subnet) = Cidr::parse(field.str()?) else {
            return Ok(());
        };
        each(
            [("pods", "pod"), ("services", "Service")],
            |(key, holder)| {
                for (block, range) in Kubeadm::cluster_ranges(network.get(key).get("cidrBlocks"))? {
                    if range.overlaps(subnet) {
                        let message = format!(
                            "the range {range} overlaps the machines' subnet {subnet}, so a {holder} and a node can get one address"
                        );
                        cx.warn(
                            "holds-nodes",
                            block,
                            message,
                            "choose a range outside the nodes' network",
                        )
                        .related(field, "the machines' subnet");
                    }
                }
                Ok(())
            },
        )
    })
}
