//! A rule's page is its test: the bad example must raise it, and the good one must be clean.

use std::collections::BTreeSet;
use std::fs;

use crate::sandbox::{Sandbox, findings_in, project};

/// Lints the fenced blocks of one section. A first line such as `# base.yaml` names a block's file.
fn lint(section: &str) -> serde_json::Value {
    let sandbox = Sandbox::new();
    for block in section
        .split("```yaml\n")
        .skip(1)
        .map(|rest| rest.split_once("```").unwrap().0)
    {
        let name = block
            .lines()
            .next()
            .and_then(|line| line.strip_prefix("# "))
            .unwrap_or("manifest.yaml");
        sandbox.write(name, block);
    }
    sandbox.report(if sandbox.path("previous.yaml").exists() {
        ". --previous previous.yaml"
    } else {
        "."
    })
}

#[test]
fn both_examples_of_every_page_hold() {
    let sandbox = Sandbox::new();
    let rules = sandbox.run("rules --format json").json();
    let mut faults = Vec::new();
    for rule in rules.as_array().unwrap() {
        let id = rule["id"].as_str().unwrap();
        let page = sandbox.run(&format!("explain {id}")).stdout;
        assert!(page.starts_with(&format!("# {id}\n")), "{id}");
        let (bad, good) = page
            .split_once("\n## Bad\n")
            .unwrap()
            .1
            .split_once("\n## Good\n")
            .unwrap();
        let (bad, good) = (lint(bad), lint(good));
        let raised = findings_in(&bad);
        if raised.is_empty()
            || raised.iter().any(|finding| {
                finding["rule"] != id
                    || (finding["severity"] == "error" && rule["severity"] != "error")
            })
        {
            faults.push(format!("{id}, bad example: {raised:?}"));
        }
        if !findings_in(&good).is_empty() || good["summary"]["checked"] == 0 {
            faults.push(format!("{id}, good example: {good}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_page_belongs_to_a_rule() {
    let rules = Sandbox::new().run("rules -o json").json();
    let listed: BTreeSet<String> = rules
        .as_array()
        .unwrap()
        .iter()
        .map(|rule| format!("{}.md", rule["id"].as_str().unwrap()))
        .collect();
    let names = fs::read_dir(project("rules"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    assert_eq!(
        names
            .filter(|name| name.ends_with(".md"))
            .collect::<BTreeSet<_>>(),
        listed
    );
}
