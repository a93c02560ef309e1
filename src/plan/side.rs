//! One state of an object, with what it can refer to.

use crate::model::Object;
use crate::scope::Scope;
use crate::yaml::Node;

#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub object: &'a Object,
    pub scope: &'a Scope<'a>,
    /// Some file of its kustomize build differs between the two states.
    pub is_rebuilt: bool,
}

impl Side<'_> {
    /// A value that a build makes in a way that cannot be followed is the same only if the build's files are.
    pub fn is_same_as(self, other: Side) -> bool {
        self.object.root.same_value(&other.object.root)
            && !(self.is_rebuilt && hides_a_value(&self.object.root))
    }
}

fn hides_a_value(node: &Node) -> bool {
    (node.is_unknown() && node.text().is_none()) || node.children().any(hides_a_value)
}
