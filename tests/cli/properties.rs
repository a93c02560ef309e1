//! Seeded properties over many variations of the test manifests.

use std::fs;

use serde::Deserialize;
use serde_json::Value;

use crate::random::Random;
use crate::sandbox::{BINARY, Run, Sandbox, even_cluster, findings_in, healthy, project};

fn healthy_manifests() -> Vec<String> {
    let mut manifests = [
        "cluster-v1beta1.yaml",
        "cluster-v1beta2.yaml",
        "kubeadm-v1beta4.yaml",
    ]
    .map(healthy)
    .to_vec();
    manifests.push(healthy("class.yaml") + "---\n" + &healthy("topology.yaml"));
    manifests
}

fn faulty_manifests() -> Vec<String> {
    let names = [
        "example.yaml",
        "cases/flags.yaml",
        "cases/skew-other-provider.yaml",
        "cases/shared-template.yaml",
    ];
    names
        .map(|name| fs::read_to_string(project("testdata").join(name)).unwrap())
        .to_vec()
}

fn documents(manifest: &str) -> Value {
    serde_yaml::Deserializer::from_str(manifest)
        .map(|document| Value::deserialize(document).unwrap())
        .collect()
}

/// JSON is YAML, and `---` keeps it from being read as a JSON stream.
fn manifest(documents: &Value) -> String {
    documents
        .as_array()
        .unwrap()
        .iter()
        .map(|document| format!("---\n{document:#}\n"))
        .collect()
}

/// The JSON pointer of every value below the root.
fn pointers(value: &Value, at: &str, found: &mut Vec<String>) {
    let keys = value
        .as_object()
        .into_iter()
        .flatten()
        .map(|(key, child)| (key.replace('/', "~1"), child));
    let items = value
        .as_array()
        .into_iter()
        .flatten()
        .enumerate()
        .map(|(index, child)| (index.to_string(), child));
    for (key, child) in keys.chain(items) {
        found.push(format!("{at}/{key}"));
        pointers(child, &format!("{at}/{key}"), found);
    }
}

fn lint_each(variants: &[String]) -> (Sandbox, Value) {
    let sandbox = Sandbox::new();
    variants
        .iter()
        .enumerate()
        .for_each(|(index, variant)| _ = sandbox.write(&format!("{index}/a.yaml"), variant));
    let report = sandbox.report(".");
    (sandbox, report)
}

#[test]
fn a_variable_in_place_of_any_value_adds_no_error() {
    let mut random = Random(1);
    let mut variants = Vec::new();
    for whole in healthy_manifests()
        .iter()
        .map(|manifest| documents(manifest))
    {
        let mut all = Vec::new();
        pointers(&whole, "", &mut all);
        all.retain(|pointer| pointer.matches('/').count() > 1);
        let singly: Vec<Vec<&String>> = all.iter().map(|pointer| vec![pointer]).collect();
        let mixed: Vec<Vec<&String>> = (0..100)
            .map(|_| (0..6).map(|_| &all[random.below(all.len())]).collect())
            .collect();
        for chosen in singly.into_iter().chain(mixed) {
            let mut variant = whole.clone();
            chosen.iter().for_each(|pointer| {
                variant
                    .pointer_mut(pointer)
                    .into_iter()
                    .for_each(|value| *value = "PLACE".into())
            });
            variants.push(manifest(&variant).replace("\"PLACE\"", "${X}"));
        }
    }
    let (sandbox, report) = lint_each(&variants);
    let errors: Vec<_> = findings_in(&report)
        .iter()
        .filter(|finding| finding["severity"] == "error")
        .collect();
    assert!(
        errors.is_empty(),
        "{}\n{}",
        Value::from_iter(errors.iter().copied().cloned()),
        sandbox.read(errors[0]["file"].as_str().unwrap())
    );
    assert!(report["summary"]["unknown_values"].as_u64().unwrap() > 1000);
}

#[test]
fn damaged_manifests_give_findings_that_lie_inside_their_files() {
    const PIECES: [&str; 20] = [
        "", "\n", "  ", ":", "- ", "\"", "'", "{{", "}}", "${", "[", "*a", "&a ", "!", "<<: ", "é",
        "\r", "---\n", "null", "-1",
    ];
    let mut random = Random(2);
    let samples = [healthy_manifests(), faulty_manifests()].concat();
    let damage = |index: usize| {
        let mut text: Vec<char> = samples[index % samples.len()].chars().collect();
        for _ in 0..=random.below(3) {
            let at = random.below(text.len() - 12);
            text.splice(
                at..at + random.below(12),
                PIECES[random.below(PIECES.len())].chars(),
            );
        }
        String::from_iter(text)
    };
    let (sandbox, report) = lint_each(&(0..600).map(damage).collect::<Vec<_>>());
    assert!(findings_in(&report).len() > 400);
    for finding in findings_in(&report) {
        let text = sandbox
            .read(finding["file"].as_str().unwrap())
            .replace("\r\n", "\n");
        let [line, column, end_column] =
            ["line", "column", "end_column"].map(|key| finding[key].as_u64().unwrap() as usize);
        let length = text
            .split(['\n', '\r'])
            .nth(line - 1)
            .unwrap()
            .chars()
            .count();
        assert!(
            1 <= column && column <= end_column && end_column <= length + 1,
            "{finding}"
        );
    }
    assert_eq!(sandbox.run(". --diff").code, 1);
}

fn shuffle_keys(value: &mut Value, random: &mut Random) {
    if let Value::Object(map) = value {
        let mut entries: Vec<_> = std::mem::take(map).into_iter().collect();
        while !entries.is_empty() {
            map.extend([entries.swap_remove(random.below(entries.len()))]);
        }
        map.values_mut()
            .for_each(|child| shuffle_keys(child, random));
    }
    value
        .as_array_mut()
        .into_iter()
        .flatten()
        .for_each(|child| shuffle_keys(child, random));
}

#[test]
fn key_order_and_line_ends_change_no_finding() {
    let said = |content: &str| {
        let report = Sandbox::with("a.yaml", content).report(".");
        let mut said: Vec<String> = findings_in(&report)
            .iter()
            .map(|finding| {
                format!(
                    "{} {} {}",
                    finding["rule"], finding["path"], finding["message"]
                )
            })
            .collect();
        said.sort();
        said
    };
    let mut random = Random(3);
    for original in faulty_manifests() {
        let expected = said(&original);
        assert!(!expected.is_empty());
        assert_eq!(said(&original.replace('\n', "\r\n")), expected);
        for _ in 0..5 {
            let mut shuffled = documents(&original);
            shuffle_keys(&mut shuffled, &mut random);
            assert_eq!(said(&manifest(&shuffled)), expected);
        }
    }
}

#[test]
fn one_thread_and_many_give_the_same_output() {
    let sandbox = Sandbox::new();
    let with = |threads| {
        Run::of(
            sandbox
                .command(BINARY)
                .env("RAYON_NUM_THREADS", threads)
                .arg(project("testdata/cases")),
        )
        .stdout
    };
    let alone = with("1");
    assert!(alone.contains("error[etcd-quorum]"));
    assert_eq!(with("8"), alone);
}

#[test]
fn an_unrelated_comment_annotation_or_file_name_changes_no_finding() {
    const NOTES: [&str; 12] = [
        "($5 a day)",
        "($cost)",
        "@lee ask first",
        "@ if unsure, ask",
        "see PROD_DNS",
        "apt and rm",
        "super-admin",
        "{{ later }}",
        "{% soon %}",
        "%{x}",
        "[[ .Not ]]",
        "sops",
    ];
    const NAMES: [&str; 6] = [
        "kustomized",
        "patch-day",
        "patches/all",
        "templates/all",
        "samples",
        "chainsaw",
    ];
    let mut random = Random(23);
    let whole = [even_cluster(), faulty_manifests().remove(0)];
    let sandbox = Sandbox::new();
    for (index, manifest) in whole.iter().cycle().take(80).enumerate() {
        let mut lines: Vec<String> = manifest.lines().map(str::to_owned).collect();
        let mut name = "a";
        if index >= whole.len() {
            let keys = Vec::from_iter((0..lines.len()).filter(|&at| lines[at].ends_with("spec:")));
            lines[keys[random.below(keys.len())]] +=
                &format!(" #{}", NOTES[random.below(NOTES.len())]);
            let places = Vec::from_iter((0..lines.len()).filter(|&at| lines[at] == "metadata:"));
            let note = NOTES[random.below(NOTES.len())];
            lines[places[random.below(places.len())]] +=
                &format!("\n  annotations:\n    example.com/note: \"{note}\"");
            // The second manifest has no Cluster to show that it is whole.
            name = NAMES[random.below(NAMES.len()).max(3 * (index % 2))];
        }
        sandbox.write(&format!("{index}/{name}.yaml"), lines.join("\n") + "\n");
    }
    let report = sandbox.report(".");
    let of = |index: usize| {
        let is_own = |found: &&Value| {
            found["file"]
                .as_str()
                .unwrap()
                .starts_with(&format!("{index}/"))
        };
        let own = findings_in(&report).iter().filter(is_own);
        Vec::from_iter(
            own.map(|found| ["rule", "severity", "path", "message"].map(|key| found[key].clone())),
        )
    };
    for index in 0..80 {
        assert!(
            !of(index).is_empty() && of(index) == of(index % 2),
            "variant {index}"
        );
    }
}
