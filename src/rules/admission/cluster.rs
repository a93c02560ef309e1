//! A Cluster's own spec.

use crate::grammar::net::Cidr;
use crate::model::{Object, Outcome, each};
use crate::rules::Context;

pub fn has_parts(cluster: &Object, cx: &mut Context) -> Outcome {
    let spec = cluster.spec();
    let parts =
        ["controlPlaneRef", "infrastructureRef", "topology"].map(|key| spec.get(key).is_set());
    if cx.capi_is_at_least(11) && parts.iter().all(|is_set| *is_set == Ok(false)) {
        cx.refuse(
            "empty-cluster",
            spec,
            "this Cluster has no `controlPlaneRef`, `infrastructureRef` or `topology`",
            "set the two references, or a topology",
        );
    }
    Ok(())
}

pub fn ranges_parse(cluster: &Object, cx: &mut Context) -> Outcome {
    let network = cluster.spec().get("clusterNetwork");
    each(
        ["pods.cidrBlocks", "services.cidrBlocks"]
            .into_iter()
            .flat_map(|path| network.at(path).items()),
        |block| {
            if Cidr::parse_strictly(block.str()?).is_none() {
                cx.refuse(
                    "not-a-range",
                    block,
                    format!("`{}` is not an address range", block.str()?),
                    "write one range with its mask and no leading zeros, as in `10.244.0.0/16`",
                );
            }
            Ok(())
        },
    )
}
