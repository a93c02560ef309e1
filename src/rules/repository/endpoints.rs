//! Clusters that claim one API endpoint.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::context::Reports;
use super::facts::clusters::{Address, Cluster};
use super::whole::{Repository, Site};
use crate::grammar::net;
use crate::source::FileId;

/// Each cluster resolves these names for itself.
const LOCAL_DOMAINS: [&str; 2] = [".cluster.local", ".localhost"];

/// Evidence that Clusters run at the same time, and are no flavours or steps of one.
#[derive(PartialEq, Eq, Hash)]
enum Company<'a> {
    Unit(FileId),
    Site(&'a Site),
    /// They are deployed to an unknown site, or each lies under its own name.
    Fleet,
}

struct Claim<'a> {
    cluster: &'a Cluster,
    address: &'a Address,
    port: i64,
}

pub fn shared(repository: &Repository, cx: &mut Reports) {
    let clusters = repository.facts.clusters.iter();
    let in_use = clusters.filter(|cluster| repository.is_in_use(cluster.unit));
    let mut claims: Vec<Claim> = in_use.filter_map(Claim::of).collect();
    claims.sort_by(|a, b| a.endpoint().cmp(&b.endpoint()));
    for rivals in claims.chunk_by(|a, b| a.endpoint() == b.endpoint()) {
        if rivals.len() > 1 {
            report_rivals(rivals, repository, cx);
        }
    }
}

fn report_rivals(claims: &[Claim], repository: &Repository, cx: &mut Reports) {
    let mut owners: FxHashMap<Company, Vec<&Claim>> = FxHashMap::default();
    for claim in claims {
        for company in companies(claim.cluster, repository) {
            let owners = owners.entry(company).or_default();
            // Two owners are enough for each to find one that is not itself.
            if owners.len() < 2 && owners.iter().all(|owner| owner.is_rival_of(claim)) {
                owners.push(claim);
            }
        }
    }
    for claim in claims {
        let companies = companies(claim.cluster, repository);
        let mut others = companies.iter().flat_map(|company| &owners[company]);
        if let Some(rival) = others.find(|other| other.is_rival_of(claim)) {
            let (host, port) = claim.endpoint();
            let message = format!(
                "another Cluster has the endpoint {host}:{port} too, so two control planes claim one address"
            );
            let help = "give each Cluster an address of its own";
            cx.warn("shared", &claim.address.spot, message, help)
                .related(rival.address.spot.span, "the other one");
        }
    }
}

impl<'a> Claim<'a> {
    fn of(cluster: &'a Cluster) -> Option<Self> {
        let address = cluster.address.as_ref()?;
        let host = &address.host;
        let is_local = match net::parse_ip(host) {
            Some(ip) => ip.is_loopback() || ip.is_unspecified(),
            None => !host.contains('.') || LOCAL_DOMAINS.iter().any(|it| host.ends_with(it)),
        };
        let port = address.port.into_iter().find(|_| !is_local)?;
        Some(Self {
            cluster,
            address,
            port,
        })
    }

    fn endpoint(&self) -> (&str, i64) {
        (&self.address.host, self.port)
    }

    /// Copies of one Cluster may share an endpoint.
    fn is_rival_of(&self, other: &Self) -> bool {
        self.cluster.name != other.cluster.name
    }
}

/// Two management clusters may lie on networks of their own, and one must reach all of its Clusters.
fn companies<'a>(cluster: &Cluster, repository: &'a Repository) -> Vec<Company<'a>> {
    let placed = &repository.units[&cluster.unit];
    let mut companies = vec![Company::Unit(cluster.unit)];
    companies.extend(placed.appliers.iter().map(|by| match by.site.is_rooted {
        true => Company::Site(&by.site),
        false => Company::Fleet,
    }));
    if placed.appliers.is_empty() && is_named_after(&placed.path, &cluster.name) {
        companies.push(Company::Fleet);
    }
    companies
}

/// A fleet keeps `oslo` in `oslo.yaml` or in `oslo/`. A flavour or a step is named for what it shows.
fn is_named_after(path: &Path, cluster: &str) -> bool {
    let name = words(cluster);
    let folders = path.ancestors().skip(1).take(2).filter_map(Path::file_name);
    let mut parts = path.file_stem().into_iter().chain(folders);
    parts.any(|part| {
        let part = words(part.to_str().unwrap_or_default());
        let holds_the_name = || part.windows(name.len()).any(|run| run == name);
        // An overlay's folder is often the suffix that it adds.
        !name.is_empty() && !part.is_empty() && (holds_the_name() || name.ends_with(&part))
    })
}

fn words(name: &str) -> Vec<&str> {
    let words = name.split(['-', '_', '.']);
    words
        .filter(|word| !matches!(*word, "" | "cluster" | "clusters"))
        .collect()
}
