//! A fix changes its own value and nothing else, in every build.

use serde::Deserialize;
use serde_json::Value;

use crate::credentials::CONFIG;
use crate::random::Random;
use crate::sandbox::{Sandbox, findings_in};

const ARGS: &str = "  clusterConfiguration:\n    apiServer:\n      extraArgs:\n";

#[test]
fn a_fix_that_would_change_a_meaning_is_not_announced_and_says_why() {
    for (spec, arguments, reason) in [
        (
            "  verbosity: 3\n  verbosity: 1\n  verbosity: 3\n".to_owned(),
            "",
            "would change more",
        ),
        (
            "  verbosity: ${V}\n  verbosity: 2\n".to_owned(),
            "--var V=2",
            "would change more",
        ),
        (
            format!("{ARGS}        event-ttl: 24\n"),
            "",
            "another fault",
        ),
        (format!("{ARGS}        profiling: no\n"), "", "in the way"),
    ] {
        let sandbox = Sandbox::with("a.yaml", format!("{CONFIG}{spec}"));
        let report = sandbox.report(&format!("a.yaml {arguments}"));
        let reasons: Vec<&str> = findings_in(&report)
            .iter()
            .filter_map(|finding| finding["not_fixed"].as_str())
            .collect();
        assert!(
            reasons.iter().any(|own| own.contains(reason)),
            "{spec}: {report}"
        );
        assert!(
            findings_in(&report)
                .iter()
                .all(|finding| finding["fixable"] == false),
            "{report}"
        );
        sandbox.run(&format!("--fix a.yaml {arguments}"));
        assert_eq!(sandbox.read("a.yaml"), format!("{CONFIG}{spec}"));
    }
}

#[test]
fn quotes_are_no_fix_where_they_change_the_value() {
    let specs = [
        "  files:\n  - {path: /a, content: x, permissions: 420}\n".to_owned(),
        format!("{ARGS}      - {{name: profiling, value: off}}\n"),
    ];
    for (spec, help) in specs.iter().zip(["in octal", "write \"false\""]) {
        let report = Sandbox::with("a.yaml", format!("{CONFIG}{spec}")).report("a.yaml");
        let finding = &findings_in(&report)[0];
        assert!(
            finding["fixable"] == false && finding["help"].as_str().unwrap().contains(help),
            "{finding}"
        );
    }
}

#[test]
fn one_list_never_hides_another() {
    let sandbox = Sandbox::with(
        "a.yaml",
        format!("{CONFIG}  Mounts: [[a, b]]\n  MOUNTS: [[c, d]]\n"),
    );
    sandbox.run("--fix a.yaml");
    assert_eq!(sandbox.read("a.yaml").matches("mounts").count(), 1);
}

/// Each argument of the one built object as `name=value`, without dashes, quotes or repeats.
fn built_arguments(rendered: &str) -> Vec<Vec<String>> {
    let text = |value: &Value| {
        value
            .as_str()
            .map_or_else(|| value.to_string(), str::to_owned)
    };
    let objects = serde_yaml::Deserializer::from_str(rendered)
        .map(|document| Value::deserialize(document).unwrap());
    let of_object = |object: Value| {
        let mut arguments = Vec::new();
        for item in object["spec"]["clusterConfiguration"]["apiServer"]["extraArgs"]
            .as_array()
            .unwrap()
        {
            let argument = format!(
                "{}={}",
                text(&item["name"]).trim_start_matches('-'),
                text(&item["value"])
            );
            if !arguments.contains(&argument) {
                arguments.push(argument);
            }
        }
        arguments
    };
    objects
        .filter(|object| !object.is_null())
        .map(of_object)
        .collect()
}

#[test]
fn every_overlay_builds_what_it_built_before() {
    const NAMES: [&str; 4] = [
        "v",
        "--audit-log-maxage",
        "audit-log-maxbackup",
        "audit-log-maxsize",
    ];
    const VALUES: [&str; 4] = ["\"2\"", "2", "7", "|+\n          3\n"];
    const BASES: usize = 40;
    let mut random = Random(4);
    let sandbox = Sandbox::new();
    for index in 0..BASES {
        let mut items = Vec::new();
        for name in NAMES {
            let item = format!(
                "      - name: {name}\n        value: {}\n",
                VALUES[random.below(VALUES.len())]
            );
            items.extend(std::iter::repeat_n(item, 1 + random.below(3) / 2));
        }
        let patch = format!(
            "{{op: replace, path: /spec/clusterConfiguration/apiServer/extraArgs/{}/value, value: \"99\"}}",
            random.below(items.len())
        );
        sandbox
            .write(&format!("{index}/base/a.yaml"), format!("{CONFIG}{ARGS}{}", items.concat()))
            .write(&format!("{index}/base/kustomization.yaml"), "resources: [a.yaml]\n")
            .write(&format!("{index}/prod/kustomization.yaml"), format!("resources: [../base]\npatches:\n- target: {{kind: KubeadmConfig}}\n  patch: '[{patch}]'\n"));
    }
    let built = || built_arguments(&sandbox.run("render --builds .").stdout);
    let (builds, report) = (built(), sandbox.report("."));
    let fixable = findings_in(&report)
        .iter()
        .filter(|finding| finding["fixable"] == true)
        .count();
    let dropped = findings_in(&report)
        .iter()
        .filter(|finding| finding["not_fixed"].is_string())
        .count();
    assert!(
        builds.len() == BASES && fixable > BASES && dropped > 0,
        "{fixable} fixable, {dropped} dropped"
    );
    let after = sandbox.report("--fix .");
    assert_eq!(built(), builds);
    assert!(findings_in(&after).len() < findings_in(&report).len());
    assert!(
        findings_in(&after)
            .iter()
            .all(|finding| finding["fixable"] == false)
    );
}
