//! The Go templates of ClusterClass patches and naming strategies.
//!
//! A run stops at the first value that is not known, so a failure that it meets is certain.

mod builtins;
mod constraint;
mod format;
mod function;
mod lex;
mod parse;
mod reads;
mod run;
mod sprig;
#[cfg(test)]
mod tests;
mod tree;
mod value;

use crate::grammar::version::Release;
use crate::source::Span;
use crate::yaml::Node;
pub use value::{Failure, NEEDS_VARIABLE};
use value::{Map, Value};

/// What Go prints for a key that is not there.
pub const NO_VALUE: &str = format::NO_VALUE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Functions {
    /// Go's own, as in naming templates.
    Standard,
    /// Those, `trimSuffix` and `trunc`, as in the names of vSphere's VMs.
    VmName,
    /// Those and sprig's repeatable ones, as in patches.
    Sprig,
}

pub struct Template(tree::Tree);

pub fn parse(text: &str, functions: Functions) -> Result<Template, Failure> {
    let find = |name: &str| match functions {
        // sprig's `slice` replaces Go's.
        Functions::Sprig => sprig::find(name).or_else(|| builtins::find(name)),
        Functions::VmName if ["trimSuffix", "trunc"].contains(&name) => sprig::find(name),
        Functions::Standard | Functions::VmName => builtins::find(name),
    };
    parse::parse(text, &find).map(Template)
}

/// The values that a template can read.
pub struct Data<'a> {
    node: &'a Node,
    value: Value,
    /// Its release decides the version of the library behind `semverCompare`.
    capi: Release,
}

impl<'a> Data<'a> {
    pub fn new(node: &'a Node, capi: Release) -> Self {
        Self {
            node,
            value: Self::convert(node),
            capi,
        }
    }

    /// Placeholders under `builtin` stand for names and versions, which are never empty.
    fn convert(node: &Node) -> Value {
        let mut map = Map {
            is_open: node.is_open(),
            ..Map::default()
        };
        for entry in node.entries() {
            let value = Value::from_node(&entry.value, entry.key != "builtin");
            map.entries.insert(entry.key.to_string(), value);
        }
        map.into()
    }
}

impl Template {
    /// The names of the variables that it reads.
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        reads::top_keys(&self.0).into_iter()
    }

    /// The output, in which placeholders that were only copied stay as they are.
    pub fn render(&self, data: &Data) -> Result<String, Failure> {
        // What one template sets in a map, the next must not see.
        let root = if self.0.edits_maps {
            Data::convert(data.node)
        } else {
            data.value.clone()
        };
        run::run(&self.0, &root, data.capi)
    }
}

/// Renders a naming template with a sample value at each of the dotted keys.
pub fn render_name(text: &str, keys: &[&str], capi: Release) -> Result<String, Failure> {
    let mut values = Node::map(Vec::new(), Span::default());
    for key in keys {
        let sample = if *key == "random" { "x7k2p" } else { "name" };
        values.set(key, Node::string(sample, values.span));
    }
    parse(text, Functions::Standard)?.render(&Data::new(&values, capi))
}

/// Renders the vSphere provider's naming template with the sample that its webhook uses.
pub fn render_vm_name(text: &str, capi: Release) -> Result<String, Failure> {
    let mut values = Node::map(Vec::new(), Span::default());
    values.set("machine.name", Node::string("machine", values.span));
    parse(text, Functions::VmName)?.render(&Data::new(&values, capi))
}
