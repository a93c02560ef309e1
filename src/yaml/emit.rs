//! Writes a tree as YAML that kubectl reads back as the same values.

use super::node::{Marks, Node, Value};

/// Stands for a value of which nothing is known. Linting the output reads it as unknown again.
const UNKNOWN: &str = "${UNKNOWN}";

pub fn to_yaml(node: &Node) -> String {
    let mut out = String::new();
    write(node, 0, &mut out);
    out
}

fn is_block(node: &Node) -> bool {
    !node.items().is_empty() || node.entries().next().is_some()
}

/// Writes `node` from the current column; further lines get `indent` spaces.
fn write(node: &Node, indent: usize, out: &mut String) {
    if !is_block(node) {
        return write_scalar(node, indent, out);
    }
    let margin = " ".repeat(indent);
    for (index, item) in node.items().iter().enumerate() {
        *out += if index == 0 { "" } else { &margin };
        *out += "- ";
        write(item, indent + 2, out);
    }
    for (index, entry) in node.entries().enumerate() {
        *out += if index == 0 { "" } else { &margin };
        *out += &quote_if_needed(&entry.key);
        let inner = if entry.value.is_list() {
            indent
        } else {
            indent + 2
        };
        *out += &if is_block(&entry.value) {
            format!(":\n{}", " ".repeat(inner))
        } else {
            ": ".to_owned()
        };
        write(&entry.value, inner, out);
    }
}

fn write_scalar(node: &Node, indent: usize, out: &mut String) {
    *out += &match &node.value {
        Value::Unknown(text) if text.is_empty() => UNKNOWN.to_owned(),
        Value::Unknown(text)
            if !node.marks.has(Marks::QUOTED) && !text.contains(char::is_control) =>
        {
            text.to_string()
        }
        Value::String(text) | Value::Unknown(text) if fits_literal(text) => {
            let header = if text.ends_with('\n') { "|" } else { "|-" };
            let line = |line: &str| {
                if line.is_empty() {
                    "\n".to_owned()
                } else {
                    format!("\n{:indent$}{line}", "")
                }
            };
            header.to_owned() + &text.lines().map(line).collect::<String>()
        }
        Value::String(text) | Value::Unknown(text) => quote_if_needed(text),
        _ => node.to_json().to_string(),
    };
    out.push('\n');
}

fn needs_escape(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}')
}

pub(super) fn fits_literal(text: &str) -> bool {
    text.contains('\n')
        && !text.starts_with(char::is_whitespace)
        && !text.ends_with("\n\n")
        && !text.contains(|c| needs_escape(c) && c != '\n')
}

/// `text` as a scalar that reads back as that string.
pub(super) fn quote_if_needed(text: &str) -> String {
    let is_plain = text.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '/')
        && text
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || " -_./=:@+".contains(c))
        && !text.contains(": ")
        && !text.ends_with([' ', ':'])
        && matches!(Value::of_plain(text), Value::String(_));
    if is_plain {
        return text.to_owned();
    }
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".to_owned(),
        _ if needs_escape(c) => format!("\\u{:04x}", c as u32),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
