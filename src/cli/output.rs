//! Where each thing is written. The report goes to stdout, and nothing else does.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::ColorChoice;
use rustc_hash::FxHashMap;

use super::arguments::Lint;
use super::guard::Guarded;
use crate::diagnostics::{Report, sentence};
use crate::input::git;
use crate::report::{self, Format, Options, summary};
use crate::source::display_name;

pub fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), String> {
    verbatim_to_stdout(|out| write(&mut Guarded::new(out)))
}

/// For manifests, and for annotations, which escape their own text. A reader that has seen enough is no
/// failure, and the verdict's exit code stands.
pub fn verbatim_to_stdout(
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), String> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}"))
        }
        _ => Ok(()),
    }
}

/// With stderr closed there is nowhere left to say so.
fn to_stderr(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
    let _ = write(&mut Guarded::new(BufWriter::new(io::stderr().lock())));
}

pub fn complain(message: &str) {
    to_stderr(|out| writeln!(out, "capilint: {}", sentence(message)));
}

pub fn note(lint: &Lint, message: &str) {
    if !lint.quiet {
        complain(message);
    }
}

fn uses_color(choice: ColorChoice) -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    match choice {
        ColorChoice::Always => true,
        ColorChoice::Never => false,
        ColorChoice::Auto => {
            io::stdout().is_terminal()
                && !is_set("NO_COLOR")
                && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
        }
    }
}

/// Findings with no summary. They go to stderr if stdout holds a diff or a manifest.
pub fn findings(report: &Report, lint: &Lint, stdout_is_taken: bool) -> Result<(), String> {
    let options = Options {
        color: uses_color(lint.color) && !stdout_is_taken,
        repository_path: &|_| None,
    };
    let write = |out: &mut dyn Write| report::write(out, lint.format, report, options);
    if stdout_is_taken {
        to_stderr(write);
        return Ok(());
    }
    to_stdout(write)
}

/// The report goes to stderr if stdout holds a fixed manifest.
pub fn report(
    report: &Report,
    lint: &Lint,
    working_folder: &Path,
    stdout_is_taken: bool,
) -> Result<(), String> {
    let names: RefCell<FxHashMap<PathBuf, Option<String>>> = RefCell::default();
    let resolve = |path: &Path| {
        let real = path
            .canonicalize()
            .ok()
            .filter(|_| !cfg!(windows))
            .unwrap_or_else(|| path.to_owned());
        let root = git::repository_root(working_folder).filter(|root| real.starts_with(root))?;
        Some(display_name(&real, &root))
    };
    let repository_path = |path: &Path| {
        names
            .borrow_mut()
            .entry(path.to_owned())
            .or_insert_with(|| resolve(path))
            .clone()
    };
    let options = Options {
        color: uses_color(lint.color) && !stdout_is_taken,
        repository_path: &repository_path,
    };
    let close = |out: &mut dyn Write, format| {
        if format == Format::Text && !lint.quiet {
            summary::write(out, report)
        } else {
            Ok(())
        }
    };
    let whole = |out: &mut dyn Write, format, options| {
        report::write(out, format, report, options)?;
        close(out, format)
    };
    if lint.verbose {
        to_stderr(|out| summary::write_details(out, report));
    }
    // With --diff, the diff is the report.
    let main = |out: &mut dyn Write| {
        if !lint.statistics {
            return whole(out, lint.format, options);
        }
        report::write_statistics(out, lint.format, report)?;
        close(out, lint.format)
    };
    if stdout_is_taken {
        to_stderr(main);
    } else if !lint.diff && lint.format == Format::Github {
        verbatim_to_stdout(main)?;
    } else if !lint.diff {
        to_stdout(main)?;
    }
    if !lint.quiet && (lint.diff || matches!(lint.format, Format::Short | Format::Github)) {
        to_stderr(|out| summary::write(out, report));
    }
    lint.report.iter().try_for_each(|(format, path)| {
        let write = |mut out: BufWriter<File>| {
            whole(
                &mut out,
                *format,
                Options {
                    color: false,
                    ..options
                },
            )
            .and_then(|()| out.flush())
        };
        crate::input::create_file(&working_folder.join(path))
            .map(BufWriter::new)
            .and_then(write)
            .map_err(|error| format!("cannot write {}: {error}", path.display()))
    })
}
