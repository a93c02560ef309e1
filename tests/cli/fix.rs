//! `--fix` and `--diff`.

use std::fs;

use crate::sandbox::{Sandbox, edited, even_cluster, healthy, project};

type Encode = fn(&str) -> Vec<u8>;

fn sample(name: &str) -> String {
    fs::read_to_string(project("testdata/fix").join(name)).unwrap()
}

#[test]
fn fixes_change_only_their_own_bytes_and_settle() {
    let utf16 = |text: &str| {
        [0xFEFF]
            .into_iter()
            .chain(text.encode_utf16())
            .flat_map(u16::to_le_bytes)
            .collect()
    };
    let encodings: [Encode; 4] = [
        |text| text.into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{FEFF}{}", text.trim_end()).into(),
        utf16,
    ];
    for encode in encodings {
        let sandbox = Sandbox::with("a.yaml", encode(&sample("before.yaml")));
        for fixed in ["fixed 8 findings in 1 file", "fixed 0 findings"] {
            let run = sandbox.run("--fix a.yaml");
            assert!(
                run.code == 0 && run.stderr.contains(fixed),
                "{}{}",
                run.stdout,
                run.stderr
            );
            let written = fs::read(sandbox.path("a.yaml")).unwrap();
            assert!(
                written == encode(&sample("after.yaml")),
                "{}",
                String::from_utf8_lossy(&written)
            );
        }
    }
}

#[test]
fn diff_shows_a_patch_and_changes_nothing() {
    let sandbox = Sandbox::with("a.yaml", sample("before.yaml"));
    let run = sandbox.run("--diff a.yaml");
    assert_eq!(
        (run.code, sandbox.read("a.yaml")),
        (1, sample("before.yaml"))
    );
    sandbox
        .write("fixes.patch", run.stdout)
        .git("apply fixes.patch");
    assert_eq!(sandbox.read("a.yaml"), sample("after.yaml"));
}

#[test]
fn a_fix_that_adds_an_error_is_dropped_and_the_others_stay() {
    let broken = edited(&healthy("cluster-v1beta2.yaml"), "value: 24h", "value: 24");
    let sandbox = Sandbox::with("a.yaml", edited(&broken, "\"0600\"", "0600"));
    assert_eq!(sandbox.run("--fix .").code, 1);
    assert_eq!(sandbox.read("a.yaml"), broken);
}

#[test]
fn counts_versions_aliases_and_variables_are_left_alone() {
    let manifest = edited(&even_cluster(), "\"0600\"", "&mode 0600");
    let manifest = edited(
        &edited(&manifest, "v1.34.0", "1.30"),
        "\"4294967296\"",
        "${QUOTA}",
    );
    let sandbox = Sandbox::with("a.yaml", &manifest);
    assert_eq!(
        (
            sandbox.run("--fix . --var QUOTA=8").code,
            sandbox.read("a.yaml")
        ),
        (1, manifest)
    );
    assert_eq!(sandbox.pipe("--fix", "a: 1").code, 2);
}

#[cfg(unix)]
#[test]
fn the_mode_and_a_link_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox = Sandbox::with("real/a.txt", sample("before.yaml"));
    fs::set_permissions(
        sandbox.path("real/a.txt"),
        fs::Permissions::from_mode(0o750),
    )
    .unwrap();
    symlink("real/a.txt", sandbox.path("link.yaml")).unwrap();
    assert_eq!(
        (sandbox.run("--fix .").code, sandbox.read("real/a.txt")),
        (0, sample("after.yaml"))
    );
    assert!(sandbox.path("link.yaml").is_symlink());
    assert_eq!(
        fs::metadata(sandbox.path("real/a.txt"))
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o750
    );
}
