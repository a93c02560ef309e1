//! What a shell command does to a node: what it runs, installs, writes and removes.

use super::paths;
use super::shell::Command;

/// Programs that change none of the files in their arguments, or only their mode.
const READERS: [&str; 24] = [
    "[",
    "[[",
    "base64",
    "cat",
    "chgrp",
    "chmod",
    "chown",
    "cmp",
    "diff",
    "echo",
    "egrep",
    "grep",
    "head",
    "kubeadm",
    "logger",
    "ls",
    "md5sum",
    "mkdir",
    "printf",
    "restorecon",
    "sha256sum",
    "stat",
    "tail",
    "test",
];
/// Programs that write only to their last argument.
const COPIERS: [&str; 5] = ["cp", "install", "ln", "rsync", "scp"];
const PACKAGE_MANAGERS: [&str; 12] = [
    "apk",
    "apt",
    "apt-get",
    "dnf",
    "dpkg",
    "microdnf",
    "rpm",
    "rpm-ostree",
    "snap",
    "tdnf",
    "yum",
    "zypper",
];
const SHELLS: [&str; 5] = ["bash", "eval", "retry", "sh", "timeout"];

impl Command {
    fn words(&self) -> impl Iterator<Item = &str> + Clone {
        self.words.iter().map(|word| word.as_str())
    }

    /// The name of its program, after any `NAME=value` or a unit's `ExecStart=`.
    fn program(&self) -> &str {
        let is_program = |word: &&str| !word.contains('=') || word.starts_with("Exec");
        paths::file_name(self.words().find(is_program).unwrap_or_default())
    }

    pub fn runs(&self, program: &str) -> bool {
        let own = self.program();
        own == program
            || (SHELLS.contains(&own) && self.words().any(|word| paths::file_name(word) == program))
    }

    /// Whether it does nothing but print a text for the log.
    pub fn only_prints(&self) -> bool {
        ["echo", "logger", "printf"].contains(&self.program())
            && self.targets.is_empty()
            && !self.is_piped
    }

    /// Whether an argument or a target holds `text`.
    pub fn names(&self, text: &str) -> bool {
        self.words
            .iter()
            .chain(&self.targets)
            .any(|word| word.contains(text))
    }

    /// Whether a package manager may be given this package. A variable may name any.
    pub fn installs(&self, package: &str) -> bool {
        PACKAGE_MANAGERS.iter().any(|manager| self.runs(manager))
            && self
                .words()
                .any(|word| word.contains(package) || word.starts_with('$') || word.contains('*'))
            && !self
                .words()
                .any(|word| ["remove", "purge", "erase"].contains(&word))
    }

    /// Whether it may delete `path`, or the content of the folder that holds it.
    pub fn removes(&self, path: &str) -> bool {
        let is_remover =
            self.runs("rm") || self.runs("rmdir") || self.runs("mv") || self.runs("find");
        let reaches = |word: &str| {
            let is_its_folder = paths::same(word.trim_end_matches(['*', '.']), paths::parent(path));
            is_its_folder || names(word, path)
        };
        is_remover && self.words().any(reaches)
    }

    /// Whether it may change the content of the file at `path`.
    pub fn writes(&self, path: &str) -> bool {
        if self.targets.iter().any(|target| names(target, path)) {
            return true;
        }
        let program = self.program();
        let is_named = self.words().any(|word| names(word, path));
        if COPIERS.contains(&program) || program == "mv" {
            let destination = self.words().last().unwrap_or_default();
            let is_its_folder = paths::same(destination, paths::parent(path));
            let may_be_its_folder = is_named && destination.contains('$');
            let is_moved = is_named && program == "mv";
            return names(destination, path) || is_its_folder || may_be_its_folder || is_moved;
        }
        // `find` and the like reach a file through its folder.
        let is_its_folder =
            |word: &str| word.starts_with('/') && paths::same(word, paths::parent(path));
        (is_named || self.words().skip(1).any(is_its_folder)) && !READERS.contains(&program)
    }
}

/// Whether a word is the path, its file name in a folder that is not spelt out, or a glob over it.
fn names(word: &str, path: &str) -> bool {
    let word = word.rsplit('=').next().unwrap_or(word);
    let folder = paths::parent(word);
    let is_elsewhere = folder.starts_with('/')
        && !folder.contains(['$', '*'])
        && !paths::same(folder, paths::parent(path));
    if is_elsewhere {
        return false;
    }
    let (written, name) = (paths::file_name(word), paths::file_name(path));
    match written.split_once(['*', '$', '{']) {
        // Without its folder, a pattern could mean anything.
        Some(_) if !folder.starts_with('/') || folder.contains('$') => false,
        Some((start, rest)) => {
            let end = rest.rsplit_once(['*', '}']).map_or(rest, |(_, end)| end);
            name.starts_with(start) && (name.ends_with(end) || written.contains('$'))
        }
        None => written == name,
    }
}

#[cfg(test)]
mod tests {
    use super::super::shell;

    const PATH: &str = "/run/kubeadm/kubeadm.yaml";

    fn writes(script: &str) -> bool {
        let mut commands = shell::lines(script).flat_map(shell::commands);
        commands.any(|command| command.writes(PATH))
    }

    #[test]
    fn writing_a_file_edits_it() {
        for script in [
            "sed -i 's|a|b|' /run/kubeadm/kubeadm.yaml",
            "sudo sed -i s/a/b/ \\\n  /run/kubeadm/*.yaml",
            "cat /tmp/more >>/run/kubeadm/kubeadm.yaml",
            "cp /tmp/new.yaml /run/kubeadm/kubeadm.yaml",
            "cp /tmp/kubeadm.yaml /run/kubeadm/",
            "CONFIG=/run/kubeadm/kubeadm.yaml",
            "cd /run/kubeadm && yq -i .a=1 kubeadm.yaml",
            "find /run/kubeadm -type f -exec sed -i s/a/b/ {} +",
            "sed -i s/a/b/ \"$folder/kubeadm.yaml\"",
        ] {
            assert!(writes(script), "{script}");
        }
    }

    #[test]
    fn reading_a_file_does_not() {
        for script in [
            "cp /run/kubeadm/kubeadm.yaml /var/backups/",
            "cp /run/kubeadm/kubeadm.yaml /var/backups/kubeadm.yaml",
            "if [[ -f /run/kubeadm/kubeadm.yaml ]]; then\n  sed -i s/a/b/ /etc/hosts\nfi",
            "grep -q init /run/kubeadm/kubeadm.yaml && echo first > /tmp/role",
            "# sed -i s/a/b/ /run/kubeadm/kubeadm.yaml",
            "kubeadm config images pull --config=/run/kubeadm/kubeadm.yaml",
            "rm /tmp/*.yaml",
        ] {
            assert!(!writes(script), "{script}");
        }
    }
}
