//! Files of values for `${NAME}`. No message repeats a value, since these often hold credentials.

use std::path::Path;

use crate::grammar::placeholder::{self, Variables};
use crate::source::{FileId, Text};
use crate::yaml::{self, ProblemKind};

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// Reads `NAME=VALUE` from the command line.
pub fn assignment(text: &str) -> Result<(String, String), String> {
    let (name, value) = text
        .split_once('=')
        .filter(|(name, _)| is_name(name))
        .ok_or("write it as NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

/// Reads a `.env` file, or clusterctl's YAML. The first setting shows which it is.
pub fn read(path: &Path) -> Result<Variables, String> {
    let text = Text::decode(
        std::fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?,
    );
    let first = text
        .as_str()
        .lines()
        .map(str::trim)
        .find(|line| !line.is_empty() && !line.starts_with('#'));
    let read = if first.is_none_or(|line| setting(line).is_some()) {
        from_env(text.as_str())
    } else {
        from_yaml(&text)
    };
    read.map_err(|line| {
        format!(
            "{}:{line}: write each variable as NAME=value, or the whole file as YAML",
            path.display()
        )
    })
}

fn setting(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line
        .trim_start()
        .strip_prefix("export ")
        .unwrap_or(line)
        .split_once('=')?;
    is_name(name.trim()).then(|| (name.trim(), value.trim_start()))
}

/// Fails with the number of the bad line.
fn from_env(text: &str) -> Result<Variables, usize> {
    let mut variables = Variables::new();
    let mut lines = text.lines().zip(1..);
    while let Some((line, number)) = lines.next() {
        if line.trim().is_empty() || line.trim_start().starts_with('#') {
            continue;
        }
        let (name, rest) = setting(line).ok_or(number)?;
        let value = match rest.chars().next().filter(|c| matches!(c, '"' | '\'')) {
            None => rest
                .split(" #")
                .next()
                .unwrap_or(rest)
                .trim_end()
                .to_owned(),
            Some(quote) => {
                let mut written = rest[1..].to_owned();
                loop {
                    match unquote(&written, quote) {
                        Some(value) => break value,
                        None => written = format!("{written}\n{}", lines.next().ok_or(number)?.0),
                    }
                }
            }
        };
        let expand = |placeholder: &str| {
            placeholder::evaluate(placeholder, &variables).unwrap_or_else(|| placeholder.to_owned())
        };
        let value = if rest.starts_with('\'') || value.len() > 1 << 16 {
            value
        } else {
            placeholder::replace(&value, expand)
        };
        variables.insert(
            name.to_owned(),
            if value.len() > 1 << 24 {
                return Err(number);
            } else {
                value
            },
        );
    }
    Ok(variables)
}

/// The text up to the closing quote; `None` if that is on a later line.
fn unquote(written: &str, quote: char) -> Option<String> {
    let mut value = String::new();
    let mut chars = written.chars().peekable();
    loop {
        match chars.next()? {
            c if c == quote => return Some(value),
            '\\' if quote == '"' => value.push(
                chars
                    .next_if(|next| matches!(next, '"' | '\\' | '$'))
                    .unwrap_or('\\'),
            ),
            c => value.push(c),
        }
    }
}

fn from_yaml(text: &Text) -> Result<Variables, usize> {
    let stream = yaml::parse(text.as_str(), FileId(0), 0, &Variables::new());
    let bad_root = stream
        .documents
        .iter()
        .map(|document| &document.root)
        .find(|root| !root.is_map())
        .map(|root| root.span);
    if let Some(span) = stream
        .problems
        .iter()
        .find(|problem| problem.kind != ProblemKind::DroppedText)
        .map(|problem| problem.span)
        .or(bad_root)
    {
        return Err(text.line_of(span.start as usize));
    }
    // Lists and maps, such as `providers`, are clusterctl's own settings.
    let entries = stream
        .documents
        .iter()
        .flat_map(|document| document.root.entries());
    Ok(entries
        .filter_map(|entry| {
            Some((
                entry.key.to_string(),
                entry
                    .value
                    .text()
                    .or(entry.value.is_null().then_some(""))?
                    .to_owned(),
            ))
        })
        .collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn env_files_read_as_a_shell_would() {
        let variables =
            from_env("# note\nexport A=1.30 # why\nB='${A}'\nC=\"v${A} \\\"x\\\"\n  y\"\nD=\n")
                .unwrap();
        assert_eq!(
            variables.values().collect::<Vec<_>>(),
            ["1.30", "${A}", "v1.30 \"x\"\n  y", ""]
        );
        assert_eq!(from_env("A=1\nnot a setting\n"), Err(2));
    }
}
