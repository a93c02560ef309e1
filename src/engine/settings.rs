//! What to lint, and how.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use globset::GlobSet;

use super::workspace::Files;
use crate::grammar::placeholder::Variables;
use crate::model::RuleId;
use crate::model::Severity;
use crate::rules::Versions;
use crate::rules::{self, Property};
use crate::tables::Catalog;

/// All paths are absolute and normalized.
#[derive(Clone, Default)]
pub struct Request<'a> {
    pub files: BTreeSet<PathBuf>,
    /// Kustomizations to build even if others use them. Every file in them counts as requested.
    pub builds: Vec<PathBuf>,
    /// Whether to look for files around these that they refer to, or that refer to them.
    pub wants_neighbours: bool,
    /// The files that other runs in the same batch answer for, so that no finding is given twice.
    pub left_to_others: Option<&'a (dyn Fn(&Path) -> bool + Sync)>,
    pub previous: Option<Previous<'a>>,
    /// Reports name files relative to this.
    pub working_folder: PathBuf,
}

#[derive(Clone, Copy)]
pub struct Previous<'a> {
    pub files: &'a dyn Files,
    pub paths: &'a [PathBuf],
    /// For an earlier state of the same tree: its name, such as a Git revision.
    pub revision: Option<&'a str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Off,
    Warning,
    Error,
}

/// Rule levels for the files that match.
pub struct Override {
    /// `None` covers every file.
    pub globs: Option<GlobSet>,
    /// The globs are relative to this.
    pub folder: PathBuf,
    pub levels: BTreeMap<RuleId, Level>,
}

pub struct Settings {
    pub versions: Versions,
    pub variables: Arc<Variables>,
    pub catalog: Catalog,
    /// A later one wins.
    pub overrides: Vec<Override>,
    /// If any are given, only these rules run, whatever the overrides switch off.
    pub selected: Vec<RuleId>,
    pub ignored: Vec<RuleId>,
}

impl Settings {
    pub(super) fn is_on(&self, rule: RuleId) -> bool {
        !self.ignored.contains(&rule)
            && (self.selected.is_empty()
                || self.selected.contains(&rule)
                || is_always_selected(rule))
    }

    /// The severity to report a rule's finding in a file with; `None` if the rule is off there.
    pub(super) fn severity(&self, rule: RuleId, path: &Path, found: Severity) -> Option<Severity> {
        let is_selected = self.selected.contains(&rule);
        if self.ignored.contains(&rule)
            || !(self.selected.is_empty() || is_selected || is_always_selected(rule))
        {
            return None;
        }
        let covers = |layer: &&Override| {
            let relative = path.strip_prefix(&layer.folder).unwrap_or(path);
            layer
                .globs
                .as_ref()
                .is_none_or(|globs| relative.ancestors().any(|part| globs.is_match(part)))
        };
        match self
            .overrides
            .iter()
            .rev()
            .filter(covers)
            .find_map(|layer| layer.levels.get(&rule))
        {
            Some(Level::Off) if !is_selected => None,
            Some(Level::Warning) => Some(Severity::Warning),
            Some(Level::Error) => Some(Severity::Error),
            _ => Some(found),
        }
    }
}

fn is_always_selected(rule: RuleId) -> bool {
    rules::find(rule).is_some_and(|rule| rule.has(Property::AlwaysSelected))
}
