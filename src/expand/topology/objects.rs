//! The objects that the topology controller creates from an expansion, for `capilint render`.

use serde_json::json;

use super::variables::RANDOM;
use super::{Expansion, Part};
use crate::model::{Field, Object};
use crate::view::{Class, Machines, PoolKind, Slot, Topology, Worker};
use crate::yaml::Node;

pub fn objects(expansion: &Expansion, class: Class, topology: Topology) -> Vec<Node> {
    let maker = Maker {
        expansion,
        class,
        topology,
    };
    let mut objects = Vec::new();
    for part in &expansion.parts {
        if let Some(entry) = part.entry.filter(|_| part.used.slot == Slot::Bootstrap) {
            objects.push(maker.pool(entry, part));
        }
        objects.extend(
            part.patched
                .as_ref()
                .map(|template| maker.instantiate(part, template)),
        );
    }
    objects
}

struct Maker<'m, 'a> {
    expansion: &'m Expansion<'a>,
    class: Class<'a>,
    topology: Topology<'a>,
}

impl Maker<'_, '_> {
    fn cluster(&self) -> &Object {
        self.topology.0.object
    }

    fn name(&self, entry: Option<Worker>) -> String {
        let worker =
            entry.map(|entry| format!("{}-", entry.field.get("name").text().unwrap_or_default()));
        format!(
            "{}-{}{RANDOM}",
            self.cluster().name,
            worker.unwrap_or_default()
        )
    }

    /// Machines are stamped from templates; everything else is made from its template once.
    fn kind<'p>(&self, part: &Part<'p>) -> &'p str {
        let kind = part.used.reference.kind().text().unwrap_or_default();
        let is_made_once = matches!(part.used.slot, Slot::Infrastructure | Slot::ControlPlane)
            || part.entry.is_some_and(|entry| entry.kind == PoolKind::Pool);
        if is_made_once {
            kind.trim_end_matches("Template")
        } else {
            kind
        }
    }

    fn envelope(&self, api_version: &str, kind: &str, entry: Option<Worker>) -> Node {
        let metadata = json!({"name": self.name(entry), "labels": {Machines::CLUSTER_LABEL: self.cluster().name.as_str()}});
        let mut root = Node::from_json(
            &json!({"apiVersion": api_version, "kind": kind, "metadata": metadata}),
            self.topology.0.span(),
        );
        copy(
            &mut root,
            "metadata.namespace",
            self.cluster().metadata().get("namespace"),
        );
        root
    }

    fn reference(&self, part: &Part, is_older: bool) -> Node {
        let api_version = part
            .used
            .reference
            .0
            .get("apiVersion")
            .text()
            .unwrap_or_default();
        let (key, value) = if is_older {
            ("apiVersion", api_version)
        } else {
            ("apiGroup", Object::split_api_version(api_version).0)
        };
        Node::from_json(
            &json!({key: value, "kind": self.kind(part), "name": self.name(part.entry)}),
            self.topology.0.span(),
        )
    }

    fn instantiate(&self, part: &Part, template: &Object) -> Node {
        let kind = self.kind(part);
        let mut root = self.envelope(
            template.root.text_at("apiVersion").unwrap_or_default(),
            kind,
            part.entry,
        );
        copy(
            &mut root,
            "spec",
            if kind == template.kind_name {
                template.spec()
            } else {
                template.spec().at("template.spec")
            },
        );
        if part.is_control_plane() {
            copy(
                &mut root,
                "spec.replicas",
                self.topology.control_plane().get("replicas"),
            );
            copy(&mut root, "spec.version", self.topology.version());
            let is_older = template.dialect.is_older();
            let path = if is_older {
                "spec.machineTemplate.infrastructureRef"
            } else {
                "spec.machineTemplate.spec.infrastructureRef"
            };
            for machines in self
                .expansion
                .parts
                .iter()
                .filter(|part| part.used.slot == Slot::ControlPlaneMachines)
            {
                root.set(path, self.reference(machines, is_older));
            }
        }
        root
    }

    fn pool(&self, entry: Worker, bootstrap: &Part) -> Node {
        let cluster = self.cluster();
        let kind = if entry.kind == PoolKind::Deployment {
            "MachineDeployment"
        } else {
            "MachinePool"
        };
        let mut root = self.envelope(
            cluster.root.text_at("apiVersion").unwrap_or_default(),
            kind,
            Some(entry),
        );
        let name = cluster.metadata().get("name");
        for (path, field) in [
            ("spec.clusterName", name),
            ("spec.replicas", entry.field.get("replicas")),
            ("spec.template.spec.clusterName", name),
            ("spec.template.spec.version", self.topology.version()),
        ] {
            copy(&mut root, path, field);
        }
        for source in self.class.worker_for(entry).into_iter().chain([entry]) {
            copy(
                &mut root,
                "spec.template.spec.failureDomain",
                source.field.get("failureDomain"),
            );
            for key in ["labels", "annotations"] {
                for pair in source.metadata().get(key).entries() {
                    pair.node().into_iter().for_each(|value| {
                        root.set_keys(
                            &["spec", "template", "metadata", key, pair.name()],
                            value.clone(),
                        )
                    });
                }
            }
        }
        let is_older = cluster.dialect.is_older();
        root.set(
            "spec.template.spec.bootstrap.configRef",
            self.reference(bootstrap, is_older),
        );
        let is_own = |part: &&Part| {
            part.used.slot == Slot::WorkerMachines
                && part
                    .entry
                    .is_some_and(|other| other.field.value_span() == entry.field.value_span())
        };
        for machines in self.expansion.parts.iter().filter(is_own) {
            root.set(
                "spec.template.spec.infrastructureRef",
                self.reference(machines, is_older),
            );
        }
        root
    }
}

fn copy(root: &mut Node, path: &str, field: Field) {
    if let Ok(value) = field.node() {
        root.set(path, value.clone());
    }
}
