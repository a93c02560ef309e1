//! The rules: a file for each topic, and one list.

// A skip must reach the caller, or an unknown value would be taken for an absent one.
#![deny(clippy::disallowed_methods)]

mod admission;
mod class;
mod context;
mod documents;
mod etcd;
mod list;
mod live;
mod node;
mod pages;
mod references;
mod run;
mod selectors;
mod skew;
mod structure;
mod update;

pub use context::{Context, Versions};
pub use list::RULES;
pub use structure::screen;

use crate::model::{Kind, Object, Outcome};
use crate::view::{Args, Kubeadm};

pub struct Rule {
    /// Never changes its meaning: scripts and suppressions name it.
    pub id: &'static str,
    pub stage: Stage,
    pub checks: &'static [Check],
    page: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// Found while files are read, screened or expanded; the list only names it.
    Input,
    /// Judges an object as it is submitted.
    Admission,
    /// Judges kubeadm settings as a node receives them, after patches and with its version.
    Boot,
}

pub enum Check {
    /// Each object of these kinds; with none, each object that has a schema.
    Object(&'static [Kind], fn(&Object, &mut Context) -> Outcome),
    Kubeadm(fn(&Kubeadm, &mut Context) -> Outcome),
    /// Each `extraArgs` and `kubeletExtraArgs`.
    Args(fn(Args, &Kubeadm, &mut Context) -> Outcome),
    /// The new state of an object, then its old one.
    Update(
        &'static [Kind],
        fn(&Object, &Object, &mut Context) -> Outcome,
    ),
}

pub fn find(id: &str) -> Option<&'static Rule> {
    RULES.iter().find(|rule| rule.id == id)
}

/// The rule, or a message that names the nearest id.
pub fn lookup(id: &str) -> Result<&'static Rule, String> {
    find(id).ok_or_else(|| {
        let similarity = |rule: &&Rule| (strsim::jaro_winkler(id, rule.id) * 1000.0) as u32;
        let nearest = RULES
            .iter()
            .max_by_key(similarity)
            .map_or("", |rule| rule.id);
        format!("there is no rule `{id}` (the nearest is `{nearest}`)")
    })
}
