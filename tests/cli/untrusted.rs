//! Nothing that a repository's own files name reads or writes beyond it.
#![cfg(unix)]

use std::os::unix::fs::{MetadataExt, chown, symlink};

use crate::credentials::{CONFIG, assert_never_printed};
use crate::sandbox::{BINARY, Run, Sandbox, even_cluster};

/// A repository at `repo`, with a faulty manifest beside it.
fn checkout() -> Sandbox {
    let sandbox = Sandbox::with(
        "outside/a.yaml",
        format!("{CONFIG}  Verbosity: 1\n  format: HUSH\n"),
    );
    sandbox
        .write("repo/own.yaml", even_cluster())
        .git("init -q repo");
    sandbox
}

#[test]
fn a_link_out_is_counted_and_not_read() {
    let sandbox = checkout();
    symlink("../outside/a.yaml", sandbox.path("repo/link.yaml")).unwrap();
    assert_never_printed(&sandbox, "HUSH", "repo");
    assert!(
        sandbox
            .run("repo")
            .stdout
            .contains("link out of the repository: 1")
    );
    assert!(
        sandbox.run("repo/link.yaml").stdout.contains("HUSH"),
        "a named file is the user's own choice"
    );
    let run = sandbox.run("--fix repo/link.yaml");
    assert!(
        run.code == 2 && run.stderr.contains("a link leads it out"),
        "{}",
        run.stderr
    );
    assert!(sandbox.read("outside/a.yaml").contains("Verbosity"));
}

#[test]
fn a_kustomization_reaches_nothing_outside() {
    let sandbox = checkout();
    symlink("../outside", sandbox.path("repo/folder")).unwrap();
    sandbox.write("repo/.git/a.yaml", sandbox.read("outside/a.yaml"));
    sandbox.write(
        "repo/kustomization.yaml",
        "resources: [own.yaml, ../outside/a.yaml, folder/a.yaml, .git/a.yaml]\n",
    );
    assert_never_printed(&sandbox, "HUSH", "repo");
    assert_never_printed(&sandbox, "HUSH", "-k repo");
}

#[test]
fn a_variable_file_outside_works_with_its_values_masked() {
    let sandbox = checkout();
    sandbox
        .write("site.env", "WORD=HUSHED\nCOUNT=4\n")
        .write("repo/.capilint.yaml", "var-files: [../site.env]\n");
    sandbox.write(
        "repo/own.yaml",
        even_cluster().replace("replicas: 4", "replicas: ${COUNT}"),
    );
    let leaks = "  format: x${WORD:0:4}\n  ${WORD}: 1\n".to_owned();
    sandbox.write(
        "repo/b.yaml",
        CONFIG.replace("{name: a}", "\n  name: ${WORD}") + &leaks,
    );
    let arguments = "--config repo/.capilint.yaml repo";
    assert_never_printed(&sandbox, "HUSH", arguments);
    assert!(
        sandbox
            .findings(arguments)
            .contains(&"repo/own.yaml error etcd-quorum".to_owned())
    );
    assert!(
        sandbox
            .run("repo --var-file site.env")
            .stdout
            .contains("xHUSH")
    );
}

#[test]
fn a_crd_outside_is_used_and_not_quoted() {
    let sandbox = checkout();
    let crd = "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec:\n  group: example.com\n  names: {kind: Rack}\n  \
        versions:\n  - {name: v1, served: true, schema: {openAPIV3Schema: {type: object, properties: {size: {type: string, enum: [HUSH]}}}}}\n";
    sandbox
        .write("crd.yaml", crd)
        .write("repo/.capilint.yaml", "crds: [../crd.yaml]\n");
    sandbox.write(
        "repo/rack.yaml",
        "apiVersion: example.com/v1\nkind: Rack\nmetadata: {name: a}\nsize: big\n",
    );
    assert_never_printed(
        &sandbox,
        "HUSH",
        "--config repo/.capilint.yaml repo/rack.yaml",
    );
}

#[test]
fn a_configuration_that_links_out_is_refused() {
    let sandbox = checkout();
    sandbox.write("notes", "HUSH: 1\n");
    symlink("../notes", sandbox.path("repo/.capilint.yaml")).unwrap();
    let run = Run::of(sandbox.command(BINARY).current_dir(sandbox.path("repo")));
    assert!(
        run.code == 2 && !run.stderr.contains("HUSH"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_report_replaces_only_an_earlier_report() {
    let sandbox = checkout();
    symlink("../outside/notes", sandbox.path("repo/out.sarif")).unwrap();
    assert_eq!(sandbox.run("repo --report sarif=repo/out.sarif").code, 2);
    assert!(!sandbox.path("outside/notes").exists());
    assert_eq!(sandbox.run("repo --report json=repo/own.yaml").code, 2);
    assert_eq!(sandbox.read("repo/own.yaml"), even_cluster());
    for _ in 0..2 {
        assert_eq!(sandbox.run("repo --report json=repo/out.json").code, 1);
    }
}

#[test]
fn a_fix_keeps_the_owner_and_other_names_of_a_file() {
    let sandbox = Sandbox::with("a.yaml", format!("{CONFIG}  Verbosity: 1\n"));
    sandbox.write("b.yaml", sandbox.read("a.yaml"));
    std::fs::hard_link(sandbox.path("b.yaml"), sandbox.path("b.txt")).unwrap();
    // Only root can give a file away; anyone else keeps their own.
    let _ = chown(sandbox.path("a.yaml"), Some(4321), Some(4321));
    let owner = || {
        sandbox
            .path("a.yaml")
            .metadata()
            .map(|metadata| (metadata.uid(), metadata.gid()))
            .unwrap()
    };
    let before = owner();
    assert_eq!(sandbox.run("--fix .").code, 0);
    assert_eq!(
        (owner(), sandbox.read("b.txt")),
        (before, format!("{CONFIG}  verbosity: 1\n"))
    );
}
