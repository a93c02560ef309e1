//! Expands a ClusterClass for one Cluster, or as far as it goes with no Cluster in view.

mod objects;
mod patching;
mod variables;

pub use objects::objects;

use crate::model::{Finding, Object, Origin};
use crate::scope::Scope;
use crate::view::{Class, Slot, TemplateUse, Topology, Worker};

/// One of the class's templates, in one of its uses.
pub struct Part<'a> {
    pub used: TemplateUse<'a>,
    /// The topology's worker entry that it serves.
    pub entry: Option<Worker<'a>>,
    /// The template after every patch; `None` if it is not in view.
    pub patched: Option<Object>,
}

#[derive(Default)]
pub struct Expansion<'a> {
    pub parts: Vec<Part<'a>>,
    pub findings: Vec<Finding>,
    /// What could not be worked out, and why.
    pub unknowns: Vec<String>,
}

pub fn expand<'a>(
    class: Class<'a>,
    topology: Option<Topology<'a>>,
    scope: &Scope<'a>,
) -> Expansion<'a> {
    let mut expansion = Expansion::default();
    let mut uses: Vec<_> = class
        .templates()
        .into_iter()
        .filter(|used| used.worker.is_none() || topology.is_none())
        .map(|used| (used, None))
        .collect();
    for entry in topology.into_iter().flat_map(Topology::workers) {
        match class.worker_for(entry) {
            Ok(worker) => {
                uses.extend(TemplateUse::of_worker(worker).map(|used| (used, Some(entry))))
            }
            Err(_) => expansion.unknowns.push(format!(
                "the class has no worker class `{}`",
                entry.class_name().text().unwrap_or_default()
            )),
        }
    }
    let origin = topology.map_or(Origin::Class, |topology| {
        Origin::Topology(topology.0.object.metadata().get("name").span())
    });
    let shared = variables::shared(class, topology);
    for (used, entry) in uses {
        let patched = scope.target(used.reference).ok().map(|template| {
            let values = variables::for_part(&shared, class, topology, used.slot, entry);
            let root = patching::patch(template, class, used, &values, &origin, &mut expansion);
            Object {
                origin: origin.clone(),
                ..template.with_root(root)
            }
        });
        if patched.is_none() {
            let [kind, name] = [used.reference.kind(), used.reference.name()]
                .map(|field| field.text().unwrap_or("?"));
            expansion
                .unknowns
                .push(format!("{kind} `{name}` is not among the inputs"));
        }
        expansion.parts.push(Part {
            used,
            entry,
            patched,
        });
    }
    expansion.unknowns.sort();
    expansion.unknowns.dedup();
    expansion
}

impl Part<'_> {
    pub fn is_control_plane(&self) -> bool {
        self.used.slot == Slot::ControlPlane
    }
}
