//! The fix loop: edit in memory, lint again, and drop whatever adds an error.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use super::lint::lint;
use crate::diagnostics::{Diagnostic, Report, edits};
use crate::model::Severity;
use crate::project::{Files, Request};
use crate::settings::Settings;
use crate::source::Text;

/// One fix can bring another to light, as a field's case does the values in it.
const PASSES: usize = 10;
/// How many fixes are tried one by one in a file whose fixes together add an error.
const TRIALS: usize = 100;

pub struct Fixed {
    /// The new content of each changed file, in its own encoding.
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    pub count: usize,
    /// The report on the files as they are after the fixes.
    pub report: Report,
}

#[derive(Clone)]
struct Draft<'a> {
    files: &'a dyn Files,
    /// Each file's content, and how many fixes went into it.
    edited: BTreeMap<PathBuf, (Vec<u8>, usize)>,
}

impl Files for Draft<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.edited
            .get(path)
            .map_or_else(|| self.files.read(path), |(bytes, _)| Ok(bytes.clone()))
    }

    fn is_file(&self, path: &Path) -> bool {
        self.files.is_file(path)
    }

    fn surroundings(&self, most: usize) -> Vec<PathBuf> {
        self.files.surroundings(most)
    }

    fn is_in_repository(&self, folder: &Path) -> bool {
        self.files.is_in_repository(folder)
    }
}

impl Draft<'_> {
    /// Applies the fixes, which come sorted by file. Returns whether anything changed.
    fn apply(&mut self, fixes: &[&Diagnostic]) -> bool {
        let mut changed = false;
        for fixes in fixes.chunk_by(|a, b| a.location.path == b.location.path) {
            let path = &*fixes[0].location.path;
            let Ok(text) = self.read(path).map(Text::decode) else {
                continue;
            };
            let (edited, count) =
                edits::apply(text.as_str(), fixes.iter().map(|fix| &fix.edits[..]));
            if let Some(bytes) = text.encode(&edited).filter(|_| edited != text.as_str()) {
                let before = self.edited.get(path).map_or(0, |(_, count)| *count);
                self.edited.insert(path.to_owned(), (bytes, before + count));
                changed = true;
            }
        }
        changed
    }
}

struct Fixer<'a> {
    request: &'a Request<'a>,
    settings: &'a Settings,
}

impl Fixer<'_> {
    /// Neighbours are read, never changed.
    fn fixable<'r>(&self, report: &'r Report) -> impl Iterator<Item = &'r Diagnostic> {
        let may_edit =
            |path: &Path| self.request.files.contains(path) || self.request.files.is_empty();
        report.diagnostics.iter().filter(move |diagnostic| {
            !diagnostic.edits.is_empty() && may_edit(&diagnostic.location.path)
        })
    }

    /// Applies the wanted fixes of a report on the draft, and those that follow, until none is left.
    /// Returns the new report, or `None` if nothing changed.
    fn settle(
        &self,
        draft: &mut Draft,
        start: &Report,
        wanted: impl Fn(&Diagnostic) -> bool,
    ) -> Option<Report> {
        let mut latest = None;
        for _ in 0..PASSES {
            let fixes: Vec<_> = self
                .fixable(latest.as_ref().unwrap_or(start))
                .filter(|fix| wanted(fix))
                .collect();
            if !draft.apply(&fixes) {
                break;
            }
            latest = Some(lint(self.request, self.settings, draft));
        }
        latest
    }
}

/// The files in which some rule has more errors than before.
fn worsened(before: &Report, after: &Report) -> BTreeSet<PathBuf> {
    let mut balance: BTreeMap<_, isize> = BTreeMap::new();
    for (report, step) in [(before, -1), (after, 1)] {
        for error in report
            .diagnostics
            .iter()
            .filter(|diagnostic| diagnostic.severity == Severity::Error)
        {
            *balance
                .entry((&error.location.path, error.rule))
                .or_default() += step;
        }
    }
    balance
        .into_iter()
        .filter(|(_, change)| *change > 0)
        .map(|((path, _), _)| path.to_path_buf())
        .collect()
}

pub fn fix(request: &Request, settings: &Settings, files: &dyn Files) -> Fixed {
    let fixer = Fixer { request, settings };
    let original = lint(request, settings, files);
    let mut draft = Draft {
        files,
        edited: BTreeMap::new(),
    };
    let Some(mut report) = fixer.settle(&mut draft, &original, |_| true) else {
        return Fixed {
            files: BTreeMap::new(),
            count: 0,
            report: original,
        };
    };
    let harmed = worsened(&original, &report);
    if !harmed.is_empty() {
        // An error in a file that was not edited may come from any edit.
        let suspects: BTreeSet<PathBuf> =
            if harmed.iter().all(|path| draft.edited.contains_key(path)) {
                harmed
            } else {
                draft.edited.keys().cloned().collect()
            };
        draft.edited.retain(|path, _| !suspects.contains(path));
        report = lint(request, settings, &draft);
        let mut tried = BTreeSet::new();
        for _ in 0..TRIALS * suspects.len() {
            let is_untried = |fix: &&Diagnostic| {
                suspects.contains(&*fix.location.path) && !tried.contains(&fix.fingerprint)
            };
            let Some(fingerprint) = fixer
                .fixable(&report)
                .find(is_untried)
                .map(|fix| fix.fingerprint.clone())
            else {
                break;
            };
            let known: BTreeSet<&String> = report
                .diagnostics
                .iter()
                .map(|diagnostic| &diagnostic.fingerprint)
                .collect();
            let mut trial = draft.clone();
            let after = fixer.settle(&mut trial, &report, |fix| {
                fix.fingerprint == fingerprint || !known.contains(&fix.fingerprint)
            });
            if let Some(after) = after.filter(|after| worsened(&report, after).is_empty()) {
                (draft, report) = (trial, after);
            }
            tried.insert(fingerprint);
        }
    }
    let count = draft.edited.values().map(|(_, count)| count).sum();
    Fixed {
        files: draft
            .edited
            .into_iter()
            .map(|(path, (bytes, _))| (path, bytes))
            .collect(),
        count,
        report,
    }
}
