//! Which differences make Cluster API replace machines.

use super::changes::{Change, ChangeKind, changes};
use super::stored::Stored;
use crate::grammar::version::Release;
use crate::model::{Field, Kind, Object, Read};

const HEALTH_TIMEOUT: &str = "timeouts.controlPlaneComponentHealthCheckSeconds";

/// What is left of a control plane's changes once those that it applies in place are set aside.
#[derive(Default)]
pub struct Outdated<'a> {
    /// These replace every machine.
    pub all: Vec<Change<'a>>,
    /// These replace only the machine that ran `kubeadm init`.
    pub first: Vec<Change<'a>>,
}

/// A change of version. The webhooks add a missing `v`.
pub fn version_changes<'a>(new: Field<'a>, old: Field<'a>) -> Vec<Change<'a>> {
    let bare = |version: Field<'a>| version.text().map(|text| text.trim_start_matches('v'));
    if bare(new).is_ok() && bare(new) == bare(old) {
        return Vec::new();
    }
    changes(&Stored::written(new), &Stored::written(old), "version")
}

/// A reference counts by its group, kind and name alone.
pub fn reference_changes<'a>(new: Field<'a>, old: Field<'a>, label: &str) -> Vec<Change<'a>> {
    let [now, before] = [new, old].map(super::Reference);
    let mut found = Vec::new();
    for key in ["kind", "name"] {
        let [new, old] = [new, old].map(|reference| Stored::written(reference.get(key)));
        found.extend(changes(&new, &old, &format!("{label}.{key}")));
    }
    if let (Ok(group), Ok(former)) = (now.group(), before.group())
        && group != former
    {
        found.push(Change {
            kind: ChangeKind::Changed,
            label: format!("{label}.apiGroup"),
            new: now.group_field(),
            old: before.group_field(),
        });
    }
    found
}

/// The changes that replace the machines of a MachineDeployment, other than `rollout.after`.
pub fn machine_changes<'a>(new: &'a Object, old: &'a Object, capi: Release) -> Vec<Change<'a>> {
    let [now, before] = [new, old].map(|pool| pool.spec().at("template.spec"));
    let mut found = version_changes(now.get("version"), before.get("version"));
    let mut paths = vec!["failureDomain", "bootstrap.dataSecretName"];
    for path in ["infrastructureRef", "bootstrap.configRef"] {
        found.extend(reference_changes(now.at(path), before.at(path), path));
    }
    // Until 1.8 the whole of each reference was compared.
    if capi <= Release::v1(8) {
        paths.extend([
            "infrastructureRef.namespace",
            "bootstrap.configRef.namespace",
        ]);
    }
    for path in paths {
        let [new, old] = [now, before].map(|spec| Stored::written(spec.at(path)));
        found.extend(changes(&new, &old, path));
    }
    found
}

/// The changes to a bootstrap or machine template's `spec`.
pub fn template_changes<'a>(new: &'a Object, old: &'a Object) -> Vec<Change<'a>> {
    let [mut now, mut before] =
        [new, old].map(|template| Stored::without_defaults(template).take("spec"));
    let [inner, former] = [&mut now, &mut before].map(|spec| spec.take("template.spec"));
    let mut found = changes(&inner, &former, "");
    found.extend(changes(&now, &before, "spec"));
    found
}

/// The `kubeadmConfigSpec` of a KubeadmControlPlane or its template, as the controller compares it.
struct Settings<'a> {
    shared: Stored<'a>,
    init: Stored<'a>,
    join: Stored<'a>,
}

impl<'a> Settings<'a> {
    fn of(control_plane: &'a Object, kubernetes: Read<Release>, capi: Release) -> Self {
        let mut shared = Stored::without_defaults(control_plane).take(settings_path(control_plane));
        shared.take("clusterConfiguration.dns");
        shared.take("clusterConfiguration.controlPlaneEndpoint");
        let gets_local_mode = kubernetes.is_ok_and(|release| (31..=35).contains(&release.minor));
        if gets_local_mode && capi >= Release::v1(12) {
            let gate = "clusterConfiguration.featureGates.ControlPlaneKubeletLocalMode";
            shared.remove_default(gate, "true");
        }
        let mut init = shared.take("initConfiguration");
        let mut join = shared.take("joinConfiguration");
        join.take("discovery");
        if capi >= Release::v1(11) {
            init.take(HEALTH_TIMEOUT);
            join.take(HEALTH_TIMEOUT);
        } else {
            // It was part of `discovery`.
            join.take("timeouts.tlsBootstrapSeconds");
        }
        Self { shared, init, join }
    }

    /// Whether the machine that ran init with these settings would pass for one that joined with `join`.
    fn init_reads_as(&self, join: &Stored<'a>) -> bool {
        let shared = ["nodeRegistration", "patches", "skipPhases", "timeouts"];
        let endpoint = ("localAPIEndpoint", "controlPlane.localAPIEndpoint");
        let mut pairs = shared.map(|key| (key, key)).into_iter().chain([endpoint]);
        pairs.all(|(own, other)| changes(&join.at(other), &self.init.at(own), "").is_empty())
    }
}

fn settings_path(control_plane: &Object) -> &'static str {
    match control_plane.kind {
        Kind::KubeadmControlPlaneTemplate => "spec.template.spec.kubeadmConfigSpec",
        _ => "spec.kubeadmConfigSpec",
    }
}

/// The changes to kubeadm's settings that replace the machines of a KubeadmControlPlane.
pub fn kubeadm_changes<'a>(
    new: &'a Object,
    old: &'a Object,
    kubernetes: Read<Release>,
    capi: Release,
) -> Outdated<'a> {
    let [now, before] = [new, old].map(|object| Settings::of(object, kubernetes, capi));
    let mut all = changes(&now.shared, &before.shared, "");
    let stores_v1beta1 = capi <= Release::v1(10);
    if !(stores_v1beta1 && now.join.is_empty()) {
        all.extend(changes(&now.join, &before.join, "joinConfiguration"));
    }
    if stores_v1beta1 {
        for path in [
            "clusterConfiguration.networking",
            "useExperimentalRetryJoin",
        ] {
            let written = |object: &'a Object| object.root().at(settings_path(object)).at(path);
            let [new, old] = [new, old].map(|object| Stored::written(written(object)));
            all.extend(changes(&new, &old, path));
        }
    }
    let mut first = changes(&now.init, &before.init, "initConfiguration");
    if capi >= Release::v1(12) && before.init_reads_as(&now.join) {
        first.clear();
    }
    Outdated { all, first }
}

/// Whether a change to a pool or a KubeadmControlPlane itself may replace all its machines.
pub fn may_replace_machines(new: &Object, old: &Object, capi: Release) -> bool {
    let is_control_plane = new.kind == Kind::KubeadmControlPlane;
    let layout = if is_control_plane {
        super::Layout::ControlPlane
    } else {
        super::Layout::Deployment
    };
    let [date, former_date] =
        [new, old].map(|object| layout.at(object.spec(), "rollout.after").text());
    let has_changes = || match is_control_plane {
        true => !kubeadm_changes(new, old, super::release(new.spec().get("version")), capi)
            .all
            .is_empty(),
        false => !machine_changes(new, old, capi).is_empty(),
    };
    !new.root.same_value(&old.root) && (date != former_date || has_changes())
}
