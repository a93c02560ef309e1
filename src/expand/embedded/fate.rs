//! What the rest of a script does with the text of a heredoc.

use crate::grammar::heredoc::{Heredoc, Script};
use crate::grammar::shell::{self, Command};
use crate::model::Doubt;
use crate::template::{Budget, Hole, Traced, Unfollowed};

const EDITORS: [&str; 14] = [
    "awk",
    "dasel",
    "ed",
    "gsed",
    "jq",
    "kustomize",
    "patch",
    "perl",
    "python",
    "python3",
    "sd",
    "sed",
    "yq",
    "ytt",
];

#[derive(Default)]
pub struct Fate {
    pub doubt: Option<Doubt>,
    pub is_patch: bool,
}

struct Line<'a> {
    start: usize,
    commands: Vec<Command>,
    appends: bool,
    /// What follows it, which may be a heredoc's body.
    rest: &'a str,
}

/// Those of a script that may change a file.
pub struct Commands<'a>(Vec<Line<'a>>);

fn appends(line: &str) -> bool {
    line.contains(">>")
        || (line.contains("tee ") && (line.contains(" -a") || line.contains(" --append")))
}

/// Without its folder, and with one spelling for a variable.
fn file_name(word: &str) -> String {
    word.rsplit('/')
        .next()
        .unwrap_or(word)
        .replace(['{', '}'], "")
}

fn outputs(commands: &[Command]) -> impl Iterator<Item = String> {
    let of_tee = commands
        .iter()
        .filter(|it| it.words.first().is_some_and(|it| it == "tee"));
    let of_tee = of_tee
        .flat_map(|it| &it.words[1..])
        .filter(|it| !it.starts_with('-'));
    let all = commands.iter().flat_map(|it| &it.targets).chain(of_tee);
    all.filter(|it| *it != "/dev/null").map(|it| file_name(it))
}

/// The program may be a variable, such as `$YQ`.
fn is_editor(command: &Command) -> bool {
    let mut names = command
        .words
        .iter()
        .take(3)
        .map(|it| file_name(it).to_lowercase());
    names.any(|name| EDITORS.contains(&name.trim_start_matches('$')))
}

/// The words that a `sed` replaces, if that is all that it does.
fn replaced_words(command: &Command) -> Option<Vec<&str>> {
    let (_, arguments) = command
        .words
        .split_first()
        .filter(|it| it.0.ends_with("sed"))?;
    let first = arguments.iter().find(|it| !it.starts_with('-'));
    let further = arguments
        .windows(2)
        .filter(|it| it[0] == "-e")
        .map(|it| &it[1]);
    let scripts = first
        .into_iter()
        .chain(further)
        .flat_map(|it| it.split(';'));
    fn word(script: &str) -> Option<&str> {
        let rest = script.strip_prefix('s')?;
        let delimiter = rest.chars().next().filter(char::is_ascii_punctuation)?;
        let (word, _) = rest[1..].split_once(delimiter)?;
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-.@%<>/".contains(c);
        (word.len() > 1 && word.chars().all(is_plain)).then_some(word)
    }
    scripts.map(word).collect()
}

fn with_holes_for(word: &str, text: &Traced) -> Traced {
    let (mut out, mut copied) = (Traced::default(), 0);
    for (at, _) in text.as_str().match_indices(word) {
        out.copy_from(text, copied..at);
        copied = at + word.len();
        out.push_hole(Hole::of(word), text.place_of(at..copied));
    }
    out.copy_from(text, copied..text.as_str().len());
    out
}

impl<'a> Commands<'a> {
    pub fn of(script: &Script, text: &'a str) -> Self {
        let line = |&(start, line): &(usize, &str)| Line {
            start,
            commands: shell::commands(line),
            appends: appends(line),
            rest: &text[start + line.len()..],
        };
        let lines = script.commands.iter().map(line);
        Self(
            lines
                .filter(|it| it.appends || it.commands.iter().any(is_editor))
                .collect(),
        )
    }

    pub fn size(&self) -> usize {
        self.0
            .iter()
            .flat_map(|it| &it.commands)
            .map(|it| it.words.len() + 1)
            .sum()
    }

    /// The text as its reader gets it, with holes for what the script replaces or adds.
    pub fn follow(
        &self,
        heredoc: &Heredoc,
        mut text: Traced,
        budget: &mut Budget,
    ) -> Result<(Traced, Fate), Unfollowed> {
        let own = shell::commands(heredoc.command);
        let files: Vec<String> = outputs(&own).collect();
        let is_ours = |word: &str| files.contains(&file_name(word));
        let is_applied = own
            .iter()
            .flat_map(|it| &it.words)
            .any(|it| ["apply", "create"].contains(&&**it));
        let mut fate = Fate {
            doubt: may_be_meant_to_fail(heredoc.command).then_some(Doubt::MayBeMeantToFail),
            is_patch: heredoc.command.to_lowercase().contains("patch"),
        };
        // What a function or a group prints may go on after the heredoc.
        let mut goes_on = files.is_empty() && !is_applied;
        for line in &self.0 {
            let is_own = line.start == heredoc.start;
            if line.appends
                && line.start > heredoc.body.start
                && outputs(&line.commands).any(|it| is_ours(&it))
            {
                goes_on |= !line.rest.trim_start().starts_with("---");
            }
            let words = || line.commands.iter().flat_map(|it| &it.words);
            let reads_it = is_own || words().any(|it| is_ours(it));
            for editor in line.commands.iter().filter(|it| is_editor(it)) {
                // A variable or a pattern may name the file too.
                let may_read_it = reads_it
                    || editor
                        .words
                        .last()
                        .is_some_and(|it| it.contains(['$', '*']));
                match replaced_words(editor) {
                    Some(words) if may_read_it => {
                        for word in words {
                            budget.print(text.as_str().len())?;
                            text = with_holes_for(word, &text);
                        }
                    }
                    None if reads_it => fate.doubt = Some(Doubt::ScriptEditsText),
                    _ => {}
                }
            }
        }
        if appends(heredoc.command) {
            text = from_first_whole_document(text);
        }
        if goes_on {
            text.push_hole(Hole::of("what is appended"), None);
            text.push_added("\n");
        }
        Ok((text, fate))
    }
}

/// A test may apply what is wrong, to see it refused.
fn may_be_meant_to_fail(command: &str) -> bool {
    let command = command.trim_start();
    ["if ", "! "].iter().any(|it| command.starts_with(it))
        || ["|| true", "--dry-run=server"]
            .iter()
            .any(|it| command.contains(it))
}

/// An appended text may start with the end of a document that is in the file already.
fn from_first_whole_document(text: Traced) -> Traced {
    let whole = text.as_str();
    match whole.find("\n---") {
        Some(at) if !whole[..at].contains("apiVersion") => text.part(at + 1..whole.len()),
        _ => text,
    }
}
