//! The parsed templates of a chart and its subcharts.

use std::cmp::Reverse;

use smol_str::SmolStr;

use crate::source::{FileId, Span};
use crate::template::{self, Failure, Library, Mentions, Tree};

pub struct Source {
    /// Such as `cluster/templates/pools.yaml`.
    pub name: SmolStr,
    pub file: FileId,
    pub text: SmolStr,
}

#[derive(Default)]
pub struct Compiled {
    /// In step with the sources.
    pub trees: Vec<Tree>,
    /// For each source, its turn to run.
    pub turns: Vec<usize>,
    pub library: Library,
    pub mentions: Mentions,
    /// With the position of the source that does not parse.
    pub faults: Vec<(usize, Failure, Span)>,
}

impl Compiled {
    pub fn new(sources: &[Source]) -> Self {
        let mut compiled = Self::default();
        for (position, source) in sources.iter().enumerate() {
            let parsed = template::parse_for_helm(&source.text, source.file);
            let tree = parsed.unwrap_or_else(|(failure, span)| {
                compiled.faults.push((position, failure, span));
                Tree::default()
            });
            compiled.mentions.add(&tree);
            compiled.trees.push(tree);
        }
        // Helm goes from the deepest file to the shallowest, and backwards by name. The last definition wins.
        let mut order: Vec<usize> = (0..sources.len()).collect();
        order
            .sort_by_key(|&at| Reverse((sources[at].name.matches('/').count(), &sources[at].name)));
        compiled.turns = vec![0; sources.len()];
        for (turn, position) in order.into_iter().enumerate() {
            let tree = &compiled.trees[position];
            compiled.turns[position] = turn;
            compiled.library.add(tree);
            compiled.library.define(&sources[position].name, &tree.body);
        }
        compiled
    }
}
