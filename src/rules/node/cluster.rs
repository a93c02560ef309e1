//! kubeadm's validation of cluster-wide settings: version, endpoints, names, paths and images.

use super::one_of;
use super::release_table::ReleaseTable;
use crate::grammar::version::{self, Release};
use crate::grammar::{names, net};
use crate::model::{Doubt, Field, Kind, Object, OrDefault, Outcome, each};
use crate::rules::Context;
use crate::tables::components::KUBEADM_GATES;
use crate::view::{self, Kubeadm};

const KEY_TYPES: [&str; 5] = [
    "RSA-2048",
    "RSA-3072",
    "RSA-4096",
    "ECDSA-P256",
    "ECDSA-P384",
];

pub fn version(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let field = kubeadm
        .document(Kind::ClusterConfiguration)
        .get("kubernetesVersion");
    let text = field.filled()?;
    let is_label = ["stable", "latest", "ci/", "ci-cross/", "release/"]
        .iter()
        .any(|start| text.starts_with(start));
    if !is_label && version::strict(text).is_none() {
        cx.kubeadm_refuses(
            "version",
            field,
            format!("`{text}` is neither a whole version nor a release label"),
            "write it like `v1.34.1` or `stable-1.34`",
        );
    } else if let Some(binary) = cx.versions.kubernetes
        && binary.minors_after(view::release(field)?) > 1
    {
        cx.kubeadm_refuses(
            "too-old",
            field,
            format!(
                "kubeadm {binary} sets up nothing older than {}",
                binary.previous()
            ),
            format!("use {binary}, or the kubeadm of this version"),
        );
    }
    Ok(())
}

pub(super) fn is_host(host: &str) -> bool {
    net::parse_ip(host).is_some() || names::is_dns_name(host)
}

pub fn control_plane_endpoint(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let field = kubeadm.cluster.get("controlPlaneEndpoint");
    if field.text()?.contains("://") {
        cx.kubeadm_refuses(
            "scheme",
            field,
            "the control plane endpoint has a scheme",
            "write the host and port alone, as in `api.example.com:6443`",
        );
        return Ok(());
    }
    let text = field.filled()?;
    let (host, port) = net::split_host_port(text).unwrap_or((text, ""));
    if !is_host(host) || !(port.is_empty() || net::is_port(port)) {
        cx.kubeadm_refuses(
            "not-an-endpoint",
            field,
            format!("`{text}` is not a host with an optional port"),
            "write a lower-case name or an address, as in `api.example.com:6443`",
        );
    }
    Ok(())
}

/// Cluster API copies the Cluster's endpoint into the kubeadm settings.
pub fn inherited_endpoint(cluster: &Object, cx: &mut Context) -> Outcome {
    let host = cluster.spec().at("controlPlaneEndpoint.host");
    if host.text()?.contains("://") && cx.scope.runs_kubeadm(cluster)? {
        cx.kubeadm_refuses(
            "scheme",
            host,
            "the control plane endpoint has a scheme",
            "write the host alone, as in `api.example.com`",
        );
    }
    Ok(())
}

pub fn local_endpoints(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    each(kubeadm.api_endpoints(), |endpoint| {
        let (address, port) = (endpoint.get("advertiseAddress"), endpoint.get("bindPort"));
        if port.int().is_ok_and(|port| !(0..=65535).contains(&port)) {
            cx.kubeadm_refuses("port", port, "this is not a port", "use 1 to 65535");
        }
        match net::parse_ip(address.filled()?) {
            None => {
                _ = cx.kubeadm_refuses(
                    "not-an-address",
                    address,
                    format!("`{}` is not an IP address", address.str()?),
                    "write the node's address, or leave it out",
                )
            }
            Some(ip) if ip.is_loopback() => {
                _ = cx
                    .kubeadm_refuses(
                        "loopback",
                        address,
                        "no other node can reach a loopback address",
                        "write the node's address, or leave it out",
                    )
                    .doubt(Doubt::LoopbackMayHaveAddress)
            }
            Some(_) => {}
        }
        Ok(())
    })
}

pub fn certificate_names(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let lists = [
        kubeadm.cluster.at("apiServer.certSANs"),
        kubeadm.local_etcd().get("serverCertSANs"),
        kubeadm.local_etcd().get("peerCertSANs"),
    ];
    each(lists, |list| {
        each(list.items(), |item| {
            let text = item.str().or_default("")?;
            // kubeadm lowers the API server's names, but not etcd's.
            let name = if list.name() == "certSANs" {
                &text.to_lowercase()
            } else {
                text
            };
            if !name
                .strip_prefix("*.")
                .map_or_else(|| is_host(name), names::is_dns_name)
            {
                cx.kubeadm_refuses(
                    "name",
                    item,
                    format!("`{text}` is neither an IP address nor a DNS name"),
                    "write a lower-case name or an address, with no scheme, port, brackets or mask",
                );
            }
            Ok(())
        })
    })
}

pub fn absolute_paths(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let (reset, upgrade) = (
        kubeadm.document(Kind::ResetConfiguration),
        kubeadm.document(Kind::UpgradeConfiguration),
    );
    let fields = [
        kubeadm.cluster.get("certificatesDir"),
        kubeadm.local_etcd().get("dataDir"),
        kubeadm.join.get("caCertPath"),
        reset.get("certificatesDir"),
        upgrade.at("apply.patches.directory"),
        upgrade.at("node.patches.directory"),
    ];
    each(fields, |field| {
        let path = super::absolute_path(field, cx)?;
        if field.name() == "caCertPath" && !path.ends_with(".crt") {
            cx.kubeadm_refuses(
                "extension",
                field,
                "the CA's path does not end in `.crt`",
                "rename the file",
            );
        }
        Ok(())
    })
}

fn repositories<'a>(kubeadm: &Kubeadm<'a>) -> [Field<'a>; 3] {
    [
        kubeadm.cluster,
        kubeadm.cluster.get("dns"),
        kubeadm.local_etcd(),
    ]
    .map(|holder| holder.get("imageRepository"))
}

pub fn image_repositories(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    each(repositories(kubeadm), |field| {
        let text = field.filled()?;
        if !names::is_image_repository(text) {
            cx.kubeadm_refuses(
                "image-name",
                field,
                format!("`{text}` does not give a valid image name"),
                "write the registry and a lower-case path, with no scheme, tag or final `/`",
            );
        }
        Ok(())
    })
}

pub fn frozen_registry(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    // Releases up to 1.24 were published there, and can still be pulled.
    each(
        repositories(kubeadm).into_iter().filter(|_| {
            kubeadm
                .release()
                .is_none_or(|release| release > Release::v1(24))
        }),
        |field| {
            if field.text()?.split('/').next() == Some("k8s.gcr.io") {
                cx.warn(
                    "frozen",
                    field,
                    "`k8s.gcr.io` is frozen, so the images of current releases may fail to pull",
                    "write `registry.k8s.io`, or delete the setting",
                );
            }
            Ok(())
        },
    )
}

pub fn key_type(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let field = kubeadm.cluster.get("encryptionAlgorithm");
    if field.str()? == "ECDSA-P384"
        && kubeadm
            .release()
            .is_some_and(|release| release < Release::v1(34))
    {
        cx.kubeadm_refuses(
            "key-type",
            field,
            "kubeadm has `ECDSA-P384` only from 1.34",
            "use `ECDSA-P256`",
        )
        .with_doubt(ReleaseTable::new(&KUBEADM_GATES, kubeadm.context.target).doubt());
    }
    one_of(field, &KEY_TYPES, cx)
}
