//! Matches the entries of a version 1 baseline, which digest a finding's words.

use super::entry::{Entry, digest, without_positions};
use crate::diagnostics::Diagnostic;

/// The entries that version 1 would have written for a finding whose own entry is `entry`.
pub fn entries(diagnostic: &Diagnostic, entry: &Entry) -> Vec<Entry> {
    // A doubt adds a word.
    let certain = diagnostic.message.replace(", so probably ", ", so ");
    let doubted = match certain.rsplit_once(", so ") {
        Some((fault, effect)) => format!("{fault}, so probably {effect}"),
        None => certain.clone(),
    };
    let of_words = |words: String| Entry {
        fault: String::new(),
        wording: digest(&format!(
            "{}\0{}",
            without_positions(&words),
            shown_value(diagnostic)
        )),
        ..entry.clone()
    };
    [certain, doubted].map(of_words).into()
}

/// The scalar that a finding points at. It comes from the excerpt, in which credentials are hidden already.
fn shown_value(diagnostic: &Diagnostic) -> &str {
    let excerpt = &diagnostic.location.excerpt;
    let line = excerpt.lines.get(
        diagnostic
            .location
            .start
            .line
            .saturating_sub(excerpt.first_line),
    );
    let value = line
        .and_then(|line| line.get(excerpt.highlight.clone()))
        .unwrap_or_default();
    if value.starts_with(['[', '{']) || value.starts_with("- ") {
        return "";
    }
    value.trim_matches(['"', '\''])
}
