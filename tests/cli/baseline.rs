//! `--baseline` and `--write-baseline`.

use crate::sandbox::{BINARY, Run, Sandbox, edited, even_cluster, healthy, project};

/// An even control plane, and a flag that the API server does not have in a list.
fn faulty() -> String {
    edited(&even_cluster(), "name: event-ttl", "name: event-tll")
}

fn recorded() -> Sandbox {
    let sandbox = Sandbox::with("clusters/edge.yaml", faulty());
    let run = sandbox.run(". --write-baseline known.yaml");
    assert_eq!(run.code, 0, "{}", run.stderr);
    assert!(run.stderr.contains("recorded 2 findings"), "{}", run.stderr);
    sandbox
}

/// The findings that are left, and how many were hidden and mended.
fn outcome(sandbox: &Sandbox, arguments: &str) -> (Vec<String>, [u64; 2]) {
    let run = sandbox.run(&format!("-o json {arguments}"));
    let counts = ["baselined", "mended"].map(|key| run.json()["summary"][key].as_u64().unwrap());
    (run.findings(), counts)
}

/// Every release must go on reading these files, and matching them with the same findings.
#[test]
fn each_stored_baseline_is_still_read_and_the_last_is_written_alike() {
    let stored = ["first-baseline.yaml", "second-baseline.yaml"].map(|name| {
        let text = std::fs::read_to_string(project("testdata/config").join(name)).unwrap();
        text.replace("\r\n", "\n")
    });
    let sandbox = recorded();
    assert_eq!(sandbox.read("known.yaml"), stored[1]);
    sandbox.write("lab/edge.yaml", healthy("cluster-v1beta2.yaml"));
    for text in &stored {
        sandbox.write(
            "known.yaml",
            format!("\u{FEFF}{}", text.replace('\n', "\r\n")),
        );
        assert_eq!(
            outcome(&sandbox, ". --baseline known.yaml"),
            (vec![], [2, 0])
        );
        // Entries that a run does not reach are carried into the new format.
        sandbox.run("lab --write-baseline known.yaml");
        assert_eq!(
            outcome(&sandbox, ". --baseline known.yaml"),
            (vec![], [2, 0])
        );
        sandbox.run(". --write-baseline known.yaml");
        assert_eq!(sandbox.read("known.yaml"), stored[1]);
    }
}

fn workers(name: &str) -> String {
    format!(
        "---\napiVersion: bootstrap.cluster.x-k8s.io/v1beta2\nkind: KubeadmConfigTemplate\nmetadata: {{name: {name}}}\n\
         spec: {{template: {{spec: {{joinConfiguration: {{nodeRegistration: {{kubeletExtraArgs: [{{name: max-pod, value: '9'}}]}}}}}}}}}}\n"
    )
}

fn pool(cluster: &str, template: &str, version: &str) -> String {
    format!(
        "---\napiVersion: cluster.x-k8s.io/v1beta2\nkind: MachineDeployment\nmetadata: {{name: {cluster}}}\nspec:\n  \
         clusterName: {cluster}\n  selector: {{}}\n  template:\n    spec:\n      clusterName: {cluster}\n      version: {version}\n      \
         bootstrap: {{configRef: {{apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: {template}}}}}\n      \
         infrastructureRef: {{apiGroup: infrastructure.cluster.x-k8s.io, kind: ExampleMachineTemplate, name: a}}\n"
    )
}

#[test]
fn an_entry_survives_a_release_a_reformatting_and_a_rotated_template() {
    let sandbox = Sandbox::with("small-1.yaml", workers("small-1"));
    sandbox.write("pools.yaml", pool("north", "small-1", "v1.33.1"));
    sandbox.run(". --write-baseline known");
    std::fs::remove_file(sandbox.path("small-1.yaml")).unwrap();
    sandbox
        .write(
            "small-2.yaml",
            workers("small-2").replace("max-pod,", "\"max-pod\",\n "),
        )
        .write("pools.yaml", pool("north", "small-2", "v1.34.2"));
    assert_eq!(outcome(&sandbox, ". --baseline known"), (vec![], [1, 0]));
    // A template that is mended hands its entry to no other.
    sandbox.write(
        "small-1.yaml",
        workers("small-1").replace("max-pod", "max-pods"),
    );
    assert_eq!(
        outcome(&sandbox, ". --baseline known"),
        (vec!["small-2.yaml error unknown-flag".to_owned()], [0, 1])
    );
}

#[test]
fn a_fault_that_reaches_another_cluster_is_new() {
    let sandbox = Sandbox::with("small.yaml", workers("small"));
    sandbox.write("north.yaml", pool("north", "small", "v1.33.1"));
    sandbox.run(". --write-baseline known");
    assert!(sandbox.read("known").contains("reaches: \"north\""));
    sandbox.write("south.yaml", pool("south", "small", "v1.33.1"));
    assert_eq!(
        sandbox.findings(". --baseline known"),
        ["small.yaml error unknown-flag"]
    );
    sandbox.run(". --write-baseline known");
    let both = sandbox.read("known");
    sandbox.run("small.yaml north.yaml --exclude south.yaml --write-baseline known");
    assert_eq!(sandbox.read("known"), both);
}

#[test]
fn a_partial_write_keeps_excluded_files_and_both_sides_of_a_conflict() {
    let sandbox = recorded();
    let before = sandbox.read("known.yaml");
    sandbox.write("lab/edge.yaml", healthy("cluster-v1beta2.yaml"));
    sandbox.run(". --exclude clusters --write-baseline known.yaml");
    assert_eq!(sandbox.read("known.yaml"), before);
    sandbox.write(
        "known.yaml",
        before.replacen("\n- ", "\n<<<<<<< ours\n- ", 1) + "=======\n>>>>>>> theirs\n",
    );
    sandbox.run("lab --write-baseline known.yaml");
    assert_eq!(sandbox.read("known.yaml"), before);
    let run = sandbox.run(". --baseline known.yaml --report json=known.yaml");
    assert!(
        run.code == 2 && run.stderr.contains("would be lost"),
        "{}",
        run.stderr
    );
}

#[test]
fn an_entry_survives_moved_lines_new_items_and_another_working_folder() {
    for is_in_git in [false, true] {
        let sandbox = recorded();
        if is_in_git {
            sandbox.commit();
        }
        let item = "          - name: enable-admission";
        let moved = edited(
            &faulty(),
            item,
            &format!("          - {{name: v, value: '2'}}\n{item}"),
        );
        sandbox.write("clusters/edge.yaml", format!("# a note\n\n{moved}"));
        sandbox.write(".capilint.yaml", "baseline: known.yaml\n");
        let run = Run::of(
            sandbox
                .command(BINARY)
                .current_dir(sandbox.path("clusters"))
                .arg("edge.yaml"),
        );
        assert_eq!(run.code, 0, "{}", run.stdout);
        assert!(run.stdout.contains("2 in the baseline"), "{}", run.stdout);
        assert_eq!(sandbox.findings(". --no-baseline").len(), 2);
    }
}

#[test]
fn another_fault_in_the_same_place_is_reported() {
    let sandbox = recorded();
    for (old, new, rule) in [
        ("replicas: 4", "replicas: 6", "etcd-quorum"),
        ("event-tll", "event-tl", "unknown-flag"),
    ] {
        sandbox.write("clusters/edge.yaml", edited(&faulty(), old, new));
        let expected = vec![format!("clusters/edge.yaml error {rule}")];
        assert_eq!(
            outcome(&sandbox, ". --baseline known.yaml"),
            (expected, [1, 1])
        );
    }
    sandbox.write("clusters/edge.yaml", faulty());
    sandbox.write("other/edge.yaml", faulty());
    assert_eq!(sandbox.findings(". --baseline known.yaml").len(), 2);
}

#[test]
fn only_what_was_checked_counts_as_mended_or_is_rewritten() {
    let sandbox = recorded();
    sandbox.write("lab/edge.yaml", healthy("cluster-v1beta2.yaml"));
    assert_eq!(
        outcome(&sandbox, "lab --baseline known.yaml"),
        (vec![], [0, 0])
    );
    assert_eq!(
        outcome(&sandbox, ". --baseline known.yaml --ignore etcd-quorum"),
        (vec![], [1, 0])
    );
    let before = sandbox.read("known.yaml");
    sandbox.run("lab --write-baseline known.yaml");
    assert_eq!(sandbox.read("known.yaml"), before);

    std::fs::remove_file(sandbox.path("clusters/edge.yaml")).unwrap();
    assert!(
        sandbox
            .run(". --baseline known.yaml")
            .stdout
            .contains("2 findings of the baseline")
    );
    sandbox.run(". --write-baseline known.yaml");
    assert_eq!(
        outcome(&sandbox, ". --baseline known.yaml"),
        (vec![], [0, 0])
    );
}

#[test]
fn a_missing_broken_or_newer_baseline_is_refused_and_no_other_file_is_replaced() {
    let sandbox = recorded();
    let conflict = sandbox.read("known.yaml") + "<<<<<<< HEAD\n";
    sandbox
        .write("known.yaml", conflict)
        .write("newer.yaml", "version: 3\n");
    for (arguments, message) in [
        (
            "--baseline missing.yaml",
            "cannot read the baseline missing.yaml",
        ),
        ("--baseline known.yaml", "a merge has broken it"),
        ("--baseline newer.yaml", "needs a newer capilint"),
        ("--write-baseline clusters/edge.yaml", "is not a baseline"),
        (
            "missing --write-baseline new.yaml",
            "new.yaml was not written",
        ),
    ] {
        let run = sandbox.run(&format!("clusters {arguments}"));
        assert!(
            run.code == 2 && run.stderr.contains(message),
            "{arguments}: {}",
            run.stderr
        );
    }
    assert_eq!(sandbox.read("clusters/edge.yaml"), faulty());
    assert_eq!(sandbox.run("clusters --write-baseline known.yaml").code, 0);
}

#[test]
fn a_first_version_entry_outlives_the_rewording_of_its_message() {
    let cluster = "apiVersion: cluster.x-k8s.io/v1alpha4\nkind: Cluster\nmetadata: {name: old}\n";
    let known = "version: 1\nfindings:\n- {file: \"old.yaml\", object: \"Cluster/old\", path: \"apiVersion\", \
        rule: \"api-version\", severity: error, fault: \"44d224b6c5995229\"}\n";
    let sandbox = Sandbox::with("old.yaml", cluster);
    sandbox.write("known", known);
    assert_eq!(outcome(&sandbox, ". --baseline known"), (vec![], [1, 0]));
}
