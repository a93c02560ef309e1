//! Gathers the reasons that one group of machines has to change, and decides what happens to it.

use chrono::{DateTime, Utc};

use super::entry::{Action, Effect, Group, Reason};
use crate::grammar::version::Release;
use crate::model::{Field, Skip};
use crate::project::Source;
use crate::view::{Change, Count, Resize, Size};

/// What a plan is made for.
#[derive(Clone, Copy)]
pub struct Assumptions {
    pub capi: Release,
    pub now: DateTime<Utc>,
    pub is_server_side: bool,
}

impl Assumptions {
    pub fn of(source: &Source) -> Self {
        Self {
            capi: source.versions.capi,
            now: std::time::SystemTime::now().into(),
            is_server_side: source.versions.server_side,
        }
    }
}

/// What keeps a controller from acting on a change.
#[derive(Clone)]
pub enum Hold {
    All(Reason),
    /// The machines still scale.
    Rollout(Reason),
}

impl Hold {
    pub fn on_delete(strategy: Field) -> Option<Self> {
        let message = "the strategy is OnDelete, so each machine waits until it is deleted by hand";
        (strategy.str() == Ok("OnDelete")).then(|| Self::Rollout(Reason::new(strategy, message)))
    }
}

#[derive(Default)]
pub struct Verdict {
    /// Each of these replaces every machine.
    pub replacing: Vec<Reason>,
    /// Each of these replaces the machine that ran `kubeadm init`.
    pub replacing_first: Vec<Reason>,
    pub unknown: Vec<Reason>,
}

impl Verdict {
    /// Adds changes that replace every machine, if they are real.
    pub fn add(&mut self, changes: &[Change]) {
        for change in changes {
            let reasons = if change.is_certain() {
                &mut self.replacing
            } else {
                &mut self.unknown
            };
            reasons.push(Reason::of(change));
        }
    }

    /// Adds changes whose effect is up to a provider.
    pub fn add_for_provider(&mut self, changes: &[Change]) {
        for change in changes {
            let message = format!("{change}, and the provider decides what that replaces");
            self.unknown.push(Reason::new(change.new, message));
        }
    }

    /// A `rollout.after` replaces the machines that are older than it, once it has passed.
    pub fn add_date(&mut self, new: Field, old: Field, now: DateTime<Utc>) {
        if new.text() == old.text() || new.text() == Err(Skip::Absent) {
            return;
        }
        let date = |field: Field| DateTime::parse_from_rfc3339(field.str().ok()?).ok();
        match (date(new), date(old)) {
            (None, _) => {
                let message = "the rollout date may have changed";
                self.unknown.push(Reason::new(new, message));
            }
            (Some(date), before) if date <= now && Some(date) > before => {
                let message = "the new rollout date has passed";
                self.replacing.push(Reason::new(new, message));
            }
            _ => {}
        }
    }

    /// `rollout.before` replaces the machines whose certificates end within that many days.
    pub fn add_expiry(&mut self, new: Field, old: Field) {
        let is_sooner = match (new.int(), old.int()) {
            (Ok(days), Ok(before)) => days > before,
            (Err(Skip::Absent), _) => false,
            _ => new.text() != old.text(),
        };
        if is_sooner {
            let message = "machines are now replaced sooner before their certificates end, and their age is not known";
            self.unknown.push(Reason::new(new, message));
        }
    }

    /// What happens now, and what waits behind the hold.
    pub fn decide(self, group: Group, new: Size, old: Size, hold: Option<Hold>) -> Vec<Effect> {
        let Some(mut whole) = self.effect(group.clone(), new, old) else {
            return Vec::new();
        };
        let scaling = match hold {
            Some(Hold::Rollout(_)) if whole.action == Action::Scale => None,
            Some(Hold::Rollout(reason)) => {
                whole.held_by = Some(reason);
                Self::default().effect(group, new, old)
            }
            Some(Hold::All(reason)) => {
                whole.held_by = Some(reason);
                None
            }
            None => None,
        };
        // A count that may have changed is all that there is to say, and it does not wait.
        if scaling
            .as_ref()
            .is_some_and(|scaling| scaling.reasons == whole.reasons)
        {
            return Vec::from_iter(scaling);
        }
        scaling.into_iter().chain([whole]).collect()
    }

    fn effect(self, group: Group, new: Size, old: Size) -> Option<Effect> {
        let resize = new.change_from(old);
        let resized = resize
            .describe()
            .map(|text| Reason::new(new.replicas, text));
        let has_machines = old.count != Count::Known(0);
        let (action, machines, mut reasons) = if has_machines && !self.replacing.is_empty() {
            let reasons = [self.replacing, self.replacing_first].concat();
            (Action::Replace, old.machines(), reasons)
        } else if has_machines && !self.unknown.is_empty() {
            let reasons = [self.unknown, self.replacing_first].concat();
            (Action::Unknown, None, reasons)
        } else if has_machines && !self.replacing_first.is_empty() {
            (Action::Replace, Some(1), self.replacing_first)
        } else {
            match resize {
                Resize::None => return None,
                Resize::Known { from, to } => (Action::Scale, Some(from.abs_diff(to)), Vec::new()),
                Resize::FromAutoscaled => (Action::Scale, None, Vec::new()),
                Resize::Unknown => (Action::Unknown, None, Vec::new()),
            }
        };
        reasons.extend(resized);
        let mut seen = rustc_hash::FxHashSet::default();
        reasons.retain(|reason| seen.insert((reason.span, reason.message.clone())));
        Some(Effect {
            group,
            action,
            machines,
            reasons,
            held_by: None,
        })
    }
}
