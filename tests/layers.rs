//! Modules depend one way, in the order that the architecture page lists them.

use std::fs;
use std::path::Path;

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
        if top == "main" || top == "bin" {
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
