//! `--statistics`.

use crate::sandbox::{Sandbox, edited, even_cluster};

#[test]
fn findings_are_counted_by_rule_and_cause() {
    let sandbox = Sandbox::with("a/edge.yaml", even_cluster());
    sandbox.write(
        "b/edge.yaml",
        edited(&even_cluster(), "replicas: 4", "replicas: 6"),
    );
    sandbox.write(
        "c/edge.yaml",
        edited(&even_cluster(), "event-ttl", "event-tll"),
    );
    let run = sandbox.run(". --statistics -q");
    let lines: Vec<&str> = run.stdout.lines().collect();
    assert_eq!((run.code, lines.len()), (1, 2), "{}", run.stdout);
    assert!(
        lines[0].starts_with("3 error[etcd-quorum]: ") && lines[0].ends_with("(3 files)"),
        "{}",
        lines[0]
    );
    assert!(
        lines[0].contains('…') && lines[1].contains("event-tll"),
        "{}",
        run.stdout
    );

    let report = sandbox.report(". --statistics");
    assert_eq!(
        [
            &report["statistics"][0]["count"],
            &report["summary"]["errors"]
        ],
        [3, 4]
    );
    assert_eq!(sandbox.run(". --statistics -o sarif").code, 2);
}
