//! Each reference that a rule may follow out of an object.

use smol_str::SmolStr;

use super::unit::{Key, Unit};
use crate::model::{Kind, Object, Part, Read};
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
        Self::with_key(Key::identity(target.kind, &target.name), target)
    }

    pub(super) fn with_key(key: Key, target: &ObjectRef) -> Self {
        Self {
            key,
            kind: target.kind.into(),
            name: target.name.clone(),
            namespace: target.namespace.map(SmolStr::from),
        }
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
        let mut links = Vec::new();
        Self::add_open(object, &Unit::default(), &mut links);
        links
    }

    /// Adds the links of an object that `unit` does not answer.
    pub fn add_open(object: &Object, unit: &Unit, links: &mut Vec<Self>) {
        let is_open =
            |key, namespace: Option<&str>| unit.in_namespace(key, namespace).next().is_none();
        Self::each_target(object, &mut |target| {
            let Ok(target) = target else { return };
            let key = Key::identity(target.kind, &target.name);
            if is_open(key, target.namespace) {
                links.push(Self::with_key(key, &target));
            }
        });
        Self::each_implied(object, &mut |link| {
            if is_open(link.key, link.namespace.as_deref()) {
                links.push(link);
            }
        });
    }

    /// What an object names in its fields.
    fn each_target<'a>(object: &'a Object, note: &mut dyn FnMut(Read<ObjectRef<'a>>)) {
        let spec = object.spec();
        for reference in Reference::all_in(object) {
            note(reference.wanted());
        }
        note(ObjectRef::named(Kind::Cluster, spec.get("clusterName")));
        match object.kind {
            Kind::Cluster => note(Topology::of(object).and_then(Topology::class)),
            Kind::ClusterResourceSet => {
                for resource in spec.get("resources").items() {
                    note(ObjectRef::named(Kind::Secret, resource.get("name")));
                }
            }
            Kind::IPAddress => note(ObjectRef::named(
                Kind::IPAddressClaim,
                spec.at("claimRef.name"),
            )),
            _ => {}
        }
        if let Some(kubeadm) = Kubeadm::inside(object) {
            for file in kubeadm.files() {
                let name = file.get("contentFrom").at("secret.name");
                note(ObjectRef::named(Kind::Secret, name));
            }
        }
    }

    /// What belongs to an object by its name or its part.
    fn each_implied(object: &Object, note: &mut dyn FnMut(Self)) {
        let spec = object.spec();
        match object.kind {
            Kind::Cluster => {
                for purpose in CLUSTER_SECRETS {
                    let name = [&object.name, "-", purpose].concat();
                    note(Self::named(Kind::Secret, &name, object));
                }
                if object.is_live() {
                    note(Self::members_of(&object.name, object));
                }
            }
            Kind::MachineHealthCheck => {
                let cluster = spec.get("clusterName").text().unwrap_or_default();
                note(Self::members_of(&Object::comparable(cluster), object));
            }
            Kind::Scale => {
                for &kind in Machines::POOLS.iter().chain(&[Kind::KubeadmControlPlane]) {
                    note(Self::named(kind, &object.name, object));
                }
            }
            Kind::Secret => {
                if let Some(cluster) = object.name.strip_suffix("-kubeconfig") {
                    note(Self::named(Kind::Cluster, cluster, object));
                }
            }
            Kind::Other if object.kind_name == "Metal3MachineTemplate" => {
                if let Ok(name) = spec.at("template.spec.dataTemplate.name").text() {
                    let (kind, name) = ("Metal3DataTemplate", Object::comparable(name));
                    let namespace = object.namespace.as_deref();
                    note(Self::new(
                        Key::identity(kind, &name),
                        kind,
                        &name,
                        namespace,
                    ));
                }
            }
            _ => {}
        }
        if Part::of(&object.kind_name) == Part::ControlPlane
            && !Part::is_template(&object.kind_name)
        {
            note(Self::owner_of(object));
        }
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
