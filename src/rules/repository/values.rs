//! A HelmChartProxy's `valuesTemplate`, which no webhook reads.

use rustc_hash::FxHashSet;

use super::context::Reports;
use super::facts::add_ons::AddOn;
use super::selection;
use super::whole::Repository;
use crate::model::{Object, Outcome};
use crate::rules::Context;
use crate::template::add_on::{self, Values};
use crate::template::{Failure, NO_VALUE};

pub fn syntax(proxy: &Object, cx: &mut Context) -> Outcome {
    if proxy.kind_name != AddOn::CHART_PROXY {
        return Ok(());
    }
    let field = proxy.spec().get("valuesTemplate");
    if let Err(Failure::Syntax(fault)) = add_on::parse(field.text()?) {
        cx.warn(
            "syntax",
            field.key(),
            format!("this is no valid Go template ({fault}), so no cluster gets the chart"),
            "use sprig's functions and not Helm's, and write braces for the chart as {{ \"{{\" }}",
        );
    }
    Ok(())
}

/// Each add-on's template, in step with the add-ons.
pub(super) fn templates(repository: &Repository) -> Vec<Option<Values>> {
    let parse = |proxy: &AddOn| {
        let field = proxy.spec().get("valuesTemplate");
        let text = match field.is_set() {
            Ok(false) if proxy.is_chart() => Ok(""),
            _ => field.text(),
        };
        text.into_iter().flat_map(add_on::parse).next()
    };
    repository.facts.add_ons.iter().map(parse).collect()
}

pub fn rendered(repository: &Repository, cx: &mut Reports) {
    let (templates, mut told) = (templates(repository), FxHashSet::default());
    for (cluster, position) in selection::pairs(repository) {
        let template = templates[position].as_ref();
        let Some(template) = template.filter(|it| it.has_actions && !told.contains(&position))
        else {
            continue;
        };
        let (proxy, object) = (&repository.facts.add_ons[position], &cluster.held.object);
        let (text, outcome) = template.render(object);
        let spot = || proxy.held.at(proxy.spec().get("valuesTemplate").key());
        let mut lines = text.lines().filter_map(|line| line.split('#').next());
        let reported = if let Err(Failure::Stops(fault)) = outcome {
            let message = format!(
                "this template fails for the Cluster `{}` ({fault}), so neither it nor the Clusters after it get the chart",
                object.name
            );
            let help = "give the Cluster what the template reads, or guard the action with `with`";
            cx.warn("fails", &spot(), message, help)
        } else if let Some(line) = lines.find(|line| line.contains(NO_VALUE)) {
            // The rest of the line may be a credential.
            let key = line
                .split_once(": ")
                .filter(|(key, _)| !key.contains(NO_VALUE));
            let what = key.map_or("a value".to_owned(), |(key, _)| {
                format!("`{}`", key.trim_start_matches([' ', '-']))
            });
            let message = format!(
                "for the Cluster `{}` this reads a key that is not there, so the chart gets `{NO_VALUE}` for {what}",
                object.name
            );
            let help = "use the names of the manifest, as in `.Cluster.metadata.name`, and `default` for what may be missing";
            cx.warn("no-value", &spot(), message, help)
        } else {
            continue;
        };
        reported.related(cluster.held.name().span(), "rendered for this Cluster");
        told.insert(position);
    }
}
