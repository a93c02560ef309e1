//! The field specs by which a configuration or a transformer says where it writes.

use super::resource::Resource;
use crate::model::Object;
use crate::yaml::{Entry, Node};

/// Whether a field spec's group, version and kind cover the resource.
pub fn covers(spec: &Node, resource: &Resource) -> bool {
    let (group, version) = Object::split_api_version(resource.text("apiVersion"));
    let own = [
        ("group", group),
        ("version", version),
        ("kind", resource.text("kind")),
    ];
    own.into_iter().all(|(key, own)| {
        spec.text_at(key)
            .is_none_or(|wanted| wanted.is_empty() || wanted == own)
    })
}

/// The keys of a path, in which a backslash escapes the separator.
pub fn split(path: &str, separator: char) -> Vec<String> {
    let mut keys: Vec<String> = Vec::new();
    for piece in path.trim_start_matches(separator).split(separator) {
        match keys.last_mut() {
            Some(last) if last.ends_with('\\') => {
                last.pop();
                last.push(separator);
                last.push_str(piece);
            }
            _ => keys.push(piece.to_owned()),
        }
    }
    keys
}

/// Edits each value at the spec's path, which passes through lists. If the spec says `create`, a
/// missing value starts as `blank`.
pub fn edit(
    spec: &Node,
    resource: &mut Resource,
    blank: Option<&Node>,
    change: &mut dyn FnMut(&mut Node),
) {
    if covers(spec, resource)
        && let Some(path) = spec.text_at("path")
    {
        let creates = spec.get("create").and_then(Node::as_bool) == Some(true);
        let mut keys = split(path, '/');
        keys.truncate(crate::limits::YAML_DEPTH);
        visit(
            &mut resource.root,
            &keys,
            if creates { blank } else { None },
            change,
        );
    }
}

fn visit(
    node: &mut Node,
    keys: &[String],
    blank: Option<&Node>,
    change: &mut dyn FnMut(&mut Node),
) {
    if node.is_list() {
        for item in node.items_mut() {
            visit(item, keys, blank, change);
        }
        return;
    }
    let Some((key, rest)) = keys.split_first() else {
        return change(node);
    };
    // `[]` marks a list, which is never made.
    let (key, blank) = match key.strip_suffix("[]") {
        Some(key) => (key, None),
        None => (key.as_str(), blank),
    };
    match blank {
        Some(blank) if rest.is_empty() && node.get(key).is_none() => {
            node.put(Entry::new(key, blank.span, blank.clone()))
        }
        Some(blank) => _ = node.child_or_map(key, blank.span),
        None => {}
    }
    if let Some(child) = node.get_mut(key) {
        visit(child, rest, blank, change);
    }
}
