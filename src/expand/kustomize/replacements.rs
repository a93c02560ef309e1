//! Replacements are not worked out: every field that one could write becomes unknown.

use super::Reader;
use super::field_spec;
use super::kustomization::Kustomization;
use super::resource::Resources;
use super::select::Target;
use crate::expand::json_patch::Pointer;
use crate::yaml::Node;

pub fn apply(
    replacements: &[Node],
    kustomization: &Kustomization,
    resources: &mut Resources,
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
            for target in listed
                .iter()
                .filter_map(|replacement| replacement.get("targets"))
                .flat_map(Node::items)
            {
                doubt_target(target, resources);
            }
        }
    }
}

fn doubt_target(target: &Node, resources: &mut Resources) {
    let select = target.get("select").map(Target::of_replacement);
    let paths: Vec<&str> = match target.get("fieldPaths") {
        Some(paths) => paths.items().iter().filter_map(Node::text).collect(),
        None => vec!["metadata.name"],
    };
    for resource in &mut resources.list {
        if select
            .as_ref()
            .is_some_and(|select| select.selects(resource) == Some(false))
        {
            continue;
        }
        for path in &paths {
            Pointer::new(plain_keys(path), target.span).doubt(&mut resource.root);
            resources.incomplete |= path.starts_with("metadata.name");
        }
    }
}

/// The keys of a path up to its first `[name=x]` or `*`. `[a.b/c]` is one key.
fn plain_keys(path: &str) -> Vec<String> {
    let mut pieces = field_spec::split(path, '.').into_iter();
    let mut keys = Vec::new();
    while let Some(mut key) = pieces.next() {
        while key.starts_with('[')
            && !key.ends_with(']')
            && let Some(more) = pieces.next()
        {
            key = format!("{key}.{more}");
        }
        if key.contains(['=', '*']) {
            break;
        }
        keys.push(key.trim_matches(['[', ']']).to_owned());
    }
    keys
}
