//! The units of work: a file in the role that kustomizations give it, or one build.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::expand::kustomize::{Graph, Use, is_kustomization};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Applied as it is written.
    Plain,
    /// A kustomize resource. Overlays may fill in anything, so it is judged in their builds.
    Base,
    /// A kustomize patch: partial, and never a reference's target.
    Patch,
    /// A top-level kustomization.
    Build,
}

pub type Plan = BTreeMap<PathBuf, Task>;

/// The tasks that judge `files`. `roots` are the builds to run; by default, all that reach the files.
pub fn plan<'a>(
    files: impl Iterator<Item = &'a Path> + Clone,
    graph: &'a Graph,
    roots: Option<&[PathBuf]>,
) -> Plan {
    let role = |path| match graph.use_of(path) {
        None => Task::Plain,
        Some(Use::Resource) => Task::Base,
        Some(Use::Patch) => Task::Patch,
    };
    let roots: Vec<&Path> = match roots {
        Some(roots) => roots.iter().map(PathBuf::as_path).collect(),
        None if graph.is_empty() => Vec::new(),
        None => graph.roots(files.clone()).into_iter().collect(),
    };
    let manifests = files
        .filter(|path| !is_kustomization(path))
        .map(|path| (path.to_owned(), role(path)));
    manifests
        .chain(roots.into_iter().map(|path| (path.to_owned(), Task::Build)))
        .collect()
}
