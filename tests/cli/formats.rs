//! The report formats.

use serde_json::{Value, json};

use crate::sandbox::{BINARY, Run, Sandbox, edited, even_cluster, healthy};

/// A finding whose file name and message hold what each format must escape.
fn awkward() -> Sandbox {
    let manifest = edited(
        &healthy("cluster-v1beta2.yaml"),
        "replicas: 3",
        "replicas: 3\n  \"<b>&%0A::x {0} [l](1)\": 1",
    );
    let sandbox = Sandbox::with("fleet/a, b&é.yaml", manifest);
    sandbox.git("init -q");
    sandbox
}

#[test]
fn json_has_the_documented_fields_and_counts_characters() {
    let manifest = edited(
        &healthy("cluster-v1beta2.yaml"),
        "  namespace: fleet",
        "  labels: {example.com/é: a, example.com/tier: \"a b\"}",
    );
    let report = Sandbox::with("a.yaml", manifest).report("./a.yaml");
    let finding = &report["findings"][1];
    let fields = [
        "rule",
        "severity",
        "file",
        "line",
        "column",
        "end_line",
        "end_column",
        "path",
        "object",
        "related",
    ]
    .map(|key| finding[key].clone());
    let object = json!({"apiVersion": "cluster.x-k8s.io/v1beta2", "kind": "Cluster", "namespace": null, "name": "edge"});
    assert_eq!(
        json!(fields),
        json!([
            "metadata",
            "error",
            "a.yaml",
            5,
            48,
            5,
            53,
            "metadata.labels[\"example.com/tier\"]",
            object,
            []
        ])
    );
    assert_eq!(
        json!(
            ["files", "checked", "skipped", "errors", "warnings"]
                .map(|key| &report["summary"][key])
        ),
        json!([1, 5, 0, 2, 0])
    );
    assert_eq!(report["version"], 1);
}

#[test]
fn text_shows_each_place_and_uses_colour_only_when_asked() {
    let sandbox = Sandbox::with(
        "a.yaml",
        edited(&healthy("cluster-v1beta2.yaml"), "v1.34.0", "v1.35.0"),
    );
    let text = sandbox.run(".").stdout;
    for part in [
        "error[version-skew]: ",
        "[a.yaml:104:16]",
        "104 │       version: v1.35.0",
        " 31 │   version: v1.34.1",
        "the control plane's version",
        "help: upgrade",
    ] {
        assert!(text.contains(part), "{part} in {text}");
    }
    assert!(!text.contains('\u{1b}'));
    assert!(
        Run::of(
            sandbox
                .command(BINARY)
                .env("NO_COLOR", "1")
                .args(["--color", "always", "."])
        )
        .stdout
        .contains('\u{1b}')
    );
}

#[test]
fn sarif_has_what_code_scanning_requires() {
    let sandbox = awkward();
    let sarif = Run::of(
        sandbox
            .command(BINARY)
            .current_dir(sandbox.path("fleet"))
            .args(["-o", "sarif", "."]),
    )
    .json();
    let run = &sarif["runs"][0];
    assert_eq!(
        (&sarif["version"], &run["columnKind"]),
        (&json!("2.1.0"), &json!("unicodeCodePoints"))
    );
    let rules = run["tool"]["driver"]["rules"].as_array().unwrap();
    for text in rules.iter().flat_map(|rule| {
        [
            &rule["shortDescription"]["text"],
            &rule["fullDescription"]["text"],
        ]
    }) {
        assert!((1..=1024).contains(&text.as_str().unwrap().chars().count()));
    }
    let result = &run["results"][0];
    assert_eq!(
        rules[result["ruleIndex"].as_u64().unwrap() as usize]["id"],
        result["ruleId"]
    );
    assert_eq!(
        result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
        "fleet/a%2C%20b%26%C3%A9.yaml"
    );
    assert!(
        result["message"]["text"]
            .as_str()
            .unwrap()
            .contains(r"{{0}} \[l\](1)")
    );
    assert_eq!(
        Sandbox::with("a.yaml", healthy("class.yaml"))
            .run("-o sarif .")
            .json()["runs"][0]["results"],
        json!([])
    );
}

#[test]
fn fingerprints_survive_a_moved_line() {
    let fingerprint = |content: String| -> Value {
        Sandbox::with("a.yaml", content).run("-o gitlab .").json()[0]["fingerprint"].clone()
    };
    assert_eq!(
        fingerprint(even_cluster()),
        fingerprint(format!("# moved\n\n{}", even_cluster()))
    );
    assert_ne!(
        fingerprint(even_cluster()),
        fingerprint(even_cluster().replace("edge", "core"))
    );
}

#[test]
fn github_gitlab_and_junit_keep_text_as_text() {
    let sandbox = awkward();
    let github = sandbox.run("-o github .").stdout;
    assert!(
        github.starts_with(
            "::error file=fleet/a%2C b&é.yaml,line=31,endLine=31,col=3,endColumn=26,title=unknown-field::"
        ),
        "{github}"
    );
    assert!(github.contains("&%250A::x") && github.lines().count() == 1);
    let issue = &sandbox.run("-o gitlab .").json()[0];
    assert_eq!(
        (&issue["location"], &issue["severity"]),
        (
            &json!({"path": "fleet/a, b&é.yaml", "lines": {"begin": 31}}),
            &json!("major")
        )
    );
    let junit = sandbox.run("-o junit .").stdout;
    assert!(
        junit.contains("&lt;b&gt;&amp;%0A")
            && junit.contains("failures=\"1\"")
            && !junit.contains("<b>")
    );
}

#[test]
fn one_run_gives_the_log_and_a_report_file() {
    let sandbox = Sandbox::with("a.yaml", even_cluster());
    let run = sandbox.run("a.yaml --report sarif=out.sarif");
    assert!(run.code == 1 && run.stdout.starts_with("error[etcd-quorum]"));
    assert_eq!(
        sandbox.read("out.sarif"),
        sandbox.run("a.yaml -o sarif").stdout
    );
    assert_eq!(sandbox.run("a.yaml --report sarif=no/such/folder").code, 2);
}

/// Every field that the first release wrote keeps its value, fingerprints too. Only the wording may change.
#[test]
fn a_stored_report_and_a_stored_plan_still_hold() {
    fn holds(stored: &Value, now: &Value) -> bool {
        match stored {
            Value::Object(fields) => fields.iter().all(|(key, value)| {
                now.get(key).is_some_and(|own| {
                    ["message", "help"].contains(&key.as_str()) || holds(value, own)
                })
            }),
            Value::Array(items) => items
                .iter()
                .enumerate()
                .all(|(index, item)| holds(item, &now[index])),
            _ => stored == now,
        }
    }
    let read = |name| std::fs::read(crate::sandbox::project(name)).unwrap();
    let stored: Value =
        serde_json::from_slice(&read("testdata/reports/first-release.json")).unwrap();
    let now = Sandbox::with("example.yaml", read("testdata/example.yaml")).report("example.yaml");
    assert!(holds(&stored, &now), "{now}");

    let stored: Value = serde_json::from_slice(&read("testdata/reports/first-plan.json")).unwrap();
    let sandbox = Sandbox::with("old.yaml", read("testdata/readme/old.yaml"));
    sandbox.write("prod.yaml", read("testdata/readme/prod.yaml"));
    let now = sandbox
        .run("plan prod.yaml --previous old.yaml -o json")
        .json();
    assert!(holds(&stored, &now), "{now}");
}
