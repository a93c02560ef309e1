//! The hand-kept rows of a provider's table: what its webhooks and controllers do.

use std::sync::Arc;

use crate::grammar::version::Release;
use crate::tables::fields::Table;
use crate::tables::releases::Releases;
use crate::tables::shape::Shape;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    /// The kind has a mutating webhook.
    Mutates,
    /// Another project serves the same group, kind and version with other fields.
    Namesake,
    Default,
    /// The webhook works a value out.
    Filled,
    /// The webhook writes Go's zero value, which passes.
    Zeroed,
    /// A pointer, which the webhook leaves missing.
    Unfilled,
    /// The webhook rewrites the value so that it fits its pattern.
    Mended,
    Needs,
    Forbids,
    AtMostOne,
    Value,
    /// The text holds none of some words.
    Lacks,
    Unique,
    Sorted,
    Ordered,
    Frozen,
    FrozenOnceSet,
    /// It may come and go, but not change: a CEL rule sees only what both states have.
    FrozenWhileSet,
    /// It may change, but not go.
    Kept,
    /// No item of the list may go.
    KeptItems,
    /// It is there from the start, or never.
    NotAdded,
    Refers,
    /// A reference to something that is kept with its cluster.
    Owns,
}

/// What comes of breaking a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Refused,
    /// A template is admitted, and each object made from it is refused.
    Late,
    /// Everything is admitted, and a controller never finishes.
    Stalls,
}

#[derive(Debug)]
pub struct Row {
    pub effect: Effect,
    /// The webhook checks it on create, and not on update.
    pub is_checked_once: bool,
    pub verb: Verb,
    pub places: Vec<&'static str>,
    pub operands: Vec<&'static str>,
    pub conditions: Vec<&'static str>,
    pub releases: Releases,
    /// For `Verb::Value`: its operands as a shape.
    pub shape: Option<Arc<Shape>>,
}

impl Row {
    pub(super) fn parse(text: &'static str, table: &Table) -> Self {
        let facts = text.split(" @").next().unwrap_or(text);
        let (head, conditions) = facts.split_once(" if ").unwrap_or((facts, ""));
        let mut words = head.split_ascii_whitespace().peekable();
        let is_checked_once = words.next_if_eq(&"once").is_some();
        let effect = match words.next_if(|word| ["late", "stalls"].contains(word)) {
            Some("late") => Effect::Late,
            Some(_) => Effect::Stalls,
            None => Effect::Refused,
        };
        let verb = verb(words.next().unwrap_or_default());
        let places = words.next().unwrap_or_default().split_terminator(',');
        let operands: Vec<&str> = match words.next_if_eq(&"except") {
            Some(_) => words.flat_map(|paths| paths.split(',')).collect(),
            None => words.collect(),
        };
        let read_shape = || table.value(&mut operands.iter().copied(), Release::v1(0));
        Self {
            effect,
            is_checked_once,
            verb,
            places: places.collect(),
            shape: (verb == Verb::Value).then(read_shape),
            operands,
            conditions: conditions.split_ascii_whitespace().collect(),
            releases: Releases::of_row(text),
        }
    }

    /// Every path that the row names, from its kind's base.
    #[cfg(test)]
    pub(super) fn paths(&self) -> Vec<String> {
        let mut terms = self.conditions.clone();
        if !matches!(
            self.verb,
            Verb::Value | Verb::Lacks | Verb::Default | Verb::Refers | Verb::Owns
        ) {
            terms.extend(&self.operands);
        }
        let mut paths = Vec::new();
        for place in &self.places {
            paths.push(place.to_string());
            let is_list = matches!(self.verb, Verb::Unique | Verb::Sorted | Verb::KeptItems);
            let items = if is_list { "[]" } else { "" };
            for term in &terms {
                let term = term.trim_start_matches('!');
                let path = term.split(['!', '=', '?', ':']).next().unwrap();
                paths.push(match path.strip_prefix('^') {
                    Some(from_base) => from_base.to_owned(),
                    None => format!("{place}{items}.{path}"),
                });
            }
        }
        paths
    }
}

fn verb(word: &str) -> Verb {
    match word {
        "mutates" => Verb::Mutates,
        "namesake" => Verb::Namesake,
        "default" => Verb::Default,
        "filled" => Verb::Filled,
        "zeroed" => Verb::Zeroed,
        "unfilled" => Verb::Unfilled,
        "mended" => Verb::Mended,
        "needs" => Verb::Needs,
        "forbids" => Verb::Forbids,
        "one" => Verb::AtMostOne,
        "value" => Verb::Value,
        "lacks" => Verb::Lacks,
        "unique" => Verb::Unique,
        "sorted" => Verb::Sorted,
        "ordered" => Verb::Ordered,
        "frozen" => Verb::Frozen,
        "frozen-once-set" => Verb::FrozenOnceSet,
        "frozen-while-set" => Verb::FrozenWhileSet,
        "kept" => Verb::Kept,
        "kept-items" => Verb::KeptItems,
        "not-added" => Verb::NotAdded,
        "refers" => Verb::Refers,
        "owns" => Verb::Owns,
        _ => unreachable!("bad verb in a provider's table: {word}"),
    }
}

/// The rows under one or more `for` lines.
#[derive(Default)]
pub(super) struct Block {
    /// Each is `Kind` or `Kind@version`.
    pub kinds: Vec<&'static str>,
    pub rows: Vec<&'static str>,
}

impl Block {
    pub fn covers(&self, kind: &str, version: &str) -> bool {
        self.kinds.iter().any(|word| match word.split_once('@') {
            Some(named) => named == (kind, version),
            None => *word == kind,
        })
    }
}

pub(super) fn blocks(table: &'static str) -> Vec<Block> {
    let by_hand = table.split("\nreleases ").next().unwrap_or_default();
    let mut blocks = Vec::new();
    for paragraph in by_hand.split("\n\n") {
        let mut block = Block::default();
        for line in paragraph.lines().map(str::trim_start) {
            if let Some(kinds) = line.strip_prefix("for ") {
                block.kinds.extend(kinds.split(' '));
            } else if !line.starts_with('#') {
                block.rows.push(line);
            }
        }
        blocks.push(block);
    }
    blocks
}
