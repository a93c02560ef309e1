//! A kustomization's settings other than patches: names, labels, replicas and replacements.

use super::Reader;
use super::kustomization::Kustomization;
use super::resource::{Notes, Resource, Resources};
use super::select::Target;
use crate::expand::json_patch::Pointer;
use crate::model::RuleId;
use crate::model::{Finding, Severity};
use crate::yaml::{Entry, Node};

/// Built-in transformers that change nothing that the rules read, or that are applied as patches.
const HARMLESS: [&str; 7] = [
    "AnnotationsTransformer",
    "HashTransformer",
    "ImageTagTransformer",
    "LabelTransformer",
    "PatchJson6902Transformer",
    "PatchStrategicMergeTransformer",
    "PatchTransformer",
];
const SCALED_BY_DEFAULT: [&str; 4] = [
    "Deployment",
    "ReplicaSet",
    "ReplicationController",
    "StatefulSet",
];

pub fn rename(kustomization: &Kustomization, resources: &mut Resources) {
    let root = &kustomization.root;
    let [prefix, suffix] =
        ["namePrefix", "nameSuffix"].map(|key| root.text_at(key).unwrap_or_default());
    for resource in resources.list.iter_mut().filter(|resource| {
        !["CustomResourceDefinition", "Namespace"].contains(&resource.text("kind"))
    }) {
        if let Some(namespace) = root
            .get("namespace")
            .filter(|namespace| namespace.text().is_some_and(|text| !text.is_empty()))
        {
            resource.root.set("metadata.namespace", namespace.clone());
        }
        if let Some(name) = resource
            .root
            .at_mut("metadata.name")
            .filter(|_| !prefix.is_empty() || !suffix.is_empty())
        {
            *name = Node::string(
                &format!("{prefix}{}{suffix}", name.text().unwrap_or_default()),
                name.span,
            );
        }
        resource.note_identity();
    }
}

pub fn label(kustomization: &Kustomization, resources: &mut Resources) {
    let root = &kustomization.root;
    let labels = kustomization
        .list("labels")
        .iter()
        .filter_map(|labels| labels.get("pairs"))
        .chain(root.get("commonLabels"));
    let sets = labels.map(|pairs| ("labels", pairs)).chain(
        root.get("commonAnnotations")
            .map(|pairs| ("annotations", pairs)),
    );
    for (key, pairs) in sets {
        for resource in &mut resources.list {
            let map = resource
                .root
                .child_or_map("metadata", pairs.span)
                .and_then(|metadata| metadata.child_or_map(key, pairs.span));
            let Some(map) = map else { continue };
            // Kustomize writes each value as a string, however it was spelt.
            pairs.entries().for_each(|entry| {
                map.put(Entry {
                    value: Node::string(entry.value.text().unwrap_or_default(), entry.value.span),
                    ..entry.clone()
                })
            });
        }
    }
    // Configured fields may carry the labels into selectors and templates as well.
    let in_labels = kustomization
        .list("labels")
        .iter()
        .filter_map(|labels| labels.get("fields"))
        .flat_map(Node::items)
        .cloned();
    let has_labels = root.get("commonLabels").is_some() || root.get("labels").is_some();
    for spec in resources
        .configured("commonLabels")
        .into_iter()
        .filter(|_| has_labels)
        .chain(in_labels)
    {
        for resource in resources
            .list
            .iter_mut()
            .filter(|resource| is_covered(resource, &spec))
        {
            if let Some(path) = spec
                .get("path")
                .filter(|path| path.text() != Some("metadata/labels"))
            {
                Pointer::parse(&format!("/{}", path.text().unwrap_or_default()), path.span)
                    .doubt(&mut resource.root);
            }
        }
    }
}

/// Whether a configuration's field spec applies to the resource.
fn is_covered(resource: &Resource, spec: &Node) -> bool {
    spec.text_at("kind")
        .is_none_or(|kind| kind == resource.text("kind"))
}

pub fn scale(kustomization: &Kustomization, resources: &mut Resources, notes: &mut Notes) {
    let specs = resources.configured("replicas");
    for entry in kustomization.list("replicas") {
        let (Some(name), Some(count)) = (entry.get("name"), entry.get("count")) else {
            continue;
        };
        let is_named = |resource: &Resource| resource.has_had_name(name.text().unwrap_or_default());
        let has_spec = |resource: &Resource| {
            SCALED_BY_DEFAULT.contains(&resource.text("kind"))
                || specs.iter().any(|spec| is_covered(resource, spec))
        };
        let is_configured = resources
            .list
            .iter()
            .any(|resource| is_named(resource) && has_spec(resource));
        for resource in resources
            .list
            .iter_mut()
            .filter(|resource| is_named(resource))
        {
            let path = specs
                .iter()
                .find(|spec| is_covered(resource, spec))
                .and_then(|spec| spec.text_at("path"));
            let is_meant = [
                "KubeadmControlPlane",
                "MachineDeployment",
                "MachinePool",
                "MachineSet",
            ]
            .contains(&resource.text("kind"));
            if path.is_none() && (is_configured || !is_meant) {
                continue;
            }
            if path.is_none() && !resources.incomplete {
                let kind = resource.text("kind");
                let message = format!(
                    "kustomize does not know where a {kind} keeps its replicas, so `kustomize build` fails"
                );
                let help = format!(
                    "use a patch, or list `{{kind: {kind}, path: spec/replicas}}` under `replicas` in a \
                        `configurations` file"
                );
                notes.findings.push(Finding::at_span(
                    RuleId::KUSTOMIZE_BUILD,
                    Severity::Warning,
                    name.span,
                    message,
                    help,
                ));
            }
            resource.root.set_keys(
                &path
                    .unwrap_or("spec/replicas")
                    .split('/')
                    .collect::<Vec<_>>(),
                count.clone(),
            );
        }
    }
}

/// Makes every field that a replacement or an unknown transformer could write unknown.
pub fn doubt_the_rest(
    kustomization: &Kustomization,
    resources: &mut Resources,
    reader: &dyn Reader,
) {
    let mut replacements = kustomization.list("replacements").to_vec();
    for transformer in kustomization.transformers(reader) {
        let builtin = transformer
            .as_ref()
            .filter(|transformer| transformer.text_at("apiVersion") == Some("builtin"));
        match builtin.and_then(|builtin| Some((builtin, builtin.text_at("kind")?))) {
            Some((builtin, "ReplacementTransformer")) => replacements.extend(
                builtin
                    .get("replacements")
                    .into_iter()
                    .flat_map(Node::items)
                    .cloned(),
            ),
            Some((_, kind)) if HARMLESS.contains(&kind) => {}
            _ => resources.make_opaque(),
        }
    }
    for entry in replacements {
        let Some(documents) = entry.get("path").map_or(Some(vec![entry.clone()]), |path| {
            kustomization.documents(path, reader)
        }) else {
            return resources.make_opaque();
        };
        let each = documents.iter().flat_map(|document| {
            if document.is_list() {
                document.items()
            } else {
                std::slice::from_ref(document)
            }
        });
        each.filter_map(|replacement| replacement.get("targets"))
            .flat_map(Node::items)
            .for_each(|target| doubt_target(target, resources));
    }
}

fn doubt_target(target: &Node, resources: &mut Resources) {
    let select = target
        .get("select")
        .map(|select| [true, false].map(|is_literal| Target::new(select, is_literal)));
    let paths: Vec<&str> = target
        .get("fieldPaths")
        .map_or(vec!["metadata.name"], |paths| {
            paths.items().iter().filter_map(Node::text).collect()
        });
    let is_selected = |resource: &Resource| {
        select.as_ref().is_none_or(|readings| {
            readings
                .iter()
                .any(|select| select.selects(resource) != Some(false))
        })
    };
    for resource in resources
        .list
        .iter_mut()
        .filter(|resource| is_selected(resource))
    {
        for path in &paths {
            // Everything from the first `[name=x]` or `*` on is left unresolved.
            let keys = path
                .split('.')
                .filter(|key| !key.is_empty())
                .take_while(|key| !key.starts_with(['[', '*']));
            Pointer::new(keys.map(str::to_owned).collect(), target.span).doubt(&mut resource.root);
            resources.incomplete |= path.starts_with("metadata.name");
        }
    }
}

/// Points the references that a `nameReference` configuration lists at their targets' new names.
pub fn follow_renames(resources: &mut Resources) {
    for reference in resources.configured("nameReference") {
        let targets = resources
            .list
            .iter()
            .filter(|resource| is_covered(resource, &reference));
        let histories: Vec<Vec<_>> = targets
            .map(|target| {
                target
                    .identities
                    .iter()
                    .map(|(name, _)| name.clone())
                    .collect()
            })
            .collect();
        let rename = |node: &mut Node| {
            let Some(old) = node.text().filter(|old| {
                !histories
                    .iter()
                    .any(|names| names.last().is_some_and(|name| name == old))
            }) else {
                return;
            };
            let mut current = histories
                .iter()
                .filter(|names| names.iter().any(|name| name == old))
                .filter_map(|names| names.last());
            match (current.next(), current.next()) {
                (Some(new), None) => *node = Node::string(new, node.span),
                (Some(_), Some(_)) => node.make_unknown(),
                (None, _) => {}
            }
        };
        for spec in reference.get("fieldSpecs").map_or(&[][..], Node::items) {
            let keys: Vec<&str> = spec
                .text_at("path")
                .unwrap_or_default()
                .split('/')
                .map(|key| key.trim_end_matches("[]"))
                .collect();
            for resource in resources
                .list
                .iter_mut()
                .filter(|resource| is_covered(resource, spec))
            {
                visit(&mut resource.root, &keys, &rename);
            }
        }
    }
}

/// Visits the names at a path that passes through lists, and ends at a name or a map with one.
fn visit(node: &mut Node, keys: &[&str], edit: &impl Fn(&mut Node)) {
    match keys.split_first() {
        _ if node.is_list() => node
            .items_mut()
            .iter_mut()
            .for_each(|item| visit(item, keys, edit)),
        Some((key, rest)) => node
            .get_mut(key)
            .into_iter()
            .for_each(|child| visit(child, rest, edit)),
        None if node.is_map() => node.get_mut("name").into_iter().for_each(edit),
        None => edit(node),
    }
}
