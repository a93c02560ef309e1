//! What an add-on gives a cluster, going by its chart's name or by the images in its manifests.

use crate::grammar::net::Cidr;
use crate::grammar::placeholder::Variables;
use crate::model::{Object, Origin, Read, Skip};
use crate::source::{FileId, Span};
use crate::yaml::{self, Node};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cni {
    Calico,
    Cilium,
    Flannel,
    Other(&'static str),
}

/// Each with its chart's name and a part of its image's. Canal has the images of Calico and flannel, and comes first.
const NETWORKS: [(Cni, &str, &str); 11] = [
    (Cni::Other("canal"), "canal", "k8s-app: canal"),
    (Cni::Calico, "tigera-operator", "/tigera/operator"),
    (Cni::Calico, "calico", "calico/node"),
    (Cni::Cilium, "cilium", "/cilium/cilium"),
    (Cni::Flannel, "flannel", "/flannel:"),
    (Cni::Other("antrea"), "antrea", "/antrea-agent"),
    (Cni::Other("kindnet"), "kindnet", "/kindnetd"),
    (Cni::Other("kube-ovn"), "kube-ovn", "/kube-ovn:"),
    (Cni::Other("kube-router"), "kube-router", "/kube-router"),
    (Cni::Other("vpc"), "aws-vpc-cni", "/amazon-k8s-cni"),
    (Cni::Other("weave"), "weave-net", "/weave-kube"),
];

const CLOUD_CONTROLLERS: [&str; 4] = [
    "cloud-controller",
    "cloud-provider-",
    "cloud-pv-vsphere",
    "-ccm",
];

#[derive(Clone, Default)]
pub struct Supplies {
    pub cni: Option<Cni>,
    /// flannel's network, or the pools of Calico's operator.
    pub ranges: Vec<Cidr>,
    pub has_cloud_controller: bool,
    pub has_kube_proxy: bool,
}

impl Supplies {
    pub fn of_chart(name: &str) -> Self {
        let is_called = |chart: &str| name == chart || name.strip_prefix("rke2-") == Some(chart);
        Self {
            cni: NETWORKS.iter().find(|it| is_called(it.1)).map(|it| it.0),
            ranges: Vec::new(),
            has_cloud_controller: is_cloud_controller(name) || name.ends_with("-cpi"),
            has_kube_proxy: name.contains("kube-proxy"),
        }
    }

    pub fn add_manifests(&mut self, text: &str) {
        let lines = || text.lines().map(|line| line.trim_start_matches([' ', '-']));
        let images = Vec::from_iter(
            lines().filter(|line| line.starts_with("image:") || line.starts_with("k8s-app:")),
        );
        let has_image = |part: &str| images.iter().any(|line| line.contains(part));
        self.cni = self
            .cni
            .or(NETWORKS.iter().find(|it| has_image(it.2)).map(|it| it.0));
        self.has_cloud_controller |= images.iter().any(|line| is_cloud_controller(line));
        self.has_kube_proxy |= has_image("/kube-proxy");
        let key = match text {
            _ if text.contains("net-conf.json") => "\"Network\":",
            _ if text.contains("kind: Installation\n") && text.contains("ipPools:") => "cidr:",
            _ => return,
        };
        let values = lines().filter_map(|line| line.strip_prefix(key));
        let ranges =
            values.filter_map(|value| Cidr::parse(value.trim_matches([' ', '"', '\'', ','])));
        self.ranges.extend(ranges);
    }

    pub fn add(&mut self, other: &Self) {
        self.cni = self.cni.or(other.cni);
        self.ranges.extend(&other.ranges);
        self.has_cloud_controller |= other.has_cloud_controller;
        self.has_kube_proxy |= other.has_kube_proxy;
    }
}

fn is_cloud_controller(name: &str) -> bool {
    CLOUD_CONTROLLERS.iter().any(|part| name.contains(part))
}

/// Rendered values, to be read. They lie in no file, so nothing may be reported on them.
pub fn chart_values(text: &str) -> Read<Object> {
    let mut stream = yaml::parse(text, FileId::default(), 0, &Variables::new());
    let first = stream.documents.pop();
    let is_whole = first.as_ref().is_none_or(|document| !document.partial);
    if !stream.problems.is_empty() || !stream.documents.is_empty() || !is_whole {
        return Err(Skip::Unknown);
    }
    let root = first.map_or(Node::map(Vec::new(), Span::default()), |it| it.root);
    Ok(Object::new(root, Origin::Written))
}
