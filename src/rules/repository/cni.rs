//! A network add-on's settings against those of the Clusters that get it.

use rustc_hash::FxHashSet;

use super::context::Reports;
use super::facts::add_ons::AddOn;
use super::facts::clusters::Details;
use super::selection::{self, Resources};
use super::spot::Spot;
use super::values;
use super::whole::Repository;
use crate::contents::add_ons::{self, Cni, Supplies};
use crate::grammar::net::Cidr;
use crate::model::{Field, OrDefault, Outcome, Read, Skip};

const FLANNEL_DEFAULT: &str = "10.244.0.0/16";

pub fn settings(repository: &Repository, cx: &mut Reports) {
    let add_ons = &repository.facts.add_ons;
    if add_ons.is_empty() {
        return;
    }
    let (supplies, templates) = (
        Resources::new(repository).supplies(),
        values::templates(repository),
    );
    // One Cluster is enough to show what is wrong with an add-on.
    let mut told = FxHashSet::default();
    for (cluster, selected) in selection::all(repository) {
        let certain = selected
            .iter()
            .filter(|it| it.is_certain)
            .map(|it| it.add_on);
        let networks = Vec::from_iter(certain.filter(|&it| supplies[it].cni.is_some()));
        let has_kube_proxy = selected.iter().any(|it| supplies[it.add_on].has_kube_proxy);
        for &position in networks
            .iter()
            .filter(|it| !told.contains(*it))
            .collect::<Vec<_>>()
        {
            let (add_on, before) = (&add_ons[position], cx.found.len());
            let check = Check { add_on, cluster };
            let rival = networks
                .iter()
                .find(|&&it| it < position && supplies[it].cni != supplies[position].cni);
            if let Some(&rival) = rival {
                check.second_network(&add_ons[rival], cx);
            } else if let Some(template) = &templates[position] {
                if let (text, Ok(())) = template.render(&cluster.held.object)
                    && let Ok(values) = add_ons::chart_values(&text)
                {
                    let _ = check.chart(supplies[position].cni, values.root(), has_kube_proxy, cx);
                }
            } else {
                check.manifests(&supplies[position], cx);
            }
            if cx.found.len() > before {
                told.insert(position);
            }
        }
    }
}

struct Check<'a> {
    add_on: &'a AddOn,
    cluster: &'a Details,
}

impl Check<'_> {
    fn spot(&self) -> Spot {
        let spec = self.add_on.spec();
        let fields = ["valuesTemplate", "resources"].map(|key| spec.get(key));
        let written = fields.into_iter().find(|field| field.written().is_some());
        self.add_on
            .held
            .at(written.map_or(spec.get("chartName"), Field::key))
    }

    fn second_network(&self, first: &AddOn, cx: &mut Reports) {
        let values = |it: &AddOn| {
            it.spec()
                .get("valuesTemplate")
                .text()
                .unwrap_or_default()
                .to_lowercase()
        };
        // Cilium can run on top of another network, or beside it during a migration.
        let is_meant = |text: String| {
            ["chaining", "customconf", "exclusive"]
                .iter()
                .any(|it| text.contains(it))
        };
        if is_meant(values(first)) || is_meant(values(self.add_on)) {
            return;
        }
        let message = format!(
            "this and the {} each give the Cluster `{}` a CNI, so its pods get whichever comes first on their node",
            first.title(),
            self.cluster.held.object.name
        );
        let help = "let one of the two select it; an empty selector selects every Cluster of the namespace";
        cx.warn(
            "two-networks",
            &self.add_on.held.at(self.add_on.selector_field()),
            message,
            help,
        )
        .related(first.selector_field().span(), "the other selector")
        .related(self.cluster.held.name().span(), "the Cluster");
    }

    fn manifests(&self, supplies: &Supplies, cx: &mut Reports) {
        for &range in &supplies.ranges {
            match supplies.cni {
                Some(Cni::Flannel) => self.flannel(range, cx),
                Some(Cni::Calico) => self.calico(range, cx),
                _ => {}
            }
        }
    }

    fn chart(
        &self,
        cni: Option<Cni>,
        values: Field,
        has_kube_proxy: bool,
        cx: &mut Reports,
    ) -> Outcome {
        let range = |text: Read<&str>| Cidr::parse(text?).ok_or(Skip::Unknown);
        // Another chart of such a name has values of its own.
        match (cni, self.add_on.spec().get("chartName").str()?) {
            (Some(Cni::Flannel), "flannel") => {
                self.flannel(
                    range(values.get("podCidr").str().or_default(FLANNEL_DEFAULT))?,
                    cx,
                );
            }
            (Some(Cni::Calico), _) => {
                for pool in values.at("installation.calicoNetwork.ipPools").items() {
                    self.calico(range(pool.get("cidr").str())?, cx);
                }
            }
            (Some(Cni::Cilium), "cilium") if !has_kube_proxy => self.cilium(values, cx)?,
            _ => {}
        }
        Ok(())
    }

    fn flannel(&self, network: Cidr, cx: &mut Reports) {
        let mut ranges = self.cluster.pod_ranges.iter();
        if let Some((pods, span)) =
            ranges.find(|(pods, _)| pods.address.is_ipv4() && !network.covers(*pods))
        {
            let message = format!(
                "flannel's network {network} does not hold the pod range {pods} of the Cluster `{}`, so flannel exits on its nodes",
                self.cluster.held.object.name
            );
            let help = format!("set `podCidr`, or `Network` in net-conf.json, to {pods}");
            cx.warn("flannel-range", &self.spot(), message, help)
                .related(*span, "the pod range");
        }
    }

    fn calico(&self, pool: Cidr, cx: &mut Reports) {
        let mut ranges = self.cluster.pod_ranges.iter();
        // The operator reads the range from kubeadm's ConfigMap.
        if let (Some(_), Some((pods, span))) =
            (&self.cluster.nodes, self.cluster.pod_ranges.first())
            && !ranges.any(|(pods, _)| pods.covers(pool))
        {
            let message = format!(
                "the IP pool {pool} is outside the pod range {pods} of the Cluster `{}`, so Calico's operator installs nothing",
                self.cluster.held.object.name
            );
            cx.warn(
                "calico-range",
                &self.spot(),
                message,
                "use the pod range, or a part of it",
            )
            .related(*span, "the pod range");
        }
    }

    fn cilium(&self, values: Field, cx: &mut Reports) -> Outcome {
        let nodes = self.cluster.nodes.as_ref();
        let skipped = nodes
            .and_then(|it| it.skips_kube_proxy)
            .ok_or(Skip::Absent)?;
        let name = &self.cluster.held.object.name;
        let replacement = values.get("kubeProxyReplacement");
        let is_off = !replacement.is_set()?
            || replacement.bool() == Ok(false)
            || matches!(replacement.str(), Ok("false" | "disabled"));
        let mut ways = [
            "k8sServiceHost",
            "k8sServiceHostRef",
            "k8s.apiServerURLs",
            "extraEnv",
        ]
        .into_iter();
        let reported = if is_off {
            let message = format!(
                "the Cluster `{name}` has no kube-proxy and Cilium does not replace it, so nothing serves its NodePorts, or Services on the host's network"
            );
            cx.warn(
                "no-replacement",
                &self.spot(),
                message,
                "set `kubeProxyReplacement: true`",
            )
        } else if ways.all(|key| values.at(key).has_content() == Ok(false)) {
            let message = format!(
                "the Cluster `{name}` has no kube-proxy to serve the API's Service address, so Cilium never starts and no node becomes ready"
            );
            let help = "set `k8sServiceHost: auto`, or give it and `k8sServicePort` the Cluster's endpoint";
            cx.warn("no-api-address", &self.spot(), message, help)
        } else {
            return Ok(());
        };
        reported.related(skipped, "kube-proxy is left out here");
        Ok(())
    }
}
