//! What Flux's kustomize-controller applies: a kustomize build with a Kustomization's own settings
//! added, and then its variables filled in.

mod deployment;
mod generators;
mod substitute;
mod values;

pub use deployment::{Deployment, Target};
pub use generators::generated_by;
pub use values::{Supplier, Values};

use crate::model::Object;

pub const GROUP: &str = "kustomize.toolkit.fluxcd.io";

/// One without a source is a patch for another.
pub fn is_kustomization(object: &Object) -> bool {
    object.group == GROUP
        && object.kind_name == "Kustomization"
        && object.root.at("spec.sourceRef").is_some()
}
