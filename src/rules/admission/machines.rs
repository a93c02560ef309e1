//! Versions, bootstrap data, taints and annotations of machines and their pools.

use super::{control_plane_spec, topology_parts};
use crate::grammar::{names, spelling, version};
use crate::model::{Doubt, Field, Kind, Object, Outcome, each};
use crate::rules::Context;
use crate::view::{Layout, Machines};

const PREFLIGHT_CHECKS: [&str; 5] = [
    "All",
    "KubeadmVersionSkew",
    "KubernetesVersionSkew",
    "ControlPlaneIsStable",
    "ControlPlaneVersionSkew",
];

pub fn version_format(object: &Object, cx: &mut Context) -> Outcome {
    let field = match object.kind {
        Kind::KubeadmControlPlane => object.spec().get("version"),
        Kind::Cluster => object.spec().at("topology.version"),
        _ => Machines(object).version(),
    };
    let text = field.filled()?;
    if !(if cx.capi_is_at_least(14) {
        version::strict(text).is_some()
    } else {
        version::is_loose(text)
    }) {
        cx.refuse(
            "not-semantic",
            field,
            format!("`{text}` is not a whole semantic version"),
            "write all three numbers, as in `v1.33.4`",
        );
    }
    Ok(())
}

pub fn bootstrap_source(object: &Object, cx: &mut Context) -> Outcome {
    let bootstrap = Machines(object).machine_spec().get("bootstrap");
    let is_of_pool = object
        .metadata()
        .get("ownerReferences")
        .items()
        .any(|owner| owner.get("kind").str() == Ok("MachinePool"))
        || (object.kind == Kind::Machine && object.label("cluster.x-k8s.io/pool-name").is_set()?);
    bootstrap.node()?;
    if !is_of_pool
        && !bootstrap.get("configRef").is_set()?
        && !bootstrap.get("dataSecretName").is_set()?
    {
        // Before 1.11 only a Machine was held to this; a pool was admitted and made none.
        let is_refused =
            cx.capi_is_at_least(11) || matches!(object.kind, Kind::Machine | Kind::MachinePool);
        cx.refuse(
            "no-bootstrap",
            bootstrap,
            "`bootstrap` has neither `configRef` nor `dataSecretName`",
            "refer to a bootstrap configuration, or name a Secret",
        )
        .doubt_if(!is_refused, Doubt::AdmittedByOlderReleases);
    }
    Ok(())
}

pub fn replica_count(pool: &Object, cx: &mut Context) -> Outcome {
    let replicas = Machines(pool).replicas();
    if replicas.int()? < 0 {
        cx.refuse(
            "negative",
            replicas,
            "the replica count is negative",
            "use 0 or more",
        );
    }
    Ok(())
}

pub fn one_cluster(pool: &Object, cx: &mut Context) -> Outcome {
    let (outer, inner) = (
        pool.spec().get("clusterName"),
        Machines(pool).machine_spec().get("clusterName"),
    );
    if cx.capi_is_at_least(11) && outer.filled()? != inner.filled()? {
        cx.refuse(
            "other-cluster",
            inner,
            "the template names another cluster than its pool",
            format!("write `{}` in both", outer.str()?),
        )
        .related(outer, "the pool's cluster");
    }
    Ok(())
}

pub fn taints(object: &Object, cx: &mut Context) -> Outcome {
    let lists = match object.kind {
        Kind::KubeadmControlPlane | Kind::KubeadmControlPlaneTemplate => {
            vec![Layout::ControlPlane.at(control_plane_spec(object), "machineTemplate.spec.taints")]
        }
        Kind::Cluster | Kind::ClusterClass => {
            let (control_plane, workers) = topology_parts(object);
            workers
                .iter()
                .map(|worker| worker.field)
                .chain([control_plane])
                .map(|part| part.get("taints"))
                .collect()
        }
        _ => vec![Machines(object).machine_spec().get("taints")],
    };
    if object.kind == Kind::MachinePool && lists[0].has_content()? {
        cx.refuse(
            "machine-pool",
            lists[0],
            "a MachinePool cannot have taints",
            "set them in the bootstrap configuration's `nodeRegistration`",
        );
        return Ok(());
    }
    each(lists.into_iter().flat_map(Field::items), |taint| {
        taint_key(taint.get("key"), cx)
    })
}

fn taint_key(field: Field, cx: &mut Context) -> Outcome {
    let (key, object) = (field.str()?, field.object);
    let is_reserved = [
        "node.cluster.x-k8s.io/uninitialized",
        "node.cluster.x-k8s.io/outdated-revision",
    ]
    .contains(&key)
        || (key.starts_with("node.kubernetes.io/") && key != "node.kubernetes.io/out-of-service")
        || key.starts_with("node.cloudprovider.kubernetes.io/");
    let is_worker = || {
        Ok(Machines::KINDS.contains(&object.kind)
            && !(object.kind == Kind::Machine
                && object.label(Machines::CONTROL_PLANE_LABEL).is_set()?))
    };
    match key {
        _ if is_reserved => {
            cx.refuse("managed", field, format!("a controller manages the taint `{key}`"), "use a key under a domain of your own")
        }
        "node-role.kubernetes.io/master" => cx.refuse("retired", 
            field,
            "the `master` taint is retired",
            "use `node-role.kubernetes.io/control-plane` on a control plane",
        ),
        "node-role.kubernetes.io/control-plane" if is_worker()? => {
            cx.refuse("control-plane", field, "a worker cannot have the control plane's taint", "use a key of your own")
        }
        "node-role.kubernetes.io/control-plane" if field.path().to_string().contains("workers.") => cx.warn("admitted-control-plane", 
            field,
            "this is admitted, but a worker cannot have the control plane's taint, so the pool made from it is refused",
            "use a key of your own",
        ),
        _ if !names::is_label_key(key) => cx.refuse("key", field, "this is not a valid taint key", names::LABEL_KEY_HELP),
        _ => return Ok(()),
    };
    Ok(())
}

pub fn preflight_annotation(pool: &Object, cx: &mut Context) -> Outcome {
    // Until 1.9 the checks are off by default, and the annotation is not looked at.
    if !cx.capi_is_at_least(9) {
        return Ok(());
    }
    // The last of them arrives in 1.10.
    let checks =
        &PREFLIGHT_CHECKS[..PREFLIGHT_CHECKS.len() - usize::from(!cx.capi_is_at_least(10))];
    let annotation = pool.annotation(Machines::SKIP_PREFLIGHT);
    let mut names = annotation.filled()?.split(',').map(str::trim);
    if let Some(name) = names.find(|name| !checks.contains(name)) {
        let fault = format!(
            "`{name}` is not a preflight check of Cluster API {}",
            cx.versions.capi
        );
        cx.refuse(
            "unknown-check",
            annotation,
            fault,
            spelling::suggest(name, checks.iter().copied()),
        );
    }
    Ok(())
}
