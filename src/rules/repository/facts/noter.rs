//! Takes the facts from a unit's objects, and from those that its classes make.

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use super::add_ons::{AddOn, Resource};
use super::clusters::{Cluster, Parts};
use super::names::{Named, Want, has_family};
use super::pools::{self, Draw, Pool};
use super::providers::{Provider, Use, Variables};
use crate::model::{Field, Kind, Object, Part, Read, is_cluster_api_group};
use crate::rules::Context;
use crate::scope::Key;
use crate::source::{FileId, Span};
use crate::view::{Machines, Reference, Size, Topology};

/// The kinds in a repository that call for more facts than names and endpoints.
#[derive(Clone, Copy, Default)]
pub struct Interests {
    pub add_ons: bool,
    pub resource_sets: bool,
    pub pools: bool,
    pub providers: bool,
}

impl Interests {
    pub fn of(has_kind: &dyn Fn(&str) -> bool) -> Self {
        let resource_sets = has_kind(Kind::ClusterResourceSet.name());
        Self {
            add_ons: resource_sets || has_kind(AddOn::CHART_PROXY),
            resource_sets,
            pools: pools::KINDS.iter().any(|kind| has_kind(kind)),
            providers: Provider::KINDS.iter().any(|kind| has_kind(kind)),
        }
    }
}

#[derive(Default)]
pub struct Facts {
    pub named: Vec<Named>,
    pub wants: Vec<Want>,
    /// What any reference names.
    pub used: Vec<Key>,
    pub clusters: Vec<Cluster>,
    pub add_ons: Vec<AddOn>,
    pub resources: Vec<Resource>,
    pub pools: Vec<Pool>,
    pub draws: Vec<Draw>,
    /// The pools that a claim in the repository takes an address from.
    pub claimed: Vec<SmolStr>,
    pub providers: Vec<Provider>,
    pub variables: Vec<Variables>,
    pub uses: Vec<Use>,
}

impl Facts {
    pub fn append(&mut self, other: Self) {
        self.named.extend(other.named);
        self.wants.extend(other.wants);
        self.used.extend(other.used);
        self.clusters.extend(other.clusters);
        self.add_ons.extend(other.add_ons);
        self.resources.extend(other.resources);
        self.pools.extend(other.pools);
        self.draws.extend(other.draws);
        self.claimed.extend(other.claimed);
        self.providers.extend(other.providers);
        self.variables.extend(other.variables);
        self.uses.extend(other.uses);
    }

    /// Units are checked in any order, and a report must not depend on that.
    pub fn sort_by_unit(&mut self, position: &dyn Fn(FileId) -> usize) {
        self.named.sort_by_cached_key(|it| position(it.spot.unit));
        self.wants.sort_by_cached_key(|it| position(it.spot.unit));
        self.clusters.sort_by_cached_key(|it| position(it.unit));
        self.add_ons.sort_by_cached_key(|it| position(it.held.unit));
        self.resources
            .sort_by_cached_key(|it| position(it.spot.unit));
        self.pools.sort_by_cached_key(|it| position(it.spot.unit));
        self.draws.sort_by_cached_key(|it| position(it.unit));
        self.providers
            .sort_by_cached_key(|it| position(it.held.unit));
        self.variables.sort_by_cached_key(|it| position(it.unit));
        self.uses.sort_by_cached_key(|it| position(it.spot.unit));
    }

    /// With no object of a reference's kind anywhere, nothing shows that the reference is a slip.
    pub fn keep_wants_of(&mut self, has_kind: impl Fn(&str) -> bool) {
        self.wants
            .retain(|want| want.is_data() || has_family(&want.kind, &has_kind));
    }

    pub fn has_cluster(&self) -> bool {
        !self.clusters.is_empty()
    }

    /// Leaves a reference to the rule that has reported it already.
    pub fn forget_wants(&mut self, is_reported: impl Fn(Span) -> bool) {
        self.wants.retain(|want| !is_reported(want.spot.span));
    }
}

pub struct Noter {
    unit: FileId,
    interests: Interests,
    /// Some deployer applies the unit.
    is_applied: bool,
    /// The Clusters that have been noted along with what their class makes.
    expanded: FxHashSet<Span>,
    pub facts: Facts,
}

impl Noter {
    pub fn new(unit: FileId, interests: Interests, is_applied: bool) -> Self {
        Self {
            unit,
            interests,
            is_applied,
            expanded: FxHashSet::default(),
            facts: Facts::default(),
        }
    }

    /// A Cluster with the objects that its class makes, each with the replica count that it serves.
    pub fn topology(&mut self, cluster: &Object, made: &[(&Object, Field)], cx: &Context) {
        // With several classes to choose from, nothing that one of them makes is certain.
        if cx.scope.has_choices() || !self.expanded.insert(cluster.written_at()) {
            return;
        }
        let find = |part| {
            let mut objects = made.iter().map(|(object, _)| *object);
            objects.find(|object| Part::of(&object.kind_name) == part)
        };
        let parts = Parts {
            infrastructure: find(Part::InfrastructureCluster),
            control_plane: find(Part::ControlPlane),
        };
        self.cluster(cluster, parts);
        for &(object, replicas) in made {
            self.references(object, cx);
            if self.interests.pools && object.kind_name.ends_with("MachineTemplate") {
                let count = replicas.int().map_or(0, i64::unsigned_abs);
                self.draws(cluster, replicas, count, &cluster.name, object);
            }
        }
    }

    /// `is_frozen` says that its deployer never updates it.
    pub fn object(&mut self, object: &Object, is_frozen: bool, cx: &Context) {
        if object.name.is_empty() {
            return;
        }
        let (unit, facts) = (self.unit, &mut self.facts);
        if object.group.is_empty() && ["ConfigMap", "Secret"].contains(&&*object.kind_name) {
            if self.interests.resource_sets {
                facts.named.push(Named::of(unit, object, false));
                facts.resources.push(Resource::of(unit, object));
            }
            if self.interests.providers && object.kind == Kind::Secret {
                facts.variables.push(Variables::of(unit, object));
            }
        }
        if self.interests.providers {
            facts.providers.extend(Provider::of(unit, object, cx));
        }
        if !is_cluster_api_group(&object.group) && !object.has_schema || object.kind.is_node_file()
        {
            return;
        }
        if self.is_applied || Named::may_be_a_target(object) {
            facts
                .named
                .push(Named::of(unit, object, self.is_applied && !is_frozen));
        }
        if self.interests.add_ons {
            facts.add_ons.extend(AddOn::of(unit, object));
        }
        self.references(object, cx);
        if object.kind == Kind::Cluster && !self.expanded.contains(&object.written_at()) {
            self.plain_cluster(object, cx);
        }
        if self.interests.pools {
            self.facts.pools.extend(Pool::of(unit, object));
            let _ = self.machines(object, cx);
            if object.kind == Kind::IPAddressClaim {
                let pool = object.spec().at("poolRef.name").text();
                self.facts.claimed.extend(pool.map(SmolStr::from));
            }
        }
    }

    fn references(&mut self, object: &Object, cx: &Context) {
        let facts = &mut self.facts;
        Want::all_in(self.unit, object, cx, &mut facts.wants, &mut facts.used);
        if self.interests.providers {
            Use::all_in(self.unit, object, &mut facts.uses);
        }
    }

    fn plain_cluster(&mut self, cluster: &Object, cx: &Context) {
        let part = |key| {
            let reference = Reference(cluster.spec().get(key));
            let (first, others) = cx.scope.for_each_choice(|| cx.scope.target(reference));
            first.into_iter().find(|_| others.is_empty())
        };
        let parts = match Topology::of(cluster) {
            Ok(_) if !cluster.is_live() => Parts::default(),
            _ => Parts {
                infrastructure: part("infrastructureRef"),
                control_plane: part("controlPlaneRef"),
            },
        };
        self.cluster(cluster, parts);
    }

    fn cluster(&mut self, cluster: &Object, parts: Parts) {
        let is_detailed = self.interests.add_ons || self.interests.providers;
        let noted = Cluster::of(self.unit, cluster, parts, is_detailed);
        self.facts.clusters.push(noted);
        if let (true, Some(infrastructure)) = (self.interests.pools, parts.infrastructure) {
            let pools = Pool::of_proxmox(self.unit, cluster, infrastructure);
            self.facts.pools.extend(pools);
        }
    }

    /// The addresses that a control plane or a MachineDeployment takes.
    fn machines(&mut self, maker: &Object, cx: &Context) -> Read<()> {
        let (reference, cluster) = match maker.kind {
            Kind::MachineDeployment => (
                Machines(maker).infrastructure(),
                Object::comparable(maker.spec().get("clusterName").text()?),
            ),
            _ if Part::of(&maker.kind_name) == Part::ControlPlane => (
                Reference::provider_machines(maker)?,
                cx.scope.owner(maker)?.name.clone(),
            ),
            _ => return Ok(()),
        };
        let (template, others) = cx.scope.for_each_choice(|| cx.scope.target(reference));
        if others.is_empty() {
            let size = Size::of(maker);
            let count = size.machines().unwrap_or(0);
            self.draws(maker, size.replicas, count, &cluster, template?);
        }
        Ok(())
    }

    fn draws(
        &mut self,
        by: &Object,
        replicas: Field,
        count: u64,
        cluster: &str,
        template: &Object,
    ) {
        let draws = pools::sources(template, cluster).into_iter();
        self.facts.draws.extend(draws.map(|source| Draw {
            unit: self.unit,
            maker: Key::of(by),
            namespace: by.namespace.clone(),
            replicas: replicas.span(),
            count,
            source,
        }));
    }
}
