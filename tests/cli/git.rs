//! `--base` and `--previous`.

use crate::sandbox::{Sandbox, healthy};

fn at(version: &str) -> String {
    healthy("cluster-v1beta2.yaml")
        .replace("v1.34.1", version)
        .replace("v1.34.0", version)
}

#[test]
fn a_skipped_minor_is_found_against_git_without_touching_the_tree() {
    let sandbox = Sandbox::with("prod/a.yaml", at("v1.32.0"));
    sandbox
        .write("staging/a.yaml", at("v1.33.0"))
        .commit()
        .write("prod/a.yaml", at("v1.34.0"))
        .write("staging/a.yaml", at("v1.34.0"));
    let index = std::fs::read(sandbox.path(".git/index")).unwrap();
    assert_eq!(
        sandbox.findings(". --base HEAD"),
        ["prod/a.yaml error version-change"]
    );
    assert_eq!(
        sandbox.report("prod/a.yaml --base HEAD")["findings"][0]["related"][0]["file"],
        "HEAD:prod/a.yaml"
    );
    assert_eq!(
        (
            std::fs::read(sandbox.path(".git/index")).unwrap(),
            sandbox.read("prod/a.yaml")
        ),
        (index, at("v1.34.0"))
    );
}

#[test]
fn a_moved_file_keeps_its_past_and_a_new_twin_has_none() {
    let sandbox = Sandbox::with("old/a.yaml", at("v1.32.0"));
    sandbox.commit().write("copy/a.yaml", at("v1.34.0"));
    assert!(
        sandbox.findings(". --base HEAD").is_empty()
            && sandbox.findings("copy/a.yaml --base HEAD").is_empty()
    );
    sandbox.git("rm -q old/a.yaml");
    assert_eq!(
        sandbox.findings("copy/a.yaml --base HEAD"),
        ["copy/a.yaml error version-change"]
    );
}

#[test]
fn overlays_are_compared_as_they_build() {
    let overlay = |version| {
        format!(
            "resources: [../base]\npatches:\n- target: {{kind: KubeadmControlPlane}}\n  patch: |\n    - {{op: add, path: /spec/version, value: {version}}}\n"
        )
    };
    let sandbox = Sandbox::with("base/a.yaml", healthy("cluster-v1beta1.yaml"));
    sandbox
        .write("base/kustomization.yaml", "resources: [a.yaml]\n")
        .write("prod/kustomization.yaml", overlay("v1.30.0"));
    sandbox
        .commit()
        .write("prod/kustomization.yaml", overlay("v1.32.0"));
    assert_eq!(
        sandbox.findings("prod/kustomization.yaml --base HEAD"),
        ["prod/kustomization.yaml error version-change"]
    );
}

#[test]
fn previous_twins_pair_by_their_folders() {
    let sandbox = Sandbox::with("old/prod/a.yaml", at("v1.32.0"));
    sandbox
        .write("old/staging/a.yaml", at("v1.33.0"))
        .write("new/prod/a.yaml", at("v1.34.0"))
        .write("new/staging/a.yaml", at("v1.34.0"));
    assert_eq!(
        sandbox.findings("new --previous old"),
        ["new/prod/a.yaml error version-change"]
    );
    assert_eq!(sandbox.run("new --previous missing").code, 2);
}

#[test]
fn a_dump_pairs_with_the_one_twin_that_is_asked_for() {
    let sandbox = Sandbox::with("live.yaml", at("v1.32.0"));
    sandbox
        .write("prod/a.yaml", at("v1.34.0"))
        .write("staging/a.yaml", at("v1.34.0"));
    assert_eq!(
        sandbox.findings("prod --previous live.yaml"),
        ["prod/a.yaml error version-change"]
    );
    assert!(sandbox.findings(". --previous live.yaml").is_empty());
}

#[test]
fn a_base_that_cannot_be_read_says_why() {
    let sandbox = Sandbox::with("a.yaml", at("v1.33.0"));
    let fails_with = |arguments: &str, message: &str| {
        let run = sandbox.run(arguments);
        assert!(
            run.code == 2 && run.stderr.contains(message),
            "{}",
            run.stderr
        );
    };
    fails_with(". --base HEAD", "needs a Git repository");
    sandbox.commit().write("a.yaml", at("v1.34.0")).commit();
    fails_with(". --base no-such-branch", "is not a revision");
    sandbox.git("clone -q --depth 1 --no-local . shallow");
    fails_with("shallow --base HEAD~1", "shallow clone");
}
