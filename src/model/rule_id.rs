//! The name of a rule.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Mutex, PoisonError};

const POLICY_PREFIX: &str = "policy/";

/// Never changes its meaning: scripts, configurations and suppressions name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RuleId(&'static str);

/// The rules whose findings arise while files are read or expanded, with no function in the list.
impl RuleId {
    pub const API_VERSION: Self = Self("api-version");
    pub const CLASS_PATCH_FAILURE: Self = Self("class-patch-failure");
    pub const CLASS_PATCH_REPLACES_LIST: Self = Self("class-patch-replaces-list");
    pub const CRD_RULE: Self = Self("crd-rule");
    pub const DELETION: Self = Self("deletion");
    pub const DROPPED_TEXT: Self = Self("dropped-text");
    pub const DUPLICATE_ITEM: Self = Self("duplicate-item");
    pub const FLUX_BUILD: Self = Self("flux-build");
    pub const FLUX_VARIABLE: Self = Self("flux-variable");
    pub const HELM_TEMPLATE: Self = Self("helm-template");
    pub const HELM_UNREAD_VALUE: Self = Self("helm-unread-value");
    pub const HELM_VALUES: Self = Self("helm-values");
    pub const INPUT_LIMIT: Self = Self("input-limit");
    pub const INVALID_VALUE: Self = Self("invalid-value");
    pub const JINJA_INDENT: Self = Self("jinja-indent");
    pub const KUBEADM_DOCUMENTS: Self = Self("kubeadm-documents");
    pub const KUSTOMIZE_BUILD: Self = Self("kustomize-build");
    pub const KUSTOMIZE_LIST_REPLACED: Self = Self("kustomize-list-replaced");
    pub const KUSTOMIZE_TARGET: Self = Self("kustomize-target");
    pub const MIGRATION: Self = Self("migration");
    pub const PROVIDER_OBJECT: Self = Self("provider-object");
    pub const REQUIRED_FIELD: Self = Self("required-field");
    pub const SERVER_SIDE_NULL: Self = Self("server-side-null");
    pub const SUPPRESSION: Self = Self("suppression");
    pub const UNKNOWN_FIELD: Self = Self("unknown-field");
    pub const UNKNOWN_KIND: Self = Self("unknown-kind");
    pub const WRONG_TYPE: Self = Self("wrong-type");
    pub const YAML_SYNTAX: Self = Self("yaml-syntax");
}

impl RuleId {
    pub const fn new(name: &'static str) -> Self {
        Self(name)
    }

    /// The id of a team's policy. A run has few, and keeps them to its end.
    pub fn of_policy(name: &str) -> Self {
        static KNOWN: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
        let id = format!("{POLICY_PREFIX}{name}");
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let id = known.get(id.as_str()).copied().unwrap_or_else(|| id.leak());
        known.insert(id);
        Self(id)
    }

    /// The id that a user writes as `policy/NAME`, if it has that form.
    pub fn parse_policy(id: &str) -> Option<Self> {
        id.strip_prefix(POLICY_PREFIX).map(Self::of_policy)
    }

    pub fn is_policy(self) -> bool {
        self.0.starts_with(POLICY_PREFIX)
    }

    pub fn as_str(self) -> &'static str {
        self.0
    }
}

impl fmt::Display for RuleId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.0)
    }
}
