//! Variables and releases for each folder.

use crate::sandbox::{Sandbox, edited, findings_in, healthy};

fn template() -> String {
    edited(
        &healthy("cluster-v1beta2.yaml"),
        "replicas: 3",
        "replicas: ${COUNT}",
    )
}

#[test]
fn a_later_override_wins_and_a_flag_wins_over_all() {
    let sandbox = Sandbox::with(
        ".capilint.yaml",
        "vars: {COUNT: 3}\noverrides:\n\
         - {files: [lab/**], var-files: [lab.env]}\n\
         - {files: [lab/big/**], vars: {COUNT: 5}}\n",
    );
    sandbox.write("lab.env", "COUNT=4\n");
    for folder in ["prod", "lab/small", "lab/big"] {
        sandbox.write(&format!("{folder}/edge.yaml"), template());
    }
    assert_eq!(
        sandbox.findings("."),
        ["lab/small/edge.yaml error etcd-quorum"]
    );
    assert_eq!(
        sandbox.findings(". --var COUNT=1 --select etcd-quorum"),
        [""; 0]
    );
}

#[test]
fn an_overlays_variables_reach_its_base() {
    let sandbox = Sandbox::with(
        ".capilint.yaml",
        "vars: {COUNT: 3}\noverrides: [{files: [lab], vars: {COUNT: 4}}]\n",
    );
    sandbox.write("base/edge.yaml", template());
    sandbox.write("base/kustomization.yaml", "resources: [edge.yaml]\n");
    for folder in ["lab", "prod"] {
        sandbox.write(
            &format!("{folder}/kustomization.yaml"),
            "resources: [../base]\n",
        );
    }
    let report = sandbox.report(".");
    let [finding] = &findings_in(&report)[..] else {
        panic!("{report}");
    };
    assert_eq!(finding["rule"], "etcd-quorum");
    assert_eq!(finding["related"][0]["file"], "lab/kustomization.yaml");
    assert_eq!(sandbox.findings("prod"), [""; 0]);
}

#[test]
fn each_folder_is_checked_for_its_own_releases() {
    let sandbox = Sandbox::with(
        ".capilint.yaml",
        "capi-version: 1.14\noverrides:\n\
         - {files: [old], capi-version: 1.10}\n\
         - {files: [nodes/new], kubernetes-version: 1.34}\n\
         - {files: [nodes/old], kubernetes-version: 1.30}\n",
    );
    let join = "apiVersion: kubeadm.k8s.io/v1beta4\nkind: InitConfiguration\n";
    for folder in ["old", "new"] {
        sandbox.write(&format!("{folder}/pool.yaml"), "apiVersion: bootstrap.cluster.x-k8s.io/v1beta2\nkind: KubeadmConfig\nmetadata: {name: a}\nspec: {format: cloud-config}\n");
        sandbox.write(&format!("nodes/{folder}/init.yaml"), join);
    }
    assert_eq!(
        sandbox.findings("."),
        [
            "nodes/old/init.yaml error api-version",
            "old/pool.yaml error api-version"
        ]
    );
    assert_eq!(
        sandbox.findings(". --capi-version 1.14 --kubernetes-version 1.34"),
        [""; 0]
    );
}

#[test]
fn a_faulty_override_ends_the_run() {
    for (settings, message) in [
        ("capi-version: 2.2", "not 2.2"),
        ("var-files: [missing.env]", "missing.env"),
        ("provider-versions: {acme: 1.0}", "acme"),
        ("variables: {}", "unknown field `variables`"),
    ] {
        let run = Sandbox::with(
            ".capilint.yaml",
            format!("overrides: [{{files: [a], {settings}}}]\n"),
        )
        .run(".");
        assert!(
            run.code == 2 && run.stderr.contains(message),
            "{}",
            run.stderr
        );
    }
}
