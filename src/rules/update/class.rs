//! Whether a changed class, or another class, still fits the Clusters that use it.

use crate::model::{Object, OrDefault, Outcome, each};
use crate::rules::Context;
use crate::view::{Class, HealthCheck, Machines, PoolKind, Reference, Slot, Topology};

pub fn edited(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    let _ = compatible(Class(new), Class(old), None, cx);
    each(cx.scope.unseen_users(new), |cluster| {
        still_fits(Topology::of(cluster)?, Class(new), Class(old), cx)
    })
}

pub fn rebased(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    let (topology, before) = (Topology::of(new)?, Topology::of(old)?);
    let (wanted, was) = (topology.class()?, before.class()?);
    if wanted.name == was.name
        && wanted
            .namespace
            .zip(was.namespace)
            .is_none_or(|(a, b)| a == b)
    {
        let class = cx.scope.class(topology)?;
        return still_fits(topology, class, Class(cx.scope.previous(class.0)?), cx);
    }
    let former = cx
        .scope
        .find(new, &was)
        .or_else(|_| cx.scope.find_previous(new, &was))?;
    compatible(cx.scope.class(topology)?, Class(former), Some(topology), cx)
}

/// A template may be swapped for another of the same kind; only a bootstrap template may change its kind.
fn compatible(new: Class, old: Class, rebased: Option<Topology>, cx: &mut Context) -> Outcome {
    let shared = [
        Slot::Infrastructure,
        Slot::ControlPlane,
        Slot::ControlPlaneMachines,
    ]
    .map(|slot| (new.template(slot).reference, old.template(slot).reference));
    let workers = new.workers().flat_map(|worker| {
        old.worker_for(worker)
            .map(|before| (worker.infrastructure(), before.infrastructure()))
    });
    each(
        shared.into_iter().chain(workers),
        |(now, before): (Reference, Reference)| {
            let (place, fault) = match (now.0.is_set()?, before.0.is_set()?) {
                (false, false) => return Ok(()),
                (true, true) if now.kind().str()? != before.kind().str()? => (
                    now.kind(),
                    format!(
                        "a {} cannot replace a {}",
                        now.kind().str()?,
                        before.kind().str()?
                    ),
                ),
                (true, true) if now.group()? != before.group()? => (
                    now.group_field(),
                    format!(
                        "a template cannot move from `{}` to another API group",
                        before.group()?
                    ),
                ),
                (true, true) => return Ok(()),
                _ => (
                    now.0,
                    "a control plane's `machineInfrastructure` cannot be added or removed"
                        .to_owned(),
                ),
            };
            let finding = match rebased {
                Some(topology) => cx
                    .refuse(
                        "incompatible",
                        topology.class_name(),
                        format!("the new class does not fit the old one: {fault}"),
                        "choose a class with the same kinds of template",
                    )
                    .related(place, "the new class's template"),
                None => cx.refuse(
                    "changed-template",
                    place,
                    fault,
                    "keep the template's kind, or make a new class for new Clusters",
                ),
            };
            finding.related(before.kind(), "the old template");
            Ok(())
        },
    )
}

/// What the class took away from under one of its Clusters.
fn still_fits(topology: Topology, new: Class, old: Class, cx: &mut Context) -> Outcome {
    let help = "change the Clusters that use it first";
    let (offered, version) = (new.0.spec().get("kubernetesVersions"), topology.version());
    let offers = |class: Class, wanted: &str| {
        class
            .0
            .spec()
            .get("kubernetesVersions")
            .items()
            .any(|item| {
                item.str()
                    .map_or(true, |text| text.trim_start_matches('v') == wanted)
            })
    };
    if version
        .str()
        .map(|text| text.trim_start_matches('v'))
        .is_ok_and(|wanted| {
            offered.has_content() == Ok(true) && offers(old, wanted) && !offers(new, wanted)
        })
    {
        cx.refuse(
            "dropped-version",
            offered,
            "this drops a version that a Cluster runs",
            help,
        )
        .related(version, "it is used here");
    }
    let control_plane = (
        topology.control_plane(),
        Ok(Some(new.control_plane())),
        Ok(old.control_plane()),
    );
    let workers = topology.workers().map(|entry| {
        (
            entry.field,
            new.worker_for(entry).map(|worker| worker.field).optional(),
            old.worker_for(entry).map(|worker| worker.field),
        )
    });
    let _ = each(workers.chain([control_plane]), |(entry, now, before)| {
        let (own, before) = (HealthCheck::of(entry), before?);
        match now? {
            None => cx
                .refuse(
                    "dropped-worker-class",
                    new.0.spec().get("workers"),
                    format!(
                        "this drops the worker class `{}`, which a Cluster uses",
                        entry.get("class").text()?
                    ),
                    help,
                )
                .related(entry.get("class"), "it is used here"),
            Some(now)
                if own.enabled().bool()?
                    && !own.is_defined()?
                    && HealthCheck::of(before).is_defined()?
                    && !HealthCheck::of(now).is_defined()? =>
            {
                cx.refuse(
                    "dropped-health-check",
                    HealthCheck::of(now).0,
                    "this drops a health check that a Cluster has enabled",
                    help,
                )
                .related(own.enabled(), "it is enabled here")
            }
            Some(_) => return Ok(()),
        };
        Ok(())
    });
    if !cx.capi_is_at_least(8) {
        return Ok(());
    }
    each(
        topology.workers().filter(|entry| {
            entry.kind == PoolKind::Deployment
                && entry
                    .field
                    .get("replicas")
                    .int()
                    .is_ok_and(|count| count >= 0)
        }),
        |entry| {
            let size = |class: Class<'_>, key| {
                class
                    .worker_for(entry)?
                    .metadata()
                    .get("annotations")
                    .get(key)
                    .is_set()
            };
            for key in [Machines::MIN_SIZE, Machines::MAX_SIZE] {
                if size(new, key)? && !size(old, key)? {
                    let annotation = new
                        .worker_for(entry)?
                        .metadata()
                        .get("annotations")
                        .get(key);
                    cx.refuse(
                        "autoscaler",
                        annotation.key(),
                        "this hands the autoscaler a pool whose Cluster sets `replicas`",
                        help,
                    )
                    .related(entry.field.get("replicas"), "they are set here");
                    break;
                }
            }
            Ok(())
        },
    )
}
