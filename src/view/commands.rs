//! What the commands and scripts of a bootstrap configuration do to a node. Comments, data files and
//! text that is only printed do nothing.

use crate::grammar::paths;
use crate::grammar::shell::{self, Command};
use crate::model::{Field, Read, Skip};

/// Files with these endings are read, not run.
const DATA_ENDINGS: [&str; 7] = [".yaml", ".yml", ".json", ".toml", ".crt", ".key", ".pem"];
/// Scripts, and the units and environment files that start programs or give them flags.
const SCRIPT_ENDINGS: [&str; 8] = [
    ".bash",
    ".conf",
    ".env",
    ".ps1",
    ".py",
    ".service",
    ".sh",
    "/environment",
];
const SCRIPT_FOLDERS: [&str; 6] = [
    "bin",
    "default",
    "per-boot",
    "per-instance",
    "sbin",
    "sysconfig",
];
const OTHER_COMPONENTS: [&str; 3] = ["apiserver", "controller-manager", "scheduler"];

/// The earliest time at which a command may run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// Before cloud-init writes the files.
    Boot,
    BeforeKubeadm,
    AfterKubeadm,
}

/// One line of a script, with its continuations.
#[derive(Clone, Debug)]
pub struct Line {
    phase: Phase,
    /// Tells the lines of one command or file from those of another.
    script: usize,
    commands: Vec<Command>,
    /// It appends a here-document that starts with `---` and is none of kubeadm's own.
    pub appends_foreign_document: bool,
}

impl Line {
    pub fn names(&self, text: &str) -> bool {
        self.commands.iter().any(|command| command.names(text))
    }

    pub fn writes(&self, path: &str) -> bool {
        self.commands.iter().any(|command| command.writes(path))
    }

    /// Whether it has this text other than as the name of one of its own variables.
    pub fn names_literally(&self, text: &str) -> bool {
        let is_literal = |word: &str| {
            word.match_indices(text).any(|(at, _)| {
                let is_assigned = at == 0 && word[text.len()..].starts_with('=');
                !is_assigned && !word[..at].trim_end_matches('{').ends_with('$')
            })
        };
        let mut words = self.commands.iter().flat_map(|command| &command.words);
        words.any(|word| is_literal(word))
    }
}

#[derive(Clone, Debug)]
pub struct Commands {
    lines: Vec<Line>,
    /// No variable or patch can add a command or a file.
    is_whole: bool,
}

impl Commands {
    pub fn of(spec: Field) -> Self {
        let mut commands = Self {
            lines: Vec::new(),
            is_whole: spec.get("preKubeadmCommands").closed().is_ok()
                && spec.get("files").closed().is_ok(),
        };
        for (key, phase) in [
            ("bootCommands", Phase::Boot),
            ("preKubeadmCommands", Phase::BeforeKubeadm),
            ("postKubeadmCommands", Phase::AfterKubeadm),
        ] {
            spec.get(key)
                .items()
                .for_each(|script| commands.add(script, phase));
        }
        commands.add(
            spec.at("ignition.containerLinuxConfig.additionalConfig"),
            Phase::Boot,
        );
        for file in spec.get("files").items() {
            if let Some(phase) = commands.phase_of(file) {
                commands.add(file.get("content"), phase);
            }
        }
        commands
    }

    fn add(&mut self, script: Field, phase: Phase) {
        let first = self.lines.len();
        let text = script.text().unwrap_or_default();
        let mut lines = shell::lines(text).peekable();
        while let Some(line) = lines.next() {
            let appends_foreign_document = lines.peek() == Some(&"---")
                && line.contains("<<")
                && (line.contains(">>") || line.contains("tee -a"))
                && !text.contains("kubeadm.k8s.io");
            let mut commands = shell::commands(line);
            commands.retain(|command| !command.only_prints());
            self.lines.push(Line {
                phase,
                script: first,
                commands,
                appends_foreign_document,
            });
        }
    }

    /// When a written file may run; `None` for data.
    fn phase_of(&self, file: Field) -> Option<Phase> {
        let path = file.get("path").text().unwrap_or_default();
        let has_interpreter = file
            .get("content")
            .text()
            .is_ok_and(|text| text.starts_with("#!"));
        if !has_interpreter && DATA_ENDINGS.iter().any(|ending| path.ends_with(ending)) {
            return None;
        }
        let callers = self
            .lines
            .iter()
            .filter(|line| line.names(paths::file_name(path)));
        let first_call = callers.map(|line| line.phase).min();
        let is_script = has_interpreter
            || SCRIPT_ENDINGS.iter().any(|ending| path.ends_with(ending))
            || SCRIPT_FOLDERS.contains(&paths::file_name(paths::parent(path)))
            || path.contains('$');
        match first_call {
            Some(phase) => Some(phase.max(Phase::BeforeKubeadm)),
            // A unit, the image or another script may start it.
            None => is_script.then_some(Phase::BeforeKubeadm),
        }
    }

    /// The lines that may run in `phase` or earlier.
    pub fn lines(&self, phase: Phase) -> impl Iterator<Item = &Line> + Clone {
        self.lines.iter().filter(move |line| line.phase <= phase)
    }

    /// All the lines of the script that holds `line`.
    pub fn script_of(&self, line: &Line) -> &[Line] {
        let rest = &self.lines[line.script..];
        &rest[..rest.partition_point(|other| other.script == line.script)]
    }

    /// Unknown if none passes, and some cannot be seen.
    pub fn any(&self, phase: Phase, test: impl Fn(&Command) -> bool) -> Read<bool> {
        match self.lines(phase).flat_map(|line| &line.commands).any(test) {
            false if !self.is_whole => Err(Skip::Unknown),
            found => Ok(found),
        }
    }

    pub fn runs(&self, program: &str, phase: Phase) -> Read<bool> {
        self.any(phase, |command| command.runs(program))
    }

    // The rest ask of what happens in time for kubeadm.

    pub fn installs(&self, package: &str) -> Read<bool> {
        self.any(Phase::BeforeKubeadm, |command| command.installs(package))
    }

    pub fn writes(&self, path: &str) -> Read<bool> {
        self.any(Phase::BeforeKubeadm, |command| command.writes(path))
    }

    pub fn removes(&self, path: &str) -> Read<bool> {
        self.any(Phase::BeforeKubeadm, |command| command.removes(path))
    }

    /// Whether a command is given a path, a variable or a flag, whatever it does with that.
    pub fn names(&self, text: &str) -> Read<bool> {
        self.any(Phase::BeforeKubeadm, |command| command.names(text))
    }

    /// Whether the kubelet may get a flag, at any time.
    pub fn gives_kubelet(&self, flag: &str) -> Read<bool> {
        self.any(Phase::AfterKubeadm, |command| {
            let is_for_another = OTHER_COMPONENTS.iter().any(|name| command.names(name));
            command.names(flag) && (command.names("kubelet") || !is_for_another)
        })
    }
}
