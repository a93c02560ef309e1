//! Findings as reports show them: with lines and columns, and with nothing that is unsafe to print.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use smol_str::SmolStr;

use super::edits::Edit;
use super::excerpt::Excerpt;
use crate::grammar::version::Release;
use crate::model::RuleId;
use crate::model::Summary;
use crate::model::{ObjectName, Severity};
use crate::source::Position;

#[derive(Debug, Default)]
pub struct Report {
    /// Sorted by file and position.
    pub diagnostics: Vec<Diagnostic>,
    pub summary: Summary,
    /// A message for each requested file that could not be read.
    pub unreadable: Vec<String>,
}

/// A build, a Cluster, or a Cluster of a build.
pub type Reach = (Option<Arc<Path>>, Option<String>);

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub rule: RuleId,
    pub severity: Severity,
    /// With the rule, it says which fault this is.
    pub code: SmolStr,
    /// The field or flag, and the text at fault unless that is hidden.
    pub setting: SmolStr,
    pub value: String,
    /// Empty unless the fault lies in a build, a class or a template.
    pub reaches: BTreeSet<Reach>,
    pub message: String,
    pub help: String,
    /// Why it is only a warning.
    pub doubt: Option<String>,
    pub location: Location,
    pub object: Option<ObjectName>,
    pub path: Option<String>,
    pub related: Vec<(Location, String)>,
    /// The same from run to run while lines move.
    pub fingerprint: String,
    /// For `upgrade`: the first Kubernetes release that brings it.
    pub release: Option<Release>,
    /// Empty unless it has a safe fix.
    pub edits: Vec<Edit>,
    /// Why a fix that the rule offers is not applied.
    pub not_fixed: Option<&'static str>,
    /// Some kustomizations build its file without this fault.
    pub spares_some_builds: bool,
}

#[derive(Clone, Debug)]
pub struct Location {
    pub path: Arc<Path>,
    /// As reports name it.
    pub file: String,
    pub start: Position,
    /// Exclusive, and on the line of `start`.
    pub end: Position,
    pub excerpt: Excerpt,
    /// The position of its document in the file.
    pub document: usize,
    /// It lies in the old state, which is not a file that anyone can edit.
    pub is_previous: bool,
}

impl Report {
    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics
            .iter()
            .filter(|diagnostic| diagnostic.severity == severity)
            .count()
    }
}
