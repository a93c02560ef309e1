//! The names of the objects of one kind, for a reference to choose from.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::state::State;
use crate::model::File;
use crate::parallel;
use crate::project::Files;
use crate::source::{FileId, Text};

/// Of the files that have the kind, this many of the nearest are parsed.
const MOST_FILES: usize = 100;

/// `namespace` is that of the reference, and `from` its file.
pub fn of_kind(state: State, kind: &str, namespace: Option<&str>, from: &Path) -> BTreeSet<String> {
    let mut paths: Vec<&PathBuf> = state
        .request
        .around
        .iter()
        .chain(state.files.edited.keys())
        .collect();
    paths.sort_by_cached_key(|path| {
        Reverse(path.iter().zip(from).take_while(|(a, b)| a == b).count())
    });
    let mut names = BTreeSet::new();
    let mut left = MOST_FILES;
    for nearest in paths.chunks(8 * MOST_FILES) {
        let read = |path: &&PathBuf| {
            let text = Text::decode(state.files.read(path).ok()?);
            // A reference has its kind further in.
            let is_type = |line: &str| {
                line.trim_start_matches(['"', '{']).starts_with("kind") && line.contains(kind)
            };
            let has_kind = text.as_str().lines().any(is_type);
            has_kind.then(|| File::new(FileId(0), path.as_path().into(), text, Arc::default()))
        };
        let files = parallel::flat_map(nearest, read);
        for object in files.iter().take(left).flat_map(File::objects) {
            if object.kind_name == kind && object.shares_namespace(namespace) {
                names.extend(object.root.text_at("metadata.name").map(str::to_owned));
            }
        }
        left = left.saturating_sub(files.len());
        if left == 0 {
            break;
        }
    }
    names
}
