//! The keys that templates read, told from their text alone.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use super::tree::{Constant, Control, Kind, Operand, Pipeline, Statement, Term, Tree};

/// The first key of each `.a.b` and `$.a.b` that starts at the top of the data.
pub fn top_keys(tree: &Tree) -> BTreeSet<&str> {
    let mut keys = BTreeSet::new();
    // A template that sets keys may read them back.
    if !tree.edits_maps {
        in_statements(&tree.body, true, &mut |operand, dot_is_top| {
            let key = operand.fields.first().map(SmolStr::as_str);
            match &operand.term {
                Term::Dot if dot_is_top => keys.extend(key),
                Term::Variable(name) if name == "$" => keys.extend(key),
                _ => {}
            }
        });
    }
    keys
}

/// The names that some templates use, in whichever branch.
#[derive(Default)]
pub struct Mentions {
    /// Each field, and each word of a string.
    words: FxHashSet<SmolStr>,
    /// Each `a.b` in a chain of fields.
    steps: FxHashSet<(SmolStr, SmolStr)>,
    /// What ends a chain, or is a string: the template may do anything with the value there.
    ends: FxHashSet<SmolStr>,
}

impl Mentions {
    pub fn add(&mut self, tree: &Tree) {
        let named = tree.named.iter().map(|(_, body)| body);
        for body in named.chain([&tree.body]) {
            in_statements(body, false, &mut |operand, _| self.add_operand(operand));
        }
    }

    fn add_operand(&mut self, operand: &Operand) {
        self.words.extend(operand.fields.iter().cloned());
        self.ends.extend(operand.fields.last().cloned());
        for step in operand.fields.windows(2) {
            self.steps.insert((step[0].clone(), step[1].clone()));
        }
        if let Term::Constant(Constant::Text(text)) = &operand.term {
            self.add_text(text);
        }
    }

    /// Takes in a text that may be a key, a dotted path, or a template for `tpl`.
    pub fn add_text(&mut self, text: &str) {
        let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
        for word in words.chain([text]) {
            self.words.insert(word.into());
            self.ends.insert(word.into());
        }
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.words.contains(word)
    }

    /// Whether a map of this name is only ever read by a fixed field, as in `.name.field`.
    pub fn only_steps_through(&self, name: &str) -> bool {
        self.has_word(name) && !self.ends.contains(name)
    }

    /// The fields that follow `name` somewhere.
    pub fn steps_from<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        let steps = self.steps.iter().filter(move |(from, _)| from == name);
        steps.map(|(_, to)| to.as_str())
    }
}

type Visit<'v, 'a> = &'v mut dyn FnMut(&'a Operand, bool);

fn in_statements<'a>(statements: &'a [Statement], dot_is_top: bool, visit: Visit<'_, 'a>) {
    for statement in statements {
        match &statement.kind {
            Kind::Action(pipeline)
            | Kind::Include {
                argument: Some(pipeline),
                ..
            } => in_pipeline(pipeline, dot_is_top, visit),
            Kind::Control(control, block) => {
                in_pipeline(&block.head, dot_is_top, visit);
                in_statements(&block.body, dot_is_top && *control == Control::If, visit);
                in_statements(&block.otherwise, dot_is_top, visit);
            }
            _ => {}
        }
    }
}

fn in_pipeline<'a>(pipeline: &'a Pipeline, dot_is_top: bool, visit: Visit<'_, 'a>) {
    for operand in pipeline.commands.iter().flatten() {
        visit(operand, dot_is_top);
        if let Term::Group(inner) = &operand.term {
            in_pipeline(inner, dot_is_top, visit);
        }
    }
}
