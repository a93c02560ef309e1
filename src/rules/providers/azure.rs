//! Azure: SSH keys, and subnets and network interfaces with their defaults.

use base64::Engine;
use rustc_hash::FxHashMap;

use super::azure_balancers;
use super::place::BuiltIn;
use crate::grammar::net::{self, Cidr};
use crate::grammar::spelling;
use crate::grammar::version::Release;
use crate::model::{Field, Kind, Object, OrDefault, Outcome, Read, Skip, each};
use crate::rules::Context;
use crate::view::{self, Kubeadm, Machines, Reference};

const DEFAULT_NETWORK: &str = "10.0.0.0/8";
const FIRST_WITH_FLEXIBLE_POOLS: Release = Release::v1(26);

pub fn create(object: BuiltIn, cx: &mut Context) -> Outcome {
    match object.kind.name() {
        "AzureMachine" | "AzureMachineTemplate" => ssh_key(object.spec().get("sshPublicKey"), cx),
        "AzureMachinePool" => {
            _ = flexible_version(object, cx);
            ssh_key(object.spec().at("template.sshPublicKey"), cx)
        }
        "AzureCluster" => each(
            [
                subnets_inside_network,
                internal_address,
                repeated_peerings,
                private_endpoints,
                azure_balancers::frontend_count,
                azure_balancers::node_outbound,
            ],
            |check| check(object, cx),
        ),
        "AzureClusterTemplate" => each(
            [
                subnet_roles,
                subnets_inside_network,
                azure_balancers::node_outbound,
            ],
            |check| check(object, cx),
        ),
        _ => Ok(()),
    }
}

pub fn ssh_key(field: Field, cx: &mut Context) -> Outcome {
    let decoded =
        base64::engine::general_purpose::STANDARD.decode(field.filled()?.replace(['\n', '\r'], ""));
    // Every key's body starts with the length of its type's name.
    if !decoded.is_ok_and(|line| String::from_utf8_lossy(&line).contains(" AAAA")) {
        cx.refuse(
            "ssh-key",
            field,
            "this is not a public key's line in base64",
            "write the output of `base64 -w0 key.pub`, or leave it empty for a generated key",
        );
    }
    Ok(())
}

/// The MachinePool beside a provider's pool that refers to it.
pub fn machine_pool<'a>(pool: &Object, cx: &Context<'a>) -> Read<Machines<'a>> {
    let mut pools = cx
        .scope
        .home()
        .of_kind(Kind::MachinePool.name())
        .map(Machines);
    let refers = |it: &Machines| {
        it.infrastructure()
            .wanted()
            .is_ok_and(|wanted| wanted.matches(pool))
    };
    pools.find(refers).ok_or(Skip::Absent)
}

fn flexible_version(object: BuiltIn, cx: &mut Context) -> Outcome {
    let mode = object.spec().get("orchestrationMode");
    if mode.str()? != "Flexible" {
        return Ok(());
    }
    let version = machine_pool(object.object, cx)?.version();
    let release = view::release(version)?;
    if release < FIRST_WITH_FLEXIBLE_POOLS {
        let fault = format!("a flexible scale set cannot run Kubernetes {release}");
        let help = format!("use {FIRST_WITH_FLEXIBLE_POOLS} or later, or the mode `Uniform`");
        cx.refuse("flexible-version", mode, fault, help)
            .related(version, "the version");
    }
    Ok(())
}

/// A range of a subnet, written or given by the defaulter.
struct SubnetRange<'a> {
    role: &'a str,
    range: Cidr,
    /// The range, or what lacks it.
    field: Field<'a>,
    is_default: bool,
}

fn subnet_ranges(object: BuiltIn) -> Read<Vec<SubnetRange>> {
    let list = object.spec().at("networkSpec.subnets");
    list.closed()?;
    let default = |role, second_octet: usize, field| {
        let range = Cidr::parse(&format!("10.{second_octet}.0.0/16")).ok_or(Skip::Unknown)?;
        Ok(SubnetRange {
            role,
            range,
            field,
            is_default: true,
        })
    };
    let (mut ranges, mut node_subnets) = (Vec::new(), 0);
    for subnet in list.items() {
        let role = subnet.get("role").str()?;
        node_subnets += usize::from(role == "node");
        let written = Kubeadm::cluster_ranges(subnet.get("cidrBlocks"))?;
        if written.is_empty() && role != "bastion" {
            ranges.push(default(
                role,
                if role == "node" { node_subnets } else { 0 },
                subnet,
            )?);
        }
        for (field, range) in written {
            ranges.push(SubnetRange {
                role,
                range,
                field,
                is_default: false,
            });
        }
    }
    let has_control_plane = object
        .spec()
        .get("controlPlaneEnabled")
        .bool()
        .or_default(true)?;
    for (role, second_octet, is_needed) in
        [("control-plane", 0, has_control_plane), ("node", 1, true)]
    {
        if is_needed
            && !ranges
                .iter()
                .any(|known| [role, "cluster"].contains(&known.role))
        {
            ranges.push(default(role, second_octet, list)?);
        }
    }
    Ok(ranges)
}

/// A template's defaulter adds a subnet for a missing role, but not the name that its webhook wants.
fn subnet_roles(template: BuiltIn, cx: &mut Context) -> Outcome {
    let subnets = template.spec().at("networkSpec.subnets");
    subnets.node()?;
    each(["control-plane", "node"], |role| {
        if subnets.item_named("role", role).optional()?.is_none() {
            let fault = format!("no subnet has the role `{role}`");
            let help = "add one with a `name`; a template needs both roles, even beside `cluster`";
            cx.refuse("subnet-role", subnets, fault, help);
        }
        Ok(())
    })
}

fn subnets_inside_network(object: BuiltIn, cx: &mut Context) -> Outcome {
    let blocks = object.spec().at("networkSpec.vnet.cidrBlocks");
    let mut network: Vec<Cidr> = Kubeadm::cluster_ranges(blocks)?
        .into_iter()
        .map(|(_, range)| range)
        .collect();
    if network.is_empty() {
        network.extend(Cidr::parse(DEFAULT_NETWORK));
    }
    for subnet in subnet_ranges(object)? {
        if !network
            .iter()
            .any(|range| range.contains(subnet.range.address))
        {
            let origin = if subnet.is_default {
                "the default range"
            } else {
                "the range"
            };
            let fault = format!(
                "{origin} {} of the {} subnet starts outside the virtual network {}",
                subnet.range, subnet.role, network[0]
            );
            cx.refuse(
                "subnet-range",
                subnet.field,
                fault,
                "give each subnet `cidrBlocks` inside those of the `vnet`",
            )
            .related(blocks, "the virtual network");
        }
    }
    Ok(())
}

fn internal_address(object: BuiltIn, cx: &mut Context) -> Outcome {
    let balancer = object.spec().at("networkSpec.apiServerLB");
    if balancer.get("type").str()? != "Internal" {
        return Ok(());
    }
    let (field, text) = azure_balancers::first_address(balancer.get("frontendIPs"))?;
    let holds = |range: Cidr| net::parse_ip(text).is_some_and(|address| range.contains(address));
    let mut ranges = subnet_ranges(object)?;
    ranges.retain(|subnet| ["control-plane", "cluster"].contains(&subnet.role));
    if !ranges.is_empty() && !ranges.iter().any(|subnet| holds(subnet.range)) {
        let fault =
            format!("the load balancer's address {text} lies outside the control plane's subnet");
        cx.refuse(
            "load-balancer-address",
            field,
            fault,
            format!("give it a `privateIP` inside {}", ranges[0].range),
        );
    }
    Ok(())
}

fn repeated_peerings(object: BuiltIn, cx: &mut Context) -> Outcome {
    let mut seen = FxHashMap::default();
    each(
        object.spec().at("networkSpec.vnet.peerings").items(),
        |peering| {
            let name = peering.get("remoteVnetName");
            let group = peering.get("resourceGroup").str().or_default("")?;
            if let Some(first) = seen.insert((group, name.str()?), name) {
                let fault = "two peerings lead to one network";
                cx.refuse("repeated-peering", name, fault, "delete one")
                    .related(first, "the other one");
            }
            Ok(())
        },
    )
}

/// The private endpoints of a subnet take their addresses from its ranges.
pub fn endpoint_addresses(subnet: Field, ranges: &[Cidr], cx: &mut Context) -> Outcome {
    let first = ranges.first().ok_or(Skip::Absent)?;
    let endpoints = subnet.get("privateEndpoints").items();
    each(
        endpoints.flat_map(|it| it.get("privateIPAddresses").items()),
        |field| {
            let is_inside = |address| ranges.iter().any(|range| range.contains(address));
            if !net::parse_ip(field.str()?).is_some_and(is_inside) {
                let fault = "this is no address of the endpoint's subnet";
                cx.refuse(
                    "endpoint-address",
                    field,
                    fault,
                    format!("write one inside {first}"),
                );
            }
            Ok(())
        },
    )
}

fn private_endpoints(object: BuiltIn, cx: &mut Context) -> Outcome {
    each(object.spec().at("networkSpec.subnets").items(), |subnet| {
        let written = Kubeadm::cluster_ranges(subnet.get("cidrBlocks"))?;
        let ranges: Vec<Cidr> = written.into_iter().map(|(_, range)| range).collect();
        endpoint_addresses(subnet, &ranges, cx)
    })
}

pub fn subnet_names(template: BuiltIn, cluster: &Object, cx: &mut Context) -> Outcome {
    let infrastructure = cx
        .scope
        .target(Reference(cluster.spec().get("infrastructureRef")))?;
    let subnets = infrastructure.spec().at("networkSpec.subnets");
    subnets.node()?;
    subnets.closed()?;
    // The defaulter names a subnet that has no name, and adds one for a missing role.
    let known: Vec<&str> = subnets
        .items()
        .map(|subnet| subnet.get("name").filled())
        .collect::<Read<_>>()?;
    let interfaces = template.spec().get("networkInterfaces").items();
    each(interfaces.chain([template.spec()]), |holder| {
        let field = holder.get("subnetName");
        let name = field.filled()?;
        if !known.contains(&name) && !name.starts_with(infrastructure.name.as_str()) {
            let message = format!(
                "the AzureCluster has no subnet `{name}`, so these machines get no network interface"
            );
            cx.warn(
                "no-subnet",
                field,
                message,
                spelling::suggest(name, known.iter().copied()),
            )
            .related(subnets, "its subnets");
        }
        Ok(())
    })
}
