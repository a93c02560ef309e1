//! Leads from a place in a made text to the line that a person can change: a value's, or a template's.

use std::ops::Range;
use std::sync::Arc;

use crate::limits;
use crate::model::{File, Made};
use crate::source::{FileId, How, Provenance, Span};

/// A script may show dozens of values. This many are pointed at.
const MOST_VALUES: usize = 3;

pub type Open<'a> = &'a mut dyn FnMut(FileId) -> Option<Arc<File>>;

/// What the text at a place is made of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Substance {
    /// The template's own text.
    Literal,
    Value,
    /// An action there printed nothing.
    Blank,
}

pub struct Cause {
    pub start: Span,
    pub beside: Vec<(Span, &'static str)>,
    pub substance: Substance,
    /// The text at `start` is what was printed, so that a fix may edit it.
    pub is_editable: bool,
    /// Its template is in a chart that cannot be shown.
    pub hides_template: bool,
}

/// `None` if the span is in no made text. Without `shows_values`, it leads only to the template.
pub fn cause(span: Span, shows_values: bool, open: Open) -> Option<Cause> {
    let mut cause = one_step(span, shows_values, open)?;
    // The value may itself come from a rendering, as where one chart makes Applications for another.
    for _ in 0..limits::CHART_DEPTH {
        let Some(outer) = one_step(cause.start, shows_values, open) else {
            break;
        };
        cause.start = outer.start;
        cause.is_editable &= outer.is_editable;
    }
    Some(cause)
}

fn one_step(span: Span, shows_values: bool, open: Open) -> Option<Cause> {
    let file = open(span.file)?;
    let made = file.made.as_deref()?;
    let text = file.text.as_str();
    let range = (span.start as usize).min(text.len())..(span.end as usize).min(text.len());
    let mut parts: Vec<(Range<usize>, Provenance)> = made.map.within(range.clone()).collect();
    parts.extend(blanks_after_key(range.end, text, made));
    if parts.is_empty() {
        // A syntax error may lie between two characters.
        parts.extend(made.map.within(range.start..range.start + 1));
        parts.extend(made.map.within(range.start.saturating_sub(1)..range.start));
    }
    let substance = substance(&parts);
    parts.retain(|(part, it)| {
        !text[part.clone()].trim().is_empty() || it.how != How::Literal || range.is_empty()
    });
    let mut is_shown = |span: &Span| {
        open(span.file)
            .is_some_and(|it| !made.foreign.iter().any(|other| it.path.starts_with(other)))
    };
    let mut values: Vec<(Range<usize>, Provenance)> = Vec::new();
    for (part, provenance) in parts.iter().filter(|_| shows_values) {
        let is_new = values
            .iter()
            .all(|(_, known)| known.value != provenance.value);
        if values.len() < MOST_VALUES
            && is_new
            && provenance.value.as_ref().is_some_and(&mut is_shown)
        {
            values.push((part.clone(), *provenance));
        }
    }
    // The first line of a block is only its header.
    let body = text[range.clone()].find('\n').map(|at| range.start + at);
    let has_own_lines = body.is_some_and(|body| {
        let mut later = parts.iter().filter(|(part, _)| part.end > body);
        later.any(|(part, it)| {
            it.how == How::Literal && !text[part.start.max(body)..part.end].trim().is_empty()
        })
    });
    let template = match (&values[..], has_own_lines) {
        ([(_, only)], false) => only.template,
        _ => parts.iter().find_map(|(_, provenance)| provenance.template),
    };
    let shown_template = template.filter(&mut is_shown);
    let mut cause = Cause {
        start: span,
        beside: Vec::new(),
        substance,
        is_editable: false,
        hides_template: template != shown_template,
    };
    match (&values[..], shown_template) {
        ([(part, only)], _) if !has_own_lines || shown_template.is_none() => {
            let value = only.value?;
            cause.start = line_in_value(value, part, &file, open).unwrap_or(value);
            cause.is_editable = only.how == How::Copied;
            cause
                .beside
                .extend(shown_template.map(|it| (it, "the template prints it here")));
        }
        (_, template) => {
            cause.start = template.or(made.request)?;
            cause.is_editable = substance == Substance::Literal && template.is_some();
            let values = values.iter().filter_map(|(_, provenance)| provenance.value);
            cause
                .beside
                .extend(values.map(|it| (it, "it holds this value")));
        }
    }
    Some(cause)
}

fn substance(parts: &[(Range<usize>, Provenance)]) -> Substance {
    match parts {
        _ if parts
            .iter()
            .any(|(part, it)| part.is_empty() && it.how != How::Literal) =>
        {
            Substance::Blank
        }
        [(_, only)] if only.how == How::Literal => Substance::Literal,
        _ => Substance::Value,
    }
}

/// A field whose value printed as nothing is reported at its key.
fn blanks_after_key(end: usize, text: &str, made: &Made) -> Vec<(Range<usize>, Provenance)> {
    let rest = text[end..].split('\n').next().unwrap_or_default();
    if !matches!(rest.trim(), ":" | "") {
        return Vec::new();
    }
    let parts = made.map.within(end..end + rest.len());
    parts
        .filter(|(part, _)| part.is_empty() && part.start > end)
        .collect()
}

/// Where a part of a made text stands within a value of several lines.
fn line_in_value(value: Span, part: &Range<usize>, made: &File, open: Open) -> Option<Span> {
    let file = open(value.file)?;
    let written = file.text.as_str().get(value.range())?;
    let line = made.text.line_range(made.text.line_of(part.start));
    let printed = &made.text.as_str()[line.clone()];
    let wanted = printed.trim();
    let mut start = value.start as usize + written.find('\n')? + 1;
    let column =
        (part.start - line.start).checked_sub(printed.len() - printed.trim_start().len())?;
    for own in written.split_inclusive('\n').skip(1) {
        if !wanted.is_empty() && own.trim() == wanted {
            let at = start + own.len() - own.trim_start().len() + column;
            return Some(Span::new(
                value.file,
                at,
                at + (part.end.min(line.end) - part.start),
            ));
        }
        start += own.len();
    }
    None
}
