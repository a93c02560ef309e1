//! Entries of `files` that never reach the node, are not where a flag looks, or do not parse.

use super::reader::Reader;
use crate::contents::{Content, Language, Unreadable, patches};
use crate::grammar::{paths, spelling};
use crate::limits;
use crate::model::{Doubt, Field, Outcome, Skip, each};
use crate::rules::Context;
use crate::rules::node::mounts;
use crate::template::{self, Failure, Functions};
use crate::view::{Args, Kubeadm};

const NO_BOOTSTRAP_DATA: &str = "no machine gets its bootstrap data";
/// Shorter text that is not base64 is more likely a note of what belongs there.
const SHORTEST_CONTENT: usize = 64;
const NEVER_EMPTY: [&str; 6] = [
    "/etc/containerd/config.toml",
    "/etc/crio/crio.conf",
    "/etc/fstab",
    "/etc/hosts",
    "/etc/resolv.conf",
    "/etc/ssh/sshd_config",
];

pub fn sources(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    each(kubeadm.files(), |entry| {
        let is_template = entry.get("contentFormat").str() == Ok("Template");
        let is_plain = entry.get("contentFrom").written().is_none()
            && entry.get("encoding").written().is_none();
        if is_plain && !is_template {
            return Ok(());
        }
        match Content::load(entry, cx.scope) {
            Ok(content) if is_template && content.is_verbatim => go_template(&content, cx),
            Ok(_) => {}
            Err(Unreadable::Skipped(skip)) => return Err(skip),
            Err(Unreadable::MissingKey(secret)) => {
                let key = entry.at("contentFrom.secret.key");
                let maps = ["data", "stringData"].map(|map| secret.root().get(map));
                let keys = maps.into_iter().flat_map(Field::entries).map(Field::name);
                // An empty Secret is there for a controller to fill.
                if keys.clone().next().is_some() {
                    let message = format!(
                        "the Secret has no key `{}`, so {NO_BOOTSTRAP_DATA}",
                        key.str()?
                    );
                    cx.error(
                        "missing-key",
                        key,
                        message,
                        spelling::suggest(key.str()?, keys),
                    )
                    .related(secret.metadata().get("name"), "the Secret");
                }
            }
            Err(Unreadable::NotEncoded(holder)) if holder.text()?.len() >= SHORTEST_CONTENT => {
                let encoding = entry.get("encoding");
                let message = format!(
                    "the content is not `{}`, so the node does not get this file",
                    encoding.str()?
                );
                cx.error(
                    "encoding",
                    encoding,
                    message,
                    "encode the content, or correct `encoding`",
                );
            }
            Err(Unreadable::NotEncoded(_)) => return Err(Skip::Unknown),
            Err(Unreadable::TooLarge(holder)) => {
                let size = limits::INFLATED_BYTES >> 20;
                let message =
                    format!("this file unpacks to more than {size} MiB, so it was not checked");
                cx.warn(
                    "unpacked-size",
                    holder.key(),
                    message,
                    "put a file of this size into the image",
                );
            }
        }
        Ok(())
    })
}

/// An entry with no content empties its file. Most are markers, but some files must say something.
pub fn emptied(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    each(kubeadm.files(), |entry| {
        if entry.get("content").is_set()? || entry.get("contentFrom").is_set()? {
            return Ok(());
        }
        let (field, path) = (entry.get("path"), entry.get("path").str()?);
        let is_read_by = |args: Args| {
            let mut files = args
                .iter()
                .filter(|arg| arg.flag().is_ok_and(|it| mounts::reads_a_file(&it)));
            files.any(|arg| {
                arg.str()
                    .and_then(|it| args.host_path(&it))
                    .is_ok_and(|it| it == path)
            })
        };
        let is_needed = NEVER_EMPTY.contains(&path) || kubeadm.all_args().any(is_read_by);
        if is_needed
            && entry.get("append").bool() != Ok(true)
            && !kubeadm.commands().writes(path)?
        {
            let message = format!("this entry has no content, so `{path}` is left empty");
            cx.warn(
                "no-content",
                field,
                message,
                "add `content`, or delete the entry; write `content: ''` if you mean it",
            );
        }
        Ok(())
    })
}

fn go_template(content: &Content, cx: &mut Context) {
    if content.text.contains("${") {
        return;
    }
    if let Err(Failure::Syntax(_)) = template::parse(&content.text, Functions::Standard) {
        let message = format!("this content is not a Go template, so {NO_BOOTSTRAP_DATA}");
        let help =
            "correct it, and write each cloud-init expression as `{{ \"{{ local_hostname }}\" }}`";
        cx.error("not-a-template", content.holder.key(), message, help);
    }
}

pub fn syntax(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    each(kubeadm.files(), |entry| {
        let path = entry.get("path").text()?;
        let name = paths::file_name(path);
        let is_containerds = name.ends_with(".toml") && paths::is_within(path, "/etc/containerd");
        let (language, effect) =
            if is_containerds && paths::same(path, "/etc/containerd/config.toml") {
                (Language::Toml, "containerd does not start")
            } else if is_containerds && name == "hosts.toml" {
                (Language::Toml, "pulls from this registry do not use it")
            } else if is_containerds {
                (Language::Toml, "containerd does not start if it imports it")
            } else if name.ends_with(".json") && !is_read_as_yaml(path, kubeadm) {
                (Language::Json, "the program that reads it may refuse it")
            } else {
                return Ok(());
            };
        let content = Content::of_file(entry, cx.scope)?;
        let reader = Reader {
            is_fatal: name == "config.toml",
            ..Reader::of_path(effect, path, kubeadm)
        };
        if reader.is_fatal || reader.doubt().is_none() {
            check_syntax(&content, language, &reader, cx)?;
        }
        Ok(())
    })
}

pub(super) fn check_syntax(
    content: &Content,
    language: Language,
    reader: &Reader,
    cx: &mut Context,
) -> Outcome {
    let source = cx.source(content.holder.value_span().file);
    if let Some(syntax) = content.syntax_fault(language, source)? {
        let name = if language == Language::Json {
            "JSON"
        } else {
            "TOML"
        };
        let fault = format!("this is not {name} ({})", syntax.fault);
        cx.report(reader, "syntax", syntax.place.root(), fault, syntax.help);
    }
    Ok(())
}

/// Kubernetes components, kubeadm and the Azure cloud provider read JSON with a YAML parser.
fn is_read_as_yaml(path: &str, kubeadm: &Kubeadm) -> bool {
    let name = paths::file_name(path);
    let mut values = kubeadm
        .all_args()
        .flat_map(|args| args.iter())
        .flat_map(|arg| arg.value.text());
    name.starts_with("azure")
        || path.contains("/manifests/")
        || patches::Name::of(name, None) != patches::Name::UnknownTarget
        || values.any(|value| paths::file_name(value) == name)
}

pub fn near_misses(args: Args, kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    if kubeadm.files().next().is_none() {
        return Ok(());
    }
    each(args.iter(), |arg| {
        let flag = arg.flag()?;
        if !mounts::reads_a_file(&flag) && flag != "image-credential-provider-config" {
            return Ok(());
        }
        let named = arg.str()?;
        let wanted = args.host_path(&named)?;
        if kubeadm.file_at(&wanted).map(drop) != Err(Skip::Absent) || is_generated(&wanted, kubeadm)
        {
            return Ok(());
        }
        let is_meant = |field: &Field| {
            field.str().is_ok_and(|written| {
                (paths::same(written, &named) || is_near(written, &wanted))
                    && !is_used(written, kubeadm)
            })
        };
        let mut paths = kubeadm.files().map(|entry| entry.get("path"));
        if let Some(written) = paths.find(is_meant)
            && !kubeadm.commands().writes(&wanted)?
        {
            let message = format!(
                "`files` writes `{}` and nothing writes `{wanted}`, so {} exits",
                written.str()?,
                args.component.name()
            );
            cx.error(
                "misnamed",
                arg.value,
                message,
                "use the same path for both; a volume's `hostPath` is the one on the node",
            )
            .doubt(Doubt::ImageMayHaveFile)
            .related(written, "written here");
        }
        Ok(())
    })
}

/// Whether kubeadm or the bootstrap provider writes this file by itself.
fn is_generated(path: &str, kubeadm: &Kubeadm) -> bool {
    const NAMES: [&str; 7] = [
        "ca.",
        "sa.",
        "apiserver",
        "front-proxy-",
        "server.",
        "peer.",
        "healthcheck-",
    ];
    let is_certificate = kubeadm
        .certificates_dir()
        .is_ok_and(|it| paths::is_within(path, it))
        && NAMES
            .iter()
            .any(|it| paths::file_name(path).starts_with(it));
    is_certificate || (paths::parent(path) == "/etc/kubernetes" && path.ends_with(".conf"))
}

/// Whether a command, a file or some flag has a use for a written file as it is.
fn is_used(written: &str, kubeadm: &Kubeadm) -> bool {
    let names_it = |args: Args| {
        let mut paths = args.iter().flat_map(|arg| args.host_path(&arg.str()?));
        paths.any(|path| paths::same(&path, written))
    };
    kubeadm.refers_to(written) != Ok(false) || kubeadm.all_args().any(names_it)
}

/// Whether two paths differ only in case, separators, a YAML extension, or slightly in their folder.
fn is_near(a: &str, b: &str) -> bool {
    let plain = |text: &str| {
        let text = text.to_lowercase();
        let stem = [".yaml", ".yml", ".json"]
            .iter()
            .find_map(|it| text.strip_suffix(it));
        stem.unwrap_or(&text).replace(['-', '_', '.'], "")
    };
    let (folder, other) = (plain(paths::parent(a)), plain(paths::parent(b)));
    let is_nested = paths::parent(&folder) == other || paths::parent(&other) == folder;
    let is_similar = is_nested
        || folder.len().max(other.len()) < 256 && strsim::osa_distance(&folder, &other) <= 2;
    plain(paths::file_name(a)) == plain(paths::file_name(b)) && is_similar
}
