//! The kubeconfig with which a kube-vip static pod holds its election.

use crate::grammar::shell;
use crate::grammar::version::{self, Release};
use crate::model::{Field, Outcome, each};
use crate::rules::Context;
use crate::view::{Kubeadm, Phase, Role};

/// The first patch of each Kubernetes minor whose `kubeadm init` calls only the node's own API server.
const LOCAL_INIT_SINCE: [(u32, u64); 4] = [(33, 12), (34, 8), (35, 5), (36, 1)];

/// Where the patch is not known, it may be one of those.
fn inits_on_local_endpoint(kubeadm: &Kubeadm) -> bool {
    let Some(target) = kubeadm.context.target else {
        return false;
    };
    let written = target.field.into_iter().flat_map(|field| field.str());
    let patch = written
        .filter_map(version::strict)
        .map(|version| version.patch)
        .next();
    let minor = target.release.minor;
    match LOCAL_INIT_SINCE.iter().find(|(fixed, _)| *fixed == minor) {
        Some(&(_, first)) => patch.is_none_or(|patch| patch >= first),
        None => minor > LOCAL_INIT_SINCE[0].0,
    }
}

pub fn kubeconfig(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    if kubeadm.role != Role::ControlPlane {
        return Ok(());
    }
    let generated = each(kubeadm.spec.get("preKubeadmCommands").items(), |command| {
        let makes_it = |line: &str| {
            ["kube-vip", "manifest pod", "--controlplane"]
                .iter()
                .all(|word| line.contains(word))
                && !line.contains("--k8sConfigPath")
        };
        let text = command.text()?;
        if text.contains("kube-vip") && shell::lines(text).any(makes_it) {
            admin_before_init(command, kubeadm, cx)?;
        }
        Ok(())
    });
    each(kubeadm.files(), |file| {
        let (path, content) = (file.get("path"), file.get("content").text()?);
        if !path.text()?.starts_with("/etc/kubernetes/manifests/") || !content.contains("kube-vip")
        {
            return Ok(());
        }
        let mounts = |file: &str| {
            shell::lines(content).any(|line| line.contains("path:") && line.contains(file))
        };
        let release = dials_its_own_address(file.get("content"), kubeadm, cx);
        if mounts("/etc/kubernetes/admin.conf") {
            admin_before_init(path, kubeadm, cx)?;
        } else if mounts("/etc/kubernetes/super-admin.conf") && holds_elections(content) {
            super_admin_on_joining_nodes(path, kubeadm, cx)?;
        } else if !content.contains("hostPath") {
            no_kubeconfig(file, kubeadm, cx)?;
        }
        release
    })
    .and(generated)
}

/// It is the election for the control plane's address that needs the API.
fn holds_elections(manifest: &str) -> bool {
    manifest.contains("cp_enable") && manifest.contains("vip_leaderelection")
}

fn admin_before_init(field: Field, kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    if kubeadm.release() >= Some(Release::v1(29))
        && !inits_on_local_endpoint(kubeadm)
        && !kubeadm.commands().names("super-admin")?
    {
        let message = "from 1.29, admin.conf has no rights until `kubeadm init` ends, so \
            kube-vip never claims the address that init is waiting for";
        let help = "on the first node, switch the manifest to super-admin.conf before kubeadm runs, and back after it";
        cx.warn("admin-kubeconfig", field, message, help);
    }
    Ok(())
}

fn super_admin_on_joining_nodes(path: Field, kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let is_handled = kubeadm.commands().any(Phase::AfterKubeadm, |command| {
        command.names("super-admin") || command.writes(path.text().unwrap_or_default())
    })?;
    if !is_handled {
        let message = "only `kubeadm init` writes super-admin.conf, so kube-vip does not run on nodes \
            that join, and the address is lost when the first machine is replaced";
        let help = "mount admin.conf, and switch to super-admin.conf only where `/run/kubeadm/kubeadm.yaml` exists";
        cx.warn("super-admin-kubeconfig", path, message, help);
    }
    Ok(())
}

/// A static pod gets no service account, so a file of the node is its only way into the API.
fn no_kubeconfig(file: Field, kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let (path, content) = (file.get("path"), file.get("content").text()?);
    // A variable on a line of its own may bring the volumes.
    let is_whole = !shell::lines(content).any(|line| line.starts_with(['$', '{']));
    if holds_elections(content)
        && is_whole
        && kubeadm.edits_of(path.text()?).is_empty()
        && !content.contains("etcd")
    {
        let message = "this pod mounts no kubeconfig, so kube-vip cannot hold its election and never claims the address";
        cx.warn(
            "no-kubeconfig",
            path,
            message,
            "mount the node's `/etc/kubernetes/admin.conf` as a `hostPath` volume",
        );
    }
    Ok(())
}

/// Other releases call the node's own API server. This one calls the server that the kubeconfig names.
fn dials_its_own_address(content: Field, kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let text = content.text()?;
    let is_that_release = |line: &str| {
        let after = line.split_once("kube-vip:v1.2.2").map(|(_, after)| after);
        after.is_some_and(|after| !after.starts_with(|c: char| c.is_ascii_digit()))
    };
    if shell::lines(text).any(is_that_release)
        && text.contains("cp_enable")
        && !kubeadm.refers_to("kubernetes_addr")?
    {
        let message = "kube-vip v1.2.2 calls the API server at the address that it has yet to claim, so it never claims it";
        cx.warn(
            "own-address",
            content.key(),
            message,
            "use v1.2.3 or later, or set `kubernetes_addr`",
        );
    }
    Ok(())
}
