//! Turns a fix into byte edits. Wherever the layout is unusual, or a comment is in the way, it offers none.

use std::ops::Range;

use crate::model::{File, Fix};
use crate::source::{Span, Text};
use crate::yaml::{Entry, Marks, Node, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

fn edit(range: Range<usize>, text: impl Into<String>) -> Edit {
    Edit {
        range,
        text: text.into(),
    }
}

pub fn for_fix(fix: &Fix, file: &File) -> Option<Vec<Edit>> {
    let text = &file.text;
    let written = |span: Span| {
        text.as_str()
            .get(span.range())
            .filter(|_| span.file == file.id)
    };
    match fix {
        Fix::Quote(span) => Some(vec![edit(span.range(), format!("\"{}\"", written(*span)?))]),
        Fix::Replace { within, old, new } => {
            let start = within.start as usize + written(*within)?.find(old.as_str())?;
            Some(vec![edit(start..start + old.len(), new.as_str())])
        }
        Fix::Delete(span) => delete(text, span.range())
            .filter(|_| written(*span).is_some_and(|part| !has_comment(part)))
            .map(|edit| vec![edit]),
        Fix::ReshapeArgs(key) => {
            let entry = entry_at(file.root_at(key.start)?, *key)?;
            let mut parts = entry.value.written_children();
            if parts.any(|part| part.marks.has(Marks::INDIRECT))
                || entry.value.marks.has(Marks::LOSSY)
                || entry.value.is_open()
            {
                return None;
            }
            if entry.value.is_map() {
                map_to_list(text, &entry.value)
            } else {
                list_to_map(text, entry)
            }
        }
    }
}

fn has_comment(text: &str) -> bool {
    text.contains(" #") || text.contains("\n#") || text.contains("\t#")
}

fn entry_at(node: &Node, key: Span) -> Option<&Entry> {
    match node.child_at(key.start)? {
        (Some(entry), _) if entry.key_span == key => Some(entry),
        (_, child) => entry_at(child, key),
    }
}

/// The text of its line before an offset.
fn lead(text: &Text, offset: usize) -> &str {
    &text.as_str()[text.line_range(text.line_of(offset)).start..offset]
}

fn line_end(text: &Text, offset: usize) -> &'static str {
    let line = text.line_of(offset);
    // The last line may have no end, and then takes that of the line before it.
    let line = if line == text.line_count() {
        line.saturating_sub(1).max(1)
    } else {
        line
    };
    if text.as_str()[text.line_range(line).end..].starts_with("\r\n") {
        "\r\n"
    } else {
        "\n"
    }
}

fn delete(text: &Text, range: Range<usize>) -> Option<Edit> {
    let source = text.as_str();
    if let Some(before) = source[..range.start]
        .trim_end()
        .strip_suffix(',')
        .filter(|before| !has_comment(lead(text, before.len())))
    {
        return source[range.end..]
            .trim_start()
            .starts_with([',', ']', '}'])
            .then(|| edit(before.len()..range.end, ""));
    }
    let before = lead(text, range.start);
    let last = text.line_of(range.end);
    let after = source.get(range.end..text.line_range(last).end)?;
    match (before.trim(), after.trim_start()) {
        ("" | "-", "") if last < text.line_count() => Some(edit(
            range.start - before.len()..text.line_range(last + 1).start,
            "",
        )),
        ("" | "-", "") => Some(edit(
            text.line_range(
                text.line_of(range.start)
                    .checked_sub(1)
                    .filter(|&line| line > 0)?,
            )
            .end..source.len(),
            "",
        )),
        ("" | "-", comment) if comment.starts_with('#') => Some(edit(
            range.start - before.trim_start().len()..range.end + after.len() - comment.len(),
            "",
        )),
        _ => None,
    }
}

/// The scalar's text, quoted if YAML would not read it as a string.
fn as_string(text: &Text, node: &Node) -> Option<String> {
    let written = &text.as_str()[node.span.range()];
    match node.value {
        Value::String(_) | Value::Unknown(_) => Some(written.to_owned()),
        // No component reads `yes` or `off`.
        Value::Bool(_) if crate::grammar::go::boolean(written).is_none() => None,
        Value::Bool(_) | Value::Number(_) => Some(format!("\"{written}\"")),
        _ => None,
    }
}

fn map_to_list(text: &Text, map: &Node) -> Option<Vec<Edit>> {
    let source = text.as_str();
    let is_flow = map.marks.has(Marks::FLOW);
    let mut edits = if is_flow {
        brackets(map, "[", "]")
    } else {
        Vec::new()
    };
    for entry in map.written_entries() {
        let (key, value) = (entry.key_span.range(), as_string(text, &entry.value)?);
        let whole = key.start..entry.value.span.end as usize;
        if has_comment(source.get(key.end..entry.value.span.start as usize)?) {
            return None;
        }
        let [name, indent, end] = [
            &source[key.clone()],
            lead(text, key.start),
            line_end(text, key.start),
        ];
        let (name_key, value_key) = if name.starts_with('"') && is_flow {
            ("\"name\"", "\"value\"")
        } else {
            ("name", "value")
        };
        edits.push(edit(
            whole,
            match is_flow {
                true => format!("{{{name_key}: {name}, {value_key}: {value}}}"),
                false => format!(
                    "- name: {name}{end}{indent}  value: {}",
                    value
                        .replace('\n', "\n  ")
                        .replace("\n  \n", "\n\n")
                        .replace("\n  \r", "\n\r")
                ),
            },
        ));
    }
    Some(edits)
}

fn list_to_map(text: &Text, args: &Entry) -> Option<Vec<Edit>> {
    let (source, list) = (text.as_str(), &args.value);
    let is_flow = list.marks.has(Marks::FLOW);
    let mut edits = if is_flow {
        brackets(list, "{", "}")
    } else {
        Vec::new()
    };
    let mut names = rustc_hash::FxHashSet::default();
    for item in list.items() {
        let (name, value) = (item.get("name")?, item.get("value")?);
        let is_simple = item.written_entries().len() == 2
            && !name.marks.has(Marks::INDIRECT)
            && !value.marks.has(Marks::INDIRECT);
        let around_value = [
            item.span.start..value.span.start,
            value.span.end..item.span.end,
        ];
        if !is_simple
            || !names.insert(name.as_str()?)
            || around_value
                .into_iter()
                .any(|part| has_comment(&source[part.start as usize..part.end as usize]))
        {
            return None;
        }
        let pair = format!("{}: {}", as_string(text, name)?, as_string(text, value)?);
        let before = lead(text, item.span.start as usize);
        if is_flow {
            edits.push(edit(item.span.range(), pair));
        } else {
            let dash = before
                .trim_end()
                .strip_suffix('-')
                .filter(|indent| indent.trim().is_empty())?
                .len();
            // A list may stand at its key's own column, and a map may not.
            let margin = if dash > lead(text, args.key_span.start as usize).len() {
                ""
            } else {
                "  "
            };
            edits.push(edit(
                item.span.start as usize - before.len() + dash..item.span.end as usize,
                format!("{margin}{pair}"),
            ));
        }
    }
    Some(edits)
}

fn brackets(node: &Node, open: &str, close: &str) -> Vec<Edit> {
    let range = node.span.range();
    vec![
        edit(range.start..range.start + 1, open),
        edit(range.end - 1..range.end, close),
    ]
}

/// Applies each fix whose edits overlap none before it. Returns the text and how many were applied.
pub fn apply<'e>(text: &str, fixes: impl IntoIterator<Item = &'e [Edit]>) -> (String, usize) {
    let mut chosen: std::collections::BTreeMap<usize, &Edit> = std::collections::BTreeMap::new();
    let mut applied = 0;
    for edits in fixes {
        let is_free = |edit: &Edit| {
            chosen
                .range(..edit.range.end)
                .next_back()
                .is_none_or(|(_, before)| before.range.end <= edit.range.start)
        };
        if edits
            .iter()
            .all(|edit| is_free(edit) && text.get(edit.range.clone()).is_some())
        {
            chosen.extend(edits.iter().map(|edit| (edit.range.start, edit)));
            applied += 1;
        }
    }
    let mut out = String::with_capacity(text.len());
    let mut copied = 0;
    for edit in chosen.values() {
        out += &text[copied..edit.range.start];
        out += &edit.text;
        copied = edit.range.end;
    }
    (out + &text[copied..], applied)
}
