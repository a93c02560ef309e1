//! What Flux's kustomize-controller applies: a kustomize build with a Kustomization's own settings
//! added, and then its variables filled in.

mod deployment;
mod release;
mod substitute;
mod syntax;
mod values;

pub use deployment::{Deployment, Target};
pub use release::{HELM_GROUP, HelmRelease, Supplied};
pub use values::{Supplier, Values};

use crate::grammar::spelling;
use crate::model::{Finding, Message, Object, RuleId, Severity};
use crate::source::Span;
use crate::yaml::Node;

pub const GROUP: &str = "kustomize.toolkit.fluxcd.io";

/// One without a source, however that is spelt, is a patch for another.
pub fn is_kustomization(object: &Object) -> bool {
    let mut settings = object.root.get("spec").into_iter().flat_map(Node::entries);
    object.group == GROUP
        && object.kind_name == "Kustomization"
        && settings.any(|entry| spelling::nearest(&entry.key, ["sourceRef"]).is_some())
}

/// An error that stops a Flux Kustomization.
pub fn failure(span: Span, message: Message) -> Finding {
    let mut finding = Finding::at_span(RuleId::FLUX_BUILD, Severity::Error, span, message);
    finding.written_at = Some((span, None));
    finding
}
