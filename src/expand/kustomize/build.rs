//! Builds one top-level kustomization, in the order in which kustomize works.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use smol_str::SmolStr;

use super::generators::{self, Generators};
use super::kustomization::{Kustomization, Patch, Round, Source};
use super::patches::Patcher;
use super::resource::{Notes, Resource, Resources};
use super::{Reader, quotes, replacements, transformers, vars};
use crate::limits;
use crate::model::{Doubt, Message, RuleId};
use crate::model::{File, Finding, Object, Origin, Severity, is_cluster_api_group};
use crate::scope::Unit;
use crate::source::Span;
use crate::yaml::Node;

#[derive(Default)]
pub struct Built {
    pub unit: Unit,
    pub findings: Vec<Finding>,
    /// The merge patches that are judged as part of an object.
    pub applied: Vec<Span>,
    /// Inline merge patches that met no object.
    pub unapplied: Vec<Object>,
    /// Every file that went in.
    pub files: Vec<Arc<File>>,
    /// The ConfigMaps and Secrets from generators, each with its name before any hash. The Secrets are in no unit.
    pub generated: Vec<(Object, SmolStr)>,
    /// Where a deployer has filled in variables.
    pub filled: Vec<Filled>,
}

impl Built {
    /// Gives a deployer's namespace to the objects that have none.
    pub fn fill_namespace(&mut self, namespace: Option<&Node>) {
        let Some(namespace) = namespace.filter(|it| it.text() != Some("")) else {
            return;
        };
        let name = namespace.as_str().filter(|_| !namespace.is_unknown());
        for object in &mut self.unit.objects {
            let is_namespaced = is_cluster_api_group(&object.group)
                || ["ConfigMap", "Secret", "HelmRelease"].contains(&&*object.kind_name);
            let metadata = object.root.get("metadata").filter(|it| it.is_map());
            if is_namespaced && metadata.is_some_and(|it| it.get("namespace").is_none()) {
                object.root.set("metadata.namespace", namespace.clone());
                object.namespace = name.map(SmolStr::from);
            }
        }
    }
}

/// One use of a variable that has a value.
#[derive(Clone)]
pub struct Filled {
    pub variable: String,
    pub used_at: Span,
    pub set_at: Span,
    /// The name of the object, and the nearest key, to tell the uses of one variable apart.
    pub object: SmolStr,
    pub key: SmolStr,
    pub doubt: Option<Doubt>,
}

pub fn build(path: &Path, reader: &dyn Reader) -> Built {
    match Kustomization::read(path, reader) {
        Some(top) => build_from(&top, reader),
        None => Built::default(),
    }
}

pub fn build_from(top: &Kustomization, reader: &dyn Reader) -> Built {
    let (mut builder, mut resources) = Builder::start(top, reader, false);
    if builder.reads_other_objects && builder.has_skipped_a_file {
        (builder, resources) = Builder::start(top, reader, true);
    }
    if generators::add_hashes(&mut resources) {
        transformers::follow_renames(&mut resources);
    }
    vars::resolve(&mut resources);

    let origin = Origin::Overlay(
        top.root
            .entries()
            .next()
            .map_or(top.root.span, |first| first.key_span),
    );
    let mut built = Built {
        findings: builder.notes.findings,
        files: builder.files,
        ..Built::default()
    };
    let mut renamed = Vec::new();
    let mut objects = Vec::new();
    for mut resource in resources
        .list
        .into_iter()
        .filter(|resource| !resource.is_local() && !resource.is_aside)
    {
        quotes::quote_annotations(&mut resource.root);
        quotes::drop_quotes(&mut resource.root);
        let mut object = Object {
            partial: resource.partial,
            ..Object::new(resource.root, origin.clone())
        };
        if resource.is_generated {
            let before_hash = resource
                .identities
                .iter()
                .nth_back(usize::from(resource.gets_hash));
            let name = before_hash.map(|identity| Object::comparable(&identity.name));
            built.generated.push((
                Object {
                    partial: object.partial || resource.opaque,
                    ..object.clone()
                },
                name.unwrap_or_default(),
            ));
            if object.kind_name == "Secret" {
                continue;
            }
        }
        if resource.opaque {
            object.make_opaque();
        } else {
            built.applied.append(&mut resource.patches);
        }
        let former = resource
            .identities
            .iter()
            .map(|identity| Object::comparable(&identity.name))
            .filter(|name| *name != object.name);
        renamed.extend(former.map(|name| (object.kind_name.clone(), name, objects.len())));
        objects.push(object);
    }
    if objects
        .iter()
        .any(|object| is_cluster_api_group(&object.group))
    {
        built
            .findings
            .extend(builder.notes.missing.into_iter().map(missing_file));
    }
    built.unit = Unit::new(objects, !resources.incomplete);
    built.unit.renamed = renamed;
    built.unapplied = builder
        .notes
        .unapplied
        .into_iter()
        .map(|root| Object {
            partial: true,
            ..Object::new(root, Origin::Written)
        })
        .collect();
    built
}

pub fn missing_file(entry: Span) -> Finding {
    let help =
        "correct the path or delete the entry, unless a script writes the file before the build";
    let mut finding = Finding::at_span(
        RuleId::KUSTOMIZE_BUILD,
        Severity::Warning,
        entry,
        Message::new(
            "missing-file",
            "there is no such file, so `kustomize build` fails",
            help,
        ),
    );
    finding.written_at = Some((entry, None));
    finding
}

struct Builder<'a> {
    reader: &'a dyn Reader,
    /// The kustomizations being built, outermost first.
    stack: Vec<PathBuf>,
    visits: usize,
    objects: usize,
    /// Some kustomization has an `openapi`, which then holds for the whole build.
    has_schema: bool,
    /// It takes in the files that do not matter to the reader too.
    reads_all: bool,
    has_skipped_a_file: bool,
    /// A replacement, a var or a generator may read an object of any kind.
    reads_other_objects: bool,
    notes: Notes,
    files: Vec<Arc<File>>,
}

impl<'a> Builder<'a> {
    fn start(top: &Kustomization, reader: &'a dyn Reader, reads_all: bool) -> (Self, Resources) {
        let mut builder = Self {
            reader,
            stack: vec![top.file.path.to_path_buf()],
            visits: 0,
            objects: 0,
            has_schema: false,
            reads_all,
            has_skipped_a_file: false,
            reads_other_objects: false,
            notes: Notes::default(),
            files: Vec::new(),
        };
        // A component is made to be added to other resources.
        let mut resources = Resources {
            incomplete: top.is_component(),
            ..Resources::default()
        };
        builder.run(top, &mut resources);
        (builder, resources)
    }

    fn run(&mut self, kustomization: &Kustomization, resources: &mut Resources) {
        let reader = self.reader;
        self.files.push(kustomization.file.clone());
        self.has_schema |= kustomization.root.get("openapi").is_some();
        for entry in kustomization.resources() {
            let mut added = Resources::default();
            added.incomplete |= match kustomization.source(entry, reader) {
                Source::File(path) => self.read(&path, &mut added).is_none(),
                Source::Kustomization(path) => self.enter(path, entry, &mut added).is_none(),
                Source::Unavailable => {
                    self.notes
                        .missing
                        .extend(kustomization.lacks(entry, reader).then_some(entry.span));
                    true
                }
            };
            resources.absorb(added);
        }
        let files = &mut self.files;
        self.reads_other_objects |= !Generators {
            kustomization,
            reader,
            files,
        }
        .run(resources);
        resources.incomplete |= ["generators", "helmCharts", "crds"]
            .iter()
            .any(|key| !kustomization.list(key).is_empty());
        let configurations = kustomization
            .list("configurations")
            .iter()
            .filter_map(|entry| kustomization.documents(entry, reader))
            .flatten();
        resources.absorb(Resources {
            configurations: configurations.collect(),
            ..Resources::default()
        });
        let before_components = self.notes.findings.len();
        for entry in kustomization.list("components") {
            let applied = match kustomization.source(entry, reader) {
                Source::Kustomization(path) => self.enter(path, entry, resources),
                _ => None,
            };
            if applied.is_none() {
                resources.make_opaque();
            }
        }
        // A component's patch may be meant for another of the builds that share it.
        let mut of_components = self.notes.findings.split_off(before_components);
        of_components.retain(|finding| finding.rule != RuleId::KUSTOMIZE_TARGET);
        self.notes.findings.append(&mut of_components);
        self.patch(&kustomization.patches(Round::First, reader), resources);
        transformers::rename(kustomization, resources);
        transformers::label(kustomization, resources);
        self.patch(
            &kustomization.patches(Round::AfterRenaming, reader),
            resources,
        );
        transformers::scale(kustomization, resources, &mut self.notes);
        if !kustomization.list("images").is_empty() {
            transformers::doubt_images(&resources.configured("images"), resources);
        }
        self.replace(kustomization.list("replacements"), kustomization, resources);
        for transformer in kustomization.transformers(reader) {
            match transformer
                .filter(|transformer| transformer.text_at("apiVersion") == Some("builtin"))
            {
                Some(builtin) => self.transform(&builtin, kustomization, resources),
                None => resources.make_opaque(),
            }
        }
        transformers::follow_renames(resources);
        self.reads_other_objects |= !kustomization.list("vars").is_empty();
        vars::bind(kustomization, resources);
    }

    fn replace(
        &mut self,
        entries: &[Node],
        kustomization: &Kustomization,
        resources: &mut Resources,
    ) {
        self.reads_other_objects |= !entries.is_empty();
        replacements::apply(
            entries,
            kustomization,
            resources,
            &mut self.notes,
            self.reader,
        );
    }

    fn transform(
        &mut self,
        builtin: &Node,
        kustomization: &Kustomization,
        resources: &mut Resources,
    ) {
        let list = |key| builtin.get(key).map_or(&[][..], Node::items);
        match (
            builtin.text_at("kind").unwrap_or_default(),
            builtin.get("labels").or(builtin.get("annotations")),
        ) {
            (
                "PatchTransformer" | "PatchJson6902Transformer" | "PatchStrategicMergeTransformer",
                _,
            ) => {
                self.patch(&kustomization.patches_of(builtin, self.reader), resources);
            }
            ("LabelTransformer" | "AnnotationsTransformer", Some(pairs)) => {
                transformers::add_pairs(pairs, list("fieldSpecs"), resources)
            }
            ("ImageTagTransformer", _) => transformers::doubt_images(list("fieldSpecs"), resources),
            ("ReplacementTransformer", _) => {
                self.replace(list("replacements"), kustomization, resources)
            }
            ("HashTransformer", _) => {}
            _ => resources.make_opaque(),
        }
    }

    fn patch(&mut self, patches: &[Patch], resources: &mut Resources) {
        if !patches.is_empty() {
            Patcher::new(resources, &mut self.notes, self.reader, self.has_schema)
                .apply_all(patches);
        }
    }

    /// Adds a file's objects; `None` if there may be more than could be read.
    fn read(&mut self, path: &Path, resources: &mut Resources) -> Option<()> {
        let file = self.reader.file(path)?;
        let is_aside = !self.reader.matters(&file);
        if is_aside && !self.reads_all {
            self.has_skipped_a_file = true;
            return Some(());
        }
        let objects = file
            .objects()
            .into_iter()
            .filter(|object| object.root.is_map())
            .filter_map(Object::decrypted);
        resources.list.extend(objects.map(|object| Resource {
            is_aside,
            ..Resource::new(object)
        }));
        self.objects += resources.list.len();
        self.files.push(file.clone());
        file.is_sound().then_some(())
    }

    fn enter(&mut self, path: PathBuf, entry: &Node, resources: &mut Resources) -> Option<()> {
        self.visits += 1;
        let excess = if self.stack.len() >= limits::KUSTOMIZATION_DEPTH {
            Some(format!(
                "nests more than {} kustomizations deep",
                limits::KUSTOMIZATION_DEPTH
            ))
        } else if self.visits > limits::KUSTOMIZATION_VISITS
            || self.objects > limits::KUSTOMIZATION_OBJECTS
        {
            Some(format!(
                "includes more than {} kustomizations or {} objects",
                limits::KUSTOMIZATION_VISITS,
                limits::KUSTOMIZATION_OBJECTS
            ))
        } else {
            None
        };
        let finding = if self.stack.contains(&path) {
            let message = "this kustomization ends up including itself, so `kustomize build` fails";
            Finding::at_span(
                RuleId::KUSTOMIZE_BUILD,
                Severity::Warning,
                entry.span,
                Message::new("cycle", message, "remove the entry that closes the cycle"),
            )
        } else if let Some(excess) = excess {
            Finding::at_span(
                RuleId::INPUT_LIMIT,
                Severity::Error,
                entry.span,
                Message::new(
                    "build",
                    format!("this build {excess}, so the rest was not checked"),
                    "split the build",
                ),
            )
        } else {
            let kustomization = Kustomization::read(&path, self.reader)?;
            self.stack.push(path);
            self.run(&kustomization, resources);
            return self.stack.pop().map(drop);
        };
        if !self
            .notes
            .findings
            .iter()
            .any(|known| known.rule == finding.rule && known.message == finding.message)
        {
            self.notes.findings.push(finding);
        }
        None
    }
}
