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

#[test]
fn three_dots_mean_the_merge_base() {
    let sandbox = Sandbox::with("a.yaml", at("v1.32.0"));
    sandbox.commit().git("branch -m trunk").git("branch topic");
    sandbox
        .write("a.yaml", at("v1.34.0"))
        .commit()
        .git("switch -q topic");
    for base in ["trunk...", "trunk...HEAD"] {
        let report = sandbox.report(&format!(". --base {base}"));
        assert_eq!(
            (
                &report["summary"]["warnings"],
                &report["summary"]["compared"]
            ),
            (&0.into(), &5.into())
        );
    }
    assert!(
        sandbox
            .run("-q . --base trunk")
            .stderr
            .contains("`--base trunk...`")
    );
}

#[test]
fn old_manifests_get_the_old_variables() {
    let sandbox = Sandbox::with("a.yaml", at("${VERSION}"));
    sandbox
        .write(".capilint.yaml", "vars: {VERSION: v1.32.0}\n")
        .commit();
    sandbox
        .write(".capilint.yaml", "var-files: [site.env]\n")
        .write("site.env", "VERSION=v1.34.0\n");
    assert_eq!(
        sandbox.findings(". --base HEAD"),
        ["a.yaml error version-change"]
    );
}

#[cfg(unix)]
#[test]
fn submodules_links_and_filtered_files_are_compared() {
    let sandbox = Sandbox::with("origin/a.yaml", at("v1.32.0"));
    sandbox
        .git("init -q origin")
        .git("-C origin add .")
        .git("-C origin commit -q -m state");
    sandbox
        .git("init -q repo")
        .git("-C repo -c protocol.file.allow=always submodule -q add ../origin sites");
    let settings = sandbox.read("repo/.git/config")
        + "[filter \"turn\"]\n\tclean = tr a-z n-za-m\n\tsmudge = tr a-z n-za-m\n";
    sandbox
        .write("repo/.git/config", settings)
        .write("repo/.gitattributes", "turned/* filter=turn\n");
    let files = [
        "repo/sites/a.yaml",
        "repo/store/a.txt",
        "repo/turned/a.yaml",
    ];
    files
        .iter()
        .for_each(|file| _ = sandbox.write(file, at("v1.32.0")));
    std::os::unix::fs::symlink("store/a.txt", sandbox.path("repo/link.yaml")).unwrap();
    sandbox
        .git("-C repo add .")
        .git("-C repo commit -q -m state");
    files
        .iter()
        .for_each(|file| _ = sandbox.write(file, at("v1.34.0")));
    let expected = ["link.yaml", "sites/a.yaml", "turned/a.yaml"]
        .map(|file| format!("repo/{file} error version-change"));
    assert_eq!(sandbox.findings("repo --base HEAD"), expected);
}

#[test]
fn a_sparse_checkout_moves_nothing() {
    let sandbox = Sandbox::with("prod/a.yaml", at("v1.32.0"));
    sandbox
        .commit()
        .write("lab/a.yaml", at("v1.34.0"))
        .commit()
        .git("sparse-checkout set lab");
    assert_eq!(sandbox.findings("lab --base HEAD~1"), [""; 0]);
}

#[test]
fn a_missing_old_state_is_said_even_when_quiet() {
    let sandbox = Sandbox::with("a.yaml", at("v1.32.0"));
    sandbox.write("empty.yaml", "").commit();
    assert!(
        sandbox
            .pipe("-q --base HEAD -", &at("v1.34.0"))
            .stderr
            .contains("--stdin-filename")
    );
    assert!(
        sandbox
            .run("-q a.yaml --previous empty.yaml")
            .stderr
            .contains("no change was checked")
    );
}
