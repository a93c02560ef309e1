//! The pods that `files` gives the kubelet, and the address that kube-vip announces.

use std::net::IpAddr;

use rustc_hash::FxHashSet;

use super::decoding::Type;
use super::pods;
use super::reader::Reader;
use crate::contents::Content;
use crate::grammar::{net, paths};
use crate::model::{Field, Outcome, Read, Skip, each};
use crate::rules::Context;
use crate::view::{Kubeadm, Reference, Role};

const FOLDER: &str = "/etc/kubernetes/manifests";
const TYPES: [Type; 1] = [Type::new("v1", "Pod", "..")];
/// The keys under which a pod refers to an object of the API.
const API_REFERENCES: [&str; 7] = [
    "configMap",
    "configMapKeyRef",
    "configMapRef",
    "persistentVolumeClaim",
    "secret",
    "secretKeyRef",
    "secretRef",
];

/// The paths and entries of the files that the kubelet takes for pods.
fn manifests<'a>(kubeadm: &Kubeadm<'a>) -> impl Iterator<Item = (&'a str, Field<'a>)> {
    let is_read = |path: &str| {
        paths::same(paths::parent(path), FOLDER) && !paths::file_name(path).starts_with('.')
    };
    let files = kubeadm.files_within(FOLDER).into_iter();
    files.filter(move |(path, _)| is_read(path))
}

/// Going by its text, since the manifest may not parse.
fn holds_the_endpoint(manifest: &str) -> bool {
    let after = manifest.split_once("cp_enable").map_or("", |it| it.1);
    let mut words = after
        .split(|c: char| !c.is_alphanumeric())
        .filter(|it| !it.is_empty());
    manifest.contains("kube-vip") && words.nth(1) == Some("true")
}

pub fn pods(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    each(manifests(kubeadm), |(path, entry)| {
        let content = Content::of_file(entry, cx.scope)?;
        let is_fatal = kubeadm.role == Role::ControlPlane && holds_the_endpoint(&content.text);
        let effect = if is_fatal {
            "the kubelet skips this pod and nothing answers at the control plane's endpoint"
        } else {
            "the kubelet skips this pod"
        };
        let reader = Reader {
            is_fatal,
            ..Reader::of_path(effect, path, kubeadm)
        };
        if !is_fatal && reader.doubt().is_some() {
            return Ok(());
        }
        let document = reader.first_document(&content, cx)?;
        reader.check_type(document.root(), &TYPES, cx)?;
        let pod = pods::check_types(&document, &reader, cx);
        if reader.release.is_some() && reader.is_from(34) && !may_allow_references(kubeadm) {
            api_references(pod.root(), &reader, cx);
        }
        mounts(pod.root(), &reader, cx)
    })
}

fn may_allow_references(kubeadm: &Kubeadm) -> bool {
    const GATE: &str = "PreventStaticPodAPIReferences";
    let mut gates = kubeadm
        .all_args()
        .flat_map(|args| args.all("feature-gates"));
    gates.any(|arg| arg.text().is_ok_and(|it| it.contains(GATE)))
        || kubeadm.refers_to(GATE) == Ok(true)
}

fn mounts(pod: Field, reader: &Reader, cx: &mut Context) -> Outcome {
    let volumes = pod.at("spec.volumes");
    volumes.closed()?;
    let names = volumes.items().map(|volume| volume.get("name").str());
    let names = names.collect::<Read<FxHashSet<&str>>>()?;
    let mounts = pods::containers(pod).flat_map(|it| it.get("volumeMounts").items());
    each(mounts.map(|mount| mount.get("name")), |field| {
        let name = field.filled()?;
        if !names.contains(name) {
            let fault = format!("the pod has no volume `{name}`");
            cx.report(
                reader,
                "no-volume",
                field,
                fault,
                "add it to `volumes`, or correct the name",
            );
        }
        Ok(())
    })
}

fn api_references(pod: Field, reader: &Reader, cx: &mut Context) {
    let spec = pod.get("spec");
    let sources = pods::containers(pod).flat_map(|container| {
        let variables = container.get("env").items().map(|it| it.get("valueFrom"));
        variables.chain(container.get("envFrom").items())
    });
    let sources = sources
        .chain(spec.get("volumes").items())
        .flat_map(Field::entries);
    let references = sources
        .filter(|source| API_REFERENCES.contains(&source.name()))
        .chain(["serviceAccountName", "imagePullSecrets"].map(|key| spec.get(key)));
    for reference in references.filter(|it| it.has_content() == Ok(true)) {
        let fault = format!("from 1.34 a static pod may not have `{}`", reference.name());
        cx.report(
            reader,
            "api-reference",
            reference.key(),
            fault,
            "delete it, and use files on the node",
        );
    }
}

pub fn kube_vip_address(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    if kubeadm.role != Role::ControlPlane {
        return Ok(());
    }
    each(manifests(kubeadm), |(path, entry)| {
        let content = Content::of_file(entry, cx.scope)?;
        if !holds_the_endpoint(&content.text) {
            return Ok(());
        }
        let endpoint = endpoint(kubeadm, cx)?;
        let wanted = net::parse_ip(net::host_of(endpoint.str()?)).ok_or(Skip::Absent)?;
        let source = cx.source(content.holder.value_span().file);
        let documents = content.documents(source)?.map_err(|_| Skip::Unknown)?;
        let pod = documents.first().ok_or(Skip::Unknown)?.root();
        let variables = pods::containers(pod).flat_map(|it| it.get("env").items());
        let is_address = |it: &Field| matches!(it.get("name").str(), Ok("address" | "vip_address"));
        let field = variables
            .filter(is_address)
            .last()
            .ok_or(Skip::Absent)?
            .get("value");
        let addresses = field.str()?.split(',').map(|it| net::parse_ip(it.trim()));
        let addresses: Vec<IpAddr> = addresses.collect::<Option<_>>().ok_or(Skip::Absent)?;
        // A public endpoint may be translated to a private address.
        let may_serve_it = |it: &IpAddr| *it == wanted || (is_private(*it) && !is_private(wanted));
        if !addresses.iter().any(may_serve_it)
            && Reader::of_path("", path, kubeadm).doubt().is_none()
        {
            let message = format!(
                "kube-vip announces {}, and the control plane's endpoint is {wanted}, so nothing answers there",
                addresses[0]
            );
            cx.warn(
                "other-address",
                field,
                message,
                "use the same address in both",
            )
            .related(endpoint, "the endpoint");
        }
        Ok(())
    })
}

fn is_private(address: IpAddr) -> bool {
    matches!(address, IpAddr::V4(address) if address.is_private())
}

/// The first of kubeadm's own endpoint, the Cluster's and the infrastructure's that is set.
fn endpoint<'a, 's: 'a>(kubeadm: &Kubeadm<'a>, cx: &Context<'s>) -> Read<Field<'a>> {
    const HOST: &str = "spec.controlPlaneEndpoint.host";
    let own = kubeadm.cluster.get("controlPlaneEndpoint");
    if own.has_content()? {
        return Ok(own);
    }
    let cluster = kubeadm.context.cluster.ok_or(Skip::Unknown)?;
    if cluster.root().at(HOST).has_content()? {
        return Ok(cluster.root().at(HOST));
    }
    let infrastructure = Reference(cluster.spec().get("infrastructureRef"));
    Ok(cx.scope.target(infrastructure)?.root().at(HOST))
}
