//! Settings that pass from a class or a topology to the objects, whatever the API version of each.

use crate::model::{Field, Kind};
use crate::tables::moves;
use crate::view::{self, Layout};
use crate::yaml::{Entry, Node};

/// A setting's path in a topology or a class, and below the `spec` of what it goes to, in v1beta2.
pub struct Setting(pub &'static str, pub &'static str);

pub const CONTROL_PLANE: [Setting; 6] = [
    Setting("rollout.after", "rollout.after"),
    Setting("readinessGates", "machineTemplate.spec.readinessGates"),
    Setting("taints", "machineTemplate.spec.taints"),
    Setting(
        "deletion.nodeDrainTimeoutSeconds",
        "machineTemplate.spec.deletion.nodeDrainTimeoutSeconds",
    ),
    Setting(
        "deletion.nodeVolumeDetachTimeoutSeconds",
        "machineTemplate.spec.deletion.nodeVolumeDetachTimeoutSeconds",
    ),
    Setting(
        "deletion.nodeDeletionTimeoutSeconds",
        "machineTemplate.spec.deletion.nodeDeletionTimeoutSeconds",
    ),
];

pub const POOL: [Setting; 11] = [
    Setting("replicas", "replicas"),
    Setting("failureDomains", "failureDomains"),
    Setting("deletion.order", "deletion.order"),
    Setting(
        "healthCheck.remediation.maxInFlight",
        "remediation.maxInFlight",
    ),
    Setting("failureDomain", "template.spec.failureDomain"),
    Setting("minReadySeconds", "template.spec.minReadySeconds"),
    Setting("readinessGates", "template.spec.readinessGates"),
    Setting("taints", "template.spec.taints"),
    Setting(
        "deletion.nodeDrainTimeoutSeconds",
        "template.spec.deletion.nodeDrainTimeoutSeconds",
    ),
    Setting(
        "deletion.nodeVolumeDetachTimeoutSeconds",
        "template.spec.deletion.nodeVolumeDetachTimeoutSeconds",
    ),
    Setting(
        "deletion.nodeDeletionTimeoutSeconds",
        "template.spec.deletion.nodeDeletionTimeoutSeconds",
    ),
];

/// An entry that has any of these replaces all of its class's.
pub const ROLLOUT: [&str; 4] = [
    "rollout.after",
    "rollout.strategy.type",
    "rollout.strategy.rollingUpdate.maxSurge",
    "rollout.strategy.rollingUpdate.maxUnavailable",
];

pub const HEALTH_CHECK: [&str; 6] = [
    "checks.nodeStartupTimeoutSeconds",
    "checks.unhealthyNodeConditions",
    "checks.unhealthyMachineConditions",
    "remediation.triggerIf.unhealthyLessThanOrEqualTo",
    "remediation.triggerIf.unhealthyInRange",
    "remediation.templateRef",
];

/// A topology's or a class's entry for a control plane or a pool.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub field: Field<'a>,
    pub layout: Layout,
}

impl<'a> Source<'a> {
    pub fn at(self, path: &'static str) -> Field<'a> {
        self.layout.at(self.field, path)
    }
}

/// An object in the making.
pub struct Draft {
    pub root: Node,
    /// The kind whose moves say where an older version keeps each setting.
    pub kind: Kind,
    pub is_older: bool,
}

impl Draft {
    /// Sets the value that v1beta2 keeps at `path` below `spec`.
    pub fn set(&mut self, path: &str, value: Node) {
        let mut keys: Vec<&str> = ["spec"].into_iter().chain(path.split('.')).collect();
        if self.is_older {
            keys = moves::of_kind(self.kind).older_path(&keys);
        }
        self.root.set_keys(&keys, value);
    }

    pub fn copy(&mut self, path: &str, field: Field) {
        let Ok(node) = field.node() else { return };
        let value = if field.dialect().is_older() == self.is_older {
            node.clone()
        } else if path.ends_with("TimeoutSeconds") {
            self.duration(field)
        } else if path.ends_with("Conditions") {
            Node::list(
                field
                    .items()
                    .map(|condition| self.condition(condition))
                    .collect(),
                node.span,
            )
        } else {
            node.clone()
        };
        self.set(path, value);
    }

    /// Passes each setting on from the last of the sources that has it.
    pub fn pass(&mut self, settings: &[Setting], sources: &[Source]) {
        for source in sources {
            for Setting(from, to) in settings {
                self.copy(to, source.at(from));
            }
        }
    }

    fn duration(&self, field: Field) -> Node {
        match view::seconds(field) {
            Ok(seconds) if self.is_older => Node::string(&format!("{seconds}s"), field.span()),
            Ok(seconds) => Node::from_json(&(seconds as i64).into(), field.span()),
            Err(_) => Node::unknown(field.span()),
        }
    }

    fn condition(&self, condition: Field) -> Node {
        let (from, to) = if self.is_older {
            ("timeoutSeconds", "timeout")
        } else {
            ("timeout", "timeoutSeconds")
        };
        let mut node = condition
            .written()
            .cloned()
            .unwrap_or_else(|| Node::unknown(condition.span()));
        if let Some(old) = node.remove(from) {
            node.put(Entry::new(
                to,
                old.key_span,
                self.duration(condition.get(from)),
            ));
        }
        node
    }
}
