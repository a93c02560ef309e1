//! Runs the list's checks on one object or one set of kubeadm settings.

use std::sync::LazyLock;

use super::context::{Context, has_bare_variable, is_stand_in};
use super::list::{CORE, RULES, VERSIONED};
use super::{Check, Rule, Stage};
use crate::model::{Kind, Object, Outcome, Skip};
use crate::view::Kubeadm;

type Checks = Vec<(&'static Rule, &'static Check)>;

fn checks_where(wanted: impl Fn(&Check) -> bool) -> Checks {
    RULES
        .iter()
        .flat_map(|rule| rule.checks.iter().map(move |check| (rule, check)))
        .filter(|(_, check)| wanted(check))
        .collect()
}

/// The object checks of each kind, by its position in `Kind::ALL`, and then those of other kinds.
static BY_KIND: LazyLock<Vec<Checks>> = LazyLock::new(|| {
    let kinds = Kind::ALL.iter().map(|known| known.2).chain([Kind::Other]);
    let applies =
        |kinds: &[Kind], kind| kinds.contains(&kind) || (kinds.is_empty() && kind != Kind::Secret);
    kinds
        .map(|kind| {
            checks_where(
                |check| matches!(check, Check::Object(kinds, _) | Check::Update(kinds, _) if applies(kinds, kind)),
            )
        })
        .collect()
});

static KUBEADM: LazyLock<Checks> =
    LazyLock::new(|| checks_where(|check| matches!(check, Check::Kubeadm(_) | Check::Args(_))));

impl Context<'_> {
    pub fn check_object(&mut self, object: &Object) {
        let start = self.found.len();
        let previous = if object.is_from_class() {
            Err(Skip::Absent)
        } else {
            self.scope.previous(object)
        };
        for (rule, check) in BY_KIND[object.kind as usize]
            .iter()
            .filter(|(rule, _)| runs_on(rule, object))
        {
            self.run(rule, |cx| match check {
                Check::Object(_, check) => check(object, cx),
                Check::Update(_, check) => check(object, previous?, cx),
                _ => Ok(()),
            });
        }
        self.soften(start);
    }

    pub fn check_kubeadm(&mut self, kubeadm: &Kubeadm, stage: Stage) {
        let start = self.found.len();
        let all_args: Vec<_> = kubeadm.all_args().collect();
        for (rule, check) in KUBEADM
            .iter()
            .filter(|(rule, _)| rule.stage == stage && runs_on(rule, kubeadm.host))
        {
            match check {
                Check::Kubeadm(check) => self.run(rule, |cx| check(kubeadm, cx)),
                Check::Args(check) => all_args
                    .iter()
                    .for_each(|&args| self.run(rule, |cx| check(args, kubeadm, cx))),
                _ => {}
            }
        }
        if stage == Stage::Boot && kubeadm.release().is_none() {
            self.undecided.extend(VERSIONED);
        }
        if stage == Stage::Boot && self.found.len() > start {
            let scripts: Vec<_> = kubeadm.rewriting_scripts().collect();
            let new = self.found.split_off(start);
            self.found.extend(
                new.into_iter()
                    .filter(|(_, text)| !has_bare_variable(text) && !is_rewritten(text, &scripts)),
            );
        }
        self.soften(start);
    }

    fn run(&mut self, rule: &'static Rule, check: impl FnOnce(&mut Self) -> Outcome) {
        self.rule = rule.id;
        if check(self) == Err(Skip::Unknown) {
            self.undecided.push(rule.id);
        }
    }

    fn soften(&mut self, start: usize) {
        for (finding, text) in &mut self.found[start..] {
            finding.certain(!is_stand_in(text));
        }
    }
}

fn runs_on(rule: &Rule, object: &Object) -> bool {
    !object.is_retired || CORE.contains(&rule.id)
}

/// Whether a script that edits the configuration on the node names this value, or a word of it.
fn is_rewritten(text: &str, scripts: &[&str]) -> bool {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-');
    let is_placeholder = |word: &&str| {
        word.len() > 3 && (word.contains('_') || !word.contains(|c: char| c.is_ascii_lowercase()))
    };
    !text.contains('\n')
        && words
            .filter(is_placeholder)
            .chain([text])
            .any(|word| word.len() > 3 && scripts.iter().any(|script| script.contains(word)))
}
