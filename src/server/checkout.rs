//! The repository on disk, and the findings of the open files in it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::documents::Documents;
use crate::commands;
use crate::diagnostics::{Diagnostic, Report};
use crate::ide::State;
use crate::project::{Files, Overlay, Project, Request, Workspace};
use crate::rules::{self, Property};
use crate::settings::Settings;
use crate::source::{PathSet, Text};

/// What the command line would lint in a folder, with that folder's configuration.
pub trait Checkout {
    fn request(&self) -> Request<'_>;
    fn settings(&self) -> &Settings;
    fn files(&self) -> &dyn Files;
    fn is_excluded(&self, path: &Path) -> bool;
    /// The configuration, and the files that it names.
    fn supporting_files(&self) -> Vec<PathBuf>;
    fn apply_baseline(&self, report: &mut Report, request: &Request);
}

pub type Opener<'a> = &'a dyn Fn(&Path) -> Result<Box<dyn Checkout>, String>;

pub type Findings = BTreeMap<PathBuf, Vec<Diagnostic>>;

pub struct Opened {
    pub checkout: Box<dyn Checkout>,
    workspace: Workspace,
    /// What a lint of all the saved files finds. Some of it lies between files that do not refer to each other.
    saved: Report,
}

impl Opened {
    pub fn new(checkout: Box<dyn Checkout>) -> Self {
        let request = Request {
            looks_far: true,
            ..checkout.request()
        };
        let project = Project::open(&request, checkout.settings(), checkout.files());
        let mut saved = commands::lint_project(&project);
        checkout.apply_baseline(&mut saved, &request);
        saved.diagnostics.retain(|found| {
            rules::find(found.rule).is_some_and(|rule| rule.has(Property::Repository))
        });
        let workspace = project.workspace();
        drop(project);
        drop(request);
        Self {
            checkout,
            workspace,
            saved,
        }
    }

    /// Gives `ask` the repository under the open files' text.
    pub fn with_state<T>(&self, documents: &Documents, ask: impl FnOnce(State) -> T) -> T {
        let checkout = &*self.checkout;
        let mut files = Overlay::new(checkout.files());
        let mut open = PathSet::default();
        for (path, document) in documents
            .0
            .iter()
            .filter(|(path, _)| !checkout.is_excluded(path))
        {
            open.insert(path);
            let saved = checkout.files().read(path).map(Text::decode);
            if !saved.is_ok_and(|saved| saved.as_str() == document.text.as_str()) {
                files
                    .edited
                    .insert(path.clone(), document.text.as_str().into());
            }
        }
        // To open a test's data is not to ask for it, as naming it would be.
        let request = Request {
            named: PathSet::default(),
            ..checkout.request().narrowed(open)
        };
        ask(State {
            workspace: &self.workspace,
            request: &request,
            settings: checkout.settings(),
            files: &files,
        })
    }

    pub fn findings(&self, documents: &Documents) -> Findings {
        let mut findings: Findings = documents
            .0
            .keys()
            .map(|path| (path.clone(), Vec::new()))
            .collect();
        self.with_state(documents, |state| {
            let mut report = state.lint();
            self.checkout.apply_baseline(&mut report, state.request);
            let seen: FxHashSet<String> = report
                .diagnostics
                .iter()
                .map(|found| found.fingerprint.clone())
                .collect();
            let is_as_saved = |found: &&Diagnostic| {
                let mut places = found
                    .related
                    .iter()
                    .map(|(place, _)| place)
                    .chain([&found.location]);
                !seen.contains(&found.fingerprint)
                    && !places.any(|place| state.files.edited.contains_key(&*place.path))
            };
            let of_saved = self.saved.diagnostics.iter().filter(is_as_saved).cloned();
            for found in report.diagnostics.into_iter().chain(of_saved) {
                if let Some(of_file) = findings.get_mut(&*found.location.path) {
                    of_file.push(found);
                }
            }
        });
        findings
    }
}
