//! Reads and writes the baseline file.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use smol_str::SmolStr;

use super::arguments::Lint;
use super::output;
use super::setup::Setup;
use crate::diagnostics::Report;
use crate::diagnostics::baseline::{Baseline, Coverage, Entry, Unusable};
use crate::grammar::spelling::counted;
use crate::input::{create_file, git, replace_file};
use crate::model::{File, RuleId, Severity};
use crate::project::{Files, Request};
use crate::rules;
use crate::source::{FileId, Text, display_name, normalize};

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
        Self::at(&path, lint.write_baseline.is_some(), setup).map(Some)
    }

    pub fn configured(setup: &Setup) -> Result<Option<Self>, String> {
        let path = setup
            .config
            .baseline
            .as_ref()
            .map(|path| setup.config.folder.join(path));
        path.map(|path| Self::at(&path, false, setup)).transpose()
    }

    fn at(path: &Path, is_to_be_written: bool, setup: &Setup) -> Result<Self, String> {
        let path = normalize(path);
        let name = display_name(&path, &setup.working_folder);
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
                Err(Unusable::Newer(version)) => {
                    return Err(format!(
                        "{name}: this baseline has version {version}, which needs a newer capilint"
                    ));
                }
                Err(Unusable::Broken(_)) if is_to_be_written => {
                    Baseline::salvage(text.as_str(), root)
                }
                // It quotes nothing, since the path may name any file.
                Err(Unusable::Broken(line)) => {
                    return Err(format!(
                        "{name}:{line}: this is not a baseline, or a merge has broken it; write it again with --write-baseline"
                    ));
                }
            },
        };
        Ok(Self {
            path,
            name,
            baseline,
            is_to_be_written,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn leave_out(&self, report: &mut Report, request: &Request, setup: &Setup) {
        self.baseline.apply(report, &Run::new(request, setup));
    }

    /// Takes the recorded findings out of the report, after recording them all if that was asked for.
    pub fn apply(
        mut self,
        report: &mut Report,
        request: &Request,
        setup: &Setup,
        lint: &Lint,
    ) -> Result<(), String> {
        let run = Run::new(request, setup);
        if !self.is_to_be_written {
            self.baseline.apply(report, &run);
            return Ok(());
        }
        if !report.unreadable.is_empty() {
            report.unreadable.push(format!(
                "{} was not written, since the run is incomplete",
                self.name
            ));
            return Ok(());
        }
        self.baseline.record(report, &run);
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
        self.baseline.apply(report, &run);
        Ok(())
    }
}

struct Run<'a> {
    request: &'a Request<'a>,
    setup: &'a Setup,
    /// The names of the objects in each file that was asked about.
    names: RefCell<BTreeMap<PathBuf, BTreeSet<SmolStr>>>,
}

impl<'a> Run<'a> {
    fn new(request: &'a Request<'a>, setup: &'a Setup) -> Self {
        Self {
            request,
            setup,
            names: RefCell::default(),
        }
    }
}

impl Coverage for Run<'_> {
    fn was_checked(&self, file: &Path, entry: &Entry) -> bool {
        let (request, settings) = (self.request, &self.setup.settings);
        let could_run = match rules::lookup(&entry.rule) {
            Ok(rule) if rule.needs_old_state() && request.previous.is_none() => false,
            Ok(rule) => settings.severity(rule.id, file, Severity::Error).is_some(),
            Err(_)
                if RuleId::parse_policy(&entry.rule).is_some() && settings.policies.is_empty() =>
            {
                false
            }
            Err(_) => settings.selected.is_empty(),
        };
        // A file that lies in a given folder and is not among the files is excluded, or gone.
        could_run && (request.files.contains(file) || (request.covers(file) && !file.exists()))
    }

    fn is_whole(&self, root: &Path) -> bool {
        self.request.covers(root) && self.setup.disk.excludes.is_empty()
    }

    fn has_object_named(&self, file: &Path, name: &str) -> bool {
        let read = || {
            self.setup
                .disk
                .read(file)
                .map(object_names)
                .unwrap_or_default()
        };
        let mut names = self.names.borrow_mut();
        names
            .entry(file.to_owned())
            .or_insert_with(read)
            .contains(name)
    }
}

fn object_names(bytes: Vec<u8>) -> BTreeSet<SmolStr> {
    let file = File::new(
        FileId(0),
        Path::new("").into(),
        Text::decode(bytes),
        Arc::default(),
    );
    file.objects()
        .into_iter()
        .map(|object| object.name)
        .collect()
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
