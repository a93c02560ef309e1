//! The values of component flags.

use super::{Judge, has_blanks, with_blanks_filled};
use crate::grammar::net::{self, Cidr};
use crate::grammar::{duration, go, spelling};
use crate::model::{OrDefault, Outcome, each};
use crate::rules::Context;
use crate::tables::components::ADMISSION_PLUGINS;
use crate::view::{Args, Component, Kubeadm};

const TLS_VERSIONS: [&str; 4] = [
    "VersionTLS10",
    "VersionTLS11",
    "VersionTLS12",
    "VersionTLS13",
];
const AUTHORIZATION_MODES: [&str; 6] = [
    "AlwaysAllow",
    "AlwaysDeny",
    "ABAC",
    "Webhook",
    "RBAC",
    "Node",
];
const CIPHERS: [&str; 27] = [
    "TLS_AES_128_GCM_SHA256",
    "TLS_AES_256_GCM_SHA384",
    "TLS_CHACHA20_POLY1305_SHA256",
    "TLS_ECDHE_ECDSA_WITH_AES_128_CBC_SHA",
    "TLS_ECDHE_ECDSA_WITH_AES_128_CBC_SHA256",
    "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256",
    "TLS_ECDHE_ECDSA_WITH_AES_256_CBC_SHA",
    "TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384",
    "TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305",
    "TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256",
    "TLS_ECDHE_ECDSA_WITH_RC4_128_SHA",
    "TLS_ECDHE_RSA_WITH_3DES_EDE_CBC_SHA",
    "TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA",
    "TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA256",
    "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256",
    "TLS_ECDHE_RSA_WITH_AES_256_CBC_SHA",
    "TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384",
    "TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305",
    "TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256",
    "TLS_ECDHE_RSA_WITH_RC4_128_SHA",
    "TLS_RSA_WITH_3DES_EDE_CBC_SHA",
    "TLS_RSA_WITH_AES_128_CBC_SHA",
    "TLS_RSA_WITH_AES_128_CBC_SHA256",
    "TLS_RSA_WITH_AES_128_GCM_SHA256",
    "TLS_RSA_WITH_AES_256_CBC_SHA",
    "TLS_RSA_WITH_AES_256_GCM_SHA384",
    "TLS_RSA_WITH_RC4_128_SHA",
];

/// What a value of this type must be, if `text` is not that.
fn expected(value_type: &str, text: &str) -> Option<&'static str> {
    let in_range = |low: i128, high: i128| {
        go::integer(&text.replace('_', "")).is_some_and(|number| (low..=high).contains(&number))
    };
    let (fits, wanted) = match value_type {
        "bool" => (go::boolean(text).is_some(), "`true` or `false`"),
        "int32" => (
            in_range(i32::MIN.into(), i32::MAX.into()),
            "a whole number that fits in 32 bits, with no unit",
        ),
        "int" | "int64" => (
            in_range(i64::MIN.into(), i64::MAX.into()),
            "a whole number with no unit",
        ),
        "uint" | "uint32" | "uint64" => (
            in_range(0, u64::MAX.into()),
            "a whole number, 0 or more, with no unit",
        ),
        "float" => (
            text.parse::<f64>().is_ok_and(|number| !number.is_nan()),
            "a number",
        ),
        "duration" => (
            duration::seconds(text).is_some(),
            "a duration such as `30s` or `24h`; days are not a unit",
        ),
        "ip" => (
            text.is_empty() || net::parse_ip(text.trim()).is_some(),
            "an IP address with no port",
        ),
        "quantity" => (duration::is_quantity(text), "a quantity such as `100Mi`"),
        "portRange" => (
            text.is_empty() || net::is_port_range(text),
            "a rising range such as `30000-32767`",
        ),
        "cidrs" => (
            text.split(',')
                .all(|range| range.is_empty() || Cidr::parse(range.trim()).is_some()),
            "address ranges joined by commas",
        ),
        "urls" => (
            text.split(',').all(|url| {
                url.is_empty() || url == "*" || url.contains("://") || url.starts_with("unix")
            }),
            "URLs with a scheme, joined by commas",
        ),
        _ => return None,
    };
    (!fits).then_some(wanted)
}

/// The names that each item of a flag's value must come from.
fn choices(component: Component, flag: &str) -> Option<&'static [&'static str]> {
    match (component, flag) {
        (Component::Etcd, _) => None,
        (_, "tls-min-version") => Some(&TLS_VERSIONS),
        (_, "tls-cipher-suites") => Some(&CIPHERS),
        (Component::ApiServer, "authorization-mode") => Some(&AUTHORIZATION_MODES),
        (Component::Kubelet, "authorization-mode") => Some(&["AlwaysAllow", "Webhook"]),
        (Component::Kubelet, "cgroup-driver") => Some(&["cgroupfs", "systemd"]),
        _ => None,
    }
}

pub fn values(args: Args, kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let judge = Judge::of_component(args.component.flags(), args.component, kubeadm);
    let component = args.component.name();
    each(args.iter(), |arg| {
        let flag = arg.flag()?;
        let Some(row) = judge.row(&flag) else {
            return Ok(());
        };
        // kubeadm passes a missing value as an empty one.
        let text = arg.value.text().or_default("")?;
        let has_stray_word = || {
            !text.contains(['"', '\''])
                && !text.contains("{%")
                && with_blanks_filled(text)
                    .split_whitespace()
                    .skip(1)
                    .any(|word| !word.starts_with('-'))
        };
        if args.component == Component::Kubelet
            && text.contains(char::is_whitespace)
            && has_stray_word()
        {
            let fault =
                "whitespace splits this value into a stray word on the kubelet's command line"
                    .to_owned();
            judge
                .report(cx, arg.value, component, fault, "remove the whitespace")
                .doubt = None;
            return Ok(());
        }
        if let Some(wanted) = expected(row.value_type(), arg.value.str().or_default("")?) {
            judge.report(
                cx,
                arg.value,
                component,
                format!(
                    "`{flag}` cannot be {}",
                    if text.is_empty() {
                        "empty".to_owned()
                    } else {
                        format!("`{text}`")
                    }
                ),
                format!("write {wanted}"),
            );
        } else if let Some(choices) = choices(args.component, &flag)
            && let Some(item) = arg.items()?.find(|item| !choices.contains(item))
        {
            judge.report(
                cx,
                arg.value,
                component,
                format!("`{flag}` does not take `{item}`"),
                spelling::suggest(item, choices.iter().copied()),
            );
        }
        Ok(())
    })
}

pub fn admission_plugins(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let args = kubeadm.args(Component::ApiServer);
    let judge = Judge::new(&ADMISSION_PLUGINS, kubeadm);
    let component = args.component.name();
    let enabled = || args.all("enable-admission-plugins");
    each(
        enabled().chain(args.all("disable-admission-plugins")),
        |arg| {
            for plugin in arg.items()?.filter(|plugin| !has_blanks(plugin)) {
                let also_enabled = enabled().find(|other| {
                    !arg.is("enable-admission-plugins")
                        && other
                            .items()
                            .is_ok_and(|mut items| items.any(|item| item == plugin))
                });
                if let Some(fault) = judge
                    .absence(component, "admission plugin", plugin)
                    .filter(|_| judge.row(plugin).is_none())
                {
                    judge.report(cx, arg.value, component, fault, judge.advice(plugin));
                } else if let Some(other) = also_enabled {
                    judge
                        .report(
                            cx,
                            arg.value,
                            component,
                            format!("`{plugin}` is both enabled and disabled"),
                            "keep it in one list",
                        )
                        .related(other.value, "enabled here");
                }
            }
            Ok(())
        },
    )
}
