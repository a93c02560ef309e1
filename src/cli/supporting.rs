//! Files that a run reads besides the manifests that it checks.

use std::path::{Path, PathBuf};

use crate::input::{Disk, stdin};
use crate::source::{display_name, normalize};

/// A message for each path that could not be read.
pub fn faults(disk: &Disk, working_folder: &Path) -> Vec<String> {
    disk.faults
        .iter()
        .map(|(path, reason)| {
            format!(
                "cannot read {}: {reason}",
                display_name(path, working_folder)
            )
        })
        .collect()
}

/// The files at paths that must all be readable, such as CRDs or the old state.
pub fn supporting_files(paths: &[PathBuf], working_folder: &Path) -> Result<Disk, String> {
    let mut disk = Disk::default();
    for path in paths {
        match path.to_str() {
            Some("-") => disk.add_piped(
                working_folder.join("<stdin>"),
                stdin::read().map_err(|error| format!("cannot read stdin: {error}"))?,
            ),
            _ => disk.add(normalize(&working_folder.join(path)), working_folder),
        }
    }
    faults(&disk, working_folder)
        .into_iter()
        .next()
        .map_or(Ok(disk), Err)
}
