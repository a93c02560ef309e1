//! Whether a patch or a replacement is aimed at a resource. `None` means that this cannot be told.

use regex::Regex;

use super::resource::Resource;
use crate::grammar::go_regex;
use crate::grammar::selector::{self, Requirement};
use crate::model::Object;
use crate::yaml::Node;

/// Matches a merge patch that has no `target` by its own type and name.
pub fn is_named_by(resource: &Resource, patch: &Node, minds_namespace: bool) -> Option<bool> {
    let text = |path| patch.text_at(path).unwrap_or_default();
    if resource.text("kind") != text("kind") || resource.text("apiVersion") != text("apiVersion") {
        return Some(false);
    }
    let is_named = resource.identities.iter().any(|identity| {
        identity.name == text("metadata.name")
            && (!minds_namespace
                || effective(&identity.namespace) == effective(text("metadata.namespace")))
    });
    if is_named || resource.has_known_identity() {
        Some(is_named)
    } else {
        None
    }
}

fn effective(namespace: &str) -> &str {
    if namespace.is_empty() {
        "default"
    } else {
        namespace
    }
}

/// A patch's `target` or a replacement's `select`, whose fields are regular expressions that must match whole.
pub struct Target<'a> {
    node: &'a Node,
    /// For group, version, kind, name and namespace.
    patterns: [Pattern<'a>; 5],
    /// A patch goes by the first name and the present one, and a replacement by any on the way.
    takes_any_name: bool,
}

enum Pattern<'a> {
    Any,
    /// Nothing in it is special but its dots.
    Plain(&'a str),
    Expression(Regex),
    Unreadable,
}

impl<'a> Pattern<'a> {
    fn new(text: &'a str, may_be_literal: bool) -> Self {
        if text.is_empty() || text == ".*" {
            Self::Any
        } else if text
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        {
            Self::Plain(text)
        } else {
            // Older releases of kustomize take a replacement's `select` literally.
            let literal = if may_be_literal {
                format!("|\\Q{text}\\E")
            } else {
                String::new()
            };
            go_regex::compile(&format!("^(?:{text}{literal})$"))
                .map_or(Self::Unreadable, Self::Expression)
        }
    }

    fn matches(&self, text: &str) -> Option<bool> {
        match self {
            Self::Any => Some(true),
            Self::Plain(plain) => Some(
                plain.len() == text.len()
                    && plain
                        .bytes()
                        .zip(text.bytes())
                        .all(|(own, given)| own == given || own == b'.'),
            ),
            Self::Expression(expression) => Some(expression.is_match(text)),
            Self::Unreadable => None,
        }
    }
}

impl<'a> Target<'a> {
    pub fn of_patch(node: &'a Node) -> Self {
        Self::new(node, false)
    }

    pub fn of_replacement(node: &'a Node) -> Self {
        Self::new(node, true)
    }

    fn new(node: &'a Node, is_replacement: bool) -> Self {
        let patterns = ["group", "version", "kind", "name", "namespace"]
            .map(|key| Pattern::new(node.text_at(key).unwrap_or_default(), is_replacement));
        Self {
            node,
            patterns,
            takes_any_name: is_replacement,
        }
    }

    /// The one name that it can select, if there is just one.
    pub fn sole_name(&self) -> Option<&'a str> {
        match self.patterns[3] {
            Pattern::Plain(name) if !name.contains('.') => Some(name),
            _ => None,
        }
    }

    pub fn selects(&self, resource: &Resource) -> Option<bool> {
        let (group, version) = Object::split_api_version(resource.text("apiVersion"));
        let [by_group, by_version, by_kind, by_name, by_namespace] = &self.patterns;
        if by_kind.matches(resource.text("kind")) == Some(false) {
            return Some(false);
        }
        let last = resource.identities.len() - 1;
        let identities = resource.identities.iter().enumerate();
        let identities =
            identities.filter(|(position, _)| self.takes_any_name || [0, last].contains(position));
        let any = |verdicts: Vec<Option<bool>>| match verdicts.contains(&Some(true)) {
            true => Some(true),
            false if resource.has_known_identity() => verdicts[0],
            false => None,
        };
        all([
            by_group.matches(group),
            by_version.matches(version),
            by_kind.matches(resource.text("kind")),
            any(identities
                .clone()
                .map(|(_, identity)| by_name.matches(&identity.name))
                .collect()),
            any(identities
                .map(|(_, identity)| by_namespace.matches(effective(&identity.namespace)))
                .collect()),
            self.selects_by("labelSelector", resource, "metadata.labels"),
            self.selects_by("annotationSelector", resource, "metadata.annotations"),
        ])
    }

    fn selects_by(&self, key: &str, resource: &Resource, path: &str) -> Option<bool> {
        let selector = self.node.text_at(key).unwrap_or_default();
        if !selector.is_empty() && resource.opaque {
            return None;
        }
        all(selector::parse(selector).map(|term| holds(&term?, resource.root.at(path))))
    }
}

pub fn all(verdicts: impl IntoIterator<Item = Option<bool>>) -> Option<bool> {
    let mut outcome = Some(true);
    for verdict in verdicts {
        match verdict {
            Some(false) => return verdict,
            None => outcome = None,
            Some(true) => {}
        }
    }
    outcome
}

fn holds(term: &Requirement, labels: Option<&Node>) -> Option<bool> {
    let value = match labels.and_then(|labels| labels.get(&term.key)) {
        Some(value) => Some(value.text()?),
        None if labels.is_some_and(|labels| labels.is_open() || labels.is_unknown()) => {
            return None;
        }
        None => None,
    };
    Some(term.holds(value))
}

/// A replacement's `source` is taken literally, and may give any name that the resource has had.
pub fn is_source(source: &Node, resource: &Resource) -> bool {
    let fits = |key, own: &str| {
        source
            .text_at(key)
            .is_none_or(|wanted| wanted.is_empty() || wanted == own)
    };
    super::field_spec::covers(source, resource)
        && resource
            .identities
            .iter()
            .any(|own| fits("name", &own.name) && fits("namespace", effective(&own.namespace)))
}
