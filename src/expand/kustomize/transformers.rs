//! A kustomization's settings other than patches and replacements: names, labels and replicas.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::field_spec::{self, covers};
use super::kustomization::Kustomization;
use super::resource::{Notes, Resource, Resources};
use crate::model::{Finding, Message, RuleId, Severity};
use crate::yaml::Node;

const SCALED_BY_DEFAULT: [&str; 4] = [
    "Deployment",
    "ReplicaSet",
    "ReplicationController",
    "StatefulSet",
];
const SCALABLE: [&str; 4] = [
    "KubeadmControlPlane",
    "MachineDeployment",
    "MachinePool",
    "MachineSet",
];

pub fn rename(kustomization: &Kustomization, resources: &mut Resources) {
    let root = &kustomization.root;
    let [prefix, suffix] =
        ["namePrefix", "nameSuffix"].map(|key| root.text_at(key).unwrap_or_default());
    let namespace = root
        .get("namespace")
        .filter(|namespace| namespace.text().is_some_and(|text| !text.is_empty()));
    let surround = |name: &mut Node, prefix: &str, suffix: &str| {
        if (!prefix.is_empty() || !suffix.is_empty())
            && let Some(text) = name.text()
        {
            *name = Node::string(&format!("{prefix}{text}{suffix}"), name.span);
        }
    };
    // The name and the namespace themselves are always among the specs.
    let [prefixed, suffixed, namespaced] = ["namePrefix", "nameSuffix", "namespace"].map(|key| {
        let mut specs = resources.configured(key);
        specs.retain(|spec| {
            !matches!(
                spec.text_at("path"),
                Some("metadata/name" | "metadata/namespace")
            )
        });
        specs
    });
    for resource in &mut resources.list {
        if let Some(namespace) = namespace.filter(|_| resource.text("kind") == "Namespace") {
            resource.root.set("metadata.name", namespace.clone());
        }
        if ["CustomResourceDefinition", "Namespace"].contains(&resource.text("kind")) {
            continue;
        }
        if let Some(namespace) = namespace {
            resource.root.set("metadata.namespace", namespace.clone());
            for spec in &namespaced {
                field_spec::edit(spec, resource, Some(namespace), &mut |value| {
                    *value = namespace.clone()
                });
            }
        }
        if (!prefix.is_empty() || !suffix.is_empty())
            && let Some(name) = resource.root.at_mut("metadata.name")
        {
            surround(name, prefix, suffix);
        }
        for spec in &prefixed {
            field_spec::edit(spec, resource, None, &mut |name| surround(name, prefix, ""));
        }
        for spec in &suffixed {
            field_spec::edit(spec, resource, None, &mut |name| surround(name, "", suffix));
        }
        resource.note_identity();
    }
}

pub fn label(kustomization: &Kustomization, resources: &mut Resources) {
    let root = &kustomization.root;
    for entry in kustomization.list("labels") {
        let includes = |key| entry.get(key).and_then(Node::as_bool) == Some(true);
        let mut specs = resources.configured("labels");
        specs.extend(
            entry
                .get("fields")
                .into_iter()
                .flat_map(Node::items)
                .cloned(),
        );
        if includes("includeSelectors") {
            specs.extend(resources.configured("commonLabels"));
        } else if includes("includeTemplates") {
            specs.extend(resources.configured("templateLabels"));
        }
        add_to_metadata(entry.get("pairs"), "labels", specs, resources);
    }
    for (setting, group) in [
        ("commonLabels", "labels"),
        ("commonAnnotations", "annotations"),
    ] {
        add_to_metadata(
            root.get(setting),
            group,
            resources.configured(setting),
            resources,
        );
    }
}

fn add_to_metadata(
    pairs: Option<&Node>,
    group: &str,
    mut specs: Vec<Node>,
    resources: &mut Resources,
) {
    if let Some(pairs) = pairs {
        let own = serde_json::json!({"path": format!("metadata/{group}"), "create": true});
        specs.push(Node::from_json(&own, pairs.span));
        add_pairs(pairs, &specs, resources);
    }
}

/// What the label and annotation transformers do. Each value becomes a string, however it was spelt.
pub fn add_pairs(pairs: &Node, specs: &[Node], resources: &mut Resources) {
    if pairs.entries().next().is_none() {
        return;
    }
    let blank = Node::map(Vec::new(), pairs.span).indirect_copy(None);
    for resource in &mut resources.list {
        for spec in specs {
            field_spec::edit(spec, resource, Some(&blank), &mut |map| {
                for entry in pairs.entries() {
                    let value =
                        Node::string(entry.value.text().unwrap_or_default(), entry.value.span);
                    map.put(entry.with_value(value));
                }
            });
        }
    }
}

/// Image names are not worked out, so each field that may hold one becomes unknown.
pub fn doubt_images(specs: &[Node], resources: &mut Resources) {
    for spec in specs {
        for resource in &mut resources.list {
            field_spec::edit(spec, resource, None, &mut Node::make_unknown);
        }
    }
}

pub fn scale(kustomization: &Kustomization, resources: &mut Resources, notes: &mut Notes) {
    let specs = resources.configured("replicas");
    let has_spec = |resource: &Resource| {
        SCALED_BY_DEFAULT.contains(&resource.text("kind"))
            || specs.iter().any(|spec| covers(spec, resource))
    };
    for entry in kustomization.list("replicas") {
        let (Some(name), Some(count)) = (entry.get("name"), entry.get("count")) else {
            continue;
        };
        let is_named = |resource: &Resource| resource.has_had_name(name.text().unwrap_or_default());
        let is_configured = resources
            .list
            .iter()
            .any(|resource| is_named(resource) && has_spec(resource));
        for resource in resources
            .list
            .iter_mut()
            .filter(|resource| is_named(resource))
        {
            for spec in &specs {
                field_spec::edit(spec, resource, Some(count), &mut |replicas| {
                    *replicas = count.clone()
                });
            }
            let kind = resource.text("kind");
            if is_configured || !SCALABLE.contains(&kind) {
                continue;
            }
            if !resources.incomplete {
                let message = format!(
                    "kustomize does not know where a {kind} keeps its replicas, so `kustomize build` fails"
                );
                let help = format!(
                    "use a patch, or list `{{kind: {kind}, path: spec/replicas}}` under `replicas` in a `configurations` file"
                );
                notes.findings.push(Finding::at_span(
                    RuleId::KUSTOMIZE_BUILD,
                    Severity::Warning,
                    name.span,
                    Message::new("replicas", message, help),
                ));
            }
            // The count that was meant is still worth checking.
            resource.root.set("spec.replicas", count.clone());
        }
    }
}

/// Points the references that a `nameReference` configuration lists at their targets' new names.
pub fn follow_renames(resources: &mut Resources) {
    for reference in resources.configured("nameReference") {
        let present = present_names(&reference, resources);
        let mut rename = |node: &mut Node| {
            let Some(name) = (if node.is_map() {
                node.get_mut("name")
            } else {
                Some(node)
            }) else {
                return;
            };
            let old = name.text().unwrap_or_default();
            match present.get(old).map(Vec::as_slice) {
                Some(names) if names.iter().any(|new| new.as_deref() == Some(old)) => {}
                Some([Some(new)]) => *name = Node::string(new, name.span),
                Some(_) => name.make_unknown(),
                None => {}
            }
        };
        for spec in reference
            .get("fieldSpecs")
            .into_iter()
            .flat_map(Node::items)
        {
            for resource in &mut resources.list {
                field_spec::edit(spec, resource, None, &mut rename);
            }
        }
    }
}

/// For each name that a target has had, the names of those targets now; `None` for one that is unknown.
fn present_names(
    reference: &Node,
    resources: &Resources,
) -> FxHashMap<SmolStr, Vec<Option<SmolStr>>> {
    let mut present: FxHashMap<SmolStr, Vec<Option<SmolStr>>> = FxHashMap::default();
    for target in resources
        .list
        .iter()
        .filter(|resource| covers(reference, resource))
    {
        let now = target.root.text_at("metadata.name").map(SmolStr::from);
        for identity in &target.identities {
            let names = present.entry(identity.name.clone()).or_default();
            if names.last() != Some(&now) {
                names.push(now.clone());
            }
        }
    }
    present
}
