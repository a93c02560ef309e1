//! A rule's page is its test: the bad example must raise that rule alone, at the page's severity,
//! and the good one must be clean.

use std::collections::BTreeSet;
use std::fs;

use rayon::prelude::*;
use serde_json::Value;

use crate::sandbox::{Sandbox, findings_in, project};

/// Lints the fenced blocks of one section. A first line such as `# base.yaml` names a block's file.
fn lint(section: &str, command: &str) -> Value {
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
    let previous = if sandbox.path("previous.yaml").exists() {
        "--previous previous.yaml"
    } else {
        ""
    };
    sandbox.report(&format!("{command} . {previous}"))
}

/// What is wrong with one rule's page.
fn faults_of(rule: &Value) -> Vec<String> {
    let id = rule["id"].as_str().unwrap();
    let page = Sandbox::new().run(&format!("explain {id}")).stdout;
    assert!(page.starts_with(&format!("# {id}\n")), "{id}");
    let (_, examples) = page.split_once("\n## Bad\n").unwrap();
    let (bad, good) = examples.split_once("\n## Good\n").unwrap();
    let command = if id == "migration" {
        "migrate --to v1beta2"
    } else {
        ""
    };
    let (bad, good) = (lint(bad, command), lint(good, ""));
    let raised = findings_in(&bad);
    let mut faults = Vec::new();
    if raised.iter().any(|finding| finding["rule"] != id) {
        faults.push(format!("{id}: another rule fires: {raised:?}"));
    }
    let has = |severity| raised.iter().any(|found| found["severity"] == severity);
    let highest = ["error", "warning"].into_iter().find(|&level| has(level));
    if highest != rule["severity"].as_str() {
        faults.push(format!("{id}: the bad example gives {highest:?}"));
    }
    if !findings_in(&good).is_empty() {
        faults.push(format!("{id}: the good example is not clean: {good}"));
    }
    if good["summary"]["checked"].as_u64().unwrap() == 0 {
        faults.push(format!("{id}: nothing in the good example is checked"));
    }
    faults
}

#[test]
fn both_examples_of_every_page_hold() {
    let rules = Sandbox::new().run("rules --format json").json();
    let rules = rules.as_array().unwrap();
    assert!(!rules.is_empty());
    let faults: Vec<String> = rules.par_iter().flat_map(faults_of).collect();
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

/// The anchor that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let text = heading.trim_start_matches('#').trim().to_lowercase();
    let is_dropped = |c: char| !c.is_alphanumeric() && !" -_".contains(c);
    text.replace(is_dropped, "").replace(' ', "-")
}

#[test]
fn every_link_of_the_manual_leads_somewhere() {
    let folders = ["", "docs", "rules"].map(|folder| fs::read_dir(project(folder)).unwrap());
    let paths = folders.into_iter().flatten().map(|it| it.unwrap().path());
    let mut broken = Vec::new();
    for page in paths.filter(|path| path.extension().is_some_and(|ending| ending == "md")) {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text.split("```").step_by(2).collect();
        let links = prose.split("](").skip(1);
        let links = links.filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => page.clone(),
                _ => page.with_file_name(file),
            };
            let is_there = fs::read_to_string(target).is_ok_and(|text| {
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                section.is_empty() || headings.any(|heading| anchor(heading) == section)
            });
            if !is_there {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
fn every_page_ends_with_its_source() {
    let paths = fs::read_dir(project("rules")).unwrap();
    let mut without = Vec::new();
    for path in paths.map(|entry| entry.unwrap().path()) {
        if path.extension().is_some_and(|ending| ending == "md") {
            let page = fs::read_to_string(&path).unwrap();
            if !page.lines().last().unwrap().starts_with("Source: ") {
                without.push(path);
            }
        }
    }
    assert!(without.is_empty(), "no `Source:` line in {without:?}");
}
