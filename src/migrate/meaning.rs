//! Whether a migrated object still says what the old one said.

use crate::model::{Kind, Object};
use crate::view::{self, Change, Stored};

/// What the server would store differently, less what a migration changes on purpose.
pub fn differences<'a>(new: &'a Object, old: &'a Object) -> Vec<Change<'a>> {
    if new.root.same_value(&old.root) {
        return Vec::new();
    }
    let mut changes = view::changes(&meaning(new), &meaning(old), "");
    // What a build cannot know, it could not know before either.
    changes.retain(|change| {
        change.is_certain() || (change.new.text().is_ok() && change.old.text().is_ok())
    });
    changes
}

fn meaning(object: &Object) -> Stored<'_> {
    let mut stored = Stored::without_defaults(object);
    stored.take("apiVersion");
    stored.take("status");
    match object.kind {
        // The plan checks a class's patches, by what they do.
        Kind::ClusterClass => _ = stored.take("spec.patches"),
        Kind::InitConfiguration | Kind::JoinConfiguration => {
            _ = stored.take("timeouts.controlPlaneComponentHealthCheck")
        }
        _ => {}
    }
    stored.remove_all(|key, text| {
        let kinds = [Kind::KubeadmConfig, Kind::KubeadmControlPlane];
        key == "apiVersion" && kinds.iter().any(|kind| text.starts_with(kind.group()))
    });
    stored
}
