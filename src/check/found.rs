//! What the checks of one unit give.

use smol_str::SmolStr;

use super::waiver;
use crate::limits;
use crate::model::{Basis, Finding, Message, Object, RuleId, Severity};
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Found {
    pub finding: Finding,
    /// Tells the findings of one subject from those of another on the same place.
    pub subject: u32,
    /// The position of its unit in the run.
    pub unit: usize,
    /// The Cluster that meets the fault, if that lies in a class or a template that others may share.
    pub cluster: Option<SmolStr>,
    pub is_suppressed: bool,
    /// The annotation that waives it.
    pub waived_by: Option<Span>,
}

impl From<Finding> for Found {
    fn from(finding: Finding) -> Self {
        Self {
            finding,
            subject: 0,
            unit: 0,
            cluster: None,
            is_suppressed: false,
            waived_by: None,
        }
    }
}

impl Found {
    pub fn new(finding: Finding, about: &Object) -> Self {
        Self {
            waived_by: waiver::of(&about.root, finding.rule),
            ..finding.into()
        }
    }
}

#[derive(Clone, Default)]
pub struct Checked {
    pub found: Vec<Found>,
    /// The templates, bases and patches that were checked with more than themselves in view.
    pub covered: Vec<(Span, Basis)>,
}

impl Checked {
    pub fn add(&mut self, findings: Vec<Finding>, about: &Object, basis: Option<Basis>) {
        let basis = basis.map(|basis| (about.root.span, basis));
        for finding in findings {
            self.found
                .push(Found::new(Finding { basis, ..finding }, about));
        }
        self.covered
            .extend(basis.filter(|(_, basis)| *basis > Basis::Alone));
    }

    pub fn is_full(&self) -> bool {
        self.found.len() > limits::FINDINGS_PER_FILE
    }

    /// Replaces the findings past the limit with one that says so.
    pub fn cap(&mut self) {
        if !self.is_full() {
            return;
        }
        let span = self.found[limits::FINDINGS_PER_FILE].finding.span;
        self.found.truncate(limits::FINDINGS_PER_FILE);
        let message = format!(
            "this file has more than {} findings, so the rest was not checked",
            limits::FINDINGS_PER_FILE
        );
        self.found.push(
            Finding::at_span(
                RuleId::INPUT_LIMIT,
                Severity::Error,
                span,
                Message::new("findings", message, "fix these first"),
            )
            .into(),
        );
    }
}
