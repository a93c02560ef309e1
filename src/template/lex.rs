//! Splits a template into text and the words of its actions.

use super::tree::Constant;
use super::value::{Failure, Returned};
use crate::grammar::go;

const SPACE: [char; 4] = [' ', '\t', '\r', '\n'];

#[derive(Clone, Debug, PartialEq)]
pub enum Token<'a> {
    Text(&'a str),
    /// With the text of the whole action.
    Open(&'a str),
    Close,
    Space,
    /// A keyword or a function's name.
    Word(&'a str),
    /// Without its dot; empty for the dot alone.
    Field(&'a str),
    Variable(&'a str),
    Constant(Constant),
    /// One of `(`, `)`, `|`, `,`, `=` and `:=`.
    Mark(&'a str),
}

pub fn syntax<T>(fault: impl Into<String>) -> Returned<T> {
    Err(Failure::Syntax(fault.into()))
}

/// `current` is left at the action that was being read.
pub fn tokens<'a>(mut rest: &'a str, current: &mut &'a str) -> Returned<Vec<Token<'a>>> {
    let mut tokens = Vec::new();
    while let Some((text, action)) = rest.split_once("{{") {
        let whole = &rest[text.len()..];
        *current = &whole[..2];
        let trimmed = action
            .strip_prefix('-')
            .and_then(|after| after.strip_prefix(SPACE));
        tokens.push(Token::Text(if trimmed.is_some() {
            text.trim_end_matches(SPACE)
        } else {
            text
        }));
        let action = trimmed.unwrap_or(action);
        rest = match action.strip_prefix("/*") {
            Some(comment) => match comment
                .split_once("*/")
                .and_then(|(_, after)| closed(after))
            {
                Some(after) => after,
                None => return syntax("a comment does not end with its action"),
            },
            None => words(whole, action, &mut tokens)?,
        };
    }
    tokens.push(Token::Text(rest));
    Ok(tokens)
}

/// What follows the `}}` or ` -}}` that `text` starts with.
fn closed(text: &str) -> Option<&str> {
    match text
        .strip_prefix(SPACE)
        .and_then(|rest| rest.strip_prefix("-}}"))
    {
        Some(after) => Some(after.trim_start_matches(SPACE)),
        None => text.strip_prefix("}}"),
    }
}

/// Reads one action, and gives the text after it.
fn words<'a>(whole: &'a str, mut rest: &'a str, tokens: &mut Vec<Token<'a>>) -> Returned<&'a str> {
    let opening = tokens.len();
    tokens.push(Token::Open(whole));
    loop {
        if let Some(after) = closed(rest) {
            tokens[opening] = Token::Open(whole[..whole.len() - after.len()].trim_end());
            tokens.push(Token::Close);
            return Ok(after);
        }
        let (token, length) = word(rest)?;
        if token != Token::Space || tokens.last() != Some(&Token::Space) {
            tokens.push(token);
        }
        rest = &rest[length..];
    }
}

/// The token that `text` starts with, and its length.
fn word(text: &str) -> Returned<(Token<'_>, usize)> {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    let name_end = |start: usize| {
        text[start..]
            .find(|c| !is_letter(c))
            .map_or(text.len(), |end| start + end)
    };
    let Some(first) = text.chars().next() else {
        return syntax("an action is never closed");
    };
    let starts_fraction = first == '.' && text[1..].starts_with(|c: char| c.is_ascii_digit());
    let (token, length) = match first {
        _ if SPACE.contains(&first) => return Ok((Token::Space, 1)),
        '(' | ')' | '|' | ',' | '=' => return Ok((Token::Mark(&text[..1]), 1)),
        ':' if text.starts_with(":=") => return Ok((Token::Mark(":="), 2)),
        '"' | '`' | '\'' => return quoted(text, first),
        _ if first.is_ascii_digit() || matches!(first, '+' | '-') || starts_fraction => {
            return number(text);
        }
        '.' => (Token::Field(&text[1..name_end(1)]), name_end(1)),
        '$' => (Token::Variable(&text[..name_end(1)]), name_end(1)),
        _ if is_letter(first) => (Token::Word(&text[..name_end(0)]), name_end(0)),
        _ => return syntax(format!("an action holds a stray `{first}`")),
    };
    match text[length..].chars().next() {
        Some(next)
            if !SPACE.contains(&next)
                && !".,|:()".contains(next)
                && !text[length..].starts_with("}}") =>
        {
            syntax(format!("a name cannot hold `{next}`"))
        }
        _ => Ok((token, length)),
    }
}

fn number(text: &str) -> Returned<(Token<'_>, usize)> {
    let mut length = 1;
    for (previous, next) in text.bytes().zip(text.bytes().skip(1)) {
        let is_exponent_sign = matches!(next, b'+' | b'-') && b"eEpP".contains(&previous);
        if !next.is_ascii_alphanumeric() && !matches!(next, b'.' | b'_') && !is_exponent_sign {
            break;
        }
        length += 1;
    }
    let digits = text[..length].replace('_', "");
    let value = match (go::integer(&digits).map(i64::try_from), digits.parse()) {
        (Some(Ok(whole)), _) => Constant::Int(whole),
        (None, Ok(float)) if digits.contains(['.', 'e', 'E']) => Constant::Float(float),
        (Some(Err(_)), _) => Constant::Beyond,
        _ if digits.ends_with('i') => Constant::Beyond,
        _ if digits.contains(['p', 'P']) => {
            go::hexadecimal_float(&digits).map_or(Constant::Beyond, Constant::Float)
        }
        _ => return syntax("a number is malformed"),
    };
    Ok((Token::Constant(value), length))
}

fn quoted(text: &str, quote: char) -> Returned<(Token<'_>, usize)> {
    let mut content = Vec::new();
    let mut rest = &text[1..];
    loop {
        let Some(next) = rest
            .chars()
            .next()
            .filter(|&next| next != '\n' || quote == '`')
        else {
            return syntax("a quote is never closed");
        };
        let (character, after) = rest.split_at(next.len_utf8());
        rest = after;
        match next {
            _ if next == quote => break,
            '\\' if quote != '`' => rest = escape(rest, quote, &mut content)?,
            '\r' if quote == '`' => {}
            _ => content.extend(character.as_bytes()),
        }
    }
    let Ok(content) = String::from_utf8(content) else {
        return Ok((Token::Constant(Constant::Beyond), text.len() - rest.len()));
    };
    let mut characters = content.chars();
    let value = match (quote, characters.next(), characters.next()) {
        ('\'', Some(only), None) => Constant::Int(u32::from(only).into()),
        ('\'', ..) => return syntax("single quotes hold one character, not a string"),
        _ => Constant::Text(content.into()),
    };
    Ok((Token::Constant(value), text.len() - rest.len()))
}

/// Reads what follows a backslash, and gives the text after it.
fn escape<'a>(text: &'a str, quote: char, content: &mut Vec<u8>) -> Returned<&'a str> {
    let bad = || syntax("a string has an escape that Go lacks");
    let first = text.chars().next().unwrap_or_default();
    if let Some(position) = "abtnvfr".find(first) {
        content.push(7 + position as u8);
        return Ok(&text[1..]);
    }
    let (digits, radix) = match first {
        _ if first == '\\' || first == quote => {
            content.push(first as u8);
            return Ok(&text[1..]);
        }
        '0'..='7' => (0..3, 8),
        'x' => (1..3, 16),
        'u' => (1..5, 16),
        'U' => (1..9, 16),
        _ => return bad(),
    };
    let Some(code) = text
        .get(digits.clone())
        .and_then(|digits| u32::from_str_radix(digits, radix).ok())
    else {
        return bad();
    };
    match (first, u8::try_from(code), char::from_u32(code)) {
        ('u' | 'U', _, Some(character)) => content.extend(character.to_string().as_bytes()),
        ('x' | '0'..='7', Ok(byte), _) => content.push(byte),
        _ => return bad(),
    }
    Ok(&text[digits.end..])
}
