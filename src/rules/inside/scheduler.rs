//! The scheduler's configuration file.

use super::decoding::{Extras, Format, Type};
use super::reader::Reader;
use crate::contents::patches;
use crate::model::{Field, Outcome, each};
use crate::rules::Context;
use crate::rules::node::mounts;
use crate::rules::node::release_table::ReleaseTable;
use crate::tables::{self, components::SCHEDULER_PLUGINS};
use crate::view::{Component, Kubeadm};

const KIND: &str = "KubeSchedulerConfiguration";
const CONFIGURATION: Format = Format {
    types: &[
        Type::new("kubescheduler.config.k8s.io/v1", KIND, "1.25.."),
        Type::new("kubescheduler.config.k8s.io/v1beta3", KIND, "..1.28"),
        Type::new("kubescheduler.config.k8s.io/v1beta2", KIND, "..1.27"),
        Type::new("kubescheduler.config.k8s.io/v1beta1", KIND, "..1.22"),
    ],
    shape: "Scheduler",
    strict_from: Some(28),
};

pub fn configuration(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let args = kubeadm.args(Component::Scheduler);
    let (reader, content) = Reader::open("config", args, kubeadm, cx)?;
    let document = reader.decode(&content, &CONFIGURATION, cx)?;
    for profile in document.root().get("profiles").items() {
        for config in profile.get("pluginConfig").items() {
            if config.get("name").str() == Ok("NodeResourcesFit") {
                let shape = tables::node_file_shape("NodeResourcesFitArgs", reader.release);
                reader.check_fields(config.get("args"), &shape, Extras::Fatal, cx);
            }
        }
        let points = profile.get("plugins").entries();
        let enabled = points.flat_map(|point| point.get("enabled").items());
        let _ = each(enabled, |it| plugin(it.get("name"), kubeadm, &reader, cx));
    }
    let kubeconfig = document.root().at("clientConnection.kubeconfig");
    if kubeconfig.has_content()? {
        return mounts::check_visible(kubeconfig, kubeconfig.str()?, args, kubeadm, cx);
    }
    if !args.has("master")? {
        let fault =
            "this file names no kubeconfig, and kubeadm's `kubeconfig` flag is ignored beside it";
        let help = "set `clientConnection.kubeconfig` to `/etc/kubernetes/scheduler.conf`";
        cx.report(&reader, "no-kubeconfig", kubeconfig, fault, help);
    }
    Ok(())
}

fn plugin(field: Field, kubeadm: &Kubeadm, reader: &Reader, cx: &mut Context) -> Outcome {
    let name = field.filled()?;
    let table = ReleaseTable::new(&SCHEDULER_PLUGINS, kubeadm.context.target);
    // Another scheduler image has plugins of its own.
    if table.row(name).is_none()
        && !patches::may_touch("kube-scheduler", &["image"], kubeadm, cx.scope)
    {
        let fault = format!("the scheduler has no plugin `{name}`");
        cx.report(reader, "plugin", field, fault, table.advice(name))
            .with_doubt(table.doubt());
    }
    Ok(())
}
