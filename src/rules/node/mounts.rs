//! Files that a static pod is told to read but cannot see.

use std::borrow::Cow;

use crate::contents::patches;
use crate::grammar::{paths, spelling};
use crate::model::{Doubt, Field, Kind, OrDefault, Outcome, Read, each};
use crate::rules::Context;
use crate::view::{Args, Component, Kubeadm};

const SYSTEM_CA_FOLDERS: [&str; 5] = [
    "/etc/ssl/certs",
    "/etc/pki",
    "/etc/ca-certificates",
    "/usr/share/ca-certificates",
    "/usr/local/share/ca-certificates",
];
/// Flags that read a file although their names do not end in `file` or `kubeconfig`.
const OTHER_FILE_FLAGS: [&str; 7] = [
    "authentication-config",
    "authorization-config",
    "config",
    "encryption-provider-config",
    "kubelet-certificate-authority",
    "kubelet-client-certificate",
    "kubelet-client-key",
];
const PATH_TYPES: [&str; 7] = [
    "Directory",
    "DirectoryOrCreate",
    "File",
    "FileOrCreate",
    "Socket",
    "CharDevice",
    "BlockDevice",
];

pub fn reads_a_file(flag: &str) -> bool {
    (flag.ends_with("file") && !flag.ends_with("log-file"))
        || flag.ends_with("kubeconfig")
        || OTHER_FILE_FLAGS.contains(&flag)
}

/// What kubeadm mounts by itself, and the component's `extraVolumes`.
fn mounted<'a>(args: Args<'a>, kubeadm: &Kubeadm<'a>) -> Read<Vec<Cow<'a, str>>> {
    let certificates = kubeadm.certificates_dir()?;
    let mut folders = vec!["/dev", "/proc"];
    match args.component {
        Component::ApiServer => {
            let etcd_files = ["caFile", "certFile", "keyFile"]
                .map(|key| kubeadm.external_etcd().get(key).filled().optional());
            folders.extend(
                etcd_files
                    .into_iter()
                    .collect::<Read<Vec<_>>>()?
                    .into_iter()
                    .flatten()
                    .map(paths::parent),
            );
            folders.extend(SYSTEM_CA_FOLDERS.into_iter().chain([certificates]));
        }
        Component::ControllerManager => folders.extend(
            SYSTEM_CA_FOLDERS
                .into_iter()
                .chain([certificates, "/etc/kubernetes/controller-manager.conf"]),
        ),
        Component::Scheduler => folders.push("/etc/kubernetes/scheduler.conf"),
        _ => {
            return Ok(vec![
                format!("{certificates}/etcd").into(),
                args.owner
                    .get("dataDir")
                    .filled()
                    .or_default("/var/lib/etcd")?
                    .into(),
                "/etc/ssl/certs".into(),
            ]);
        }
    }
    let volumes = args.owner.get("extraVolumes");
    volumes.closed()?;
    folders.extend(
        volumes
            .items()
            .map(|volume| volume.get("mountPath").str())
            .collect::<Read<Vec<_>>>()?,
    );
    Ok(folders.into_iter().map(Cow::from).collect())
}

/// Why the pod may have a mount that `extraVolumes` does not show.
fn doubt(component: Component, kubeadm: &Kubeadm, cx: &Context) -> Option<Doubt> {
    let host = kubeadm.host;
    let manifest = format!("/etc/kubernetes/manifests/{}.yaml", component.name());
    if host.kind == Kind::KubeadmControlPlaneTemplate && !host.is_from_class() {
        Some(Doubt::ClassMayMount)
    } else if patches::may_touch(component.name(), &["volume"], kubeadm, cx.scope) {
        Some(Doubt::KubeadmPatchMayMount)
    } else if kubeadm.commands().writes(&manifest) != Ok(false) {
        Some(Doubt::CommandMayMount)
    } else {
        kubeadm.pod_rewrite_doubt()
    }
}

/// Checks that a component's pod can see the file at `path`, which `field` names.
pub fn check_visible(
    field: Field,
    path: &str,
    args: Args,
    kubeadm: &Kubeadm,
    cx: &mut Context,
) -> Outcome {
    if let Some(gap) = Gap::of(path, args, kubeadm)? {
        let message = format!(
            "{}, so it exits and the control plane never comes up",
            gap.fault
        );
        let doubt = doubt(args.component, kubeadm, cx);
        cx.error("unmounted", field, message, gap.help)
            .with_doubt(doubt)
            .related_if(gap.mount, "it is mounted here");
    }
    Ok(())
}

/// A path that a pod does not mount.
struct Gap<'a> {
    fault: String,
    help: String,
    /// Where the pod does have the file, under another path.
    mount: Option<Field<'a>>,
}

impl<'a> Gap<'a> {
    fn of(path: &str, args: Args<'a>, kubeadm: &Kubeadm) -> Read<Option<Self>> {
        let holds_it = |folder: &Cow<str>| folder.contains('$') || paths::is_within(path, folder);
        if !path.starts_with('/') || mounted(args, kubeadm)?.iter().any(holds_it) {
            return Ok(None);
        }
        let by_host_path = args.owner.get("extraVolumes").items().find(|volume| {
            let folder = volume.get("hostPath").str();
            folder.is_ok_and(|folder| paths::is_within(path, folder))
        });
        let help = match (by_host_path, args.component) {
            (Some(_), _) => {
                "name the file by the volume's `mountPath`, not by its `hostPath`".to_owned()
            }
            (None, Component::Etcd) => {
                "put the file in the `etcd` folder of the certificates directory".to_owned()
            }
            (None, _) => format!(
                "add an `extraVolumes` entry whose `mountPath` is `{}`",
                paths::parent(path)
            ),
        };
        Ok(Some(Self {
            fault: format!("{}'s pod does not mount `{path}`", args.component.name()),
            help,
            mount: by_host_path.map(|volume| volume.get("mountPath")),
        }))
    }
}

pub fn file_flags(args: Args, kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    if args.component == Component::Kubelet {
        return Ok(());
    }
    each(args.iter(), |arg| {
        let flag = arg.flag()?;
        if flag == "audit-log-path" && args.component == Component::ApiServer {
            if let Some(gap) = Gap::of(arg.value.str()?, args, kubeadm)? {
                let message = format!(
                    "{}, so the log is lost whenever the pod restarts",
                    gap.fault
                );
                cx.warn("unmounted-log", arg.value, message, gap.help)
                    .related_if(gap.mount, "it is mounted here");
            } else {
                writable(arg.value, args, kubeadm, cx)?;
            }
        } else if reads_a_file(&flag) && args.component.flags().row(&flag, None).is_some() {
            check_visible(arg.value, arg.value.str()?, args, kubeadm, cx)?;
        }
        Ok(())
    })
}

/// The API server opens its audit log as it starts. The deepest mount decides whether it can.
fn writable(log: Field, args: Args, kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let mut holders = Vec::new();
    for volume in args.owner.get("extraVolumes").items() {
        let mount = volume.get("mountPath").str()?.trim_end_matches('/');
        if paths::is_within(log.str()?, mount) {
            holders.push((mount.len(), volume.get("readOnly")));
        }
    }
    if let Some(&(_, read_only)) = holders.iter().max_by_key(|(depth, _)| *depth)
        && read_only.bool()?
    {
        let message = "the audit log lies on a read-only mount, so kube-apiserver exits and the control plane never comes up";
        let doubt = doubt(args.component, kubeadm, cx);
        cx.error(
            "read-only-log",
            log,
            message,
            "give the log a folder of its own, mounted with `readOnly: false`",
        )
        .related(read_only, "the mount")
        .with_doubt(doubt);
    }
    Ok(())
}

pub fn path_types(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let volumes = ["apiServer", "controllerManager", "scheduler"]
        .into_iter()
        .flat_map(|key| kubeadm.cluster.get(key).get("extraVolumes").items());
    each(volumes, |volume| {
        let field = volume.get("pathType");
        let (path_type, host_path) = (field.filled()?, volume.get("hostPath").str()?);
        let effect = "so the pod never starts";
        if !PATH_TYPES.contains(&path_type) {
            cx.error(
                "path-type",
                field,
                format!("`{path_type}` is not a path type, {effect}"),
                spelling::suggest(path_type, PATH_TYPES),
            );
            return Ok(());
        }
        let contradicts = |written: &Field| {
            let is_inside = written
                .str()
                .is_ok_and(|path| paths::is_within(path, host_path));
            is_inside
                && written.str().is_ok_and(|path| paths::same(path, host_path))
                    == path_type.starts_with("Directory")
        };
        if let Some(written) = kubeadm
            .files()
            .map(|file| file.get("path"))
            .find(contradicts)
        {
            let (actual, meant) = if path_type.starts_with("Directory") {
                ("file", "File")
            } else {
                ("folder", "Directory")
            };
            cx.error(
                "other-type",
                field,
                format!("`files` makes `{host_path}` a {actual}, {effect}"),
                format!("write `{meant}`"),
            )
            .related(written, "written here");
        }
        Ok(())
    })
}
