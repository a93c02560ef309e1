//! Whether a Flux Kustomization's source is this repository, and which files its path then leads to.

use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use crate::expand::flux::Target;
use crate::expand::kustomize::FILE_NAMES;
use crate::model::Object;
use crate::project::files::{Files, Repository};
use crate::source::{Text, normalize};

/// The name that `flux bootstrap` and the Flux operator give the repository that they start from.
pub const BOOTSTRAP: &str = "flux-system";
/// The YAML files that Flux leaves out of every source.
const ALWAYS_IGNORED: &str = ".github/\n.circleci/\n.travis.yml\n.gitlab-ci.yml\nappveyor.yml\n\
    .drone.yml\ncloudbuild.yaml\ncodeship-services.yml\ncodeship-steps.yml\n.goreleaser.yml\n.sops.yaml\n.flux.yaml";

pub struct Sources<'a> {
    repository: &'a Repository<'a>,
    /// The GitRepository objects by name.
    objects: FxHashMap<SmolStr, Vec<Object>>,
    /// The last part of each URL that this repository is known by.
    own_names: Vec<String>,
}

impl<'a> Sources<'a> {
    /// `near` is any file of the repository.
    pub fn new(repository: &'a Repository<'a>, objects: Vec<Object>, near: &Path) -> Self {
        let mut sources = Self {
            repository,
            objects: FxHashMap::default(),
            own_names: Vec::new(),
        };
        for object in objects {
            if object.name == BOOTSTRAP {
                sources.own_names.extend(name_in_url(&object));
            }
            sources
                .objects
                .entry(object.name.clone())
                .or_default()
                .push(object);
        }
        let has_others = sources.objects.keys().any(|name| name != BOOTSTRAP);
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
            .take_while(|folder| self.repository.checkout.is_in_repository(folder))
            .collect();
        roots.reverse();
        roots
    }

    /// `None` if the Kustomization, which is written in `file`, names a folder that is elsewhere or unknown.
    pub fn target(&self, kustomization: &Object, file: &Path) -> Option<Target> {
        let spec = kustomization.root.get("spec")?;
        let name = spec.text_at("sourceRef.name")?;
        let path = match spec.get("path") {
            Some(path) => normalize(Path::new(path.as_str()?.trim_start_matches('/'))),
            None => PathBuf::new(),
        };
        let objects = self.objects.get(name).map_or(&[][..], Vec::as_slice);
        let names: Vec<String> = objects.iter().filter_map(name_in_url).collect();
        let is_own = name == BOOTSTRAP || names.iter().any(|name| self.own_names.contains(name));
        // Every repository has a root, so only a deeper path can speak for this one.
        let may_be_own =
            (names.is_empty() || self.own_names.is_empty()) && path.file_name().is_some();
        if !is_own && !may_be_own {
            return None;
        }
        let root = self.roots(file).into_iter().find(|root| {
            !path.starts_with("..") && self.below(&root.join(&path)).next().is_some()
        })?;
        let folder = normalize(&root.join(path));
        let ignored = objects
            .first()
            .and_then(|source| source.root.text_at("spec.ignore"));
        let resources = match self.kustomization_in(&folder) {
            Some(own) => vec![own],
            None => self.scan(&folder, root, ignored),
        };
        let is_guessed = !is_own && spec.text_at("sourceRef.kind") != Some("GitRepository");
        Some(Target {
            folder,
            resources,
            is_guessed,
        })
    }

    fn below(&self, folder: &Path) -> impl Iterator<Item = &PathBuf> {
        let from_folder = self.repository.paths.range(folder.to_owned()..);
        from_folder.take_while(move |path| path.starts_with(folder))
    }

    fn kustomization_in(&self, folder: &Path) -> Option<PathBuf> {
        let mut paths = FILE_NAMES.iter().map(|name| folder.join(name));
        paths.find(|path| self.repository.paths.contains(path))
    }

    /// Every YAML file at any depth, but a folder with a kustomization only through that.
    fn scan(&self, folder: &Path, root: &Path, ignored: Option<&str>) -> Vec<PathBuf> {
        let mut ignores = Ignores {
            files: self.repository.files,
            root,
            defaults: patterns(root, ignored.map_or(ALWAYS_IGNORED, |_| "")),
            of_source: patterns(root, ignored.unwrap_or_default()),
            by_folder: FxHashMap::default(),
        };
        let mut resources = Vec::new();
        for path in self.below(folder) {
            let subfolders = path
                .ancestors()
                .skip(1)
                .take_while(|above| *above != folder);
            let outermost = subfolders
                .filter_map(|above| self.kustomization_in(above))
                .last();
            let is_listed = match outermost {
                Some(kustomization) => kustomization == *path,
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

/// What Flux leaves out when it packs the repository.
struct Ignores<'a> {
    files: &'a dyn Files,
    root: &'a Path,
    defaults: Gitignore,
    of_source: Gitignore,
    /// Each folder's `.sourceignore`.
    by_folder: FxHashMap<PathBuf, Gitignore>,
}

impl Ignores<'_> {
    fn cover(&mut self, path: &Path) -> bool {
        let mut verdict = self
            .of_source
            .matched_path_or_any_parents(path, false)
            .map(drop);
        let folders = path.ancestors().skip(1);
        for folder in folders.take_while(|folder| folder.starts_with(self.root)) {
            let rules = self.by_folder.entry(folder.to_owned()).or_insert_with(|| {
                patterns(
                    folder,
                    &read_text(self.files, &folder.join(".sourceignore")),
                )
            });
            verdict = verdict.or(rules.matched_path_or_any_parents(path, false).map(drop));
        }
        let default = self
            .defaults
            .matched_path_or_any_parents(path, false)
            .map(drop);
        verdict.or(default).is_ignore()
    }
}

fn patterns(folder: &Path, text: &str) -> Gitignore {
    let mut builder = GitignoreBuilder::new(folder);
    for line in text.lines() {
        // Like Flux, go by the lines that can be read.
        let _ = builder.add_line(None, line);
    }
    builder.build().unwrap_or_else(|_| Gitignore::empty())
}

/// Empty if there is no such file.
fn read_text(files: &dyn Files, path: &Path) -> String {
    let bytes = files.read(path).unwrap_or_default();
    Text::decode(bytes).as_str().to_owned()
}

fn name_in_url(source: &Object) -> Option<String> {
    last_part(source.root.at("spec.url")?.as_str()?)
}

/// A repository's name without its owner, which a fork changes. A local path says nothing of it.
fn last_part(url: &str) -> Option<String> {
    if url.starts_with("file:") || !(url.contains("://") || url.contains('@')) {
        return None;
    }
    let name = url.trim_end_matches('/').rsplit(['/', ':']).next()?;
    Some(name.trim_end_matches(".git").to_lowercase())
}
