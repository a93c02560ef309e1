//! A kubeadm template as the API server gives it to the topology controller, which is not quite as
//! it is written. A patch needs its parent in this form.

use serde_json::json;

use crate::grammar::version::Release;
use crate::model::{Kind, Object};
use crate::yaml::{Entry, Node};

/// Below the kubeadm settings, the maps that v1beta1 has whenever their parent exists.
const IMPLIED: [&str; 11] = [
    "clusterConfiguration.apiServer",
    "clusterConfiguration.controllerManager",
    "clusterConfiguration.dns",
    "clusterConfiguration.etcd",
    "clusterConfiguration.networking",
    "clusterConfiguration.scheduler",
    "initConfiguration.localAPIEndpoint",
    "initConfiguration.nodeRegistration",
    "joinConfiguration.controlPlane.localAPIEndpoint",
    "joinConfiguration.discovery",
    "joinConfiguration.nodeRegistration",
];

/// v1beta2 tells these from a missing value even when they are empty.
const KEPT_WHEN_EMPTY: [&str; 2] = ["controlPlane", "taints"];

/// What v1beta2 has no place for, under `clusterConfiguration`.
const NOT_STORED: [&str; 3] = ["clusterName", "kubernetesVersion", "networking"];

pub struct Stored {
    pub root: Node,
    /// What the server filled in, by dotted path, parents first.
    filled: Vec<(String, Node)>,
}

impl Stored {
    pub fn of(template: &Object, capi: Release) -> Self {
        let mut stored = Self {
            root: template.root.clone(),
            filled: Vec::new(),
        };
        let settings = match template.kind {
            Kind::KubeadmControlPlaneTemplate => "spec.template.spec.kubeadmConfigSpec",
            Kind::KubeadmConfigTemplate => "spec.template.spec",
            _ => return stored,
        };
        let is_converted = template.dialect.is_older() && capi >= Release::v1(11);
        if is_converted
            && let Some(cluster) = stored
                .root
                .at_mut(&format!("{settings}.clusterConfiguration"))
        {
            for key in NOT_STORED {
                cluster.remove(key);
            }
        }
        if let Some(content) = stored.root.at_mut("spec.template") {
            prune(content, is_converted && !template.partial);
        }
        if template.dialect.is_older() {
            stored.fill_older(template.kind, settings, is_converted);
        }
        stored
    }

    fn fill_older(&mut self, kind: Kind, settings: &str, is_converted: bool) {
        for path in ["spec.template.metadata", "spec.template.spec", settings] {
            self.fill(path, json!({}));
        }
        for path in IMPLIED {
            self.fill(&format!("{settings}.{path}"), json!({}));
        }
        if !is_converted {
            self.fill(&format!("{settings}.format"), json!("cloud-config"));
            for section in ["initConfiguration", "joinConfiguration"] {
                self.fill(
                    &format!("{settings}.{section}.nodeRegistration.imagePullPolicy"),
                    json!("IfNotPresent"),
                );
            }
        }
        if kind == Kind::KubeadmControlPlaneTemplate {
            let strategy = json!({"type": "RollingUpdate", "rollingUpdate": {"maxSurge": 1}});
            self.fill("spec.template.spec.rolloutStrategy", strategy);
            if is_converted {
                self.fill("spec.template.spec.machineTemplate", json!({}));
            }
            self.fill("spec.template.spec.machineTemplate.metadata", json!({}));
        }
    }

    fn fill(&mut self, path: &str, value: serde_json::Value) {
        let (parent, key) = path.rsplit_once('.').unwrap_or_default();
        if self
            .root
            .at(parent)
            .is_some_and(|parent| parent.is_map() && !parent.is_open() && parent.get(key).is_none())
            && let Some(parent) = self.root.at_mut(parent)
        {
            let value = Node::from_json(&value, parent.span);
            parent.put(Entry::new(key, parent.span, value.clone()));
            self.filled.push((path.to_owned(), value));
        }
    }

    /// The tree without what the server filled in and no patch touched, which says nothing.
    pub fn into_root(mut self) -> Node {
        for (path, value) in self.filled.iter().rev() {
            let (parent, key) = path.rsplit_once('.').unwrap_or_default();
            let is_untouched =
                |now: &Node| now.span == value.span && !now.is_open() && now.same_value(value);
            if !["spec", "kubeadmConfigSpec"].contains(&key)
                && self.root.at(path).is_some_and(is_untouched)
                && let Some(parent) = self.root.at_mut(parent)
            {
                parent.remove(key);
            }
        }
        self.root
    }
}

/// The server drops nulls, and a conversion drops whatever is empty as well.
fn prune(node: &mut Node, drops_empty: bool) {
    let is_lost = |entry: &Entry| {
        let value = &entry.value;
        let is_empty = (value.is_map() || value.is_list())
            && !value.is_open()
            && value.children().next().is_none();
        value.is_null()
            || (drops_empty && is_empty && !KEPT_WHEN_EMPTY.contains(&entry.key.as_str()))
    };
    if !holds(node, &is_lost) {
        return;
    }
    node.items_mut()
        .iter_mut()
        .for_each(|item| prune(item, drops_empty));
    node.entries_mut()
        .for_each(|entry| prune(&mut entry.value, drops_empty));
    let lost: Vec<_> = node
        .entries()
        .filter(|entry| is_lost(entry))
        .map(|entry| entry.key.clone())
        .collect();
    for key in lost {
        node.remove(&key);
    }
}

fn holds(node: &Node, is_wanted: &dyn Fn(&Entry) -> bool) -> bool {
    node.entries().any(is_wanted) || node.children().any(|child| holds(child, is_wanted))
}
