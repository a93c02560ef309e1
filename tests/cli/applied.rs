//! Who applies what: deletions as Flux makes them, what a plan owns up to, the hook, and `get clusters`.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, edited, findings_in, project};

pub fn cluster(name: &str) -> String {
    let text = std::fs::read_to_string(project("testdata/plan/plain.yaml")).unwrap();
    text.replace("edge", name)
}

pub fn kustomization(name: &str, path: &str, settings: &str) -> String {
    format!(
        "---\napiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\n\
         metadata: {{name: {name}, namespace: flux-system}}\n\
         spec: {{path: ./{path}, sourceRef: {{kind: GitRepository, name: flux-system}}, {settings}}}\n"
    )
}

pub fn bootstrap(sandbox: &Sandbox, site: &str) {
    let root = kustomization("flux-system", &format!("sites/{site}"), "prune: true");
    sandbox.write(&format!("sites/{site}/flux-system/sync.yaml"), root);
}

const SYNC: &str = "sites/hub/fleet.yaml";
const OAK: &str = "fleet/oak.yaml";

/// One management cluster, whose Kustomization `fleet` applies two Clusters.
fn hub(settings: &str) -> Sandbox {
    let sandbox = Sandbox::with(SYNC, kustomization("fleet", "fleet", settings));
    bootstrap(&sandbox, "hub");
    sandbox.write(OAK, cluster("oak"));
    sandbox
        .write("fleet/north/elm.yaml", cluster("elm"))
        .commit();
    sandbox
}

fn edit(sandbox: &Sandbox, name: &str, old: &str, new: &str) {
    sandbox.write(name, edited(&sandbox.read(name), old, new));
}

fn plan(sandbox: &Sandbox, paths: &str) -> Value {
    sandbox
        .run(&format!("plan {paths} --base HEAD -o json"))
        .json()
}

/// Such as `delete oak, held replace elm`.
fn outcome(sandbox: &Sandbox, paths: &str) -> String {
    let plan = plan(sandbox, paths);
    let mut rows = Vec::new();
    for (key, prefix) in [("changes", ""), ("held", "held ")] {
        for row in plan[key].as_array().unwrap() {
            let [action, cluster] = ["action", "cluster"].map(|key| row[key].as_str().unwrap());
            rows.push(format!("{prefix}{action} {cluster}"));
        }
    }
    rows.join(", ")
}

#[test]
fn a_kustomization_deletes_what_its_old_settings_say() {
    for (settings, if_a_file_goes, if_it_goes) in [
        ("prune: true", "delete oak", "delete elm, delete oak"),
        (
            "prune: false",
            "held delete oak",
            "held delete elm, held delete oak",
        ),
        (
            "prune: false, deletionPolicy: Delete",
            "held delete oak",
            "delete elm, delete oak",
        ),
        (
            "prune: true, deletionPolicy: Orphan",
            "delete oak",
            "held delete elm, held delete oak",
        ),
        (
            "prune: true, suspend: true",
            "held delete oak",
            "held delete elm, held delete oak",
        ),
    ] {
        let sandbox = hub(settings);
        sandbox.git("rm -q fleet/oak.yaml");
        assert_eq!(outcome(&sandbox, "."), if_a_file_goes, "{settings}");
        sandbox.git("reset -q --hard").write(SYNC, "");
        assert_eq!(outcome(&sandbox, SYNC), if_it_goes, "{settings}");
    }
}

#[test]
fn one_edit_of_the_kustomization_is_enough_to_see_its_deletions() {
    let sandbox = hub("prune: true");
    for (old, new, wanted) in [
        ("./fleet", "./fleet/north", "delete oak"),
        ("name: fleet", "name: tenants", "delete elm, delete oak"),
        (
            "prune: true",
            "prune: true, commonMetadata: {labels: {a: b}}",
            "",
        ),
        ("./fleet", "./flet", "held delete elm, held delete oak"),
        (
            "name: flux-system}, prune",
            "name: flux-system, prune",
            "unknown elm, unknown oak",
        ),
        ("./fleet", "'${folder}'", "unknown elm, unknown oak"),
    ] {
        edit(&sandbox, SYNC, old, new);
        assert_eq!(outcome(&sandbox, SYNC), wanted, "{new}");
        let findings = sandbox.findings(&format!("{SYNC} --base HEAD"));
        let warnings = findings.iter().filter(|found| found.ends_with("deletion"));
        let deleted = wanted.split(", ").filter(|row| row.starts_with("delete"));
        assert_eq!(warnings.count(), deleted.count(), "{new}");
        sandbox.git("checkout -q .");
    }
    sandbox.write(".sourceignore", "north/\n");
    assert_eq!(outcome(&sandbox, ".sourceignore"), "delete elm");
}

#[test]
fn a_mark_spares_a_cluster_but_not_from_its_namespace() {
    let sandbox = hub("prune: true, targetNamespace: fleet");
    let mark = "\nmetadata:\n  annotations: {kustomize.toolkit.fluxcd.io/prune: disabled}\n";
    sandbox.write(OAK, cluster("oak").replace("\nmetadata:\n", mark));
    let namespace = "apiVersion: v1\nkind: Namespace\nmetadata: {name: fleet}\n";
    sandbox
        .write("spaces/fleet.yaml", namespace)
        .write("spaces/README", "");
    sandbox
        .write(
            "sites/hub/spaces.yaml",
            kustomization("spaces", "spaces", "prune: true"),
        )
        .commit();
    sandbox.git("rm -q fleet/oak.yaml");
    assert_eq!(outcome(&sandbox, "."), "held delete oak");
    sandbox.write("spaces/fleet.yaml", "");
    assert_eq!(outcome(&sandbox, "."), "delete elm, delete oak");
}

#[test]
fn a_kustomization_that_its_parent_drops_takes_its_clusters_along() {
    let sandbox = hub("prune: true");
    let list = "sites/hub/kustomization.yaml";
    sandbox
        .write(list, "resources: [flux-system/sync.yaml, fleet.yaml]\n")
        .commit();
    edit(&sandbox, list, ", fleet.yaml", "");
    assert_eq!(outcome(&sandbox, list), "delete elm, delete oak");
    sandbox.commit();
    edit(&sandbox, list, "]", ", fleet.yaml]");
    assert_eq!(outcome(&sandbox, list), "create elm, create oak");
}

#[test]
fn force_turns_a_refusal_into_a_deletion() {
    let sandbox = hub("prune: true, force: true");
    edit(&sandbox, OAK, "version: v1.33.4", "version: v1.35.1");
    assert_eq!(outcome(&sandbox, "."), "delete oak");
    let report = sandbox.report(". --base HEAD --select version-change");
    let message = findings_in(&report)[0]["message"].as_str().unwrap();
    assert!(
        message.contains("deletes the KubeadmControlPlane"),
        "{message}"
    );
}

#[test]
fn a_plan_lists_what_is_refused_unseen_or_waiting() {
    let sandbox = hub("prune: true");
    edit(
        &sandbox,
        "fleet/north/elm.yaml",
        "replicas: 3",
        "replicas: 2",
    );
    edit(
        &sandbox,
        OAK,
        "replicas: 4",
        "replicas: 4\n  rollout: {strategy: {type: OnDelete}}",
    );
    sandbox
        .write(
            "far/kustomization.yaml",
            "resources: ['https://git.example.com/a/b?ref=v1']\n",
        )
        .commit();
    assert!(
        sandbox
            .run("plan . --base HEAD")
            .stdout
            .starts_with("no machine changes")
    );

    edit(&sandbox, "far/kustomization.yaml", "v1", "v2");
    edit(&sandbox, OAK, "name: small}", "name: large}");
    edit(&sandbox, OAK, "replicas: 4", "replicas: 5");
    sandbox.write(
        "fleet/ash.yaml",
        edited(&cluster("ash"), "replicas: 3", "replicas: 4")
            .replace("\nmetadata:\n", "\nmetadata:\n  namespace: shop\n"),
    );
    sandbox.write("drafts/yew.yaml", cluster("yew"));
    assert_eq!(
        outcome(&sandbox, "."),
        "scale oak, create ash, held replace oak, held create yew"
    );
    let plan = plan(&sandbox, ".");
    assert_eq!(plan["refused"].as_array().unwrap().len(), 1, "{plan}");
    assert_eq!(plan["refused"][0]["file"], "fleet/ash.yaml");
    assert_eq!(plan["not_compared"][0]["file"], "far/kustomization.yaml");
    let comment = sandbox.run("plan . --base HEAD -o markdown").stdout;
    for words in [
        "etcd-quorum",
        "remote base",
        "OnDelete",
        "nothing in the repository applies it",
    ] {
        assert!(comment.contains(words), "{words}: {comment}");
    }
}

#[test]
fn a_talos_control_plane_rolls_for_three_things_alone() {
    let text = "apiVersion: controlplane.cluster.x-k8s.io/v1alpha3\nkind: TalosControlPlane\nmetadata: {name: a}\nspec:\n  \
        replicas: 3\n  version: v1.33.1\n  rolloutStrategy: {type: RollingUpdate}\n  \
        infrastructureTemplate: {apiVersion: infrastructure.cluster.x-k8s.io/v1, kind: AcmeMachineTemplate, name: small}\n  \
        controlPlaneConfig:\n    init: {generateType: init}\n    controlplane: {generateType: controlplane, talosVersion: v1.10}\n";
    let sandbox = Sandbox::with("a.yaml", text);
    sandbox.commit();
    for (old, new, wanted) in [
        ("v1.10", "v1.11", "replace a"),
        ("name: small", "name: large", "replace a"),
        ("Type: init", "Type: none", ""),
        (
            "v1.33.1\n  rolloutStrategy: {type: RollingUpdate",
            "v1.33.2\n  rolloutStrategy: {type: OnDelete",
            "held replace a",
        ),
    ] {
        sandbox.write("a.yaml", edited(text, old, new));
        assert_eq!(outcome(&sandbox, "."), wanted, "{new}");
    }
}

#[test]
fn the_hook_sees_a_deleted_file_and_a_file_of_values() {
    let sandbox = hub("prune: true");
    sandbox.write(
        "lab/a.yaml",
        edited(&cluster("lab"), "replicas: 3", "replicas: ${COUNT}"),
    );
    sandbox
        .write(".capilint.yaml", "var-files: [lab.vars]\n")
        .write("lab.vars", "COUNT=3\n")
        .commit();
    assert_eq!(sandbox.findings("--hook"), [""; 0]);
    sandbox.git("rm -q fleet/oak.yaml");
    assert_eq!(
        sandbox.findings("--hook"),
        ["HEAD:fleet/oak.yaml warning deletion"]
    );
    sandbox
        .git("reset -q --hard")
        .write("lab.vars", "COUNT=2\n");
    assert_eq!(sandbox.findings("--hook"), ["lab/a.yaml error etcd-quorum"]);
}

#[test]
fn the_hook_reports_what_base_does_when_a_build_loses_its_last_cluster() {
    let agree = |sandbox: &Sandbox, deleted: &str, wanted: &str| {
        sandbox.git(&format!("rm -rq {deleted}"));
        for command in ["--hook", "--hook --base HEAD", ". --base HEAD"] {
            assert_eq!(sandbox.findings(command), [wanted], "{deleted}: {command}");
        }
        sandbox.git("reset -q --hard");
    };
    let sandbox = Sandbox::with(OAK, cluster("oak"));
    sandbox
        .write("fleet/kustomization.yaml", "resources: [oak.yaml]\n")
        .commit();
    agree(&sandbox, OAK, "HEAD:fleet/oak.yaml warning deletion");
    agree(&sandbox, "fleet", "HEAD:fleet/oak.yaml warning deletion");
    bootstrap(&sandbox, "hub");
    sandbox
        .write(SYNC, kustomization("fleet", "fleet", "prune: true"))
        .commit();
    agree(
        &sandbox,
        OAK,
        "fleet/kustomization.yaml error kustomize-build",
    );
    agree(&sandbox, "fleet", "sites/hub/fleet.yaml error flux-build");
}

#[test]
fn a_path_that_takes_in_several_bootstraps_fails_and_moves_no_cluster() {
    const LAB: &str = "sites/lab/flux-system/sync.yaml";
    let sandbox = hub("prune: true, targetNamespace: fleet");
    let at_the_top = kustomization("flux-system", "", "prune: true");
    for path in [
        "path: ./, ",
        "path: '', ",
        "path: null, ",
        "",
        "path: sites, ",
    ] {
        sandbox.write(LAB, edited(&at_the_top, "path: ./, ", path));
        assert_eq!(outcome(&sandbox, "."), "", "{path}");
        assert_eq!(sandbox.findings("."), [format!("{LAB} error flux-build")]);
    }
    sandbox.commit();
    bootstrap(&sandbox, "lab");
    assert_eq!(outcome(&sandbox, "."), "");
    sandbox.commit();

    sandbox.write(
        "sites/lab/apps.yaml",
        kustomization("apps", "", "prune: true"),
    );
    assert_eq!(outcome(&sandbox, "."), "");
    assert_eq!(
        sandbox.findings("."),
        ["sites/lab/apps.yaml error flux-build"]
    );
    sandbox.write("sites/lab/apps.yaml", "");
    sandbox.write("sites/hub/flux-system/sync.yaml", &at_the_top);
    assert_eq!(outcome(&sandbox, "."), "held delete elm, held delete oak");
}

#[test]
fn a_lone_bootstrap_may_start_at_the_top() {
    let sandbox = Sandbox::with(OAK, cluster("oak"));
    let root = kustomization("flux-system", "", "prune: true");
    sandbox.write("flux-system/sync.yaml", root).commit();
    sandbox
        .git("rm -q fleet/oak.yaml")
        .write("elm.yaml", cluster("elm"));
    assert_eq!(outcome(&sandbox, "."), "delete oak, create elm");
}

#[test]
fn each_site_has_its_own_copy_and_a_template_or_a_rendering_is_none() {
    let sandbox = hub("prune: true");
    bootstrap(&sandbox, "lab");
    sandbox.write(
        "sites/lab/fleet.yaml",
        kustomization("north", "fleet/north", "prune: true"),
    );
    sandbox.write("rendered/oak.yaml", cluster("oak"));
    sandbox.write(
        "template.yaml",
        cluster("${NAME}").replace("name: ${NAME}}", "name: '${NAME}'}"),
    );
    let listing = sandbox.run("get clusters . -o json").json();
    let clusters = listing["clusters"].as_array().unwrap();
    let places = clusters
        .iter()
        .map(|own| [&own["management"], &own["name"]]);
    assert_eq!(
        Vec::from_iter(places),
        [
            ["sites/hub", "elm"],
            ["sites/hub", "oak"],
            ["sites/lab", "elm"]
        ]
    );
    let elm = &clusters[2];
    assert_eq!(
        [&elm["file"], &elm["applied_by"]["name"]],
        ["fleet/north/elm.yaml", "north"]
    );
    assert_eq!(
        elm["control_plane"],
        json!({"kind": "KubeadmControlPlane", "version": "v1.33.4", "replicas": 3})
    );
    assert_eq!(
        elm["pools"],
        json!([{"name": "elm-apps", "version": "v1.33.4", "replicas": 4}])
    );
    let text = sandbox.run("get clusters fleet/oak.yaml").stdout;
    assert!(
        text.starts_with("NAMESPACE ") && text.lines().count() == 2,
        "{text}"
    );
}

#[test]
fn a_topology_is_listed_with_what_its_class_makes() {
    let folder = project("testdata/plan");
    let arguments = format!(
        "get clusters {} -o json",
        folder.join("topology.yaml").display()
    );
    let listing = Sandbox::new().run(&arguments).json();
    let cluster = &listing["clusters"][0];
    assert_eq!(
        [&cluster["class"], &cluster["control_plane"]["kind"]],
        ["standard", "KubeadmControlPlane"]
    );
    assert_eq!(cluster["pools"][0]["replicas"], 2);
}

#[test]
fn a_partial_clone_is_named_as_the_cause() {
    let sandbox = hub("prune: true");
    edit(&sandbox, OAK, "Welcome", "Hello");
    sandbox.commit().git("config uploadpack.allowFilter true");
    sandbox.git(&format!(
        "clone -q --filter=blob:none file://{} clone",
        sandbox.path("").display()
    ));
    let run = sandbox.run("clone --base HEAD~1");
    assert!(
        run.code == 2 && run.stderr.contains("partial (blobless) clone"),
        "{}",
        run.stderr
    );
}
