//! Runs git.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub fn repository_root(path: &Path) -> Option<PathBuf> {
    path.ancestors()
        .find(|folder| folder.join(".git").exists())
        .map(Path::to_owned)
}

pub(super) fn git(root: &Path) -> Command {
    let mut command = Command::new("git");
    // A partial clone, or Git LFS, would otherwise go to the network for missing files.
    command
        .current_dir(root)
        .env("GIT_NO_LAZY_FETCH", "1")
        .env("GIT_LFS_SKIP_SMUDGE", "1")
        .env("GIT_OPTIONAL_LOCKS", "0")
        .stdin(Stdio::null());
    // A hook is given these for its own repository, and they would win over the folder in a submodule.
    for name in [
        "GIT_DIR",
        "GIT_WORK_TREE",
        "GIT_COMMON_DIR",
        "GIT_INDEX_FILE",
    ] {
        command.env_remove(name);
    }
    command
}

pub(super) fn output(root: &Path, arguments: &[&str]) -> Result<Vec<u8>, String> {
    let output = git(root)
        .args(arguments)
        .output()
        .map_err(|error| format!("cannot run git: {error}"))?;
    if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(String::from_utf8_lossy(&output.stderr).trim().to_owned())
    }
}

pub(super) fn path_in(root: &Path, name: &[u8]) -> PathBuf {
    #[cfg(unix)]
    let name = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(name);
    #[cfg(not(unix))]
    let name = String::from_utf8_lossy(name).into_owned();
    root.join(name)
}

/// The revision that pre-commit's change is measured from.
pub fn start_of_change() -> String {
    let range = ["PRE_COMMIT_FROM_REF", "PRE_COMMIT_TO_REF"].map(|name| {
        std::env::var(name)
            .ok()
            .filter(|reference| !reference.starts_with('-'))
    });
    match range {
        [Some(from), Some(to)] => format!("{from}...{to}"),
        _ => "HEAD".to_owned(),
    }
}

/// The files that pre-commit is checking, in this run or in another, and those that are deleted.
pub fn changed_files(root: &Path) -> Option<BTreeSet<PathBuf>> {
    let names = |against: &str| {
        output(
            root,
            &[
                "diff",
                "--name-only",
                "--no-ext-diff",
                "--no-renames",
                "-z",
                against,
                "--",
            ],
        )
    };
    let names = names(&start_of_change())
        .or_else(|_| names("--cached"))
        .ok()?;
    Some(paths_in(root, &names))
}

/// The submodules, and the files that a sparse checkout leaves out: what the commit may have and the work tree lack.
pub fn hidden_paths(root: &Path) -> BTreeSet<PathBuf> {
    let arguments = [
        "-c",
        "core.fsmonitor=false",
        "ls-files",
        "-z",
        "-t",
        "--stage",
    ];
    let listing = output(root, &arguments).unwrap_or_default();
    let rows = listing.split(|&byte| byte == 0);
    let hidden = rows.filter(|row| row.starts_with(b"S ") || row.starts_with(b"H 160000"));
    let names = hidden.filter_map(|row| row.splitn(2, |&byte| byte == b'\t').nth(1));
    names.map(|name| path_in(root, name)).collect()
}

/// The files that are tracked although an ignore file matches them; none if Git cannot say.
pub fn tracked_despite_ignores(root: &Path) -> BTreeSet<PathBuf> {
    // The monitor is a command that the repository's own configuration may name.
    let arguments = [
        "-c",
        "core.fsmonitor=false",
        "ls-files",
        "-z",
        "--cached",
        "--ignored",
        "--exclude-standard",
    ];
    paths_in(root, &output(root, &arguments).unwrap_or_default())
}

fn paths_in(root: &Path, names: &[u8]) -> BTreeSet<PathBuf> {
    let names = names
        .split(|&byte| byte == 0)
        .filter(|name| !name.is_empty());
    names.map(|name| path_in(root, name)).collect()
}

/// The URL of each remote; none if there is no repository or no `git`.
pub fn remotes(root: &Path) -> Vec<String> {
    let listing = output(
        root,
        &["config", "--local", "--get-regexp", r"^remote\..*\.url$"],
    )
    .unwrap_or_default();
    let listing = String::from_utf8_lossy(&listing);
    listing
        .lines()
        .filter_map(|line| Some(line.split_once(' ')?.1.to_owned()))
        .collect()
}
