//! The repository as an editor has it.

use std::path::Path;

use crate::commands;
use crate::diagnostics::Report;
use crate::project::{Overlay, Project, Request, Workspace};
use crate::settings::Settings;

#[derive(Clone, Copy)]
pub struct State<'a> {
    /// Made from the files on disk.
    pub workspace: &'a Workspace,
    /// It names the open files, and has all the others as their neighbours.
    pub request: &'a Request<'a>,
    pub settings: &'a Settings,
    /// The disk, under the text that is not saved.
    pub files: &'a Overlay<'a>,
}

impl<'a> State<'a> {
    /// The units that read the open files, with their neighbours.
    pub fn project(self) -> Project<'a> {
        self.workspace
            .changed(self.request, self.settings, self.files)
    }

    pub fn lint(self) -> Report {
        commands::lint_project(&self.project())
    }

    /// The same files with another text for one of them.
    pub(super) fn files_with(self, path: &Path, text: String) -> Overlay<'a> {
        let mut files = self.files.clone();
        files.edited.insert(path.to_owned(), text.into());
        files
    }
}
