//! An object that may have any of several shapes is wrong where it breaks them all.

use rustc_hash::FxHashSet;

use super::defaulting::is_excused;
use super::report::report;
use crate::model::{Dialect, Doubt, Finding, Kind, Object};
use crate::rules::Versions;
use crate::schema::{self, Breach, Violation};
use crate::tables::{self, Catalog, Served};

/// The violations of the first list that every other list has at the same place.
fn common(mut lists: Vec<Vec<Violation>>) -> Vec<Violation> {
    let others = lists.split_off(lists.len().min(1));
    let mut first = lists.pop().unwrap_or_default();
    for other in others {
        let places: FxHashSet<_> = other.iter().map(|it| (it.field.path(), it.code)).collect();
        first.retain(|it| places.contains(&(it.field.path(), it.code)));
    }
    first
}

/// For a kind of Cluster API or kubeadm whose API version is a variable.
pub fn in_every_version(object: &Object, catalog: &Catalog, versions: Versions) -> Vec<Finding> {
    let release = object.kind.is_cluster_api().then_some(versions.capi);
    let mut readings = Vec::new();
    for table in tables::tables_of(object.kind) {
        let reading = Object {
            version: table.version.into(),
            dialect: Dialect::of(&object.group, table.version),
            ..object.clone()
        };
        if let Served::Yes { shape, .. } = catalog.served(&reading, release) {
            readings.push((reading, shape));
        }
    }
    let lists = readings.iter().map(|(reading, shape)| {
        let mut violations = schema::check(reading.root(), shape, release);
        violations.retain(|violation| !is_excused(violation, versions.capi));
        violations
    });
    common(lists.collect()).iter().map(report).collect()
}

/// For a provider's kind whose CRDs in the repository differ.
pub fn in_every_copy(object: &Object, catalog: &Catalog) -> Vec<Finding> {
    if object.kind != Kind::Other {
        return Vec::new();
    }
    let shapes = catalog.shapes_of_copies(object);
    let lists = shapes
        .iter()
        .map(|shape| schema::check(object.root(), shape, None));
    let finding = |violation: &Violation| {
        let mut finding = report(violation);
        finding.doubt_if(violation.breach == Breach::Missing, Doubt::WebhookMayFill);
        finding
    };
    common(lists.collect()).iter().map(finding).collect()
}
