//! Reads a field by its newest name in any API version.

use crate::model::Field;
use crate::tables::moves;

/// A map whose fields have moved, as the table of moves names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// A ClusterClass's `spec`.
    Class,
    /// A class's `controlPlane`, or a worker class.
    ClassPart,
    ClassWorker,
    /// A KubeadmControlPlane's `spec`, or its template's.
    ControlPlane,
    /// A MachineDeployment's `spec`.
    Deployment,
    ExternalPatch,
    HealthCheck,
    /// A map in a class that refers to one template.
    TemplateHolder,
    Topology,
    /// A topology's `controlPlane`, or a worker entry.
    TopologyPart,
    TopologyWorker,
    /// The definition of a class's variable.
    Variable,
}

impl Layout {
    fn name(self) -> &'static str {
        match self {
            Self::Class => "class",
            Self::ClassPart => "class-part",
            Self::ClassWorker => "class-worker",
            Self::ControlPlane => "control-plane",
            Self::Deployment => "deployment",
            Self::ExternalPatch => "external-patch",
            Self::HealthCheck => "health-check",
            Self::TemplateHolder => "template-holder",
            Self::Topology => "topology",
            Self::TopologyPart => "topology-part",
            Self::TopologyWorker => "topology-worker",
            Self::Variable => "variable",
        }
    }

    /// The field below `map` that v1beta2 keeps at `path`.
    pub fn at<'a>(self, map: Field<'a>, path: &'a str) -> Field<'a> {
        if !map.dialect().is_older() {
            return map.at(path);
        }
        let keys: Vec<&str> = path.split('.').collect();
        let older = moves::of_layout(self.name()).older_path(&keys);
        older.into_iter().fold(map, Field::get)
    }
}
