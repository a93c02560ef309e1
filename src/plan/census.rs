//! The objects of one state that have machines, in brief: one copy for each deployer that applies them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::entry::{ClusterName, Group};
use super::succession::Handle;
use crate::model::{Finding, Kind, Object, ObjectId, Part, RuleId, is_cluster_api_group};
use crate::parallel;
use crate::project::{Deployer, FileRole, Loaded, Marks, Project, Snapshot, Source, Visit};
use crate::scope::Scope;
use crate::source::Span;
use crate::view::{Machines, Size, Topology};
use crate::yaml::Node;

/// An object, and which of its unit's deployers applies this copy of it.
pub type SubjectId = (ObjectId, usize);

#[derive(Clone)]
pub struct Subject {
    pub id: SubjectId,
    pub kind: SmolStr,
    pub name: SmolStr,
    /// A Namespace stands for whole Clusters.
    pub group: Group,
    pub cluster: ClusterName,
    /// For a Cluster without a topology: none of its own.
    pub machines: Option<u64>,
    /// Its file or build.
    pub unit: Arc<Path>,
    /// The same below its deployer's own path, so that the copies of one site lie together.
    pub place: Arc<Path>,
    pub name_span: Span,
    pub deployer: Option<Arc<Deployer>>,
    pub marks: Marks,
    pub is_requested: bool,
    pub is_live: bool,
    pub is_built: bool,
    /// Of its `spec`.
    digest: u64,
}

impl Subject {
    fn of(object: &Object, index: usize, source: &Source, scope: &Scope) -> Option<Self> {
        let is_control_plane = is_cluster_api_group(&object.group)
            && Part::of(&object.kind_name) == Part::ControlPlane
            && !Part::is_template(&object.kind_name);
        let (group, cluster) = match object.kind {
            Kind::Cluster => (Group::Cluster, object.name.clone()),
            kind if Machines::KINDS.contains(&kind) && !Machines(object).is_owned() => {
                let cluster = object.spec().get("clusterName").text();
                (
                    Group::Pool(object.name.clone()),
                    Object::comparable(cluster.unwrap_or(&object.name)),
                )
            }
            _ if is_control_plane => (Group::ControlPlane, owner_name(object, scope)),
            _ if object.is_namespace() => (Group::Cluster, object.name.clone()),
            _ => return None,
        };
        // A dump also holds what the topology controller made, which its Cluster answers for.
        let is_derived = object.kind != Kind::Cluster
            && object.label("topology.cluster.x-k8s.io/owned").is_set() == Ok(true);
        if is_derived || object.name.is_empty() {
            return None;
        }
        let machines = match (&group, Topology::of(object)) {
            (Group::Cluster, Ok(topology)) => super::topology::machines(topology, scope),
            (Group::Cluster, _) => Some(0),
            _ => Size::of(object).machines(),
        };
        let unit = source.id;
        Some(Self {
            id: (ObjectId { unit, index }, 0),
            kind: object.kind_name.clone(),
            name: object.name.clone(),
            group,
            cluster: ClusterName {
                name: cluster,
                namespace: object.namespace.clone().filter(|_| !object.is_namespace()),
            },
            machines,
            unit: source.path.clone(),
            place: source.path.clone(),
            name_span: object.metadata().get("name").span(),
            deployer: None,
            marks: Marks::default(),
            is_requested: source.is_requested,
            is_live: object.is_live(),
            is_built: source.role == FileRole::Build,
            digest: object.root.get("spec").map_or(0, Node::content_hash),
        })
    }

    fn copies(self, object: &Object, source: &Source) -> Vec<Self> {
        if source.deployers.is_empty() {
            return vec![self];
        }
        let copy = |(number, deployer): (usize, &Arc<Deployer>)| Self {
            id: (self.id.0, number),
            place: match source.is_made_up() {
                true => source.path.clone(),
                false => deployer
                    .origin
                    .iter()
                    .chain(source.path.iter().skip(1))
                    .collect::<PathBuf>()
                    .into(),
            },
            marks: (deployer.tool.marks)(object),
            deployer: Some(deployer.clone()),
            ..self.clone()
        };
        source.deployers.iter().enumerate().map(copy).collect()
    }

    /// Whether it belongs to a template that nothing gives values.
    pub fn is_unfilled(&self) -> bool {
        self.deployer.is_none() && self.cluster.name.contains("${")
    }

    /// Whether it lies in a template for an engine, which cannot be applied as it is.
    pub fn is_unrendered(&self) -> bool {
        self.cluster.name.contains("{{")
    }

    /// Whether two subjects of one state may lie in one management cluster.
    pub fn shares_site_with(&self, other: &Self) -> bool {
        match (&self.deployer, &other.deployer) {
            (Some(own), Some(other)) => own.shares_site_with(other),
            _ => true,
        }
    }

    fn identity(&self) -> (&str, &str, Option<&str>) {
        (&self.kind, &self.name, self.cluster.namespace.as_deref())
    }
}

fn owner_name(control_plane: &Object, scope: &Scope) -> SmolStr {
    match (
        scope.owner(control_plane),
        control_plane.label(Machines::CLUSTER_LABEL).text(),
    ) {
        (Ok(cluster), _) => cluster.name.clone(),
        (_, Ok(name)) => Object::comparable(name),
        _ => control_plane.name.clone(),
    }
}

/// The subjects of one unit.
#[derive(Default)]
pub struct Census {
    subjects: Vec<Subject>,
    /// The unit's path, if it may hold more than could be read.
    unread: Option<Arc<Path>>,
    /// The deployers whose whole build is that unit.
    unread_by: Vec<Handle>,
    /// The unit's path, if it has a finding that says why its kustomization fails.
    known_to_fail: Option<Arc<Path>>,
    /// The deployers that fail on it.
    failures: Vec<(Handle, Finding)>,
}

impl Census {
    pub fn of(visit: &Visit) -> Self {
        Self::new(visit.source, visit.loaded, visit.scope)
    }

    fn new(source: &Source, loaded: &Loaded, scope: &Scope) -> Self {
        let mut census = Self::default();
        if !loaded.role.is_applied() {
            return census;
        }
        for (index, object) in loaded.unit.objects.iter().enumerate() {
            if let Some(subject) = Subject::of(object, index, source, scope) {
                census.subjects.extend(subject.copies(object, source));
            }
        }
        let deployers = source.deployers.iter().map(Handle::of);
        let is_ours =
            loaded.role == FileRole::Build || loaded.files.iter().all(|file| file.names_our_api());
        if source.is_requested && !loaded.unit.is_whole && is_ours {
            census.unread = Some(source.path.clone());
            if source.build.is_some() {
                census.unread_by.extend(deployers.clone());
            }
        }
        let mut found = loaded.checked.found.iter();
        if found.any(|found| found.finding.rule == RuleId::KUSTOMIZE_BUILD) {
            census.known_to_fail = Some(source.path.clone());
        }
        if let Some(failure) = loaded.build_failure() {
            census.failures = deployers
                .map(|deployer| (deployer, failure.clone()))
                .collect();
        }
        census
    }
}

/// The subjects of one state.
#[derive(Default)]
pub struct Subjects {
    pub all: Vec<Subject>,
    pub namespaces: Vec<Subject>,
    pub(super) unread: FxHashSet<Arc<Path>>,
    pub(super) unread_by: FxHashSet<Handle>,
    pub(super) known_to_fail: FxHashSet<Arc<Path>>,
    pub(super) failures: FxHashMap<Handle, Finding>,
}

impl Subjects {
    pub fn new(units: Vec<Census>) -> Self {
        let mut state = Self::default();
        for unit in units {
            state.unread.extend(unit.unread);
            state.unread_by.extend(unit.unread_by);
            state.known_to_fail.extend(unit.known_to_fail);
            state.failures.extend(unit.failures);
            state.all.extend(unit.subjects);
        }
        let is_namespace = |subject: &mut Subject| subject.kind == "Namespace";
        state.namespaces = state.all.extract_if(.., is_namespace).collect();
        state
    }

    pub fn of(state: &Snapshot) -> Self {
        let census = |position: usize| {
            let (source, loaded) = (&state.sources[position], &state.loaded[position]);
            Census::new(source, loaded, &state.scope(position))
        };
        Self::new(parallel::map_range(state.sources.len(), census))
    }

    /// The units that only repeat others: what nothing applies beside what is applied, or a build's committed output.
    pub fn renderings(&self) -> FxHashSet<Arc<Path>> {
        let deployed = self.all.iter().filter(|subject| subject.deployer.is_some());
        let deployed: FxHashSet<_> = deployed.map(Subject::identity).collect();
        let built = self.all.iter().filter(|subject| subject.is_built);
        let built: FxHashSet<_> = built
            .map(|built| (built.identity(), built.digest))
            .collect();
        let repeats = |subject: &Subject| {
            subject.deployer.is_none()
                && (deployed.contains(&subject.identity())
                    || (!subject.is_built && built.contains(&(subject.identity(), subject.digest))))
        };
        let units = self.all.chunk_by(|a, b| a.id.0.unit == b.id.0.unit);
        let copies = units.filter(|unit| unit.iter().all(repeats));
        copies.map(|unit| unit[0].unit.clone()).collect()
    }

    /// Leaves out what is no cluster of its own.
    pub fn keep_real(&mut self, renderings: &FxHashSet<Arc<Path>>, project: &Project) {
        let is_closed = project.builds.is_closed();
        self.all.retain(|subject| {
            !(renderings.contains(&subject.unit) || (is_closed && subject.is_unfilled()))
        });
    }

    /// The same for two states. A rendering that has fallen behind is still one.
    pub fn keep_real_in_both(&mut self, old: &mut Self, projects: [&Project; 2]) {
        let (mut now, mut before) = (self.renderings(), old.renderings());
        let is_still_one = |unit: &&Arc<Path>| {
            let mut states = projects.iter();
            states.all(|state| state.builds.deployers_of(unit).is_empty())
        };
        let either = now.union(&before).filter(is_still_one).cloned();
        let either: Vec<Arc<Path>> = either.collect();
        // Its source may have come or gone with the change, and it is then the only copy in one state.
        for (own, state) in [(&mut now, &*self), (&mut before, &*old)] {
            own.extend(state.with_a_twin(&either));
        }
        self.keep_real(&now, projects[0]);
        old.keep_real(&before, projects[1]);
    }

    /// Those of the units whose subjects all have a namesake elsewhere.
    fn with_a_twin(&self, units: &[Arc<Path>]) -> FxHashSet<Arc<Path>> {
        let mut units: FxHashSet<Arc<Path>> = units.iter().cloned().collect();
        let (inside, outside): (Vec<&Subject>, Vec<&Subject>) = self
            .all
            .iter()
            .partition(|subject| units.contains(&subject.unit));
        if !inside.is_empty() {
            let others: FxHashSet<_> = outside.into_iter().map(Subject::identity).collect();
            let clusters = inside
                .into_iter()
                .filter(|subject| subject.group == Group::Cluster);
            for alone in clusters.filter(|cluster| !others.contains(&cluster.identity())) {
                units.remove(&alone.unit);
            }
        }
        units
    }
}

/// The Clusters of one state, by name and by each folder above them.
pub struct Clusters<'s>(FxHashMap<(&'s str, &'s Path), Vec<&'s Subject>>);

impl<'s> Clusters<'s> {
    pub fn new(subjects: &'s [Subject]) -> Self {
        let mut clusters: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for cluster in subjects
            .iter()
            .filter(|subject| subject.group == Group::Cluster)
        {
            for folder in cluster.place.ancestors() {
                clusters
                    .entry((cluster.name.as_str(), folder))
                    .or_default()
                    .push(cluster);
            }
        }
        Self(clusters)
    }

    /// The nearest Cluster that has the name that a subject gives.
    pub fn of(&self, subject: &'s Subject) -> Option<&'s Subject> {
        let fits = |cluster: &&Subject| {
            let namespaces = [cluster, subject].map(|own| own.cluster.namespace.as_ref());
            namespaces[0].zip(namespaces[1]).is_none_or(|(a, b)| a == b)
                && cluster.shares_site_with(subject)
        };
        let near = subject
            .place
            .ancestors()
            .filter_map(|folder| self.0.get(&(subject.cluster.name.as_str(), folder)));
        near.flatten().copied().find(fits)
    }
}
