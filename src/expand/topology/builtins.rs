//! The `builtin` variable, which has only what this Cluster and this part of it have.

use super::objects::Maker;
use crate::grammar::version::Release;
use crate::model::Field;
use crate::source::Span;
use crate::view::{Slot, Topology, Worker};
use crate::yaml::Node;

pub fn of_part(maker: &Maker, slot: Slot, entry: Option<Worker>) -> Node {
    let Some(topology) = maker.topology else {
        return Node::unknown(maker.class.0.root.span);
    };
    let (span, names) = (topology.0.span(), maker.names());
    let mut builtins = Node::map(Vec::new(), span);
    builtins.set("cluster", cluster(maker, topology));
    if let Some(entry) = entry {
        let mut pool = Group::of_machines(maker, entry.field, span);
        pool.copy("class", entry.class_name());
        pool.copy("topologyName", entry.field.get("name"));
        pool.text("name", &names.of_pool(entry));
        pool.text(
            "bootstrap.configRef.name",
            &names.of_part(Slot::Bootstrap, Some(entry)),
        );
        pool.text(
            "infrastructureRef.name",
            &names.of_part(Slot::WorkerMachines, Some(entry)),
        );
        builtins.set(entry.kind.builtin(), pool.0);
    } else if slot != Slot::Infrastructure {
        let mut control_plane = Group::of_machines(maker, topology.control_plane(), span);
        control_plane.text("name", &names.of_part(Slot::ControlPlane, None));
        if maker.has_control_plane_machines() {
            let name = names.of_part(Slot::ControlPlaneMachines, None);
            control_plane.text("machineTemplate.infrastructureRef.name", &name);
        }
        builtins.set("controlPlane", control_plane.0);
    }
    builtins
}

fn cluster(maker: &Maker, topology: Topology) -> Node {
    let metadata = topology.0.object.metadata();
    let network = topology.0.object.spec().get("clusterNetwork");
    let mut cluster = Group(Node::map(Vec::new(), topology.0.span()));
    cluster.text("uid", "${UID}");
    for path in [
        "namespace",
        "topology.classNamespace",
        "topology.classRef.namespace",
    ] {
        cluster.text(path, "${NAMESPACE}");
        cluster.copy(path, metadata.get("namespace"));
    }
    for (path, field) in [
        ("name", metadata.get("name")),
        ("topology.class", topology.class_name()),
        ("topology.classRef.name", topology.class_name()),
        ("topology.classNamespace", topology.class_namespace()),
        ("topology.classRef.namespace", topology.class_namespace()),
        ("network.serviceDomain", network.get("serviceDomain")),
        ("network.services", network.at("services.cidrBlocks")),
        ("network.pods", network.at("pods.cidrBlocks")),
    ] {
        cluster.copy(path, field);
    }
    cluster.0.set("topology.version", maker.version());
    cluster.metadata(metadata);
    if maker.capi < Release::v1(11) && network.is_set() != Ok(false) {
        cluster
            .0
            .set("network.ipFamily", Node::unknown(cluster.0.span));
    }
    cluster.0
}

/// One of the maps under `builtin`.
struct Group(Node);

impl Group {
    fn of_machines(maker: &Maker, owner: Field, span: Span) -> Self {
        let mut group = Self(Node::map(Vec::new(), span));
        group.0.set("version", maker.version());
        group.copy("replicas", owner.get("replicas"));
        group.metadata(owner.get("metadata"));
        group
    }

    fn text(&mut self, path: &str, text: &str) {
        self.0.set(path, Node::string(text, self.0.span));
    }

    fn copy(&mut self, path: &str, field: Field) {
        match field.node() {
            Ok(node) => self.0.set(path, node.indirect_copy(None)),
            Err(_) if field.is_set().is_err() => self.0.set(path, Node::unknown(self.0.span)),
            Err(_) => {}
        }
    }

    /// The class and the controllers add labels and annotations of their own.
    fn metadata(&mut self, metadata: Field) {
        for key in ["labels", "annotations"] {
            let mut pairs = match metadata.get(key).node() {
                Ok(written) => written.indirect_copy(None),
                Err(_) => Node::unknown(self.0.span),
            };
            pairs.open();
            self.0.set_keys(&["metadata", key], pairs);
        }
    }
}
