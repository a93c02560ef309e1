//! Clusters that are made from a class: each is expanded before and after, and its parts compared.

use super::blame::{Edits, Use};
use super::entry::{Action, Effect, Group, Reason};
use super::expanded::{State, with_stored_defaults};
use super::plain::{self, EXPIRY_DAYS, PAUSED};
use super::side::Side;
use super::verdict::{Assumptions, Hold, Verdict};
use crate::model::{Kind, Object};
use crate::scope::Scope;
use crate::view::{self, Change, Count, Layout, PoolKind, Size, Slot, Topology, Worker, rollouts};

/// The machines of a whole topology; `None` if some count is not known.
pub fn machines(topology: Topology, scope: &Scope) -> Option<u64> {
    let class = scope.class(topology);
    let pools = topology.workers().map(|entry| Size::of_entry(entry, class));
    let sizes = pools.chain([Size::of_control_plane(topology, class)]);
    sizes
        .map(Size::machines)
        .try_fold(0, |sum: u64, count| sum.checked_add(count?))
}

pub fn compare(new: Side, old: Side, assumptions: Assumptions) -> Vec<Effect> {
    let (Ok(topology), Ok(former)) = (Topology::of(new.object), Topology::of(old.object)) else {
        return Vec::new();
    };
    if is_untouched(new, old, topology, former) {
        return Vec::new();
    }
    let mut before = State::new(former, old.scope, assumptions);
    // A dump of the Clusters alone is compared under today's class.
    if before.class.is_err() && former.class_name().text() == topology.class_name().text() {
        before = State::new(former, new.scope, assumptions);
    }
    let stored = with_stored_defaults(new, topology, &before, assumptions);
    let topology = stored
        .as_ref()
        .and_then(|cluster| Topology::of(cluster).ok())
        .unwrap_or(topology);
    let comparison = Comparison {
        now: State::new(topology, new.scope, assumptions),
        before,
        version: rollouts::version_changes(topology.version(), former.version()),
        new,
        old,
        assumptions,
    };
    let mut effects = comparison.control_plane();
    for kind in PoolKind::BOTH {
        comparison.pools(kind, &mut effects);
    }
    if let Some(Hold::All(reason)) = plain::pause(new.object, Ok(new.object)) {
        for effect in &mut effects {
            effect.held_by = Some(reason.clone());
        }
    }
    effects
}

/// Whether the Cluster, its class and the class's templates are all as they were.
fn is_untouched(new: Side, old: Side, topology: Topology, former: Topology) -> bool {
    if !new.is_same_as(old) {
        return false;
    }
    let (Ok(class), Ok(before)) = (new.scope.class(topology), old.scope.class(former)) else {
        return true;
    };
    let mut templates = class.templates().into_iter().zip(before.templates());
    class.0.root.same_value(&before.0.root)
        && templates.all(|(now, was)| {
            match (
                new.scope.target(now.reference),
                old.scope.target(was.reference),
            ) {
                (Ok(now), Ok(was)) => now.root.same_value(&was.root),
                _ => true,
            }
        })
}

struct Comparison<'a, 'n, 'o> {
    now: State<'a>,
    before: State<'a>,
    version: Vec<Change<'a>>,
    new: Side<'n>,
    old: Side<'o>,
    assumptions: Assumptions,
}

/// What the changes to one template do to machines.
#[derive(Default)]
struct Outcome<'a> {
    replacing: Vec<Change<'a>>,
    replacing_first: Vec<Change<'a>>,
    for_provider: Vec<Change<'a>>,
}

impl Comparison<'_, '_, '_> {
    fn control_plane(&self) -> Vec<Effect> {
        let mut verdict = Verdict::default();
        verdict.add(&self.version);
        for slot in [Slot::ControlPlane, Slot::ControlPlaneMachines] {
            self.template(
                self.now.used(slot, None),
                self.before.used(slot, None),
                &mut verdict,
            );
        }
        let [date, former] = [&self.now, &self.before].map(|state| {
            let own = state.topology.control_plane().at("rollout.after");
            match state.used(Slot::ControlPlane, None).patched {
                Some(template) if own.is_set() == Ok(false) => {
                    let inherited = Layout::ControlPlane
                        .at(template.spec().at("template.spec"), "rollout.after");
                    if inherited.text().is_ok() {
                        inherited
                    } else {
                        own
                    }
                }
                _ => own,
            }
        });
        verdict.add_date(date, former, self.assumptions.now);
        let templates =
            [&self.now, &self.before].map(|state| state.used(Slot::ControlPlane, None).patched);
        if let [Some(now), Some(before)] = templates {
            let [days, former] = [now, before].map(|template| {
                Layout::ControlPlane.at(template.spec().at("template.spec"), EXPIRY_DAYS)
            });
            verdict.add_expiry(days, former);
        }
        let [size, former] = [&self.now, &self.before]
            .map(|state| Size::of_control_plane(state.topology, state.class));
        let strategy =
            templates[0].map(|template| template.spec().at("template.spec.rolloutStrategy.type"));
        let hold = strategy.and_then(Hold::on_delete);
        verdict.decide(Group::ControlPlane, size, former, hold)
    }

    fn pools(&self, kind: PoolKind, effects: &mut Vec<Effect>) {
        let is_upgrade = self.version.iter().any(Change::is_certain);
        let concurrency = self
            .new
            .object
            .annotation("topology.cluster.x-k8s.io/upgrade-concurrency");
        let mut free_slots = concurrency
            .str()
            .ok()
            .and_then(|text| text.parse().ok())
            .unwrap_or(1_u32);
        let mut is_sequence_held = false;
        for entry in self
            .now
            .topology
            .workers()
            .filter(|entry| entry.kind == kind)
        {
            let has = |key| entry.metadata().get("annotations").get(key).is_set() == Ok(true);
            is_sequence_held |= has("topology.cluster.x-k8s.io/hold-upgrade-sequence");
            let Some(former) = self.before.entry_like(entry) else {
                effects.push(whole_pool(entry, &self.now, Action::Create));
                continue;
            };
            // A pool that waits for its upgrade gets no other change either.
            let waits = is_sequence_held || has("topology.cluster.x-k8s.io/defer-upgrade");
            let held = |why| Some(Hold::All(Reason::new(entry.field.get("name"), why)));
            let size = Size::of_entry(entry, self.now.class);
            let hold = if has(PAUSED) {
                held("the pool is paused")
            } else if is_upgrade && waits {
                held("an annotation defers the pool's upgrade")
            } else if is_upgrade && free_slots == 0 {
                held("its upgrade waits for an earlier pool, whose strategy is OnDelete")
            } else if kind == PoolKind::Pool {
                None
            } else {
                Hold::on_delete(self.now.strategy(entry))
            };
            if is_upgrade && matches!(hold, Some(Hold::Rollout(_))) && size.count != Count::Known(0)
            {
                free_slots -= 1;
            }
            let mut verdict = Verdict::default();
            self.pool(entry, former, &mut verdict);
            let former_size = Size::of_entry(former, self.before.class);
            effects.extend(verdict.decide(group(entry), size, former_size, hold));
        }
        for former in self
            .before
            .topology
            .workers()
            .filter(|entry| entry.kind == kind)
        {
            if self.now.entry_like(former).is_none() {
                effects.push(whole_pool(former, &self.before, Action::Delete));
            }
        }
    }

    fn pool<'a>(&'a self, entry: Worker<'a>, former: Worker<'a>, verdict: &mut Verdict) {
        verdict.add(&self.version);
        for slot in [Slot::Bootstrap, Slot::WorkerMachines] {
            self.template(
                self.now.used(slot, Some(entry)),
                self.before.used(slot, Some(former)),
                verdict,
            );
        }
        let changes = |key| {
            let [now, before] = [
                self.now.setting(entry, key),
                self.before.setting(former, key),
            ];
            view::changes(
                &view::Stored::written(now),
                &view::Stored::written(before),
                key,
            )
        };
        verdict.add(&changes("failureDomain"));
        verdict.add_for_provider(&changes("failureDomains"));
        let [date, before] = [entry, former].map(|entry| entry.field.at("rollout.after"));
        verdict.add_date(date, before, self.assumptions.now);
    }

    fn template<'a>(&'a self, now: Use<'a>, before: Use<'a>, verdict: &mut Verdict) {
        let edits = || {
            let written = now
                .template
                .and_then(|used| self.new.scope.target(used.reference).ok());
            let former = before
                .template
                .and_then(|used| self.old.scope.target(used.reference).ok());
            Edits::between(now, before, written.zip(former))
        };
        let (Some(patched), Some(former)) = (now.patched, before.patched) else {
            let is_unused =
                now.class.is_some() && now.template.is_none() && before.template.is_none();
            if !is_unused {
                verdict.unknown.extend(
                    edits()
                        .all("its effect on a template that is not among the inputs is not known"),
                );
            }
            return;
        };
        let outcome = self.outcome(now, patched, former);
        let lists = [
            &outcome.replacing,
            &outcome.replacing_first,
            &outcome.for_provider,
        ];
        if lists.iter().all(|changes| changes.is_empty()) {
            return;
        }
        let edits = edits();
        // What cannot be worked out is still the same, if all that goes into it is.
        if lists
            .into_iter()
            .flatten()
            .any(|change| !change.is_certain())
        {
            verdict
                .unknown
                .extend(edits.all("its effect cannot be worked out from the files"));
        }
        verdict.replacing.extend(edits.behind(&outcome.replacing));
        verdict
            .replacing_first
            .extend(edits.behind(&outcome.replacing_first));
        for mut reason in edits.behind(&outcome.for_provider) {
            reason.message += ", and the provider decides what that replaces";
            verdict.unknown.push(reason);
        }
    }

    fn outcome<'a>(&self, used: Use, now: &'a Object, before: &'a Object) -> Outcome<'a> {
        let mut outcome = Outcome::default();
        if now.kind == Kind::KubeadmControlPlaneTemplate && before.kind == now.kind {
            let release = view::release(used.topology.version());
            let outdated = rollouts::kubeadm_changes(now, before, release, self.assumptions.capi);
            (outcome.replacing, outcome.replacing_first) = (outdated.all, outdated.first);
        } else if now.kind_name == "TalosControlPlaneTemplate" {
            let [now, before] = [now, before].map(|template| template.spec().at("template.spec"));
            outcome.replacing = plain::talos_changes(now, before);
        } else if used
            .template
            .is_some_and(|used| used.slot == Slot::ControlPlane)
        {
            let [now, before] = [now, before].map(|template| template.spec().at("template.spec"));
            outcome.for_provider = plain::beyond_the_contract(now, before);
        } else if used.entry.is_some_and(|entry| entry.kind == PoolKind::Pool) {
            outcome.for_provider = rollouts::template_changes(now, before);
        } else if now.version != before.version && now.kind == Kind::Other {
            // The provider converts the old copy, and may or may not find it the same.
            outcome.for_provider = rollouts::template_changes(now, before);
        } else {
            outcome.replacing = rollouts::template_changes(now, before);
        }
        outcome
    }
}

fn group(entry: Worker) -> Group {
    Group::Pool(entry.field.get("name").text().unwrap_or_default().into())
}

fn whole_pool(entry: Worker, state: &State, action: Action) -> Effect {
    let verb = if action == Action::Create {
        "added to"
    } else {
        "removed from"
    };
    Effect {
        group: group(entry),
        action,
        machines: Size::of_entry(entry, state.class).machines(),
        reasons: vec![Reason::new(
            entry.field.get("name"),
            format!("{verb} the topology"),
        )],
        held_by: None,
    }
}
