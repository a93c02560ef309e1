//! `capilint plan`: what it lists for each kind of edit, and how it shows it.

use serde_json::Value;

use crate::sandbox::{Sandbox, edited, project};

fn manifest(name: &str) -> String {
    std::fs::read_to_string(project("testdata/plan").join(name)).unwrap()
}

/// A repository with one plain Cluster, and five that share a class.
fn fleet() -> Sandbox {
    let sandbox = Sandbox::with("classes/standard.yaml", manifest("class.yaml"));
    sandbox.write("clusters/edge.yaml", manifest("plain.yaml"));
    for number in 1..=5 {
        let text = manifest("topology.yaml").replace("shop", &format!("shop-{number}"));
        sandbox.write(&format!("clusters/shop-{number}.yaml"), text);
    }
    sandbox.commit();
    sandbox
}

fn edit(sandbox: &Sandbox, name: &str, old: &str, new: &str) {
    sandbox.write(name, edited(&sandbox.read(name), old, new));
}

/// Each change as `cluster part action machines`, with the place of its first reason.
fn changes(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let run = sandbox.run(&format!("plan -o json {arguments}"));
    assert_eq!(run.code, 0, "{}", run.stderr);
    let text = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
    let row = |change: &Value| {
        let part = change["name"]
            .as_str()
            .map_or(text(&change["part"]), str::to_owned);
        let [cluster, action, machines] =
            ["cluster", "action", "machines"].map(|key| text(&change[key]));
        format!(
            "{cluster} {part} {action} {machines} at {}",
            text(&change["reasons"][0]["path"])
        )
    };
    run.json()["changes"]
        .as_array()
        .unwrap()
        .iter()
        .map(row)
        .collect()
}

#[test]
fn each_edit_has_its_effect_and_its_line() {
    const SPEC: &str = "spec.kubeadmConfigSpec";
    const ENTRY: &str = "spec.topology.workers.machineDeployments";
    let sandbox = fleet();
    for (file, old, new, wanted) in [
        (
            "edge",
            "Welcome",
            "Hello",
            format!("edge control-plane replace 3 at {SPEC}.files[0].content"),
        ),
        (
            "edge",
            "replicas: 3",
            "replicas: 3\n  rollout: {before: {certificatesExpiryDays: 30}}",
            "edge control-plane unknown null at spec.rollout.before.certificatesExpiryDays".into(),
        ),
        ("edge", "v1.12.1", "v1.12.2", String::new()),
        (
            "edge",
            "[preflight]",
            "[]",
            format!("edge control-plane replace 1 at {SPEC}.initConfiguration.skipPhases"),
        ),
        ("edge", "version: v1.33.4", "version: 1.33.4", String::new()),
        (
            "edge",
            "version: v1.33.4",
            "version: ${VERSION}",
            "edge control-plane unknown null at spec.version".into(),
        ),
        (
            "edge",
            "  replicas: 4\n",
            "",
            "edge edge-apps scale 3 at spec.replicas".into(),
        ),
        (
            "edge",
            "replicas: 4",
            "replicas: 4\n  rollout: {after: \"2020-01-01T00:00:00Z\"}",
            "edge edge-apps replace 4 at spec.rollout.after".into(),
        ),
        (
            "edge",
            "replicas: 4",
            "replicas: 4\n  rollout: {after: \"2999-01-01T00:00:00Z\"}",
            String::new(),
        ),
        (
            "edge",
            "name: small}",
            "name: large}",
            "edge edge-apps replace 4 at spec.template.spec.infrastructureRef.name".into(),
        ),
        (
            "shop-1",
            "value: north",
            "value: south",
            "shop-1 apps replace 2 at spec.topology.variables[0].value".into(),
        ),
        (
            "shop-1",
            "replicas: 2",
            "replicas: 5",
            format!("shop-1 apps scale 3 at {ENTRY}[0].replicas"),
        ),
        (
            "shop-1",
            "replicas: 2",
            "replicas: 2\n          failureDomain: b",
            format!("shop-1 apps replace 2 at {ENTRY}[0].failureDomain"),
        ),
    ] {
        let name = format!("clusters/{file}.yaml");
        edit(&sandbox, &name, old, new);
        assert_eq!(
            changes(&sandbox, ". --base HEAD").join("; "),
            wanted,
            "{new}"
        );
        sandbox.git("checkout -q .");
    }
}

#[test]
fn a_class_that_is_given_alone_is_followed_to_its_clusters() {
    let sandbox = fleet();
    sandbox.write("old.txt", manifest("class.yaml"));
    edit(&sandbox, "classes/standard.yaml", "zone={{", "region={{");
    edit(&sandbox, "clusters/edge.yaml", "Welcome", "Hello");
    for old_state in ["--base HEAD", "--previous old.txt"] {
        let text = sandbox
            .run(&format!("plan classes/standard.yaml {old_state}"))
            .stdout;
        let lines: Vec<&str> = text.lines().map(str::trim).collect();
        assert!(
            lines[0].starts_with(
                "5 clusters  replace  5 pools, 10 machines: class standard, patch zone: "
            ),
            "{text}"
        );
        assert!(lines[0].ends_with("(classes/standard.yaml:37)"), "{text}");
        assert_eq!(lines[1], "in shop-1, shop-2, shop-3, shop-4, shop-5");
        assert_eq!(lines.len(), 3, "{text}");
    }
}

#[test]
fn a_base_is_followed_through_each_overlay() {
    let sandbox = Sandbox::with("base/cluster.yaml", manifest("plain.yaml"));
    sandbox.write("base/kustomization.yaml", "resources: [cluster.yaml]\n");
    sandbox.write(
        "dev/kustomization.yaml",
        "namespace: dev\nresources: [../base]\n",
    );
    let pinned = "patches:\n- target: {kind: MachineDeployment}\n  patch: |\n    - {op: add, path: /spec/replicas, value: 9}\n";
    sandbox.write(
        "prod/kustomization.yaml",
        format!("namespace: prod\nresources: [../base]\n{pinned}"),
    );
    sandbox.commit();
    edit(&sandbox, "base/cluster.yaml", "replicas: 4", "replicas: 6");
    let text = sandbox.run("plan base/cluster.yaml --base HEAD").stdout;
    assert!(
        text.starts_with("edge  scale    pool edge-apps: from 4 to 6 (base/cluster.yaml:"),
        "{text}"
    );
    assert!(
        text.ends_with(")\n1 machine group scaled, 1 cluster untouched\n"),
        "{text}"
    );
}

#[test]
fn a_deleted_file_counts_and_a_moved_one_does_not() {
    let sandbox = fleet();
    sandbox.git("rm -q clusters/edge.yaml");
    sandbox.git("mv clusters/shop-1.yaml clusters/first.yaml");
    sandbox.git("mv clusters/shop-2.yaml classes/second.yaml");
    assert_eq!(
        changes(&sandbox, "clusters --base HEAD"),
        ["edge cluster delete 7 at metadata.name"]
    );
    assert_eq!(
        changes(&sandbox, "clusters/shop-3.yaml --base HEAD"),
        [""; 0]
    );
    assert_eq!(
        sandbox.findings("clusters --base HEAD"),
        ["HEAD:clusters/edge.yaml warning deletion"]
    );
}

#[test]
fn a_file_that_its_kustomization_drops_is_deleted() {
    let sandbox = fleet();
    sandbox
        .write(
            "clusters/kustomization.yaml",
            "resources: [edge.yaml, shop-1.yaml]\n",
        )
        .commit();
    edit(&sandbox, "clusters/kustomization.yaml", "edge.yaml, ", "");
    for paths in [".", "clusters/kustomization.yaml"] {
        assert_eq!(
            changes(&sandbox, &format!("{paths} --base HEAD")),
            ["edge cluster delete 7 at metadata.name"]
        );
    }
}

#[test]
fn flux_variables_and_a_removed_flux_kustomization_count() {
    let sandbox = Sandbox::with(
        "base/edge.yaml",
        edited(&manifest("plain.yaml"), "replicas: 4", "replicas: ${PODS}"),
    );
    let flux = std::fs::read_to_string(project("testdata/migrate/flux/site.yaml")).unwrap();
    sandbox.write("flux.yaml", flux).commit();
    edit(&sandbox, "flux.yaml", "\"99\"", "\"90\"");
    let rows = changes(&sandbox, ". --base HEAD");
    assert!(
        rows.len() == 1 && rows[0].starts_with("edge edge-apps scale 9 "),
        "{rows:?}"
    );
    sandbox.git("rm -qf flux.yaml");
    assert_eq!(
        changes(&sandbox, ". --base HEAD"),
        ["edge cluster delete 102 at metadata.name"]
    );
}

#[test]
fn a_dump_deletes_nothing_and_old_manifests_do() {
    let sandbox = Sandbox::with("new.yaml", manifest("topology.yaml"));
    let old = format!(
        "{}---\n{}",
        manifest("topology.yaml"),
        manifest("plain.yaml")
    );
    sandbox.write("old.yaml", &old);
    assert_eq!(
        changes(&sandbox, "new.yaml --previous old.yaml"),
        ["edge cluster delete 7 at metadata.name"]
    );
    sandbox.write(
        "old.yaml",
        old.replace("\nmetadata:\n", "\nmetadata:\n  uid: 4f1c\n"),
    );
    assert_eq!(changes(&sandbox, "new.yaml --previous old.yaml"), [""; 0]);
}

#[test]
fn a_file_that_cannot_be_read_is_unknown_and_exits_1() {
    let sandbox = fleet();
    edit(
        &sandbox,
        "clusters/shop-1.yaml",
        "replicas: 2",
        "replicas: [2",
    );
    let run = sandbox.run("plan . --base HEAD");
    assert!(run.stdout.starts_with("shop-1  unknown"), "{}", run.stdout);
    assert!(
        run.code == 1 && run.stderr.contains("cannot read clusters/shop-1.yaml:"),
        "{}",
        run.stderr
    );
    assert_eq!(sandbox.run("plan .").code, 2);
    assert_eq!(sandbox.run(". -o markdown").code, 2);
}

#[test]
fn a_template_is_counted_as_not_compared() {
    let sandbox = fleet();
    sandbox.write("chart/Chart.yaml", "name: chart\n");
    sandbox.write(
        "chart/templates/a.yaml",
        manifest("topology.yaml").replace("shop", "{{ .Values.name }}"),
    );
    let text = sandbox.run("plan . --base HEAD").stdout;
    assert!(
        text.contains("chart/templates/a.yaml: it belongs to a template that nothing here deploys")
            && !text.contains("no machine changes"),
        "{text}"
    );
}

#[test]
fn markdown_has_deletions_first_and_shows_no_content_or_markup() {
    let sandbox = fleet();
    edit(&sandbox, "clusters/edge.yaml", "Welcome", "hunter2");
    edit(
        &sandbox,
        "clusters/shop-5.yaml",
        "name: shop-5",
        "name: \"a|b`<img>@all\"",
    );
    let text = sandbox.run("plan . --base HEAD -o markdown").stdout;
    let rows: Vec<&str> = text.lines().filter(|line| line.starts_with("| ")).collect();
    assert!(
        rows[1].starts_with("| **delete** | `shop-5` | `the whole Cluster, 5 machines` |"),
        "{text}"
    );
    assert!(
        rows[2].contains("`files[/etc/motd].content changed`"),
        "{text}"
    );
    assert!(
        rows[3].starts_with("| create | `` a\\|b`<img>@all `` |"),
        "{text}"
    );
    assert!(!text.contains("hunter2"));
}

#[test]
fn a_commands_name_is_the_command_beside_a_folder_of_that_name() {
    let sandbox = Sandbox::with("plan/a.yaml", crate::sandbox::even_cluster());
    assert!(sandbox.run("plan").stderr.contains("needs the old state"));
    assert_eq!(
        sandbox.findings("./plan"),
        ["plan/a.yaml error etcd-quorum"]
    );
}

#[test]
fn a_hosted_control_plane_scales_pods_and_another_replaces_its_machines() {
    let cluster = |name: &str, kind: &str, version: &str, spec: &str| {
        let group = "controlplane.cluster.x-k8s.io";
        format!(
            "apiVersion: cluster.x-k8s.io/v1beta2\nkind: Cluster\nmetadata: {{name: {name}}}\n\
             spec:\n  controlPlaneRef: {{apiGroup: {group}, kind: {kind}, name: {name}}}\n---\n\
             apiVersion: {group}/{version}\nkind: {kind}\nmetadata: {{name: {name}}}\n\
             spec:\n  version: v1.33.2\n  replicas: 3\n  {spec}\n"
        )
    };
    let machines =
        "machineTemplate: {infrastructureTemplate: {kind: LXCMachineTemplate, name: one}}";
    let hosted = cluster("pods", "KamajiControlPlane", "v1alpha2", "");
    let sandbox = Sandbox::with("pods.yaml", hosted);
    sandbox.write(
        "nodes.yaml",
        cluster("nodes", "CK8sControlPlane", "v1beta2", machines),
    );
    sandbox.commit();
    edit(&sandbox, "pods.yaml", "replicas: 3", "replicas: 5");
    edit(&sandbox, "nodes.yaml", "name: one", "name: two");
    assert_eq!(
        changes(&sandbox, "--base HEAD"),
        ["nodes control-plane replace 3 at spec.machineTemplate.infrastructureTemplate.name"]
    );
    let listed = sandbox.run("get clusters -o json").json();
    assert_eq!(listed["clusters"][1]["control_plane"]["replicas"], 5);
}
