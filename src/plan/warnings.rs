//! The lint's warnings on what a change deletes.

use super::add_ons;
use super::census::{Census, Subjects};
use super::entry::Group;
use super::fate::{Fate, Fates};
use super::removals::Outcome;
use crate::model::{Finding, Message, RuleId, Severity};
use crate::project::Project;
use crate::rules::repository::Repository;

/// The lint's warnings on a Cluster that is deleted, a pool that is renamed, and a chart that is uninstalled.
pub fn warnings(
    new: Vec<Census>,
    old: Vec<Census>,
    [project, former]: [&Project; 2],
    facts: [&Repository; 2],
) -> Vec<Finding> {
    let (mut new, mut old) = (Subjects::new(new), Subjects::new(old));
    new.keep_real_in_both(&mut old, [project, former]);
    let fates = Fates::new(project, former, &new);
    let uninstalls = add_ons::uninstalls(facts, &fates, new.unread.is_empty());
    let mut findings = Vec::from_iter(uninstalls.into_iter().map(|it| it.warning));
    for removal in Outcome::new(&new, &old, &fates).removed {
        let (gone, successor) = (removal.subject, removal.successor);
        let Fate::Deleted(cause) = removal.fate else {
            // With its last Cluster gone, only the old state shows that this deployer is any of our business.
            let failure = gone
                .deployer
                .as_ref()
                .and_then(|old| fates.failure_above(old));
            findings.extend(failure.filter(|_| gone.group == Group::Cluster).cloned());
            continue;
        };
        let (message, help) = match (&gone.group, successor) {
            (Group::Cluster, _) if gone.is_unfilled() => continue,
            (Group::Cluster, Some(_)) => (
                format!(
                    "this takes the place of the Cluster `{}`, so pruning deletes that one with its machines and its etcd data",
                    gone.name
                ),
                "restore the old name and namespace: a Cluster cannot be renamed",
            ),
            (Group::Cluster, None) => (
                format!(
                    "the Cluster `{}` {}, so pruning deletes it with its machines and its etcd data",
                    gone.name, removal.what
                ),
                match removal.is_handed_over {
                    true => {
                        "turn pruning off in an earlier change, or mark the Cluster as one that is never pruned"
                    }
                    false => {
                        "restore it, unless that is what you want; `capilint plan` counts the machines"
                    }
                },
            ),
            (Group::Pool(name), Some(_)) if gone.machines != Some(0) => (
                format!(
                    "this takes the place of the pool `{name}`, so pruning drains all of that one's machines at once, with no rolling update"
                ),
                "keep the old name, or add the new pool first and remove the old one in a later change",
            ),
            _ => continue,
        };
        let code = if successor.is_some() {
            "renamed"
        } else {
            "gone"
        };
        let place = successor.map_or(gone.name_span, |new| new.name_span);
        let mut finding = Finding::at_span(
            RuleId::DELETION,
            Severity::Warning,
            place,
            Message::new(code, message, help),
        );
        if successor.is_some() {
            finding
                .related
                .push((gone.name_span, "the old name".to_owned()));
        }
        finding
            .related
            .extend(cause.map(|cause| (cause.span, cause.message)));
        findings.push(finding);
    }
    findings
}
