//! The files of one commit of one repository.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};
use std::sync::{Mutex, PoisonError};

use super::command::{git, output, path_in};

pub enum Entry {
    File { id: String, size: usize },
    Link { id: String, size: usize },
    Submodule { commit: String },
}

pub struct Tree {
    pub root: PathBuf,
    pub entries: BTreeMap<PathBuf, Entry>,
    /// The files that a filter such as git-crypt changes on their way to the work tree.
    filtered: BTreeSet<PathBuf>,
    reader: Mutex<BlobReader>,
}

struct BlobReader {
    process: Child,
    requests: ChildStdin,
    answers: BufReader<ChildStdout>,
}

impl Tree {
    pub fn open(root: &Path, id: &str) -> Result<Self, String> {
        let listing = output(root, &["ls-tree", "-r", "-l", "-z", "--full-tree", id])?;
        let entries = listing
            .split(|&byte| byte == 0)
            .filter_map(|row| entry(root, row))
            .collect();
        let mut command = git(root);
        command
            .args(["cat-file", "--batch"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut process = command
            .spawn()
            .map_err(|error| format!("cannot run git: {error}"))?;
        let (requests, answers) = process
            .stdin
            .take()
            .zip(process.stdout.take())
            .ok_or("cannot talk to git")?;
        let reader = Mutex::new(BlobReader {
            process,
            requests,
            answers: BufReader::new(answers),
        });
        let filtered = listed(
            root,
            &[
                "ls-files",
                "-z",
                "--with-tree",
                id,
                "--",
                ".",
                ":(exclude,attr:!filter)",
            ],
        );
        Ok(Self {
            root: root.to_owned(),
            entries,
            filtered: filtered.iter().map(|name| path_in(root, name)).collect(),
            reader,
        })
    }

    /// The files that a sparse checkout leaves out of the work tree.
    pub fn not_checked_out(&self) -> BTreeSet<PathBuf> {
        let rows = listed(&self.root, &["ls-files", "-z", "-t"]);
        rows.iter()
            .filter_map(|row| Some(path_in(&self.root, row.strip_prefix(b"S ")?)))
            .collect()
    }

    /// A file as a checkout would write it.
    pub fn file(&self, path: &Path, id: &str, size: usize) -> io::Result<Vec<u8>> {
        if !self.filtered.contains(path) {
            return self.blob(id, size);
        }
        let name = path
            .strip_prefix(&self.root)
            .unwrap_or(path)
            .to_string_lossy();
        output(
            &self.root,
            &["cat-file", "--filters", &format!("--path={name}"), id],
        )
        .map_err(io::Error::other)
    }

    pub fn blob(&self, id: &str, size: usize) -> io::Result<Vec<u8>> {
        let mut reader = self.reader.lock().unwrap_or_else(PoisonError::into_inner);
        reader.requests.write_all(format!("{id}\n").as_bytes())?;
        let mut header = String::new();
        reader.answers.read_line(&mut header)?;
        if !header.ends_with(&format!(" blob {size}\n")) {
            return Err(io::ErrorKind::NotFound.into());
        }
        let mut bytes = vec![0; size + 1];
        reader.answers.read_exact(&mut bytes)?;
        bytes.pop();
        Ok(bytes)
    }
}

fn entry(root: &Path, row: &[u8]) -> Option<(PathBuf, Entry)> {
    let (facts, name) = row.split_at(row.iter().position(|&byte| byte == b'\t')?);
    let facts: Vec<&str> = std::str::from_utf8(facts)
        .ok()?
        .split_whitespace()
        .collect();
    let [mode, kind, id, size] = facts[..] else {
        return None;
    };
    let (id, size) = (id.to_owned(), size.parse().unwrap_or(0));
    let entry = match (kind, mode) {
        ("commit", _) => Entry::Submodule { commit: id },
        (_, "120000") => Entry::Link { id, size },
        _ => Entry::File { id, size },
    };
    Some((path_in(root, &name[1..]), entry))
}

fn listed(root: &Path, arguments: &[&str]) -> Vec<Vec<u8>> {
    let listing = output(root, arguments).unwrap_or_default();
    listing
        .split(|&byte| byte == 0)
        .filter(|row| !row.is_empty())
        .map(<[u8]>::to_vec)
        .collect()
}

impl Drop for BlobReader {
    fn drop(&mut self) {
        // It only waits for more requests, and may have gone already.
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
