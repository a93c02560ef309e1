//! The Applications that an ApplicationSet makes. A generator that asks a cluster or a service gives one,
//! whose parameters are unknown.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};
use rustc_hash::FxHashMap;

use super::GROUP;
use super::fill::{Templates, merged, parameter};
use crate::expand::places::Places;
use crate::limits;
use crate::model::{Object, Origin};
use crate::parallel;
use crate::source::{Span, display_name};
use crate::yaml::{Entry, Node};

const FINALIZER: &str = "resources-finalizer.argocd.argoproj.io";
/// Argo CD allows two levels.
const MOST_NESTED: usize = 4;

pub struct Generated {
    pub application: Object,
    /// A place in each file that gave it parameters.
    pub inputs: Vec<Span>,
}

/// The parameters of one Application.
#[derive(Clone)]
struct Parameters {
    node: Node,
    files: Vec<Span>,
}

impl From<Node> for Parameters {
    fn from(node: Node) -> Self {
        let files = Vec::new();
        Self { node, files }
    }
}

impl Parameters {
    /// Where both have a key, `other` wins.
    fn with(&self, other: &Self) -> Self {
        Self {
            node: merged(&self.node, &other.node),
            files: [&self.files[..], &other.files].concat(),
        }
    }
}

/// `origin` is where the set lies. It gives at most one more than the limit on releases.
pub fn generate(set: &Object, origin: &Path, places: &Places) -> Vec<Generated> {
    let Some(spec) = set.root.get("spec") else {
        return Vec::new();
    };
    let generators = Generators {
        templates: Templates::new(spec, places),
        origin,
    };
    let mut all = Vec::new();
    for generator in list(spec, "generators") {
        let mut template = spec.get("template").unwrap_or(spec).clone();
        if let Some(own) = generator.children().find_map(|it| it.get("template")) {
            template = merged(&template, &without_blanks(own));
        }
        let mut sets = generators.parameters(generator, 0);
        sets.truncate((limits::RELEASES + 1).saturating_sub(all.len()));
        let generated = parallel::map(&sets, |parameters| {
            let filler = generators.templates.with(&parameters.node);
            let mut root = filler.node(&template);
            if let Some(patch) = spec.get("templatePatch") {
                root = patched(root, &filler.document(patch));
            }
            Generated {
                application: application(root, set),
                inputs: parameters.files.clone(),
            }
        });
        all.extend(generated);
    }
    all
}

fn list<'a>(holder: &'a Node, key: &str) -> &'a [Node] {
    holder.get(key).map_or(&[], Node::items)
}

/// A generator's own template must spell out the fields that it leaves as they are.
fn without_blanks(node: &Node) -> Node {
    if !node.is_map() {
        return node.clone();
    }
    let entries = node.entries().filter(|it| it.value.text() != Some(""));
    let entries = entries.map(|entry| entry.with_value(without_blanks(&entry.value)));
    Node::map(entries.collect(), node.span)
}

/// A patch that cannot be read may have changed any value.
fn patched(mut root: Node, patch: &Node) -> Node {
    if patch.is_map() {
        return merged(&root, patch);
    }
    if patch.is_unknown() {
        root.set("spec.source.helm.parameters", patch.clone());
        for source in root
            .at_mut("spec.sources")
            .map_or(&mut [][..], Node::items_mut)
        {
            source.set("helm.parameters", patch.clone());
        }
    }
    root
}

fn application(mut root: Node, set: &Object) -> Object {
    let span = root.span;
    root.set(
        "apiVersion",
        Node::string(&format!("{GROUP}/v1alpha1"), span),
    );
    root.set("kind", Node::string("Application", span));
    if let Some(namespace) = set.root.at("metadata.namespace") {
        root.set("metadata.namespace", namespace.clone());
    }
    let preserves = set.root.at("spec.syncPolicy.preserveResourcesOnDeletion");
    if root.at("metadata.finalizers").is_none() && preserves.and_then(Node::as_bool) != Some(true) {
        let finalizers = vec![Node::string(FINALIZER, span)];
        root.set("metadata.finalizers", Node::list(finalizers, span));
    }
    Object::new(root, Origin::Written)
}

struct Generators<'a> {
    templates: Templates<'a>,
    origin: &'a Path,
}

fn unknown(span: Span) -> Vec<Parameters> {
    let mut node = Node::map(Vec::new(), span);
    node.open();
    vec![node.into()]
}

impl Generators<'_> {
    fn parameters(&self, generator: &Node, depth: usize) -> Vec<Parameters> {
        let mut kinds = generator.entries().filter(|entry| entry.key != "selector");
        let Some(kind) = kinds.next().filter(|_| depth < MOST_NESTED) else {
            return unknown(generator.span);
        };
        let settings = &kind.value;
        let found = match kind.key.as_str() {
            "list" => self.elements(settings),
            "git" => self.git(settings),
            "matrix" => self.matrix(list(settings, "generators"), depth),
            "merge" => self.merge(settings, depth),
            _ => None,
        };
        let mut sets = found.unwrap_or_else(|| unknown(settings.span));
        if let Some(values) = settings.get("values") {
            for set in &mut sets {
                let filled = self.templates.with(&set.node).node(values);
                set.node.set("values", filled);
            }
        }
        if let Some(selector) = generator.get("selector") {
            sets.retain(|set| set.node.is_open() || selects(selector, &set.node));
        }
        sets
    }

    fn elements(&self, settings: &Node) -> Option<Vec<Parameters>> {
        let more = settings.get("elementsYaml");
        let more = more.map(|text| self.templates.places.embedded(text));
        let lists = settings.get("elements").into_iter().chain(&more);
        let elements: Vec<&Node> = lists.clone().flat_map(Node::items).collect();
        let is_known =
            !lists.into_iter().any(Node::is_unknown) && elements.iter().all(|it| it.is_map());
        is_known.then(|| elements.into_iter().map(|it| it.clone().into()).collect())
    }

    fn matrix(&self, generators: &[Node], depth: usize) -> Option<Vec<Parameters>> {
        let [first, second] = generators else {
            return None;
        };
        let uses_first = second.holds_unknown();
        let mut all = Vec::new();
        let mut seconds = None;
        for outer in self.parameters(first, depth + 1) {
            if uses_first || seconds.is_none() {
                let filled = self.templates.with(&outer.node).second_generator(second);
                seconds = Some(self.parameters(&filled, depth + 1));
            }
            all.extend(seconds.iter().flatten().map(|inner| inner.with(&outer)));
            if all.len() > limits::RELEASES {
                break;
            }
        }
        Some(all)
    }

    fn merge(&self, settings: &Node, depth: usize) -> Option<Vec<Parameters>> {
        let keys: Vec<&str> = list(settings, "mergeKeys")
            .iter()
            .filter_map(Node::text)
            .collect();
        let identity = |set: &Parameters| -> Vec<Option<String>> {
            let text = |key: &&str| Some(parameter(&set.node, key)?.to_json().to_string());
            keys.iter().map(text).collect()
        };
        let (base, others) = list(settings, "generators").split_first()?;
        let mut all = self.parameters(base, depth + 1);
        for generator in others {
            let overrides = self.parameters(generator, depth + 1);
            // What cannot be seen may override any parameter.
            if overrides.iter().any(|set| set.node.is_open()) {
                return None;
            }
            let overrides: FxHashMap<_, _> =
                overrides.iter().map(|it| (identity(it), it)).collect();
            for set in &mut all {
                if let Some(found) = overrides.get(&identity(set)) {
                    *set = set.with(found);
                }
            }
        }
        Some(all)
    }

    fn git(&self, settings: &Node) -> Option<Vec<Parameters>> {
        let places = self.templates.places;
        let is_own = places.is_own(settings.get("repoURL"));
        let wants_files = settings.get("files").is_some();
        let patterns = list(settings, if wants_files { "files" } else { "directories" });
        let mut globs = Vec::new();
        for entry in patterns {
            let pattern = entry.get("path").filter(|it| !it.is_unknown())?.text()?;
            // Files are listed by Git, whose `*` crosses folders.
            let mut glob = GlobBuilder::new(pattern.trim_start_matches("./"));
            let glob = glob.literal_separator(!wants_files).build().ok()?;
            let excludes = entry.get("exclude").and_then(Node::as_bool) == Some(true);
            globs.push((glob.compile_matcher(), excludes));
        }
        let roots = places.roots(self.origin).into_iter();
        let mut found = roots.map(|root| (root, self.matches(root, &globs, wants_files)));
        let Some((root, paths)) =
            found.find(|(_, paths)| !paths.is_empty() && is_own != Some(false))
        else {
            return (is_own == Some(true)).then(Vec::new);
        };
        let prefix = settings.text_at("pathParamPrefix").unwrap_or_default();
        let of_path = |path: &PathBuf| {
            let name = display_name(path, root);
            let place = self.path_parameters(&name, wants_files, prefix, patterns[0].span);
            match wants_files {
                true => self.contents(path, &place),
                false => vec![place.into()],
            }
        };
        Some(parallel::flat_map(&paths, of_path))
    }

    fn matches(
        &self,
        root: &Path,
        globs: &[(GlobMatcher, bool)],
        wants_files: bool,
    ) -> Vec<PathBuf> {
        let is_wanted = |path: &&Path| {
            let name = path.strip_prefix(root).unwrap_or(path);
            let mut matching = globs
                .iter()
                .filter(|(glob, _)| glob.is_match(name))
                .peekable();
            matching.peek().is_some() && matching.all(|(_, excludes)| !excludes)
        };
        let files = self.templates.places.below(root).map(PathBuf::as_path);
        if wants_files {
            return files.filter(is_wanted).map(Path::to_owned).collect();
        }
        let folders = files.flat_map(|file| file.ancestors().skip(1).take_while(|it| *it != root));
        let is_hidden = |path: &Path| {
            display_name(path, root)
                .split('/')
                .any(|it| it.starts_with('.'))
        };
        let folders: BTreeSet<&Path> = folders.collect();
        let folders = folders
            .into_iter()
            .filter(is_wanted)
            .filter(|it| !is_hidden(it));
        folders.map(Path::to_owned).collect()
    }

    /// A file holds one set of parameters, or a list of them.
    fn contents(&self, path: &Path, place: &Node) -> Vec<Parameters> {
        let inputs = self.templates.places.inputs;
        let file = inputs.file(path).filter(|file| file.is_sound());
        let stream = file.as_ref().and_then(|file| file.stream().ok());
        let start = Span::new(inputs.id(path), 0, 0);
        let mut empty = Node::map(Vec::new(), start);
        if stream.is_none() {
            empty.open();
        }
        let root = stream
            .and_then(|it| it.documents.first())
            .map_or(&empty, |it| &it.root);
        let sets = if root.is_list() {
            root.items()
        } else {
            std::slice::from_ref(root)
        };
        let with_place = |set: &Node| Parameters {
            node: merged(set, place),
            files: vec![start],
        };
        sets.iter().map(with_place).collect()
    }

    fn path_parameters(&self, name: &str, is_file: bool, prefix: &str, span: Span) -> Node {
        let (folder, file) = match name.rsplit_once('/') {
            _ if !is_file => (name, None),
            Some((folder, file)) => (folder, Some(file)),
            None => (".", Some(name)),
        };
        let text = |text: &str| Node::string(text, span);
        let segments: Vec<Node> = folder.split('/').map(text).collect();
        let basename = folder.rsplit('/').next().unwrap_or_default();
        let mut parts = vec![
            ("basename", text(basename)),
            ("basenameNormalized", text(&normalized(basename))),
        ];
        if let Some(file) = file {
            parts.extend([
                ("filename", text(file)),
                ("filenameNormalized", text(&normalized(file))),
            ]);
        }
        let entry = |(key, value): (&str, Node)| Entry::new(key, span, value);
        if self.templates.is_go() {
            parts.extend([
                ("path", text(folder)),
                ("segments", Node::list(segments, span)),
            ]);
            let mut node = Node::map(parts.into_iter().map(entry).collect(), span);
            for key in ["path", prefix].into_iter().filter(|key| !key.is_empty()) {
                node = Node::map(vec![entry((key, node))], span);
            }
            return node;
        }
        let stem = format!("{prefix}.path");
        let stem = stem.trim_start_matches('.');
        let mut entries = vec![entry((stem, text(folder)))];
        entries.extend(
            parts
                .into_iter()
                .map(|(key, it)| entry((&format!("{stem}.{key}"), it))),
        );
        let segments = segments.into_iter().enumerate();
        entries.extend(segments.map(|(at, it)| entry((&format!("{stem}[{at}]"), it))));
        Node::map(entries, span)
    }
}

/// As a name in DNS.
fn normalized(name: &str) -> String {
    let is_foreign = |c: char| !c.is_ascii_alphanumeric() && c != '.';
    let name = name.to_lowercase().replace(is_foreign, "-");
    name.trim_matches(['-', '.']).to_owned()
}

fn selects(selector: &Node, parameters: &Node) -> bool {
    let value = |key: &str| parameter(parameters, key).and_then(Node::text);
    let mut labels = selector
        .get("matchLabels")
        .into_iter()
        .flat_map(Node::entries);
    let holds = |expression: &Node| {
        let own = value(expression.text_at("key").unwrap_or_default());
        let is_listed =
            own.is_some() && list(expression, "values").iter().any(|it| it.text() == own);
        match expression.text_at("operator") {
            Some("In") => is_listed,
            Some("NotIn") => !is_listed,
            Some("DoesNotExist") => own.is_none(),
            _ => own.is_some(),
        }
    };
    labels.all(|label| value(&label.key) == label.value.text())
        && list(selector, "matchExpressions").iter().all(holds)
}
