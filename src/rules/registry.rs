//! The checks that are switched on, sorted by what they apply to. A rule that is off is not run.

use super::context::Context;
use super::list;
use super::repository::{Reported, Reports, Repository};
use super::rule::{Check, Property, Rule, Stage};
use crate::model::{Kind, Object, RuleId, Skip};
use crate::view::{Args, Kubeadm, Role, Vocabulary, Word};

#[derive(Clone, Copy)]
struct Enabled {
    rule: &'static Rule,
    check: &'static Check,
}

/// A check of kubeadm settings.
#[derive(Clone)]
struct OnSettings {
    enabled: Enabled,
    /// It needs one of these, if there are any.
    words: Vec<Word>,
}

pub struct Registry {
    /// The object checks of each kind, by its position in `Kind::ALL`, and then those of other kinds.
    by_kind: Vec<Vec<Enabled>>,
    at_admission: Vec<OnSettings>,
    at_boot: Vec<OnSettings>,
    at_worker_boot: Vec<OnSettings>,
    on_repository: Vec<Enabled>,
    needing_version: Vec<RuleId>,
}

impl Registry {
    pub fn new(is_on: &dyn Fn(&Rule) -> bool) -> Self {
        let mut registry = Self {
            by_kind: vec![Vec::new(); Kind::ALL.len() + 1],
            at_admission: Vec::new(),
            at_boot: Vec::new(),
            at_worker_boot: Vec::new(),
            on_repository: Vec::new(),
            needing_version: Vec::new(),
        };
        for rule in list::all().iter().filter(|rule| is_on(rule)) {
            if rule.has(Property::NeedsVersion) {
                registry.needing_version.push(rule.id);
            }
            for check in rule.checks {
                registry.add(Enabled { rule, check });
            }
        }
        registry
    }

    fn add(&mut self, enabled: Enabled) {
        match enabled.check {
            Check::Object(kinds, _) | Check::Update(kinds, _) => {
                for kind in Kind::ALL.iter().map(|known| known.2).chain([Kind::Other]) {
                    // A kind configuration is no object of any API.
                    let is_any = !matches!(kind, Kind::Secret | Kind::LocalCluster);
                    if kinds.contains(&kind) || (kinds.is_empty() && is_any) {
                        self.by_kind[kind as usize].push(enabled);
                    }
                }
            }
            Check::Repository(_) | Check::Change(_) => self.on_repository.push(enabled),
            Check::Given(words, check) => self.add_on_settings(Enabled { check, ..enabled }, words),
            _ => self.add_on_settings(enabled, &[]),
        }
    }

    fn add_on_settings(&mut self, enabled: Enabled, words: &[&str]) {
        let words = words.iter().map(|word| Word::of(word)).collect();
        let check = OnSettings { enabled, words };
        if enabled.rule.stage != Stage::Boot {
            return self.at_admission.push(check);
        }
        if !matches!(enabled.check, Check::ControlPlane(_)) {
            self.at_worker_boot.push(check.clone());
        }
        self.at_boot.push(check);
    }

    pub fn check_object(&self, object: &Object, cx: &mut Context) {
        let previous = if object.is_from_class() {
            Err(Skip::Absent)
        } else {
            cx.scope.previous(object)
        };
        for enabled in &self.by_kind[object.kind as usize] {
            let is_for_any_kind = matches!(enabled.check, Check::Object([], _));
            if !enabled.runs_on(object) || (is_for_any_kind && !object.has_schema) {
                continue;
            }
            match enabled.check {
                Check::Object(_, check) => cx.run(enabled.rule.id, |cx| check(object, cx)),
                Check::Update(_, check) => {
                    cx.run_on_change(enabled.rule.id, |cx| check(object, previous?, cx))
                }
                _ => {}
            }
        }
    }

    /// Holds two states of an object that a class makes against what its webhook lets change.
    pub fn check_made_update(&self, new: &Object, old: &Object, cx: &mut Context) {
        for enabled in &self.by_kind[new.kind as usize] {
            if let Check::Update(_, check) = enabled.check
                && enabled.rule.has(Property::GuardsMadeObjects)
                && enabled.runs_on(new)
            {
                cx.run_on_change(enabled.rule.id, |cx| check(new, old, cx));
            }
        }
    }

    pub fn check_repository(&self, new: &Repository, old: Option<&Repository>) -> Vec<Reported> {
        let mut found = Vec::new();
        for enabled in &self.on_repository {
            let mut cx = Reports::new(enabled.rule.id);
            match (enabled.check, old) {
                (Check::Repository(check), _) => check(new, &mut cx),
                (Check::Change(check), Some(old)) => check(new, old, &mut cx),
                _ => {}
            }
            found.append(&mut cx.found);
        }
        found
    }

    /// Checks a component's flags that do not come from kubeadm.
    pub fn check_flags(&self, args: Args, cx: &mut Context) {
        for OnSettings { enabled, .. } in &self.at_boot {
            if let Check::Flags(check) = enabled.check {
                cx.run(enabled.rule.id, |cx| check(args, cx));
            }
        }
    }

    pub fn check_kubeadm(&self, kubeadm: &Kubeadm, stage: Stage, cx: &mut Context) {
        let checks = match (stage, kubeadm.role) {
            (Stage::Boot, Role::Worker) => &self.at_worker_boot,
            (Stage::Boot, _) => &self.at_boot,
            _ => &self.at_admission,
        };
        if checks.is_empty() {
            return;
        }
        let all_args: Vec<_> = kubeadm.all_args().collect();
        let vocabulary = kubeadm.vocabulary();
        for check in checks {
            if !check.enabled.runs_on(kubeadm.host) {
                continue;
            }
            if check.may_find_any(&vocabulary) {
                check.enabled.run_on(kubeadm, &all_args, cx);
            } else if cfg!(debug_assertions) {
                let before = cx.found.len();
                check.enabled.run_on(kubeadm, &all_args, cx);
                assert_eq!(cx.found.len(), before, "a `Given` lacks a word");
            }
        }
        if stage == Stage::Boot && kubeadm.release().is_none() {
            self.needing_version
                .iter()
                .for_each(|&rule| cx.note_undecided(rule));
        }
    }
}

impl Enabled {
    fn runs_on(self, object: &Object) -> bool {
        !object.is_retired || self.rule.has(Property::AnyRelease)
    }

    fn run_on(self, kubeadm: &Kubeadm, all_args: &[Args], cx: &mut Context) {
        match self.check {
            Check::Kubeadm(check) | Check::ControlPlane(check) => {
                cx.run(self.rule.id, |cx| check(kubeadm, cx))
            }
            Check::Args(check) => {
                for args in all_args {
                    cx.run(self.rule.id, |cx| check(*args, kubeadm, cx));
                }
            }
            Check::Flags(check) => {
                for args in all_args {
                    cx.run(self.rule.id, |cx| check(*args, cx));
                }
            }
            _ => {}
        }
    }
}

impl OnSettings {
    fn may_find_any(&self, vocabulary: &Vocabulary) -> bool {
        self.words.is_empty() || self.words.iter().any(|&word| vocabulary.may_have(word))
    }
}
