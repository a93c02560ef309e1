//! The entries of `files`, found by the path that a component knows them under.

use std::collections::BTreeMap;

use super::args::Args;
use super::kubeadm::Kubeadm;
use crate::grammar::paths;
use crate::model::{Field, Read, Skip};

impl<'a> Kubeadm<'a> {
    /// The last entry that writes a path. Absent means that only the image or a command can bring the file.
    pub fn file_at(&self, path: &str) -> Read<Field<'a>> {
        let is_it = |entry: &Field| {
            entry
                .get("path")
                .text()
                .is_ok_and(|it| paths::same(it, path))
        };
        if let Some(entry) = self.files().filter(is_it).last() {
            return Ok(entry);
        }
        self.spec.get("files").closed()?;
        for entry in self.files() {
            entry.get("path").str()?;
        }
        Err(Skip::Absent)
    }

    /// The last entry for each path in a folder or below it, sorted by path.
    pub fn files_within(&self, folder: &str) -> BTreeMap<&'a str, Field<'a>> {
        let with_path = |entry: Field<'a>| Some((entry.get("path").text().ok()?, entry));
        let files = self.files().filter_map(with_path);
        files
            .filter(|(path, _)| paths::is_within(path, folder))
            .collect()
    }
}

impl Args<'_> {
    /// Where the node keeps a file that the component's pod sees at `path`.
    pub fn host_path(self, path: &str) -> Read<String> {
        let (mut longest, mut found) = (0, path.to_owned());
        for volume in self.owner.get("extraVolumes").items() {
            let mount = volume.get("mountPath").str()?.trim_end_matches('/');
            if let Some(rest) = path.strip_prefix(mount)
                && paths::is_within(path, mount)
                && mount.len() >= longest
            {
                let host = volume.get("hostPath").str()?.trim_end_matches('/');
                (longest, found) = (mount.len(), format!("{host}{rest}"));
            }
        }
        Ok(found)
    }
}
