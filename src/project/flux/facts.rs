//! What a Flux Kustomization deletes, forces and leaves alone.

use std::sync::Arc;

use crate::expand::flux::GROUP;
use crate::model::Object;
use crate::project::deployer::{Deployer, Marks, Tool};
use crate::yaml::Node;

static FLUX: Tool = Tool {
    name: "Flux",
    is_server_side: true,
    marks,
};

pub fn deployer(kustomization: &Object, parent: Option<Arc<Deployer>>) -> Deployer {
    let root = &kustomization.root;
    let flag = |path| root.at(path).and_then(Node::as_bool);
    let mut deployer = Deployer::new(&FLUX, kustomization, parent);
    // The field is required, and to take an unknown one for false would hide a deletion.
    deployer.prunes = flag("spec.prune") != Some(false);
    deployer.is_suspended = flag("spec.suspend") == Some(true);
    deployer.forces = flag("spec.force") == Some(true);
    deployer.cascades = !deployer.is_suspended
        && match root.text_at("spec.deletionPolicy") {
            Some("Orphan") => false,
            Some("Delete" | "WaitForTermination") => true,
            _ => deployer.prunes,
        };
    if root.at("spec.kubeConfig").is_some() {
        let name = ["secretRef", "configMapRef"]
            .iter()
            .find_map(|key| root.text_at(&format!("spec.kubeConfig.{key}.name")));
        deployer.destination = Some(name.unwrap_or("?").into());
    }
    deployer
}

/// Flux takes each from a label or an annotation, in any case.
fn marks(object: &Object) -> Marks {
    let has = |name: &str, wanted: &str| {
        let maps = ["metadata.labels", "metadata.annotations"].map(|path| object.root.at(path));
        let mut entries = maps.into_iter().flatten().flat_map(Node::entries);
        entries.any(|entry| {
            entry.key.split_once('/') == Some((GROUP, name))
                && entry
                    .value
                    .text()
                    .is_some_and(|text| text.eq_ignore_ascii_case(wanted))
        })
    };
    let is_ignored = has("reconcile", "disabled") || has("ssa", "Ignore");
    Marks {
        is_kept: is_ignored || has("prune", "disabled"),
        is_frozen: is_ignored || has("ssa", "IfNotPresent"),
        is_ignored,
        is_forced: has("force", "enabled"),
        ..Marks::default()
    }
}
