//! The Bare Metal Operator: how a host is named and reached, and what it may read.

use super::place::BuiltIn;
use crate::grammar::{names, spelling};
use crate::model::{Outcome, Skip, each};
use crate::rules::Context;

const DRIVERS: [&str; 9] = [
    "idrac-redfish",
    "idrac-virtualmedia",
    "ilo5-redfish",
    "ilo5-virtualmedia",
    "ipmi",
    "libvirt",
    "redfish",
    "redfish-uefihttp",
    "redfish-virtualmedia",
];
/// Earlier releases, and forks, still have these.
const FORMER_DRIVERS: [&str; 6] = ["ibmc", "idrac", "ilo4", "ilo4-virtualmedia", "ilo5", "irmc"];

pub fn create(object: BuiltIn, cx: &mut Context) -> Outcome {
    if object.kind.name() != "BareMetalHost" {
        return Ok(());
    }
    each([driver, name, foreign_secrets, disk_counts], |check| {
        check(object, cx)
    })
}

fn driver(host: BuiltIn, cx: &mut Context) -> Outcome {
    let field = host.spec().at("bmc.address");
    let (scheme, _) = field.str()?.split_once("://").ok_or(Skip::Absent)?;
    let scheme = scheme.to_ascii_lowercase();
    let driver = scheme.trim_end_matches("+https").trim_end_matches("+http");
    if !DRIVERS.contains(&driver) && !FORMER_DRIVERS.contains(&driver) {
        let fault = format!("there is no BMC driver `{driver}`");
        cx.refuse(
            "bmc-driver",
            field,
            fault,
            spelling::suggest(driver, DRIVERS),
        );
    }
    Ok(())
}

fn name(host: BuiltIn, cx: &mut Context) -> Outcome {
    let field = host.object.metadata().get("name");
    let text = field.str()?;
    let is_grouped = text.split('-').map(str::len).eq([8, 4, 4, 4, 12]);
    if names::is_hex(text, 32) || (is_grouped && names::is_hex(&text.replace('-', ""), 32)) {
        let fault = "a host's name cannot be a UUID";
        cx.refuse("host-name", field, fault, "put a word in front of it");
    }
    Ok(())
}

fn foreign_secrets(host: BuiltIn, cx: &mut Context) -> Outcome {
    let own = host.object.metadata().get("namespace");
    each(["userData", "networkData", "metaData"], |key| {
        let field = host.spec().get(key).get("namespace");
        if field.filled()? != own.filled()? {
            let fault = "a host cannot read a Secret in another namespace";
            let help = "move the Secret to the host's namespace";
            cx.refuse("foreign-secret", field, fault, help)
                .related(own, "the host's namespace");
        }
        Ok(())
    })
}

fn disk_counts(host: BuiltIn, cx: &mut Context) -> Outcome {
    each(
        host.spec().at("raid.hardwareRAIDVolumes").items(),
        |volume| {
            let (count, disks) = (
                volume.get("numberOfPhysicalDisks"),
                volume.get("physicalDisks"),
            );
            disks.closed()?;
            let listed = disks.items().len();
            if listed > 0 && count.int()? != listed as i64 {
                let fault = "this is not the number of disks that are listed";
                cx.refuse(
                    "disk-count",
                    count,
                    fault,
                    format!("write {listed}, or leave it out"),
                )
                .related(disks, "the disks");
            }
            Ok(())
        },
    )
}
