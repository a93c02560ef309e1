//! Applies a kustomization's patches to the resources that they aim at.

use super::kustomization::{Kustomization, Patch};
use super::resource::{Notes, Resource, Resources};
use super::select::{self, Target};
use super::{Reader, merge};
use crate::expand::json_patch::{Operation, Pointer};
use crate::grammar::spelling::counted;
use crate::model::RuleId;
use crate::model::{Finding, Kind, Object, Origin, Severity, is_cluster_api_group};
use crate::yaml::Node;

/// Lists that people add to. Others, such as address ranges, are replaced on purpose.
const ADDITIVE_LISTS: [&str; 16] = [
    "bootCommands",
    "certSANs",
    "extraArgs",
    "extraEnvs",
    "extraVolumes",
    "files",
    "filesystems",
    "kubeletExtraArgs",
    "machineDeployments",
    "machinePools",
    "mounts",
    "patches",
    "postKubeadmCommands",
    "preKubeadmCommands",
    "users",
    "variables",
];

pub fn apply(
    patch: &Patch,
    kustomization: &Kustomization,
    resources: &mut Resources,
    notes: &mut Notes,
    reader: &dyn Reader,
) {
    let target = patch
        .target
        .as_ref()
        .map(|target| Target::new(target, false));
    let Some(documents) = &patch.documents else {
        let selected = resources.list.iter_mut().filter(|resource| {
            target
                .as_ref()
                .is_none_or(|target| target.selects(resource) != Some(false))
        });
        selected.for_each(|resource| resource.opaque = true);
        resources.incomplete = true;
        return;
    };
    let has_schema = kustomization.root.get("openapi").is_some();
    for document in documents {
        let mut matched = false;
        resources.list.retain_mut(|resource| {
            let is_selected = target.as_ref().map_or_else(
                || Some(select::is_named_by(resource, document)),
                |target| target.selects(resource),
            );
            if is_selected != Some(false) {
                reader.saw_patch(&resource.root, document, patch.target.as_ref());
            }
            match is_selected {
                Some(false) => return true,
                None => resource.opaque = true,
                Some(true) if document.is_list() => document
                    .items()
                    .iter()
                    .for_each(|operation| operate(resource, operation, notes)),
                Some(true) if merge::directive(document) == Some("delete") => {
                    matched = true;
                    return false;
                }
                Some(true) => merge_into(resource, document, patch.may_rename, has_schema, notes),
            }
            resource.note_identity();
            matched = true;
            true
        });
        if !matched && document.is_map() && patch.path.is_none() {
            notes.unapplied.push(document.clone());
        }
        if !matched && target.is_none() && !resources.incomplete {
            notes.findings.extend(unmatched(document, resources));
        }
    }
}

fn is_ours(root: &Node) -> bool {
    root.text_at("apiVersion")
        .is_some_and(|version| is_cluster_api_group(Object::split_api_version(version).0))
}

fn unmatched(patch: &Node, resources: &Resources) -> Option<Finding> {
    let object = Some(Object::new(patch.clone(), Origin::Written)).filter(|_| is_ours(patch))?;
    let mut of_kind = resources
        .list
        .iter()
        .filter(|resource| resource.text("kind") == object.kind_name);
    let name = object.metadata().get("name");
    let (field, help) = match of_kind
        .clone()
        .find(|resource| resource.has_had_name(name.text().unwrap_or_default()))
    {
        Some(twin) => (
            object.root().get("apiVersion"),
            format!(
                "use the resource's own version, `{}`, and its namespace",
                twin.text("apiVersion")
            ),
        ),
        None => (
            name,
            of_kind
                .next()
                .map_or("add the object to `resources`".to_owned(), |other| {
                    format!(
                        "name an object of the base, such as `{}`",
                        other.text("metadata.name")
                    )
                }),
        ),
    };
    let message = format!(
        "this patch matches no {} in its kustomization, so `kustomize build` fails",
        object.kind_name
    );
    Some(Finding::new(
        RuleId::KUSTOMIZE_BUILD,
        Severity::Warning,
        field,
        message,
        help,
    ))
}

fn merge_into(
    resource: &mut Resource,
    patch: &Node,
    may_rename: bool,
    has_schema: bool,
    notes: &mut Notes,
) {
    let mut content = patch.clone();
    for key in ["apiVersion", "kind"] {
        content.remove(key);
    }
    if let Some(metadata) = content.get_mut("metadata") {
        metadata.remove("namespace");
        if !may_rename {
            metadata.remove("name");
        }
    }
    if merge::directive(patch) == Some("replace") {
        resource.root.remove("spec");
    }
    let mut replaced = Vec::new();
    merge::merge(&mut resource.root, &content, has_schema, &mut replaced);
    resource.patches.push(patch.span);
    let (group, _) = Object::split_api_version(resource.text("apiVersion"));
    let is_known = Kind::of(group, resource.text("kind")).is_cluster_api();
    for list in replaced
        .into_iter()
        .filter(|list| is_known && ADDITIVE_LISTS.contains(&list.key.as_str()))
    {
        let message = format!(
            "a merge patch replaces `{}` whole, so the base silently loses {}",
            list.key,
            counted(list.dropped, "item")
        );
        let help = "append with a JSON patch (`op: add` and a path that ends in `/-`), or repeat the base's items here";
        let mut finding = Finding::at_span(
            RuleId::KUSTOMIZE_LIST_REPLACED,
            Severity::Warning,
            list.key_span,
            message,
            help,
        );
        finding
            .related
            .push((list.base_span, "the list that is replaced".to_owned()));
        notes.findings.push(finding);
    }
}

fn operate(resource: &mut Resource, operation: &Node, notes: &mut Notes) {
    let pointer = |key| {
        operation
            .get(key)
            .and_then(|path| Some(Pointer::parse(path.text()?, path.span)))
    };
    let (Some(path), Some(written)) = (pointer("path"), operation.get("path")) else {
        resource.opaque = true;
        return;
    };
    let root = &mut resource.root;
    let value = operation.entry("value").map(|entry| entry.value.clone());
    let source = pointer("from").and_then(|from| Some((from.get(root)?.clone(), from)));
    let step = match (operation.text_at("op"), value, source) {
        (Some("test"), ..) => return,
        // Kustomize's library lets `replace` add a missing key.
        (Some("replace"), Some(value), _) if path.get(root).is_some() => Operation::Replace(value),
        (Some("add" | "replace"), Some(value), _) => Operation::Add(value),
        (Some("remove"), ..) => Operation::Remove,
        (Some("copy"), _, Some((value, _))) if value.size() <= crate::limits::COPIED_NODES => {
            Operation::Add(value)
        }
        (Some("move"), _, Some((value, from))) if from.apply(root, Operation::Remove).is_ok() => {
            Operation::Add(value)
        }
        _ => Operation::Doubt,
    };
    if let Err(missing) = path.apply(root, step) {
        let absent = path.prefix(missing.depth);
        absent.doubt(root);
        if !resource.opaque && !resource.partial && is_ours(root) {
            let message = format!(
                "the {} has no `/{}`, so `kustomize build` fails on this operation",
                resource.text("kind"),
                absent.keys.join("/")
            );
            notes.findings.push(Finding::at_span(
                RuleId::KUSTOMIZE_BUILD,
                Severity::Warning,
                written.span,
                message,
                "add the parent first, or correct the path",
            ));
        }
    }
}
