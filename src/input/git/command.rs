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

/// The files that pre-commit is checking, in this run or in another: those that differ from the last commit.
pub fn changed_files(root: &Path) -> Option<BTreeSet<PathBuf>> {
    let range = ["PRE_COMMIT_FROM_REF", "PRE_COMMIT_TO_REF"].map(|name| {
        std::env::var(name)
            .ok()
            .filter(|reference| !reference.starts_with('-'))
    });
    let against = if let [Some(from), Some(to)] = range {
        format!("{from}...{to}")
    } else {
        "HEAD".to_owned()
    };
    let names = |against: &str| {
        output(
            root,
            &["diff", "--name-only", "--no-ext-diff", "-z", against, "--"],
        )
    };
    let names = names(&against).or_else(|_| names("--cached")).ok()?;
    Some(paths_in(root, &names))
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
