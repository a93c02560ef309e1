//! Gathers each unit's facts, says where they are applied, and runs the repository's rules on them.

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::format_smolstr;

use crate::check::{Checked, Found, waiver};
use crate::project::{Deployer, FileRole, Loaded, Project, Snapshot, Source};
use crate::rules::repository::{Applier, Facts, Noter, Placement, Repository, Site, Surroundings};
use crate::rules::{Context, Registry};
use crate::scope::Scope;
use crate::source::{FileId, Span};
use crate::yaml::Node;

/// What one unit leaves for the repository's rules.
pub struct Noted {
    unit: FileId,
    facts: Facts,
    placement: Placement,
    /// Each object that has the annotation, as its build leaves it, by the place where it is written.
    waivers: Vec<(Span, Node)>,
}

pub fn noter(source: &Source, loaded: &Loaded, project: &Project) -> Option<Noter> {
    let is_applied = !source.deployers.is_empty();
    (loaded.role.is_applied()).then(|| Noter::new(source.id, project.interests(), is_applied))
}

impl Noted {
    /// `noter` has seen what the unit's classes make, and `checked` is what the unit's own rules have found.
    pub fn new(
        mut noter: Noter,
        source: &Source,
        loaded: &Loaded,
        cx: &Context,
        checked: &Checked,
        project: &Project,
    ) -> Option<Self> {
        let objects = &loaded.unit.objects;
        let is_build = loaded.role == FileRole::Build;
        let is_ours = || is_build || loaded.files.iter().any(|file| file.names_our_api());
        let is_open = !loaded.unit.is_whole && is_ours();
        if objects.is_empty() && !is_open {
            return None;
        }
        let mut waivers = Vec::new();
        for object in objects {
            // No deployer overwrites an object that is marked so, and none fights over it.
            let is_frozen = source
                .deployers
                .iter()
                .any(|by| (by.tool.marks)(object).is_frozen);
            noter.object(object, is_frozen, cx);
            waivers.extend(
                waiver::annotation(&object.root).map(|list| (object.written_at(), list.clone())),
            );
        }
        let mut facts = noter.facts;
        let reported: FxHashSet<Span> = checked.found.iter().map(|it| it.finding.span).collect();
        facts.forget_wants(|span| reported.contains(&span));
        facts.keep_wants_of(|kind| project.may_have_kind(kind));
        let placement = Placement {
            path: source.path.clone(),
            appliers: Vec::new(),
            is_build,
            is_left_out: false,
            has_cluster: facts.has_cluster(),
            is_open,
        };
        Some(Self {
            unit: source.id,
            facts,
            placement,
            waivers,
        })
    }

    /// With no rule run, and so with no class expanded. That is enough to follow add-ons through a change.
    pub fn of_unchecked(
        source: &Source,
        loaded: &Loaded,
        scope: &Scope,
        project: &Project,
    ) -> Option<Self> {
        if !project.interests().add_ons {
            return None;
        }
        let sources = |id| project.store.parsed(id).ok();
        let scope = scope.with_home(&loaded.unit);
        let cx = Context::new(&scope, *source.versions, &sources);
        Self::new(
            noter(source, loaded, project)?,
            source,
            loaded,
            &cx,
            &Checked::default(),
            project,
        )
    }
}

#[derive(Default)]
pub struct Gathered {
    pub repository: Repository,
    waivers: FxHashMap<FileId, Vec<(Span, Node)>>,
}

impl Gathered {
    pub fn new(units: impl IntoIterator<Item = Noted>, project: &Project) -> Self {
        let mut gathered = Self::default();
        units.into_iter().for_each(|noted| gathered.add(noted));
        gathered.finish(project)
    }

    /// Units may come in any order.
    pub fn add(&mut self, noted: Noted) {
        self.repository.facts.append(noted.facts);
        self.repository.units.insert(noted.unit, noted.placement);
        if !noted.waivers.is_empty() {
            self.waivers.insert(noted.unit, noted.waivers);
        }
    }

    pub fn finish(mut self, project: &Project) -> Self {
        let kustomizations = project.graph.kustomizations();
        let listing: FxHashSet<&Path> = kustomizations.filter_map(Path::parent).collect();
        for placed in self.repository.units.values_mut() {
            let deployers = project.builds.deployers_of(&placed.path);
            placed.appliers = deployers.iter().map(|it| applier(it, project)).collect();
            let is_beside_a_list = || placed.path.parent().is_some_and(|it| listing.contains(it));
            placed.is_left_out = !listing.is_empty()
                && !placed.is_build
                && deployers.is_empty()
                && is_beside_a_list();
        }
        let positions = positions(project);
        self.repository.facts.sort_by_unit(&|unit| positions[&unit]);
        self.repository.around = surroundings(project);
        self
    }

    /// Each finding has the position of its unit.
    pub fn check(
        &self,
        old: Option<&Repository>,
        registry: &Registry,
        project: &Project,
    ) -> Vec<Found> {
        let reported = registry.check_repository(&self.repository, old);
        if reported.is_empty() {
            return Vec::new();
        }
        let positions = positions(project);
        let mut all = Vec::new();
        for reported in reported {
            let waivers = self.waivers.get(&reported.unit).into_iter().flatten();
            let mut own =
                waivers.filter(|(root, _)| reported.owners.iter().any(|it| root.contains(*it)));
            all.push(Found {
                unit: positions[&reported.unit],
                waived_by: own.find_map(|(_, list)| waiver::in_list(list, reported.finding.rule)),
                ..reported.finding.into()
            });
        }
        all
    }
}

fn positions(project: &Project) -> FxHashMap<FileId, usize> {
    let sources = project.sources().iter().enumerate();
    sources.map(|(at, it)| (it.id, at)).collect()
}

fn site(deployer: &Deployer, project: &Project) -> Site {
    let top = deployer.lineage().last().unwrap_or(deployer);
    let file = project.store.path(top.name_span.file);
    let beside = || {
        file.as_deref()
            .and_then(Path::parent)
            .map_or(top.origin.clone(), Into::into)
    };
    Site {
        folder: deployer.management.clone().unwrap_or_else(beside),
        is_rooted: deployer.management.is_some(),
        destination: deployer.destination.clone(),
    }
}

fn applier(deployer: &Deployer, project: &Project) -> Applier {
    Applier {
        site: site(deployer, project),
        title: format_smolstr!("{} `{}`", deployer.kind, deployer.name),
        namespace: deployer.namespace.clone(),
        name_span: deployer.name_span,
        is_suspended: deployer.is_suspended,
    }
}

fn surroundings(project: &Project) -> Surroundings {
    let deployers = &project.builds.deployers;
    let unseen = deployers.iter().filter(|it| it.unfollowed.is_some());
    let settings = |deployer: &Deployer| {
        let own = deployer.settings.first().and_then(|root| root.get("spec"));
        own.map_or(String::new(), |spec| {
            spec.to_json().to_string().to_lowercase()
        })
    };
    let mut destinations = Vec::from_iter(deployers.iter().filter_map(|it| it.destination.clone()));
    destinations.sort();
    destinations.dedup();
    Surroundings {
        is_whole: project.is_whole,
        is_deployed: project.builds.is_closed(),
        unseen: unseen.map(|it| (site(it, project), settings(it))).collect(),
        destinations,
        defined_kinds: project.defined_kinds(),
    }
}

/// What a plan needs of one state.
pub fn of_snapshot(state: &Snapshot) -> Repository {
    let noted = |position| {
        let (source, loaded) = (&state.sources[position], &state.loaded[position]);
        Noted::of_unchecked(source, loaded, &state.scope(position), state.project)
    };
    Gathered::new((0..state.sources.len()).filter_map(noted), state.project).repository
}
