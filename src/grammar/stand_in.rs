//! Values that a script, a pipeline or an overlay is meant to replace. They are unknown, and silent.

use super::delimiters;

/// Words that say so outright, in capitals.
const MARKERS: [&str; 5] = [
    "PLACEHOLDER",
    "REPLACEME",
    "REPLACE_",
    "CHANGEME",
    "CHANGE_ME",
];
/// Longer text is prose, a script or a key.
pub(super) const LONGEST: usize = 200;

/// Whether a text holds `${NAME}`, `{{ name }}` or a marked stand-in.
pub fn has_placeholder(text: &str) -> bool {
    has_substitution(text) || is_marked(text)
}

/// Whether a text holds `${NAME}` or `{{ name }}`. Only these count in a key, where `$patch` is no stand-in.
pub fn has_substitution(text: &str) -> bool {
    text.bytes().any(|byte| byte == b'{') && (text.contains("${") || text.contains("{{"))
}

/// Whether a value carries a mark that no real value has: `_Name_`, `{NAME}`, `<name>`, `%NAME%`,
/// `@NAME@`, `$NAME`, `$(NAME)` or a word such as `PLACEHOLDER`. Such a value is read as unknown.
pub fn is_marked(text: &str) -> bool {
    (text.len() <= LONGEST && may_be_marked(text) && has_mark(text)) || is_encrypted(text)
}

/// A value as SOPS writes it.
pub fn is_encrypted(text: &str) -> bool {
    text.starts_with("ENC[") && text.ends_with(']') && text.contains(",data:")
}

/// Every scalar comes this way, and nearly all are settled by this one look.
fn may_be_marked(text: &str) -> bool {
    // A sign is enough, and so are two capitals in a row.
    static WEIGHTS: [u8; 256] = {
        let (mut weights, mut byte) = ([0; 256], 0_u8);
        while byte.is_ascii() {
            weights[byte as usize] = match byte {
                b'_' | b'{' | b'<' | b'%' | b'@' | b'$' | b'[' => 2,
                b'A'..=b'Z' => 1,
                _ => 0,
            };
            byte += 1;
        }
        weights
    };
    let mut previous = 0;
    text.bytes().any(|byte| {
        let weight = WEIGHTS[usize::from(byte)];
        std::mem::replace(&mut previous, weight) + weight >= 2
    })
}

fn has_mark(text: &str) -> bool {
    if has_foreign_action(text) {
        return true;
    }
    // Commands, templates, patterns and password hashes use these marks for their own ends.
    let is_hash = text.starts_with('$') && text.matches('$').count() > 2;
    if text.contains([' ', '\n', '\\'])
        || has_substitution(text)
        || text.starts_with('^')
        || is_hash
    {
        return false;
    }
    words(text).any(is_marker)
        || has_variable(text)
        || words(text).any(is_underscored)
        || enclosed(text, '{', '}')
            .chain(enclosed(text, '<', '>'))
            .any(is_name)
        || enclosed(text, '%', '%')
            .chain(enclosed(text, '@', '@'))
            .any(is_capital_name)
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-')
}

/// A whole part of a word says so: `IP_HOLDER` does, and `STAKEHOLDERS` does not.
fn is_marker(word: &str) -> bool {
    MARKERS.iter().any(|marker| word.contains(marker))
        || word
            .split(['_', '-'])
            .any(|part| part == "HOLDER" || part == "REPLACE")
}

fn enclosed(text: &str, open: char, close: char) -> impl Iterator<Item = &str> {
    text.match_indices(open)
        .filter_map(move |(at, _)| Some(text[at + 1..].split_once(close)?.0))
}

fn is_name(text: &str) -> bool {
    text.len() > 1
        && text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c))
}

pub(super) fn is_capital_name(text: &str) -> bool {
    is_name(text) && !text.contains(|c: char| c.is_ascii_lowercase())
}

/// Whether a one-line text has an action of a template with other delimiters, such as `[[ .Name ]]`.
pub fn has_foreign_action(text: &str) -> bool {
    !text.contains('\n') && !delimiters::foreign_values(text).is_empty()
}

/// `_Name_` or `__NAME__`, alone or as a part of a longer name.
fn is_underscored(word: &str) -> bool {
    let is_whole = |part: &str| {
        part.starts_with('_') && part.ends_with('_') && is_name(part.trim_matches('_'))
    };
    let has_doubled =
        word.split("__").count() > 2 && word.split("__").nth(1).is_some_and(is_capital_name);
    is_whole(word) || word.split('-').any(is_whole) || has_doubled
}

/// `$NAME` or `$(NAME)`, which envsubst, kustomize or a shell fills in.
fn has_variable(text: &str) -> bool {
    text.split('$')
        .skip(1)
        .any(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == '(' || c == '_'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_make_a_stand_in() {
        for text in [
            "_Name_:6443",
            "a._Zone_",
            "v__VERSION__",
            "{NAME}",
            "<your-ip>",
            "%HOST%",
            "@VER@",
            "$IP",
            "$(A)-b",
            "PLACEHOLDER_X",
            "[[[ .NodeIP ]]]",
            "[[ .host ]]:6443",
            "<%= @address %>",
        ] {
            assert!(is_marked(text), "{text}");
        }
        for text in [
            "{{INVALID_LABELS}}",
            "TLS_AES_128",
            "a<10%,b<5%",
            "^a{2}$",
            "$6$salt$hash",
            "echo $HOME",
            "[[ ./a -nt b ]] && true",
            "a@b.c",
            "HOST:6443",
        ] {
            assert!(!is_marked(text), "{text}");
        }
    }
}
