//! Keys that are lost as a document is read, and the documents that kubeadm takes together.

use super::Context;
use crate::model::{Field, Fix, Kind, Loss, LostKey, Object, Outcome, is_cluster_api_group};
use crate::view::Kubeadm;

pub fn duplicate_keys(object: &Object, cx: &mut Context) -> Outcome {
    let root = object.root();
    if root.has_lost_keys() && !object.is_from_class() && !missing_separator(root, cx) {
        lost_keys(root, cx);
    }
    Ok(())
}

/// With both `apiVersion` and `kind` repeated these are two objects, and each other repeated key follows from that.
fn missing_separator(root: Field, cx: &mut Context) -> bool {
    let keys = root.lost_keys();
    let repeated = |name| {
        keys.iter()
            .find(|key| key.why == Loss::Repeated && key.kept.name() == name)
    };
    let (Some(version), Some(kind)) = (repeated("apiVersion"), repeated("kind")) else {
        return false;
    };
    // Where a provider's object swallows one of ours, `dropped-text` says the same.
    let lost_group = Object::split_api_version(version.lost.text().unwrap_or_default()).0;
    if root.object.kind == Kind::Other && is_cluster_api_group(lost_group) {
        return true;
    }
    let first = std::cmp::min_by_key(version.kept.key(), kind.kept.key(), |key| key.span().start);
    let lost = kind.lost.text().unwrap_or_default();
    let help = "put a line with `---` between the two";
    let finding = if root.object.kind.is_node_file() {
        let message = format!(
            "no `---` comes before this document, so `kubeadm config validate` fails and the {lost} above it is lost"
        );
        cx.error("separator-in-node-file", first, message, help)
    } else {
        let message = format!(
            "no `---` comes before this object, so it replaces the {lost} above it, which is never applied"
        );
        cx.warn("missing-separator", first, message, help)
    };
    finding.related(kind.lost, "this one is lost");
    true
}

fn lost_keys(map: Field, cx: &mut Context) {
    let is_strict = map.object.kind.is_node_file();
    for LostKey {
        lost,
        kept,
        why,
        is_same_value,
    } in map.lost_keys()
    {
        let key = kept.name();
        let finding = match why {
            // The rule for repeated arguments says more about those.
            Loss::Repeated if map.is_args() => continue,
            Loss::Repeated if is_strict => cx.error("in-node-file", 
                kept.key(),
                format!("`{key}` is written twice, so `kubeadm config validate` fails and the first is lost"),
                "keep one",
            ),
            Loss::Repeated => cx.warn("repeated", 
                kept.key(),
                format!("`{key}` is written twice, so kubectl silently drops the first"),
                "merge the two into one",
            ),
            _ if is_strict => cx.error("merged-in-node-file", 
                kept.key(),
                format!("`{key}` is both merged in and written out, so `kubeadm config validate` fails"),
                "write the map out in full",
            ),
            Loss::MergedOver if !is_same_value => cx.warn("overwritten", 
                lost.key(),
                format!("the `<<` below overwrites `{key}`, so kubectl silently drops this value"),
                "move `<<` above the map's own keys",
            ),
            Loss::MergedOver | Loss::Overridden => continue,
        };
        finding.related(lost.key(), "this one is lost");
        if why == Loss::Repeated && is_same_value {
            finding.fix(kept, Fix::Delete(kept.whole_span()));
        }
    }
    for child in map
        .entries()
        .chain(map.items())
        .filter(|child| child.has_lost_keys())
    {
        lost_keys(child, cx);
    }
}

pub fn kinds_once(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    // Component configurations alone are not a kubeadm file, and may be any kind of collection.
    let is_kubeadm_file = kubeadm
        .documents
        .iter()
        .any(|document| document.group == "kubeadm.k8s.io");
    for document in kubeadm.documents.iter().filter(|_| is_kubeadm_file) {
        let first = kubeadm.document(document.kind);
        if !std::ptr::eq(first.object, *document) {
            cx.kubeadm_refuses(
                "second-document",
                document.root().get("kind"),
                format!("this is a second {} in one file", document.kind_name),
                "merge the two, or keep them in separate files",
            )
            .related(first.get("kind"), "the first is here");
        }
    }
    Ok(())
}
