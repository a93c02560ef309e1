//! The providers that the operator installs, their variables, and what objects need of them.

use smol_str::SmolStr;

use crate::contents::Content;
use crate::grammar::version::Release;
use crate::model::{Field, Kind, Object, OrDefault, Part, Read, Skip, is_cluster_api_group};
use crate::rules::Context;
use crate::rules::repository::spot::{Held, Spot};
use crate::source::FileId;
use crate::tables::management::{self, ProviderType};
use crate::tables::providers;
use crate::view::{Installed, Kubeadm, Machines};

pub struct Provider {
    pub held: Held,
    pub release: Read<Release>,
}

impl Provider {
    /// With none of these, nothing is known of what is installed.
    pub const KINDS: [&str; 5] = [
        "CoreProvider",
        "BootstrapProvider",
        "ControlPlaneProvider",
        "InfrastructureProvider",
        "CAPIProvider",
    ];

    pub fn of(unit: FileId, object: &Object, cx: &Context) -> Read<Self> {
        Ok(Self {
            release: Installed::of(object)?.release(cx.versions.upgraded),
            held: Held {
                unit,
                object: object.clone(),
            },
        })
    }

    pub fn view(&self) -> Installed<'_> {
        Installed::of(&self.held.object).expect("only providers are noted")
    }
}

/// The variables of a Secret that set feature gates. No other value is kept.
pub struct Variables {
    pub unit: FileId,
    pub name: SmolStr,
    pub namespace: Option<SmolStr>,
    values: Vec<(&'static str, Read<bool>)>,
}

impl Variables {
    pub fn of(unit: FileId, secret: &Object) -> Self {
        let value = |variable| {
            let flag = secret.root().get("stringData").get(variable).bool();
            flag.or_else(
                |_| match Content::of_secret(secret, variable)?.text.trim() {
                    "true" | "True" | "TRUE" | "1" => Ok(true),
                    "false" | "False" | "FALSE" | "0" => Ok(false),
                    _ => Err(Skip::Unknown),
                },
            )
        };
        let values = management::gates().map(|gate| (gate.variable, value(gate.variable)));
        Self {
            unit,
            name: secret.name.clone(),
            namespace: secret.namespace.clone(),
            values: values.filter(|it| it.1 != Err(Skip::Absent)).collect(),
        }
    }

    pub fn get(&self, variable: &str) -> Read<Option<bool>> {
        let found = self.values.iter().find(|(name, _)| *name == variable);
        found.map_or(Err(Skip::Absent), |it| it.1).optional()
    }
}

/// An object's need of a provider, or of one of its gates. A unit notes each once.
pub struct Use {
    pub of_type: ProviderType,
    /// As the built-in tables call it.
    pub provider: &'static str,
    pub gate: Option<&'static str>,
    pub kind: SmolStr,
    pub spot: Spot,
}

impl Use {
    pub fn all_in(unit: FileId, object: &Object, uses: &mut Vec<Self>) {
        let Some((of_type, provider)) = provider_of(object) else {
            return;
        };
        let kind = object.root().get("kind");
        let gates = gates_needed(object).into_iter();
        let gates = gates.map(|(gate, field)| (Some(gate), field));
        for (gate, field) in [(None, kind)].into_iter().chain(gates) {
            let need = (of_type, provider, gate);
            if uses
                .iter()
                .all(|it| (it.of_type, it.provider, it.gate) != need)
            {
                uses.push(Self {
                    of_type,
                    provider,
                    gate,
                    kind: object.kind_name.clone(),
                    spot: Spot::of(unit, field),
                });
            }
        }
    }
}

fn provider_of(object: &Object) -> Option<(ProviderType, &'static str)> {
    if !is_cluster_api_group(&object.group) {
        return None;
    }
    let of_type = ProviderType::of_group(&object.group);
    match object.kind {
        // The AWS provider also serves kinds in the control plane and bootstrap groups.
        Kind::Other => match providers::kind_of(object)?.provider {
            name @ ("aws" | "gcp" | "oci" | "scaleway") => {
                Some((ProviderType::Infrastructure, name))
            }
            name => Some((of_type?, name)),
        },
        _ if object.kind_name.starts_with("Kubeadm") => Some((of_type?, "kubeadm")),
        _ => Some((ProviderType::Core, "cluster-api")),
    }
}

/// Each gate of its own provider without which an object is refused or ignored, with the field that needs it.
fn gates_needed(object: &Object) -> Vec<(&'static str, Field<'_>)> {
    let (kind, spec) = (object.root().get("kind"), object.spec());
    let made = Part::made_from(&object.kind_name).unwrap_or(&object.kind_name);
    let mut needs = match (object.kind_name.as_str(), made) {
        ("Cluster", _) => vec![("ClusterTopology", spec.get("topology"))],
        ("ClusterClass", _) => {
            let patches = spec.get("patches").items();
            let external = patches.map(|patch| ("RuntimeSDK", patch.get("external")));
            external.chain([("ClusterTopology", kind)]).collect()
        }
        ("KubeadmControlPlaneTemplate" | "DockerClusterTemplate" | "DevClusterTemplate", _) => {
            vec![("ClusterTopology", kind)]
        }
        ("KubeadmControlPlane", _) => {
            let taints = spec.at("machineTemplate.spec.taints");
            vec![("MachineTaintPropagation", taints)]
        }
        ("ExtensionConfig", _) => vec![("RuntimeSDK", kind)],
        ("MachinePool" | "AWSMachinePool" | "GCPMachinePool", _) => vec![("MachinePool", kind)],
        ("AWSManagedMachinePool", _) => vec![("EKS", kind), ("MachinePool", kind)],
        ("AWSFargateProfile", _) => vec![("EKSFargate", kind)],
        ("AWSManagedControlPlane", _) => vec![("EKS", kind)],
        ("ROSAControlPlane", _) => vec![("ROSA", kind)],
        ("AWSMachineTemplate", _) => {
            vec![("BootstrapFormatIgnition", spec.at("template.spec.ignition"))]
        }
        (_, "GCPManagedControlPlane" | "GCPManagedCluster") => vec![("GKE", kind)],
        _ => Vec::new(),
    };
    if Machines::KINDS.contains(&object.kind) {
        let taints = Machines(object).machine_spec().get("taints");
        needs.push(("MachineTaintPropagation", taints));
    }
    let format = Kubeadm::inside(object).map(|kubeadm| kubeadm.spec.get("format"));
    if let Some(format) = format.filter(|format| format.str() == Ok("ignition")) {
        needs.push(("KubeadmBootstrapFormatIgnition", format));
    }
    needs.retain(|(_, field)| field.has_content() == Ok(true));
    needs
}
