//! A unit that no single file holds: what makes its objects, and from which files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::deployer::Deployer;
use super::made::Rendering;
use crate::expand::argo::Manifests;
use crate::expand::flux::Deployment;
use crate::expand::kustomize::{self, Built, Reader};
use crate::model::Excerpt;
use crate::source::{FileId, Span};
use crate::yaml::Node;

#[derive(Clone)]
pub struct Build {
    pub recipe: Recipe,
    /// Set if a deployer's own settings go into it. No file then lies at the unit's path.
    pub deployer: Option<Arc<Deployer>>,
    /// Set if it is one outcome of a lone template or a script.
    pub excerpt: Option<Excerpt>,
    /// A place in each file that has a say in it, besides its `resources`.
    pub(super) inputs: Vec<Span>,
    /// Further inputs that many builds have alike, such as a chart's files.
    pub(super) shared: Option<Arc<[FileId]>>,
}

#[derive(Clone)]
pub enum Recipe {
    /// A top-level kustomization.
    Kustomize(Arc<Path>),
    /// A folder, with a Flux Kustomization's settings and variables.
    Flux(Box<Deployment>),
    /// A folder, with an Argo CD Application's settings.
    Argo(Box<Manifests>),
    /// A text that templates make, such as a chart's release.
    Made(Box<Rendering>),
}

impl Build {
    pub fn new(recipe: Recipe, deployer: Option<Arc<Deployer>>, mut inputs: Vec<Span>) -> Self {
        inputs.sort();
        inputs.dedup_by_key(|span| span.file);
        Self {
            recipe,
            deployer,
            inputs,
            excerpt: None,
            shared: None,
        }
    }

    pub fn sharing(self, files: Arc<[FileId]>) -> Self {
        Self {
            shared: Some(files),
            ..self
        }
    }

    pub fn rendering(&self) -> Option<&Rendering> {
        match &self.recipe {
            Recipe::Made(rendering) => Some(rendering),
            _ => None,
        }
    }

    /// Its own inputs, and then the shared ones.
    pub fn all_inputs(&self) -> impl Iterator<Item = Span> {
        let shared = self.shared.iter().flat_map(|files| files.iter());
        self.inputs
            .iter()
            .copied()
            .chain(shared.map(|id| Span::new(*id, 0, 0)))
    }

    pub fn run(&self, reader: &dyn Reader) -> Built {
        match &self.recipe {
            Recipe::Kustomize(path) => kustomize::build(path, reader),
            Recipe::Flux(deployment) => deployment.build(reader),
            Recipe::Argo(manifests) => manifests.build(reader),
            Recipe::Made(rendering) => rendering.build(reader),
        }
    }

    /// The same, with the deployer's variables left as they are written.
    pub fn run_unfilled(&self, reader: &dyn Reader) -> Built {
        match &self.recipe {
            Recipe::Flux(deployment) => deployment.build_unfilled(reader),
            _ => self.run(reader),
        }
    }

    /// To give one of these files is to ask for the build.
    pub fn inputs(&self) -> &[Span] {
        &self.inputs
    }

    /// The manifests and kustomizations that it takes as they are, which thereby become bases.
    pub(super) fn resources(&self, reader: &dyn Reader) -> Vec<PathBuf> {
        match &self.recipe {
            Recipe::Flux(deployment) => deployment.resources(reader),
            Recipe::Argo(manifests) => manifests.inputs(reader),
            _ => Vec::new(),
        }
    }

    /// A file in the folder that it builds, whose settings apply to it too.
    pub(super) fn place(&self) -> Option<&Path> {
        match &self.recipe {
            Recipe::Flux(deployment) => deployment.target.resources.first().map(PathBuf::as_path),
            Recipe::Argo(manifests) => manifests.resources.first().map(PathBuf::as_path),
            Recipe::Made(rendering) => rendering.place.as_deref(),
            _ => None,
        }
    }

    /// The same with the values of its Secrets known; `None` if it reads none.
    pub(super) fn revealed(&self) -> Option<Self> {
        let recipe = match &self.recipe {
            Recipe::Flux(deployment) => Recipe::Flux(Box::new(Deployment {
                values: deployment.values.revealed()?,
                ..Deployment::clone(deployment)
            })),
            _ => return None,
        };
        Some(Self {
            recipe,
            ..self.clone()
        })
    }

    /// For an old state: marks the hidden values that have changed since.
    pub(super) fn note_changes_in(&mut self, newer: &Self) {
        if let (Recipe::Flux(old), Recipe::Flux(new)) = (&mut self.recipe, &newer.recipe) {
            old.values.note_changes_in(&new.values);
        }
    }
}

/// Adds to a build's inputs one place in each file that has a part in a tree, as a patch has.
pub(super) fn add_each_file(node: &Node, inputs: &mut Vec<Span>) {
    if inputs.iter().all(|known| known.file != node.span.file) {
        inputs.push(node.span);
    }
    for child in node.children() {
        add_each_file(child, inputs);
    }
}
