//! Settings that must agree between nodes and do not, or must differ and do not.

use crate::grammar::net;
use crate::model::{Doubt, Field, Object, OrDefault, Outcome, Read, Skip, each};
use crate::rules::Context;
use crate::view::{Args, Component, Kubeadm, Reference, Role};

const DEFAULT_PORT: i64 = 6443;

/// Flags whose address belongs to one node.
const NODE_ADDRESS_FLAGS: [(Component, &[&str]); 2] = [
    (Component::ApiServer, &["advertise-address", "bind-address"]),
    (
        Component::Etcd,
        &[
            "advertise-client-urls",
            "initial-advertise-peer-urls",
            "listen-client-urls",
            "listen-metrics-urls",
            "listen-peer-urls",
        ],
    ),
];

/// The `cloud-provider=external` argument, if the kubelet has it.
fn external_provider(args: Args<'_>) -> Read<Option<Field<'_>>> {
    let Some(arg) = args.get("cloud-provider").optional()? else {
        return Ok(None);
    };
    Ok((arg.value.str()? == "external").then_some(arg.value))
}

/// The Docker provider gives each node its provider ID itself.
fn runs_in_containers(control_plane: &Object) -> bool {
    let machines = control_plane.root.at("spec.machineTemplate");
    let reference = machines.and_then(|machines| {
        machines
            .get("spec")
            .unwrap_or(machines)
            .get("infrastructureRef")
    });
    matches!(
        reference.and_then(|reference| reference.text_at("kind")),
        Some("DockerMachineTemplate" | "DevMachineTemplate")
    )
}

pub fn cloud_provider(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let control_plane = kubeadm.context.control_plane.and_then(Kubeadm::inside);
    let other = match (kubeadm.role, &control_plane) {
        (Role::ControlPlane, _) => kubeadm,
        (Role::Worker, Some(control_plane)) => control_plane,
        _ => return Ok(()),
    };
    let (own, first) = (kubeadm.args(Component::Kubelet), other.init_kubelet_args());
    let (lacking, settings, set) = match (external_provider(own)?, external_provider(first)?) {
        (None, Some(set)) => (own, kubeadm, set),
        // A control plane that disagrees with itself has its own finding.
        (Some(set), None)
            if kubeadm.role == Role::ControlPlane
                || external_provider(other.args(Component::Kubelet))?.is_none() =>
        {
            (first, other, set)
        }
        _ => return Ok(()),
    };
    if runs_in_containers(other.host) {
        return Ok(());
    }
    let sets_its_own_id = lacking.get("provider-id").optional()?.is_some()
        || lacking.get("cloud-provider").optional()?.is_some();
    if !sets_its_own_id
        && !settings.has_patches()?
        && !settings.may_be_rewritten()
        && !settings.commands().gives_kubelet("cloud-provider=")?
        && !settings.commands().gives_kubelet("provider-id")?
    {
        let message = "other nodes of this cluster have `cloud-provider: external` and these do not, so these \
            get no provider ID and their Machines never become ready";
        let finding = cx.warn(
            "cloud-provider",
            lacking.field,
            message,
            "give every kubelet the same `cloud-provider`",
        );
        if std::ptr::eq(lacking.field.object, kubeadm.host) {
            finding.related(set, "set here");
        }
    }
    Ok(())
}

/// The argument by which a kubelet gets its provider ID without a cloud controller.
fn provider_id_source(args: Args<'_>) -> Read<Option<(Field<'_>, &'static str)>> {
    if let Some(arg) = args.get("provider-id").optional()? {
        return Ok(Some((arg.name, "`provider-id`")));
    }
    let Some(labels) = args.get("node-labels").optional()? else {
        return Ok(None);
    };
    match labels.value.text()? {
        text if text.contains("metal3.io/uuid=") => {
            Ok(Some((labels.value, "the label `metal3.io/uuid`")))
        }
        text if text.split(',').any(|label| !label.contains('=')) => Err(Skip::Unknown),
        _ => Ok(None),
    }
}

pub fn provider_id(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    if kubeadm.role != Role::ControlPlane {
        return Ok(());
    }
    let (first, later) = (
        kubeadm.init_kubelet_args(),
        kubeadm.args(Component::Kubelet),
    );
    let (lacking, (set, what), who) = match (provider_id_source(first)?, provider_id_source(later)?)
    {
        (Some(set), None) => (later, set, "nodes that join lack"),
        (None, Some(set)) => (first, set, "the first node lacks"),
        _ => return Ok(()),
    };
    let has_other_source = first.has("cloud-provider")?
        || later.has("cloud-provider")?
        || runs_in_containers(kubeadm.host)
        || kubeadm.has_patches()?
        || kubeadm.may_be_rewritten()
        || kubeadm.refers_to("providerID")?
        || kubeadm.commands().gives_kubelet("provider-id")?
        || kubeadm.commands().gives_kubelet("metal3.io/uuid")?;
    if !has_other_source {
        let message = format!(
            "{who} {what}, so unless the provider has another way to find a Node, its Machine never becomes ready"
        );
        cx.warn(
            "provider-id",
            lacking.field,
            message,
            "set it for both init and join",
        )
        .related(set, "set here");
    }
    Ok(())
}

pub fn bind_ports(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let both_apply = kubeadm.role == Role::ControlPlane
        || (kubeadm.is_file()
            && kubeadm.init.is_set()?
            && kubeadm.join.get("controlPlane").is_set()?);
    if !both_apply {
        return Ok(());
    }
    let fields @ [init, join] = kubeadm
        .api_endpoints()
        .map(|endpoint| endpoint.get("bindPort"));
    let port = |field: Field| {
        field
            .int()
            .or_default(0)
            .map(|port| if port == 0 { DEFAULT_PORT } else { port })
    };
    if port(init)? != port(join)? {
        let message = format!(
            "the first API server listens on {} and later ones on {}, so some are unreachable after a rollout",
            port(init)?,
            port(join)?
        );
        let (set, other) = if join.is_set()? {
            (join, init)
        } else {
            (init, join)
        };
        cx.warn(
            "bind-port",
            set,
            message,
            "set the same `bindPort` for init and for joining control plane nodes",
        )
        .related(other, "the other port");
        return Ok(());
    }
    let Some(cluster) = kubeadm.context.cluster else {
        return Ok(());
    };
    let public = cluster.spec().at("clusterNetwork.apiServerPort");
    if Reference(cluster.spec().get("infrastructureRef"))
        .kind()
        .str()?
        == "AzureCluster"
        && public.int()? != port(init)?
    {
        let message = format!(
            "Azure's load balancer sends traffic to port {}, but the API servers listen on {}, so \
                the cluster is unreachable",
            public.int()?,
            port(init)?
        );
        cx.warn(
            "load-balancer-port",
            public,
            message,
            "set `bindPort` to the same port for init and join",
        )
        .related(fields[0], "the API server's port");
    }
    Ok(())
}

pub fn shared_node_name(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let field = kubeadm.join.get("nodeRegistration").get("name");
    let name = field.filled()?;
    if kubeadm.role == Role::Either || !crate::grammar::names::is_dns_name(&name.to_lowercase()) {
        return Ok(());
    }
    // The first control plane machine takes its name from the init section.
    let has_own_first = kubeadm.role == Role::ControlPlane
        && kubeadm.init.at("nodeRegistration.name").str() != Ok(name);
    let replicas = kubeadm.context.replicas.filter(|replicas| {
        replicas
            .int()
            .is_ok_and(|count| count - i64::from(has_own_first) > 1)
    });
    // A name that a command on the node replaces is a stand-in.
    if kubeadm.rewrite_names(name) || kubeadm.rewrite_names("name:") {
        return Ok(());
    }
    let message = format!(
        "every machine made from this template registers as `{name}`, so only one of them can join"
    );
    let finding = cx
        .error(
            "node-name",
            field,
            message,
            "use `'{{ local_hostname }}'`, or leave the name out",
        )
        .doubt_if(replicas.is_none(), Doubt::MayServeOneMachine)
        .with_doubt(kubeadm.rewrite_doubt());
    finding.related_if(replicas, "the number of machines");
    Ok(())
}

pub fn shared_node_address(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let endpoint = kubeadm.cluster.get("controlPlaneEndpoint");
    let can_grow = if kubeadm.is_file() {
        endpoint.is_set()?
    } else {
        kubeadm.role != Role::Either
    };
    if !can_grow {
        return Ok(());
    }
    let mut fields = Vec::new();
    if kubeadm.cluster.written().is_some() {
        for (component, flags) in NODE_ADDRESS_FLAGS {
            let args = kubeadm.args(component);
            for flag in flags {
                fields.extend(args.all(flag).map(|arg| arg.value));
            }
        }
    }
    if !kubeadm.is_file() {
        let node_ip = kubeadm.args(Component::Kubelet).all("node-ip");
        fields.extend(node_ip.map(|arg| arg.value));
        let address = kubeadm
            .join
            .at("controlPlane.localAPIEndpoint.advertiseAddress");
        fields.extend(address.node().map(|_| address));
    }
    if fields.is_empty() {
        return Ok(());
    }
    let shared = [
        Some(endpoint),
        kubeadm
            .context
            .cluster
            .map(|cluster| cluster.spec().at("controlPlaneEndpoint.host")),
    ];
    each(fields, |field| {
        let hosts = field
            .str()?
            .split(',')
            .map(|part| net::host_of(part.split_once("://").map_or(part, |(_, rest)| rest)));
        let is_the_endpoint = |host: &&str| {
            shared
                .iter()
                .flatten()
                .any(|endpoint| endpoint.str().is_ok_and(|text| net::host_of(text) == *host))
        };
        let mut addresses = hosts
            .filter(|host| !is_the_endpoint(host))
            .filter_map(net::parse_ip);
        if let Some(address) = addresses
            .find(|address| !address.is_loopback() && !address.is_unspecified())
            .filter(|_| !kubeadm.may_be_rewritten())
        {
            cx.warn("address", 
                field,
                format!("every node that joins gets this setting, and {address} can belong to only one of them"),
                "leave it out, so that each node uses its own; an API server takes it from `localAPIEndpoint.advertiseAddress`",
            );
        }
        Ok(())
    })
}
