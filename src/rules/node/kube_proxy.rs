//! The values of KubeProxyConfiguration, which kubeadm passes on unchecked.

use super::addresses::is_one_per_family;
use crate::grammar::net::Cidr;
use crate::grammar::spelling;
use crate::grammar::version::Release;
use crate::model::{Kind, Outcome};
use crate::rules::Context;
use crate::view::Kubeadm;

const MODES: [&str; 4] = ["iptables", "ipvs", "nftables", "kernelspace"];

pub fn values(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let config = kubeadm.document(Kind::KubeProxyConfiguration);
    config.node()?;
    if kubeadm.skips_addon("kube-proxy") {
        return Ok(());
    }
    let mode = config.get("mode");
    // It passes where the release is not known.
    let had_userspace = kubeadm.release() < Some(Release::v1(26));
    if let Ok(text) = mode.filled()
        && !MODES.contains(&text)
        && !(text == "userspace" && had_userspace)
    {
        let message = format!("`mode` cannot be `{text}`, so kube-proxy exits");
        cx.error("mode", mode, message, spelling::suggest(text, MODES));
    }
    let field = config.get("clusterCIDR");
    let ranges: Option<Vec<Cidr>> = field.filled()?.split(',').map(Cidr::parse).collect();
    if !ranges.is_some_and(|ranges| is_one_per_family(&ranges)) {
        cx.error(
            "cluster-range",
            field,
            "`clusterCIDR` is not one address range, or one of each family, so kube-proxy exits",
            "write it like `10.244.0.0/16`",
        );
    }
    Ok(())
}
