//! Each file or folder in `testdata/cases` is linted alone, and must give exactly the findings that it marks.
//!
//! A mark is a comment on the finding's line: `# error rule-id`, or `# error rule-id: text` for a
//! finding whose message or help holds that text. `; ` separates marks. `# args: …` adds arguments.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::sandbox::{BINARY, Run, Sandbox, findings_in, project};

struct Mark {
    /// `file:line severity rule`
    place: String,
    text: String,
}

fn marks(name: &str, content: &str) -> Vec<Mark> {
    let on_line = |(line, number): (&str, usize)| {
        let start = line.find("# error ").or(line.find("# warning "))?;
        let mark = |mark: &str| {
            let (finding, text) = mark.split_once(": ").unwrap_or((mark, ""));
            Mark {
                place: format!("{name}:{number} {finding}"),
                text: text.to_owned(),
            }
        };
        Some(line[start + 2..].split("; ").map(mark).collect::<Vec<_>>())
    };
    content
        .lines()
        .zip(1..)
        .filter_map(on_line)
        .flatten()
        .collect()
}

fn faults_of(case: &Path) -> Vec<String> {
    let (folder, target) = if case.is_dir() {
        (case, Path::new("."))
    } else {
        (case.parent().unwrap(), case)
    };
    // A copy, so that the other cases are not its neighbours.
    let sandbox = Sandbox::new();
    let (mut wanted, mut arguments) = (Vec::new(), String::new());
    for file in walkdir::WalkDir::new(folder.join(target))
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file())
    {
        let name = file
            .path()
            .strip_prefix(folder)
            .unwrap()
            .to_str()
            .unwrap()
            .replace('\\', "/");
        let content = fs::read_to_string(file.path()).unwrap();
        arguments.extend(
            content
                .lines()
                .find_map(|line| line.strip_prefix("# args:")),
        );
        wanted.extend(marks(&name, &content));
        sandbox.write(&name, content);
    }
    let report = sandbox.report(&format!(". {arguments}"));
    assert_ne!(report["summary"]["checked"], 0, "{}", case.display());
    let mut faults = Vec::new();
    for finding in findings_in(&report) {
        let text = |key: &str| {
            finding[key]
                .as_str()
                .map_or_else(|| finding[key].to_string(), str::to_owned)
        };
        let (place, said) = (
            format!(
                "{}:{} {} {}",
                text("file"),
                text("line"),
                text("severity"),
                text("rule")
            ),
            text("message") + " " + &text("help"),
        );
        match wanted
            .iter()
            .position(|mark| mark.place == place && said.contains(&mark.text))
        {
            Some(index) => _ = wanted.remove(index),
            None => faults.push(format!("unexpected {place}: {said}")),
        }
    }
    faults.extend(
        wanted
            .iter()
            .map(|mark| format!("missing {}: {}", mark.place, mark.text)),
    );
    faults
        .iter()
        .map(|fault| format!("{}: {fault}", case.file_name().unwrap().display()))
        .collect()
}

#[test]
fn each_case_gives_exactly_its_marked_findings() {
    let cases = fs::read_dir(project("testdata/cases"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let faults: Vec<String> = cases.flat_map(|case| faults_of(&case)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_healthy_manifests_draw_nothing() {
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
