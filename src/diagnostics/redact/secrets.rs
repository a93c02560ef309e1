//! Values that no output may show, whatever path they take to it.

use std::collections::BTreeSet;
use std::sync::{PoisonError, RwLock};

use super::{MASK, patterns};
use crate::settings::Settings;

/// A shorter value is likelier to be a word of the message.
const SHORTEST: usize = 4;
/// The same for a value that only lies outside the repository, such as `true`.
const SHORTEST_OUTSIDE: usize = 6;

/// In lower case. They belong to the process, so that an error from anywhere passes them too.
static VALUES: RwLock<BTreeSet<String>> = RwLock::new(BTreeSet::new());

/// Notes the variables that are named like credentials, and those from beyond the repository.
pub fn keep_secret(settings: &Settings) {
    let layers = settings.overrides.iter().map(|layer| &layer.variables);
    let variables = layers.chain([&*settings.variables]).flatten();
    let named = variables.filter(|(name, value)| {
        value.len() >= SHORTEST
            && patterns::names_a_credential(name)
            && !patterns::is_harmless_value(value)
    });
    let outside = settings.outside.variables.iter().map(|(_, value)| value);
    let outside = outside.filter(|value| value.len() >= SHORTEST_OUTSIDE);
    let values = named.map(|(_, value)| value).chain(outside);
    let mut known = VALUES.write().unwrap_or_else(PoisonError::into_inner);
    known.extend(values.map(|value| value.to_ascii_lowercase()));
}

/// A help line may have changed the case of a value.
pub fn without_secrets(text: &str) -> String {
    let mut text = text.to_owned();
    let values = VALUES.read().unwrap_or_else(PoisonError::into_inner);
    // A value sorts after its own beginning, which may be a secret too.
    for value in values.iter().rev() {
        let lower = text.to_ascii_lowercase();
        for (at, _) in lower.rmatch_indices(value.as_str()) {
            text.replace_range(at..at + value.len(), MASK);
        }
    }
    text
}
