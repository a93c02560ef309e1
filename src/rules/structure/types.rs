//! API versions that are not served, and kinds that do not exist.

use crate::grammar::spelling;
use crate::grammar::version::Release;
use crate::model::{CLUSTER_API, Doubt, Message, RuleId};
use crate::model::{Dialect, Field, Finding, Kind, Object, Severity, Skip};
use crate::rules::context::refusal;
use crate::tables::{self, Releases, retired};

/// The last Kubernetes release whose kubeadm read each retired API version.
const RETIRED_KUBEADM: [(&str, u32); 5] = [
    ("v1alpha1", 11),
    ("v1alpha2", 12),
    ("v1alpha3", 14),
    ("v1beta1", 21),
    ("v1beta2", 26),
];

pub fn unserved(
    object: &Object,
    release: Option<Release>,
    releases: Option<Releases>,
    current: Option<&str>,
) -> Option<Finding> {
    let (version, kind) = (object.version.as_str(), &object.kind_name);
    let old_kubeadm = RETIRED_KUBEADM
        .iter()
        .find(|(name, _)| *name == version && object.group == "kubeadm.k8s.io");
    let releases = releases.or(old_kubeadm.map(|&(_, last)| Releases {
        first: None,
        last: Some(Release::v1(last)),
    }));
    let last = retired::last_served(CLUSTER_API, object).filter(|_| object.kind.is_cluster_api());
    let releases = releases.or(last.map(|last| Releases {
        first: None,
        last: Some(last.release),
    }));
    if release
        .zip(releases)
        .is_some_and(|(release, releases)| releases.contains(release))
    {
        return None;
    }
    let (product, option) = if object.kind.is_node_file() {
        ("kubeadm", "--kubernetes-version")
    } else {
        ("Cluster API", "--capi-version")
    };
    let fault = match (release, releases) {
        (
            Some(release),
            Some(Releases {
                last: Some(last), ..
            }),
        ) if release > last && object.kind.is_cluster_api() => {
            format!(
                "{kind} {version} was last served by Cluster API {last}, and {release} cannot read it"
            )
        }
        (Some(release), Some(releases)) => {
            format!(
                "{kind} {version} {}, and {product} {release} cannot read it",
                releases.explain(release)
            )
        }
        (None, Some(releases)) => format!(
            "{kind} {version} {}",
            releases.explain(Release::v1(u32::MAX))
        ),
        (Some(release), None) => format!("{product} {release} has no {version} of {kind}"),
        (None, None) => format!("{product} has no {version} of {kind}"),
    };
    let last_served = releases.and_then(|releases| releases.last);
    let or_name = if releases.is_some() {
        format!(", or name your release with {option}")
    } else {
        String::new()
    };
    let help = match (current, last_served) {
        // Only a kubeadm that still reads a version can move a file on from it.
        (Some(current), Some(last)) if object.group == "kubeadm.k8s.io" => {
            format!(
                "move it to {current} (`kubeadm config migrate` of {last} or older still reads it){or_name}"
            )
        }
        (Some(current), _) => format!("move it to `{}/{current}`{or_name}", object.group),
        (None, _) => format!("name your release with {option}"),
    };
    let message = format!("{fault}, so {}", refusal(object));
    let mut finding = Finding::new(
        RuleId::API_VERSION,
        Severity::Error,
        object.root().get("apiVersion"),
        Message::new("not-served", message, help),
    );
    // A release newer than the tables may have an API version that they lack.
    let is_beyond_tables =
        release.is_some_and(|release| release > tables::newest_release(object.kind));
    finding
        .doubt_if(
            is_beyond_tables && releases.is_none() && !version.starts_with("v1alpha"),
            Doubt::NewerThanTables,
        )
        .doubt_if(
            release.is_none() && releases.is_some(),
            Doubt::FileNamesNoRelease,
        );
    Some(finding)
}

/// A kind that a group of ours does not have, or one of our kinds with no type or the wrong group.
pub fn unknown_kind(object: &Object, capi: Release) -> Option<Finding> {
    let (kind, group) = (object.kind_name.as_str(), object.group.as_str());
    let (kind_field, api_version) = (object.root().get("kind"), object.root().get("apiVersion"));
    let is_closed_group = ["cluster.x-k8s.io", "kubeadm.k8s.io"].contains(&group);
    let ours = Kind::ALL
        .iter()
        .filter(|known| known.2.is_cluster_api() || known.2.is_node_file());
    let (severity, effect) = match (group, kind) {
        ("kubeadm.k8s.io", "KubeletConfiguration" | "KubeProxyConfiguration") => {
            (Severity::Warning, "kubeadm ignores the document")
        }
        ("kubeadm.k8s.io", _) => (Severity::Error, "kubeadm refuses the file"),
        _ => (Severity::Error, "it cannot be applied"),
    };
    let report = |field: Field, fault: String, help: String| {
        Finding::new(
            RuleId::UNKNOWN_KIND,
            severity,
            field,
            Message::new("unknown", format!("{fault}, so {effect}"), help),
        )
    };
    let home = ours
        .clone()
        .find(|known| known.1 == kind)
        .map(|known| known.0);
    let has_content = object.root.get("metadata").is_some() || group == "kubeadm.k8s.io";
    let mut finding = match home {
        _ if kind_field.node().is_err_and(|skip| skip == Skip::Absent)
            && has_content
            && object.dialect != Dialect::Other =>
        {
            report(
                kind_field,
                "this document has no `kind`".to_owned(),
                "say which kind of object it is".to_owned(),
            )
        }
        Some(home)
            if (object.dialect != Dialect::Other && (is_closed_group || kind != "Cluster"))
                || home == object.version =>
        {
            report(
                api_version,
                format!(
                    "{kind} is not in `{}`",
                    api_version.text().unwrap_or_default()
                ),
                format!("write `{home}/` and the version"),
            )
        }
        Some(home)
            if kind != "Cluster"
                && api_version.node().is_err_and(|skip| skip == Skip::Absent)
                && object.root.at("metadata.name").is_some() =>
        {
            report(
                api_version,
                format!("this {kind} has no `apiVersion`"),
                format!("write `{home}/` and the version"),
            )
        }
        _ if is_closed_group
            && !kind.is_empty()
            && !(group == "kubeadm.k8s.io"
                && (object.version.starts_with("v1alpha") || kind == "ClusterStatus")) =>
        {
            let help = spelling::suggest(
                kind,
                ours.filter(|known| known.0 == group).map(|known| known.1),
            );
            report(kind_field, format!("`{group}` has no kind `{kind}`"), help)
        }
        _ if kind.starts_with("Kubeadm") && object.dialect != Dialect::Other => {
            let meant = spelling::nearest(kind, ours.map(|known| known.1))?;
            report(
                kind_field,
                format!("`{group}` has no kind `{kind}`"),
                format!("write `{meant}`"),
            )
        }
        _ => return None,
    };
    // A provider may have a kind of its own with a name as plain as `Machine`.
    let may_be_a_providers = !is_closed_group
        && object.dialect != Dialect::Other
        && ["Machine", "IPAddress", "IPAddressClaim", "ExtensionConfig"].contains(&kind);
    finding
        .doubt_if(may_be_a_providers, Doubt::KindOfAProvider)
        .doubt_if(
            capi > tables::newest_release(Kind::Cluster),
            Doubt::NewerThanTables,
        )
        .doubt_if(object.partial, Doubt::PartOfObject);
    Some(finding)
}
