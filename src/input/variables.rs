//! Files of values for `${NAME}`. No message repeats a value, since these often hold credentials.

use std::path::Path;

use super::env_file;
use crate::grammar::placeholder::Variables;
use crate::source::{FileId, Text};
use crate::yaml::{self, ProblemKind};

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(env_file::is_name_char)
}

/// Reads `NAME=VALUE` from the command line.
pub fn assignment(text: &str) -> Result<(String, String), String> {
    let (name, value) = text
        .split_once('=')
        .filter(|(name, _)| is_name(name))
        .ok_or("write it as NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

/// A repository may name any path, and a device has no end.
pub fn read_file(path: &Path) -> std::io::Result<Vec<u8>> {
    super::disk::read_capped(std::fs::File::open(path)?)
}

/// Reads a `.env` file, or clusterctl's YAML. The first setting shows which it is.
pub fn parse(bytes: Vec<u8>, name: &str) -> Result<Variables, String> {
    let text = Text::decode(bytes);
    let mut lines = text.as_str().split(['\n', '\r']).map(str::trim);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with('#'));
    let read = if first.is_none_or(is_assignment) {
        env_file::read(text.as_str())
    } else {
        from_yaml(&text)
    };
    read.map_err(|line| format!("{name}:{line}: write each variable as NAME=value, with quotes around any space, or the whole file as YAML"))
}

fn is_assignment(line: &str) -> bool {
    line.starts_with("export ")
        || line
            .split_once('=')
            .is_some_and(|(name, _)| is_name(name.trim()))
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
