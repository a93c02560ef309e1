//! One kustomization file, and the files and patches that it names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Reader;
use crate::model::File;
use crate::source::{Span, normalize};
use crate::yaml::{Node, OffsetMap, Value};

pub struct Kustomization {
    pub file: Arc<File>,
    pub root: Node,
    /// The file of the deployer whose settings have been added to `root`.
    pub deployer_file: Option<Arc<File>>,
}

/// What an entry of `resources` or `components` names.
pub enum Source {
    File(PathBuf),
    Kustomization(PathBuf),
    /// Remote, generated or missing.
    Unavailable,
}

/// Where an entry's objects come from, if not from the repository's manifests.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outside {
    Remote,
    Chart,
    Generator,
}

pub struct Patch {
    /// The file that holds it, unless it is inline.
    pub path: Option<PathBuf>,
    /// `None` if it cannot be read.
    pub documents: Option<Vec<Node>>,
    pub target: Option<Node>,
    pub may_rename: bool,
    pub may_change_kind: bool,
    /// Where it names a file that is not there.
    pub missing: Option<Span>,
}

/// Kustomize applies each kind of patch at its own point in the build.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Round {
    First,
    AfterRenaming,
    Last,
}

impl Kustomization {
    pub fn read(path: &Path, reader: &dyn Reader) -> Option<Self> {
        let file = reader.file(path)?;
        let mut root = file.stream().ok()?.documents.first()?.root.clone();
        super::keys::normalize(&mut root);
        // Flux has a kind of the same name, which is often saved under this one.
        let is_flux = root
            .text_at("apiVersion")
            .is_some_and(|version| version.contains("fluxcd.io"));
        (root.is_map() && file.is_sound() && !is_flux).then_some(Self {
            file,
            root,
            deployer_file: None,
        })
    }

    /// One that only lists some manifests, as a deployer writes it. `file` asks for it at `span`.
    pub fn of_files(paths: &[PathBuf], file: Arc<File>, span: Span) -> Self {
        let entry = |path: &PathBuf| Node::new(Value::String(path.to_string_lossy().into()), span);
        let mut root = Node::map(Vec::new(), span);
        root.set(
            "resources",
            Node::list(paths.iter().map(entry).collect(), span),
        );
        Self {
            file,
            root,
            deployer_file: None,
        }
    }

    pub fn is_component(&self) -> bool {
        self.root.text_at("kind") == Some("Component")
    }

    pub fn list(&self, key: &str) -> &[Node] {
        self.root.get(key).map_or(&[], Node::items)
    }

    fn resolve(&self, entry: &Node) -> Option<PathBuf> {
        let text = entry
            .as_str()
            .filter(|text| !text.contains("://") && !text.contains('\n'))?;
        Some(normalize(&self.file.path.parent()?.join(text)))
    }

    pub fn source(&self, entry: &Node, reader: &dyn Reader) -> Source {
        match self.resolve(entry) {
            Some(path) if reader.is_file(&path) => Source::File(reader.without_links(path)),
            Some(path) => reader
                .kustomization_in(&path)
                .map(|path| reader.without_links(path))
                .map_or(Source::Unavailable, Source::Kustomization),
            None => Source::Unavailable,
        }
    }

    pub fn resources(&self) -> impl Iterator<Item = &Node> {
        self.list("resources").iter().chain(self.list("bases"))
    }

    /// Each entry that names a path in the repository, with the file that it leads to or else that path.
    pub fn local_entries(&self, reader: &dyn Reader) -> Vec<(Span, PathBuf)> {
        let patches = ["patches", "patchesJson6902"]
            .into_iter()
            .flat_map(|key| self.list(key));
        let entries = self.resources().chain(self.list("components"));
        let entries = entries.chain(patches.filter_map(|patch| patch.get("path")));
        let local = |entry: &Node| match self.source(entry, reader) {
            Source::File(path) | Source::Kustomization(path) => Some((entry.span, path)),
            Source::Unavailable if is_remote(entry) => None,
            Source::Unavailable => Some((entry.span, self.resolve(entry)?)),
        };
        entries.filter_map(local).collect()
    }

    /// The entries whose objects come from elsewhere, or from a program.
    pub fn unread_entries(&self, reader: &dyn Reader) -> Vec<(Outside, &Node)> {
        let entries = self.resources().chain(self.list("components"));
        let remote = entries.filter(|entry| {
            is_remote(entry) && matches!(self.source(entry, reader), Source::Unavailable)
        });
        let mut unread = Vec::from_iter(remote.map(|entry| (Outside::Remote, entry)));
        for (key, outside) in [
            ("helmCharts", Outside::Chart),
            ("helmChartInflationGenerator", Outside::Chart),
            ("generators", Outside::Generator),
        ] {
            unread.extend(self.list(key).iter().map(|entry| (outside, entry)));
        }
        unread
    }

    /// Where kustomize looks for the chart of an entry of `helmCharts`, before it fetches one.
    pub fn chart_folder(&self, entry: &Node) -> Option<PathBuf> {
        let home = self.root.text_at("helmGlobals.chartHome");
        let home = self.file.path.parent()?.join(home.unwrap_or("charts"));
        Some(normalize(&home.join(entry.text_at("name")?)))
    }

    /// The documents of an entry that is either a path or YAML in a string.
    pub fn documents(&self, entry: &Node, reader: &dyn Reader) -> Option<Vec<Node>> {
        let Some(path) = self.resolve(entry).filter(|_| {
            !entry
                .text()
                .is_some_and(|text| text.starts_with(['{', '[']))
        }) else {
            return self.inline(entry);
        };
        let file = reader.file(&path).filter(|file| file.is_sound())?;
        Some(
            file.stream()
                .ok()?
                .documents
                .iter()
                .map(|document| document.root.clone())
                .collect(),
        )
    }

    /// A literal block is parsed where it stands, so that its values keep their own lines.
    fn inline(&self, scalar: &Node) -> Option<Vec<Node>> {
        let text = scalar.text()?;
        let file = match &self.deployer_file {
            Some(deployer_file) if deployer_file.id == scalar.span.file => deployer_file,
            _ => &self.file,
        };
        let is_here = scalar.span.file == file.id;
        let map = match file.text.as_str().get(scalar.span.range()) {
            Some(written) if is_here => OffsetMap::new(text, scalar.span, written, scalar.span),
            _ => OffsetMap::at(scalar.span),
        };
        let stream = map.parse(text);
        let roots = stream.documents.into_iter().map(|document| document.root);
        stream.problems.is_empty().then(|| roots.collect())
    }

    /// Whether an entry names a manifest in or below this folder, and there is none.
    pub fn lacks(&self, entry: &Node, reader: &dyn Reader) -> bool {
        let text = entry.as_str().unwrap_or_default();
        let is_manifest = [".yaml", ".yml", ".json"]
            .iter()
            .any(|ending| text.ends_with(ending));
        // A first folder with a dot may be a host.
        let is_near = text
            .trim_start_matches("./")
            .split_once('/')
            .is_none_or(|(first, _)| !first.is_empty() && !first.contains('.'));
        is_manifest
            && is_near
            && !entry.is_unknown()
            && self
                .resolve(entry)
                .is_some_and(|path| !reader.is_file(&path))
    }

    pub fn patches(&self, round: Round, reader: &dyn Reader) -> Vec<Patch> {
        let lists: &[&str] = match round {
            Round::First => &["patchesStrategicMerge", "patches"],
            Round::AfterRenaming => &["patchesJson6902"],
            Round::Last => {
                let transformers = self.transformers(reader);
                return transformers
                    .iter()
                    .flatten()
                    .flat_map(|transformer| self.patches_of(transformer, reader))
                    .collect();
            }
        };
        lists
            .iter()
            .flat_map(|key| self.list(key))
            .map(|entry| self.patch(entry, reader))
            .collect()
    }

    pub fn patches_of(&self, transformer: &Node, reader: &dyn Reader) -> Vec<Patch> {
        match transformer.text_at("kind") {
            Some("PatchTransformer" | "PatchJson6902Transformer") => {
                vec![self.patch(transformer, reader)]
            }
            Some("PatchStrategicMergeTransformer") => {
                let paths = transformer.get("paths").into_iter().flat_map(Node::items);
                paths
                    .chain(transformer.get("patches"))
                    .map(|entry| self.patch(entry, reader))
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// An entry is a path, a patch's text, or a map with one of the two.
    fn patch(&self, entry: &Node, reader: &dyn Reader) -> Patch {
        let named = if entry.is_map() {
            entry.get("path")
        } else {
            Some(entry)
        };
        let documents = match named {
            Some(named) => self.documents(named, reader),
            None => entry
                .get("patch")
                .or(entry.get("jsonOp"))
                .and_then(|text| self.inline(text)),
        };
        let allows = |path| entry.at(path).and_then(Node::as_bool) == Some(true);
        Patch {
            path: named.and_then(|named| self.resolve(named)),
            missing: named
                .filter(|named| documents.is_none() && self.lacks(named, reader))
                .map(|named| named.span),
            documents,
            target: entry.get("target").cloned(),
            may_rename: allows("options.allowNameChange"),
            may_change_kind: allows("options.allowKindChange"),
        }
    }

    /// The configuration of each transformer; `None` for one that cannot be read.
    pub fn transformers(&self, reader: &dyn Reader) -> Vec<Option<Node>> {
        let configurations = |entry| {
            self.documents(entry, reader)
                .map_or(vec![None], |documents| {
                    documents.into_iter().map(Some).collect()
                })
        };
        self.list("transformers")
            .iter()
            .flat_map(configurations)
            .collect()
    }
}

/// A URL, or a path whose first folder looks like a host.
fn is_remote(entry: &Node) -> bool {
    let text = entry.text().unwrap_or_default();
    let is_host = |first: &str| !first.starts_with('.') && first.contains(['.', ':', '@']);
    text.split_once('/')
        .is_some_and(|(first, _)| is_host(first))
}
