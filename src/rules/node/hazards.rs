//! Well-meant settings that leave a control plane hanging.

use std::net::IpAddr;

use crate::grammar::{go, net, paths};
use crate::model::{Field, OrDefault, Outcome, each};
use crate::rules::Context;
use crate::view::{Component, Kubeadm};

pub fn anonymous_auth(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let arg = kubeadm.args(Component::ApiServer).get("anonymous-auth")?;
    if go::boolean(arg.value.str()?) != Some(false) {
        return Ok(());
    }
    let joins_by_token = if kubeadm.is_file() {
        kubeadm.join.at("discovery.bootstrapToken").is_set()?
    } else {
        !kubeadm.join.at("discovery.file").is_set()?
    };
    if joins_by_token || !kubeadm.has_patches()? {
        let message = "the API server's probes and token discovery are anonymous, so the pod keeps restarting \
            and nodes cannot join";
        cx.warn("anonymous", 
            arg.value,
            message,
            "delete it, and limit anonymous access to the health and cluster-info paths with `authentication-config`",
        );
    }
    Ok(())
}

pub fn advertise_address(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    // Where more nodes can join, the address is also one node's alone, which has its own rule.
    if !kubeadm.is_file() || kubeadm.cluster.get("controlPlaneEndpoint").is_set()? {
        return Ok(());
    }
    let flag = kubeadm
        .args(Component::ApiServer)
        .get("advertise-address")?
        .value;
    // Behind NAT, a public address is advertised on purpose, and the node does not have it.
    let is_private = match net::parse_ip(flag.str()?) {
        Some(IpAddr::V4(address)) => address.is_private(),
        Some(IpAddr::V6(address)) => address.is_unique_local(),
        None => false,
    };
    if is_private
        && !kubeadm
            .init
            .at("localAPIEndpoint.advertiseAddress")
            .has_content()?
    {
        let message = "this flag changes only what the API server advertises; kubeadm takes the default \
                       route's address for etcd, the certificates and the probes";
        cx.warn(
            "advertised-port",
            flag,
            message,
            "set `localAPIEndpoint.advertiseAddress` in the InitConfiguration in its place",
        );
    }
    Ok(())
}

pub fn etcd_disk(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    each(kubeadm.spec.get("mounts").items(), |mount| {
        let parts: Vec<Field> = mount.items().collect();
        let [device, point, rest @ ..] = &parts[..] else {
            return Ok(());
        };
        if !paths::same(
            point.str()?,
            kubeadm
                .local_etcd()
                .get("dataDir")
                .filled()
                .or_default("/var/lib/etcd")?,
        ) || kubeadm.has_external_etcd()?
        {
            return Ok(());
        }
        let name = device.str()?.trim_start_matches("LABEL=");
        let made = kubeadm
            .spec
            .at("diskSetup.filesystems")
            .items()
            .find(|filesystem| {
                ["label", "device"]
                    .iter()
                    .any(|key| filesystem.get(key).str() == Ok(name))
            });
        let is_ext = made
            .map(|made| made.get("filesystem"))
            .iter()
            .chain(rest.first())
            .any(|kind| kind.str().is_ok_and(|kind| kind.starts_with("ext")));
        let is_waived = |registration: &Field| {
            registration
                .get("ignorePreflightErrors")
                .items()
                .any(|check| {
                    check.text().is_ok_and(|name| {
                        name.eq_ignore_ascii_case("all")
                            || name.to_lowercase().starts_with("diravailable")
                    })
                })
        };
        let is_cleared = kubeadm
            .commands()
            .removes(&format!("{}/lost+found", point.str()?))?;
        if is_ext && !is_cleared && !kubeadm.registrations().iter().any(is_waived) {
            let message = "an ext filesystem has a lost+found folder, and kubeadm's preflight fails on an etcd \
                data folder that is not empty";
            cx.warn(
                "lost-and-found",
                *point,
                message,
                "set etcd's `dataDir` to a folder below the mount point",
            );
        }
        Ok(())
    })
}
