//! The providers that the operator installs, against each other and against the objects that need them.

use rustc_hash::FxHashSet;

use super::context::Reports;
use super::facts::providers::{Provider, Use};
use super::selection;
use super::whole::Repository;
use crate::model::{Read, Skip};
use crate::source::FileId;
use crate::tables::management::{self, Gate, ProviderType, V1BETA2_STARTS};
use crate::tables::support;

/// The values by which the operator's chart makes provider objects, and those that may hide them.
const CHART_VALUES: [&str; 8] = [
    "addon",
    "bootstrap",
    "controlplane",
    "infrastructure",
    "ipam",
    "providers",
    "valuefiles",
    "valuesfrom",
];

/// The one provider of a kind that goes with a unit. Of several, any may be the one that runs.
fn sole(
    repository: &Repository,
    unit: FileId,
    is_wanted: impl Fn(&Provider) -> bool,
) -> Option<&Provider> {
    let all = repository.facts.providers.iter();
    let mut near = all.filter(|it| {
        is_wanted(it)
            && repository.may_meet(it.held.unit, unit)
            && repository.is_in_use(it.held.unit)
    });
    let only = near.next().filter(|_| near.next().is_none())?;
    repository
        .installs_for(only.held.unit, unit)
        .then_some(only)
}

fn core(repository: &Repository, unit: FileId) -> Option<&Provider> {
    sole(repository, unit, |it| {
        it.view().of_type == ProviderType::Core
    })
}

pub fn missing(repository: &Repository, cx: &mut Reports) {
    // Where the operator installs no infrastructure provider, something else installs providers too.
    let is_infrastructure = |it: &Provider| it.view().of_type == ProviderType::Infrastructure;
    if !repository.facts.providers.iter().any(is_infrastructure) {
        return;
    }
    let mut told = FxHashSet::default();
    let uses = repository
        .facts
        .uses
        .iter()
        .filter(|_| repository.around.is_whole);
    for used in uses.filter(|it| it.gate.is_none() && it.of_type != ProviderType::Core) {
        // Rancher installs providers of its own accord.
        let Some(core) = core(repository, used.spot.unit).filter(|it| !it.view().is_ranchers())
        else {
            continue;
        };
        if told.insert((core.held.unit, used.of_type, used.provider))
            && !may_be_installed(repository, used)
        {
            let (kind, name) = (
                used.of_type.kind(),
                management::clusterctl_name(used.provider),
            );
            let message = format!(
                "the operator installs no provider for {} here, so the management cluster does not know the kind",
                used.kind
            );
            cx.warn(
                "not-installed",
                &used.spot,
                message,
                format!("add the {kind} `{name}`"),
            )
            .related(
                core.held.name().span(),
                "the providers are installed beside this",
            );
        }
    }
}

fn may_be_installed(repository: &Repository, used: &Use) -> bool {
    let name = management::clusterctl_name(used.provider);
    let may_serve = |provider: &Provider| {
        let view = provider.view();
        // With a source of its own, a provider may have any name.
        let is_renamed =
            view.has_source() != Ok(false) && !management::is_listed(view.of_type, view.name);
        let is_alike = view.of_type == used.of_type || name.contains("k0smotron");
        is_alike && (is_renamed || view.name == name || view.name.contains('$'))
    };
    let may_install = |settings: &str| {
        let is_the_operator = ["cluster-api-operator", "capi-operator"]
            .iter()
            .any(|it| settings.contains(it));
        match is_the_operator {
            true => CHART_VALUES.iter().any(|key| settings.contains(key)),
            false => {
                !settings.contains("\"chart")
                    || ["capi", "cluster-api", name]
                        .iter()
                        .any(|it| settings.contains(it))
            }
        }
    };
    let unit = used.spot.unit;
    let mut providers = repository.facts.providers.iter();
    let mut units = repository.units.iter();
    providers.any(|it| repository.may_meet(it.held.unit, unit) && may_serve(it))
        || repository.unseen_beside(unit).any(may_install)
        || units
            .any(|(other, it)| it.is_open && it.is_build && repository.are_together(unit, *other))
        || repository.around.defined_kinds.contains(&used.kind)
}

pub fn gate_off(repository: &Repository, cx: &mut Reports) {
    let mut told = FxHashSet::default();
    for used in repository
        .facts
        .uses
        .iter()
        .filter(|_| repository.around.is_whole)
    {
        let is_its_own =
            |it: &Provider| (it.view().of_type, it.view().name) == (used.of_type, used.provider);
        if let Some(name) = used.gate
            && let Some(provider) = sole(repository, used.spot.unit, is_its_own)
            && let Some(gate) = management::gate(provider.view().product(), name, provider.release)
            && told.insert((provider.held.unit, provider.held.object.written_at(), name))
            && is_on(repository, provider, gate) == Ok(false)
        {
            let object = &provider.held.object;
            let message = format!(
                "this needs the feature gate {name}, which is off in the {} `{}`, so the {} is refused or never reconciled",
                object.kind_name, object.name, used.kind
            );
            let help = format!(
                "set `manager.featureGates.{name}: true` on the provider, or {} in its `configSecret`",
                gate.variable
            );
            cx.warn("gate-off", &used.spot, message, help)
                .related(provider.held.name().span(), "the provider");
        }
    }
}

fn is_on(repository: &Repository, provider: &Provider, gate: Gate) -> Read<bool> {
    let (view, object) = (provider.view(), &provider.held.object);
    if view.is_ranchers() || view.may_have_other_flags() {
        return Err(Skip::Unknown);
    }
    let gates = view.gates();
    if gates.get(gate.name).is_set()? {
        return gates.get(gate.name).bool();
    }
    // Before operator 0.26 the map replaces the whole flag, and the program's own default applies.
    if gates
        .entries()
        .any(|it| gate.is_on_without_flag || it.name().starts_with("All"))
    {
        return Err(Skip::Unknown);
    }
    let reference = object.spec().get("configSecret");
    if !reference.is_set()? {
        return Ok(gate.is_on);
    }
    let name = reference.get("name").str()?;
    let namespace = reference.get("namespace").filled().into_iter().next();
    let namespace = namespace.or(object.namespace.as_deref());
    let mut verdict = Err(Skip::Unknown);
    for secret in &repository.facts.variables {
        if secret.name == name
            && secret.namespace.as_deref() == namespace
            && repository.are_together(provider.held.unit, secret.unit)
        {
            let is_on = secret.get(gate.variable)?.unwrap_or(gate.is_on);
            verdict = Ok(is_on || verdict == Ok(true));
        }
    }
    verdict
}

pub fn twice(repository: &Repository, cx: &mut Reports) {
    /// Real management clusters have a dozen.
    const MOST_TRIED: usize = 512;
    let all = &repository.facts.providers;
    for (position, provider) in all.iter().enumerate() {
        let (view, held) = (provider.view(), &provider.held);
        let is_rival = |other: &&Provider| {
            let (theirs, unit) = (other.view(), other.held.unit);
            let namespaces = held
                .object
                .namespace
                .as_ref()
                .zip(other.held.object.namespace.as_ref());
            (theirs.of_type, theirs.name) == (view.of_type, view.name)
                && namespaces.is_some_and(|(a, b)| a != b)
                && (unit == held.unit || repository.is_applied(unit))
                && repository.are_together(held.unit, unit)
        };
        if let Some(first) = all[..position].iter().rev().take(MOST_TRIED).find(is_rival) {
            let message = format!(
                "another namespace has the {} `{}` too, and the operator allows one, so it installs neither",
                view.of_type.kind(),
                view.name
            );
            cx.warn("second", &held.at(held.name()), message, "delete one")
                .related(first.held.name().span(), "the other one");
        }
    }
}

pub fn contracts(repository: &Repository, cx: &mut Reports) {
    for provider in &repository.facts.providers {
        let view = provider.view();
        if let Some(core) = core(repository, provider.held.unit)
            && let (Ok(capi), Ok(release)) = (core.release, provider.release)
            && let Some(is_newer) = management::has_v1beta2_contract(view.name, release)
            && view.has_source() == Ok(false)
        {
            let (spot, name) = (provider.held.at(view.version()), view.name);
            let reported = if is_newer && capi < V1BETA2_STARTS {
                let message = format!(
                    "{name} {release} has the v1beta2 contract, which Cluster API {capi} lacks, so the operator does not install it"
                );
                let help = format!(
                    "upgrade Cluster API to {V1BETA2_STARTS} or later first, or use an older release of the provider"
                );
                cx.warn("newer-contract", &spot, message, help)
            } else if !is_newer && capi >= support::V1BETA1_ENDS {
                let message = format!(
                    "{name} {release} has the v1beta1 contract, which upstream plans to drop in Cluster API {}, so the operator would refuse the pair",
                    support::V1BETA1_ENDS
                );
                cx.warn(
                    "older-contract",
                    &spot,
                    message,
                    "upgrade the provider first",
                )
            } else {
                continue;
            };
            reported.related(core.view().version().span(), "Cluster API's version");
        }
    }
}

pub fn patch_release(repository: &Repository, cx: &mut Reports) {
    let mut told = FxHashSet::default();
    for cluster in selection::clusters(repository) {
        if let Some((kubernetes, span)) = cluster.kubernetes
            && let Some(core) = core(repository, cluster.held.unit)
            && let (Ok(capi), Ok(version)) = (core.release, core.view().whole_version())
            // `upgrade` names no patch release.
            && u64::from(capi.minor) == version.minor
            && let Some(needed) = support::first_patch(capi, kubernetes).filter(|&it| version.patch < it)
            && told.insert((core.held.unit, kubernetes))
        {
            let message = format!(
                "Cluster API supports Kubernetes {kubernetes} only from {capi}.{needed}, so machines of the Cluster `{}` may fail to join",
                cluster.held.object.name
            );
            let help = format!("upgrade Cluster API to v{capi}.{needed} or later first");
            cx.warn(
                "patch-release",
                &core.held.at(core.view().version()),
                message,
                help,
            )
            .related(span, "the Cluster's version");
        }
    }
}
