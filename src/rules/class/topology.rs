//! A Cluster's topology against its class.

use crate::grammar::spelling;
use crate::model::{Doubt, Object, OrDefault, Outcome, each};
use crate::rules::Context;
use crate::view::{Machines, PoolKind, Topology};

pub fn names_a_class(cluster: &Object, cx: &mut Context) -> Outcome {
    let name = Topology::of(cluster)?.class_name();
    if name.str()?.is_empty() {
        cx.refuse(
            "no-class",
            name,
            "the topology names no class",
            "write the name of a ClusterClass",
        );
    }
    Ok(())
}

pub fn upgrade_concurrency(cluster: &Object, cx: &mut Context) -> Outcome {
    Topology::of(cluster)?;
    let annotation = cluster.annotation("topology.cluster.x-k8s.io/upgrade-concurrency");
    if !annotation
        .str()?
        .parse::<i64>()
        .is_ok_and(|count| count >= 1)
    {
        cx.refuse(
            "concurrency",
            annotation,
            "the upgrade concurrency is not a whole number of at least 1",
            "write one in quotes, as in \"2\"",
        );
    }
    Ok(())
}

pub fn worker_classes(cluster: &Object, cx: &mut Context) -> Outcome {
    let topology = Topology::of(cluster)?;
    let class = cx.scope.class(topology)?;
    each(topology.workers(), |entry| {
        let name = entry.class_name().filled()?;
        if class.worker_for(entry).optional()?.is_none() {
            let known = class
                .workers()
                .filter(|worker| worker.kind == entry.kind)
                .flat_map(|worker| worker.class_name().str());
            cx.refuse(
                "no-worker-class",
                entry.class_name(),
                format!("the class has no `{name}` among its {}", entry.kind.list()),
                spelling::suggest(name, known),
            )
            .related(class.0.spec().get("workers"), "the class's workers");
        }
        Ok(())
    })
}

pub fn version_is_offered(cluster: &Object, cx: &mut Context) -> Outcome {
    let topology = Topology::of(cluster)?;
    let offered = cx.scope.class(topology)?.0.spec().get("kubernetesVersions");
    offered.closed()?;
    let versions: Vec<&str> = offered
        .items()
        .map(|version| version.str())
        .collect::<Result<_, _>>()?;
    let wanted = format!("v{}", topology.version().str()?.trim_start_matches('v'));
    if !versions.is_empty() && !versions.contains(&wanted.as_str()) {
        cx.refuse(
            "version-not-offered",
            topology.version(),
            format!("the class does not offer {wanted}"),
            format!("use {}", spelling::alternatives(versions)),
        )
        .related(offered, "the class's versions");
    }
    Ok(())
}

pub fn replicas_or_autoscaler(cluster: &Object, cx: &mut Context) -> Outcome {
    if !cx.capi_is_at_least(8) {
        return Ok(());
    }
    let topology = Topology::of(cluster)?;
    let class = cx.scope.class(topology);
    each(
        topology
            .workers()
            .filter(|entry| entry.kind == PoolKind::Deployment),
        |entry| {
            let replicas = entry.field.get("replicas");
            replicas.node()?;
            let sources = [entry]
                .into_iter()
                .chain(class.and_then(|class| class.worker_for(entry)));
            let mut sizes = sources.flat_map(|source| {
                [Machines::MIN_SIZE, Machines::MAX_SIZE]
                    .map(|key| source.metadata().get("annotations").get(key))
            });
            if let Some(size) = sizes.find(|size| size.is_set() == Ok(true)) {
                cx.refuse(
                    "replicas",
                    replicas,
                    "`replicas` is set on a pool that the autoscaler manages",
                    "delete `replicas`, or the size annotations",
                )
                .related(size.key(), "the autoscaler's annotation")
                .doubt_if(replicas.has_placeholder(), Doubt::VariableMayBeEmpty);
            }
            Ok(())
        },
    )
}
