//! `capilint upgrade`: lints every cluster at each minor on the way, and keeps what is new.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::lint::{check_units, lint_project};
use crate::diagnostics::{self, Diagnostic, Locator, Report};
use crate::grammar::version::Release;
use crate::model::{Finding, Kind, Object, ObjectName, RuleId, Severity};
use crate::project::{FileRole, Files, Project, Request, Visit, version_path};
use crate::settings::Settings;
use crate::source::Span;
use crate::view::{self, Machines};
use smol_str::SmolStr;

pub struct Upgrade {
    /// Each finding has the release that brings it.
    pub report: Report,
    /// The minors on the way.
    pub steps: Vec<Release>,
    /// For each finding, in step with the report: the clusters that it holds up.
    pub clusters: Vec<Vec<ClusterId>>,
}

/// Tells one cluster from another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ClusterId {
    unit: Arc<Path>,
    /// Where its name is written; 0 if no Cluster is among the inputs.
    offset: u32,
}

pub fn upgrade(request: &Request, settings: &Settings, files: &dyn Files, to: Release) -> Upgrade {
    let request = Request {
        looks_far: true,
        ..request.clone()
    };
    let today = Project::open(&request, settings, files);
    let mut report = lint_project(&today);
    let mut seen: FxHashSet<Identity> = report.diagnostics.iter().map(identity).collect();
    let oldest = today.visit(&oldest_release).into_iter().flatten().min();
    let first = oldest.map_or(to, Release::next).max(Release::v1(
        to.minor.saturating_sub(crate::limits::UPGRADE_STEPS),
    ));
    let steps: Vec<Release> = (first.minor..=to.minor).map(Release::v1).collect();
    let mut found = Vec::new();
    for &release in &steps {
        let mut settings = settings.clone();
        settings.raised_to = Some(release);
        for (mut diagnostic, clusters) in
            lint_with_clusters(&Project::open(&request, &settings, files))
        {
            if seen.insert(identity(&diagnostic)) && diagnostic.rule != RuleId::SUPPRESSION {
                diagnostic.release = Some(release);
                found.push((diagnostic, clusters));
            }
        }
    }
    found.sort_by_cached_key(|(diagnostic, _)| {
        (diagnostic.location.file.clone(), place(diagnostic))
    });
    // A file that cannot be read is not ready for any release.
    let mut unread = std::mem::take(&mut report.diagnostics);
    unread
        .retain(|diagnostic| [RuleId::YAML_SYNTAX, RuleId::INPUT_LIMIT].contains(&diagnostic.rule));
    report.unreadable.extend(unread.iter().map(|fault| {
        format!(
            "cannot read {}:{}: {}",
            fault.location.file, fault.location.start.line, fault.message
        )
    }));
    let clusters;
    (report.diagnostics, clusters) = found.into_iter().unzip();
    Upgrade {
        report,
        steps,
        clusters,
    }
}

fn oldest_release(visit: &Visit) -> Option<Release> {
    let release = |object: &Object| {
        let written = view::release(object.root().at(version_path(object)?)).ok();
        written.or(visit.source.versions.kubernetes)
    };
    let objects = visit.loaded.unit.objects.iter();
    objects
        .filter_map(release)
        .filter(|release| release.major == 1)
        .min()
}

/// Line, column and rule.
type Place = (usize, usize, RuleId);

fn place(diagnostic: &Diagnostic) -> Place {
    let start = diagnostic.location.start;
    (start.line, start.column, diagnostic.rule)
}

/// What makes a finding the same one from release to release.
#[derive(PartialEq, Eq, Hash)]
struct Identity {
    path: Arc<Path>,
    place: Place,
    severity: Severity,
    code: SmolStr,
}

fn identity(diagnostic: &Diagnostic) -> Identity {
    Identity {
        path: diagnostic.location.path.clone(),
        place: place(diagnostic),
        severity: diagnostic.severity,
        code: diagnostic.code.clone(),
    }
}

/// Findings on one place merge, so the clusters behind each are counted first.
fn lint_with_clusters(project: &Project) -> Vec<(Diagnostic, Vec<ClusterId>)> {
    let (results, behind) = check_units(project, &|visit, result| {
        let findings = result.checked.found.iter().map(|found| &found.finding);
        let behind = findings.map(|finding| {
            (
                finding.span,
                finding.rule,
                cluster_of(finding, visit, project),
            )
        });
        Some(behind.collect::<Vec<_>>())
    });
    let mut by_span: FxHashMap<(Span, RuleId), Vec<ClusterId>> = FxHashMap::default();
    for (span, rule, cluster) in behind.into_iter().flatten() {
        by_span.entry((span, rule)).or_default().extend(cluster);
    }
    let mut by_span: Vec<_> = by_span.into_iter().collect();
    by_span.sort_by_key(|(key, _)| *key);
    let mut locator = Locator::new(project);
    let mut by_place: FxHashMap<(Arc<Path>, Place), Vec<ClusterId>> = FxHashMap::default();
    for ((span, rule), clusters) in by_span {
        if let Some(at) = locator.location(span) {
            by_place
                .entry((at.path, (at.start.line, at.start.column, rule)))
                .or_default()
                .extend(clusters);
        }
    }
    let with_clusters = |diagnostic: Diagnostic| {
        let clusters = by_place.get(&(diagnostic.location.path.clone(), place(&diagnostic)));
        (diagnostic, clusters.cloned().unwrap_or_default())
    };
    diagnostics::report(results, project)
        .diagnostics
        .into_iter()
        .map(with_clusters)
        .collect()
}

fn cluster_of(finding: &Finding, visit: &Visit, project: &Project) -> Option<ClusterId> {
    let objects = &visit.loaded.unit.objects;
    let is_named = |object: &&Object| {
        finding.object.is_some() && ObjectName::of(&object.root) == finding.object
    };
    let is_related = |object: &&Object| {
        let mut places = finding.related.iter();
        object.kind != Kind::ClusterClass
            && places.any(|(place, _)| object.root.span.contains(*place))
    };
    let cluster = |object: &Object| match object.kind {
        Kind::Cluster => Some(object.metadata().get("name").span()),
        kind if Machines::KINDS.contains(&kind) => Some(
            visit
                .scope
                .cluster(object)
                .ok()?
                .metadata()
                .get("name")
                .span(),
        ),
        _ => Some(
            visit
                .scope
                .owner(object)
                .ok()?
                .metadata()
                .get("name")
                .span(),
        ),
    };
    let involved = objects
        .iter()
        .filter(is_named)
        .chain(objects.iter().filter(is_related));
    let users = objects
        .iter()
        .filter(|object| version_path(object).is_some());
    let own = visit.source.path.clone();
    let (unit, offset) = match involved.chain(users.clone()).find_map(cluster) {
        // Overlays of one base are clusters of their own.
        Some(name) if visit.loaded.role == FileRole::Build => (own, name.start),
        Some(name) => (project.store.path(name.file)?, name.start),
        None if users.count() > 0 || objects.iter().any(|object| object.kind.is_node_file()) => {
            (own, 0)
        }
        None => return None,
    };
    Some(ClusterId { unit, offset })
}
