//! RFC 6902 operations on a tree in which some parts are unknown.

use crate::grammar::pointer;
use crate::source::Span;
use crate::yaml::{Entry, Marks, Node, Value};

pub enum Operation {
    Add(Node),
    Replace(Node),
    Remove,
    /// Something may or may not happen here.
    Doubt,
}

/// The operation needs a key or an item that is not there.
#[derive(Debug, PartialEq, Eq)]
pub struct Missing {
    /// How many keys of the pointer lead to what is missing.
    pub depth: usize,
}

pub struct Pointer {
    pub keys: Vec<String>,
    /// Where the pointer is written; a key that it adds is shown there.
    span: Span,
}

impl Pointer {
    pub fn parse(text: &str, span: Span) -> Self {
        Self::new(pointer::keys_of(text), span)
    }

    pub fn new(mut keys: Vec<String>, span: Span) -> Self {
        keys.truncate(crate::limits::YAML_DEPTH);
        Self { keys, span }
    }

    pub fn prefix(&self, depth: usize) -> Self {
        Self::new(self.keys[..depth].to_vec(), self.span)
    }

    pub fn get<'a>(&self, root: &'a Node) -> Option<&'a Node> {
        self.keys.iter().try_fold(root, |node, key| {
            if node.is_list() {
                node.items().get(index(key, node.items().len())?)
            } else {
                node.get(key)
            }
        })
    }

    pub fn apply(&self, root: &mut Node, operation: Operation) -> Result<(), Missing> {
        self.descend(root, 0, operation)
    }

    pub fn doubt(&self, root: &mut Node) {
        // Doubt needs nothing to be there, so it cannot fail.
        let _ = self.apply(root, Operation::Doubt);
    }

    fn descend(&self, node: &mut Node, depth: usize, operation: Operation) -> Result<(), Missing> {
        let missing = Missing { depth: depth + 1 };
        let Some(key) = self.keys.get(depth).filter(|key| !key.contains("${")) else {
            node.make_unknown();
            return Ok(());
        };
        let is_doubt = matches!(operation, Operation::Doubt);
        let is_last = depth + 1 == self.keys.len();
        match &node.value {
            Value::Unknown(_) => Ok(()),
            Value::List(_) if is_last => edit_list(node, key, operation).ok_or(missing),
            Value::List(items) => match index(key, items.len()) {
                _ if node.is_open() || (is_doubt && index(key, items.len()).is_none()) => {
                    node.make_unknown();
                    Ok(())
                }
                Some(position) => {
                    self.descend(&mut node.items_mut()[position], depth + 1, operation)
                }
                None => Err(missing),
            },
            Value::Map(_) if is_last => self.edit_map(node, key, operation).ok_or(missing),
            _ if node.get(key).is_some() => node
                .get_mut(key)
                .map_or(Ok(()), |child| self.descend(child, depth + 1, operation)),
            _ if is_doubt || node.is_open() => {
                node.put(Entry::new(key, self.span, Node::unknown(self.span)));
                Ok(())
            }
            _ => Err(Missing {
                depth: if node.is_map() { depth + 1 } else { depth },
            }),
        }
    }

    fn edit_map(&self, map: &mut Node, key: &str, operation: Operation) -> Option<()> {
        let may_exist = map.entry(key).is_some() || map.is_open();
        let value = match operation {
            Operation::Add(value) => value,
            Operation::Replace(value) if may_exist => value,
            Operation::Remove if may_exist => {
                map.remove(key);
                return Some(());
            }
            Operation::Doubt => Node::unknown(self.span),
            Operation::Replace(_) | Operation::Remove => return None,
        };
        // The key has no text of its own, so no fix may go by it.
        let marks = value.marks.with(Marks::INDIRECT, true);
        map.put(Entry::new(key, self.span, Node { marks, ..value }));
        Some(())
    }
}

/// Go's library also counts back from the end.
fn index(key: &str, length: usize) -> Option<usize> {
    let position = key.parse::<isize>().ok()?;
    if position < 0 {
        length.checked_add_signed(position)
    } else {
        Some(position as usize).filter(|&position| position < length)
    }
}

fn edit_list(list: &mut Node, key: &str, operation: Operation) -> Option<()> {
    let length = list.items().len();
    match operation {
        Operation::Doubt if key == "-" => list.open(),
        Operation::Add(value) if key == "-" || key == "0" || !list.is_open() => {
            let position = if key == "-" {
                length
            } else {
                index(key, length + 1)?
            };
            list.edit_items(|items| items.insert(position, value));
        }
        Operation::Replace(value) if !list.is_open() => {
            list.items_mut()[index(key, length)?] = value
        }
        Operation::Remove if !list.is_open() => {
            let position = index(key, length)?;
            list.edit_items(|items| drop(items.remove(position)));
        }
        _ => list.make_unknown(),
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn patched(pointer: &str, operation: Operation) -> Result<serde_json::Value, Missing> {
        let mut root = Node::from_json(&json!({"a/b": [1, 2], "vague": "${X}"}), Span::default());
        Pointer::parse(pointer, Span::default())
            .apply(&mut root, operation)
            .map(|()| root.to_json()["a/b"].clone())
    }

    #[test]
    fn operations_need_their_parents_unless_those_are_unknown() {
        let add = || Operation::Add(Node::from_json(&json!(9), Span::default()));
        assert_eq!(patched("/a~1b/-", add()), Ok(json!([1, 2, 9])));
        assert_eq!(patched("/a~1b/0", add()), Ok(json!([9, 1, 2])));
        assert_eq!(patched("/a~1b/-1", Operation::Remove), Ok(json!([1])));
        assert_eq!(patched("/c/d/e", add()), Err(Missing { depth: 1 }));
        assert_eq!(
            patched("/a~1b/2", Operation::Remove),
            Err(Missing { depth: 2 })
        );
        assert_eq!(patched("/vague/d/e", add()), Ok(json!([1, 2])));
    }
}
