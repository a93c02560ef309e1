//! One Flux Kustomization, with the folder that it names and the values that it has.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::substitute::{Substitution, Unset};
use super::values::Values;
use crate::expand::kustomize::{self, Built, Kustomization, Reader};
use crate::model::{File, Finding, Message, Object, Origin, RuleId, Severity};
use crate::scope::Unit;
use crate::source::{Span, normalize};
use crate::yaml::Node;

/// Flux puts these in the place of the folder's own settings.
const REPLACED: [(&str, &str); 3] = [
    ("targetNamespace", "namespace"),
    ("namePrefix", "namePrefix"),
    ("nameSuffix", "nameSuffix"),
];
/// Flux adds these after the folder's own.
const APPENDED: [&str; 4] = [
    "patches",
    "components",
    "patchesStrategicMerge",
    "patchesJson6902",
];

/// What `spec.path` leads to.
#[derive(Clone)]
pub struct Target {
    pub folder: PathBuf,
    /// The folder's kustomization, or else the manifests and kustomizations that Flux lists for it.
    pub resources: Vec<PathBuf>,
    /// The source is an artifact or a bucket, and only the path suggests that it is made from this repository.
    pub is_guessed: bool,
}

#[derive(Clone)]
pub struct Deployment {
    /// The Flux Kustomization, as it reaches the cluster.
    pub object: Object,
    /// The file in which it is written.
    pub file: Arc<File>,
    pub target: Target,
    pub values: Values,
}

impl Deployment {
    fn setting(&self, key: &str) -> Option<&Node> {
        self.object.root.get("spec")?.get(key)
    }

    pub fn name_span(&self) -> Span {
        let root = &self.object.root;
        root.at("metadata.name").unwrap_or(root).span
    }

    /// Whether it applies anything but what the folder holds.
    pub fn changes_anything(&self) -> bool {
        let replaced = REPLACED.map(|(key, _)| key);
        let mut keys = replaced
            .iter()
            .chain(&APPENDED)
            .chain(&["postBuild", "commonMetadata"]);
        keys.any(|key| self.setting(key).is_some())
    }

    /// The files that its build names directly.
    pub fn resources(&self, reader: &dyn Reader) -> Vec<PathBuf> {
        let components = self.setting("components").map_or(&[][..], Node::items);
        let components = components
            .iter()
            .filter_map(|entry| self.component(entry, reader));
        self.target
            .resources
            .iter()
            .cloned()
            .chain(components)
            .collect()
    }

    fn component(&self, entry: &Node, reader: &dyn Reader) -> Option<PathBuf> {
        reader.kustomization_in(&normalize(&self.target.folder.join(entry.as_str()?)))
    }

    /// The folder's kustomization, or a generated one, with the Flux Kustomization's settings in it.
    pub fn kustomization(&self, reader: &dyn Reader) -> Option<Kustomization> {
        let mut top = match reader.kustomization_in(&self.target.folder) {
            Some(path) => Kustomization::read(&path, reader)?,
            None => self.generated(),
        };
        top.deployer_file = Some(self.file.clone());
        for (key, own_key) in REPLACED {
            if let Some(value) = self.setting(key) {
                top.root.set(own_key, value.clone());
            }
        }
        for key in APPENDED {
            let Some(added) = self.setting(key) else {
                continue;
            };
            let mut items = top.list(key).to_vec();
            if key == "components" {
                items.extend(
                    added
                        .items()
                        .iter()
                        .filter_map(|entry| self.component_entry(entry, reader)),
                );
            } else {
                items.extend_from_slice(added.items());
            }
            if !added.is_list() {
                items.push(Node::unknown(added.span));
            }
            top.root.set(key, Node::list(items, added.span));
        }
        Some(top)
    }

    fn component_entry(&self, entry: &Node, reader: &dyn Reader) -> Option<Node> {
        let may_be_missing = self
            .setting("ignoreMissingComponents")
            .and_then(Node::as_bool);
        match self.component(entry, reader) {
            Some(path) => Some(entry_for(&path, entry.span)),
            None if may_be_missing == Some(true) && !entry.is_unknown() => None,
            None => Some(Node::unknown(entry.span)),
        }
    }

    fn generated(&self) -> Kustomization {
        let span = self
            .setting("path")
            .map_or(self.name_span(), |path| path.span);
        let entries = self
            .target
            .resources
            .iter()
            .map(|path| entry_for(path, span));
        let mut root = Node::map(Vec::new(), span);
        root.set("resources", Node::list(entries.collect(), span));
        Kustomization {
            file: self.file.clone(),
            root,
            deployer_file: None,
        }
    }

    /// What Flux applies.
    pub fn build(&self, reader: &dyn Reader) -> Built {
        let mut built = match self.values.may_substitute {
            true => self.build_unfilled(&WithVariables(reader)),
            false => self.build_unfilled(reader),
        };
        built.files.push(self.file.clone());
        self.finish(&mut built);
        built
    }

    /// The same, before Flux fills in its variables.
    pub fn build_unfilled(&self, reader: &dyn Reader) -> Built {
        let top = self.kustomization(reader);
        top.map(|top| kustomize::build_from(&top, reader))
            .unwrap_or_default()
    }

    /// Makes a build what Flux applies.
    pub fn finish(&self, built: &mut Built) {
        let mut substitution = Substitution::new(&self.values);
        let mut reported = FxHashSet::default();
        let mut objects = Vec::new();
        for object in &built.unit.objects {
            let mut root = object.root.clone();
            substitution.object(&mut root);
            self.add_common_metadata(&mut root);
            for unset in std::mem::take(&mut substitution.unset) {
                if reported.insert(unset.variable.clone()) {
                    built.findings.push(self.unset_variable(&unset));
                }
            }
            let mut object = object.with_root(root);
            object.origin = Origin::Overlay(self.name_span());
            objects.push(object);
        }
        for mut failure in std::mem::take(&mut substitution.failures) {
            failure.related.push((
                self.name_span(),
                "Flux builds it for this Kustomization".to_owned(),
            ));
            built.findings.push(failure);
        }
        for (object, _) in &mut built.generated {
            let mut root = object.root.clone();
            Substitution::new(&self.values).object(&mut root);
            *object = object.with_root(root);
        }
        built.filled = std::mem::take(&mut substitution.filled);
        let mut unit = Unit::new(objects, built.unit.is_whole);
        for (kind, former, position) in std::mem::take(&mut built.unit.renamed) {
            let former = substitution.text(&former, self.name_span(), "");
            unit.renamed.push((kind, former.into(), position));
        }
        built.unit = unit;
    }

    fn add_common_metadata(&self, root: &mut Node) {
        let common = self.setting("commonMetadata");
        for map in common.into_iter().flat_map(Node::entries) {
            for entry in map.value.entries() {
                root.set_keys(&["metadata", &map.key, &entry.key], entry.value.clone());
            }
        }
    }

    fn unset_variable(&self, unset: &Unset) -> Finding {
        let name = &unset.variable;
        let mut finding = Finding::at_span(
            RuleId::FLUX_VARIABLE,
            Severity::Warning,
            unset.used_at,
            Message::new(
                "unset",
                format!(
                    "Flux has no value for `{name}`, so it writes an empty string here, or fails if it is strict"
                ),
                format!(
                    "set it in `postBuild`, give it a default, or write `$${{{name}}}` if it is meant for the node"
                ),
            ),
        );
        let post_build = self
            .object
            .root
            .get("spec")
            .and_then(|spec| spec.entry("postBuild"));
        let place = post_build.map_or(self.name_span(), |entry| entry.key_span);
        finding
            .related
            .push((place, "the variables that Flux has".to_owned()));
        finding
    }
}

/// One variable that Flux cannot fill in stops the whole build, so every file that has one matters.
struct WithVariables<'a>(&'a dyn Reader);

impl Reader for WithVariables<'_> {
    fn file(&self, path: &Path) -> Option<Arc<File>> {
        self.0.file(path)
    }

    fn is_file(&self, path: &Path) -> bool {
        self.0.is_file(path)
    }

    fn without_links(&self, path: PathBuf) -> PathBuf {
        self.0.without_links(path)
    }

    fn matters(&self, file: &File) -> bool {
        self.0.matters(file) || file.contains("${")
    }
}

/// A kustomization is named by its folder.
fn entry_for(path: &Path, span: Span) -> Node {
    let named = match path.parent() {
        Some(folder) if kustomize::is_kustomization(path) => folder,
        _ => path,
    };
    Node::string(&named.to_string_lossy(), span)
}
