//! The keys and flags that some settings mention, so that a check of any other can be left out.

use crate::model::Field;
use crate::yaml::{Digest, Node, Value};

const BLOCKS: usize = 8;

/// A key or the name of a flag, as a bit. Words may share one.
#[derive(Clone, Copy)]
pub struct Word(usize);

impl Word {
    pub fn of(text: &str) -> Self {
        Self::of_digest(Digest::of(text))
    }

    fn of_digest(digest: Digest) -> Self {
        Self(digest.rough() % (64 * BLOCKS))
    }
}

/// It proves only that a word is absent.
pub struct Vocabulary([u64; BLOCKS]);

impl Vocabulary {
    pub const ANY: Self = Self([u64::MAX; BLOCKS]);

    /// Of all that lies below a field, at any depth.
    pub fn of(field: Field) -> Self {
        let mut words = Self([0; BLOCKS]);
        let is_whole = field.is_closed() && field.written().is_none_or(|node| words.take_in(node));
        if is_whole { words } else { Self::ANY }
    }

    pub fn may_have(&self, Word(bit): Word) -> bool {
        self.0[bit / 64] & (1 << (bit % 64)) != 0
    }

    fn add(&mut self, Word(bit): Word) {
        self.0[bit / 64] |= 1 << (bit % 64);
    }

    /// False if more words may yet be filled in.
    fn take_in(&mut self, node: &Node) -> bool {
        match &node.value {
            Value::Map(entries) => {
                !node.is_open()
                    && entries.iter().all(|entry| {
                        self.add(Word::of_digest(entry.digest()));
                        self.take_in(&entry.value)
                    })
            }
            Value::List(items) => !node.is_open() && items.iter().all(|it| self.take_in_item(it)),
            Value::Unknown(_) => false,
            _ => true,
        }
    }

    /// In a list of arguments, the flag is an item's `name`.
    fn take_in_item(&mut self, item: &Node) -> bool {
        match item.known_str("name") {
            Some(name) => self.add(Word::of(name)),
            None if item.get("name").is_some() => return false,
            None => {}
        }
        self.take_in(item)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Object, Origin};
    use crate::source::Span;
    use crate::yaml;

    fn may_have(settings: &str, word: &str) -> bool {
        let root = yaml::parse_value(settings, Span::default()).unwrap();
        Vocabulary::of(Object::new(root, Origin::Written).root()).may_have(Word::of(word))
    }

    #[test]
    fn a_flag_is_found_in_each_form_and_spelling() {
        for settings in [
            "a: {extraArgs: {node-ip: b}}",
            "a: {extraArgs: [{name: node-ip}]}",
            "a: {extraArgs: [{name: node_ip}]}",
        ] {
            assert!(may_have(settings, "node-ip"), "{settings}");
            assert!(!may_have(settings, "taints"), "{settings}");
        }
    }

    #[test]
    fn a_placeholder_may_bring_any_word() {
        for settings in ["a: ${B}", "a: [{name: '{{ b }}'}]", "a: {'${B}': c}"] {
            assert!(may_have(settings, "taints"), "{settings}");
        }
    }
}
