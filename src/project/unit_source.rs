//! What a unit is made from, before it is read.

use std::path::Path;
use std::sync::Arc;

use smol_str::SmolStr;

use super::build::Build;
use super::deployer::Deployer;
use super::role::FileRole;
use crate::expand::kustomize;
use crate::model::Excerpt;
use crate::rules::Versions;
use crate::source::{FileId, paths};

/// A file in its role, or one build.
#[derive(Clone)]
pub struct Source {
    pub id: FileId,
    pub path: Arc<Path>,
    pub role: FileRole,
    /// False if it is only there as a neighbour.
    pub is_requested: bool,
    pub(super) is_in_folder_of_patches: bool,
    /// The kinds that a ytt overlay nearby may add anything to.
    pub(super) overlaid_kinds: Box<[SmolStr]>,
    /// Shared with the units beside it.
    pub versions: Arc<Versions>,
    /// Set if its role is `Build`.
    pub build: Option<Arc<Build>>,
    /// Each gives a management cluster its own copy of the objects.
    pub deployers: Vec<Arc<Deployer>>,
}

impl Source {
    /// The paths whose settings apply: for a deployer's build, those of the folder that it names too.
    pub fn places(&self) -> [&Path; 2] {
        let place = self.build.as_deref().and_then(Build::place);
        [&self.path, place.unwrap_or(&self.path)]
    }

    /// Set if it is one outcome of a lone template or a script.
    pub fn excerpt(&self) -> Option<&Excerpt> {
        self.build.as_ref()?.excerpt.as_ref()
    }

    /// What a summary calls it: for such an outcome, the file that it comes from.
    pub fn shown_path(&self) -> &Path {
        self.places()[usize::from(self.excerpt().is_some())]
    }

    /// Where a path's unit is among some that are sorted.
    pub(super) fn position(sorted: &[Self], path: &Path) -> Option<usize> {
        sorted
            .binary_search_by(|source| paths::order(&source.path, path))
            .ok()
    }

    /// Whether it is a build that no file at its path describes.
    pub fn is_made_up(&self) -> bool {
        self.build.is_some() && !kustomize::is_kustomization(&self.path)
    }
}
