//! Keeps a list of arguments sorted while patches add to it: another order would replace machines.

use std::collections::BTreeMap;

use super::rewrite::{Argument, NewValue, Rewrite, Source};
use crate::yaml::Node;

const UNSURE: &str = "arguments must stay sorted by name, and the place of this one depends on which other patches are enabled";

/// When an operation runs: always, or if this `enabledIf` holds.
pub type Condition<'a> = Option<&'a str>;

struct Known<'a> {
    source: Source,
    condition: Condition<'a>,
}

/// One map of arguments, as the operations so far have left it.
#[derive(Default)]
pub struct List<'a> {
    by_name: BTreeMap<String, Known<'a>>,
    /// An operation may or may not have taken some away.
    is_unsure: bool,
}

pub fn holds(condition: Condition, given: Condition) -> bool {
    condition.is_none() || condition == given
}

impl<'a> List<'a> {
    pub fn of(map: Option<&Node>, condition: Condition<'a>) -> Self {
        let mut list = Self {
            is_unsure: map.is_some_and(|map| map.is_unknown() || map.is_open()),
            ..Self::default()
        };
        let entries = map.into_iter().flat_map(Node::entries);
        let mut pairs: Vec<_> = entries
            .map(|entry| (Some(entry.key.as_str()), entry.value.text()))
            .collect();
        // The file of a template may be newer than the reference to it.
        let items = map.into_iter().flat_map(Node::items);
        pairs.extend(items.map(|item| (item.text_at("name"), item.text_at("value"))));
        for (name, value) in pairs {
            let source = Source::Literal(value.unwrap_or_default().to_owned());
            list.by_name.insert(
                name.unwrap_or_default().to_owned(),
                Known { source, condition },
            );
        }
        list
    }

    /// Follows an operation that sets or removes the whole map.
    pub fn replace(&mut self, map: Option<&Node>, condition: Condition<'a>) {
        let may_keep_others = condition.is_some() && !self.by_name.is_empty();
        *self = Self::of(map, condition);
        self.is_unsure |= may_keep_others;
    }

    /// Sets one argument, or removes it if there is no `source`. `rewrite` comes with the list's path.
    pub fn set(
        &mut self,
        name: &str,
        source: Option<Source>,
        condition: Condition<'a>,
        rewrite: &mut Rewrite,
    ) -> Result<(), &'static str> {
        let is_sure = |known: &Known| holds(known.condition, condition);
        let exists = self.by_name.values().any(is_sure);
        let is_whole = self.by_name.values().all(is_sure);
        let end = match &source {
            _ if self.is_unsure => return Err(UNSURE),
            Some(_) if exists && self.by_name.keys().all(|other| other.as_str() < name) => {
                Some("-")
            }
            Some(_) if exists && self.by_name.keys().all(|other| other.as_str() > name) => {
                Some("0")
            }
            _ if is_whole => None,
            _ => return Err(UNSURE),
        };
        let name = name.to_owned();
        match source.clone() {
            Some(source) => {
                _ = self
                    .by_name
                    .insert(name.clone(), Known { source, condition })
            }
            None => {
                self.by_name.remove(&name);
                self.is_unsure = condition.is_some();
            }
        }
        rewrite.op = "add".to_owned();
        if let (Some(end), Some(source)) = (end, source) {
            rewrite.path += &format!("/{end}");
            rewrite.value = NewValue::Argument(Argument { name, source });
        } else if self.by_name.is_empty() {
            rewrite.op = "remove".to_owned();
        } else {
            let argument = |(name, known): (&String, &Known)| Argument {
                name: name.clone(),
                source: known.source.clone(),
            };
            rewrite.value = NewValue::Arguments(self.by_name.iter().map(argument).collect());
        }
        Ok(())
    }
}
