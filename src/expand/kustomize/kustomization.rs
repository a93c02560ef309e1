//! One kustomization file, and the files and patches that it names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Reader;
use crate::model::File;
use crate::source::normalize;
use crate::yaml::{Node, OffsetMap};

pub struct Kustomization {
    pub file: Arc<File>,
    pub root: Node,
    /// The Flux Kustomization whose settings have been added to `root`.
    pub flux_file: Option<Arc<File>>,
}

/// What an entry of `resources` or `components` names.
pub enum Source {
    File(PathBuf),
    Kustomization(PathBuf),
    /// Remote, generated or missing.
    Unavailable,
}

pub struct Patch {
    /// The file that holds it, unless it is inline.
    pub path: Option<PathBuf>,
    /// `None` if it cannot be read.
    pub documents: Option<Vec<Node>>,
    pub target: Option<Node>,
    pub may_rename: bool,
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
        let root = file.stream().ok()?.documents.first()?.root.clone();
        // Flux has a kind of the same name, which is often saved under this one.
        let is_flux = root
            .text_at("apiVersion")
            .is_some_and(|version| version.contains("fluxcd.io"));
        (root.is_map() && file.is_sound() && !is_flux).then_some(Self {
            file,
            root,
            flux_file: None,
        })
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
            Some(path) if reader.is_file(&path) => Source::File(path),
            Some(path) => reader
                .kustomization_in(&path)
                .map_or(Source::Unavailable, Source::Kustomization),
            None => Source::Unavailable,
        }
    }

    pub fn resources(&self) -> impl Iterator<Item = &Node> {
        self.list("resources").iter().chain(self.list("bases"))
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
        let file = match &self.flux_file {
            Some(flux_file) if flux_file.id == scalar.span.file => flux_file,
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

    pub fn patches(&self, round: Round, reader: &dyn Reader) -> Vec<Patch> {
        let bare = |entry: &Node| Patch {
            path: self.resolve(entry),
            documents: self.documents(entry, reader),
            target: None,
            may_rename: false,
        };
        let described = |entry: &Node| match (
            entry.get("path"),
            entry.get("patch").or(entry.get("jsonOp")),
        ) {
            _ if !entry.is_map() => bare(entry),
            (path, inline) => Patch {
                path: path.and_then(|path| self.resolve(path)),
                documents: path
                    .map_or_else(|| self.inline(inline?), |path| self.documents(path, reader)),
                target: entry.get("target").cloned(),
                may_rename: entry.at("options.allowNameChange").and_then(Node::as_bool)
                    == Some(true),
            },
        };
        let of_transformer = |transformer: &Node| match transformer.text_at("kind") {
            Some("PatchTransformer" | "PatchJson6902Transformer") => vec![described(transformer)],
            Some("PatchStrategicMergeTransformer") => transformer
                .get("paths")
                .map_or(&[][..], Node::items)
                .iter()
                .chain(transformer.get("patches"))
                .map(bare)
                .collect(),
            _ => Vec::new(),
        };
        match round {
            Round::First => self
                .list("patchesStrategicMerge")
                .iter()
                .chain(self.list("patches"))
                .map(described)
                .collect(),
            Round::AfterRenaming => self.list("patchesJson6902").iter().map(described).collect(),
            Round::Last => self
                .transformers(reader)
                .iter()
                .flatten()
                .flat_map(of_transformer)
                .collect(),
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
