//! Providers' objects. `contract`, `endpoints` and `machines` hold for any provider; `checks`,
//! `frozen` and `links` carry out the rows of the built-in tables; the rest is one provider each.

mod aks;
mod aws;
mod aws_ignition;
pub mod aws_machines;
mod aws_updates;
mod azure;
mod azure_balancers;
mod bare_metal;
pub mod checks;
pub mod contract;
mod derived;
pub mod endpoints;
pub mod frozen;
mod hetzner;
pub mod links;
pub mod machines;
mod metal3;
pub mod networks;
pub mod pairings;
mod place;
pub mod ports;
mod proxmox;
mod selectors;
mod site;
mod terms;
mod vsphere;

use place::BuiltIn;

use super::Context;
use crate::model::{Object, Outcome};

/// The checks on create that are no row of a table.
pub fn own_checks(object: &Object, cx: &mut Context) -> Outcome {
    let built_in = BuiltIn::of(object, cx)?;
    match built_in.kind.provider {
        "aws" => aws::create(built_in, cx),
        "azure" if built_in.made().starts_with("AzureManaged") => aks::create(built_in, cx),
        "azure" => azure::create(built_in, cx),
        "baremetal-operator" => bare_metal::create(built_in, cx),
        "hetzner" => hetzner::create(built_in, cx),
        "metal3" => metal3::create(built_in, cx),
        "proxmox" => proxmox::create(built_in, cx),
        "vsphere" => vsphere::create(built_in, cx),
        _ => Ok(()),
    }
}

/// The checks on update that are no row of a table.
pub fn own_update_checks(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    match BuiltIn::of(new, cx)?.kind.provider {
        "aws" => aws_updates::check(new, old, cx),
        "azure" if new.kind_name == "AzureCluster" => azure_balancers::update(new, old, cx),
        "azure" => aks::update(new, old, cx),
        _ => Ok(()),
    }
}

/// What a machine template names in its cluster's infrastructure. `owner` makes the machines.
pub fn own_references(owner: &Object, cx: &mut Context) -> Outcome {
    let group = machines::Group::of(owner)?;
    let check = match group.infrastructure.kind().str()? {
        "VSphereMachineTemplate" => return vsphere::deployment_zone(owner, cx),
        "AzureMachineTemplate" => azure::subnet_names,
        "HCloudMachineTemplate" => hetzner::placement_group,
        "Metal3MachineTemplate" => metal3::data_template,
        "ProxmoxMachineTemplate" => proxmox::zone,
        _ => return Ok(()),
    };
    let template = BuiltIn::of(cx.scope.target(group.infrastructure)?, cx)?;
    check(template, group.cluster(cx)?, cx)
}
