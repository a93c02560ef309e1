//! One state of a topology Cluster: its class, and the templates that it expands to.

use super::blame::Use;
use super::side::Side;
use super::verdict::Assumptions;
use crate::expand::topology::{self, Expansion};
use crate::model::{Field, Object, Read};
use crate::scope::Scope;
use crate::view::{Class, Layout, Rollout, Slot, Topology, Worker};
use crate::yaml::Node;

pub struct State<'a> {
    pub topology: Topology<'a>,
    pub class: Read<Class<'a>>,
    expansion: Option<Expansion<'a>>,
}

impl<'a> State<'a> {
    pub fn new<'s: 'a>(
        topology: Topology<'a>,
        scope: &Scope<'s>,
        assumptions: Assumptions,
    ) -> Self {
        Self {
            topology,
            class: scope
                .class(topology)
                .and_then(|class| class.0.spec().is_set().map(|_| class)),
            expansion: topology::of_cluster(topology.0.object, scope, assumptions.capi).ok(),
        }
    }

    pub fn entry_like(&self, entry: Worker) -> Option<Worker<'a>> {
        let entries = self.topology.0.get("workers").get(entry.kind.list());
        let field = entries
            .item_named("name", entry.field.get("name").text().ok()?)
            .ok()?;
        Some(Worker {
            kind: entry.kind,
            field,
        })
    }

    /// The template in one slot of the control plane or of a worker entry.
    pub fn used<'u>(&'u self, slot: Slot, entry: Option<Worker<'u>>) -> Use<'u> {
        let place = |entry: Option<Worker>| entry.map(|entry| entry.field.value_span());
        let mut parts = self.expansion.iter().flat_map(|expansion| &expansion.parts);
        let part = parts.find(|part| part.used.slot == slot && place(part.entry) == place(entry));
        Use {
            topology: self.topology,
            class: self.class.ok(),
            entry,
            template: part.map(|part| part.used),
            patched: part.and_then(|part| part.patched.as_ref()),
        }
    }

    /// A setting of a worker entry, or else of its worker class.
    pub fn setting(&self, entry: Worker<'a>, key: &'static str) -> Field<'a> {
        let own = entry.field.get(key);
        match self.class.and_then(|class| class.worker_for(entry)) {
            Ok(worker) if own.has_content() == Ok(false) => worker.field.get(key),
            _ => own,
        }
    }

    /// Any `rollout` on the entry, even a date, discards the class's strategy.
    pub fn strategy(&self, entry: Worker<'a>) -> Field<'a> {
        let own = [
            "after",
            "strategy.type",
            "strategy.rollingUpdate.maxSurge",
            "strategy.rollingUpdate.maxUnavailable",
        ];
        let has_own = own.iter().any(|path| {
            let path = format!("rollout.{path}");
            Layout::TopologyWorker.at(entry.field, &path).is_set() == Ok(true)
        });
        let source = match self.class.and_then(|class| class.worker_for(entry)) {
            Ok(worker) if !has_own => worker.field,
            _ => entry.field,
        };
        Rollout(source).strategy().get("type")
    }
}

/// The Cluster with each default that its class has since changed: the old one was written into it.
pub fn with_stored_defaults(
    new: Side,
    topology: Topology,
    before: &State,
    assumptions: Assumptions,
) -> Option<Object> {
    const DEFAULT: &str = "schema.openAPIV3Schema.default";
    let class = new.scope.class(topology).ok()?;
    // Client-side apply replaces the whole list, and the webhook then fills in the new default.
    let may_be_reset = topology.variables().items().len() > 0 && !assumptions.is_server_side;
    let mut kept = Vec::new();
    for variable in before.class.ok()?.variables().items() {
        let (Ok(name), Ok(default)) = (variable.get("name").str(), variable.at(DEFAULT).node())
        else {
            continue;
        };
        let is_given = |topology: Topology| topology.variables().item_named("name", name).is_ok();
        let Ok(now) = class.variables().item_named("name", name) else {
            continue;
        };
        let is_same = now
            .at(DEFAULT)
            .node()
            .is_ok_and(|now| now.same_value(default));
        if is_same || is_given(topology) || is_given(before.topology) {
            continue;
        }
        let place = now.at(DEFAULT).span();
        let mut item = Node::map(Vec::new(), place);
        item.set("name", Node::string(name, place));
        let value = if may_be_reset {
            Node::unknown(place)
        } else {
            default.clone()
        };
        item.set("value", value);
        kept.push(item);
    }
    let place = kept.first()?.span;
    kept.extend(
        topology
            .variables()
            .items()
            .filter_map(|item| item.written().cloned()),
    );
    let mut root = new.object.root.clone();
    root.set("spec.topology.variables", Node::list(kept, place));
    Some(new.object.with_root(root))
}
