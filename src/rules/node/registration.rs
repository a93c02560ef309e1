//! kubeadm's validation of what one node is told: its name, runtime, preflight checks and phases.

use super::one_of;
use super::release_table::ReleaseTable;
use crate::grammar::version::Release;
use crate::grammar::{names, net, spelling};
use crate::model::{Field, Kind, Outcome, each};
use crate::rules::Context;
use crate::tables::{self, components::KUBEADM_GATES};
use crate::view::Kubeadm;

pub fn node_name(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    each(&kubeadm.registrations(), |registration| {
        let field = registration.get("name");
        let text = field.text()?;
        let name = super::with_blanks_filled(text).trim().to_lowercase();
        if !name.is_empty()
            && !names::is_dns_name(&name)
            && !text.contains("{%")
            && !text.replace("${", "").contains('$')
        {
            cx.kubeadm_refuses(
                "node-name",
                field,
                format!("`{text}` is not a valid node name"),
                names::DNS_NAME_HELP,
            );
        }
        Ok(())
    })
}

pub fn runtime_socket(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let holders = kubeadm
        .registrations()
        .into_iter()
        .chain([kubeadm.document(Kind::ResetConfiguration)]);
    each(holders.map(|holder| holder.get("criSocket")), |field| {
        let text = field.filled()?;
        let help = "write it like `unix:///run/containerd/containerd.sock`";
        match net::parse_url(text) {
            None => _ = cx.kubeadm_refuses("socket", field, "the runtime's socket is not a URL", help),
            Some(url) if url.scheme == "tcp" => {
                _ = cx.warn("socket-scheme", 
                    field,
                    "kubeadm puts `unix://` before this address, so the kubelet cannot reach the runtime",
                    help,
                )
            }
            Some(_) if text.ends_with("/dockershim.sock") => dockershim(field, kubeadm, cx)?,
            Some(_) => {}
        }
        Ok(())
    })
}

fn dockershim(socket: Field, kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    // The newer API versions came long after 1.24.
    let is_gone = kubeadm
        .release()
        .map_or(!socket.dialect().is_older(), |it| it >= Release::v1(24));
    if is_gone && !kubeadm.refers_to("dockershim")? {
        let message =
            "the kubelet has not served this socket since 1.24, so it cannot reach the runtime";
        let help = "name the runtime's own socket, such as `unix:///run/containerd/containerd.sock` or `unix:///run/cri-dockerd.sock`";
        cx.warn("dockershim", socket, message, help);
    }
    Ok(())
}

pub fn choices(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let (reset, upgrade) = (
        kubeadm.document(Kind::ResetConfiguration),
        kubeadm.document(Kind::UpgradeConfiguration),
    );
    let _ = each(reset.get("unmountFlags").items(), |flag| {
        one_of(
            flag,
            &["MNT_FORCE", "MNT_DETACH", "MNT_EXPIRE", "UMOUNT_NOFOLLOW"],
            cx,
        )
    });
    let holders = kubeadm.registrations().into_iter().chain([
        upgrade.get("apply"),
        upgrade.get("node"),
        reset,
    ]);
    each(
        holders.filter(|holder| holder.written().is_some()),
        |holder| {
            let ignored = holder.get("ignorePreflightErrors");
            let is_all = |name: &str| name.eq_ignore_ascii_case("all");
            let all = ignored.items().find(|item| item.str().is_ok_and(is_all));
            if let Some(all) = all.filter(|_| {
                ignored
                    .items()
                    .any(|item| item.str().is_ok_and(|name| !is_all(name)))
            }) {
                cx.kubeadm_refuses(
                    "all-and-single",
                    all,
                    "`all` is listed with single checks",
                    "keep `all` alone, or only the single checks",
                );
            }
            one_of(
                holder.get("imagePullPolicy"),
                &["Always", "IfNotPresent", "Never"],
                cx,
            )
        },
    )
}

pub fn skipped_phases(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let upgrade = kubeadm.document(Kind::UpgradeConfiguration);
    let commands = [
        ("init", kubeadm.init),
        ("join", kubeadm.join),
        ("reset", kubeadm.document(Kind::ResetConfiguration)),
        ("upgrade", upgrade.get("apply")),
        ("upgrade", upgrade.get("node")),
    ];
    each(commands, |(command, holder)| {
        each(holder.get("skipPhases").items(), |item| {
            let name = item.str()?;
            let phases = tables::kubeadm_phases(command);
            if !phases.iter().any(|phase| phase == name) {
                cx.kubeadm_refuses(
                    "phase",
                    item,
                    format!("`kubeadm {command}` has no phase `{name}`"),
                    spelling::suggest(name, phases.iter().map(String::as_str)),
                )
                .with_doubt(
                    kubeadm
                        .release()
                        .and(ReleaseTable::new(&KUBEADM_GATES, kubeadm.context.target).doubt()),
                );
            }
            Ok(())
        })
    })
}
