//! Findings as reports show them: with lines and columns, and with nothing that is unsafe to print.

use std::path::Path;
use std::sync::Arc;

use super::edits::Edit;
use super::excerpt::Excerpt;
use super::summary::Summary;
use crate::model::RuleId;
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

#[derive(Debug)]
pub struct Diagnostic {
    pub rule: RuleId,
    pub severity: Severity,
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
    /// Empty unless it has a safe fix.
    pub edits: Vec<Edit>,
}

#[derive(Debug)]
pub struct Location {
    pub path: Arc<Path>,
    /// As reports name it.
    pub file: String,
    pub start: Position,
    /// Exclusive, and on the line of `start`.
    pub end: Position,
    pub excerpt: Excerpt,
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

/// Sorts, and gives each diagnostic its fingerprint.
pub(super) fn finish(diagnostics: &mut [Diagnostic]) {
    let order = |diagnostic: &Diagnostic| (diagnostic.location.start, diagnostic.rule);
    diagnostics.sort_by(|a, b| {
        (&a.location.file, order(a), &a.message).cmp(&(&b.location.file, order(b), &b.message))
    });
    let mut seen = rustc_hash::FxHashMap::default();
    for diagnostic in diagnostics {
        let object = diagnostic.object.as_ref().map(|object| {
            [
                Some(&object.kind),
                object.namespace.as_ref(),
                object.name.as_ref(),
            ]
            .map(|part| part.map_or("", |part| part.as_str()))
            .join("/")
        });
        let identity = [
            diagnostic.rule.as_str(),
            &diagnostic.location.file,
            object.as_deref().unwrap_or(""),
            diagnostic.path.as_deref().unwrap_or(""),
        ]
        .join("\0");
        let ordinal = seen
            .entry(identity.clone())
            .and_modify(|count| *count += 1)
            .or_insert(0_usize);
        diagnostic.fingerprint = format!(
            "{:032x}",
            fnv1a(format!("{identity}\0{ordinal}").as_bytes())
        );
    }
}

/// A fixed hash: the standard library's may change between releases.
fn fnv1a(bytes: &[u8]) -> u128 {
    const OFFSET: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
    const PRIME: u128 = 0x0100_0000_0000_0000_0000_013b;
    bytes.iter().fold(OFFSET, |hash, &byte| {
        (hash ^ u128::from(byte)).wrapping_mul(PRIME)
    })
}
