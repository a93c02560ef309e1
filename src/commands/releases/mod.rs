//! An error must hold for every release that may be the one that runs.

pub mod floor;
mod kubeadm;

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use crate::check::Checked;
use crate::grammar::version::Release;
use crate::model::{
    CLUSTER_API, Doubt, Evidence, Finding, Object, RuleId, Severity, is_cluster_api_group,
};
use crate::project::{Project, Visit};
use crate::rules::{self, Property, Stage, Versions};
use crate::source::Span;
use crate::tables::{self, providers, retired, support};

/// Gives the unit's findings, for whichever releases it is visited with.
type Check<'a> = &'a dyn Fn(&Visit) -> Checked;

pub fn weigh(checked: &mut Checked, visit: &Visit, project: &Project, check: Check) {
    kubeadm::weigh(checked, visit, project, check);
    if !errors(checked).any(|error| is_about_cluster_api(error)) {
        return;
    }
    let floor = floor::with_relatives(&visit.loaded.unit.objects, visit.scope);
    let floor = floor.or_else(|| floor::by_users(visit, project));
    let assumed = project.assumed_release(visit.source, floor);
    let oldest = match assumed.evidence {
        Evidence::Range(floor) => floor,
        _ => Some(assumed.release),
    };
    let is_exact = !matches!(assumed.evidence, Evidence::Range(_));
    weigh_retired(checked, visit, oldest, is_exact);
    weigh_private_builds(checked, visit, project);
    if is_exact {
        weigh_unknown_kubernetes(checked, visit, assumed.release, check);
    } else {
        weigh_older_releases(checked, visit, oldest, check);
    }
    if is_exact && assumed.release < tables::oldest_cluster_api() {
        let doubt = match assumed.evidence {
            Evidence::Pinned(file) => Doubt::PinOlderThanTables(file.into(), assumed.release),
            _ => Doubt::ReleaseOutsideTables(assumed.release),
        };
        for error in errors(checked).filter(|error| depends_on_release(error)) {
            error.doubt(doubt.clone());
        }
    }
}

/// Those with a doubt too.
fn errors(checked: &mut Checked) -> impl Iterator<Item = &mut Finding> {
    let findings = checked.found.iter_mut().map(|found| &mut found.finding);
    findings.filter(|finding| finding.severity == Severity::Error)
}

fn is_about_cluster_api(finding: &Finding) -> bool {
    finding.object.as_ref().is_some_and(|object| {
        is_cluster_api_group(Object::split_api_version(&object.api_version).0)
    })
}

/// Which releases serve an API version is known further back than the tables go.
fn depends_on_release(finding: &Finding) -> bool {
    is_about_cluster_api(finding)
        && finding.rule != RuleId::API_VERSION
        && rules::find(finding.rule)
            .is_some_and(|rule| rule.stage != Stage::Boot && !rule.has(Property::AnyRelease))
}

/// An object of the unit with a finding's API version and kind.
fn object_like<'v>(finding: &Finding, visit: &Visit<'v>) -> Option<&'v Object> {
    let name = finding.object.as_ref()?;
    let mut objects = visit.loaded.unit.of_kind(&name.kind);
    objects.find(|object| object.root.text_at("apiVersion") == Some(&name.api_version))
}

/// An API version that only newer releases have dropped is a warning, once in each file.
fn weigh_retired(checked: &mut Checked, visit: &Visit, oldest: Option<Release>, is_exact: bool) {
    let mut said: FxHashSet<(_, &str, SmolStr)> = FxHashSet::default();
    checked.found.retain_mut(|found| {
        let finding = &mut found.finding;
        let is_unserved =
            finding.rule == RuleId::API_VERSION && finding.message.code == "not-served";
        let Some(object) = object_like(finding, visit).filter(|_| is_unserved) else {
            return true;
        };
        let product = match providers::kind_of(object) {
            Some(kind) if visit.source.versions.providers.of(kind).is_none() => kind.provider,
            None if object.kind.is_cluster_api() && !is_exact => CLUSTER_API,
            _ => return true,
        };
        let last = retired::last_served(product, object).map(|last| last.capi);
        if (product == CLUSTER_API && last.is_none()) || (last.is_some() && oldest > last) {
            return true;
        }
        // The providers of an old Cluster API are as old as it is.
        if is_exact && oldest < Some(tables::oldest_cluster_api()) {
            return false;
        }
        finding.doubt(Doubt::OlderReleaseMayRun);
        said.insert((finding.span.file, product, object.version.clone()))
    });
}

fn weigh_private_builds(checked: &mut Checked, visit: &Visit, project: &Project) {
    let mut pinned = None;
    for error in errors(checked) {
        if let Some(Doubt::ProviderMayHaveField(provider)) = error.doubt
            && pinned
                .get_or_insert_with(|| project.pinned(visit.source))
                .has_private_build_of(provider)
        {
            error.doubt = Some(Doubt::PrivateBuild);
        }
    }
}

/// Where a manifest names no Kubernetes version, it is one that the management cluster can run.
fn weigh_unknown_kubernetes(checked: &mut Checked, visit: &Visit, capi: Release, check: Check) {
    let is_open = |finding: &Finding| {
        finding.doubt == Some(Doubt::UnknownRelease) && is_about_cluster_api(finding)
    };
    let Some(supported) = support::kubernetes_for(capi) else {
        return;
    };
    if !errors(checked).any(|error| is_open(error)) {
        return;
    }
    let mut faulted = FxHashSet::default();
    for kubernetes in [supported.first, supported.last] {
        let versions = Versions {
            kubernetes,
            ..*visit.source.versions
        };
        let found = visit.with_versions(versions, check).found;
        faulted.extend(found.iter().map(|at| (at.finding.rule, at.finding.span)));
    }
    checked.found.retain(|at| {
        !is_open(&at.finding) || faulted.contains(&(at.finding.rule, at.finding.span))
    });
}

/// Lowers each error that an older release accepts, as far back as the manifests allow.
fn weigh_older_releases(
    checked: &mut Checked,
    visit: &Visit,
    floor: Option<Release>,
    check: Check,
) {
    let certain = |checked: &mut Checked| -> FxHashSet<Span> {
        errors(checked)
            .filter(|error| error.is_certain_error())
            .map(|error| error.span)
            .collect()
    };
    let in_newest = certain(checked);
    let mut open: Vec<(&mut Finding, Vec<Release>)> = errors(checked)
        .filter(|error| error.is_certain_error() && depends_on_release(error))
        .map(|error| (error, Vec::new()))
        .collect();
    if open.is_empty() {
        return;
    }
    let oldest = tables::oldest_cluster_api().max(floor.unwrap_or(Release::v1(0)));
    for capi in (oldest.minor..visit.source.versions.capi.minor)
        .rev()
        .map(Release::v1)
    {
        let versions = Versions {
            capi,
            ..*visit.source.versions
        };
        let faulted = certain(&mut visit.with_versions(versions, check));
        // A release that refuses more, such as a field that came later, is no better home for the text.
        if !faulted.is_subset(&in_newest) {
            break;
        }
        for (error, accepting) in &mut open {
            if !faulted.contains(&error.span) {
                accepting.push(capi);
            }
        }
    }
    for (error, accepting) in open {
        if let Some((&last, &first)) = accepting.first().zip(accepting.last()) {
            error.doubt(Doubt::OlderReleasesAccept(first, last));
        }
    }
}
