//! `capilint lsp`, over the protocol.

use serde_json::{Value, json};

use crate::editor::{Editor, HERE};
use crate::sandbox::{Sandbox, edited, even_cluster, healthy};

const CONTROL_PLANE: &str = "\
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: port}
spec:
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: port}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: port}
spec:
  replicas: 3
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: ExampleMachineTemplate, name: port}
";
const POOL: &str = "\
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: cranes}
spec:
  clusterName: port
  selector: {}
  template:
    spec:
      clusterName: port
      version: v1.34.1
      bootstrap:
        configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: cranes}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: ExampleMachineTemplate, name: port}
";
const NODES: &str = "\
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata: {name: cranes}
spec:
  template:
    spec:
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs:
          - name: max-pods
            value: \"90\"
";

fn port() -> Sandbox {
    let sandbox = Sandbox::with("port/control plane.yaml", CONTROL_PLANE);
    sandbox
        .write("port/pool.yaml", POOL)
        .write("port/nodes.yaml", NODES);
    sandbox
}

/// `text` with the cursor after `place`.
fn at(text: &str, place: &str) -> String {
    edited(text, place, &format!("{place}{HERE}"))
}

#[test]
fn unsaved_text_marks_another_open_file() {
    let sandbox = port();
    let mut editor = Editor::start(&sandbox, json!({}));
    editor.open_saved("port/control plane.yaml");
    editor.open_saved("port/pool.yaml");
    editor.wait_for_codes("port/pool.yaml", &[]);
    let uri = editor.uri("port/control plane.yaml");
    let range =
        json!({"start": {"line": 11, "character": 15}, "end": {"line": 11, "character": 16}});
    let change = json!({"textDocument": {"uri": uri, "version": 2}, "contentChanges": [{"range": range, "text": "3"}]});
    editor.notify("textDocument/didChange", change);
    let found = editor.wait_for_codes("port/pool.yaml", &["version-skew"]);
    assert_eq!(
        found[0]["range"]["start"],
        json!({"line": 9, "character": 15})
    );
    assert_eq!(found[0]["relatedInformation"][0]["location"]["uri"], uri);
    editor.notify(
        "textDocument/didClose",
        json!({"textDocument": {"uri": uri}}),
    );
    editor.wait_for_codes("port/pool.yaml", &[]);
    assert_eq!(sandbox.read("port/control plane.yaml"), CONTROL_PLANE);
}

#[test]
fn the_disk_and_the_configuration_are_followed_whoever_watches_them() {
    for client_watches in [false, true] {
        let sandbox = Sandbox::with("a.yaml", even_cluster());
        let watching = json!({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": client_watches}}});
        let mut editor = Editor::start(&sandbox, watching);
        editor.open_saved("a.yaml");
        editor.wait_for_codes("a.yaml", &["etcd-quorum"]);
        sandbox.run("a.yaml --write-baseline known");
        for (configuration, codes) in [
            ("baseline: known\n", Some(&[][..])),
            ("rules: [\n", None),
            ("{}\n", Some(&["etcd-quorum"])),
        ] {
            sandbox.write(".capilint.yaml", configuration);
            if client_watches {
                let changes = json!([{"uri": editor.uri(".capilint.yaml"), "type": 2}]);
                editor.notify(
                    "workspace/didChangeWatchedFiles",
                    json!({"changes": changes}),
                );
            }
            match codes {
                Some(codes) => editor.wait_for_codes("a.yaml", codes),
                None => editor.wait_for(&|message| message["method"] == "window/showMessage"),
            };
        }
        if client_watches {
            editor.wait_for(&|message| message["method"] == "client/registerCapability");
        }
    }
}

#[test]
fn a_client_that_pulls_gets_columns_in_the_encoding_that_it_offers() {
    let sandbox = Sandbox::new();
    let text = edited(
        NODES,
        "{name: cranes}",
        "{annotations: {a: 🚢é}, name: Cranes}",
    );
    for (offered, column) in [(None, 40), (Some("utf-8"), 43), (Some("utf-32"), 39)] {
        let encodings = Value::from_iter(offered);
        let mut editor = Editor::start(
            &sandbox,
            json!({"textDocument": {"diagnostic": {}}, "general": {"positionEncodings": encodings}}),
        );
        assert_eq!(
            editor.capabilities["positionEncoding"],
            offered.unwrap_or("utf-16")
        );
        assert_eq!(
            editor.capabilities["diagnosticProvider"]["interFileDependencies"],
            true
        );
        let report = editor.ask("diagnostic", "new.yaml", &format!("{HERE}{text}"));
        assert_eq!(
            report["items"][0]["range"]["start"],
            json!({"line": 2, "character": column})
        );
    }
}

/// Each action's title, with the text after its edit. The texts are ASCII.
fn actions(editor: &mut Editor, marked: &str) -> Vec<(String, String)> {
    let text = marked.replace(HERE, "");
    let offset = |position: &Value| {
        let lines = text
            .split_inclusive('\n')
            .take(position["line"].as_u64().unwrap() as usize);
        lines.map(str::len).sum::<usize>() + position["character"].as_u64().unwrap() as usize
    };
    let found = editor.ask("codeAction", "port/nodes.yaml", marked);
    let apply = |action: &Value| {
        let edit = &action["edit"]["changes"][editor.uri("port/nodes.yaml")][0];
        let mut after = text.clone();
        after.replace_range(
            offset(&edit["range"]["start"])..offset(&edit["range"]["end"]),
            edit["newText"].as_str().unwrap(),
        );
        (action["title"].as_str().unwrap().to_owned(), after)
    };
    found.as_array().unwrap().iter().map(apply).collect()
}

#[test]
fn a_finding_offers_its_safe_fix_or_the_meant_name_and_a_suppression() {
    let sandbox = port();
    let mut editor = Editor::start(&sandbox, json!({}));
    let fixes = actions(&mut editor, &edited(NODES, "\"90\"", "9¦0"));
    assert_eq!(fixes[0], ("Fix: write \"90\"".to_owned(), NODES.to_owned()));
    let fixes = actions(&mut editor, &edited(NODES, "max-pods", "max-¦pod"));
    assert_eq!(fixes[0], ("Write `max-pods`".to_owned(), NODES.to_owned()));
    assert_eq!(fixes[1].0, "Suppress unknown-flag here");
    let report = editor.ask(
        "diagnostic",
        "port/nodes.yaml",
        &format!("{HERE}{}", fixes[1].1),
    );
    assert_eq!(report["items"], json!([]));
    assert_eq!(sandbox.read("port/nodes.yaml"), NODES);
}

#[track_caller]
fn assert_completes(
    editor: &mut Editor,
    name: &str,
    marked: &str,
    offered: &[&str],
    withheld: &[&str],
) {
    let answer = editor.ask("completion", name, marked);
    let labels = Vec::from_iter(
        answer["items"]
            .as_array()
            .unwrap()
            .iter()
            .map(|item| item["label"].as_str().unwrap()),
    );
    assert!(
        offered.iter().all(|label| labels.contains(label)),
        "{labels:?}"
    );
    assert!(
        !withheld.iter().any(|label| labels.contains(label)),
        "{labels:?}"
    );
}

#[test]
fn completion_knows_the_version_the_release_and_the_neighbours() {
    let sandbox = port();
    let mut editor = Editor::start(&sandbox, json!({}));
    let (pool, nodes) = ("port/pool.yaml", "port/nodes.yaml");
    let unfinished = edited(POOL, "  selector", "  rol¦\n  selector");
    assert_completes(
        &mut editor,
        pool,
        &unfinished,
        &["rollout", "replicas"],
        &["strategy", "selector"],
    );
    let older = unfinished.replacen("v1beta2", "v1beta1", 1);
    assert_completes(&mut editor, pool, &older, &["strategy"], &["rollout"]);
    assert_completes(
        &mut editor,
        pool,
        &format!("{POOL}  deletion: {{order: ¦"),
        &["Oldest"],
        &["order"],
    );
    assert_completes(
        &mut editor,
        pool,
        &edited(POOL, "Template, name: cranes}", "Template, name: ¦"),
        &["cranes"],
        &["port"],
    );
    assert_completes(
        &mut editor,
        pool,
        &edited(POOL, "clusterName: port", "clusterName: ¦"),
        &["port"],
        &["cranes"],
    );

    let flag = format!("{NODES}          - name: pod-¦");
    editor.open(pool, POOL);
    assert_completes(
        &mut editor,
        nodes,
        &flag,
        &["pod-infra-container-image"],
        &["etcd-servers"],
    );
    editor.open(pool, &POOL.replace("v1.34.1", "v1.35.0"));
    assert_completes(
        &mut editor,
        nodes,
        &flag,
        &["pod-cidr"],
        &["pod-infra-container-image"],
    );
    let gates = format!("{NODES}          - name: feature-gates\n            value: A=true,¦");
    assert_completes(
        &mut editor,
        nodes,
        &gates,
        &["ImageVolume"],
        &["DynamicKubeletConfig"],
    );
}

const CLASS: &str = "\
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: dock}
spec:
  variables:
  - name: berth
    schema: {openAPIV3Schema: {type: string, enum: [deep, shallow]}}
";
const TOPOLOGY: &str = "\
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: east}
spec:
  topology:
    classRef: {name: dock}
    version: v1.34.1
    variables:
    - name: berth
      value: deep
";

#[test]
fn a_class_gives_its_variables_and_their_values() {
    let sandbox = Sandbox::with("classes/dock.yaml", CLASS);
    sandbox.write("east.yaml", TOPOLOGY);
    let mut editor = Editor::start(&sandbox, json!({}));
    assert_completes(
        &mut editor,
        "east.yaml",
        &format!("{TOPOLOGY}    - name: ¦"),
        &["berth"],
        &["dock"],
    );
    assert_completes(
        &mut editor,
        "east.yaml",
        &edited(TOPOLOGY, "deep", "¦"),
        &["shallow"],
        &[],
    );
    assert_completes(
        &mut editor,
        "east.yaml",
        &edited(TOPOLOGY, "dock", "¦"),
        &["dock"],
        &[],
    );
}

#[test]
fn hover_tells_a_fields_facts_and_what_changing_it_does() {
    let sandbox = port();
    let mut editor = Editor::start(&sandbox, json!({}));
    let control_plane = "port/control plane.yaml";
    for (name, marked, words) in [
        (
            control_plane,
            at(CONTROL_PLANE, "  vers"),
            &[
                "a string; required; 1 to 256",
                "Cluster API 1.11 to",
                "it replaces machines",
            ][..],
        ),
        (
            control_plane,
            at(CONTROL_PLANE, "replicas: "),
            &["a whole number", "adds or removes machines"],
        ),
        (
            "port/pool.yaml",
            at(POOL, "  clusterN"),
            &["refuses a change"],
        ),
        (
            "port/pool.yaml",
            format!("{POOL}      minRea¦dySeconds: 5\n"),
            &[
                "at least 0",
                "`spec.minReadySeconds`",
                "replaces no machine",
            ],
        ),
        (
            "port/nodes.yaml",
            at(NODES, "max-"),
            &["**--max-pods**: int32"],
        ),
        (
            control_plane,
            edited(CONTROL_PLANE, "replicas: 3", "replicas: ¦4"),
            &["# etcd-quorum"],
        ),
    ] {
        let hover = editor.ask("hover", name, &marked);
        let text = hover["contents"]["value"].as_str().unwrap_or_default();
        assert!(words.iter().all(|word| text.contains(word)), "{text}");
        editor.open_saved(name);
    }
}

#[test]
fn a_reference_and_a_variable_lead_to_their_definitions() {
    let sandbox = port();
    let flux = "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: a}\nspec:\n  path: ./filled\n  \
        prune: true\n  sourceRef: {kind: GitRepository, name: flux-system}\n  postBuild:\n    substitute:\n      pods: \"80\"\n";
    let filled = edited(NODES, "\"90\"", "a${pods}").replace("cranes", "other");
    sandbox
        .write("dock.yaml", CLASS)
        .write("east.yaml", TOPOLOGY)
        .write("flux.yaml", flux)
        .write("filled/a.yaml", &filled);
    let mut editor = Editor::start(&sandbox, json!({}));
    for (name, marked, target, line) in [
        (
            "port/pool.yaml",
            at(POOL, "Template, name: cr"),
            "port/nodes.yaml",
            2,
        ),
        (
            "port/pool.yaml",
            at(POOL, "clusterName: p"),
            "port/control plane.yaml",
            2,
        ),
        ("east.yaml", at(TOPOLOGY, "name: do"), "dock.yaml", 2),
        ("east.yaml", at(TOPOLOGY, "name: be"), "dock.yaml", 5),
        ("filled/a.yaml", at(&filled, "${po"), "flux.yaml", 9),
    ] {
        let found = editor.ask("definition", name, &marked);
        assert_eq!(
            (&found[0]["uri"], &found[0]["range"]["start"]["line"]),
            (&json!(editor.uri(target)), &json!(line)),
            "{marked}"
        );
    }
}

#[test]
fn nothing_that_a_client_sends_ends_the_server() {
    let sandbox = Sandbox::new();
    let mut editor = Editor::start(&sandbox, json!({}));
    editor.send("{not json");
    editor.notify("textDocument/didChange", json!({"textDocument": 1}));
    assert_eq!(
        editor.request("workspace/symbol", json!({}))["error"]["code"],
        -32601
    );
    let whole = healthy("cluster-v1beta2.yaml");
    for text in [&whole[..whole.len() / 2], "a: [{é: \"", "- - -\n\t:", ""] {
        for question in ["completion", "hover", "definition", "codeAction"] {
            editor.ask(question, "a.yaml", &format!("{text}{HERE}"));
            let far = json!({"line": 9000, "character": 9000});
            let params = json!({"textDocument": {"uri": editor.uri("a.yaml")}, "position": far, "range": {"start": far, "end": far}});
            assert!(editor.request(&format!("textDocument/{question}"), params)["error"].is_null());
        }
    }
    let params = json!({"textDocument": {"uri": editor.uri("a.yaml")}});
    assert_eq!(
        editor.request("textDocument/hover", params)["error"]["code"],
        -32602
    );
    editor.request("shutdown", Value::Null);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));
}

#[test]
fn values_and_templates_are_followed_as_they_are_typed() {
    let application = "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: port}\n\
        spec:\n  source: {path: chart, helm: {valueFiles: [/sites/port.yaml]}}\n";
    let template = edited(CONTROL_PLANE, "replicas: 3", "replicas: {{ .Values.size }}");
    let (values_name, template_name) = ("sites/port.yaml", "chart/templates/port.yaml");
    let sandbox = Sandbox::with("application.yaml", application);
    sandbox
        .write(
            "chart/Chart.yaml",
            "apiVersion: v2\nname: port\nversion: 1.0.0\n",
        )
        .write("chart/values.yaml", "size: 1\n")
        .write(template_name, &template)
        .write(values_name, "size: 3\n");
    let mut editor = Editor::start(&sandbox, json!({}));
    editor.open(values_name, "# Oslo\nsize: 4\n");
    let found = editor.wait_for_codes(values_name, &["etcd-quorum"]);
    assert_eq!(
        found[0]["range"]["start"],
        json!({"line": 1, "character": 6})
    );
    let beside = &found[0]["relatedInformation"][0]["location"];
    assert_eq!(beside["uri"], editor.uri(template_name));
    editor.open(template_name, &edited(&template, "replicas:", "replica:"));
    let found = editor.wait_for_codes(template_name, &["unknown-field"]);
    assert_eq!(
        found[0]["range"]["start"],
        json!({"line": 10, "character": 2})
    );
    editor.open(template_name, &edited(&template, " }}", ""));
    editor.wait_for_codes(template_name, &["helm-template"]);
}
