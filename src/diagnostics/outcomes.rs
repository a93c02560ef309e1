//! Weighs a finding in one outcome of a template against the other outcomes.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use crate::check::{Found, doubt};
use crate::model::{Course, Doubt, Excerpt, File, RuleId};
use crate::project::Project;
use crate::source::Span;

/// One fault of one template with one set of variables.
#[derive(PartialEq, Eq, Hash)]
struct Fault {
    courses: usize,
    place: Span,
    rule: RuleId,
    code: SmolStr,
}

/// `found` is sorted by unit, and still points into the made texts.
pub fn weigh(found: &mut [Found], project: &Project) {
    for of_unit in found.chunk_by_mut(|a, b| a.unit == b.unit) {
        let is_for_another_release = excerpt_of(of_unit[0].unit, project)
            .is_some_and(|it| it.has_twin)
            && of_unit
                .iter()
                .any(|it| it.finding.rule == RuleId::API_VERSION);
        if is_for_another_release {
            of_unit
                .iter_mut()
                .for_each(|it| it.finding.doubt = Some(Doubt::ForAnotherRelease));
        }
    }
    let mut faults: FxHashMap<Fault, (&Excerpt, BTreeSet<usize>, Vec<usize>)> =
        FxHashMap::default();
    let mut text: Option<Arc<File>> = None;
    for (position, Found { finding, unit, .. }) in found.iter().enumerate() {
        let Some(excerpt) = excerpt_of(*unit, project).filter(|it| it.courses.len() > 1) else {
            continue;
        };
        text = text
            .filter(|it| it.id == finding.span.file)
            .or_else(|| project.store.open(finding.span.file).ok());
        let Some(place) = text.as_ref().and_then(|text| place_of(finding.span, text)) else {
            continue;
        };
        let fault = Fault {
            courses: excerpt.courses.as_ptr().addr(),
            place,
            rule: finding.rule,
            code: finding.message.code.clone(),
        };
        let (_, courses, positions) =
            faults
                .entry(fault)
                .or_insert((excerpt, BTreeSet::new(), Vec::new()));
        courses.insert(excerpt.course);
        positions.push(position);
    }
    for (fault, (excerpt, faulty, positions)) in faults {
        let courses = &excerpt.courses;
        let is_a_choice_of_api = fault.rule == RuleId::API_VERSION
            && courses.iter().any(|it| it.reads(fault.place).is_none());
        if is_a_choice_of_api {
            // Only a version that no release has is certain.
            for position in positions {
                let finding = &mut found[position].finding;
                finding.doubt = finding.doubt.take().map(|_| Doubt::ForAnotherRelease);
            }
        } else if !is_in_every_course(fault.place, &faulty, courses) {
            let has_one_cause = has_one_cause(&faulty, courses);
            for position in positions {
                doubt::weigh_outcome(&mut found[position].finding, has_one_cause);
            }
        }
    }
}

fn excerpt_of<'a>(unit: usize, project: &'a Project) -> Option<&'a Excerpt> {
    project.sources().get(unit)?.excerpt()
}

/// The byte of the template at which a span starts, or the last one before it.
fn place_of(span: Span, text: &File) -> Option<Span> {
    let (map, start) = (&text.made.as_ref()?.map, span.start as usize);
    let at = |start: usize| {
        map.within(start..start + 1)
            .find_map(|(part, it)| it.template.filter(|_| !part.is_empty()))
    };
    let place = at(start).or_else(|| at(start.checked_sub(1)?))?;
    Some(Span::new(
        place.file,
        place.start as usize,
        place.start as usize,
    ))
}

/// Among those that write the place. A document that cannot be read hides all but its own fault.
fn is_in_every_course(place: Span, faulty: &BTreeSet<usize>, courses: &[Course]) -> bool {
    let is_about_reading = faulty
        .iter()
        .all(|it| courses[*it].reads(place) == Some(false));
    let mut all = courses.iter().enumerate();
    all.all(|(position, course)| match course.reads(place) {
        Some(is_sound) if is_sound || is_about_reading => faulty.contains(&position),
        _ => true,
    })
}

/// Whether it shows just when one condition goes one way.
fn has_one_cause(faulty: &BTreeSet<usize>, courses: &[Course]) -> bool {
    let guesses = faulty.first().map_or(&[][..], |it| &courses[*it].guesses);
    guesses.iter().any(|guess| {
        let mut all = courses.iter().enumerate();
        all.all(|(position, course)| course.guesses.contains(guess) == faulty.contains(&position))
    })
}
