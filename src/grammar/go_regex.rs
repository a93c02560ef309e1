//! Go's regular expressions, rewritten for the `regex` crate.
//!
//! The two look alike and differ in detail: in Go `\w` is ASCII, `&&` and `[` in a class are plain
//! characters, `\<` is `<`, and a brace that starts no repetition is itself.

use std::fmt::Write;

use regex::{Regex, RegexBuilder};

/// What one compiled expression may take.
const MOST_BYTES: usize = 4 << 20;
/// Go refuses a larger count in `{n,m}`.
const MOST_REPEATS: u32 = 1000;
const POSIX_CLASSES: [&str; 14] = [
    "alnum", "alpha", "ascii", "blank", "cntrl", "digit", "graph", "lower", "print", "punct",
    "space", "upper", "word", "xdigit",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Go does not compile it, since it has this.
    Invalid(&'static str),
    /// Go may compile it, and this engine does not.
    Beyond,
}

pub fn compile(pattern: &str) -> Result<Regex, Fault> {
    RegexBuilder::new(&translate(pattern)?)
        .size_limit(MOST_BYTES)
        .build()
        .map_err(|_| Fault::Beyond)
}

/// What Go refuses in a pattern, if anything.
pub fn syntax_fault(pattern: &str) -> Option<&'static str> {
    match translate(pattern) {
        Err(Fault::Invalid(fault)) => Some(fault),
        _ => None,
    }
}

/// What the text so far ends in, which decides whether a repetition may follow.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    Nothing,
    Operand,
    Repetition,
}

struct Translator<'a> {
    rest: &'a str,
    out: String,
    last: Last,
    open_groups: usize,
}

fn translate(pattern: &str) -> Result<String, Fault> {
    let mut translator = Translator {
        rest: pattern,
        out: String::new(),
        last: Last::Nothing,
        open_groups: 0,
    };
    while let Some(next) = translator.next() {
        translator.last = translator.element(next)?;
    }
    if translator.open_groups > 0 {
        return Err(Fault::Invalid("a `(` that is never closed"));
    }
    Ok(translator.out)
}

impl Translator<'_> {
    fn next(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let rest = self.rest.strip_prefix(prefix);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn literal(&mut self, character: char) {
        let _ = write!(self.out, "\\x{{{:x}}}", u32::from(character));
    }

    fn element(&mut self, first: char) -> Result<Last, Fault> {
        match first {
            '(' => return self.group(),
            '|' => {
                self.out.push('|');
                return Ok(Last::Nothing);
            }
            ')' if self.open_groups == 0 => {
                return Err(Fault::Invalid("a `)` that closes nothing"));
            }
            ')' => {
                self.open_groups -= 1;
                self.out.push(')');
            }
            '*' | '+' | '?' => return self.repetition(&first.to_string()),
            '{' => match self.counts()? {
                Some(counts) => return self.repetition(&counts),
                None => self.literal('{'),
            },
            '[' => self.class()?,
            '^' | '$' | '.' => self.out.push(first),
            '\\' => self.escape()?,
            other => self.literal(other),
        }
        Ok(Last::Operand)
    }

    fn repetition(&mut self, operator: &str) -> Result<Last, Fault> {
        match self.last {
            Last::Nothing => return Err(Fault::Invalid("a repetition of nothing")),
            Last::Repetition => return Err(Fault::Invalid("two repetitions in a row")),
            Last::Operand => self.out += operator,
        }
        if self.eat("?") {
            self.out.push('?');
        }
        Ok(Last::Repetition)
    }

    /// The `{n,m}` that follows a brace, if one does.
    fn counts(&mut self) -> Result<Option<String>, Fault> {
        let end = self.rest.find(|c: char| !c.is_ascii_digit() && c != ',');
        let (inner, after) = self.rest.split_at(end.unwrap_or(0));
        let (least, most) = inner.split_once(',').unwrap_or((inner, ""));
        let is_count = |text: &str| text == "0" || (!text.starts_with('0') && !text.contains(','));
        if !after.starts_with('}') || least.is_empty() || !is_count(least) || !is_count(most) {
            return Ok(None);
        }
        let count = |text: &str| text.parse().unwrap_or(u32::MAX);
        let largest = count(if most.is_empty() { least } else { most });
        if largest > MOST_REPEATS || count(least) > largest {
            return Err(Fault::Invalid("a repeat count that is out of range"));
        }
        self.rest = &after[1..];
        Ok(Some(format!("{{{inner}}}")))
    }

    fn group(&mut self) -> Result<Last, Fault> {
        if ["?=", "?!", "?<=", "?<!"]
            .iter()
            .any(|mark| self.rest.starts_with(mark))
        {
            return Err(Fault::Invalid("a look-around"));
        }
        if self.eat("?P<") || self.eat("?<") {
            let (name, rest) = self.rest.split_once('>').unwrap_or_default();
            if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
                return Err(Fault::Invalid("a group with a bad name"));
            }
            let _ = write!(self.out, "(?P<{name}>");
            self.rest = rest;
        } else if self.eat("?") {
            let end = self.rest.find(|c| !"imsU-".contains(c));
            let (flags, rest) = self.rest.split_at(end.unwrap_or(0));
            if !rest.starts_with([':', ')']) || flags.ends_with('-') {
                return Err(Fault::Invalid("a `(?` group of a kind that Go lacks"));
            }
            let _ = write!(self.out, "(?{flags}{}", &rest[..1]);
            self.rest = &rest[1..];
            if rest.starts_with(')') {
                return Ok(if self.last == Last::Nothing {
                    Last::Nothing
                } else {
                    Last::Operand
                });
            }
        } else {
            self.out.push('(');
        }
        self.open_groups += 1;
        Ok(Last::Nothing)
    }

    fn escape(&mut self) -> Result<(), Fault> {
        for (mark, assertion) in [
            ("A", r"\A"),
            ("z", r"\z"),
            ("b", r"(?-u:\b)"),
            ("B", r"(?-u:\B)"),
        ] {
            if self.eat(mark) {
                self.out += assertion;
                return Ok(());
            }
        }
        if self.eat("Q") {
            let (quoted, rest) = self.rest.split_once(r"\E").unwrap_or((self.rest, ""));
            quoted.chars().for_each(|character| self.literal(character));
            self.rest = rest;
        } else if !self.named_class()? {
            let character = self.escaped_character()?;
            self.literal(character);
        }
        Ok(())
    }

    /// Writes the `\d` or `\p{…}` that follows a backslash, if one does.
    fn named_class(&mut self) -> Result<bool, Fault> {
        let Some(letter) = self.rest.chars().next() else {
            return Ok(false);
        };
        let members = match letter.to_ascii_lowercase() {
            'd' => "0-9",
            's' => r"\t\n\f\r ",
            'w' => "0-9A-Za-z_",
            'p' => "",
            _ => return Ok(false),
        };
        self.next();
        let mut is_negated = letter.is_ascii_uppercase();
        let mut members = members.to_owned();
        if members.is_empty() {
            let unfinished = Fault::Invalid("an unfinished `\\p`");
            let name = if self.eat("{") {
                is_negated ^= self.eat("^");
                let (name, rest) = self.rest.split_once('}').ok_or(unfinished)?;
                self.rest = rest;
                name.to_owned()
            } else {
                self.next().ok_or(unfinished)?.to_string()
            };
            members = format!("\\p{{{name}}}");
        }
        let _ = write!(self.out, "[{}{members}]", if is_negated { "^" } else { "" });
        Ok(true)
    }

    fn escaped_character(&mut self) -> Result<char, Fault> {
        let unknown = Fault::Invalid("an escape that Go lacks");
        let is_octal = |c: char| c.is_digit(8);
        let first = self
            .next()
            .ok_or(Fault::Invalid("a backslash at its end"))?;
        let code = match first {
            '1'..='9' if !is_octal(first) || !self.rest.starts_with(is_octal) => {
                return Err(Fault::Invalid("a backreference"));
            }
            '0'..='7' => {
                let length = self
                    .rest
                    .chars()
                    .take(2)
                    .take_while(|&c| is_octal(c))
                    .count();
                let digits = format!("{first}{}", &self.rest[..length]);
                self.rest = &self.rest[length..];
                u32::from_str_radix(&digits, 8).map_err(|_| unknown)?
            }
            'x' => {
                let split = if self.eat("{") {
                    self.rest.split_once('}')
                } else {
                    self.rest.split_at_checked(2)
                };
                let (digits, rest) = split.ok_or(unknown)?;
                self.rest = rest;
                u32::from_str_radix(digits, 16).map_err(|_| unknown)?
            }
            'a' => 0x07,
            't' => 0x09,
            'n' => 0x0a,
            'v' => 0x0b,
            'f' => 0x0c,
            'r' => 0x0d,
            _ if first.is_ascii() && !first.is_ascii_alphanumeric() => first.into(),
            _ => return Err(unknown),
        };
        char::from_u32(code).ok_or(Fault::Beyond)
    }

    fn class(&mut self) -> Result<(), Fault> {
        let opening = if self.eat("^") { "[^" } else { "[" };
        self.out += opening;
        // A `]` that comes first is a member.
        self.class_member()?;
        while !self.eat("]") {
            self.class_member()?;
        }
        self.out.push(']');
        Ok(())
    }

    fn class_member(&mut self) -> Result<(), Fault> {
        if let Some(inner) = self.rest.strip_prefix("[:")
            && let Some((name, rest)) = inner.split_once(":]")
        {
            if !POSIX_CLASSES.contains(&name.strip_prefix('^').unwrap_or(name)) {
                return Err(Fault::Invalid("a `[:class:]` that Go lacks"));
            }
            let _ = write!(self.out, "[:{name}:]");
            self.rest = rest;
            return Ok(());
        }
        let before = self.rest;
        if self.eat("\\") && self.named_class()? {
            return Ok(());
        }
        self.rest = before;
        let low = self.class_character()?;
        self.literal(low);
        if !self.rest.starts_with("-]") && self.eat("-") {
            let high = self.class_character()?;
            if high < low {
                return Err(Fault::Invalid("a range that runs backwards"));
            }
            self.out.push('-');
            self.literal(high);
        }
        Ok(())
    }

    fn class_character(&mut self) -> Result<char, Fault> {
        match self.next() {
            Some('\\') => self.escaped_character(),
            Some(character) => Ok(character),
            None => Err(Fault::Invalid("a `[` that is never closed")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_match_as_in_go() {
        for (pattern, text, matches) in [
            ("^[a&&b]+$", "a&b", true),
            ("^[a~~b]+$", "~", true),
            ("^[[a]+$", "[a", true),
            ("^[]a]+$", "]a", true),
            (r"^\<a\>$", "<a>", true),
            (r"^\w+$", "é", false),
            (r"^\d$", "٣", false),
            (r"^\S$", "\u{a0}", true),
            (r"^[\w-.]+$", "a-b.c", true),
            (r"^[^\D]$", "7", true),
            (r"^a\0?\101$", "aA", true),
            ("^a{,2}$", "a{,2}", true),
            ("^${NAME}$", "x", false),
            (r"^\Qa.b\E$", "axb", false),
            (r"(?i)^\p{^Greek}{2,3}?[[:digit:]]\b$", "AB1", true),
        ] {
            assert_eq!(
                compile(pattern).unwrap().is_match(text),
                matches,
                "{pattern}"
            );
        }
    }

    #[test]
    fn what_go_refuses_is_named() {
        for pattern in [
            "(?=a)",
            "(?<!a)b",
            r"(a)\1",
            "(a",
            "a)",
            "[a",
            "[z-a]",
            "*a",
            "a|+",
            "a**",
            "a++",
            "a{1001}",
            "a{3,2}",
            r"\e",
            r"\Z",
            r"\u00e9",
            "(?x)a",
            "(?>a)",
            "[[:letter:]]",
            "a\\",
        ] {
            assert!(syntax_fault(pattern).is_some(), "{pattern}");
        }
    }
}
