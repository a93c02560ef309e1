//! The default command: lint, fix if asked, report, and choose the exit code.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::arguments::{Inputs, Lint};
use super::setup::{self, Setup};
use super::{Exit, output};
use crate::commands;
use crate::diagnostics::Report;
use crate::grammar::spelling::counted;
use crate::input::git::{self, Revision};
use crate::input::{FailOn, replace_file};
use crate::model::Severity;
use crate::project::{Files, Previous, Request};
use crate::source::display_name;

pub fn run(inputs: &Inputs, lint: &Lint) -> Result<Exit, String> {
    let mut setup = Setup::new(inputs, &lint.previous)?;
    (setup.settings.selected, setup.settings.ignored) = (lint.select.clone(), lint.ignore.clone());
    if lint.fix && !setup.disk.piped.is_empty() {
        return Err("--fix cannot change a stream; use --diff, or name the file".to_owned());
    }
    let near = setup
        .disk
        .folders
        .first()
        .or(setup.disk.files.first())
        .unwrap_or(&setup.working_folder);
    let revision = lint
        .base
        .as_deref()
        .map(|base| Revision::open(base, near))
        .transpose()?;
    let old = setup::supporting_files(&lint.previous, &setup.working_folder)?;
    let old_paths: Vec<PathBuf> = revision
        .as_ref()
        .map_or_else(|| old.files.iter().cloned().collect(), Revision::vanished);
    let old_files = revision
        .as_ref()
        .map(|revision| revision as &dyn Files)
        .or((!lint.previous.is_empty()).then_some(&old));

    let batch = LazyLock::new(|| pre_commit_batch(&setup));
    let is_in_batch = |path: &Path| batch.as_ref().is_none_or(|changed| changed.contains(path));
    let request = Request {
        previous: old_files.map(|files| Previous {
            files,
            paths: &old_paths,
            revision: lint.base.as_deref(),
            settings: &setup.settings,
        }),
        left_to_others: (std::env::var_os("PRE_COMMIT").is_some() && setup.disk.folders.is_empty())
            .then_some(&is_in_batch),
        ..setup.request()
    };
    let mut report = if lint.fix || lint.diff {
        fix(&request, &setup, lint)?
    } else {
        commands::lint(&request, &setup.settings, &setup.disk)
    };
    report
        .unreadable
        .splice(0..0, setup::faults(&setup.disk, &setup.working_folder));
    if let Some(path) = revision
        .as_ref()
        .and_then(|revision| revision.failure.lock().ok()?.take())
    {
        report.unreadable.push(format!(
            "git cannot produce the old {}; fetch the base with its files",
            display_name(&path, &setup.working_folder)
        ));
    }
    output::report(&report, lint, &setup.working_folder)?;
    Ok(exit(
        &report,
        lint.fail_on.or(setup.config.fail_on).unwrap_or_default(),
        setup.expects_objects,
    ))
}

/// The files that pre-commit is checking in all its processes; `None` if that seems to be every file.
fn pre_commit_batch(setup: &Setup) -> Option<BTreeSet<PathBuf>> {
    let changed = git::changed_files(&git::repository_root(&setup.working_folder)?)?;
    setup.disk.files.is_subset(&changed).then_some(changed)
}

fn fix(request: &Request, setup: &Setup, lint: &Lint) -> Result<Report, String> {
    let mut fixed = commands::fix(request, &setup.settings, &setup.disk);
    let name = |path| display_name(path, &setup.working_folder);
    let tally = format!(
        "{} in {}",
        counted(fixed.count, "finding"),
        counted(fixed.files.len(), "file")
    );
    if lint.diff {
        for (path, new) in &fixed.files {
            let old = setup
                .disk
                .read(path)
                .map_err(|error| format!("cannot read {}: {error}", name(path)))?;
            output::to_stdout(|out| crate::report::write_diff(out, &name(path), old, new.clone()))?;
        }
        output::note(lint, &format!("--fix would fix {tally}"));
        return Ok(commands::lint(request, &setup.settings, &setup.disk));
    }
    let failures: Vec<String> = fixed
        .files
        .iter()
        .filter_map(|(path, bytes)| {
            replace_file(path, bytes)
                .err()
                .map(|error| format!("cannot write {}: {error}", name(path)))
        })
        .collect();
    if failures.is_empty() {
        output::note(lint, &format!("fixed {tally}"));
    } else {
        fixed.report = commands::lint(request, &setup.settings, &setup.disk);
        fixed.report.unreadable.extend(failures);
    }
    Ok(fixed.report)
}

fn exit(report: &Report, fail_on: FailOn, expects_objects: bool) -> Exit {
    report
        .unreadable
        .iter()
        .for_each(|fault| output::complain(fault));
    let errors = report.count(Severity::Error);
    let failing = match fail_on {
        FailOn::Error => errors,
        FailOn::Warning => report.diagnostics.len(),
        FailOn::Never => 0,
    };
    if !report.unreadable.is_empty() {
        Exit::CouldNotRun
    } else if failing > 0 {
        Exit::Findings
    } else if expects_objects && report.summary.found_nothing() && errors == 0 {
        output::complain(
            "found no Cluster API or kubeadm object to check; see what was skipped with -v, or pass --allow-empty",
        );
        Exit::CouldNotRun
    } else {
        Exit::Clean
    }
}
