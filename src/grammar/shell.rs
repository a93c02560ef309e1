//! Just enough shell to tell a script that changes a file from one that only reads it.

use super::paths;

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
/// Words that may stand before a program's name.
const PREFIXES: [&str; 11] = [
    "!", "(", "{", "do", "elif", "else", "if", "sudo", "then", "until", "while",
];

/// The first line of a script, with its continuations, that may change the file at `path`.
pub fn line_that_edits<'a>(script: &'a str, path: &str) -> Option<&'a str> {
    lines(script).find(|line| {
        let mut commands = line
            .split([';', '|', '&', '`'])
            .flat_map(|it| it.split("$("));
        commands.any(|command| edits(command, path))
    })
}

/// The lines that are no comment, each with the lines that continue it.
pub fn lines(script: &str) -> impl Iterator<Item = &str> {
    let mut previous = '\n';
    let ends_line = move |c: char| {
        let is_end = c == '\n' && previous != '\\';
        previous = c;
        is_end
    };
    let lines = script.split(ends_line).map(str::trim);
    lines.filter(|line| !line.starts_with('#'))
}

fn edits(command: &str, path: &str) -> bool {
    let (call, redirected) = command.split_once('>').unwrap_or((command, ""));
    if words(redirected).any(|word| names(word, path)) {
        return true;
    }
    let call: Vec<&str> = words(call)
        .skip_while(|word| PREFIXES.contains(word))
        .collect();
    let Some(program) = call.first().map(|word| paths::file_name(word)) else {
        return false;
    };
    let is_named = call.iter().any(|word| names(word, path));
    if COPIERS.contains(&program) || program == "mv" {
        let destination = call[call.len() - 1];
        let is_its_folder = paths::same(destination, paths::parent(path));
        let may_be_its_folder = is_named && destination.contains('$');
        let is_moved = is_named && program == "mv";
        return names(destination, path) || is_its_folder || may_be_its_folder || is_moved;
    }
    // `find` and the like reach a file through its folder.
    let names_folder = call[1..]
        .iter()
        .any(|word| word.starts_with('/') && paths::same(word, paths::parent(path)));
    (is_named || names_folder) && !READERS.contains(&program)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || "\"'\\<>)".contains(c);
    text.split(is_gap).filter(|word| !word.is_empty())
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

/// The variables that a script sets itself, each with the line that does.
pub fn assignments(script: &str) -> Vec<(&str, &str)> {
    const DECLARATIONS: [&str; 4] = ["declare", "export", "local", "readonly"];
    let mut found = Vec::new();
    for line in lines(script) {
        for command in line.split([';', '&']) {
            let mut words = command
                .split_whitespace()
                .skip_while(|word| PREFIXES.contains(word) || DECLARATIONS.contains(word));
            let name = match words.next() {
                Some("for") => words.next(),
                Some(word) => word.split_once('=').map(|(name, _)| name),
                None => None,
            };
            let is_name = |name: &&str| {
                !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            };
            found.extend(name.filter(is_name).map(|name| (name, line)));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    const PATH: &str = "/run/kubeadm/kubeadm.yaml";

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
            assert!(line_that_edits(script, PATH).is_some(), "{script}");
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
            assert_eq!(line_that_edits(script, PATH), None, "{script}");
        }
    }
}
