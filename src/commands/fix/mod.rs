//! The safe fixes. Each is tried in memory, and is kept only if it is proved to change nothing else.

mod meaning;
mod proof;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use smol_str::SmolStr;

use proof::{Document, Proof};

use super::lint::lint_unproved;
use crate::diagnostics::{Diagnostic, Report, edits};
use crate::model::RuleId;
use crate::project::{Files, Overlay, Project, Request, Workspace};
use crate::settings::Settings;
use crate::source::{PathSet, Text};

/// One fix can bring another to light, as a field's case does the values in it.
const PASSES: usize = 10;
/// A document whose fixes fail together has one of them tried in each round.
const ROUNDS: usize = 40;

pub struct Fixed {
    pub files: BTreeMap<PathBuf, Rewritten>,
    pub count: usize,
    /// The report on the files as they are.
    pub before: Report,
    dropped: BTreeMap<FixKey, &'static str>,
}

/// A file's bytes, in its own encoding.
pub struct Rewritten {
    pub old: Vec<u8>,
    pub new: Vec<u8>,
}

/// What tells a fix from the others while lines and list items move.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct FixKey {
    document: Document,
    rule: RuleId,
    code: SmolStr,
    setting: SmolStr,
    value: String,
}

impl FixKey {
    fn of(diagnostic: &Diagnostic) -> Self {
        Self {
            document: Document::of(&diagnostic.location),
            rule: diagnostic.rule,
            code: diagnostic.code.clone(),
            setting: diagnostic.setting.clone(),
            value: diagnostic.value.clone(),
        }
    }
}

/// The report, in which only a proved fix is announced.
pub fn lint(request: &Request, settings: &Settings, files: &dyn Files) -> Report {
    fix(request, settings, files).before
}

pub fn fix(request: &Request, settings: &Settings, files: &dyn Files) -> Fixed {
    let (before, workspace) = lint_unproved(request, settings, files);
    let mut fixed = Fixed {
        files: BTreeMap::new(),
        count: 0,
        before,
        dropped: BTreeMap::new(),
    };
    // The proof needs only the files with fixes, and whatever uses those.
    let paths: PathSet = fixable(&fixed.before)
        .map(|fix| fix.location.path.clone())
        .collect();
    let Some(workspace) = workspace else {
        return fixed;
    };
    let mut narrow = request.narrowed(paths);
    let wider = with_excluded(&mut narrow, settings, files);
    let mut originals = Overlay::new(files);
    for path in narrow.files.iter() {
        originals
            .edited
            .extend(files.read(path).map(|bytes| (path.to_path_buf(), bytes)));
    }
    let mut search = Search::new(
        wider.as_ref().unwrap_or(&workspace),
        &narrow,
        settings,
        &originals,
    );
    search.run(&|_| true);
    for (path, new) in search.draft.edited {
        let old = originals.edited[&path].clone();
        fixed.files.insert(path, Rewritten { old, new });
    }
    (fixed.count, fixed.dropped) = (search.count, search.dropped);
    explain_dropped(&mut fixed.before, &fixed.dropped);
    fixed
}

/// One file after its safe fixes, or after just one of them; `None` if none holds. `request` names every file that
/// has changed since the workspace was made.
pub fn fix_file(
    workspace: &Workspace,
    request: &Request,
    settings: &Settings,
    files: &dyn Files,
    path: &Path,
    only: Option<&Diagnostic>,
) -> Option<Vec<u8>> {
    let mut request = request.clone();
    let wider = with_excluded(&mut request, settings, files);
    let mut search = Search::new(
        wider.as_ref().unwrap_or(workspace),
        &request,
        settings,
        files,
    );
    let only = only.map(FixKey::of);
    search.run(&|fix| {
        &*fix.location.path == path && only.as_ref().is_none_or(|key| *key == FixKey::of(fix))
    });
    search.draft.edited.remove(path)
}

/// An edit also reaches the builds that the report leaves out. `None` if there are none to add.
fn with_excluded(
    request: &mut Request,
    settings: &Settings,
    files: &dyn Files,
) -> Option<Workspace> {
    let mut excluded = files.excluded();
    if excluded.is_empty() {
        return None;
    }
    request.around.append(&mut excluded);
    Some(Project::open(request, settings, files).workspace())
}

impl Fixed {
    /// The report on the files as they are after the fixes.
    pub fn into_report_after(
        self,
        request: &Request,
        settings: &Settings,
        files: &dyn Files,
    ) -> Report {
        if self.files.is_empty() {
            return self.before;
        }
        let edited = self
            .files
            .into_iter()
            .map(|(path, rewritten)| (path, rewritten.new))
            .collect();
        let (mut report, _) = lint_unproved(
            request,
            settings,
            &Overlay {
                below: files,
                edited,
            },
        );
        explain_dropped(&mut report, &self.dropped);
        report
    }
}

fn fixable(report: &Report) -> impl Iterator<Item = &Diagnostic> {
    report
        .diagnostics
        .iter()
        .filter(|diagnostic| !diagnostic.edits.is_empty())
}

fn explain_dropped(report: &mut Report, dropped: &BTreeMap<FixKey, &'static str>) {
    for diagnostic in report
        .diagnostics
        .iter_mut()
        .filter(|diagnostic| !diagnostic.edits.is_empty())
    {
        if let Some(reason) = dropped.get(&FixKey::of(diagnostic)) {
            diagnostic.edits.clear();
            diagnostic.not_fixed = Some(reason);
        }
    }
}

/// Finds the fixes that hold. All documents are tried at once, so the rounds do not grow with their number.
struct Search<'a> {
    workspace: &'a Workspace,
    request: &'a Request<'a>,
    settings: &'a Settings,
    draft: Overlay<'a>,
    count: usize,
    dropped: BTreeMap<FixKey, &'static str>,
    /// The documents whose fixes are tried one at a time.
    suspects: BTreeSet<Document>,
}

impl<'a> Search<'a> {
    fn new(
        workspace: &'a Workspace,
        request: &'a Request<'a>,
        settings: &'a Settings,
        files: &'a dyn Files,
    ) -> Self {
        Self {
            workspace,
            request,
            settings,
            draft: Overlay::new(files),
            count: 0,
            dropped: BTreeMap::new(),
            suspects: BTreeSet::new(),
        }
    }

    fn prove(&self, files: &Overlay) -> Proof {
        Proof::of(&self.workspace.changed(self.request, self.settings, files))
    }

    fn run(&mut self, is_wanted: &dyn Fn(&Diagnostic) -> bool) {
        let mut proof = self.prove(&self.draft);
        for _ in 0..ROUNDS {
            let chosen = self.choose(&proof.report, is_wanted);
            if chosen.is_empty() {
                return;
            }
            let mut trial = self.draft.clone();
            let (after, count) = self.settle(&mut trial, &proof, &chosen);
            let harmed = proof.harm(&after, &chosen.keys().cloned().collect());
            if harmed.is_empty() && count > 0 {
                (self.draft, proof) = (trial, after);
                self.count += count;
                continue;
            }
            for (document, keys) in chosen {
                let unwritable =
                    (count == 0).then_some("the file's bytes cannot be written back as they are");
                match harmed.get(&document).copied().or(unwritable) {
                    Some(reason) if keys.len() == 1 || count == 0 => self
                        .dropped
                        .extend(keys.into_iter().map(|key| (key, reason))),
                    Some(_) => _ = self.suspects.insert(document),
                    None => {}
                }
            }
        }
        for fix in fixable(&proof.report) {
            self.dropped
                .entry(FixKey::of(fix))
                .or_insert("too many fixes beside it had to be tried one by one");
        }
    }

    fn choose(
        &self,
        report: &Report,
        is_wanted: &dyn Fn(&Diagnostic) -> bool,
    ) -> BTreeMap<Document, BTreeSet<FixKey>> {
        let mut chosen: BTreeMap<Document, BTreeSet<FixKey>> = BTreeMap::new();
        for key in fixable(report)
            .filter(|fix| is_wanted(fix))
            .map(FixKey::of)
            .filter(|key| !self.dropped.contains_key(key))
        {
            let keys = chosen.entry(key.document.clone()).or_default();
            if keys.is_empty() || !self.suspects.contains(&key.document) {
                keys.insert(key);
            }
        }
        chosen
    }

    /// Applies the chosen fixes, and those that they bring to light. Returns the new state and how many that were.
    fn settle(
        &self,
        trial: &mut Overlay,
        start: &Proof,
        chosen: &BTreeMap<Document, BTreeSet<FixKey>>,
    ) -> (Proof, usize) {
        let known: BTreeSet<FixKey> = start.report.diagnostics.iter().map(FixKey::of).collect();
        let is_wanted = |fix: &&Diagnostic| {
            let key = FixKey::of(fix);
            chosen
                .get(&key.document)
                .is_some_and(|keys| keys.contains(&key) || !known.contains(&key))
        };
        let mut count = apply(
            trial,
            &Vec::from_iter(fixable(&start.report).filter(is_wanted)),
        );
        let mut latest = self.prove(trial);
        for _ in 1..PASSES {
            let applied = apply(
                trial,
                &Vec::from_iter(fixable(&latest.report).filter(is_wanted)),
            );
            if applied == 0 {
                break;
            }
            count += applied;
            latest = self.prove(trial);
        }
        (latest, count)
    }
}

/// Applies the fixes, which come sorted by file, and returns how many went in.
fn apply(draft: &mut Overlay, fixes: &[&Diagnostic]) -> usize {
    let mut applied = 0;
    for fixes in fixes.chunk_by(|a, b| a.location.path == b.location.path) {
        let path: &Arc<Path> = &fixes[0].location.path;
        let Ok(text) = draft.read(path).map(Text::decode) else {
            continue;
        };
        let (edited, count) = edits::apply(text.as_str(), fixes.iter().map(|fix| &fix.edits[..]));
        if let (Some(bytes), true) = (text.encode(&edited), edited != text.as_str()) {
            draft.edited.insert(path.to_path_buf(), bytes);
            applied += count;
        }
    }
    applied
}
