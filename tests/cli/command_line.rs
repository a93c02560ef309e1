//! Inputs, exit codes and subcommands.

use std::process::Command;

use serde_json::json;

use crate::sandbox::{Run, Sandbox, edited, even_cluster, healthy, project};

const QUORUM: &str = "error etcd-quorum";

#[test]
fn exit_codes_follow_the_threshold_in_every_format() {
    let sandbox = Sandbox::with("bad.yaml", even_cluster());
    sandbox.write(
        "lagging/pool.yaml",
        edited(&healthy("cluster-v1beta2.yaml"), "v1.34.0", "v1.33.0"),
    );
    for format in [
        "text", "short", "json", "sarif", "github", "gitlab", "junit",
    ] {
        let runs = [
            "bad.yaml",
            "bad.yaml --fail-on never",
            "lagging",
            "lagging --fail-on warning",
            "bad.yaml missing.yaml",
        ];
        assert_eq!(
            runs.map(|arguments| sandbox.run(&format!("-o {format} {arguments}")).code),
            [1, 0, 0, 1, 2],
            "{format}"
        );
    }
}

#[test]
fn a_missing_path_does_not_hide_the_others() {
    let run = Sandbox::with("bad.yaml", even_cluster()).run("-o json missing.yaml bad.yaml");
    assert_eq!(run.findings(), [format!("bad.yaml {QUORUM}")]);
    assert!(run.stderr.contains("cannot read missing.yaml"));
}

#[test]
fn checking_nothing_fails_unless_files_were_named() {
    let sandbox = Sandbox::with("values.yaml", "replicas: [unclosed\n");
    assert_eq!(
        [".", ". --allow-empty", "values.yaml"].map(|arguments| sandbox.run(arguments).code),
        [2, 0, 0]
    );
    assert_eq!(sandbox.pipe("", "").code, 2);
    assert_eq!(sandbox.run("-q values.yaml").stdout, "");
}

#[test]
fn stdin_is_read_when_it_is_a_pipe_and_the_working_folder_otherwise() {
    let sandbox = Sandbox::with("here.yaml", even_cluster());
    assert_eq!(sandbox.findings(""), [format!("here.yaml {QUORUM}")]);
    assert_eq!(
        sandbox.pipe("-o json", &even_cluster()).findings(),
        [format!("<stdin> {QUORUM}")]
    );
    assert_eq!(
        sandbox
            .pipe("-o json -f - --stdin-filename ./a/b.yaml", &even_cluster())
            .findings(),
        [format!("a/b.yaml {QUORUM}")]
    );
}

#[test]
fn helm_output_names_its_template() {
    let rendered = even_cluster().replace(
        "---\n",
        "---\n# Source: edge/templates/control-plane.yaml\n",
    );
    assert!(
        Sandbox::new()
            .pipe("-o short", &rendered)
            .stdout
            .contains("(from edge/templates/control-plane.yaml)")
    );
}

#[test]
fn a_list_dump_is_unwrapped_and_paths_start_at_the_item() {
    let items: String = even_cluster()
        .split("---\n")
        .map(|document| format!("- {}\n", document.replace('\n', "\n  ").trim_end()))
        .collect();
    let report = Sandbox::with(
        "dump.yaml",
        format!("apiVersion: v1\nkind: List\nitems:\n{items}"),
    )
    .report(".");
    assert_eq!(
        (
            &report["findings"][0]["path"],
            &report["summary"]["checked"]
        ),
        (&json!("spec.replicas"), &json!(5))
    );
}

#[test]
fn folders_honour_gitignore_and_excludes() {
    let sandbox = Sandbox::with(".gitignore", "out/\n*.gen.yaml\n!keep.gen.yaml\n");
    for name in [
        "a.yml",
        "out/b.yaml",
        "c.gen.yaml",
        "sub/keep.gen.yaml",
        "sub/local.yaml",
        "vendor/x/d.yaml",
        ".git/e.yaml",
        "notes.txt",
    ] {
        sandbox.write(name, even_cluster());
    }
    sandbox.write("sub/.gitignore", "local.yaml\n");
    assert_eq!(
        sandbox.findings("-R -f . --exclude vendor"),
        [
            format!("a.yml {QUORUM}"),
            format!("sub/keep.gen.yaml {QUORUM}")
        ]
    );
    assert_eq!(
        sandbox.findings("out/b.yaml vendor/x/d.yaml --exclude vendor/**"),
        [format!("out/b.yaml {QUORUM}")]
    );
}

#[test]
fn a_tracked_file_is_checked_whatever_gitignore_says() {
    let sandbox = Sandbox::with("out/kept/a.yaml", even_cluster());
    sandbox.write("b.gen.yaml", even_cluster()).commit();
    sandbox.write(".gitignore", "out/\n*.gen.yaml\n");
    for name in ["c.gen.yaml", "out/d.yaml", "out/kept/e.yaml", "sub/f.yaml"] {
        sandbox.write(name, even_cluster());
    }
    // A repository's own configuration must not get a command run.
    sandbox.write(
        ".git/config",
        sandbox.read(".git/config") + "[core]\nfsmonitor = touch ran\n",
    );
    assert_eq!(
        sandbox.findings("."),
        ["b.gen.yaml", "out/kept/a.yaml", "sub/f.yaml"].map(|name| format!("{name} {QUORUM}"))
    );
    assert!(!sandbox.path("ran").exists());
}

#[test]
fn only_kinds_that_a_crd_could_describe_are_said_to_lack_one() {
    let sandbox = Sandbox::with("a.yaml", even_cluster());
    sandbox
        .write(
            "metadata.yaml",
            "apiVersion: clusterctl.cluster.x-k8s.io/v1alpha3\nkind: Metadata\n",
        )
        .write(
            "b.yaml",
            "apiVersion: infrastructure.cluster.x-k8s.io/v1\nkind: AcmeCluster\n",
        )
        .write("c.yaml", "apiVersion: infrastructure.cluster.x-k8s.io/v1\n")
        .write(
            "iam.yaml",
            "apiVersion: bootstrap.aws.infrastructure.cluster.x-k8s.io/v1beta1\nkind: AWSIAMConfiguration\n",
        );
    let run = sandbox.run(".");
    assert!(
        run.stdout.contains("no built-in schema for AcmeCluster;"),
        "{}",
        run.stdout
    );
}

#[test]
fn rules_can_be_selected_and_ignored_by_id() {
    let sandbox = Sandbox::with(
        "a.yaml",
        std::fs::read(project("testdata/example.yaml")).unwrap(),
    );
    assert_eq!(
        sandbox.findings("--select etcd-quorum,node-labels --ignore node-labels"),
        [format!("a.yaml {QUORUM}")]
    );
    let run = sandbox.run("--ignore etcd-qorum");
    assert!(run.code == 2 && run.stderr.contains("`etcd-quorum`") && run.stdout.is_empty());
    assert_eq!(sandbox.run("--capi-version 2.2").code, 2);
}

#[test]
fn the_summary_says_what_was_skipped() {
    let sandbox = Sandbox::with("old.yaml", healthy("cluster-v1beta1.yaml"));
    sandbox.write("notes.yaml", "name: x\n").write(
        "templates/a.yaml",
        "apiVersion: cluster.x-k8s.io/v1beta2\n{{ .Values.x }}\n",
    );
    sandbox.write(
        "acme.yaml",
        "apiVersion: infrastructure.cluster.x-k8s.io/v1beta2\nkind: AcmeCluster\nmetadata: {name: a}\n",
    );
    let run = sandbox.run("-v .");
    assert!(
        run.stdout
            .starts_with("4 objects checked in 4 files, 3 skipped (Helm template: 1; provider kind with no CRD: 1;"),
        "{}",
        run.stdout
    );
    assert_eq!(run.stdout.matches("deprecated").count(), 1);
    assert!(
        run.stderr
            .contains("skipped acme.yaml:1 AcmeCluster a: provider kind with no CRD")
    );
    assert!(run.stdout.contains("schema for AcmeCluster; --crds would"));
}

#[test]
fn given_crds_override_the_built_in_tables() {
    let crd = "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec:\n  group: cluster.x-k8s.io\n  names: {kind: MachineDrainRule}\n  \
        versions:\n  - {name: v1beta2, served: true, schema: {openAPIV3Schema: {type: object, properties: {future: {type: boolean}}}}}\n";
    let sandbox = Sandbox::with("crds/rule.yaml", crd);
    sandbox.write(
        "rule.yaml",
        "apiVersion: cluster.x-k8s.io/v1beta2\nkind: MachineDrainRule\nmetadata: {name: a}\nfuture: true\n",
    );
    assert_eq!(
        [
            "rule.yaml",
            "rule.yaml --crds crds",
            "rule.yaml --crds rule.yaml"
        ]
        .map(|arguments| sandbox.run(arguments).code),
        [1, 0, 2]
    );
}

#[test]
fn variables_come_from_env_and_yaml_files_and_flags_win() {
    let sandbox = Sandbox::with(
        "a.yaml",
        edited(
            &healthy("cluster-v1beta2.yaml"),
            "replicas: 3",
            "replicas: ${COUNT}",
        ),
    );
    sandbox
        .write("vars.env", "export COUNT=\"4\"\n")
        .write("clusterctl.conf", "COUNT: 4\nproviders: []\n");
    let runs = [
        "",
        "--var-file vars.env",
        "--var-file clusterctl.conf",
        "--var COUNT=5 --var-file vars.env",
        "--var COUNT",
    ];
    assert_eq!(
        runs.map(|arguments| sandbox.run(&format!("a.yaml {arguments}")).code),
        [0, 1, 1, 0, 2]
    );
}

#[test]
fn render_prints_the_expansion_and_what_it_could_not_know() {
    let sandbox = Sandbox::with("class.yaml", healthy("class.yaml"));
    let rendered = sandbox
        .write("store.yaml", healthy("topology.yaml"))
        .run("render store.yaml")
        .stdout;
    for part in [
        "# unknown: DockerClusterTemplate `standard` is not among",
        "kind: KubeadmControlPlane\n",
        "kind: MachineDeployment\n",
        "value: \"30\"",
        "example.com/pool=tills",
    ] {
        assert!(rendered.contains(part), "{part} in {rendered}");
    }
    assert_eq!(sandbox.run("render class.yaml").code, 2);
}

#[test]
fn the_kubectl_plugin_passes_arguments_and_the_exit_code_through() {
    let run = Run::of(
        Command::new(env!("CARGO_BIN_EXE_kubectl-capilint"))
            .args(["-o", "short", "-f"])
            .arg(project("testdata/example.yaml")),
    );
    assert_eq!((run.code, run.stdout.lines().count()), (1, 3));
}

#[test]
fn flags_take_the_forms_that_kubectl_takes() {
    let sandbox = Sandbox::with("a.yaml", even_cluster());
    sandbox
        .write("b/b.yaml", even_cluster())
        .write("c,d.yaml", even_cluster());
    for (arguments, files) in [
        ("-f a.yaml,b -R=true", 2),
        ("-R a.yaml --recursive=false", 1),
        ("-f c,d.yaml", 1),
    ] {
        assert_eq!(
            sandbox.report(arguments)["summary"]["files"],
            files,
            "{arguments}"
        );
    }
    let plugin = Run::of(
        sandbox
            .command(env!("CARGO_BIN_EXE_kubectl-capilint"))
            .arg("--help"),
    );
    assert!(
        plugin.stdout.contains("Usage: kubectl capilint"),
        "{}",
        plugin.stdout
    );
}

#[test]
fn render_passes_on_names_health_checks_and_settings_across_api_versions() {
    let class = "\
apiVersion: cluster.x-k8s.io/v1beta1
kind: ClusterClass
metadata: {name: standard}
spec:
  infrastructure:
    ref: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AcmeClusterTemplate, name: a}
  controlPlane:
    ref: {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: AcmeControlPlaneTemplate, name: a}
  workers:
    machineDeployments:
      - class: general
        namingStrategy: {template: 'pool-{{ .machineDeployment.topologyName }}'}
        nodeDrainTimeout: 5m
        minReadySeconds: 10
        strategy: {type: OnDelete}
        machineHealthCheck:
          unhealthyConditions: [{type: Ready, status: Unknown, timeout: 2m}]
        template:
          bootstrap:
            ref: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: AcmeConfigTemplate, name: a}
          infrastructure:
            ref: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AcmeMachineTemplate, name: a}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: east}
spec:
  topology:
    classRef: {name: standard}
    version: v1.33.4
    workers:
      machineDeployments: [{class: general, name: apps, minReadySeconds: 20}]
";
    let rendered = Sandbox::with("all.yaml", class)
        .run("render all.yaml")
        .stdout;
    for part in [
        "name: pool-apps\n",
        "nodeDrainTimeoutSeconds: 300\n",
        "minReadySeconds: 20\n",
        "type: OnDelete\n",
        "kind: MachineHealthCheck\n",
        "timeoutSeconds: 120\n",
    ] {
        assert!(rendered.contains(part), "{part} in {rendered}");
    }
}

#[test]
fn each_command_lists_and_takes_its_own_formats() {
    let sandbox = Sandbox::new();
    for (command, own, other) in [
        ("", "sarif", "markdown"),
        ("plan", "markdown", "sarif"),
        ("rules", "json", "junit"),
    ] {
        let help = sandbox.run(&format!("{command} --help")).stdout;
        assert!(
            help.contains(&format!("- {own}:")) && !help.contains(&format!("- {other}:")),
            "{help}"
        );
        assert_eq!(sandbox.run(&format!("{command} -o {other}")).code, 2);
    }
    assert!(
        sandbox
            .run("-o sarif rules")
            .stderr
            .contains("it writes text, short, json")
    );
    assert!(
        sandbox
            .run("upgrade --to 1.12")
            .stderr
            .contains("Cluster API")
    );
}

#[test]
fn a_version_of_two_numbers_is_told_to_have_three() {
    let manifest = healthy("cluster-v1beta2.yaml");
    let version = manifest
        .lines()
        .find(|line| line.starts_with("  version: "))
        .unwrap();
    let run =
        Sandbox::with("a.yaml", manifest.replacen(version, "  version: 1.32", 1)).run("a.yaml");
    assert!(run.stdout.contains("as in `v1.32.0`"), "{}", run.stdout);
}

#[cfg(unix)]
#[test]
fn a_linked_folder_and_a_stand_in_are_counted() {
    let sandbox = Sandbox::with("common/a.yaml", healthy("cluster-v1beta2.yaml"));
    sandbox.write("site/a.yaml", "apiVersion: cluster.x-k8s.io/v1beta2\nkind: Cluster\nmetadata: {name: SITE_NAME}\nspec: {paused: true}\n");
    std::os::unix::fs::symlink("../common", sandbox.path("site/common")).unwrap();
    let run = sandbox.run("-v site");
    assert!(
        run.stderr.contains("skipped site/common: link to a folder"),
        "{}",
        run.stderr
    );
    assert!(
        run.stderr
            .contains("unknown site/a.yaml:3: the value seems"),
        "{}",
        run.stderr
    );
    assert!(run.stdout.contains("1 value unknown"), "{}", run.stdout);
    assert!(!sandbox.run("-v .").stderr.contains("link to a folder"));
}
