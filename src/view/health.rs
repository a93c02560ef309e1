//! A health check: a MachineHealthCheck's spec, or its like in a topology or a class.

use crate::model::{Field, Read, any};

#[derive(Clone, Copy)]
pub struct HealthCheck<'a>(pub Field<'a>);

impl<'a> HealthCheck<'a> {
    /// The health check of a control plane or worker entry.
    pub fn of(owner: Field<'a>) -> Self {
        Self(owner.either("healthCheck", "machineHealthCheck"))
    }

    pub fn enabled(self) -> Field<'a> {
        self.0.either("enabled", "enable")
    }

    pub fn startup_timeout(self) -> Field<'a> {
        self.0
            .either("checks.nodeStartupTimeoutSeconds", "nodeStartupTimeout")
    }

    pub fn threshold(self) -> Field<'a> {
        self.0.either(
            "remediation.triggerIf.unhealthyLessThanOrEqualTo",
            "maxUnhealthy",
        )
    }

    pub fn range(self) -> Field<'a> {
        self.0
            .either("remediation.triggerIf.unhealthyInRange", "unhealthyRange")
    }

    pub fn machine_conditions(self) -> Field<'a> {
        self.0.either(
            "checks.unhealthyMachineConditions",
            "unhealthyMachineConditions",
        )
    }

    /// Whether it says anything beyond being switched on or off.
    pub fn is_defined(self) -> Read<bool> {
        let node_conditions = self
            .0
            .either("checks.unhealthyNodeConditions", "unhealthyConditions");
        let template = self
            .0
            .either("remediation.templateRef", "remediationTemplate");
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
