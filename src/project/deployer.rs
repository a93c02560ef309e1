//! What gives objects to a management cluster, in the few facts that every such tool has.

use std::path::Path;
use std::sync::Arc;

use smol_str::SmolStr;

use crate::model::{Finding, Object};
use crate::source::Span;

/// One object that applies others, as it reaches one management cluster.
#[derive(Clone)]
pub struct Deployer {
    pub tool: &'static Tool,
    pub kind: SmolStr,
    pub namespace: Option<SmolStr>,
    pub name: SmolStr,
    pub name_span: Span,
    /// The deployer that applies this one.
    pub parent: Option<Arc<Deployer>>,
    /// The folder that its management cluster is bootstrapped from, where the repository shows that.
    pub management: Option<Arc<Path>>,
    /// The name of another cluster that it applies to, in place of the one that it runs in.
    pub destination: Option<SmolStr>,
    /// It deletes an object that leaves its build.
    pub prunes: bool,
    /// When it is deleted itself, so is all that it applied.
    pub cascades: bool,
    /// It applies nothing for now.
    pub is_suspended: bool,
    /// It deletes an object whose update is refused as invalid, and creates it anew.
    pub forces: bool,
    /// What its own marks say of the deployer above it.
    pub marks: Marks,
    /// Why what it applies cannot be seen, such as "its source is another repository".
    pub unfollowed: Option<&'static str>,
    /// What is wrong with it. With an error among them it applies nothing, and deletes nothing.
    pub faults: Vec<Finding>,
}

/// What is the same for all deployers of a kind.
pub struct Tool {
    pub name: &'static str,
    pub is_server_side: bool,
    /// Reads the labels and annotations by which an object steers this tool.
    pub marks: fn(&Object) -> Marks,
}

/// What an object asks of whatever applies it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Marks {
    /// It is never deleted.
    pub is_kept: bool,
    /// It is never updated.
    pub is_frozen: bool,
    /// It is never applied at all.
    pub is_ignored: bool,
    pub is_forced: bool,
}

impl Deployer {
    /// One that applies its objects, and never deletes any.
    pub fn new(tool: &'static Tool, object: &Object, parent: Option<Arc<Deployer>>) -> Self {
        let above = parent.as_deref();
        Self {
            tool,
            kind: object.kind_name.clone(),
            namespace: object.namespace.clone(),
            name: object.name.clone(),
            name_span: object.metadata().get("name").span(),
            management: above.and_then(|above| above.management.clone()),
            destination: above.and_then(|above| above.destination.clone()),
            marks: above.map_or_else(Marks::default, |above| (above.tool.marks)(object)),
            parent,
            prunes: false,
            cascades: false,
            is_suspended: false,
            forces: false,
            unfollowed: None,
            faults: Vec::new(),
        }
    }
}
