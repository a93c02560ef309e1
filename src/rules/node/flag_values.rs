//! The values of component flags.

use rustc_hash::FxHashMap;

use super::release_table::{ReleaseTable, exit_of};
use super::with_blanks_filled;
use crate::grammar::net::{self, Cidr};
use crate::grammar::stand_in::{has_foreign_action, has_placeholder};
use crate::grammar::{duration, go, spelling};
use crate::model::{Field, OrDefault, Outcome, each};
use crate::rules::Context;
use crate::tables::components::ADMISSION_PLUGINS;
use crate::view::{Args, Component};

const EMPTY_ITEM_HELP: &str = "delete the comma that nothing follows";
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
pub const CIPHERS: [&str; 27] = [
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

pub fn values(args: Args, cx: &mut Context) -> Outcome {
    let table = ReleaseTable::of_flags(args);
    let component = args.component.name();
    each(args.iter(), |arg| {
        let flag = arg.flag()?;
        let Some(row) = table.row(&flag) else {
            return Ok(());
        };
        if arg.passes_through_systemd() && has_stray_word(arg.value.text().or_default("")?) {
            let message = format!(
                "whitespace splits this value into a stray word on the kubelet's command line, so {}",
                exit_of(component)
            );
            cx.error("whitespace", arg.value, message, "remove the whitespace");
            return Ok(());
        }
        let text = arg.str()?;
        if let Some(wanted) = expected(row.value_type(), &text) {
            let fault = match &*text {
                "" => format!("`{flag}` cannot be empty"),
                text => format!("`{flag}` cannot be `{text}`"),
            };
            cx.report(
                &table.of(component),
                "fatal-value",
                arg.value,
                fault,
                format!("write {wanted}"),
            );
        } else if let Some(choices) = choices(args.component, &flag)
            && let Some(item) = arg
                .list()?
                .iter()
                .find(|item| !choices.contains(&item.as_str()))
        {
            let (fault, help) = match item.as_str() {
                "" => (
                    format!("`{flag}` has an empty item"),
                    EMPTY_ITEM_HELP.to_owned(),
                ),
                item => (
                    format!("`{flag}` does not take `{item}`"),
                    spelling::suggest(item, choices.iter().copied()),
                ),
            };
            cx.report(&table.of(component), "value", arg.value, fault, help);
        }
        Ok(())
    })
}

fn has_stray_word(text: &str) -> bool {
    let may_be_rewritten = || text.contains("{%") || has_foreign_action(text);
    if !text.contains(char::is_whitespace) || text.contains(['"', '\'']) || may_be_rewritten() {
        return false;
    }
    let filled = with_blanks_filled(text);
    filled
        .split_whitespace()
        .skip(1)
        .any(|word| !word.starts_with('-'))
}

pub fn admission_plugins(args: Args, cx: &mut Context) -> Outcome {
    if args.component != Component::ApiServer {
        return Ok(());
    }
    let table = ReleaseTable::new(&ADMISSION_PLUGINS, args.target);
    let component = args.component.name();
    let mut enabled: FxHashMap<String, Field> = FxHashMap::default();
    let lists = args
        .all("enable-admission-plugins")
        .chain(args.all("disable-admission-plugins"));
    each(lists, |arg| {
        for plugin in arg
            .list()?
            .into_iter()
            .filter(|plugin| !has_placeholder(plugin))
        {
            if plugin.is_empty() {
                let fault = "this list of admission plugins has an empty item".to_owned();
                cx.report(
                    &table.of(component),
                    "empty-plugin",
                    arg.value,
                    fault,
                    EMPTY_ITEM_HELP,
                );
            } else if table.row(&plugin).is_none()
                && let Some(fault) = table.absence(component, "admission plugin", &plugin)
            {
                cx.report(
                    &table.of(component),
                    "empty-plugin",
                    arg.value,
                    fault,
                    table.advice(&plugin),
                );
            } else if arg.is("enable-admission-plugins") {
                enabled.insert(plugin, arg.value);
            } else if let Some(&other) = enabled.get(&plugin) {
                let fault = format!("`{plugin}` is both enabled and disabled");
                cx.report(
                    &table.of(component),
                    "enabled-and-disabled",
                    arg.value,
                    fault,
                    "keep it in one list",
                )
                .related(other, "enabled here");
            }
        }
        Ok(())
    })
}
