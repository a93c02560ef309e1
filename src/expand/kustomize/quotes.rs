//! Kustomize writes `"${PORT}"` without its quotes, and variables are filled in after that.

use crate::yaml::{self, Marks, Node, Value};

pub fn drop_quotes(node: &mut Node) {
    if let Some(bare) = unquoted(node) {
        *node = bare;
    } else if has_quoted_variable(node) {
        node.items_mut().iter_mut().for_each(drop_quotes);
        node.entries_mut()
            .for_each(|entry| drop_quotes(&mut entry.value));
    }
}

fn has_quoted_variable(node: &Node) -> bool {
    unquoted(node).is_some() || node.children().any(has_quoted_variable)
}

fn unquoted(node: &Node) -> Option<Node> {
    match &node.value {
        Value::Unknown(text)
            if node.marks.has(Marks::QUOTED)
                && !text.contains(['\n', '"', '\''])
                && !text.contains(": ") =>
        {
            Some(Node {
                marks: Marks::INDIRECT,
                ..node.clone()
            })
        }
        Value::String(text) if node.marks.has(Marks::FILLED) && !text.contains('\n') => {
            let bare = yaml::parse_value(text, node.span)
                .ok()
                .filter(|bare| matches!(bare.value, Value::Bool(_) | Value::Number(_)))?;
            Some(Node {
                marks: bare.marks.with(Marks::FILLED, true),
                ..bare
            })
        }
        _ => None,
    }
}
