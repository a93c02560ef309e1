//! Terraform's templates. No expression is worked out, so each is a hole and each loop runs once.

use std::ops::Range;

use super::guesses::{Budget, Claim, Condition, Guesses, TOO_COSTLY, Unfollowed, identity};
use super::traced::{Hole, Traced};
use crate::limits;

const UNREADABLE: Unfollowed = "Terraform template that cannot be followed";

enum Part<'a> {
    /// Never more than one line, since `~` strips no further.
    Text(&'a str),
    Print(&'a str, Range<usize>),
    If(&'a str),
    Else,
    EndIf,
    For,
    EndFor,
}

pub struct Terraform<'a> {
    source: &'a Traced,
    parts: Vec<Part<'a>>,
}

/// Whether a text has an `%{ if }` or a `%{ for }`.
pub fn has_directive(text: &str) -> bool {
    let mut insides = text.split("%{").skip(1);
    insides.any(|inside| {
        let inside = inside.trim_start_matches(['~', ' ']);
        inside.starts_with("endif") || inside.starts_with("endfor")
    })
}

impl<'a> Terraform<'a> {
    pub fn parse(source: &'a Traced) -> Result<Self, Unfollowed> {
        let mut parts = Vec::new();
        let (mut rest, mut strips_next) = (source.as_str(), false);
        while !rest.is_empty() {
            let is_stripped = std::mem::take(&mut strips_next);
            if !rest.starts_with("${") && !rest.starts_with("%{") {
                let (text, after) = literal(rest);
                parts.push(Part::Text(if is_stripped {
                    text.trim_start()
                } else {
                    text
                }));
                rest = after;
                continue;
            }
            let (whole, after) = rest.split_at(end_of_braces(rest).ok_or(UNREADABLE)?);
            let inside = &whole[2..whole.len() - 1];
            if let (true, Some(Part::Text(before))) = (inside.starts_with('~'), parts.last_mut()) {
                *before = before.trim_end();
            }
            (rest, strips_next) = (after, inside.ends_with('~'));
            let inside = inside.trim_matches('~').trim();
            let keyword = inside.split(|c: char| !c.is_ascii_alphabetic()).next();
            parts.push(match keyword.unwrap_or_default() {
                _ if whole.starts_with('$') => Part::Print(inside, source.range_of(whole)),
                "if" => Part::If(inside["if".len()..].trim()),
                "else" => Part::Else,
                "endif" => Part::EndIf,
                "for" => Part::For,
                "endfor" => Part::EndFor,
                // Terraform refuses it, so the text is for envsubst or the like, as in `curl -w %{http_code}`.
                _ => Part::Text(whole),
            });
        }
        Ok(Self { source, parts })
    }

    pub fn render(&self, guesses: &mut Guesses, budget: &mut Budget) -> Result<Traced, Unfollowed> {
        budget.spend(self.parts.len())?;
        budget.print(self.source.as_str().len())?;
        let mut out = Traced::default();
        // For each open directive: whether its surroundings are written, and whether it is an `if`.
        let mut open: Vec<(bool, bool)> = Vec::new();
        let mut is_written = true;
        for part in &self.parts {
            match (part, open.last().copied()) {
                (Part::Text(_) | Part::Print(..), _) if !is_written => {}
                (Part::Text(text), _) => out.copy_from(self.source, self.source.range_of(text)),
                (Part::Print(expression, range), _) => {
                    out.push_hole(Hole::of(expression), self.source.place_of(range.clone()))
                }
                (Part::If(condition), _) => {
                    open.push((is_written, true));
                    is_written = is_written && holds(condition, guesses, 0)?;
                }
                (Part::For, _) => open.push((is_written, false)),
                (Part::Else, Some((outer, true))) => is_written = outer && !is_written,
                (Part::EndIf, Some((outer, true))) | (Part::EndFor, Some((outer, false))) => {
                    is_written = outer;
                    open.pop();
                }
                _ => return Err(UNREADABLE),
            }
        }
        if open.is_empty() {
            Ok(out)
        } else {
            Err(UNREADABLE)
        }
    }
}

/// The text up to the end of the line or the next action, and what follows it.
fn literal(text: &str) -> (&str, &str) {
    if text.starts_with("$${") || text.starts_with("%%{") {
        return (&text[1..3], &text[3..]);
    }
    let marks = text.match_indices(['\n', '$', '%']);
    let mut ends = marks.filter_map(|(at, mark)| match mark {
        "\n" => Some(at + 1),
        _ => {
            let rest = &text[at + 1..];
            rest.strip_prefix(mark)
                .unwrap_or(rest)
                .starts_with('{')
                .then_some(at)
        }
    });
    text.split_at(ends.next().unwrap_or(text.len()))
}

/// Just past the brace that closes the first one. A string may hold actions of its own.
fn end_of_braces(text: &str) -> Option<usize> {
    let mut open = Vec::new();
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        let is_in_string = open.last() == Some(&b'"');
        match byte {
            b'\\' if is_in_string => _ = bytes.next(),
            b'"' if is_in_string => _ = open.pop(),
            b'"' => open.push(byte),
            b'{' if !is_in_string || text[..at].ends_with(['$', '%']) => open.push(byte),
            b'}' if !is_in_string => {
                open.pop();
                if open.is_empty() {
                    return Some(at + 1);
                }
            }
            _ => {}
        }
    }
    None
}

/// Splits at the first `operator` that is in no brackets and no string.
fn split_at<'t>(text: &'t str, operator: &str) -> Option<(&'t str, &'t str)> {
    let (mut depth, mut is_in_string) = (0, false);
    for (at, c) in text.char_indices() {
        match c {
            '"' => is_in_string = !is_in_string,
            _ if is_in_string => {}
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            _ if depth == 0 && text[at..].starts_with(operator) => {
                return Some((text[..at].trim(), text[at + operator.len()..].trim()));
            }
            _ => {}
        }
    }
    None
}

fn holds(condition: &str, guesses: &mut Guesses, depth: usize) -> Result<bool, Unfollowed> {
    if depth == limits::TEMPLATE_DEPTH {
        return Err(TOO_COSTLY);
    }
    let mut inner = |part: &str| holds(part, guesses, depth + 1);
    if let Some((left, right)) = split_at(condition, "||") {
        return Ok(inner(left)? || inner(right)?);
    }
    if let Some((left, right)) = split_at(condition, "&&") {
        return Ok(inner(left)? && inner(right)?);
    }
    for (operator, wanted) in [("==", true), ("!=", false)] {
        let Some((left, right)) = split_at(condition, operator) else {
            continue;
        };
        let is_constant = right.starts_with(|c: char| c == '"' || c.is_ascii_digit());
        let (subject, claim) = match right {
            "true" | "false" => return Ok(inner(left)? == ((right == "true") == wanted)),
            _ if is_constant => (identity(left), Claim::Equals(identity(right))),
            _ => (identity((left, right)), Claim::IsTrue),
        };
        return Ok(guesses.guess(Condition { subject, claim })? == wanted);
    }
    match condition.strip_prefix('!') {
        Some(rest) => Ok(!inner(rest.trim())?),
        None => guesses.guess(Condition {
            subject: identity(condition),
            claim: Claim::IsTrue,
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grammar::placeholder::{self, HOLE};
    use crate::source::FileId;

    fn render(text: &str) -> Result<String, Unfollowed> {
        let source = Traced::of_file(text, FileId(0));
        let made =
            Terraform::parse(&source)?.render(&mut Guesses::default(), &mut Budget::default())?;
        let shown = |it: &str| if it.starts_with(HOLE) { "?" } else { it }.to_owned();
        Ok(placeholder::replace(made.as_str(), shown))
    }

    #[test]
    fn strips_escapes_and_branches_as_terraform_does() {
        for (text, made) in [
            (
                "a:\n%{ for x in y ~}\n  - ${x}\n%{ endfor ~}\nb",
                "a:\n  - ?\nb",
            ),
            (
                "a:\n  %{~ for x in y ~}\n  - 1\n  %{~ endfor ~}\nb",
                "a:\n  - 1\nb",
            ),
            ("a\n%{~ if !x }b%{ endif }", "ab"),
            (
                "$${a} %%{b} $$ ${join(\"}\", [\"${c}\"])}",
                "${a} %{b} $$ ?",
            ),
            (
                "%{ if x == \"a\" }1%{ else }2%{ endif }%{ if x != \"a\" }3%{ endif }",
                "23",
            ),
        ] {
            assert_eq!(render(text).as_deref(), Ok(made));
        }
        for text in ["${a", "%{ if a }", "%{ for a in b }%{ endif }"] {
            assert_eq!(render(text), Err(UNREADABLE));
        }
    }
}
