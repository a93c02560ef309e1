//! A kind configuration's own fields.

use rustc_hash::FxHashMap;

use super::decoding::{Extras, Type};
use super::files::check_syntax;
use super::flag_lists::runtime_config_entry;
use super::gated_apis;
use super::reader::Reader;
use crate::contents::{Content, Language, kind};
use crate::grammar::net::Cidr;
use crate::model::{Field, Fix, Object, OrDefault, Outcome, each};
use crate::rules::Context;
use crate::rules::node::gates::Gates;
use crate::rules::node::labels;
use crate::view::Target;
use crate::{schema, tables};

pub(super) const REFUSAL: &str = "kind does not create the cluster";
const TYPES: [Type; 1] = [Type::new("kind.x-k8s.io/v1alpha4", "Cluster", "..")];

pub fn fields(cluster: &Object, cx: &mut Context) -> Outcome {
    // kind's own fields are the same in every Kubernetes release.
    let reader = Reader::new(REFUSAL, tables::node_file_releases().last);
    reader.check_type(cluster.root(), &TYPES, cx)?;
    let shape = tables::node_file_shape("KindCluster", reader.release);
    let mut violations = schema::check(cluster.root(), &shape, None);
    // kind's parser takes any scalar for a string.
    violations.retain(|violation| !matches!(violation.fix, Some(Fix::Quote(_))));
    let cluster = reader.report_violations(cluster.root(), violations, Extras::Fatal, cx);
    let root = cluster.root();
    let checks = [roles, subnets, host_ports, containerd_patches];
    each(checks, |check| check(root, &reader, cx))
}

fn roles(root: Field, reader: &Reader, cx: &mut Context) -> Outcome {
    let nodes = root.get("nodes");
    nodes.closed()?;
    if nodes.items().len() > 0 && nodes.items().all(|it| it.get("role").str() == Ok("worker")) {
        cx.report(
            reader,
            "no-control-plane",
            nodes,
            "every node is a worker",
            "add a node with `role: control-plane`",
        );
    }
    Ok(())
}

fn subnets(root: Field, reader: &Reader, cx: &mut Context) -> Outcome {
    let networking = root.get("networking");
    let family = networking.get("ipFamily").filled().or_default("ipv4")?;
    each(
        ["podSubnet", "serviceSubnet"].map(|key| networking.get(key)),
        |field| {
            let ranges = field.filled()?.split(',').map(Cidr::parse_strictly);
            let are_ipv4: Option<Vec<bool>> =
                ranges.map(|it| Some(it?.address.is_ipv4())).collect();
            let fits = matches!(
                (family, are_ipv4.as_deref()),
                ("ipv4", Some([true]))
                    | ("ipv6", Some([false]))
                    | ("dual", Some([_] | [true, false] | [false, true]))
            );
            if !fits {
                let fault = format!(
                    "`{}` is no address range for an `{family}` cluster",
                    field.name()
                );
                cx.report(
                    reader,
                    "range",
                    field,
                    fault,
                    "write one range of the `ipFamily`; `dual` takes one of each",
                );
            }
            Ok(())
        },
    )
}

/// All nodes are containers on one host, so they share its ports.
fn host_ports(root: Field, reader: &Reader, cx: &mut Context) -> Outcome {
    let mut seen = FxHashMap::default();
    let mappings = root
        .get("nodes")
        .items()
        .flat_map(|it| it.get("extraPortMappings").items());
    each(mappings, |mapping| {
        let field = mapping.get("hostPort");
        let protocol = mapping
            .get("protocol")
            .filled()
            .or_default("TCP")?
            .to_uppercase();
        let address = mapping
            .get("listenAddress")
            .filled()
            .or_default("0.0.0.0")?;
        let port = field.int()?;
        if port > 0
            && let Some(first) = seen.insert((address, port, protocol), field)
        {
            let fault = format!("the host's port {port} is mapped twice");
            cx.report(
                reader,
                "repeated-port",
                field,
                fault,
                "give each mapping a host port of its own",
            )
            .related(first, "also mapped here");
        }
        Ok(())
    })
}

fn containerd_patches(root: Field, reader: &Reader, cx: &mut Context) -> Outcome {
    each(root.get("containerdConfigPatches").items(), |item| {
        check_syntax(&Content::of_string(item)?, Language::Toml, reader, cx)
    })
}

fn first_target<'a>(cluster: &'a Object, cx: &Context) -> Option<Target<'a>> {
    let nodes = kind::nodes(cluster, cx.versions.kubernetes);
    nodes.iter().find(|node| node.is_first)?.target
}

pub fn node_labels(cluster: &Object, cx: &mut Context) -> Outcome {
    for node in kind::nodes(cluster, cx.versions.kubernetes) {
        for label in node.field.get("labels").entries() {
            let item = format!("{}={}", label.name(), label.text().unwrap_or_default());
            labels::label(label, &item, node.target.map(|it| it.release), cx);
        }
    }
    Ok(())
}

pub fn feature_gates(cluster: &Object, cx: &mut Context) -> Outcome {
    let gates = Gates::of_kubernetes("kubelet", first_target(cluster, cx));
    gates.check_map(cluster.root().get("featureGates"), cx)
}

pub fn runtime_config(cluster: &Object, cx: &mut Context) -> Outcome {
    let target = first_target(cluster, cx);
    let gates = gated_apis::in_kind(cluster, target, cx);
    each(cluster.root().get("runtimeConfig").entries(), |entry| {
        runtime_config_entry(entry.key(), entry.name(), entry.text()?, target, cx);
        Ok(())
    })
    .and(gates)
}
