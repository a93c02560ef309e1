//! Whether a Flux Kustomization's source is this repository, and which files its path then leads to.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::ignores::Ignores;
use crate::expand::flux::Target;
use crate::expand::kustomize::FILE_NAMES;
use crate::grammar::spelling;
use crate::model::Object;
use crate::project::files::{Presence, Repository};
use crate::source::normalize;
use crate::yaml::Node;

/// The name that `flux bootstrap` and the Flux operator give the repository that they start from.
pub const BOOTSTRAP: &str = "flux-system";

pub struct Sources<'a> {
    repository: &'a Repository<'a>,
    by_name: FxHashMap<SmolStr, Namesakes>,
    /// The last part of each URL that this repository is known by.
    own_names: BTreeSet<String>,
    ignores: RefCell<FxHashMap<IgnoresKey, Rc<Ignores<'a>>>>,
}

/// The repository's root, and the source's `ignore`.
type IgnoresKey = (PathBuf, Option<String>);

/// The GitRepository objects of one name, of which each management cluster may have its own.
#[derive(Default)]
struct Namesakes {
    first: Option<Object>,
    url_names: BTreeSet<String>,
    branches: BTreeSet<String>,
    /// One is held at a tag or a commit, or takes in other repositories.
    has_other_files: bool,
}

/// What `spec.path` leads to.
pub enum Reached<'a> {
    Folder(Target, Rc<Ignores<'a>>),
    /// The source is this repository, which has no such folder. `meant` is one with a like name.
    Nothing {
        meant: Option<String>,
    },
    Elsewhere,
    /// It may be any part of this repository, for this reason.
    Unknown(&'static str),
}

impl<'a> Sources<'a> {
    /// `near` is any file of the repository.
    pub fn new(repository: &'a Repository<'a>, objects: Vec<Object>, near: &Path) -> Self {
        let mut sources = Self {
            repository,
            by_name: FxHashMap::default(),
            own_names: BTreeSet::new(),
            ignores: RefCell::default(),
        };
        for object in objects {
            let url_name = object
                .root
                .at("spec.url")
                .and_then(Node::as_str)
                .and_then(last_part);
            if object.name == BOOTSTRAP {
                sources.own_names.extend(url_name.clone());
            }
            let namesakes = sources.by_name.entry(object.name.clone()).or_default();
            namesakes.url_names.extend(url_name);
            namesakes
                .branches
                .extend(object.root.text_at("spec.ref.branch").map(str::to_owned));
            let pins = [
                "spec.ref.tag",
                "spec.ref.commit",
                "spec.ref.semver",
                "spec.ref.name",
                "spec.include",
            ];
            namesakes.has_other_files |= pins.iter().any(|path| object.root.at(path).is_some());
            namesakes.first.get_or_insert(object);
        }
        let has_others = sources.by_name.keys().any(|name| name != BOOTSTRAP);
        if has_others && let Some(root) = sources.roots(near).first() {
            let urls = repository.checkout.remotes(root);
            sources
                .own_names
                .extend(urls.iter().filter_map(|url| last_part(url)));
        }
        sources
    }

    /// The folders that `spec.path` may start from, outermost first: a repository may hold examples of others.
    fn roots<'p>(&self, file: &'p Path) -> Vec<&'p Path> {
        let folders = file.ancestors().skip(1);
        let mut roots: Vec<&Path> = folders
            .take_while(|folder| {
                self.repository.checkout.is_in_repository(folder)
                    || self.repository.files.is_in_repository(folder)
            })
            .collect();
        roots.reverse();
        roots
    }

    fn namesakes(&self, kustomization: &Object) -> Option<&Namesakes> {
        self.by_name
            .get(kustomization.root.text_at("spec.sourceRef.name")?)
    }

    pub fn object_for(&self, kustomization: &Object) -> Option<&Object> {
        self.namesakes(kustomization)?.first.as_ref()
    }

    fn is_own(&self, kustomization: &Object) -> bool {
        let has_own_url = |own: &Namesakes| !own.url_names.is_disjoint(&self.own_names);
        kustomization.root.text_at("spec.sourceRef.name") == Some(BOOTSTRAP)
            || self.namesakes(kustomization).is_some_and(has_own_url)
    }

    /// Whether Flux gets the files just as they are committed here, with no pipeline or other branch in between.
    pub fn is_this_branch(&self, kustomization: &Object) -> bool {
        let bootstrapped = self.by_name.get(BOOTSTRAP).map(|own| &own.branches);
        let differs = |own: &Namesakes| {
            own.has_other_files || bootstrapped.is_some_and(|known| !own.branches.is_subset(known))
        };
        kustomization.root.text_at("spec.sourceRef.kind") == Some("GitRepository")
            && self.is_own(kustomization)
            && !self.namesakes(kustomization).is_some_and(differs)
    }

    /// `file` is where the Kustomization is written.
    pub fn follow(&self, kustomization: &Object, file: &Path) -> Reached<'a> {
        let root = &kustomization.root;
        if root.text_at("spec.sourceRef.name").is_none() {
            return Reached::Unknown("it names no source");
        }
        let is_own = self.is_own(kustomization);
        let has_url = self
            .namesakes(kustomization)
            .is_some_and(|own| !own.url_names.is_empty());
        if !is_own && has_url && !self.own_names.is_empty() {
            return Reached::Elsewhere;
        }
        let path = match root.at("spec.path").map(Node::as_str) {
            Some(Some(path)) => normalize(Path::new(path.trim_start_matches('/'))),
            Some(None) => return Reached::Unknown("its path is not known"),
            None => PathBuf::new(),
        };
        let is_git = root.text_at("spec.sourceRef.kind") == Some("GitRepository");
        let roots = self.roots(file);
        // Every repository has a root, so only a deeper path can speak for this one.
        let may_be_here = (is_own || path.file_name().is_some()) && !path.starts_with("..");
        let has_manifests = |root: &&&Path| self.below(&root.join(&path)).next().is_some();
        let presence = |root: &Path| self.repository.files.presence(&root.join(&path));
        let is_empty = |root: &&&Path| is_own && presence(root) == Presence::NoManifests;
        let found = roots
            .iter()
            .find(has_manifests)
            .or_else(|| roots.iter().find(is_empty));
        match found.filter(|_| may_be_here) {
            Some(root) => self.target(kustomization, root, &path, !is_own && !is_git),
            None if !is_git || (!is_own && !has_url && !may_be_here) => {
                Reached::Unknown("its source is not among the files")
            }
            None if !is_own => Reached::Elsewhere,
            None if roots.iter().all(|root| presence(root) == Presence::Missing) => {
                Reached::Nothing {
                    meant: roots.iter().find_map(|root| self.folder_like(root, &path)),
                }
            }
            None => Reached::Unknown("its folder is excluded or not checked out"),
        }
    }

    fn target(
        &self,
        kustomization: &Object,
        root: &Path,
        path: &Path,
        is_guessed: bool,
    ) -> Reached<'a> {
        let of_source = self
            .object_for(kustomization)
            .and_then(|source| source.root.text_at("spec.ignore"));
        let mut known = self.ignores.borrow_mut();
        let ignores = known.entry((root.to_owned(), of_source.map(str::to_owned)));
        let ignores =
            ignores.or_insert_with(|| Ignores::new(self.repository.files, root, of_source).into());
        let folder = normalize(&root.join(path));
        let resources = match self
            .kustomization_in(&folder)
            .filter(|own| !ignores.cover(own))
        {
            Some(own) => vec![own],
            None => self.scan(&folder, ignores),
        };
        let target = Target {
            folder,
            resources,
            is_guessed,
        };
        Reached::Folder(target, ignores.clone())
    }

    /// The path with its first missing folder replaced by one of a like name, if that is all that it takes.
    fn folder_like(&self, root: &Path, path: &Path) -> Option<String> {
        let mut meant = root.to_owned();
        for name in path {
            let inside = self
                .below(&meant)
                .filter_map(|file| file.parent()?.strip_prefix(&meant).ok());
            let names: BTreeSet<&str> = inside
                .filter_map(|rest| rest.iter().next()?.to_str())
                .collect();
            let name = name.to_str()?;
            let next = names
                .get(name)
                .copied()
                .or_else(|| spelling::nearest(name, names))?;
            meant = meant.join(next);
        }
        Some(crate::source::display_name(&meant, root))
    }

    fn below(&self, folder: &Path) -> impl Iterator<Item = &'a PathBuf> {
        let from_folder = self.repository.paths.range(folder.to_owned()..);
        from_folder.take_while(move |path| path.starts_with(folder))
    }

    fn kustomization_in(&self, folder: &Path) -> Option<PathBuf> {
        let mut paths = FILE_NAMES.iter().map(|name| folder.join(name));
        paths.find(|path| self.repository.paths.contains(path))
    }

    /// Every YAML file at any depth, but a folder with a kustomization only through that.
    fn scan(&self, folder: &Path, ignores: &Ignores) -> Vec<PathBuf> {
        let mut resources = Vec::new();
        for path in self.below(folder) {
            let subfolders = path
                .ancestors()
                .skip(1)
                .take_while(|above| *above != folder);
            let kustomizations = subfolders.filter_map(|above| self.kustomization_in(above));
            let is_listed = match kustomizations.filter(|own| !ignores.cover(own)).last() {
                Some(outermost) => outermost == *path,
                None => path
                    .extension()
                    .is_some_and(|ending| ending == "yaml" || ending == "yml"),
            };
            if is_listed && !ignores.cover(path) {
                resources.push(path.clone());
            }
        }
        resources
    }
}

/// A repository's name without its owner, which a fork changes. A local path says nothing of it.
fn last_part(url: &str) -> Option<String> {
    if url.starts_with("file:") || !(url.contains("://") || url.contains('@')) {
        return None;
    }
    let name = url.trim_end_matches('/').rsplit(['/', ':']).next()?;
    Some(name.trim_end_matches(".git").to_lowercase())
}
