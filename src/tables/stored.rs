//! What the server stores, where that is not what was written. Policies, classes, update rules, plans
//! and migrations all read this one table.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::moves::EACH;
use super::releases::Releases;
use crate::grammar::names;
use crate::model::{Object, is_cluster_api_group};

pub type Keys = Vec<&'static str>;

/// The table's own header says what each means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Default,
    Unknown,
    Later,
    Copy,
    Prefix,
    Zero,
    Read,
    Lost,
    Same,
    Global,
}

pub struct Condition {
    pub keys: Keys,
    /// With none, the condition is that the field is set.
    pub text: Option<&'static str>,
    pub is_negated: bool,
}

/// One row, for one kind. Its keys start at the object's root.
pub struct Row {
    kind: &'static str,
    version: Option<&'static str>,
    pub verb: Verb,
    pub keys: Keys,
    pub operand: &'static str,
    pub condition: Option<Condition>,
    pub releases: Releases,
}

/// The rows of each kind's name, and under `*` those of every kind.
static ROWS: LazyLock<FxHashMap<&str, Vec<Row>>> = LazyLock::new(parse);

/// Whether Kubernetes itself serves a group, with Go types and no CRD.
pub fn is_kubernetes_group(group: &str) -> bool {
    !group.contains('.') || names::is_in_domain(group, "k8s.io")
}

/// An object's rows, in their order.
pub fn rows_for(object: &Object) -> impl Iterator<Item = &'static Row> {
    let is_listed = is_cluster_api_group(&object.group) || is_kubernetes_group(&object.group);
    let own = ROWS.get(object.kind_name.as_str()).filter(|_| is_listed);
    let rows = ROWS["*"].iter().chain(own.into_iter().flatten());
    rows.filter(|row| row.version.is_none_or(|at| at == object.dialect.name()))
}

/// The text that a missing field stands for, by the last keys of its path.
pub fn implied_text(last_keys: &[&str]) -> Option<&'static str> {
    let mut rows = ROWS.values().flatten().filter(|row| row.verb == Verb::Same);
    Some(rows.find(|row| row.keys.ends_with(last_keys))?.operand)
}

impl Row {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(self.operand).expect("a stored value is JSON")
    }

    fn parse(subject: &'static str, text: &'static str) -> Self {
        let (name, base) = subject.split_once(':').unwrap_or((subject, ""));
        let (kind, version) = match name.split_once('@') {
            Some((kind, version)) => (kind, Some(version)),
            None => (name, None),
        };
        let from_root = |path| [keys(base), keys(path)].concat();
        let mut words: Vec<&str> = text.split(' ').filter(|at| !at.starts_with('@')).collect();
        let mut condition = None;
        if let [.., word @ ("if" | "unless"), term] = words[..] {
            let path = term.split('=').next().unwrap_or(term);
            condition = Some(Condition {
                keys: from_root(path),
                text: term.split_once('=').map(|(_, text)| text),
                is_negated: word == "unless",
            });
            words.truncate(words.len() - 2);
        }
        let word = |position: usize| words.get(position).copied().unwrap_or_default();
        Self {
            kind,
            version,
            verb: verb(word(0)),
            keys: from_root(word(1)),
            operand: word(2),
            condition,
            releases: Releases::of_row(text),
        }
    }
}

pub fn keys(path: &'static str) -> Keys {
    let (dotted, last) = path.split_once(':').unwrap_or((path, ""));
    let parts = dotted
        .split('.')
        .flat_map(|part| match part.strip_suffix(EACH) {
            Some(list) => [list, EACH],
            None => [part, ""],
        });
    parts.chain([last]).filter(|key| !key.is_empty()).collect()
}

fn verb(word: &str) -> Verb {
    match word {
        "default" => Verb::Default,
        "unknown" => Verb::Unknown,
        "later" => Verb::Later,
        "copy" => Verb::Copy,
        "prefix" => Verb::Prefix,
        "zero" => Verb::Zero,
        "read" => Verb::Read,
        "lost" => Verb::Lost,
        "same" => Verb::Same,
        "global" => Verb::Global,
        _ => unreachable!("bad verb in stored.txt: {word}"),
    }
}

fn parse() -> FxHashMap<&'static str, Vec<Row>> {
    let mut rows: FxHashMap<_, Vec<Row>> = FxHashMap::default();
    let mut subjects: Vec<&str> = Vec::new();
    let mut has_rows = false;
    for line in super::rows(include_str!("../../rules/tables/stored.txt")) {
        if let Some(named) = line.strip_prefix("for ") {
            if std::mem::take(&mut has_rows) {
                subjects.clear();
            }
            subjects.extend(named.split(' '));
        } else {
            has_rows = true;
            for subject in &subjects {
                let row = Row::parse(subject, line);
                rows.entry(row.kind).or_default().push(row);
            }
        }
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_is_json_and_every_row_has_a_path() {
        for row in ROWS.values().flatten() {
            assert_eq!(row.keys.is_empty(), row.verb == Verb::Global);
            if matches!(row.verb, Verb::Default | Verb::Read) {
                assert!(!row.json().is_null());
            }
        }
    }
}
