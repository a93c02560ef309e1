//! Screens an object before the other rules see it: its type, then its fields against its shape.

use super::context::{Versions, is_stand_in, refusal};
use crate::grammar::spelling;
use crate::grammar::version::Release;
use crate::model::{Dialect, Field, Finding, Kind, Object, Severity, Skip};
use crate::schema::{self, Breach, Violation};
use crate::tables::{Catalog, Releases, Served};

/// The last Kubernetes release whose kubeadm read each retired API version.
const RETIRED_KUBEADM: [(&str, u32); 5] =
    [("v1alpha1", 11), ("v1alpha2", 12), ("v1alpha3", 14), ("v1beta1", 21), ("v1beta2", 26)];

#[derive(Default)]
pub struct Screened {
    pub findings: Vec<Finding>,
    /// False if there is no schema for its kind.
    pub is_checked: bool,
    pub skipped_cel_rules: usize,
}

/// Reports what is wrong with the object's structure, and makes those parts of it unknown.
/// `kubernetes` is the release of a plain kubeadm file.
pub fn screen(object: &mut Object, catalog: &Catalog, versions: Versions, kubernetes: Option<Release>) -> Screened {
    let release = if object.kind.is_node_file() { kubernetes } else { Some(versions.capi) };
    let mut screened = Screened { is_checked: true, ..Screened::default() };
    if ["apiVersion", "kind"].iter().any(|key| object.root.get(key).is_some_and(|node| node.is_unknown())) {
        object.kind = Kind::Other;
        return Screened::default();
    }
    // kubeadm also sets up the minor before its own.
    let is_read_by_next = |next| {
        object.kind.is_node_file()
            && matches!(catalog.served(object, release), Served::OtherVersion { releases: Some(releases), .. } if releases.first == Some(next))
    };
    let release = release.map(|release| if is_read_by_next(release.next()) { release.next() } else { release });
    match catalog.served(object, release) {
        Served::Yes { shape, exact } => {
            let mut violations = schema::check(object.root(), &shape, release);
            violations.retain(|violation| !is_excused(violation, versions.capi));
            screened.findings.extend(violations.iter().map(|violation| report(violation, exact)));
            if !violations.is_empty() {
                *object = schema::without_doubts(object, &violations);
            }
            if shape.has_rules && !object.partial {
                let verdicts = schema::cel::check(object.root(), &shape, None);
                screened.skipped_cel_rules = verdicts.skipped;
                let is_own_rule =
                    |violation: &Violation| object.kind != Kind::Other && violation.field.name().ends_with("xtraArgs");
                screened.findings.extend(
                    verdicts
                        .violations
                        .iter()
                        .filter(|violation| !is_own_rule(violation))
                        .map(|violation| report(violation, true)),
                );
            }
        }
        Served::OtherVersion { releases, current } => {
            screened.findings.extend(unserved(object, release, releases, current));
            object.is_retired = true;
        }
        Served::UnknownKind => {
            screened.findings.extend(unknown_kind(object, versions.capi));
            object.is_retired = !screened.findings.is_empty();
            screened.is_checked = object.is_retired || object.kind == Kind::Scale;
        }
    }
    screened
}

fn report(violation: &Violation, exact: bool) -> Finding {
    let field = violation.field;
    let rule = match violation.breach {
        Breach::UnknownField => "unknown-field",
        Breach::WrongType => "wrong-type",
        Breach::Missing => "required-field",
        Breach::Empty | Breach::NotAChoice | Breach::BadValue => "invalid-value",
        Breach::Duplicate => "duplicate-item",
        Breach::Rule => "crd-rule",
    };
    let effect = match violation.breach {
        Breach::UnknownField if field.object.kind.is_node_file() => {
            "the setting is lost and `kubeadm config validate` fails"
        }
        _ => refusal(field.object),
    };
    let mut finding =
        Finding::new(rule, Severity::Error, field, format!("{}, so {effect}", violation.fault), violation.help.clone());
    let is_name = matches!(violation.breach, Breach::UnknownField | Breach::NotAChoice);
    finding.certain(violation.certain && (exact || !is_name) && !field.str().is_ok_and(is_stand_in));
    if is_lost_in_conversion(violation) {
        finding.certain(false).message =
            format!("{}; v1beta1 lets that through, but the object cannot work as meant", violation.fault);
    }
    if let Some((other, label)) = violation.related {
        finding.related(other, label);
    }
    if let Some(fix) = violation.fix.clone() {
        finding.fix(field, fix);
    }
    finding
}

/// Whether a defaulting webhook, or the topology controller, puts it right before the schema is applied.
fn is_excused(violation: &Violation, capi: Release) -> bool {
    let object = violation.field.object;
    let is_empty_map = violation.breach == Breach::Empty && violation.field.written().is_some_and(|node| node.is_map());
    let is_lacking = violation.breach == Breach::Missing || is_empty_map;
    let is_blank = violation.field.str() == Ok("");
    if object.kind == Kind::Other && !object.is_from_class() {
        return false;
    }
    let path = violation.field.path().to_string();
    let is_strategy_type = path.ends_with("strategy.type") || path.ends_with("rolloutStrategy.type");
    match object.kind {
        // The controller drops empty maps and lists before it applies the object.
        _ if object.is_from_class() => (violation.breach == Breach::Empty && !is_blank) || is_strategy_type,
        Kind::KubeadmControlPlane => {
            (is_strategy_type && violation.breach != Breach::WrongType)
                || (is_empty_map && path.starts_with("spec.rollout") && !path.contains("before"))
        }
        Kind::MachineDeployment | Kind::MachineSet if path == "spec.selector" || path == "spec.template.metadata" => {
            is_lacking
        }
        Kind::MachineDeployment => (is_lacking || is_blank) && (is_strategy_type || path.starts_with("spec.rollout")),
        // A class had a defaulter until 1.11, and its round trip wrote the zero value.
        Kind::ClusterClass => is_lacking && capi < Release::v1(11) && violation.field.name() == "required",
        Kind::MachineHealthCheck => is_empty_map && path == "spec.checks",
        Kind::ClusterResourceSet => is_blank && path == "spec.strategy",
        _ => false,
    }
}

/// A v1beta1 object with a defaulter makes a round trip through v1beta2, which fills or drops zero values.
fn is_lost_in_conversion(violation: &Violation) -> bool {
    let field = violation.field;
    let kinds = [Kind::Machine, Kind::MachineDeployment, Kind::MachineSet, Kind::MachinePool, Kind::MachineHealthCheck];
    field.dialect() == Dialect::CapiV1Beta1
        && kinds.contains(&field.object.kind)
        && match violation.breach {
            Breach::Missing => ["infrastructureRef", "timeout"].contains(&field.name()),
            Breach::Empty => ["failureDomain", "providerID", "version", "unhealthyRange"].contains(&field.name()),
            _ => false,
        }
}

fn unserved(
    object: &Object,
    release: Option<Release>,
    releases: Option<Releases>,
    current: Option<&str>,
) -> Option<Finding> {
    let (version, kind) = (object.version.as_str(), &object.kind_name);
    let retired = RETIRED_KUBEADM.iter().find(|(name, _)| *name == version && object.group == "kubeadm.k8s.io");
    let releases = releases.or(retired.map(|&(_, last)| Releases { first: None, last: Some(Release::v1(last)) }));
    if release.zip(releases).is_some_and(|(release, releases)| releases.contains(release)) {
        return None;
    }
    let (product, option) = if object.kind.is_node_file() {
        ("kubeadm", "--kubernetes-version")
    } else {
        ("Cluster API", "--capi-version")
    };
    let fault = match (release, releases) {
        (Some(release), Some(releases)) => {
            format!("{kind} {version} {}, and {product} {release} cannot read it", releases.explain(release))
        }
        (None, Some(releases)) => format!("{kind} {version} {}", releases.explain(Release::v1(u32::MAX))),
        (Some(release), None) => format!("{product} {release} has no {version} of {kind}"),
        (None, None) => format!("{product} has no {version} of {kind}"),
    };
    let help = match current {
        Some(current) if object.group == "kubeadm.k8s.io" => {
            format!("move it to {current} (`kubeadm config migrate` does that), or name your release with {option}")
        }
        Some(current) => format!("move it to `{}/{current}`, or name your release with {option}", object.group),
        None => format!("name your release with {option}"),
    };
    let message = format!("{fault}, so {}", refusal(object));
    let mut finding = Finding::new("api-version", Severity::Error, object.root().get("apiVersion"), message, help);
    // A release newer than the tables may have an API version that they lack.
    let is_beyond_tables = release.is_some_and(|release| release > crate::tables::newest_release(object.kind));
    finding.certain(
        !(is_beyond_tables && releases.is_none() && !version.starts_with("v1alpha"))
            && (release.is_some() || releases.is_none()),
    );
    Some(finding)
}

/// A kind that a group of ours does not have, or one of our kinds with no type or the wrong group.
fn unknown_kind(object: &Object, capi: Release) -> Option<Finding> {
    let (kind, group) = (object.kind_name.as_str(), object.group.as_str());
    let (kind_field, api_version) = (object.root().get("kind"), object.root().get("apiVersion"));
    let is_closed_group = ["cluster.x-k8s.io", "kubeadm.k8s.io"].contains(&group);
    let ours = Kind::ALL.iter().filter(|known| known.2.is_cluster_api() || known.2.is_node_file());
    let effect = if group == "kubeadm.k8s.io" { "kubeadm refuses the file" } else { "it cannot be applied" };
    let report = |field: Field, fault: String, help: String| {
        Finding::new("unknown-kind", Severity::Error, field, format!("{fault}, so {effect}"), help)
    };
    let home = ours.clone().find(|known| known.1 == kind).map(|known| known.0);
    let has_content = object.root.get("metadata").is_some() || group == "kubeadm.k8s.io";
    let mut finding = match home {
        _ if kind_field.node().is_err_and(|skip| skip == Skip::Absent)
            && has_content
            && object.dialect != Dialect::Other =>
        {
            report(kind_field, "this document has no `kind`".to_owned(), "say which kind of object it is".to_owned())
        }
        Some(home)
            if (object.dialect != Dialect::Other && (is_closed_group || kind != "Cluster"))
                || home == object.version =>
        {
            report(
                api_version,
                format!("{kind} is not in `{}`", api_version.text().unwrap_or_default()),
                format!("write `{home}/` and the version"),
            )
        }
        Some(home)
            if kind != "Cluster"
                && api_version.node().is_err_and(|skip| skip == Skip::Absent)
                && object.root.at("metadata.name").is_some() =>
        {
            report(api_version, format!("this {kind} has no `apiVersion`"), format!("write `{home}/` and the version"))
        }
        _ if is_closed_group
            && !kind.is_empty()
            && !(group == "kubeadm.k8s.io" && (object.version.starts_with("v1alpha") || kind == "ClusterStatus")) =>
        {
            let help = spelling::suggest(kind, ours.filter(|known| known.0 == group).map(|known| known.1));
            report(kind_field, format!("`{group}` has no kind `{kind}`"), help)
        }
        _ if kind.starts_with("Kubeadm") && object.dialect != Dialect::Other => {
            let meant = spelling::nearest(kind, ours.map(|known| known.1))?;
            report(kind_field, format!("`{group}` has no kind `{kind}`"), format!("write `{meant}`"))
        }
        _ => return None,
    };
    // A provider may have a kind of its own with a name as plain as `Machine`.
    let may_be_a_providers = !is_closed_group
        && object.dialect != Dialect::Other
        && ["Machine", "IPAddress", "IPAddressClaim", "ExtensionConfig"].contains(&kind);
    finding.certain(!may_be_a_providers && capi <= crate::tables::newest_release(Kind::Cluster) && !object.partial);
    Some(finding)
}
