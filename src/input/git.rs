//! An earlier state of the repository, read through the user's `git`. The work tree and the index are not touched.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Mutex, PoisonError};

use super::walk::is_manifest;
use crate::limits;
use crate::project::Files;

pub fn repository_root(path: &Path) -> Option<PathBuf> {
    path.ancestors()
        .find(|folder| folder.join(".git").exists())
        .map(Path::to_owned)
}

fn git(root: &Path) -> Command {
    let mut command = Command::new("git");
    // A partial clone would otherwise go to the network for missing files.
    command
        .current_dir(root)
        .env("GIT_NO_LAZY_FETCH", "1")
        .env("GIT_OPTIONAL_LOCKS", "0")
        .stdin(Stdio::null());
    command
}

fn output(root: &Path, arguments: &[&str]) -> Result<Vec<u8>, String> {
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

fn path_in(root: &Path, name: &[u8]) -> PathBuf {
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
    Some(
        names
            .split(|&byte| byte == 0)
            .filter(|name| !name.is_empty())
            .map(|name| path_in(root, name))
            .collect(),
    )
}

pub struct Revision {
    /// The object id and size of each file.
    blobs: BTreeMap<PathBuf, (String, usize)>,
    reader: Mutex<(Child, ChildStdin, BufReader<ChildStdout>)>,
    /// The first file that Git could not produce.
    pub failure: Mutex<Option<PathBuf>>,
}

impl Revision {
    /// `near` is any path in the repository.
    pub fn open(reference: &str, near: &Path) -> Result<Self, String> {
        let root = repository_root(near).ok_or_else(|| {
            format!(
                "--base needs a Git repository, and {} is not in one; use --previous instead",
                near.display()
            )
        })?;
        let tree =
            output(&root, &["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{reference}^{{tree}}")])
                .map_err(|fault| {
                    let is_shallow = output(&root, &["rev-parse", "--is-shallow-repository"])
                        .is_ok_and(|answer| answer.starts_with(b"true"));
                    match (fault.is_empty(), is_shallow) {
                        (_, true) => format!(
                            "`{reference}` is not in this shallow clone; fetch it first, or check out with full history"
                        ),
                        (true, false) => format!(
                            "`{reference}` is not a revision of this repository; check its spelling, or fetch it first"
                        ),
                        (false, false) => format!("git cannot resolve `{reference}`: {fault}"),
                    }
                })?;
        let listing = output(
            &root,
            &[
                "ls-tree",
                "-r",
                "-l",
                "-z",
                "--full-tree",
                String::from_utf8_lossy(&tree).trim(),
            ],
        )
        .map_err(|fault| format!("git cannot list `{reference}`: {fault}"))?;
        let blob = |row: &[u8]| {
            let (facts, name) = row.split_at(row.iter().position(|&byte| byte == b'\t')?);
            match std::str::from_utf8(facts)
                .ok()?
                .split_whitespace()
                .collect::<Vec<_>>()[..]
            {
                [mode, "blob", id, size] if mode != "120000" => Some((
                    path_in(&root, &name[1..]),
                    (id.to_owned(), size.parse().unwrap_or(0)),
                )),
                _ => None,
            }
        };
        let mut command = git(&root);
        command
            .args(["cat-file", "--batch"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut child = command
            .spawn()
            .map_err(|error| format!("cannot run git: {error}"))?;
        let (requests, answers) = child
            .stdin
            .take()
            .zip(child.stdout.take())
            .ok_or("cannot talk to git")?;
        let reader = Mutex::new((child, requests, BufReader::new(answers)));
        Ok(Self {
            blobs: listing.split(|&byte| byte == 0).filter_map(blob).collect(),
            reader,
            failure: Mutex::default(),
        })
    }

    /// The manifests that have since been deleted or moved.
    pub fn vanished(&self) -> Vec<PathBuf> {
        self.blobs
            .keys()
            .filter(|path| is_manifest(path) && !path.exists())
            .cloned()
            .collect()
    }

    fn fetch(&self, id: &str, size: usize) -> io::Result<Vec<u8>> {
        let (_, requests, answers) =
            &mut *self.reader.lock().unwrap_or_else(PoisonError::into_inner);
        writeln!(requests, "{id}")?;
        let mut header = String::new();
        answers.read_line(&mut header)?;
        if !header.ends_with(&format!(" blob {size}\n")) {
            return Err(io::ErrorKind::NotFound.into());
        }
        let mut bytes = vec![0; size + 1];
        answers.read_exact(&mut bytes)?;
        bytes.pop();
        Ok(bytes)
    }
}

impl Files for Revision {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let (id, size) = self.blobs.get(path).ok_or(io::ErrorKind::NotFound)?;
        if *size > limits::FILE_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.fetch(id, *size).inspect_err(|_| {
            _ = self
                .failure
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .get_or_insert(path.to_owned())
        })
    }

    fn is_file(&self, path: &Path) -> bool {
        self.blobs.contains_key(path)
    }
}

impl Drop for Revision {
    fn drop(&mut self) {
        let (child, ..) = self
            .reader
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner);
        // It only waits for more requests, and may have gone already.
        let _ = child.kill().and_then(|()| child.wait());
    }
}
