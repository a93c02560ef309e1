//! Copies one object's field into others. A value keeps its place, so a finding starts where it was written.

use super::field_path::{self, Edit, Reach};
use super::kustomization::Kustomization;
use super::resource::{Notes, Resource, Resources};
use super::select::{self, Target};
use super::{Reader, faults};
use crate::limits;
use crate::model::{Finding, Message};
use crate::yaml::{self, Node, Value};

const DEFAULT_PATH: &str = "metadata.name";

pub fn apply(
    replacements: &[Node],
    kustomization: &Kustomization,
    resources: &mut Resources,
    notes: &mut Notes,
    reader: &dyn Reader,
) {
    for entry in replacements {
        let documents = match entry.get("path") {
            Some(path) => kustomization.documents(path, reader),
            None => Some(vec![entry.clone()]),
        };
        let Some(documents) = documents else {
            return resources.make_opaque();
        };
        for document in &documents {
            let listed = if document.is_list() {
                document.items()
            } else {
                std::slice::from_ref(document)
            };
            for replacement in listed {
                replace(replacement, resources, notes);
            }
        }
    }
}

fn replace(replacement: &Node, resources: &mut Resources, notes: &mut Notes) {
    let (value, mut fault) = match value_of(replacement, resources) {
        Ok(value) => (value, None),
        Err(fault) => (None, Some(*fault)),
    };
    for target in replacement.get("targets").map_or(&[][..], Node::items) {
        let Some(select) = target.get("select").map(Target::of_replacement) else {
            continue;
        };
        let rejects = target.get("reject").map_or(&[][..], Node::items);
        let rejects: Vec<Target> = rejects.iter().map(Target::of_replacement).collect();
        for resource in &mut resources.list {
            let spares = rejects
                .iter()
                .map(|reject| reject.selects(resource).map(|is_rejected| !is_rejected));
            let verdict = select::all(spares.chain([select.selects(resource)]));
            if verdict == Some(false) {
                continue;
            }
            let value = value.as_ref().filter(|_| verdict.is_some());
            let missing = write(value, target, resource);
            if resource.is_ours() && verdict.is_some() {
                notes
                    .findings
                    .extend(fault.take().into_iter().chain(missing));
            }
            resources.incomplete |= !resource.has_known_identity();
        }
    }
}

/// `None` if it is not known.
fn value_of(replacement: &Node, resources: &Resources) -> Result<Option<Node>, Box<Finding>> {
    let Some(source) = replacement.get("source") else {
        return Ok(replacement
            .get("sourceValue")
            .and_then(|value| Some(Node::string(value.text()?, value.span))));
    };
    let mut matching = resources
        .list
        .iter()
        .filter(|resource| select::is_source(source, resource));
    let resource = match (matching.next(), matching.next()) {
        (Some(only), None) => only,
        _ if resources.incomplete => return Ok(None),
        (first, _) => {
            let count = if first.is_some() {
                "several objects"
            } else {
                "no object"
            };
            let fault = format!("this replacement's source matches {count}");
            let help = "give the kind and the name of one object of this kustomization";
            return Err(faults::fault(
                source.span,
                Message::of_fault("replacement-source", fault, help),
            )
            .into());
        }
    };
    // A rule may quote a value in any form, so none is taken from a Secret.
    if resource.opaque
        || resource.partial
        || resource.text("kind") == "Secret"
            && source
                .text_at("fieldPath")
                .is_some_and(|path| !path.starts_with("metadata."))
    {
        return Ok(None);
    }
    let path = source.text_at("fieldPath").unwrap_or(DEFAULT_PATH);
    let value = match field_path::get(&resource.root, &field_path::split(path)) {
        Ok(value) if value.size() <= limits::COPIED_NODES => value.indirect_copy(None),
        Err(Reach::Nothing) => {
            let fault = format!(
                "the {} that this replacement reads has no `{path}`",
                resource.text("kind")
            );
            let span = source.get("fieldPath").unwrap_or(source).span;
            return Err(faults::fault(
                span,
                Message::of_fault(
                    "replacement-field",
                    fault,
                    "correct the path, or add the field",
                ),
            )
            .into());
        }
        _ => return Ok(None),
    };
    Ok(match delimiter_and_index(source) {
        Some((delimiter, index)) => {
            let piece = value
                .text()
                .and_then(|text| text.split(delimiter).nth(usize::try_from(index).ok()?));
            piece.map(|piece| Node::string(piece, value.span))
        }
        None => Some(value),
    })
}

fn delimiter_and_index(holder: &Node) -> Option<(&str, i64)> {
    let delimiter = holder
        .text_at("options.delimiter")
        .filter(|text| !text.is_empty())?;
    Some((
        delimiter,
        holder
            .at("options.index")
            .and_then(Node::as_int)
            .unwrap_or(0),
    ))
}

/// Gives a finding for a path that leads nowhere.
fn write(value: Option<&Node>, target: &Node, resource: &mut Resource) -> Option<Finding> {
    let default = [Node::string(DEFAULT_PATH, target.span)];
    let paths = target.get("fieldPaths").map_or(&default[..], Node::items);
    let creates = target.at("options.create").and_then(Node::as_bool) == Some(true);
    let mut missing = None;
    for path in paths {
        let mut edit = Edit {
            creates: creates.then_some(path.span),
            change: &mut |field| {
                *field = value
                    .and_then(|value| written_over(field, value, target))
                    .unwrap_or(Node::unknown(path.span));
            },
        };
        let steps = field_path::split(path.text().unwrap_or_default());
        if edit.apply(&mut resource.root, &steps) == Reach::Nothing
            && !resource.opaque
            && !resource.partial
        {
            let fault = format!(
                "the {} `{}` has no such field",
                resource.text("kind"),
                resource.text("metadata.name")
            );
            let help = "correct the path, narrow `select`, or set `options: {create: true}`";
            missing = Some(faults::fault(
                path.span,
                Message::of_fault("replacement-target", fault, help),
            ));
        }
    }
    // Kustomize does not remember a name that a replacement has written over.
    resource.identities.pop();
    resource.note_identity();
    missing
}

/// A scalar gets the new text and keeps its type. `None` if the result is not known.
fn written_over(field: &Node, value: &Node, target: &Node) -> Option<Node> {
    let is_scalar = |node: &Node| !node.is_map() && !node.is_list();
    if !is_scalar(field) || (field.is_null() && !is_scalar(value)) {
        return Some(value.clone());
    }
    let mut text = value.text()?.to_owned();
    if let Some((delimiter, index)) = delimiter_and_index(target) {
        let old = if field.is_null() { "" } else { field.text()? };
        let mut pieces = Vec::from_iter(old.split(delimiter));
        match usize::try_from(index) {
            Ok(position) if position < pieces.len() => pieces[position] = &text,
            Ok(_) => pieces.push(&text),
            Err(_) => pieces.insert(0, &text),
        }
        text = pieces.join(delimiter);
    }
    if text.len() > limits::INFLATED_BYTES {
        return None;
    }
    let mut result = Node::string(&text, value.span);
    if value.is_unknown() {
        result.value = Value::Unknown(text.into());
        return Some(result);
    }
    let bare = yaml::parse_value(&text, value.span)
        .ok()
        .map(|bare| bare.indirect_copy(None));
    // In YAML 1.2 `yes` and `on` are strings.
    let is_typed =
        |bare: &Node| bare.as_number().is_some() || ["true", "false"].contains(&text.as_str());
    match (&field.value, bare.filter(is_typed)) {
        (Value::Null, Some(bare)) | (Value::Number(_) | Value::Bool(_), Some(bare)) => Some(bare),
        (Value::Number(_) | Value::Bool(_), None) => None,
        _ => Some(result),
    }
}
