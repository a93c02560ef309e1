//! Finds each Application and HelmRelease as it reaches a cluster. An overlay, a Flux Kustomization or
//! another Application often sets its values, so they are built too, from the outermost inward.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use super::facts;
use super::shelf::{Planned, Shelf, past_limit};
use super::supply::{Supply, Surroundings};
use crate::expand::argo::{self, Application, Manifests, Source};
use crate::expand::flux::{HelmRelease, Supplied};
use crate::expand::helm::{Bundle, ChartName, Cluster, Release, Wanted};
use crate::expand::kustomize::{Built, Reader};
use crate::expand::places::Places;
use crate::limits;
use crate::model::{Finding, Object};
use crate::project::build::add_each_file;
use crate::project::deployer::Deployer;
use crate::project::store::Store;
use crate::source::Span;
use crate::yaml::Node;

/// What the deployers of one build have in common.
#[derive(Clone)]
pub struct Home {
    /// Their own file, or the build that yields them.
    pub origin: Arc<Path>,
    pub parent: Option<Arc<Deployer>>,
    /// What has a say in the deployers above them.
    pub inherited: Arc<[Span]>,
    pub supply: Arc<Supply>,
    /// The text of the ApplicationSet that made them, which may read their files of values.
    pub generator: Option<SmolStr>,
    pub depth: usize,
}

impl Home {
    pub fn new(origin: &Path) -> Self {
        Self {
            origin: origin.into(),
            parent: None,
            inherited: Arc::default(),
            supply: Arc::default(),
            generator: None,
            depth: 0,
        }
    }
}

pub type Pending = (Object, Home);

/// All that one outermost deployer leads to.
#[derive(Default)]
pub struct Findings {
    pub deployers: Vec<Arc<Deployer>>,
    pub releases: Vec<Planned>,
    pub folders: Vec<(PathBuf, Manifests, Arc<Deployer>, Vec<Span>)>,
    pub wanted: Vec<Wanted>,
    /// The releases whose chart lies in another repository.
    pub elsewhere: Vec<Span>,
    pub faults: Vec<Finding>,
    /// The files of values that go to charts which are not at hand.
    pub foreign_values: Vec<crate::source::FileId>,
}

pub struct Search<'a> {
    pub store: &'a Store<'a>,
    pub places: &'a Places<'a>,
    /// Gives builds only the files that hold deployers or what those name.
    pub reader: &'a dyn Reader,
    pub written: &'a Supply,
    pub shelf: Shelf<'a>,
    /// Where the deployers are written that another applies.
    pub managed: FxHashSet<Span>,
    pub taken_paths: FxHashSet<PathBuf>,
    pub first_past_limit: Option<Span>,
}

pub fn is_deployer(object: &Object) -> bool {
    argo::is_application(object)
        || argo::is_application_set(object)
        || HelmRelease::of(object).is_some()
}

fn name_span(object: &Object) -> Span {
    object.root.at("metadata.name").unwrap_or(&object.root).span
}

/// One deployer that is being followed.
struct Current<'a> {
    object: &'a Object,
    home: &'a Home,
    path: PathBuf,
    inputs: Vec<Span>,
}

impl Search<'_> {
    /// The deployers among a build's objects.
    pub fn take_in(&self, built: Built, mut home: Home) -> Vec<Pending> {
        let mut objects = built.unit.objects;
        if objects.iter().any(|it| HelmRelease::of(it).is_some()) {
            let mut supply = Supply::default();
            supply.add(&objects, &home.origin);
            supply.add_generated(&built.files, self.places);
            home.supply = Arc::new(supply);
        }
        objects.retain(is_deployer);
        objects
            .into_iter()
            .map(|object| (object, home.clone()))
            .collect()
    }

    /// Follows one outermost deployer, and those that it applies in turn.
    pub fn descend(&mut self, outermost: Pending) -> Findings {
        let mut found = Findings::default();
        let top = outermost.0.root.span;
        let mut seen = FxHashSet::default();
        let mut queue = VecDeque::from([outermost]);
        while let Some((object, home)) = queue.pop_front() {
            if self.taken_paths.len() >= limits::RELEASES || home.depth > limits::CHART_DEPTH {
                self.first_past_limit.get_or_insert(name_span(&object));
                continue;
            }
            // An Application may well apply itself, or one above it.
            let destination = home.parent.as_ref().and_then(|it| it.destination.clone());
            let identity = (
                object.kind_name.clone(),
                object.namespace.clone(),
                object.name.clone(),
            );
            if !seen.insert((identity, destination))
                || (home.depth > 0 && object.root.span == top && home.generator.is_none())
            {
                continue;
            }
            let mut inputs = vec![name_span(&object)];
            add_each_file(&object.root, &mut inputs);
            inputs.extend(home.inherited.iter());
            let current = Current {
                path: self.path_for(&object, &home.origin),
                object: &object,
                home: &home,
                inputs,
            };
            let children = match HelmRelease::of(&object) {
                Some(release) => self.helm_release(&release, current, &mut found),
                None if argo::is_application(&object) => self.application(current, &mut found),
                None => self.application_set(current, &mut found),
            };
            let written = children.iter().filter(|(_, home)| home.generator.is_none());
            let written = written.map(|(child, _)| child.root.span);
            self.managed.extend(written.filter(|it| *it != top));
            queue.extend(children);
        }
        found
    }

    /// A path at which no file can lie, and that is the same in an earlier state.
    fn path_for(&mut self, object: &Object, origin: &Path) -> PathBuf {
        let namespace = object.namespace.as_deref().unwrap_or("default");
        let mut name = format!("{namespace}.{}", object.name).replace(['/', '\\'], "-");
        while !self.taken_paths.insert(origin.join(&name)) {
            name = format!("{name}.{}", self.taken_paths.len());
        }
        origin.join(name)
    }

    fn application_set(&mut self, current: Current, found: &mut Findings) -> Vec<Pending> {
        let deployer = Arc::new(current.deployer(facts::application_set));
        found.deployers.push(deployer.clone());
        let home = Home {
            generator: Some(current.object.root.to_json().to_string().into()),
            ..current.below(&deployer)
        };
        let generated = argo::generate(current.object, &current.home.origin, self.places);
        let pending = |made: argo::Generated| {
            let inherited = [&current.inputs[..], &made.inputs].concat().into();
            (
                made.application,
                Home {
                    inherited,
                    ..home.clone()
                },
            )
        };
        generated.into_iter().map(pending).collect()
    }

    fn application(&mut self, current: Current, found: &mut Findings) -> Vec<Pending> {
        let mut deployer = current.deployer(facts::application);
        let application = Application {
            object: current.object,
            origin: &current.home.origin,
            places: self.places,
        };
        let (mut releases, mut folders) = (Vec::new(), Vec::new());
        for (position, source) in application.sources().into_iter().enumerate() {
            let path = match position {
                0 => current.path.clone(),
                _ => current.path.join(position.to_string()),
            };
            match source {
                Source::Unfollowed(why) => deployer.unfollowed = Some(why),
                Source::Manifests(manifests) => folders.push((path, manifests)),
                Source::Chart(own) => {
                    let Some(bundle) = self.bundle(&own.chart, &own.layers, &mut deployer, found)
                    else {
                        continue;
                    };
                    let release = Release {
                        name: own.name,
                        layers: own.layers,
                        cluster: Cluster::Described,
                        doubt: own.doubt,
                        faults: own.faults,
                        ..current.release(bundle, own.namespace.as_ref())
                    };
                    releases.push(Planned {
                        namespace: current
                            .object
                            .root
                            .at("spec.destination.namespace")
                            .cloned(),
                        inputs: own.inputs,
                        ..Planned::new(path, release)
                    });
                }
            }
        }
        let deployer = Arc::new(deployer);
        let mut children = self.add_releases(releases, &deployer, &current, found);
        for (path, manifests) in folders {
            let home = Home {
                origin: path.as_path().into(),
                ..current.below(&deployer)
            };
            children.extend(self.take_in(manifests.build(self.reader), home));
            found
                .folders
                .push((path, manifests, deployer.clone(), current.inputs.clone()));
        }
        children
    }

    fn helm_release(
        &mut self,
        own: &HelmRelease,
        mut current: Current,
        found: &mut Findings,
    ) -> Vec<Pending> {
        let mut deployer = current.deployer(facts::helm_release);
        let surroundings = Surroundings {
            release: own,
            origin: &current.home.origin,
            supplies: [&current.home.supply, self.written],
            places: self.places,
        };
        let mut suppliers = Vec::new();
        let layers = own.layers(self.places, &mut |kind, name, key| {
            let supplied = surroundings.supplied(kind, name, key)?;
            if let Supplied::Object(object) = &supplied {
                add_each_file(&object.root, &mut suppliers);
            }
            Some(supplied)
        });
        current.inputs.extend(&suppliers);
        let mut releases = Vec::new();
        match surroundings.chart() {
            Err(why) => {
                deployer.unfollowed = Some(why);
                found.elsewhere.push(deployer.name_span);
            }
            Ok(chart) => {
                if let Some(bundle) = self.bundle(&chart.chart, &layers, &mut deployer, found) {
                    let mut release = Release {
                        name: own.name(),
                        replaces_defaults: chart.layers.len(),
                        layers: [chart.layers, layers].concat(),
                        doubt: chart.doubt,
                        faults: chart.faults,
                        ..current.release(bundle, own.namespace())
                    };
                    // Several releases may read one ConfigMap.
                    let others = suppliers.iter().map(|it| it.file);
                    release
                        .shared_files
                        .extend(others.filter(|it| *it != deployer.name_span.file));
                    let post_rendering = own.post_rendering();
                    let holder = post_rendering
                        .as_ref()
                        .and_then(|it| self.store.parsed(it.span.file).ok());
                    releases.push(Planned {
                        namespace: own.namespace().cloned(),
                        patched_by: post_rendering.zip(holder),
                        ..Planned::new(current.path.clone(), release)
                    });
                }
            }
        }
        self.add_releases(releases, &Arc::new(deployer), &current, found)
    }

    fn bundle(
        &mut self,
        chart: &ChartName,
        layers: &[crate::expand::helm::Layer],
        deployer: &mut Deployer,
        found: &mut Findings,
    ) -> Option<Arc<Bundle>> {
        match (self.shelf.get(chart), chart) {
            (Some(Ok(bundle)), _) => {
                if !bundle.wanted.is_empty() && !bundle.names_our_api {
                    deployer.unfollowed =
                        Some("its chart depends on one that was not given with --charts");
                    found.wanted.extend(bundle.wanted.iter().cloned());
                }
                return Some(bundle);
            }
            (Some(Err(fault)), _) => {
                deployer.unfollowed = Some("its chart cannot be read");
                found.elsewhere.push(deployer.name_span);
                found.faults.extend(past_limit(&fault, deployer.name_span));
            }
            (None, ChartName::Remote(wanted)) => {
                deployer.unfollowed = Some("its chart was not given with --charts");
                found.wanted.push(wanted.clone());
            }
            (None, ChartName::Local(_)) => {}
        }
        found
            .foreign_values
            .extend(layers.iter().filter_map(|it| it.file()));
        None
    }

    /// Gives the deployers that the releases make.
    fn add_releases(
        &mut self,
        releases: Vec<Planned>,
        deployer: &Arc<Deployer>,
        current: &Current,
        found: &mut Findings,
    ) -> Vec<Pending> {
        found.deployers.push(deployer.clone());
        let mut children = Vec::new();
        for mut planned in releases {
            planned.deployer = Some(deployer.clone());
            planned.inputs.extend(&current.inputs);
            if planned.release.bundle.may_deploy {
                let build = planned.clone().into_build(self.store);
                let chart = planned
                    .release
                    .bundle
                    .files
                    .iter()
                    .map(|id| Span::new(*id, 0, 0));
                let home = Home {
                    origin: planned.path.as_path().into(),
                    inherited: build.inputs().iter().copied().chain(chart).collect(),
                    ..current.below(deployer)
                };
                let built = build.run(self.store);
                // Every deployer in it points into this text.
                built.files.first().map(|text| self.store.keep(text));
                children.extend(self.take_in(built, home));
            }
            found.releases.push(planned);
        }
        children
    }
}

impl Current<'_> {
    fn deployer(&self, facts: fn(&Object, Option<Arc<Deployer>>) -> Deployer) -> Deployer {
        Deployer {
            origin: self.path.as_path().into(),
            ..facts(self.object, self.home.parent.clone())
        }
    }

    fn below(&self, deployer: &Arc<Deployer>) -> Home {
        Home {
            parent: Some(deployer.clone()),
            inherited: self.inputs.as_slice().into(),
            depth: self.home.depth + 1,
            ..Home::new(&self.path)
        }
    }

    fn release(&self, bundle: Arc<Bundle>, namespace: Option<&Node>) -> Release {
        let place = name_span(self.object);
        Release {
            namespace: namespace.cloned().unwrap_or(Node::unknown(place)),
            other_reader: self.home.generator.clone(),
            ..Release::new(bundle, place, place)
        }
    }
}
