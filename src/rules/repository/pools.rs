//! Address pools that overlap, hold an API endpoint, or are too small.

use rustc_hash::{FxHashMap, FxHashSet};

use super::context::Reports;
use super::facts::pools::{Draw, PROXMOX, Pool};
use super::whole::Repository;
use crate::grammar::addresses;
use crate::grammar::net;
use crate::grammar::spelling::counted;
use crate::model::{Object, Outcome, each};
use crate::rules::Context;
use crate::scope::Key;

/// Each range is held against this many earlier ones that reach into it.
const MOST_RIVALS: usize = 64;

/// The draws on each pool, in step with the pools.
fn draws_on(repository: &Repository) -> Vec<Vec<&Draw>> {
    let mut by_name: FxHashMap<_, Vec<&Draw>> = FxHashMap::default();
    for draw in &repository.facts.draws {
        for namespace in FxHashSet::from_iter([draw.namespace.as_ref(), None]) {
            by_name
                .entry((draw.source.pool, namespace))
                .or_default()
                .push(draw);
        }
    }
    let of_pool = |pool: &Pool| {
        let key = (
            Key::identity(&pool.kind, &pool.name),
            pool.namespace.as_ref(),
        );
        let draws = by_name.get(&key).into_iter().flatten().copied();
        Vec::from_iter(draws.filter(|draw| repository.are_together(pool.spot.unit, draw.unit)))
    };
    repository.facts.pools.iter().map(of_pool).collect()
}

fn title(pool: &Pool) -> String {
    match pool.kind.as_str() {
        PROXMOX => format!("the pool of the Cluster `{}`", pool.name),
        kind => format!("the {kind} `{}`", pool.name),
    }
}

/// Whether a pool is the very one that the Proxmox provider makes for a cluster, written out.
fn is_made_for(pool: &Pool, cluster: &Pool) -> bool {
    let ending = pool.name.strip_prefix(cluster.name.as_str());
    cluster.kind == PROXMOX && matches!(ending, Some("-v4-icip" | "-v6-icip"))
}

pub fn overlap(repository: &Repository, cx: &mut Reports) {
    let (pools, draws) = (&repository.facts.pools, draws_on(repository));
    let networks = |pool: usize| draws[pool].iter().map(|draw| draw.source.network.as_ref());
    let networks = Vec::from_iter((0..pools.len()).map(|it| FxHashSet::from_iter(networks(it))));
    let collide = |a: usize, b: usize| {
        let (own, other) = (&pools[a], &pools[b]);
        let is_copy =
            (&own.kind, &own.name, &own.namespace) == (&other.kind, &other.name, &other.namespace);
        let is_copy = is_copy || is_made_for(own, other) || is_made_for(other, own);
        // Another bridge or port group may be another routing domain.
        let is_known = |pool: usize| !networks[pool].is_empty() && !networks[pool].contains(&None);
        let are_apart = is_known(a) && is_known(b) && networks[a].is_disjoint(&networks[b]);
        !is_copy && !are_apart && repository.are_of_one_fleet(own.spot.unit, other.spot.unit)
    };
    let mut ranges = Vec::new();
    for (position, pool) in pools.iter().enumerate() {
        ranges.extend(pool.addresses.ranges().map(|range| (range, position)));
    }
    ranges.sort_unstable();
    let (mut open, mut told) = (Vec::new(), FxHashSet::default());
    for ((first, last), position) in ranges {
        open.retain(|&(end, _)| end >= first);
        if let Some(&(_, other)) = open.iter().find(|(_, other)| collide(position, *other))
            && told.insert(position)
        {
            let message = format!(
                "{} has {} too, and each pool counts only its own claims, so two machines can get one address",
                title(&pools[other]),
                addresses::address(first)
            );
            let help = "give each pool a range of its own, or let the clusters share one pool";
            cx.warn("overlap", &pools[position].spot, message, help)
                .related(pools[other].spot.span, "the other pool");
        }
        if open.len() < MOST_RIVALS {
            open.push((last, position));
        }
    }
}

pub fn holds_endpoint(repository: &Repository, cx: &mut Reports) {
    let facts = &repository.facts;
    if facts.pools.is_empty() {
        return;
    }
    let mut endpoints = Vec::new();
    for cluster in &facts.clusters {
        if let Some(address) = &cluster.address
            && let Some(ip) = net::parse_ip(&address.host)
        {
            endpoints.push((addresses::number(ip), cluster, address));
        }
    }
    endpoints.sort_by_key(|(number, ..)| *number);
    // A claim may be there to keep the endpoint from the machines.
    for pool in facts
        .pools
        .iter()
        .filter(|it| !facts.claimed.contains(&it.name))
    {
        let inside = pool.addresses.ranges().flat_map(|(first, last)| {
            let rest = &endpoints[endpoints.partition_point(|it| it.0 < first)..];
            rest.iter().take_while(move |it| it.0 <= last)
        });
        let mut inside = inside.take(MOST_RIVALS);
        let taken = inside.find(|(_, cluster, _)| {
            // The provider's webhook refuses that, and `provider-rule` says so.
            let is_own = pool.kind == PROXMOX && pool.name == cluster.name;
            !is_own && repository.are_together(pool.spot.unit, cluster.unit)
        });
        if let Some((_, cluster, address)) = taken {
            let message = format!(
                "this pool holds {}, the API endpoint of the Cluster `{}`, so a machine can be given that address",
                address.host, cluster.name
            );
            cx.warn(
                "endpoint",
                &pool.spot,
                message,
                "leave the address out of the pool",
            )
            .related(address.spot.span, "the endpoint");
        }
    }
}

pub fn too_small(repository: &Repository, cx: &mut Reports) {
    for (pool, draws) in repository.facts.pools.iter().zip(draws_on(repository)) {
        // Of several copies of one control plane or MachineDeployment, one runs.
        let mut units = FxHashMap::default();
        let counts = draws.iter().filter(|draw| {
            *units
                .entry((draw.maker, &draw.namespace))
                .or_insert(draw.unit)
                == draw.unit
        });
        let needed = counts.fold(0, |sum: u64, draw| sum.saturating_add(draw.count));
        let size = pool.addresses.count();
        if let Some(largest) = draws.iter().max_by_key(|draw| draw.count)
            && u128::from(needed) > size
        {
            let message = format!(
                "{} draw on this pool, which has {size} to give, so the last ones wait for an address for ever",
                counted(needed, "machine")
            );
            let help = "add addresses, with some to spare for the new machines of a rollout";
            cx.warn("too-small", &pool.spot, message, help)
                .related(largest.replicas, "the most are asked for here");
        }
    }
}

pub fn promised_twice(pool: &Object, cx: &mut Context) -> Outcome {
    if pool.kind_name != "IPPool" || pool.group != "ipam.metal3.io" {
        return Ok(());
    }
    let mut promised = FxHashMap::default();
    each(pool.spec().get("preAllocations").entries(), |claim| {
        if let Some(address) = net::parse_ip(claim.str()?)
            && let Some(first) = promised.insert(address, claim)
        {
            let message = format!(
                "`{}` is promised this address too, so one of the two claims fails",
                first.name()
            );
            cx.warn(
                "promised-twice",
                claim,
                message,
                "give each claim an address of its own",
            )
            .related(first, "the other claim");
        }
        Ok(())
    })
}
