//! The dotted paths by which replacements and vars name a field: `a.0.b`, `a.[name=x].b`, `a.*.b`, `a.[b.c/d]`.

use super::field_spec;
use crate::grammar::go_regex;
use crate::source::Span;
use crate::yaml::{Entry, Node, Value};

pub fn split(path: &str) -> Vec<String> {
    let mut pieces = field_spec::split(path, '.').into_iter();
    let mut steps = Vec::new();
    while let Some(mut step) = pieces.next() {
        while step.starts_with('[')
            && !step.ends_with(']')
            && let Some(more) = pieces.next()
        {
            step = format!("{step}.{more}");
        }
        let is_key = !step.contains('=');
        steps.push(if is_key {
            step.trim_matches(['[', ']']).to_owned()
        } else {
            step
        });
    }
    steps.truncate(crate::limits::YAML_DEPTH);
    steps
}

/// The key and the value of `[key=value]`. With no key, the item itself is meant.
fn condition(step: &str) -> Option<(&str, &str)> {
    step.strip_prefix('[')?.strip_suffix(']')?.split_once('=')
}

fn value_in<'a>(item: &'a Node, key: &str) -> Option<&'a str> {
    if key.is_empty() {
        item.text()
    } else {
        item.get(key)?.text()
    }
}

/// Whether the path leads to a field. Where that cannot be told, the field has been made unknown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Nothing,
    Unknown,
    Field,
}

pub fn get<'a>(mut node: &'a Node, steps: &[String]) -> Result<&'a Node, Reach> {
    for step in steps {
        let items = node.items();
        let next = match (condition(step), step.parse::<usize>()) {
            _ if node.is_list() && node.is_open() => None,
            (Some((key, wanted)), _) => items
                .iter()
                .find(|item| value_in(item, key) == Some(wanted)),
            (None, Ok(position)) if node.is_list() => items.get(position),
            _ if node.is_list() && step == "-" => items.last(),
            _ => node.get(step),
        };
        let is_vague = node.is_open() || node.text().is_some() || node.is_unknown();
        node = next.ok_or(if is_vague {
            Reach::Unknown
        } else {
            Reach::Nothing
        })?;
    }
    Ok(node)
}

/// Edits each field that a target's path leads to.
pub struct Edit<'a> {
    /// Where what is missing is said to be written; `None` if nothing may be created.
    pub creates: Option<Span>,
    /// It is given null for a field that has just been created.
    pub change: &'a mut dyn FnMut(&mut Node),
}

impl Edit<'_> {
    pub fn apply(&mut self, node: &mut Node, steps: &[String]) -> Reach {
        let Some((step, rest)) = steps.split_first() else {
            (self.change)(node);
            return Reach::Field;
        };
        // Newer releases go on into the YAML or JSON that a string holds.
        if node.text().is_some() || node.is_unknown() || (node.is_list() && node.is_open()) {
            node.make_unknown();
            return Reach::Unknown;
        }
        let is_for_a_list =
            step == "*" || condition(step).is_some() || step.parse::<usize>().is_ok();
        if let (true, Some(span)) = (node.is_null(), self.creates) {
            *node = if is_for_a_list {
                Node::list(Vec::new(), span)
            } else {
                Node::map(Vec::new(), span)
            };
        }
        if node.is_list() {
            return self.apply_in_list(node, step, rest);
        }
        if node.get(step).is_none() {
            match self.creates {
                Some(span) => node.put(Entry::new(step, span, Node::new(Value::Null, span))),
                None if node.is_open() => return Reach::Unknown,
                None => {}
            }
        }
        let entry = node.entries_mut().find(|entry| entry.key == *step);
        entry.map_or(Reach::Nothing, |entry| self.apply(&mut entry.value, rest))
    }

    fn apply_in_list(&mut self, list: &mut Node, step: &str, rest: &[String]) -> Reach {
        let length = list.items().len();
        let mut positions: Vec<usize> = match (condition(step), step.parse::<usize>()) {
            // A target's value is an expression, which need not match whole.
            (Some((key, wanted)), _) => {
                let Ok(expression) = go_regex::compile(wanted) else {
                    list.make_unknown();
                    return Reach::Unknown;
                };
                let matches =
                    |item| value_in(item, key).is_some_and(|value| expression.is_match(value));
                (0..length)
                    .filter(|&position| matches(&list.items()[position]))
                    .collect()
            }
            (None, Ok(position)) => Vec::from_iter((position < length).then_some(position)),
            _ if step == "*" => (0..length).collect(),
            _ => Vec::new(),
        };
        if let Some(span) = self.creates.filter(|_| positions.is_empty())
            && let Some(item) = new_item(step, length, span)
        {
            list.edit_items(|items| items.push(item));
            positions.push(length);
        }
        let reaches = positions
            .into_iter()
            .map(|position| self.apply(&mut list.items_mut()[position], rest));
        reaches.max().unwrap_or(Reach::Nothing)
    }
}

fn new_item(step: &str, length: usize, span: Span) -> Option<Node> {
    match condition(step) {
        Some(("", value)) => Some(Node::string(value, span)),
        Some((key, value)) => Some(Node::map(
            vec![Entry::new(key, span, Node::string(value, span))],
            span,
        )),
        None => (step.parse() == Ok(length)).then(|| Node::new(Value::Null, span)),
    }
}
