//! A row of the rule list: an id, its checks and its properties.

use super::context::Context;
use super::repository::{Reports, Repository};
use crate::model::{Kind, Object, Outcome, RuleId};
use crate::view::{Args, Kubeadm};

pub struct Rule {
    pub id: RuleId,
    pub stage: Stage,
    pub properties: &'static [Property],
    pub checks: &'static [Check],
    pub(super) page: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// Found while files are read, held against their schema or expanded.
    Input,
    /// Judges an object as it is submitted.
    Admission,
    /// Judges kubeadm settings as a node receives them, after patches and with its version.
    Boot,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Property {
    /// Holds in every Cluster API release, so it also runs on an API version that is no longer served.
    AnyRelease,
    /// Can say little without a Kubernetes version.
    NeedsVersion,
    /// Depends on Clusters and overlays that may not be in view, so its silence proves nothing.
    NeverStale,
    /// Stays on under `--select`: a file that could not be read must not pass for a clean one.
    AlwaysSelected,
    /// Its checks of a change also hold for the objects that a class makes.
    GuardsMadeObjects,
    /// Its findings lie between files that need not refer to each other.
    Repository,
}

pub enum Check {
    /// Each object of these kinds; with none, each object that has a schema.
    Object(&'static [Kind], fn(&Object, &mut Context) -> Outcome),
    Kubeadm(fn(&Kubeadm, &mut Context) -> Outcome),
    /// The same, for what never reaches a worker: the cluster and init sections, and the control plane's files.
    ControlPlane(fn(&Kubeadm, &mut Context) -> Outcome),
    /// Each `extraArgs` and `kubeletExtraArgs`.
    Args(fn(Args, &Kubeadm, &mut Context) -> Outcome),
    /// Each list of a component's flags, whether kubeadm or another control plane passes it on.
    Flags(fn(Args, &mut Context) -> Outcome),
    /// One of the four above, which can find nothing unless the settings have one of these keys or flags.
    /// It is left out where they have none. A debug build runs it even there, to prove the list right.
    Given(&'static [&'static str], &'static Check),
    /// The new state of an object, then its old one.
    Update(
        &'static [Kind],
        fn(&Object, &Object, &mut Context) -> Outcome,
    ),
    /// The facts of all units, once.
    Repository(fn(&Repository, &mut Reports)),
    /// The same, if there is an old state: the facts of that one, after those of the new.
    Change(fn(&Repository, &Repository, &mut Reports)),
}

impl Rule {
    pub fn needs_old_state(&self) -> bool {
        let mut checks = self.checks.iter();
        self.compares_whole_states() || checks.any(|check| matches!(check, Check::Update(..)))
    }

    /// Whether it needs the facts of every old unit, and not only an object's own old state.
    pub fn compares_whole_states(&self) -> bool {
        let mut checks = self.checks.iter();
        self.id == RuleId::DELETION || checks.any(|check| matches!(check, Check::Change(_)))
    }

    pub fn has(&self, property: Property) -> bool {
        self.properties.contains(&property)
    }
}

/// Rows of `"id" Stage Property… [checks];`. Each has a page at `rules/<id>.md`.
macro_rules! rules {
    ($($id:literal $stage:ident $($property:ident)* [$($check:expr),* $(,)?];)+) => {
        pub static RULES: &[$crate::rules::rule::Rule] = &[$(
            $crate::rules::rule::Rule {
                id: $crate::model::RuleId::new($id),
                stage: $crate::rules::rule::Stage::$stage,
                properties: &[$($crate::rules::rule::Property::$property),*],
                checks: &[$($check),*],
                page: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/rules/", $id, ".md")),
            },
        )+];
    };
}
pub(super) use rules;
