//! The patches that kubeadm applies to the control plane's pods and to the kubelet's configuration.

use std::collections::BTreeMap;

use super::pods;
use super::reader::Reader;
use crate::contents::Content;
use crate::contents::patches::{self, Failure, KUBELET, Name, PODS, PatchFile, Style};
use crate::grammar::{paths, spelling};
use crate::model::{Doubt, Field, Object, OrDefault, Outcome, each};
use crate::rules::Context;
use crate::view::{Kubeadm, Role};

const EFFECT: &str = "kubeadm stops on the node and the machine never comes up";

fn folders<'a>(kubeadm: &Kubeadm<'a>) -> [Field<'a>; 2] {
    [kubeadm.init, kubeadm.join].map(|section| section.at("patches.directory"))
}

pub fn files(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let [init, join] = folders(kubeadm);
    if kubeadm.is_file() {
        return Ok(());
    }
    let joining = (init.text() != join.text()).then_some(join);
    each([init].into_iter().chain(joining), |field| {
        let folder = field.filled()?;
        let files = patches::files_in(folder, kubeadm);
        if files.is_empty() {
            return unwritten_folder(field, kubeadm, cx);
        }
        let mut targets = BTreeMap::new();
        for file in &files {
            check_file(file, &mut targets, kubeadm, cx);
        }
        Ok(())
    })
}

fn unwritten_folder(field: Field, kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let folder = field.str()?.trim_end_matches('/');
    // A command may make it, and a script that is not written out may be such a command.
    let has_hidden_script = kubeadm.has_hidden_commands()
        || kubeadm.files().any(|file| {
            file.get("path").text().is_ok_and(|it| it.ends_with(".sh"))
                && (file.get("content").text().is_err() || file.get("encoding").written().is_some())
        });
    let is_a_default = ["/etc/kubernetes", "/tmp"].contains(&folder) || !folder.starts_with('/');
    if !is_a_default
        && !has_hidden_script
        && kubeadm.file_at(folder).optional()?.is_none()
        && !kubeadm.commands().names(paths::file_name(folder))?
    {
        let message = format!("no file or command makes `{folder}`, so {EFFECT}");
        cx.error(
            "no-folder",
            field,
            message,
            "write a patch there with `files`, or delete `patches`",
        )
        .doubt(Doubt::ImageMayHaveFolder);
    }
    Ok(())
}

/// `targets` holds each target as the earlier files left it.
fn check_file(
    file: &PatchFile,
    targets: &mut BTreeMap<&str, Object>,
    kubeadm: &Kubeadm,
    cx: &mut Context,
) {
    let path = file.entry.get("path");
    let reader = Reader::of_path(EFFECT, file.path, kubeadm);
    let (target, style) = match file.name {
        Name::Patch { target, style } => (target, style),
        _ if path.has_placeholder() => return,
        Name::UnknownStyle => {
            let help = "write `+strategic`, `+merge` or `+json`";
            cx.report(
                &reader,
                "patch-type",
                path,
                "no patch type follows the `+` in this name",
                help,
            );
            return;
        }
        Name::OtherExtension | Name::UnknownTarget => return ignored(file, kubeadm, cx),
    };
    let patched = targets
        .entry(target)
        .or_insert_with(|| patches::unpatched(target, path, kubeadm));
    let documents = Content::of_file(file.entry, cx.scope).and_then(|it| reader.documents(&it, cx));
    let Ok(documents) = documents else {
        return patched.root.make_unknown();
    };
    let is_applied = match target {
        KUBELET => true,
        "etcd" if kubeadm.has_external_etcd() != Ok(false) => false,
        _ => kubeadm.role == Role::ControlPlane || kubeadm.cluster.written().is_some(),
    };
    if !is_applied {
        return;
    }
    for patch in &documents {
        if let Err(failure) = patches::apply(patched, patch, style) {
            report_failure(failure, file, style, &reader, cx);
            return patched.root.make_unknown();
        }
    }
    if PODS.contains(&target) {
        *patched = pods::check_types(patched, &reader, cx);
    }
}

fn report_failure(
    failure: Failure,
    file: &PatchFile,
    style: Style,
    reader: &Reader,
    cx: &mut Context,
) {
    let path = file.entry.get("path");
    match failure {
        Failure::WrongForm if style == Style::Json => {
            let help = "write a list of operations, or take `+json` out of the name";
            cx.report(
                reader,
                "not-a-list",
                path,
                "this `+json` patch is not a list",
                help,
            )
        }
        Failure::WrongForm => {
            let help = "write a map; a list of operations needs `+json` before the extension";
            cx.report(reader, "not-a-map", path, "this patch is not a map", help)
        }
        Failure::Malformed(operation) => {
            let help = "give it a `path`, and an `op` such as `add`, `replace` or `remove`";
            cx.report(
                reader,
                "operation",
                operation,
                "this is not a JSON patch operation",
                help,
            )
        }
        Failure::Missing(pointer, missing) => {
            let fault = format!("what kubeadm generates has no `{missing}`");
            let help = "add the missing part whole; a container's flags are in `command`";
            cx.report(reader, "missing-path", pointer, fault, help)
        }
        Failure::NoMergeKey(item, key) => {
            let fault = format!("this item has no `{key}` to be merged by");
            cx.report(reader, "merge-key", item, fault, format!("set `{key}`"))
        }
    };
}

fn ignored(file: &PatchFile, kubeadm: &Kubeadm, cx: &mut Context) {
    let name = paths::file_name(file.path);
    let targets = patches::targets(kubeadm.release());
    // The folder may hold other things, and a command may make a patch from a template.
    let is_meant = [".yaml", ".yml", ".json"]
        .iter()
        .any(|it| name.ends_with(it))
        && (name.contains('+') || paths::parent(file.path).contains("patch"));
    if !is_meant || kubeadm.commands().names(name) != Ok(false) {
        return;
    }
    let (fault, help) = match file.name {
        Name::OtherExtension => (
            "its extension is not a patch's",
            "end the name in `.yaml` or `.json`".to_owned(),
        ),
        _ => (
            "its name starts with no target",
            format!("start the name with {}", spelling::alternatives(targets)),
        ),
    };
    cx.warn(
        "ignored",
        file.entry.get("path"),
        format!("kubeadm ignores this patch: {fault}"),
        help,
    );
}

pub fn folder_is_set(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    if kubeadm.is_file() || kubeadm.files().next().is_none() {
        return Ok(());
    }
    let [init, join] = folders(kubeadm);
    let (set, unset) = match (init.has_content()?, join.has_content()?) {
        (false, false) => return unused_files(kubeadm, cx),
        (true, false) => (init, "machines that join"),
        (false, true) => (join, "the first machine"),
        (true, true) => return Ok(()),
    };
    // The add-ons are patched once, by the first machine.
    let is_for_every_node = |file: &PatchFile| matches!(file.name, Name::Patch { target, .. } if target == KUBELET || PODS.contains(&target));
    if kubeadm.role == Role::ControlPlane
        && patches::files_in(set.str()?, kubeadm)
            .iter()
            .any(is_for_every_node)
        && !kubeadm.may_be_rewritten()
    {
        let message =
            format!("{unset} will not get these patches, so the control plane's nodes will differ");
        cx.warn(
            "one-phase",
            set,
            message,
            "set `patches.directory` in both `initConfiguration` and `joinConfiguration`",
        );
    }
    Ok(())
}

fn unused_files(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    each(kubeadm.files(), |file| {
        let path = file.get("path").str()?;
        let (name, folder) = (paths::file_name(path), paths::parent(path));
        if (name.contains('+') || paths::file_name(folder) == "patches")
            && matches!(Name::of(name, kubeadm.release()), Name::Patch { .. })
            && !kubeadm.has_patches()?
            && !kubeadm.may_be_rewritten()
            && !kubeadm.refers_to(folder)?
        {
            let message = "this file is named like a kubeadm patch, but kubeadm is given no patches, so it has no effect";
            cx.warn(
                "no-directory",
                file.get("path"),
                message,
                format!("set `patches.directory` to `{folder}`"),
            );
        }
        Ok(())
    })
}
