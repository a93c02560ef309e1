//! A chart with its subcharts, read once for all its releases.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use smol_str::SmolStr;

use super::chart::{CHART_FILE, Chart, Dependency, Wanted};
use super::compiled::{Compiled, Source};
use super::package::{Budget, Fault, Offer, Package, is_archive, is_read_by_helm};
use super::schema::Schema;
use crate::expand::made::Inputs;
use crate::limits;
use crate::model::File;
use crate::source::{FileId, Text, normalize};
use crate::template::Attachment;
use crate::yaml::{Node, Problem, ProblemKind};

pub struct Bundle {
    pub root: Chart,
    pub templates: Vec<Source>,
    /// The user's own files that are part of it.
    pub files: Arc<[FileId]>,
    /// Those of them that are templates or settings, and so no manifests.
    pub consumed: Vec<FileId>,
    pub foreign: Vec<Arc<Path>>,
    /// The folders of the charts in it.
    pub folders: Vec<Arc<Path>>,
    pub wanted: Vec<Wanted>,
    /// The kinds that its templates spell out.
    pub kinds: BTreeSet<SmolStr>,
    /// Its files that a release may name as values, if it is not the user's own.
    pub other_values: Vec<(String, Node)>,
    /// The syntax errors in its settings.
    pub problems: Vec<Problem>,
    /// Its text names a Cluster API or kubeadm version.
    pub names_our_api: bool,
    /// Its text names what deploys further charts.
    pub may_deploy: bool,
    compiled: OnceLock<Compiled>,
}

impl Bundle {
    /// A folder or an archive of the repository.
    pub fn at(path: &Path, inputs: &dyn Inputs, offers: &[Offer]) -> Result<Self, Fault> {
        let package = read_package(path, inputs)?;
        let mut loader = Loader::new(inputs, offers);
        if is_archive(path) {
            loader.foreign.push(path.into());
            loader.files.push(inputs.id(path));
        }
        loader.finish(&package)
    }

    pub fn offered(offer: &Offer, inputs: &dyn Inputs, offers: &[Offer]) -> Result<Self, Fault> {
        let mut loader = Loader::new(inputs, offers);
        loader.foreign.push(offer.package.path.as_path().into());
        loader.finish(&offer.package)
    }

    /// Its templates are parsed when the first release needs them.
    pub fn compiled(&self) -> &Compiled {
        self.compiled.get_or_init(|| Compiled::new(&self.templates))
    }

    pub fn is_library(&self) -> bool {
        self.root.is_library()
    }
}

fn read_package(path: &Path, inputs: &dyn Inputs) -> Result<Package, Fault> {
    if is_archive(path) {
        let packed = inputs.bytes(path).map_err(|_| Fault::Unreadable)?;
        return Package::from_archive(path, &packed);
    }
    Package::from_folder(path, &|it| inputs.entries(it), &|it| inputs.bytes(it))
}

struct Loader<'a> {
    inputs: &'a dyn Inputs,
    offers: &'a [Offer],
    budget: Budget,
    templates: Vec<Source>,
    files: Vec<FileId>,
    consumed: Vec<FileId>,
    foreign: Vec<Arc<Path>>,
    folders: Vec<Arc<Path>>,
    wanted: Vec<Wanted>,
    problems: Vec<Problem>,
    names_our_api: bool,
    may_deploy: bool,
}

impl<'a> Loader<'a> {
    fn new(inputs: &'a dyn Inputs, offers: &'a [Offer]) -> Self {
        Self {
            inputs,
            offers,
            budget: Budget::default(),
            templates: Vec::new(),
            files: Vec::new(),
            consumed: Vec::new(),
            foreign: Vec::new(),
            folders: Vec::new(),
            wanted: Vec::new(),
            problems: Vec::new(),
            names_our_api: false,
            may_deploy: false,
        }
    }

    fn finish(mut self, package: &Package) -> Result<Bundle, Fault> {
        let root = self.chart(package, None, "", 0)?;
        self.files.sort();
        self.files.dedup();
        let lines = self.templates.iter().flat_map(|it| it.text.lines());
        let kinds = lines.filter_map(|line| line.strip_prefix("kind:"));
        let kinds = kinds
            .map(|it| it.trim().trim_matches(['"', '\'']).into())
            .collect();
        let other_values = self.other_values(package);
        Ok(Bundle {
            root,
            kinds,
            other_values,
            templates: self.templates,
            files: self.files.into(),
            consumed: self.consumed,
            foreign: self.foreign,
            folders: self.folders,
            wanted: self.wanted,
            problems: self.problems,
            names_our_api: self.names_our_api,
            may_deploy: self.may_deploy,
            compiled: OnceLock::new(),
        })
    }

    fn other_values(&self, package: &Package) -> Vec<(String, Node)> {
        let may_be_values = |name: &str| {
            name.ends_with(".yaml") && name.contains("values") && !name.starts_with("templates/")
        };
        let files = package
            .files
            .iter()
            .filter(|_| self.is_foreign(&package.path));
        let read = |(name, bytes): &(String, Arc<[u8]>)| {
            let (id, text) = (
                self.inputs.id(&package.path.join(name)),
                Text::decode(bytes.to_vec()),
            );
            let stream = crate::yaml::parse(text.as_str(), id, 0, &Default::default());
            Some((name.clone(), stream.documents.into_iter().next()?.root))
        };
        files
            .filter(|(name, _)| may_be_values(name))
            .filter_map(read)
            .collect()
    }

    fn is_foreign(&self, path: &Path) -> bool {
        self.foreign.iter().any(|folder| path.starts_with(folder))
    }

    fn open(&mut self, package: &Package, name: &str) -> Option<File> {
        let text = Text::decode(package.file(name)?.to_vec());
        let path = package.path.join(name);
        let file = File::new(self.inputs.id(&path), path.into(), text, Arc::default());
        if !self.is_foreign(&file.path) {
            self.files.push(file.id);
            self.consumed
                .extend(is_read_by_helm(name).then_some(file.id));
        }
        self.names_our_api |= file.names_our_api();
        self.may_deploy |= file.may_hold_a_release();
        Some(file)
    }

    fn documents(&mut self, package: &Package, name: &str) -> Vec<Node> {
        let Some(file) = self.open(package, name) else {
            return Vec::new();
        };
        let stream = file.parse();
        let problems = stream.problems.into_iter();
        self.problems
            .extend(problems.filter(|problem| problem.kind != ProblemKind::DroppedText));
        stream.documents.into_iter().map(|it| it.root).collect()
    }

    /// `above` is empty, or the path of its parent's `charts/`.
    fn chart(
        &mut self,
        package: &Package,
        alias: Option<&str>,
        above: &str,
        depth: usize,
    ) -> Result<Chart, Fault> {
        if depth > limits::CHART_DEPTH {
            let excess = format!("more than {} levels of subcharts", limits::CHART_DEPTH);
            return Err(Fault::Limit(excess));
        }
        self.budget.spend(package.files.len(), package.size())?;
        self.folders.push(package.path.as_path().into());
        let metadata = self.documents(package, CHART_FILE).into_iter().next();
        let metadata = metadata.ok_or(Fault::Unreadable)?;
        let name = alias.or(metadata.text_at("name")).unwrap_or_default();
        let mut chart = Chart {
            path: format!("{above}{name}"),
            name: name.into(),
            defaults: self.documents(package, "values.yaml"),
            schema: None,
            templates: Vec::new(),
            attachments: Arc::default(),
            dependencies: Vec::new(),
            metadata,
        };
        let schema = self.open(package, "values.schema.json");
        chart.schema = schema.map(|file| Arc::new(Schema::new(&file)));
        self.add_files(package, &mut chart);
        self.add_dependencies(package, &mut chart, depth)?;
        Ok(chart)
    }

    fn add_files(&mut self, package: &Package, chart: &mut Chart) {
        let mut attachments = Vec::new();
        for (name, bytes) in &package.files {
            let is_template = name.starts_with("templates/");
            if is_read_by_helm(name) && !is_template {
                continue;
            }
            // A README or an example that shows a manifest does not make the chart one of ours.
            let before = (self.names_our_api, self.may_deploy);
            let Some(file) = self.open(package, name) else {
                continue;
            };
            let is_aside = |folder: &str| name.starts_with(folder);
            if ["crds/", "docs/", "example/", "examples/"]
                .into_iter()
                .any(is_aside)
                || name.ends_with(".md")
                || name.ends_with("NOTES.txt")
            {
                (self.names_our_api, self.may_deploy) = before;
            }
            let text = SmolStr::from(file.text.as_str());
            if !is_template {
                attachments.push(Attachment {
                    name: name.into(),
                    file: file.id,
                    text: std::str::from_utf8(bytes).is_ok().then_some(text),
                });
                continue;
            }
            let is_partial = name
                .rsplit('/')
                .next()
                .is_some_and(|it| it.starts_with('_'));
            if !is_partial && chart.is_library() {
                continue;
            }
            chart
                .templates
                .extend((!is_partial).then_some(self.templates.len()));
            self.templates.push(Source {
                name: format!("{}/{name}", chart.path).into(),
                file: file.id,
                text,
            });
        }
        chart.attachments = attachments.into();
    }

    fn add_dependencies(
        &mut self,
        package: &Package,
        chart: &mut Chart,
        depth: usize,
    ) -> Result<(), Fault> {
        let requirements = self.documents(package, "requirements.yaml");
        let holder = requirements.first().unwrap_or(&chart.metadata);
        let entries = holder
            .get("dependencies")
            .map_or(&[][..], Node::items)
            .to_vec();
        let locked = self.documents(package, "Chart.lock");
        let vendored = self.vendored(package)?;
        let above = format!("{}/charts/", chart.path);
        for entry in &entries {
            let name = entry.text_at("name").unwrap_or_default();
            let key = entry.text_at("alias").unwrap_or(name);
            let found = self.find(entry, package, &vendored, locked.first())?;
            let subchart = found.map(|found| self.chart(&found, Some(key), &above, depth + 1));
            chart.dependencies.push(Dependency {
                key: key.into(),
                entry: entry.clone(),
                chart: subchart.transpose()?,
            });
        }
        let is_listed = |name: &str| entries.iter().any(|it| it.text_at("name") == Some(name));
        for offer in vendored.iter().filter(|offer| !is_listed(&offer.name)) {
            chart.dependencies.push(Dependency {
                key: offer.name.as_str().into(),
                entry: Node::unknown(chart.metadata.span),
                chart: Some(self.chart(&offer.package, None, &above, depth + 1)?),
            });
        }
        Ok(())
    }

    /// The charts in its `charts/`.
    fn vendored(&mut self, package: &Package) -> Result<Vec<Offer>, Fault> {
        let names = package.files.iter().map(|(name, _)| name);
        let inside = names.filter_map(|name| name.strip_prefix("charts/")?.split('/').next());
        let mut offers = Vec::new();
        for name in inside.collect::<BTreeSet<_>>() {
            let path = package.path.join("charts").join(name);
            let inner = match package.file(&format!("charts/{name}")) {
                _ if name.starts_with(['_', '.']) => continue,
                None => package.below(&format!("charts/{name}/")),
                Some(packed) if is_archive(&path) => {
                    if !self.is_foreign(&path) {
                        self.files.push(self.inputs.id(&path));
                        self.foreign.push(path.as_path().into());
                    }
                    match Package::from_archive(&path, packed) {
                        // Such as a pointer of Git LFS. The dependency then counts as missing.
                        Err(Fault::Unreadable) => continue,
                        unpacked => unpacked?,
                    }
                }
                Some(_) => continue,
            };
            // Each is paid for here too, so that many archives are not all unpacked first.
            self.budget.spend(0, inner.size() / 2)?;
            offers.extend(Offer::of(inner));
        }
        Ok(offers)
    }

    /// As Argo CD and Flux do, a `file://` dependency is taken from its folder.
    fn find(
        &mut self,
        entry: &Node,
        parent: &Package,
        vendored: &[Offer],
        lock: Option<&Node>,
    ) -> Result<Option<Package>, Fault> {
        let [name, version, repository] =
            ["name", "version", "repository"].map(|key| entry.text_at(key).unwrap_or_default());
        let local = repository.strip_prefix("file://");
        let own = Offer::best(vendored, name, version).or_else(|| {
            let is_local = local.is_some() || repository.is_empty();
            vendored.iter().find(|offer| is_local && offer.name == name)
        });
        if let Some(own) = own {
            return Ok(Some(own.package.clone()));
        }
        if let Some(folder) = local.map(|folder| normalize(&parent.path.join(folder)))
            && !self.is_foreign(&parent.path)
            && self
                .inputs
                .entries(&folder)
                .iter()
                .any(|(name, _)| name == CHART_FILE)
        {
            return read_package(&folder, self.inputs).map(Some);
        }
        let version = locked_version(lock, name, version).unwrap_or(version);
        if let Some(offer) = Offer::best(self.offers, name, version) {
            self.foreign.push(offer.package.path.as_path().into());
            return Ok(Some(offer.package.clone()));
        }
        let span = entry.get("name").unwrap_or(entry).span;
        self.wanted
            .push(Wanted::new(name, Some(version), Some(repository), span));
        Ok(None)
    }
}

/// The version in `Chart.lock`, unless the constraint has moved on since.
fn locked_version<'a>(lock: Option<&'a Node>, name: &str, constraint: &str) -> Option<&'a str> {
    let mut entries = lock?.get("dependencies")?.items().iter();
    let entry = entries.find(|entry| entry.text_at("name") == Some(name))?;
    let text = entry.text_at("version")?;
    let version = crate::template::chart_version(text)?;
    crate::template::meets(&version, constraint).then_some(text)
}
