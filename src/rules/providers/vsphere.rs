//! vSphere: the names of VMs, where a network device gets its address, and the zone that a pool names.

use super::links;
use super::place::BuiltIn;
use crate::grammar::names;
use crate::model::{Object, OrDefault, Outcome, any, each};
use crate::rules::{Context, references};
use crate::template::{self, Failure};
use crate::view::Machines;

pub fn create(object: BuiltIn, cx: &mut Context) -> Outcome {
    each(
        [naming_template, fixed_addresses, device_addresses],
        |check| check(object, cx),
    )
}

fn naming_template(object: BuiltIn, cx: &mut Context) -> Outcome {
    if object.kind.name() != "VSphereMachineTemplate" {
        return Ok(());
    }
    let key = if object.kind.version() == "v1beta1" {
        "namingStrategy"
    } else {
        "naming"
    };
    let field = object.spec().get(key).get("template");
    let text = field.template()?;
    let fault = match template::render_vm_name(text, cx.versions.capi) {
        Err(Failure::Syntax(reason)) => format!("this template does not parse ({reason})"),
        Ok(name) if !text.is_empty() && !names::is_dns_name(&name) => {
            "this template gives no valid name".to_owned()
        }
        _ => return Ok(()),
    };
    let help = "build a lower-case DNS name from `.machine.name`, with `trunc` and `trimSuffix`";
    cx.refuse("template-syntax", field, fault, help);
    Ok(())
}

fn fixed_addresses(object: BuiltIn, cx: &mut Context) -> Outcome {
    if object.kind.name() != "VSphereMachineTemplate" {
        return Ok(());
    }
    each(object.spec().at("network.devices").items(), |device| {
        let addresses = device.get("ipAddrs");
        if addresses.has_content()? {
            let fault = "`ipAddrs` is set in this VSphereMachineTemplate";
            let help =
                "delete `ipAddrs`; for fixed addresses, name an IP pool in `addressesFromPools`";
            cx.refuse("forbids", addresses, fault, help);
        }
        Ok(())
    })
}

fn device_addresses(object: BuiltIn, cx: &mut Context) -> Outcome {
    // A failure domain's network configurations are laid over the devices.
    let has_zones = || {
        cx.scope
            .home()
            .of_kind("VSphereFailureDomain")
            .next()
            .is_some()
    };
    if object.made() != "VSphereMachine" || object.awaits_patches(cx) || has_zones() {
        return Ok(());
    }
    each(object.spec().at("network.devices").items(), |device| {
        let switches = ["dhcp4", "dhcp6", "skipIPAllocation"]
            .map(|key| device.get(key).bool().or_default(false));
        // A gateway with no address is how a template asks an IPAM controller for one.
        let lists = ["addressesFromPools", "ipAddrs", "gateway4", "gateway6"]
            .map(|key| device.get(key).has_content());
        if !any(switches.into_iter().chain(lists))? {
            cx.warn("no-address", 
                device,
                "this device has no source of an address, so the provider waits for one and never creates the VM",
                "set `dhcp4`, `dhcp6`, `addressesFromPools` or `skipIPAllocation`",
            );
        }
        Ok(())
    })
}

pub fn deployment_zone(pool: &Object, cx: &mut Context) -> Outcome {
    let zone = Machines(pool).machine_spec().get("failureDomain");
    let (name, wanted) = links::target(zone, Some("VSphereDeploymentZone"))?;
    references::misspelt(name, &wanted, cx);
    Ok(())
}
