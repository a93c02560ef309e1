//! An Application's source that is a folder of manifests or a kustomization.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use globset::Glob;

use crate::expand::helm::CHART_FILE;
use crate::expand::kustomize::{self, Built, Kustomization, Reader};
use crate::expand::places::Places;
use crate::model::File;
use crate::source::{Span, normalize};
use crate::yaml::Node;

/// Argo CD puts these in the place of the kustomization's own settings.
const REPLACED: [&str; 3] = ["namespace", "namePrefix", "nameSuffix"];
/// It adds to these.
const MERGED: [&str; 2] = ["commonLabels", "commonAnnotations"];
const APPENDED: [&str; 4] = ["patches", "components", "images", "replicas"];

#[derive(Clone)]
pub struct Manifests {
    /// The file in which the Application is written.
    pub file: Arc<File>,
    pub source: Node,
    pub name_span: Span,
    /// For the objects that have none.
    pub namespace: Option<Node>,
    pub folder: PathBuf,
    /// The folder's kustomization, or else its manifests.
    pub resources: Vec<PathBuf>,
}

/// What a source takes from its folder.
pub fn resources(folder: &Path, source: &Node, places: &Places) -> Vec<PathBuf> {
    if let Some(kustomization) = places.inputs.kustomization_in(folder) {
        return vec![kustomization];
    }
    let recurses = source.at("directory.recurse").and_then(Node::as_bool) == Some(true);
    let [include, exclude] = ["directory.include", "directory.exclude"].map(|path| {
        let pattern = source.text_at(path).filter(|it| !it.is_empty());
        Some(Glob::new(pattern?).ok()?.compile_matcher())
    });
    let is_in_a_chart = |path: &Path| {
        let mut folders = path.ancestors().skip(1).take_while(|it| *it != folder);
        folders.any(|it| places.paths.contains(&it.join(CHART_FILE)))
    };
    let is_taken = |path: &&PathBuf| {
        let name = path.strip_prefix(folder).unwrap_or(path);
        (recurses || path.parent() == Some(folder))
            && include.as_ref().is_none_or(|it| it.is_match(name))
            && !exclude.as_ref().is_some_and(|it| it.is_match(name))
            && !kustomize::is_kustomization(path)
            && !is_in_a_chart(path)
    };
    places.below(folder).filter(is_taken).cloned().collect()
}

impl Manifests {
    fn setting(&self, key: &str) -> Option<&Node> {
        let setting = self.source.get("kustomize")?.get(key);
        setting.filter(|it| it.text() != Some(""))
    }

    /// The files that its build names directly.
    pub fn inputs(&self, reader: &dyn Reader) -> Vec<PathBuf> {
        let components = self.setting("components").map_or(&[][..], Node::items);
        let components = components.iter().filter_map(|entry| {
            reader.kustomization_in(&normalize(&self.folder.join(entry.as_str()?)))
        });
        self.resources.iter().cloned().chain(components).collect()
    }

    fn kustomization(&self, reader: &dyn Reader) -> Option<Kustomization> {
        let mut top = match &self.resources[..] {
            [own] if kustomize::is_kustomization(own) => Kustomization::read(own, reader)?,
            files => {
                return Some(Kustomization::of_files(
                    files,
                    self.file.clone(),
                    self.name_span,
                ));
            }
        };
        top.deployer_file = Some(self.file.clone());
        for key in REPLACED {
            if let Some(value) = self.setting(key) {
                top.root.set(key, value.clone());
            }
        }
        for key in MERGED {
            for entry in self.setting(key).into_iter().flat_map(Node::entries) {
                top.root.set_keys(&[key, &entry.key], entry.value.clone());
            }
        }
        for key in APPENDED {
            if let Some(added) = self.setting(key) {
                let items = [top.list(key), added.items()].concat();
                top.root.set(key, Node::list(items, added.span));
            }
        }
        Some(top)
    }

    /// What Argo CD applies.
    pub fn build(&self, reader: &dyn Reader) -> Built {
        let top = self.kustomization(reader);
        let mut built = top
            .map(|top| kustomize::build_from(&top, reader))
            .unwrap_or_default();
        built.files.push(self.file.clone());
        built.fill_namespace(self.namespace.as_ref());
        built
    }
}
