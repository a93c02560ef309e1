//! Suppression comments and annotations. Every release must go on reading these forms.

use crate::sandbox::{Sandbox, edited, even_cluster, healthy};

const NAME: &str = "  name: edge-control-plane\n  namespace: fleet\n";

#[test]
fn each_form_suppresses_and_is_counted() {
    for (old, new) in [
        (
            "replicas: 4",
            "replicas: 4 # capilint: ignore[etcd-quorum] two zones",
        ),
        (
            "  replicas: 4",
            "  # capilint: ignore[etcd-quorum]\n  # More to say.\n  replicas: 4",
        ),
        (
            "spec:\n  replicas: 4",
            "spec: #capilint: ignore[etcd-quorum]\n  replicas: 4",
        ),
        (
            "apiVersion",
            "# capilint: ignore-file[etcd-quorum] a test cluster\napiVersion",
        ),
        (
            NAME,
            &format!("{NAME}  annotations:\n    capilint/ignore: etcd-quorum\n"),
        ),
    ] {
        let report = Sandbox::with("a.yaml", edited(&even_cluster(), old, new)).report(".");
        assert_eq!(
            (
                report["findings"].to_string(),
                report["summary"]["suppressed"].as_u64()
            ),
            ("[]".to_owned(), Some(1)),
            "{new}"
        );
    }
}

#[test]
fn a_suppression_covers_only_its_own_place_and_rule() {
    for (old, new, warnings) in [
        (
            "version: v1.34.1",
            "version: v1.34.1 # capilint: ignore[etcd-quorum]",
            1,
        ),
        (
            "replicas: 4",
            "replicas: 4 # capilint: ignore[etcd-qorum]",
            1,
        ),
        ("replicas: 4", "replicas: 4 # capilint: ignore", 1),
        (
            "          rules:",
            "          # capilint: ignore-file[etcd-quorum]\n          rules:",
            0,
        ),
        (
            "replicas: 4",
            "replicas: 4 # capilint: the linter that we use",
            0,
        ),
    ] {
        let summary =
            &Sandbox::with("a.yaml", edited(&even_cluster(), old, new)).report(".")["summary"];
        assert_eq!(
            (summary["errors"].as_u64(), summary["warnings"].as_u64()),
            (Some(1), Some(warnings)),
            "{new}"
        );
    }
}

#[test]
fn a_suppression_is_stale_only_if_its_rule_could_run() {
    let with = |line: &str| {
        Sandbox::with(
            "a.yaml",
            edited(&healthy("cluster-v1beta2.yaml"), "replicas: 3", line),
        )
    };
    let stale = with("replicas: 3 # capilint: ignore[etcd-quorum]");
    assert_eq!(stale.findings("."), ["a.yaml warning suppression"]);
    assert!(stale.findings(". --ignore etcd-quorum").is_empty());
    assert!(
        with("replicas: ${N} # capilint: ignore[etcd-quorum]")
            .findings(".")
            .is_empty()
    );
    assert!(
        with("replicas: 3 # capilint: ignore[version-change]")
            .findings(".")
            .is_empty()
    );
}

#[test]
fn an_annotation_from_an_overlay_suppresses_in_that_build() {
    let sandbox = Sandbox::with("a.yaml", even_cluster());
    sandbox.write(
        "kustomization.yaml",
        "resources: [a.yaml]\ncommonAnnotations:\n  capilint/ignore: etcd-quorum\n",
    );
    assert!(sandbox.findings(".").is_empty());
}
