//! Where a repository ends. CI runs on strangers' changes, so nothing in one may lead beyond it.

use std::fs;
use std::path::Path;

use super::git::repository_root;

/// Whether a path, with every link followed, lies in the work tree at `root`. Git's own folder may hold a token.
pub fn is_inside(path: &Path, root: &Path) -> bool {
    // A path that leads nowhere yet is where its folder is, unless it is a link that dangles.
    let real = match (fs::canonicalize(path), path.parent()) {
        (Ok(real), _) => real,
        (Err(_), Some(folder)) if !path.is_symlink() => return is_inside(folder, root),
        _ => return false,
    };
    let root = fs::canonicalize(root).unwrap_or_else(|_| root.to_owned());
    real.strip_prefix(root)
        .is_ok_and(|inner| !inner.iter().any(|part| part == ".git"))
}

/// Whether a path that is written as one of a repository leads out of it through a link.
pub fn leaves_its_repository(path: &Path) -> bool {
    // The search starts above the first link, since that may lead into another repository.
    let folders: Vec<&Path> = path.ancestors().collect();
    let mut links = folders.iter().rev().filter(|part| part.is_symlink());
    links.any(|link| {
        link.parent()
            .and_then(repository_root)
            .is_some_and(|root| !is_inside(path, &root))
    })
}
