//! What each source of an Application gives.

use std::path::Path;

use globset::GlobBuilder;

use super::fill::merged;
use super::manifests::{self, Manifests};
use crate::expand::helm::{CHART_FILE, ChartName, Layer, Wanted, missing_values_file};
use crate::expand::places::{Folder, Places, is_pinned};
use crate::model::{Doubt, Finding, Object};
use crate::source::{Span, normalize, paths};
use crate::template::{Hole, Placeholders};
use crate::yaml::Node;

pub struct Application<'a> {
    pub object: &'a Object,
    /// Where it lies, or the build that gives it.
    pub origin: &'a Path,
    pub places: &'a Places<'a>,
}

pub enum Source {
    Chart(ChartSource),
    Manifests(Manifests),
    /// Why it cannot be followed.
    Unfollowed(&'static str),
}

pub struct ChartSource {
    pub chart: ChartName,
    pub name: Node,
    pub namespace: Option<Node>,
    pub layers: Vec<Layer>,
    pub doubt: Option<Doubt>,
    pub faults: Vec<Finding>,
    /// Further files that have a say in it.
    pub inputs: Vec<Span>,
}

impl Application<'_> {
    fn written_sources(&self) -> &[Node] {
        let root = &self.object.root;
        match (root.at("spec.sources"), root.at("spec.source")) {
            (Some(several), _) if !several.items().is_empty() => several.items(),
            (_, Some(one)) => std::slice::from_ref(one),
            _ => &[],
        }
    }

    /// One that only lends its files to the others gives nothing.
    pub fn sources(&self) -> Vec<Source> {
        let gives = |source: &&Node| source.get("ref").is_none() || source.get("path").is_some();
        let sources = self.written_sources().iter().filter(gives);
        sources.map(|source| self.source(source)).collect()
    }

    fn name(&self) -> Node {
        let root = &self.object.root;
        root.at("metadata.name")
            .cloned()
            .unwrap_or(Node::unknown(root.span))
    }

    fn namespace(&self) -> Option<&Node> {
        let namespace = self.object.root.at("spec.destination.namespace");
        namespace.filter(|it| it.text() != Some(""))
    }

    fn source(&self, source: &Node) -> Source {
        if let Some(wanted) = wanted(source) {
            return Source::Chart(self.chart(source, ChartName::Remote(wanted), None));
        }
        let is_own = self.places.is_own(source.get("repoURL"));
        let path = source.get("path");
        if source.is_unknown() || path.is_some_and(Node::is_unknown) {
            return Source::Unfollowed("its path is not known");
        }
        let path = path.and_then(Node::text).unwrap_or_default();
        let found = self.places.find(path, self.origin);
        let Some(folder) = found.filter(|_| is_own != Some(false)) else {
            return Source::Unfollowed("its source is not in this repository");
        };
        let (source, inputs) = self.with_overrides(source, &folder.path);
        if source.get("plugin").is_some() {
            return Source::Unfollowed("a plugin makes its manifests");
        }
        let is_other = source
            .get("directory")
            .or(source.get("kustomize"))
            .is_some();
        let has_chart = self.places.paths.contains(&folder.path.join(CHART_FILE));
        if has_chart && (!is_other || source.get("helm").is_some()) {
            let chart = self.chart(
                &source,
                ChartName::Local(folder.path.clone()),
                Some(&folder),
            );
            return Source::Chart(ChartSource { inputs, ..chart });
        }
        // Every repository has a root, so only a deeper path can speak for this one.
        let file = self.places.inputs.parsed(self.object.root.span.file).ok();
        match file.filter(|_| is_own.is_some() || folder.path != folder.root) {
            Some(file) => Source::Manifests(Manifests {
                file,
                name_span: self.name().span,
                namespace: self.namespace().cloned(),
                resources: manifests::resources(&folder.path, &source, self.places),
                folder: folder.path,
                source,
            }),
            None => Source::Unfollowed("its source may be another repository"),
        }
    }

    /// Files in the source's folder may change its settings.
    fn with_overrides(&self, source: &Node, folder: &Path) -> (Node, Vec<Span>) {
        let (mut source, mut inputs) = (source.clone(), Vec::new());
        let own = format!(".argocd-source-{}.yaml", self.object.name);
        for path in [".argocd-source.yaml", &own].map(|name| folder.join(name)) {
            let is_there = self.places.paths.contains(&path);
            let file = is_there.then(|| self.places.inputs.file(&path)).flatten();
            if let Some(patch) = file
                .as_ref()
                .and_then(|it| it.stream().ok()?.documents.first())
            {
                source = merged(&source, &patch.root);
                inputs.push(patch.root.span);
            }
        }
        (source, inputs)
    }

    fn chart(&self, source: &Node, chart: ChartName, folder: Option<&Folder>) -> ChartSource {
        let setting = |key| source.get("helm").and_then(|helm| helm.get(key));
        let text_setting = |key| setting(key).filter(|it| it.text() != Some("")).cloned();
        let revision = source
            .text_at("targetRevision")
            .filter(|_| folder.is_some());
        let mut own = ChartSource {
            chart,
            name: text_setting("releaseName").unwrap_or_else(|| self.name()),
            namespace: text_setting("namespace").or(self.namespace().cloned()),
            layers: Vec::new(),
            doubt: revision
                .filter(|it| is_pinned(it))
                .map(|_| Doubt::OtherRevision),
            faults: Vec::new(),
            inputs: Vec::new(),
        };
        let may_be_missing =
            setting("ignoreMissingValueFiles").and_then(Node::as_bool) == Some(true);
        for entry in each(setting("valueFiles")) {
            match self.value_files(entry, folder) {
                Some(layers) if layers.is_empty() && !may_be_missing => {
                    own.faults.push(missing_values_file(entry.span));
                    own.layers.push(unseen(entry));
                }
                Some(layers) => own.layers.extend(layers),
                None => own.layers.push(unseen(entry)),
            }
        }
        if let Some(inline) = setting("valuesObject").or(setting("values")) {
            let values = self.places.embedded(inline);
            own.layers.push(Layer::Inline(values, Placeholders::Whole));
        }
        let is_text = |it: &&Node| it.get("forceString").and_then(Node::as_bool) == Some(true);
        let (texts, typed): (Vec<_>, Vec<_>) =
            each(setting("parameters")).iter().partition(is_text);
        own.layers
            .extend(typed.into_iter().map(|it| self.parameter(it, false)));
        own.layers
            .extend(texts.into_iter().map(|it| self.parameter(it, true)));
        // The text of such a file is not read.
        own.layers.extend(
            each(setting("fileParameters"))
                .iter()
                .map(|it| self.parameter(it, true)),
        );
        if source.get("helm").is_some_and(Node::is_unknown) {
            own.layers.push(unseen(source));
        }
        own
    }

    /// `None` if they cannot be seen from here.
    fn value_files(&self, entry: &Node, chart: Option<&Folder>) -> Option<Vec<Layer>> {
        let text = self.expanded(entry.text()?);
        if text.contains("://") || text.contains("${") || text.contains("{{") {
            return None;
        }
        if let Some((name, path)) = text.strip_prefix('$').and_then(|it| it.split_once('/')) {
            let mut sources = self.written_sources().iter();
            let lender = sources.find(|source| source.text_at("ref") == Some(name))?;
            let is_own = self.places.is_own(lender.get("repoURL"));
            let roots = self.places.roots(self.origin).into_iter();
            let roots = roots.filter(|root| chart.is_none_or(|chart| chart.root == *root));
            let mut found = roots.map(|root| self.files_at(&root.join(path), root));
            let is_sure =
                is_own == Some(true) && !lender.text_at("targetRevision").is_some_and(is_pinned);
            let found = found.find(|layers| !layers.is_empty() && is_own != Some(false));
            return found.or(is_sure.then(Vec::new));
        }
        let Some(chart) = chart else {
            return Some(vec![Layer::OfChart(text)]);
        };
        let path = match text.strip_prefix('/') {
            Some(from_root) => chart.root.join(from_root),
            None => chart.path.join(text),
        };
        Some(self.files_at(&path, &chart.root))
    }

    fn files_at(&self, path: &Path, root: &Path) -> Vec<Layer> {
        let (path, inputs) = (normalize(path), self.places.inputs);
        if !paths::is_within(&path, root) {
            return Vec::new();
        }
        if self.places.paths.contains(&path) || inputs.is_file(&path) {
            return vec![Layer::File(inputs.id(&path))];
        }
        let pattern = path.strip_prefix(root).unwrap_or(&path).to_string_lossy();
        let glob = GlobBuilder::new(&pattern).literal_separator(true).build();
        let Some(glob) = glob.ok().filter(|_| pattern.contains(['*', '?', '['])) else {
            return Vec::new();
        };
        let glob = glob.compile_matcher();
        let matching = self.places.below(root);
        let matching =
            matching.filter(|it| it.strip_prefix(root).is_ok_and(|it| glob.is_match(it)));
        matching.map(|it| Layer::File(inputs.id(it))).collect()
    }

    fn parameter(&self, parameter: &Node, keeps_text: bool) -> Layer {
        let Some(name) = parameter.get("name").filter(|name| !name.is_unknown()) else {
            return unseen(parameter);
        };
        let value = parameter.get("value");
        let text = match (value.and_then(Node::text), parameter.get("path")) {
            (_, Some(path)) => Hole::of(path.text()).to_string(),
            (text, None) => self.expanded(text.unwrap_or_default()),
        };
        // Argo CD escapes commas, unless the value is a list.
        let is_list = text.starts_with('{') && text.ends_with('}');
        let text = if is_list {
            text
        } else {
            text.replace("\\,", ",").replace(',', "\\,")
        };
        Layer::Set {
            text: format!("{}={text}", name.text().unwrap_or_default()),
            keeps_text,
            spans: [name.span, value.unwrap_or(name).span],
        }
    }

    /// With the variables of Argo CD's build environment filled in. Any other is not known.
    fn expanded(&self, text: &str) -> String {
        let namespace = self.namespace().and_then(Node::text).unwrap_or_default();
        let mut text = text.to_owned();
        for (name, value) in [
            ("ARGOCD_APP_NAMESPACE", namespace),
            ("ARGOCD_APP_NAME", &self.object.name),
        ] {
            text = text
                .replace(&format!("${{{name}}}"), value)
                .replace(&format!("${name}"), value);
        }
        let is_unknown = ["$ARGOCD_", "$KUBE_", "${"]
            .iter()
            .any(|it| text.contains(it));
        if is_unknown {
            Hole::of(text).to_string()
        } else {
            text
        }
    }
}

/// The items of a list, or the one unknown that stands for them.
fn each(list: Option<&Node>) -> &[Node] {
    match list {
        Some(list) if list.is_unknown() => std::slice::from_ref(list),
        list => list.map_or(&[], Node::items),
    }
}

fn unseen(node: &Node) -> Layer {
    Layer::Unseen(Hole::of(node.to_json().to_string()))
}

/// The chart that a source takes from a registry.
fn wanted(source: &Node) -> Option<Wanted> {
    let url = source.get("repoURL");
    let address = url.and_then(Node::text);
    let (name, repository, place) = match source.get("chart").filter(|it| it.text() != Some("")) {
        Some(chart) => (chart.text()?, address, chart),
        None => {
            let (registry, name) = address
                .filter(|it| it.starts_with("oci://"))?
                .rsplit_once('/')?;
            (name, Some(registry), url?)
        }
    };
    Some(Wanted::new(
        name,
        source.text_at("targetRevision"),
        repository,
        place.span,
    ))
}
