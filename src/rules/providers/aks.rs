//! AKS: its networks, its pools and its version.

use super::place::BuiltIn;
use super::{azure, azure_balancers};
use crate::grammar::net::{self, Cidr};
use crate::grammar::version;
use crate::model::{Field, Finding, Object, OrDefault, Outcome, Read, Skip, any, each};
use crate::rules::Context;
use crate::view::Machines;

const RESERVED_LABELS: &str = "kubernetes.azure.com";

pub fn create(object: BuiltIn, cx: &mut Context) -> Outcome {
    let checks: &[fn(BuiltIn, &mut Context) -> Outcome] = match object.kind.name() {
        "AzureManagedControlPlane" => &[
            subnet_inside_network,
            ssh_key,
            empty_prefix,
            service_network,
            second_ranges,
        ],
        "AzureManagedControlPlaneTemplate" => &[subnet_inside_network],
        "AzureManagedMachinePool" => &[pool_name, node_labels, local_ports],
        "AzureManagedMachinePoolTemplate" => &[node_labels, local_ports],
        _ => &[],
    };
    each(checks, |check| check(object, cx))
}

fn ssh_key(object: BuiltIn, cx: &mut Context) -> Outcome {
    azure::ssh_key(object.spec().get("sshPublicKey"), cx)
}

/// The defaulter fills only a prefix that is left out.
fn empty_prefix(object: BuiltIn, cx: &mut Context) -> Outcome {
    let field = object.spec().get("dnsPrefix");
    if field.str()?.is_empty() {
        let help = "leave it out, and the object's name is used";
        cx.refuse("empty-prefix", field, "`dnsPrefix` is empty", help);
    }
    Ok(())
}

fn subnet_inside_network(object: BuiltIn, cx: &mut Context) -> Outcome {
    let network = object.spec().get("virtualNetwork");
    // Only the defaulter of the control plane itself looks at the mode.
    let is_overlay = object.kind.name() == object.made()
        && object.base().get("networkPluginMode").value()? == "overlay";
    let (outer, inner) = if is_overlay {
        ("10.224.0.0/12", "10.224.0.0/16")
    } else {
        ("10.0.0.0/8", "10.240.0.0/16")
    };
    let range = |field: Field, default| -> Read<Cidr> {
        Cidr::parse(field.filled().or_default(default)?).ok_or(Skip::Absent)
    };
    let (block, subnet_block) = (network.get("cidrBlock"), network.at("subnet.cidrBlock"));
    let (outer, inner) = (range(block, outer)?, range(subnet_block, inner)?);
    if !outer.contains(inner.address) {
        let fault = format!("the subnet {inner} starts outside the virtual network {outer}");
        let help = "give the subnet a `cidrBlock` inside that of the `virtualNetwork`";
        cx.refuse("subnet-range", subnet_block, fault, help);
    }
    azure::endpoint_addresses(network.get("subnet"), &[inner], cx)
}

/// The webhook finds the Cluster by a label, which Cluster API adds as soon as it sees the object.
fn refuse_once_labelled<'c>(
    object: BuiltIn,
    code: &str,
    field: Field,
    fault: String,
    help: String,
    cx: &'c mut Context,
) -> Read<&'c mut Finding> {
    Ok(if object.object.label(Machines::CLUSTER_LABEL).is_set()? {
        cx.refuse(code, field, fault, help)
    } else {
        let sentence =
            format!("{fault}, so the object is refused once it is labelled with its Cluster");
        cx.warn(code, field, sentence, help)
    })
}

fn service_network(object: BuiltIn, cx: &mut Context) -> Outcome {
    let field = object.spec().get("dnsServiceIP");
    let text = field.filled()?;
    let address = net::parse_ip(text).filter(|_| text.ends_with(".10"));
    let cluster = cx.scope.owner(object.object);
    let blocks = cluster.map(|it| it.spec().at("clusterNetwork.services.cidrBlocks"));
    let help = match blocks.and_then(|list| list.closed().map(|()| list.item(0))) {
        Ok(None) => "give the Cluster a Service range that holds it".to_owned(),
        Ok(Some(block)) => {
            let range = Cidr::parse(block.str()?).ok_or(Skip::Absent)?;
            if address.is_some_and(|address| range.contains(address)) {
                return Ok(());
            }
            format!("use an address in {range} that ends in `.10`")
        }
        Err(_) if address.is_none() => "use an address that ends in `.10`".to_owned(),
        Err(skip) => return Err(skip),
    };
    let fault = format!("AKS cannot give its DNS Service the address `{text}`");
    refuse_once_labelled(object, "dns-address", field, fault, help, cx)?
        .related_if(blocks.into_iter().next(), "the Service range");
    Ok(())
}

fn second_ranges(object: BuiltIn, cx: &mut Context) -> Outcome {
    let network = cx.scope.owner(object.object)?.spec().get("clusterNetwork");
    each(["pods", "services"], |key| {
        let second = network
            .get(key)
            .get("cidrBlocks")
            .item(1)
            .ok_or(Skip::Absent)?;
        let fault = format!("this control plane's Cluster has a second range for `{key}`");
        let (name, help) = (
            object.object.metadata().get("name"),
            "keep one range".to_owned(),
        );
        refuse_once_labelled(object, "second-range", name, fault, help, cx)?
            .related(second, "the second range");
        Ok(())
    })
}

fn pool_name(object: BuiltIn, cx: &mut Context) -> Outcome {
    let own = object.spec().get("name");
    let field = if own.has_content()? {
        own
    } else {
        object.object.metadata().get("name")
    };
    let name = field.filled()?;
    let longest = if object.base().get("osType").value()? == "Windows" {
        6
    } else {
        12
    };
    let is_plain = name.starts_with(|c: char| c.is_ascii_lowercase())
        && name
            .chars()
            .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit());
    if !object.object.is_from_class() && (name.len() > longest || !is_plain) {
        let help = format!(
            "set `spec.name` to at most {longest} small letters and digits, a letter first"
        );
        cx.refuse(
            "pool-name",
            field,
            format!("AKS cannot call a pool `{name}`"),
            help,
        );
    }
    Ok(())
}

fn node_labels(object: BuiltIn, cx: &mut Context) -> Outcome {
    each(object.spec().get("nodeLabels").entries(), |label| {
        if label.key().str()?.starts_with(RESERVED_LABELS) {
            let fault = format!("AKS keeps the labels under `{RESERVED_LABELS}` for itself");
            cx.refuse("reserved-label", label.key(), fault, "use another prefix");
        }
        Ok(())
    })
}

fn local_ports(object: BuiltIn, cx: &mut Context) -> Outcome {
    let field = object
        .spec()
        .at("linuxOSConfig.sysctls.netIpv4IPLocalPortRange");
    let fits = |(first, last): (&str, &str)| match (first.parse::<u32>(), last.parse::<u32>()) {
        (Ok(first @ 1024..=60999), Ok(last @ 32768..=65000)) => first <= last,
        _ => false,
    };
    if !field.str()?.split_once(' ').is_some_and(fits) {
        let help = "write a first port of 1024 to 60999, a space, and a last of 32768 to 65000";
        cx.refuse(
            "local-ports",
            field,
            "AKS cannot use this range of ports",
            help,
        );
    }
    Ok(())
}

pub fn update(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    let (now, before) = (BuiltIn::of(new, cx)?, BuiltIn::of(old, cx)?);
    let checks: &[fn(Field, Field, &mut Context) -> Outcome] = match now.kind.name() {
        "AzureManagedControlPlane" => &[downgrade, admin_groups, overlay],
        "AzureManagedControlPlaneTemplate" => &[downgrade, admin_groups],
        "AzureManagedMachinePool" => &[zones, last_system_pool],
        "AzureManagedMachinePoolTemplate" => &[zones],
        _ => &[],
    };
    each(checks, |check| check(now.spec(), before.spec(), cx))
}

fn downgrade(new: Field, old: Field, cx: &mut Context) -> Outcome {
    let [field, before] = [new, old].map(|spec| spec.get("version"));
    let read = |field: Field| version::strict(field.str()?).ok_or(Skip::Absent);
    let from = read(before)?;
    if read(field)? < from {
        let fault = format!("an AKS cluster cannot go down from {from}");
        cx.refuse("downgrade", field, fault, "restore the old version")
            .related(before, "the old version");
    }
    Ok(())
}

fn admin_groups(new: Field, old: Field, cx: &mut Context) -> Outcome {
    let [profile, before] = [new, old].map(|spec| spec.get("aadProfile"));
    let groups = profile.get("adminGroupObjectIDs");
    if before.is_set()? && groups.is_set()? && !groups.has_content()? {
        let fault = "a cluster with Entra ID cannot be updated without an admin group";
        cx.refuse("admin-groups", groups, fault, "list at least one group");
    }
    Ok(())
}

fn overlay(new: Field, old: Field, cx: &mut Context) -> Outcome {
    let [mode, before] = [new, old].map(|spec| spec.get("networkPluginMode"));
    let policy = old.get("networkPolicy");
    if mode.str()? == "overlay" && before.str().or_default("")? != "overlay" && policy.is_set()? {
        let fault = "a cluster with a network policy cannot move to an overlay";
        cx.refuse(
            "overlay",
            mode,
            fault,
            "restore the old mode, or create a new cluster",
        )
        .related(policy, "its network policy");
    }
    Ok(())
}

fn zones(new: Field, old: Field, cx: &mut Context) -> Outcome {
    let help = "restore the old zones, or create a new pool";
    azure_balancers::zones(new, old, "a pool's zones cannot change", help, cx)
}

/// The webhook counts the pools in the management cluster, of which only those among the inputs are known.
fn last_system_pool(new: Field, old: Field, cx: &mut Context) -> Outcome {
    let mode = new.get("mode");
    if old.get("mode").str()? != "System" || mode.str()? == "System" {
        return Ok(());
    }
    let owner = azure::machine_pool(new.object, cx)?.0;
    let cluster = Object::comparable(owner.spec().get("clusterName").str()?);
    let is_system = |member: Machines| {
        let pool = cx.scope.target(member.infrastructure())?;
        Ok(pool.spec().get("mode").str().or_default("")? == "System")
    };
    if !any(cx.scope.members(owner, &cluster).into_iter().map(is_system))? {
        let message = "no other pool of this cluster here is a system pool, so unless one is kept elsewhere, the change is refused";
        cx.warn(
            "last-system-pool",
            mode,
            message,
            "first give another pool `mode: System`",
        );
    }
    Ok(())
}
