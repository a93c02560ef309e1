//! `--fix` from stdin to stdout.

use crate::sandbox::{Sandbox, edited, even_cluster};

#[test]
fn a_stream_is_fixed_to_stdout_and_reported_on_stderr() {
    let fixed = even_cluster().replace('\n', "\r\n");
    let faulty = edited(&fixed, "\"4294967296\"", "4294967296");
    let sandbox = Sandbox::with("edge.yaml", &faulty);
    for input in [&faulty, &fixed] {
        let run = sandbox.pipe("--fix --stdin-filename edge.yaml -", input);
        assert_eq!((run.code, &run.stdout), (1, &fixed));
        assert!(
            run.stderr.contains("error[etcd-quorum]") && !run.stderr.contains("wrong-type"),
            "{}",
            run.stderr
        );
    }
    assert_eq!(sandbox.read("edge.yaml"), faulty);
    let run = sandbox.pipe("--fix - edge.yaml", &faulty);
    assert_eq!((run.code, run.stdout.as_str()), (2, ""));
}
