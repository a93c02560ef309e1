//! The DNS server that kubelets hand to pods.

use std::net::IpAddr;

use super::addresses::DEFAULT_SERVICES;
use crate::grammar::net::{self, Cidr};
use crate::model::{Field, Kind, Outcome, Read, Skip, each};
use crate::rules::Context;
use crate::view::{Component, Kubeadm};

/// kubeadm gives the DNS Service this address of the service range.
const DNS_OFFSET: u32 = 10;
/// Where a node-local DNS cache listens.
const NODE_LOCAL_RANGES: [&str; 3] = ["169.254.0.0/16", "fe80::/10", "fd00::/64"];

struct Server<'a> {
    field: Field<'a>,
    address: IpAddr,
}

fn server<'a>(field: Field<'a>, text: &str) -> Read<Server<'a>> {
    let address = net::parse_ip(text.trim()).ok_or(Skip::Unknown)?;
    Ok(Server { field, address })
}

pub fn cluster_dns(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let mut lists = Vec::new();
    for args in [
        kubeadm.init_kubelet_args(),
        kubeadm.args(Component::Kubelet),
    ] {
        for arg in args.all("cluster-dns") {
            let items = arg.items()?;
            lists.push(items.iter().map(|item| server(arg.value, item)).collect());
        }
    }
    let configured = kubeadm
        .document(Kind::KubeletConfiguration)
        .get("clusterDNS");
    if configured.written().is_some() && !kubeadm.init_kubelet_args().has("cluster-dns")? {
        let servers = configured.items().map(|item| server(item, item.str()?));
        lists.push(servers.collect());
    }
    each(lists, |servers: Read<Vec<Server>>| {
        check(&servers?, kubeadm, cx)
    })
}

fn check(servers: &[Server], kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let control_plane = kubeadm.context.control_plane.and_then(Kubeadm::inside);
    if control_plane
        .as_ref()
        .unwrap_or(kubeadm)
        .skips_addon("coredns")
    {
        return Ok(());
    }
    let services = kubeadm.service_ranges()?;
    let range = services
        .first()
        .map_or(DEFAULT_SERVICES, |(_, range)| *range);
    let service = range.nth(DNS_OFFSET);
    // Beside the right address, any other is a deliberate fallback.
    if servers.iter().any(|server| server.address == service) {
        return Ok(());
    }
    for &Server { field, address } in servers {
        let mut local_ranges = NODE_LOCAL_RANGES.into_iter().filter_map(Cidr::parse);
        let is_node_local = address.is_loopback() || local_ranges.any(|it| it.contains(address));
        // A second Service may serve the other family.
        if is_node_local || address.is_ipv4() != service.is_ipv4() {
            continue;
        }
        let message = format!(
            "the DNS Service gets {service} and not {address}, so pods will not reach the cluster's DNS"
        );
        let help = format!("write `{service}`, or delete the setting");
        let given = services.first().map(|(field, _)| *field);
        cx.warn("dns-address", field, message, help)
            .related_if(given, "the service range");
    }
    Ok(())
}
