//! Whether a patch or a replacement is aimed at a resource.

use regex::Regex;

use super::resource::Resource;
use crate::model::Object;
use crate::yaml::Node;

/// Matches a merge patch that has no `target` by its own type and name.
pub fn is_named_by(resource: &Resource, patch: &Node) -> bool {
    let text = |path| patch.text_at(path).unwrap_or_default();
    let in_namespace = |namespace: &str| {
        [namespace, text("metadata.namespace")].contains(&"")
            || namespace == text("metadata.namespace")
    };
    resource.text("kind") == text("kind")
        && resource.text("apiVersion") == text("apiVersion")
        && resource
            .identities
            .iter()
            .any(|(name, namespace)| name == text("metadata.name") && in_namespace(namespace))
}

/// A `target`, whose fields are regular expressions that must match whole.
pub struct Target<'a> {
    node: &'a Node,
    /// For group, version, kind, name and namespace.
    patterns: [Pattern<'a>; 5],
}

enum Pattern<'a> {
    Any,
    Literal(&'a str),
    Expression(Regex),
    Unreadable,
}

impl<'a> Pattern<'a> {
    fn new(text: &'a str, is_literal: bool) -> Self {
        if text.is_empty() || text == ".*" {
            return Self::Any;
        }
        if is_literal
            || text
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        {
            return Self::Literal(text);
        }
        // Go takes a brace that starts no repetition literally, so `${NAME}` is valid there and matches nothing.
        let escaped = text.replace("${", "$\\{");
        Regex::new(&format!("^(?:{escaped})$")).map_or(Self::Unreadable, Self::Expression)
    }

    fn matches(&self, text: &str) -> Option<bool> {
        match self {
            Self::Any => Some(true),
            Self::Literal(literal) => Some(*literal == text),
            Self::Expression(expression) => Some(expression.is_match(text)),
            Self::Unreadable => None,
        }
    }
}

impl<'a> Target<'a> {
    pub fn new(node: &'a Node, is_literal: bool) -> Self {
        Self {
            node,
            patterns: ["group", "version", "kind", "name", "namespace"]
                .map(|key| Pattern::new(node.text_at(key).unwrap_or_default(), is_literal)),
        }
    }

    /// `None` if that cannot be told.
    pub fn selects(&self, resource: &Resource) -> Option<bool> {
        let (group, version) = Object::split_api_version(resource.text("apiVersion"));
        let [by_group, by_version, by_kind, by_name, by_namespace] = &self.patterns;
        let ends = || {
            resource
                .identities
                .first()
                .into_iter()
                .chain(resource.identities.last())
        };
        let either = |verdicts: Vec<Option<bool>>| {
            if verdicts.contains(&Some(true)) {
                Some(true)
            } else {
                verdicts[0]
            }
        };
        let verdicts = [
            by_group.matches(group),
            by_version.matches(version),
            by_kind.matches(resource.text("kind")),
            either(ends().map(|(name, _)| by_name.matches(name)).collect()),
            either(
                ends()
                    .map(|(_, namespace)| {
                        by_namespace.matches(if namespace.is_empty() {
                            "default"
                        } else {
                            namespace
                        })
                    })
                    .collect(),
            ),
            self.selects_by("labelSelector", resource.root.at("metadata.labels")),
            self.selects_by(
                "annotationSelector",
                resource.root.at("metadata.annotations"),
            ),
        ];
        if verdicts.contains(&Some(false)) {
            Some(false)
        } else {
            verdicts.iter().all(Option::is_some).then_some(true)
        }
    }

    fn selects_by(&self, key: &str, labels: Option<&Node>) -> Option<bool> {
        let selector = self.node.text_at(key).unwrap_or_default();
        if selector.contains('(') {
            return None;
        }
        let label = |key: &str| labels?.get(key.trim())?.text();
        Some(
            selector
                .split(',')
                .map(str::trim)
                .filter(|term| !term.is_empty())
                .all(|term| match term.split_once('=') {
                    Some((key, value)) => {
                        (label(key.trim_end_matches('!'))
                            == Some(value.trim_start_matches('=').trim()))
                            != key.ends_with('!')
                    }
                    None => label(term.trim_start_matches('!')).is_some() != term.starts_with('!'),
                }),
        )
    }
}
