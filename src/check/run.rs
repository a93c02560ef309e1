//! Runs the enabled rules on one subject at a time.

use rustc_hash::FxHashSet;
use smol_str::{SmolStr, format_smolstr};

use super::found::{Checked, Found};
use super::{doubt, waiver};
use crate::model::{Basis, Finding, Kind, Object, RuleId};
use crate::rules::repository::Noter;
use crate::rules::{Context, Registry, Stage};
use crate::scope::{Key, Unit};
use crate::source::Span;
use crate::tables::Catalog;
use crate::view::Kubeadm;

pub struct Checker<'a> {
    pub cx: Context<'a>,
    pub checked: Checked,
    /// Told of what each class makes, if the unit is applied.
    pub noter: Option<Noter>,
    pub(super) catalog: &'a Catalog,
    pub(super) registry: &'a Registry,
    subjects: u32,
}

impl<'a> Checker<'a> {
    pub fn new(
        cx: Context<'a>,
        registry: &'a Registry,
        catalog: &'a Catalog,
        checked: Checked,
    ) -> Self {
        Self {
            cx,
            checked,
            catalog,
            registry,
            noter: None,
            subjects: 0,
        }
    }

    /// Checks one subject. Where a reference has several candidates, only what is wrong against every one is kept.
    pub(super) fn subject(&mut self, about: &Object, check: &dyn Fn(&mut Self)) {
        if self.checked.is_full() {
            return;
        }
        let earlier = std::mem::take(&mut self.checked);
        let scope = self.cx.scope;
        let (mut first, others) = scope.for_each_choice(|| {
            check(self);
            std::mem::take(&mut self.checked)
        });
        self.checked = earlier;
        for other in others {
            let places: FxHashSet<_> = other.found.iter().map(place).collect();
            first.found.retain(|found| places.contains(&place(found)));
            first
                .covered
                .retain(|subject| other.covered.contains(subject));
        }
        self.subjects += 1;
        for mut found in first.found {
            found.subject = self.subjects;
            if !about.root.span.contains(found.finding.span) {
                found.cluster = cluster_name(about);
            }
            found.waived_by = found
                .waived_by
                .or(waiver::of(&about.root, found.finding.rule))
                .or_else(|| waiver_of_holder(&found.finding, scope.home()));
            self.checked.found.push(found);
        }
        self.checked.covered.append(&mut first.covered);
    }

    /// Checks an object as it is submitted.
    pub(super) fn admit(&mut self, object: &Object) {
        self.registry.check_object(object, &mut self.cx);
        if let Some(kubeadm) = Kubeadm::inside(object) {
            self.registry
                .check_kubeadm(&kubeadm, Stage::Admission, &mut self.cx);
        }
        self.checked.add(self.cx.take_findings(), object, None);
        self.distribution_flags(object);
    }

    /// Checks kubeadm settings at one stage.
    pub(super) fn settings(&mut self, kubeadm: &Kubeadm, stage: Stage, basis: Option<Basis>) {
        self.registry.check_kubeadm(kubeadm, stage, &mut self.cx);
        let mut findings = self.cx.take_findings();
        if stage == Stage::Boot {
            doubt::weigh_rewrites(&mut findings, kubeadm);
        }
        doubt::weigh_unused_join(&mut findings, kubeadm);
        self.checked.add(findings, kubeadm.host, basis);
    }
}

/// The annotation on the object that a finding lies in, as the unit's build leaves that object.
fn waiver_of_holder(finding: &Finding, unit: &Unit) -> Option<Span> {
    let holder = finding.object.as_ref()?;
    let key = Key::identity(&holder.kind, &Object::comparable(holder.name.as_ref()?));
    unit.in_namespace(key, holder.namespace.as_deref())
        .filter(|object| object.kind_name == holder.kind)
        .find_map(|object| waiver::of(&object.root, finding.rule))
}

fn place(found: &Found) -> (RuleId, Span, bool) {
    (
        found.finding.rule,
        found.finding.span,
        found.finding.is_certain_error(),
    )
}

fn cluster_name(object: &Object) -> Option<SmolStr> {
    let name = match object.kind {
        Kind::Cluster => &object.name,
        _ => object.root.text_at("spec.clusterName")?,
    };
    Some(match &object.namespace {
        Some(namespace) => format_smolstr!("{namespace}/{name}"),
        None => name.into(),
    })
}
