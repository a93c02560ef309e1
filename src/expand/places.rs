//! Whether a source that a deployer names is this repository, and which folder its path then leads to.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::made::Inputs;
use crate::source::{normalize, paths};
use crate::yaml::{Node, OffsetMap};

pub struct Places<'a> {
    pub inputs: &'a dyn Inputs,
    /// The manifests that the repository is known to hold.
    pub paths: &'a BTreeSet<PathBuf>,
    pub is_in_repository: &'a (dyn Fn(&Path) -> bool + Sync),
    /// The last part of each URL that it is known by.
    pub own_names: Vec<String>,
    /// The last path that was sought, its origin, and the answer. A set's Applications all ask the same.
    pub last_found: Mutex<Option<(String, PathBuf, Option<Folder>)>>,
}

#[derive(Clone)]
pub struct Folder {
    /// Where the source's own paths start.
    pub root: PathBuf,
    pub path: PathBuf,
}

/// A repository's name without its owner, which a fork changes. A local path says nothing of it.
pub fn repository_name(url: &str) -> Option<String> {
    if url.starts_with("file:") || !(url.contains("://") || url.contains('@')) {
        return None;
    }
    let name = url.trim_end_matches('/').rsplit(['/', ':']).next()?;
    Some(name.trim_end_matches(".git").to_lowercase())
}

/// Whether a revision names a tag or a commit, whose files need not be today's.
pub fn is_pinned(revision: &str) -> bool {
    let is_version = revision
        .trim_start_matches('v')
        .starts_with(|c: char| c.is_ascii_digit());
    is_version || revision.len() >= 7 && revision.bytes().all(|it| it.is_ascii_hexdigit())
}

impl Places<'_> {
    /// `None` if nothing shows whether the URL is this repository's.
    pub fn is_own(&self, url: Option<&Node>) -> Option<bool> {
        let url = url.filter(|url| !url.is_unknown() && !self.own_names.is_empty())?;
        Some(self.own_names.contains(&repository_name(url.text()?)?))
    }

    /// The folders that a path may start from, outermost first: a repository may hold examples of others.
    pub fn roots<'p>(&self, origin: &'p Path) -> Vec<&'p Path> {
        let folders = origin.ancestors().skip(1);
        let mut roots: Vec<&Path> = folders
            .take_while(|it| (self.is_in_repository)(it))
            .collect();
        roots.reverse();
        roots
    }

    /// The first place that `path` leads to from any root, if something lies at or below it.
    pub fn find(&self, path: &str, origin: &Path) -> Option<Folder> {
        let mut last = self
            .last_found
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some((sought, from, found)) = &*last
            && sought == path
            && from.as_os_str() == origin.as_os_str()
        {
            return found.clone();
        }
        let found = self.search(path, origin);
        *last = Some((path.to_owned(), origin.to_owned(), found.clone()));
        found
    }

    fn search(&self, path: &str, origin: &Path) -> Option<Folder> {
        self.roots(origin).into_iter().find_map(|root| {
            let path = normalize(&root.join(path.trim_start_matches('/')));
            let is_there = self.below(&path).next().is_some()
                || (path.extension().is_some() && self.inputs.is_file(&path));
            (is_there && paths::is_within(&path, root)).then(|| Folder {
                root: root.to_owned(),
                path,
            })
        })
    }

    pub fn below<'s>(&'s self, folder: &'s Path) -> impl Iterator<Item = &'s PathBuf> {
        let onward = self.paths.range(folder.to_owned()..);
        onward.take_while(move |path| paths::is_within(path, folder))
    }

    /// Leads from the value of a string to its lines in its file.
    pub fn offsets(&self, scalar: &Node, text: &str) -> OffsetMap {
        let file = self.inputs.parsed(scalar.span.file).ok();
        match file
            .as_ref()
            .and_then(|it| it.text.as_str().get(scalar.span.range()))
        {
            Some(written) => OffsetMap::new(text, scalar.span, written, scalar.span),
            None => OffsetMap::at(scalar.span),
        }
    }

    /// The YAML in a string; unknown if it cannot be read.
    pub fn embedded(&self, scalar: &Node) -> Node {
        let Some(text) = scalar.text() else {
            return scalar.clone();
        };
        only_document(self.offsets(scalar, text).parse(text), scalar)
    }
}

/// `scalar` holds the text that was read.
pub fn only_document(stream: crate::yaml::Stream, scalar: &Node) -> Node {
    let unknown = || {
        let hole = crate::template::Hole::of(scalar.text());
        Node::string(&hole.to_string(), scalar.span)
    };
    match stream.documents.into_iter().next() {
        _ if !stream.problems.is_empty() => unknown(),
        Some(document) if document.partial => unknown(),
        Some(document) => document.root,
        None => Node::map(Vec::new(), scalar.span),
    }
}
