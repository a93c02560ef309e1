//! Edits as a unified diff.

use std::io::{self, Write};

use crate::diagnostics::patch::Hunk;
use crate::diagnostics::printable;

pub fn write(out: &mut dyn Write, name: &str, hunks: &[Hunk]) -> io::Result<()> {
    if hunks.is_empty() {
        return Ok(());
    }
    let name = printable(name);
    // Git reads a name with a space up to a tab.
    let end = if name.contains(' ') { "\t" } else { "" };
    writeln!(out, "--- a/{name}{end}\n+++ b/{name}{end}")?;
    hunks
        .iter()
        .try_for_each(|hunk| out.write_all(hunk.text.as_bytes()))
}
