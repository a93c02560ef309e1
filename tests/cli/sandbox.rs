//! A scratch folder to run capilint in.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_capilint");

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A healthy manifest from `testdata/healthy`.
pub fn healthy(name: &str) -> String {
    fs::read_to_string(project("testdata/healthy").join(name)).unwrap()
}

/// `text` with one piece replaced, which must be there.
pub fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "no `{old}` to replace");
    text.replacen(old, new, 1)
}

/// The healthy cluster with four control plane replicas.
pub fn even_cluster() -> String {
    edited(
        &healthy("cluster-v1beta2.yaml"),
        "replicas: 3",
        "replicas: 4",
    )
}

pub struct Sandbox {
    folder: TempDir,
}

pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self {
            folder: TempDir::new().unwrap(),
        }
    }

    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let sandbox = Self::new();
        sandbox.write(name, content);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder.path()).stdin(Stdio::null());
        // The tests may themselves run inside a Git hook.
        for name in [
            "NO_COLOR",
            "PRE_COMMIT",
            "GIT_DIR",
            "GIT_INDEX_FILE",
            "GIT_WORK_TREE",
        ] {
            command.env_remove(name);
        }
        command
    }

    /// Arguments are split at spaces.
    pub fn run(&self, arguments: &str) -> Run {
        Run::of(self.command(BINARY).args(arguments.split_whitespace()))
    }

    pub fn pipe(&self, arguments: &str, input: &str) -> Run {
        let mut command = self.command(BINARY);
        let mut child = command
            .args(arguments.split_whitespace())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        child.wait_with_output().unwrap().into()
    }

    pub fn report(&self, arguments: &str) -> Value {
        self.run(&format!("-o json {arguments}")).json()
    }

    /// Each finding as `file severity rule`.
    pub fn findings(&self, arguments: &str) -> Vec<String> {
        self.run(&format!("-o json {arguments}")).findings()
    }

    pub fn git(&self, arguments: &str) -> &Self {
        let identity = [
            "-c",
            "user.name=capilint",
            "-c",
            "user.email=capilint@example.com",
            "-c",
            "commit.gpgsign=false",
        ];
        let run = Run::of(
            self.command("git")
                .args(identity)
                .args(arguments.split_whitespace()),
        );
        assert_eq!(run.code, 0, "git {arguments}: {}", run.stderr);
        self
    }

    pub fn commit(&self) -> &Self {
        self.git("init -q").git("add -A").git("commit -q -m state")
    }
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!stderr.contains("trips a bug"), "{stderr}");
        Self {
            code: output.status.code().expect("it was killed by a signal"),
            stdout,
            stderr,
        }
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}: {}{}", self.stdout, self.stderr))
    }

    pub fn findings(&self) -> Vec<String> {
        findings_in(&self.json())
            .iter()
            .map(|finding| {
                ["file", "severity", "rule"]
                    .map(|key| finding[key].as_str().unwrap())
                    .join(" ")
            })
            .collect()
    }
}

pub fn findings_in(report: &Value) -> &Vec<Value> {
    report["findings"].as_array().unwrap()
}
