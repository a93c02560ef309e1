//! What holds for any provider's templates and control planes, with or without a schema.

use super::frozen::{edits, refusing_row};
use super::machines::Group;
use super::place::BuiltIn;
use super::terms::has_term;
use crate::grammar::spelling::counted;
use crate::model::{Field, Kind, Object, Outcome, Part, Read, each};
use crate::rules::Context;
use crate::view::{self, Machines, Reference, Slot, Topology, rollouts};

/// Words in a control plane's settings that put its state somewhere other than an embedded etcd.
const OTHER_STORES: [&str; 3] = ["datastore", "externaletcd", "kine"];

pub fn template_edited_in_place(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    let (group, before) = (Group::of(new)?, Group::of(old)?);
    let is_upgraded = group.version().text() != before.version().text();
    let bootstrap = Machines::POOLS
        .contains(&new.kind)
        .then(|| [new, old].map(|pool| Machines(pool).bootstrap()));
    let pairs: Vec<[Reference; 2]> = [[group.infrastructure, before.infrastructure]]
        .into_iter()
        .chain(bootstrap)
        .collect();
    let is_repointed = pairs
        .iter()
        .any(|[now, was]| now.name().text() != was.name().text());
    let rolls = is_upgraded
        || is_repointed
        || (new.kind != Kind::Other && rollouts::may_replace_machines(new, old, cx.versions.capi));
    let leaves_none_behind = rolls || new.spec().get("replicas").int() == Ok(0);
    each(pairs, |[reference, _]| {
        let kind = reference.kind().str()?;
        if !Part::is_template(kind) || kind == Kind::KubeadmConfigTemplate.name() {
            return Ok(());
        }
        let template = cx.scope.target(reference)?;
        let former = cx.scope.previous(template)?;
        let mut edits = edits(template, former, cx);
        edits.retain(|edit| edit.is_under(["spec", "template", "spec"].into_iter()));
        // Metal3 copies this setting to the machines that exist.
        edits.retain(|edit| edit.field(template).name() != "automatedCleaningMode");
        let Some(edit) = edits.first() else {
            return Ok(());
        };
        let effect = match BuiltIn::of(template, cx) {
            Ok(known)
                if leaves_none_behind
                    || edits
                        .iter()
                        .any(|edit| refusing_row(known, former, edit).is_some()) =>
            {
                return Ok(());
            }
            Ok(_) => "no machine is replaced and only later ones get the change",
            Err(_) if leaves_none_behind => "its provider may well refuse it",
            Err(_) => "either its provider refuses it or no machine is replaced",
        };
        let message = format!("this template changes under the same name, so {effect}");
        cx.warn(
            "template-changed",
            edit.field(template),
            message,
            "give the template a new name, and point its users at that",
        )
        .related(reference.name(), "it is used here");
        Ok(())
    })
}

/// A control plane with machines of its own keeps etcd on them, unless it says otherwise.
pub fn even_replicas(control_plane: &Object, cx: &mut Context) -> Outcome {
    Reference::provider_machines(control_plane)?;
    warn_if_even(control_plane.spec().get("replicas"), &[control_plane], cx)
}

pub fn even_topology(cluster: &Object, cx: &mut Context) -> Outcome {
    let topology = Topology::of(cluster)?;
    let replicas = topology.control_plane().get("replicas");
    if replicas.int()? % 2 != 0 || cx.scope.runs_kubeadm(cluster)? {
        return Ok(());
    }
    let class = cx.scope.class(topology)?;
    class
        .template(Slot::ControlPlaneMachines)
        .reference
        .0
        .node()?;
    let template = cx
        .scope
        .target(class.template(Slot::ControlPlane).reference)?;
    warn_if_even(replicas, &[template, class.0], cx)
}

fn warn_if_even(replicas: Field, settings: &[&Object], cx: &mut Context) -> Outcome {
    let count = replicas.int()?;
    let has_other_store =
        |object: &&Object| object.partial || has_term(object.spec(), &OTHER_STORES);
    if count > 0 && count % 2 == 0 && !settings.iter().any(has_other_store) {
        let message = format!(
            "{count} members of the embedded etcd survive {}, no more than {} would",
            counted((count - 1) / 2, "failure"),
            count - 1
        );
        cx.warn(
            "even",
            replicas,
            message,
            format!("use {} or {}", count - 1, count + 1),
        );
    }
    Ok(())
}

pub fn skipped_minor(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    Reference::provider_machines(new)?;
    let [version, before] = [new, old].map(|object| object.spec().get("version"));
    let [to, from]: [Read<_>; 2] = [version, before].map(view::release);
    let (to, from) = (to?, from?);
    if to.minors_after(from) > 1 {
        let message = format!(
            "an upgrade from {from} to {to} skips a minor; it may be admitted, but old and new API servers cannot run side by side"
        );
        cx.warn(
            "skipped-minor",
            version,
            message,
            format!("upgrade to {} first, and let it finish", from.next()),
        )
        .related(before, "the old version");
    }
    Ok(())
}
