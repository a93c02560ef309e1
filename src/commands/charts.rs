//! The charts that releases need, and that are not at hand.

use smol_str::SmolStr;

use crate::diagnostics::{Location, Locator};
use crate::expand::helm::Wanted;
use crate::model::{Skipped, Unchecked};
use crate::project::{Files, Project, Request};
use crate::settings::Settings;
use crate::source::Span;

pub struct MissingChart {
    pub chart: Wanted,
    pub location: Location,
}

/// `capilint get charts`
pub fn get_charts(request: &Request, settings: &Settings, files: &dyn Files) -> Vec<MissingChart> {
    let request = Request {
        looks_far: true,
        ..request.clone()
    };
    missing(&Project::open(&request, settings, files))
}

/// Where a span is written, if that is in a given file.
fn given_place(span: Span, project: &Project, locator: &mut Locator) -> Option<Location> {
    let location = locator.location(span)?;
    let is_given = project.is_requested(project.store.id(&location.path));
    is_given.then_some(location)
}

/// Each once for each line that asks for it.
fn missing(project: &Project) -> Vec<MissingChart> {
    let mut locator = Locator::new(project);
    let located = |chart: &Wanted| {
        let location = given_place(chart.span, project, &mut locator)?;
        let chart = chart.clone();
        Some(MissingChart { chart, location })
    };
    let mut all: Vec<_> = project.builds.wanted.iter().filter_map(located).collect();
    let key = |it: &MissingChart| {
        let chart = (it.chart.name.clone(), it.chart.version.clone());
        (it.location.file.clone(), it.location.start, chart)
    };
    all.sort_by_cached_key(key);
    all.dedup_by_key(|it| key(it));
    all
}

/// A release with no chart must never pass for checked.
pub fn skipped(project: &Project) -> Vec<Skipped> {
    let skipped = |why: Unchecked, what: Option<SmolStr>, at: Location| Skipped {
        why,
        file: Some(at.file.into()),
        what: what.map(|name| ("chart".into(), name)),
        line: Some(at.start.line),
    };
    let missing = missing(project).into_iter();
    let missing = missing.map(|it| skipped(Unchecked::NoChart, Some(it.chart.name), it.location));
    let mut locator = Locator::new(project);
    let elsewhere = project.builds.elsewhere.iter();
    let elsewhere = elsewhere.filter_map(|span| given_place(*span, project, &mut locator));
    let why = Unchecked::Unmade("release whose chart cannot be read here");
    missing
        .chain(elsewhere.map(|at| skipped(why.clone(), None, at)))
        .collect()
}
