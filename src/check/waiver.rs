//! The annotation that suppresses rules on an object, and on what is made from it.

use crate::model::RuleId;
use crate::source::Span;
use crate::yaml::Node;

const ANNOTATION: &str = "capilint/ignore";

pub fn annotation(root: &Node) -> Option<&Node> {
    root.get("metadata")?.get("annotations")?.get(ANNOTATION)
}

pub fn ids(list: &str) -> impl Iterator<Item = &str> {
    list.split([',', ' ', '\n']).filter(|id| !id.is_empty())
}

/// The annotation of an object, if it names the rule.
pub fn of(root: &Node, rule: RuleId) -> Option<Span> {
    in_list(annotation(root)?, rule)
}

pub fn in_list(list: &Node, rule: RuleId) -> Option<Span> {
    ids(list.text()?)
        .any(|id| id == rule.as_str())
        .then_some(list.span)
}
