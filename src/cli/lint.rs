//! The default command: lint, fix if asked, report, and choose the exit code.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use super::arguments::{Inputs, Lint};
use super::baseline::BaselineFile;
use super::past::Past;
use super::progress::Progress;
use super::rewrite::{self, HiddenChange};
use super::setup::Setup;
use super::{Exit, hook, output, supporting};
use crate::commands;
use crate::diagnostics::Report;
use crate::grammar::spelling::counted;
use crate::input::{FailOn, git};
use crate::model::{RuleId, Severity};
use crate::project::{Files, Request};
use crate::report::Format;

pub fn run(inputs: &Inputs, lint: &Lint) -> Result<Exit, String> {
    if lint.statistics && !matches!(lint.format, Format::Text | Format::Short | Format::Json) {
        return Err("--statistics has the formats text, short and json".to_owned());
    }
    let is_typed = io::stdin().is_terminal()
        && inputs
            .paths
            .iter()
            .chain(&inputs.filename)
            .any(|path| path.as_os_str() == "-");
    let progress = Progress::start(!lint.quiet && !is_typed);
    let mut setup = if lint.hook {
        hook::setup(inputs, &lint.previous)?
    } else {
        Setup::new(inputs, &lint.previous)?
    };
    setup.select(&lint.rules);
    super::policies::add(&lint.policies, &mut setup)?;
    let fixes_a_stream = lint.fix && !setup.disk.piped.is_empty();
    if fixes_a_stream && (setup.disk.files.len() > 1 || !inputs.kustomize.is_empty()) {
        return Err("--fix writes a stream to stdout, so give it no other path".to_owned());
    }
    let baseline = BaselineFile::open(lint, &setup)?;
    for (_, path) in &lint.report {
        setup.refuse_to_overwrite_an_input(
            path,
            inputs,
            baseline.as_ref().map(BaselineFile::path),
        )?;
    }
    let past = Past::open(lint.base.as_deref(), &lint.previous, inputs, &setup)?;
    let batch = LazyLock::new(|| pre_commit_batch(&setup));
    let is_in_batch = |path: &Path| batch.as_ref().is_none_or(|changed| changed.contains(path));
    let is_hook = std::env::var_os("PRE_COMMIT").is_some() && setup.disk.folders.is_empty();
    let request = Request {
        previous: past.as_ref().map(Past::previous),
        left_to_others: is_hook.then_some(&is_in_batch),
        tally: progress.tally.clone(),
        ..setup.request()
    };
    let mut report = if lint.fix || lint.diff {
        fix(&request, &setup, lint, progress)?
    } else {
        let report = commands::lint(&request, &setup.settings, &setup.disk);
        drop(progress);
        report
    };
    report
        .unreadable
        .splice(0..0, supporting::faults(&setup.disk, &setup.working_folder));
    if let Some(past) = &past {
        report.unreadable.extend(past.fault(&setup));
        past.complain_if_unused(report.summary.compared.unwrap_or(0));
    }
    if lint.hook && past.is_none() && request.has_paths() && setup.settings.is_on(RuleId::DELETION)
    {
        hook::add_deletions(&mut report, &request, &setup, inputs);
    }
    if let Some(baseline) = baseline {
        baseline.apply(&mut report, &request, &setup, lint)?;
    }
    output::report(&report, lint, &setup.working_folder, fixes_a_stream)?;
    Ok(exit(&report, &setup))
}

/// The files that pre-commit is checking in all its processes; `None` if that seems to be every file.
fn pre_commit_batch(setup: &Setup) -> Option<BTreeSet<PathBuf>> {
    let changed = git::changed_files(&git::repository_root(&setup.working_folder)?)?;
    let is_changed = |path: &Arc<Path>| changed.contains(&**path);
    setup.disk.files.iter().all(is_changed).then_some(changed)
}

fn fix(
    request: &Request,
    setup: &Setup,
    lint: &Lint,
    progress: Progress,
) -> Result<Report, String> {
    let fixed = commands::fix(request, &setup.settings, &setup.disk);
    drop(progress);
    let tally = format!(
        "{} in {}",
        counted(fixed.count, "finding"),
        counted(fixed.files.len(), "file")
    );
    if lint.diff {
        rewrite::show_diff(&fixed.files, setup, HiddenChange::LeaveOut)?;
        output::note(lint, &format!("--fix would fix {tally}"));
        return Ok(fixed.before);
    }
    let failures = match setup.disk.piped.keys().next() {
        Some(stream) => {
            // Past the size limit, only the stream's start has been read.
            let old = setup
                .disk
                .read(stream)
                .map_err(|error| format!("cannot fix the stream: {error}"))?;
            let new = fixed.files.get(stream).map_or(&old, |file| &file.new);
            output::verbatim_to_stdout(|out| out.write_all(new))?;
            Vec::new()
        }
        None => rewrite::write_files(&fixed.files, setup),
    };
    if !failures.is_empty() {
        let mut report = commands::lint(request, &setup.settings, &setup.disk);
        report.unreadable.extend(failures);
        return Ok(report);
    }
    output::note(lint, &format!("fixed {tally}"));
    Ok(fixed.into_report_after(request, &setup.settings, &setup.disk))
}

pub fn exit(report: &Report, setup: &Setup) -> Exit {
    report
        .unreadable
        .iter()
        .for_each(|fault| output::complain(fault));
    let errors = report.count(Severity::Error);
    let failing = match setup.config.fail_on.unwrap_or_default() {
        FailOn::Error => errors,
        FailOn::Warning => report.diagnostics.len(),
        FailOn::Never => 0,
    };
    if !report.unreadable.is_empty() {
        Exit::CouldNotRun
    } else if failing > 0 {
        Exit::Findings
    } else if setup.expects_objects && report.summary.found_nothing() && errors == 0 {
        output::complain(
            "found no Cluster API or kubeadm object to check; see what was skipped with -v, or pass --allow-empty",
        );
        Exit::CouldNotRun
    } else {
        Exit::Clean
    }
}
