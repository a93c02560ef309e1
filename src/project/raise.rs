//! Reads objects as they would be once their clusters had been upgraded.

use crate::grammar::version::Release;
use crate::model::{Kind, Object, Part, is_cluster_api_group};
use crate::view::{self, Machines};
use crate::yaml::Node;

/// Where an object gives the Kubernetes version of its nodes.
pub fn version_path(object: &Object) -> Option<&'static str> {
    let is_control_plane = is_cluster_api_group(&object.group)
        && Part::of(&object.kind_name) == Part::ControlPlane
        && !Part::is_template(&object.kind_name);
    match object.kind {
        Kind::Cluster => Some("spec.topology.version"),
        Kind::ClusterConfiguration => Some("kubernetesVersion"),
        Kind::Machine => Some("spec.version"),
        kind if Machines::POOLS.contains(&kind) => Some("spec.template.spec.version"),
        _ if is_control_plane => Some("spec.version"),
        _ => None,
    }
}

/// Raises every version that is not past `release`. A variable counts as one that is not.
pub fn raise(object: &mut Object, release: Release) {
    let repeated = "spec.kubeadmConfigSpec.clusterConfiguration.kubernetesVersion";
    for path in version_path(object).into_iter().chain([repeated]) {
        let is_past = view::release(object.root().at(path)).is_ok_and(|own| own > release);
        if !is_past
            && object.root.at(path).is_some()
            && let Some(version) = object.root.at_mut(path)
        {
            *version = raised(version, release);
        }
    }
    // A class that lists the versions it allows must list this minor, and any patch of it will do.
    if object.kind == Kind::ClusterClass
        && let Some(versions) = object.root.at_mut("spec.kubernetesVersions")
    {
        versions.edit_items(|items| {
            for item in items
                .iter_mut()
                .filter(|item| item.text().and_then(Release::parse) == Some(release))
            {
                *item = raised(item, release);
            }
            items.dedup_by(|next, last| next.same_value(last));
        });
    }
}

/// The first patch of `release`, in the form that `version` has.
fn raised(version: &Node, release: Release) -> Node {
    let text = version
        .text()
        .filter(|_| !version.is_unknown())
        .unwrap_or("v1.0.0");
    let (numbers, suffix) = text.split_at(text.find(['-', '+']).unwrap_or(text.len()));
    let text = match (Release::parse(numbers), numbers.matches('.').count()) {
        (Some(_), 1) => format!("{}{release}", if text.starts_with('v') { "v" } else { "" }),
        (Some(_), _) => format!("v{release}.0{suffix}"),
        (None, _) => format!("v{release}.0"),
    };
    Node::string(&text, version.span)
}
