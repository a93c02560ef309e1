//! The findings that a team has accepted for now. A file that one release writes must open in every later one.
//!
//! An entry has no line and no list position, so it survives edits around it. It has a digest of the
//! message and the value in place of both, so it shows nothing and hides no other fault.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::diagnostic::{Diagnostic, Report};
use super::fingerprint::fnv1a;
use crate::model::Severity;
use crate::source::{display_name, normalize};

const VERSION: u32 = 1;
const HEADER: &str =
    "# Findings that capilint leaves out. `capilint --write-baseline` writes this file.";

/// The fields are in the order that the file is sorted by.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct Entry {
    file: String,
    #[serde(default)]
    object: String,
    #[serde(default)]
    path: String,
    pub rule: String,
    fault: String,
    severity: Severity,
}

#[derive(Deserialize)]
struct Stored {
    findings: Option<Vec<Entry>>,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

pub struct Baseline {
    /// Files are named from this folder.
    root: PathBuf,
    /// How many findings each entry is for.
    entries: BTreeMap<Entry, usize>,
}

impl Baseline {
    pub fn new(root: PathBuf) -> Self {
        Self {
            root,
            entries: BTreeMap::new(),
        }
    }

    /// Whether a text is a baseline, even one that a merge has left broken.
    pub fn looks_like_one(text: &str) -> bool {
        text.trim().is_empty()
            || text.contains(HEADER)
            || serde_yaml::from_str::<Versioned>(text).is_ok() && text.contains("findings:")
    }

    /// The error goes after the file's name. It quotes nothing, since the path may name any file.
    pub fn parse(text: &str, root: PathBuf) -> Result<Self, String> {
        let broken = |error: serde_yaml::Error| {
            let line = error.location().map_or(1, |at| at.line());
            format!(
                ":{line}: this is not a baseline, or a merge has broken it; write it again with --write-baseline"
            )
        };
        let Versioned { version } = serde_yaml::from_str(text).map_err(broken)?;
        if version != VERSION {
            return Err(format!(
                ": this baseline has version {version}, which needs a newer capilint"
            ));
        }
        let stored: Stored = serde_yaml::from_str(text).map_err(broken)?;
        let mut baseline = Self::new(root);
        for entry in stored.findings.unwrap_or_default() {
            *baseline.entries.entry(entry).or_default() += 1;
        }
        Ok(baseline)
    }

    /// YAML with one line for each finding, so that Git merges it line by line.
    pub fn to_text(&self) -> String {
        let mut text = format!("{HEADER}\nversion: {VERSION}\nfindings:\n");
        for (entry, &count) in &self.entries {
            let [file, object, path, rule, fault] = [
                &entry.file,
                &entry.object,
                &entry.path,
                &entry.rule,
                &entry.fault,
            ]
            .map(|text| Value::from(text.as_str()));
            let severity = entry.severity.name();
            text += &format!(
                "- {{file: {file}, object: {object}, path: {path}, rule: {rule}, severity: {severity}, fault: {fault}}}\n"
            )
            .repeat(count);
        }
        text
    }

    /// Takes the recorded findings out of a report. `was_checked` says whether the run could have found an entry again.
    pub fn apply(&self, report: &mut Report, was_checked: &dyn Fn(&Path, &Entry) -> bool) {
        let mut left = self.entries.clone();
        let before = report.diagnostics.len();
        report.diagnostics.retain(|diagnostic| {
            let mut entry = self.entry_for(diagnostic);
            // An accepted error covers the same fault as a warning, but not the other way round.
            for severity in [diagnostic.severity, Severity::Error] {
                entry.severity = severity;
                if let Some(count @ 1..) = left.get_mut(&entry) {
                    *count -= 1;
                    return false;
                }
            }
            true
        });
        report.summary.baselined = before - report.diagnostics.len();
        left.retain(|entry, _| was_checked(&self.path_of(entry), entry));
        report.summary.mended = left.values().sum();
    }

    /// Puts a report's findings in the place of the entries that the run could have found again.
    pub fn record(&mut self, report: &Report, was_checked: &dyn Fn(&Path, &Entry) -> bool) {
        let mut entries = std::mem::take(&mut self.entries);
        entries.retain(|entry, _| !was_checked(&self.path_of(entry), entry));
        let mut found: BTreeMap<Entry, usize> = BTreeMap::new();
        for diagnostic in &report.diagnostics {
            *found.entry(self.entry_for(diagnostic)).or_default() += 1;
        }
        for (entry, count) in found {
            let kept = entries.entry(entry).or_default();
            *kept = count.max(*kept);
        }
        self.entries = entries;
    }

    fn path_of(&self, entry: &Entry) -> PathBuf {
        normalize(&self.root.join(&entry.file))
    }

    fn entry_for(&self, diagnostic: &Diagnostic) -> Entry {
        let location = &diagnostic.location;
        let file = if location.path.ends_with("<stdin>") {
            location.file.clone()
        } else {
            super::printable(&relative_name(&location.path, &self.root))
        };
        let mut object = Vec::new();
        if let Some(name) = &diagnostic.object {
            object.extend(
                [
                    Some(&name.kind),
                    name.namespace.as_ref(),
                    name.name.as_ref(),
                ]
                .into_iter()
                .flatten()
                .map(|part| part.as_str()),
            );
        }
        let fault = format!(
            "{}\0{}",
            without_positions(&diagnostic.message),
            shown_value(diagnostic)
        );
        Entry {
            file,
            object: object.join("/"),
            path: without_positions(diagnostic.path.as_deref().unwrap_or_default()),
            rule: diagnostic.rule.to_string(),
            fault: digest(&fault),
            severity: diagnostic.severity,
        }
    }
}

/// The first and the last bytes of a text reach different halves of the hash.
fn digest(text: &str) -> String {
    let hash = fnv1a(text.as_bytes());
    format!("{:016x}", (hash >> 64) as u64 ^ hash as u64)
}

/// The scalar that a finding points at. It comes from the excerpt, in which credentials are hidden already.
fn shown_value(diagnostic: &Diagnostic) -> &str {
    let excerpt = &diagnostic.location.excerpt;
    let line = excerpt.lines.get(
        diagnostic
            .location
            .start
            .line
            .saturating_sub(excerpt.first_line),
    );
    let value = line
        .and_then(|line| line.get(excerpt.highlight.clone()))
        .unwrap_or_default();
    if value.starts_with(['[', '{']) || value.starts_with("- ") {
        return "";
    }
    value.trim_matches(['"', '\''])
}

/// `files[2].path` becomes `files[].path`.
fn without_positions(text: &str) -> String {
    let mut pieces = text.split('[');
    let mut out = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
        out.push('[');
        out += if rest.starts_with(']') { rest } else { piece };
    }
    out
}

fn relative_name(path: &Path, root: &Path) -> String {
    let mut up = PathBuf::new();
    for folder in root.ancestors() {
        if let Ok(rest) = path.strip_prefix(folder) {
            return display_name(&up.join(rest), Path::new(""));
        }
        up.push(Component::ParentDir);
    }
    display_name(path, root)
}
