//! One component's flags taken together, with what may change them before it starts.

use crate::contents::patches;
use crate::grammar::spelling;
use crate::model::{Doubt, Field, Finding, OrDefault, Outcome, Read, Skip};
use crate::rules::Context;
use crate::rules::context::Consumer;
use crate::rules::node::release_table::exit_of;
use crate::view::{Args, Component, Kubeadm};

#[derive(Clone, Copy)]
pub struct Flags<'a> {
    pub args: Args<'a>,
    /// `None` if another control plane starts the component.
    pub kubeadm: Option<&'a Kubeadm<'a>>,
}

impl Flags<'_> {
    /// A flag's value as a number. One that does not parse has its own finding.
    pub fn number(&self, flag: &str, default: f64, parse: fn(&str) -> Option<f64>) -> Read<f64> {
        match self.args.only(flag).optional()? {
            Some(arg) => parse(&arg.str()?).ok_or(Skip::Unknown),
            None => Ok(default),
        }
    }

    /// Why a flag that is not written here may be set all the same.
    pub fn doubt_about_defaults(&self, cx: &Context) -> Option<Doubt> {
        let Some(kubeadm) = self.kubeadm else {
            return Some(Doubt::ControlPlaneAddsFlags);
        };
        let (component, name) = (self.args.component, self.args.component.name());
        let (is_patched, is_scripted) = match component {
            Component::Kubelet => (
                patches::may_touch(patches::KUBELET, &["tls"], kubeadm, cx.scope),
                kubeadm.commands().names("KUBELET_EXTRA_ARGS"),
            ),
            _ => (
                patches::may_touch(name, &["command", "args"], kubeadm, cx.scope),
                kubeadm
                    .commands()
                    .writes(&format!("/etc/kubernetes/manifests/{name}.yaml")),
            ),
        };
        if is_patched {
            Some(Doubt::KubeadmPatchMaySetFlags)
        } else if is_scripted != Ok(false) {
            Some(Doubt::CommandMaySetFlags)
        } else if component == Component::Kubelet {
            kubeadm.rewrite_doubt()
        } else {
            kubeadm.pod_rewrite_doubt()
        }
    }

    /// For a value that stops the component unless some other flag is set.
    pub fn with_defaults(&self) -> impl Consumer {
        WithDefaults(*self)
    }

    pub fn check_choice(&self, flag: &str, choices: &[&str], cx: &mut Context) -> Outcome {
        let arg = self.args.only(flag)?;
        let text = arg.str()?;
        if !text.is_empty() && !choices.contains(&&*text) {
            let help = spelling::suggest(&text, choices.iter().copied());
            cx.report(
                self,
                "not-a-choice",
                arg.value,
                format!("`{flag}` cannot be `{text}`"),
                help,
            );
        }
        Ok(())
    }
}

impl Consumer for Flags<'_> {
    fn react(&self, finding: &mut Finding, _: Field, _: &Context) {
        finding.message.effect = Some(exit_of(self.args.component.name()));
    }
}

struct WithDefaults<'a>(Flags<'a>);

impl Consumer for WithDefaults<'_> {
    fn react(&self, finding: &mut Finding, field: Field, cx: &Context) {
        self.0.react(finding, field, cx);
        finding.with_doubt(self.0.doubt_about_defaults(cx));
    }
}
