//! An earlier state of the repository, with its submodules and links.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::command::{output, path_in, repository_root};
use super::tree::{Entry, Tree};
use crate::input::walk::{is_manifest, presence_among};
use crate::limits;
use crate::project::{Files, Presence};
use crate::source::normalize;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub struct Revision {
    /// The repository's own first.
    trees: Vec<Tree>,
    /// Submodules that are checked out, but lack the commit that they had then.
    pub missing_submodules: Vec<PathBuf>,
    /// A plain revision that is no ancestor of `HEAD`, so that its own changes count as this branch's.
    pub has_diverged: bool,
    /// The first file that Git could not produce.
    failure: Mutex<Option<PathBuf>>,
}

impl Revision {
    /// `near` is any path in the repository.
    pub fn open(reference: &str, near: &Path) -> Result<Self, String> {
        let root = repository_root(near).ok_or_else(|| {
            format!(
                "--base needs a Git repository, and {} is not in one; use --previous instead",
                near.display()
            )
        })?;
        let (id, has_diverged) = match reference.split_once("...") {
            Some((left, right)) => (merge_base(&root, left, right)?, false),
            None => {
                let id = resolve(&root, reference, "tree")?;
                // Git says no with an empty message, and fails otherwise with one.
                let is_ancestor = output(
                    &root,
                    &[
                        "merge-base",
                        "--is-ancestor",
                        "--end-of-options",
                        reference,
                        "HEAD",
                    ],
                );
                (id, is_ancestor.is_err_and(|fault| fault.is_empty()))
            }
        };
        let tree = Tree::open(&root, &id)
            .map_err(|fault| format!("git cannot list `{reference}`: {fault}"))?;
        let mut revision = Self {
            trees: Vec::new(),
            missing_submodules: Vec::new(),
            has_diverged,
            failure: Mutex::default(),
        };
        revision.add(tree);
        Ok(revision)
    }

    fn add(&mut self, tree: Tree) {
        let mut submodules = Vec::new();
        for (path, entry) in &tree.entries {
            if let Entry::Submodule { commit } = entry
                && path.join(".git").exists()
            {
                submodules.push((path.clone(), Tree::open(path, commit)));
            }
        }
        self.trees.push(tree);
        for (path, tree) in submodules {
            match tree {
                Ok(tree) => self.add(tree),
                Err(_) => self.missing_submodules.push(path),
            }
        }
    }

    /// Whether a path lies in the repository or in one of its submodules.
    pub fn covers(&self, path: &Path) -> bool {
        repository_root(path).is_some_and(|root| self.trees.iter().any(|tree| tree.root == root))
    }

    /// The manifests that have since been deleted or moved.
    pub fn vanished(&self) -> Vec<PathBuf> {
        let mut vanished = Vec::new();
        for tree in &self.trees {
            let mut paths: Vec<&PathBuf> = tree
                .entries
                .keys()
                .filter(|path| is_manifest(path) && !path.exists())
                .collect();
            if !paths.is_empty() {
                let not_checked_out = tree.not_checked_out();
                paths.retain(|path| !not_checked_out.contains(*path));
            }
            vanished.extend(paths.into_iter().cloned());
        }
        vanished
    }

    /// Whether Git fetches files only when they are needed.
    pub fn is_partial_clone(&self) -> bool {
        let settings = [
            "config",
            "--get-regexp",
            r"^(remote\..*\.promisor|extensions\.partialclone)$",
        ];
        output(&self.trees[0].root, &settings).is_ok()
    }

    pub fn take_failure(&self) -> Option<PathBuf> {
        self.failure
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take()
    }

    fn entry(&self, path: &Path) -> Option<(&Tree, &Entry)> {
        self.trees
            .iter()
            .find_map(|tree| Some((tree, tree.entries.get(path)?)))
    }

    /// The paths at and below a folder.
    fn below<'s>(&'s self, folder: &'s Path) -> impl Iterator<Item = &'s PathBuf> {
        self.trees.iter().flat_map(move |tree| {
            let onward = tree
                .entries
                .range(folder.to_owned()..)
                .map(|(path, _)| path);
            onward.take_while(move |path| path.starts_with(folder))
        })
    }

    /// The file that a path led to then, through any links within the repository.
    fn follow(&self, path: &Path) -> Option<PathBuf> {
        self.follow_until(path, &|path| {
            matches!(self.entry(path), Some((_, Entry::File { .. })))
        })
    }

    fn follow_to_folder(&self, path: &Path) -> Option<PathBuf> {
        self.follow_until(path, &|path| self.below(path).any(|inner| inner != path))
    }

    fn follow_until(&self, path: &Path, is_there: &dyn Fn(&Path) -> bool) -> Option<PathBuf> {
        let mut path = path.to_owned();
        for _ in 0..MOST_LINKS {
            if is_there(&path) {
                return Some(path);
            }
            let (link, target) = path.ancestors().find_map(|part| match self.entry(part)? {
                (tree, Entry::Link { id, size }) => Some((part, tree.blob(id, *size).ok()?)),
                _ => None,
            })?;
            path = normalize(&path_in(link.parent()?, &target).join(path.strip_prefix(link).ok()?));
        }
        None
    }
}

impl Files for Revision {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let real = self.follow(path).ok_or(io::ErrorKind::NotFound)?;
        let Some((tree, Entry::File { id, size })) = self.entry(&real) else {
            return Err(io::ErrorKind::NotFound.into());
        };
        if *size > limits::FILE_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        tree.file(&real, id, *size).inspect_err(|_| {
            self.failure
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .get_or_insert(path.to_owned());
        })
    }

    fn entries(&self, folder: &Path) -> Vec<(String, bool)> {
        let Some(folder) = self.follow_to_folder(folder) else {
            return Vec::new();
        };
        let first_part = |path: &'_ PathBuf| {
            Some(
                path.strip_prefix(&folder)
                    .ok()?
                    .iter()
                    .next()?
                    .to_str()?
                    .to_owned(),
            )
        };
        let names: BTreeSet<String> = self.below(&folder).filter_map(first_part).collect();
        let entry = |name: String| {
            let path = folder.join(&name);
            let is_file = self.is_file(&path);
            (is_file || self.follow_to_folder(&path).is_some()).then_some((name, !is_file))
        };
        names.into_iter().filter_map(entry).collect()
    }

    fn is_file(&self, path: &Path) -> bool {
        self.follow(path).is_some()
    }

    fn without_links(&self, path: PathBuf) -> PathBuf {
        self.follow(&path).unwrap_or(path)
    }

    fn presence(&self, path: &Path) -> Presence {
        let leads_elsewhere = path.ancestors().any(|part| self.entry(part).is_some());
        if leads_elsewhere || !self.is_in_repository(path) {
            return Presence::Other;
        }
        let from_there = self.trees[0]
            .entries
            .range(path.to_owned()..)
            .map(|(file, _)| file);
        presence_among(from_there.take_while(|file| file.starts_with(path)))
    }

    fn is_in_repository(&self, folder: &Path) -> bool {
        self.trees.iter().any(|tree| folder.starts_with(&tree.root))
    }
}

fn is_shallow(root: &Path) -> bool {
    output(root, &["rev-parse", "--is-shallow-repository"])
        .is_ok_and(|answer| answer.starts_with(b"true"))
}

/// The id of the tree or the commit that a reference names.
fn resolve(root: &Path, reference: &str, kind: &str) -> Result<String, String> {
    let peeled = format!("{reference}^{{{kind}}}");
    match output(
        root,
        &[
            "rev-parse",
            "--verify",
            "--quiet",
            "--end-of-options",
            &peeled,
        ],
    ) {
        Ok(id) => Ok(String::from_utf8_lossy(&id).trim().to_owned()),
        Err(_) if is_shallow(root) => Err(format!(
            "`{reference}` is not in this shallow clone; fetch it first, or check out with full history"
        )),
        Err(fault) if fault.is_empty() => Err(format!(
            "`{reference}` is not a revision of this repository; check its spelling, or fetch it first"
        )),
        Err(fault) => Err(format!("git cannot resolve `{reference}`: {fault}")),
    }
}

/// As in Git, a side that is left out means `HEAD`.
fn merge_base(root: &Path, left: &str, right: &str) -> Result<String, String> {
    let [left, right] = [left, right].map(|side| if side.is_empty() { "HEAD" } else { side });
    match output(
        root,
        &[
            "merge-base",
            &resolve(root, left, "commit")?,
            &resolve(root, right, "commit")?,
        ],
    ) {
        Ok(id) => Ok(String::from_utf8_lossy(&id).trim().to_owned()),
        Err(_) if is_shallow(root) => Err(format!(
            "this shallow clone lacks the commit where `{right}` left `{left}`; check out with full history"
        )),
        Err(_) => Err(format!("`{left}` and `{right}` have no commit in common")),
    }
}
