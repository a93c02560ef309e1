//! Text that cloud-init cannot render, and raw cloud-config that it does not read.

use super::cloud_init::uses_cloud_init;
use crate::contents::Content;
use crate::grammar::spelling;
use crate::model::{Field, Object, OrDefault, Outcome, Part, Skip, each};
use crate::rules::Context;
use crate::view::Kubeadm;

/// The keys of cloud-config that have several words.
const KEYS: &str = "apt_pipelining ca_certs device_aliases disable_root disk_setup final_message fs_setup \
    manage_etc_hosts manage_resolv_conf mount_default_fields package_reboot_if_required package_update \
    package_upgrade phone_home power_state prefer_fqdn_over_hostname preserve_hostname random_seed \
    resize_rootfs resolv_conf rh_subscription ssh_authorized_keys ssh_deletekeys ssh_import_id ssh_keys \
    ssh_pwauth ubuntu_pro yum_repos bootcmd";
/// The keys that RKE2's provider writes itself and drops from raw cloud-config, with its own fields for them.
const DROPPED_BY_RKE2: [(&str, &str); 3] = [
    ("runcmd", "`preRKE2Commands` or `postRKE2Commands`"),
    ("write_files", "`files`"),
    ("ntp", "`agentConfig.ntp`"),
];

/// The providers for Equinix Metal and for one's own hosts run the user data as a Go template, with these values.
const FILLED_BY_PROVIDERS: [&str; 6] = [
    "apiKey",
    "controlPlaneEndpoint",
    "cpemConfig",
    "emlbID",
    "kubernetesVersion",
    "DefaultNetworkInterfaceName",
];

/// Whether a text has an action such as `{{ .Name }}` that no provider fills in.
fn has_go_action(text: &str) -> bool {
    let openings = text.match_indices('{');
    let mut actions = openings.filter_map(|(at, _)| text[at..].strip_prefix("{{"));
    actions.any(|inside| {
        let name = inside.trim_start_matches(['-', ' ']).strip_prefix('.');
        name.is_some_and(|name| {
            name.starts_with(|c: char| c.is_ascii_alphabetic())
                && !FILLED_BY_PROVIDERS.iter().any(|it| name.starts_with(it))
        })
    })
}

/// Whether a text has the shell's `${#list[@]}`, where Jinja sees a comment begin.
fn has_list_length(text: &str) -> bool {
    let signs = text.match_indices('$');
    let mut lengths = signs.filter_map(|(at, _)| text[at..].strip_prefix("${#"));
    lengths.any(|rest| {
        let after = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
        after.starts_with("[@]}") || after.starts_with("[*]}")
    })
}

/// The strings with braces that reach the user data as they are written.
fn braced<'a>(field: Field<'a>, found: &mut Vec<(Field<'a>, &'a str)>) {
    let Some(node) = field.written() else {
        return;
    };
    match node.text() {
        Some(text) if text.contains('{') => found.push((field, text)),
        Some(_) => {}
        None if node.get("contentFormat").and_then(|it| it.text()) == Some("Template") => {}
        None => field
            .entries()
            .chain(field.items())
            .for_each(|child| braced(child, found)),
    }
}

/// Whether the manifests are a Go template themselves, which is rendered before they are applied.
fn is_go_template(kubeadm: &Kubeadm, cx: &Context) -> bool {
    let objects = cx.scope.home().objects.iter().chain([kubeadm.host]);
    let mut texts = Vec::new();
    for object in objects {
        let has_templates_of_its_own = Kubeadm::inside(object).is_some()
            || Part::of(&object.kind_name) == Part::Class
            || object.kind_name == "HelmChartProxy";
        let place = if has_templates_of_its_own {
            object.metadata()
        } else {
            object.root()
        };
        braced(place, &mut texts);
        braced(object.spec().get("version"), &mut texts);
    }
    texts
        .iter()
        .any(|(field, text)| field.name() != "template" && has_go_action(text))
}

pub fn jinja_syntax(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let may_break = |text: &str| {
        text.bytes().any(|byte| byte == b'{') && (has_go_action(text) || has_list_length(text))
    };
    if !(kubeadm.spec.written()).is_some_and(|spec| spec.has_any_text(&may_break)) {
        return Ok(());
    }
    let mut texts = Vec::new();
    for section in kubeadm.spec.entries() {
        match section.name() {
            "clusterConfiguration" => braced(kubeadm.cluster, &mut texts),
            "initConfiguration" => braced(kubeadm.init, &mut texts),
            _ => braced(section, &mut texts),
        }
    }
    // A raw block or a comment may reach from one string into another.
    let has_mark = |mark| texts.iter().any(|(_, text)| text.contains(mark));
    if has_mark("endraw") || has_mark("#}") || !uses_cloud_init(kubeadm)? {
        return Ok(());
    }
    let go_action = texts.iter().find(|(_, text)| has_go_action(text));
    let go_action = go_action.filter(|_| !is_go_template(kubeadm, cx));
    let length = texts.iter().find(|(_, text)| has_list_length(text));
    let faults = [
        (
            go_action,
            "go-template",
            "a Go template's `{{ .… }}` is a syntax error",
        ),
        (
            length,
            "open-comment",
            "`{#` starts a comment that never ends",
        ),
    ];
    for (found, code, fault) in faults {
        if let Some(&(field, _)) = found {
            let message = format!(
                "cloud-init renders all user data as Jinja, where {fault}, so nothing of it runs"
            );
            let help = "put the text between `{% raw %}` and `{% endraw %}`, or use a variable of cloud-init such as `{{ local_hostname }}`";
            // The text may be a whole script, with secrets in it.
            cx.warn(code, field.key(), message, help);
        }
    }
    Ok(())
}

pub fn raw_cloud_config(object: &Object, cx: &mut Context) -> Outcome {
    if !object.kind_name.starts_with("RKE2") {
        return Ok(());
    }
    let spec = object.root().at(if Part::is_template(&object.kind_name) {
        "spec.template.spec"
    } else {
        "spec"
    });
    let agent = spec.get("agentConfig");
    let content = Content::of_string(agent.at("additionalUserData.config"))?;
    if agent.get("format").str().or_default("")? == "ignition" {
        return Ok(());
    }
    let source = cx.source(content.holder.value_span().file);
    let documents = content.documents(source)?.map_err(|_| Skip::Unknown)?;
    each(
        documents.first().ok_or(Skip::Absent)?.root().entries(),
        |entry| {
            let key = entry.key().str()?;
            let letters = spelling::words(key).concat();
            let is_it = |known: &str| known.replace('_', "") == letters;
            if let Some((_, own)) = DROPPED_BY_RKE2.iter().find(|(known, _)| is_it(known)) {
                let message =
                    format!("`{key}` never reaches cloud-init from here, so it does nothing");
                cx.warn("dropped-key", entry.key(), message, format!("use {own}"));
            } else if let Some(meant) = KEYS.split_whitespace().find(|known| is_it(known))
                && key.contains(|c: char| c.is_ascii_uppercase())
            {
                let message =
                    format!("this text goes to cloud-init as it is, which ignores `{key}`");
                cx.warn(
                    "camel-case",
                    entry.key(),
                    message,
                    format!("write `{meant}`"),
                );
            }
            Ok(())
        },
    )
}
