//! AWS: tags, load balancers and EKS.

use super::place::BuiltIn;
use crate::grammar::net::Cidr;
use crate::model::{Field, Object, OrDefault, Outcome, Skip, each};
use crate::rules::Context;
use crate::tables::providers::Effect;
use crate::view;

const MOST_TAGS: usize = 50;
const LONGEST_TAG_KEY: usize = 128;
const LONGEST_TAG_VALUE: usize = 256;
const SECONDARY_RANGES: [&str; 2] = ["100.64.0.0/10", "198.19.0.0/16"];
/// An EKS cluster may only move to the right.
const AUTHENTICATION_MODES: [&str; 3] = ["config_map", "api_and_config_map", "api"];

pub fn create(object: BuiltIn, cx: &mut Context) -> Outcome {
    // A cluster template's webhook looks at none of these.
    if object.kind.name() == "AWSClusterTemplate" || object.kind.name().starts_with("ROSA") {
        return Ok(());
    }
    each([tags, second_load_balancer, secondary_range], |check| {
        check(object, cx)
    })
}

fn tags(object: BuiltIn, cx: &mut Context) -> Outcome {
    let tags = object.spec().get("additionalTags");
    if tags.entries().count() > MOST_TAGS {
        cx.refuse(
            "tag-count",
            tags,
            format!("there are more than {MOST_TAGS} tags"),
            "drop some",
        );
    }
    each(tags.entries(), |tag| {
        if tag.name().starts_with("aws:") {
            cx.refuse(
                "tag-prefix",
                tag.key(),
                "the prefix `aws:` is reserved",
                "use another prefix",
            );
        }
        tag_text(tag.key(), LONGEST_TAG_KEY, cx)?;
        tag_text(tag, LONGEST_TAG_VALUE, cx)
    })
}

fn tag_text(field: Field, longest: usize, cx: &mut Context) -> Outcome {
    let text = field.str()?;
    let is_allowed =
        |c: char| c.is_ascii_alphanumeric() || c.is_ascii_whitespace() || "_.:/=+-@".contains(c);
    if text.len() > longest || !text.chars().all(is_allowed) {
        let help = format!("use at most {longest} letters, digits, spaces and `_.:/=+-@`");
        cx.refuse("tag-text", field, "a tag cannot hold this text", help);
    }
    Ok(())
}

fn second_load_balancer(object: BuiltIn, cx: &mut Context) -> Outcome {
    let [first, second] = [
        "controlPlaneLoadBalancer",
        "secondaryControlPlaneLoadBalancer",
    ]
    .map(|key| object.base().get(key).get("scheme"));
    let scheme = second.value()?;
    if !scheme.is_empty() && scheme == first.value()? {
        let fault = format!("both load balancers are `{scheme}`");
        cx.report(
            &object.meeting(Effect::Refused),
            "one-scheme",
            second.field,
            &fault,
            "make one of them `internal`, and the other `internet-facing`",
        );
    }
    Ok(())
}

fn secondary_range(object: BuiltIn, cx: &mut Context) -> Outcome {
    let field = object.spec().get("secondaryCidrBlock");
    let fits = |range: Cidr| {
        let mut allowed = SECONDARY_RANGES.into_iter().filter_map(Cidr::parse);
        (16..=28).contains(&range.prefix) && allowed.any(|outer| outer.contains(range.address))
    };
    if !Cidr::parse(field.str()?).is_some_and(fits) {
        let help = format!("use a /16 to /28 inside {}", SECONDARY_RANGES.join(" or "));
        cx.refuse(
            "secondary-range",
            field,
            "EKS cannot use this secondary range",
            help,
        );
    }
    Ok(())
}

pub fn update(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    let checks: &[fn(Field, Field, &mut Context) -> Outcome] = match new.kind_name.as_str() {
        "AWSCluster" => &[load_balancer_type, health_check_protocol],
        "AWSManagedControlPlane" => &[downgrade, authentication_mode],
        _ => &[],
    };
    each(checks, |check| check(new.spec(), old.spec(), cx))
}

fn load_balancer_type(new: Field, old: Field, cx: &mut Context) -> Outcome {
    let [kind, before] =
        [new, old].map(|spec| spec.at("controlPlaneLoadBalancer.loadBalancerType"));
    if (kind.str()? == "disabled") != (before.str().or_default("classic")? == "disabled") {
        cx.refuse(
            "load-balancer-type",
            kind,
            "a load balancer cannot change to or from `disabled`",
            "restore the old type",
        )
        .related(before, "the old type");
    }
    Ok(())
}

fn health_check_protocol(new: Field, old: Field, cx: &mut Context) -> Outcome {
    let [balancer, former] = [new, old].map(|spec| spec.get("controlPlaneLoadBalancer"));
    let [protocol, before] = [balancer, former].map(|holder| holder.get("healthCheckProtocol"));
    if former.get("loadBalancerType").str()? != "classic" && protocol.str()? != before.str()? {
        let fault = "only a classic load balancer can change its health check protocol";
        cx.refuse(
            "health-check-protocol",
            protocol,
            fault,
            "restore the old protocol",
        )
        .related(before, "the old protocol");
    }
    Ok(())
}

fn downgrade(new: Field, old: Field, cx: &mut Context) -> Outcome {
    let (version, before) = (new.get("version"), old.get("version"));
    let from = view::release(before)?;
    if view::release(version)? < from {
        cx.refuse(
            "downgrade",
            version,
            format!("an EKS cluster cannot go down from {from}"),
            "restore the old version",
        )
        .related(before, "the old version");
    }
    Ok(())
}

fn authentication_mode(new: Field, old: Field, cx: &mut Context) -> Outcome {
    let [mode, before] = [new, old].map(|spec| spec.at("accessConfig.authenticationMode"));
    let rank = |field: Field| {
        let text = field.str()?;
        AUTHENTICATION_MODES
            .iter()
            .position(|&known| known == text)
            .ok_or(Skip::Unknown)
    };
    if rank(mode)? < rank(before)? {
        let fault = format!(
            "the authentication mode cannot go back from `{}`",
            before.str()?
        );
        cx.refuse("authentication-mode", mode, fault, "restore the old mode")
            .related(before, "the old mode");
    }
    Ok(())
}
