//! Feature gates: those of the components, and kubeadm's own, which are a separate set.

use super::release_table::ReleaseTable;
use crate::grammar::go;
use crate::grammar::stand_in::has_placeholder;
use crate::grammar::version::Release;
use crate::model::{Field, Kind, Outcome, each};
use crate::rules::Context;
use crate::tables::components::{ETCD_GATES, GATES, KUBEADM_GATES};
use crate::view::{Args, Component, Kubeadm, Target};

/// The gates of one program.
#[derive(Clone, Copy)]
pub struct Gates<'a> {
    program: &'static str,
    table: ReleaseTable<'a>,
    /// The release whose locks hold: the emulated one, if any. `None` if that is not known.
    locks_of: Option<Release>,
}

impl<'a> Gates<'a> {
    fn new(program: &'static str, table: ReleaseTable<'a>) -> Self {
        let locks_of = if table.is_certain() {
            table.release
        } else {
            None
        };
        Self {
            program,
            table,
            locks_of,
        }
    }

    pub fn of_kubernetes(program: &'static str, target: Option<Target<'a>>) -> Self {
        Self::new(program, ReleaseTable::new(&GATES, target))
    }

    /// Checks a `featureGates` map.
    pub fn check_map(self, gates: Field, cx: &mut Context) -> Outcome {
        each(gates.entries(), |value| {
            let setting = value.bool().into_iter().next();
            self.check(value.key(), value.key().str()?, setting, cx);
            Ok(())
        })
    }

    fn check(self, field: Field, name: &str, value: Option<bool>, cx: &mut Context) {
        let Self { program, table, .. } = self;
        if let Some(fault) = table.long_gone(program, "feature gate", field, name, cx) {
            cx.report(&table.of(program), "locked", field, fault, "delete it");
        } else if table.row(name).is_some() {
            let row = self
                .locks_of
                .and_then(|release| table.section.row(name, Some(release)));
            if let Some(locked) = row.and_then(|row| go::boolean(row.fact("locked")?))
                && value == Some(!locked)
            {
                let fault =
                    format!("the feature gate `{name}` is locked to {locked} in this release");
                cx.report(&table.of(program), "locked", field, fault, "delete it");
            }
        } else if let Some(fault) = table.absence(program, "feature gate", name) {
            let is_kubeadms =
                table.section.rows(name).is_empty() && !KUBEADM_GATES.rows(name).is_empty();
            let help = if is_kubeadms {
                "it is one of kubeadm's own gates: move it to the cluster configuration's `featureGates`".to_owned()
            } else {
                table.advice(name)
            };
            cx.report(&table.of(program), "locked", field, fault, help);
        }
    }
}

pub fn in_flags(args: Args, cx: &mut Context) -> Outcome {
    each(args.all("feature-gates"), |arg| {
        let flags = ReleaseTable::of_flags(args);
        let Some(flag) = flags.row("feature-gates") else {
            return Ok(());
        };
        let section = match args.component {
            Component::Etcd => &ETCD_GATES,
            _ => &GATES,
        };
        let (program, table) = (args.component.name(), ReleaseTable { section, ..flags });
        let mut gates = Gates::new(program, table);
        if let Some(emulated) = args.all("emulated-version").last() {
            gates.locks_of = Release::parse(emulated.text()?.trim_start_matches("kube="));
        }
        for item in arg.items()?.iter().map(|item| item.trim()) {
            let (name, value) = item.split_once('=').unwrap_or((item, ""));
            let (mut name, value) = (name.trim(), value.trim());
            if flag.value_type() == "multimap" {
                name = name.trim_start_matches("kube:");
            }
            if item.is_empty() || has_placeholder(name) {
                continue;
            }
            if !item.contains('=') {
                let fault = format!("the feature gate `{name}` has no value");
                cx.report(
                    &table.of(program),
                    "no-value",
                    arg.value,
                    fault,
                    format!("write `{name}=true`"),
                );
            } else if go::boolean(value).is_none() && !has_placeholder(value) {
                let fault = format!("the feature gate `{name}` cannot be `{value}`");
                cx.report(
                    &table.of(program),
                    "value",
                    arg.value,
                    fault,
                    "write `true` or `false`",
                );
            } else {
                gates.check(arg.value, name, go::boolean(value), cx);
            }
        }
        Ok(())
    })
}

pub fn in_component_configs(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let readers = [
        (Kind::KubeletConfiguration, "kubelet"),
        (Kind::KubeProxyConfiguration, "kube-proxy"),
    ];
    each(readers, |(kind, program)| {
        let config = kubeadm.document(kind);
        config.node()?;
        if kubeadm.skips_addon("kube-proxy") && program == "kube-proxy" {
            return Ok(());
        }
        Gates::of_kubernetes(program, kubeadm.context.target)
            .check_map(config.get("featureGates"), cx)
    })
}

pub fn of_kubeadm(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let table = ReleaseTable::new(&KUBEADM_GATES, kubeadm.context.target);
    each(kubeadm.cluster.get("featureGates").entries(), |value| {
        let name = value.key().str()?;
        if let Some(fault) = table
            .absence("kubeadm", "feature gate", name)
            .filter(|_| table.row(name).is_none())
        {
            let is_a_components =
                table.section.rows(name).is_empty() && !GATES.rows(name).is_empty();
            let help = if is_a_components {
                "it is a component's gate: move it to that component's `feature-gates` argument"
                    .to_owned()
            } else {
                table.advice(name)
            };
            cx.kubeadm_refuses("kubeadm-gate", value.key(), fault, help)
                .with_doubt(table.doubt());
        }
        Ok(())
    })
}
