//! The charts that a change uninstalls from clusters which stay.

use std::sync::Arc;

use super::fate::{Fate, Fates};
use crate::grammar::spelling::counted;
use crate::model::{Finding, Message, RuleId, Severity};
use crate::project::Deployer;
use crate::rules::repository::{Cause, Loss, Repository, lost_add_ons};

/// One HelmChartProxy's release, in the Clusters that lose it for one cause.
pub struct Uninstall {
    pub add_on: String,
    /// Each with its namespace.
    pub clusters: Vec<(String, Option<String>)>,
    /// The lint's warning, which gives the cause.
    pub warning: Finding,
}

/// `is_readable` is false if a given file of the new state may hold more than could be read.
pub(super) fn uninstalls(
    [new, old]: [&Repository; 2],
    fates: &Fates,
    is_readable: bool,
) -> Vec<Uninstall> {
    let is_pruned = |loss: &Loss| {
        let path = &old.units[&loss.unit].path;
        let deletes = |by: &Arc<Deployer>| {
            matches!(
                fates.of_leaving(by, (by.tool.marks)(loss.proxy)),
                Fate::Deleted(_)
            )
        };
        match fates.old.builds.deployers_of(path) {
            [] => is_readable,
            deployers => is_readable && deployers.iter().any(deletes),
        }
    };
    let mut losses = lost_add_ons(new, old);
    losses.retain(|loss| loss.cause != Cause::Removed || is_pruned(loss));
    losses.iter().map(describe).collect()
}

fn describe(loss: &Loss) -> Uninstall {
    let (name, old_name) = (&loss.proxy.name, loss.proxy.metadata().get("name").span());
    let clusters = match loss.clusters[..] {
        [only] => format!("the running cluster `{}`", only.name),
        _ => counted(loss.clusters.len(), "running cluster"),
    };
    let (place, cause) = match loss.cause {
        Cause::Removed => (old_name, "is gone"),
        Cause::Selector(place) => (place, "selects fewer Clusters"),
        Cause::Labels(place) => (place, "no longer matches these labels"),
    };
    let message = Message::new(
        "add-on",
        format!("the HelmChartProxy `{name}` {cause}, so its chart is uninstalled from {clusters}"),
        "undo this, unless that is what you want; with `reconcileStrategy: InstallOnce` nothing is ever uninstalled",
    );
    let clusters = loss.clusters.iter();
    Uninstall {
        add_on: name.to_string(),
        clusters: clusters
            .map(|it| {
                (
                    it.name.to_string(),
                    it.namespace.as_deref().map(String::from),
                )
            })
            .collect(),
        warning: Finding {
            written_at: (place != old_name).then_some((place, None)),
            ..Finding::at_span(RuleId::DELETION, Severity::Warning, place, message)
        },
    }
}
