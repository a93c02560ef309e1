//! Argo CD: the Applications of an ApplicationSet, and what each source of an Application gives.

mod application;
mod fill;
mod generators;
mod manifests;

pub use application::{Application, Source};
pub use generators::{Generated, generate};
pub use manifests::Manifests;

use crate::model::Object;

pub const GROUP: &str = "argoproj.io";

/// One with no source is a patch for another.
pub fn is_application(object: &Object) -> bool {
    let has = |path| object.root.at(path).is_some();
    object.group == GROUP
        && object.kind_name == "Application"
        && (has("spec.source") || has("spec.sources"))
}

pub fn is_application_set(object: &Object) -> bool {
    object.group == GROUP
        && object.kind_name == "ApplicationSet"
        && object.root.at("spec.template").is_some()
}
