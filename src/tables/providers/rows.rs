//! The hand-kept rows of a provider's table: what its webhooks and controllers do.

use std::sync::{Arc, OnceLock};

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
    /// The same, and the value is one of some texts.
    Derived,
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
    /// A reference stays in the object's own namespace.
    Local,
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

pub struct Row {
    pub effect: Effect,
    /// The webhook checks it on create, and not on update.
    pub is_checked_once: bool,
    pub verb: Verb,
    pub places: Vec<&'static str>,
    pub operands: Vec<&'static str>,
    pub conditions: Vec<&'static str>,
    pub releases: Releases,
    table: &'static Table,
    shape: OnceLock<Arc<Shape>>,
}

impl Row {
    pub(super) fn parse(text: &'static str, table: &'static Table) -> Self {
        let all: Vec<&str> = text
            .split(' ')
            .take_while(|word| !word.starts_with('@'))
            .collect();
        let mut parts = all.splitn(2, |word| *word == "if");
        let mut words = parts.next().unwrap_or_default().iter().copied().peekable();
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
        Self {
            effect,
            is_checked_once,
            verb,
            places: places.collect(),
            table,
            shape: OnceLock::new(),
            operands,
            conditions: parts.next().unwrap_or_default().to_vec(),
            releases: Releases::of_row(text),
        }
    }

    /// For `Verb::Value`: its operands as a shape.
    pub fn shape(&self) -> &Shape {
        let read = || {
            self.table
                .value(&mut self.operands.iter().copied(), Release::v1(0))
        };
        self.shape.get_or_init(read)
    }

    /// Every path that the row names, from its kind's base.
    #[cfg(test)]
    pub(super) fn paths(&self) -> Vec<String> {
        let mut terms = self.conditions.clone();
        if !matches!(
            self.verb,
            Verb::Value | Verb::Lacks | Verb::Default | Verb::Derived | Verb::Refers | Verb::Owns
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
        "derived" => Verb::Derived,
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
        "local" => Verb::Local,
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
    /// Each is `Kind[.group][@version]`, where the group may be cut short.
    pub kinds: Vec<&'static str>,
    pub rows: Vec<&'static str>,
}

impl Block {
    pub fn covers(&self, group: &str, kind: &str, version: &str) -> bool {
        self.kinds.iter().any(|word| {
            let (rest, named_version) = word.split_once('@').unwrap_or((word, version));
            let (named_kind, named_group) = rest.split_once('.').unwrap_or((rest, ""));
            (named_kind, named_version) == (kind, version) && group.starts_with(named_group)
        })
    }
}

pub(super) fn blocks(table: &'static str) -> Vec<Block> {
    let mut blocks = vec![Block::default()];
    let by_hand = table
        .lines()
        .take_while(|line| !line.starts_with("releases "));
    for line in by_hand.map(str::trim_ascii_start) {
        let block = blocks.last_mut().expect("there is a first block");
        if let Some(kinds) = line.strip_prefix("for ") {
            block.kinds.extend(kinds.split(' '));
        } else if line.is_empty() {
            blocks.push(Block::default());
        } else if !line.starts_with('#') {
            block.rows.push(line);
        }
    }
    blocks
}
