//! Credentials in any text, known by the name before them or by their own shape.

use std::ops::Range;

use crate::grammar::names;

/// How the name of a credential ends, in lower case and without separators.
const NAME_ENDINGS: [&str; 14] = [
    "auth",
    "authorization",
    "credential",
    "credentials",
    "key",
    "keydata",
    "pass",
    "passphrase",
    "passwd",
    "password",
    "pw",
    "pwd",
    "secret",
    "token",
];
/// Names with such an ending that hold no credential.
const HARMLESS: [&str; 6] = [
    "key",
    "topologykey",
    "sshpublickey",
    "publickey",
    "anonymousauth",
    "bypass",
];
/// A shorter run of base64 may be a name.
const SHORTEST_BLOB: usize = 40;

pub fn names_a_credential(name: &str) -> bool {
    let mut name = name.to_ascii_lowercase();
    name.retain(|c| c.is_ascii_alphanumeric());
    NAME_ENDINGS.iter().any(|ending| name.ends_with(ending)) && !HARMLESS.contains(&name.as_str())
}

/// Whether a value under such a name is only a switch, a path or a variable.
pub fn is_harmless_value(value: &str) -> bool {
    let value = value.trim_matches(['"', '\'', ' ', '\r', '\n', ',']);
    let is_variable =
        value.starts_with("${") && value.ends_with('}') && !value.contains([':', '=']);
    let is_path = ["/etc/", "/var/", "/run/"]
        .iter()
        .any(|folder| value.starts_with(folder))
        && !value.contains(' ');
    ["", "true", "false", "|", "|-", ">", ">-"].contains(&value) || is_variable || is_path
}

pub fn credentials(text: &str) -> Vec<Range<usize>> {
    let mut found = private_keys(text);
    let mut start = 0;
    for indented in text.split_inclusive('\n') {
        let line = indented.trim_start_matches(' ');
        start += indented.len() - line.len();
        let in_line = named_values(line)
            .into_iter()
            .chain(shaped_words(line))
            .chain(user_passwords(line));
        found.extend(in_line.map(|range| start + range.start..start + range.end));
        start += line.len();
    }
    found
}

pub fn masked(text: &str, mask: &str) -> String {
    let mut ranges = credentials(text);
    ranges.sort_by_key(|range| range.start);
    let (mut masked, mut copied) = (String::new(), 0);
    for range in ranges {
        if range.start >= copied {
            masked += &text[copied..range.start];
            masked += mask;
        }
        copied = copied.max(range.end);
    }
    masked + &text[copied..]
}

/// From a PEM header to its footer, or else to the end of its document.
fn private_keys(text: &str) -> Vec<Range<usize>> {
    const HEADER: &str = "PRIVATE KEY-----";
    let mut found: Vec<Range<usize>> = Vec::new();
    for (at, _) in text.match_indices(HEADER) {
        let start = at + HEADER.len();
        let line = text[..at].rsplit("-----").next().unwrap_or_default();
        if line.starts_with("BEGIN") && found.last().is_none_or(|last| last.end < start) {
            let rest = &text[start..];
            let end = rest
                .match_indices("---")
                .map(|(at, _)| at)
                .next()
                .unwrap_or(rest.len());
            found.push(start..start + end);
        }
    }
    found
}

/// Each word of a line, with its offset.
fn words(line: &str, is_part: fn(char) -> bool) -> impl Iterator<Item = (usize, &str)> {
    let words = line
        .split(move |c: char| !is_part(c))
        .filter(|word| !word.is_empty());
    words.map(move |word| (word.as_ptr() as usize - line.as_ptr() as usize, word))
}

/// What follows `password:`, `TOKEN=`, `--secret ` or `Bearer `.
fn named_values(line: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    for (at, word) in words(line, |c| c.is_ascii_alphanumeric() || c == '-' || c == '_') {
        let rest = &line[at + word.len()..];
        let value = match rest
            .trim_start_matches(['"', '\'', '\\', ' '])
            .strip_prefix([':', '='])
        {
            Some(value) => value.trim_start_matches([' ', '\t']),
            None if rest.starts_with(' ') && (word.starts_with("--") || word == "Bearer") => {
                rest.trim_start()
            }
            None => continue,
        };
        let is_new = found.last().is_none_or(|last| last.end <= at);
        if !is_new
            || !(names_a_credential(word) || word == "Bearer")
            || value.starts_with(['{', '['])
        {
            continue;
        }
        // A quote may be escaped or left open, so only one that the next key follows ends the value.
        let closed = value
            .starts_with('"')
            .then(|| value[1..].find("\",\"").map(|end| end + 2))
            .flatten();
        let length = closed.unwrap_or(value.trim_end().len());
        let first = value[..length].split([',', ' ']).next().unwrap_or_default();
        if !is_harmless_value(&value[..length])
            && !["true", "false"].contains(&first.trim_matches('"'))
        {
            let start = line.len() - value.len();
            found.push(start..start + length);
        }
    }
    found
}

/// The password in `curl -u name:password`.
fn user_passwords(line: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    if !line.contains("-u") {
        return found;
    }
    let mut previous = "";
    for (at, word) in words(line, |c| !c.is_whitespace()) {
        if let (true, Some(colon)) = (["-u", "--user"].contains(&previous), word.find(':')) {
            found.push(at + colon + 1..at + word.len());
        }
        previous = word;
    }
    found
}

/// Bootstrap tokens, certificate keys, long runs of base64, password hashes and passwords in URLs.
fn shaped_words(line: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    for (at, word) in words(line, |c| c.is_ascii_alphanumeric() || "./+_$".contains(c)) {
        let is_key = names::is_hex(word, 64) && !line[..at].ends_with("sha256:");
        let is_hash = word.starts_with('$')
            && word.matches('$').count() > 2
            && word.as_bytes()[1].is_ascii_alphanumeric()
            && word
                .as_bytes()
                .get(2..4)
                .is_some_and(|id| id.contains(&b'$'));
        if is_key
            || is_hash
            || is_blob(word)
            || (word.len() == 23 && names::is_bootstrap_token(&word.to_ascii_lowercase()))
        {
            found.push(at..at + word.len());
        }
    }
    if !line.contains('@') {
        return found;
    }
    for (at, _) in line.match_indices("://") {
        let authority = line[at + 3..]
            .split(['/', ' ', '"', '\''])
            .next()
            .unwrap_or_default();
        if let Some(length) = authority.rfind('@') {
            found.push(at + 3..at + 3 + length);
        }
    }
    found
}

fn is_blob(word: &str) -> bool {
    let count = |test: fn(&u8) -> bool| word.bytes().filter(test).count();
    // A path or a name in CamelCase has few capitals, and hardly a digit.
    word.len() >= SHORTEST_BLOB
        && count(u8::is_ascii_uppercase) * 5 > word.len()
        && count(u8::is_ascii_lowercase) * 5 > word.len()
        && count(u8::is_ascii_digit) > 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credentials_are_known_by_name_or_by_shape() {
        for (text, shown) in [
            ("password = \"hush\"", "password = *"),
            ("run --token hush --v 2", "run --token *"),
            (
                "{\"apiKey\":\"hush\",\"ttl\":\"1h\"}",
                "{\"apiKey\":*,\"ttl\":\"1h\"}",
            ),
            ("- abcdef.0123456789abcdef", "- *"),
            ("https://user:hush@example.com/a", "https://*@example.com/a"),
            ("hash $6$salt$hush", "hash *"),
            (
                "-----BEGIN EC PRIVATE KEY-----\\nhush\\n-----END",
                "-----BEGIN EC PRIVATE KEY-----*-----END",
            ),
        ] {
            assert_eq!(masked(text, "*"), shown);
        }
        for text in [
            "key: node-role",
            "secret: {name: a}",
            "token: ${TOKEN}",
            "client-key: /etc/a.key",
            "BoundToken=true,A=b",
        ] {
            assert_eq!(masked(text, "*"), text);
        }
    }
}
