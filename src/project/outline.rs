//! What a unit defines and what it refers to: all that other units need to know of it.

use smol_str::SmolStr;

use crate::model::{Kind, Object, Part, is_cluster_api_group};
use crate::scope::{Key, Link, Unit};

#[derive(Default)]
pub struct Outline {
    pub defines: Vec<Key>,
    /// The links that its own objects do not answer.
    pub links: Vec<Link>,
    /// The names by which other units may refer to it.
    pub names: Vec<SmolStr>,
    pub holds: ClusterParts,
}

/// What stays of an outline once its unit has been checked.
pub struct Keys {
    pub defines: Vec<Key>,
    pub links: Vec<Key>,
}

/// The parts of a cluster that are present.
#[derive(Clone, Copy, Default)]
pub struct ClusterParts {
    pub anything: bool,
    /// A Cluster that is made from a class, and so lists its own workers.
    pub topology: bool,
    pub cluster: bool,
    pub workers: bool,
    /// A class or a part of one, which Clusters anywhere may use.
    pub shared: bool,
}

impl Outline {
    pub fn of(unit: &Unit) -> Self {
        let mut outline = Self {
            defines: unit.keys().collect(),
            ..Self::default()
        };
        for object in &unit.objects {
            let is_ours = is_cluster_api_group(&object.group);
            if !is_ours && !matches!(object.kind, Kind::Secret | Kind::Scale) {
                continue;
            }
            Link::add_open(object, unit, &mut outline.links);
            let part = Part::of(&object.kind_name);
            if object.kind == Kind::Secret || part != Part::Other {
                outline.names.push(object.name.clone());
            }
            outline.holds.note(object, part);
        }
        outline.links.sort();
        outline.links.dedup();
        outline
    }
}

impl ClusterParts {
    fn note(&mut self, object: &Object, part: Part) {
        self.anything = true;
        self.cluster |= object.kind == Kind::Cluster;
        self.topology |= object.kind == Kind::Cluster && object.root.at("spec.topology").is_some();
        self.workers |= matches!(object.kind, Kind::MachineDeployment | Kind::MachinePool);
        self.shared |= part == Part::Class
            || (Part::is_template(&object.kind_name)
                && matches!(part, Part::ControlPlane | Part::InfrastructureCluster));
    }
}
