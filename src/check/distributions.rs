//! The flags of RKE2, k3s and Kamaji, each with the version of the machines that get them.

use super::run::Checker;
use crate::model::{Basis, Field, Object, Part};
use crate::view::{Distribution, Machines};

impl Checker<'_> {
    /// Checks the flags that an object holds, or that its machines get from their bootstrap configuration.
    pub(super) fn distribution_flags(&mut self, object: &Object) {
        if Machines::KINDS.contains(&object.kind) {
            let machines = Machines(object);
            let reference = machines.bootstrap();
            if reference.kind().str().is_ok_and(Distribution::has_kind)
                && !machines.is_owned()
                && let Ok(config) = self.cx.scope.target(reference)
            {
                self.flags_of(config, Some(machines.version()), Some(Basis::InUse));
            }
        } else if Part::of(&object.kind_name) == Part::Bootstrap {
            self.flags_of(object, None, Some(Basis::Alone));
        } else {
            self.flags_of(object, None, None);
        }
    }

    /// `version` is that of the machines, and yields to the holder's own.
    pub(super) fn flags_of(
        &mut self,
        holder: &Object,
        version: Option<Field>,
        basis: Option<Basis>,
    ) {
        let Some(distribution) = Distribution::of(holder) else {
            return;
        };
        let has_own = distribution.version.has_content() == Ok(true);
        let target = self.target(if has_own {
            Some(distribution.version)
        } else {
            version
        });
        for args in distribution.all_args(target) {
            self.registry.check_flags(args, &mut self.cx);
        }
        self.checked.add(self.cx.take_findings(), holder, basis);
    }
}
