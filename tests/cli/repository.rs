//! Faults between files: what a run must see for them, suppression, and the plan's add-ons.

use crate::sandbox::{Sandbox, edited};

const CLUSTER: &str = "\
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: north, namespace: shop, labels: {logs: vector}}
spec:
  topology: {classRef: {name: basic}, version: v1.33.2}
";

const PROXY: &str = "\
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: logs, namespace: shop}
spec:
  clusterSelector: {matchLabels: {logs: vector}}
  repoURL: https://charts.example.com
  chartName: vector
";

fn committed() -> Sandbox {
    let sandbox = Sandbox::with("shops/north.yaml", CLUSTER);
    sandbox.write("shops/south.yaml", edited(CLUSTER, "north", "south"));
    sandbox.write("add-ons/logs.yaml", PROXY);
    sandbox.git("init").commit();
    sandbox
}

#[test]
fn an_absence_is_reported_only_with_the_whole_repository_in_view() {
    let sandbox = committed();
    sandbox.write(
        "add-ons/logs.yaml",
        edited(PROXY, "logs: vector", "logs: vectro"),
    );
    assert_eq!(
        sandbox.findings("."),
        ["add-ons/logs.yaml warning add-on-selector"]
    );
    // The Cluster that it selects is out of sight here.
    sandbox.write(
        "shops/west.yaml",
        edited(&edited(CLUSTER, "north", "west"), "vector", "vectro"),
    );
    assert!(
        sandbox
            .findings("add-ons/logs.yaml shops/north.yaml")
            .is_empty()
    );
}

#[test]
fn an_overlay_may_waive_a_finding_between_files() {
    let sandbox = Sandbox::with("base/north.yaml", CLUSTER);
    sandbox.write(
        "base/logs.yaml",
        edited(PROXY, "logs: vector", "logs: vectro"),
    );
    sandbox.write(
        "base/kustomization.yaml",
        "resources: [north.yaml, logs.yaml]\n",
    );
    assert_eq!(
        sandbox.findings("."),
        ["base/logs.yaml warning add-on-selector"]
    );
    let overlay = "resources: [../base]\ncommonAnnotations: {capilint/ignore: add-on-selector}\n";
    sandbox.write("site/kustomization.yaml", overlay);
    assert!(sandbox.findings(".").is_empty());
}

#[test]
fn one_changed_file_shows_that_a_chart_is_uninstalled() {
    let sandbox = committed();
    sandbox.write(
        "shops/north.yaml",
        edited(CLUSTER, "logs: vector", "tier: gold"),
    );
    assert_eq!(
        sandbox.findings("shops/north.yaml --base HEAD"),
        ["shops/north.yaml warning deletion"]
    );
    sandbox.write("shops/north.yaml", CLUSTER);
    sandbox.write(
        "add-ons/logs.yaml",
        edited(PROXY, "logs: vector", "logs: fluent"),
    );
    assert_eq!(
        sandbox.findings("add-ons/logs.yaml --base HEAD"),
        ["add-ons/logs.yaml warning deletion"]
    );
}

#[test]
fn a_plan_lists_each_release_that_is_uninstalled() {
    let sandbox = committed();
    sandbox.git("mv add-ons/logs.yaml add-ons/moved.yaml");
    assert_eq!(
        sandbox.run("plan . --base HEAD -o json").json()["uninstalled"],
        serde_json::json!([])
    );
    sandbox.git("rm -f add-ons/moved.yaml");
    let plan = sandbox.run("plan . --base HEAD -o json").json();
    let lost = plan["uninstalled"].as_array().unwrap().iter();
    let lost: Vec<_> = lost.map(|it| [&it["add_on"], &it["cluster"]]).collect();
    assert_eq!(lost, [["logs", "north"], ["logs", "south"]]);
    for format in ["text", "markdown"] {
        let text = sandbox
            .run(&format!("plan . --base HEAD -o {format}"))
            .stdout;
        assert!(
            text.contains("uninstalled from 2 running clusters"),
            "{text}"
        );
        assert!(
            text.contains("no machine changes, 2 add-on releases uninstalled"),
            "{text}"
        );
    }
}

#[test]
fn an_endpoint_is_shared_only_by_clusters_that_run_together() {
    let at = |name: &str, host: &str| {
        format!(
            "{}  controlPlaneEndpoint: {{host: {host}, port: 6443}}\n",
            edited(CLUSTER, "north", name)
        )
    };
    let warnings = |sandbox: &Sandbox| sandbox.findings(". --select shared-endpoint").len();
    for (north, south, host, wanted) in [
        ("shops/north.yaml", "shops/south.yaml", "192.0.2.9", 2),
        (
            "eu/north/cluster.yaml",
            "us/cluster-south.yaml",
            "api.example.com",
            2,
        ),
        (
            "shops/north.yaml",
            "shops/south.yaml",
            "api.cluster.local",
            0,
        ),
        (
            "flavours/calico.yaml",
            "flavours/cilium.yaml",
            "192.0.2.9",
            0,
        ),
        ("step-1/cluster.yaml", "step-2/cluster.yaml", "192.0.2.9", 0),
        ("shops/north.yaml", "docs/example.yaml", "192.0.2.9", 0),
    ] {
        let sandbox = Sandbox::with(north, at("north", host));
        sandbox.write(south, at("south", host));
        assert_eq!(warnings(&sandbox), wanted, "{south} {host}");
    }
    for (site, wanted) in [("hub", 2), ("lab", 0)] {
        let sandbox = Sandbox::with("sites/hub/a.yaml", at("north", "192.0.2.9"));
        sandbox.write(&format!("sites/{site}/b.yaml"), at("south", "192.0.2.9"));
        crate::applied::bootstrap(&sandbox, "hub");
        crate::applied::bootstrap(&sandbox, site);
        sandbox.commit();
        assert_eq!(warnings(&sandbox), wanted, "{site}");
    }
}
