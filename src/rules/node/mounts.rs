//! Files that a static pod is told to read but cannot see.

use std::cell::LazyCell;

use crate::grammar::{paths, spelling};
use crate::model::{Field, Kind, OrDefault, Outcome, Read, each};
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

fn reads_a_file(flag: &str) -> bool {
    (flag.ends_with("file") && !flag.ends_with("log-file"))
        || flag.ends_with("kubeconfig")
        || OTHER_FILE_FLAGS.contains(&flag)
}

/// What kubeadm mounts by itself, and the component's `extraVolumes`.
fn mounted(args: Args, kubeadm: &Kubeadm) -> Read<Vec<String>> {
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
                format!("{certificates}/etcd"),
                args.owner
                    .get("dataDir")
                    .filled()
                    .or_default("/var/lib/etcd")?
                    .to_owned(),
                "/etc/ssl/certs".to_owned(),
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
    Ok(folders.into_iter().map(str::to_owned).collect())
}

fn may_gain_mounts(component: Component, kubeadm: &Kubeadm) -> bool {
    let awaits_class =
        kubeadm.host.kind == Kind::KubeadmControlPlaneTemplate && !kubeadm.host.is_from_class();
    awaits_class
        || kubeadm.has_patches() != Ok(false)
        || kubeadm.may_be_rewritten()
        || kubeadm.mentions(&format!("{}.yaml", component.name())) != Ok(false)
}

pub fn file_flags(args: Args, kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let folders = LazyCell::new(|| mounted(args, kubeadm));
    let may_be_patched = LazyCell::new(|| may_gain_mounts(args.component, kubeadm));
    each(
        args.iter().filter(|_| args.component != Component::Kubelet),
        |arg| {
            let flag = arg.flag()?;
            let is_log = flag == "audit-log-path";
            if !(is_log || reads_a_file(&flag)) || args.component.flags().row(&flag, None).is_none()
            {
                return Ok(());
            }
            let path = arg.value.str()?;
            if !path.starts_with('/')
                || folders
                    .as_ref()
                    .map_err(|skip| *skip)?
                    .iter()
                    .any(|folder| folder.contains('$') || paths::is_within(path, folder))
            {
                return Ok(());
            }
            let component = args.component.name();
            let volumes = args.owner.get("extraVolumes");
            let by_host_path = volumes.items().find(|volume| {
                volume
                    .get("hostPath")
                    .str()
                    .is_ok_and(|folder| paths::is_within(path, folder))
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
            let fault = format!("{component}'s pod does not mount `{path}`");
            let finding = if is_log {
                cx.warn(
                    arg.value,
                    format!("{fault}, so the log is lost whenever the pod restarts"),
                    help,
                )
            } else {
                cx.error(
                    arg.value,
                    format!("{fault}, so it exits and the control plane never comes up"),
                    help,
                )
                .doubt_if(*may_be_patched, "a patch or a command may add the mount")
            };
            finding.related_if(
                by_host_path.map(|volume| volume.get("mountPath")),
                "it is mounted here",
            );
            Ok(())
        },
    )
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
                field,
                format!("`files` makes `{host_path}` a {actual}, {effect}"),
                format!("write `{meant}`"),
            )
            .related(written, "written here");
        }
        Ok(())
    })
}
