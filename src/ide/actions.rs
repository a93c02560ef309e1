//! The edits that an editor can offer for a finding.

use std::ops::Range;
use std::path::Path;

use super::state::State;
use crate::commands;
use crate::diagnostics::Diagnostic;
use crate::diagnostics::edits::Edit;
use crate::grammar::spelling;
use crate::model::RuleId;
use crate::source::Text;

pub struct Action {
    pub title: String,
    pub edit: Edit,
    /// It is proved to change nothing else.
    pub is_safe: bool,
}

/// `text` is that of the finding's file, and `place` its bytes there.
pub fn quick_fixes(
    state: State,
    finding: &Diagnostic,
    text: &Text,
    place: Range<usize>,
) -> Vec<Action> {
    let mut actions = Vec::new();
    if !finding.edits.is_empty() {
        let title = format!("Fix: {}", finding.help);
        actions.extend(safe_fix(
            state,
            &finding.location.path,
            Some(finding),
            text,
            title,
        ));
    }
    if actions.is_empty() {
        actions.extend(respelling(finding, text, place.clone()));
    }
    actions.extend(suppression(finding, text, place));
    actions
}

pub fn fix_all(state: State, path: &Path, text: &Text) -> Option<Action> {
    safe_fix(state, path, None, text, "Apply every safe fix".to_owned())
}

fn safe_fix(
    state: State,
    path: &Path,
    only: Option<&Diagnostic>,
    text: &Text,
    title: String,
) -> Option<Action> {
    let fixed = commands::fix_file(
        state.workspace,
        state.request,
        state.settings,
        state.files,
        path,
        only,
    )?;
    Some(Action {
        title,
        edit: difference(text.as_str(), Text::decode(fixed).as_str()),
        is_safe: true,
    })
}

/// The one edit of whole lines that makes `new` of `old`.
fn difference(old: &str, new: &str) -> Edit {
    fn shared<'a>(a: impl Iterator<Item = &'a str>, b: impl Iterator<Item = &'a str>) -> usize {
        a.zip(b)
            .take_while(|(a, b)| a == b)
            .map(|(line, _)| line.len())
            .sum()
    }
    let start = shared(old.split_inclusive('\n'), new.split_inclusive('\n'));
    let end = shared(
        old[start..].split_inclusive('\n').rev(),
        new[start..].split_inclusive('\n').rev(),
    );
    Edit {
        range: start..old.len() - end,
        text: new[start..new.len() - end].to_owned(),
    }
}

/// Puts the name that the help offers in the place of the word that is a slip for it.
fn respelling(finding: &Diagnostic, text: &Text, place: Range<usize>) -> Option<Action> {
    let meant = spelling::offered_by(&finding.help)?;
    let written = text.as_str().get(place.clone())?;
    let words = written.split(|c: char| " \"',=:{}[]".contains(c));
    let slip = spelling::nearest(meant, words.filter(|word| *word != meant))?;
    let start = place.start + (slip.as_ptr() as usize - written.as_ptr() as usize);
    Some(Action {
        title: format!("Write `{meant}`"),
        edit: Edit {
            range: start..start + slip.len(),
            text: meant.to_owned(),
        },
        is_safe: false,
    })
}

/// A comment of its own above the line, which covers what that line starts.
fn suppression(finding: &Diagnostic, text: &Text, place: Range<usize>) -> Option<Action> {
    let has_no_comments = text.as_str().trim_start().starts_with('{')
        && !text.as_str().trim_start().starts_with("{{");
    if has_no_comments || [RuleId::SUPPRESSION, RuleId::YAML_SYNTAX].contains(&finding.rule) {
        return None;
    }
    let line = text.line_range(text.line_of(place.start));
    let written = &text.as_str()[line.clone()];
    let indent = &written[..written.len() - written.trim_start().len()];
    let ending = if text.as_str().contains("\r\n") {
        "\r\n"
    } else {
        "\n"
    };
    Some(Action {
        title: format!("Suppress {} here", finding.rule),
        edit: Edit {
            range: line.start..line.start,
            text: format!("{indent}# capilint: ignore[{}]{ending}", finding.rule),
        },
        is_safe: false,
    })
}
