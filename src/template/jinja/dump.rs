//! `to_yaml`, `to_nice_yaml` and `to_json`. Long lines are not folded, which changes no value.

use super::value::{Kind, Value, shown_from};
use crate::template::traced::Traced;
use crate::yaml::reads_as_string;

#[derive(Default)]
pub struct Dump {
    pub out: Traced,
    pub indent: usize,
    /// A collection of scalars is written on one line.
    pub has_flow_leaves: bool,
    pub sorts_keys: bool,
}

fn children(value: &Value) -> Vec<(Option<&Value>, &Value)> {
    match &value.kind {
        Kind::List(items) => items.iter().map(|item| (None, item)).collect(),
        Kind::Map(pairs) => pairs.iter().map(|(key, item)| (Some(key), item)).collect(),
        _ => Vec::new(),
    }
}

fn is_collection(value: &Value) -> bool {
    matches!(value.kind, Kind::List(_) | Kind::Map(_))
}

impl Dump {
    fn ordered<'v>(&self, value: &'v Value) -> Vec<(Option<&'v Value>, &'v Value)> {
        let mut children = children(value);
        if self.sorts_keys {
            children.sort_by_key(|(key, _)| key.and_then(Value::as_str));
        }
        children
    }

    fn is_block(&self, value: &Value) -> bool {
        let mut children = children(value).into_iter();
        children.any(|(_, child)| !self.has_flow_leaves || is_collection(child))
    }

    /// Writes a value whose first line is indented already, and ends its last line.
    pub fn yaml(&mut self, value: &Value, margin: usize) {
        if !self.is_block(value) {
            self.flow(value, false, false);
            return self.out.push_added("\n");
        }
        for (position, (key, child)) in self.ordered(value).into_iter().enumerate() {
            if position > 0 {
                self.out.push_added(&" ".repeat(margin));
            }
            let is_block = self.is_block(child);
            let is_level = key.is_some() && child.as_pairs().is_none();
            let inner = if is_level {
                margin
            } else {
                margin + self.indent
            };
            key.inspect(|key| self.flow(key, false, false));
            self.out.push_added(&match (key, is_block) {
                (Some(_), true) => format!(":\n{}", " ".repeat(inner)),
                (Some(_), false) => ": ".to_owned(),
                (None, true) => format!("-{}", " ".repeat(self.indent - 1)),
                (None, false) => "- ".to_owned(),
            });
            self.yaml(child, inner);
        }
    }

    pub fn flow(&mut self, value: &Value, is_json: bool, is_inside: bool) {
        let own = shown_from(value.at);
        let brackets = match &value.kind {
            Kind::List(_) => ["[", "]"],
            Kind::Map(_) => ["{", "}"],
            Kind::None => return self.out.push("null", own),
            Kind::Bool(truth) => return self.out.push(&truth.to_string(), own),
            Kind::Text(text) if is_json || text.as_str().contains(char::is_control) => {
                return self
                    .out
                    .push(&serde_json::Value::from(text.as_str()).to_string(), own);
            }
            Kind::Text(text) if !is_plain(text.as_str(), is_inside) => {
                return self
                    .out
                    .push(&format!("'{}'", text.as_str().replace('\'', "''")), own);
            }
            _ => return value.write(&mut self.out, false),
        };
        self.out.push(brackets[0], own);
        for (position, (key, child)) in self.ordered(value).into_iter().enumerate() {
            self.out.push_added(if position > 0 { ", " } else { "" });
            if let Some(key) = key {
                self.flow(key, is_json, true);
                self.out.push_added(": ");
            }
            self.flow(child, is_json, true);
        }
        self.out.push(brackets[1], own);
    }
}

fn is_plain(text: &str, is_in_flow: bool) -> bool {
    let is_indicator = |c: char| " #,[]{}&*!|>'\"%@`".contains(c);
    reads_as_string(text)
        && !text.is_empty()
        && !text.starts_with(is_indicator)
        && !text.ends_with([' ', ':'])
        && !["-", "?"].contains(&text)
        && !["- ", "? ", "---"].iter().any(|it| text.starts_with(it))
        && ![": ", " #"].iter().any(|it| text.contains(it))
        && !(is_in_flow && text.contains([',', '?', '[', ']', '{', '}', ':']))
}
