//! The values of KubeletConfiguration and KubeProxyConfiguration, which kubeadm passes on unchecked.

use crate::grammar::net::Cidr;
use crate::grammar::spelling;
use crate::grammar::version::Release;
use crate::model::{Field, Kind, OrDefault, Outcome, each};
use crate::rules::Context;
use crate::view::{self, Kubeadm};

const KUBELET_CHOICES: [(&str, &[&str]); 7] = [
    ("authorization.mode", &["AlwaysAllow", "Webhook"]),
    ("cgroupDriver", &["cgroupfs", "systemd"]),
    ("cpuManagerPolicy", &["none", "static"]),
    (
        "hairpinMode",
        &["promiscuous-bridge", "hairpin-veth", "none"],
    ),
    ("memoryManagerPolicy", &["None", "Static", "BestEffort"]),
    (
        "topologyManagerPolicy",
        &["none", "best-effort", "restricted", "single-numa-node"],
    ),
    ("topologyManagerScope", &["container", "pod"]),
];
const RESERVATIONS: [(&str, &str); 2] = [
    ("system-reserved", "systemReservedCgroup"),
    ("kube-reserved", "kubeReservedCgroup"),
];

fn choice(field: Field, choices: &[&'static str], component: &str, cx: &mut Context) -> Outcome {
    let text = field.filled()?;
    if !choices.contains(&text) {
        cx.error(
            field,
            format!(
                "`{}` cannot be `{text}`, so {component} exits",
                field.name()
            ),
            spelling::suggest(text, choices.iter().copied()),
        );
    }
    Ok(())
}

/// The choices of a setting that lost one in `release`. It passes where the release is not known.
fn choices_since(
    all: &'static [&'static str],
    minor: u32,
    kubeadm: &Kubeadm,
) -> &'static [&'static str] {
    &all[usize::from(kubeadm.release() >= Some(Release::v1(minor)))..]
}

pub fn kubelet(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let config = kubeadm.document(Kind::KubeletConfiguration);
    config.node()?;
    let swap = (
        "memorySwap.swapBehavior",
        choices_since(&["UnlimitedSwap", "LimitedSwap", "NoSwap"], 30, kubeadm),
    );
    let _ = each(
        KUBELET_CHOICES.into_iter().chain([swap]),
        |(path, choices)| choice(config.at(path), choices, "the kubelet", cx),
    );
    each([image_collection, shutdown, reservations], |check| {
        check(config, cx)
    })
}

fn image_collection(config: Field, cx: &mut Context) -> Outcome {
    let (low, high) = (
        config.get("imageGCLowThresholdPercent"),
        config.get("imageGCHighThresholdPercent"),
    );
    let (from, to) = (low.int().or_default(80)?, high.int().or_default(85)?);
    if from >= to || from < 0 || to > 100 {
        let message = format!(
            "image collection runs from {to}% down to {from}%, which the kubelet refuses, so it exits"
        );
        cx.error(
            if low.is_set()? { low } else { high },
            message,
            "keep the low threshold below the high one, both within 0 to 100",
        )
        .related(high, "the high threshold");
    }
    Ok(())
}

fn shutdown(config: Field, cx: &mut Context) -> Outcome {
    let (critical, total) = (
        config.get("shutdownGracePeriodCriticalPods"),
        config.get("shutdownGracePeriod"),
    );
    if view::seconds(critical)? > view::seconds(total).or_default(0.0)? {
        cx.error(
            critical,
            "critical pods get more time than the whole shutdown has, so the kubelet exits",
            "make `shutdownGracePeriod` at least as long",
        )
        .related(total, "the whole period");
    }
    Ok(())
}

fn reservations(config: Field, cx: &mut Context) -> Outcome {
    each(config.get("enforceNodeAllocatable").items(), |item| {
        let name = item.str()?;
        if let Some((_, key)) = RESERVATIONS.iter().find(|(reservation, key)| {
            name.starts_with(reservation) && config.get(key).has_content() == Ok(false)
        }) {
            cx.error(
                item,
                format!(
                    "`{name}` is enforced with no cgroup to enforce it on, so the kubelet exits"
                ),
                format!("set `{key}`"),
            );
        }
        Ok(())
    })
}

pub fn kube_proxy(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let config = kubeadm.document(Kind::KubeProxyConfiguration);
    config.node()?;
    if kubeadm.skips_addon("kube-proxy") {
        return Ok(());
    }
    let modes = choices_since(
        &["userspace", "iptables", "ipvs", "nftables", "kernelspace"],
        26,
        kubeadm,
    );
    let _ = choice(config.get("mode"), modes, "kube-proxy", cx);
    let field = config.get("clusterCIDR");
    let ranges: Option<Vec<Cidr>> = field.filled()?.split(',').map(Cidr::parse).collect();
    if !ranges.is_some_and(|ranges| super::addresses::is_one_per_family(&ranges)) {
        cx.error(
            field,
            "`clusterCIDR` is not one address range, or one of each family, so kube-proxy exits",
            "write it like `10.244.0.0/16`",
        );
    }
    Ok(())
}
