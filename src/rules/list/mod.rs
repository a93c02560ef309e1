//! Every rule. To add one, write its function and its page, and add a row to its family's list.

mod admission;
mod input;
mod inside;
mod kinds;
mod node;
mod providers;
mod references;
mod repository;
mod update;

use std::sync::LazyLock;

use super::rule::Rule;
use crate::model::RuleId;

const FAMILIES: &[&[Rule]] = &[
    admission::RULES,
    input::RULES,
    inside::RULES,
    node::RULES,
    providers::RULES,
    references::RULES,
    repository::RULES,
    update::RULES,
];

/// Sorted by id.
pub fn all() -> &'static [&'static Rule] {
    static ALL: LazyLock<Vec<&Rule>> = LazyLock::new(|| {
        let mut rules: Vec<&Rule> = FAMILIES.iter().copied().flatten().collect();
        rules.sort_by_key(|rule| rule.id);
        rules
    });
    &ALL
}

pub fn find(id: RuleId) -> Option<&'static Rule> {
    lookup(id.as_str()).into_iter().next()
}

/// The rule that a user names, or a message with the nearest id.
pub fn lookup(name: &str) -> Result<&'static Rule, String> {
    if let Ok(position) = all().binary_search_by_key(&name, |rule| rule.id.as_str()) {
        return Ok(all()[position]);
    }
    let similarity = |rule: &&&Rule| (strsim::jaro_winkler(name, rule.id.as_str()) * 1000.0) as u32;
    let nearest = all()
        .iter()
        .max_by_key(similarity)
        .map_or("", |rule| rule.id.as_str());
    Err(format!(
        "there is no rule `{name}` (the nearest is `{nearest}`)"
    ))
}

/// The same for a setting, which may also name one of the team's policies.
pub fn id(name: &str) -> Result<RuleId, String> {
    match RuleId::parse_policy(name) {
        Some(policy) => Ok(policy),
        None => lookup(name).map(|rule| rule.id),
    }
}
