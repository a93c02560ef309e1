//! What gives objects to a management cluster, in the few facts that every such tool has.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use smol_str::SmolStr;

use crate::model::{Finding, Object, Severity};
use crate::source::{FileId, Span};
use crate::yaml::Node;

/// One object that applies others, as it reaches one management cluster.
#[derive(Clone)]
pub struct Deployer {
    pub tool: &'static Tool,
    pub kind: SmolStr,
    pub namespace: Option<SmolStr>,
    pub name: SmolStr,
    pub name_span: Span,
    /// A path of its own that is the same in an earlier state. It tells namesakes in several sites apart.
    pub origin: Arc<Path>,
    /// Its own object, and any other whose change changes what it applies, such as its source.
    pub settings: Vec<Node>,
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
    /// What it cannot be seen to apply may be any files of this repository.
    pub may_apply_any_file: bool,
    /// It reads the files just as they are committed here, with no pipeline or other branch in between.
    pub reads_this_branch: bool,
    /// False if a `${name}` certainly reaches the cluster as text.
    pub fills_variables: bool,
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
    /// It is not deleted when it leaves the build.
    pub is_never_pruned: bool,
    /// It is not deleted along with its deployer.
    pub outlives_deployer: bool,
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
            origin: above.map_or(Path::new("/").into(), |above| above.origin.clone()),
            settings: vec![object.root.clone()],
            management: above.and_then(|above| above.management.clone()),
            destination: above.and_then(|above| above.destination.clone()),
            marks: above.map_or_else(Marks::default, |above| (above.tool.marks)(object)),
            parent,
            prunes: false,
            cascades: false,
            is_suspended: false,
            forces: false,
            unfollowed: None,
            may_apply_any_file: false,
            reads_this_branch: false,
            fills_variables: true,
            faults: Vec::new(),
        }
    }

    /// Itself, and each one above it.
    pub fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |own| own.parent.as_deref())
    }

    pub fn files(&self) -> impl Iterator<Item = FileId> {
        self.settings.iter().map(|setting| setting.span.file)
    }

    pub fn may_fail(&self) -> bool {
        self.faults
            .iter()
            .any(|fault| fault.severity == Severity::Error)
    }

    pub fn forces_on(&self, marks: Marks) -> bool {
        (self.forces || marks.is_forced) && !marks.is_frozen
    }

    /// Whether two deployers of one state may apply to one cluster.
    pub fn shares_site_with(&self, other: &Self) -> bool {
        let managements = self.management.as_ref().zip(other.management.as_ref());
        self.destination == other.destination && managements.is_none_or(|(a, b)| a == b)
    }

    /// Whether one of another state has the same name and place, as has each one above it.
    pub fn is_called_like(&self, other: &Self) -> bool {
        fn name(own: &Deployer) -> impl PartialEq {
            (
                &own.kind,
                &own.namespace,
                &own.name,
                &own.management,
                &own.destination,
            )
        }
        self.lineage().map(name).eq(other.lineage().map(name))
    }
}

impl fmt::Display for Deployer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", self.kind, self.name)
    }
}
