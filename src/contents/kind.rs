//! The kubeadm documents that kind writes for a node, with the configuration's patches applied.

use std::sync::Arc;

use serde_json::json;

use super::merge::merge_nodes;
use super::patches::outline;
use super::text::Content;
use crate::grammar::version::Release;
use crate::model::{Field, File, Kind, Object};
use crate::view::Target;
use crate::yaml::{Entry, Node};

/// The documents that kind writes, and so the only ones that a patch can match.
pub const DOCUMENTS: [Kind; 5] = [
    Kind::ClusterConfiguration,
    Kind::InitConfiguration,
    Kind::JoinConfiguration,
    Kind::KubeletConfiguration,
    Kind::KubeProxyConfiguration,
];
const ARGUMENTS: [&str; 2] = ["extraArgs", "kubeletExtraArgs"];

/// One node of a kind cluster.
#[derive(Clone, Copy)]
pub struct KindNode<'a> {
    pub field: Field<'a>,
    /// It runs `kubeadm init`, and every other node joins.
    pub is_first: bool,
    pub target: Option<Target<'a>>,
}

/// `fallback` is the release of a node whose image names none.
pub fn nodes<'a>(cluster: &'a Object, fallback: Option<Release>) -> Vec<KindNode<'a>> {
    let list = cluster.root().get("nodes");
    let mut fields: Vec<Field> = list.items().collect();
    if fields.is_empty() {
        fields.push(list.nothing());
    }
    let is_control_plane = |node: &Field| node.get("role").text() != Ok("worker");
    let first = fields.iter().position(is_control_plane);
    let describe = |(index, field): (usize, Field<'a>)| KindNode {
        field,
        is_first: first == Some(index),
        target: target(field.get("image"), fallback),
    };
    fields.into_iter().enumerate().map(describe).collect()
}

fn target(image: Field<'_>, fallback: Option<Release>) -> Option<Target<'_>> {
    let name = image.text().unwrap_or_default().split('@').next()?;
    let tag = name.rsplit_once(":v").and_then(|it| Release::parse(it.1));
    // Other images have versions of their own.
    match tag.filter(|release| release.major == 1 && name.contains("node")) {
        Some(release) => Some(Target {
            release,
            field: Some(image),
        }),
        None => Some(Target {
            release: fallback?,
            field: None,
        }),
    }
}

/// The kubeadm API that kind writes for a release.
pub fn kubeadm_version(release: Release) -> &'static str {
    match release.minor {
        ..23 => "v1beta2",
        23..36 => "v1beta3",
        _ => "v1beta4",
    }
}

pub fn api_version(kind: Kind, kubeadm_version: &str) -> String {
    let version = match kind {
        Kind::KubeletConfiguration => "v1beta1",
        Kind::KubeProxyConfiguration => "v1alpha1",
        _ => kubeadm_version,
    };
    format!("{}/{version}", kind.group())
}

pub fn kind_of(patch: &Object) -> Option<Kind> {
    DOCUMENTS
        .into_iter()
        .find(|it| it.name() == patch.kind_name)
}

/// The kubeadm API that a patch is written for, going by its `apiVersion` or else by its arguments.
pub fn version_meant(patch: &Object) -> &str {
    fn lists_arguments(node: &Node) -> bool {
        node.entries().any(|entry| {
            (ARGUMENTS.contains(&entry.key.as_str()) && entry.value.is_list())
                || lists_arguments(&entry.value)
        })
    }
    match patch.version.as_str() {
        "" if lists_arguments(&patch.root) => "v1beta4",
        "" => "v1beta3",
        version => version,
    }
}

/// A patch as the document that it is applied to, in one API version. `None` if it matches none.
pub fn as_document(patch: &Object, kubeadm_version: &str) -> Option<Object> {
    let wanted = api_version(kind_of(patch)?, kubeadm_version);
    let written = patch.root.text_at("apiVersion").unwrap_or_default();
    if !written.is_empty() && written != wanted {
        return None;
    }
    let mut root = patch.root.indirect_copy(None);
    root.remove("metadata");
    root.set("apiVersion", Node::string(&wanted, root.span));
    if kubeadm_version == "v1beta4" {
        list_arguments(&mut root);
    }
    Some(patch.with_root(root))
}

/// kind turns a map of arguments into v1beta4's list.
fn list_arguments(node: &mut Node) {
    for entry in node.entries_mut() {
        if !ARGUMENTS.contains(&entry.key.as_str()) || !entry.value.is_map() {
            list_arguments(&mut entry.value);
            continue;
        }
        let as_item = |flag: &Entry| {
            let name = Entry::new(
                "name",
                flag.key_span,
                Node::string(&flag.key, flag.key_span),
            );
            let value = Entry::new("value", flag.key_span, flag.value.clone());
            Node::map(vec![name, value], flag.key_span)
        };
        let flags = entry.value.entries().filter(|flag| !flag.value.is_null());
        entry.value = Node::list(flags.map(as_item).collect(), entry.value.span);
    }
}

/// The documents of the `kubeadmConfigPatches` of a cluster or a node. `None` if some cannot be read.
pub fn patches_of(owner: Field, source: &Option<Arc<File>>) -> Option<Vec<Object>> {
    let mut patches = Vec::new();
    for item in owner.get("kubeadmConfigPatches").items() {
        let content = Content::of_string(item).ok()?;
        patches.extend(content.documents(source.clone()).ok()?.ok()?);
    }
    Some(patches)
}

/// The documents that kubeadm reads on a node, as far as the patches show them.
pub fn documents(node: KindNode, patches: &[&Object], kubeadm_version: &str) -> Vec<Object> {
    let cluster = node.field.object;
    let has_proxy = cluster.root.text_at("networking.kubeProxyMode") != Some("none");
    let is_read = |kind: &Kind| match kind {
        Kind::JoinConfiguration => !node.is_first,
        Kind::KubeProxyConfiguration => node.is_first && has_proxy,
        _ => node.is_first,
    };
    let json_patches = [cluster.root(), node.field]
        .into_iter()
        .flat_map(|owner| owner.get("kubeadmConfigPatchesJSON6902").items());
    let as_documents = patches
        .iter()
        .filter_map(|it| as_document(it, kubeadm_version));
    let patches: Vec<Object> = as_documents.collect();
    let build = |kind: Kind| {
        let mut document = unpatched(kind, kubeadm_version, node.field);
        let is_for_it = |patch: Field| patch.get("kind").text() == Ok(kind.name());
        document.partial = json_patches.clone().any(is_for_it);
        for patch in patches.iter().filter(|patch| patch.kind == kind) {
            document.partial |= patch.partial;
            lay_over(&mut document.root, &patch.root);
        }
        document
    };
    DOCUMENTS.into_iter().filter(is_read).map(build).collect()
}

/// A merge patch, except that a list of arguments adds to the one before it.
fn lay_over(target: &mut Node, patch: &Node) {
    fn keep_arguments(old: &Node, new: &mut Node) {
        for entry in new.entries_mut() {
            let Some(old) = old.get(&entry.key) else {
                continue;
            };
            if ARGUMENTS.contains(&entry.key.as_str()) && old.is_list() && entry.value.is_list() {
                let mut kept = old.items().to_vec();
                let is_set_again = |old: &Node| {
                    let mut items = entry.value.items().iter();
                    items.any(|new| new.text_at("name") == old.text_at("name"))
                };
                kept.retain(|old| !is_set_again(old));
                entry.value.edit_items(|items| items.append(&mut kept));
            } else {
                keep_arguments(old, &mut entry.value);
            }
        }
    }
    let mut patch = patch.clone();
    keep_arguments(target, &mut patch);
    merge_nodes(target, &patch, false);
}

fn unpatched(kind: Kind, kubeadm_version: &str, place: Field) -> Object {
    let mut json = match kind {
        Kind::ClusterConfiguration => {
            json!({"networking": {"podSubnet": null, "serviceSubnet": null}})
        }
        Kind::InitConfiguration => json!({"localAPIEndpoint": null}),
        Kind::JoinConfiguration => json!({"discovery": null}),
        Kind::KubeletConfiguration => json!({"imageGCHighThresholdPercent": 100}),
        _ => json!({}),
    };
    json["apiVersion"] = api_version(kind, kubeadm_version).into();
    json["kind"] = kind.name().into();
    Object {
        is_embedded: true,
        ..Object::new(outline(&json, place.span()), place.object.origin.clone())
    }
}
