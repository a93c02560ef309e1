//! Control planes and pools that are written out as objects of their own.

use super::entry::{Effect, Group, Reason};
use super::side::Side;
use super::verdict::{Assumptions, Hold, Verdict};
use crate::model::{Field, Kind, Object, Read};
use crate::view::{self, Change, Layout, Machines, Reference, Rollout, Size, Stored, rollouts};

pub const EXPIRY_DAYS: &str = "rollout.before.certificatesExpiryDays";
pub const PAUSED: &str = "cluster.x-k8s.io/paused";

/// Why the controllers leave an object alone.
pub fn pause(object: &Object, cluster: Read<&Object>) -> Option<Hold> {
    let switch = cluster.map(|cluster| cluster.spec().get("paused"));
    let reason = match (switch, object.annotation(PAUSED)) {
        (Ok(switch), _) if switch.bool() == Ok(true) => {
            Reason::new(switch, "the Cluster is paused")
        }
        (_, mark) if mark.is_set() == Ok(true) => {
            Reason::new(mark, format!("the {} is paused", object.kind_name))
        }
        _ => return None,
    };
    Some(Hold::All(reason))
}

pub fn control_plane(new: Side, old: Side, assumptions: Assumptions) -> Vec<Effect> {
    let (now, before) = (new.object, old.object);
    if new.is_same_as(old) {
        return Vec::new();
    }
    let mut hold = pause(now, new.scope.owner(now));
    let mut verdict = Verdict::default();
    let [version, former_version] = [now, before].map(|object| object.spec().get("version"));
    verdict.add(&rollouts::version_changes(version, former_version));
    let [machines, former] = [now, before].map(machine_template);
    verdict.add(&rollouts::reference_changes(
        machines,
        former,
        "infrastructureRef",
    ));
    if now.kind == Kind::KubeadmControlPlane {
        let release = view::release(version);
        let outdated = rollouts::kubeadm_changes(now, before, release, assumptions.capi);
        verdict.add(&outdated.all);
        for change in &outdated.first {
            match change.is_certain() {
                true => verdict.replacing_first.push(Reason::of(change)),
                false => verdict.unknown.push(Reason::of(change)),
            }
        }
        let [date, former] =
            [now, before].map(|object| Layout::ControlPlane.at(object.spec(), "rollout.after"));
        verdict.add_date(date, former, assumptions.now);
        let [days, former] =
            [now, before].map(|object| Layout::ControlPlane.at(object.spec(), EXPIRY_DAYS));
        verdict.add_expiry(days, former);
    } else if now.kind_name == "TalosControlPlane" {
        verdict.add(&talos_changes(now.spec(), before.spec()));
        hold = hold.or(Hold::on_delete(now.spec().at("rolloutStrategy.type")));
    } else {
        verdict.add_for_provider(&beyond_the_contract(now.spec(), before.spec()));
    }
    verdict.decide(Group::ControlPlane, Size::of(now), Size::of(before), hold)
}

/// Besides the version and the machine template, Talos's provider compares this one section, and all of it.
pub fn talos_changes<'a>(new: Field<'a>, old: Field<'a>) -> Vec<Change<'a>> {
    const SECTION: &str = "controlPlaneConfig.controlplane";
    let [now, before] = [new, old].map(|spec| Stored::written(spec.at(SECTION)));
    view::changes(&now, &before, SECTION)
}

/// Another provider's API version says nothing of which contract it follows.
fn machine_template(control_plane: &Object) -> Field<'_> {
    let own = Reference::control_plane_machines(control_plane);
    Reference::provider_machines(control_plane).unwrap_or(own).0
}

/// The changes to another provider's control plane that the contract says nothing about.
pub fn beyond_the_contract<'a>(new: Field<'a>, old: Field<'a>) -> Vec<Change<'a>> {
    let [now, before] = [new, old].map(|spec| {
        let mut spec = Stored::written(spec);
        for key in [
            "version",
            "replicas",
            "machineTemplate",
            "infrastructureTemplate",
        ] {
            spec.take(key);
        }
        spec
    });
    view::changes(&now, &before, "")
}

pub fn pool(new: Side, old: Side, assumptions: Assumptions) -> Vec<Effect> {
    let (now, before) = (new.object, old.object);
    if now.kind != Kind::MachinePool && new.is_same_as(old) {
        return Vec::new();
    }
    let mut verdict = Verdict::default();
    let mut hold = pause(now, new.scope.cluster(now));
    match now.kind {
        Kind::MachineDeployment => {
            let switch = now.spec().get("paused");
            if hold.is_none() && switch.bool() == Ok(true) {
                hold = Some(Hold::Rollout(Reason::new(
                    switch,
                    "the pool's rollout is paused",
                )));
            }
            hold = hold.or(Hold::on_delete(Rollout(now.spec()).strategy().get("type")));
            verdict.add(&rollouts::machine_changes(now, before, assumptions.capi));
            let [date, former] =
                [now, before].map(|pool| Layout::Deployment.at(pool.spec(), "rollout.after"));
            verdict.add_date(date, former, assumptions.now);
        }
        Kind::MachinePool => machine_pool(new, old, assumptions, &mut verdict),
        // A MachineSet only counts its machines.
        _ => {}
    }
    verdict.decide(
        Group::Pool(now.name.clone()),
        Size::of(now),
        Size::of(before),
        hold,
    )
}

/// By convention a provider replaces a MachinePool's machines for a new version.
fn machine_pool(new: Side, old: Side, assumptions: Assumptions, verdict: &mut Verdict) {
    let changes = rollouts::machine_changes(new.object, old.object, assumptions.capi);
    let (version, rest): (Vec<_>, Vec<_>) = changes
        .into_iter()
        .partition(|change| change.label == "version");
    verdict.add(&version);
    verdict.add_for_provider(&rest);
    verdict.add_for_provider(&view::changes_at(
        new.object,
        old.object,
        "spec.failureDomains",
    ));
    let (pool, former) = (Machines(new.object), Machines(old.object));
    for (reference, before) in [
        (pool.bootstrap(), former.bootstrap()),
        (pool.infrastructure(), former.infrastructure()),
    ] {
        if let (Ok(now), Ok(before)) = (new.scope.target(reference), old.scope.target(before))
            && !now.root.same_value(&before.root)
        {
            let mut changes = view::changes_at(now, before, "spec");
            // A dump holds what the provider wrote there.
            changes.retain(|change| !before.is_live() || change.new.written().is_some());
            verdict.add_for_provider(&changes);
        }
    }
}
