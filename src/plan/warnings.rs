//! The lint's warnings on what a change deletes.

use super::add_ons;
use super::census::{Census, Subject, Subjects};
use super::entry::Group;
use super::fate::{Fate, Fates};
use super::removals::Outcome;
use crate::expand::kustomize::Kustomization;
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
        let Fate::Deleted(cause) = removal.fate.clone() else {
            if gone.group == Group::Cluster {
                findings.extend(broken_build(gone, &removal.fate, &new, &fates));
            }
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

/// With its last Cluster gone, only the old state shows that a build which now fails is any of our business.
fn broken_build(gone: &Subject, fate: &Fate, new: &Subjects, fates: &Fates) -> Option<Finding> {
    let deployer = gone.deployer.as_ref();
    if let Some(failure) = deployer.and_then(|old| fates.failure_above(old)) {
        let mut failure = failure.clone();
        // A deleted file may be all that was given.
        if has_lost_a_file(gone, fates) {
            let label = "it applied this Cluster".to_owned();
            failure.related.push((gone.name_span, label));
        }
        return Some(failure);
    }
    if !matches!(fate, Fate::Unknown(_)) || gone.is_unfilled() || !has_lost_a_file(gone, fates) {
        return None;
    }
    let (builder, place) = match deployer {
        Some(old) => {
            let now = fates
                .succession
                .of(old)
                .filter(|now| now.unfollowed.is_some())?;
            let mut settings = now.settings.iter().zip(&old.settings);
            // One that has changed may have followed its files to another repository.
            if !settings.all(|(now, before)| now.same_value(before)) {
                return None;
            }
            (format!("the {now}"), now.name_span)
        }
        None if gone.is_built && !new.known_to_fail.contains(&gone.unit) => {
            let project = fates.project;
            let kustomization = Kustomization::read(&gone.unit, &project.store)?;
            (
                format!("`{}`", project.name(&gone.unit)),
                kustomization.root.span,
            )
        }
        None => return None,
    };
    let message = format!(
        "the files that made the Cluster `{}` are gone while {builder} still needs them, so that build fails, and the Cluster may be pruned once it is repaired",
        gone.name
    );
    let help = "restore the files; if the Cluster is to go, also remove what names them";
    let message = Message::new("files-gone", message, help);
    let mut finding =
        Finding::at_span(RuleId::DELETION, Severity::Warning, gone.name_span, message);
    finding
        .related
        .push((place, "this still needs them".to_owned()));
    Some(finding)
}

/// Whether the change deletes the file of a subject, or one of those that made it.
fn has_lost_a_file(gone: &Subject, fates: &Fates) -> bool {
    let (now, before) = (&fates.project.store, &fates.old.store);
    let build = fates.old.builds.at(&gone.unit);
    let inputs = build.into_iter().flat_map(|build| build.all_inputs());
    let mut paths = inputs
        .chain([gone.name_span])
        .filter_map(|input| before.path(input.file));
    paths.any(|path| !now.files.is_file(&path) && before.files.is_file(&path))
}
