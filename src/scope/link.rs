//! Each reference that a rule may follow out of an object.

use smol_str::SmolStr;

use super::unit::Key;
use crate::model::{Kind, Object, Part};
use crate::view::{Kubeadm, Machines, ObjectRef, Reference, Topology};

/// The Secrets that Cluster API reads, by what follows the Cluster's name.
const CLUSTER_SECRETS: [&str; 5] = ["ca", "etcd", "proxy", "sa", "apiserver-etcd-client"];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    pub key: Key,
    /// The kind of the target; empty if it may be one of several.
    pub kind: SmolStr,
    /// A name that the target's text holds.
    pub name: SmolStr,
    pub namespace: Option<SmolStr>,
}

impl Link {
    fn new(key: Key, kind: &str, name: &str, namespace: Option<&str>) -> Self {
        Self {
            key,
            kind: kind.into(),
            name: name.into(),
            namespace: namespace.map(SmolStr::from),
        }
    }

    pub fn to(target: &ObjectRef) -> Self {
        Self::new(
            Key::identity(target.kind, &target.name),
            target.kind,
            &target.name,
            target.namespace,
        )
    }

    /// To the Cluster that refers to this object.
    pub fn owner_of(part: &Object) -> Self {
        Self::new(
            Key::cluster_of(&part.name),
            Kind::Cluster.name(),
            &part.name,
            part.namespace.as_deref(),
        )
    }

    /// To the Machines and pools of a Cluster.
    pub fn members_of(cluster: &str, from: &Object) -> Self {
        Self::new(
            Key::members_of(cluster),
            "",
            cluster,
            from.namespace.as_deref(),
        )
    }

    /// Whether little can be checked without the target. Provider objects and Secrets are often kept elsewhere.
    pub fn is_essential(&self) -> bool {
        matches!(
            Part::of(&self.kind),
            Part::Cluster | Part::Class | Part::ControlPlane
        ) || [Kind::KubeadmConfig, Kind::KubeadmConfigTemplate]
            .iter()
            .any(|kind| self.kind == kind.name())
    }

    /// Whether it names its target, rather than asking who names its source.
    pub fn is_by_name(&self) -> bool {
        self.key == Key::identity(&self.kind, &self.name)
    }

    pub fn all_in(object: &Object) -> Vec<Self> {
        let spec = object.spec();
        let mut targets: Vec<ObjectRef> = Reference::all_in(object)
            .into_iter()
            .flat_map(Reference::wanted)
            .collect();
        targets.extend(ObjectRef::named(Kind::Cluster, spec.get("clusterName")));
        let mut links = Vec::new();
        match object.kind {
            Kind::Cluster => {
                targets.extend(Topology::of(object).and_then(Topology::class));
                links.extend(CLUSTER_SECRETS.map(|purpose| {
                    Self::named(Kind::Secret, &[&object.name, "-", purpose].concat(), object)
                }));
                if object.is_live() {
                    links.push(Self::members_of(&object.name, object));
                }
            }
            Kind::ClusterResourceSet => {
                for resource in spec.get("resources").items() {
                    targets.extend(ObjectRef::named(Kind::Secret, resource.get("name")));
                }
            }
            Kind::IPAddress => targets.extend(ObjectRef::named(
                Kind::IPAddressClaim,
                spec.at("claimRef.name"),
            )),
            Kind::MachineHealthCheck => {
                let cluster = spec.get("clusterName").text().unwrap_or_default();
                links.push(Self::members_of(&Object::comparable(cluster), object));
            }
            Kind::Scale => {
                let kinds = Machines::POOLS.iter().chain(&[Kind::KubeadmControlPlane]);
                links.extend(kinds.map(|&kind| Self::named(kind, &object.name, object)));
            }
            Kind::Secret => {
                let cluster = object.name.strip_suffix("-kubeconfig");
                links.extend(cluster.map(|name| Self::named(Kind::Cluster, name, object)));
            }
            Kind::Other if object.kind_name == "Metal3MachineTemplate" => {
                let name = spec
                    .at("template.spec.dataTemplate.name")
                    .text()
                    .map(Object::comparable);
                let (kind, namespace) = ("Metal3DataTemplate", object.namespace.as_deref());
                links.extend(
                    name.map(|name| Self::new(Key::identity(kind, &name), kind, &name, namespace)),
                );
            }
            _ => {}
        }
        if Part::of(&object.kind_name) == Part::ControlPlane
            && !Part::is_template(&object.kind_name)
        {
            links.push(Self::owner_of(object));
        }
        for file in Kubeadm::inside(object).iter().flat_map(Kubeadm::files) {
            targets.extend(ObjectRef::named(
                Kind::Secret,
                file.at("contentFrom.secret.name"),
            ));
        }
        links.extend(targets.iter().map(Self::to));
        links
    }

    fn named(kind: Kind, name: &str, from: &Object) -> Self {
        Self::new(
            Key::identity(kind.name(), name),
            kind.name(),
            name,
            from.namespace.as_deref(),
        )
    }
}
