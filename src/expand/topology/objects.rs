//! The objects that the topology controller creates.

use serde_json::json;

use super::names::Names;
use super::settings::{self, Draft, Source};
use crate::grammar::version::{self, Release};
use crate::model::{self, Field, Kind, Object, Origin};
use crate::source::Span;
use crate::view::{
    Class, HealthCheck, Layout, Machines, PoolKind, Slot, TemplateUse, Topology, Worker,
};
use crate::yaml::Node;

const OWNED_LABEL: &str = "topology.cluster.x-k8s.io/owned";
/// It follows a template into what is made of it, so that it covers the patched values too.
const WAIVER: &str = "capilint/ignore";

pub struct Maker<'a> {
    pub class: Class<'a>,
    pub topology: Option<Topology<'a>>,
    pub capi: Release,
    pub origin: Origin,
}

impl<'a> Maker<'a> {
    fn span(&self) -> Span {
        self.topology
            .map_or(self.class.0.root.span, |topology| topology.0.span())
    }

    fn text(&self, text: &str) -> Node {
        Node::string(text, self.span())
    }

    fn cluster_name(&self) -> &'a str {
        self.topology
            .map_or("${CLUSTER}", |topology| &topology.0.object.name)
    }

    pub fn names(&self) -> Names<'a> {
        Names {
            class: self.class,
            cluster: self.cluster_name(),
            capi: self.capi,
        }
    }

    pub fn has_control_plane_machines(&self) -> bool {
        self.class
            .template(Slot::ControlPlaneMachines)
            .reference
            .0
            .is_set()
            != Ok(false)
    }

    /// The topology's version, with the `v` that admission adds. One that it refuses is unknown.
    pub fn version(&self) -> Node {
        let Some(field) = self.topology.map(Topology::version) else {
            return Node::unknown(self.span());
        };
        match (field.str(), field.node()) {
            (Ok(text), _) if version::strict(text).is_some() => {
                Node::string(&format!("v{}", text.trim_start_matches('v')), field.span())
            }
            (Err(_), Ok(node)) if node.is_unknown() => node.indirect_copy(None),
            _ => Node::unknown(field.span()),
        }
    }

    /// The class's entry and then the topology's, for a pool or else the control plane.
    fn sources(&self, entry: Option<Worker<'a>>) -> Vec<Source<'a>> {
        let source = |field, layout| Source { field, layout };
        let mut sources = Vec::new();
        if let Some(entry) = entry {
            sources.extend(
                self.class
                    .worker_for(entry)
                    .map(|worker| source(worker.field, Layout::ClassWorker)),
            );
            sources.push(source(entry.field, Layout::TopologyWorker));
        } else {
            sources.push(source(self.class.control_plane(), Layout::ClassPart));
            sources.extend(
                self.topology
                    .map(|topology| source(topology.control_plane(), Layout::TopologyPart)),
            );
        }
        sources
    }

    fn envelope(&self, api_version: &str, kind: &str, name: &str) -> Node {
        let mut root = Node::from_json(
            &json!({"apiVersion": api_version, "kind": kind}),
            self.span(),
        );
        root.set("metadata.name", self.text(name));
        if let Some(topology) = self.topology
            && let Ok(namespace) = topology.0.object.metadata().get("namespace").node()
        {
            root.set("metadata.namespace", namespace.clone());
        }
        root
    }

    /// Sets the labels by which the controller finds what it made.
    fn label(&self, root: &mut Node, labels: &[&str], entry: Option<Worker>) {
        let mut set =
            |key: &str, value: &str| root.set_keys(&[labels, &[key]].concat(), self.text(value));
        set(Machines::CLUSTER_LABEL, self.cluster_name());
        set(OWNED_LABEL, "");
        if let Some(entry) = entry {
            set(
                pool_label(entry),
                entry.field.get("name").text().unwrap_or_default(),
            );
        }
    }

    /// Gives `metadata` the labels and annotations of a control plane or a pool.
    fn inherit_metadata(&self, root: &mut Node, metadata: &[&str], entry: Option<Worker<'a>>) {
        for source in self.sources(entry) {
            copy_metadata(root, metadata, source.at("metadata"));
        }
        self.label(root, &[metadata, &["labels"]].concat(), entry);
    }

    fn reference(&self, used: TemplateUse, entry: Option<Worker>, is_older: bool) -> Node {
        let api_version = used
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
        let name = self.names().of_part(used.slot, entry);
        Node::from_json(
            &json!({key: value, "kind": made_kind(used), "name": name}),
            self.span(),
        )
    }

    /// What is stored of a patched template. It keeps the template's place, where its values are written.
    pub fn instance(
        &self,
        used: TemplateUse,
        entry: Option<Worker<'a>>,
        template: &Object,
    ) -> Object {
        let kind = made_kind(used);
        let api_version = template.root.text_at("apiVersion").unwrap_or_default();
        let mut root = self.envelope(api_version, kind, &self.names().of_part(used.slot, entry));
        root.span = template.root.span;
        let content = template.spec().get("template");
        if kind == template.kind_name {
            copy_metadata(&mut root, &["metadata"], template.metadata());
            copy(&mut root, &["spec", "template"], content);
        } else {
            copy_metadata(&mut root, &["metadata"], content.get("metadata"));
            copy(
                &mut root,
                &["metadata", "annotations", WAIVER],
                template.annotation(WAIVER),
            );
            copy(&mut root, &["spec"], content.get("spec"));
        }
        self.label(&mut root, &["metadata", "labels"], entry);
        if used.slot == Slot::ControlPlane {
            root = self.control_plane(root, template);
        }
        template.with_root(root)
    }

    /// The controller's own values replace whatever a patch wrote in their place.
    fn control_plane(&self, root: Node, template: &Object) -> Node {
        let is_older = template.dialect.is_older();
        let mut draft = Draft {
            root,
            kind: Kind::KubeadmControlPlane,
            is_older,
        };
        self.inherit_metadata(&mut draft.root, &["metadata"], None);
        draft.set("version", self.version());
        match self.topology {
            Some(topology) => draft.copy("replicas", topology.control_plane().get("replicas")),
            // A managed control plane may have no such field, and then no Cluster sets it.
            None if !self.has_control_plane_machines() => {}
            None => draft.set("replicas", Node::unknown(self.span())),
        }
        draft.pass(&settings::CONTROL_PLANE, &self.sources(None));
        if self.has_control_plane_machines() {
            let machines = self.class.template(Slot::ControlPlaneMachines);
            draft.set(
                "machineTemplate.spec.infrastructureRef",
                self.reference(machines, None, is_older),
            );
            self.inherit_metadata(
                &mut draft.root,
                &["spec", "machineTemplate", "metadata"],
                None,
            );
        } else if template.kind != Kind::Other {
            draft.set(
                "machineTemplate.spec.infrastructureRef",
                Node::unknown(self.span()),
            );
        }
        draft.root
    }

    /// An object of Cluster API's own group, in the Cluster's API version.
    fn draft(&self, kind: Kind, name: &str) -> Option<Draft> {
        let cluster = self.topology?.0.object;
        let root = self.envelope(cluster.root.text_at("apiVersion")?, kind.name(), name);
        let mut draft = Draft {
            root,
            kind,
            is_older: cluster.dialect.is_older(),
        };
        draft.copy("clusterName", cluster.metadata().get("name"));
        Some(draft)
    }

    pub fn pool(&self, entry: Worker<'a>) -> Option<Object> {
        let worker = self.class.worker_for(entry).ok()?;
        let kind = match entry.kind {
            PoolKind::Deployment => Kind::MachineDeployment,
            PoolKind::Pool => Kind::MachinePool,
        };
        let mut draft = self.draft(kind, &self.names().of_pool(entry))?;
        self.inherit_metadata(&mut draft.root, &["metadata"], Some(entry));
        let sources = self.sources(Some(entry));
        draft.pass(&settings::POOL, &sources);
        let has_rollout = |source: &&Source| {
            settings::ROLLOUT
                .iter()
                .any(|path| source.at(path).node().is_ok())
        };
        if let Some(source) = sources.iter().rfind(has_rollout) {
            for path in settings::ROLLOUT {
                draft.copy(path, source.at(path));
            }
        }
        if kind == Kind::MachineDeployment {
            self.label(
                &mut draft.root,
                &["spec", "selector", "matchLabels"],
                Some(entry),
            );
        }
        self.inherit_metadata(
            &mut draft.root,
            &["spec", "template", "metadata"],
            Some(entry),
        );
        draft.set("template.spec.clusterName", self.text(self.cluster_name()));
        draft.set("template.spec.version", self.version());
        let [bootstrap, machines] = TemplateUse::of_worker(worker)
            .map(|used| self.reference(used, Some(entry), draft.is_older));
        draft.set("template.spec.bootstrap.configRef", bootstrap);
        draft.set("template.spec.infrastructureRef", machines);
        Some(Object::new(draft.root, self.origin.clone()))
    }

    /// The MachineHealthCheck of a pool, or else of the control plane, if it has one.
    pub fn health_check(&self, entry: Option<Worker<'a>>) -> Option<Object> {
        let checks: Vec<HealthCheck> = self
            .sources(entry)
            .iter()
            .map(|source| HealthCheck::of(source.field))
            .collect();
        if checks.last()?.enabled().bool() == Ok(false) {
            return None;
        }
        let check = checks
            .iter()
            .rfind(|check| check.is_defined() == Ok(true))?;
        let (name, key, value) = match entry {
            Some(entry) => (
                self.names().of_pool(entry),
                pool_label(entry),
                entry.field.get("name").text().ok()?,
            ),
            None => (
                self.names().of_part(Slot::ControlPlane, None),
                Machines::CONTROL_PLANE_LABEL,
                "",
            ),
        };
        let mut draft = self.draft(Kind::MachineHealthCheck, &name)?;
        self.label(&mut draft.root, &["metadata", "labels"], None);
        draft.set(
            "selector.matchLabels",
            Node::from_json(&json!({key: value, OWNED_LABEL: ""}), self.span()),
        );
        for path in settings::HEALTH_CHECK {
            draft.copy(path, Layout::HealthCheck.at(check.0, path));
        }
        Some(Object::new(draft.root, self.origin.clone()))
    }
}

fn pool_label(entry: Worker) -> &'static str {
    match entry.kind {
        PoolKind::Deployment => "topology.cluster.x-k8s.io/deployment-name",
        PoolKind::Pool => "topology.cluster.x-k8s.io/pool-name",
    }
}

/// Machines are stamped from templates; everything else is made from its template once.
fn made_kind(used: TemplateUse<'_>) -> &str {
    let kind = used.reference.kind().text().unwrap_or_default();
    let is_made_once = matches!(used.slot, Slot::Infrastructure | Slot::ControlPlane)
        || used
            .worker
            .is_some_and(|worker| worker.kind == PoolKind::Pool);
    match model::Part::made_from(kind) {
        Some(made) if is_made_once => made,
        _ => kind,
    }
}

fn copy(root: &mut Node, keys: &[&str], field: Field) {
    match field.node() {
        Ok(value) => root.set_keys(keys, value.clone()),
        Err(_) if field.is_set().is_err() => root.set_keys(keys, Node::unknown(field.span())),
        Err(_) => {}
    }
}

fn copy_metadata(root: &mut Node, keys: &[&str], metadata: Field) {
    for group in ["labels", "annotations"] {
        for pair in metadata.get(group).entries() {
            copy(root, &[keys, &[group, pair.name()]].concat(), pair);
        }
    }
}
