//! The API server's place in the network: the family of its address, and the names that it can resolve.

use super::flags::Flags;
use crate::contents::Content;
use crate::grammar::net;
use crate::model::{Field, OrDefault, Outcome, Skip, each};
use crate::rules::Context;
use crate::view::{Component, Kubeadm, Reference};

/// Flags that name a file, with the key under which that file has the URLs to call.
const FILES_WITH_URLS: [(&str, &str); 4] = [
    ("audit-webhook-config-file", "server:"),
    ("authentication-config", "url:"),
    ("authentication-token-webhook-config-file", "server:"),
    ("authorization-webhook-config-file", "server:"),
];

pub fn address_family(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let args = kubeadm.args(Component::ApiServer);
    let addresses = match args.get("advertise-address").optional()? {
        Some(arg) => vec![arg.value],
        None => kubeadm
            .api_endpoints()
            .map(|it| it.get("advertiseAddress"))
            .to_vec(),
    };
    each(addresses, |field| {
        let address = net::parse_ip(field.str()?).ok_or(Skip::Absent)?;
        let is_overridden = args.has("service-cluster-ip-range")?
            || args.value("endpoint-reconciler-type").optional()? == Some("none");
        let ranges = kubeadm.service_ranges()?;
        let is_ipv4 = ranges
            .first()
            .is_none_or(|(_, range)| range.address.is_ipv4());
        if address.is_unspecified() || is_overridden || address.is_ipv4() == is_ipv4 {
            return Ok(());
        }
        let family = |is_ipv4| if is_ipv4 { "IPv4" } else { "IPv6" };
        let (own, other) = (family(address.is_ipv4()), family(is_ipv4));
        let which = if ranges.is_empty() {
            "default"
        } else {
            "first"
        };
        let flags = Flags {
            args,
            kubeadm: Some(kubeadm),
        };
        cx.report(
            &flags.with_defaults(),
            "address-family",
            field,
            format!("this address is {own} and the {which} service range is {other}"),
            format!("advertise an {other} address, or put an {own} service range first"),
        )
        .related_if(ranges.first().map(|(field, _)| *field), "the service range");
        Ok(())
    })
}

/// The host of a URL, if only the cluster's DNS knows it.
fn service_host(url: &str) -> Option<&str> {
    let authority = url
        .split_once("://")?
        .1
        .split(['/', '"', '\'', ' '])
        .next()?;
    let host = net::host_of(authority.rsplit('@').next()?);
    (host.ends_with(".svc") || host.ends_with(".svc.cluster.local")).then_some(host)
}

pub fn service_names(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let args = kubeadm.args(Component::ApiServer);
    args.field.node()?;
    for arg in args.all("oidc-issuer-url") {
        if let Some(host) = service_host(arg.value.str()?) {
            unresolved(arg.value, host, kubeadm, cx)?;
        }
    }
    each(FILES_WITH_URLS, |(flag, key)| {
        let arg = args.only(flag)?;
        let entry = kubeadm.file_at(&args.host_path(&arg.str()?)?)?;
        let text = Content::of_file(entry, cx.scope)?.text;
        // With a `discoveryURL`, an issuer's URL is only a name.
        let key = if text.contains("discoveryURL:") {
            "discoveryURL:"
        } else {
            key
        };
        let mut urls = text
            .lines()
            .filter_map(|line| line.trim_start_matches([' ', '-']).strip_prefix(key));
        let host = urls.find_map(service_host).ok_or(Skip::Absent)?;
        unresolved(arg.value, host, kubeadm, cx)
    })
}

fn unresolved(field: Field, host: &str, kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    // A KubeVirt machine asks the DNS of the cluster that it runs in.
    let machines = Reference::control_plane_machines(kubeadm.host).kind().str();
    let commands = kubeadm.commands();
    let may_resolve = machines.is_ok_and(|kind| kind.starts_with("Kubevirt"))
        || kubeadm.has_patches()?
        || commands.names(host)?
        || commands.names("dnsPolicy")?
        || commands.names("resolv")?
        || kubeadm.files().any(|file| {
            file.get("path")
                .text()
                .is_ok_and(|path| path == "/etc/hosts" || path.contains("resolv"))
        });
    if !may_resolve {
        let message = format!(
            "kube-apiserver uses the node's resolver, which does not know the Service name `{host}`, so each call to it fails"
        );
        cx.warn(
            "service-name",
            field,
            message,
            "use a name that the node can resolve, or an address",
        );
    }
    Ok(())
}
