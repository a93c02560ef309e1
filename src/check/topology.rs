//! What a class makes: for one Cluster, or as far as that goes with none.

use super::run::Checker;
use crate::expand::topology::{self, Part};
use crate::model::{Basis, Field, Kind, Object};
use crate::rules;
use crate::view::{Class, NodeContext, Topology};

impl<'a> Checker<'a> {
    pub(super) fn cluster_topology(&mut self, cluster: &'a Object) {
        let Ok(topology) = Topology::of(cluster) else {
            return;
        };
        if let Ok(class) = self.cx.scope.class(topology) {
            self.expansion(class, Some(topology));
        }
    }

    pub(super) fn expansion(&mut self, class: Class<'a>, topology: Option<Topology<'a>>) {
        if class.0.is_retired {
            return;
        }
        let mut expansion = topology::expand(class, topology, self.cx.scope);
        self.checked
            .add(std::mem::take(&mut expansion.findings), class.0, None);
        for part in &mut expansion.parts {
            if let Some(patched) = &mut part.patched
                && !patched.is_retired
            {
                let validated =
                    rules::validate_schema(patched, self.catalog, self.cx.versions, None);
                self.checked.add(validated.findings, patched, None);
            }
        }
        let control_plane = expansion.parts.iter().find(|part| part.is_control_plane());
        let basis = if topology.is_some() {
            Basis::InUse
        } else {
            Basis::InClass
        };
        for part in &expansion.parts {
            let Some(patched) = &part.patched else {
                continue;
            };
            if patched.kind == Kind::Other {
                continue;
            }
            let context = NodeContext {
                target: self.target(topology.map(Topology::version)),
                replicas: topology.map(|topology| replicas(part, topology)),
                cluster: topology.map(|topology| topology.0.object),
                control_plane: match control_plane {
                    Some(control_plane) if !part.is_control_plane() => {
                        control_plane.patched.as_ref()
                    }
                    _ => None,
                },
                ..NodeContext::default()
            };
            self.admit(patched);
            self.boot(patched, context, Some(basis));
        }
    }
}

fn replicas<'a>(part: &Part<'a>, topology: Topology<'a>) -> Field<'a> {
    match part.entry {
        Some(entry) => entry.field.get("replicas"),
        None => topology.control_plane().get("replicas"),
    }
}
