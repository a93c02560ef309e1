//! Azure: a cluster's load balancers, and the zones that they and AKS's pools keep.

use std::ops::RangeInclusive;

use super::place::BuiltIn;
use crate::model::{Field, Object, OrDefault, Outcome, Read, Skip, any, each};
use crate::rules::Context;

const DEFAULT_INTERNAL_ADDRESS: &str = "10.0.0.100";
const DEFAULT_IDLE_MINUTES: i64 = 4;
const OUTBOUND_BOUNDS: [(&str, RangeInclusive<i64>); 2] = [
    ("idleTimeoutInMinutes", 4..=30),
    ("frontendIPsCount", 0..=16),
];

pub fn frontend_count(object: BuiltIn, cx: &mut Context) -> Outcome {
    let balancer = api_balancer(object.spec())?;
    let key = if is_internal(balancer)? {
        "privateIP"
    } else {
        "publicIP"
    };
    let addresses = balancer.get("frontendIPs").items().map(|it| it.get(key));
    if let Some(second) = addresses.filter(|it| it.has_content() == Ok(true)).nth(1) {
        let fault = format!("the API server's load balancer has a second `{key}`");
        cx.refuse("frontend-count", second, fault, "keep one");
    }
    Ok(())
}

/// The defaulter drops it from a cluster whose control plane is elsewhere.
fn api_balancer(spec: Field) -> Read<Field> {
    let is_enabled = spec.get("controlPlaneEnabled").bool().or_default(true)?;
    is_enabled
        .then(|| spec.at("networkSpec.apiServerLB"))
        .ok_or(Skip::Absent)
}

fn is_internal(balancer: Field) -> Read<bool> {
    Ok(balancer.get("type").str().or_default("Public")? == "Internal")
}

/// The webhook looks at it only where nodes have IPv6. Others leave through a NAT gateway.
fn checked_node_balancer(spec: Field) -> Read<Field> {
    let balancer = spec.at("networkSpec.nodeOutboundLB");
    balancer.node()?;
    let roles: &[&str] = match spec.object.kind_name.as_str() {
        "AzureCluster" => &["node", "cluster"],
        _ => &["node"],
    };
    let has_ipv6_nodes = |subnet: Field| {
        let blocks = subnet.get("cidrBlocks").items();
        Ok(roles.contains(&subnet.get("role").str()?)
            && any(blocks.map(|it| Ok(it.str()?.contains(':'))))?)
    };
    let is_checked = any(spec.at("networkSpec.subnets").items().map(has_ipv6_nodes))?;
    is_checked.then_some(balancer).ok_or(Skip::Absent)
}

pub fn node_outbound(object: BuiltIn, cx: &mut Context) -> Outcome {
    let balancer = checked_node_balancer(object.spec())?;
    each(OUTBOUND_BOUNDS, |(key, bounds)| {
        let field = balancer.get(key);
        if !bounds.contains(&field.int()?) {
            let fault = format!("the nodes' load balancer cannot have this `{key}`");
            let help = format!("use {} to {}", bounds.start(), bounds.end());
            cx.refuse("node-outbound", field, fault, help);
        }
        Ok(())
    })
}

pub fn update(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    let checks = [balancer_zones, private_address, node_outbound_change];
    each(checks, |check| check(new.spec(), old.spec(), cx))
}

fn balancer_zones(new: Field, old: Field, cx: &mut Context) -> Outcome {
    let (fault, help) = (
        "a load balancer's zones cannot change",
        "restore the old zones",
    );
    let pairs = [
        [new, old].map(api_balancer),
        [new, old].map(|spec| {
            let balancer = spec.at("networkSpec.nodeOutboundLB");
            balancer.node().map(|_| balancer)
        }),
    ];
    each(pairs, |[balancer, former]| {
        zones(balancer?, former?, fault, help, cx)
    })
}

/// Zones may be put in another order, and no more.
pub fn zones(new: Field, old: Field, fault: &str, help: &str, cx: &mut Context) -> Outcome {
    let [list, before] = [new, old].map(|holder| holder.get("availabilityZones"));
    if !is_left_alone(list, before)? && sorted_texts(list)? != sorted_texts(before)? {
        cx.refuse("zones", list, fault, help)
            .related(before, "the old zones");
    }
    Ok(())
}

fn sorted_texts<'a>(list: Field<'a>) -> Read<Vec<&'a str>> {
    list.closed()?;
    let mut texts: Vec<&str> = list.items().map(Field::str).collect::<Read<_>>()?;
    texts.sort_unstable();
    Ok(texts)
}

/// An apply leaves alone what only a dump has.
fn is_left_alone(field: Field, before: Field) -> Read<bool> {
    Ok(before.object.is_live() && !field.is_set()?)
}

fn private_address(new: Field, old: Field, cx: &mut Context) -> Outcome {
    let [balancer, former] = [api_balancer(new)?, api_balancer(old)?];
    let [list, old_list] = [balancer, former].map(|it| it.get("frontendIPs"));
    if !is_internal(balancer)? || !is_internal(former)? || is_left_alone(list, old_list)? {
        return Ok(());
    }
    let ((field, address), (before, was)) = (first_address(list)?, first_address(old_list)?);
    if address != was {
        let fault = format!("the API server's load balancer cannot move from {was}");
        cx.refuse(
            "private-address",
            field,
            fault,
            "restore the old address, or create a new cluster",
        )
        .related(before, "the old address");
    }
    Ok(())
}

/// An internal load balancer's address, and the field that has or lacks it.
pub fn first_address<'a>(frontends: Field<'a>) -> Read<(Field<'a>, &'a str)> {
    frontends.closed()?;
    match frontends.item(0).map(|first| first.get("privateIP")) {
        Some(field) => Ok((field, field.filled()?)),
        None => Ok((frontends, DEFAULT_INTERNAL_ADDRESS)),
    }
}

/// The defaulter overwrites its type, its SKU and its frontends.
fn node_outbound_change(new: Field, old: Field, cx: &mut Context) -> Outcome {
    let (balancer, former) = (
        checked_node_balancer(new)?,
        old.at("networkSpec.nodeOutboundLB"),
    );
    former.node()?;
    let cluster = new.object.metadata().get("name");
    each(["id", "name", "idleTimeoutInMinutes"], |key| {
        let [field, before] = [balancer, former].map(|it| it.get(key));
        let is_same = match key {
            "id" => field.str().or_default("")? == before.str().or_default("")?,
            "name" => {
                field.filled().or_default(cluster.str()?)?
                    == before.filled().or_default(cluster.str()?)?
            }
            _ => {
                field.int().or_default(DEFAULT_IDLE_MINUTES)?
                    == before.int().or_default(DEFAULT_IDLE_MINUTES)?
            }
        };
        if !is_same && !is_left_alone(field, before)? {
            let fault = format!("the nodes' load balancer cannot change its `{key}`");
            cx.refuse(
                "node-outbound-change",
                field,
                fault,
                "restore the old value",
            )
            .related(before, "the old state");
        }
        Ok(())
    })
}
