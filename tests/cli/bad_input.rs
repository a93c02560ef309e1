//! Bad input gets a clear finding and the right exit code, and the other files are still linted.

use std::io::Read;
use std::process::Stdio;

use crate::sandbox::{BINARY, Sandbox, edited, even_cluster, findings_in, healthy};

const HEADER: &str =
    "apiVersion: bootstrap.cluster.x-k8s.io/v1beta2\nkind: KubeadmConfig\nmetadata: {name: a}\n";
const FORMATS: [&str; 7] = [
    "text", "short", "json", "sarif", "github", "gitlab", "junit",
];
const GOOD_FILE: &str = "z.yaml error etcd-quorum";

fn beside_a_good_file(content: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::with("a.yaml", content);
    sandbox.write("z.yaml", even_cluster());
    sandbox
}

#[test]
fn each_limit_is_a_finding() {
    let bomb: String = (1..30)
        .map(|level| format!("l{level}: &l{level} [*l{0}, *l{0}, *l{0}]\n", level - 1))
        .collect();
    let looping = edited(
        &healthy("class.yaml"),
        "name: node-labels",
        "name: {{ range until 99999 }}{{ range until 99999 }}x{{ end }}{{ end }}",
    );
    for content in [
        format!("{HEADER}spec: {}", "[".repeat(100_000)),
        format!("{HEADER}l0: &l0 x\n{bomb}"),
        format!("{HEADER}spec: {}", "${A:=".repeat(100_000)),
        format!(
            "{{\"apiVersion\": \"cluster.x-k8s.io/v1beta2\", \"a\": {}{}}}",
            "[".repeat(100_000),
            "]".repeat(100_000)
        ),
        looping,
    ] {
        assert_eq!(
            beside_a_good_file(&content).findings("."),
            ["a.yaml error input-limit", GOOD_FILE],
            "{}",
            &content[..200]
        );
    }
    let sandbox = beside_a_good_file(HEADER);
    std::fs::File::options()
        .write(true)
        .open(sandbox.path("a.yaml"))
        .unwrap()
        .set_len(65 << 20)
        .unwrap();
    assert_eq!(
        sandbox.findings("."),
        ["a.yaml error input-limit", GOOD_FILE]
    );
}

#[test]
fn a_cel_rule_is_stopped_by_the_work_that_it_does() {
    let looping = (0..12).fold("false".to_owned(), |inner, level| {
        format!("[0,1,2,3,4,5,6,7,8,9].exists(v{level}, {inner})")
    });
    let doubling = format!("['xxxxxxxx']{}.size() > 0", ".map(a, a + a)".repeat(40));
    for rule in [looping, doubling] {
        let schema = format!("{{type: integer, x-kubernetes-validations: [{{rule: \"{rule}\"}}]}}");
        let class = edited(
            &healthy("class.yaml"),
            "  variables:\n",
            &format!(
                "  variables:\n    - {{name: costly, required: false, schema: {{openAPIV3Schema: {schema}}}}}\n"
            ),
        );
        let cluster = edited(
            &healthy("topology.yaml"),
            "    variables:\n",
            "    variables:\n      - {name: costly, value: 1}\n",
        );
        let sandbox = Sandbox::new();
        sandbox.write("class.yaml", class);
        sandbox.write("cluster.yaml", cluster);
        let findings = sandbox.findings("cluster.yaml");
        let is_reported = |finding: &String| {
            finding.starts_with("cluster.yaml") && finding.ends_with("input-limit")
        };
        assert!(findings.iter().any(is_reported), "{findings:?}");
    }
}

#[test]
fn a_cel_rule_that_is_too_long_is_reported() {
    let rule = vec!["self > 0"; 2000].join(" && ");
    let findings =
        beside_a_good_file(edited(&healthy("class.yaml"), "self <= 365", &rule)).findings(".");
    assert!(
        findings.len() == 2 && findings[0].ends_with("input-limit"),
        "{findings:?}"
    );
}

#[test]
fn odd_bytes_are_skipped_or_reported() {
    let noise: Vec<u8> = (0..=255).cycle().take(10_000).collect();
    assert_eq!(beside_a_good_file(&noise).findings("."), [GOOD_FILE]);
    assert_eq!(
        beside_a_good_file([HEADER.as_bytes(), b"# caf\xE9\n"].concat()).findings("."),
        [GOOD_FILE]
    );
    assert_eq!(
        beside_a_good_file([HEADER.as_bytes(), &noise].concat()).findings("."),
        ["a.yaml error yaml-syntax", GOOD_FILE]
    );
}

#[test]
fn a_huge_line_and_a_flood_of_findings_stay_readable() {
    let long = Sandbox::with(
        "a.yaml",
        format!(
            "{HEADER}spec: {{preKubeadmCommands: [{}], formt: x}}\n",
            "a".repeat(200_000)
        ),
    )
    .run(".")
    .stdout;
    assert!(
        long.contains("formt: *") && long.len() < 3000,
        "{}",
        long.len()
    );
    let flood = Sandbox::with(
        "a.yaml",
        format!(
            "{HEADER}spec:\n  files:\n{}",
            "  - {path: 1}\n".repeat(20_000)
        ),
    );
    assert!(flood.run(".").stdout.contains("20001 errors"));
}

#[test]
fn no_format_lets_control_characters_through() {
    let sandbox = Sandbox::with(
        "a.yaml",
        format!("{HEADER}spec:\n  \"\\e[2J\\a\\u202e\\x9b\": 1 # \u{202e}\n"),
    );
    sandbox.write("b.yaml", format!("{HEADER}spec: \u{1b}[2J\n"));
    #[cfg(unix)]
    sandbox.write("\u{1b}[2J\n\u{202e}.yaml", even_cluster());
    for format in FORMATS {
        let run = sandbox.run(&format!("-v -o {format} ."));
        assert!(
            run.code == 1
                && !(run.stdout + &run.stderr)
                    .contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202e}'),
            "{format}"
        );
    }
}

#[test]
fn no_format_shows_a_secret() {
    let set = "apiVersion: addons.cluster.x-k8s.io/v1beta2\nkind: ClusterResourceSet\nmetadata: {name: a}\nspec:\n  \
        clusterSelector: {matchLabels: {a: b}}\n  resources: [{kind: Secret, name: s}]\n";
    let secret = "{apiVersion: v1, kind: Secret, data: {key: HUSH}, type: Opaque, metadata: {name: s, \
        annotations: {copy: HUSH}}}";
    let sandbox = Sandbox::with("a/flow.yaml", format!("{set}---\n{secret}\n...\nHUSH\n"));
    sandbox.write(
        "b/block.yaml",
        format!(
            "{set}---\napiVersion: v1\nkind: Secret\nmetadata: {{name: s}}\ndata:\n  \
        a: HUSH\ntype: Opaque\nstringData: {{b: HUSH}}\n"
        ),
    );
    sandbox.write(
        "c/broken.yaml",
        format!("{set}---\ndata:\n  a: HUSH\n   b: \"HUSH\nkind: Secret\n"),
    );
    sandbox.write(
        "d/token.yaml",
        edited(
            &healthy("kubeadm-v1beta4.yaml"),
            "sample.0123456789sample",
            "HUSH",
        ),
    );
    for arguments in FORMATS
        .map(|format| format!("-o {format}"))
        .into_iter()
        .chain(["--diff".to_owned()])
    {
        let run = sandbox.run(&format!("-v . {arguments}"));
        assert!(
            run.code == 1 && !run.stdout.contains("HUSH") && !run.stderr.contains("HUSH"),
            "{}",
            run.stdout
        );
    }
    assert_eq!(findings_in(&sandbox.report(".")).len(), 5);
}

#[test]
fn kustomization_cycles_and_explosions_end() {
    let sandbox = Sandbox::with("a/kustomization.yaml", "resources: [../b, z.yaml]\n");
    sandbox
        .write("b/kustomization.yaml", "resources: [../a]\n")
        .write("a/z.yaml", even_cluster());
    assert_eq!(
        sandbox.findings("."),
        [
            "a/z.yaml error etcd-quorum",
            "b/kustomization.yaml warning kustomize-build"
        ]
    );
    let sandbox = Sandbox::with("40/kustomization.yaml", "resources: []\n");
    (0..40).for_each(|level| {
        _ = sandbox.write(
            &format!("{level}/kustomization.yaml"),
            format!("resources: [../{0}, ../{0}]\n", level + 1),
        )
    });
    assert!(sandbox.findings("-k 0")[0].ends_with("error input-limit"));
}

#[cfg(unix)]
#[test]
fn links_pipes_and_odd_names_do_not_stop_a_run() {
    use std::os::unix::ffi::OsStrExt;
    let sandbox = Sandbox::with("z.yaml", even_cluster());
    for (target, link) in [
        (".", "loop"),
        ("self.yaml", "self.yaml"),
        ("gone", "dangling.yaml"),
    ] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    assert!(
        sandbox
            .command("mkfifo")
            .arg("pipe.yaml")
            .status()
            .unwrap()
            .success()
    );
    sandbox.write("kustomization.yaml", "resources: [pipe.yaml, z.yaml]\n");
    assert_eq!(
        sandbox.findings("."),
        ["kustomization.yaml warning kustomize-build", GOOD_FILE]
    );
    sandbox.write("kustomization.yaml", "resources: [z.yaml]\n");
    assert_eq!(
        [
            sandbox.run("pipe.yaml").code,
            sandbox.run("self.yaml z.yaml").code
        ],
        [2, 2]
    );
    // Some file systems refuse such a name.
    if std::fs::write(
        sandbox
            .path("")
            .join(std::ffi::OsStr::from_bytes(b"-\xFF.yaml")),
        even_cluster(),
    )
    .is_ok()
    {
        assert_eq!(
            sandbox.findings("."),
            ["-\u{FFFD}.yaml error etcd-quorum", GOOD_FILE]
        );
    }
}

#[test]
fn a_closed_pipe_keeps_the_verdict() {
    let sandbox = Sandbox::with(
        "a.yaml",
        format!(
            "{HEADER}spec:\n  files:\n{}",
            "  - {path: 1}\n".repeat(2000)
        ),
    );
    let mut child = sandbox
        .command(BINARY)
        .arg(".")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 10])
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), Vec::new()));
}

/// The messages of a file's findings under one rule.
fn messages_of(content: String, rule: &str) -> Vec<String> {
    let report = Sandbox::with("a.yaml", content).report("a.yaml");
    let findings = findings_in(&report).iter();
    findings
        .filter(|finding| finding["rule"] == rule)
        .map(|finding| finding["message"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn counted_values_past_the_limit_are_refused() {
    let content = format!("{HEADER}status: [{}]\n", "0,".repeat(5_000_001));
    let messages = messages_of(content, "input-limit");
    assert!(
        messages[0].contains("more than 5000000 values"),
        "{messages:?}"
    );
}

#[test]
fn counted_findings_past_the_limit_are_cut_off() {
    let commands = "    - 0\n".repeat(50_010);
    let content = format!("{HEADER}spec:\n  preKubeadmCommands:\n{commands}");
    let messages = messages_of(content, "input-limit");
    assert!(
        messages[0].contains("more than 50000 findings"),
        "{messages:?}"
    );
}

#[test]
fn text_that_kubectl_loses_is_named() {
    let last_line = format!("spec: {{format: cloud-config}} #{}", "x".repeat(4096));
    let messages = messages_of(format!("{HEADER}{}", &last_line[..4096]), "dropped-text");
    assert!(messages[0].contains("a last line"), "{messages:?}");

    let object = r#"{"apiVersion": "cluster.x-k8s.io/v1beta2", "kind": "Cluster"}"#;
    let messages = messages_of(
        format!("{object}\n{object}\n{{\"kind\": }}\n"),
        "yaml-syntax",
    );
    assert!(messages[0].contains("is not JSON"), "{messages:?}");
}
