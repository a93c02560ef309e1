//! Sections and documents that nothing on the node reads.

use crate::model::{Field, Kind, Outcome, Read, any, each};
use crate::rules::Context;
use crate::view::{Kubeadm, Role};

pub fn sections(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    if kubeadm.role == Role::Worker {
        worker_sections(kubeadm, cx)
    } else {
        documents_beside_join(kubeadm, cx)
    }
}

fn worker_sections(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let control_plane = kubeadm.context.control_plane.and_then(Kubeadm::inside);
    let nothing = kubeadm.spec.nothing();
    let (init, cluster) = control_plane.map_or((nothing, nothing), |it| (it.init, it.cluster));
    each(["initConfiguration", "clusterConfiguration"], |key| {
        let in_effect = |setting| match (key, setting) {
            ("clusterConfiguration", _) => cluster.get(setting),
            (_, "skipPhases") => init.get(setting),
            _ => kubeadm.join.get(setting),
        };
        let section = kubeadm.spec.get(key);
        // The version in it tells the provider which kubeadm API to write.
        let settings = section
            .entries()
            .filter(|it| it.name() != "kubernetesVersion");
        if any(settings.map(|setting| is_lost(setting, in_effect(setting.name()))))? {
            cx.warn("only-joins", 
                section,
                format!("workers only join, so nothing reads their `{key}`"),
                "move node settings to `joinConfiguration`, and cluster settings to the control plane",
            );
        }
        Ok(())
    })
}

/// Whether `setting` says anything that is not also said where it takes effect.
fn is_lost(setting: Field, in_effect: Field) -> Read<bool> {
    if !setting.has_content()? {
        return Ok(false);
    }
    if !in_effect.is_set()? {
        return Ok(true);
    }
    let (own, other) = (setting.node()?, in_effect.node()?);
    if own.is_map() {
        let inner = setting.entries();
        any(inner.map(|inner| is_lost(inner, in_effect.get(inner.name()))))
    } else if own.is_list() {
        let is_repeated = |item| other.items().iter().any(|other| other.same_value(item));
        Ok(!own.items().iter().all(is_repeated))
    } else {
        Ok(!own.same_value(other))
    }
}

fn documents_beside_join(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let only_joins = kubeadm.is_file()
        && kubeadm.join.is_set()?
        && !kubeadm.init.is_set()?
        && !kubeadm.cluster.is_set()?;
    if !only_joins {
        return Ok(());
    }
    for kind in [Kind::KubeletConfiguration, Kind::KubeProxyConfiguration] {
        let config = kubeadm.document(kind);
        if config.written().is_some() {
            let message = format!(
                "`kubeadm join` takes the {} from the cluster, so this one is ignored",
                kind.name()
            );
            let help = "use a patches directory or `kubeletExtraArgs` for settings of this node";
            cx.warn("taken-from-cluster", config.get("kind"), message, help);
        }
    }
    Ok(())
}
