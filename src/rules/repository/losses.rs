//! The charts that a change takes from running clusters.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::facts::add_ons::AddOn;
use super::selection;
use super::whole::Repository;
use crate::model::Object;
use crate::source::{FileId, Span};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// The HelmChartProxy is gone.
    Removed,
    /// Its selector, at this place, has changed.
    Selector(Span),
    /// A Cluster's labels, at this place, have changed.
    Labels(Span),
}

/// One chart, and the Clusters that lose it for one cause.
pub struct Loss<'a> {
    /// The HelmChartProxy of the old state, and its unit there.
    pub proxy: &'a Object,
    pub unit: FileId,
    pub cause: Cause,
    pub clusters: Vec<&'a Object>,
}

fn identity(object: &Object) -> (&SmolStr, &Option<SmolStr>) {
    (&object.name, &object.namespace)
}

/// With InstallOnce the provider uninstalls nothing.
fn is_followed(proxy: &AddOn) -> bool {
    let strategy = proxy.spec().get("reconcileStrategy");
    proxy.is_chart() && (strategy.is_set() == Ok(false) || strategy.str() == Ok("Continuous"))
}

/// Of several namesakes in the new state, any may be the heir of an old object.
pub fn lost_add_ons<'a>(new: &'a Repository, old: &'a Repository) -> Vec<Loss<'a>> {
    let mut proxies: FxHashMap<_, Vec<&AddOn>> = FxHashMap::default();
    for proxy in new.facts.add_ons.iter().filter(|it| it.is_chart()) {
        // One that is now only a file is as good as gone.
        if new.is_in_use(proxy.held.unit) || !old.around.is_deployed {
            proxies
                .entry(identity(&proxy.held.object))
                .or_default()
                .push(proxy);
        }
    }
    let mut clusters: FxHashMap<_, Vec<&Object>> = FxHashMap::default();
    for cluster in selection::clusters(new).filter(|it| new.is_in_use(it.held.unit)) {
        let object = &cluster.held.object;
        clusters.entry(identity(object)).or_default().push(object);
    }
    let mut losses: BTreeMap<(usize, Cause), Vec<&Object>> = BTreeMap::new();
    for (was, position) in selection::pairs(old) {
        let (proxy, object) = (&old.facts.add_ons[position], &was.held.object);
        let is_real = !was.held.name().has_placeholder() && !proxy.held.object.is_live();
        let Some(now) = clusters
            .get(&identity(object))
            .filter(|_| is_real && is_followed(proxy))
        else {
            continue;
        };
        let keeps = |heir: &&AddOn| {
            !is_followed(heir) || now.iter().any(|it| heir.selects(it) != Ok(false))
        };
        let cause = match proxies.get(&identity(&proxy.held.object)) {
            None => Cause::Removed,
            Some(heirs) if heirs.iter().any(keeps) => continue,
            Some(heirs) if heirs[0].selects(object) == Ok(false) => {
                Cause::Selector(heirs[0].selector_field().span())
            }
            Some(_) => Cause::Labels(now[0].metadata().get("labels").span()),
        };
        losses.entry((position, cause)).or_default().push(now[0]);
    }
    let loss = |((position, cause), clusters): ((usize, Cause), _)| {
        let held = &old.facts.add_ons[position].held;
        Loss {
            proxy: &held.object,
            unit: held.unit,
            cause,
            clusters,
        }
    };
    losses.into_iter().map(loss).collect()
}
