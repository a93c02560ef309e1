//! The rows of a plan, in which changes that are alike share one.

use rustc_hash::FxHashMap;

use crate::commands::{LocatedReason, PlannedChange};
use crate::grammar::spelling::counted;
use crate::plan::{Action, Group};

/// With more Clusters than this for one reason, they share a row.
const MOST_UNGROUPED: usize = 3;
/// What one row shows of its Clusters and its reasons. The JSON has them all.
const MOST_NAMES: usize = 10;
const MOST_REASONS: usize = 5;

/// Changes that are alike in all but their Cluster.
pub struct Row<'a> {
    pub changes: Vec<&'a PlannedChange>,
    names: Vec<String>,
}

pub fn rows(changes: &[PlannedChange]) -> Vec<Row<'_>> {
    let mut rows: Vec<Row> = Vec::new();
    let mut positions = FxHashMap::default();
    for (change, name) in changes.iter().zip(names(changes)) {
        let messages: Vec<&str> = change
            .reasons
            .iter()
            .map(|reason| reason.message.as_str())
            .collect();
        // A Cluster that is deleted is never hidden in a group, and pools go by their reason, not their name.
        let apart = (change.action == Action::Delete).then_some(rows.len());
        let key = (
            change.action,
            std::mem::discriminant(&change.group),
            messages,
            apart,
        );
        let position = *positions.entry(key).or_insert(rows.len());
        if position == rows.len() {
            rows.push(Row {
                changes: Vec::new(),
                names: Vec::new(),
            });
        }
        rows[position].changes.push(change);
        rows[position].names.push(name);
    }
    let mut split = Vec::new();
    for mut row in rows {
        let mut distinct = row.names.clone();
        distinct.dedup();
        if distinct.len() > MOST_UNGROUPED {
            row.names = distinct;
            split.push(row);
            continue;
        }
        split.extend(
            row.changes
                .into_iter()
                .zip(row.names)
                .map(|(change, name)| Row {
                    changes: vec![change],
                    names: vec![name],
                }),
        );
    }
    split.sort_by(|a, b| {
        (a.changes[0].action, &a.names[0]).cmp(&(b.changes[0].action, &b.names[0]))
    });
    split
}

/// Each change's Cluster, with its namespace or its file where two share a name.
fn names(changes: &[PlannedChange]) -> Vec<String> {
    let mut first: FxHashMap<&str, &PlannedChange> = FxHashMap::default();
    let mut parts = rustc_hash::FxHashSet::default();
    let mut clashes: FxHashMap<&str, [bool; 2]> = FxHashMap::default();
    for change in changes {
        let [namespace, unit] = clashes.entry(&change.cluster).or_default();
        *namespace |= first.entry(&change.cluster).or_insert(change).namespace != change.namespace;
        *unit |= !parts.insert((
            &change.cluster,
            &change.namespace,
            &change.group,
            change.action,
        ));
    }
    let name = |change: &PlannedChange| match (clashes[change.cluster.as_str()], &change.namespace)
    {
        ([_, true], _) => format!("{} ({})", change.cluster, change.unit),
        ([true, _], Some(namespace)) => format!("{namespace}/{}", change.cluster),
        _ => change.cluster.clone(),
    };
    changes.iter().map(name).collect()
}

impl Row<'_> {
    pub fn title(&self) -> String {
        match &self.names[..] {
            [only] => only.clone(),
            names => counted(names.len(), "cluster"),
        }
    }

    pub fn what(&self) -> String {
        let first = self.changes[0];
        let machines: Option<u64> = self
            .changes
            .iter()
            .try_fold(0_u64, |sum, change| sum.checked_add(change.machines?));
        let part = match (&first.group, self.changes.len()) {
            (Group::Cluster, _) => "the whole Cluster".to_owned(),
            (Group::ControlPlane, _) => "control plane".to_owned(),
            (Group::Pool(name), 1) => format!("pool {name}"),
            (Group::Pool(_), count) => counted(count, "pool"),
        };
        match machines.map(|count| count as usize) {
            Some(count) if first.group == Group::ControlPlane && first.action != Action::Scale => {
                counted(count, "control plane machine")
            }
            Some(count) if first.action != Action::Scale => {
                format!("{part}, {}", counted(count, "machine"))
            }
            _ => part,
        }
    }

    /// The first few, and always the last, which says why a change is held.
    pub fn reasons(&self) -> (Vec<&LocatedReason>, Option<String>) {
        let all = &self.changes[0].reasons;
        let mut shown = Vec::from_iter(all);
        let hidden = shown
            .drain(all.len().min(MOST_REASONS).saturating_sub(1)..all.len().saturating_sub(1))
            .len();
        (
            shown,
            (hidden > 0).then(|| format!("and {}", counted(hidden, "more reason"))),
        )
    }

    pub fn members(&self) -> Option<String> {
        let (shown, rest) = self.names.split_at(self.names.len().min(MOST_NAMES));
        match rest.len() {
            _ if shown.len() == 1 => None,
            0 => Some(shown.join(", ")),
            more => Some(format!("{} and {more} more", shown.join(", "))),
        }
    }
}
