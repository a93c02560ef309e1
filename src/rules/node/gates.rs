//! Feature gates: those of the components, and kubeadm's own, which are a separate set.

use super::{Judge, has_blanks};
use crate::grammar::go;
use crate::model::{Field, Kind, Outcome, each};
use crate::rules::Context;
use crate::tables::components::{ETCD_GATES, GATES, KUBEADM_GATES};
use crate::view::{Args, Component, Kubeadm};

pub fn in_flags(args: Args, kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    each(args.all("feature-gates"), |arg| {
        let flags = Judge::of_component(args.component.flags(), args.component, kubeadm);
        let Some(flag) = flags.row("feature-gates") else {
            return Ok(());
        };
        let judge = Judge {
            section: if args.component == Component::Etcd {
                &ETCD_GATES
            } else {
                &GATES
            },
            ..flags
        };
        let component = args.component.name();
        for item in arg.items()? {
            let (name, value) = item
                .split_once('=')
                .map_or((item.trim(), None), |(name, value)| {
                    (name.trim(), Some(value.trim()))
                });
            let name = name
                .strip_prefix("kube:")
                .filter(|_| flag.value_type() == "multimap")
                .unwrap_or(name);
            match value.map(|value| (value, go::boolean(value))) {
                _ if has_blanks(name) => {}
                None => {
                    _ = judge.report(
                        cx,
                        arg.value,
                        component,
                        format!("the feature gate `{name}` has no value"),
                        format!("write `{name}=true`"),
                    )
                }
                Some((value, None)) if !has_blanks(value) => {
                    judge.report(
                        cx,
                        arg.value,
                        component,
                        format!("the feature gate `{name}` cannot be `{value}`"),
                        "write `true` or `false`",
                    );
                }
                Some((_, value)) => gate(arg.value, name, value, component, judge, cx),
            }
        }
        Ok(())
    })
}

pub fn in_component_configs(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let judge = Judge::new(&GATES, kubeadm);
    each(
        [
            (Kind::KubeletConfiguration, "kubelet"),
            (Kind::KubeProxyConfiguration, "kube-proxy"),
        ],
        |(kind, component)| {
            each(
                kubeadm.document(kind).get("featureGates").entries(),
                |value| {
                    gate(
                        value.key(),
                        value.key().str()?,
                        value.bool().into_iter().next(),
                        component,
                        judge,
                        cx,
                    );
                    Ok(())
                },
            )
        },
    )
}

fn gate(
    field: Field,
    name: &str,
    value: Option<bool>,
    component: &str,
    judge: Judge,
    cx: &mut Context,
) {
    match judge.row(name) {
        Some(row) => {
            let locked = row
                .fact("locked")
                .and_then(go::boolean)
                .filter(|_| judge.is_certain());
            if let Some(locked) = locked.filter(|&locked| value == Some(!locked)) {
                judge.report(
                    cx,
                    field,
                    component,
                    format!("the feature gate `{name}` is locked to {locked} in this release"),
                    "delete it",
                );
            }
        }
        None => {
            let Some(fault) = judge.absence(component, "feature gate", name) else {
                return;
            };
            let is_kubeadms =
                judge.section.rows(name).is_empty() && !KUBEADM_GATES.rows(name).is_empty();
            let help = if is_kubeadms {
                "it is one of kubeadm's own gates: move it to the cluster configuration's `featureGates`".to_owned()
            } else {
                judge.advice(name)
            };
            judge.report(cx, field, component, fault, help);
        }
    }
}

pub fn of_kubeadm(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let judge = Judge::new(&KUBEADM_GATES, kubeadm);
    each(kubeadm.cluster.get("featureGates").entries(), |value| {
        let name = value.key().str()?;
        if let Some(fault) = judge
            .absence("kubeadm", "feature gate", name)
            .filter(|_| judge.row(name).is_none())
        {
            let is_a_components =
                judge.section.rows(name).is_empty() && !GATES.rows(name).is_empty();
            let help = if is_a_components {
                "it is a component's gate: move it to that component's `feature-gates` argument"
                    .to_owned()
            } else {
                judge.advice(name)
            };
            cx.kubeadm_refuses(value.key(), fault, help)
                .with_doubt(judge.doubt());
        }
        Ok(())
    })
}
