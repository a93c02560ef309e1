//! How many machines a control plane or a pool has, once the webhooks have filled in its defaults.

use super::class::{Class, Slot, Topology, Worker};
use super::hosted::Hosted;
use super::machines::Machines;
use super::reference::Reference;
use crate::model::{Field, Kind, Object, Part, Read, Skip};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    Known(u64),
    /// No `replicas`, and both of the autoscaler's annotations.
    Autoscaled {
        min: u64,
        max: u64,
    },
    /// A provider runs the control plane, on no machines of this cluster.
    Hosted,
    Unknown,
}

#[derive(Clone, Copy, Debug)]
pub struct Size<'a> {
    pub replicas: Field<'a>,
    pub count: Count,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resize {
    None,
    Known {
        from: u64,
        to: u64,
    },
    /// It changes, from a count that only the autoscaler knows.
    FromAutoscaled,
    Unknown,
}

impl Resize {
    pub fn describe(self) -> Option<String> {
        match self {
            Self::None => None,
            Self::Known { from, to } => Some(format!("from {from} to {to}")),
            Self::FromAutoscaled => Some("from what the autoscaler chose".to_owned()),
            Self::Unknown => Some("the count may have changed".to_owned()),
        }
    }
}

impl<'a> Size<'a> {
    /// Of a control plane, a pool or a Machine.
    pub fn of(object: &'a Object) -> Self {
        let replicas = object.spec().get("replicas");
        let is_hosted = !Machines::KINDS.contains(&object.kind)
            && object.kind != Kind::KubeadmControlPlane
            && replicas.is_set() == Ok(false)
            && Reference::control_plane_machines(object).0.is_set() == Ok(false)
            && Reference::provider_machines(object).is_err();
        if is_hosted || Hosted::has_kind(&object.kind_name) {
            let count = Count::Hosted;
            return Self { replicas, count };
        }
        Self::new(replicas, &[object.metadata()])
    }

    pub fn of_control_plane(topology: Topology<'a>, class: Read<Class>) -> Self {
        let replicas = topology.control_plane().get("replicas");
        let machines = class.map(|class| class.control_plane().get("machineInfrastructure"));
        let template = class.and_then(|it| it.template(Slot::ControlPlane).reference.kind().str());
        let runs_pods =
            template.is_ok_and(|kind| Part::made_from(kind).is_some_and(Hosted::has_kind));
        if runs_pods
            || (machines.is_ok_and(|machines| machines.is_set() == Ok(false))
                && replicas.is_set() == Ok(false))
        {
            let count = Count::Hosted;
            return Self { replicas, count };
        }
        Self::new(replicas, &[])
    }

    pub fn of_entry(entry: Worker<'a>, class: Read<Class>) -> Self {
        let mut metadata = vec![entry.metadata()];
        let worker = class.and_then(|class| class.worker_for(entry));
        metadata.extend(worker.map(Worker::metadata));
        Self::new(entry.field.get("replicas"), &metadata)
    }

    /// The first of `metadata` that has an annotation gives it.
    fn new(replicas: Field<'a>, metadata: &[Field]) -> Self {
        let bound = |key| {
            let mut annotations = metadata.iter().map(|map| map.get("annotations").get(key));
            annotations.find_map(|annotation| annotation.text().ok())
        };
        let bounds = bound(Machines::MIN_SIZE).zip(bound(Machines::MAX_SIZE));
        let count = match (replicas.int(), bounds) {
            (Ok(count), _) => u64::try_from(count).map_or(Count::Unknown, Count::Known),
            (Err(Skip::Unknown), _) => Count::Unknown,
            (Err(Skip::Absent), None) => Count::Known(1),
            (Err(Skip::Absent), Some((min, max))) => match (min.parse(), max.parse()) {
                (Ok(min), Ok(max)) if min <= max => Count::Autoscaled { min, max },
                _ => Count::Unknown,
            },
        };
        Self { replicas, count }
    }

    pub fn machines(self) -> Option<u64> {
        match self.count {
            Count::Known(count) => Some(count),
            Count::Hosted => Some(0),
            _ => None,
        }
    }

    /// Its machines, or the pods that a hosted control plane asks for.
    pub fn replicas(self) -> Option<u64> {
        match (self.count, self.replicas.int()) {
            (Count::Hosted, Ok(pods)) => u64::try_from(pods).ok(),
            (Count::Hosted, Err(Skip::Unknown)) => None,
            _ => self.machines(),
        }
    }

    pub fn change_from(self, old: Size) -> Resize {
        if self.replicas.is_set() == Ok(false) && old.survives_apply() {
            return Resize::None;
        }
        let between = |from, to| match from == to {
            true => Resize::None,
            false => Resize::Known { from, to },
        };
        match (old.count, self.count) {
            (Count::Hosted, Count::Hosted) => Resize::None,
            (Count::Known(from), Count::Known(to)) => between(from, to),
            (Count::Known(from), Count::Autoscaled { min, max }) => {
                between(from, from.clamp(min, max))
            }
            (
                Count::Autoscaled { min, max },
                Count::Autoscaled {
                    min: low,
                    max: high,
                },
            ) => {
                if low <= min && max <= high {
                    Resize::None
                } else if high < min || max < low {
                    Resize::FromAutoscaled
                } else {
                    Resize::Unknown
                }
            }
            (Count::Autoscaled { min, max }, Count::Known(to)) if min == max => between(min, to),
            (Count::Autoscaled { .. }, Count::Known(_)) => Resize::FromAutoscaled,
            _ if self.replicas.text() == old.replicas.text() => Resize::None,
            _ => Resize::Unknown,
        }
    }

    /// An apply removes only what an earlier apply set, and a dump also shows what others did.
    fn survives_apply(self) -> bool {
        let object = self.replicas.object;
        let applied = object.annotation("kubectl.kubernetes.io/last-applied-configuration");
        object.is_live()
            && !applied
                .text()
                .is_ok_and(|text| text.contains("\"replicas\""))
    }
}
