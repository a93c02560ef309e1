//! A change to a Cluster or its class that the topology controller cannot pass on to the objects that it made.

use std::path::Path;

use super::run::Checker;
use crate::expand::topology::{self, Expansion};
use crate::model::{Object, Read};
use crate::rules;
use crate::scope::{Scope, Unit};
use crate::view::{Class, Slot, Topology};

/// The objects that the controller edits in place. It replaces a machine template with a new one.
const EDITED_IN_PLACE: [Slot; 2] = [Slot::ControlPlane, Slot::Infrastructure];

impl Checker<'_> {
    pub(super) fn topology_update(&mut self, now: &Expansion, class: Class, topology: Topology) {
        let cluster = topology.0.object;
        let Ok(Some(old)) = self.old_inputs(cluster, class) else {
            return;
        };
        let versions = self.cx.versions;
        let scope = Scope::new(Path::new(""), &old, None, None);
        let Ok(before) = topology::of_cluster(&old.objects[0], &scope, versions.capi) else {
            return;
        };
        for slot in EDITED_IN_PLACE {
            let (Some(new), Some(old)) = (made(now, slot), made(&before, slot)) else {
                continue;
            };
            if (&new.kind_name, &new.version) == (&old.kind_name, &old.version) {
                let mut old = old.clone();
                rules::validate_schema(&mut old, self.catalog, versions, None);
                self.registry.check_made_update(new, &old, &mut self.cx);
                self.checked.add(self.cx.take_findings(), new, None);
            }
        }
    }

    /// The old Cluster, then its old class and templates. `None` if none of them changed.
    fn old_inputs(&self, cluster: &Object, class: Class) -> Read<Option<Unit>> {
        let scope = self.cx.scope;
        let old_cluster = scope.previous(cluster)?;
        let old_class = scope.find_previous(class.0, &Topology::of(old_cluster)?.class()?)?;
        let mut is_same =
            cluster.root.same_value(&old_cluster.root) && class.0.root.same_value(&old_class.root);
        let mut objects = vec![old_cluster, old_class];
        for slot in EDITED_IN_PLACE {
            let wanted = Class(old_class).template(slot).reference.wanted();
            if let Ok(old) = wanted.and_then(|wanted| scope.find_previous(class.0, &wanted)) {
                let new = scope.target(class.template(slot).reference);
                is_same &= new.is_ok_and(|new| new.root.same_value(&old.root));
                objects.push(old);
            }
        }
        Ok((!is_same).then(|| Unit::new(objects.into_iter().cloned().collect(), true)))
    }
}

fn made<'e>(expansion: &'e Expansion, slot: Slot) -> Option<&'e Object> {
    let part = expansion.parts.iter().find(|part| part.used.slot == slot);
    part?.made.as_ref()
}
