//! One component's flags taken together, with what may change them before it starts.

use crate::contents::patches;
use crate::grammar::spelling;
use crate::model::{Field, Finding, OrDefault, Outcome, Read, Skip};
use crate::rules::Context;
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
    pub fn doubt_about_defaults(&self, cx: &Context) -> Option<&'static str> {
        let Some(kubeadm) = self.kubeadm else {
            return Some("the control plane may add flags of its own");
        };
        let (component, name) = (self.args.component, self.args.component.name());
        let (is_patched, is_scripted) = match component {
            Component::Kubelet => (
                patches::may_touch(patches::KUBELET, &["tls"], kubeadm, cx.scope),
                kubeadm.mentions("KUBELET_EXTRA_ARGS"),
            ),
            _ => (
                patches::may_touch(name, &["command", "args"], kubeadm, cx.scope),
                kubeadm.mentions(&format!("manifests/{name}.yaml")),
            ),
        };
        if is_patched {
            Some("a kubeadm patch may set other flags")
        } else if is_scripted != Ok(false) {
            Some("a command or a file may set other flags")
        } else {
            kubeadm.rewrite_doubt()
        }
    }

    /// Reports a value that stops the component, whatever other flags it has.
    pub fn report<'c>(
        &self,
        cx: &'c mut Context,
        field: Field,
        fault: impl AsRef<str>,
        help: impl Into<String>,
    ) -> &'c mut Finding {
        let effect = exit_of(self.args.component.name());
        cx.error(field, format!("{}, so {effect}", fault.as_ref()), help)
    }

    /// Reports a value that stops the component unless some other flag is set.
    pub fn report_with_defaults<'c>(
        &self,
        cx: &'c mut Context,
        field: Field,
        fault: impl AsRef<str>,
        help: impl Into<String>,
    ) -> &'c mut Finding {
        let doubt = self.doubt_about_defaults(cx);
        self.report(cx, field, fault, help).with_doubt(doubt)
    }

    pub fn check_choice(&self, flag: &str, choices: &[&str], cx: &mut Context) -> Outcome {
        let arg = self.args.only(flag)?;
        let text = arg.str()?;
        if !text.is_empty() && !choices.contains(&&*text) {
            let help = spelling::suggest(&text, choices.iter().copied());
            self.report(cx, arg.value, format!("`{flag}` cannot be `{text}`"), help);
        }
        Ok(())
    }
}
