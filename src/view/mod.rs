//! Accessors that hide where each API version keeps a setting, so that a rule is written once.

mod arg;
mod args;
mod changes;
mod class;
mod commands;
pub mod defaults;
mod distribution;
mod files;
mod health;
mod hosted;
mod installed;
mod kubeadm;
mod layout;
mod machines;
mod reference;
mod referrers;
pub mod rollouts;
mod scripts;
mod size;
mod stored;
mod vocabulary;

pub use arg::{Arg, Component, Form};
pub use args::{Args, Target};
pub use changes::{Change, ChangeKind, changes, changes_at};
pub use class::{Class, PoolKind, Slot, TemplateUse, Topology, Worker};
pub use commands::Phase;
pub use distribution::Distribution;
pub use health::HealthCheck;
pub use hosted::Hosted;
pub use installed::Installed;
pub use kubeadm::{Kubeadm, NodeContext, Ranges, Role};
pub use layout::Layout;
pub use machines::{Machines, Rollout, seconds};
pub use reference::{ObjectRef, Reference};
pub use size::{Count, Resize, Size};
pub use stored::{Stored, api_group, whole_seconds, with_interfaces_like};
pub use vocabulary::{Vocabulary, Word};

use crate::grammar::version::Release;
use crate::model::{Field, Read, Skip};

/// The release of a version field. `v1.33.${PATCH}` has one, though the rest is unknown.
pub fn release(version: Field) -> Read<Release> {
    version
        .node()?
        .as_number()
        .is_none()
        .then_some(())
        .ok_or(Skip::Unknown)?;
    let text = version.text()?;
    let labelled = || text.rsplit_once("stable-").or(text.rsplit_once("latest-"));
    Release::parse(text)
        .or_else(|| Release::parse(labelled()?.1))
        .ok_or(Skip::Unknown)
}
