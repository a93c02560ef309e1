//! JSON streams, which kubectl reads with a JSON parser, and trees as JSON values.

use serde_json::Value as Json;

use super::builder::{Builder, Built, Properties};
use super::node::{Entry, Marks, Node, Value};
use super::problem::Problem;
use super::scalar::Number;
use crate::source::Span;

/// The documents of a JSON stream, and the problem that ended it early.
/// `None` if the first or second value is not JSON: kubectl then reads the text as YAML.
pub fn parse_stream(
    text: &str,
    builder: &mut Builder,
) -> Option<(Vec<Node>, Option<Box<Problem>>)> {
    let mut stream = serde_json::Deserializer::from_str(text).into_iter::<serde::de::IgnoredAny>();
    let mut documents = Vec::new();
    let mut start = 0;
    while let Some(value) = stream.next() {
        let built = match value {
            Ok(_) => feed(text, start..stream.byte_offset(), builder),
            Err(_) if documents.len() < 2 => return None,
            Err(_) => {
                let at = text.len() - text[start..].trim_start().len();
                Err(Problem::syntax(
                    "json",
                    builder.span(at..at),
                    "the value that starts here is not JSON",
                    "check its commas, quotes and braces",
                ))
            }
        };
        let root = builder.finish();
        if let Err(problem) = built {
            return Some((documents, Some(problem)));
        }
        documents.extend(root);
        start = stream.byte_offset();
    }
    Some((documents, None))
}

/// Walks text that is already known to be one JSON value.
fn feed(text: &str, range: std::ops::Range<usize>, builder: &mut Builder) -> Built {
    let bytes = text.as_bytes();
    let mut at = range.start;
    while at < range.end {
        let start = at;
        at += 1;
        match bytes[start] {
            b'{' | b'[' => builder.open(bytes[start] == b'{', true, start, None)?,
            b'}' | b']' => builder.close(at)?,
            b',' | b':' | b' ' | b'\t' | b'\n' | b'\r' => {}
            b'"' => {
                while bytes[at] != b'"' {
                    at += 1 + usize::from(bytes[at] == b'\\');
                }
                at += 1;
                let raw = &text[start + 1..at - 1];
                let unescaped: Option<String> = raw
                    .contains('\\')
                    .then(|| serde_json::from_str(&text[start..at]).ok())
                    .flatten();
                builder.scalar(
                    unescaped.as_deref().unwrap_or(raw),
                    true,
                    start..at,
                    Properties::default(),
                )?;
            }
            _ => {
                at += bytes[at..range.end]
                    .iter()
                    .take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte))
                    .count();
                builder.scalar(&text[start..at], false, start..at, Properties::default())?;
            }
        }
    }
    Ok(())
}

impl Node {
    /// This tree as JSON. An unknown value becomes its text.
    pub fn to_json(&self) -> Json {
        match &self.value {
            Value::Null => Json::Null,
            Value::Bool(_) => self.as_bool().into(),
            Value::Number(_) => self
                .as_int()
                .map_or_else(|| self.as_number().map(Number::float).into(), Json::from),
            Value::String(text) | Value::Unknown(text) => text.as_str().into(),
            Value::List(items) => items.iter().map(Node::to_json).collect(),
            Value::Map(_) => self
                .entries()
                .map(|entry| (entry.key.to_string(), entry.value.to_json()))
                .collect(),
        }
    }

    /// A tree for a JSON value, all of it shown at `span`.
    pub fn from_json(json: &Json, span: Span) -> Node {
        let value = match json {
            Json::Null => Value::Null,
            Json::Bool(flag) => Value::Bool(flag.to_string().into()),
            Json::Number(number) => Value::Number(number.to_string().into()),
            Json::String(text) => return Node::string(text, span),
            Json::Array(items) => Value::List(
                items
                    .iter()
                    .map(|item| Node::from_json(item, span))
                    .collect(),
            ),
            Json::Object(map) => Value::Map(
                map.iter()
                    .map(|(key, value)| Entry::new(key, span, Node::from_json(value, span)))
                    .collect(),
            ),
        };
        Node {
            value,
            span,
            marks: Marks::INDIRECT,
        }
    }
}
