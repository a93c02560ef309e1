//! Text that knows where each of its parts came from. Every kind of template writes one.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::FxHasher;

pub use crate::grammar::placeholder::HOLE;
use crate::source::{Provenance, SourceMap, Span};

/// Names an unknown value by what made it, so that two states of a repository agree on what has not changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hole(u32);

impl Hole {
    pub fn of(cause: impl Hash) -> Self {
        let mut hasher = FxHasher::default();
        cause.hash(&mut hasher);
        Self((hasher.finish() >> 16) as u32)
    }
}

impl std::fmt::Display for Hole {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{HOLE}{:08X}}}", self.0)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Traced {
    text: String,
    map: SourceMap,
}

impl Traced {
    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn map(&self) -> &SourceMap {
        &self.map
    }

    pub fn into_parts(self) -> (String, SourceMap) {
        (self.text, self.map)
    }

    pub fn push(&mut self, text: &str, provenance: Provenance) {
        self.text += text;
        self.map.push(text.len(), provenance);
    }

    /// Adds what a function writes of its own. It will belong to the action that prints it.
    pub fn push_added(&mut self, text: &str) {
        self.push(text, Provenance::default());
    }

    /// Adds a range of another text. What has no place in a template yet gets `action`.
    pub fn push_part(
        &mut self,
        (text, map): (&str, &SourceMap),
        range: Range<usize>,
        action: Option<Span>,
    ) {
        for (part, provenance) in map.within(range) {
            let template = provenance.template.or(action);
            let provenance = Provenance {
                template,
                ..provenance
            };
            self.push(&text[part], provenance);
        }
    }

    pub fn append(&mut self, other: &Self) {
        self.push_part((&other.text, &other.map), 0..other.text.len(), None);
    }

    /// The text with every `unwanted` taken out. A value that printed as one leaves an empty stretch.
    pub fn without(self, unwanted: &str) -> Self {
        if !self.text.contains(unwanted) {
            return self;
        }
        let mut out = Self::default();
        let mut copied = 0;
        for (at, _) in self.text.match_indices(unwanted) {
            out.push_part((&self.text, &self.map), copied..at, None);
            copied = at + unwanted.len();
            for (_, provenance) in self.map.within(at..copied) {
                out.push("", provenance);
            }
        }
        out.push_part((&self.text, &self.map), copied..self.text.len(), None);
        out
    }

    /// Adds a hole for text that may be any of `outcomes`. It keeps the blanks around them, so that it is
    /// alone on its line if they are whole lines. Says whether it may hide whole objects that rules ask for.
    pub fn push_one_of(&mut self, outcomes: &[&str], cause: Hole, action: Span) -> bool {
        let provenance = Provenance::action(action);
        let Some(model) = outcomes.iter().find(|text| !text.trim().is_empty()) else {
            self.push(outcomes.first().unwrap_or(&""), provenance);
            return false;
        };
        let hole = Hole::of((cause, outcomes));
        let core = model.trim();
        let (before, rest) = model.split_at(model.len() - model.trim_start().len());
        let middle = match core {
            "---" => core.to_owned(),
            _ if core.starts_with("---") && core.ends_with("\n---") => format!("---\n{hole}\n---"),
            _ if core.starts_with("---") => format!("---\n{hole}"),
            _ if core.ends_with("\n---") => format!("{hole}\n---"),
            _ if core.contains("\n---") => format!("{hole}\n---\n{hole}"),
            _ => hole.to_string() + &further_lines(outcomes, hole),
        };
        self.push(
            &format!("{before}{middle}{}", &rest[core.len()..]),
            provenance,
        );
        let starts_document = |line: &str| line.starts_with("---") || line.starts_with("kind:");
        let may_matter = |text: &str| {
            ["x-k8s.io/", "kubeadm", "kind: Secret", HOLE]
                .iter()
                .any(|it| text.contains(it))
        };
        outcomes
            .iter()
            .any(|text| text.lines().any(starts_document) && may_matter(text))
    }
}

/// A hole for each further depth at which the outcomes may add to what is around them: those of the lines
/// that are less indented than all before them.
fn further_lines(outcomes: &[&str], hole: Hole) -> String {
    let mut margins = Vec::new();
    for outcome in outcomes {
        let mut least = usize::MAX;
        for (position, line) in outcome.lines().enumerate() {
            let margin = line.len() - line.trim_start().len();
            let is_content = !line.trim().is_empty() && !line.trim_start().starts_with('#');
            // The margin of a first line was written before the action.
            if is_content && position > 0 && margin < least {
                margins.push(margin);
                least = margin;
            }
        }
    }
    margins.sort_unstable_by(|a, b| b.cmp(a));
    margins.dedup();
    margins.truncate(8);
    let line = |margin: usize| format!("\n{}{hole}", " ".repeat(margin));
    margins.into_iter().map(line).collect()
}
