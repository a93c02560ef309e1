//! The oldest Cluster API release that some manifests allow.

use crate::grammar::version::Release;
use crate::model::{Dialect, Kind, Object};
use crate::project::{Project, Source, Visit};
use crate::scope::{Key, Scope};
use crate::source::paths;
use crate::tables::{self, support};
use crate::view::{self, Machines};
use crate::yaml::Node;

/// This many files on either side of a template are searched for its users.
const MOST_BESIDE: usize = 8;
const FIRST_WITH_V1BETA2: Release = Release::v1(11);

/// By their API versions, and by the Kubernetes versions that they run. `None` if nothing dates them.
pub fn of<'o>(objects: impl IntoIterator<Item = &'o Object>) -> Option<Release> {
    let (mut by_api, mut kubernetes) = (None, None);
    for object in objects
        .into_iter()
        .filter(|object| object.kind.is_cluster_api() || object.kind_name.ends_with("ControlPlane"))
    {
        if object.kind.is_cluster_api() && object.dialect == Dialect::CapiV1Beta2 {
            by_api = Some(FIRST_WITH_V1BETA2);
        }
        let version = match object.kind {
            Kind::Cluster => object.spec().at("topology.version"),
            kind if Machines::KINDS.contains(&kind) => Machines(object).version(),
            _ => object.spec().get("version"),
        };
        kubernetes = kubernetes.max(view::release(version).ok());
    }
    by_api.max(kubernetes.and_then(first_to_run))
}

/// The same for a unit, with the Cluster and the control plane of each object in it.
pub fn with_relatives(objects: &[Object], scope: &Scope) -> Option<Release> {
    let cluster_of = |object: &Object| match object.kind {
        kind if Machines::KINDS.contains(&kind) => scope.cluster(object).ok(),
        Kind::KubeadmControlPlane => scope.owner(object).ok(),
        _ => None,
    };
    let mut clusters: Vec<&Object> = objects.iter().filter_map(cluster_of).collect();
    clusters.extend(objects.iter().filter(|object| object.kind == Kind::Cluster));
    let control_planes = clusters
        .iter()
        .filter_map(|cluster| scope.control_plane(cluster).ok());
    of(objects
        .iter()
        .chain(control_planes)
        .chain(clusters.iter().copied()))
}

/// A template names no version of its own, so it goes by the objects beside it that refer to it.
pub fn by_users(visit: &Visit, project: &Project) -> Option<Release> {
    let (path, own) = (&visit.source.path, &visit.loaded.unit);
    let sources = project.sources();
    let position = sources.partition_point(|other| paths::order(&other.path, path).is_lt());
    let near = sources
        .iter()
        .skip(position.saturating_sub(MOST_BESIDE))
        .take(2 * MOST_BESIDE);
    let beside = near.filter(|other| {
        other.id != visit.source.id
            && other.role.is_applied()
            && paths::are_siblings(&other.path, path)
    });
    let floor = |source: &Source| {
        let theirs = project.as_written(source);
        // A file with its own copy of the template does not use this one.
        let is_ours =
            |key: Key| own.with_key(key).next().is_some() && theirs.with_key(key).next().is_none();
        let users = theirs.objects.iter();
        of(users.filter(|user| {
            user.root
                .get("spec")
                .is_some_and(|spec| refers_to(spec, &is_ours))
        }))
    };
    beside.filter_map(floor).max()
}

fn refers_to(node: &Node, is_wanted: &dyn Fn(Key) -> bool) -> bool {
    let target = node.text_at("kind").zip(node.text_at("name"));
    target.is_some_and(|(kind, name)| is_wanted(Key::identity(kind, &Object::comparable(name))))
        || node.children().any(|child| refers_to(child, is_wanted))
}

fn first_to_run(kubernetes: Release) -> Option<Release> {
    // RKE2's and Talos's own numbers, or a typo, date nothing.
    if kubernetes.major != 1 || kubernetes.minors_after(support::newest_kubernetes()) > 3 {
        return None;
    }
    Some(support::first_to_run(kubernetes).unwrap_or_else(|| tables::newest_release(Kind::Cluster)))
}
