//! kubeadm settings as the nodes that use them get them: with their version, count and Cluster.

use super::run::Checker;
use crate::model::{Basis, Field, Kind, Object, Origin};
use crate::rules::Stage;
use crate::view::{self, Kubeadm, Machines, NodeContext, Role, Target};

impl Checker<'_> {
    /// The release that a field names, or else the one from the settings.
    pub(super) fn target<'f>(&self, version: Option<Field<'f>>) -> Option<Target<'f>> {
        if let Some(Ok(release)) = version.map(view::release) {
            return Some(Target {
                release,
                field: version,
            });
        }
        let release = self.cx.versions.kubernetes?;
        Some(Target {
            release,
            field: None,
        })
    }

    pub(super) fn boot(&mut self, host: &Object, context: NodeContext, basis: Option<Basis>) {
        let Some(mut kubeadm) = Kubeadm::inside(host) else {
            return;
        };
        // A MachinePool's configuration is no template, but serves workers all the same.
        if host.kind == Kind::KubeadmConfig && context.replicas.is_some() {
            kubeadm.role = Role::Worker;
        }
        let context = NodeContext {
            drops_networking: self.cx.versions.capi.minor >= 11,
            ..context
        };
        self.settings(&kubeadm.used_in(context), Stage::Boot, basis);
    }

    pub(super) fn boot_control_plane(&mut self, control_plane: &Object) {
        let spec = control_plane.spec();
        let context = NodeContext {
            target: self.target(Some(spec.get("version"))),
            replicas: Some(spec.get("replicas")),
            cluster: self.cx.scope.owner(control_plane).ok(),
            ..NodeContext::default()
        };
        self.boot(control_plane, context, None);
    }

    pub(super) fn boot_machines(&mut self, machines: Machines) {
        let kind = machines.bootstrap().kind().str().unwrap_or_default();
        let is_kubeadm = [Kind::KubeadmConfig, Kind::KubeadmConfigTemplate]
            .iter()
            .any(|known| known.name() == kind);
        // A MachineSet that a rollout has emptied keeps its old version.
        if !is_kubeadm || (machines.0.kind == Kind::MachineSet && machines.is_owned()) {
            return;
        }
        let scope = self.cx.scope;
        let Ok(config) = scope.target(machines.bootstrap()) else {
            return;
        };
        let cluster = scope.cluster(machines.0);
        let context = NodeContext {
            target: self.target(Some(machines.version())),
            replicas: (machines.0.kind != Kind::Machine).then_some(machines.replicas()),
            control_plane: cluster
                .and_then(|cluster| scope.control_plane(cluster))
                .ok(),
            cluster: cluster.ok(),
            ..NodeContext::default()
        };
        self.boot(config, context, Some(Basis::InUse));
    }

    pub(super) fn boot_alone(&mut self, template: &Object) {
        let context = NodeContext {
            target: self.target(None),
            ..NodeContext::default()
        };
        let is_built = matches!(template.origin, Origin::Overlay(_));
        let basis = Some(if is_built { Basis::Built } else { Basis::Alone });
        if template.kind == Kind::KubeadmControlPlaneTemplate {
            // Only a class can use it, and its patches may add anything.
            let open = Object {
                partial: true,
                ..template.clone()
            };
            self.boot(&open, context, basis);
        } else {
            self.boot(template, context, basis);
        }
    }

    pub(super) fn boot_file(&mut self, documents: &[&Object]) {
        let Some(file) = Kubeadm::file(documents) else {
            return;
        };
        let target = self.target(Some(file.cluster.get("kubernetesVersion")));
        let kubeadm = file.used_in(NodeContext {
            target,
            ..NodeContext::default()
        });
        self.settings(&kubeadm, Stage::Admission, None);
        self.settings(&kubeadm, Stage::Boot, None);
    }
}
