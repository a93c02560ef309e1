//! A health check: a MachineHealthCheck's spec, or its like in a topology or a class.

use super::layout::Layout;
use crate::model::{Field, Read, any};

#[derive(Clone, Copy)]
pub struct HealthCheck<'a>(pub Field<'a>);

impl<'a> HealthCheck<'a> {
    /// The health check of a control plane or worker entry.
    pub fn of(owner: Field<'a>) -> Self {
        Self(Layout::TopologyPart.at(owner, "healthCheck"))
    }

    pub fn enabled(self) -> Field<'a> {
        Layout::HealthCheck.at(self.0, "enabled")
    }

    pub fn startup_timeout(self) -> Field<'a> {
        Layout::HealthCheck.at(self.0, "checks.nodeStartupTimeoutSeconds")
    }

    pub fn threshold(self) -> Field<'a> {
        Layout::HealthCheck.at(self.0, "remediation.triggerIf.unhealthyLessThanOrEqualTo")
    }

    pub fn range(self) -> Field<'a> {
        Layout::HealthCheck.at(self.0, "remediation.triggerIf.unhealthyInRange")
    }

    pub fn machine_conditions(self) -> Field<'a> {
        Layout::HealthCheck.at(self.0, "checks.unhealthyMachineConditions")
    }

    /// Whether it says anything beyond being switched on or off.
    pub fn is_defined(self) -> Read<bool> {
        let node_conditions = Layout::HealthCheck.at(self.0, "checks.unhealthyNodeConditions");
        let template = Layout::HealthCheck.at(self.0, "remediation.templateRef");
        let parts = [
            self.startup_timeout(),
            self.threshold(),
            self.range(),
            self.machine_conditions(),
            node_conditions,
            template,
        ];
        any(parts.map(Field::has_content))
    }
}
