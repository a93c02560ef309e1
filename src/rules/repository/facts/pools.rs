//! Pools of addresses, and the machines that draw on them.

use smol_str::{SmolStr, format_smolstr};

use crate::grammar::addresses::Addresses;
use crate::grammar::net::{self, Cidr};
use crate::model::{Field, Object, OrDefault, Read, Skip};
use crate::rules::repository::spot::Spot;
use crate::scope::Key;
use crate::source::{FileId, Span};
use crate::view::Reference;

pub const GLOBAL: &str = "GlobalInClusterIPPool";
const LOCAL: &str = "InClusterIPPool";
const METAL3: &str = "IPPool";
/// The Proxmox provider makes a pool for each cluster. It goes by its Cluster's name here.
pub const PROXMOX: &str = "ProxmoxCluster";
pub const KINDS: [&str; 5] = [GLOBAL, LOCAL, METAL3, PROXMOX, "ProxmoxClusterTemplate"];

pub struct Pool {
    pub kind: SmolStr,
    pub name: SmolStr,
    pub namespace: Option<SmolStr>,
    /// What it may hand to any machine.
    pub addresses: Addresses,
    pub spot: Spot,
}

impl Pool {
    pub fn of(unit: FileId, object: &Object) -> Read<Self> {
        let spec = object.spec();
        let (field, addresses) = match (object.kind_name.as_str(), object.group.as_str()) {
            (GLOBAL | LOCAL, _) => (spec.get("addresses"), in_cluster(spec)?),
            (METAL3, "ipam.metal3.io") => (spec.get("pools"), metal3(spec)?),
            _ => return Err(Skip::Absent),
        };
        Ok(Self {
            kind: object.kind_name.clone(),
            name: object.name.clone(),
            namespace: (object.namespace.clone()).filter(|_| object.kind_name != GLOBAL),
            addresses,
            spot: Spot::of(unit, field),
        })
    }

    pub fn of_proxmox(unit: FileId, cluster: &Object, infrastructure: &Object) -> Vec<Self> {
        let pool = |key| -> Read<Self> {
            let config = infrastructure.spec().get(key);
            Ok(Self {
                kind: PROXMOX.into(),
                name: cluster.name.clone(),
                namespace: cluster.namespace.clone(),
                addresses: in_cluster(config)?,
                spot: Spot::of(unit, config.get("addresses")),
            })
        };
        match infrastructure.kind_name == PROXMOX {
            true => Vec::from_iter(["ipv4Config", "ipv6Config"].into_iter().flat_map(pool)),
            false => Vec::new(),
        }
    }
}

fn listed(list: Field) -> Read<Addresses> {
    list.closed()?;
    let entry = |item: Field| Addresses::parse(item.str()?).ok_or(Skip::Unknown);
    Ok(Addresses::union(
        list.items().map(entry).collect::<Read<Vec<_>>>()?,
    ))
}

fn single(field: Field) -> Read<Addresses> {
    match field.filled().optional()? {
        Some(text) => Addresses::parse(text).ok_or(Skip::Unknown),
        None => Ok(Addresses::default()),
    }
}

fn in_cluster(spec: Field) -> Read<Addresses> {
    let all = listed(spec.get("addresses"))?;
    let address = all.first().ok_or(Skip::Absent)?;
    let mut kept = vec![
        listed(spec.get("excludedAddresses"))?,
        single(spec.get("gateway"))?,
    ];
    if !spec
        .get("allocateReservedIPAddresses")
        .bool()
        .or_default(false)?
    {
        let subnet = Cidr::parse(&format!("{address}/{}", spec.get("prefix").int()?));
        kept.push(Addresses::reserved_in(subnet.ok_or(Skip::Unknown)?));
    }
    Ok(all.without(&Addresses::union(kept)))
}

fn metal3(spec: Field) -> Read<Addresses> {
    let range = |pool: Field| {
        let [start, end] = ["start", "end"].map(|key| pool.get(key).str().map(net::parse_ip));
        let ends = start?.zip(end?).ok_or(Skip::Unknown)?;
        Addresses::between(ends.0, ends.1).ok_or(Skip::Unknown)
    };
    let (pools, promised) = (spec.get("pools"), spec.get("preAllocations"));
    pools.closed()?;
    promised.closed()?;
    let all = Addresses::union(pools.items().map(range).collect::<Read<Vec<_>>>()?);
    let promised = promised.entries().map(single).collect::<Read<Vec<_>>>()?;
    Ok(all.without(&Addresses::union(promised)))
}

/// One address for each machine of a control plane or a MachineDeployment.
pub struct Draw {
    pub unit: FileId,
    pub maker: Key,
    pub namespace: Option<SmolStr>,
    pub replicas: Span,
    /// 0 if it is not known.
    pub count: u64,
    pub source: Source,
}

pub struct Source {
    /// The pool's kind and name.
    pub pool: Key,
    /// The network that the address is used on, if the template names one.
    pub network: Option<SmolStr>,
}

/// The pools that each machine of a template takes an address from.
pub fn sources(template: &Object, cluster: &str) -> Vec<Source> {
    let network = template.spec().at("template.spec.network");
    let mut sources = Vec::new();
    let name = |field: Field| field.str().map(SmolStr::from).into_iter().next();
    match template.kind_name.as_str() {
        "VSphereMachineTemplate" => {
            for device in network.get("devices").items() {
                let pools = device.get("addressesFromPools").items();
                sources.extend(pools.flat_map(named_pool).map(|pool| Source {
                    pool,
                    network: name(device.get("networkName")),
                }));
            }
        }
        "ProxmoxMachineTemplate" => {
            let first = network.get("networkDevices").item(0);
            let device = first.unwrap_or(network.get("default"));
            let vlan = device.get("vlan").int().or_default(0);
            let bridge = name(device.get("bridge")).zip(vlan.into_iter().next());
            let has_own_pool = ["ipPoolRef", "ipv4PoolRef", "ipv6PoolRef"]
                .iter()
                .any(|key| device.get(key).has_content() != Ok(false));
            sources.extend((!has_own_pool).then(|| Source {
                pool: Key::identity(PROXMOX, cluster),
                network: bridge.map(|(bridge, vlan)| format_smolstr!("{bridge}.{vlan}")),
            }));
        }
        _ => {}
    }
    sources
}

fn named_pool(reference: Field) -> Read<Key> {
    let wanted = Reference(reference).wanted()?;
    Ok(Key::identity(wanted.kind, &wanted.name))
}
