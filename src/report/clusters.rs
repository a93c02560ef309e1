//! The clusters of a repository, as a table or as JSON.

use std::io::{self, Write};

use serde_json::json;

use super::{Format, table};
use crate::commands::ListedCluster;
use crate::plan::Machinery;

const HEADINGS: [&str; 10] = [
    "Namespace",
    "Name",
    "Version",
    "Control plane",
    "Workers",
    "Class",
    "Infrastructure",
    "Management",
    "Applied by",
    "File",
];

pub fn write(out: &mut dyn Write, format: Format, clusters: &[ListedCluster]) -> io::Result<()> {
    let rows = || Vec::from_iter(clusters.iter().map(row));
    match format {
        Format::Json => {
            let clusters = Vec::from_iter(clusters.iter().map(to_json));
            super::write_json(out, &json!({"version": 1, "clusters": clusters}))
        }
        Format::Markdown => table::write_markdown(out, &HEADINGS, &rows()),
        _ => table::write_columns(out, &HEADINGS, &rows()),
    }
}

fn cell(value: Option<impl ToString>) -> String {
    value.map_or("<none>".to_owned(), |value| value.to_string())
}

fn row(cluster: &ListedCluster) -> Vec<String> {
    let facts = &cluster.facts;
    let groups = facts.control_plane.iter().chain(&facts.pools);
    let mut versions = Vec::new();
    for version in groups.filter_map(|group| group.version.as_deref()) {
        if !versions.contains(&version) {
            versions.push(version);
        }
    }
    let count =
        |count: Option<u64>| count.map_or("<unknown>".to_owned(), |count| count.to_string());
    let workers = facts
        .pools
        .iter()
        .try_fold(0_u64, |sum, pool| sum.checked_add(pool.replicas?));
    vec![
        cell(facts.namespace.as_ref()),
        facts.name.to_string(),
        cell(Some(versions.join(",")).filter(|text| !text.is_empty())),
        count(facts.control_plane.as_ref().and_then(|own| own.replicas)),
        count(workers),
        cell(facts.class.as_ref()),
        cell(facts.infrastructure.as_ref()),
        cell(cluster.management.as_ref()),
        cell(
            facts
                .deployer
                .as_ref()
                .map(|own| format!("{}/{}", own.kind, own.name)),
        ),
        format!("{}:{}", cluster.location.file, cluster.location.start.line),
    ]
}

/// Scripts depend on these fields: add to them, and never rename or remove one.
fn to_json(cluster: &ListedCluster) -> serde_json::Value {
    let facts = &cluster.facts;
    let machinery = |key: &str, own: &Machinery| json!({key: own.name.as_deref(), "version": own.version.as_deref(), "replicas": own.replicas});
    json!({
        "name": facts.name.as_str(),
        "namespace": facts.namespace.as_deref(),
        "file": cluster.location.file,
        "line": cluster.location.start.line,
        "class": facts.class.as_deref(),
        "infrastructure": facts.infrastructure.as_deref(),
        "management": cluster.management,
        "applied_by": facts.deployer.as_ref().map(|own| {
            json!({"kind": own.kind.as_str(), "namespace": own.namespace.as_deref(), "name": own.name.as_str()})
        }),
        "control_plane": facts.control_plane.as_ref().map(|own| machinery("kind", own)),
        "pools": Vec::from_iter(facts.pools.iter().map(|own| machinery("name", own))),
    })
}
