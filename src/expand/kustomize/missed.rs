//! A patch whose `target` misses its resource only by the API group or version. kustomize skips it without a word.

use super::kustomization::Patch;
use super::resource::Resource;
use super::select::Target;
use crate::model::{Finding, Message, Object, RuleId, Severity, is_cluster_api_group};
use crate::yaml::Node;

const TYPE_KEYS: [&str; 2] = ["version", "group"];

/// The resources that could have a name, or any.
type Candidates<'a, 'r> = &'a dyn Fn(Option<&str>) -> Vec<&'r Resource>;

pub fn targets(patches: &[Patch], candidates: Candidates) -> Vec<Finding> {
    let targets = patches.iter().filter_map(|patch| patch.target.as_ref());
    let typed: Vec<&Node> = targets
        .filter(|target| TYPE_KEYS.iter().any(|key| target.get(key).is_some()))
        .collect();
    typed
        .iter()
        .filter_map(|target| missed(target, &typed, candidates))
        .collect()
}

fn missed(target: &Node, siblings: &[&Node], candidates: Candidates) -> Option<Finding> {
    let kind = target.text_at("kind").filter(|_| !target.holds_unknown())?;
    let exact = Target::of_patch(target);
    let resources = candidates(exact.sole_name());
    if resources
        .iter()
        .any(|resource| exact.selects(resource) != Some(false))
    {
        return None;
    }
    let mut untyped = target.clone();
    TYPE_KEYS.iter().for_each(|key| _ = untyped.remove(key));
    let loose = Target::of_patch(&untyped);
    let is_meant = |resource: &&Resource| {
        let group = Object::split_api_version(resource.text("apiVersion")).0;
        // `Cluster` and the like are kinds of other projects too.
        let may_be_ours = target
            .text_at("group")
            .is_none_or(|own| own.contains("cluster"));
        is_cluster_api_group(group) && may_be_ours && loose.selects(resource) == Some(true)
    };
    let meant = resources.into_iter().find(is_meant)?;
    let api_version = meant.root.get("apiVersion").filter(|it| !it.is_unknown())?;
    // People keep a patch for each version on purpose.
    let is_twin = |other: &&Node| {
        ["kind", "name"]
            .iter()
            .all(|key| other.text_at(key) == target.text_at(key))
            && other.text_at("group") == target.text_at("group")
            && Target::of_patch(other).selects(meant) != Some(false)
    };
    if siblings.iter().any(is_twin) {
        return None;
    }
    let (group, version) = Object::split_api_version(api_version.text()?);
    let (key, wanted) = [("version", version), ("group", group)]
        .into_iter()
        .find(|(key, own)| target.text_at(key).is_some_and(|written| written != *own))?;
    let span = target.get(key)?.span;
    let message = Message::new(
        "other-type",
        format!("the {kind} here has the {key} `{wanted}`, so this patch is silently skipped"),
        format!("write `{wanted}`, or leave `{key}` out"),
    );
    let mut finding = Finding::at_span(RuleId::KUSTOMIZE_TARGET, Severity::Warning, span, message);
    finding.written_at = Some((span, None));
    finding
        .related
        .push((api_version.span, "the resource".to_owned()));
    Some(finding)
}
