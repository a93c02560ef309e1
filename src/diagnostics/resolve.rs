//! Moves the findings in made texts to the lines that caused them. Suppressions, baselines and fixes then work there.

use rayon::prelude::*;

use super::locate::{Locator, helm_source, name_as_written};
use super::made::Substance;
use super::outcomes;
use super::redact::Secrecy;
use crate::check::{Found, doubt};
use crate::model::{Finding, Fix, IN_THIS_RELEASE};
use crate::project::{Build, Project};
use crate::source::Span;

/// `found` is sorted by unit.
pub fn resolve(found: &mut [Found], project: &Project) {
    outcomes::weigh(found, project);
    let units: Vec<&mut [Found]> = found.chunk_by_mut(|a, b| a.unit == b.unit).collect();
    units.into_par_iter().for_each(|of_unit| {
        // It holds on to the unit's text, which would else be made again for each finding.
        let mut locator = Locator::new(project);
        for Found { finding, unit, .. } in of_unit {
            let is_made = |span: Span| project.store.maker(span.file).is_some();
            if is_made(finding.span) {
                move_to_cause(finding, &mut locator);
            }
            for (span, _) in finding
                .related
                .iter_mut()
                .filter(|(span, _)| is_made(*span))
            {
                *span = locator
                    .cause(*span, true)
                    .map_or(*span, |cause| cause.start);
            }
            let build = project
                .sources()
                .get(*unit)
                .and_then(|it| it.build.as_deref());
            if let Some(build) = build.filter(|build| build.rendering().is_some()) {
                // A name from the command line has no file.
                if locator
                    .open(finding.span.file)
                    .is_some_and(|it| it.file.is_none())
                {
                    finding.span = build.all_inputs().next().unwrap_or(finding.span);
                }
                tie_to_request(finding, build, project);
            }
        }
    });
}

fn move_to_cause(finding: &mut Finding, locator: &mut Locator) -> Option<()> {
    let opened = locator.open(finding.span.file)?;
    let text = opened.file.as_deref()?;
    let made = text.made.as_deref()?;
    name_as_written(finding, text);
    finding.written_at = None;
    doubt::weigh_stand_in(finding);
    // Only the made text shows that a value is a credential, whatever its key is called among the values.
    let hidden = opened.hidden(locator.project);
    let is_secret = hidden
        .overlapping(finding.span.range(), Secrecy::Credential)
        .is_some();
    let cause = locator.cause(finding.span, !is_secret)?;
    finding.with_doubt(made.doubt.clone());
    if made.is_preview || made.is_overridable {
        let others = finding
            .related
            .iter()
            .filter_map(|(span, _)| locator.cause(*span, true));
        let substances: Vec<Substance> = others
            .map(|it| it.substance)
            .chain([cause.substance])
            .collect();
        let is_literal = substances.iter().all(|it| *it == Substance::Literal);
        let is_blank = substances.contains(&Substance::Blank);
        if made.is_preview {
            doubt::weigh_preview(finding, is_literal, is_blank);
        } else {
            doubt::weigh_variables(finding, is_literal, is_blank, made.has_dead_branch);
        }
    }
    locator.mask(finding);
    if let Some(template) = helm_source(text, finding.span).filter(|_| cause.hides_template) {
        finding.message.fault += &format!(" (from {template})");
    }
    finding.fix = finding.fix.take().and_then(|fix| moved(fix, locator));
    // What was printed may not be what was written: `1.30` prints as `1.3`.
    if finding.message.code == "unquoted" && cause.substance == Substance::Value {
        finding.message.help =
            "write the value as a string, and see that the template prints it in quotes".to_owned();
    }
    finding.span = cause.start;
    let beside = cause
        .beside
        .into_iter()
        .map(|(span, label)| (span, label.to_owned()));
    finding.related.splice(0..0, beside);
    let is_shared = |request: &Span| {
        request.file != cause.start.file && !made.values.contains(&cause.start.file)
    };
    let request = made
        .request
        .filter(|it| is_shared(it) && !it.range().is_empty());
    finding
        .related
        .extend(request.map(|it| (it, IN_THIS_RELEASE.to_owned())));
    Some(())
}

/// The same fix on the text that was copied. The lint of its result still has to prove it.
fn moved(fix: Fix, locator: &mut Locator) -> Option<Fix> {
    let mut written = |span| {
        locator
            .cause(span, true)
            .filter(|it| it.is_editable)
            .map(|it| it.start)
    };
    match fix {
        Fix::Quote(span) => written(span).map(Fix::Quote),
        Fix::Replace { within, old, new } => {
            written(within).map(|within| Fix::Replace { within, old, new })
        }
        _ => None,
    }
}

/// A finding is reported only if it touches a given file, which may be any input of its build.
fn tie_to_request(finding: &mut Finding, build: &Build, project: &Project) {
    let is_given = |span: &Span| project.is_requested(span.file);
    if !is_given(&finding.span) && !finding.related.iter().any(|(span, _)| is_given(span)) {
        let input = build.all_inputs().find(is_given);
        finding
            .related
            .extend(input.map(|it| (it, "it is rendered with this".to_owned())));
    }
}
