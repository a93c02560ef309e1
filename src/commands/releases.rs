//! What the choice of a Cluster API release means for an error.

use rustc_hash::FxHashSet;

use crate::check::Checked;
use crate::grammar::version::Release;
use crate::model::{Assumed, Doubt, Finding, Object, RuleId, is_cluster_api_group};
use crate::project::Visit;
use crate::rules::{self, Property, Stage, Versions};
use crate::source::Span;
use crate::tables;

/// `check` gives the unit's findings, for whichever release it is visited with.
pub fn weigh(
    checked: &mut Checked,
    assumed: &Assumed,
    visit: &Visit,
    check: &dyn Fn(&Visit) -> Checked,
) {
    let mut errors: Vec<&mut Finding> = checked
        .found
        .iter_mut()
        .map(|found| &mut found.finding)
        .collect();
    let in_newest: FxHashSet<Span> = errors
        .iter()
        .filter(|error| error.is_certain_error())
        .map(|error| error.span)
        .collect();
    errors.retain(|finding| finding.is_certain_error() && depends_on_release(finding));
    match *assumed {
        Assumed::Pinned(release, ref file) if release < tables::oldest_cluster_api() => {
            for error in errors {
                error.doubt(Doubt::PinOlderThanTables(file.into(), release));
            }
        }
        Assumed::Newest(newest) => {
            // That message says itself which releases serve the version.
            errors.retain(|error| error.rule != RuleId::API_VERSION);
            if !errors.is_empty() {
                name_accepting_releases(errors, &in_newest, newest, visit, check);
            }
        }
        _ => {}
    }
}

fn depends_on_release(finding: &Finding) -> bool {
    let is_ours = finding.object.as_ref().is_some_and(|object| {
        is_cluster_api_group(Object::split_api_version(&object.api_version).0)
    });
    is_ours
        && rules::find(finding.rule)
            .is_some_and(|rule| rule.stage != Stage::Boot && !rule.has(Property::AnyRelease))
}

fn name_accepting_releases(
    errors: Vec<&mut Finding>,
    in_newest: &FxHashSet<Span>,
    newest: Release,
    visit: &Visit,
    check: &dyn Fn(&Visit) -> Checked,
) {
    let mut accepting: Vec<Vec<Release>> = vec![Vec::new(); errors.len()];
    for minor in (tables::oldest_cluster_api().minor..newest.minor).rev() {
        let release = Release::v1(minor);
        let older = visit.with_versions(
            Versions {
                capi: release,
                ..*visit.source.versions
            },
            check,
        );
        let findings = older.found.iter().map(|found| &found.finding);
        // A release that refuses more, such as the API version itself, is no better home for the text.
        if findings
            .clone()
            .any(|finding| finding.is_certain_error() && !in_newest.contains(&finding.span))
        {
            break;
        }
        let faulted: FxHashSet<Span> = findings
            .filter(|finding| finding.is_certain_error())
            .map(|error| error.span)
            .collect();
        for (error, releases) in errors.iter().zip(&mut accepting) {
            if !faulted.contains(&error.span) {
                releases.push(release);
            }
        }
    }
    for (error, releases) in errors.into_iter().zip(accepting) {
        let range = match releases[..] {
            [] => continue,
            [only] => format!("{only} accepts"),
            [last, .., first] => format!("{first} to {last} accept"),
        };
        error.message.help +=
            &format!("; Cluster API {range} this, so give --capi-version if that is what you run");
    }
}
