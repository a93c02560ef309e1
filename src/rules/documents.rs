//! Keys that are lost as a document is read, and the documents that kubeadm takes together.

use super::Context;
use crate::model::{Field, Fix, Loss, LostKey, Object, Outcome};
use crate::view::Kubeadm;

pub fn duplicate_keys(object: &Object, cx: &mut Context) -> Outcome {
    if object.root().has_lost_keys() && !object.is_from_class() {
        lost_keys(object.root(), cx);
    }
    Ok(())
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
