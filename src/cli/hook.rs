//! What a commit changes besides the files that pre-commit passes: deletions, and files that only hold values.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::arguments::Inputs;
use super::past::Past;
use super::setup::Setup;
use crate::diagnostics::{self, Diagnostic, Report};
use crate::expand::kustomize::is_kustomization;
use crate::input::{git, is_manifest};
use crate::model::RuleId;
use crate::project::{Files, Request};
use crate::source::{Position, normalize};
use crate::{commands, limits, rules};

const ON_DELETIONS: [RuleId; 3] = [
    RuleId::DELETION,
    RuleId::FLUX_BUILD,
    RuleId::KUSTOMIZE_BUILD,
];

pub fn setup(inputs: &Inputs, reserved: &[PathBuf]) -> Result<Setup, String> {
    let mut setup = Setup::for_a_hook(inputs, reserved)?;
    let root =
        git::repository_root(&setup.working_folder).ok_or("--hook needs a Git repository")?;
    let changed = git::changed_files(&root).unwrap_or_default();
    let given = inputs
        .var_file
        .iter()
        .map(|path| setup.working_folder.join(path));
    let has_new_values = setup
        .config
        .variable_files()
        .chain(given)
        .any(|path| changed.contains(&normalize(&path)));
    let (disk, working_folder) = (&mut setup.disk, &setup.working_folder);
    let mut gone = BTreeSet::new();
    for path in changed {
        if !path.exists() && (is_manifest(&path) || steers_a_build(&path)) {
            setup.deleted.insert(&path);
            gone.insert(path);
        } else if steers_a_build(&path) && path.is_file() {
            disk.add(path, working_folder);
        }
    }
    if has_new_values || !gone.is_empty() {
        disk.add_home(&root, working_folder);
        let mut users: Vec<PathBuf> = disk.surroundings(limits::NEIGHBOURS);
        users.retain(|path| {
            disk.read(path).is_ok_and(|bytes| {
                let text = String::from_utf8_lossy(&bytes);
                (has_new_values && text.contains("${")) || names_one_of(&gone, path, &text)
            })
        });
        users
            .into_iter()
            .for_each(|path| disk.add(path, working_folder));
    }
    Ok(setup)
}

/// Whether a kustomization or a release seems to name a deleted file, and so may no longer build.
fn names_one_of(gone: &BTreeSet<PathBuf>, path: &Path, text: &str) -> bool {
    let mut words = text.split(|c: char| c.is_whitespace() || "\"'[],=".contains(c));
    if is_kustomization(path) {
        return words.any(|word| {
            let named = normalize(&path.with_file_name(word));
            gone.contains(&named) || gone.contains(&named.join("kustomization.yaml"))
        });
    }
    if !text.contains("valueFiles") && !text.contains("valuesFiles") {
        return false;
    }
    // Such a path starts at a chart or at a source's root, so only its end is compared.
    words.filter(|word| is_manifest(word.as_ref())).any(|word| {
        let is_a_start = |part: &&str| matches!(*part, "" | "." | "..") || part.starts_with('$');
        let end: PathBuf = word.split('/').skip_while(is_a_start).collect();
        gone.iter().any(|file| {
            let folder = file.parent().and_then(Path::file_name).unwrap_or_default();
            let is_in_its_folder = word.contains('/') || text.contains(&*folder.to_string_lossy());
            file.ends_with(&end) && is_in_its_folder
        })
    })
}

/// A kustomize generator's values, or a list of what to build, that is no YAML file by its name.
fn steers_a_build(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.split('.')
        .skip(1)
        .any(|part| ["env", "properties", "sourceignore"].contains(&part))
        || name == "Kustomization"
}

/// With no old state given, the last commit still shows what is deleted, and which builds that breaks.
/// It may never have been applied, so no other change is judged by it.
pub fn add_deletions(report: &mut Report, request: &Request, setup: &Setup, inputs: &Inputs) {
    let Ok(Some(past)) = Past::open(Some(&git::start_of_change()), &[], inputs, setup) else {
        return;
    };
    let mut settings = setup.settings.clone();
    settings.policies = Default::default();
    settings.ignored.extend(
        rules::all()
            .iter()
            .map(|rule| rule.id)
            .filter(|id| !ON_DELETIONS.contains(id)),
    );
    let request = Request {
        previous: Some(past.previous()),
        tally: Default::default(),
        ..request.clone()
    };
    let told: FxHashSet<_> = report.diagnostics.iter().map(place).collect();
    let mut found = commands::lint(&request, &settings, &setup.disk).diagnostics;
    found.retain(|found| !told.contains(&place(found)));
    report.diagnostics.extend(found);
    diagnostics::sort_and_assign(&mut report.diagnostics, request.repository.as_deref());
}

fn place(found: &Diagnostic) -> (RuleId, String, Position) {
    (
        found.rule,
        found.location.file.clone(),
        found.location.start,
    )
}
