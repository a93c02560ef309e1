//! Validates an object before the other rules see it: its type, then its fields against its shape.

mod alternatives;
mod defaulting;
mod found_crd;
mod provider;
mod report;
mod server_side;
mod types;

use std::sync::Arc;

use defaulting::{is_excused, is_lost_in_round_trip};
use provider::Candidates;
use report::report;
use types::{unknown_kind, unserved};

use super::context::Versions;
use crate::grammar::version::Release;
use crate::model::{Dialect, Doubt, Finding, Kind, Object};
use crate::schema::{self, Breach, Violation};
use crate::tables::{Catalog, Served, Shape, providers};

#[derive(Default)]
pub struct Validated {
    pub findings: Vec<Finding>,
    /// False if there is no schema for its kind.
    pub is_checked: bool,
    pub skipped_cel_rules: usize,
}

/// Reports what is wrong with the object's structure, and makes those parts of it unknown.
/// `kubernetes` is the release of a plain kubeadm file.
pub fn validate_schema(
    object: &mut Object,
    catalog: &Catalog,
    versions: Versions,
    kubernetes: Option<Release>,
) -> Validated {
    let is_unknown = |key| object.root.get(key).is_some_and(|node| node.is_unknown());
    if is_unknown("apiVersion") || is_unknown("kind") {
        let findings = alternatives::in_every_version(object, catalog, versions);
        object.kind = Kind::Other;
        return Validated {
            findings,
            ..Validated::default()
        };
    }
    let release = if object.kind.is_node_file() {
        kubernetes.map(|nodes| reading_kubeadm(object, nodes, catalog, versions))
    } else {
        Some(versions.capi)
    };
    let found = catalog.found_shapes(object);
    let validated = match catalog.served(object, release) {
        Served::Yes { shape, exact } => {
            against_shape(object, shape, &found, exact, release, versions)
        }
        Served::OtherVersion { releases, current } => {
            let named = versions.named_capi.filter(|_| !object.kind.is_node_file());
            let finding = unserved(object, named.or(release), releases, current);
            retire(object, finding)
        }
        Served::UnknownKind => match built_in_provider(object, &found, versions) {
            Some(validated) => validated,
            None => match unknown_kind(object, versions.capi) {
                Some(finding) => retire(object, Some(finding)),
                None => Validated {
                    findings: alternatives::in_every_copy(object, catalog),
                    is_checked: matches!(object.kind, Kind::Scale | Kind::LocalCluster),
                    ..Validated::default()
                },
            },
        },
    };
    object.has_schema = validated.is_checked;
    validated
}

/// The release of the kubeadm that reads a file: kubeadm also sets up the minor before its own.
fn reading_kubeadm(
    object: &Object,
    nodes: Release,
    catalog: &Catalog,
    versions: Versions,
) -> Release {
    let next = nodes.next();
    let arrives_next = match catalog.served(object, Some(nodes)) {
        Served::OtherVersion { releases, .. } => releases.is_some_and(|at| at.first == Some(next)),
        _ => false,
    };
    if arrives_next && versions.kubernetes.is_none_or(|binary| binary == next) {
        next
    } else {
        nodes
    }
}

fn retire(object: &mut Object, finding: Option<Finding>) -> Validated {
    object.is_retired = true;
    Validated {
        findings: finding.into_iter().collect(),
        is_checked: true,
        skipped_cel_rules: 0,
    }
}

/// Against a table of Cluster API or kubeadm, or a CRD that the user gave.
fn against_shape(
    object: &mut Object,
    mut shape: Arc<Shape>,
    found: &[Arc<Shape>],
    exact: bool,
    release: Option<Release>,
    versions: Versions,
) -> Validated {
    if let Some(kind) = providers::kind_of(object) {
        shape = kind.amend(shape, versions.providers.assumed(kind));
    }
    let mut violations = schema::check(object.root(), &shape, release);
    violations.retain(|violation| stands(violation, found, versions));
    let mut findings = Vec::new();
    for violation in &violations {
        let is_name = matches!(violation.breach, Breach::UnknownField | Breach::NotAChoice);
        // A later release may also widen a bound, or need a field no more.
        let may_be_relaxed = object.kind.is_cluster_api() && violation.breach != Breach::WrongType;
        let mut finding = report(violation);
        finding
            .doubt_if((is_name || may_be_relaxed) && !exact, Doubt::OutsideTables)
            .doubt_if(
                is_lost_in_round_trip(violation, versions.capi),
                Doubt::LostInRoundTrip,
            )
            .doubt_if(webhook_may_fill(violation, versions), Doubt::WebhookMayFill);
        findings.push(finding);
    }
    if !violations.is_empty() {
        *object = schema::without_doubts(object, &violations);
    }
    if versions.server_side {
        findings.extend(server_side::nulls(object, &shape));
    }
    let mut skipped_cel_rules = 0;
    if shape.has_rules && !object.partial {
        let verdicts = schema::cel::check(object.root(), &shape, None);
        skipped_cel_rules = verdicts.skipped;
        let broken = verdicts.violations.iter();
        findings.extend(broken.filter(|at| !at.field.is_args()).map(report));
        if !verdicts.violations.is_empty() && providers::kind_of(object).is_some() {
            *object = schema::without_broken_settings(object, &verdicts.violations);
        }
    }
    Validated {
        findings,
        is_checked: true,
        skipped_cel_rules,
    }
}

fn stands(violation: &Violation, found: &[Arc<Shape>], versions: Versions) -> bool {
    !is_excused(violation, versions.capi)
        && !found.iter().any(|crd| found_crd::adds(crd, violation))
}

/// A CRD does not show its provider's webhooks, which run before the schema is applied.
fn webhook_may_fill(violation: &Violation, versions: Versions) -> bool {
    let object = violation.field.object;
    if violation.breach != Breach::Missing || object.kind != Kind::Other {
        return false;
    }
    match providers::kind_of(object) {
        Some(kind) => provider::may_be_filled(violation, kind, versions.providers.assumed(kind)),
        None => object.dialect != Dialect::Other,
    }
}

fn built_in_provider(
    object: &mut Object,
    found: &[Arc<Shape>],
    versions: Versions,
) -> Option<Validated> {
    let kind = providers::kind_of(object)?;
    let candidates = Candidates::of(object, kind, versions.providers.of(kind));
    if let [crd] = found
        && candidates.as_ref().and_then(Candidates::shape).is_none()
    {
        return Some(against_shape(
            object,
            crd.clone(),
            &[],
            true,
            None,
            versions,
        ));
    }
    let candidates = candidates?;
    let Some(shape) = candidates.shape() else {
        let finding = candidates.unserved(object);
        return Some(retire(object, Some(finding)));
    };
    let mut violations = candidates.violations(object);
    violations.retain(|violation| stands(violation, found, versions));
    let mut findings: Vec<_> = violations.iter().map(|at| candidates.finding(at)).collect();
    if let [crd] = found
        && found_crd::is_whole(crd, shape)
    {
        found_crd::weigh(&mut findings, crd, object);
    }
    findings.extend(candidates.dropped(object));
    if !violations.is_empty() {
        *object = schema::without_doubts(object, &violations);
    }
    if versions.server_side {
        findings.extend(server_side::nulls(object, shape));
    }
    Some(Validated {
        findings,
        is_checked: true,
        skipped_cel_rules: 0,
    })
}
