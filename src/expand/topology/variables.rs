//! The values that patches can read: the Cluster's variables with their defaults, and the builtins.

use crate::model::Field;
use crate::schema::with_defaults;
use crate::source::Span;
use crate::tables::from_openapi;
use crate::view::{Class, Slot, Topology, Worker};
use crate::yaml::{Entry, Node};

/// Stands for the random part of a generated name.
pub const RANDOM: &str = "${RANDOM}";

/// The variables that every template of the Cluster sees.
pub fn shared(class: Class, topology: Option<Topology>) -> Node {
    let span = class.0.root.span;
    let mut values = Node::map(Vec::new(), span);
    let is_closed = topology.is_some_and(|topology| is_fully_known(topology.variables()));
    if class.has_hidden_variables() || !is_fully_known(class.variables()) {
        values.open();
    }
    for definition in class.variables().items() {
        let Ok(name) = definition.get("name").text() else {
            continue;
        };
        let default = definition.at("schema.openAPIV3Schema.default").node().ok();
        if let Some(value) = if is_closed {
            default.cloned()
        } else {
            Some(Node::unknown(span))
        } {
            values.put(Entry::new(name, span, defaulted(class, name, &value)));
        }
    }
    if let Some(topology) = topology {
        assign(&mut values, class, topology.variables());
    }
    values
}

fn is_fully_known(variables: Field) -> bool {
    variables.closed().is_ok()
        && variables
            .items()
            .all(|variable| variable.get("name").str().is_ok())
}

fn defaulted(class: Class, name: &str, value: &Node) -> Node {
    let schema = class
        .variables()
        .item_named("name", name)
        .and_then(|definition| definition.at("schema.openAPIV3Schema").node());
    match schema {
        Ok(schema) if value.is_map() || value.is_list() => {
            with_defaults(value, &from_openapi(schema))
        }
        _ => value.clone(),
    }
}

fn assign(values: &mut Node, class: Class, variables: Field) {
    if !is_fully_known(variables) {
        values
            .entries_mut()
            .for_each(|entry| entry.value.make_unknown());
        values.open();
    }
    for variable in variables.items() {
        if let (Ok(name), Ok(value)) = (variable.get("name").str(), variable.get("value").node()) {
            values.put(Entry::new(name, value.span, defaulted(class, name, value)));
        }
    }
}

/// The shared variables with one template's overrides and builtins.
pub fn for_part(
    shared: &Node,
    class: Class,
    topology: Option<Topology>,
    slot: Slot,
    entry: Option<Worker>,
) -> Node {
    let mut values = shared.clone();
    let Some(topology) = topology else {
        values.set("builtin", Node::unknown(shared.span));
        return values;
    };
    let mut builtin = Builtins {
        node: Node::map(Vec::new(), topology.0.span()),
        span: topology.0.span(),
    };
    builtin.cluster(topology);
    let cluster_name = topology.0.object.name.as_str();
    if let Some(entry) = entry {
        assign(&mut values, class, Topology::overrides(entry.field));
        let key = |rest| format!("{}.{rest}", entry.kind.builtin());
        builtin.machines(entry.kind.builtin(), entry.field, topology);
        builtin.copy(&key("class"), entry.class_name());
        builtin.copy(&key("topologyName"), entry.field.get("name"));
        for rest in ["name", "bootstrap.configRef.name", "infrastructureRef.name"] {
            builtin.text(
                &key(rest),
                &format!(
                    "{cluster_name}-{}-{RANDOM}",
                    entry.field.get("name").text().unwrap_or_default()
                ),
            );
        }
    } else if slot != Slot::Infrastructure {
        assign(
            &mut values,
            class,
            Topology::overrides(topology.control_plane()),
        );
        builtin.machines("controlPlane", topology.control_plane(), topology);
        for key in [
            "controlPlane.name",
            "controlPlane.machineTemplate.infrastructureRef.name",
        ] {
            builtin.text(key, &format!("{cluster_name}-{RANDOM}"));
        }
    }
    values.set("builtin", builtin.node);
    values
}

struct Builtins {
    node: Node,
    span: Span,
}

impl Builtins {
    fn text(&mut self, path: &str, text: &str) {
        self.node.set(path, Node::string(text, self.span));
    }

    fn copy(&mut self, path: &str, field: Field) {
        match field.node() {
            Ok(node) => self.node.set(path, node.indirect_copy(None)),
            Err(_) if field.is_set().is_err() => self.node.set(path, Node::unknown(self.span)),
            Err(_) => {}
        }
    }

    fn cluster(&mut self, topology: Topology) {
        let metadata = topology.0.object.metadata();
        let network = topology.0.object.spec().get("clusterNetwork");
        self.text("cluster.uid", "${UID}");
        for path in [
            "cluster.namespace",
            "cluster.topology.classNamespace",
            "cluster.topology.classRef.namespace",
        ] {
            self.text(path, "${NAMESPACE}");
            self.copy(path, metadata.get("namespace"));
        }
        for (path, field) in [
            ("cluster.name", metadata.get("name")),
            ("cluster.topology.class", topology.class_name()),
            ("cluster.topology.classRef.name", topology.class_name()),
            (
                "cluster.topology.classNamespace",
                topology.class_namespace(),
            ),
            (
                "cluster.topology.classRef.namespace",
                topology.class_namespace(),
            ),
            (
                "cluster.network.serviceDomain",
                network.get("serviceDomain"),
            ),
            (
                "cluster.network.services",
                network.at("services.cidrBlocks"),
            ),
            ("cluster.network.pods", network.at("pods.cidrBlocks")),
        ] {
            self.copy(path, field);
        }
        self.version("cluster.topology.version", topology);
        // Controllers add labels and annotations of their own, and the IP family is worked out.
        self.node.set("cluster.metadata", Node::unknown(self.span));
        if network.is_set() != Ok(false) {
            self.node
                .set("cluster.network.ipFamily", Node::unknown(self.span));
        }
    }

    fn version(&mut self, path: &str, topology: Topology) {
        match topology.version().str() {
            Ok(version) => self.node.set(
                path,
                Node::string(
                    &format!("v{}", version.trim_start_matches('v')),
                    topology.version().span(),
                ),
            ),
            Err(_) => self.copy(path, topology.version()),
        }
    }

    fn machines(&mut self, group: &str, owner: Field, topology: Topology) {
        self.version(&format!("{group}.version"), topology);
        self.node
            .set(&format!("{group}.metadata"), Node::unknown(self.span));
        self.node
            .set(&format!("{group}.replicas"), Node::unknown(self.span));
        self.copy(&format!("{group}.replicas"), owner.get("replicas"));
    }
}
