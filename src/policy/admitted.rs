//! An object as a policy gets it: after the defaults and the mutating webhooks, in the version asked for.

use serde_json::json;

use super::matching::{is_cluster_scoped, resource_of};
use crate::grammar::version::Release;
use crate::model::{Kind, Object, Origin};
use crate::schema::with_defaults;
use crate::tables::{Catalog, Served};
use crate::view::{Layout, Machines, Stored};
use crate::yaml::{Entry, Node};

/// The server sets these.
const SERVER_METADATA: [&str; 5] = [
    "creationTimestamp",
    "generation",
    "managedFields",
    "resourceVersion",
    "uid",
];

/// One create or update.
pub struct Request<'a> {
    pub object: &'a Object,
    pub is_update: bool,
    /// `None` in an update whose old object is not known.
    pub old: Option<&'a Object>,
    pub catalog: &'a Catalog,
    pub capi: Release,
}

impl Request<'_> {
    pub(super) fn operation(&self) -> &'static str {
        if self.is_update { "UPDATE" } else { "CREATE" }
    }

    /// The `request` variable. Who makes the request is not known.
    pub(super) fn attributes(&self, version: &str) -> Object {
        let object = self.object;
        let (group, kind) = (object.group.as_str(), object.kind_name.as_str());
        let of_kind = |version: &str| json!({"group": group, "version": version, "kind": kind});
        let of_resource = |version: &str| json!({"group": group, "version": version, "resource": resource_of(kind)});
        let known = json!({
            "operation": self.operation(),
            "dryRun": false,
            "kind": of_kind(version),
            "resource": of_resource(version),
            "requestKind": of_kind(&object.version),
            "requestResource": of_resource(&object.version),
        });
        let mut root = Node::from_json(&known, object.root.span);
        for key in ["name", "namespace"] {
            if let Ok(value) = object.metadata().get(key).node() {
                root.set(key, value.clone());
            }
        }
        root.open();
        Object::new(root, Origin::Written)
    }

    pub(super) fn admitted(&self, object: &Object, version: &str) -> Object {
        let mut root = match self.catalog.served(object, Some(self.capi)) {
            Served::Yes { shape, .. } => with_defaults(&object.root, &shape),
            _ => object.root.clone(),
        };
        place_defaults(&mut root, &object.root);
        mutate(object, &mut root);
        let mut admitted = object.with_root(root);
        if version == object.version {
            return admitted;
        }
        if object.kind.is_cluster_api() && object.dialect.is_older() && version == "v1beta2" {
            admitted.root = Stored::of(&admitted).to_node();
        } else {
            // No conversion is at hand, so only the fields that both versions have are known.
            admitted.partial = true;
        }
        admitted.root.set(
            "apiVersion",
            Node::string(&format!("{}/{version}", object.group), object.root.span),
        );
        admitted.with_root(admitted.root.clone())
    }
}

/// A schema's default is written in none of the inputs, so it is shown at the map that lacks it.
fn place_defaults(filled: &mut Node, written: &Node) {
    for (item, written) in filled.items_mut().iter_mut().zip(written.items()) {
        place_defaults(item, written);
    }
    let place = written
        .entries()
        .next()
        .map_or(written.span, |first| first.key_span);
    for entry in filled.entries_mut() {
        match written.get(&entry.key) {
            Some(written) => place_defaults(&mut entry.value, written),
            None => {
                *entry = Entry::new(
                    entry.key.clone(),
                    place,
                    entry.value.indirect_copy(Some(place)),
                )
            }
        }
    }
}

/// What the server and Cluster API's webhooks fill in. Where that is not simple, the value is unknown.
fn mutate(object: &Object, root: &mut Node) {
    let unknown = Node::unknown(object.root.span);
    let mut fill = |keys: &[&str], value: &Node| {
        if keys
            .iter()
            .fold(object.root(), |field, key| field.get(key))
            .is_set()
            == Ok(false)
        {
            root.set_keys(keys, value.clone());
        }
    };
    for key in SERVER_METADATA
        .into_iter()
        .chain((!is_cluster_scoped(object)).then_some("namespace"))
    {
        fill(&["metadata", key], &unknown);
    }
    let spec = object.spec();
    let is_pool = Machines::POOLS.contains(&object.kind);
    if is_pool || object.kind == Kind::KubeadmControlPlane {
        let is_autoscaled = is_pool && object.annotation(Machines::MIN_SIZE).is_set() != Ok(false);
        let one = Node::from_json(&json!(1), spec.span());
        fill(
            &["spec", "replicas"],
            if is_autoscaled { &unknown } else { &one },
        );
    }
    if (is_pool || matches!(object.kind, Kind::Machine | Kind::MachineHealthCheck))
        && let Ok(cluster) = spec.get("clusterName").node()
    {
        fill(&["metadata", "labels", Machines::CLUSTER_LABEL], cluster);
        if object.kind == Kind::MachineDeployment {
            fill(
                &["spec", "selector", "matchLabels", Machines::CLUSTER_LABEL],
                cluster,
            );
            fill(
                &[
                    "spec",
                    "template",
                    "metadata",
                    "labels",
                    Machines::CLUSTER_LABEL,
                ],
                cluster,
            );
        }
    }
    match object.kind {
        Kind::KubeadmControlPlane => default_strategy(object, Layout::ControlPlane, root),
        Kind::MachineDeployment => default_strategy(object, Layout::Deployment, root),
        _ => {}
    }
    let versions: &[&str] = if object.kind.is_cluster_api() {
        &[
            "spec.version",
            "spec.template.spec.version",
            "spec.topology.version",
        ]
    } else {
        &[]
    };
    for path in versions {
        if let Ok(text) = object.root().at(path).filled()
            && !text.starts_with('v')
            && let Some(version) = root.at_mut(path)
        {
            *version = Node::string(&format!("v{text}"), version.span);
        }
    }
}

/// A rolling update that surges by one, unless the object says otherwise.
fn default_strategy(object: &Object, layout: Layout, root: &mut Node) {
    let strategy = layout.at(object.spec(), "rollout.strategy");
    let path = match (object.dialect.is_older(), layout) {
        (false, _) => "spec.rollout.strategy",
        (true, Layout::ControlPlane) => "spec.rolloutStrategy",
        (true, _) => "spec.strategy",
    };
    let mut defaults = vec![
        ("type", json!("RollingUpdate")),
        ("rollingUpdate.maxSurge", json!(1)),
    ];
    if layout == Layout::Deployment {
        defaults.push(("rollingUpdate.maxUnavailable", json!(0)));
    }
    if strategy.get("type").str() != Ok("OnDelete") {
        for (key, value) in defaults
            .into_iter()
            .filter(|(key, _)| strategy.at(key).is_set() == Ok(false))
        {
            root.set(
                &format!("{path}.{key}"),
                Node::from_json(&value, strategy.span()),
            );
        }
    }
}

/// A Namespace that no file shows. Only its name is known, and the label that repeats it.
pub fn unseen_namespace(object: &Object) -> Object {
    let span = object.root.span;
    let name = object
        .metadata()
        .get("namespace")
        .node()
        .map_or_else(|_| Node::unknown(span), Node::clone);
    let metadata = Node::map(vec![Entry::new("name", span, name)], span);
    let root = Node::map(vec![Entry::new("metadata", span, metadata)], span);
    Object {
        partial: true,
        ..with_name_label(&Object::new(root, Origin::Written))
    }
}

pub fn with_name_label(namespace: &Object) -> Object {
    let mut root = namespace.root.clone();
    if let Ok(name) = namespace.metadata().get("name").node() {
        root.set_keys(
            &["metadata", "labels", "kubernetes.io/metadata.name"],
            name.clone(),
        );
    }
    namespace.with_root(root)
}
