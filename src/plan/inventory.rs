//! Each cluster of one state, with its machines and what applies it.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::census::{Clusters, Subject, SubjectId, Subjects};
use super::entry::Group;
use crate::model::{Field, Object};
use crate::project::{Deployer, Snapshot};
use crate::scope::{Library, Scope};
use crate::source::Span;
use crate::view::{Machines, Size, Slot, Topology};

/// What the files do not say is `None`.
pub struct Listed {
    pub name: SmolStr,
    pub namespace: Option<SmolStr>,
    pub name_span: Span,
    pub class: Option<SmolStr>,
    pub infrastructure: Option<SmolStr>,
    pub deployer: Option<Arc<Deployer>>,
    /// Its `name` is its kind.
    pub control_plane: Option<Machinery>,
    pub pools: Vec<Machinery>,
}

#[derive(Default)]
pub struct Machinery {
    pub name: Option<SmolStr>,
    pub version: Option<SmolStr>,
    pub replicas: Option<u64>,
}

pub fn inventory(state: &Snapshot) -> Vec<Listed> {
    let mut subjects = Subjects::of(state);
    subjects.keep_real(&subjects.renderings(), state.project);
    let clusters = Clusters::new(&subjects.all);
    let mut parts: FxHashMap<SubjectId, Vec<&Subject>> = FxHashMap::default();
    for part in subjects
        .all
        .iter()
        .filter(|own| own.group != Group::Cluster)
    {
        if let Some(cluster) = clusters.of(part) {
            parts.entry(cluster.id).or_default().push(part);
        }
    }
    let mut listed = Vec::new();
    for cluster in &subjects.all {
        if cluster.group == Group::Cluster && cluster.is_requested && !cluster.is_unfilled() {
            let parts = parts.remove(&cluster.id).unwrap_or_default();
            listed.extend(list(cluster, &parts, state));
        }
    }
    listed.sort_by_cached_key(|own| {
        let management = own
            .deployer
            .as_ref()
            .map(|deployer| deployer.management.clone());
        (
            management.flatten(),
            own.namespace.clone(),
            own.name.clone(),
        )
    });
    listed
}

fn known(field: Field) -> Option<SmolStr> {
    field
        .str()
        .ok()
        .filter(|text| !text.is_empty())
        .map(SmolStr::from)
}

fn list(cluster: &Subject, parts: &[&Subject], state: &Snapshot) -> Option<Listed> {
    let object_of = |subject: &Subject| {
        let unit = state.unit(state.position(&subject.unit)?);
        unit.objects.get(subject.id.0.index)
    };
    let object = object_of(cluster)?;
    let kind_at = |key| known(object.spec().get(key).get("kind"));
    let mut listed = Listed {
        name: cluster.name.clone(),
        namespace: cluster.cluster.namespace.clone(),
        // The name itself may be filled in from another file.
        name_span: object.root.get("metadata")?.entry("name")?.key_span,
        class: None,
        infrastructure: kind_at("infrastructureRef"),
        deployer: cluster.deployer.clone(),
        control_plane: kind_at("controlPlaneRef").map(|kind| Machinery {
            name: Some(kind),
            ..Machinery::default()
        }),
        pools: Vec::new(),
    };
    if let Ok(topology) = Topology::of(object) {
        add_topology(
            &mut listed,
            topology,
            &state.scope(state.position(&cluster.unit)?),
        );
    }
    for part in parts {
        let object: &Object = object_of(part)?;
        let machinery = |name: &SmolStr, version| Machinery {
            name: Some(name.clone()),
            version: known(version),
            replicas: Size::of(object).replicas(),
        };
        match &part.group {
            Group::Pool(name) => listed
                .pools
                .push(machinery(name, Machines(object).version())),
            _ => listed.control_plane = Some(machinery(&part.kind, object.spec().get("version"))),
        }
    }
    Some(listed)
}

fn add_topology(listed: &mut Listed, topology: Topology, scope: &Scope) {
    let class = scope.class(topology);
    let made_in = |slot| {
        let used = class
            .ok()?
            .templates()
            .into_iter()
            .find(|used| used.slot == slot)?;
        let kind = used.reference.kind().str().ok()?;
        Some(kind.trim_end_matches("Template").into())
    };
    let version = known(topology.version());
    listed.class = known(topology.class_name());
    listed.infrastructure = listed
        .infrastructure
        .take()
        .or(made_in(Slot::Infrastructure));
    let written = listed.control_plane.take().and_then(|own| own.name);
    listed.control_plane = Some(Machinery {
        name: written.or(made_in(Slot::ControlPlane)),
        version: version.clone(),
        replicas: Size::of_control_plane(topology, class).replicas(),
    });
    listed
        .pools
        .extend(topology.workers().map(|entry| Machinery {
            name: known(entry.field.get("name")),
            version: known(entry.field.get("version")).or(version.clone()),
            replicas: Size::of_entry(entry, class).machines(),
        }));
}
