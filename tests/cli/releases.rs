//! Which releases a file is checked for, and what that does to an error.

use crate::sandbox::{Sandbox, healthy};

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
    let controller = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: capi, labels: {cluster.x-k8s.io/provider: cluster-api}}\nspec: {template: {spec: {containers: [{name: manager, image: 'example.com/cluster-api-controller:v1.9.6'}]}}}\n";
    for (name, content) in [
        ("core/components.yaml", controller),
        (
            "hack/up.sh",
            "# clusterctl init --core cluster-api:v1.12.0\r\nV=${V:-v1.9.3}\r\nclusterctl init \\\r\n  --core=\"cluster-api:$V\"\r\n",
        ),
        (
            "Makefile",
            "CAPI ?= v1.9.0\nup:\n\t$(CLUSTERCTL) init --core cluster-api:$(CAPI) -i aws\n",
        ),
        (
            "ci/up.yaml",
            "steps:\n- run: clusterctl init --core cluster-api:v1.9.0\n",
        ),
        (
            "tf/vars.tf",
            "variable \"clusterapi_version\" {\n  default = \"v1.9.1\"\n}\n",
        ),
        (
            "tf/set.tf",
            "chart = \"cluster-api-operator\"\nset {\n  name = \"core.cluster-api.version\"\n  value = \"v1.9.1\"\n}\n",
        ),
        (
            "tf/map.tf",
            "chart = \"cluster-api-operator\"\nvalues = [yamlencode({\n  core = { cluster-api = { version = \"v1.9.1\" } }\n})]\n",
        ),
        (
            "operator/values.yaml",
            "core: capi-system:cluster-api:v1.9.4\n",
        ),
        (
            "argo/app.yaml",
            "apiVersion: argoproj.io/v1alpha1\nkind: Application\nspec:\n  source:\n    helm:\n      values: |\n        core:\n          cluster-api:\n            version: v1.9.4\n",
        ),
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
fn with_no_pin_an_error_holds_for_every_release_that_the_manifests_allow() {
    let sandbox = Sandbox::with("a.yaml", EMPTY_CLUSTER);
    let doubt = || sandbox.report(".")["findings"][0]["doubt"].to_string();
    assert!(doubt().contains("Cluster API 1.7 to 1.10 accept this"));
    let module = |version| {
        format!(
            "module a\nrequire (\n\tsigs.k8s.io/cluster-api v1.13.0\n)\nreplace sigs.k8s.io/cluster-api => sigs.k8s.io/cluster-api {version}\n"
        )
    };
    sandbox.write("go.mod", module("v1.10.2"));
    assert!(doubt().contains("Cluster API 1.10 accepts this"));
    let release = &sandbox.report(".")["summary"]["releases"][0];
    assert!(release["source"] == "newest" && release["oldest"] == "1.10");
    sandbox.write("go.mod", module("v1.11.0"));
    assert_eq!(sandbox.findings("."), ["a.yaml error missing-reference"]);
}

fn pool(api_version: &str, name: &str, kubernetes: &str) -> String {
    format!(
        "---\napiVersion: cluster.x-k8s.io/{api_version}\nkind: MachineDeployment\nmetadata: {{name: {name}}}\n\
        spec: {{clusterName: a, selector: {{}}, template: {{spec: {{clusterName: a, version: {kubernetes}, bootstrap: {{dataSecretName: a}}}}}}}}\n"
    )
}

#[test]
fn a_retired_version_is_an_error_only_beyond_its_last_release() {
    let old = pool("v1alpha4", "a", "v1.22.1") + &pool("v1alpha4", "b", "v1.22.1");
    let sandbox = Sandbox::with("a.yaml", old);
    let found = |flags| sandbox.findings(&format!(". --select api-version {flags}"));
    assert_eq!(found(""), ["a.yaml warning api-version"]);
    assert_eq!(found("--capi-version 1.5"), [""; 0]);
    assert_eq!(found("--capi-version 1.6"), ["a.yaml error api-version"; 2]);
    sandbox.write("a.yaml", pool("v1alpha4", "a", "v1.29.0"));
    assert_eq!(found(""), ["a.yaml error api-version"]);
}

#[test]
fn a_pin_counts_only_where_it_can_be_the_release_that_runs() {
    let cluster = healthy("cluster-v1beta2.yaml");
    for (name, version, code) in [
        ("operator/core.yaml", "v1.9.0", 1),
        ("archive/core.yaml", "v1.9.0", 0),
        ("operator/core.yaml", "v1.2.0", 0),
        ("operator/core.yaml", "v77.0.0", 0),
    ] {
        let sandbox = Sandbox::with("sites/a.yaml", &cluster);
        let run = sandbox
            .write(name, core_provider(version))
            .run(". --fail-on warning");
        assert_eq!(run.code, code, "{name} {version}: {}", run.stdout);
    }
}

#[test]
fn a_stream_and_a_build_have_the_repositorys_pin() {
    let sandbox = Sandbox::with("operator/core.yaml", core_provider("v1.9.0"));
    sandbox
        .write("site/a.yaml", EMPTY_CLUSTER)
        .write("site/kustomization.yaml", "resources: [a.yaml]\n")
        .commit();
    for run in [sandbox.pipe("-", EMPTY_CLUSTER), sandbox.run("-k site")] {
        assert!(
            run.stdout.contains("1.9, which operator/core.yaml pins"),
            "{}",
            run.stdout
        );
    }
}

#[test]
fn the_report_names_each_providers_release_and_a_newer_one_refuses_no_value() {
    let machine = "apiVersion: infrastructure.cluster.x-k8s.io/v1beta2\nkind: AWSMachineTemplate\nmetadata: {name: a}\n\
        spec: {template: {spec: {instanceType: t3.large, tenancy: shared}}}\n";
    let sandbox = Sandbox::with("a.yaml", machine);
    assert_eq!(sandbox.findings("."), ["a.yaml error invalid-value"]);
    sandbox.write("up.sh", "clusterctl init -i azure,aws:v2.40.1\n");
    assert_eq!(sandbox.findings("."), ["a.yaml warning invalid-value"]);
    let used = &sandbox.report(".")["summary"]["provider_releases"][0];
    assert!(used["product"] == "aws" && used["release"] == "2.40" && used["file"] == "up.sh");
}

#[test]
fn a_pin_older_than_the_tables_lowers_only_what_depends_on_the_release() {
    let sandbox = Sandbox::with("core.yaml", core_provider("v1.2.0"));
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
            .starts_with("core.yaml pins Cluster API 1.2")
    );
    let text = sandbox.run(".").stdout;
    assert!(
        text.contains("so probably the management")
            && text.contains("note: only a warning, since core.yaml"),
        "{text}"
    );
}

#[test]
fn a_template_is_dated_by_the_pool_that_uses_it() {
    let template = "apiVersion: bootstrap.cluster.x-k8s.io/v1alpha4\nkind: KubeadmConfigTemplate\nmetadata: {name: b}\nspec: {template: {}}\n";
    let sandbox = Sandbox::with("b.yaml", template);
    let unrelated = pool("v1beta1", "a", "v1.31.0");
    sandbox.write("a.yaml", &unrelated);
    assert_eq!(
        sandbox.findings(". --select api-version"),
        ["b.yaml warning api-version"]
    );
    sandbox.write(
        "a.yaml",
        unrelated.replace(
            "dataSecretName: a",
            "configRef: {kind: KubeadmConfigTemplate, name: b}",
        ),
    );
    assert_eq!(
        sandbox.findings("b.yaml --select api-version"),
        ["b.yaml error api-version"]
    );
}

#[test]
fn a_test_suites_release_speaks_only_for_its_own_data() {
    let config = "providers:\n- name: cluster-api\n  type: CoreProvider\n  versions:\n  - {name: v1.9.6, value: core-components.yaml}\n";
    let sandbox = Sandbox::with("e2e/config/suite.yaml", config);
    sandbox
        .write("e2e/data/a.yaml", EMPTY_CLUSTER)
        .write("samples/a.yaml", EMPTY_CLUSTER);
    assert_eq!(
        sandbox.findings("."),
        ["samples/a.yaml warning missing-reference"]
    );
}

#[test]
fn a_script_takes_its_release_from_the_files_that_set_its_variables() {
    let init = "clusterctl init --core cluster-api:${CORE}\n";
    for (script, start, settings) in [
        ("hack/up.sh", "", ".envrc"),
        ("hack/up.sh", "source ./hack/versions\n", "hack/versions"),
        ("hack/up.sh", ". \"$(dirname \"$0\")/../env\"\r\n", "env"),
        ("Makefile", "-include versions.mk\nup:\n\t", "versions.mk"),
    ] {
        let sandbox = Sandbox::with("sites/a.yaml", EMPTY_CLUSTER);
        sandbox.write(script, format!("{start}{init}")).commit();
        assert!(sandbox.run(".").stdout.contains("none is pinned"));
        sandbox.write(settings, "export CORE=v1.9.3\n");
        let summary = sandbox.run(".").stdout;
        assert!(
            summary.contains(&format!("Cluster API 1.9, which {script} pins")),
            "{summary}"
        );
    }
}

#[test]
fn a_kubeadm_file_with_no_release_goes_by_the_one_that_is_named_nearest() {
    let join = "apiVersion: kubeadm.k8s.io/v1beta2\nkind: JoinConfiguration\ndiscovery: {file: {kubeConfigPath: /etc/join.conf}}\n";
    let warning = ["lab/nodes/join.yaml warning api-version"];
    for (name, content) in [
        (
            "lab/init.yaml",
            "apiVersion: kubeadm.k8s.io/v1beta2\nkind: ClusterConfiguration\nkubernetesVersion: v1.21.4\n",
        ),
        ("group_vars/all.yml", "k8s_version: '1.21'\n"),
        ("install.sh", "apt-get install -y kubeadm=1.21.4-00\n"),
        (
            "fetch.sh",
            "TAG=\"v1.21.4\"\ncurl -O https://example.com/release/${TAG}/bin/{kubeadm,kubelet}\n",
        ),
    ] {
        let sandbox = Sandbox::with("lab/nodes/join.yaml", join);
        sandbox
            .write(
                "other.sh",
                "# kubeadm=1.20.0\nkubeadm join 10.1.20.4:6443\nGO_VERSION=1.20\n",
            )
            .commit();
        assert_eq!(sandbox.findings("."), warning);
        sandbox.write(name, content);
        assert_eq!(sandbox.findings("."), [""; 0], "{name}");
        let run = sandbox.run("-v .");
        let reason = format!("{name} names Kubernetes 1.21");
        assert!((run.stdout + &run.stderr).contains(&reason), "{name}");
        sandbox.write("lab/nodes/vars.yml", "kube_version: 1.30.2\n");
        assert_eq!(sandbox.findings("."), warning, "{name}");
    }
}
