//! The `vars` of older kustomizations: `$(NAME)` in the fields that `varReference` lists.

use rustc_hash::FxHashMap;
use serde_json::json;

use super::kustomization::Kustomization;
use super::resource::Resources;
use super::{field_path, field_spec};
use crate::limits;
use crate::yaml::Node;

/// Ties each var to its object, whose last state gives the value.
pub fn bind(kustomization: &Kustomization, resources: &mut Resources) {
    for var in kustomization.list("vars") {
        let [kind, name] =
            ["objref.kind", "objref.name"].map(|path| var.text_at(path).unwrap_or_default());
        let mut candidates = resources.list.iter_mut();
        if let Some(resource) =
            candidates.find(|own| own.text("kind") == kind && own.has_had_name(name))
        {
            resource.vars.push(var.clone());
        }
    }
}

pub fn resolve(resources: &mut Resources) {
    let mut values: FxHashMap<String, Node> = FxHashMap::default();
    for resource in resources.list.iter().filter(|resource| !resource.opaque) {
        for var in &resource.vars {
            let written = var
                .get("fieldref")
                .and_then(|field| field.entries().next()?.value.text());
            let path = written
                .unwrap_or("metadata.name")
                .replace('[', ".")
                .replace(']', "");
            let is_secret = resource.text("kind") == "Secret" && !path.starts_with("metadata.");
            if let (Ok(value), Some(name)) = (
                field_path::get(&resource.root, &field_path::split(&path)),
                var.text_at("name"),
            ) && value.text().is_some()
                && !is_secret
            {
                values.insert(name.to_owned(), value.indirect_copy(None));
            }
        }
    }
    if values.is_empty() {
        return;
    }
    let mut specs = resources.configured("varReference");
    let defaults = ["metadata/labels", "metadata/annotations"];
    specs.extend(defaults.map(|path| Node::from_json(&json!({"path": path}), Default::default())));
    for resource in &mut resources.list {
        for spec in &specs {
            field_spec::edit(spec, resource, None, &mut |field| {
                expand(field, &values);
                field
                    .entries_mut()
                    .for_each(|entry| expand(&mut entry.value, &values));
            });
        }
    }
}

/// A var that is the whole value keeps its type.
fn expand(field: &mut Node, values: &FxHashMap<String, Node>) {
    let Some(mut rest) = field.text().filter(|text| text.contains("$(")) else {
        return;
    };
    if let Some(value) = rest
        .strip_prefix("$(")
        .and_then(|name| values.get(name.strip_suffix(')')?))
    {
        *field = value.clone();
        return;
    }
    let mut text = String::new();
    while let Some((before, after)) = rest.split_once('$') {
        let named = after
            .strip_prefix('(')
            .and_then(|name| name.split_once(')'));
        let (piece, next) =
            match named.and_then(|(name, next)| Some((values.get(name)?.text()?, next))) {
                Some(found) => found,
                None => ("$", after.strip_prefix('$').unwrap_or(after)),
            };
        text.extend([before, piece]);
        rest = next;
        if text.len() > limits::INFLATED_BYTES {
            return field.make_unknown();
        }
    }
    text += rest;
    // What is left is for another tool, and stays as unknown as it was.
    let is_unknown = field.is_unknown() && text.contains("$(");
    *field = Node::string(&text, field.span);
    if is_unknown {
        field.value = crate::yaml::Value::Unknown(text.into());
    }
}
