//! Notices changes on disk, for a client that does not tell of them.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The time and size of each file, and of each folder above one, which shows files that come and go.
#[derive(Default)]
pub struct Stamps(Vec<(PathBuf, Option<(SystemTime, u64)>)>);

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Stamps {
    pub fn of(mut files: Vec<PathBuf>, root: &Path) -> Self {
        let folders = files.iter().flat_map(|file| {
            file.ancestors()
                .skip(1)
                .take_while(|folder| folder.starts_with(root))
        });
        let folders: BTreeSet<PathBuf> = folders.chain([root]).map(Path::to_owned).collect();
        files.extend(folders);
        Self(
            files
                .into_iter()
                .map(|path| (path.clone(), stamp(&path)))
                .collect(),
        )
    }

    pub fn are_outdated(&self) -> bool {
        self.0.iter().any(|(path, then)| stamp(path) != *then)
    }
}
