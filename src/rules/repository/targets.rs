//! References whose target no unit supplies. The cluster may have it already, so it takes evidence of a slip.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::context::Reports;
use super::facts::names::{Named, Want, family};
use super::whole::{Repository, Site};
use crate::grammar::{names, spelling};
use crate::model::Part;
use crate::scope::Key;
use crate::source::{FileId, paths};

/// Among more objects of one kind than this, a near name means nothing.
const MOST_PEERS: usize = 200;
/// Of kustomize's suffix on a generated name.
const HASH_LENGTH: usize = 10;

/// The objects of one kind.
#[derive(Default)]
struct Peers<'a> {
    by_name: FxHashMap<&'a str, Vec<&'a Named>>,
    by_place: FxHashMap<(&'a str, Option<&'a str>), Vec<&'a Named>>,
    by_unit: FxHashMap<FileId, Vec<&'a Named>>,
    all: Vec<&'a Named>,
    /// Those that nothing refers to.
    spare: Vec<&'a Named>,
    /// Those with a variable in their name.
    vague: Vec<&'a Named>,
}

struct Search<'a> {
    repository: &'a Repository,
    kinds: FxHashMap<&'a str, Peers<'a>>,
    /// Each answer takes a look at every unit, and holds for all that go to the same clusters.
    closed: RefCell<FxHashMap<Vec<&'a Site>, bool>>,
}

pub fn missing(repository: &Repository, cx: &mut Reports) {
    let facts = &repository.facts;
    if !repository.around.is_whole || facts.wants.is_empty() {
        return;
    }
    let wants = open_wants(repository);
    let search = Search::new(repository, &wants);
    for want in wants {
        if !search.is_supplied(want) {
            search.report(want, cx);
        }
    }
}

/// Leaves out the references that a plain file answers exactly. In a plain fleet that is all of them.
fn open_wants(repository: &Repository) -> Vec<&Want> {
    let facts = &repository.facts;
    let is_plain = |named: &&Named| {
        let placed = &repository.units[&named.spot.unit];
        !repository.around.is_deployed && placed.appliers.is_empty() && !placed.is_left_out
    };
    let plain = facts.named.iter().filter(is_plain);
    let plain: FxHashSet<_> = plain
        .map(|it| (&it.kind, &it.name, &it.namespace))
        .collect();
    let is_open = |want: &&Want| {
        repository.is_in_use(want.spot.unit)
            && !plain.contains(&(&want.kind, &want.name, &want.namespace))
    };
    facts.wants.iter().filter(is_open).collect()
}

impl<'a> Search<'a> {
    fn new(repository: &'a Repository, wants: &[&Want]) -> Self {
        let facts = &repository.facts;
        let used: FxHashSet<Key> = facts.used.iter().copied().collect();
        let wanted: FxHashSet<&str> = wants.iter().map(|it| family(&it.kind)).collect();
        let mut kinds: FxHashMap<&str, Peers> = FxHashMap::default();
        for named in facts
            .named
            .iter()
            .filter(|it| wanted.contains(family(&it.kind)))
        {
            let peers = kinds.entry(&named.kind).or_default();
            let place = (named.name.as_str(), named.namespace.as_deref());
            peers.by_name.entry(&named.name).or_default().push(named);
            peers.by_place.entry(place).or_default().push(named);
            peers
                .by_unit
                .entry(named.spot.unit)
                .or_default()
                .push(named);
            peers.all.push(named);
            if named.name.contains(['$', '{']) {
                peers.vague.push(named);
            }
            if !used.contains(&Key::identity(&named.kind, &named.name)) {
                peers.spare.push(named);
            }
        }
        let closed = RefCell::default();
        Self {
            repository,
            kinds,
            closed,
        }
    }

    /// The objects with a reference's name that may be in its namespace.
    fn namesakes(&self, kind: &str, want: &'a Want) -> impl Iterator<Item = &'a Named> {
        let lists = self
            .kinds
            .get(kind)
            .map(|peers| match want.namespace.as_deref() {
                None => [peers.by_name.get(want.name.as_str()), None],
                own => [own, None].map(|namespace| peers.by_place.get(&(&*want.name, namespace))),
            });
        lists.into_iter().flatten().flatten().flatten().copied()
    }

    fn is_supplied(&self, want: &'a Want) -> bool {
        let may_reach = |named: &Named| self.repository.may_meet(want.spot.unit, named.spot.unit);
        let vague = self.kinds.get(&*want.kind).map_or(&[][..], |it| &it.vague);
        let may_be_meant = |named: &&Named| {
            may_reach(named)
                && !is_hashed(want, named)
                && names::may_be_equal(&want.name, &named.name)
        };
        let mut namesakes = self.namesakes(&want.kind, want);
        namesakes.any(|named| may_reach(named) && !self.is_unlisted(named, want))
            || vague.len() > MOST_PEERS
            || vague.iter().any(may_be_meant)
    }

    /// Whether an object lies in a file that was meant to be applied along with the reference, and is not.
    fn is_unlisted(&self, named: &Named, want: &Want) -> bool {
        let repository = self.repository;
        let [file, referrer] = [&named.spot, &want.spot].map(|spot| &repository.units[&spot.unit]);
        let is_beside = referrer.is_build && paths::are_siblings(&file.path, &referrer.path);
        let is_deployed = repository.around.is_deployed && !repository.is_applied(named.spot.unit);
        // People apply identities and the like by hand, but then all of that kind.
        let is_the_exception = || self.peers_with(want).next().is_some() && !want.is_data();
        (file.is_left_out && (is_beside || is_deployed)) || (is_deployed && is_the_exception())
    }

    /// Some objects of a reference's kind that go to its management cluster.
    fn peers_with(&self, want: &Want) -> impl Iterator<Item = &'a Named> {
        let (unit, peers) = (want.spot.unit, self.kinds.get(&*want.kind));
        let all = peers.into_iter().flat_map(|it| &it.all).take(MOST_PEERS);
        all.copied()
            .filter(move |it| self.repository.are_together(unit, it.spot.unit))
    }

    fn report(&self, want: &'a Want, cx: &mut Reports) {
        let Want {
            kind, name, spot, ..
        } = want;
        let (repository, effect) = (self.repository, effect(want));
        let is_together = |named: &&Named| repository.are_together(spot.unit, named.spot.unit);
        let none = Peers::default();
        let peers = self.kinds.get(kind.as_str()).unwrap_or(&none);
        let own = peers.by_unit.get(&spot.unit).into_iter().flatten();
        if let Some(hashed) = own.take(MOST_PEERS).find(|named| is_hashed(want, named)) {
            let message = format!(
                "kustomize adds a hash to the name of the {kind} `{name}` but not to this reference, so {effect}"
            );
            let help = "set `options.disableNameSuffixHash: true` on the generator";
            cx.warn("hashed", spot, message, help)
                .related(hashed.spot.span, "it is generated here");
            return;
        }
        if kind == "Secret" {
            return;
        }
        if let Some(unlisted) = self
            .namesakes(kind, want)
            .find(|it| self.is_unlisted(it, want))
        {
            let message = format!(
                "the {kind} `{name}` is in a file that nothing applies, so unless the cluster already has it, {effect}"
            );
            let help = "list that file in a kustomization that is applied";
            cx.warn("not-listed", spot, message, help)
                .related(unlisted.spot.span, "nothing applies this");
            return;
        }
        let namesakes = peers.by_name.get(name.as_str()).into_iter().flatten();
        if let Some(other) = namesakes.copied().take(MOST_PEERS).find(is_together) {
            let [own, theirs] =
                [&want.namespace, &other.namespace].map(|it| it.as_deref().unwrap_or_default());
            let message = format!(
                "the {kind} `{name}` is sought in the namespace `{own}` and lies in `{theirs}`, so {effect}"
            );
            let help = match Part::of(kind) {
                Part::Class => {
                    format!("give `{theirs}` as the class's namespace, or move one of the two")
                }
                _ => "move one of the two, or add a copy to this namespace".to_owned(),
            };
            cx.warn("other-namespace", spot, message, help)
                .related(other.spot.span, "it is here");
            return;
        }
        let siblings = self
            .kinds
            .keys()
            .filter(|it| **it != kind && family(it) == family(kind));
        let mut siblings = siblings.flat_map(|kind| self.namesakes(kind, want).take(MOST_PEERS));
        if let Some(sibling) = siblings.find(is_together) {
            let message = format!("`{name}` is a {} and no {kind}, so {effect}", sibling.kind);
            cx.warn(
                "other-kind",
                spot,
                message,
                format!("write `kind: {}`", sibling.kind),
            )
            .related(sibling.spot.span, "it is here");
            return;
        }
        let nearest = self.nearest(want, peers);
        let supplies_the_kind = !want.is_data() && self.peers_with(want).next().is_some();
        let is_closed = || {
            let mut closed = self.closed.borrow_mut();
            let known = closed.entry(repository.sites(spot.unit).collect());
            *known.or_insert_with(|| repository.is_closed_for(spot.unit))
        };
        if nearest.is_some() || (supplies_the_kind && is_closed()) {
            let message = format!(
                "no {kind} is called `{name}` in the repository, so unless the cluster already has it, {effect}"
            );
            let help = match nearest {
                Some(nearest) => format!("the nearest name is `{}`", nearest.name),
                None => format!("add the {kind}, or name one that is there"),
            };
            let reported = cx.warn("no-target", spot, message, help);
            if let Some(nearest) = nearest {
                reported.related(nearest.spot.span, "the nearest name");
            }
        }
    }

    /// A name that is one slip away, or that of a like object which nothing else uses.
    fn nearest(&self, want: &Want, peers: &Peers<'a>) -> Option<&'a Named> {
        // It is there, though only for another management cluster.
        if peers.by_name.contains_key(want.name.as_str()) {
            return None;
        }
        let is_in_reach = |named: &&Named| {
            let namespaces = want.namespace.as_ref().zip(named.namespace.as_ref());
            namespaces.is_none_or(|(a, b)| a == b)
                && self
                    .repository
                    .are_together(want.spot.unit, named.spot.unit)
        };
        let few = |list: &[&'a Named]| {
            let list = if list.len() > MOST_PEERS { &[] } else { list };
            Vec::from_iter(list.iter().copied().filter(is_in_reach))
        };
        let likeness =
            |named: &Named| (strsim::jaro_winkler(&want.name, &named.name) * 100.0) as u32;
        let mut near = few(&peers.all);
        near.retain(|named| spelling::is_slip(&want.name, &named.name));
        // In plain files, a spare template may well be another example's.
        if self.repository.is_applied(want.spot.unit) && Part::is_template(&want.kind) {
            let has_words = |it: &Named| {
                want.name
                    .split('-')
                    .all(|word| it.name.split('-').any(|own| own == word))
            };
            near.extend(
                few(&peers.spare)
                    .into_iter()
                    .filter(|it| likeness(it) >= 85 || has_words(it)),
            );
        }
        near.into_iter().max_by_key(|named| likeness(named))
    }
}

fn is_hashed(want: &Want, named: &Named) -> bool {
    let suffix = named.name.strip_prefix(want.name.as_str());
    let is_hash = |text: &str| {
        let is_its_letter = |byte| b"2456789bcdfghkmt".contains(&byte);
        text.starts_with("${hash_")
            || (text.len() == HASH_LENGTH && text.bytes().all(is_its_letter))
    };
    want.is_data()
        && suffix
            .and_then(|it| it.strip_prefix('-'))
            .is_some_and(is_hash)
}

fn effect(want: &Want) -> &'static str {
    match Part::of(&want.kind) {
        _ if want.is_data() => "the ClusterResourceSet skips it",
        Part::Class => "nothing is ever made for this Cluster",
        _ if want.kind.ends_with("IPPool") => "no machine gets an address",
        _ => "this object waits for ever",
    }
}
