//! Names, labels and annotations, an object's own and those that it passes on.

use super::{control_plane_spec, topology_parts};
use crate::grammar::names;
use crate::model::{Field, Kind, Object, Outcome, each};
use crate::rules::Context;
use crate::view::Machines;

const MOST_ANNOTATION_BYTES: usize = 256 << 10;

pub fn name(object: &Object, cx: &mut Context) -> Outcome {
    if object.kind.is_node_file() {
        return Ok(());
    }
    let (name, namespace) = (
        object.metadata().get("name"),
        object.metadata().get("namespace"),
    );
    if namespace
        .filled()
        .is_ok_and(|text| !names::is_dns_label(text))
    {
        cx.refuse(
            "namespace",
            namespace,
            "this is not a valid namespace name",
            names::DNS_LABEL_HELP,
        );
    }
    if !name.has_content()? && !object.metadata().get("generateName").has_content()? {
        cx.refuse(
            "no-name",
            name,
            "the object has no name",
            "set `metadata.name`",
        );
    }
    let text = name.filled()?;
    if !names::is_dns_name(text) {
        cx.refuse(
            "name",
            name,
            format!("`{text}` is not a valid object name"),
            names::DNS_NAME_HELP,
        );
    } else if text.len() > 63 && matches!(object.kind, Kind::Cluster | Kind::MachineDeployment) {
        cx.refuse(
            "long-name",
            name,
            format!(
                "this name becomes a label value, and has {} characters",
                text.len()
            ),
            "keep it to 63",
        );
    } else if object.kind == Kind::ExtensionConfig && !names::is_dns_label(text) {
        cx.refuse(
            "extension-name",
            name,
            "an ExtensionConfig's name must be one DNS label",
            names::DNS_LABEL_HELP,
        );
    }
    Ok(())
}

pub fn labels_and_annotations(object: &Object, cx: &mut Context) -> Outcome {
    let mut places = vec![object.metadata()];
    match object.kind {
        Kind::KubeadmControlPlane | Kind::KubeadmControlPlaneTemplate => {
            places.push(control_plane_spec(object).at("machineTemplate.metadata"))
        }
        Kind::Cluster | Kind::ClusterClass => {
            let (control_plane, workers) = topology_parts(object);
            places.extend(
                workers
                    .iter()
                    .map(|worker| worker.metadata())
                    .chain([control_plane.get("metadata")]),
            );
        }
        _ => {}
    }
    if Machines::POOLS.contains(&object.kind)
        || matches!(
            object.kind,
            Kind::KubeadmConfigTemplate | Kind::KubeadmControlPlaneTemplate
        )
    {
        places.push(object.spec().at("template.metadata"));
    }
    each(places, |metadata| contents(metadata, cx))
}

pub fn contents(metadata: Field, cx: &mut Context) -> Outcome {
    metadata.node()?;
    let annotations = metadata.get("annotations");
    let is_key = |key: &str| names::is_label_key(key) || names::is_label_key(&key.to_lowercase());
    for annotation in annotations
        .entries()
        .filter(|annotation| annotation.key().str().is_ok_and(|key| !is_key(key)))
    {
        cx.refuse(
            "annotation-key",
            annotation.key(),
            "this is not a valid annotation key",
            names::LABEL_KEY_HELP,
        );
    }
    if annotations
        .entries()
        .map(|annotation| annotation.name().len() + annotation.str().map_or(0, str::len))
        .sum::<usize>()
        > MOST_ANNOTATION_BYTES
    {
        cx.refuse(
            "annotation-size",
            annotations,
            "the annotations hold more than 256 KiB",
            "move the data to a ConfigMap",
        );
    }
    labels(metadata.get("labels"), cx)
}

pub fn labels(labels: Field, cx: &mut Context) -> Outcome {
    each(labels.entries(), |label| {
        if !names::is_label_key(label.key().str()?) {
            cx.refuse(
                "label-key",
                label.key(),
                "this is not a valid label key",
                names::LABEL_KEY_HELP,
            );
        } else if !names::is_label_value(label.str()?) {
            cx.refuse(
                "label-value",
                label,
                "this is not a valid label value",
                names::LABEL_VALUE_HELP,
            );
        }
        Ok(())
    })
}
