//! Ports that nodes must reach, and that the provider's load balancer or security group leaves closed.

use super::machines::Group;
use super::terms::has_term;
use crate::model::{Field, Object, OrDefault, Outcome, Read, Skip, any};
use crate::rules::Context;
use crate::view::Reference;

const API_PORT: i64 = 6443;
const RKE2_SUPERVISOR_PORT: i64 = 9345;

pub fn of_cluster(cluster: &Object, cx: &mut Context) -> Outcome {
    let [infrastructure, control_plane] =
        ["infrastructureRef", "controlPlaneRef"].map(|key| Reference(cluster.spec().get(key)));
    let mut outcome = Ok(());
    if infrastructure.kind().str()? == "OpenStackCluster" {
        outcome = openstack_api_port(cx.scope.target(infrastructure)?, cluster, cx);
    }
    if control_plane.kind().str()? == "RKE2ControlPlane" {
        rke2_registration(cx.scope.target(infrastructure)?, cluster, cx)?;
    }
    outcome
}

/// v1beta2 gathers the API server's settings in one map.
fn openstack_setting<'a>(spec: Field<'a>, older: &'a str, newer: &'a str) -> Field<'a> {
    spec.at(if spec.object.dialect.is_older() {
        older
    } else {
        newer
    })
}

fn openstack_load_balancer(spec: Field<'_>) -> Field<'_> {
    openstack_setting(
        spec,
        "apiServerLoadBalancer",
        "apiServer.managedLoadBalancer",
    )
}

/// Whether a list has the port, as an item or as an item's `key`.
fn lists_port(list: Field, key: &str, port: i64) -> Read<bool> {
    list.closed()?;
    any(list
        .items()
        .map(|item| Ok(item.int().or_else(|_| item.get(key).int())? == port)))
}

fn openstack_api_port(infrastructure: &Object, cluster: &Object, cx: &mut Context) -> Outcome {
    let spec = infrastructure.spec();
    let groups = spec.get("managedSecurityGroups");
    let is_managed = groups.is_set()? && groups.bool() != Ok(false);
    let field = openstack_setting(spec, "apiServerPort", "apiServer.port");
    let port = field.int()?;
    if !is_managed || [0, API_PORT].contains(&port) {
        return Ok(());
    }
    let machines = Group::of(cx.scope.control_plane(cluster)?)?.infrastructure;
    let template = cx.scope.target(machines)?;
    let may_be_open = spec.get("disablePortSecurity").bool().or_default(false)?
        || !spec
            .at("managedNetwork.enablePortSecurity")
            .bool()
            .or_default(true)?
        || has_term(template.spec(), &["securitygroups", "portsecurity"])
        || template.partial;
    if may_be_open {
        return Ok(());
    }
    let opens_it = |rule: Field| {
        let low = rule.get("portRangeMin").int().or_default(0)?;
        let high = rule.get("portRangeMax").int().or_default(i64::MAX)?;
        Ok((low..=high).contains(&port) && rule.get("direction").str() != Ok("egress"))
    };
    let lists = groups
        .entries()
        .filter(|list| !list.name().starts_with("worker"));
    let is_open = any(lists.flat_map(Field::items).map(opens_it))?
        || lists_port(
            openstack_load_balancer(spec).get("additionalPorts"),
            "",
            port,
        )?;
    if !is_open {
        let message = format!(
            "the managed security group opens only port {API_PORT} to the API server, so it cannot be reached on {port}"
        );
        let help = format!(
            "open port {port} in `managedSecurityGroups.controlPlaneNodesSecurityGroupRules`"
        );
        cx.warn("api-port", field, message, help)
            .related(groups, "the managed group");
    }
    Ok(())
}

/// A load balancer that the provider makes, with the list of its other ports and the key of a port in that.
fn load_balancer(infrastructure: &Object) -> Read<(Field<'_>, &'static str, &'static str)> {
    let spec = infrastructure.spec();
    let (is_made, found) = match infrastructure.kind_name.as_str() {
        "AWSCluster" => {
            let balancer = spec.get("controlPlaneLoadBalancer");
            let is_made = balancer.get("loadBalancerType").str().or_default("")? != "disabled";
            (is_made, (balancer, "additionalListeners", "port"))
        }
        "AzureCluster" => (
            true,
            (
                spec.get("networkSpec"),
                "additionalAPIServerLBPorts",
                "port",
            ),
        ),
        "HetznerCluster" => {
            let balancer = spec.get("controlPlaneLoadBalancer");
            (
                balancer.get("enabled").bool().or_default(true)?,
                (balancer, "extraServices", "listenPort"),
            )
        }
        "OpenStackCluster" => {
            let balancer = openstack_load_balancer(spec);
            let is_made = balancer
                .get("enabled")
                .bool()
                .or_default(balancer.is_set()?)?;
            (is_made, (balancer, "additionalPorts", ""))
        }
        _ => return Err(Skip::Absent),
    };
    // An endpoint that is written down may be another load balancer's.
    let is_endpoint = !spec.at("controlPlaneEndpoint.host").has_content()?;
    (is_made && is_endpoint)
        .then_some(found)
        .ok_or(Skip::Absent)
}

fn rke2_registration(infrastructure: &Object, cluster: &Object, cx: &mut Context) -> Outcome {
    const BY_ENDPOINT: &str = "control-plane-endpoint";
    let (balancer, list, key) = load_balancer(infrastructure)?;
    let control_plane = cx.scope.control_plane(cluster)?.spec();
    let method = control_plane.get("registrationMethod");
    if method.filled().or_default(BY_ENDPOINT)? != BY_ENDPOINT
        || lists_port(balancer.get(list), key, RKE2_SUPERVISOR_PORT)?
    {
        return Ok(());
    }
    let is_alone = control_plane.get("replicas").int().or_default(1) == Ok(1)
        && cx.scope.members(cluster, &cluster.name).is_empty();
    if !is_alone {
        let message = format!(
            "RKE2's nodes register on port {RKE2_SUPERVISOR_PORT} of the endpoint, which the load balancer does not forward, so no second node joins"
        );
        let help = format!("add the port to `{list}`, or use `registrationMethod: internal-first`");
        cx.warn("registration-port", balancer, message, help)
            .related(method, "how nodes register");
    }
    Ok(())
}
