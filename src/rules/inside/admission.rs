//! The configuration of the API server's admission plugins.

use super::decoding::{Format, Type};
use super::flags::Flags;
use super::reader::Reader;
use crate::grammar::{paths, spelling};
use crate::model::{Field, Object, OrDefault, Outcome, Read, Skip, each};
use crate::rules::Context;
use crate::rules::node::mounts;
use crate::rules::node::release_table::exit_of;
use crate::tables::components::ADMISSION_PLUGINS;
use crate::view::{Args, Component, Kubeadm};

const FLAG: &str = "admission-control-config-file";
const CONFIGURATION: Format = Format {
    types: &[
        Type::new("apiserver.config.k8s.io/v1", "AdmissionConfiguration", ".."),
        Type::new("apiserver.k8s.io/v1alpha1", "AdmissionConfiguration", ".."),
    ],
    shape: "Admission",
    strict_from: Some(32),
};
const POD_SECURITY_KIND: &str = "PodSecurityConfiguration";
const POD_SECURITY: Format = Format {
    types: &[
        Type::new(
            "pod-security.admission.config.k8s.io/v1",
            POD_SECURITY_KIND,
            "1.25..",
        ),
        Type::new(
            "pod-security.admission.config.k8s.io/v1beta1",
            POD_SECURITY_KIND,
            "..",
        ),
        Type::new(
            "pod-security.admission.config.k8s.io/v1alpha1",
            POD_SECURITY_KIND,
            "..",
        ),
    ],
    shape: "PodSecurity",
    strict_from: Some(0),
};
const EVENT_RATE_LIMIT: Format = Format {
    types: &[Type::new(
        "eventratelimit.admission.k8s.io/v1alpha1",
        "Configuration",
        "..",
    )],
    shape: "EventRateLimit",
    strict_from: None,
};
/// A file with one of these keys is read as that plugin's own, with no type.
const UNVERSIONED_KEYS: [&str; 2] = ["imagePolicy", "podNodeSelectorPluginConfig"];
/// The plugins that do not start without a configuration.
const NEEDING_CONFIGURATION: [&str; 2] = ["EventRateLimit", "ImagePolicyWebhook"];

fn is_listed(plugin: &str, flag: &str, args: Args) -> Read<bool> {
    let mut is_listed = false;
    args.has(flag)?;
    for arg in args.all(flag) {
        arg.str()?;
        is_listed |= arg.list()?.iter().any(|item| item == plugin);
    }
    Ok(is_listed)
}

fn is_enabled(plugin: &str, args: Args) -> Read<bool> {
    if plugin == "PodSecurity" {
        return Ok(!is_listed(plugin, "disable-admission-plugins", args)?);
    }
    is_listed(plugin, "enable-admission-plugins", args)
}

pub fn configuration(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let args = kubeadm.args(Component::ApiServer);
    if !args.has(FLAG)? {
        return unconfigured(None, args, kubeadm, cx);
    }
    let (reader, content) = Reader::open(FLAG, args, kubeadm, cx)?;
    let document = reader.first_document(&content, cx)?;
    if UNVERSIONED_KEYS
        .iter()
        .any(|key| document.root.get(key).is_some())
    {
        return Ok(());
    }
    let document = reader.decode_part(document.root(), &CONFIGURATION, cx)?;
    let entries = document.root().get("plugins").items();
    let outcome = each(entries, |entry| plugin(entry, args, kubeadm, &reader, cx));
    unconfigured(Some(&document), args, kubeadm, cx).and(outcome)
}

fn unconfigured(file: Option<&Object>, args: Args, kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let flag = args.get("enable-admission-plugins")?;
    each(NEEDING_CONFIGURATION, |plugin| {
        let entry = file.map_or(Err(Skip::Absent), |file| {
            file.root().get("plugins").item_named("name", plugin)
        });
        if is_enabled(plugin, args)? && entry.optional()?.is_none() {
            let effect = exit_of(args.component.name());
            let message = format!("`{plugin}` is enabled and has no configuration, so {effect}");
            let help = format!("give it an entry in the file that `{FLAG}` names");
            let doubt = Flags {
                args,
                kubeadm: Some(kubeadm),
            }
            .doubt_about_defaults(cx);
            cx.error("no-configuration", flag.value, message, help)
                .with_doubt(doubt);
        }
        Ok(())
    })
}

fn plugin(
    entry: Field,
    args: Args,
    kubeadm: &Kubeadm,
    reader: &Reader,
    cx: &mut Context,
) -> Outcome {
    let name = entry.get("name").filled()?;
    if ADMISSION_PLUGINS.rows(name).is_empty()
        && let Some(meant) = spelling::nearest(name, ADMISSION_PLUGINS.names(None))
    {
        let message = format!("there is no admission plugin `{name}`, so this entry is ignored");
        cx.warn(
            "unknown-entry",
            entry.get("name"),
            message,
            format!("write `{meant}`"),
        );
    }
    if !is_enabled(name, args)? {
        return Ok(());
    }
    let format = match name {
        "PodSecurity" => Some(&POD_SECURITY),
        "EventRateLimit" => Some(&EVENT_RATE_LIMIT),
        _ => None,
    };
    let (inline, link) = (entry.get("configuration"), entry.get("path"));
    if inline.is_set()? {
        return reader
            .decode_part(inline, format.ok_or(Skip::Absent)?, cx)
            .map(drop);
    }
    let path = match link.filled()? {
        path if path.starts_with('/') => path.to_owned(),
        path => format!("{}/{path}", paths::parent(args.value(FLAG)?)),
    };
    mounts::check_visible(link, &path, args, kubeadm, cx)?;
    let (reader, content) = Reader::open_path(&path, link, args, kubeadm, cx)?;
    reader
        .decode(&content, format.ok_or(Skip::Absent)?, cx)
        .map(drop)
}
