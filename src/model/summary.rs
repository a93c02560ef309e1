//! What a run checked, and what it could not.

use std::collections::BTreeSet;
use std::sync::Arc;

use smol_str::SmolStr;

use super::doubt::Doubt;
use crate::grammar::version::Release;

/// Why a file or a document was not checked.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unchecked {
    Template(&'static str),
    Encrypted,
    /// Another provider's kind, with no CRD to go by.
    NoSchema,
    /// A stub or a test's data, met in a walk.
    Unapplied(&'static str),
    /// It names one of our APIs, but a walk does not take its ending.
    PassedOver,
    /// A part of what templates make, and why it is missing.
    Unmade(&'static str),
    /// A release or a dependency whose chart comes from a registry.
    NoChart,
    /// What kustomize would fetch or run.
    Outside(&'static str),
    LinkOut,
    LinkedFolder,
    Unrelated,
}

#[derive(Clone, Debug)]
pub struct Skipped {
    pub why: Unchecked,
    /// As reports name it. A unit leaves it empty.
    pub file: Option<Arc<str>>,
    /// The object's kind and name; `None` for a whole file.
    pub what: Option<(SmolStr, SmolStr)>,
    pub line: Option<usize>,
}

/// clusterctl's name for Cluster API itself.
pub const CLUSTER_API: &str = "cluster-api";

/// A release that objects were checked for, and why.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Assumed {
    /// `CLUSTER_API`, or a built-in provider's name.
    pub product: &'static str,
    pub release: Release,
    pub evidence: Evidence,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    Given,
    /// With the name of the file that pins it.
    Pinned(String),
    /// Nothing names one, so it is the newest of a range. Holds the oldest, if anything dates the manifests.
    Range(Option<Release>),
}

/// A value that a rule objects to, and that is taken for unknown.
#[derive(Clone, Debug)]
pub struct SetAside {
    pub file: String,
    pub line: usize,
    pub doubt: Doubt,
}

/// A target that is not among the inputs.
#[derive(Clone, Debug)]
pub struct Unresolved {
    pub file: Arc<str>,
    pub kind: SmolStr,
    pub name: SmolStr,
}

#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub files: usize,
    pub checked: usize,
    pub skipped: Vec<Skipped>,
    /// Files that were checked only as far as a patch can be.
    pub fragments: usize,
    pub unknown_values: usize,
    pub set_aside: Vec<SetAside>,
    pub unresolved: Vec<Unresolved>,
    pub skipped_cel_rules: usize,
    /// Objects in Cluster API v1beta1.
    pub deprecated: usize,
    /// Objects that had an old state; `None` if none was asked for.
    pub compared: Option<usize>,
    pub suppressed: usize,
    /// The findings that the baseline left out, and its entries that were not found again.
    pub baselined: usize,
    pub mended: usize,
    pub releases: BTreeSet<Assumed>,
}

impl Summary {
    /// A stub or a test's data was seen and passed over on purpose, which is not the same as an empty run.
    pub fn found_nothing(&self) -> bool {
        self.checked + self.baselined == 0
            && !self
                .skipped
                .iter()
                .any(|skipped| matches!(skipped.why, Unchecked::Unapplied(_)))
    }

    /// The releases to show. Of the units' ranges, the widest stands for all.
    pub fn assumed(&self) -> Vec<&Assumed> {
        let is_range = |assumed: &&Assumed| matches!(assumed.evidence, Evidence::Range(_));
        let named = self.releases.iter().filter(|assumed| !is_range(assumed));
        let mut all: Vec<_> = named.chain(self.releases.iter().find(is_range)).collect();
        all.sort_by_key(|assumed| assumed.product != CLUSTER_API);
        all
    }

    pub fn add(&mut self, mut other: Self) {
        self.checked += other.checked;
        self.skipped.append(&mut other.skipped);
        self.fragments += other.fragments;
        self.unknown_values += other.unknown_values;
        self.unresolved.append(&mut other.unresolved);
        self.skipped_cel_rules += other.skipped_cel_rules;
        self.deprecated += other.deprecated;
        if let Some(compared) = other.compared {
            *self.compared.get_or_insert(0) += compared;
        }
        self.releases.extend(other.releases);
    }
}
