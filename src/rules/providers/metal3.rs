//! Metal3: a data template serves one cluster, and a selector needs a host.

use super::links;
use super::place::BuiltIn;
use crate::model::{Field, Object, OrDefault, Outcome, any};
use crate::rules::Context;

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
pub fn host_selector(template: BuiltIn, cx: &mut Context) -> Outcome {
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
