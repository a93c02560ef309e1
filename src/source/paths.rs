//! Paths on this machine. They are normalized once, and can then be compared as bytes, which is
//! many times quicker than the standard library's way of taking them apart for each comparison.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf, is_separator};
use std::sync::Arc;

/// Resolves `.` and `..` without asking the file system.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => _ = normal.pop(),
            Component::ParentDir if normal.has_root() => {}
            other => normal.push(other),
        }
    }
    normal
}

/// The name that reports use: relative to `base` where the path lies below it, with `/`.
pub fn display_name(path: &Path, base: &Path) -> String {
    let name = path.strip_prefix(base).unwrap_or(path).to_string_lossy();
    match name.as_ref() {
        "" => ".".to_owned(),
        _ if cfg!(windows) => name.replace('\\', "/"),
        _ => name.into_owned(),
    }
}

fn bytes(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}

/// A separator comes before every other byte, so that a folder's files lie together.
fn rank(&byte: &u8) -> u8 {
    if is_separator(byte.into()) { 0 } else { byte }
}

fn order_of_bytes(a: &[u8], b: &[u8]) -> Ordering {
    let blocks = a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0);
    let mut shared = 0;
    for (a, b) in blocks {
        let differing = u64::from_le_bytes(*a) ^ u64::from_le_bytes(*b);
        shared += differing.trailing_zeros() as usize / 8;
        if differing != 0 {
            break;
        }
    }
    a[shared..]
        .iter()
        .map(rank)
        .cmp(b[shared..].iter().map(rank))
}

/// As `Path::file_name`.
pub fn file_name(path: &Path) -> &[u8] {
    bytes(path)
        .rsplit(|byte| rank(byte) == 0)
        .next()
        .unwrap_or_default()
}

/// As `Path::cmp`.
pub fn order(a: &Path, b: &Path) -> Ordering {
    order_of_bytes(bytes(a), bytes(b))
}

/// As `Path::starts_with`.
pub fn is_within(path: &Path, folder: &Path) -> bool {
    let (path, folder) = (bytes(path), bytes(folder));
    let is_boundary = |byte: Option<&u8>| byte.is_none_or(|byte| rank(byte) == 0);
    path.split_at_checked(folder.len())
        .is_some_and(|(start, rest)| {
            (is_boundary(rest.first()) || is_boundary(folder.last()))
                && order_of_bytes(start, folder).is_eq()
        })
}

/// Whether two files lie in one folder.
pub fn are_siblings(a: &Path, b: &Path) -> bool {
    let [a_end, b_end] = [
        bytes(a).len() - file_name(a).len(),
        bytes(b).len() - file_name(b).len(),
    ];
    order_of_bytes(&bytes(a)[..a_end], &bytes(b)[..b_end]).is_eq()
}

/// Sorted paths. A copy of the set shares them.
#[derive(Clone, Default)]
pub struct PathSet(BTreeSet<Sorted>);

#[derive(Clone, PartialEq, Eq)]
struct Sorted(Arc<Path>);

impl Ord for Sorted {
    fn cmp(&self, other: &Self) -> Ordering {
        order(&self.0, &other.0)
    }
}

impl PartialOrd for Sorted {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PathSet {
    pub fn insert(&mut self, path: &Path) {
        self.0.insert(Sorted(path.into()));
    }

    pub fn contains(&self, path: &Path) -> bool {
        self.0.contains(&Sorted(path.into()))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Path>> + Clone {
        self.0.iter().map(|path| &path.0)
    }

    pub fn first(&self) -> Option<&Path> {
        self.0.first().map(|path| &*path.0)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn append(&mut self, mut other: Self) {
        // A merge takes the time of both sets, which many small folders would each pay.
        if other.len() < self.len() {
            self.0.extend(other.0);
        } else {
            self.0.append(&mut other.0);
        }
    }
}

impl FromIterator<Arc<Path>> for PathSet {
    fn from_iter<I: IntoIterator<Item = Arc<Path>>>(paths: I) -> Self {
        Self(paths.into_iter().map(Sorted).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comparisons_agree_with_the_standard_library() {
        let paths = [
            "/",
            "/a",
            "/a.yaml",
            "/a-b/c",
            "/a/b",
            "/a/b/c",
            "/a/b.c",
            "/a b",
            "/ab",
            "/ä/b",
            "/clusters/prod",
            "/clusters/prod-eu/a.yaml",
            "/clusters/prod/a.yaml",
            "/clusters/prod/b.yaml",
        ]
        .map(Path::new);
        for (a, b) in paths.iter().flat_map(|&a| paths.map(|b| (a, b))) {
            assert_eq!(order(a, b), a.cmp(b), "{a:?} {b:?}");
            assert_eq!(is_within(a, b), a.starts_with(b), "{a:?} {b:?}");
            assert_eq!(
                file_name(a),
                a.file_name().unwrap_or_default().as_encoded_bytes()
            );
            if a.parent().and(b.parent()).is_some() {
                assert_eq!(are_siblings(a, b), a.parent() == b.parent(), "{a:?} {b:?}");
            }
        }
    }
}
