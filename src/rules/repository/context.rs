//! What a repository rule reports through.

use super::spot::Spot;
use crate::model::{Finding, Message, RuleId, Severity};
use crate::source::{FileId, Span};

pub struct Reported {
    pub finding: Finding,
    pub unit: FileId,
    /// Places in the objects whose annotation may waive it.
    pub owners: [Span; 2],
}

pub struct Reports {
    rule: RuleId,
    pub found: Vec<Reported>,
}

impl Reports {
    pub fn new(rule: RuleId) -> Self {
        let found = Vec::new();
        Self { rule, found }
    }

    /// There are no errors: the management cluster may always hold what the repository does not show.
    pub(super) fn warn(
        &mut self,
        code: &str,
        spot: &Spot,
        sentence: impl Into<String>,
        help: impl Into<String>,
    ) -> &mut Reported {
        let message = Message::new(code, sentence, help);
        let index = self.found.len();
        self.found.push(Reported {
            finding: spot.finding(self.rule, Severity::Warning, message),
            unit: spot.unit,
            owners: spot.owners,
        });
        &mut self.found[index]
    }
}

impl Reported {
    pub(super) fn related(&mut self, span: Span, label: &str) -> &mut Self {
        if span != self.finding.span {
            self.finding.related.push((span, label.to_owned()));
        }
        self
    }
}
