//! `.capilint.yaml`.

use crate::sandbox::{BINARY, Run, Sandbox, edited, even_cluster, healthy, project};

/// Every release must go on reading this file, and reading it the same way.
#[test]
fn a_stored_configuration_applies_from_any_subfolder() {
    let sandbox = Sandbox::with(
        ".capilint.yaml",
        std::fs::read(project("testdata/config/first-release.yaml")).unwrap(),
    );
    let templated = edited(
        &healthy("cluster-v1beta2.yaml"),
        "replicas: 3",
        "replicas: ${COUNT}",
    );
    for name in [
        "clusters/prod/a.yaml",
        "clusters/lab/a.yaml",
        "clusters/sandbox/a.yaml",
        "clusters/archive/a.yaml",
    ] {
        sandbox.write(name, &templated);
    }
    sandbox.write("site.env", "COUNT=3\n").write(
        "crds/disk.yaml",
        std::fs::read(project("testdata/cases/provider-crds/crds/disk.yaml")).unwrap(),
    );
    let run = |arguments: &str| {
        Run::of(
            sandbox
                .command(BINARY)
                .current_dir(sandbox.path("clusters"))
                .args(["-o", "json"])
                .args(arguments.split(' ')),
        )
    };
    assert_eq!(
        run(".").findings(),
        [
            "lab/a.yaml warning etcd-quorum",
            "prod/a.yaml error etcd-quorum"
        ]
    );
    assert_eq!(
        [
            run("lab").code,
            run("lab --fail-on error").code,
            run(". --var COUNT=5").code
        ],
        [1, 0, 0]
    );
}

#[test]
fn a_fault_in_the_configuration_names_its_position() {
    for (config, message) in [
        (
            "exclude: []\nexcludes: []\n",
            ".capilint.yaml:2:1: unknown field `excludes`",
        ),
        (
            "rules:\n  etcd-qorum: off\n",
            ".capilint.yaml:2:3: rules: there is no rule `etcd-qorum` (the nearest is `etcd-quorum`)",
        ),
        ("rules:\n  etcd-quorum: loud\n", ".capilint.yaml:2:16: "),
        (
            "capi-version: latest\n",
            ".capilint.yaml:1:15: capi-version: `latest` is not a version",
        ),
        ("exclude: ['[']\n", ".capilint.yaml:1:11: "),
    ] {
        let run = Sandbox::with(".capilint.yaml", config).run(".");
        assert!(
            run.code == 2 && run.stdout.is_empty() && run.stderr.contains(message),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn an_empty_configuration_is_fine_and_a_missing_one_is_not() {
    let sandbox = Sandbox::with(".capilint.yaml", "# nothing yet\n");
    sandbox
        .write("a.yaml", even_cluster())
        .write("other.conf", "rules: {etcd-quorum: off}\n");
    assert_eq!(
        [".", ". --config other.conf", ". --config missing.conf"]
            .map(|arguments| sandbox.run(arguments).code),
        [1, 0, 2]
    );
}
