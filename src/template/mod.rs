//! Go's templates: those of ClusterClass patches and naming strategies, and those of Helm charts.
//! Jinja and Terraform's templates have modules of their own, and share only the traced text.
//!
//! A ClusterClass's run stops at the first value that is not known, so a failure that it meets is certain.
//! A chart's run leaves a hole there and goes on.

pub mod add_on;
mod builtins;
mod constraint;
mod convert;
mod format;
mod function;
mod guesses;
mod helm;
pub mod jinja;
mod lex;
mod methods;
mod parse;
mod reads;
mod run;
mod sprig;
mod stretch;
mod terraform;
#[cfg(test)]
mod tests;
mod traced;
mod tree;
mod value;
mod work;

use crate::grammar::version::{Release, Version};
use crate::source::{FileId, Span};
use crate::yaml::Node;
pub use convert::{Conversion, Placeholders};
pub use format::plain;
pub use guesses::{Budget, Runs, TOO_COSTLY, Unfollowed, identity, try_outcomes};
pub use reads::Mentions;
pub use run::{Library, Run};
pub use terraform::{Terraform, has_directive as has_terraform_directive};
pub use traced::{HOLE, Hole, Traced};
pub use tree::Tree;
pub use value::{Attachment, Failure, Form, Map, NEEDS_VARIABLE, Slot, Trace, Usage, Value};
pub use work::Dialect;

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
    let tree = parse::parse(text, FileId::default(), &find);
    tree.map(Template).map_err(|(failure, _)| failure)
}

/// Parses all of `file` with Helm's functions.
pub fn parse_for_helm(text: &str, file: FileId) -> Result<Tree, (Failure, Span)> {
    parse::parse(text, file, &helm::find)
}

/// A chart's version, as Helm reads it.
pub fn chart_version(text: &str) -> Option<Version> {
    constraint::parse(text)
}

/// Whether a chart's version meets a constraint such as `~1.2` or `>=1, <3`.
pub fn meets(version: &Version, constraint: &str) -> bool {
    constraint::allows(constraint, version, Release::v1(12)) == Some(true)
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
            opening: node.is_open().then(Hole::default),
            ..Map::default()
        };
        for entry in node.entries() {
            let may_be_empty = entry.key != "builtin";
            let conversion = Conversion {
                placeholders: Placeholders::Kept { may_be_empty },
                trace: &|_| Trace::None,
            };
            map.insert(&entry.key, conversion.value(&entry.value));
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
        let (mut library, mut output) = (Library::default(), Traced::default());
        library.add(&self.0);
        Run::new(&library, Dialect::ClusterApi(data.capi)).render(&self.0, &root, &mut output)?;
        Ok(output.into_parts().0)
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
