//! Applies a kustomization's patches to the resources that they aim at.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::kustomization::Patch;
use super::merge::{self, Merger};
use super::resource::{Notes, Resource, Resources};
use super::select::{self, Target};
use super::{Reader, missed, quotes};
use crate::expand::json_patch::{Operation, Pointer};
use crate::grammar::spelling::counted;
use crate::model::{Finding, Kind, Object, Origin, Severity, is_cluster_api_group};
use crate::model::{Message, RuleId};
use crate::yaml::Node;

/// Lists that people add to. Others, such as address ranges, are replaced on purpose.
const ADDITIVE_LISTS: [&str; 16] = [
    "bootCommands",
    "certSANs",
    "extraArgs",
    "extraEnvs",
    "extraVolumes",
    "files",
    "filesystems",
    "kubeletExtraArgs",
    "machineDeployments",
    "machinePools",
    "mounts",
    "patches",
    "postKubeadmCommands",
    "preKubeadmCommands",
    "users",
    "variables",
];

/// One round of patches.
pub struct Patcher<'a> {
    resources: &'a mut Resources,
    notes: &'a mut Notes,
    reader: &'a dyn Reader,
    has_schema: bool,
    /// The positions of the resources that have had each name, so that a patch need not go through them all.
    by_name: FxHashMap<SmolStr, Vec<usize>>,
    /// Those whose name is not known.
    unnamed: Vec<usize>,
}

impl<'a> Patcher<'a> {
    pub fn new(
        resources: &'a mut Resources,
        notes: &'a mut Notes,
        reader: &'a dyn Reader,
        has_schema: bool,
    ) -> Self {
        let (mut by_name, mut unnamed) = (FxHashMap::<_, Vec<_>>::default(), Vec::new());
        for (position, resource) in resources.list.iter().enumerate() {
            for identity in &resource.identities {
                by_name
                    .entry(identity.name.clone())
                    .or_default()
                    .push(position);
            }
            if !resource.has_known_identity() {
                unnamed.push(position);
            }
        }
        Self {
            resources,
            notes,
            reader,
            has_schema,
            by_name,
            unnamed,
        }
    }

    pub fn apply_all(mut self, patches: &[Patch]) {
        if !self.resources.incomplete {
            let missed = missed::targets(patches, &|name| {
                let positions = self.candidates(name).into_iter();
                positions
                    .map(|position| &self.resources.list[position])
                    .collect()
            });
            self.notes.findings.extend(missed);
        }
        for patch in patches {
            self.notes.missing.extend(patch.missing);
            let target = patch.target.as_ref().map(Target::of_patch);
            let Some(documents) = &patch.documents else {
                for resource in &mut self.resources.list {
                    resource.opaque |= target
                        .as_ref()
                        .is_none_or(|target| target.selects(resource) != Some(false));
                }
                self.resources.incomplete = true;
                continue;
            };
            for document in documents {
                self.apply(document, patch, target.as_ref());
            }
        }
        self.resources.list.retain(|resource| !resource.is_deleted);
    }

    /// The positions of the resources that could have this name, or any.
    fn candidates(&self, name: Option<&str>) -> Vec<usize> {
        let mut positions: Vec<usize> = match name {
            Some(name) => self
                .by_name
                .get(name)
                .into_iter()
                .flatten()
                .chain(&self.unnamed)
                .copied()
                .collect(),
            None => (0..self.resources.list.len()).collect(),
        };
        positions.sort_unstable();
        positions.dedup();
        positions.retain(|&position| !self.resources.list[position].is_deleted);
        positions
    }

    /// Each resource that a document may be for, and whether that is certain.
    fn aims(
        &self,
        document: &Node,
        target: Option<&Target>,
        minds_namespace: bool,
    ) -> Vec<(usize, bool)> {
        let name = target.map_or(document.text_at("metadata.name"), Target::sole_name);
        let mut aims = Vec::new();
        for position in self.candidates(name) {
            let resource = &self.resources.list[position];
            let verdict = match target {
                Some(target) => target.selects(resource),
                None => select::is_named_by(resource, document, minds_namespace),
            };
            if verdict != Some(false) {
                aims.push((position, verdict.is_some()));
            }
        }
        aims
    }

    fn apply(&mut self, document: &Node, patch: &Patch, target: Option<&Target>) {
        let mut aims = self.aims(document, target, true);
        if aims.is_empty() && target.is_none() {
            if !self.resources.incomplete {
                self.notes
                    .findings
                    .extend(unmatched(document, self.resources));
            }
            // With only its namespace amiss, the result that was meant is still worth checking.
            aims = self.aims(document, None, false);
            aims.retain(|&(position, _)| {
                self.resources.list[position]
                    .text("metadata.namespace")
                    .is_empty()
                    || document.at("metadata.namespace").is_none()
            });
        }
        if aims.is_empty() && document.is_map() && patch.path.is_none() {
            self.notes.unapplied.push(document.clone());
        }
        for (position, is_certain) in aims {
            let resource = &mut self.resources.list[position];
            self.reader
                .saw_patch(&resource.root, document, patch.target.as_ref());
            if !is_certain {
                resource.opaque = true;
            } else if document.is_list() {
                operate_all(resource, document, self.notes);
            } else if merge::directive(document) == Some("delete") {
                resource.is_deleted = true;
            } else {
                merge_into(resource, document, patch, self.has_schema, self.notes);
            }
            let known = resource.identities.len();
            resource.note_identity();
            for identity in &resource.identities[known..] {
                self.by_name
                    .entry(identity.name.clone())
                    .or_default()
                    .push(position);
            }
        }
    }
}

fn is_ours(root: &Node) -> bool {
    root.text_at("apiVersion")
        .is_some_and(|version| is_cluster_api_group(Object::split_api_version(version).0))
}

fn unmatched(patch: &Node, resources: &Resources) -> Option<Finding> {
    let object = Some(Object::new(patch.clone(), Origin::Written)).filter(|_| is_ours(patch))?;
    let mut of_kind = resources
        .list
        .iter()
        .filter(|resource| resource.text("kind") == object.kind_name);
    let name = object.metadata().get("name");
    let (field, help) = match of_kind
        .clone()
        .find(|resource| resource.has_had_name(name.text().unwrap_or_default()))
    {
        Some(twin)
            if twin.text("apiVersion") == patch.text_at("apiVersion").unwrap_or_default() =>
        {
            (
                name,
                match twin.text("metadata.namespace") {
                    "" => "delete the patch's namespace, since the resource has none at this point"
                        .to_owned(),
                    namespace => format!("give the patch the resource's namespace, `{namespace}`"),
                },
            )
        }
        Some(twin) => (
            object.root().get("apiVersion"),
            format!(
                "use the resource's own version, `{}`",
                twin.text("apiVersion")
            ),
        ),
        None => (
            name,
            of_kind
                .next()
                .map_or("add the object to `resources`".to_owned(), |other| {
                    format!(
                        "name an object of the base, such as `{}`",
                        other.text("metadata.name")
                    )
                }),
        ),
    };
    let message = format!(
        "this patch matches no {} in its kustomization, so `kustomize build` fails",
        object.kind_name
    );
    Some(Finding::new(
        RuleId::KUSTOMIZE_BUILD,
        Severity::Warning,
        field,
        Message::new("no-target", message, help),
    ))
}

fn merge_into(
    resource: &mut Resource,
    document: &Node,
    patch: &Patch,
    has_schema: bool,
    notes: &mut Notes,
) {
    let mut content = document.clone();
    quotes::reread(&mut content);
    content.remove("apiVersion");
    if !patch.may_change_kind {
        content.remove("kind");
    }
    if let Some(metadata) = content.get_mut("metadata") {
        metadata.remove("namespace");
        if !patch.may_rename {
            metadata.remove("name");
        }
    }
    if merge::directive(document) == Some("replace") {
        resource.root.remove("spec");
    }
    let mut merger = Merger {
        has_schema,
        has_needless_quotes: !resource.is_rewritten,
        replaced: Vec::new(),
    };
    merger.merge(&mut resource.root, &content);
    resource.patches.push(document.span);
    let (group, _) = Object::split_api_version(resource.text("apiVersion"));
    let is_known = Kind::of(group, resource.text("kind")).is_cluster_api();
    for list in merger
        .replaced
        .into_iter()
        .filter(|list| is_known && ADDITIVE_LISTS.contains(&list.key.as_str()))
    {
        let message = format!(
            "a merge patch replaces `{}` whole, so the base silently loses {}",
            list.key,
            counted(list.dropped, "item")
        );
        let help = "append with a JSON patch (`op: add` and a path that ends in `/-`), or repeat the base's items here";
        let mut finding = Finding::at_span(
            RuleId::KUSTOMIZE_LIST_REPLACED,
            Severity::Warning,
            list.key_span,
            Message::new("replaced", message, help),
        );
        finding
            .related
            .push((list.base_span, "the list that is replaced".to_owned()));
        notes.findings.push(finding);
    }
}

fn operate_all(resource: &mut Resource, operations: &Node, notes: &mut Notes) {
    // While it builds, kustomize keeps annotations of its own on every object.
    let lacks_annotations = resource.root.at("metadata.annotations").is_none();
    if lacks_annotations && let Some(metadata) = resource.root.get_mut("metadata") {
        metadata.child_or_map("annotations", metadata.span);
    }
    for operation in operations.items() {
        operate(resource, operation, notes);
    }
    if let Some(metadata) = resource.root.get_mut("metadata")
        && metadata.get("annotations").is_some_and(|annotations| {
            annotations.is_map() && annotations.children().next().is_none()
        })
    {
        metadata.remove("annotations");
    }
    resource.is_rewritten = true;
}

fn operate(resource: &mut Resource, operation: &Node, notes: &mut Notes) {
    let pointer = |key| {
        operation
            .get(key)
            .and_then(|path| Some(Pointer::parse(path.text()?, path.span)))
    };
    let (Some(path), Some(written)) = (pointer("path"), operation.get("path")) else {
        resource.opaque = true;
        return;
    };
    let root = &mut resource.root;
    let value = operation.entry("value").map(|entry| entry.value.clone());
    let source = pointer("from").and_then(|from| Some((from.get(root)?.clone(), from)));
    let step = match (operation.text_at("op"), value, source) {
        (Some("test"), ..) => return,
        // Kustomize's library lets `replace` add a missing key.
        (Some("replace"), Some(value), _) if path.get(root).is_some() => Operation::Replace(value),
        (Some("add" | "replace"), Some(value), _) => Operation::Add(value),
        (Some("remove"), ..) => Operation::Remove,
        (Some("copy"), _, Some((value, _))) if value.size() <= crate::limits::COPIED_NODES => {
            Operation::Add(value)
        }
        (Some("move"), _, Some((value, from))) if from.apply(root, Operation::Remove).is_ok() => {
            Operation::Add(value)
        }
        _ => Operation::Doubt,
    };
    if let Err(missing) = path.apply(root, step) {
        let absent = path.prefix(missing.depth);
        absent.doubt(root);
        if !resource.opaque && !resource.partial && is_ours(root) {
            let message = format!(
                "the {} has no `/{}`, so `kustomize build` fails on this operation",
                resource.text("kind"),
                absent.keys.join("/")
            );
            notes.findings.push(Finding::at_span(
                RuleId::KUSTOMIZE_BUILD,
                Severity::Warning,
                written.span,
                Message::new(
                    "missing-parent",
                    message,
                    "add the parent first, or correct the path",
                ),
            ));
        }
    }
}
