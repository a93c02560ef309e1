//! What a run checked, and what it could not.

use crate::model::Unchecked;

#[derive(Clone, Debug)]
pub struct Skipped {
    pub why: Unchecked,
    /// The object's kind and name; `None` for a whole file.
    pub what: Option<String>,
    pub line: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub files: usize,
    pub checked: usize,
    /// Each with the name of its file.
    pub skipped: Vec<(String, Skipped)>,
    pub unknown_values: usize,
    /// The kind and name of each target that is not among the inputs, with the file that wants it.
    pub unresolved: Vec<(String, String)>,
    pub skipped_cel_rules: usize,
    /// Objects in Cluster API v1beta1.
    pub deprecated: usize,
    pub suppressed: usize,
}

impl Summary {
    pub(super) fn skip(&mut self, skipped: Skipped) {
        self.skipped.push((String::new(), skipped));
    }

    pub(super) fn add(&mut self, file: &str, other: Self) {
        self.checked += other.checked;
        self.skipped.extend(
            other
                .skipped
                .into_iter()
                .map(|(_, skipped)| (file.to_owned(), skipped)),
        );
        self.unknown_values += other.unknown_values;
        self.skipped_cel_rules += other.skipped_cel_rules;
        self.deprecated += other.deprecated;
    }
}
