//! Clusters that claim one API endpoint.

use rustc_hash::FxHashMap;

use super::context::Reports;
use super::facts::clusters::{Address, Cluster};
use super::whole::Repository;
use crate::grammar::net;

pub fn shared(repository: &Repository, cx: &mut Reports) {
    let claims = || {
        let clusters = repository.facts.clusters.iter();
        clusters
            .filter(|cluster| repository.is_in_use(cluster.unit))
            .filter_map(claim)
    };
    let mut owners: FxHashMap<_, Vec<(&str, &Address)>> = FxHashMap::default();
    for (endpoint, name, address) in claims() {
        let owners = owners.entry(endpoint).or_default();
        // Copies of one Cluster may share it. Two owners are enough for each to find one that is not itself.
        if owners.len() < 2 && owners.iter().all(|(owner, _)| *owner != name) {
            owners.push((name, address));
        }
    }
    for ((host, port), name, address) in claims() {
        if let Some((_, rival)) = owners[&(host, port)].iter().find(|it| it.0 != name) {
            let message = format!(
                "another Cluster has the endpoint {host}:{port} too, so two control planes claim one address"
            );
            let help = "give each Cluster an address of its own";
            cx.warn("shared", &address.spot, message, help)
                .related(rival.spot.span, "the other one");
        }
    }
}

fn claim(cluster: &Cluster) -> Option<((&str, i64), &str, &Address)> {
    let address = cluster.address.as_ref()?;
    let is_local = match net::parse_ip(&address.host) {
        Some(ip) => ip.is_loopback() || ip.is_unspecified(),
        None => !address.host.contains('.'),
    };
    let port = address.port.into_iter().find(|_| !is_local)?;
    Some(((&address.host, port), &cluster.name, address))
}
