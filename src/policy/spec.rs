//! Policies and their bindings, compiled.

use super::matching::{Resources, Selector};
use crate::cel::{Expr, Variable};
use crate::model::{RuleId, Severity};
use crate::scope::Unit;

#[derive(Default)]
pub struct Policies {
    pub(super) list: Vec<Policy>,
    /// The other objects in their files: parameters and Namespaces.
    pub(super) beside: Unit,
}

pub struct Policy {
    pub rule: RuleId,
    pub name: String,
    pub constraints: Resources,
    /// The API version and kind of its parameters.
    pub parameter_type: Option<(String, String)>,
    pub conditions: Vec<Expr>,
    pub variables: Vec<Variable>,
    pub validations: Vec<Validation>,
    /// `failurePolicy: Ignore`: an expression that fails admits the object.
    pub ignores_failures: bool,
    pub bindings: Vec<Binding>,
}

pub struct Validation {
    /// As it is written, on one line.
    pub text: String,
    pub expression: Expr,
    pub message: Option<String>,
    pub message_expression: Option<Expr>,
}

pub struct Binding {
    pub resources: Resources,
    pub parameters: Parameters,
    /// `parameterNotFoundAction: Allow`: with no parameters, nothing is run.
    pub may_lack_parameters: bool,
    pub severity: Severity,
}

pub enum Parameters {
    None,
    /// The policy has no binding to say which.
    Unknown,
    Named {
        name: String,
        namespace: Option<String>,
    },
    Selected {
        selector: Selector,
        namespace: Option<String>,
    },
}

impl Policies {
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn rules(&self) -> impl Iterator<Item = RuleId> + Clone {
        self.list.iter().map(|policy| policy.rule)
    }
}
