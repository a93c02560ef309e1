//! Builds one top-level kustomization, in the order in which kustomize works.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::kustomization::{Kustomization, Round, Source};
use super::resource::{Notes, Resource, Resources};
use super::{Reader, patches, transformers};
use crate::limits;
use crate::model::RuleId;
use crate::model::{File, Finding, Object, Origin, Severity};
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
}

pub fn build(path: &Path, reader: &dyn Reader) -> Built {
    match Kustomization::read(path, reader) {
        Some(top) => build_from(&top, reader),
        None => Built::default(),
    }
}

pub fn build_from(top: &Kustomization, reader: &dyn Reader) -> Built {
    let mut builder = Builder {
        reader,
        stack: vec![top.file.path.to_path_buf()],
        visits: 0,
        objects: 0,
        notes: Notes::default(),
        files: Vec::new(),
    };
    // A component is made to be added to other resources.
    let mut resources = Resources {
        incomplete: top.is_component(),
        ..Resources::default()
    };
    builder.run(top, &mut resources);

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
    for mut resource in resources.list {
        super::drop_quotes(&mut resource.root);
        let mut object = Object {
            partial: resource.partial,
            ..Object::new(resource.root, origin.clone())
        };
        if resource.opaque {
            object.make_opaque();
        } else {
            built.applied.append(&mut resource.patches);
        }
        let former = resource
            .identities
            .iter()
            .map(|(name, _)| Object::comparable(name))
            .filter(|name| *name != object.name);
        renamed.extend(former.map(|name| (object.kind_name.clone(), name, objects.len())));
        objects.push(object);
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

struct Builder<'a> {
    reader: &'a dyn Reader,
    /// The kustomizations being built, outermost first.
    stack: Vec<PathBuf>,
    visits: usize,
    objects: usize,
    notes: Notes,
    files: Vec<Arc<File>>,
}

impl Builder<'_> {
    fn run(&mut self, kustomization: &Kustomization, resources: &mut Resources) {
        let reader = self.reader;
        self.files.push(kustomization.file.clone());
        for entry in kustomization.resources() {
            let mut added = Resources::default();
            added.incomplete |= match kustomization.source(entry, reader) {
                Source::File(path) => self.read(&path, &mut added).is_none(),
                Source::Kustomization(path) => self.enter(path, entry, &mut added).is_none(),
                Source::Unavailable => true,
            };
            resources.absorb(added);
        }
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
        for entry in kustomization.list("components") {
            let applied = match kustomization.source(entry, reader) {
                Source::Kustomization(path) => self.enter(path, entry, resources),
                _ => None,
            };
            if applied.is_none() {
                resources.make_opaque();
            }
        }
        self.patch(kustomization, Round::First, resources);
        transformers::rename(kustomization, resources);
        transformers::label(kustomization, resources);
        self.patch(kustomization, Round::AfterRenaming, resources);
        transformers::scale(kustomization, resources, &mut self.notes);
        transformers::doubt_the_rest(kustomization, resources, reader);
        self.patch(kustomization, Round::Last, resources);
        transformers::follow_renames(resources);
    }

    fn patch(&mut self, kustomization: &Kustomization, round: Round, resources: &mut Resources) {
        for patch in kustomization.patches(round, self.reader) {
            patches::apply(
                &patch,
                kustomization,
                resources,
                &mut self.notes,
                self.reader,
            );
        }
    }

    /// Adds a file's objects; `None` if there may be more than could be read.
    fn read(&mut self, path: &Path, resources: &mut Resources) -> Option<()> {
        let file = self.reader.file(path)?;
        if !self.reader.matters(&file) {
            return Some(());
        }
        let objects = file
            .objects()
            .into_iter()
            .filter(|object| object.root.is_map() && object.root.get("sops").is_none());
        resources.list.extend(objects.map(Resource::new));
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
                message,
                "remove the entry that closes the cycle",
            )
        } else if let Some(excess) = excess {
            Finding::at_span(
                RuleId::INPUT_LIMIT,
                Severity::Error,
                entry.span,
                format!("this build {excess}, so the rest was not checked"),
                "split the build",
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
