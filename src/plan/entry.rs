//! One line of a plan.

use std::path::Path;
use std::sync::Arc;

use smol_str::SmolStr;

use crate::model::Field;
use crate::project::Deployer;
use crate::source::Span;
use crate::view::Change;

/// In the order in which a reviewer should meet them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Action {
    Delete,
    Replace,
    Unknown,
    Scale,
    Create,
}

impl Action {
    pub fn name(self) -> &'static str {
        match self {
            Self::Delete => "delete",
            Self::Replace => "replace",
            Self::Unknown => "unknown",
            Self::Scale => "scale",
            Self::Create => "create",
        }
    }
}

/// The machines that an entry is about.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Group {
    Cluster,
    ControlPlane,
    Pool(SmolStr),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClusterName {
    pub name: SmolStr,
    pub namespace: Option<SmolStr>,
}

/// What happens to one group of machines.
#[derive(Clone, Debug)]
pub struct Effect {
    pub group: Group,
    pub action: Action,
    /// `None` where the count is not known.
    pub machines: Option<u64>,
    pub reasons: Vec<Reason>,
    /// Why it does not happen, or not yet.
    pub held_by: Option<Reason>,
}

#[derive(Clone)]
pub struct Entry {
    pub cluster: ClusterName,
    /// The unit and position of the object that it comes from.
    pub unit: Arc<Path>,
    pub position: usize,
    pub deployer: Option<Arc<Deployer>>,
    pub effect: Effect,
}

/// Names fields, and never quotes a file's content, a command or a credential.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    pub span: Span,
    /// The key that is missing below the span, if that is the reason.
    pub missing_key: Option<SmolStr>,
    pub message: String,
}

impl Reason {
    pub fn new(field: Field, message: impl Into<String>) -> Self {
        Self {
            span: field.span(),
            missing_key: field.missing_key().map(SmolStr::from),
            message: message.into(),
        }
    }

    pub fn at(span: Span, message: impl Into<String>) -> Self {
        Self {
            span,
            missing_key: None,
            message: message.into(),
        }
    }

    pub fn of(change: &Change) -> Self {
        let is_named = ["version", ".name", "failureDomain"];
        let is_named = is_named.iter().any(|end| change.label.ends_with(end))
            && !change.label.contains("Configuration")
            && !change.label.starts_with("variable");
        match (change.old.text(), change.new.text()) {
            (Ok(old), Ok(new)) if is_named => {
                Self::new(change.new, format!("{change} from {old} to {new}"))
            }
            _ => Self::new(change.new, change.to_string()),
        }
    }
}
