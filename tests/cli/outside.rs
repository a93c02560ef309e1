//! What kustomize would fetch or run is counted, where the build has to do with Cluster API.

use crate::sandbox::{Sandbox, healthy};

const REMOTE: &str = "resources:\n- https://example.com/fleet//base?ref=v1\n";

/// The lines of `-v` on such entries.
fn skipped(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let run = sandbox.run(&format!("-v --allow-empty {arguments}"));
    let lines = run.stdout.lines().chain(run.stderr.lines());
    lines
        .filter(|line| line.starts_with("skipped") && line.ends_with(" a kustomization"))
        .map(str::to_owned)
        .collect()
}

#[test]
fn each_entry_is_named_once_and_without_its_credentials() {
    let sandbox = Sandbox::with("base/v1.2/cluster.yaml", healthy("cluster-v1beta2.yaml"));
    sandbox.write(
        "base/kustomization.yaml",
        "resources:
- v1.2/cluster.yaml
- https://bot:hunter2@example.com/pools//gpu?token=hunter2
- https://bot:hunter?2@example.com/pools//cpu
helmCharts:
- {name: workers, repo: 'https://example.com/charts'}
generators: [secrets.yaml]
",
    );
    for site in ["east", "west"] {
        let overlay = format!("resources: [../base]\nnamespace: {site}\n");
        sandbox.write(&format!("{site}/kustomization.yaml"), overlay);
    }
    for arguments in [".", "-k east"] {
        assert_eq!(
            skipped(&sandbox, arguments),
            [
                "skipped base/kustomization.yaml:3 base example.com/pools//gpu: remote base of a kustomization",
                "skipped base/kustomization.yaml:4: remote base of a kustomization",
                "skipped base/kustomization.yaml:6 chart workers: chart in a kustomization",
                "skipped base/kustomization.yaml:7: generator plugin of a kustomization",
            ]
        );
    }
    let summary = sandbox.run(".").stdout;
    assert!(summary.contains("remote base of a kustomization: 2"));
}

#[test]
fn a_build_is_ours_by_its_patches_or_by_the_name_of_its_entry() {
    let patch = |target: &str| {
        format!(
            "{REMOTE}patches:\n- target: {target}\n  patch: '[{{op: remove, path: /spec/a}}]'\n"
        )
    };
    for (kustomization, count) in [
        (patch("{kind: MachineDeployment}"), 1),
        (patch("{group: infrastructure.cluster.x-k8s.io}"), 1),
        (patch("{group: postgresql.cnpg.io, kind: Cluster}"), 0),
        (patch("{kind: Deployment}"), 0),
        (REMOTE.to_owned(), 0),
        ("components: [example.com/team/capi-pools/gpu]".into(), 1),
        ("resources: [example.com/team/capital/app]".into(), 0),
        ("helmCharts: [{name: cluster-api-aws}]".into(), 1),
        ("helmCharts: [{name: redis}]".into(), 0),
    ] {
        let sandbox = Sandbox::with("app/kustomization.yaml", &kustomization);
        sandbox.write("cluster.yaml", healthy("cluster-v1beta2.yaml"));
        assert_eq!(skipped(&sandbox, ".").len(), count, "{kustomization}");
    }
}

#[test]
fn an_overlay_with_our_objects_makes_its_remote_base_count() {
    let sandbox = Sandbox::with("base/kustomization.yaml", REMOTE);
    sandbox
        .write("site/kustomization.yaml", "resources: [../base, a.yaml]")
        .write("site/a.yaml", healthy("cluster-v1beta2.yaml"));
    assert_eq!(skipped(&sandbox, ".").len(), 1);
}

#[test]
fn a_chart_of_ours_beside_the_kustomization_counts() {
    let sandbox = Sandbox::with(
        "kustomization.yaml",
        "helmCharts: [{name: site}, {name: web}]",
    );
    for (name, template) in [
        ("site", healthy("cluster-v1beta2.yaml")),
        ("web", "apiVersion: v1\nkind: Service\n".to_owned()),
    ] {
        let chart = format!("apiVersion: v2\nname: {name}\nversion: 1.0.0\n");
        sandbox
            .write(&format!("charts/{name}/Chart.yaml"), chart)
            .write(&format!("charts/{name}/templates/all.yaml"), template);
    }
    assert_eq!(
        skipped(&sandbox, "."),
        ["skipped kustomization.yaml:1 chart site: chart in a kustomization"]
    );
}
