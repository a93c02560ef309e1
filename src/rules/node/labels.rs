//! The labels and taints that a kubelet registers its node with.

use super::with_blanks_filled;
use crate::grammar::cloud_init;
use crate::grammar::stand_in::has_placeholder;
use crate::grammar::version::Release;
use crate::grammar::{names, spelling};
use crate::model::{Field, Kind, OrDefault, Outcome, each};
use crate::rules::Context;
use crate::view::{Args, Component, Kubeadm};

const EFFECT: &str = "so the kubelet exits and the node never registers";
const ALLOWED_DOMAINS: [&str; 2] = ["node.kubernetes.io", "kubelet.kubernetes.io"];
const ALLOWED_KEYS: [&str; 10] = [
    "kubernetes.io/hostname",
    "kubernetes.io/arch",
    "kubernetes.io/os",
    "beta.kubernetes.io/arch",
    "beta.kubernetes.io/os",
    "beta.kubernetes.io/instance-type",
    "topology.kubernetes.io/region",
    "topology.kubernetes.io/zone",
    "failure-domain.beta.kubernetes.io/region",
    "failure-domain.beta.kubernetes.io/zone",
];
const TAINT_EFFECTS: [&str; 3] = ["NoSchedule", "PreferNoSchedule", "NoExecute"];

pub fn node_labels(args: Args, cx: &mut Context) -> Outcome {
    if args.component != Component::Kubelet {
        return Ok(());
    }
    each(args.all("node-labels"), |arg| {
        for item in arg.items()? {
            label(arg.value, &item, args.release(), cx);
        }
        Ok(())
    })
}

/// Checks one `key=value` that a kubelet is to give its node.
pub fn label(field: Field, item: &str, release: Option<Release>, cx: &mut Context) {
    let filled = with_blanks_filled(item);
    let (key, value) = filled.split_once('=').unwrap_or((&filled, ""));
    let (key, value) = (key.trim(), value.trim());
    let key_is_literal = !has_placeholder(item.split('=').next().unwrap_or(item));
    if !names::is_label_key(key) {
        let message = format!("`{}` has no valid label key, {EFFECT}", item.trim());
        cx.error("key", field, message, names::LABEL_KEY_HELP)
            .about(key);
    } else if !names::is_label_value(value) {
        let message = format!("the value of `{key}` is not a valid label value, {EFFECT}");
        cx.error("value", field, message, names::LABEL_VALUE_HELP)
            .about(value);
    } else if key_is_literal
        && is_reserved(key)
        && release.is_none_or(|release| release >= Release::v1(16))
    {
        let help = "use a domain of your own or `node.kubernetes.io/`; Cluster API copies role labels from \
                    the Machine's metadata";
        let message = format!("a kubelet may not give itself the label `{key}`, {EFFECT}");
        cx.error("restricted", field, message, help).about(key);
    }
}

pub fn undefined_variables(args: Args, kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    each(args.all("node-labels"), |arg| {
        if let Some(name) = undefined_variable(arg.value.text()?, kubeadm) {
            let message = format!(
                "cloud-init has no variable `{name}` and renders it as a marker that is no label, {EFFECT}"
            );
            let help = "write the label itself, or a variable that cloud-init has, such as `{{ v1.instance_id }}`";
            cx.error("cloud-init-variable", arg.value, message, help);
        }
        Ok(())
    })
}

fn is_reserved(key: &str) -> bool {
    let domain = key.split_once('/').map_or("", |(domain, _)| domain);
    let is_in = |domains: [&str; 2]| {
        domains
            .iter()
            .any(|parent| names::is_in_domain(domain, parent))
    };
    is_in(["kubernetes.io", "k8s.io"]) && !is_in(ALLOWED_DOMAINS) && !ALLOWED_KEYS.contains(&key)
}

/// A bare name in `{{ }}` that cloud-init lacks, unless something else evidently renders the manifest first.
fn undefined_variable<'t>(item: &'t str, kubeadm: &Kubeadm) -> Option<&'t str> {
    let is_name = |text: &&str| {
        text.starts_with(char::is_alphabetic)
            && text
                .chars()
                .all(|c| c.is_alphanumeric() || c == '_' || c == '.')
    };
    let expressions = item
        .split("{{")
        .skip(1)
        .filter_map(|rest| Some(rest.split_once("}}")?.0.trim()));
    let name = expressions
        .filter(is_name)
        .find(|name| !cloud_init::is_expression(name))?;
    let host = kubeadm.host;
    let is_template = [
        host.metadata().get("name"),
        host.metadata().get("namespace"),
        host.spec().get("version"),
    ]
    .iter()
    .any(|field| field.text().is_ok_and(|text| text.contains("{{")));
    let is_defined = kubeadm.refers_to("{%") == Ok(true);
    (!kubeadm.is_file()
        && !is_template
        && !is_defined
        && kubeadm
            .spec
            .get("format")
            .has_content()
            .is_ok_and(|set| !set || kubeadm.spec.get("format").str() == Ok("cloud-config")))
    .then_some(name)
}

pub fn taint_flag(args: Args, cx: &mut Context) -> Outcome {
    if args.component != Component::Kubelet {
        return Ok(());
    }
    each(args.all("register-with-taints"), |arg| {
        for item in arg.items()?.iter().filter(|item| !has_placeholder(item)) {
            let Some((pair, effect)) = item.split_once(':') else {
                // A bare key parses, and then the API server refuses the node.
                let message =
                    format!("the taint `{item}` has no effect, so the node never registers");
                cx.error(
                    "no-effect",
                    arg.value,
                    message,
                    "write it as `key=value:NoSchedule`",
                )
                .about(item);
                continue;
            };
            let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
            taint([key, value, effect].map(|part| (arg.value, part)), cx);
        }
        Ok(())
    })
}

pub fn taint_fields(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let lists = kubeadm
        .registrations()
        .map(|registration| registration.get("taints"));
    each(
        lists
            .into_iter()
            .chain([kubeadm
                .document(Kind::KubeletConfiguration)
                .get("registerWithTaints")])
            .flat_map(Field::items),
        |item| {
            let part = |key| {
                item.get(key)
                    .str()
                    .or_default("")
                    .map(|text| (item.get(key), text))
            };
            item.node()?;
            taint([part("key")?, part("value")?, part("effect")?], cx);
            Ok(())
        },
    )
}

fn taint([key, value, effect]: [(Field, &str); 3], cx: &mut Context) {
    let ((field, text), what, help) = if !names::is_label_key(key.1) {
        (key, "key", names::LABEL_KEY_HELP.to_owned())
    } else if !names::is_label_value(value.1) {
        (value, "value", names::LABEL_VALUE_HELP.to_owned())
    } else if !TAINT_EFFECTS.contains(&effect.1) {
        (effect, "effect", spelling::suggest(effect.1, TAINT_EFFECTS))
    } else {
        return;
    };
    let fault = if text.is_empty() {
        format!("this taint has no {what}")
    } else {
        format!("`{text}` is not a valid taint {what}")
    };
    cx.error(
        "taint",
        field,
        format!("{fault}, so the node cannot be registered with it"),
        help,
    )
    .about(text);
}
