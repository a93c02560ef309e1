//! AWS: tags, load balancers, ranges and pools.

use std::ops::RangeInclusive;

use super::aws_ignition::{authorities, proxies};
use super::place::BuiltIn;
use super::selectors;
use crate::grammar::net::{self, Cidr};
use crate::grammar::version::Release;
use crate::model::{Doubt, Field, Outcome, any, each};
use crate::rules::Context;
use crate::tables::providers::Effect;
use crate::view;

const MOST_TAGS: usize = 50;
const LONGEST_TAG_KEY: usize = 128;
const LONGEST_TAG_VALUE: usize = 256;
const SECONDARY_RANGES: [&str; 2] = ["100.64.0.0/10", "198.19.0.0/16"];
const HEARTBEAT_SECONDS: RangeInclusive<f64> = 30.0..=172_800.0;

pub fn create(object: BuiltIn, cx: &mut Context) -> Outcome {
    // A cluster template's webhook looks at none of these.
    if object.kind.name() == "AWSClusterTemplate" || object.kind.name().starts_with("ROSA") {
        return Ok(());
    }
    let own: &[fn(BuiltIn, &mut Context) -> Outcome] = match object.made() {
        "AWSCluster" => &[
            second_load_balancer,
            repeated_range,
            bucket_name,
            bucket_profiles,
        ],
        "AWSClusterControllerIdentity" | "AWSClusterRoleIdentity" | "AWSClusterStaticIdentity" => {
            &[namespace_selector]
        }
        "AWSMachine" => &[proxies, authorities],
        "AWSManagedControlPlane" => &[
            secondary_range,
            repeated_range,
            unlisted_range,
            cni_for_ipv6,
            old_version,
        ],
        "AWSMachinePool" => &[healthy_percentages, heartbeats, cool_down],
        "AWSManagedMachinePool" => &[heartbeats],
        _ => &[],
    };
    _ = each(own, |check| check(object, cx));
    tags(object, cx)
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
        let exists = object.is_past_creation(Effect::Refused, cx);
        cx.report(
            &object.meeting(Effect::Refused),
            "one-scheme",
            second.field,
            &fault,
            "make one of them `internal`, and the other `internet-facing`",
        )
        .doubt_if(exists, Doubt::CheckedOnCreate);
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

fn repeated_range(object: BuiltIn, cx: &mut Context) -> Outcome {
    let network = object.spec().at("network.vpc");
    let primary = network.get("cidrBlock");
    let listed = network.get("secondaryCidrBlocks").items();
    let listed = listed.map(|item| item.get("ipv4CidrBlock"));
    each(
        listed.chain([object.spec().get("secondaryCidrBlock")]),
        |field| {
            if field.filled()? == primary.filled()? {
                let fault = "a secondary range repeats the VPC's own";
                let exists = object.is_past_creation(Effect::Refused, cx);
                cx.refuse(
                    "repeated-range",
                    field,
                    fault,
                    "delete it, or choose another range",
                )
                .related(primary, "the VPC's range")
                .doubt_if(exists, Doubt::CheckedOnCreate);
            }
            Ok(())
        },
    )
}

fn unlisted_range(object: BuiltIn, cx: &mut Context) -> Outcome {
    let field = object.spec().get("secondaryCidrBlock");
    let (range, list) = (
        field.filled()?,
        object.spec().at("network.vpc.secondaryCidrBlocks"),
    );
    let is_range = |item: Field| Ok(item.get("ipv4CidrBlock").str()? == range);
    if list.has_content()? && !any(list.items().map(is_range))? {
        let exists = object.is_past_creation(Effect::Refused, cx);
        let fault = format!("the VPC's secondary ranges lack {range}");
        cx.refuse(
            "unlisted-range",
            field,
            fault,
            "add it to `network.vpc.secondaryCidrBlocks`",
        )
        .related(list, "the VPC's secondary ranges")
        .doubt_if(exists, Doubt::CheckedOnCreate);
    }
    Ok(())
}

fn bucket_name(object: BuiltIn, cx: &mut Context) -> Outcome {
    let field = object.spec().at("s3Bucket.name");
    if net::parse_ip(field.str()?).is_some() {
        let fault = "a bucket's name cannot look like an IP address";
        cx.refuse("bucket-name", field, fault, "choose another name");
    }
    Ok(())
}

fn bucket_profiles(object: BuiltIn, cx: &mut Context) -> Outcome {
    let bucket = object.spec().get("s3Bucket");
    each(bucket.get("nodesIAMInstanceProfiles").items(), |profile| {
        if profile.str()?.is_empty() && !bucket.get("presignedURLDuration").is_set()? {
            let fault = "this instance profile has no name";
            cx.refuse(
                "bucket-profile",
                profile,
                fault,
                "name it, or delete the item",
            );
        }
        Ok(())
    })
}

fn namespace_selector(object: BuiltIn, cx: &mut Context) -> Outcome {
    let selector = object.spec().at("allowedNamespaces.selector");
    selectors::keys(selector, &object.meeting(Effect::Refused), cx)
}

fn healthy_percentages(object: BuiltIn, cx: &mut Context) -> Outcome {
    let preferences = object.spec().get("refreshPreferences");
    let [low, high] =
        ["minHealthyPercentage", "maxHealthyPercentage"].map(|key| preferences.get(key));
    let most = low.int()?.saturating_add(100);
    if high.int()? > most {
        let fault = "the healthy percentages are more than 100 apart";
        cx.refuse(
            "healthy-percentages",
            high,
            fault,
            format!("use at most {most}"),
        )
        .related(low, "the lower one");
    }
    Ok(())
}

fn heartbeats(object: BuiltIn, cx: &mut Context) -> Outcome {
    each(object.spec().get("lifecycleHooks").items(), |hook| {
        let field = hook.get("heartbeatTimeout");
        if !HEARTBEAT_SECONDS.contains(&view::seconds(field)?) {
            let fault = "a hook cannot wait for this long";
            cx.refuse("heartbeat", field, fault, "use `30s` to `48h`");
        }
        Ok(())
    })
}

fn cool_down(object: BuiltIn, cx: &mut Context) -> Outcome {
    let field = object.spec().get("defaultCoolDown");
    if view::seconds(field)? <= -1.0 {
        cx.refuse(
            "cool-down",
            field,
            "the cool-down is negative",
            "drop the minus sign",
        );
    }
    Ok(())
}

/// The CNI add-on has supported IPv6 since 1.10.2.
fn cni_for_ipv6(object: BuiltIn, cx: &mut Context) -> Outcome {
    object.spec().at("network.vpc.ipv6").node()?;
    object.spec().get("version").node()?;
    each(object.spec().get("addons").items(), |addon| {
        let field = addon.get("version");
        if addon.get("name").str()? == "vpc-cni" && view::release(field)? < Release::v1(10) {
            let fault = "this release of the CNI add-on has no IPv6";
            cx.refuse("cni-for-ipv6", field, fault, "use 1.10.2 or later");
        }
        Ok(())
    })
}

fn old_version(object: BuiltIn, cx: &mut Context) -> Outcome {
    let field = object.spec().get("version");
    let release = view::release(field)?;
    each(
        [("addons", 18), ("network.vpc.ipv6", 21)],
        |(path, first)| {
            let (setting, first) = (object.spec().at(path), Release::v1(first));
            let is_used = setting.node()?.is_map() || setting.has_content()?;
            if is_used && release < first {
                let fault = format!("EKS {release} cannot have `{path}`");
                let help = format!("use {first} or later");
                cx.report(
                    &object.meeting(Effect::Late),
                    "old-version",
                    field,
                    fault,
                    help,
                )
                .related(setting, "it is set here");
            }
            Ok(())
        },
    )
}
