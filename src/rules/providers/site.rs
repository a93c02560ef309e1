//! The terms of a table's rows, such as `type=io1|io2`, and whether they hold at a place.

use super::place::{BuiltIn, Place};
use crate::grammar::names;
use crate::grammar::spelling::alternatives;
use crate::model::{Field, Read, Skip, any};
use crate::tables::providers::ProviderKind;

/// A place that a row applies to, from which its terms are read.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub place: Place<'a>,
    base: Place<'a>,
}

impl<'a> Site<'a> {
    pub fn new(built_in: BuiltIn<'a>, place: Place<'a>) -> Self {
        let base = built_in.base();
        Self { place, base }
    }

    /// Whether conditions that all start at the base hold.
    pub fn base_meets(built_in: BuiltIn<'a>, conditions: &[&'static str]) -> bool {
        Self::new(built_in, built_in.base()).meets(conditions) == Ok(true)
    }

    pub fn meets(self, conditions: &[&'static str]) -> Read<bool> {
        let failures = conditions
            .iter()
            .map(|text| Ok(!self.holds(Term::parse(text))?));
        Ok(!any(failures)?)
    }

    fn targets(self, term: Term) -> Vec<Place<'a>> {
        let start = if term.is_from_base {
            self.base
        } else {
            self.place
        };
        let mut found = Vec::new();
        start.expand(ProviderKind::split(term.path), &mut found);
        found
    }

    /// The value that makes a term hold, or else the first that it looks at.
    pub fn field(self, term: Term) -> Field<'a> {
        let targets = self.targets(term);
        let passing = targets.iter().find(|at| term.test.passes(**at) == Ok(true));
        passing.or(targets.first()).unwrap_or(&self.place).field
    }

    pub fn holds(self, term: Term) -> Read<bool> {
        let targets = self.targets(term).into_iter();
        Ok(any(targets.map(|target| term.test.passes(target)))? != term.is_negated)
    }
}

#[derive(Clone, Copy)]
pub struct Term {
    pub path: &'static str,
    pub test: Test,
    pub is_negated: bool,
    pub is_from_base: bool,
}

#[derive(Clone, Copy)]
pub enum Test {
    Set,
    /// Even as `false` or 0.
    Written,
    OneOf(&'static str),
    Uuid,
}

impl Test {
    fn passes(self, target: Place) -> Read<bool> {
        match self {
            Self::Set => target.is_set(),
            Self::Written if target.field.has_placeholder() => Err(Skip::Unknown),
            Self::Written => target.field.is_set(),
            Self::OneOf(choices) => {
                let value = target.value()?;
                let is_choice = |choice: &str| match choice.strip_suffix('*') {
                    Some(start) => value.starts_with(start),
                    None => value == choice,
                };
                Ok(choices.split('|').any(is_choice))
            }
            Self::Uuid => Ok(names::is_hex(&target.value()?.replace('-', ""), 32)),
        }
    }
}

impl Term {
    pub fn parse(text: &'static str) -> Self {
        let (path, test) = match (text.split_once('='), text.strip_suffix('?')) {
            (Some((path, choices)), _) => (path, Test::OneOf(choices)),
            (None, Some(path)) => (path, Test::Written),
            (None, None) => match text.strip_suffix(":uuid") {
                Some(path) => (path, Test::Uuid),
                None => (text, Test::Set),
            },
        };
        Self {
            path: path.trim_matches(['!', '^']),
            test,
            is_negated: path.contains('!'),
            is_from_base: path.contains('^'),
        }
    }

    pub fn statement(self, is_true: bool) -> String {
        let verb = if is_true == self.is_negated {
            "is not"
        } else {
            "is"
        };
        match self.test {
            Test::OneOf(choices) => format!(
                "`{}` {verb} {}",
                self.path,
                alternatives(choices.split('|'))
            ),
            Test::Uuid => format!("`{}` {verb} a UUID", self.path),
            _ => format!("`{}` {verb} set", self.path),
        }
    }
}
