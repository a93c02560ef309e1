//! One staged file is enough: its neighbours are loaded, and only findings that touch it are reported.

use crate::sandbox::{BINARY, Run, Sandbox, edited, even_cluster, healthy};

/// A repository with each document of a manifest in a file of its own.
fn scattered(manifest: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let names = [
        "cluster.yaml",
        "control-plane.yaml",
        "pools/workers.yaml",
        "pools/bootstrap.yaml",
        "health.yaml",
    ];
    names
        .iter()
        .zip(manifest.split("---\n"))
        .for_each(|(name, document)| _ = sandbox.write(&format!("edge/{name}"), document));
    sandbox
        .write("other/bad.yaml", even_cluster().replace("edge", "core"))
        .commit();
    sandbox
}

#[test]
fn a_file_answers_for_the_skew_that_it_causes_next_door() {
    let sandbox = scattered(&edited(
        &healthy("cluster-v1beta2.yaml"),
        "v1.34.1",
        "v1.33.0",
    ));
    for staged in ["edge/control-plane.yaml", "edge/pools/workers.yaml"] {
        assert_eq!(
            sandbox.findings(staged),
            ["edge/pools/workers.yaml error version-skew"],
            "{staged}"
        );
    }
    assert!(sandbox.findings("edge/health.yaml").is_empty());
    assert_eq!(
        sandbox.report("edge/control-plane.yaml")["summary"]["checked"],
        1
    );
}

#[test]
fn a_template_takes_its_version_from_a_pool_elsewhere() {
    let sandbox = scattered(&edited(
        &healthy("cluster-v1beta2.yaml"),
        "name: node-labels",
        "name: container-runtime",
    ));
    assert_eq!(
        sandbox.findings("edge/pools/bootstrap.yaml"),
        ["edge/pools/bootstrap.yaml error unknown-flag"]
    );
}

#[test]
fn a_split_batch_reports_a_finding_once() {
    let sandbox = scattered(&healthy("cluster-v1beta2.yaml"));
    sandbox.write(
        "edge/control-plane.yaml",
        sandbox
            .read("edge/control-plane.yaml")
            .replace("v1.34.1", "v1.33.0"),
    );
    let in_hook = |file| {
        Run::of(
            sandbox
                .command(BINARY)
                .env("PRE_COMMIT", "1")
                .args(["-o", "json", file]),
        )
        .findings()
        .len()
    };
    assert_eq!(in_hook("edge/control-plane.yaml"), 1);
    sandbox.write(
        "edge/pools/workers.yaml",
        sandbox
            .read("edge/pools/workers.yaml")
            .replace("replicas: 5", "replicas: 6"),
    );
    assert_eq!(
        [
            in_hook("edge/control-plane.yaml"),
            in_hook("edge/pools/workers.yaml")
        ],
        [0, 1]
    );
}

#[test]
fn a_patch_is_known_from_a_kustomization_anywhere_in_the_repository() {
    let patch = "apiVersion: controlplane.cluster.x-k8s.io/v1beta2\nkind: \
        KubeadmControlPlane\nmetadata: {name: edge-control-plane, namespace: fleet}\nspec: {replicas: 4}\n";
    let sandbox = Sandbox::with("sizes/large.yaml", patch);
    sandbox
        .write("base/a.yaml", healthy("cluster-v1beta2.yaml"))
        .write("base/kustomization.yaml", "resources: [a.yaml]\n");
    sandbox
        .write(
            "envs/prod/kustomization.yaml",
            "resources: [../../base]\npatches: [{path: ../../sizes/large.yaml}]\n",
        )
        .commit();
    for arguments in [
        "sizes/large.yaml",
        "envs/prod/kustomization.yaml",
        "-k envs/prod",
        ".",
    ] {
        assert_eq!(
            sandbox.findings(arguments),
            ["sizes/large.yaml error etcd-quorum"],
            "{arguments}"
        );
    }
    assert!(sandbox.findings("base/a.yaml").is_empty() && sandbox.findings("-k base").is_empty());
    assert_eq!(sandbox.run("-k sizes").code, 2);
}

#[test]
fn a_class_fault_is_one_finding_however_many_clusters_share_it() {
    let sandbox = Sandbox::with(
        "classes/standard.yaml",
        edited(
            &healthy("class.yaml"),
            "name: profiling\n                value: \"false\"",
            "name: audit-log-maxage\n                value: \"7\"",
        ),
    );
    (0..200).for_each(|index| {
        _ = sandbox.write(
            &format!("stores/{index}.yaml"),
            healthy("topology.yaml").replace("store", &format!("store-{index}")),
        )
    });
    for arguments in [".", "classes/standard.yaml", "stores/7.yaml"] {
        assert_eq!(
            sandbox.findings(arguments),
            ["classes/standard.yaml error duplicate-arg"],
            "{arguments}"
        );
    }
    let finding = &sandbox.report("stores/7.yaml")["findings"][0];
    assert_eq!(
        finding["path"],
        "spec.patches[0].definitions[0].jsonPatches[0].valueFrom.template"
    );
    assert_eq!(finding["related"][0]["file"], "stores/7.yaml");
}

#[test]
fn nothing_outside_the_repository_is_read() {
    let manifest = edited(&healthy("cluster-v1beta2.yaml"), "v1.34.1", "v1.33.0");
    let documents: Vec<&str> = manifest.split("---\n").collect();
    let sandbox = Sandbox::with("outside.yaml", documents[..2].join("---\n"));
    sandbox.write("repository/workers.yaml", documents[2]);
    assert_eq!(sandbox.findings("repository/workers.yaml").len(), 1);
    assert!(
        sandbox
            .git("init -q repository")
            .findings("repository/workers.yaml")
            .is_empty()
    );
}
