//! Each file or folder in `testdata/cases` is linted alone, and must give exactly the findings
//! that it marks. `CASE=text cargo test --test cli cases` runs those whose name holds that text.
//!
//! A mark is a comment on the finding's line: `# error rule-id`, or `# error rule-id: text` for a
//! finding whose message, help or doubt holds that text. `; ` separates marks.
//! `# args: …` adds arguments. A folder's `previous.yaml` is the old state.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use rayon::prelude::*;
use serde_json::Value;

use crate::sandbox::{BINARY, Run, Sandbox, findings_in, project};

struct Mark {
    /// `file:line severity rule`
    place: String,
    text: String,
}

fn marks(name: &str, content: &str) -> Vec<Mark> {
    let mut marks = Vec::new();
    for (line, number) in content.lines().zip(1..) {
        let starts = ["# error ", "# warning "].map(|opening| line.find(opening));
        let Some(start) = starts.into_iter().flatten().min() else {
            continue;
        };
        for mark in line[start + "# ".len()..].split("; ") {
            let (finding, text) = mark.split_once(": ").unwrap_or((mark, ""));
            marks.push(Mark {
                place: format!("{name}:{number} {finding}"),
                text: text.to_owned(),
            });
        }
    }
    marks
}

/// A copy of one case, so that the other cases are not its neighbours.
struct Case {
    sandbox: Sandbox,
    arguments: String,
    marks: Vec<Mark>,
}

impl Case {
    fn copy(path: &Path) -> Self {
        let folder = if path.is_dir() {
            path
        } else {
            path.parent().unwrap()
        };
        let mut case = Self {
            sandbox: Sandbox::new(),
            arguments: ".".to_owned(),
            marks: Vec::new(),
        };
        for entry in walkdir::WalkDir::new(path).sort_by_file_name() {
            let file = entry.unwrap().into_path();
            if file.is_dir() {
                continue;
            }
            let relative = file.strip_prefix(folder).unwrap();
            let name = relative.to_str().unwrap().replace('\\', "/");
            let content = fs::read_to_string(&file).unwrap();
            let arguments = content.lines().find_map(|row| row.strip_prefix("# args:"));
            case.arguments.extend(arguments);
            case.marks.extend(marks(&name, &content));
            case.sandbox.write(&name, content);
        }
        if case.sandbox.path("previous.yaml").exists() && !case.arguments.contains("--previous") {
            case.arguments += " --previous previous.yaml";
        }
        case
    }

    fn faults(mut self) -> Vec<String> {
        let report = self.sandbox.report(&self.arguments);
        let mut faults = Vec::new();
        if report["summary"]["checked"] == 0 && self.marks.is_empty() {
            faults.push("no object was checked, and no finding is marked".to_owned());
        }
        for finding in findings_in(&report) {
            let text = |key: &str| finding[key].as_str().unwrap_or_default();
            let (file, line) = (text("file"), &finding["line"]);
            let place = format!("{file}:{line} {} {}", text("severity"), text("rule"));
            let said = ["message", "help", "doubt"].map(text).join(" | ");
            let fits = |mark: &Mark| mark.place == place && said.contains(&mark.text);
            match self.marks.iter().position(fits) {
                Some(index) => _ = self.marks.remove(index),
                None => faults.push(format!("unexpected {place}: {said}")),
            }
        }
        for mark in &self.marks {
            faults.push(format!("missing {}: {}", mark.place, mark.text));
        }
        faults
    }
}

#[test]
fn each_case_gives_exactly_its_marked_findings() {
    let wanted = std::env::var("CASE").unwrap_or_default();
    let folder = project("testdata/cases");
    let mut names: Vec<String> = fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .filter(|name| name.contains(&wanted))
        .collect();
    assert!(!names.is_empty(), "no case has `{wanted}` in its name");
    names.sort();
    let report = |name: &String| -> String {
        let faults = Case::copy(&folder.join(name)).faults();
        let lines = faults.iter().map(|fault| format!("\n{name}: {fault}"));
        lines.collect()
    };
    let faults: String = names.par_iter().map(report).collect();
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn the_healthy_manifests_give_no_finding() {
    let report = Run::of(
        Command::new(BINARY)
            .args(["-o", "json", "."])
            .current_dir(project("testdata/healthy"))
            .stdin(Stdio::null()),
    )
    .json();
    assert_eq!(report["findings"], Value::Array(Vec::new()));
    assert_eq!(
        (&report["summary"]["checked"], &report["summary"]["skipped"]),
        (&18.into(), &0.into())
    );
}
