//! Valid changes that cost machines, which their author is unlikely to mean.

use crate::model::{Field, Kind, Object, Outcome, each};
use crate::rules::Context;
use crate::view::{
    self, Change, ChangeKind, Class, Reference, Resize, Size, Slot, Topology, rollouts,
};

pub fn replicas_removed(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    if new.kind != Kind::Cluster {
        return shrinks(Size::of(new), Size::of(old), cx);
    }
    let (topology, former) = (Topology::of(new)?, Topology::of(old)?);
    let class = cx.scope.class(topology);
    let [size, before] = [topology, former].map(|topology| Size::of_control_plane(topology, class));
    let control_plane = shrinks(size, before, cx);
    let workers = each(topology.workers(), |entry| {
        let list = former.0.get("workers").get(entry.kind.list());
        let field = list.item_named("name", entry.field.get("name").text()?)?;
        shrinks(
            Size::of_entry(entry, class),
            Size::of_entry(view::Worker { field, ..entry }, class),
            cx,
        )
    });
    workers.and(control_plane)
}

fn shrinks(size: Size, before: Size, cx: &mut Context) -> Outcome {
    let is_removed = before.replicas.is_set()? && !size.replicas.is_set()?;
    if is_removed
        && let Resize::Known { from, to } = size.change_from(before)
        && to < from
    {
        cx.warn("scales-down", 
            size.replicas,
            format!("without `replicas` this scales from {from} machines down to {to}"),
            "keep the line; to hand a pool to the autoscaler, give it both size annotations around its present size",
        )
        .related(before.replicas, "the old count");
    }
    Ok(())
}

/// v1beta1's arguments are stored sorted by name, and v1beta2's as they are written.
pub fn argument_order(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    if !old.dialect.is_older() || new.dialect.is_older() {
        return Ok(());
    }
    let release = view::release(new.spec().get("version"));
    let outdated = rollouts::kubeadm_changes(new, old, release, cx.versions.capi);
    let versions = rollouts::version_changes(new.spec().get("version"), old.spec().get("version"));
    let [machines, former] = [new, old].map(|object| Reference::control_plane_machines(object).0);
    let references = rollouts::reference_changes(machines, former, "");
    only_reordered(
        &[outdated.all, outdated.first, versions, references].concat(),
        "the control plane's machines",
        cx,
    );
    Ok(())
}

/// A plain pool compares only its template's name, and a topology its content.
pub fn argument_order_in_class(class: &Object, cx: &mut Context) -> Outcome {
    each(Class(class).templates(), |used| {
        if used.slot == Slot::Bootstrap {
            let template = cx.scope.target(used.reference)?;
            let former = cx.scope.previous(template)?;
            if former.dialect.is_older() && !template.dialect.is_older() {
                only_reordered(
                    &rollouts::template_changes(template, former),
                    "the machines of every pool that uses this template",
                    cx,
                );
            }
        }
        Ok(())
    })
}

fn only_reordered(changes: &[Change], machines: &str, cx: &mut Context) {
    if !changes
        .iter()
        .all(|change| change.kind == ChangeKind::Reordered && change.new.is_args())
    {
        return;
    }
    for change in changes {
        cx.warn("order", 
            change.new,
            format!("these arguments were stored sorted by name, so this order alone replaces {machines}"),
            "sort them by name, as `capilint migrate` does",
        );
    }
}

pub fn removed_target(object: &Object, cx: &mut Context) -> Outcome {
    if !cx.scope.has_previous() {
        return Ok(());
    }
    let mut links: Vec<(Field, _)> = Vec::new();
    links.extend(Reference::all_in(object).map(|reference| (reference.name(), reference.wanted())));
    if let Ok(topology) = Topology::of(object) {
        links.push((topology.class_name(), topology.class()));
    }
    each(links, |(name, target)| {
        let target = target?;
        let former = cx.scope.find_previous(object, &target)?;
        // A dump holds more than the repository ever did.
        if !former.is_live() && cx.scope.home().is_whole && !cx.scope.exists_anywhere(&target) {
            let message = format!(
                "this change removes the {} `{}`, which is still referred to here",
                target.kind, target.name
            );
            cx.warn("removed", name, message, "restore it, or point this at another; once it is pruned, no machine can be made from it")
                .related(former.metadata().get("name"), "it was defined here");
        }
        Ok(())
    })
}
