//! Metal3: a data template serves one cluster, a selector needs a host, and what its webhooks refuse.

use super::links;
use super::place::BuiltIn;
use crate::model::{Field, Object, OrDefault, Outcome, any};
use crate::rules::Context;
use crate::view;

const SHORTEST_TIMEOUT_SECONDS: f64 = 100.0;

pub fn create(object: BuiltIn, cx: &mut Context) -> Outcome {
    match object.made() {
        "Metal3Remediation" => remediation_timeout(object, cx),
        _ if object.kind.name() == "Metal3Data" => data_name(object, cx),
        _ => host_selector(object, cx),
    }
}

pub fn data_template(template: BuiltIn, cluster: &Object, cx: &mut Context) -> Outcome {
    let (name, mut wanted) = links::target(
        template.spec().get("dataTemplate"),
        Some("Metal3DataTemplate"),
    )?;
    wanted.namespace = wanted.namespace.or(template.object.namespace.as_deref());
    let owner = cx
        .scope
        .find(template.object, &wanted)?
        .spec()
        .get("clusterName");
    let expected = cluster.metadata().get("name").str()?;
    if owner.filled()? != expected {
        let message = format!(
            "this data template belongs to another cluster than the machines of `{expected}` that use it, so they are never provisioned"
        );
        cx.warn(
            "other-cluster",
            owner,
            message,
            "give each cluster a data template of its own",
        )
        .related(name, "it is used here");
    }
    Ok(())
}

/// Hosts are often kept elsewhere, so only those that are written beside the template count.
fn host_selector(template: BuiltIn, cx: &mut Context) -> Outcome {
    let selected = template.spec().at("hostSelector.matchLabels");
    let home = cx.scope.home();
    let mut hosts = home.of_kind("BareMetalHost").peekable();
    if !home.is_whole || hosts.peek().is_none() || template.awaits_patches(cx) {
        return Ok(());
    }
    let is_selected = |host: &Object| {
        let labels = host.metadata().get("labels");
        let differs =
            |pair: Field| Ok(labels.get(pair.key().str()?).str().optional()? != Some(pair.str()?));
        Ok(!any(selected.entries().map(differs))?)
    };
    if !any(hosts.map(is_selected))? {
        cx.warn("no-host", 
            selected,
            "no BareMetalHost here has these labels, so unless the cluster has others, these machines get no host",
            "select labels that a host has",
        );
    }
    Ok(())
}

fn data_name(data: BuiltIn, cx: &mut Context) -> Outcome {
    let (name, spec) = (data.object.metadata().get("name"), data.spec());
    let expected = format!(
        "{}-{}",
        spec.at("template.name").filled()?,
        spec.get("index").int()?
    );
    if name.str()? != expected {
        let fault = "this name is not that of the data template and the index";
        cx.refuse("data-name", name, fault, format!("call it `{expected}`"));
    }
    Ok(())
}

/// From v1beta2 on, the schema has this bound.
fn remediation_timeout(object: BuiltIn, cx: &mut Context) -> Outcome {
    let field = object.spec().at("strategy.timeout");
    if view::seconds(field)? < SHORTEST_TIMEOUT_SECONDS {
        let help = format!("use at least `{SHORTEST_TIMEOUT_SECONDS}s`");
        cx.refuse(
            "remediation-timeout",
            field,
            "a remediation cannot time out so soon",
            help,
        );
    }
    Ok(())
}
