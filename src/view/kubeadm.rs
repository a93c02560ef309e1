//! The kubeadm settings, wherever they sit, with what is known of the nodes that use them.

use std::cell::OnceCell;

use super::arg::{Component, Form};
use super::args::{Args, Sketch, Target};
use super::commands::{Commands, Phase};
use super::vocabulary::Vocabulary;
use crate::grammar::net::Cidr;
use crate::grammar::version::Release;
use crate::model::{Field, Kind, Object, OrDefault, Read, Skip, keys};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    ControlPlane,
    Worker,
    /// A KubeadmConfig or a plain file, which may serve either.
    Either,
}

/// What other objects contribute.
#[derive(Clone, Copy, Debug, Default)]
pub struct NodeContext<'a> {
    pub target: Option<Target<'a>>,
    /// The replica count of the control plane or pool, if one is in view.
    pub replicas: Option<Field<'a>>,
    pub cluster: Option<&'a Object>,
    /// From 1.11, Cluster API drops the `networking` of a v1beta1 configuration and uses the Cluster's.
    pub drops_networking: bool,
    /// For workers: their control plane.
    pub control_plane: Option<&'a Object>,
}

#[derive(Clone, Debug)]
pub struct Kubeadm<'a> {
    /// The Cluster API object, or the first document of a plain file.
    pub host: &'a Object,
    /// The documents of a plain file; empty in Cluster API.
    pub documents: &'a [&'a Object],
    /// Files, commands, users and the like; absent in a plain file.
    pub spec: Field<'a>,
    pub cluster: Field<'a>,
    pub init: Field<'a>,
    pub join: Field<'a>,
    pub role: Role,
    pub context: NodeContext<'a>,
    commands: OnceCell<Commands>,
    /// For each component's arguments, and then for those of the first node's kubelet.
    sketches: [OnceCell<Sketch>; Component::ALL.len() + 1],
}

/// The address ranges of one kind, with the field that holds each.
pub type Ranges<'a> = Vec<(Field<'a>, Cidr)>;

impl<'a> Kubeadm<'a> {
    /// The settings inside a Cluster API object, all of them, as admission sees them.
    pub fn inside(host: &'a Object) -> Option<Self> {
        let (path, role): (&[_], _) = match host.kind {
            Kind::KubeadmControlPlane => (keys!["spec", "kubeadmConfigSpec"], Role::ControlPlane),
            Kind::KubeadmControlPlaneTemplate => (
                keys!["spec", "template", "spec", "kubeadmConfigSpec"],
                Role::ControlPlane,
            ),
            Kind::KubeadmConfig => (keys!["spec"], Role::Either),
            Kind::KubeadmConfigTemplate => (keys!["spec", "template", "spec"], Role::Worker),
            _ => return None,
        };
        let spec = host.root().down(path);
        Some(Self {
            host,
            documents: &[],
            spec,
            cluster: spec.get("clusterConfiguration"),
            init: spec.get("initConfiguration"),
            join: spec.get("joinConfiguration"),
            role,
            context: NodeContext::default(),
            commands: OnceCell::new(),
            sketches: Default::default(),
        })
    }

    /// The documents of one plain kubeadm file.
    pub fn file(documents: &'a [&'a Object]) -> Option<Self> {
        let host = *documents.first()?;
        let nothing = host.root().nothing();
        let file = Self {
            host,
            documents,
            spec: nothing,
            cluster: nothing,
            init: nothing,
            join: nothing,
            role: Role::Either,
            context: NodeContext::default(),
            commands: OnceCell::new(),
            sketches: Default::default(),
        };
        let [cluster, init, join] = [
            Kind::ClusterConfiguration,
            Kind::InitConfiguration,
            Kind::JoinConfiguration,
        ]
        .map(|kind| file.document(kind));
        Some(Self {
            cluster,
            init,
            join,
            ..file
        })
    }

    /// The settings that reach a node: a worker never reads the cluster and init sections.
    pub fn used_in(self, context: NodeContext<'a>) -> Self {
        match self.role {
            Role::Worker => Self {
                cluster: self.spec.nothing(),
                init: self.spec.nothing(),
                context,
                sketches: Default::default(),
                ..self
            },
            _ => Self { context, ..self },
        }
    }

    /// Parsed when a rule first asks.
    pub fn commands(&self) -> &Commands {
        self.commands.get_or_init(|| Commands::of(self.spec))
    }

    /// A plain file is rare, and is taken to mention anything.
    pub fn vocabulary(&self) -> Vocabulary {
        if self.is_file() {
            Vocabulary::ANY
        } else {
            Vocabulary::of(self.spec)
        }
    }

    pub fn is_file(&self) -> bool {
        !self.documents.is_empty()
    }

    /// The root of a plain file's document of this kind.
    pub fn document(&self, kind: Kind) -> Field<'a> {
        self.documents
            .iter()
            .find(|document| document.kind == kind)
            .map_or(self.host.root().nothing(), |document| document.root())
    }

    pub fn release(&self) -> Option<Release> {
        self.context.target.map(|target| target.release)
    }

    /// The arguments of one component; for the kubelet, those of joining nodes.
    pub fn args(&self, component: Component) -> Args<'a> {
        let owner = match component {
            Component::ApiServer => self.cluster.get("apiServer"),
            Component::ControllerManager => self.cluster.get("controllerManager"),
            Component::Scheduler => self.cluster.get("scheduler"),
            Component::Etcd => self.local_etcd(),
            Component::Kubelet => self.join.get("nodeRegistration"),
        };
        self.args_in(component, owner, component as usize)
    }

    pub fn init_kubelet_args(&self) -> Args<'a> {
        let owner = self.init.get("nodeRegistration");
        self.args_in(Component::Kubelet, owner, Component::ALL.len())
    }

    fn args_in(&self, component: Component, owner: Field<'a>, list: usize) -> Args<'a> {
        let field = match component {
            Component::Kubelet => owner.get("kubeletExtraArgs"),
            _ => owner.get("extraArgs"),
        };
        Args {
            component,
            owner,
            field,
            form: Form::Kubeadm,
            target: self.context.target,
            sketch: *self.sketches[list].get_or_init(|| Sketch::of(field, Form::Kubeadm)),
        }
    }

    /// Every argument list that is written down.
    pub fn all_args(&self) -> impl Iterator<Item = Args<'a>> {
        let all = Component::ALL.into_iter().filter(|&component| {
            component == Component::Kubelet || self.cluster.written().is_some()
        });
        all.map(|component| self.args(component))
            .chain([self.init_kubelet_args()])
            .filter(|args| args.field.written().is_some())
    }

    pub fn registrations(&self) -> [Field<'a>; 2] {
        [
            self.init.get("nodeRegistration"),
            self.join.get("nodeRegistration"),
        ]
    }

    /// The `localAPIEndpoint` of the first node and of joining ones.
    pub fn api_endpoints(&self) -> [Field<'a>; 2] {
        [
            self.init.get("localAPIEndpoint"),
            self.join.at("controlPlane.localAPIEndpoint"),
        ]
    }

    pub fn local_etcd(&self) -> Field<'a> {
        self.cluster.down(keys!["etcd", "local"])
    }

    pub fn external_etcd(&self) -> Field<'a> {
        self.cluster.down(keys!["etcd", "external"])
    }

    pub fn has_external_etcd(&self) -> Read<bool> {
        self.external_etcd().has_content()
    }

    pub fn certificates_dir(&self) -> Read<&'a str> {
        self.cluster
            .get("certificatesDir")
            .filled()
            .or_default("/etc/kubernetes/pki")
    }

    pub fn files(&self) -> impl Iterator<Item = Field<'a>> + Clone {
        self.spec.get("files").items()
    }

    /// Whether kubeadm is told to patch the static pods and the kubelet's configuration.
    pub fn has_patches(&self) -> Read<bool> {
        let is_flagged = self.commands().any(Phase::BeforeKubeadm, |command| {
            command.names("--patches") || command.names("--experimental-patches")
        }) == Ok(true);
        Ok(is_flagged
            || self.init.get("patches").has_content()?
            || self.join.get("patches").has_content()?)
    }

    /// Whether `kubeadm init` is told to leave out an add-on: `coredns` or `kube-proxy`.
    pub fn skips_addon(&self, addon: &str) -> bool {
        let (section, annotation) = match addon {
            "coredns" => ("dns", "controlplane.cluster.x-k8s.io/skip-coredns"),
            _ => ("proxy", "controlplane.cluster.x-k8s.io/skip-kube-proxy"),
        };
        let is_its_phase = |phase: Field| {
            let name = phase.str().unwrap_or_default();
            ["addon", "addon/all"].contains(&name) || name.strip_prefix("addon/") == Some(addon)
        };
        self.init.get("skipPhases").items().any(is_its_phase)
            || self.cluster.get(section).get("disabled").bool() == Ok(true)
            || self.host.annotation(annotation).is_set() == Ok(true)
    }

    pub fn networking(&self) -> Field<'a> {
        if self.context.drops_networking {
            self.cluster.nothing()
        } else {
            self.cluster.get("networking")
        }
    }

    pub fn pod_ranges(&self) -> Read<Ranges<'a>> {
        self.ranges("podSubnet", "clusterNetwork.pods.cidrBlocks")
    }

    pub fn service_ranges(&self) -> Read<Ranges<'a>> {
        self.ranges("serviceSubnet", "clusterNetwork.services.cidrBlocks")
    }

    /// kubeadm's own setting, or else the Cluster's. Empty if neither is given.
    fn ranges(&self, own: &'static str, inherited: &'static str) -> Read<Ranges<'a>> {
        let own = self.networking().get(own);
        if let Some(text) = own.filled().optional()? {
            return text
                .split(',')
                .map(|range| {
                    Cidr::parse(range)
                        .map(|cidr| (own, cidr))
                        .ok_or(Skip::Unknown)
                })
                .collect();
        }
        match self.context.cluster {
            Some(cluster) => Self::cluster_ranges(cluster.spec().at(inherited)),
            None if self.is_file() && self.cluster.is_set()? => Ok(Vec::new()),
            None => Err(Skip::Unknown),
        }
    }

    /// The ranges in one of a Cluster's `cidrBlocks`.
    pub fn cluster_ranges(blocks: Field<'a>) -> Read<Ranges<'a>> {
        blocks.closed()?;
        blocks
            .items()
            .map(|block| Ok((block, Cidr::parse(block.str()?).ok_or(Skip::Unknown)?)))
            .collect()
    }
}
