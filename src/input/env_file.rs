//! `.env` files, read as a shell reads assignments. Whatever a shell would run as a command is refused.

use std::iter::Peekable;
use std::str::Chars;

use crate::grammar::placeholder::{self, Variables};
use crate::limits;

/// Fails with the number of the bad line.
pub fn read(text: &str) -> Result<Variables, usize> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut reader = Reader {
        chars: text.chars().peekable(),
        line: 1,
        variables: Variables::new(),
        bytes: 0,
        is_known: true,
    };
    while let Some(c) = reader.chars.peek().copied() {
        let line = reader.line;
        match c {
            ' ' | '\t' | '\n' | ';' => _ = reader.next(),
            '#' => _ = reader.take_while(|c| c != '\n'),
            _ => reader.assignment().ok_or(line)?,
        }
    }
    Ok(reader.variables)
}

pub fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

struct Reader<'a> {
    chars: Peekable<Chars<'a>>,
    line: usize,
    variables: Variables,
    /// Of all values together: each may double the one before it.
    bytes: usize,
    /// False once the value being read holds the output of a command.
    is_known: bool,
}

impl Reader<'_> {
    fn next(&mut self) -> Option<char> {
        let c = self.chars.next()?;
        self.line += usize::from(c == '\n');
        Some(c)
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> String {
        let mut taken = String::new();
        while self.chars.peek().is_some_and(|&c| is_wanted(c)) {
            taken.extend(self.next());
        }
        taken
    }

    fn assignment(&mut self) -> Option<()> {
        let name = self.take_while(is_name_char);
        let gap = self.take_while(|c| c == ' ' || c == '\t');
        if name == "export" && !gap.is_empty() {
            return Some(());
        }
        if name.is_empty() || self.next()? != '=' {
            return None;
        }
        // A shell refuses `NAME = value`, which can mean only one thing.
        if !gap.is_empty() {
            self.take_while(|c| c == ' ');
        }
        self.is_known = true;
        let value = self.word()?;
        self.bytes += value.len();
        if self.is_known {
            self.variables.insert(name, value);
        } else {
            self.variables.remove(&name);
        }
        Some(())
    }

    fn word(&mut self) -> Option<String> {
        let mut value = String::new();
        let mut is_quoted = false;
        while is_quoted || self.chars.peek().is_some_and(|c| !" \t\n;".contains(*c)) {
            match self.next()? {
                '"' => is_quoted = !is_quoted,
                '\'' if !is_quoted => {
                    value += &self.take_while(|c| c != '\'');
                    self.next()?;
                }
                '\\' => match self.next()? {
                    '\n' => {}
                    c if is_quoted && !"\"\\$`".contains(c) => value.extend(['\\', c]),
                    c => value.push(c),
                },
                '`' => {
                    self.is_known = false;
                    self.take_while(|c| c != '`');
                    self.next()?;
                }
                '$' => value += &self.expansion()?,
                '|' | '&' | '(' | ')' if !is_quoted => return None,
                c => value.push(c),
            }
            if self.bytes + value.len() > limits::FILE_BYTES {
                return None;
            }
        }
        Some(value)
    }

    /// What follows a `$`. A variable that the file does not set stays a placeholder, and so unknown.
    fn expansion(&mut self) -> Option<String> {
        let placeholder = match self.chars.peek() {
            Some('(') => {
                self.is_known = false;
                return self.balanced('(', ')').map(|_| String::new());
            }
            Some('{') => format!("${}", self.balanced('{', '}')?),
            Some(&c) if c.is_ascii_alphabetic() || c == '_' => {
                format!("${{{}}}", self.take_while(is_name_char))
            }
            _ => return Some("$".to_owned()),
        };
        placeholder::find(&placeholder).ok()?;
        Some(placeholder::evaluate(&placeholder, &self.variables).unwrap_or(placeholder))
    }

    fn balanced(&mut self, open: char, close: char) -> Option<String> {
        let (mut text, mut depth) = (String::new(), 0_usize);
        loop {
            let c = self.next()?;
            text.push(c);
            depth = depth + usize::from(c == open) - usize::from(c == close);
            if depth == 0 {
                return Some(text);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> Vec<String> {
        read(text).unwrap().into_values().collect()
    }

    #[test]
    fn assignments_read_as_in_a_shell() {
        let text = "# note\nexport A=1.30 # why\nB='${A}'\nC=\"v${A} \\\"x\\\"\n  y\"\nD=\n";
        assert_eq!(values(text), ["1.30", "${A}", "v1.30 \"x\"\n  y", ""]);
        assert_eq!(
            values("export A=3;\nexport B=4 C=a#b\rD=$A'-'\"$B\"\r"),
            ["3", "4", "a#b", "3-4"]
        );
        assert_eq!(values("A=$(date)\nB=$HOME/a\nC=`id`\n"), ["${HOME}/a"]);
    }

    #[test]
    fn a_command_is_refused_by_its_line() {
        for text in [
            "A=1\nnot a setting\n",
            "A=1\nB=two words\n",
            "A=1\nB=\"open\n\n",
            "A=1\nB=a|b\n",
        ] {
            assert_eq!(read(text), Err(2), "{text}");
        }
    }
}
