//! Just enough shell to split a script into its simple commands.

use smol_str::SmolStr;

/// Words that may stand before a program's name.
const PREFIXES: [&str; 15] = [
    "!", "{", "do", "elif", "else", "env", "exec", "if", "nohup", "sudo", "then", "time", "until",
    "while", "xargs",
];

/// One program with its arguments.
#[derive(Clone, Debug, Default)]
pub struct Command {
    /// From the program on, without quotes. A quoted text gives each of its words, since it may be a script.
    pub words: Vec<SmolStr>,
    /// The files that its output goes to.
    pub targets: Vec<SmolStr>,
    /// Another command reads its output.
    pub is_piped: bool,
}

#[derive(Default)]
struct Lexer {
    commands: Vec<Command>,
    current: Command,
    word: String,
    is_target: bool,
}

impl Lexer {
    fn end_word(&mut self) {
        let word = std::mem::take(&mut self.word);
        let is_prefix = self.current.words.is_empty() && PREFIXES.contains(&word.as_str());
        if word.is_empty() || is_prefix {
            return;
        }
        if std::mem::take(&mut self.is_target) {
            self.current.targets.push(word.into());
        } else {
            self.current.words.push(word.into());
        }
    }

    fn end_command(&mut self, is_piped: bool) {
        self.end_word();
        self.is_target = false;
        let command = std::mem::take(&mut self.current);
        if !command.words.is_empty() || !command.targets.is_empty() {
            self.commands.push(Command {
                is_piped,
                ..command
            });
        }
    }
}

/// The commands of one of `lines`. What `$(…)` and backticks hold is a command of its own.
pub fn commands(line: &str) -> Vec<Command> {
    let mut lexer = Lexer::default();
    // The commands that wait for a substitution to end, each with the quote that it stands in.
    let mut outer: Vec<(Command, Option<char>)> = Vec::new();
    let mut quote = None;
    let mut chars = line.chars().peekable();
    while let Some(c) = chars.next() {
        match (c, quote) {
            ('\\', _) => lexer.word.extend(chars.next().filter(|next| *next != '\n')),
            ('$', None | Some('"')) if chars.next_if_eq(&'(').is_some() => {
                lexer.word.push('$');
                lexer.end_word();
                outer.push((std::mem::take(&mut lexer.current), quote.take()));
            }
            (')', None) if !outer.is_empty() => {
                lexer.end_command(true);
                (lexer.current, quote) = outer.pop().unwrap_or_default();
            }
            (_, Some(open)) if c == open => quote = None,
            _ if c.is_whitespace() => lexer.end_word(),
            ('"' | '\'', Some(_)) => {}
            (_, Some(_)) => lexer.word.push(c),
            ('"' | '\'', None) => quote = Some(c),
            ('#', None) if lexer.word.is_empty() => break,
            ('>', None) => {
                // The number of a stream is no argument.
                if lexer.word.parse::<u8>().is_ok() {
                    lexer.word.clear();
                }
                lexer.end_word();
                lexer.is_target = chars.next_if_eq(&'&').is_none();
            }
            ('<', None) => lexer.end_word(),
            ('|', None) => lexer.end_command(chars.next_if_eq(&'|').is_none()),
            (';' | '&' | '(' | ')', None) => lexer.end_command(false),
            ('`', None) => lexer.end_command(true),
            _ => lexer.word.push(c),
        }
    }
    lexer.end_command(false);
    lexer
        .commands
        .extend(outer.into_iter().map(|(command, _)| command));
    lexer.commands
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

    fn read(line: &str) -> Vec<String> {
        let show =
            |command: Command| [command.words.join(" "), command.targets.join(" ")].join(">");
        commands(line).into_iter().map(show).collect()
    }

    #[test]
    fn quotes_comments_and_substitutions_are_read_as_a_shell_does() {
        assert_eq!(
            read("sudo sed -i 's|a;|b|' /f # rm /f"),
            ["sed -i s|a;|b| /f>"]
        );
        assert_eq!(
            read("echo \"a $(cat /b) c\" 2>/e >>/f"),
            ["cat /b>", "echo a $ c>/e /f"]
        );
        assert_eq!(
            read("if a; then b | c && d; fi"),
            ["a>", "b>", "c>", "d>", "fi>"]
        );
    }
}
