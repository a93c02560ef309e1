//! The kinds and API versions that capilint knows without being given a CRD.

macro_rules! kinds {
    ($($group:literal: $($kind:ident $(as $name:literal)?),+;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Kind {
            $($($kind,)+)+
            Other,
        }

        impl Kind {
            pub const ALL: &[(&str, &str, Kind)] = &[$($(($group, [$($name,)? stringify!($kind)][0], Kind::$kind),)+)+];
        }
    };
}

kinds! {
    "cluster.x-k8s.io": Cluster, ClusterClass, Machine, MachineDeployment, MachineDrainRule,
        MachineHealthCheck, MachinePool, MachineSet;
    "controlplane.cluster.x-k8s.io": KubeadmControlPlane, KubeadmControlPlaneTemplate;
    "bootstrap.cluster.x-k8s.io": KubeadmConfig, KubeadmConfigTemplate;
    "addons.cluster.x-k8s.io": ClusterResourceSet, ClusterResourceSetBinding;
    "ipam.cluster.x-k8s.io": IPAddress, IPAddressClaim;
    "runtime.cluster.x-k8s.io": ExtensionConfig;
    "kubeadm.k8s.io": InitConfiguration, ClusterConfiguration, JoinConfiguration,
        ResetConfiguration, UpgradeConfiguration;
    "kubelet.config.k8s.io": KubeletConfiguration;
    "kubeproxy.config.k8s.io": KubeProxyConfiguration;
    "apiextensions.k8s.io": CustomResourceDefinition;
    "kind.x-k8s.io": LocalCluster as "Cluster";
    "autoscaling": Scale;
    "": Secret;
}

impl Kind {
    pub fn of(group: &str, name: &str) -> Self {
        Self::ALL
            .iter()
            .find(|known| known.1 == name && known.0 == group)
            .map_or(Self::Other, |known| known.2)
    }

    pub fn group(self) -> &'static str {
        Self::ALL.get(self as usize).map_or("", |known| known.0)
    }

    pub fn name(self) -> &'static str {
        Self::ALL.get(self as usize).map_or("", |known| known.1)
    }

    pub fn is_cluster_api(self) -> bool {
        is_cluster_api_group(self.group())
    }

    /// Whether kubeadm reads this kind from a file on the node, with no API server in between.
    pub fn is_node_file(self) -> bool {
        matches!(
            self.group(),
            "kubeadm.k8s.io" | "kubelet.config.k8s.io" | "kubeproxy.config.k8s.io"
        )
    }
}

/// Cluster API and its providers share these groups. `multicluster.x-k8s.io` is another project.
pub fn is_cluster_api_group(group: &str) -> bool {
    crate::grammar::names::is_in_domain(group, "cluster.x-k8s.io")
}

/// The API groups of built-in providers that lie outside Cluster API's own.
pub const OUTSIDE_GROUPS: [&str; 4] = [
    "k0smotron.io",
    "metal.sidero.dev",
    "metal3.io",
    "turtles-capi.cattle.io",
];

/// Whether a provider's kinds may be in this group.
pub fn is_provider_group(group: &str) -> bool {
    let is_in = |domain: &&str| crate::grammar::names::is_in_domain(group, domain);
    is_cluster_api_group(group) || OUTSIDE_GROUPS.iter().any(is_in)
}

/// A family of API versions that share their field names and shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Cluster API v1beta1 and the alpha versions before it.
    CapiV1Beta1,
    /// Cluster API v1beta2 and whatever follows.
    CapiV1Beta2,
    /// kubeadm v1beta3 and the versions before it.
    KubeadmV1Beta3,
    KubeadmV1Beta4,
    Other,
}

impl Dialect {
    pub fn of(group: &str, version: &str) -> Self {
        let is_alpha = version.starts_with("v1alpha");
        match group {
            "kubeadm.k8s.io"
                if is_alpha || matches!(version, "v1beta1" | "v1beta2" | "v1beta3") =>
            {
                Self::KubeadmV1Beta3
            }
            "kubeadm.k8s.io" => Self::KubeadmV1Beta4,
            _ if !is_cluster_api_group(group) => Self::Other,
            _ if is_alpha || version == "v1beta1" => Self::CapiV1Beta1,
            _ => Self::CapiV1Beta2,
        }
    }

    pub fn is_older(self) -> bool {
        matches!(self, Self::CapiV1Beta1 | Self::KubeadmV1Beta3)
    }

    pub fn refuses_repeated_args(self) -> bool {
        self == Self::CapiV1Beta2
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::CapiV1Beta1 => "v1beta1",
            Self::CapiV1Beta2 => "v1beta2",
            Self::KubeadmV1Beta3 => "v1beta3",
            Self::KubeadmV1Beta4 => "v1beta4",
            Self::Other => "this version",
        }
    }

    /// The dialect that manifests are moved to or from.
    pub fn counterpart(self) -> Self {
        match self {
            Self::CapiV1Beta1 => Self::CapiV1Beta2,
            Self::CapiV1Beta2 => Self::CapiV1Beta1,
            Self::KubeadmV1Beta3 => Self::KubeadmV1Beta4,
            Self::KubeadmV1Beta4 => Self::KubeadmV1Beta3,
            Self::Other => Self::Other,
        }
    }
}
