//! `capilint upgrade`: lints the repository at each minor on the way, and keeps what is new.

use std::cell::LazyCell;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::lint::{check_units, lint_project};
use crate::diagnostics::{self, Diagnostic, Locator, Reach, Report};
use crate::grammar::version::Release;
use crate::model::{CLUSTER_API, Finding, Kind, Object, ObjectName, RuleId, Severity};
use crate::project::{FileRole, Files, Project, Request, Visit, version_path};
use crate::rules::Registry;
use crate::settings::Settings;
use crate::source::Span;
use crate::tables::{self, providers::Provider};
use crate::view::{self, Machines};
use smol_str::SmolStr;

pub struct Upgrade {
    /// Each finding has the release that brings it.
    pub report: Report,
    /// Cluster API or a provider; `None` for Kubernetes.
    pub product: Option<&'static str>,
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

/// A release to get to.
#[derive(Clone, Copy)]
pub enum Goal {
    Kubernetes(Release),
    ClusterApi(Release),
    Provider(&'static Provider, Release),
}

impl Goal {
    fn product(self) -> Option<&'static str> {
        match self {
            Self::Kubernetes(_) => None,
            Self::ClusterApi(_) => Some(CLUSTER_API),
            Self::Provider(provider, _) => Some(provider.name),
        }
    }

    /// The releases after the oldest that runs today. Where that is not known, only the goal itself.
    fn steps(self, today: &Project) -> Vec<Release> {
        let stated = today.sources().iter().map(|source| &source.versions);
        let (oldest, to) = match self {
            Self::Kubernetes(to) => (today.visit(&oldest_release).into_iter().flatten().min(), to),
            Self::ClusterApi(to) => (stated.filter_map(|it| it.named_capi).min(), to),
            Self::Provider(provider, to) => {
                let oldest = stated
                    .filter_map(|it| it.providers.named(provider.name))
                    .min();
                let mut steps = provider.releases();
                steps.retain(|&step| {
                    step <= to && oldest.map_or(step == to, |oldest| step > oldest)
                });
                return steps;
            }
        };
        let first = oldest.map_or(to, Release::next).max(Release::v1(
            to.minor.saturating_sub(crate::limits::UPGRADE_STEPS),
        ));
        // Of older releases, too little is known to tell them apart.
        let first = match self {
            Self::ClusterApi(_) => first.max(tables::oldest_cluster_api()),
            _ => first,
        };
        (first.minor..=to.minor).map(Release::v1).collect()
    }
}

pub fn upgrade(request: &Request, settings: &Settings, files: &dyn Files, goal: Goal) -> Upgrade {
    let request = Request {
        looks_far: true,
        ..request.clone()
    };
    let today = Project::open(&request, settings, files);
    let mut report = lint_project(&today);
    let mut seen: FxHashSet<Identity> = report.diagnostics.iter().flat_map(identities).collect();
    let steps = goal.steps(&today);
    let mut found = Vec::new();
    for &release in &steps {
        let mut settings = settings.clone();
        match goal.product() {
            Some(product) => settings.upgraded = Some((product, release)),
            None => settings.raised_to = Some(release),
        }
        for (mut diagnostic, clusters) in
            lint_with_clusters(&Project::open(&request, &settings, files))
        {
            let known = seen.len();
            seen.extend(identities(&diagnostic));
            if seen.len() > known && diagnostic.rule != RuleId::SUPPRESSION {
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
        product: goal.product(),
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
    value: Option<String>,
    /// A fault that one overlay has today may yet lie ahead of another.
    reach: Reach,
}

fn identities(diagnostic: &Diagnostic) -> Vec<Identity> {
    let identity = |reach| Identity {
        reach,
        // The version itself is raised from step to step.
        value: Some(&diagnostic.value)
            .filter(|value| Release::parse(value).is_none())
            .cloned(),
        path: diagnostic.location.path.clone(),
        place: place(diagnostic),
        severity: diagnostic.severity,
        code: diagnostic.code.clone(),
    };
    if diagnostic.reaches.is_empty() {
        return vec![identity(Reach::default())];
    }
    diagnostic.reaches.iter().cloned().map(identity).collect()
}

/// Findings on one place merge, so the clusters behind each are counted first.
fn lint_with_clusters(project: &Project) -> Vec<(Diagnostic, Vec<ClusterId>)> {
    let registry = Registry::new(&|rule| project.settings.is_on(rule.id));
    let (results, behind, _) = check_units(project, &registry, None, &|visit, result| {
        let findings = result.checked.found.iter().map(|found| &found.finding);
        let clusters = LazyCell::new(|| Clusters::of(visit, project));
        let behind = findings.map(|finding| (finding.span, finding.rule, clusters.behind(finding)));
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

/// The cluster that each object of one unit belongs to.
struct Clusters {
    by_name: FxHashMap<ObjectName, ClusterId>,
    /// Sorted by the object's place.
    by_place: Vec<(Span, ClusterId)>,
    /// For a finding that names no object of any.
    first: Option<ClusterId>,
}

impl Clusters {
    fn of(visit: &Visit, project: &Project) -> Self {
        let mut clusters = Self {
            by_name: FxHashMap::default(),
            by_place: Vec::new(),
            first: None,
        };
        let objects = &visit.loaded.unit.objects;
        for object in objects {
            let Some(id) = cluster_of(object, visit, project) else {
                continue;
            };
            if let Some(name) = ObjectName::of(&object.root) {
                clusters.by_name.entry(name).or_insert(id.clone());
            }
            if version_path(object).is_some() {
                clusters.first.get_or_insert(id.clone());
            }
            clusters.by_place.push((object.root.span, id));
        }
        clusters.by_place.sort_by_key(|(span, _)| *span);
        let makes_nodes =
            |object: &Object| version_path(object).is_some() || object.kind.is_node_file();
        if clusters.first.is_none() && objects.iter().any(makes_nodes) {
            let unit = visit.source.path.clone();
            clusters.first = Some(ClusterId { unit, offset: 0 });
        }
        clusters
    }

    fn behind(&self, finding: &Finding) -> Option<ClusterId> {
        let around = |(place, _): &(Span, String)| {
            let after = self
                .by_place
                .partition_point(|(root, _)| (root.file, root.start) <= (place.file, place.start));
            let (root, id) = self.by_place[..after].last()?;
            root.contains(*place).then_some(id)
        };
        let named = finding
            .object
            .as_ref()
            .and_then(|name| self.by_name.get(name));
        let related = || finding.related.iter().find_map(around);
        named.or_else(related).or(self.first.as_ref()).cloned()
    }
}

fn cluster_of(object: &Object, visit: &Visit, project: &Project) -> Option<ClusterId> {
    let cluster = match object.kind {
        Kind::Cluster => object,
        Kind::ClusterClass => return None,
        kind if Machines::KINDS.contains(&kind) => visit.scope.cluster(object).ok()?,
        _ => visit.scope.owner(object).ok()?,
    };
    let name = cluster.metadata().get("name").span();
    let unit = match visit.loaded.role {
        // Overlays of one base are clusters of their own.
        FileRole::Build => visit.source.path.clone(),
        _ => project.store.path(name.file)?,
    };
    Some(ClusterId {
        unit,
        offset: name.start,
    })
}
