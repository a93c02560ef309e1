//! What other objects of a repository need to know of a Cluster.

use smol_str::SmolStr;

use crate::grammar::net::Cidr;
use crate::grammar::version::Release;
use crate::model::{Field, Object, Read};
use crate::rules::providers::endpoints::Endpoint;
use crate::rules::repository::spot::{Held, Spot};
use crate::source::{FileId, Span};
use crate::view::{self, Component, Kubeadm, NodeContext, Phase, Topology};

/// A command that names one of these may install anything in the new cluster.
const INSTALLERS: [&str; 6] = ["kubectl", "helm", "cilium", "calico", "flannel", "flux"];

#[derive(Clone, Copy, Default)]
pub struct Parts<'a> {
    pub infrastructure: Option<&'a Object>,
    pub control_plane: Option<&'a Object>,
}

pub struct Cluster {
    pub unit: FileId,
    pub name: SmolStr,
    pub address: Option<Address>,
    /// Only where the repository has add-ons or providers.
    pub details: Option<Box<Details>>,
}

/// The API endpoint.
pub struct Address {
    pub host: SmolStr,
    pub port: Read<i64>,
    pub spot: Spot,
}

pub struct Details {
    pub held: Held,
    pub infrastructure_kind: Option<SmolStr>,
    pub kubernetes: Option<(Release, Span)>,
    /// Empty if they are not known.
    pub pod_ranges: Vec<(Cidr, Span)>,
    /// Set if the control plane is kubeadm's, which brings no network and no cloud controller.
    pub nodes: Option<Nodes>,
}

pub struct Nodes {
    pub skips_kube_proxy: Option<Span>,
    pub waits_for_cloud: Option<Span>,
    pub may_install_add_ons: bool,
}

impl Cluster {
    pub fn of(unit: FileId, cluster: &Object, parts: Parts, is_detailed: bool) -> Self {
        let endpoint = Endpoint::of(cluster, parts.infrastructure, parts.control_plane);
        // A template, or a Cluster of an API version that is long gone, runs nowhere as it is.
        let is_real = !cluster.is_retired && !cluster.metadata().get("name").has_placeholder();
        let address = endpoint.into_iter().find(|_| is_real).map(|endpoint| {
            let mut spot = Spot::of(unit, endpoint.field);
            spot.owners[1] = cluster.written_at();
            Address {
                host: endpoint.host.into(),
                port: endpoint.port,
                spot,
            }
        });
        Self {
            unit,
            name: cluster.name.clone(),
            address,
            details: is_detailed.then(|| Details::of(unit, cluster, parts).into()),
        }
    }
}

impl Details {
    fn of(unit: FileId, cluster: &Object, parts: Parts) -> Self {
        let context = NodeContext {
            cluster: Some(cluster),
            ..NodeContext::default()
        };
        let kubeadm = parts.control_plane.and_then(Kubeadm::inside);
        let kubeadm = kubeadm.map(|kubeadm| kubeadm.used_in(context));
        let pod_ranges = match &kubeadm {
            Some(kubeadm) => kubeadm.pod_ranges(),
            None => Kubeadm::cluster_ranges(cluster.spec().at("clusterNetwork.pods.cidrBlocks")),
        };
        let pod_ranges = pod_ranges.into_iter().flatten();
        let version = match Topology::of(cluster) {
            Ok(topology) => Some(topology.version()),
            Err(_) => parts.control_plane.map(|it| it.spec().get("version")),
        };
        let release = |field: Field| view::release(field).map(|it| (it, field.span()));
        Self {
            held: Held {
                unit,
                object: cluster.clone(),
            },
            infrastructure_kind: parts.infrastructure.map(|it| it.kind_name.clone()),
            kubernetes: version.into_iter().flat_map(release).next(),
            pod_ranges: pod_ranges.map(|(at, range)| (range, at.span())).collect(),
            nodes: kubeadm.as_ref().map(Nodes::of),
        }
    }
}

impl Nodes {
    fn of(kubeadm: &Kubeadm) -> Self {
        // The skip-kube-proxy annotation stops only upgrades, so it does not count.
        let is_its_phase =
            |phase: &Field| matches!(phase.str(), Ok("addon" | "addon/all" | "addon/kube-proxy"));
        let disabled = Some(kubeadm.cluster.at("proxy.disabled"));
        let mut phases = kubeadm.init.get("skipPhases").items();
        let skipped = (phases.find(is_its_phase)).or(disabled.filter(|it| it.bool() == Ok(true)));
        let kubelets = [
            kubeadm.init_kubelet_args(),
            kubeadm.args(Component::Kubelet),
        ];
        let mut kubelets = kubelets.into_iter();
        let external = kubelets.find(|args| args.value("cloud-provider") == Ok("external"));
        let installs = kubeadm.commands().any(Phase::AfterKubeadm, |command| {
            INSTALLERS.iter().any(|name| command.names(name))
        });
        Self {
            skips_kube_proxy: skipped.map(Field::span),
            waits_for_cloud: external.map(|args| args.field.span()),
            may_install_add_ons: installs != Ok(false)
                || kubeadm.spec.get("postKubeadmCommands").closed().is_err(),
        }
    }
}
