//! Modules depend one way, in the order that the architecture page lists them.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

#[test]
fn each_module_imports_only_from_those_above_it() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(project.join("docs/architecture.md")).unwrap();
    let order: Vec<&str> = page
        .lines()
        .filter_map(|row| row.strip_prefix("| `")?.split('`').next())
        .collect();
    let mut imports = 0;
    for file in walkdir::WalkDir::new(project.join("src"))
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file())
    {
        let top = file
            .path()
            .strip_prefix(project.join("src"))
            .unwrap()
            .iter()
            .next()
            .unwrap()
            .to_str()
            .unwrap()
            .trim_end_matches(".rs");
        if ["bin", "fuzzing", "lib", "main"].contains(&top) {
            continue;
        }
        let rank = order
            .iter()
            .position(|module| *module == top)
            .unwrap_or_else(|| panic!("the page does not list `{top}`"));
        for rest in fs::read_to_string(file.path())
            .unwrap()
            .split("crate::")
            .skip(1)
        {
            let names = rest
                .strip_prefix('{')
                .map_or(rest.split([':', ';']).next(), |group| {
                    group.split('}').next()
                })
                .unwrap();
            for used in names.split(',').map(str::trim) {
                assert!(
                    order[..=rank].contains(&used)
                        && !(top == "rules" && ["yaml", "expand"].contains(&used)),
                    "{} uses `{used}`",
                    file.path().display()
                );
                imports += 1;
            }
        }
    }
    assert!(imports > 100);
}

/// The files beside it that a file names with `super::`.
fn siblings_used(file: &Path) -> Vec<PathBuf> {
    let text = fs::read_to_string(file).unwrap();
    let product = text.split("#[cfg(test)]").next().unwrap();
    let mut used = Vec::new();
    for rest in product.split("super::").skip(1) {
        let group = rest
            .strip_prefix('{')
            .map(|group| group.split('}').next().unwrap());
        for name in group
            .unwrap_or(rest.split([':', ';', '(']).next().unwrap())
            .split(',')
        {
            used.push(file.with_file_name(format!("{}.rs", name.trim())));
        }
    }
    used.retain(|sibling| sibling.is_file());
    used
}

#[test]
fn no_files_import_each_other_but_a_type_and_its_cursor() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = walkdir::WalkDir::new(&source)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let mut in_a_circle = Vec::new();
    for file in files.filter(|file| file.is_file() && !file.ends_with("mod.rs")) {
        let (mut pending, mut reached) = (siblings_used(&file), BTreeSet::new());
        while let Some(next) = pending.pop() {
            if reached.insert(next.clone()) {
                pending.extend(siblings_used(&next));
            }
        }
        if reached.contains(&file) {
            in_a_circle.push(file.strip_prefix(&source).unwrap().to_owned());
        }
    }
    in_a_circle.sort();
    assert_eq!(
        in_a_circle,
        ["model/field.rs", "model/object.rs"].map(PathBuf::from)
    );
}

/// A helper that reported for its callers would hide their messages from the check of coverage.
#[test]
fn rules_report_through_their_context_alone() {
    let rules = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/rules");
    let files = walkdir::WalkDir::new(&rules)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let hands_out_a_finding = |file: &PathBuf| {
        let text = fs::read_to_string(file).unwrap_or_default();
        text.lines()
            .any(|line| line.contains("-> &") && line.ends_with("mut Finding {"))
    };
    assert_eq!(
        Vec::from_iter(files.filter(hands_out_a_finding)),
        [rules.join("context.rs")]
    );
}
