//! A ClusterClass, and the topology of a Cluster that uses one.

use super::layout::Layout;
use super::reference::{ObjectRef, Reference};
use crate::model::{Field, Kind, Object, OrDefault, Read, any};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PoolKind {
    Deployment,
    Pool,
}

impl PoolKind {
    pub const BOTH: [Self; 2] = [Self::Deployment, Self::Pool];

    /// The key of its list under `workers`.
    pub fn list(self) -> &'static str {
        if self == Self::Deployment {
            "machineDeployments"
        } else {
            "machinePools"
        }
    }

    /// Its key under `builtin`, and in naming templates.
    pub fn builtin(self) -> &'static str {
        if self == Self::Deployment {
            "machineDeployment"
        } else {
            "machinePool"
        }
    }

    /// Its key under a patch selector's `matchResources`.
    pub fn selector(self) -> &'static str {
        if self == Self::Deployment {
            "machineDeploymentClass"
        } else {
            "machinePoolClass"
        }
    }
}

/// A worker class, or a worker entry of a topology.
#[derive(Clone, Copy)]
pub struct Worker<'a> {
    pub kind: PoolKind,
    pub field: Field<'a>,
}

impl<'a> Worker<'a> {
    fn all_under(workers: Field<'a>) -> impl Iterator<Item = Self> + Clone {
        PoolKind::BOTH.into_iter().flat_map(move |kind| {
            workers
                .get(kind.list())
                .items()
                .map(move |field| Self { kind, field })
        })
    }

    pub fn class_name(self) -> Field<'a> {
        self.field.get("class")
    }

    pub fn metadata(self) -> Field<'a> {
        if self.field.object.kind == Kind::ClusterClass {
            Layout::ClassWorker.at(self.field, "metadata")
        } else {
            self.field.get("metadata")
        }
    }

    pub fn bootstrap(self) -> Reference<'a> {
        Reference(Layout::ClassWorker.at(self.field, "bootstrap.templateRef"))
    }

    pub fn infrastructure(self) -> Reference<'a> {
        Reference(Layout::ClassWorker.at(self.field, "infrastructure.templateRef"))
    }
}

/// The part that a template plays in a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Infrastructure,
    ControlPlane,
    ControlPlaneMachines,
    Bootstrap,
    WorkerMachines,
}

#[derive(Clone, Copy)]
pub struct TemplateUse<'a> {
    pub slot: Slot,
    pub reference: Reference<'a>,
    pub worker: Option<Worker<'a>>,
}

impl<'a> TemplateUse<'a> {
    pub fn of_worker(worker: Worker<'a>) -> [Self; 2] {
        [
            (Slot::Bootstrap, worker.bootstrap()),
            (Slot::WorkerMachines, worker.infrastructure()),
        ]
        .map(|(slot, reference)| Self {
            slot,
            reference,
            worker: Some(worker),
        })
    }

    /// Whether a patch selector names this template's kind and exact API version.
    pub fn has_type_of(self, selector: Field) -> Read<bool> {
        let same = |key| Ok(selector.get(key).str()? == self.reference.0.get(key).str()?);
        match [same("kind"), same("apiVersion")] {
            [Ok(false), _] | [_, Ok(false)] => Ok(false),
            [kind, version] => kind.and(version),
        }
    }

    pub fn is_selected_by(self, selector: Field) -> Read<bool> {
        let resources = selector.get("matchResources");
        let is_targeted = match (self.slot, self.worker) {
            (Slot::Infrastructure, _) => resources
                .get("infrastructureCluster")
                .bool()
                .or_default(false),
            (_, None) => resources.get("controlPlane").bool().or_default(false),
            (_, Some(worker)) => {
                let names = resources.get(worker.kind.selector()).get("names");
                let verdicts = names
                    .items()
                    .map(|name| Self::name_matches(name, worker.class_name()));
                any(verdicts.chain([names.closed().map(|()| false)]))
            }
        };
        match [is_targeted, self.has_type_of(selector)] {
            [Ok(false), _] | [_, Ok(false)] => Ok(false),
            [targeted, typed] => targeted.and(typed),
        }
    }

    /// Whether a selector's name, with a `*` at one end or none, covers a worker class.
    pub fn name_matches(pattern: Field, class: Field) -> Read<bool> {
        if pattern.text()? == "*"
            || Object::comparable(pattern.text()?) == Object::comparable(class.text()?)
        {
            return Ok(true);
        }
        let (pattern, class) = (pattern.str()?, class.str()?);
        Ok(pattern
            .strip_prefix('*')
            .is_some_and(|end| class.ends_with(end))
            || pattern
                .strip_suffix('*')
                .is_some_and(|start| class.starts_with(start)))
    }
}

#[derive(Clone, Copy)]
pub struct Class<'a>(pub &'a Object);

impl<'a> Class<'a> {
    pub fn control_plane(self) -> Field<'a> {
        self.0.spec().get("controlPlane")
    }

    pub fn workers(self) -> impl Iterator<Item = Worker<'a>> + Clone {
        Worker::all_under(self.0.spec().get("workers"))
    }

    /// The worker class that a topology entry, or another class's worker, names.
    pub fn worker_for(self, entry: Worker) -> Read<Worker<'a>> {
        let classes = self.0.spec().get("workers").get(entry.kind.list());
        classes
            .item_named("class", entry.class_name().text()?)
            .map(|field| Worker {
                kind: entry.kind,
                field,
            })
    }

    pub fn variables(self) -> Field<'a> {
        self.0.spec().get("variables")
    }

    pub fn patches(self) -> Field<'a> {
        self.0.spec().get("patches")
    }

    /// Whether a template of a patch can read a variable of this name.
    pub fn defines(self, name: &str) -> Read<bool> {
        Ok(name == "builtin"
            || self
                .variables()
                .item_named("name", name)
                .optional()?
                .is_some())
    }

    /// Whether an extension defines variables that no file shows.
    pub fn has_hidden_variables(self) -> bool {
        self.patches().closed().is_err()
            || self
                .patches()
                .items()
                .any(|patch| patch.at("external.discoverVariablesExtension").is_set() != Ok(false))
    }

    pub fn template(self, slot: Slot) -> TemplateUse<'a> {
        let holder = match slot {
            Slot::Infrastructure => self.0.spec().get("infrastructure"),
            Slot::ControlPlaneMachines => self.control_plane().get("machineInfrastructure"),
            _ => self.control_plane(),
        };
        TemplateUse {
            slot,
            reference: Reference(Layout::TemplateHolder.at(holder, "templateRef")),
            worker: None,
        }
    }

    /// Every template that the class refers to, or may.
    pub fn templates(self) -> Vec<TemplateUse<'a>> {
        let shared = [
            Slot::Infrastructure,
            Slot::ControlPlane,
            Slot::ControlPlaneMachines,
        ]
        .map(|slot| self.template(slot));
        shared
            .into_iter()
            .chain(self.workers().flat_map(TemplateUse::of_worker))
            .filter(|used| used.reference.0.is_set() != Ok(false))
            .collect()
    }
}

/// The `spec.topology` of a Cluster.
#[derive(Clone, Copy)]
pub struct Topology<'a>(pub Field<'a>);

impl<'a> Topology<'a> {
    /// Absent unless the Cluster has a topology.
    pub fn of(cluster: &'a Object) -> Read<Self> {
        let field = cluster.spec().get("topology");
        field.node().map(|_| Self(field))
    }

    pub fn class_name(self) -> Field<'a> {
        Layout::Topology.at(self.0, "classRef.name")
    }

    pub fn class_namespace(self) -> Field<'a> {
        Layout::Topology.at(self.0, "classRef.namespace")
    }

    pub fn class(self) -> Read<ObjectRef<'a>> {
        let own = ObjectRef::named(Kind::ClusterClass, self.class_name())?;
        Ok(ObjectRef {
            namespace: self
                .class_namespace()
                .filled()
                .map(Some)
                .or_default(own.namespace)
                .unwrap_or(None),
            ..own
        })
    }

    pub fn version(self) -> Field<'a> {
        self.0.get("version")
    }

    pub fn control_plane(self) -> Field<'a> {
        self.0.get("controlPlane")
    }

    pub fn workers(self) -> impl Iterator<Item = Worker<'a>> + Clone {
        Worker::all_under(self.0.get("workers"))
    }

    pub fn variables(self) -> Field<'a> {
        self.0.get("variables")
    }

    /// The variable values of the control plane or a worker entry.
    pub fn overrides(owner: Field<'a>) -> Field<'a> {
        owner.at("variables.overrides")
    }
}
