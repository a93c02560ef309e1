//! Add-ons that just miss their Clusters.

use rustc_hash::{FxHashMap, FxHashSet};

use super::context::Reports;
use super::facts::add_ons::{self, AddOn};
use super::facts::clusters::Details;
use super::selection::{self, MOST_ADD_ONS};
use super::whole::{Repository, Selected};
use crate::grammar::selector::Requirement;
use crate::grammar::{spelling, stand_in};
use crate::model::Field;
use crate::view::Machines;

/// An add-on or a Cluster is held against this many others for a likeness.
const MOST_TRIED: usize = 200;
const WAYS_TO_SAY_YES: [&str; 5] = ["true", "enabled", "enable", "yes", "on"];

/// The labels that some add-on asks for, with the values that it names.
struct Asked<'a>(FxHashMap<&'a str, FxHashSet<&'a str>>);

impl<'a> Asked<'a> {
    fn new(add_ons: &'a [AddOn]) -> Self {
        let mut asked: FxHashMap<&str, FxHashSet<&str>> = FxHashMap::default();
        for requirement in add_ons.iter().flat_map(|it| it.selector.iter().flatten()) {
            let values = requirement.values().iter().map(String::as_str);
            asked.entry(&requirement.key).or_default().extend(values);
        }
        Self(asked)
    }

    /// Whether a label was meant to meet a requirement: it is nearly right, and serves no other add-on.
    fn is_near(&self, label: Field, wanted: &Requirement) -> bool {
        let value = wanted
            .sole_value()
            .filter(|it| !stand_in::has_placeholder(it));
        let (Ok(key), Ok(own), Some(value)) = (label.key().str(), label.str(), value) else {
            return false;
        };
        match self.0.get(key) {
            None => own == value && spelling::is_slip(key, &wanted.key),
            Some(values) if key != wanted.key || values.contains(own) => false,
            Some(_) => {
                [own, value].iter().all(|it| WAYS_TO_SAY_YES.contains(it))
                    || (own.len() > 3 && spelling::nearest(own, [value]).is_some())
            }
        }
    }

    fn near_label<'c>(&self, wanted: &Requirement, cluster: &'c Details) -> Option<Field<'c>> {
        let mut labels = cluster.held.object.metadata().get("labels").entries();
        labels.find(|label| self.is_near(*label, wanted))
    }
}

/// The one requirement of an add-on that a Cluster fails.
fn sole_failure<'a>(add_on: &'a AddOn, cluster: &Details) -> Option<&'a Requirement> {
    let requirements = add_on.selector.iter().flatten();
    let mut failed = requirements.filter(|it| add_ons::holds(it, &cluster.held.object) != Ok(true));
    let first = failed.next().filter(|_| failed.next().is_none())?;
    (add_ons::holds(first, &cluster.held.object) == Ok(false)).then_some(first)
}

pub fn just_misses(repository: &Repository, cx: &mut Reports) {
    let add_ons = &repository.facts.add_ons;
    if !repository.around.is_whole || add_ons.is_empty() {
        return;
    }
    let asked = Asked::new(add_ons);
    let selected = selection::all(repository).flat_map(|(_, selected)| selected);
    let busy: FxHashSet<usize> = selected.map(|it| it.add_on).collect();
    let namespaces = selection::clusters(repository).map(|it| it.held.object.namespace.as_deref());
    let namespaces: FxHashSet<Option<&str>> = namespaces.collect();
    for (position, add_on) in add_ons.iter().enumerate() {
        if busy.contains(&position) {
            continue;
        }
        let mut clusters = selection::all(repository)
            .take(MOST_TRIED)
            .filter(|(cluster, _)| repository.are_together(add_on.held.unit, cluster.held.unit));
        let is_alone = !namespaces.contains(&add_on.held.object.namespace.as_deref());
        clusters.any(|(cluster, selected)| {
            // Each namespace may have its copy of an add-on, ready for its first Cluster.
            let is_copy = |it: &Selected| is_like(&add_ons[it.add_on], add_on);
            match add_on
                .held
                .object
                .shares_namespace(cluster.held.object.namespace.as_deref())
            {
                _ if selected.len() == MOST_ADD_ONS => false,
                true => misses_by_a_label(add_on, cluster, &asked, cx),
                false => {
                    is_alone
                        && !selected.iter().any(is_copy)
                        && misses_by_namespace(add_on, cluster, cx)
                }
            }
        });
    }
    let busy = add_ons
        .iter()
        .enumerate()
        .filter(|(it, _)| busy.contains(it));
    let busy = Vec::from_iter(busy.map(|(_, add_on)| add_on).take(MOST_TRIED));
    // Most Clusters have the same few labels, so those are sifted first.
    let mut is_suspect: FxHashMap<(&str, &str), bool> = FxHashMap::default();
    for cluster in selection::clusters(repository) {
        let mut labels = cluster.held.object.metadata().get("labels").entries();
        let has_suspect = labels.any(|label| {
            let mut wanted = busy.iter().flat_map(|it| it.selector.iter().flatten());
            let known = is_suspect.entry((label.name(), label.text().unwrap_or_default()));
            *known.or_insert_with(|| wanted.any(|it| asked.is_near(label, it)))
        });
        if has_suspect {
            misspelt_label(repository, cluster, &busy, &asked, cx);
        }
    }
}

fn is_like(a: &AddOn, b: &AddOn) -> bool {
    let [own, other] = [a, b].map(|it| it.spec().get("chartName").text());
    a.held.object.name == b.held.object.name || own.is_ok_and(|own| other == Ok(own))
}

fn misses_by_namespace(add_on: &AddOn, cluster: &Details, cx: &mut Reports) -> bool {
    let object = &cluster.held.object;
    if add_on.matches_labels(object) != Ok(true) {
        return false;
    }
    let message = format!(
        "a {} selects only in its own namespace, which has no Cluster, so `{}` never gets this add-on",
        add_on.held.object.kind_name, object.name
    );
    let help = format!(
        "move it to `{}`",
        object.namespace.as_deref().unwrap_or_default()
    );
    let spot = add_on
        .held
        .at(add_on.held.object.metadata().get("namespace"));
    cx.warn("other-namespace", &spot, message, help)
        .related(cluster.held.name().span(), "this Cluster has the labels");
    true
}

fn misses_by_a_label(add_on: &AddOn, cluster: &Details, asked: &Asked, cx: &mut Reports) -> bool {
    let Some(wanted) = sole_failure(add_on, cluster) else {
        return false;
    };
    let (name, key) = (&cluster.held.object.name, &wanted.key);
    let spot = add_on.held.at(add_on.selector_field());
    if key == Machines::CLUSTER_LABEL && wanted.sole_value() == Some(name) {
        let message = "only a Cluster with a topology gets the cluster-name label by itself, so this selects none and the add-on is never installed";
        let help = format!("add the label `{key}: {name}` to the Cluster");
        cx.warn("name-label", &spot, message, help)
            .related(cluster.held.name().span(), "this Cluster lacks the label");
        return true;
    }
    let Some(label) = asked.near_label(wanted, cluster) else {
        return false;
    };
    let message = format!(
        "no Cluster has the label `{key}: {}`, so the add-on is never installed",
        wanted.sole_value().unwrap_or_default()
    );
    let help = format!(
        "the Cluster `{name}` has `{}: {}`, which no add-on selects; make the two agree",
        label.name(),
        label.text().unwrap_or_default()
    );
    cx.warn("near-label", &spot, message, help)
        .related(label.span(), "the nearest label");
    true
}

/// The slip is the Cluster's if the add-on does select others.
fn misspelt_label(
    repository: &Repository,
    cluster: &Details,
    busy: &[&AddOn],
    asked: &Asked,
    cx: &mut Reports,
) {
    for add_on in busy {
        if add_on.held.object.namespace == cluster.held.object.namespace
            && let Some(wanted) = sole_failure(add_on, cluster)
            && let Some(label) = asked.near_label(wanted, cluster)
            && let (Ok(own), Some(value)) = (label.str(), wanted.sole_value())
            // Another number is another release, or another Cluster's name.
            && (own == value || spelling::is_slip(own, value))
            && wanted.key != Machines::CLUSTER_LABEL
            && repository.are_together(add_on.held.unit, cluster.held.unit)
        {
            let message = format!(
                "no add-on selects this label, so the Cluster does not get the {}",
                add_on.title()
            );
            let help = format!("write `{}: {value}`", wanted.key);
            cx.warn("misspelt-label", &cluster.held.at(label), message, help)
                .related(add_on.selector_field().span(), "the add-on's selector");
            return;
        }
    }
}
