//! Conditions that cannot be decided. Each run of a template guesses them one way, and the same way throughout.

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use crate::limits;

/// Names what is not known by how it was arrived at.
pub fn identity(of: impl Hash) -> u64 {
    let mut hasher = FxHasher::default();
    of.hash(&mut hasher);
    hasher.finish()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Condition {
    pub subject: u64,
    pub claim: Claim,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Claim {
    IsTrue,
    IsDefined,
    /// With the identity of a constant.
    Equals(u64),
    /// A number or a version. A last part of 1 stands for "more than".
    AtLeast([i64; 4]),
}

impl Claim {
    /// What its outcome says of another claim about the same subject.
    fn settles(self, holds: bool, other: Self) -> Option<bool> {
        match (self, holds, other) {
            _ if self == other => Some(holds),
            (Self::Equals(_), true, Self::Equals(_)) => Some(false),
            (Self::AtLeast(known), true, Self::AtLeast(asked)) if asked < known => Some(true),
            (Self::AtLeast(known), false, Self::AtLeast(asked)) if asked > known => Some(false),
            (Self::IsDefined, false, Self::IsTrue) => Some(false),
            (Self::IsTrue, true, Self::IsDefined) => Some(true),
            _ => None,
        }
    }
}

/// Why a template could not be followed. The summary counts it in these words.
pub type Unfollowed = &'static str;

pub const TOO_COSTLY: Unfollowed = "template that is past a limit";

/// What all the runs of one template may still cost.
pub struct Budget {
    steps: usize,
    bytes: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            steps: limits::CHART_STEPS,
            bytes: limits::CHART_OUTPUT_BYTES,
        }
    }
}

impl Budget {
    pub fn spend(&mut self, steps: usize) -> Result<(), Unfollowed> {
        take(&mut self.steps, steps)
    }

    pub fn print(&mut self, bytes: usize) -> Result<(), Unfollowed> {
        take(&mut self.bytes, bytes)
    }
}

fn take(left: &mut usize, wanted: usize) -> Result<(), Unfollowed> {
    *left = left.saturating_sub(wanted);
    if *left == 0 { Err(TOO_COSTLY) } else { Ok(()) }
}

/// Those of one run.
#[derive(Default)]
pub struct Guesses {
    /// The outcome of each condition but the `exceptions`.
    usual: bool,
    exceptions: Vec<Condition>,
    by_subject: FxHashMap<u64, Vec<(Claim, bool)>>,
    /// In the order in which they were met, without those that followed from others.
    made: Vec<(Condition, bool)>,
}

impl Guesses {
    /// `None` if nothing that was guessed so far settles it.
    pub fn settled(&self, condition: Condition) -> Option<bool> {
        let mut known = self.by_subject.get(&condition.subject)?.iter();
        known.find_map(|(claim, holds)| claim.settles(*holds, condition.claim))
    }

    pub fn guess(&mut self, condition: Condition) -> Result<bool, Unfollowed> {
        if let Some(holds) = self.settled(condition) {
            return Ok(holds);
        }
        if self.made.len() == limits::TEMPLATE_CONDITIONS {
            return Err(TOO_COSTLY);
        }
        let holds = self.usual != self.exceptions.contains(&condition);
        let of_subject = self.by_subject.entry(condition.subject).or_default();
        of_subject.push((condition.claim, holds));
        self.made.push((condition, holds));
        Ok(holds)
    }
}

/// What each run gave, with the identity and the outcome of each condition that it guessed.
pub type Runs<T> = Vec<(T, Vec<(u64, bool)>)>;

/// Runs a template with every condition true, with every condition false, and from each of those with each
/// condition alone the other way. So any two conditions meet in all four ways. Also says why it stopped short.
pub fn try_outcomes<T>(
    mut run: impl FnMut(&mut Guesses) -> Result<T, Unfollowed>,
) -> (Runs<T>, Option<Unfollowed>) {
    let mut waiting = VecDeque::from([(true, Vec::new()), (false, Vec::new())]);
    let mut turned = FxHashSet::default();
    let mut runs = Vec::new();
    while let Some((usual, exceptions)) = waiting.pop_front() {
        if runs.len() == limits::TEMPLATE_OUTCOMES {
            return (runs, Some("template with more outcomes than are tried"));
        }
        let mut guesses = Guesses {
            usual,
            exceptions,
            ..Guesses::default()
        };
        let result = match run(&mut guesses) {
            Ok(result) => result,
            Err(why) => return (runs, Some(why)),
        };
        for (condition, _) in &guesses.made {
            if turned.insert((usual, *condition)) {
                waiting.push_back((usual, [&guesses.exceptions[..], &[*condition]].concat()));
            }
        }
        let made = guesses.made.iter();
        runs.push((
            result,
            made.map(|(it, holds)| (identity(it), *holds)).collect(),
        ));
        if guesses.made.is_empty() {
            break;
        }
    }
    (runs, None)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outcomes(conditions: &[(u64, Claim)]) -> FxHashSet<Vec<bool>> {
        let (runs, _) = try_outcomes(|guesses| {
            let all = conditions.iter();
            all.map(|&(subject, claim)| guesses.guess(Condition { subject, claim }))
                .collect()
        });
        runs.into_iter().map(|(holds, _)| holds).collect()
    }

    #[test]
    fn two_conditions_meet_in_every_way_that_can_be() {
        assert_eq!(outcomes(&[(1, Claim::IsTrue), (2, Claim::IsTrue)]).len(), 4);
        assert_eq!(outcomes(&[(1, Claim::IsTrue), (1, Claim::IsTrue)]).len(), 2);
        let equal = outcomes(&[(1, Claim::Equals(1)), (1, Claim::Equals(2))]);
        assert!(equal.len() == 3 && !equal.contains(&vec![true, true]));
        let bounds = outcomes(&[30, 31].map(|minor| (1, Claim::AtLeast([1, minor, 0, 0]))));
        assert!(bounds.len() == 3 && !bounds.contains(&vec![false, true]));
    }
}
