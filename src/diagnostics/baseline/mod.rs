//! The findings that a team has accepted for now. A file that one release writes must open in every later one.

mod entry;
mod version_1;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

pub use entry::Entry;

use super::diagnostic::{Diagnostic, Report};
use crate::model::Severity;
use crate::source::normalize;

const VERSION: u32 = 2;
const HEADER: &str =
    "# Findings that capilint leaves out. `capilint --write-baseline` writes this file.";

#[derive(Deserialize)]
struct Stored {
    findings: Option<Vec<Entry>>,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

/// What a run has seen of the repository.
pub trait Coverage {
    /// Whether it could have found an entry of this file again.
    fn was_checked(&self, file: &Path, entry: &Entry) -> bool;

    /// Whether it was given every build and cluster that a fault can reach.
    fn is_whole(&self, root: &Path) -> bool;

    fn has_object_named(&self, file: &Path, name: &str) -> bool;
}

pub enum Unusable {
    Newer(u32),
    /// With the line of the first fault.
    Broken(usize),
}

/// How many findings each entry is for.
#[derive(Clone, Default)]
struct Counts(BTreeMap<Entry, usize>);

impl Counts {
    fn add(&mut self, entry: Entry) {
        *self.0.entry(entry).or_default() += 1;
    }

    /// An accepted error covers the same fault as a warning, but not the other way round.
    fn take(&mut self, entry: &Entry) -> bool {
        let mut wanted = entry.clone();
        [entry.severity, Severity::Error]
            .into_iter()
            .any(|severity| {
                wanted.severity = severity;
                let left = self.0.get_mut(&wanted).filter(|left| **left > 0);
                left.map(|left| *left -= 1).is_some()
            })
    }

    /// The entries of the same fault as `plain`, whatever they reach.
    fn of_fault(&mut self, plain: &Entry) -> impl Iterator<Item = (&Entry, &mut usize)> {
        let first = Entry {
            severity: Severity::Warning,
            ..plain.clone()
        };
        let is_same = |entry: &Entry| {
            (
                &entry.file,
                &entry.object,
                &entry.path,
                &entry.rule,
                &entry.fault,
            ) == (
                &plain.file,
                &plain.object,
                &plain.path,
                &plain.rule,
                &plain.fault,
            )
        };
        self.0
            .range_mut(first..)
            .take_while(move |(entry, _)| is_same(entry))
    }
}

pub struct Baseline {
    /// Files are named from this folder.
    root: PathBuf,
    entries: Counts,
}

impl Baseline {
    pub fn new(root: PathBuf) -> Self {
        Self {
            root,
            entries: Counts::default(),
        }
    }

    /// Whether a text is a baseline, even one that a merge has left broken.
    pub fn looks_like_one(text: &str) -> bool {
        text.trim().is_empty()
            || text.contains(HEADER)
            || serde_yaml::from_str::<Versioned>(text).is_ok() && text.contains("findings:")
    }

    pub fn parse(text: &str, root: PathBuf) -> Result<Self, Unusable> {
        let broken =
            |error: serde_yaml::Error| Unusable::Broken(error.location().map_or(1, |at| at.line()));
        let Versioned { version } = serde_yaml::from_str(text).map_err(broken)?;
        if version > VERSION {
            return Err(Unusable::Newer(version));
        }
        let stored: Stored = serde_yaml::from_str(text).map_err(broken)?;
        let mut baseline = Self::new(root);
        for entry in stored.findings.unwrap_or_default() {
            baseline.add(entry, version);
        }
        Ok(baseline)
    }

    /// The entries of both sides of a merge conflict.
    pub fn salvage(text: &str, root: PathBuf) -> Self {
        let version = if text.lines().any(|line| line == "version: 1") {
            1
        } else {
            VERSION
        };
        let mut baseline = Self::new(root);
        for line in text.lines().filter_map(|line| line.strip_prefix("- ")) {
            if let Ok(entry) = serde_yaml::from_str(line) {
                baseline.add(entry, version);
            }
        }
        baseline
    }

    fn add(&mut self, mut entry: Entry, version: u32) {
        if version == 1 {
            version_1::convert(&mut entry);
        }
        self.entries.add(entry);
    }

    /// YAML with one line for each entry, so that Git merges it line by line.
    pub fn to_text(&self) -> String {
        let lines = self
            .entries
            .0
            .iter()
            .map(|(entry, &count)| entry.to_line().repeat(count));
        format!(
            "{HEADER}\nversion: {VERSION}\nfindings:\n{}",
            String::from_iter(lines)
        )
    }

    /// Takes the recorded findings out of a report.
    pub fn apply(&self, report: &mut Report, coverage: &dyn Coverage) {
        let mut left = self.entries.clone();
        let before = report.diagnostics.len();
        let mut unmatched: Vec<(Diagnostic, Vec<Entry>)> = Vec::new();
        let mut faults = Vec::new();
        for diagnostic in std::mem::take(&mut report.diagnostics) {
            faults.push(Entry::of(&diagnostic, &self.root));
            let entries = self.unmatched(&diagnostic, &mut left, coverage);
            if !entries.is_empty() {
                unmatched.push((diagnostic, entries));
            }
        }
        // Most templates cannot be edited, so each change gives one a new name.
        let mut renamed = Counts::default();
        for (entry, count) in &mut left.0 {
            if let Some((name, nameless)) = entry.of_any_template().filter(|_| *count > 0)
                && coverage.was_checked(&self.path_of(entry), entry)
                && !coverage.has_object_named(&self.path_of(entry), name)
            {
                *renamed.0.entry(nameless).or_default() += std::mem::take(count);
            }
        }
        for (diagnostic, mut entries) in unmatched {
            entries.retain(|entry| {
                !entry
                    .of_any_template()
                    .is_some_and(|(_, nameless)| renamed.take(&nameless))
            });
            if !entries.is_empty() {
                report.diagnostics.push(diagnostic);
            }
        }
        report.summary.baselined = before - report.diagnostics.len();
        let mended = self.answered_for(left, &faults, coverage);
        report.summary.mended = mended.0.values().chain(renamed.0.values()).sum();
    }

    /// Those of a finding's entries that `left` lacks. The others are taken from it.
    fn unmatched(
        &self,
        diagnostic: &Diagnostic,
        left: &mut Counts,
        coverage: &dyn Coverage,
    ) -> Vec<Entry> {
        let plain = Entry::of(diagnostic, &self.root);
        if version_1::entries(diagnostic, &plain)
            .iter()
            .any(|entry| left.take(entry))
        {
            return Vec::new();
        }
        let mut entries = Entry::all_of(diagnostic, &self.root);
        entries.retain(|entry| !left.take(entry));
        // A fault that reaches nothing any more, or nothing that this run sees, is still the recorded one.
        let is_recorded = |(entry, count): (&Entry, &mut usize)| {
            let covers = *count > 0 && entry.severity >= plain.severity;
            *count -= usize::from(covers && coverage.is_whole(&self.root));
            covers
        };
        if entries == [plain.clone()] && left.of_fault(&plain).any(is_recorded) {
            entries.clear();
        }
        entries
    }

    /// Those of `entries` that a run which found `faults` would have found too.
    fn answered_for(
        &self,
        mut entries: Counts,
        faults: &[Entry],
        coverage: &dyn Coverage,
    ) -> Counts {
        entries
            .0
            .retain(|entry, _| coverage.was_checked(&self.path_of(entry), entry));
        if !coverage.is_whole(&self.root) {
            for plain in faults {
                let elsewhere = entries
                    .of_fault(plain)
                    .filter(|(entry, _)| !entry.reaches.is_empty());
                elsewhere.for_each(|(_, count)| *count = 0);
            }
        }
        entries.0.retain(|_, count| *count > 0);
        entries
    }

    /// Puts a report's findings in the place of the entries that the run could have found again.
    pub fn record(&mut self, report: &Report, coverage: &dyn Coverage) {
        let diagnostics = report.diagnostics.iter();
        let faults: Vec<Entry> = diagnostics
            .clone()
            .map(|found| Entry::of(found, &self.root))
            .collect();
        let replaced = self.answered_for(self.entries.clone(), &faults, coverage);
        self.entries
            .0
            .retain(|entry, _| !replaced.0.contains_key(entry));
        let mut found = Counts::default();
        for entry in diagnostics.flat_map(|diagnostic| Entry::all_of(diagnostic, &self.root)) {
            found.add(entry);
        }
        for (entry, count) in found.0 {
            let kept = self.entries.0.entry(entry).or_default();
            *kept = count.max(*kept);
        }
    }

    fn path_of(&self, entry: &Entry) -> PathBuf {
        normalize(&self.root.join(&entry.file))
    }
}
