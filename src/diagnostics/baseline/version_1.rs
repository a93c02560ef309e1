//! Matches the entries of a version 1 baseline, which digest a finding's words.

use super::entry::{Entry, digest, without_positions};
use crate::diagnostics::Diagnostic;

/// The rules whose messages have changed since. Their old words cannot be made again, so their entries go by place alone.
const REWORDED: [&str; 2] = ["api-version", "autoscaler"];
const ANY_WORDING: &str = "any";

/// Reads the digest of an entry from a version 1 file.
pub fn convert(entry: &mut Entry) {
    entry.wording = std::mem::take(&mut entry.fault);
    if REWORDED.contains(&entry.rule.as_str()) {
        entry.wording = ANY_WORDING.to_owned();
    }
}

/// The entries that version 1 would have written for a finding whose own entry is `entry`.
pub fn entries(diagnostic: &Diagnostic, entry: &Entry) -> Vec<Entry> {
    // A doubt adds a word.
    let certain = diagnostic.message.replace(", so probably ", ", so ");
    let doubted = match certain.rsplit_once(", so ") {
        Some((fault, effect)) => format!("{fault}, so probably {effect}"),
        None => certain.clone(),
    };
    let of_words = |words: String| {
        let value = shown_value(diagnostic);
        digest(&format!("{}\0{value}", without_positions(&words)))
    };
    let wordings = [of_words(certain), of_words(doubted), ANY_WORDING.to_owned()];
    let with_wording = |wording| Entry {
        fault: String::new(),
        wording,
        ..entry.clone()
    };
    wordings.map(with_wording).into()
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
