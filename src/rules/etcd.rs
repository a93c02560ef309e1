//! The size of an etcd cluster, and the settings of an external one.

use super::Context;
use crate::grammar::spelling::counted;
use crate::grammar::version::Release;
use crate::grammar::{net, paths};
use crate::model::{Doubt, Field, Kind, Object, OrDefault, Outcome, Read, each};
use crate::view::{Kubeadm, Machines, ObjectRef, Role, Slot, Topology};

const FILE_KEYS: [&str; 3] = ["caFile", "certFile", "keyFile"];

/// What the kubeadm provider writes into the certificates folder for other purposes.
const OTHER_CERTIFICATES: [&str; 6] = [
    "ca.crt",
    "ca.key",
    "sa.pub",
    "sa.key",
    "front-proxy-ca.crt",
    "front-proxy-ca.key",
];

pub fn quorum(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    match kubeadm.context.replicas {
        Some(replicas) if kubeadm.role == Role::ControlPlane => {
            replica_count(replicas, kubeadm.has_external_etcd(), cx)
        }
        _ => Ok(()),
    }
}

pub fn scale_quorum(scale: &Object, cx: &mut Context) -> Outcome {
    let named = |kind| {
        cx.scope.find(
            scale,
            &ObjectRef::named(kind, scale.metadata().get("name"))?,
        )
    };
    let control_plane = named(Kind::KubeadmControlPlane)?;
    // A Scale does not say which kind it is for.
    if !Machines::POOLS.iter().all(|&kind| named(kind).is_err()) {
        return Ok(());
    }
    let is_external =
        Kubeadm::inside(control_plane).map_or(Ok(false), |kubeadm| kubeadm.has_external_etcd());
    replica_count(scale.spec().get("replicas"), is_external, cx)
}

/// With the class's template out of view, nothing shows whether etcd is external.
pub fn topology_quorum(cluster: &Object, cx: &mut Context) -> Outcome {
    let topology = Topology::of(cluster)?;
    let replicas = topology.control_plane().get("replicas");
    let count = replicas.int()?;
    let template = cx
        .scope
        .class(topology)?
        .template(Slot::ControlPlane)
        .reference;
    if template.kind().str()? == Kind::KubeadmControlPlaneTemplate.name()
        && cx.scope.target(template).is_err()
    {
        if count > 0 && count % 2 == 0 {
            let message = format!(
                "{}, so the control plane is refused and never created",
                even_members(count)
            );
            cx.error("even-template", replicas, message, odd_choices(count))
                .doubt(Doubt::ClassMaySetEtcd);
        }
        replica_count(replicas, Ok(true), cx)?;
    }
    Ok(())
}

fn replica_count(replicas: Field, is_external: Read<bool>, cx: &mut Context) -> Outcome {
    let count = replicas.int()?;
    let effect = match replicas.object.kind {
        Kind::Cluster => "the Cluster is admitted, but its KubeadmControlPlane is refused",
        _ => "the management cluster refuses it",
    };
    if count <= 0 {
        cx.error(
            "not-positive",
            replicas,
            format!("a control plane cannot have {count} replicas, so {effect}"),
            "use 1, or 3 to survive a failure",
        );
    } else if count % 2 == 0 && !is_external? {
        cx.error(
            "even",
            replicas,
            format!("{}; {effect}", even_members(count)),
            odd_choices(count),
        );
    }
    Ok(())
}

fn survived(members: i64) -> String {
    counted((members - 1) / 2, "failure")
}

fn even_members(count: i64) -> String {
    format!(
        "{count} etcd members survive {}, no more than {} would",
        survived(count),
        count - 1
    )
}

fn odd_choices(count: i64) -> String {
    format!(
        "use {}, or {} to survive {}",
        count - 1,
        count + 1,
        survived(count + 1)
    )
}

pub fn endpoint_quorum(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let endpoints = kubeadm.external_etcd().get("endpoints");
    endpoints.closed()?;
    let count = endpoints.items().len() as i64;
    if count > 0 && count % 2 == 0 {
        cx.warn(
            "maybe-even",
            endpoints,
            format!("if these are all its members: {}", even_members(count)),
            odd_choices(count),
        );
    }
    Ok(())
}

pub fn one_mode(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let (local, external) = (kubeadm.local_etcd(), kubeadm.external_etcd());
    // kubeadm minds even an empty `local`, which Cluster API drops from 1.11. Worker settings are never read.
    let minds_empty = kubeadm.is_file() || !cx.capi_is_at_least(11);
    let is_chosen = |field: Field| {
        if minds_empty {
            field.is_set()
        } else {
            field.has_content()
        }
    };
    if kubeadm.role != Role::Worker && is_chosen(external)? && is_chosen(local)? {
        cx.refuse(
            "local-and-external",
            external,
            "etcd is both `local` and `external`",
            "keep one of the two",
        )
        .related(local, "stacked etcd is set here");
    }
    Ok(())
}

/// On a served version the schema reports these, and says where they belong.
pub fn misplaced_settings(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let etcd = kubeadm.cluster.get("etcd");
    let misplaced = etcd
        .entries()
        .filter(|field| field.name() == "endpoints" || FILE_KEYS.contains(&field.name()));
    for field in misplaced.filter(|_| etcd.object.is_retired && etcd.object.version != "v1alpha1") {
        let message = format!(
            "`{}` is directly under `etcd`, where nothing reads it, so the control plane gets a stacked etcd",
            field.name()
        );
        cx.error(
            "misplaced",
            field.key(),
            message,
            "move it under `etcd.external`",
        );
    }
    Ok(())
}

pub fn client_files(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let external = kubeadm.external_etcd();
    external.node()?;
    let files @ [ca, cert, key] = FILE_KEYS.map(|key| external.get(key));
    let _ = each(files, |file| super::node::absolute_path(file, cx).map(drop));
    match (cert.has_content()?, key.has_content()?) {
        (true, false) => {
            _ = cx.kubeadm_refuses(
                "no-key",
                cert,
                "`certFile` is set without `keyFile`",
                "add `keyFile`",
            )
        }
        (false, true) => {
            _ = cx.kubeadm_refuses(
                "no-certificate",
                key,
                "`keyFile` is set without `certFile`",
                "add `certFile`",
            )
        }
        (true, true) if !ca.has_content()? => {
            _ = cx.kubeadm_refuses(
                "no-authority",
                ca,
                "a client certificate is set without `caFile`",
                "add `caFile`",
            )
        }
        _ => {}
    }
    let looks_like_key = |path: &str| path.ends_with(".key") || path.ends_with("key.pem");
    if looks_like_key(cert.filled()?) && !looks_like_key(key.filled()?) {
        cx.warn(
            "swapped",
            cert,
            "`certFile` and `keyFile` look swapped, and the API server exits if they are",
            "exchange the two paths",
        )
        .related(key, "this looks like the certificate");
    }
    Ok(())
}

pub fn endpoints(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let external = kubeadm.external_etcd();
    external.node()?;
    let endpoints = external.get("endpoints");
    if endpoints.has_content() == Ok(false) && (kubeadm.is_file() || external.has_content()?) {
        cx.error(
            "no-endpoints",
            endpoints,
            "external etcd has no endpoints, so the API server exits",
            "list each member's client URL",
        )
        .with_doubt(kubeadm.rewrite_doubt());
    }
    let uses_tls = FILE_KEYS
        .iter()
        .any(|key| external.get(key).has_content() == Ok(true));
    each(
        endpoints
            .items()
            .chain(external.get("httpEndpoints").items()),
        |endpoint| {
            let fault = match net::parse_url(endpoint.str()?) {
                Some(url) if url.scheme == "https" || (!uses_tls && !url.scheme.is_empty()) => {
                    return Ok(());
                }
                Some(url) if url.scheme == "http" => {
                    "this etcd endpoint is plain http although certificates are set"
                }
                _ => "this etcd endpoint is not a URL with a scheme and a numeric port",
            };
            cx.kubeadm_refuses(
                "endpoint",
                endpoint,
                fault,
                "write it like `https://etcd-0.example.com:2379`",
            );
            Ok(())
        },
    )
}

pub fn colliding_paths(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let external = kubeadm.external_etcd();
    external.node()?;
    let files = FILE_KEYS.map(|key| external.get(key));
    each(files.iter().enumerate(), |(index, &file)| {
        let path = file.filled()?;
        let folder = kubeadm.certificates_dir()?;
        let same = |other: &Field| other.filled().is_ok_and(|other| paths::same(path, other));
        let help = "give each of the three files a path of its own";
        // On a hand-made node one file may hold both a certificate and its key.
        if let Some(&other) = files[..index]
            .iter()
            .find(|other| same(other))
            .filter(|_| !kubeadm.is_file() || index < 2)
        {
            let message = format!(
                "`{}` and `{}` are one file, so the API server cannot authenticate to etcd",
                other.name(),
                file.name()
            );
            cx.error("one-file", file, message, help)
                .related(other, "the same path")
                .doubt_if(kubeadm.is_file(), Doubt::OneFileMayHoldBoth);
        } else if !kubeadm.is_file()
            && OTHER_CERTIFICATES
                .iter()
                .any(|name| paths::same(path, &format!("{folder}/{name}")))
        {
            let message = format!(
                "the provider writes etcd's file over the cluster's own `{}`, so the control plane never comes up",
                paths::file_name(path)
            );
            cx.error("overwrites-authority", file, message, help);
        } else if let Some(written) = kubeadm.files().map(|entry| entry.get("path")).find(same) {
            let message = "the provider writes this path from the cluster's etcd Secrets, and \
                `files` writes it too, so one replaces the other";
            cx.warn(
                "provider-path",
                file,
                message,
                "drop the entry in `files`, and create the `<cluster>-etcd` and \
                `<cluster>-apiserver-etcd-client` Secrets",
            )
            .related(written, "also written here");
        } else if let Some(stray) = kubeadm
            .files()
            .map(|entry| entry.get("path"))
            .find(|stray| is_meant_for(*stray, path, &files))
        {
            let message = "`files` puts what looks like this file at another path, which nothing reads; the \
                provider fills this one from the cluster's etcd Secrets";
            cx.warn(
                "other-path",
                file,
                message,
                "drop the entry in `files`, and put its content in those Secrets",
            )
            .related(stray, "it lands here");
        }
        Ok(())
    })
}

/// Whether a written file has the words of `path` in its name, but is none of the etcd files.
fn is_meant_for(written: Field, path: &str, files: &[Field]) -> bool {
    let words = |path: &'_ str| {
        let words = path
            .rsplit('/')
            .take(2)
            .flat_map(|part| part.split(['-', '.', '_']));
        words
            .filter(|word| ["etcd", "ca", "client", "crt", "key"].contains(word))
            .map(str::to_owned)
            .collect::<std::collections::BTreeSet<_>>()
    };
    written.filled().is_ok_and(|written| {
        written.contains("etcd")
            && words(written) == words(path)
            && files.iter().all(|file| file.filled() != Ok(written))
    })
}

pub fn custom_ca_before_1_16(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    if kubeadm
        .release()
        .is_none_or(|release| release >= Release::v1(16))
    {
        return Ok(());
    }
    let [ca, cert, _] = FILE_KEYS.map(|key| kubeadm.external_etcd().get(key));
    let folder = kubeadm.certificates_dir()?;
    let has_default_name = paths::same(
        cert.filled().or_default("")?,
        &format!("{folder}/apiserver-etcd-client.crt"),
    );
    if has_default_name && !paths::same(ca.filled()?, &format!("{folder}/etcd/ca.crt")) {
        let message = "before 1.16, kubeadm looks for `etcd/ca.crt` whenever the client certificate has its \
            default name, and fails without it";
        cx.warn(
            "old-kubeadm",
            ca,
            message,
            format!("use `{folder}/etcd/ca.crt`, or rename the client certificate and key"),
        )
        .related(cert, "the default name");
    }
    Ok(())
}
