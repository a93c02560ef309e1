//! Whether a file is applied, and to which release.

use crate::sandbox::{BINARY, Run, Sandbox, edited, even_cluster, findings_in, healthy};

/// Refused from Cluster API 1.11 on.
const EMPTY_CLUSTER: &str = "apiVersion: cluster.x-k8s.io/v1beta1\nkind: Cluster\nmetadata: {name: a}\nspec: {paused: true}\n";

fn core_provider(version: &str) -> String {
    format!(
        "apiVersion: operator.cluster.x-k8s.io/v1alpha2\nkind: CoreProvider\nmetadata: {{name: cluster-api}}\nspec: {{version: {version}}}\n"
    )
}

#[test]
fn each_kind_of_pin_sets_the_release_and_the_summary_names_it() {
    let clusterctl = "providers:\n- {name: cluster-api, type: CoreProvider, url: 'https://example.com/releases/v1.9.2/core-components.yaml'}\n";
    let go_module = "module a\nrequire (\n\tsigs.k8s.io/cluster-api v1.12.0\n)\nreplace sigs.k8s.io/cluster-api => sigs.k8s.io/cluster-api v1.9.4\n";
    let controller = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: capi, labels: {cluster.x-k8s.io/provider: cluster-api}}\nspec: {template: {spec: {containers: [{name: manager, image: 'example.com/cluster-api-controller:v1.9.6'}]}}}\n";
    for (name, content) in [
        ("core/components.yaml", controller),
        ("go.mod", go_module),
        ("clusterctl.yaml", clusterctl),
        ("operator/core.yaml", &core_provider("v1.9.1")),
    ] {
        let sandbox = Sandbox::with("sites/a.yaml", EMPTY_CLUSTER);
        sandbox.write(name, content).commit();
        for path in [".", "sites/a.yaml"] {
            let run = sandbox.run(path);
            assert!(
                run.code == 0
                    && run
                        .stdout
                        .contains(&format!("Cluster API 1.9, which {name} pins")),
                "{}",
                run.stdout
            );
        }
        assert_eq!(sandbox.run(". --capi-version 1.12").code, 1);
    }
}

#[test]
fn the_nearest_pin_wins_and_a_far_one_is_found_before_an_error_is_given() {
    let sandbox = Sandbox::with("old/a.yaml", EMPTY_CLUSTER);
    sandbox
        .write("new/a.yaml", EMPTY_CLUSTER)
        .write("new/core.yaml", core_provider("v1.12.0"));
    sandbox.write("old/z/z/core.yaml", core_provider("v1.10.0"));
    assert_eq!(
        sandbox.findings("."),
        ["new/a.yaml error missing-reference"]
    );
    let whole = format!("{}---\n{EMPTY_CLUSTER}", healthy("cluster-v1beta1.yaml"));
    sandbox.write("old/a.yaml", whole);
    (0..150).for_each(|index| _ = sandbox.write(&format!("old/filler/{index}.yaml"), "a: 1\n"));
    assert_eq!(sandbox.run("old/a.yaml --capi-version 1.14").code, 1);
    assert_eq!(
        sandbox.findings("old/a.yaml --select missing-reference"),
        [""; 0]
    );
}

#[test]
fn with_no_pin_an_error_names_the_releases_that_accept_the_text() {
    let report = Sandbox::with("a.yaml", EMPTY_CLUSTER).report(".");
    assert!(
        report["findings"][0]["help"]
            .as_str()
            .unwrap()
            .contains("Cluster API 1.7 to 1.10 accept this"),
        "{report}"
    );
    assert_eq!(report["summary"]["releases"][0]["source"], "newest");
}

#[test]
fn a_pin_older_than_the_tables_lowers_only_what_depends_on_the_release() {
    let sandbox = Sandbox::with(
        "go.mod",
        "module a\nrequire sigs.k8s.io/cluster-api v1.2.0\n",
    );
    let manifest = "apiVersion: controlplane.cluster.x-k8s.io/v1beta1\nkind: KubeadmControlPlane\nmetadata: {name: a}\nspec:\n  replicas: 4\n  \
        oldField: 1\n  version: v1.26.0\n  kubeadmConfigSpec: {verbosity: 1}\n  \
        machineTemplate: {infrastructureRef: {apiVersion: example.com/v1, kind: RackMachineTemplate, name: a}}\n";
    let report = sandbox.write("a.yaml", manifest).report(".");
    assert_eq!(
        sandbox.findings("."),
        ["a.yaml error etcd-quorum", "a.yaml warning unknown-field"]
    );
    assert!(
        report["findings"][1]["doubt"]
            .as_str()
            .unwrap()
            .starts_with("go.mod pins Cluster API 1.2")
    );
    let text = sandbox.run(".").stdout;
    assert!(
        text.contains("so probably the management")
            && text.contains("note: only a warning, since go.mod"),
        "{text}"
    );
}

#[test]
fn stubs_and_test_data_are_counted_in_a_walk_and_linted_when_named() {
    let (stub, data) = (
        "config/samples/cluster_v1beta2_cluster.yaml",
        "pkg/testdata/a.yaml",
    );
    let sandbox = Sandbox::with(stub, even_cluster());
    sandbox.write(data, even_cluster());
    assert_eq!(sandbox.findings("."), [format!("{data} error etcd-quorum")]);
    let run = sandbox.write("go.mod", "module a\n").run(".");
    assert!(
        run.code == 0
            && run
                .stdout
                .contains("data of a Go test: 1; kubebuilder sample: 1"),
        "{}",
        run.stdout
    );
    for named in [stub, data, "pkg/testdata"] {
        assert_eq!(sandbox.run(named).code, 1, "{named}");
    }
}

#[test]
fn other_endings_are_counted_and_can_be_included() {
    let sandbox = Sandbox::with("a.yaml.j2", even_cluster());
    sandbox
        .write("b.yaml", healthy("kubeadm-v1beta4.yaml"))
        .write("nginx.conf.j2", "server {}\n");
    let text = sandbox.run(".").stdout;
    assert!(
        text.contains("1 skipped (not a .yaml, .yml or .json file: 1)")
            && text.contains("`include`"),
        "{text}"
    );
    sandbox.write(".capilint.yaml", "include: ['*.yaml.j2']\n");
    assert_eq!(sandbox.findings("."), ["a.yaml.j2 error etcd-quorum"]);
}

#[test]
fn a_fault_of_a_base_stays_while_one_overlay_leaves_it() {
    let sandbox = Sandbox::with(
        "base/a.yaml",
        edited(
            &healthy("cluster-v1beta2.yaml"),
            "replicas: 3",
            "replicas: 3\n  stray: 1",
        ),
    );
    let mends = "resources: [../base]\npatches:\n- target: {kind: KubeadmControlPlane}\n  patch: '[{op: remove, path: /spec/stray}]'\n";
    sandbox
        .write("base/kustomization.yaml", "resources: [a.yaml]\n")
        .write("prod/kustomization.yaml", mends);
    assert_eq!(sandbox.findings("."), [""; 0]);
    sandbox.write("lab/kustomization.yaml", "resources: [../base]\n");
    assert_eq!(sandbox.findings("."), ["base/a.yaml error unknown-field"]);
    assert!(
        sandbox
            .run(".")
            .stdout
            .contains("note: as built by lab/kustomization.yaml\n")
    );
    sandbox.write("prod/kustomization.yaml", "resources: [../base]\n");
    assert!(!sandbox.run(".").stdout.contains("built by"));
}

#[test]
fn a_cluster_pairs_with_a_class_that_is_a_base() {
    let sandbox = Sandbox::with("classes/base/class.yaml", healthy("class.yaml"));
    sandbox.write(
        "classes/base/kustomization.yaml",
        "resources: [class.yaml]\n",
    );
    sandbox.write(
        "sites/a/kustomization.yaml",
        "resources: [../../classes/base]\n",
    );
    sandbox.write(
        "classes/base/cluster.yaml",
        edited(&healthy("topology.yaml"), "replicas: 3", "replicas: 4"),
    );
    assert_eq!(
        sandbox.findings("."),
        ["classes/base/cluster.yaml error etcd-quorum"]
    );
}

#[test]
fn a_fingerprint_is_the_same_from_any_working_folder() {
    let sandbox = Sandbox::with("prod/a.yaml", even_cluster());
    sandbox.commit();
    let below = Run::of(
        sandbox
            .command(BINARY)
            .args(["-o", "json", "."])
            .current_dir(sandbox.path("prod")),
    )
    .json();
    assert_eq!(
        findings_in(&below)[0]["fingerprint"],
        findings_in(&sandbox.report("."))[0]["fingerprint"]
    );
}
