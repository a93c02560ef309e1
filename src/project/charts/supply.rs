//! The objects that a HelmRelease names: its source, and the ConfigMaps and Secrets with its values.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use crate::expand::flux::{HelmRelease, Supplied};
use crate::expand::helm::{ChartName, Layer, Wanted, is_archive, missing_values_file};
use crate::expand::kustomize::{Kustomization, is_kustomization};
use crate::expand::places::{Places, is_pinned};
use crate::model::{Doubt, File, Finding, Object};
use crate::source::normalize;
use crate::yaml::Node;

pub const KINDS: [&str; 6] = [
    "ConfigMap",
    "Secret",
    "GitRepository",
    "HelmRepository",
    "OCIRepository",
    "HelmChart",
];

/// The name that `flux bootstrap` gives the repository that it starts from.
pub const BOOTSTRAP: &str = "flux-system";

/// An object, and the file or build that it comes from.
type Placed = (Object, Arc<Path>);

/// The objects of one build, or of all files as they are written.
#[derive(Default)]
pub struct Supply {
    objects: FxHashMap<(SmolStr, SmolStr), Vec<Placed>>,
    /// By kind, name and key: the file that a kustomization's generator puts there.
    generated: FxHashMap<[SmolStr; 3], PathBuf>,
}

impl Supply {
    pub fn add(&mut self, objects: &[Object], origin: &Arc<Path>) {
        for object in objects.iter().filter(|it| KINDS.contains(&&*it.kind_name)) {
            let named = self
                .objects
                .entry((object.kind_name.clone(), object.name.clone()));
            named.or_default().push((object.clone(), origin.clone()));
        }
    }

    /// `files` are those of a build, outermost first. An overlay's generator replaces its base's.
    pub fn add_generated(&mut self, files: &[Arc<File>], places: &Places) {
        let paths = files
            .iter()
            .rev()
            .map(|file| &*file.path)
            .filter(|it| is_kustomization(it));
        for (path, own) in
            paths.filter_map(|path| Some((path, Kustomization::read(path, places.inputs)?)))
        {
            for (field, kind) in [
                ("configMapGenerator", "ConfigMap"),
                ("secretGenerator", "Secret"),
            ] {
                for generator in own.list(field) {
                    let name = generator.text_at("name").unwrap_or_default();
                    let entries = generator.get("files").map_or(&[][..], Node::items);
                    for entry in entries.iter().filter_map(Node::as_str) {
                        let base = entry.rsplit('/').next().unwrap_or(entry);
                        let (key, file) = entry.split_once('=').unwrap_or((base, entry));
                        let file = normalize(&path.with_file_name(file));
                        self.generated
                            .insert([kind, name, key].map(SmolStr::from), file);
                    }
                }
            }
        }
    }

    /// The nearest; `None` if several that differ are equally near.
    fn find(
        &self,
        kind: &str,
        name: &str,
        namespace: Option<&str>,
        origin: &Path,
    ) -> Option<&Object> {
        let named = self
            .objects
            .get(&(kind.into(), Object::comparable(name)))?
            .iter();
        let fits = |own: &Object| {
            own.namespace
                .as_deref()
                .zip(namespace)
                .is_none_or(|(a, b)| a == b)
        };
        let nearness = |path: &Path| path.iter().zip(origin).take_while(|(a, b)| a == b).count();
        let ranked = named
            .filter(|(own, _)| fits(own))
            .map(|(own, path)| (nearness(path), own));
        let (nearest, best) = ranked.clone().max_by_key(|(nearness, _)| *nearness)?;
        let mut rivals = ranked.filter(|(nearness, _)| *nearness == nearest);
        rivals
            .all(|(_, rival)| rival.root.same_value(&best.root))
            .then_some(best)
    }

    pub fn bootstrap_urls(&self) -> impl Iterator<Item = &str> {
        let named = self
            .objects
            .get(&("GitRepository".into(), BOOTSTRAP.into()));
        named
            .into_iter()
            .flatten()
            .filter_map(|(it, _)| it.root.text_at("spec.url"))
    }
}

/// What one HelmRelease can see.
pub struct Surroundings<'a> {
    pub release: &'a HelmRelease<'a>,
    pub origin: &'a Path,
    /// Its own build's objects, and then all that are written.
    pub supplies: [&'a Supply; 2],
    pub places: &'a Places<'a>,
}

pub struct FoundChart {
    pub chart: ChartName,
    /// From `valuesFiles`.
    pub layers: Vec<Layer>,
    pub doubt: Option<Doubt>,
    pub faults: Vec<Finding>,
}

impl Surroundings<'_> {
    fn object(&self, kind: &str, name: &str, namespace: Option<&str>) -> Option<&Object> {
        let namespace = namespace.or(self.release.0.namespace.as_deref());
        let mut supplies = self.supplies.iter();
        supplies.find_map(|supply| supply.find(kind, name, namespace, self.origin))
    }

    fn referred(&self, reference: &Node) -> Option<&Object> {
        self.object(
            reference.text_at("kind")?,
            reference.text_at("name")?,
            reference.text_at("namespace"),
        )
    }

    pub fn supplied(&self, kind: &str, name: &str, key: &str) -> Option<Supplied> {
        match self.supplies[0]
            .generated
            .get(&[kind, name, key].map(SmolStr::from))
        {
            Some(path) => Some(Supplied::File(self.places.inputs.id(path))),
            None => self.object(kind, name, None).cloned().map(Supplied::Object),
        }
    }

    /// The chart, or why it cannot be had.
    pub fn chart(&self) -> Result<FoundChart, &'static str> {
        const NOT_HERE: &str = "its chart's source is not in this repository";
        let settings = match self.release.setting("chartRef") {
            Some(reference) => {
                let source = self.referred(reference).ok_or(NOT_HERE)?;
                if source.kind_name == "OCIRepository" {
                    return in_registry(&source.root).map(remote).ok_or(NOT_HERE);
                }
                source.root.get("spec")
            }
            None => self.release.setting("chart.spec"),
        };
        let settings = settings.ok_or(NOT_HERE)?;
        let name = settings.get("chart").ok_or(NOT_HERE)?;
        let reference = settings.get("sourceRef").ok_or(NOT_HERE)?;
        let source = self.referred(reference).map(|source| &source.root);
        let url = source.and_then(|source| source.at("spec.url"));
        let files = settings.get("valuesFiles").map_or(&[][..], Node::items);
        let text = name.text().unwrap_or_default();
        if reference.text_at("kind") == Some("HelmRepository") {
            let wanted = Wanted::new(
                text,
                settings.text_at("version"),
                url.and_then(Node::text),
                name.span,
            );
            let layers = files
                .iter()
                .filter_map(Node::text)
                .map(|it| Layer::OfChart(it.into()));
            return Ok(FoundChart {
                layers: layers.collect(),
                ..remote(wanted)
            });
        }
        let is_bootstrap = reference.text_at("name") == Some(BOOTSTRAP);
        let may_be_own = is_bootstrap || self.places.is_own(url) != Some(false);
        let found = self
            .places
            .find(text, self.origin)
            .filter(|_| may_be_own && !name.is_unknown());
        let is_chart =
            |path: &Path| is_archive(path) || self.places.paths.contains(&path.join("Chart.yaml"));
        let folder = found
            .filter(|folder| is_chart(&folder.path))
            .ok_or(NOT_HERE)?;
        let mut revisions = source
            .and_then(|it| it.at("spec.ref"))
            .into_iter()
            .flat_map(Node::entries);
        let is_pinned =
            revisions.any(|it| it.key != "branch" && it.value.text().is_some_and(is_pinned));
        let mut own = FoundChart {
            chart: ChartName::Local(folder.path),
            layers: Vec::new(),
            doubt: is_pinned.then_some(Doubt::OtherRevision),
            faults: Vec::new(),
        };
        let may_be_missing = settings
            .get("ignoreMissingValuesFiles")
            .and_then(Node::as_bool)
            == Some(true);
        for entry in files {
            let path = normalize(
                &folder
                    .root
                    .join(entry.text().unwrap_or_default().trim_start_matches('/')),
            );
            let is_there = path.starts_with(&folder.root) && self.places.inputs.is_file(&path);
            match (is_there, entry.is_unknown()) {
                (true, _) => own.layers.push(Layer::File(self.places.inputs.id(&path))),
                (false, false) if may_be_missing => {}
                (false, is_unknown) => {
                    own.faults
                        .extend((!is_unknown).then(|| missing_values_file(entry.span)));
                    own.layers.push(Layer::Unseen(Default::default()));
                }
            }
        }
        Ok(own)
    }
}

fn remote(wanted: Wanted) -> FoundChart {
    FoundChart {
        chart: ChartName::Remote(wanted),
        layers: Vec::new(),
        doubt: None,
        faults: Vec::new(),
    }
}

/// The chart of an OCIRepository.
fn in_registry(source: &Node) -> Option<Wanted> {
    let url = source.at("spec.url")?;
    let (registry, name) = url.text()?.rsplit_once('/')?;
    let version = source
        .text_at("spec.ref.semver")
        .or(source.text_at("spec.ref.tag"));
    Some(Wanted::new(
        name,
        version.filter(|it| *it != "latest"),
        Some(registry),
        url.span,
    ))
}
