//! `capilint migrate`: the text that it writes, what it leaves for a person, and how it writes.

use std::collections::BTreeMap;
use std::fs;

use serde::Deserialize;
use serde_json::Value;

use crate::sandbox::{Sandbox, edited, findings_in, project};

/// The files below a folder of `testdata/migrate`, by their names in it.
fn files(folder: &str) -> BTreeMap<String, String> {
    let folder = project("testdata/migrate").join(folder);
    let mut files = BTreeMap::new();
    for entry in walkdir::WalkDir::new(&folder)
        .into_iter()
        .map(Result::unwrap)
    {
        if entry.file_type().is_file() {
            let name = entry
                .path()
                .strip_prefix(&folder)
                .unwrap()
                .to_str()
                .unwrap();
            files.insert(
                name.replace('\\', "/"),
                fs::read_to_string(entry.path()).unwrap(),
            );
        }
    }
    files
}

fn copy_of(files: &BTreeMap<String, String>) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, text) in files {
        sandbox.write(name, text);
    }
    sandbox
}

fn assert_holds(sandbox: &Sandbox, files: &BTreeMap<String, String>) {
    for (name, text) in files {
        assert_eq!(&sandbox.read(name), text, "{name}");
    }
}

#[test]
fn a_repository_moves_to_the_expected_text_and_stays_there() {
    let sandbox = copy_of(&files("moves/before"));
    sandbox.commit();
    for _ in 0..2 {
        for target in ["v1beta2", "v1beta4"] {
            let run = sandbox.run(&format!("migrate --to {target} ."));
            assert_eq!((run.code, run.stdout.as_str()), (0, ""), "{}", run.stderr);
        }
        assert_holds(&sandbox, &files("moves/after"));
    }
    let plan = sandbox.run("plan . --base HEAD").stdout;
    assert_eq!(plan, "no machine changes, 2 clusters untouched\n");
}

#[test]
fn what_needs_a_person_is_left_with_a_finding_at_its_line() {
    let files = files("refusals");
    let mut marks = Vec::new();
    for (name, text) in &files {
        for (line, number) in text.lines().zip(1..) {
            marks.extend(
                line.split_once("# left: ")
                    .map(|(_, words)| (name, number, words)),
            );
        }
    }
    let sandbox = copy_of(&files);
    let run = sandbox.run("migrate --to v1beta2 . -o json");
    let report = run.json();
    let findings = findings_in(&report);
    assert_eq!((run.code, findings.len()), (1, marks.len()), "{report:#}");
    for (name, line, words) in marks {
        let is_marked = |found: &Value| {
            found["file"] == **name
                && found["line"] == line
                && found["message"].as_str().unwrap().contains(words)
        };
        assert!(findings.iter().any(is_marked), "{name}:{line}: {words}");
    }
    assert_holds(&sandbox, &files);
}

#[test]
fn a_base_does_not_move_without_its_overlay() {
    let before = files("moves/before");
    let sandbox = copy_of(&before);
    let run = sandbox.commit().run("migrate --to v1beta2 base -o short");
    assert_eq!(run.code, 1);
    assert!(
        run.stdout.contains("must move together with site/"),
        "{}",
        run.stdout
    );
    assert_holds(&sandbox, &before);
}

#[test]
fn a_result_that_fails_a_check_is_held_back() {
    let before = files("moves/before");
    let too_old = edited(&before["kubeadm.yaml"], "v1.33.4", "v1.29.4");
    let shared_anchor = edited(
        &before["cluster.yaml"],
        "Timeout: 10m",
        "Timeout: &wait 10m",
    );
    let shared_anchor = edited(&shared_anchor, "\"30\" # a month", "*wait");
    for (text, target, kept, words) in [
        (
            too_old,
            "v1beta4",
            "kubeadm.k8s.io/v1beta3",
            "would give a new error",
        ),
        (
            shared_anchor,
            "v1beta2",
            "&wait 10m",
            "would change what a.yaml gives",
        ),
    ] {
        let sandbox = Sandbox::with("a.yaml", text);
        let run = sandbox.run(&format!("migrate --to {target} a.yaml -o short"));
        assert!(
            run.code == 1 && run.stdout.contains(words),
            "{}",
            run.stdout
        );
        assert!(sandbox.read("a.yaml").contains(kept));
    }
}

#[test]
fn a_stream_keeps_its_line_ends_and_a_diff_changes_nothing() {
    let [before, after] =
        ["before", "after"].map(|side| files(&format!("moves/{side}"))["cluster.yaml"].clone());
    let sandbox = Sandbox::with("a.yaml", &before);
    let run = sandbox.pipe("migrate --to v1beta2", &before.replace('\n', "\r\n"));
    assert_eq!((run.code, run.stdout), (0, after.replace('\n', "\r\n")));
    let diff = sandbox.run("migrate --to v1beta2 --diff a.yaml").stdout;
    assert!(
        diff.contains("\n+apiVersion: cluster.x-k8s.io/v1beta2\n"),
        "{diff}"
    );
    assert!(!diff.contains("Welcome"), "{diff}");
    assert_eq!(sandbox.read("a.yaml"), before);
}

#[test]
fn notes_say_what_the_result_still_needs() {
    let class = &files("moves/before")["class.yaml"];
    let template = class.split("---\n").nth(1).unwrap();
    let networking = "clusterConfiguration:\n          networking: {dnsDomain: edge.local}";
    let text = edited(template, "clusterConfiguration:", networking)
        + "---\napiVersion: infrastructure.cluster.x-k8s.io/v1beta1\nkind: AcmeCluster\n";
    let run = Sandbox::new().pipe("migrate --to v1beta2 --capi-version 1.9", &text);
    assert_eq!(run.code, 0, "{}", run.stderr);
    for note in [
        "providers' own API versions",
        "has no `networking`",
        "1.9 does not serve v1beta2",
    ] {
        assert!(run.stderr.contains(note), "{}", run.stderr);
    }
}

#[test]
fn a_patch_that_empties_a_list_removes_it() {
    let class = &files("moves/before")["class.yaml"];
    let with_file = "kubeadmConfigSpec:\n        files: [{path: /etc/motd, content: hello}]";
    let run = Sandbox::new().pipe(
        "migrate --to v1beta2",
        &edited(class, "kubeadmConfigSpec:", with_file),
    );
    let removal =
        "- op: remove\n        path: /spec/template/spec/kubeadmConfigSpec/files\n  - name";
    assert!(
        run.code == 0 && run.stdout.contains(removal),
        "{}{}",
        run.stdout,
        run.stderr
    );
}

#[test]
fn a_flux_patch_moves_with_its_base_and_no_variable_is_filled_in() {
    let base = edited(
        &files("moves/before")["base/workers.yaml"],
        "\"110\"",
        "\"${PODS}\"",
    );
    let sandbox = Sandbox::with("base/workers.yaml", base);
    sandbox
        .write("flux.yaml", &files("flux")["site.yaml"])
        .commit();
    let run = sandbox.run("migrate --to v1beta2 . --var PODS=77");
    assert_eq!(run.code, 0, "{}", run.stdout);
    let flux = sandbox.read("flux.yaml");
    assert!(
        flux.contains("version: v1beta2") && flux.contains("value: \"${PODS}\""),
        "{flux}"
    );
}

#[test]
fn no_file_is_written_if_one_cannot_be() {
    let before = files("moves/before");
    let sandbox = copy_of(&before);
    let last = sandbox.path("site/kustomization.yaml");
    let mut permissions = fs::metadata(&last).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&last, permissions).unwrap();
    let run = sandbox.run("migrate --to v1beta2 .");
    assert!(
        run.code == 2 && run.stderr.contains("no file was changed"),
        "{}",
        run.stderr
    );
    assert_holds(&sandbox, &before);
}

/// Writes trees in ever different styles. xorshift, so that a failure repeats.
struct Formatter {
    state: u64,
    comments: usize,
}

impl Formatter {
    fn below(&mut self, bound: usize) -> usize {
        self.state ^= self.state << 13;
        self.state ^= self.state >> 7;
        self.state ^= self.state << 17;
        (self.state % bound as u64) as usize
    }

    fn comment(&mut self, before: &str, after: &str) -> String {
        if self.below(6) > 0 {
            return String::new();
        }
        self.comments += 1;
        format!("{before}# note {}.{after}", self.comments)
    }

    fn members<'v>(&mut self, value: &'v Value) -> Vec<(Option<&'v String>, &'v Value)> {
        let mut members = Vec::new();
        for (key, child) in value.as_object().into_iter().flatten() {
            let position = self.below(members.len() + 1);
            members.insert(position, (Some(key), child));
        }
        members.extend(
            value
                .as_array()
                .into_iter()
                .flatten()
                .map(|item| (None, item)),
        );
        members
    }

    fn inline(&mut self, value: &Value) -> String {
        let mut parts = Vec::new();
        for (key, child) in self.members(value) {
            let key = key.map(|key| format!("{key}: ")).unwrap_or_default();
            parts.push(key + &self.inline(child));
        }
        match value {
            Value::Object(_) => format!("{{{}}}", parts.join(", ")),
            Value::Array(_) => format!("[ {} ]", parts.join(", ")),
            Value::String(text) if !text.contains(['\n', '\'']) && self.below(2) == 0 => {
                format!("'{text}'")
            }
            _ => value.to_string(),
        }
    }

    fn block(&mut self, value: &Value, indent: usize) -> String {
        let margin = " ".repeat(indent);
        let mut text = String::new();
        for (key, child) in self.members(value) {
            text += &self.comment(&margin, "\n");
            text += &format!(
                "{margin}{}",
                key.map_or("-".to_owned(), |key| format!("{key}:"))
            );
            if self.members(child).is_empty() || self.below(6) == 0 {
                text += &format!(" {}{}\n", self.inline(child), self.comment(" ", ""));
                continue;
            }
            let least = usize::from(key.is_none() || child.is_object());
            let step = least + self.below(4);
            text += &format!(
                "{}\n{}",
                self.comment("  ", ""),
                self.block(child, indent + step)
            );
        }
        text
    }
}

fn trees(text: &str) -> Vec<Value> {
    let documents = serde_yaml::Deserializer::from_str(text);
    documents
        .map(|document| Value::deserialize(document).unwrap())
        .collect()
}

#[test]
fn any_layout_moves_to_the_same_tree_with_all_its_comments() {
    let [before, after] = ["moves/before", "moves/after"].map(files);
    let sandbox = Sandbox::new();
    for seed in 1..=24 {
        let name = ["cluster.yaml", "class.yaml"][seed as usize % 2];
        let mut formatter = Formatter {
            state: 0x9E37_79B9_7F4A_7C15_u64.wrapping_mul(seed),
            comments: 0,
        };
        let layout = |tree: &Value| match seed % 5 {
            0 => format!("{tree:#}\n"),
            _ => formatter.block(tree, 0),
        };
        let documents: Vec<String> = trees(&before[name]).iter().map(layout).collect();
        let text = format!("# A stream.\n{}", documents.join("---\n"));
        let run = sandbox.pipe("migrate --to v1beta2", &text);
        assert_eq!(run.code, 0, "seed {seed}: {}\n{text}", run.stderr);
        // Unquoted and in brackets, a variable is YAML only once it is filled in.
        let [moved, wanted] =
            [&run.stdout, &after[name]].map(|text| trees(&text.replace("${GRACE}", "45")));
        assert_eq!(moved, wanted, "seed {seed}");
        for number in 1..=formatter.comments {
            let count = run.stdout.matches(&format!("# note {number}.")).count();
            assert_eq!(count, 1, "seed {seed}, note {number}:\n{text}");
        }
    }
}
