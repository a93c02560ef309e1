//! Which providers are built in, and which of them may have a kind.

use std::sync::OnceLock;

use super::kind::ProviderKind;
use crate::grammar::version::Release;
use crate::tables::fields::Table;

pub struct Provider {
    /// As clusterctl and `--provider-version` know it.
    pub name: &'static str,
    /// Its `owner/name` on GitHub.
    repository: &'static str,
    pub(super) table: Table,
    kinds: OnceLock<Vec<ProviderKind>>,
}

macro_rules! providers {
    ($($name:literal $repository:literal $prefixes:expr;)+) => {
        pub const COUNT: usize = [$($name),+].len();
        /// How the names of each provider's kinds start, so that other kinds cost no parsing.
        const PREFIXES: [&[&str]; COUNT] = [$(&$prefixes),+];
        pub static ALL: [Provider; COUNT] = [$(Provider {
            name: $name,
            repository: $repository,
            table: Table::new("", include_str!(concat!("../../../rules/tables/providers/", $name, ".txt"))),
            kinds: OnceLock::new(),
        }),+];
    };
}

providers! {
    "aws" "kubernetes-sigs/cluster-api-provider-aws" ["AWS", "EKS", "Nodeadm", "ROSA"];
    "azure" "kubernetes-sigs/cluster-api-provider-azure" ["AzureASO", "AzureCluster", "AzureMa"];
    "azurestackhci" "microsoft/cluster-api-provider-azurestackhci" ["AzureStackHCI"];
    "baremetal-operator" "metal3-io/baremetal-operator" ["BareMetalHost", "BMC", "DataImage", "Firmware", "Hardware", "Host", "Preprovisioning"];
    "canonical-kubernetes" "canonical/cluster-api-k8s" ["CK8s"];
    "cloudstack" "kubernetes-sigs/cluster-api-provider-cloudstack" ["CloudStack"];
    "cluster-api-operator" "kubernetes-sigs/cluster-api-operator" ["AddonProvider", "BootstrapProvider", "ControlPlaneProvider", "CoreProvider", "IPAMProvider", "InfrastructureProvider", "RuntimeExtensionProvider"];
    "digitalocean" "kubernetes-sigs/cluster-api-provider-digitalocean" ["DO"];
    "docker" "kubernetes-sigs/cluster-api" ["Dev", "Docker"];
    "eitco-cdk8s" "eitco/cluster-api-addon-provider-cdk8s" ["Cdk8s"];
    "gcp" "kubernetes-sigs/cluster-api-provider-gcp" ["GCP", "GKE"];
    "harvester-harvester" "rancher-sandbox/cluster-api-provider-harvester" ["Harvester"];
    "helm" "kubernetes-sigs/cluster-api-addon-provider-helm" ["HelmChartProxy", "HelmReleaseProxy"];
    "hetzner" "syself/cluster-api-provider-hetzner" ["HCloud", "Hetzner"];
    "ibmcloud" "kubernetes-sigs/cluster-api-provider-ibmcloud" ["IBM"];
    "in-cluster" "kubernetes-sigs/cluster-api-ipam-provider-in-cluster" ["InCluster", "GlobalInCluster"];
    "incus" "lxc/cluster-api-provider-incus" ["LXC"];
    "infoblox" "telekom/cluster-api-ipam-provider-infoblox" ["Infoblox"];
    "ionoscloud-ionoscloud" "ionos-cloud/cluster-api-provider-ionoscloud" ["IonosCloud"];
    "ipam-metal3" "metal3-io/ip-address-manager" ["IPAddress", "IPClaim", "IPPool"];
    "ipam-nutanix" "nutanix-cloud-native/cluster-api-ipam-provider-nutanix" ["NutanixIPPool"];
    "k0sproject-k0smotron" "k0sproject/k0smotron" ["K0s", "Remote", "PooledRemote", "JoinTokenRequest", "Cluster"];
    "k3s" "k3s-io/cluster-api-k3s" ["KThrees"];
    // Only its owner, since a Go module called `cluster-api-provider-proxmox` is more likely the other.
    "k8s-proxmox" "k8s-proxmox" ["Proxmox"];
    "kairos-io" "kairos-io/cluster-api-provider-kairos" ["KairosCon"];
    "kairos-io-fleet" "kairos-io/cluster-api-provider-kairos-fleet" ["KairosFleet"];
    "kamaji" "clastix/cluster-api-control-plane-provider-kamaji" ["Kamaji"];
    "kubekey" "kubesphere/kubekey" ["KK"];
    "kubeswift-io" "kubeswift-io/cluster-api-provider-kubeswift" ["KubeSwift"];
    "kubevirt" "kubernetes-sigs/cluster-api-provider-kubevirt" ["Kubevirt"];
    "linode-linode" "linode/cluster-api-provider-linode" ["Linode", "AddressSet", "FirewallRule"];
    "maas" "spectrocloud/cluster-api-provider-maas" ["Maas"];
    "metal-stack" "metal-stack/cluster-api-provider-metal-stack" ["MetalStack"];
    "metal3" "metal3-io/cluster-api-provider-metal3" ["Metal3"];
    "microvm" "liquidmetal-dev/cluster-api-provider-microvm" ["Microvm"];
    "nutanix" "nutanix-cloud-native/cluster-api-provider-nutanix" ["Nutanix"];
    "oci" "oracle/cluster-api-provider-oci" ["OCI"];
    "opennebula" "OpenNebula/cluster-api-provider-opennebula" ["ONE"];
    "openstack" "kubernetes-sigs/cluster-api-provider-openstack" ["OpenStack"];
    "outscale" "outscale/cluster-api-provider-outscale" ["Osc"];
    "packet" "kubernetes-sigs/cluster-api-provider-packet" ["Packet"];
    "proxmox" "ionos-cloud/cluster-api-provider-proxmox" ["Proxmox"];
    "rancher-fleet" "rancher/cluster-api-addon-provider-fleet" ["FleetAddonConfig"];
    "rke2" "rancher/cluster-api-provider-rke2" ["RKE2"];
    "scaleway" "scaleway/cluster-api-provider-scaleway" ["Scaleway"];
    "sidero" "siderolabs/sidero" ["MetalCluster", "MetalMachine", "Server", "Environment"];
    "talos-bootstrap" "siderolabs/cluster-api-bootstrap-provider-talos" ["TalosConfig"];
    "talos-control-plane" "siderolabs/cluster-api-control-plane-provider-talos" ["TalosControlPlane"];
    "tinkerbell-tinkerbell" "tinkerbell/cluster-api-provider-tinkerbell" ["Tinkerbell"];
    "turtles" "rancher/turtles" ["CAPIProvider", "ClusterctlConfig"];
    "vcluster" "loft-sh/cluster-api-provider-vcluster" ["VCluster", "VNode"];
    "vsphere" "kubernetes-sigs/cluster-api-provider-vsphere" ["VSphere", "ProviderServiceAccount"];
    "vultr-vultr" "vultr/cluster-api-provider-vultr" ["Vultr"];
}

impl Provider {
    /// The final releases that its table covers, the oldest first.
    pub fn releases(&self) -> Vec<Release> {
        let known = self.table.releases();
        self.table
            .each_release()
            .filter(|it| known.contains(*it))
            .collect()
    }

    /// Whether a pin means this provider: by clusterctl's name for it, or by its Go module's.
    pub fn is_called(&self, name: &str) -> bool {
        name == self.name || self.repository.rsplit('/').next() == Some(name)
    }

    pub(super) fn kinds(&'static self) -> &'static [ProviderKind] {
        self.kinds.get_or_init(|| {
            let index = ALL.iter().take_while(|it| !std::ptr::eq(*it, self)).count();
            let rows = self.table.kinds().iter();
            rows.map(|row| ProviderKind::new(self.name, index, &self.table, row))
                .collect()
        })
    }
}

/// The providers that may have a kind of this name.
pub fn claiming(kind: &str) -> impl Iterator<Item = &'static Provider> + Clone {
    let mut left = BY_START[bucket(kind)];
    std::iter::from_fn(move || {
        while left != 0 {
            let index = left.trailing_zeros() as usize;
            left &= left - 1;
            if PREFIXES[index].iter().any(|start| kind.starts_with(start)) {
                return Some(&ALL[index]);
            }
        }
        None
    })
}

/// For a name's first two letters, a bit for each provider with such a prefix. Each rule asks this of each object.
static BY_START: [u128; 256] = {
    let mut buckets = [0; 256];
    let mut provider = 0;
    while provider < COUNT {
        let mut prefix = 0;
        while prefix < PREFIXES[provider].len() {
            buckets[bucket(PREFIXES[provider][prefix])] |= 1 << provider;
            prefix += 1;
        }
        provider += 1;
    }
    buckets
};

const fn bucket(name: &str) -> usize {
    match name.as_bytes() {
        [first, second, ..] => (*first as usize * 31 + *second as usize) % 256,
        _ => 0,
    }
}
