//! `capilint upgrade`: only what is new, under the release that brings it.

use crate::sandbox::{Sandbox, edited, findings_in, project};

/// Two Clusters at 1.33 whose class passes a flag that 1.35 removes, and a plain one with a fault today.
fn fleet() -> Sandbox {
    let manifest =
        |name: &str| std::fs::read_to_string(project("testdata/plan").join(name)).unwrap();
    let class = edited(
        &manifest("class.yaml"),
        "name: max-pods",
        "name: pod-infra-container-image",
    );
    let sandbox = Sandbox::with("class.yaml", class);
    for name in ["north", "south"] {
        sandbox.write(
            &format!("{name}.yaml"),
            manifest("topology.yaml").replace("shop", name),
        );
    }
    sandbox.write(
        "edge.yaml",
        edited(&manifest("plain.yaml"), "replicas: 3", "replicas: 4"),
    );
    sandbox
}

#[test]
fn a_finding_has_the_first_release_that_brings_it() {
    let sandbox = fleet();
    let before = sandbox.read("class.yaml");
    let run = sandbox.run("upgrade . --to 1.36 -o json");
    assert_eq!(run.findings(), ["class.yaml error unknown-flag"]);
    assert_eq!(
        (run.code, &findings_in(&run.json())[0]["release"]),
        (1, &"1.35".into())
    );
    assert_eq!(sandbox.run("upgrade . --to 1.34").code, 0);
    assert_eq!(sandbox.run("upgrade . --to 1.99").code, 2);
    assert_eq!(sandbox.read("class.yaml"), before);
}

#[test]
fn the_text_groups_by_release_and_cause_and_counts_clusters() {
    let text = fleet()
        .run("upgrade . --to 1.35 --capi-version 1.11")
        .stdout;
    let lines: Vec<&str> = text
        .lines()
        .filter(|line| !line.contains("help: "))
        .collect();
    let starts = [
        "Kubernetes 1.34 (supported from Cluster API 1.11.1)",
        "  nothing new",
        "Kubernetes 1.35 (supported from Cluster API 1.12.1)",
        "  error[unknown-flag]: ",
        "    2 clusters: class.yaml:",
        "  warning[kubernetes-support]: Cluster API 1.11 supports Kubernetes up to 1.34",
        "    3 clusters: edge.yaml:",
        "1 error and 3 warnings on the way to 1.35, in 3 clusters",
    ];
    assert_eq!(lines.len(), starts.len(), "{text}");
    for (line, start) in lines.iter().zip(starts) {
        assert!(line.starts_with(start), "{text}");
    }
}

const PROVIDERS: &str = "\
apiVersion: operator.cluster.x-k8s.io/v1alpha2
kind: CoreProvider
metadata: {name: cluster-api, namespace: capi}
spec:
  version: v1.10.4
  manager:
    featureGates: {ClusterResourceSet: true}
---
apiVersion: operator.cluster.x-k8s.io/v1alpha2
kind: InfrastructureProvider
metadata: {name: vsphere, namespace: capi}
spec:
  version: v1.14.0
";

fn rules_and_releases(sandbox: &Sandbox, to: &str) -> Vec<String> {
    let report = sandbox.run(&format!("upgrade . --to {to} -o json")).json();
    let describe =
        |it: &serde_json::Value| format!("{} {}", it["rule"], it["release"]).replace('"', "");
    findings_in(&report).iter().map(describe).collect()
}

#[test]
fn a_release_of_cluster_api_or_of_a_provider_is_a_goal_too() {
    let sandbox = Sandbox::with("providers.yaml", PROVIDERS);
    assert!(rules_and_releases(&sandbox, "cluster-api:1.11").is_empty());
    assert_eq!(
        rules_and_releases(&sandbox, "cluster-api:1.16"),
        ["provider-gate 1.12", "provider-release 1.16"]
    );
    assert_eq!(
        rules_and_releases(&sandbox, "vsphere:1.16"),
        ["provider-release 1.16"]
    );
    let text = sandbox.run("upgrade . --to cluster-api:1.14").stdout;
    assert!(
        text.starts_with("Cluster API 1.11\n  nothing new\n"),
        "{text}"
    );
    assert!(text.contains("so stop at 1.13 first"), "{text}");
}

#[test]
fn a_goal_that_is_not_known_is_a_usage_error() {
    let sandbox = Sandbox::with("providers.yaml", PROVIDERS);
    for (to, help) in [
        ("1.13", "write `cluster-api:1.13`"),
        ("cluster-api:1.40", "from 1.7 to 1.16"),
        ("vspere:1.16", "write `vsphere`"),
        ("aws:9.9", "2.11, not 9.9"),
        ("aws:new", "not a version"),
    ] {
        let run = sandbox.run(&format!("upgrade . --to {to}"));
        assert!(
            run.code == 2 && run.stderr.contains(help),
            "{to}: {}",
            run.stderr
        );
    }
}
