//! Files that a kustomization names and Git ignores: a build step makes them, or they are kept private.

use std::path::Path;

use ignore::gitignore::GitignoreBuilder;

use super::files::Files;
use super::store::Store;
use crate::model::{Doubt, Finding, RuleId};
use crate::source::{Text, normalize};

pub fn weigh_missing_file(finding: &mut Finding, store: &Store) {
    if finding.rule != RuleId::KUSTOMIZE_BUILD || finding.message.code != "missing-file" {
        return;
    }
    let Ok(file) = store.open(finding.span.file) else {
        return;
    };
    let entry = file
        .text
        .as_str()
        .get(finding.span.start as usize..finding.span.end as usize);
    if let Some((folder, entry)) = file.path.parent().zip(entry) {
        let missing = normalize(&folder.join(entry.trim_matches(['"', '\''])));
        finding.doubt_if(is_ignored(&missing, store.files), Doubt::GeneratedFile);
    }
}

/// The nearest `.gitignore` with a word on the path decides.
fn is_ignored(path: &Path, files: &dyn Files) -> bool {
    let folders = path.ancestors().skip(1);
    let verdict = |folder: &Path| {
        let text = Text::decode(files.read(&folder.join(".gitignore")).ok()?);
        let mut rules = GitignoreBuilder::new(folder);
        for line in text.as_str().lines() {
            // Like Git, go by the lines that can be read.
            _ = rules.add_line(None, line);
        }
        let rules = rules.build().ok()?;
        // An entry with no ending is a folder.
        let matched = rules.matched_path_or_any_parents(path, path.extension().is_none());
        (!matched.is_none()).then(|| matched.is_ignore())
    };
    folders
        .take_while(|folder| files.is_in_repository(folder))
        .find_map(verdict)
        == Some(true)
}
