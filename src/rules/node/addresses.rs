//! Pod and service ranges, read together with the controller manager's flags.

use crate::grammar::names;
use crate::grammar::net::{self, Cidr};
use crate::grammar::spelling::counted;
use crate::model::{Field, Kind, Object, OrDefault, Outcome, Read, Skip, each};
use crate::rules::Context;
use crate::view::{Component, Count, Kubeadm, Ranges, Role, Size, Topology};

pub(super) const DEFAULT_SERVICES: Cidr = Cidr {
    address: std::net::IpAddr::V4(std::net::Ipv4Addr::new(10, 96, 0, 0)),
    prefix: 12,
};
const FEWEST_HOST_BITS: u32 = 4;
const MOST_SERVICE_BITS: u32 = 20;
const MOST_NODE_BITS: u32 = 16;
/// The usual /16 has room for 256 nodes, and is not worth a search for the pools.
const ROOMY_NODE_BITS: u32 = 8;

pub(super) fn is_one_per_family(ranges: &[Cidr]) -> bool {
    match ranges {
        [first, second] => first.address.is_ipv4() != second.address.is_ipv4(),
        ranges => ranges.len() < 2,
    }
}

pub fn syntax(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let networking = kubeadm.networking();
    for field in ["podSubnet", "serviceSubnet"].map(|key| networking.get(key)) {
        if field
            .filled()
            .is_ok_and(|text| text.split(',').any(|range| Cidr::parse(range).is_none()))
        {
            cx.kubeadm_refuses(
                "not-a-range",
                field,
                format!("`{}` is not an address range", field.str()?),
                "write it like `10.244.0.0/16`; join two with a comma and no space",
            );
        }
    }
    let inherited = kubeadm
        .context
        .cluster
        .filter(|_| kubeadm.role == Role::ControlPlane)
        .map(|cluster| cluster.spec().at("clusterNetwork.serviceDomain"));
    each(
        [networking.get("dnsDomain")].into_iter().chain(inherited),
        |domain| {
            if !names::is_dns_name(domain.filled()?) {
                cx.kubeadm_refuses(
                    "domain",
                    domain,
                    format!("`{}` is not a valid cluster domain", domain.str()?),
                    names::DNS_NAME_HELP,
                );
            }
            Ok(())
        },
    )
}

fn families(ranges: &Ranges, cx: &mut Context) -> Outcome {
    let cidrs: Vec<Cidr> = ranges.iter().map(|(_, cidr)| *cidr).collect();
    match ranges.last().filter(|_| !is_one_per_family(&cidrs)) {
        Some((field, _)) => {
            cx.kubeadm_refuses(
                "repeated-family",
                *field,
                "there is more than one range of a family here",
                "keep one range, or one IPv4 and one IPv6",
            );
            Err(Skip::Absent)
        }
        None => Ok(()),
    }
}

pub fn service_size(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let ranges = kubeadm.service_ranges()?;
    families(&ranges, cx)?;
    for (field, range) in ranges
        .into_iter()
        .filter(|(_, range)| !(FEWEST_HOST_BITS..=MOST_SERVICE_BITS).contains(&range.host_bits()))
    {
        let width = range.prefix + range.host_bits();
        let fault = format!(
            "the service range {range} is too {}",
            if range.host_bits() < FEWEST_HOST_BITS {
                "small"
            } else {
                "large"
            }
        );
        cx.kubeadm_refuses(
            "service-size",
            field,
            fault,
            format!(
                "use a mask from /{} to /{}",
                width - MOST_SERVICE_BITS,
                width - FEWEST_HOST_BITS
            ),
        );
    }
    Ok(())
}

pub fn pod_size(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let ranges = kubeadm.pod_ranges()?;
    families(&ranges, cx)?;
    let args = kubeadm.args(Component::ControllerManager);
    each(&ranges, |&(field, range)| {
        if range.host_bits() < FEWEST_HOST_BITS {
            cx.kubeadm_refuses(
                "small-pod-range",
                field,
                format!("the pod range {range} has fewer than 14 addresses"),
                "use a shorter mask",
            );
            return Ok(());
        }
        if args.value("allocate-node-cidrs").or_default("true")? == "false" {
            return Ok(());
        }
        let (flag, default) = if range.address.is_ipv4() {
            ("node-cidr-mask-size-ipv4", 24)
        } else {
            ("node-cidr-mask-size-ipv6", 64)
        };
        if let Some(generic) = args
            .get("node-cidr-mask-size")
            .optional()?
            .filter(|_| ranges.len() > 1 && range.address.is_ipv4())
        {
            let message = "this flag does not say which of the two families it is for, so kube-controller-manager exits";
            cx.error(
                "mask-family",
                generic.name,
                message,
                "use `node-cidr-mask-size-ipv4` and `node-cidr-mask-size-ipv6`",
            )
            .related(field, "the cluster is dual-stack");
        }
        let given = args.get(flag).optional()?;
        let mask: u32 = given.map_or(Ok(default), |arg| {
            arg.value.str()?.parse().map_err(|_| Skip::Unknown)
        })?;
        let fault = match mask.checked_sub(range.prefix) {
            None => {
                format!("the pod range {range} is smaller than the /{mask} that each node takes")
            }
            Some(bits) if bits > MOST_NODE_BITS => {
                format!(
                    "the pod range {range} is more than {MOST_NODE_BITS} bits larger than each node's /{mask}"
                )
            }
            Some(_) => return Ok(()),
        };
        let mut help = format!(
            "use a mask from /{} to /{mask}, or set the controller manager's `{flag}`",
            mask.saturating_sub(MOST_NODE_BITS)
        );
        if given.is_none() && args.has("node-cidr-mask-size") == Ok(true) {
            help += " in place of `node-cidr-mask-size`, which kubeadm's check ignores";
        }
        let finding = cx.kubeadm_refuses("node-mask", field, fault, help);
        finding.related(
            given.map_or(args.field, |arg| arg.value),
            "the controller manager's flags",
        );
        Ok(())
    })
}

/// Each node takes a fixed part of the pod range.
pub fn pod_capacity(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let cluster = kubeadm.context.cluster.ok_or(Skip::Absent)?;
    let args = kubeadm.args(Component::ControllerManager);
    each(kubeadm.pod_ranges()?, |(field, range)| {
        let (flag, default) = if range.address.is_ipv4() {
            ("node-cidr-mask-size-ipv4", "24")
        } else {
            ("node-cidr-mask-size-ipv6", "64")
        };
        let generic = args.value("node-cidr-mask-size").or_default(default)?;
        let mask: u32 = args
            .value(flag)
            .or_default(generic)?
            .parse()
            .map_err(|_| Skip::Unknown)?;
        let bits = mask.checked_sub(range.prefix).ok_or(Skip::Absent)?;
        if bits >= ROOMY_NODE_BITS
            || args.value("allocate-node-cidrs").or_default("true")? == "false"
        {
            return Ok(());
        }
        let (room, machines) = (1_u64 << bits, fewest_machines(cluster, kubeadm, cx));
        if machines > room {
            let message = format!(
                "each node takes a /{mask}, so {range} has room for {} and the cluster has {machines}; the rest get no pod range",
                counted(room, "node")
            );
            cx.warn(
                "too-few-nodes",
                field,
                message,
                format!("use a larger range, or a longer `{flag}`"),
            );
        }
        Ok(())
    })
}

fn fewest_machines(cluster: &Object, kubeadm: &Kubeadm, cx: &Context) -> u64 {
    let mut sizes: Vec<Size> = cx
        .scope
        .members(cluster, &cluster.name)
        .into_iter()
        .filter(|pool| !pool.is_owned() && pool.0.kind != Kind::Machine)
        .map(|pool| Size::of(pool.0))
        .collect();
    match Topology::of(cluster) {
        Ok(topology) => {
            let class = cx.scope.class(topology);
            sizes.push(Size::of_control_plane(topology, class));
            sizes.extend(topology.workers().map(|entry| Size::of_entry(entry, class)));
        }
        Err(_) => sizes.push(Size::of(kubeadm.host)),
    }
    let fewest = |size: Size| match size.count {
        Count::Known(count) | Count::Autoscaled { min: count, .. } => count,
        Count::Hosted | Count::Unknown => 0,
    };
    sizes.into_iter().map(fewest).fold(0, u64::saturating_add)
}

pub fn overlap_in_cluster(cluster: &Object, cx: &mut Context) -> Outcome {
    let spec = cluster.spec();
    let [pods, services] = [
        "clusterNetwork.pods.cidrBlocks",
        "clusterNetwork.services.cidrBlocks",
    ]
    .map(|path| Kubeadm::cluster_ranges(spec.at(path)));
    for pod in spec.at("clusterNetwork.pods.cidrBlocks").items() {
        for service in spec.at("clusterNetwork.services.cidrBlocks").items() {
            one_variable(pod, service, cx);
        }
    }
    let has_default = cx.scope.runs_kubeadm(cluster) == Ok(true);
    overlap(
        pods,
        services,
        has_default,
        spec.at("controlPlaneEndpoint.host"),
        cx,
    )
}

pub fn overlap_in_file(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    if !kubeadm.is_file() {
        return Ok(());
    }
    let networking = kubeadm.networking();
    one_variable(
        networking.get("podSubnet"),
        networking.get("serviceSubnet"),
        cx,
    );
    let endpoint = kubeadm.cluster.get("controlPlaneEndpoint");
    overlap(
        kubeadm.pod_ranges(),
        kubeadm.service_ranges(),
        true,
        endpoint,
        cx,
    )
}

fn one_variable(pods: Field, services: Field, cx: &mut Context) {
    // What a template could not work out is named by its cause, which two values may share.
    let is_variable = |text: &str| text.contains("${") && !text.contains("${UNKNOWN_");
    if pods.text().is_ok_and(is_variable) && pods.text() == services.text() {
        let message = "the pod range and the service range come from one variable, so a pod and a Service can get one address";
        cx.warn(
            "one-variable",
            pods,
            message,
            "give each range a variable of its own",
        )
        .related(services, "the service range");
    }
}

fn overlap(
    pods: Read<Ranges>,
    services: Read<Ranges>,
    has_default: bool,
    endpoint: Field,
    cx: &mut Context,
) -> Outcome {
    let address = endpoint
        .str()
        .into_iter()
        .find_map(|text| net::parse_ip(net::host_of(text)));
    for (noun, ranges) in [("pod", &pods), ("service", &services)] {
        for (field, range) in ranges
            .iter()
            .flatten()
            .filter(|(_, range)| address.is_some_and(|address| range.contains(address)))
        {
            let message = format!(
                "the {noun} range {range} holds the control plane's address, so \
                    traffic to the nodes may be routed into the cluster"
            );
            cx.warn(
                "holds-endpoint",
                *field,
                message,
                "choose a range outside the nodes' network",
            )
            .related(endpoint, "the control plane's address");
        }
    }
    let services = services?;
    for (field, range) in pods? {
        let clash = services.iter().find(|(_, other)| other.overlaps(range));
        let help = "choose ranges that do not overlap";
        if let Some((other, services)) = clash {
            cx.warn(
                "overlap",
                field,
                format!(
                    "the pod range {range} overlaps the service range {services}, so a pod and a \
                Service can get one address"
                ),
                help,
            )
            .related(*other, "the service range");
        } else if services.is_empty() && has_default && range.overlaps(DEFAULT_SERVICES) {
            cx.warn("default-overlap", 
                field,
                format!(
                    "the pod range {range} overlaps the default service range {DEFAULT_SERVICES}, so \
                a pod and a Service can get one address"
                ),
                help,
            );
        }
    }
    Ok(())
}
