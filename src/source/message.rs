//! What a finding says.

use std::fmt;

use smol_str::SmolStr;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message {
    /// Tells this fault from its rule's others, whatever the words. Baselines store it, so it never changes.
    pub code: SmolStr,
    /// What is wrong.
    pub fault: String,
    /// What will happen, unless the fault says so itself.
    pub effect: Option<String>,
    /// What to write instead.
    pub help: String,
}

const BEFORE_EFFECT: &str = ", so ";

impl Message {
    /// From a sentence of the form "the fault, so the effect", or from the fault alone.
    pub fn new(code: &str, sentence: impl Into<String>, help: impl Into<String>) -> Self {
        let mut fault: String = sentence.into();
        // A user's text stands between backticks, and may hold the same words.
        let is_ours = |at: &usize| fault[*at..].matches('`').count().is_multiple_of(2);
        let joint = fault
            .rmatch_indices(BEFORE_EFFECT)
            .map(|(at, _)| at)
            .find(is_ours);
        let effect = joint.map(|at| fault.split_off(at)[BEFORE_EFFECT.len()..].to_owned());
        Self {
            effect,
            ..Self::of_fault(code, fault, help)
        }
    }

    /// A message whose effect is yet to be given, if it has one.
    pub fn of_fault(code: &str, fault: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            code: code.into(),
            fault: fault.into(),
            effect: None,
            help: help.into(),
        }
    }

    pub fn so(self, effect: impl Into<String>) -> Self {
        Self {
            effect: Some(effect.into()),
            ..self
        }
    }

    /// Every text that a report prints.
    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        [&mut self.fault, &mut self.help]
            .into_iter()
            .chain(&mut self.effect)
    }
}

/// The fault and its effect, as one sentence.
impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.fault)?;
        match &self.effect {
            Some(effect) => write!(out, "{BEFORE_EFFECT}{effect}"),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_text_never_starts_the_effect() {
        let message = Message::new("a", "it is wrong, so `x, so y` is lost", "");
        assert_eq!(message.fault, "it is wrong");
        assert_eq!(message.effect.as_deref(), Some("`x, so y` is lost"));
        assert_eq!(Message::new("a", "`x, so y` is wrong", "").effect, None);
    }
}
