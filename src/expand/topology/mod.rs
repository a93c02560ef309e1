//! What a Cluster amounts to under its ClusterClass, as the topology controller works it out. With
//! no Cluster, a class is expanded as far as that goes.

mod blanks;
mod builtins;
mod hidden_path;
mod names;
mod objects;
mod patching;
mod settings;
mod stored;
mod values;
mod variables;

use crate::grammar::version::Release;
use crate::model::{Finding, Object, Origin};
use crate::scope::Scope;
use crate::view::{Class, Slot, TemplateUse, Topology, Worker};
pub use blanks::Blank;
use objects::Maker;

/// One of the class's templates, in one of its uses.
pub struct Part<'a> {
    pub used: TemplateUse<'a>,
    /// The topology's worker entry that it serves.
    pub entry: Option<Worker<'a>>,
    /// The template after every patch; `None` if it is not among the inputs.
    pub patched: Option<Object>,
    /// What the controller stores: an object made from that template, or a copy of it.
    pub made: Option<Object>,
}

/// The MachineDeployment or MachinePool of a worker entry.
pub struct Pool<'a> {
    pub entry: Worker<'a>,
    pub object: Object,
}

#[derive(Default)]
pub struct Expansion<'a> {
    pub parts: Vec<Part<'a>>,
    pub pools: Vec<Pool<'a>>,
    pub health_checks: Vec<Object>,
    pub findings: Vec<Finding>,
    /// What could not be worked out, and why.
    pub unknowns: Vec<String>,
    pub blanks: Vec<Blank>,
}

/// The one way from a Cluster to its objects. The error says why there are none.
pub fn of_cluster<'a, 's: 'a>(
    cluster: &'a Object,
    scope: &Scope<'s>,
    capi: Release,
) -> Result<Expansion<'a>, String> {
    let topology = Topology::of(cluster).map_err(|_| "it has no topology".to_owned())?;
    let reason = match scope.class(topology) {
        Err(_) => "is not among the inputs",
        Ok(class) if class.0.is_retired => "has an API version that is not served",
        Ok(class) if class.0.spec().is_set().is_err() => {
            "is changed by overlays or plugins that cannot be told from here"
        }
        Ok(class) => return Ok(expand(class, Some(topology), scope, capi)),
    };
    let name = topology.class_name().text().unwrap_or("?");
    Err(format!("ClusterClass `{name}` {reason}"))
}

/// A Cluster as admission leaves it, with the defaults of its class's variables.
pub fn with_default_variables(cluster: &Object, scope: &Scope) -> Object {
    let mut defaulted = cluster.clone();
    if let Ok(topology) = Topology::of(cluster)
        && let Ok(class) = scope.class(topology)
        && let Some(variables) = variables::as_admitted(class, topology)
    {
        defaulted.root.set("spec.topology.variables", variables);
    }
    defaulted
}

/// What holds for every Cluster of a class: whatever depends on the Cluster is unknown.
pub fn of_class<'a>(class: Class<'a>, scope: &Scope<'a>, capi: Release) -> Expansion<'a> {
    expand(class, None, scope, capi)
}

fn expand<'a>(
    class: Class<'a>,
    topology: Option<Topology<'a>>,
    scope: &Scope,
    capi: Release,
) -> Expansion<'a> {
    let origin = match topology {
        Some(topology) => Origin::Topology(topology.0.object.metadata().get("name").span()),
        None => Origin::Class,
    };
    let mut expansion = Expansion::default();
    expansion.list_parts(class, topology);
    let maker = Maker {
        class,
        topology,
        capi,
        origin: origin.clone(),
    };
    let shared = variables::shared(class, topology);
    let mut notes = patching::Notes::default();
    for part in &mut expansion.parts {
        let reference = part.used.reference;
        let Ok(template) = scope.target(reference) else {
            let [kind, name] =
                [reference.kind(), reference.name()].map(|field| field.text().unwrap_or("?"));
            expansion
                .unknowns
                .push(format!("{kind} `{name}` is not among the inputs"));
            continue;
        };
        let mut values = variables::for_part(&shared, class, topology, part.used.slot, part.entry);
        values.set(
            "builtin",
            builtins::of_part(&maker, part.used.slot, part.entry),
        );
        let template = Object {
            origin: origin.clone(),
            ..template.clone()
        };
        let patched = template.with_root(patching::patch(
            &template, class, part.used, &values, capi, &mut notes,
        ));
        part.made = Some(maker.instance(part.used, part.entry, &patched));
        part.patched = Some(patched);
    }
    if let Some(topology) = topology {
        for entry in topology.workers() {
            if let Some(object) = maker.pool(entry) {
                expansion.pools.push(Pool { entry, object });
            }
        }
        let owners = [None].into_iter().chain(topology.workers().map(Some));
        expansion.health_checks = owners
            .filter_map(|entry| maker.health_check(entry))
            .collect();
    }
    expansion.findings = notes.findings;
    expansion.blanks = notes.blanks;
    expansion.unknowns.append(&mut notes.unknowns);
    expansion.unknowns.sort();
    expansion.unknowns.dedup();
    expansion
}

impl<'a> Expansion<'a> {
    fn list_parts(&mut self, class: Class<'a>, topology: Option<Topology<'a>>) {
        let part = |used, entry| Part {
            used,
            entry,
            patched: None,
            made: None,
        };
        for used in class.templates() {
            if used.worker.is_none() || topology.is_none() {
                self.parts.push(part(used, None));
            }
        }
        for entry in topology.into_iter().flat_map(Topology::workers) {
            if let Ok(worker) = class.worker_for(entry) {
                self.parts
                    .extend(TemplateUse::of_worker(worker).map(|used| part(used, Some(entry))));
            } else {
                let name = entry.class_name().text().unwrap_or_default();
                self.unknowns
                    .push(format!("the class has no worker class `{name}`"));
            }
        }
    }

    /// Everything that the controller creates, each pool before its templates.
    pub fn objects(&self) -> Vec<&Object> {
        let mut objects = Vec::new();
        let mut pools = self.pools.iter().peekable();
        for part in &self.parts {
            let is_its_pool = |pool: &&Pool| {
                part.entry
                    .is_some_and(|entry| entry.field.value_span() == pool.entry.field.value_span())
            };
            objects.extend(pools.next_if(is_its_pool).map(|pool| &pool.object));
            objects.extend(&part.made);
        }
        objects.extend(&self.health_checks);
        objects
    }
}

impl Part<'_> {
    pub fn is_control_plane(&self) -> bool {
        self.used.slot == Slot::ControlPlane
    }
}
