//! Hetzner: regions, the endpoint without a load balancer, host selectors and placement groups.

use super::place::BuiltIn;
use super::selectors;
use crate::grammar::spelling;
use crate::model::{Object, OrDefault, Outcome, each};
use crate::rules::Context;
use crate::tables::providers::Effect;
use crate::view::Reference;

const ALLOW_EMPTY_ADDRESS: &str = "capi.syself.com/allow-empty-control-plane-address";

pub fn create(object: BuiltIn, cx: &mut Context) -> Outcome {
    match object.kind.name() {
        "HetznerCluster" => each([one_network_zone, has_an_address], |check| {
            check(object, cx)
        }),
        "HetznerBareMetalMachine" | "HetznerBareMetalMachineTemplate"
            if !object.awaits_patches(cx) =>
        {
            selectors::keys(
                object.spec().get("hostSelector"),
                &object.meeting(Effect::Late),
                cx,
            )
        }
        _ => Ok(()),
    }
}

fn network_zone(region: &str) -> &str {
    match region {
        "fsn1" | "hel1" | "nbg1" => "eu-central",
        // Each of the others is alone in its zone.
        other => other,
    }
}

fn one_network_zone(object: BuiltIn, cx: &mut Context) -> Outcome {
    let regions = object.spec().get("controlPlaneRegions");
    let zones: Vec<&str> = regions
        .items()
        .flat_map(|region| region.str())
        .map(network_zone)
        .collect();
    let has_network = object.base().get("hcloudNetwork").get("enabled").is_set()?;
    if !has_network && zones.iter().any(|zone| *zone != zones[0]) {
        cx.refuse(
            "network-zones",
            regions,
            "these regions lie in more than one network zone",
            "choose regions of one zone",
        );
    }
    Ok(())
}

fn has_an_address(object: BuiltIn, cx: &mut Context) -> Outcome {
    if object
        .object
        .annotation(ALLOW_EMPTY_ADDRESS)
        .str()
        .or_default("")?
        == "true"
    {
        return Ok(());
    }
    let regions = object.spec().get("controlPlaneRegions");
    if regions.is_set()? && !regions.has_content()? {
        cx.refuse(
            "no-region",
            regions,
            "the control plane has no region",
            "name at least one",
        );
    }
    let balancer = object.base().get("controlPlaneLoadBalancer");
    let host = object.spec().at("controlPlaneEndpoint.host");
    if balancer.get("enabled").value()? == "false" && !host.has_content()? {
        cx.refuse(
            "no-endpoint",
            host,
            "there is neither a load balancer nor an endpoint",
            "set `controlPlaneEndpoint`, or enable the load balancer",
        );
    }
    Ok(())
}

pub fn placement_group(template: BuiltIn, cluster: &Object, cx: &mut Context) -> Outcome {
    let field = template.spec().get("placementGroupName");
    let name = field.filled()?;
    let infrastructure = cx
        .scope
        .target(Reference(cluster.spec().get("infrastructureRef")))?;
    let groups = infrastructure.spec().get("hcloudPlacementGroups");
    if groups.item_named("name", name).optional()?.is_none() {
        let message = format!(
            "the HetznerCluster has no placement group `{name}`, so these servers are never created"
        );
        let known = groups.items().flat_map(|group| group.get("name").str());
        cx.warn(
            "no-placement-group",
            field,
            message,
            format!(
                "add it to `hcloudPlacementGroups`, or {}",
                spelling::suggest(name, known)
            ),
        )
        .related(groups, "its placement groups");
    }
    Ok(())
}
