//! Where RKE2, k3s and Kamaji keep the flags that they pass to Kubernetes' components.

use super::arg::Component::{self, ApiServer, ControllerManager, Kubelet, Scheduler};
use super::arg::Form;
use super::args::{Args, Target};
use crate::model::{Field, Kind, Object, Part};

/// A list of flags, by its path in a distribution's settings.
struct List(&'static str, Component, Form);

const LABELS: Form = Form::ValuesOf("node-labels");
const TAINTS: Form = Form::ValuesOf("register-with-taints");

const RKE2: &[List] = &[
    List(
        "serverConfig.kubeAPIServer.extraArgs",
        ApiServer,
        Form::Words,
    ),
    List(
        "serverConfig.kubeControllerManager.extraArgs",
        ControllerManager,
        Form::Words,
    ),
    List(
        "serverConfig.kubeScheduler.extraArgs",
        Scheduler,
        Form::Words,
    ),
    List("agentConfig.kubelet.extraArgs", Kubelet, Form::Words),
    List("agentConfig.nodeLabels", Kubelet, LABELS),
    List("agentConfig.nodeTaints", Kubelet, TAINTS),
];
const K3S: &[List] = &[
    List("serverConfig.kubeAPIServerArg", ApiServer, Form::Words),
    List(
        "serverConfig.kubeControllerManagerArgs",
        ControllerManager,
        Form::Words,
    ),
    List("serverConfig.kubeSchedulerArgs", Scheduler, Form::Words),
    List("agentConfig.kubeletArgs", Kubelet, Form::Words),
    List("agentConfig.nodeLabels", Kubelet, LABELS),
    List("agentConfig.nodeTaints", Kubelet, TAINTS),
];
const KAMAJI: &[List] = &[
    List("apiServer.extraArgs", ApiServer, Form::Words),
    List(
        "controllerManager.extraArgs",
        ControllerManager,
        Form::Words,
    ),
    List("scheduler.extraArgs", Scheduler, Form::Words),
];

/// A control plane, a bootstrap configuration or a template of either, from a provider other than kubeadm's.
#[derive(Clone, Copy)]
pub struct Distribution<'a> {
    /// Its own Kubernetes version, which a worker's configuration seldom has.
    pub version: Field<'a>,
    settings: Field<'a>,
    lists: &'static [List],
}

impl<'a> Distribution<'a> {
    pub fn has_kind(kind: &str) -> bool {
        Self::layout(kind).is_some()
    }

    /// The path from the `spec` to the settings, and the lists in those.
    fn layout(kind: &str) -> Option<(&'static str, &'static [List])> {
        Some(match Part::made_from(kind).unwrap_or(kind) {
            "RKE2Config" | "RKE2ControlPlane" => ("", RKE2),
            "KThreesConfig" => ("", K3S),
            "KThreesControlPlane" => ("kthreesConfigSpec", K3S),
            "KamajiControlPlane" => ("", KAMAJI),
            _ => return None,
        })
    }

    pub fn of(object: &'a Object) -> Option<Self> {
        if object.kind != Kind::Other || object.is_retired {
            return None;
        }
        let (path, lists) = Self::layout(&object.kind_name)?;
        let spec = if Part::is_template(&object.kind_name) {
            object.spec().at("template.spec")
        } else {
            object.spec()
        };
        Some(Self {
            version: spec.get("version"),
            settings: spec.at(path),
            lists,
        })
    }

    pub fn all_args(self, target: Option<Target<'a>>) -> Vec<Args<'a>> {
        let mut all = Vec::new();
        for &List(path, component, form) in self.lists {
            let field = self.settings.at(path);
            if field.items().len() > 0 {
                all.push(Args::new(component, self.settings, field, form, target));
            }
        }
        all
    }
}
