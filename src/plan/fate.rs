//! What a deployer does with an object that it applied, and no longer has.

use std::sync::Arc;

use super::census::{Subject, Subjects};
use super::entry::Reason;
use super::succession::{Handle, Succession};
use crate::model::{Finding, Severity};
use crate::project::{Deployer, Marks, Project};

#[derive(Clone)]
pub enum Fate {
    /// With its cause, unless that is simply that the object is gone.
    Deleted(Option<Reason>),
    Kept(Reason),
    Unknown(Reason),
}

/// The deployers of both states.
pub struct Fates<'a> {
    pub succession: Succession<'a>,
    pub project: &'a Project<'a>,
    pub old: &'a Project<'a>,
    new: &'a Subjects,
}

fn about(deployer: &Deployer, what: &str) -> Reason {
    Reason::at(deployer.name_span, format!("the {deployer} {what}"))
}

impl<'a> Fates<'a> {
    pub fn new(project: &'a Project<'a>, old: &'a Project<'a>, new: &'a Subjects) -> Self {
        Self {
            succession: Succession::new(&project.builds.deployers, &old.builds.deployers),
            old,
            project,
            new,
        }
    }

    /// The deployer that really applies a subject, of either state.
    pub fn deployer<'s>(&self, subject: &'s Subject) -> Option<&'s Arc<Deployer>> {
        let deployer = subject.deployer.as_ref();
        deployer.filter(|deployer| !self.succession.is_stray(deployer))
    }

    /// What stops a deployer of the new state, or may. A certain error comes first.
    pub fn failure(&self, deployer: &'a Arc<Deployer>) -> Option<&'a Finding> {
        let in_build = self.new.failures.get(&Handle::of(deployer));
        let faults = deployer.faults.iter().chain(in_build);
        let errors = faults.filter(|fault| fault.severity == Severity::Error);
        errors.min_by_key(|error| error.doubt.is_some())
    }

    /// The failure that keeps an old deployer, or one above it, from following the change.
    pub fn failure_above(&self, old: &Arc<Deployer>) -> Option<&'a Finding> {
        match self.succession.of(old) {
            Some(now) => self.failure(now),
            None => self.failure_above(old.parent.as_ref()?),
        }
    }

    /// Whether an old subject may be missing only because its build now fails before it gets that far.
    pub fn is_hidden_by_failure(&self, old: &Subject) -> bool {
        let now = self.deployer(old).and_then(|it| self.succession.of(it));
        now.is_some_and(|now| {
            self.new.unread_by.contains(&Handle::of(now))
                && self.failure(now).is_some_and(Finding::is_certain_error)
        })
    }

    /// Why a deployer of the new state applies nothing. `old` is what it was.
    pub fn halt(&self, now: &'a Arc<Deployer>, old: Option<&Deployer>) -> Option<Reason> {
        if let Some(failure) = self
            .failure(now)
            .filter(|failure| failure.is_certain_error())
        {
            return Some(Reason::at(failure.span, format!("the {now} fails")));
        }
        // One that is suspended along with the change may see the change first.
        (now.is_suspended && old.is_none_or(|old| old.is_suspended))
            .then(|| about(now, "is suspended"))
    }

    /// The fate of an object that had these marks, once it has left an old deployer.
    pub fn of_leaving(&self, old: &Arc<Deployer>, marks: Marks) -> Fate {
        let Some(now) = self.succession.of(old) else {
            return match self.of_removed(old) {
                Fate::Deleted(_) if marks.is_kept || marks.outlives_deployer => {
                    Fate::Kept(marked(old))
                }
                fate => fate,
            };
        };
        if marks.is_kept || marks.is_never_pruned {
            return Fate::Kept(marked(now));
        }
        if let Some(reason) = self.halt(now, Some(old)) {
            return Fate::Kept(reason);
        }
        // The deployer may meet the new files before its own new settings, so the old ones count.
        if !old.prunes && !now.prunes {
            return Fate::Kept(about(now, "does not prune"));
        }
        if let Some(failure) = self.failure(now) {
            return Fate::Unknown(Reason::at(failure.span, format!("the {now} may fail")));
        }
        if let Some(why) = now.unfollowed {
            return Fate::Unknown(about(now, &format!("cannot be followed: {why}")));
        }
        if self.new.unread_by.contains(&Handle::of(now)) {
            return Fate::Unknown(about(now, "builds more than can be read"));
        }
        match old.prunes {
            true => Fate::Deleted(None),
            false => Fate::Unknown(about(now, "starts to prune with this same change")),
        }
    }

    /// The fate of all that an old deployer applied, now that it is gone itself.
    fn of_removed(&self, old: &Arc<Deployer>) -> Fate {
        if !old.cascades {
            return Fate::Kept(about(old, "leaves what it applied when it is deleted"));
        }
        if self.is_now_unreadable(old) {
            return Fate::Unknown(about(old, "lies in a file that can no longer be read"));
        }
        let fate = match &old.parent {
            Some(parent) => self.of_leaving(parent, old.marks),
            None if old.management.is_some() => Fate::Unknown(about(
                old,
                "is gone, and with it a whole management cluster",
            )),
            None if self.old.builds.has_managements => {
                Fate::Kept(about(old, "is not applied by any management cluster"))
            }
            None => Fate::Deleted(None),
        };
        match fate {
            Fate::Deleted(None) => {
                Fate::Deleted(Some(about(old, "is gone, and deletes what it applied")))
            }
            fate => fate,
        }
    }

    /// For a deployer that is in both states: the deletion that follows if it, or one above it, has changed hands.
    pub fn of_handover(&self, old: &Arc<Deployer>) -> Option<Reason> {
        let (now, parent) = (self.succession.of(old)?, old.parent.as_ref()?);
        if !old.cascades || old.marks.is_kept {
            return None;
        }
        let heir = now.parent.as_ref()?;
        if self
            .succession
            .of(parent)
            .is_some_and(|same| Arc::ptr_eq(same, heir))
        {
            return self.of_handover(parent);
        }
        let moves = format!("moves from the {parent} to the {heir}, and may be deleted on the way");
        matches!(self.of_leaving(parent, old.marks), Fate::Deleted(_)).then(|| about(now, &moves))
    }

    fn is_now_unreadable(&self, old: &Deployer) -> bool {
        let path = self.old.store.path(old.name_span.file);
        let store = &self.project.store;
        path.is_some_and(|path| {
            store
                .parsed(store.id(&path))
                .is_ok_and(|file| !file.is_sound())
        })
    }
}

fn marked(deployer: &Deployer) -> Reason {
    about(
        deployer,
        "is told by a label or an annotation not to delete it",
    )
}
