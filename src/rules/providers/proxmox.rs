//! Proxmox: address pools, network devices, zones, and the wait for cloud-init.

use std::net::IpAddr;

use super::place::BuiltIn;
use crate::grammar::net::{self, Cidr};
use crate::grammar::{names, spelling};
use crate::model::{Object, OrDefault, Outcome, Read, each};
use crate::rules::Context;
use crate::tables::providers::Effect;
use crate::view::Reference;

pub fn create(object: BuiltIn, cx: &mut Context) -> Outcome {
    match object.made() {
        _ if object.awaits_patches(cx) => Ok(()),
        "ProxmoxCluster" => endpoint(object, cx),
        "ProxmoxMachine" => each([device_names, default_devices, routing_tables], |check| {
            check(object, cx)
        }),
        _ => Ok(()),
    }
}

/// Whether an address, a range `a-b` or a CIDR block holds an address; `None` if it is none of them.
fn holds(entry: &str, address: IpAddr) -> Option<bool> {
    if entry.contains('/') {
        return Some(Cidr::parse(entry)?.contains(address));
    }
    let (first, last) = entry.split_once('-').unwrap_or((entry, entry));
    Some((net::parse_ip(first)?..=net::parse_ip(last)?).contains(&address))
}

fn endpoint(object: BuiltIn, cx: &mut Context) -> Outcome {
    if object.base().get("externalManagedControlPlane").is_set()? {
        return Ok(());
    }
    let host = object.spec().at("controlPlaneEndpoint.host");
    let text = host.filled()?;
    let Some(address) = net::parse_ip(text) else {
        if !is_host_name(text) {
            let help = "write the host alone, with no scheme, port or mask";
            cx.report(
                &object.meeting(Effect::Late),
                "endpoint",
                host,
                "this is neither an address nor a host name",
                help,
            );
        }
        return Ok(());
    };
    let pools = ["ipv4Config.addresses", "ipv6Config.addresses"].map(|path| object.spec().at(path));
    each(pools.into_iter().flat_map(|pool| pool.items()), |entry| {
        let (fault, help) = match holds(entry.str()?, address) {
            Some(false) => return Ok(()),
            Some(true) => (
                "the machines' pool holds the API endpoint",
                "leave the endpoint's address out of the pool",
            ),
            None => (
                "this is no address, range or CIDR block",
                "write it like `192.0.2.10-192.0.2.50`",
            ),
        };
        cx.report(
            &object.meeting(Effect::Late),
            "pool-entry",
            entry,
            fault,
            help,
        )
        .related(host, "the endpoint");
        Ok(())
    })
}

/// The last of several labels is letters alone, so a mistyped address is no name.
fn is_host_name(text: &str) -> bool {
    let is_domain = |(_, last): (&str, &str)| last.chars().all(|c| c.is_ascii_alphabetic());
    names::is_dns_name(&text.to_ascii_lowercase()) && text.rsplit_once('.').is_none_or(is_domain)
}

fn routing_tables(object: BuiltIn, cx: &mut Context) -> Outcome {
    each(object.spec().at("network.vrfs").items(), |device| {
        let own = device.get("table");
        each(device.get("routingPolicy").items(), |policy| {
            let (table, expected) = (policy.get("table"), own.int()?);
            if table.int()? != expected {
                let fault = "this policy names another table than its VRF";
                let help = format!("write {expected}, or leave it out");
                cx.report(
                    &object.meeting(Effect::Late),
                    "routing-table",
                    table,
                    fault,
                    help,
                )
                .related(own, "the VRF's table");
            }
            Ok(())
        })
    })
}

fn device_names(object: BuiltIn, cx: &mut Context) -> Outcome {
    let devices = object.spec().at("network.networkDevices");
    devices.closed()?;
    let names = devices
        .items()
        .map(|device| device.get("name").str().or_default("net0"));
    let names: Vec<&str> = names.collect::<Read<_>>()?;
    if let Some(missing) =
        (0..names.len()).find(|number| !names.contains(&format!("net{number}").as_str()))
    {
        let fault = format!("the devices' names skip `net{missing}`");
        cx.report(
            &object.meeting(Effect::Late),
            "device-names",
            devices,
            &fault,
            "call them `net0`, `net1` and so on",
        );
    }
    Ok(())
}

fn default_devices(object: BuiltIn, cx: &mut Context) -> Outcome {
    let devices = object.spec().at("network.networkDevices");
    for key in ["defaultIPv4", "defaultIPv6"] {
        let flags = devices.items().map(|device| device.get(key));
        if let Some(second) = flags.filter(|flag| flag.bool() == Ok(true)).nth(1) {
            let fault = format!("two devices have `{key}`");
            cx.report(
                &object.meeting(Effect::Late),
                "two-defaults",
                second,
                fault,
                "keep it on one",
            );
        }
    }
    Ok(())
}

/// For a machine template whose guests boot without cloud-init.
pub fn cloud_init_check(template: &Object, cx: &mut Context) -> Outcome {
    let template = BuiltIn::of(template, cx)?;
    if template.made() != "ProxmoxMachine" {
        return Ok(());
    }
    let checks = template.base().get("checks");
    if !checks.get("skipCloudInitStatus").is_set()? && !checks.get("skipQemuGuestAgent").is_set()? {
        cx.warn("no-cloud-init", 
            checks.get("skipCloudInitStatus").field,
            "these machines run no cloud-init and the provider waits for its status, so they never become ready",
            "set `checks.skipCloudInitStatus: true`",
        );
    }
    Ok(())
}

pub fn zone(template: BuiltIn, cluster: &Object, cx: &mut Context) -> Outcome {
    let field = template.spec().at("network.zone");
    let name = field.filled()?;
    let infrastructure = cx
        .scope
        .target(Reference(cluster.spec().get("infrastructureRef")))?;
    let zones = infrastructure.spec().get("zoneConfig");
    if name != "default" && zones.item_named("zone", name).optional()?.is_none() {
        let message =
            format!("the ProxmoxCluster has no zone `{name}`, so these machines get no address");
        let known = zones.items().flat_map(|zone| zone.get("zone").str());
        cx.warn(
            "no-zone",
            field,
            message,
            spelling::suggest(name, known.chain(["default"])),
        )
        .related(zones, "its zones");
    }
    Ok(())
}
