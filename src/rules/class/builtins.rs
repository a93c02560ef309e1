//! The builtin variables that a patch may name in `valueFrom.variable`.

use crate::grammar::spelling;
use crate::grammar::version::Release;
use crate::model::{Field, Outcome};
use crate::rules::Context;
use crate::tables::Releases;

const POOL: &str = "class name replicas topologyName version metadata.labels metadata.annotations \
    bootstrap.configRef.name infrastructureRef.name";

/// A group under `builtin`, the releases that admit these of its keys, and the keys.
const ROWS: [[&str; 3]; 7] = [
    [
        "cluster",
        "..",
        "name namespace uid topology topology.class topology.version network network.serviceDomain \
        network.services network.pods",
    ],
    ["cluster", "..1.10", "network.ipFamily"],
    [
        "cluster",
        "1.10..",
        "metadata.labels metadata.annotations topology.classNamespace",
    ],
    [
        "cluster",
        "1.11..",
        "topology.classRef.name topology.classRef.namespace",
    ],
    [
        "controlPlane",
        "..",
        "name replicas version metadata.labels metadata.annotations machineTemplate.infrastructureRef.name",
    ],
    ["machineDeployment", "..", POOL],
    ["machinePool", "..", POOL],
];

fn all() -> Vec<(String, Releases)> {
    let mut paths = Vec::new();
    for [group, releases, keys] in ROWS {
        let releases = Releases::parse(releases);
        paths.push((format!("builtin.{group}"), releases));
        paths.extend(
            keys.split(' ')
                .map(|key| (format!("builtin.{group}.{key}"), releases)),
        );
    }
    paths
}

pub fn check(variable: Field, cx: &mut Context) -> Outcome {
    let (path, capi): (&str, Release) = (variable.str()?, cx.versions.capi);
    let known = all();
    let fault = match known.iter().find(|(own, _)| own == path) {
        Some((_, releases)) if releases.contains(capi) => return Ok(()),
        Some((_, releases)) => format!(
            "`{path}` {}, and Cluster API {capi} does not have it",
            releases.explain(capi)
        ),
        None => format!("there is no `{path}`"),
    };
    let offered = known
        .iter()
        .filter(|(_, releases)| releases.contains(capi))
        .map(|(own, _)| own.as_str());
    cx.refuse(
        "builtin-release",
        variable,
        fault,
        spelling::suggest(path, offered),
    );
    Ok(())
}
