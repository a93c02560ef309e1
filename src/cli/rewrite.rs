//! Writes edited files, or shows their diff.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::output;
use super::setup::Setup;
use crate::commands::Rewritten;
use crate::diagnostics::patch;
use crate::grammar::spelling::counted;
use crate::input::replace_file;
use crate::report;
use crate::source::{Text, display_name};

/// What a diff does with a change to a line that may not be shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HiddenChange {
    /// For changes that stand alone: the rest of the diff still applies.
    LeaveOut,
    /// For changes that belong together: the diff is whole, and does not apply.
    Mask,
}

pub fn show_diff(
    files: &BTreeMap<PathBuf, Rewritten>,
    setup: &Setup,
    hidden_change: HiddenChange,
) -> Result<(), String> {
    let (mut masked, mut lacks_context) = (0, false);
    for (path, Rewritten { old, new }) in files {
        let mut hunks = patch::hunks(
            Text::decode(old.clone()),
            Text::decode(new.clone()),
            &setup.settings.catalog,
        );
        masked += hunks.iter().filter(|hunk| hunk.is_masked).count();
        if hidden_change == HiddenChange::LeaveOut {
            hunks.retain(|hunk| !hunk.is_masked);
        }
        lacks_context |= hunks.iter().any(|hunk| hunk.lacks_context);
        output::to_stdout(|out| {
            report::write_diff(out, &display_name(path, &setup.working_folder), &hunks)
        })?;
    }
    if masked > 0 {
        let fate = if hidden_change == HiddenChange::LeaveOut {
            "leaves out"
        } else {
            "masks, and so cannot apply,"
        };
        output::complain(&format!(
            "the diff {fate} {} of lines that may hold a credential",
            counted(masked, "change")
        ));
    }
    if lacks_context {
        output::complain(
            "a hidden line follows a change, so apply the diff with `git apply --unidiff-zero`",
        );
    }
    Ok(())
}

/// Returns a message for each file that could not be written.
pub fn write_files(files: &BTreeMap<PathBuf, Rewritten>, setup: &Setup) -> Vec<String> {
    let mut failures = Vec::new();
    for (path, Rewritten { old, new }) in files {
        // A file that is met under two names is rewritten under the first.
        if std::fs::read(path).is_ok_and(|now| now == *new) {
            continue;
        }
        if let Err(error) = replace_file(path, old, new) {
            failures.push(format!(
                "cannot write {}: {error}",
                display_name(path, &setup.working_folder)
            ));
        }
    }
    failures
}
