//! What a class makes: for one Cluster, or as far as that goes with none.

use super::doubt;
use super::run::Checker;
use crate::expand::topology::{self, Blank, Expansion, Part};
use crate::model::{Basis, Field, Kind, Object};
use crate::rules;
use crate::view::{Class, NodeContext, Topology};

impl<'a> Checker<'a> {
    pub(super) fn cluster_topology(&mut self, cluster: &'a Object) {
        let Ok(topology) = Topology::of(cluster) else {
            return;
        };
        let scope = self.cx.scope;
        if let (Ok(expansion), Ok(class)) = (
            topology::of_cluster(cluster, scope, self.cx.versions.capi),
            scope.class(topology),
        ) {
            self.expansion(expansion, class, Some(topology));
        }
    }

    pub(super) fn class_alone(&mut self, class: Class<'a>) {
        if !class.0.is_retired {
            self.expansion(
                topology::of_class(class, self.cx.scope, self.cx.versions.capi),
                class,
                None,
            );
        }
    }

    fn expansion(
        &mut self,
        mut expansion: Expansion<'a>,
        class: Class<'a>,
        topology: Option<Topology<'a>>,
    ) {
        let start = self.checked.found.len();
        let mut findings = std::mem::take(&mut expansion.findings);
        if !self.cx.versions.is_capi_stated {
            findings.iter_mut().for_each(doubt::weigh_with_no_release);
        }
        self.checked.add(findings, class.0, None);
        for part in &mut expansion.parts {
            self.validate_part(part);
        }
        if let (Some(noter), Some(topology)) = (&mut self.noter, topology) {
            let parts = expansion.parts.iter();
            let made =
                parts.filter_map(|part| Some((part.made.as_ref()?, replicas(part, topology))));
            noter.topology(topology.0.object, &Vec::from_iter(made), &self.cx);
        }
        let control_plane = expansion.parts.iter().find(|part| part.is_control_plane());
        let control_plane = control_plane.and_then(|part| part.patched.as_ref());
        let basis = if topology.is_some() {
            Basis::InUse
        } else {
            Basis::InClass
        };
        for part in &expansion.parts {
            let (Some(patched), Some(made)) = (&part.patched, &part.made) else {
                continue;
            };
            if patched.kind == Kind::Other {
                self.admit(made);
                self.flags_of(patched, topology.map(Topology::version), Some(basis));
                continue;
            }
            let context = NodeContext {
                target: self.target(topology.map(Topology::version)),
                replicas: topology.map(|topology| replicas(part, topology)),
                cluster: topology.map(|topology| topology.0.object),
                control_plane: if part.is_control_plane() {
                    None
                } else {
                    control_plane
                },
                ..NodeContext::default()
            };
            self.admit(made);
            self.boot(patched, context, Some(basis));
        }
        for found in &mut self.checked.found[start..] {
            Blank::explain(&expansion.blanks, &mut found.finding);
        }
        if let Some(topology) = topology {
            self.topology_update(&expansion, class, topology);
        }
    }

    /// A patched template is never stored, so the schema of what is made from it decides.
    fn validate_part(&mut self, part: &mut Part) {
        let is_control_plane = part.is_control_plane();
        let (Some(patched), Some(made)) = (&mut part.patched, &mut part.made) else {
            return;
        };
        if made.is_retired {
            return;
        }
        if is_control_plane && patched.kind == Kind::Other {
            keep_what_the_template_gives(made, patched);
        }
        let validated = rules::validate_schema(made, self.catalog, self.cx.versions, None);
        let is_faulty = !validated.findings.is_empty();
        self.checked.add(validated.findings, made, None);
        patched.has_schema = made.has_schema;
        // What the schema refused is unknown now, and must be so to the nodes' rules as well.
        let content = if made.kind_name == patched.kind_name {
            "spec.template.spec"
        } else {
            "spec"
        };
        if is_faulty && let Some(spec) = made.root.at(content) {
            patched.root.set("spec.template.spec", spec.clone());
        }
    }
}

/// What the controller adds to a provider's control plane depends on its contract, which is a
/// label on the installed CRD and need not match its API version.
fn keep_what_the_template_gives(made: &mut Object, patched: &Object) {
    let version = made.root.at("spec.version").cloned();
    made.root.remove("spec");
    if let Some(spec) = patched.root.at("spec.template.spec") {
        made.root.set("spec", spec.clone());
    }
    if let Some(version) = version {
        made.root.set("spec.version", version);
    }
    made.partial = true;
}

fn replicas<'a>(part: &Part<'a>, topology: Topology<'a>) -> Field<'a> {
    match part.entry {
        Some(entry) => entry.field.get("replicas"),
        None => topology.control_plane().get("replicas"),
    }
}
