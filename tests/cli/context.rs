//! Whether a file is applied.

use crate::sandbox::{BINARY, Run, Sandbox, edited, even_cluster, findings_in, healthy};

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
    let sandbox = Sandbox::with("a.yaml.in", even_cluster());
    sandbox
        .write("b.yaml", healthy("kubeadm-v1beta4.yaml"))
        .write("nginx.conf.j2", "server {}\n");
    let text = sandbox.run(".").stdout;
    assert!(
        text.contains("1 skipped (not a .yaml, .yml or .json file: 1)")
            && text.contains("`include`"),
        "{text}"
    );
    sandbox.write(".capilint.yaml", "include: ['*.yaml.in']\n");
    assert_eq!(sandbox.findings("."), ["a.yaml.in error etcd-quorum"]);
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

#[test]
fn an_ignored_resource_and_a_restated_script_are_meant() {
    let config = |commands: &str| {
        format!(
            "apiVersion: bootstrap.cluster.x-k8s.io/v1beta2\nkind: KubeadmConfig\nmetadata: {{name: a}}\nspec:\n  preKubeadmCommands: [\"{commands}\"]\n"
        )
    };
    let sandbox = Sandbox::with("a.yaml", config("echo a\\necho b"));
    sandbox
        .write(
            "kustomization.yaml",
            "resources: [a.yaml, out/made.yaml]\npatches: [{path: more.yaml}]\n",
        )
        .write("more.yaml", config("echo c"));
    assert_eq!(
        sandbox.findings("."),
        [
            "kustomization.yaml warning kustomize-build",
            "more.yaml warning kustomize-list-replaced"
        ]
    );
    sandbox
        .write(".gitignore", "out/\n")
        .write("more.yaml", config("echo a\\necho c"));
    assert_eq!(sandbox.findings("."), [""; 0]);
}

#[test]
fn a_vendored_go_module_is_counted_unless_it_is_named() {
    let sandbox = Sandbox::with("go.mod", "module example.com/provider\n");
    sandbox
        .write("vendor/example.com/a/assets/a.yaml", even_cluster())
        .write("b.yaml", healthy("kubeadm-v1beta4.yaml"));
    let run = sandbox.run(".");
    assert!(
        run.code == 0 && run.stdout.contains("vendored Go module: 1"),
        "{}",
        run.stdout
    );
    assert_eq!(sandbox.run("vendor").code, 1);
}

#[test]
fn what_a_person_or_a_script_is_to_fill_in_is_no_error() {
    let blank = "apiVersion: bootstrap.cluster.x-k8s.io/v1beta2\nkind: KubeadmConfig\nmetadata: {name: a}\nspec:\n  \
        users:\n  - name: ops\n    sshAuthorizedKeys:\n    - # your key\n";
    let issuer = "apiVersion: kubeadm.k8s.io/v1beta3\nkind: ClusterConfiguration\nkubernetesVersion: v1.33.1\n\
        apiServer: {extraArgs: {oidc-client-id: a, oidc-issuer-url: MY_ISSUER/auth}}\n";
    let sandbox = Sandbox::with("a.yaml", blank);
    sandbox
        .write("b.yaml", issuer)
        .write("c.yaml", issuer.replace("MY_ISSUER", "login.example.com"));
    assert_eq!(
        sandbox.findings("."),
        ["a.yaml warning wrong-type", "c.yaml error flag-combination"]
    );
}
