//! Files that the binary generates must be current. `UPDATE=1 cargo test` rewrites them.

use std::fs;

use crate::sandbox::{Sandbox, project};

pub fn assert_current(path: &str, content: &str) {
    assert!(!content.is_empty(), "nothing was generated for {path}");
    if std::env::var("UPDATE").is_ok_and(|value| value == "1") {
        fs::write(project(path), content).unwrap();
    }
    assert!(
        fs::read_to_string(project(path)).unwrap() == content,
        "{path} is stale; run `UPDATE=1 cargo test`"
    );
}

#[test]
fn the_completions_are_current() {
    for (shell, file) in [
        ("bash", "capilint.bash"),
        ("zsh", "_capilint"),
        ("fish", "capilint.fish"),
        ("powershell", "_capilint.ps1"),
    ] {
        let run = Sandbox::new().run(&format!("completions {shell}"));
        assert_eq!((run.code, run.stderr.as_str()), (0, ""), "{shell}");
        assert!(run.stdout.contains("capi-version"), "{shell}");
        assert_current(&format!("completions/{file}"), &run.stdout);
    }
}

#[test]
fn the_rule_index_is_current() {
    let rules = Sandbox::new().run("rules -o json").json();
    let row = |rule: &serde_json::Value| {
        let [id, severity, summary] =
            ["id", "severity", "summary"].map(|key| rule[key].as_str().unwrap());
        format!("| [{id}](../rules/{id}.md) | {severity} | {summary} |\n")
    };
    let header = "# Rules\n\nGenerated from the pages in `rules/`. `capilint explain RULE` prints a page. The severity is the\n\
        highest that a rule gives: most give a warning where they lack proof.\n\n| Rule | Severity | Finds |\n|---|---|---|\n";
    assert_current(
        "docs/rules.md",
        &(header.to_owned()
            + &rules
                .as_array()
                .unwrap()
                .iter()
                .map(row)
                .collect::<String>()),
    );
}

#[test]
fn the_readme_shows_a_real_diagnostic() {
    let sandbox = Sandbox::new();
    let fleet = project("testdata/readme/fleet");
    for entry in walkdir::WalkDir::new(&fleet)
        .into_iter()
        .map(Result::unwrap)
    {
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(&fleet).unwrap().to_str().unwrap();
            sandbox.write(name, fs::read(entry.path()).unwrap());
        }
    }
    let run = sandbox.run("sites/oslo.yaml");
    assert_eq!(run.code, 1, "{}", run.stderr);
    let (finding, _) = run.stdout.split_once("\n\n").unwrap();
    assert!(finding.contains("sites/oslo.yaml:"), "{finding}");
    assert!(
        fs::read_to_string(project("README.md"))
            .unwrap()
            .contains(finding),
        "{finding}"
    );
}

#[test]
fn the_readme_shows_a_real_plan_and_migration() {
    let readme = fs::read_to_string(project("README.md")).unwrap();
    let sample = |name: &str| fs::read(project(&format!("testdata/readme/{name}"))).unwrap();
    let sandbox = Sandbox::with("prod.yaml", sample("old.yaml"));
    sandbox.commit().write("prod.yaml", sample("prod.yaml"));
    let plan = sandbox.run("plan prod.yaml --base HEAD").stdout;
    assert!(plan.contains("replace") && readme.contains(&plan), "{plan}");

    sandbox.write("workers.yaml", sample("workers.yaml"));
    let diff = sandbox
        .run("migrate --to v1beta2 --diff workers.yaml")
        .stdout;
    let hunks = diff.lines().skip(2);
    let changed: Vec<&str> = hunks.filter(|line| line.starts_with(['+', '-'])).collect();
    assert_eq!(changed.len(), 5, "{diff}");
    assert!(changed.iter().all(|line| readme.contains(line)), "{diff}");
}
