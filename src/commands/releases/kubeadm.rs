//! A kubeadm file that names no release is read by the one that the files around it name.

use rustc_hash::FxHashSet;

use super::{Check, errors, is_about_cluster_api};
use crate::check::Checked;
use crate::model::{Doubt, Finding};
use crate::project::{Project, Visit};
use crate::rules::Versions;

/// Sets aside what only a lack of release raises, if the nearest release accepts it. It never adds a finding.
pub fn weigh(checked: &mut Checked, visit: &Visit, project: &Project, check: Check) {
    let is_open = |finding: &Finding| {
        matches!(
            finding.doubt,
            Some(Doubt::FileNamesNoRelease | Doubt::UnknownRelease)
        ) && !is_about_cluster_api(finding)
    };
    if !errors(checked).any(|error| is_open(error)) {
        return;
    }
    let Some((release, file)) = project.kubernetes_near(visit.source.shown_path()) else {
        return;
    };
    let versions = Versions {
        kubernetes: Some(release),
        ..*visit.source.versions
    };
    let found = visit.with_versions(versions, check).found;
    let faulted = FxHashSet::from_iter(found.iter().map(|at| (at.finding.rule, at.finding.span)));
    for error in errors(checked) {
        if is_open(error) && !faulted.contains(&(error.rule, error.span)) {
            let file = project.name(file).into();
            error.doubt = Some(Doubt::NearbyReleaseAccepts(file, release));
        }
    }
}
