//! Reads and writes the baseline file.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::arguments::Lint;
use super::output;
use super::setup::Setup;
use crate::diagnostics::Report;
use crate::diagnostics::baseline::{Baseline, Entry};
use crate::grammar::spelling::counted;
use crate::input::{create_file, git, replace_file};
use crate::model::Severity;
use crate::project::Request;
use crate::rules;
use crate::source::{Text, display_name, normalize};

pub struct BaselineFile {
    path: PathBuf,
    name: String,
    baseline: Baseline,
    is_to_be_written: bool,
}

impl BaselineFile {
    /// The one that the flags or the configuration name, if any. A fault in it ends the run before the lint.
    pub fn open(lint: &Lint, setup: &Setup) -> Result<Option<Self>, String> {
        let path = match (
            lint.write_baseline.as_ref().or(lint.baseline.as_ref()),
            &setup.config.baseline,
        ) {
            (Some(given), _) => setup.working_folder.join(given),
            (None, Some(configured)) if !lint.no_baseline => setup.config.folder.join(configured),
            _ => return Ok(None),
        };
        let path = normalize(&path);
        let name = display_name(&path, &setup.working_folder);
        let is_to_be_written = lint.write_baseline.is_some();
        let root = root_for(&path, setup);
        let baseline = match read(&path) {
            Err(error) if is_to_be_written && error.kind() == io::ErrorKind::NotFound => {
                Baseline::new(root)
            }
            Err(error) => return Err(format!("cannot read the baseline {name}: {error}")),
            Ok(text) => match Baseline::parse(text.as_str(), root.clone()) {
                _ if is_to_be_written && !Baseline::looks_like_one(text.as_str()) => {
                    return Err(format!(
                        "{name} is not a baseline, so --write-baseline will not replace it"
                    ));
                }
                Ok(baseline) => baseline,
                Err(_) if is_to_be_written => Baseline::new(root),
                Err(fault) => return Err(format!("{name}{fault}")),
            },
        };
        Ok(Some(Self {
            path,
            name,
            baseline,
            is_to_be_written,
        }))
    }

    /// Takes the recorded findings out of the report, after recording them all if that was asked for.
    pub fn apply(
        mut self,
        report: &mut Report,
        request: &Request,
        setup: &Setup,
        lint: &Lint,
    ) -> Result<(), String> {
        let was_checked = |file: &Path, entry: &Entry| {
            let could_run = match rules::lookup(&entry.rule) {
                Ok(rule) if rule.needs_old_state() && request.previous.is_none() => false,
                Ok(rule) => setup
                    .settings
                    .severity(rule.id, file, Severity::Error)
                    .is_some(),
                Err(_) => setup.settings.selected.is_empty(),
            };
            could_run && request.covers(file)
        };
        if !self.is_to_be_written {
            self.baseline.apply(report, &was_checked);
            return Ok(());
        }
        if !report.unreadable.is_empty() {
            report.unreadable.push(format!(
                "{} was not written, since the run is incomplete",
                self.name
            ));
            return Ok(());
        }
        self.baseline.record(report, &was_checked);
        let text = self.baseline.to_text();
        let written = match fs::read(&self.path) {
            Ok(old) => replace_file(&self.path, &old, text.as_bytes()),
            Err(_) => create_file(&self.path).and_then(|mut file| file.write_all(text.as_bytes())),
        };
        written.map_err(|error| format!("cannot write {}: {error}", self.name))?;
        output::note(
            lint,
            &format!(
                "recorded {} in {}",
                counted(report.diagnostics.len(), "finding"),
                self.name
            ),
        );
        self.baseline.apply(report, &was_checked);
        Ok(())
    }
}

/// A pipe or a device could block for ever.
fn read(path: &Path) -> io::Result<Text> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    fs::read(path).map(Text::decode)
}

/// Entries name files from the root of their Git repository, or else from the baseline's folder.
fn root_for(baseline: &Path, setup: &Setup) -> PathBuf {
    let input = setup.disk.first_input();
    git::repository_root(input.unwrap_or(&setup.working_folder))
        .unwrap_or_else(|| baseline.parent().unwrap_or(baseline).to_owned())
}
