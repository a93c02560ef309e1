//! What the units of a run have given. A unit with nothing to report leaves only its counts.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::check::{Checked, Found};
use crate::model::{RuleId, Summary};
use crate::source::FileId;

/// What one unit gives.
#[derive(Default)]
pub struct UnitResult {
    pub checked: Checked,
    /// `None` for a neighbour, which is not counted.
    pub summary: Option<Summary>,
    pub unreadable: Option<String>,
    /// Its files that may hold suppressions.
    pub suppressing: Vec<FileId>,
    /// For a build: the files that went in.
    pub built: Vec<FileId>,
    /// The rules that met a value they could not know, so that their silence proves nothing.
    pub undecided: Vec<RuleId>,
}

#[derive(Default)]
pub struct Results {
    pub(super) checked: Checked,
    /// How many builds each file went into.
    pub(super) builds_of: FxHashMap<FileId, usize>,
    /// For each file that may hold suppressions: the rules whose silence proves nothing there.
    pub(super) undecided: BTreeMap<FileId, Vec<RuleId>>,
    /// By unit, since units come in any order and a report must not.
    pub(super) unreadable: BTreeMap<usize, String>,
    with_lists: BTreeMap<usize, Summary>,
    counts: Summary,
}

impl Results {
    /// `unit` is its position in the run.
    pub fn add(&mut self, unit: usize, result: UnitResult) {
        let found = result.checked.found.into_iter();
        self.checked
            .found
            .extend(found.map(|found| Found { unit, ..found }));
        self.checked.covered.extend(result.checked.covered);
        for file in result.built {
            *self.builds_of.entry(file).or_default() += 1;
        }
        for file in result.suppressing {
            self.undecided
                .entry(file)
                .or_default()
                .extend(&result.undecided);
        }
        self.unreadable
            .extend(result.unreadable.map(|why| (unit, why)));
        match result.summary {
            Some(summary) if summary.skipped.is_empty() && summary.unresolved.is_empty() => {
                self.counts.add(summary)
            }
            Some(summary) => _ = self.with_lists.insert(unit, summary),
            None => {}
        }
    }

    pub(super) fn take_summary(&mut self) -> Summary {
        let mut summary = std::mem::take(&mut self.counts);
        for of_unit in std::mem::take(&mut self.with_lists).into_values() {
            summary.add(of_unit);
        }
        summary
    }
}
