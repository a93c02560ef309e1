//! Charts: their rendering, `--charts`, changes, fixes, and what a hostile one may do.

use std::fs;

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, edited, findings_in, healthy, project};

const CHART: &str = "apiVersion: v2\nname: cluster\nversion: 1.0.0\n";
const VALUES: &str = "replicas: 3\nversion: v1.34.1\n";
const APPLICATION: &str = "\
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: edge
  finalizers: [resources-finalizer.argocd.argoproj.io]
spec:
  syncPolicy: {automated: {prune: true}}
  source:
    path: chart
    helm: {valueFiles: [/sites/edge.yaml]}
";
const REMOTE: &str = "\
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: edge}
spec:
  source:
    repoURL: https://charts.example.com
    chart: cluster
    targetRevision: 1.x
    helm:
      valuesObject:
        replicas: 4
";

/// The healthy cluster, with its control plane's size and version as values.
fn template() -> String {
    let text = healthy("cluster-v1beta2.yaml").replace("{{", "{{ `{{` }}");
    let text = edited(&text, "replicas: 3", "replicas: {{ .Values.replicas }}");
    text.replacen("v1.34.1", "{{ .Values.version }}", 1)
}

fn deployed(values: &str) -> Sandbox {
    let sandbox = Sandbox::with("chart/Chart.yaml", CHART);
    sandbox
        .write("chart/values.yaml", VALUES)
        .write("chart/templates/cluster.yaml", template())
        .write("apps/edge.yaml", APPLICATION)
        .write("sites/edge.yaml", values);
    sandbox
}

fn archive(files: &[(&str, &[u8])]) -> Vec<u8> {
    let packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    let mut archive = tar::Builder::new(packer);
    for (name, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        let name = format!("cluster/{name}");
        archive.append_data(&mut header, name, *content).unwrap();
    }
    archive.into_inner().unwrap().finish().unwrap()
}

fn packed(version: &str, template: &str) -> Vec<u8> {
    archive(&[
        ("Chart.yaml", CHART.replace("1.0.0", version).as_bytes()),
        ("values.yaml", VALUES.as_bytes()),
        ("templates/cluster.yaml", template.as_bytes()),
    ])
}

fn places(report: &Value) -> Vec<String> {
    let place =
        |it: &Value| format!("{}:{} {}", it["file"], it["line"], it["rule"]).replace('"', "");
    findings_in(report).iter().map(place).collect()
}

fn actions(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let plan = sandbox
        .run(&format!("plan -o json --base HEAD {arguments}"))
        .json();
    assert_eq!(plan["not_compared"], json!([]), "{plan}");
    let action = |it: &Value| {
        let reason = &it["reasons"][0];
        format!(
            "{} {} {}:{}",
            it["part"], it["action"], reason["file"], reason["line"]
        )
        .replace('"', "")
    };
    plan["changes"]
        .as_array()
        .unwrap()
        .iter()
        .map(action)
        .collect()
}

#[test]
fn the_test_charts_render_as_helm_rendered_them() {
    let documents = |text: &str| {
        let mut all: Vec<String> = text
            .split("---\n# Source: ")
            .skip(1)
            .map(|it| it.trim().to_owned())
            .collect();
        all.sort();
        all
    };
    for (name, values) in [("functions", ""), ("nested", "--values chart/user.yaml")] {
        let (folder, sandbox) = (project(&format!("testdata/charts/{name}")), Sandbox::new());
        for entry in walkdir::WalkDir::new(&folder)
            .into_iter()
            .map(Result::unwrap)
        {
            if let Ok(content) = fs::read(entry.path()) {
                let inner = entry.path().strip_prefix(&folder).unwrap();
                sandbox.write(&format!("chart/{}", inner.display()), content);
            }
        }
        let run = sandbox.run(&format!(
            "render --builds --helm chart --release-name edge --namespace fleet {values} \
             --set set.list[1].n=010,set.m=7 --set-string set.text=7"
        ));
        let wanted = documents(&sandbox.read("chart/rendered.yaml"));
        assert!(wanted.len() > 2);
        assert_eq!(documents(&run.stdout), wanted, "{name}");
    }
}

#[test]
fn a_finding_starts_at_the_value_and_shows_the_template() {
    let sandbox = deployed("version: v1.34.1\nreplicas: 4\n");
    sandbox.commit();
    for given in [
        ".",
        "sites/edge.yaml",
        "apps/edge.yaml",
        "chart/values.yaml",
    ] {
        let report = sandbox.report(given);
        assert_eq!(
            places(&report),
            ["sites/edge.yaml:2 etcd-quorum"],
            "{given}"
        );
        let finding = &findings_in(&report)[0];
        assert_eq!(
            (&finding["column"], &finding["path"]),
            (&json!(11), &json!("spec.replicas"))
        );
        assert_eq!(finding["object"]["kind"], "KubeadmControlPlane");
        assert_eq!(
            finding["related"][0]["file"],
            "chart/templates/cluster.yaml"
        );
    }
    sandbox.run("--write-baseline baseline.json .");
    assert!(places(&sandbox.report("--baseline baseline.json .")).is_empty());
}

#[test]
fn files_saved_on_windows_give_the_same_lines() {
    let saved = |text: &str| format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let sandbox = deployed(&saved("version: v1.34.1\nreplicas: 4\n"));
    sandbox.write("chart/templates/cluster.yaml", saved(&template()));
    assert_eq!(
        places(&sandbox.report(".")),
        ["sites/edge.yaml:2 etcd-quorum"]
    );
}

#[test]
fn a_safe_fix_edits_the_value() {
    let sandbox = deployed("labels:\n  rack: 12 # by the door\n");
    let labelled = "apiVersion: cluster.x-k8s.io/v1beta2\nkind: Cluster\nmetadata:\n  name: other\n  labels: {{ toJson .Values.labels }}\nspec: {paused: true}\n";
    sandbox.write("chart/templates/other.yaml", labelled);
    sandbox.run("--fix .");
    assert_eq!(
        sandbox.read("sites/edge.yaml"),
        "labels:\n  rack: \"12\" # by the door\n"
    );
}

#[test]
fn the_help_does_not_repeat_a_number_as_it_was_printed() {
    let sandbox = deployed("release: 1.30\n");
    let labelled = "apiVersion: cluster.x-k8s.io/v1beta2\nkind: Cluster\nmetadata:\n  name: other\n  labels:\n    release: {{ .Values.release }}\nspec: {paused: true}\n";
    sandbox.write("chart/templates/other.yaml", labelled);
    let report = sandbox.report(". --select wrong-type");
    assert_eq!(places(&report), ["sites/edge.yaml:1 wrong-type"]);
    let help = report["findings"][0]["help"].as_str().unwrap();
    assert!(help.starts_with("write the value as a string"), "{help}");
}

#[test]
fn a_chart_from_a_registry_is_counted_until_it_is_given() {
    let sandbox = Sandbox::with("edge.yaml", REMOTE);
    let run = sandbox.run(".");
    assert_eq!(run.code, 2, "{}", run.stdout);
    assert!((run.stdout + &run.stderr).contains("--charts"));
    let wanted = json!([{"name": "cluster", "version": "1.x", "repository": "https://charts.example.com", "file": "edge.yaml", "line": 7}]);
    assert_eq!(sandbox.run("get charts -o json .").json()["charts"], wanted);

    let misspelt = edited(
        &template(),
        "machineTemplate:",
        "rolout: {}\n  machineTemplate:",
    );
    sandbox
        .write(
            "cache/cluster-1.2.0.tgz",
            packed("1.2.0", "{{ fail `too old` }}"),
        )
        .write("cache/cluster-1.10.0.tgz", packed("1.10.0", &misspelt))
        .write(
            "cache/cluster-2.0.0.tgz",
            packed("2.0.0", "{{ fail `too new` }}"),
        )
        .write(".capilint.yaml", "charts: [cache]\n");
    let report = sandbox.report(".");
    assert_eq!(
        places(&report),
        ["edge.yaml:3 unknown-field", "edge.yaml:11 etcd-quorum"]
    );
    let message = findings_in(&report)[0]["message"].as_str().unwrap();
    assert!(
        message.contains("cluster/templates/cluster.yaml"),
        "{message}"
    );
    assert_eq!(
        sandbox.run("get charts -o json .").json()["charts"],
        json!([])
    );
}

#[test]
fn a_plan_goes_through_values_templates_and_applications() {
    let sandbox = deployed("replicas: 3\n");
    sandbox.commit();
    assert!(actions(&sandbox, ".").is_empty());
    let clusters = sandbox.run("get clusters -o json .").json();
    assert_eq!(clusters["clusters"][0]["applied_by"]["kind"], "Application");

    sandbox.write("sites/edge.yaml", "replicas: 3\nversion: v1.34.2\n");
    for given in [".", "sites/edge.yaml"] {
        assert_eq!(
            actions(&sandbox, given),
            ["control-plane replace sites/edge.yaml:2"]
        );
    }
    sandbox.write("sites/edge.yaml", "version: v1.36.0\n");
    let report = sandbox.report("--base HEAD sites/edge.yaml");
    assert!(
        places(&report).contains(&"sites/edge.yaml:1 version-change".to_owned()),
        "{report}"
    );

    sandbox.git("checkout -q .");
    sandbox.write(
        "chart/templates/cluster.yaml",
        edited(&template(), "{{ .Values.replicas }}", "5"),
    );
    let scaled = actions(&sandbox, "chart/templates/cluster.yaml");
    assert!(
        scaled[0].starts_with("control-plane scale chart/templates/cluster.yaml"),
        "{scaled:?}"
    );

    sandbox.git("checkout -q .").git("rm -q apps/edge.yaml");
    assert!(actions(&sandbox, ".")[0].starts_with("cluster delete"));
    sandbox.write(
        "apps/edge.yaml",
        APPLICATION.replace("  finalizers", "  # finalizers"),
    );
    sandbox.commit().git("rm -q apps/edge.yaml");
    assert!(actions(&sandbox, ".").is_empty());
}

#[test]
fn a_plan_goes_through_the_versions_of_a_chart() {
    let sandbox = Sandbox::with(
        "edge.yaml",
        REMOTE.replace("1.x", "1.0.0").replace(": 4", ": 3"),
    );
    let newer = edited(&template(), "{{ .Values.version }}", "v1.34.2");
    sandbox
        .write("cache/cluster-1.0.0.tgz", packed("1.0.0", &template()))
        .write("cache/cluster-1.1.0.tgz", packed("1.1.0", &newer))
        .commit()
        .write(
            "edge.yaml",
            sandbox.read("edge.yaml").replace("1.0.0", "1.1.0"),
        );
    assert_eq!(
        actions(&sandbox, "--charts cache ."),
        ["control-plane replace edge.yaml:3"]
    );
    let blind = sandbox.run("plan -o json --base HEAD .").json();
    assert_eq!(blind["not_compared"][0]["file"], "edge.yaml");
}

#[test]
fn a_hostile_chart_meets_a_named_limit() {
    for (text, limit) in [
        (
            "{{ range 9999 }}{{ range 9999 }}{{ end }}{{ end }}",
            "steps",
        ),
        (
            "{{ $a := `x` }}{{ range 60 }}{{ $a = print $a $a }}{{ end }}",
            "bytes",
        ),
        (
            "{{ $a := dict }}{{ $_ := set $a `a` $a }}{{ toYaml $a }}",
            "levels",
        ),
        (
            "{{ $a := `{{ tpl .a . }}` }}{{ tpl $a (dict `a` $a) }}",
            "levels",
        ),
    ] {
        let sandbox = Sandbox::with("c.tgz", packed("1.0.0", text));
        let report = sandbox.report("--helm c.tgz");
        assert_eq!(places(&report), ["c.tgz:1 input-limit"], "{text}");
        assert!(
            findings_in(&report)[0]["message"]
                .as_str()
                .unwrap()
                .contains(limit),
            "{report}"
        );
    }
    let mut header = tar::Header::new_gnu();
    header.set_path("cluster/values.yaml").unwrap();
    header.set_size(1 << 32);
    header.set_cksum();
    let mut outsize = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut outsize, header.as_bytes()).unwrap();
    let report = Sandbox::with("c.tgz", outsize.finish().unwrap()).report("--helm c.tgz");
    assert!(
        findings_in(&report)[0]["message"]
            .as_str()
            .unwrap()
            .contains("32 MiB"),
        "{report}"
    );
}

#[test]
fn applications_that_make_applications_without_end_meet_a_limit() {
    let sandbox = deployed("{}\n");
    let again = APPLICATION.replace("name: edge", "name: a{{ .Release.Name }}");
    sandbox.write("chart/templates/cluster.yaml", again);
    let report = sandbox.report(".");
    assert!(
        findings_in(&report)
            .iter()
            .any(|it| it["rule"] == "input-limit"),
        "{report}"
    );
}

#[cfg(unix)]
#[test]
fn a_chart_reads_nothing_beyond_its_repository() {
    let (outside, sandbox) = (Sandbox::with("token", "hunter2"), deployed("{}\n"));
    std::os::unix::fs::symlink(outside.path("token"), sandbox.path("chart/token")).unwrap();
    std::os::unix::fs::symlink(outside.path(""), sandbox.path("chart/folder")).unwrap();
    let text = "a: {{ .Files.Get `token` }}{{ .Files.Get `folder/token` }}{{ .Files.Get `../sites/edge.yaml` }}end\n";
    sandbox.write("chart/templates/cluster.yaml", text);
    let run = sandbox.run("render --builds --helm chart");
    assert!(
        run.stdout.contains("a: end"),
        "{}{}",
        run.stdout,
        run.stderr
    );
}

#[test]
fn no_credential_is_printed() {
    let secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: edge-ca, labels: {cluster.x-k8s.io/cluster-name: edge}}\nstringData:\n  tls.key: {{ .Values.a }}\n  tls.crt: {{ .Values.a }}\n";
    for text in [
        "{{ fail .Values.a }}",
        "{{ fail (toYaml .Values) }}",
        "{{ required (print `no ` (list .Values.a)) nil }}",
        "{{ include .Values.a . }}",
        "{{ tpl (print `{{ ` .Values.a ` }}`) . }}",
        "{{ regexFind (print `(` .Values.a) `` }}",
        secret,
    ] {
        let sandbox = deployed("a: hunter2\n");
        sandbox.write("chart/templates/other.yaml", text);
        for format in ["text", "json"] {
            let run = sandbox.run(&format!("-o {format} ."));
            assert!(run.code == 1 || text == secret, "{text}");
            assert!(!(run.stdout + &run.stderr).contains("hunter2"), "{text}");
        }
    }
}

#[test]
fn the_flags_of_a_release_need_a_chart_that_is_there() {
    let sandbox = deployed("{}\n");
    for arguments in [
        "--set a=b .",
        "--helm apps",
        "--helm chart --values none.yaml",
        "--helm chart --set a",
        "--charts none .",
    ] {
        assert_eq!(sandbox.run(arguments).code, 2, "{arguments}");
    }
    let report = sandbox.report("--helm chart --set replicas=4");
    assert_eq!(
        findings_in(&report)[0]["file"],
        "chart/templates/cluster.yaml"
    );
}

#[test]
fn a_template_that_fails_is_refused_and_takes_no_cluster_away() {
    let sandbox = deployed("replicas: 3\n");
    let failing = "{{ .Values.proxy.url }}\n".to_owned() + &template();
    sandbox
        .commit()
        .write("chart/templates/cluster.yaml", failing);
    let plan = sandbox.run("plan -o json --base HEAD .").json();
    assert_eq!(plan["refused"][0]["rule"], "helm-template");
    assert_eq!((&plan["changes"], &plan["held"]), (&json!([]), &json!([])));
}

#[test]
fn a_template_with_no_chart_is_no_cluster_to_delete() {
    let text = "apiVersion: cluster.x-k8s.io/v1beta2\nkind: Cluster\nmetadata: {name: '{{ .Values.name }}'}\n";
    let sandbox = Sandbox::with("templates/cluster.yaml", text);
    sandbox.write("edge.yaml", healthy("cluster-v1beta2.yaml"));
    sandbox.commit().git("rm -q templates/cluster.yaml");
    assert!(actions(&sandbox, ".").is_empty());
}

#[test]
fn an_example_beside_the_templates_does_not_make_a_chart_one_of_ours() {
    let sandbox = Sandbox::with("chart/Chart.yaml", CHART);
    sandbox
        .write("chart/templates/page.yaml", "{{ fail `no` }}")
        .write("chart/examples/application.yaml", APPLICATION);
    assert_eq!(places(&sandbox.report("--allow-empty .")), [""; 0]);
}

#[test]
fn a_reference_to_a_secret_does_not_hide_its_template() {
    let sandbox = deployed("replicas: 3\n");
    let text = "apiVersion: infrastructure.cluster.x-k8s.io/v1beta1\nkind: HetznerCluster\n\
        {{ if true }}\nmetadata: {name: other}\n{{ end }}\nspec:\n  strayRef:\n    name: cloud\n    kind: Secret\n";
    sandbox.write("chart/templates/other.yaml", text);
    let run = sandbox.run("--select unknown-field .");
    assert!(run.stdout.contains("│   strayRef:"), "{}", run.stdout);
}

#[test]
fn the_hook_sees_a_deleted_file_that_is_still_named() {
    let sandbox = deployed("replicas: 3\n");
    sandbox
        .write(
            "lab/kustomization.yaml",
            "resources: [cluster.yaml, other.yaml]\n",
        )
        .write("lab/other.yaml", crate::applied::cluster("other"))
        .write("lab/cluster.yaml", crate::applied::cluster("lab"))
        .commit();
    sandbox.git("rm -q sites/edge.yaml");
    assert_eq!(
        sandbox.findings("--hook"),
        ["apps/edge.yaml error helm-values"]
    );
    sandbox.git("reset -q --hard").git("rm -q lab/cluster.yaml");
    assert_eq!(
        sandbox.findings("--hook"),
        ["lab/kustomization.yaml warning kustomize-build"]
    );
}

#[test]
fn a_chart_that_is_deleted_and_still_deployed_is_reported() {
    let release = "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: edge}\n\
        spec: {chart: {spec: {chart: ./chart, sourceRef: {kind: GitRepository, name: flux-system}}}}\n";
    for deployer in [APPLICATION, release] {
        let sandbox = deployed("replicas: 3\n");
        sandbox.write("apps/edge.yaml", deployer).commit();
        sandbox.git("rm -rq chart");
        for command in ["--hook", ". --base HEAD"] {
            assert_eq!(
                sandbox.findings(command),
                ["HEAD:chart/templates/cluster.yaml warning deletion"]
            );
        }
        if deployer == APPLICATION {
            // The chart has moved to a registry.
            sandbox.write("apps/edge.yaml", REMOTE);
            assert_eq!(sandbox.findings("--hook apps/edge.yaml"), [""; 0]);
        }
    }
}
