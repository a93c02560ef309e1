//! Keys that are lost as a document is read, and the documents that kubeadm takes together.

use super::Context;
use crate::model::{Field, Fix, Kind, Object, Outcome};
use crate::view::Kubeadm;
use crate::yaml::{Entry, Loss, Marks};

pub fn duplicate_keys(object: &Object, cx: &mut Context) -> Outcome {
    if !object.is_from_class() {
        lost_keys(object.root(), cx);
    }
    Ok(())
}

fn lost_keys(field: Field, cx: &mut Context) {
    let Some(node) = field.written().filter(|node| node.marks.has(Marks::LOSSY)) else { return };
    let kept: rustc_hash::FxHashMap<&str, &Entry> = node.entries().map(|entry| (entry.key.as_str(), entry)).collect();
    for entry in node.written_entries() {
        let Some((loss, kept)) = entry.lost.zip(kept.get(entry.key.as_str())) else { continue };
        let (lost, kept, key) = (field.enter(entry), field.enter(kept), &entry.key);
        let is_strict = field.object.kind.is_node_file();
        let finding = match loss {
            Loss::Repeated if field.name().ends_with("xtraArgs") && field.object.kind != Kind::Other => continue,
            Loss::Repeated if is_strict => cx.error(
                kept.key(),
                format!("`{key}` is written twice, so `kubeadm config validate` fails and the first is lost"),
                "keep one",
            ),
            _ if is_strict => cx.error(
                kept.key(),
                format!("`{key}` is both merged in and written out, so `kubeadm config validate` fails"),
                "write the map out in full",
            ),
            Loss::Repeated => cx.warn(
                kept.key(),
                format!("`{key}` is written twice, so kubectl silently drops the first"),
                "merge the two into one",
            ),
            Loss::MergedOver if entry.value.same_value(kept.written().map_or(node, |value| value)) => continue,
            Loss::MergedOver => {
                cx.warn(
                    lost.key(),
                    format!("the `<<` below overwrites `{key}`, so kubectl silently drops this value"),
                    "move `<<` above the map's own keys",
                );
                continue;
            }
            Loss::Overridden => continue,
        };
        finding.related(lost.key(), "this one is lost");
        if loss == Loss::Repeated && kept.written().is_some_and(|value| value.same_value(&entry.value)) {
            finding.fix(kept, Fix::Delete(kept.whole_span()));
        }
    }
    field.entries().chain(field.items()).for_each(|child| lost_keys(child, cx));
}

pub fn kinds_once(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    // Component configurations alone are not a kubeadm file, and may be any kind of collection.
    let is_kubeadm_file = kubeadm.documents.iter().any(|document| document.group == "kubeadm.k8s.io");
    for document in kubeadm.documents.iter().filter(|_| is_kubeadm_file) {
        let first = kubeadm.document(document.kind);
        if !std::ptr::eq(first.object, *document) {
            cx.kubeadm_refuses(
                document.root().get("kind"),
                format!("this is a second {} in one file", document.kind_name),
                "merge the two, or keep them in separate files",
            )
            .related(first.get("kind"), "the first is here");
        }
    }
    Ok(())
}
